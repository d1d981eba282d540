"""A regular package, so that a library's stray `tests` package cannot hide it."""

import os
import sys

# Without kept bytecode, every worker and every process that a test starts would compile the whole app again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
