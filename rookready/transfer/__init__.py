"""Reading files, and importing what they hold."""
