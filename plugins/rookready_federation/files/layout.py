"""What a reader says about a list before it reads it."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from rookready.sdk import lazy_gettext
from rookready_federation.federations import Federation, Kind
from rookready_federation.files.sieve import Sieve
from rookready_federation.files.source import Source


class Reading(NamedTuple):
    """One reading of one list. `kind` matters only for a list that holds a single kind of rating."""

    source: Source
    sieve: Sieve
    day: date
    kind: Kind
    today: date


class Layout(NamedTuple):
    federation: Federation
    read: Callable[[Reading], None]
    #: The date that the list itself gives.
    day: date | None = None
    #: FIDE's standard, rapid and blitz lists look the same inside.
    has_one_kind: bool = False


CUT_SHORT = lazy_gettext("The file is cut short: it ends in the middle of a player. Download it again.")
NO_PLAYERS = lazy_gettext("The list holds no players. Download it again.")
