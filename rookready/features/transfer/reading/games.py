"""Reading the games of several files, in any of the formats, as one list."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from operator import attrgetter

from rookready.core.events.file_words import BYE, FIDE_TAG, NOBODY, USCF_TAG
from rookready.core.members.names import loose_key
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.cells.words import bye_names, check_words
from rookready.features.transfer.reading.crosstables.reader import (
    Crosstables,
    choices_for_other_tables,
    refusing_start_lists,
)
from rookready.features.transfer.reading.game_lines.reader import as_lines_of_games, read_game_lines
from rookready.features.transfer.reading.game_rows import (
    FileGames,
    GameRow,
    Games,
    Side,
    checked_key,
)
from rookready.features.transfer.reading.game_tables.reader import games_schema, read_games_table
from rookready.features.transfer.reading.layout import chosen_layouts
from rookready.features.transfer.reading.meaning.mirrored_lines import join_mirrored_lines
from rookready.features.transfer.reading.meaning.name_order import put_names_in_order
from rookready.features.transfer.reading.meaning.numbered_names import drop_numbers
from rookready.features.transfer.reading.meaning.placeholders import find_byes
from rookready.features.transfer.reading.meaning.totals import check_totals
from rookready.features.transfer.reading.notes import Note, NoteKind, gathered_notes
from rookready.features.transfer.reading.opening.sources import FileKind, Source, at_place, is_one_trf
from rookready.features.transfer.reading.pgn import in_playing_order, read_pgn
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.repeats import without_repeats
from rookready.features.transfer.reading.table import check_chosen_columns
from rookready.features.transfer.reading.trf.reader import read_trf
from rookready.features.transfer.reading.uscf.reader import read_uscf_reports
from rookready.sdk import Refusal, gettext, ngettext, whole_text

#: How many members have a name.
MembersCalled = Callable[[str], int]


def read_games(
    sources: Sequence[Source],
    choices: Choices,
    today: date,
    *,
    members_called: MembersCalled = lambda _name: 0,
) -> Games:
    if choices.replace_clocks and not choices.time_control:
        raise Refusal(gettext("Give the time control that replaces the files'."), "time_control")
    if choices.in_progress:
        return _running_swiss(sources, choices, today, members_called)
    check_chosen_columns(sources, games_schema(choices), choices_for_other_tables(sources, choices))
    check_words(choices.words)
    nobody = set(NOBODY)
    if members_called(BYE):
        nobody.remove(BYE)
    nobody.update(name.lower() for name in bye_names(choices))
    files = _read_files(sources, choices, today, nobody, members_called)
    if len(files) == 1:
        rows = files[0].rows
        repeats: list[tuple[GameRow, GameRow]] = []
        notes = [note.text for note in files[0].notes]
    else:
        rows, repeats = without_repeats(files)
        notes = list(gathered_notes([(file.name, file.notes) for file in files]))
        if repeats:
            notes.append(
                ngettext(
                    "%(num)s game is in more than one file, and read once.",
                    "%(num)s games are in more than one file, and read once.",
                    len(repeats),
                )
            )
    pgn_names = {source.name for source in sources if source.kind is FileKind.PGN}
    pgn_rows = [row for row in rows if row.file in pgn_names]
    other_rows = [row for row in rows if row.file not in pgn_names]
    rows = _with_namesakes_apart(other_rows, USCF_TAG, attrgetter("uscf_id"))
    rows += _with_namesakes_apart(in_playing_order(pgn_rows), FIDE_TAG, attrgetter("fide_id"))
    doubts = [doubt for file in files for doubt in file.doubts]
    return Games(rows, notes, doubts=doubts, repeats=repeats)


def _running_swiss(
    sources: Sequence[Source], choices: Choices, today: date, members_called: MembersCalled
) -> Games:
    if not is_one_trf(sources):
        raise Refusal(gettext("An event in progress comes from one TRF file."))
    [source] = sources
    with at_place(source.name):
        file = read_trf(source, choices, today)
        if file.swiss is None:
            raise Refusal(gettext("The file holds no players to pair."))
    put_names_in_order(file, choices, lambda name: members_called(name) > 0)
    return Games(file.rows, [note.text for note in (*source.notes, *file.notes)], file.swiss, file.doubts)


def _read_files(
    sources: Sequence[Source], choices: Choices, today: date, nobody: set[str], members_called: MembersCalled
) -> list[FileGames]:
    files: list[FileGames] = []
    total = 0
    problems = Problems()
    for source in sources:
        with problems.gathering():
            for file in _read_source(source, choices, today, nobody):
                total += len(file.rows)
                if total > limits.MAX_ROWS:
                    raise Refusal(
                        gettext(
                            "The files have more than the limit of %(limit)s games.",
                            limit=whole_text(limits.MAX_ROWS),
                        )
                    )
                _check_meaning(file, choices, members_called)
                if choices.event:
                    file.rows = [row._replace(event=choices.event, facts=None) for row in file.rows]
                if file.rows:
                    file.notes = [*source.notes, *file.notes]
                else:
                    file.notes = [Note(NoteKind.NO_GAMES, gettext("It holds no games with a result."))]
                files.append(file)
        if total > limits.MAX_ROWS:
            break
    problems.refuse_if_any()
    if total == 0 and len(sources) == 1:
        raise Refusal(gettext("%(file)s: The file holds no games with a result.", file=sources[0].name))
    if total == 0:
        raise Refusal(gettext("The files hold no games with a result."))
    return files


def _check_meaning(file: FileGames, choices: Choices, members_called: MembersCalled) -> None:
    def is_a_member(name: str) -> bool:
        return members_called(name) > 0

    drop_numbers(file, is_a_member)
    find_byes(file, choices, is_a_member)
    put_names_in_order(file, choices, is_a_member)
    problems = Problems()
    with problems.gathering(), at_place(file.name):
        file.problems.refuse_if_any()
    for row in file.rows:
        if _has_one_name_twice(row) and members_called(row.white.name) < 2:
            with problems.gathering():
                raise Refusal(
                    gettext(
                        "%(place)s: %(name)s is both White and Black.", place=row.place, name=row.white.name
                    )
                )
    with problems.gathering():
        join_mirrored_lines(file, choices)
    problems.refuse_if_any()
    check_totals(file, choices)


def _has_one_name_twice(row: GameRow) -> bool:
    return len({(checked_key(side.name), side.tag, side.fide_id) for side in row.sides}) < len(row.sides)


def _read_source(source: Source, choices: Choices, today: date, nobody: set[str]) -> Iterator[FileGames]:
    """A workbook gives one result for each chosen sheet, and any other file just one."""
    if source.kind is FileKind.PGN:
        with at_place(source.name):
            yield read_pgn(source, choices, today, nobody)
    elif source.kind is FileKind.DBF:
        yield from read_uscf_reports(source, choices, today)
    elif source.kind is FileKind.TRF:
        with at_place(source.name):
            yield read_trf(source, choices, today)
    elif (crosstables := Crosstables(source, choices)).sheets:
        yield from crosstables.read(today)
    elif lines := as_lines_of_games(source, choices):
        with at_place(source.name):
            yield read_game_lines(lines, choices, today, nobody)
    else:
        for layout in chosen_layouts(source, games_schema(choices), choices):
            with refusing_start_lists(source), at_place(layout.name):
                yield read_games_table(layout, choices, today, nobody)


def _with_namesakes_apart(rows: list[GameRow], tag: str, id_of: Callable[[Side], str]) -> list[GameRow]:
    """One name with two IDs is two people, so each is tagged with their ID."""
    sides = {side for row in rows for side in row.sides if id_of(side)}
    ids = defaultdict(set)
    for side in sides:
        ids[loose_key(side.name)].add(id_of(side))
    tagged = {
        side: side._replace(tag=tag + id_of(side)) for side in sides if len(ids[loose_key(side.name)]) > 1
    }
    return [row.renamed(tagged) for row in rows] if tagged else rows
