from collections.abc import Iterable
from contextlib import nullcontext
from datetime import date
from pathlib import Path

import click

from rookready.cli.options import acting_in, club_option, day_option, tell
from rookready.events.time_control import read_time_control
from rookready.sdk import Refusal
from rookready.text import tidy
from rookready.transfer.dates import DateOrder
from rookready.transfer.decoding import MAX_FILE_BYTES
from rookready.transfer.games_file import GameDefaults
from rookready.transfer.import_games import import_games
from rookready.transfer.import_members import import_members
from rookready.transfer.report import Report, rehearsal

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_dry_run_option = click.option("--dry-run", is_flag=True, help="Say what would happen, and save nothing.")
_date_order_option = click.option(
    "--date-order",
    type=click.Choice([order.value for order in DateOrder]),
    callback=lambda _context, _option, value: value and DateOrder(value),
    help="How to read 03/04/2026, where the file doesn't show it.",
)


@click.group("import")
def import_() -> None:
    """Bring in members or games from CSV files. An import is all or nothing."""


@import_.command()
@click.argument("file", type=_FILE)
@club_option
@_date_order_option
@_dry_run_option
def members(file: Path, slug: str, date_order: DateOrder | None, dry_run: bool) -> None:
    """Columns: first name, last name, and optionally email, phone, birth date, role, club rating."""
    with acting_in(slug) as actor, rehearsal() if dry_run else nullcontext():
        report = import_members(actor, *_read(file), date_order)
    _tell_reports([report], dry_run)


@import_.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@club_option
@click.option("--add-members", is_flag=True, help="Make unknown names members. Without it they are guests.")
@click.option("--time-control", metavar="CLOCK", help="For games that have none in the file, such as 3+2.")
@day_option("--date", "day", "For games that have none in the file.")
@_date_order_option
@_dry_run_option
def games(
    files: tuple[Path, ...],
    slug: str,
    add_members: bool,
    time_control: str | None,
    day: date | None,
    date_order: DateOrder | None,
    dry_run: bool,
) -> None:
    """Columns: date, white, black, result, and optionally event, round, time control, rated."""
    clock = read_time_control(time_control) if time_control else None
    with acting_in(slug) as actor, rehearsal() if dry_run else nullcontext():
        defaults = GameDefaults(day, clock, date_order)
        reports = import_games(actor, [_read(file) for file in files], defaults, add_members=add_members)
    if clock:
        tell(f"The time control was read as {clock.understood}.")
    _tell_reports(reports, dry_run)


def _read(file: Path) -> tuple[str, bytes]:
    try:
        with file.open("rb") as stream:
            return tidy(file.name), stream.read(MAX_FILE_BYTES + 1)  # enough to know that it is too large
    except OSError as error:
        raise Refusal(f"{file} can't be read: {error.strerror}.") from None


def _tell_reports(reports: Iterable[Report], dry_run: bool) -> None:
    for report in reports:
        tell("\n  ".join([report.summary, *report.notes]))
    if dry_run:
        tell("This was a dry run: nothing was saved.")
