"""Reading a TRF file, which is a crosstable with a header, as a finished event or as a Swiss in progress."""

from collections.abc import Mapping, Sequence
from datetime import date

from rookready.core.events.formats.swiss import DEFAULT_ROUNDS
from rookready.core.events.models import MAX_EVENT_NAME, Kind
from rookready.core.events.results import Result
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.cells.clocks import Clocks
from rookready.features.transfer.reading.cells.words import bye_names
from rookready.features.transfer.reading.crosstables.entrants import Crosstable
from rookready.features.transfer.reading.crosstables.habits import without_stand_ins
from rookready.features.transfer.reading.crosstables.pairings import (
    Pairing,
    finished,
    game_row,
    note_unknown_colours,
    pair_up,
    sides_of,
)
from rookready.features.transfer.reading.game_rows import (
    EventFacts,
    EventKey,
    FileGames,
    RunningSwiss,
    Side,
    checked,
    checked_key,
)
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.opening.sources import Source
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.table import at_line
from rookready.features.transfer.reading.trf import swiss as swiss_records
from rookready.features.transfer.reading.trf.dates import EventDays, read_event_days
from rookready.features.transfer.reading.trf.lines import TrfFile, parse_trf
from rookready.features.transfer.reading.trf.scores import allocated_bye, read_entrants
from rookready.sdk import gettext
from rookready.sdk.text import day_text


def read_trf(source: Source, choices: Choices, today: date) -> FileGames:
    trf = parse_trf(source.text)
    games = FileGames(source.name)
    entrants = read_entrants(trf, games)
    if not choices.in_progress:
        entrants = without_stand_ins(entrants, bye_names(choices), games)
    pairings = pair_up(entrants, games, may_be_cut_short=False)
    latest_round = max((pairing.round for pairing in pairings if pairing.black), default=0)
    if choices.in_progress:
        kept = [pairing for pairing in pairings if pairing.round <= latest_round]
    else:
        kept = finished(pairings, games)
    can_be_paired = choices.in_progress and len(trf.players) > 1
    if not kept and not can_be_paired:
        return games

    days = _event_days(trf, choices, today, games)
    key = EventKey(source.name, 0)
    clocks = Clocks(choices)
    table = Crosstable(
        entrants,
        event=_event_name(trf, source, choices),
        day=days.starts_on,
        round_days={round_: days.of_round(round_) for round_ in range(1, latest_round + 1)},
        facts=EventFacts(key, Kind.TOURNAMENT, days.starts_on, days.ends_on, running=choices.in_progress),
        time_control=clocks.read(trf.text("222") or trf.text("122"), in_seconds=bool(trf.text("222"))),
    )
    sides = sides_of(entrants)
    _check_names(trf, kept, of_everyone=choices.in_progress)
    problems = Problems()
    for pairing in kept:
        row = game_row(pairing, table, sides, source.name)
        row = row._replace(postponed=pairing.result is None and pairing.round < latest_round)
        with problems.gathering(), at_line(row.line):
            games.rows.append(checked(row, today))
    problems.refuse_if_any()
    games.totals = _totals(pairings, kept, table, sides)
    note_unknown_colours(kept, games)
    games.notes += clocks.notes()

    if choices.in_progress:
        requests = _bye_requests(trf, pairings, latest_round)
        games.swiss = RunningSwiss(
            file=source.name,
            name=table.event,
            starts_on=days.starts_on,
            ends_on=days.ends_on,
            time_control=table.time_control,
            entrants=sides,
            rounds=_round_count(trf, latest_round, requests, games),
            top_seed_is_white=swiss_records.top_seed_is_white(trf),
            bye_result=allocated_bye(trf),
            requests=requests,
            apart=swiss_records.forbidden_pairs(trf),
        )
        if "250" in trf.lines or "XXA" in trf.lines:
            warning = gettext("Its accelerated pairing isn't kept: later rounds are paired as a plain Swiss.")
            games.note(NoteKind.ACCELERATION_DROPPED, warning)
    return games


def _event_days(trf: TrfFile, choices: Choices, today: date, games: FileGames) -> EventDays:
    """An event in progress that has no date at all is dated today."""
    is_undated = choices.in_progress and not (choices.day or trf.text("042") or trf.text("132"))
    days = EventDays(today, today, {}) if is_undated else read_event_days(trf, choices, today)
    if is_undated or (days.ends_on > days.starts_on and not days.rounds):
        text = gettext(
            "It has no round dates that fit the event, so every game is dated %(day)s.",
            day=day_text(days.starts_on),
        )
        games.note(NoteKind.NO_ROUND_DATES, text)
    return days


def _event_name(trf: TrfFile, source: Source, choices: Choices) -> str:
    file_stem = source.name.rpartition(".")[0]
    name = choices.event or trf.text("012") or file_stem or source.name
    return name[:MAX_EVENT_NAME]


def _check_names(trf: TrfFile, kept: Sequence[Pairing], *, of_everyone: bool) -> None:
    """A bad name is refused once, on its own line, and not at each of its games."""
    playing = {player.number for pairing in kept for player in (pairing.white, pairing.black) if player}
    problems = Problems()
    for player in trf.players.values():
        if of_everyone or player.number in playing:
            with problems.gathering(), at_line(player.line):
                checked_key(player.name)
    problems.refuse_if_any()


def _totals(
    pairings: Sequence[Pairing], kept: Sequence[Pairing], table: Crosstable, sides: Mapping[int, Side]
) -> dict[tuple[str, Side], float]:
    """Programs differ in whether a bye of a round to come is in the total, so such a total isn't checked."""
    kept_rounds = {pairing.round for pairing in kept}
    with_byes_to_come = {
        pairing.white.number for pairing in pairings if not pairing.black and pairing.round not in kept_rounds
    }
    return {
        (table.section, sides[entrant.number]): entrant.points
        for entrant in table.entrants
        if entrant.points is not None and entrant.number not in with_byes_to_come
    }


def _bye_requests(trf: TrfFile, pairings: list[Pairing], latest_round: int) -> dict[tuple[int, int], Result]:
    """The byes asked for in the rounds that aren't paired yet, by start number and round."""
    requests = dict.fromkeys(swiss_records.marked_absent(trf, latest_round), Result.ZERO_BYE)
    if swiss_records.planned_rounds(trf) != latest_round:
        for number in swiss_records.absent_next_round(trf):
            requests[number, latest_round + 1] = Result.ZERO_BYE
    for number, round_, bye in swiss_records.announced_byes(trf):
        if round_ > latest_round and number in trf.players:
            requests[number, round_] = bye
    for pairing in pairings:
        if pairing.round > latest_round and pairing.result:
            requests[pairing.white.number, pairing.round] = pairing.result
    return requests


def _round_count(
    trf: TrfFile, latest_round: int, requests: dict[tuple[int, int], Result], games: FileGames
) -> int:
    rounds_in_use = max([latest_round, *(round_ for _, round_ in requests)])
    if planned := swiss_records.planned_rounds(trf):
        return max(planned, rounds_in_use)
    rounds = max(DEFAULT_ROUNDS, latest_round + 1, rounds_in_use)
    text = gettext(
        "It doesn't say how many rounds there are, so %(rounds)s are planned. That can be changed.",
        rounds=rounds,
    )
    games.note(NoteKind.ROUNDS_ASSUMED, text)
    return rounds
