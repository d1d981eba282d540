import json
from typing import Any

import click
from sqlalchemy import select

from rookready.base.access.viewer import OPERATOR
from rookready.base.database import MAX_ID, db
from rookready.cli.options import acting_in, club_option, print_sheet, tell
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.events.coming import IS_ON_RECORD
from rookready.core.events.games_sheet import games_sheet
from rookready.core.events.models import Event, Section, Status
from rookready.core.events.queries import entry_labels, events_query
from rookready.core.members.roster import people
from rookready.core.plugins.event_notices import event_notices
from rookready.features.hall.exports import section_trf, trf_warning
from rookready.features.hall.rounds import pair_round
from rookready.sdk import Refusal
from rookready.sdk.text import listed

_id_argument = click.argument("event_id", metavar="[ID]", required=False, type=click.IntRange(1, MAX_ID))
_section_option = click.option(
    "--section", "section_name", metavar="NAME", help="Needed if the event has several."
)
_format_option = click.option("--format", "output", type=click.Choice(["table", "json"]), default="table")


@click.group()
def event() -> None:
    """List, pair and export events. Without an ID, it is the only event that isn't completed."""


@event.command("list")
@club_option
@_format_option
def list_(slug: str, output: str) -> None:
    """Print the events: running ones first, then drafts, then the newest."""
    with acting_in(slug) as actor:
        events = db.session.scalars(events_query(actor.club))
        rows = [
            {"id": each.id, "name": each.name, "date": str(each.starts_on), "status": str(each.status)}
            for each in events
        ]
    _print(rows, output)


@event.command()
@_id_argument
@club_option
@_section_option
@_format_option
def pair(event_id: int | None, slug: str, section_name: str | None, output: str) -> None:
    """Pair the next round, and print its boards."""
    with acting_in(slug) as actor:
        section = _section(_event(actor.club, event_id), section_name)
        paired = pair_round(actor, section, section.next_round_number)
        if output == "json":
            names = {entry.id: entry.name for entry in section.entries}
        else:
            names = entry_labels(section, people(actor.club))
        boards = []
        messages = list(paired.warnings)
        for game in paired.round.games:
            if game.requested:
                messages.append(f"{game.white.name} asked for a bye.")
            else:
                black = names[game.black_id] if game.black_id else None
                boards.append({"board": game.board, "white": names[game.white_id], "black": black})
        messages += _plugins_warnings(actor, section.event)
    _print(boards, output)
    for message in messages:
        tell(message)


@event.command()
@_id_argument
@club_option
@_section_option
@click.option("--format", "output", type=click.Choice(["trf", "csv", "table", "json"]), default="trf")
def export(event_id: int | None, slug: str, section_name: str | None, output: str) -> None:
    """Print a section as TRF, or in the other formats the event's games."""
    with acting_in(slug) as actor:
        found = _event(actor.club, event_id)
        if output == "trf":
            section = _section(found, section_name)
            click.echo(section_trf(actor, OPERATOR, section).encode(), nl=False)
            if warning := trf_warning(section):
                tell(warning)
            return
        sheet = games_sheet(actor.club, event_id=found.id)
    if output == "csv":
        print_sheet(sheet)
    else:
        _print([dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows], output)


def _plugins_warnings(actor: Actor, event: Event) -> list[str]:
    lines = []
    for each in event_notices(actor, OPERATOR, event.id):
        if each.failure:
            lines.append(str(each.failure))
        for notice in each.notices:
            if notice.is_warning:
                lines += [notice.title, *notice.lines]
    return lines


def _event(club: Club, event_id: int | None) -> Event:
    """The event with this id, or without an id the only one that isn't completed."""
    wanted = Event.id == event_id if event_id else (Event.status != Status.COMPLETED) & IS_ON_RECORD
    found = db.session.scalars(select(Event).where(Event.club_id == club.id, wanted)).all()
    if len(found) == 1:
        return found[0]
    if event_id:
        problem = f"has no event {event_id}"
    else:
        problem = f"has {len(found)} events that aren't completed, so give an ID"
    raise Refusal(f"{club.name} {problem}. See: rookready event list --club {club.slug}")


def _section(event: Event, name: str | None) -> Section:
    found = list(event.sections)
    if name is not None:
        found = [section for section in found if section.name.casefold() == name.casefold()]
    if len(found) != 1:
        names = listed([section.name for section in event.sections], "or")
        raise Refusal(f"Choose a section with --section: {names}.")
    return found[0]


def _print(rows: list[dict[str, Any]], output: str) -> None:
    if output == "json":
        click.echo(json.dumps(rows, indent=2, default=str))
        return
    for row in rows:
        cells = ["(bye)" if value is None else str(value) for value in row.values()]
        click.echo("\t".join(cells).encode())
