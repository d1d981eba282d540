"""Games that stand one to a line, in a table or in plain text."""
