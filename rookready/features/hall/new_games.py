"""Storing seatings and byes as a round's games."""

from collections.abc import Sequence

from rookready.base.database import db
from rookready.core.clubs.actions import Actor
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Game, Round, Status
from rookready.core.events.playoff import playoff_seeds
from rookready.core.events.results import Result
from rookready.core.events.seating import Seating
from rookready.core.events.wishes import kept_apart
from rookready.sdk import gettext


def seat(actor: Actor, round_: Round, seatings: Sequence[Seating]) -> None:
    """Add the seatings to the round. Boards that are there keep their numbers, and byes follow the new ones."""
    last_board = max((game.board for game in round_.boards), default=0)
    games = [_new_game(round_, seating) for seating in seatings]
    for number, game in enumerate(games + round_.byes, last_board + 1):
        game.board = number
    round_.games = sorted(round_.games + games, key=lambda game: game.board)
    round_.paired_order = round_.paired_order or actor.club.next_in_order()
    round_.section.event.status = Status.RUNNING
    db.session.flush()


def _new_game(round_: Round, seating: Seating) -> Game:
    white, black = seating
    section = round_.section
    result = walkover(white, black) if black else rules_of(section).odd_players_bye(section)
    game = Game(club_id=round_.club_id, white=white, black=black, result=result, requested=False)
    game.is_walkover = black is not None and result is not None
    return game


def add_requested_bye(round_: Round, entry: Entry, result: Result, board: int) -> None:
    round_.games.append(Game(club_id=round_.club_id, board=board, white=entry, result=result, requested=True))


def walkover(white: Entry, black: Entry) -> Result | None:
    """The forfeit that a game starts with if a fixed schedule or a playoff pairs someone who has withdrawn."""
    if white.withdrawn and black.withdrawn:
        return Result.BOTH_FORFEIT
    if white.withdrawn:
        return Result.WHITE_FORFEITS
    if black.withdrawn:
        return Result.BLACK_FORFEITS
    return None


def seating_warnings(round_: Round, seatings: Sequence[Seating]) -> list[str]:
    """What the director should know about these seatings. Ask before they are stored."""
    section = round_.section
    rules = rules_of(section)
    warnings = list(rules.pairing_warnings(round_, seatings))
    apart = set(kept_apart(section))
    not_kept_apart = rules.not_kept_apart
    if playoff_seeds(section):
        not_kept_apart = gettext(
            "%(one)s and %(other)s can't be kept apart: the playoff's draw brings them together."
        )
    for white, black in seatings:
        if black and (min(white.id, black.id), max(white.id, black.id)) in apart:
            warnings.append(not_kept_apart % {"one": white.name, "other": black.name})
    return warnings
