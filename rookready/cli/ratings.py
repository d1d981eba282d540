import json
from datetime import date
from typing import Any

import click

from rookready.base.access.viewer import OPERATOR
from rookready.base.sheets import Sheet
from rookready.cli.options import acting_in, club_option, day_option, print_sheet, print_table, tell
from rookready.core.members.roster import people
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.systems import required_system
from rookready.core.ratings.table import RatingRow, ratings_table


@click.command()
@club_option
@click.option(
    "--system", "name", required=True, metavar="NAME", help="The plugin's name, from `plugin list`."
)
@click.option("--list", "list_key", metavar="LIST", help="One list, for a system that has several.")
@day_option("--as-of", "as_of", "The ratings at the end of this day.")
@click.option("--format", "output", type=click.Choice(["table", "csv", "json"]), default="table")
def ratings(slug: str, name: str, list_key: str | None, as_of: date | None, output: str) -> None:
    """Print the rated members in rank order."""
    with acting_in(slug) as actor:
        system = required_system(actor.club, name)
        rows = ratings_table(system, OPERATOR, people(actor.club), list_key, as_of)
        replay = replay_of(system)
        has_lists = bool(replay.lists)
        has_bands = replay.has_bands(actor.club.today())
    columns = ["name", "rating", "games"]
    if has_bands:
        columns.append("band")
    if has_lists:
        columns.append("list")
    printed = [_cells(row, columns) for row in rows]
    if output == "json":
        click.echo(json.dumps(printed, indent=2))
    elif output == "csv":
        print_sheet(Sheet("Ratings", columns, [list(cells.values()) for cells in printed]))
    elif rows:
        _print_table(rows, has_lists)
    else:
        tell("Nobody has a rating yet.")


def _cells(row: RatingRow, columns: list[str]) -> dict[str, Any]:
    cells = {
        "name": row.person.name,
        "rating": row.standing.rating.value,
        "games": row.standing.games,
        "band": row.standing.rating.band,
        "list": row.standing.list_key,
    }
    return {column: cells[column] for column in columns}


def _print_table(rows: list[RatingRow], has_lists: bool) -> None:
    headings = ["Rank", "Name", "Rating", "Games"]
    if has_lists:
        headings.append("List")
    lines = []
    for row in rows:
        cells = [row.rank, row.person.label, row.standing.rating, row.standing.games]
        if has_lists:
            cells.append(row.standing.list_key)
        lines.append(cells)
    print_table(headings, lines, numeric=("Rank", "Rating", "Games"))
