"""Tables that have a row for each game."""
