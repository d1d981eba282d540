"""Whole history: the strengths, on every day of play, that best explain all of a club's results together."""

from dataclasses import replace

from rookready.sdk import Description, History, Partial, Start, gettext, hookimpl, lazy_gettext
from rookready_whole_history.calculator import GAMES_TO_SETTLE, PROVISIONAL_FROM, WholeHistory
from rookready_whole_history.example import worked_example
from rookready_whole_history.parameters import CLUB_AVERAGE
from rookready_whole_history.revisions import largest_revision, most_revised_opponents

_SETTLING = {"provisional_from": PROVISIONAL_FROM, "games_to_settle": GAMES_TO_SETTLE}


@hookimpl
def rookready_describe() -> Description:
    return Description(
        lazy_gettext("Whole history"),
        lazy_gettext("Weighs all of the club's games together, and corrects the past as it learns more."),
    )


@hookimpl
def rookready_calculator() -> WholeHistory:
    return WholeHistory()


@hookimpl
def rookready_history_panel(history: History) -> Partial:
    context = {
        "history": _with_start_explained(history),
        "revision": largest_revision(history),
        "opponents": most_revised_opponents(history),
    }
    return Partial("_panel.html", {**context, **_SETTLING})


@hookimpl
def rookready_explanation() -> Partial:
    return Partial("_explanation.html", {"example": worked_example(), "average": CLUB_AVERAGE, **_SETTLING})


def _with_start_explained(history: History) -> History:
    """Nobody here starts from a fixed default, which is what the history would otherwise say.

    The start has no question mark, since the panel explains that only while today's rating has one.
    """
    if history.hindsight:
        source = gettext("the strength on the first day of play, as we see it now")
    else:
        source = gettext("the level of a typical newcomer to this club")
    return replace(history, start=Start(replace(history.start.rating, provisional=False), source))
