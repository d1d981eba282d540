"""A regular package, so that a library's stray `tests` package cannot hide it."""
