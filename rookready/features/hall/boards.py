"""Changing a round's boards by hand, and seating those who came late."""

from collections.abc import Sequence
from dataclasses import replace

from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.events.checks import check_not_completed
from rookready.core.events.formats import rules_of
from rookready.core.events.games import GameDetails, correct_game, details_of, record_game
from rookready.core.events.models import Entry, Game, Round, Section
from rookready.core.events.playoff import playoff_seeds
from rookready.core.events.queries import load_whole
from rookready.core.events.results import Result
from rookready.core.events.seating import Seating, give_up_byes
from rookready.core.events.section_size import check_small_enough_to_pair
from rookready.core.events.strengths import Strengths
from rookready.core.events.titles import describe_game, event_title
from rookready.core.events.unlocked import with_arithmetic_unlocked
from rookready.features.hall import log_actions, progress
from rookready.features.hall.new_games import seat, seating_warnings
from rookready.features.hall.rounds import default_day, open_round
from rookready.features.hall.strength import read_strengths
from rookready.sdk import Refusal, gettext

#: What a result becomes when the players change colours.
_REVERSED = {
    Result.WHITE_WINS: Result.BLACK_WINS,
    Result.BLACK_WINS: Result.WHITE_WINS,
    Result.WHITE_FORFEITS: Result.BLACK_FORFEITS,
    Result.BLACK_FORFEITS: Result.WHITE_FORFEITS,
}


def seat_latecomers(actor: Actor, round_: Round) -> tuple[list[Seating], list[str]]:
    """Pair latecomers with each other or the player with the bye, and give the new boards and any warnings."""
    return with_arithmetic_unlocked(
        lambda: _seat_latecomers(actor, round_, read_strengths(actor.club, round_.section))
    )


@user_action
def _seat_latecomers(actor: Actor, round_: Round, strengths: Strengths) -> tuple[list[Seating], list[str]]:
    section = round_.section
    load_whole(section.event)
    check_not_completed(section.event)
    check_small_enough_to_pair(section)
    waiting = progress.waiting(round_)
    if len(waiting) < 2:
        raise Refusal(gettext("It takes two players without a game."))
    seatings = rules_of(section).pair_latecomers(round_, waiting, strengths)
    give_up_byes(round_, [entry for seating in seatings for entry in seating.players])
    warnings = seating_warnings(round_, seatings)
    seat(actor, round_, seatings)
    audit.record(actor, log_actions.LATECOMERS_PAIRED(number=round_.number, event=event_title(section.event)))
    return seatings, warnings


@user_action
def add_board(actor: Actor, section: Section, number: int, white: Entry, black: Entry | None) -> Game:
    """Add a game to a round, or without Black its bye. This starts the round if it is the next one."""
    check_not_completed(section.event)
    round_ = section.round_numbered(number)
    if round_ is None or round_ not in section.paired_rounds:
        if number > section.next_round_number:
            raise Refusal(gettext("Round %(number)s comes first.", number=section.next_round_number))
        day = default_day(actor.club, section)
        round_ = open_round(actor, section, number, day, is_knockout=bool(playoff_seeds(section)))
    give_up_byes(round_, Seating(white, black).players)
    last_board = max((game.board for game in round_.boards), default=0)
    byes = round_.byes
    result = None if black else rules_of(section).odd_players_bye(section)
    added = record_game(actor, round_, GameDetails(white, black, result))
    for board, game in enumerate([added, *byes], last_board + 1):
        game.board = board
    return added


@user_action
def swap_players(actor: Actor, round_: Round, one: Entry, other: Entry) -> None:
    """Give each of two players the other's place: at a board, with the bye, or waiting."""
    check_not_completed(round_.section.event)
    if one is other:
        raise Refusal(gettext("Choose two different players."), "other")
    games = _games_to_swap_in(round_, {one, other})
    if round_.is_knockout:
        if len([each for each in round_.section.paired_rounds if each.is_knockout]) > 1:
            raise Refusal(gettext("The playoff's results decide who is in this round."))
        one.playoff_seed, other.playoff_seed = other.playoff_seed, one.playoff_seed
    swapped = {one: other, other: one}
    before = _board_facts(games)
    for game in games:
        game.white = swapped.get(game.white, game.white)
        if game.black:
            game.black = swapped.get(game.black, game.black)
        game.note_change()
    concerned = [one, other, *(entry for game in games for entry in game.players)]
    changed = log_actions.BOARDS_CHANGED(number=round_.number, event=event_title(round_.section.event))
    audit.record(actor, changed, before, _board_facts(games), [entry.member_id for entry in concerned])


def _games_to_swap_in(round_: Round, players: set[Entry]) -> list[Game]:
    """The players' byes and unfinished games. A finished game is no obstacle for someone who has one of those too."""
    theirs = [game for game in round_.games if players.intersection(game.players)]
    finished = [game for game in theirs if game.black and game.result]
    changeable = [game for game in theirs if game not in finished]
    for game in finished:
        in_it = players.intersection(game.players)
        if not any(in_it.issubset(other.players) for other in changeable):
            raise Refusal(gettext("%(game)s has a result. Clear it first.", game=describe_game(game)))
    if not changeable:
        raise Refusal(gettext("Neither has a place in this round yet."))
    for game in changeable:
        if game.requested:
            raise Refusal(
                gettext(
                    "%(name)s asked for this bye. Take that back on their own page first.",
                    name=game.white.name,
                )
            )
    return changeable


def _board_facts(games: Sequence[Game]) -> audit.Facts:
    return {log_actions.BOARD(number=game.board): describe_game(game) for game in games}


@user_action
def swap_colours(actor: Actor, game: Game, seen_version: int) -> None:
    """Give each player the other colour. Whoever had won is still the winner."""
    if game.black is None:
        raise Refusal(gettext("A bye has no colours."))
    details = replace(details_of(game), white=game.black, black=game.white)
    if game.result in _REVERSED:
        details = replace(details, result=_REVERSED[game.result])
    correct_game(actor, game, details, seen_version)
