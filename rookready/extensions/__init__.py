"""Running what plugins add: their pages and their jobs."""
