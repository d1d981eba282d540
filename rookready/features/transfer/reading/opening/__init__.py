"""Opening a file of any kind as text, sheets or parts."""
