"""Which games count for ratings. The core decides this once, for every rating system."""

from enum import Enum, auto

from rookready.core.events.results import BYES, FORFEITS, Result
from rookready.sdk import lazy_gettext, lazy_pgettext


class Exclusion(Enum):
    """Why a game counts for no rating."""

    BYE = auto()
    NO_RESULT = auto()
    FORFEIT = auto()
    GUEST = auto()
    VISITOR = auto()
    KNOCKOUT = auto()
    MARKED_UNRATED = auto()
    EVENT_SWITCHED_OFF = auto()

    @property
    def note(self) -> str:
        """What stands beside the game's result, if anything is needed."""
        return str(_NOTES.get(self, ""))

    @property
    def sentence(self) -> str:
        return str(_SENTENCES[self])


_NOTES = {
    Exclusion.FORFEIT: lazy_pgettext("a game", "forfeit"),
    Exclusion.GUEST: lazy_pgettext("a game", "unrated: guest"),
    Exclusion.VISITOR: lazy_pgettext("a game", "unrated: visitor"),
    Exclusion.MARKED_UNRATED: lazy_pgettext("a game", "unrated"),
}
_SENTENCES = {
    Exclusion.BYE: lazy_gettext("A bye isn't a game."),
    Exclusion.NO_RESULT: lazy_gettext("It has no result yet."),
    Exclusion.FORFEIT: lazy_gettext("A forfeit isn't a played game."),
    Exclusion.GUEST: lazy_gettext("Games with a guest count for neither player."),
    Exclusion.VISITOR: lazy_gettext("Games with a visitor from another club count for neither player."),
    Exclusion.KNOCKOUT: lazy_gettext("Playoff and tie-break games aren't rated."),
    Exclusion.MARKED_UNRATED: lazy_gettext("The director marked this game unrated."),
    Exclusion.EVENT_SWITCHED_OFF: lazy_gettext("This event doesn't count for club ratings."),
}


def exclusion(
    result: Result | None, outsider: Exclusion | None, *, knockout: bool, rated: bool, event_counts: bool
) -> Exclusion | None:
    """Why a game counts for no rating, or None if it counts.

    `outsider` is GUEST or VISITOR if either player is one.
    """
    if result is None:
        return Exclusion.NO_RESULT
    if result in BYES:
        return Exclusion.BYE
    if result in FORFEITS:
        return Exclusion.FORFEIT
    if outsider:
        return outsider
    if knockout:
        return Exclusion.KNOCKOUT
    if not rated:
        return Exclusion.MARKED_UNRATED
    return None if event_counts else Exclusion.EVENT_SWITCHED_OFF


def outsider_reason(member_id: int | None, home_club: str) -> Exclusion | None:
    if member_id is not None:
        return None
    return Exclusion.VISITOR if home_club else Exclusion.GUEST
