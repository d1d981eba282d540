"""How pages put a report into words."""

from rookready.core.events.results import Result
from rookready.features.casual.models import CasualReport, Objection, State
from rookready.sdk import gettext, pgettext


def outcome_words(result: Result, white: str, black: str) -> str:
    if result is Result.DRAW:
        return gettext("It was a draw")
    return gettext("%(name)s won", name=white if result is Result.WHITE_WINS else black)


def objection_words(report: CasualReport, objection: Objection) -> str:
    names = report.white.name, report.black.name
    words = {
        Objection.WHITE_WON: outcome_words(Result.WHITE_WINS, *names),
        Objection.DRAWN: outcome_words(Result.DRAW, *names),
        Objection.BLACK_WON: outcome_words(Result.BLACK_WINS, *names),
        Objection.COLOURS: gettext("The colours were the other way round"),
        Objection.DETAILS: gettext("The day, the clock or the event is wrong"),
        Objection.NOT_PLAYED: gettext("There was no such game, or it is recorded twice"),
    }
    return words[objection]


def state_words(state: State) -> str:
    words = {
        State.WAITING: gettext("Waiting"),
        State.DISPUTED: gettext("Disputed"),
        State.COUNTED: pgettext("state of a casual game", "Counts"),
        State.TAKEN_BACK: gettext("Taken back"),
        State.THROWN_OUT: gettext("Thrown out"),
        State.DUPLICATE: gettext("Recorded already"),
        State.LAPSED: gettext("Lapsed"),
    }
    return words[state]
