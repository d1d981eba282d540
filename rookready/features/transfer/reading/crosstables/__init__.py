"""Crosstables: a line for each player, with a cell for each round or for each opponent."""
