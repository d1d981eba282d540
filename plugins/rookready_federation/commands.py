"""`rookready federation import` and `sync`. With nobody to ask, they apply only what is sure."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import click

from rookready.sdk import ClubContext, Refusal
from rookready_federation.federations import FEDERATIONS, Kind, check_in_use
from rookready_federation.files.lists import describe, read_list
from rookready_federation.findings import Findings
from rookready_federation.network.sync import fetch_all
from rookready_federation.reports.commands import mark, report
from rookready_federation.review import Match, Review, apply, review

_trust_option = click.option(
    "--trust-ids", is_flag=True, help="Also take IDs that are listed under another name or birth year."
)


@click.command("import")
@click.argument("federation", type=click.Choice(list(FEDERATIONS)))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--date", "day", type=click.DateTime(["%Y-%m-%d"]), metavar="DAY", help="The list's date.")
@click.option("--kind", type=click.Choice([kind.value for kind in Kind]), help="For a FIDE list of one kind.")
@_trust_option
def import_list(
    club: ClubContext, federation: str, file: Path, day: datetime | None, kind: str | None, trust_ids: bool
) -> None:
    """Take members' ratings from a federation's list, zipped or not."""
    expected = FEDERATIONS[federation]
    described = describe(file, file.name)
    if described.layout.federation is not expected:
        raise Refusal(
            f"{file.name} is a {described.layout.federation.title} list, not a {expected.title} one."
        )
    check_in_use(expected, club.settings)
    list_day = day.date() if day else described.day
    list_kind = Kind(kind) if kind else described.kind
    if list_day is None or list_kind is None:
        lacking = []
        if list_day is None:
            lacking.append("its date (--date 2026-03-01)")
        if list_kind is None:
            lacking.append("its kind (--kind standard, rapid or blitz)")
        raise Refusal(
            f"Neither {file.name} nor its name gives {' or '.join(lacking)}. Add that, and run this again."
        )
    _apply_and_tell(club, [read_list(club, file, file.name, list_day, list_kind, club.progress)], trust_ids)


@click.command()
@_trust_option
def sync(club: ClubContext, trust_ids: bool) -> None:
    """Fetch members' ratings from every federation that the club uses. Exits non-zero if any part failed."""
    found = fetch_all(club)
    _apply_and_tell(club, found, trust_ids)
    if any(findings.problems for findings in found):
        raise Refusal("Not everything could be fetched. What could be is saved.")


def _apply_and_tell(club: ClubContext, found: list[Findings], trust_ids: bool) -> None:
    lines = []
    with club.change():
        for findings in found:
            result = review(club, findings)
            trusted = result.doubtful if trust_ids else []
            lines.append(apply(club, result, [match.member.id for match in trusted], {}))
            for line in _details(result, trust_ids):
                lines.append(f"  {line}")
    club.progress(1, "Done")
    click.echo("\n".join(lines), err=True)


def _changes_line(match: Match) -> str:
    changes = [f"{label.lower()} {old or 'none'} to {new or 'none'}" for label, old, new in match.changes]
    return f"{match.member.name}: {', '.join(changes)}"


def _left_out_line(match: Match) -> str:
    listed_as = f"the ID {match.listing.number} is listed as “{match.listing.name}”"
    if match.listing.birth_year:
        listed_as += f", born {match.listing.birth_year}"
    return f"Left out {match.member.name}: {listed_as}. If it is theirs, add --trust-ids."


def _details(result: Review, trust_ids: bool) -> Iterator[str]:
    for match in result.changed:
        yield _changes_line(match)
    for match in result.doubtful:
        yield _changes_line(match) if trust_ids else _left_out_line(match)
    for match in result.flagged:
        yield (
            f"Left out {match.member.name} ({match.listing.number}). {match.warning} "
            "To take the ratings anyway, update under Members, Official ratings."
        )
    for member, number in result.not_found:
        yield f"Not found: {member.name} ({number})."
    for member, listings in result.likely:
        players = " or ".join(f"{each.number} ({each.name})" for each in listings)
        yield f"{member.name} has no ID, and could be {players}."
    yield from result.findings.problems


COMMANDS = (import_list, sync, report, mark)
