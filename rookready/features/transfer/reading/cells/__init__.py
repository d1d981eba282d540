"""What one cell can say, in any kind of file."""
