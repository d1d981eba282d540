"""A made-up club that shows every feature."""
