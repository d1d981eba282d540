"""Reading a US Chess rating report: three DBF files, for the event, its sections and their players."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from rookready.core.events.models import MAX_EVENT_NAME, MAX_ROUND, MAX_SECTION_NAME, Kind
from rookready.features.transfer.choices import Choices, DateOrder
from rookready.features.transfer.reading.cells.clocks import Clocks
from rookready.features.transfer.reading.cells.dates import YEARS_AHEAD, read_date
from rookready.features.transfer.reading.crosstables.entrants import Crosstable
from rookready.features.transfer.reading.crosstables.pairings import add_games
from rookready.features.transfer.reading.game_rows import EventFacts, EventKey, FileGames
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.opening.decoding import decode
from rookready.features.transfer.reading.opening.sources import Source, at_place
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.uscf.dbf import RAW, DbfTable, read_dbf
from rookready.features.transfer.reading.uscf.players import Record, read_sections_players, whole_number
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import day_text, listed, tidy

#: Each file's usual name, and the fields that it is known by, whatever it is called.
_FILES = {
    "THEXPORT.DBF": {"H_NAME", "H_BEG_DATE"},
    "TSEXPORT.DBF": {"S_SEC_NUM", "S_SEC_NAME"},
    "TDEXPORT.DBF": {"D_SEC_NUM", "D_PAIR_NUM", "D_MEM_ID"},
}


class _Report(NamedTuple):
    event: Record
    sections: Sequence[Record]
    players: Sequence[Record]


def read_uscf_reports(source: Source, choices: Choices, today: date) -> Iterator[FileGames]:
    """A zip may hold several reports, each in a folder of its own."""
    folders: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, data in source.parts.items():
        folders[str(PurePosixPath(path).parent)][PurePosixPath(path).name] = data
    for folder, files in sorted(folders.items()):
        games = FileGames(source.name if len(folders) == 1 else f"{source.name}, {folder}")
        with at_place(games.name):
            report = _report([read_dbf(name, data) for name, data in files.items()], choices, games)
            _add_event(report, choices, today, games)
        yield games


def _report(tables: Sequence[DbfTable], choices: Choices, games: FileGames) -> _Report:
    found = {
        name: [table for table in tables if fields <= set(table.fields)] for name, fields in _FILES.items()
    }
    missing = [name for name, fitting in found.items() if not fitting]
    if len(missing) == len(_FILES):
        text = gettext(
            "Of DBF files, only those of a US Chess rating report are read: %(files)s.", files=listed(missing)
        )
        raise Refusal(text)
    if missing:
        raise Refusal(
            gettext(
                "A US Chess report is three files, which go in together. Missing: %(files)s.",
                files=listed(missing),
            )
        )
    if any(len(fitting) > 1 for fitting in found.values()):
        raise Refusal(
            gettext("These are files of several reports. Zip each report's three files by themselves.")
        )
    [header], [sections], [players] = found.values()
    if "D_NAME" not in players.fields:
        raise Refusal(gettext("The report is in an older format, without names. Export it in format 2C."))
    if len(header.records) != 1:
        raise Refusal(gettext("%(file)s should hold exactly one event.", file=header.name))
    _decode([*header.records, *sections.records, *players.records], choices, games)
    return _Report(header.records[0], sections.records, players.records)


def _decode(records: Sequence[dict[str, str]], choices: Choices, games: FileGames) -> None:
    """Put the names into their true letters. They are decoded as one text, so that one code page serves them all."""
    places = [(record, field) for record in records for field in record if field.endswith("_NAME")]
    lines = [re.sub(r"[\x00-\x1f]", " ", record[field]) for record, field in places]
    text, notes = decode("\n".join(lines).encode(RAW), choices.encoding)
    if text.count("\n") != len(lines) - 1:
        raise Refusal(gettext("The names in the report are damaged. Export it again."))
    for (record, field), name in zip(places, text.split("\n"), strict=True):
        record[field] = tidy(name)
    games.notes += notes


def _add_event(report: _Report, choices: Choices, today: date, games: FileGames) -> None:
    first_day = _day(report.event, "H_BEG_DATE", today) or choices.day
    if first_day is None:
        raise Refusal(gettext("It has no date that can be read. Give the day on which it was played."), "day")
    days = [first_day, _day(report.event, "H_END_DATE", today)]
    days += [
        _day(section, field, today) for section in report.sections for field in ("S_BEG_DATE", "S_END_DATE")
    ]
    starts_on, ends_on = min(filter(None, days)), max(filter(None, days))
    facts = EventFacts(EventKey(games.name, 0), Kind.TOURNAMENT, starts_on, ends_on)
    name = choices.event or report.event["H_NAME"] or "US Chess event"

    names = _section_names(report.sections)
    players = read_sections_players(report.players, names.keys(), games)
    clocks = Clocks(choices)
    problems = Problems()
    for order, (number, section) in enumerate(zip(names, report.sections, strict=True), 1):
        table = Crosstable(
            players[number],
            event=name[:MAX_EVENT_NAME],
            day=_day(section, "S_BEG_DATE", today) or first_day,
            facts=facts,
            time_control=clocks.read(section.get("S_TIMECTL", ""), in_seconds=False),
            section=names[number],
            section_order=order,
            rounds=_round_count(section),
            may_be_cut_short=False,
        )
        with problems.gathering():
            add_games(table, games, today)
    problems.refuse_if_any()
    games.notes += clocks.notes()
    if ends_on > starts_on:
        text = gettext(
            "The report has no dates for its rounds, so each game is dated its section's first day: %(days)s.",
            days=listed(day_text(day) for day in sorted({row.day for row in games.rows})),
        )
        games.note(NoteKind.NO_ROUND_DATES, text)


def _day(record: Record, field: str, today: date) -> date | None:
    text = record.get(field, "")
    with suppress(ValueError):
        return date.fromisoformat(text)
    return read_date(text, DateOrder.MONTH_FIRST, today.year + YEARS_AHEAD)


def _section_names(sections: Sequence[Record]) -> dict[int, str]:
    """By section number, in the file's order. A name that is blank or shared gets the number, to keep it apart."""
    uses = Counter(section["S_SEC_NAME"].casefold() for section in sections)
    names = {}
    for section in sections:
        number = whole_number(section["S_SEC_NUM"])
        if number is None or number in names:
            raise Refusal(gettext("Each section needs a number of its own. Export the report again."))
        name = section["S_SEC_NAME"][: MAX_SECTION_NAME - 10]
        if len(sections) > 1 and (not name or uses[section["S_SEC_NAME"].casefold()] > 1):
            name = f"{name or 'Section'} {number}"
        names[number] = name
    return names


def _round_count(section: Record) -> int | None:
    rounds = whole_number(section.get("S_TOT_RNDS", ""))
    return rounds if rounds and rounds <= MAX_ROUND else None
