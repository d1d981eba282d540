"""Recording and correcting games by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from rookready.base.terms import Term
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.audit import Action
from rookready.core.events import log_actions
from rookready.core.events.checks import (
    check_not_completed,
    end_empty_playoff,
    latest_playable_day,
    make_room_for,
    take_back_extension,
    trim_night,
)
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Game, Kind, Round, Status
from rookready.core.events.results import BYES, FORFEITS, PLAYED, Result
from rookready.core.events.time_control import TimeControl
from rookready.core.events.titles import describe_game, describe_round, event_title
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import day_text


@dataclass(frozen=True)
class GameDetails:
    white: Entry
    black: Entry | None
    result: Result | None
    rated: bool = True
    played_on: date | None = None
    time_control: TimeControl | None = None
    #: For a game whose colours were unknown: they are as given here. Swapping the players says so too.
    states_colours: bool = False


def details_of(game: Game) -> GameDetails:
    return GameDetails(game.white, game.black, game.result, game.rated, game.played_on, game.time_control)


@user_action
def record_game(actor: Actor, round_: Round, details: GameDetails) -> Game:
    event = round_.section.event
    check_not_completed(event)
    _check(actor, round_, details, None)
    game = Game(club_id=round_.club_id, board=max((game.board for game in round_.games), default=0) + 1)
    _write(game, round_, details)
    round_.games.append(game)
    round_.paired_order = round_.paired_order or actor.club.next_in_order()
    event.status = Status.RUNNING
    _log(actor, log_actions.GAME_RECORDED, game, None, _notable_facts(game))
    return game


def check_seen(game: Game, seen_version: int | None) -> None:
    """Refuse if the game has changed since the person saw it."""
    if seen_version not in (None, game.version):
        raise Refusal(
            gettext(
                "Someone changed this game while you had it open. It is now %(game)s: %(result)s. "
                "Save again to replace that with what you entered.",
                game=describe_game(game),
                result=_result_term(game),
            )
        )


@user_action
def correct_game(actor: Actor, game: Game, details: GameDetails, seen_version: int | None = None) -> None:
    """Change a game, in a completed event too. `seen_version` is the version that the person was looking at."""
    check_seen(game, seen_version)
    if details.result is None and game.round.section.event.is_completed:
        raise Refusal(
            gettext("Every game of a completed event needs a result. Reopen the event first."), "result"
        )
    _check(actor, game.round, details, game)
    before = {**_facts(game), log_actions.COLOURS_KNOWN: game.colours_known}
    former_players = game.players
    is_first_result = details.result and not game.result
    action = log_actions.GAME_RECORDED if is_first_result else log_actions.GAME_CORRECTED
    event = game.round.section.event
    had_the_last_day = game.played_on == event.ends_on
    _write(game, game.round, details)
    game.note_change()
    if had_the_last_day:  # it may have pushed that day out, by a date that was a mistake
        take_back_extension(actor, event)
    trim_night(actor, event)
    after = {**_facts(game), log_actions.COLOURS_KNOWN: game.colours_known}
    _log(actor, action, game, before, after, former_players)


@user_action
def delete_game(actor: Actor, game: Game) -> None:
    check_not_completed(game.round.section.event)
    _log(actor, log_actions.GAME_DELETED, game, _facts(game), None)
    section = game.round.section
    had_the_last_day = game.played_on == section.event.ends_on
    game.round.games.remove(game)
    end_empty_playoff(section)
    if had_the_last_day:
        take_back_extension(actor, section.event)
    trim_night(actor, section.event)


def _check(actor: Actor, round_: Round, details: GameDetails, game: Game | None) -> None:
    event = round_.section.event
    if details.white is details.black:
        raise Refusal(gettext("Choose two different players."), "black")
    if details.black is None and details.result not in BYES:
        raise Refusal(gettext("Choose an opponent, or a bye as the result."), "black")
    if details.black is not None and details.result in BYES:
        raise Refusal(gettext("A bye has no opponent. Choose “No opponent”, or another result."), "black")
    for side, entry in (("white", details.white), ("black", details.black)):
        is_in_it_already = game is not None and entry in game.players
        if entry is not None and not is_in_it_already:
            _check_is_free(round_, entry, side)
    day = details.played_on or round_.day
    if (details.result in PLAYED or event.is_completed) and day > latest_playable_day(actor.club):
        raise Refusal(
            gettext("%(day)s hasn't come yet. Give the day that the game was played.", day=day_text(day)),
            "played_on",
        )
    make_room_for(actor, event, details.played_on)


def _check_is_free(round_: Round, entry: Entry, side: str) -> None:
    if entry.section is not round_.section:
        raise Refusal(gettext("%(name)s isn't entered in this section.", name=entry.name), side)
    # Club nights have casual games and knockouts have replays; elsewhere a second game is a slip.
    one_game_each = round_.section.event.kind is Kind.TOURNAMENT and not round_.is_knockout
    if one_game_each and any(entry in other.players for other in round_.games):
        raise Refusal(gettext("%(name)s already has a game in this round.", name=entry.name), side)


def _write(game: Game, round_: Round, details: GameDetails) -> None:
    colours_are_swapped = details.white is game.black
    if details.result is not game.result and not (colours_are_swapped and details.result in FORFEITS):
        game.is_walkover = False
    if details.states_colours or colours_are_swapped or details.black is None:
        game.colours_known = True
    game.white = details.white
    game.black = details.black
    game.result = details.result
    game.rated = details.rated
    game.time_control = details.time_control
    game.requested = bool(game.requested) and details.black is None
    if details.result and rules_of(round_.section).is_played_in_any_order and not round_.is_knockout:
        # A grid's rounds are no days of play, so its games mustn't move with them.
        game.played_on = details.played_on or game.played_on or round_.day
    else:
        game.played_on = None if details.played_on == round_.day else details.played_on


def _result_term(game: Game) -> Term:
    return game.result.term if game.result else log_actions.NOT_PLAYED_YET


def _facts(game: Game) -> audit.Facts:
    return {
        log_actions.WHITE: game.white.name,
        log_actions.BLACK: game.black.name if game.black else None,
        log_actions.RESULT: _result_term(game),
        log_actions.RATED: game.rated,
        log_actions.DATE: game.day,
        log_actions.TIME_CONTROL: game.time_control,
    }


def _notable_facts(game: Game) -> audit.Facts:
    """A new game's result, and whatever sets the game apart from the rest of its round."""
    return {
        log_actions.RESULT: _result_term(game),
        log_actions.RATED: None if game.rated else False,
        log_actions.DATE: game.played_on,
        log_actions.TIME_CONTROL: game.time_control,
    }


def _log(
    actor: Actor,
    action: Action,
    game: Game,
    before: audit.Facts | None,
    after: audit.Facts | None,
    former_players: Sequence[Entry] = (),
) -> None:
    event = game.round.section.event
    what = action(game=describe_game(game), round=describe_round(game.round), event=event_title(event))
    member_ids = [entry.member_id for entry in (*game.players, *former_players)]
    audit.record(actor, what, before, after, member_ids)
