"""Pairing a round, and taking that back."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from rookready.clubs import audit
from rookready.clubs.actions import Actor, user_action
from rookready.clubs.models import Club, Topic
from rookready.database import db
from rookready.events.field import BYE_CODES, field_of, in_start_order
from rookready.events.formats import Format
from rookready.events.games import describe_game
from rookready.events.models import Entry, Game, Kind, Round, Section, Status
from rookready.events.queries import load_whole
from rookready.events.results import Result
from rookready.events.rules import check_not_completed, event_title
from rookready.events.sections import add_round, edit_round
from rookready.events.standings import playoff_seeds, playoff_stage, standings
from rookready.events.wishes import ByeRequest, bye_requests, kept_apart
from rookready.hall import progress
from rookready.hall.attendees import attendees
from rookready.hall.strength import Strengths, strengths
from rookready.pairing import round_robin
from rookready.pairing.engine import NoLegalPairing
from rookready.pairing.field import Board
from rookready.pairing.night import pair_night
from rookready.pairing.swiss import pair_swiss
from rookready.sdk import Refusal
from rookready.text import counted, fold

#: The field of a refusal that pairing by hand gets round.
BY_HAND = "by_hand"
MAX_PLAYOFF = 32


class Seating(NamedTuple):
    white: Entry
    black: Entry | None


@dataclass(frozen=True)
class Paired:
    round: Round
    warnings: Sequence[str]


def pair_round(actor: Actor, section: Section, number: int, day: date | None = None) -> Paired:
    """`number` is the round that the director asked for, so that asking twice makes one."""
    return _pair_round(actor, section, number, day, strengths(actor.club, section))


@user_action
def _pair_round(actor: Actor, section: Section, number: int, day: date | None, known: Strengths) -> Paired:
    load_whole(section.event)
    check_not_completed(section.event)
    if number < section.next_round_number:
        return Paired(section.paired_rounds[-1], [f"Round {number} had been paired already."])
    _check_can_pair(section, number)
    stage, day = playoff_stage(section), day or default_day(actor.club, section)
    round_ = open_round(actor, section, number, day, is_knockout=stage is not None)
    if stage:
        seatings = _seated(playoff_seeds(section), stage.boards)
    elif section.format is Format.NIGHT:
        seatings = _pair_night(actor.club, round_, known)
    else:
        _give_start_numbers(section, known)
        seatings = _pair_swiss(round_) if section.format is Format.SWISS else _pair_round_robin(section)
    seat(actor, round_, seatings)
    summary = f"Paired {round_.title.lower()} of {event_title(section.event)}"
    audit.record(actor, Topic.EVENT, summary)
    return Paired(round_, [*[known.warning] * bool(known.warning), *_broken_wishes(section, seatings)])


@user_action
def start_playoff(actor: Actor, section: Section, size: int, day: date | None = None) -> Paired:
    """Among the top of the standings who haven't withdrawn. Those still level go by start number."""
    check_not_completed(section.event)
    if playoff_seeds(section):
        return Paired(section.paired_rounds[-1], ["The playoff had been started already."])
    if not section.main_rounds or progress.unfinished(section):
        raise Refusal("The playoff goes by the standings, so every game needs its result first.")
    order = in_start_order(section)
    lines = sorted(
        (line for line in standings(section).lines if not line.entry.withdrawn),
        key=lambda line: (line.place, order.index(line.entry)),
    )
    if not 2 <= size <= min(len(lines), MAX_PLAYOFF):
        raise Refusal(f"A playoff here can have 2 to {min(len(lines), MAX_PLAYOFF)} players.", "size")
    for seed, line in enumerate(lines[:size], 1):
        line.entry.playoff_seed = seed
    paired = _pair_round(actor, section, section.next_round_number, day, Strengths({}))
    if lines[size:] and lines[size].place == lines[size - 1].place:
        last, first_out = lines[size - 1].entry.name, lines[size].entry.name
        return Paired(
            paired.round, [f"{last} and {first_out} are level. {last} is in, with the better start number."]
        )
    return paired


@user_action
def unpair_round(actor: Actor, round_: Round) -> None:
    section = round_.section
    check_not_completed(section.event)
    if round_ not in section.paired_rounds[-1:]:
        raise Refusal("Only the latest round can be un-paired.")
    if decided := [
        game
        for game in round_.games
        if game.black and game.result and game.result is not _walkover(game.white, game.black)
    ]:
        raise Refusal(
            f"This round has results, such as that of {describe_game(decided[0])}. Clear them first."
        )
    db.session.add_all(
        ByeRequest(entry_id=game.white_id, round_number=round_.number, result=game.result)
        for game in round_.games
        if game.requested
    )
    audit.record(actor, Topic.EVENT, f"Un-paired {round_.title.lower()} of {event_title(section.event)}")
    round_.games, round_.paired_order, round_.is_knockout = [], None, False
    for entry in section.entries:
        if not any(each.is_knockout for each in section.paired_rounds):
            entry.playoff_seed = None
        if not section.paired_rounds and not section.event.imported:
            entry.start_number = None
    if not section.event.games:
        section.event.status = Status.DRAFT


def default_day(club: Club, section: Section) -> date:
    """A date set beforehand, or else today as far as the event's own days allow."""
    event, number = section.event, section.next_round_number
    if planned := next((each.played_on for each in section.rounds if each.number == number), None):
        return planned
    if number == 1:
        return event.starts_on
    earliest = max([event.starts_on, *(each.day for each in section.paired_rounds)])
    # A tournament that began on a recent day without naming its last is one that goes on week by week.
    is_open_ended = (
        event.kind is Kind.TOURNAMENT and earliest == event.ends_on and (club.today() - earliest).days <= 60
    )
    return max(earliest, club.today() if is_open_ended else min(club.today(), event.ends_on))


def open_round(actor: Actor, section: Section, number: int, day: date, *, is_knockout: bool = False) -> Round:
    """The round of that number, made if need be, holding the byes that were asked for."""
    if section.paired_rounds and day < section.paired_rounds[-1].day:
        raise Refusal("A round can't be dated before the one that it follows.", "day")
    round_ = next((each for each in section.rounds if each.number == number), None)
    if round_ is None:
        round_ = add_round(actor, section, day, is_knockout, number)
    elif (round_.day, round_.is_knockout) != (day, is_knockout):
        edit_round(actor, round_, day, is_knockout)
    entries, seated = {entry.id: entry for entry in section.entries}, {game.white_id for game in round_.games}
    for request in (each for each in bye_requests(section) if each.round_number == number):
        entry = entries[request.entry_id]
        if entry.id not in seated and not (entry.withdrawn or is_knockout or section.format.is_round_robin):
            round_.games.append(
                Game(
                    club_id=section.club_id,
                    board=len(round_.games) + 1,
                    white=entry,
                    result=request.result,
                    requested=True,
                )
            )
        db.session.delete(request)
    return round_


def seat(actor: Actor, round_: Round, seatings: Sequence[Seating]) -> None:
    """Boards that are there keep their numbers. Byes, which need no board, follow them."""
    section = round_.section
    bye = Result.ZERO_BYE if section.format.is_round_robin else section.bye_result
    board = max((game.board for game in round_.games if game.black), default=0)
    byes = [game for game in round_.games if not game.black]
    games = [
        Game(
            club_id=round_.club_id,
            white=white,
            black=black,
            result=_walkover(white, black) if black else bye,
            requested=False,
        )
        for white, black in seatings
    ]
    for number, game in enumerate(games + byes, board + 1):
        game.board = number
    round_.games = sorted(round_.games + games, key=lambda game: game.board)
    round_.paired_order = round_.paired_order or actor.club.next_in_order()
    section.event.status = Status.RUNNING
    db.session.flush()


def _walkover(white: Entry, black: Entry) -> Result | None:
    """Only a round robin or a knockout pairs someone who has withdrawn."""
    return {
        (True, False): Result.WHITE_FORFEITS,
        (False, True): Result.BLACK_FORFEITS,
        (True, True): Result.BOTH_FORFEIT,
    }.get((white.withdrawn, black.withdrawn))


def _check_can_pair(section: Section, number: int) -> None:
    if number != section.next_round_number:
        raise Refusal(f"The next round is round {section.next_round_number}. Someone has just un-paired one.")
    open_games = progress.unfinished(section)
    if playoff_stage(section):
        if open_games:
            raise Refusal(f"{describe_game(open_games[0])} needs its result first.")
    elif section.format is Format.SWISS and (missing := [game for game in open_games if not game.postponed]):
        raise Refusal(
            f"{counted(len(missing), 'game has', 'games have')} no result yet, "
            f"such as {describe_game(missing[0])}. Enter it, or mark the game as postponed."
        )
    if progress.next_round(section) is None:
        raise Refusal(
            "This section is paired by hand."
            if section.format is Format.BY_HAND
            else "Every round has been paired.",
            BY_HAND,
        )
    if (
        len(progress.present(section)) < 2
        and not (section.paired_rounds and section.format.is_round_robin)
        and not playoff_stage(section)
    ):
        busy = " Those whose game has no result yet aren't free." * bool(open_games)
        raise Refusal(f"It takes at least two players.{busy}")


def _seated(entries: Sequence[Entry], boards: Sequence[Board]) -> list[Seating]:
    return [Seating(entries[white - 1], entries[black - 1] if black else None) for white, black in boards]


def _resting(round_: Round) -> Mapping[Entry, Result]:
    return {game.white: game.result or Result.ZERO_BYE for game in round_.games}


def _pair_night(club: Club, round_: Round, known: Strengths) -> list[Seating]:
    section, resting = round_.section, _resting(round_)
    here = {entry.id: entry for entry in progress.present(section) if entry not in resting}
    boards = pair_night(
        attendees(section, list(here.values()), known),
        kept_apart(section),
        seed=section.id * 1000 + round_.number,
    )
    seatings = [Seating(here[white], here[black] if black else None) for white, black in boards]
    # In order of strength, the boards would be a ranking for anyone to read.
    return (
        seatings
        if club.ratings_are_open
        else sorted(seatings, key=lambda each: (each.black is None, fold(each.white.name)))
    )


def _pair_swiss(round_: Round) -> list[Seating]:
    section, resting = round_.section, _resting(round_)
    entries = in_start_order(section)
    absent = {
        number: BYE_CODES[resting.get(entry, Result.ZERO_BYE)]
        for number, entry in enumerate(entries, 1)
        if entry.withdrawn or entry in resting
    }
    if len(entries) - len(absent) < 2:
        raise Refusal("It takes at least two players who haven't asked for a bye.")
    if section.top_seed_is_white is None:
        section.top_seed_is_white = secrets.choice((True, False))
    try:
        return _seated(entries, pair_swiss(field_of(section), absent))
    except NoLegalPairing:
        raise Refusal(
            f"The Swiss rules leave no legal pairing for round {round_.number}: someone would meet "
            "an opponent again, have a second bye, or have one colour too often. "
            "Pair it by hand, or end the event here.",
            BY_HAND,
        ) from None


def _pair_round_robin(section: Section) -> list[Seating]:
    rounds = round_robin.schedule(
        progress.round_robin_size(section), double=section.format is Format.DOUBLE_ROUND_ROBIN
    )
    entries = {entry.start_number: entry for entry in section.entries}
    pairs = (
        [entries[number] for number in board if number in entries]
        for board in rounds[len(section.main_rounds)]
    )
    return sorted(
        (Seating(pair[0], pair[1] if pair[1:] else None) for pair in pairs if pair),
        key=lambda each: each.black is None,
    )


def _give_start_numbers(section: Section, known: Strengths) -> None:
    """A late entry goes where their rating puts them. The order of the others never changes."""
    order = [entry for entry in in_start_order(section) if entry.start_number]
    newcomers = sorted(
        (entry for entry in section.entries if not entry.start_number), key=lambda entry: fold(entry.name)
    )
    if not newcomers or (order and section.format.is_round_robin and section.paired_rounds):
        return
    for entry in newcomers:
        weaker = (
            index for index, other in enumerate(order) if (known.of(other) or 0) < (known.of(entry) or 0)
        )
        order.insert(next(weaker, len(order)), entry)
    for number, entry in enumerate(order, 1):
        entry.start_number = number


def _broken_wishes(section: Section, seatings: Sequence[Seating]) -> Iterator[str]:
    apart = set(kept_apart(section))
    why = {
        Format.SWISS: "the Swiss rules allow no other pairing",
        Format.NIGHT: "there is no other way to pair those who are here",
    }
    for white, black in seatings:
        if black and (min(white.id, black.id), max(white.id, black.id)) in apart:
            cause = (
                "the playoff's draw brings them together"
                if playoff_seeds(section)
                else why.get(section.format, "in a round robin everyone meets")
            )
            yield f"{white.name} and {black.name} can't be kept apart: {cause}."
