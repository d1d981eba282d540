"""Rook Ready: a self-hosted web app for chess clubs."""

import gc

#: Starting up and replaying both make objects by the hundred thousand, none of them garbage. At Python's own
#: threshold, looking through them again and again takes a seventh of a start and half of a replay.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)  # here, so that it comes before the imports
