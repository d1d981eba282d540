from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Any

import click

from rookready.base.database import MAX_ID, db, rehearsal_aside
from rookready.cli.options import acting_in, club_option, day_option, tell
from rookready.core.clubs.actions import Actor
from rookready.core.events.models import MAX_EVENT_NAME
from rookready.core.events.time_control import read_time_control
from rookready.core.identity.models import ImportRecord
from rookready.features.transfer.choices import Choices, DateOrder, NameOrder, Overlap
from rookready.features.transfer.importing.games import import_games
from rookready.features.transfer.importing.members import import_members
from rookready.features.transfer.importing.report import Report
from rookready.features.transfer.importing.undo import imports_query, undo_import
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.opening.decoding import checked_code_page
from rookready.features.transfer.reading.opening.sources import Source, check_amount, open_sources
from rookready.features.transfer.reading.problems import MAX_PROBLEMS, each_of
from rookready.features.transfer.reading.table import NoHeadings
from rookready.sdk import Refusal
from rookready.sdk.text import tidy

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
#: The flag that settles a refusal, by the choice that it names.
_FLAGS = {
    "sheets": "--sheet NAME",
    "columns": '--column "HEADING=MEANING"',
    "date_order": "--date-order day-first, month-first or year-first",
    "day": "--date 2026-03-05",
    "time_control": "--time-control 15+10",
    "encoding": "--encoding NAME, such as cp1250 for Polish or cp1251 for Russian",
    "words": '--word "TEXT=MEANING"',
    "overlap": "--overlap same or --overlap different",
    "answers": '--match "NAME=ANSWER", with a member\'s number, new, guest or skip',
}
_dry_run_option = click.option("--dry-run", is_flag=True, help="Say what would happen, and save nothing.")


def _pairs(_context: click.Context, _option: click.Parameter, values: Sequence[str]) -> dict[str, str]:
    pairs = {}
    for text in values:
        key, sign, value = text.rpartition("=")
        if not sign:
            raise click.BadParameter("It needs an equals sign between the two.")
        pairs[tidy(key)] = tidy(value)
    return pairs


def _option_of(
    flag: str, kind: type[StrEnum], text: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def chosen(_context: click.Context, _option: click.Parameter, value: str | None) -> StrEnum | None:
        return kind(value) if value else None

    return click.option(flag, type=click.Choice([each.value for each in kind]), callback=chosen, help=text)


def _reading_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        club_option,
        click.option(
            "--sheet", "sheets", multiple=True, metavar="NAME", help="A sheet of a workbook to read."
        ),
        click.option(
            "--column",
            "columns",
            multiple=True,
            callback=_pairs,
            metavar="HEADING=MEANING",
            help="What a column holds. No meaning leaves it out.",
        ),
        click.option(
            "--no-headings",
            is_flag=True,
            help="The first row is data. Columns are then “column 1” and so on.",
        ),
        _option_of("--date-order", DateOrder, "How to read 03/04/2026, where the file doesn't show it."),
        _option_of("--name-order", NameOrder, "How to read a name that shows no order."),
        click.option(
            "--encoding", default="", metavar="NAME", help="The code page of a file that isn't Unicode."
        ),
        click.option(
            "--word",
            "words",
            multiple=True,
            callback=_pairs,
            metavar="TEXT=MEANING",
            help="What the club's own word means: a result, skip or bye.",
        ),
        _option_of("--overlap", Overlap, "Whether games that look alike are the same games."),
        click.option(
            "--match",
            "answers",
            multiple=True,
            callback=_pairs,
            metavar="NAME=ANSWER",
            help="Who a name is: a member's number or name, new, guest or skip.",
        ),
        _dry_run_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.group("import")
def import_() -> None:
    """Bring in members or games. An import is all or nothing, and can be undone."""


@import_.command()
@click.argument("file", type=_FILE)
@_reading_options
def members(file: Path, slug: str, dry_run: bool, **choices: Any) -> None:
    """Add and update members from a spreadsheet, a text file or a saved web page."""
    _run(import_members, [file], slug, dry_run, Choices(**choices))


@import_.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@click.option("--add-members", is_flag=True, help="Make unknown names members. Without it they are guests.")
@click.option("--time-control", metavar="CLOCK", help="For games that have none in the file, such as 3+2.")
@click.option("--replace-clocks", is_flag=True, help="Use that time control whatever the files say.")
@day_option("--date", "day", "For games that have none in the file.")
@click.option("--in-progress", is_flag=True, help="Load one TRF file as a Swiss that goes on here.")
@click.option("--event", default="", metavar="NAME", help="Put all the games into one event of this name.")
@_reading_options
def games(
    files: Sequence[Path], slug: str, dry_run: bool, time_control: str | None, event: str, **choices: Any
) -> None:
    """Add games from tables, crosstables, text, saved web pages, PGN, TRF or DBF files."""
    clock = read_time_control(time_control) if time_control else None
    if len(event) > MAX_EVENT_NAME:
        raise Refusal(f"An event's name can have up to {MAX_EVENT_NAME} characters.")
    _run(import_games, files, slug, dry_run, Choices(time_control=clock, event=tidy(event), **choices))


@import_.command("list")
@club_option
def list_(slug: str) -> None:
    """Print the club's imports, the newest first, each with its number."""
    with acting_in(slug) as actor:
        for record in db.session.scalars(imports_query(actor.club)):
            day = actor.club.local_time(record.at).date()
            state = " (undone)" if record.undone_at else ""
            click.echo(f"{record.id}\t{day}\t{record.title}: {record.summary}{state}")


@import_.command()
@click.argument("number", type=click.IntRange(1, MAX_ID))
@club_option
@_dry_run_option
def undo(number: int, slug: str, dry_run: bool) -> None:
    """Undo a whole import, by its number in `import list`."""
    with acting_in(slug) as actor, _rolled_back_if(dry_run):
        record = db.session.scalar(imports_query(actor.club).where(ImportRecord.id == number))
        if record is None:
            raise Refusal(f"{actor.club.name} has no import number {number}.")
        report = undo_import(actor, record)
    _tell_report(report, dry_run)


def _rolled_back_if(dry_run: bool) -> AbstractContextManager[object]:
    return rehearsal_aside() if dry_run else nullcontext()


def _run(
    service: Callable[[Actor, Sequence[Source], Choices], Report],
    files: Sequence[Path],
    slug: str,
    dry_run: bool,
    choices: Choices,
) -> None:
    with acting_in(slug) as actor:
        try:
            sources = _open(files, choices.encoding)
            with _rolled_back_if(dry_run):
                report = service(actor, sources, choices)
        except Refusal as refusal:
            raise Refusal(_with_advice(refusal)) from None
    _tell_report(report, dry_run)
    if not choices.encoding and any(source.code_page_notes for source in sources):
        tell(f"If names are misspelled, import with {_FLAGS['encoding']}.")
    if report.import_id and not dry_run:
        tell(f"To undo it: rookready import undo {report.import_id} --club {slug}")


def _with_advice(refusal: Refusal) -> str:
    """A line for each problem. A flag that would settle several is named with the first."""
    flags = dict(_FLAGS)
    lines = []
    for each in each_of(refusal):
        flag = flags.pop(each.field or "", None)
        if flag and isinstance(each, NoHeadings):
            flag += ", and --no-headings if the first row is data"
        lines.append(f"{each} Use {flag}." if flag else str(each))
    if len(lines) == 1:
        return f"{lines[0]} Nothing was imported."
    if len(lines) >= MAX_PROBLEMS:
        lines.append(f"Reading stopped after {MAX_PROBLEMS} problems.")
    return "\n".join([*lines, "Nothing was imported."])


def _open(files: Sequence[Path], encoding: str) -> list[Source]:
    if encoding:
        checked_code_page(encoding)
    contents: list[tuple[str, bytes]] = []
    for file in files:
        try:
            with file.open("rb") as stream:
                data = stream.read(limits.MAX_BYTES + 1)  # enough to know that it is too large
        except OSError as error:
            raise Refusal(f"{file} can't be read: {error.strerror}.") from None
        contents.append((tidy(file.name), data))
        check_amount([len(data) for _, data in contents])
    return open_sources(contents, encoding)


def _tell_report(report: Report, dry_run: bool) -> None:
    tell("\n  ".join([report.summary, *report.notes, *map(str, report.updates)]))
    if dry_run:
        tell("This was a dry run: nothing was saved.")
