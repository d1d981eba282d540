"""Rating reports: what a federation would refuse in an event, and the file that it takes."""
