"""Reading the games of a file's crosstables."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from rookready.core.events.models import MAX_EVENT_NAME, MAX_SECTION_NAME, Kind
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.cells.words import bye_names
from rookready.features.transfer.reading.crosstables import titles
from rookready.features.transfer.reading.crosstables.entrants import Crosstable, Entrant
from rookready.features.transfer.reading.crosstables.finding import (
    FoundTable,
    find_tables,
    is_a_list_of_players,
)
from rookready.features.transfer.reading.crosstables.grid import grid_entrants, grid_numbers
from rookready.features.transfer.reading.crosstables.habits import with_signs_as_results, without_stand_ins
from rookready.features.transfer.reading.crosstables.pairings import add_games
from rookready.features.transfer.reading.crosstables.players import (
    NAME_MEANING,
    PlayerRow,
    columns_of,
    player_rows,
    split_into_sections,
)
from rookready.features.transfer.reading.crosstables.swiss import swiss_entrants
from rookready.features.transfer.reading.game_rows import EventFacts, EventKey, FileGames
from rookready.features.transfer.reading.game_tables.reader import games_schema
from rookready.features.transfer.reading.layout import Column, all_layouts
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.opening.sources import FileKind, Source, at_place
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.table import no_such_column
from rookready.features.transfer.reading.uscf.players import with_ids_checked
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import day_text, fold, listed

_VEGA_NAME_LENGTHS = (20, 30)
_UNNAMED_SHEET = re.compile(r"(?:.*table|sheet|tabelle|hoja|feuil|feuille|blad)? ?[0-9]*", re.IGNORECASE)


class Crosstables:
    """The crosstables of one file, in the sheets that were chosen."""

    def __init__(self, source: Source, choices: Choices) -> None:
        self._source = source
        self._choices = choices
        with at_place(source.name):
            found = find_tables(source) if source.is_table and not choices.no_headings else {}
        if choices.sheets and len(source.sheets) > 1:
            wanted = {fold(sheet) for sheet in choices.sheets}
            found = {sheet: tables for sheet, tables in found.items() if fold(sheet) in wanted}
        self._tables = {} if found and _has_a_table_of_games(source, choices) else found
        #: Empty if the file is not to be read as crosstables.
        self.sheets = list(self._tables)
        self.needs_a_choice = len(self.sheets) > 1 and not choices.sheets

    def columns(self) -> list[Column]:
        tables = [table for tables in self._tables.values() for table in tables]
        return [column for table in tables for column in columns_of(table, self._choices.columns)]

    def read(self, today: date) -> Iterator[FileGames]:
        """A result for each sheet. Sheets with the same title and date are the sections of one event."""
        if self.needs_a_choice:
            text = gettext(
                "%(file)s: Choose which sheets to read: it has crosstables in %(sheets)s.",
                file=self._source.name,
                sheets=listed(f"“{sheet}”" for sheet in self.sheets),
            )
            raise Refusal(text, "sheets")
        events: dict[tuple[str, date], int] = {}
        for sheet in self.sheets:
            has_several = len(self._source.sheets) > 1
            name = f"{self._source.name}, sheet {sheet}" if has_several else self._source.name
            games = FileGames(name, is_a_crosstable=True)
            with at_place(games.name):
                self._read_sheet(sheet, games, events, today)
            yield games

    def _read_sheet(
        self, sheet: str, games: FileGames, events: dict[tuple[str, date], int], today: date
    ) -> None:
        tables = self._tables[sheet]
        lines = tables[0].titles
        if self._source.kind is FileKind.WEB_PAGE:
            lines = [*titles.page_titles(self._source.text), *lines]
        problems = Problems()
        sections = []
        for table, players in self._sections(tables):
            with problems.gathering():
                entrants, has_rounds = _entrants(players, table.line)
                entrants = with_ids_checked(entrants, games)
                entrants = without_stand_ins(entrants, bye_names(self._choices), games)
                sections.append((table, with_signs_as_results(entrants, games), has_rounds))
                if titles.is_from_vega(lines):
                    _note_cut_names(players, games)
        problems.refuse_if_any()
        days = self._days(lines, games, today)
        names = self._section_names([table for table, _, _ in sections], sheet)
        event = self._event_name([line for line in lines if line not in names], sheet)
        order = events.setdefault((event, days[0]), len(events))
        facts = EventFacts(EventKey(self._source.name, order), Kind.TOURNAMENT, *days)
        for index, (_, entrants, has_rounds) in enumerate(sections):
            crosstable = Crosstable(
                entrants,
                event,
                days[0],
                facts=facts,
                time_control=self._choices.time_control,
                section=names[index],
                section_order=index,
                has_rounds=has_rounds,
            )
            with problems.gathering():
                add_games(crosstable, games, today)
        problems.refuse_if_any()
        if not all(has_rounds for _, _, has_rounds in sections):
            text = gettext("A grid has no rounds, so its games are put in those of a round robin.")
            games.note(NoteKind.ROUNDS_ASSUMED, text)

    def _sections(self, tables: Sequence[FoundTable]) -> list[tuple[FoundTable, list[PlayerRow]]]:
        """Headings may be repeated on each printed page. The numbers then go on, where a section's start again."""
        sections: list[tuple[FoundTable, list[PlayerRow]]] = []
        for table in tables:
            players = player_rows(table, self._choices.columns)
            first_number = next(iter(players[0].numbers.values()), 1) if players else 0
            same_headings = sections and table.headings == sections[-1][0].headings
            if same_headings and first_number in (0, len(sections[-1][1]) + 1):
                sections[-1][1].extend(players)
            else:
                sections.append((table, players))
        return [
            (replace(table, titles=[part[0].section]) if part and part[0].section else table, part)
            for table, players in sections
            for part in split_into_sections(players)
        ]

    def _days(self, lines: Sequence[str], games: FileGames, today: date) -> tuple[date, date]:
        if days := titles.event_days(lines, self._choices, today):
            text = gettext(
                "Its games are all dated %(day)s, by the date above the table.", day=day_text(days[0])
            )
            games.note(NoteKind.NO_ROUND_DATES, text)
            return days
        assert self._choices.day  # or it was asked for
        return self._choices.day, self._choices.day

    def _event_name(self, lines: Sequence[str], sheet: str) -> str:
        names = titles.names_in(lines)
        if len(self.sheets) == 1 and len(self._source.sheets) > 1 and not _UNNAMED_SHEET.fullmatch(sheet):
            names.append(sheet)
        file_stem = self._source.name.rpartition(".")[0] or self._source.name
        return self._choices.event or next(iter(names), file_stem.replace("_", " ")[:MAX_EVENT_NAME])

    def _section_names(self, tables: Sequence[FoundTable], sheet: str) -> list[str]:
        """Each is the line just above its table. A lone table's section needs no name."""
        prefix = sheet if len(self.sheets) > 1 else ""
        if len(tables) == 1:
            return [prefix[:MAX_SECTION_NAME]]
        names: list[str] = []
        for number, table in enumerate(tables, 1):
            above = titles.names_in(table.titles)
            name = f"{prefix} {above[-1]}"[:MAX_SECTION_NAME].strip() if above else ""
            if not name or fold(name) in map(fold, names):
                name = f"{prefix} Section {number}"[-MAX_SECTION_NAME:].strip()
            names.append(name)
        return names


def _has_a_table_of_games(source: Source, choices: Choices) -> bool:
    """A club's workbook often has its games on one sheet, and a grid that is worked out from them on another."""
    schema = games_schema(replace(choices, day=date.min))
    wanted = {fold(sheet) for sheet in choices.sheets if len(source.sheets) > 1}
    try:
        layouts = all_layouts(source, schema, choices)
    except Refusal:
        return False
    return any(
        not schema.missing(layout.meanings)
        for layout in layouts
        if not wanted or fold(layout.sheet) in wanted
    )


def choices_for_other_tables(sources: Sequence[Source], choices: Choices) -> Choices:
    """Check the chosen columns that are a crosstable's, and give the choices without them."""
    if not choices.columns:
        return choices
    found = [Crosstables(source, choices) for source in sources if source.is_table]
    labels = {fold(column.label): column.label for each in found for column in each.columns()}
    has_others = not found or not all(each.sheets for each in found)
    others = {}
    for label, meaning in choices.columns.items():
        if fold(label) in labels and meaning in ("", NAME_MEANING):
            continue
        if has_others:
            others[label] = meaning
        elif fold(label) in labels:
            text = gettext("In a crosstable, a column can only mean “%(meaning)s”.", meaning=NAME_MEANING)
            raise Refusal(text, "columns")
        else:
            raise no_such_column(label, labels.values(), "columns")
    return replace(choices, columns=others)


@contextmanager
def refusing_start_lists(source: Source) -> Iterator[None]:
    """Where a table of games lacks its columns because it only lists players, say that instead."""
    try:
        yield
    except Refusal as refusal:
        if refusal.field == "columns" and is_a_list_of_players(source):
            with at_place(source.name):
                raise _no_games() from None
        raise


def _entrants(players: list[PlayerRow], line: int) -> tuple[list[Entrant], bool]:
    """The players with their cells, and whether the table has rounds of its own."""
    if not any(text for player in players for text in player.results):
        raise _no_games()
    if numbers := grid_numbers(players):
        return grid_entrants(players, numbers), False
    entrants = swiss_entrants(players)
    if not any(cell.opponent for entrant in entrants for cell in entrant.cells.values()):
        raise Refusal(
            gettext(
                "Line %(line)s: the table has scores, but doesn't say who played whom. A round's cell needs the "
                "opponent's number. A grid needs a row for each column, with no result where the two meet.",
                line=line,
            )
        )
    return entrants, True


def _no_games() -> Refusal:
    return Refusal(
        gettext(
            "This is a list of players, such as a start list, and holds no games. Import the crosstable, which "
            "has each player's opponents and results. To add only the players, import it as members."
        )
    )


def _note_cut_names(players: Sequence[PlayerRow], games: FileGames) -> None:
    longest = max(len(player.printed_name) for player in players)
    if longest in _VEGA_NAME_LENGTHS:
        names = [f"“{player.side.name}”" for player in players if len(player.printed_name) == longest]
        text = gettext(
            "Vega cuts names at %(length)s letters, so these may be incomplete: %(names)s.",
            length=longest,
            names="; ".join(names),
        )
        games.note(NoteKind.NAMES_CUT, text)
