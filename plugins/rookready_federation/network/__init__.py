"""Asking the federations' own services."""
