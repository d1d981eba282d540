"""What a press on one of a board's buttons does.

A button sends a result or one of the words here. A result can name its day, as in "1-0 on 2026-10-13".
"""

from dataclasses import dataclass
from datetime import date

from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.events.days import (
    DayChoice,
    DayOffer,
    NamedDay,
    awaits_its_day,
    day_offer,
    read_day_choice,
    reported_day,
)
from rookready.core.events.models import Game
from rookready.core.events.results import BYES, PLAYED, Result
from rookready.features.hall.boards import swap_colours
from rookready.features.hall.results import Conflict, check_seen, enter_result, postpone_game
from rookready.sdk import Refusal, gettext

_CLEAR = "none"
_SWAP = "swap"
_POSTPONE = "postpone"
_RESUME = "resume"
_ON = " on "
_RESULTS = {result.value: result for result in Result if result not in BYES}
_OPPOSITES = {_SWAP: _SWAP, _POSTPONE: _RESUME, _RESUME: _POSTPONE}


@dataclass(frozen=True)
class Press:
    """A button's value, and what the page around it showed."""

    button: str
    seen_version: int
    #: Whether a person pressed it, who can be asked a question. A script can't be.
    can_be_asked: bool = False
    #: Whether the result that the board showed was entered on that same page.
    follows_own_result: bool = False
    #: Whether the button itself says that it replaces the result.
    is_confirmed: bool = False
    #: Whether the page showed the event as not yet completed.
    saw_it_running: bool = False
    #: The day that is chosen for all the results on the page.
    sheet_day: DayChoice | None = None
    #: The day that was today when the page was loaded.
    drawn_on: date | None = None

    @property
    def word(self) -> str:
        return self.button.partition(_ON)[0]

    @property
    def result(self) -> Result | None:
        return _RESULTS.get(self.word)

    @property
    def own_day(self) -> DayChoice | None:
        return read_day_choice(self.button.partition(_ON)[2])

    def only_moves(self, game: Game) -> bool:
        """Whether it gives the game the result that it has, on another day."""
        return self.result is game.result and isinstance(self.own_day, date) and self.own_day != game.day


@dataclass(frozen=True)
class Outcome:
    #: The button's value that takes the change back, if there was a change.
    undo: str | None = None
    problem: str | None = None
    #: The press whose result is saved only if the director confirms that it replaces the board's.
    unconfirmed: Press | None = None
    #: The result that is saved only once the director says when it was played.
    undated: Result | None = None


class _NeedsDay(Refusal):
    pass


def button_value(result: Result | None, day: DayChoice | None = None) -> str:
    word = result.value if result else _CLEAR
    return f"{word}{_ON}{day}" if day else word


def restoring_value(club: Club, game: Game) -> str:
    """The button's value that puts the game back as it is now."""
    is_of_another_day = game.result and game.day != club.playing_day()
    return button_value(game.result, game.day if game.played_on or is_of_another_day else None)


def press_button(actor: Actor, game: Game, press: Press) -> Outcome:
    undo = _OPPOSITES.get(press.word) or restoring_value(actor.club, game)
    try:
        has_changed = _carry_out(actor, game, press)
    except _NeedsDay as question:
        return Outcome(problem=str(question), undated=press.result)
    except Conflict as conflict:
        return Outcome(problem=str(conflict), unconfirmed=press if press.result else None)
    except Refusal as refusal:
        return Outcome(problem=str(refusal))
    return Outcome(undo=undo) if has_changed else Outcome()


def sheet_day_of(offer: DayOffer, sheet_day: DayChoice | None) -> date | None:
    """The day that a board gets from the choice for the whole sheet. A postponed game wasn't on its round's."""
    if offer.is_put_off and sheet_day is NamedDay.DUE:
        return offer.today
    return offer.day_for(sheet_day)


@user_action
def _carry_out(actor: Actor, game: Game, press: Press) -> bool:
    if game.black is None:
        raise Refusal(gettext("A bye has no result to enter."))
    if _ON in press.button and press.own_day is None:
        raise Refusal(gettext("Give the day as a date, such as 2026-03-05."))
    if press.word == _CLEAR or press.result:
        return _enter(actor, game, press)
    if press.word == _SWAP:
        swap_colours(actor, game, press.seen_version)
    elif press.word in (_POSTPONE, _RESUME):
        postpone_game(actor, game, press.seen_version, postponed=press.word == _POSTPONE)
    else:
        raise Refusal(gettext("Choose a result."))
    return True


def _enter(actor: Actor, game: Game, press: Press) -> bool:
    if press.result is game.result and not isinstance(press.own_day, date):
        return False
    moves_a_completed_game = press.only_moves(game) and _was_completed_unseen(game, press)
    if press.result is not game.result or moves_a_completed_game:
        check_seen(game, press.seen_version)
        _ask_before_replacing(game, press)
    return enter_result(actor, game, press.result, press.seen_version, _day(actor.club, game, press))


def _was_completed_unseen(game: Game, press: Press) -> bool:
    return press.saw_it_running and game.round.section.event.is_completed


def _ask_before_replacing(game: Game, press: Press) -> None:
    if not press.can_be_asked or not (game.result and press.result):
        return
    if press.is_confirmed and not _was_completed_unseen(game, press):
        return
    standing = game.result.mid_sentence
    if game.round.section.event.is_completed:
        raise Conflict(
            gettext(
                "Not changed yet. The event is completed with this result: %(result)s. "
                "Standings and ratings would follow a change.",
                result=standing,
            )
        )
    if not press.follows_own_result:
        raise Conflict(
            gettext("Not changed yet. This board has a result already: %(result)s.", result=standing)
        )


def _day(club: Club, game: Game, press: Press) -> date | None:
    """The day to give the result, or None to leave that to `enter_result`."""
    if isinstance(press.own_day, date):
        return press.own_day
    if press.result is None or not awaits_its_day(game.round, game):
        return None
    offer = day_offer(club, game.round, game)
    if press.own_day:
        return offer.day_for(press.own_day) if offer else None
    if reported := reported_day(game, press.result):
        return reported
    day = sheet_day_of(offer, press.sheet_day) if offer else game.day
    if day and press.drawn_on and press.drawn_on < club.playing_day():
        latest_shown = max(press.drawn_on, game.round.section.event.starts_on)
        if day > latest_shown:  # the page's "today" is over
            day = None if press.result in PLAYED else latest_shown
    if day is None and press.can_be_asked and press.result in PLAYED:
        raise _NeedsDay(
            gettext("%(result)s is not saved yet. When was the game played?", result=press.result.short)
        )
    return day
