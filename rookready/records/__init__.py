"""Keeping the roster right: merging members, linking guests, and erasing a person."""
