import json
from datetime import date
from pathlib import Path

import click

from rookready.cli.options import (
    acting_in,
    club_option,
    day_option,
    print_sheet,
    print_table,
    settings_option,
    split_pairs,
    tell,
)
from rookready.core.clubs.models import Club
from rookready.core.competitions import service
from rookready.core.competitions.kinds import required_kind, takes_casual_games_at_first
from rookready.core.competitions.models import Competition
from rookready.core.competitions.queries import all_competitions, competition_called, events_feeding
from rookready.core.competitions.set_up import SetUp, set_up_of
from rookready.core.competitions.sheets import plain_number, table_sheet
from rookready.core.competitions.start_orders import by_names
from rookready.core.competitions.tables import CompetitionTable, table_of
from rookready.core.plugins.settings import typed_values
from rookready.features.transfer.reading.opening.decoding import decode
from rookready.sdk import Refusal, counted, number_text
from rookready.sdk.text import listed

_MAX_START_ORDER_BYTES = 1_000_000


@click.group()
def competition() -> None:
    """Make a season's competitions, and print their tables."""


@competition.command()
@click.argument("name")
@club_option
@click.option("--kind", required=True, metavar="KIND", help="Its plugin's name, from `plugin list`.")
@day_option("--from", "first_day", "Its first day.", required=True)
@day_option("--to", "last_day", "Its last day.", required=True)
@click.option(
    "--start-order",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of members' names, one a line, the first place first.",
)
@settings_option
def create(
    name: str,
    slug: str,
    kind: str,
    first_day: date,
    last_day: date,
    start_order: Path | None,
    pairs: tuple[str, ...],
) -> None:
    """Make a competition that takes every event between its days."""
    typed = split_pairs(pairs)
    with acting_in(slug) as actor:
        hooks = required_kind(actor.club, kind)
        settings = typed_values(hooks.plugin, typed)
        casual = takes_casual_games_at_first(hooks)
        order = _read_start_order(actor.club, start_order) if start_order else []
        made = service.create_competition(
            actor,
            SetUp(name, kind, first_day, last_day, settings, start_order=order, takes_casual_games=casual),
        )
        set_up = set_up_of(made)
        tell(f"Made {made.name}, with {counted(len(events_feeding(actor.club, set_up)), 'event')} so far.")
        if order and not set_up.start_order:
            tell(f"The start order is left out, since it makes no difference to a {kind} table.")
        if problem := service.no_event_fits(actor.club, set_up):
            tell(problem)


def _read_start_order(club: Club, path: Path) -> list[int]:
    if path.stat().st_size > _MAX_START_ORDER_BYTES:
        raise Refusal(f"{path.name} is over 1 MB, which is too much for a list of names.")
    try:
        text, notes = decode(path.read_bytes())
        order = by_names(club, text.splitlines())
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None
    if not order:
        raise Refusal(f"{path.name} has no names.")
    for note in notes:
        tell(note.text)
    return order


@competition.command("list")
@club_option
@click.option("--format", "output", type=click.Choice(["table", "json"]), default="table")
def list_(slug: str, output: str) -> None:
    """Print the club's competitions, the latest first."""
    with acting_in(slug) as actor:
        rows = [
            {
                "id": each.id,
                "name": each.name,
                "kind": each.kind,
                "from": str(each.first_day),
                "to": str(each.last_day),
                "events": len(events_feeding(actor.club, set_up_of(each))),
            }
            for each in all_competitions(actor.club)
        ]
    if output == "json":
        click.echo(json.dumps(rows, indent=2))
    elif rows:
        print_table([key.title() for key in rows[0]], [row.values() for row in rows])
    else:
        tell("The club has no competitions yet.")


@competition.command()
@click.argument("name")
@club_option
@day_option("--as-of", "as_of", "The table at the end of this day.")
@click.option("--format", "output", type=click.Choice(["table", "csv", "json"]), default="table")
def table(name: str, slug: str, as_of: date | None, output: str) -> None:
    """Print a competition's table, the first place first."""
    with acting_in(slug) as actor:
        found = table_of(actor.club, _required_competition(actor.club, name), as_of)
        if problem := service.no_event_fits(actor.club, found.set_up):
            tell(problem)
        if output == "json":
            rows = [
                {"place": line.place, "name": found.names[line.player], "score": plain_number(line.score)}
                for line in found.lines
            ]
            click.echo(json.dumps(rows, indent=2))
        elif output == "csv":
            print_sheet(table_sheet(found))
        elif found.lines:
            _print_lines(found)
        else:
            tell("Nobody is in the table yet.")


def _required_competition(club: Club, name: str) -> Competition:
    if found := competition_called(club, name):
        return found
    known = listed(f"“{each.name}”" for each in all_competitions(club)) or "none"
    raise Refusal(f"There is no competition called “{name}”. The club has {known}.")


def _print_lines(found: CompetitionTable) -> None:
    headings = ["Place", "Name"]
    if found.has_scores:
        headings.append("Score")
    rows = []
    for line in found.lines:
        cells = [str(line.place), found.labels[line.player]]
        if line.score is not None:
            cells.append(number_text(line.score))
        rows.append(cells)
    print_table(headings, rows, numeric=("Place", "Score"))
