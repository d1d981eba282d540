"""`rookready federation report` and `mark`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from rookready.sdk import ClubContext, Event, Refusal
from rookready_federation.federations import FEDERATIONS, FIDE, Federation, check_in_use
from rookready_federation.reports.check import as_if_renewed, check, check_entries, is_refused
from rookready_federation.reports.details import DETAILS, cleaned, remember
from rookready_federation.reports.formats import FORMATS, download_of
from rookready_federation.reports.plans import plan_for, save_plan
from rookready_federation.reports.problems import Problem
from rookready_federation.reports.report import gather

_KEYS = "; ".join(f"{key}: {', '.join(each.key for each in DETAILS[key])}" for key in DETAILS)
_event_argument = click.argument("event_id", type=click.IntRange(min=1))


@click.command()
@click.argument("key", metavar="uscf|fide", type=click.Choice(list(FORMATS)))
@_event_argument
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--set", "pairs", multiple=True, metavar="KEY=VALUE", help=f"A detail, which is remembered ({_KEYS})."
)
@click.option("--section", "sections", multiple=True, metavar="NAME", help="Only this one. Can be repeated.")
@click.option("--renewed", is_flag=True, help="Memberships that look expired have been renewed: only warn.")
def report(
    club: ClubContext,
    key: str,
    event_id: int,
    file: Path,
    pairs: Sequence[str],
    sections: Sequence[str],
    renewed: bool,
) -> None:
    """Write an event's rating report, or list all that the federation would refuse."""
    federation = FEDERATIONS[key]
    check_in_use(federation, club.settings)
    event = club.event(event_id)
    typed = _typed_details(federation, pairs)
    left_out = _all_but(event, sections) if sections else plan_for(club, event.id, federation).left_out
    gathered = gather(club, event, federation, left_out)
    gathered = replace(gathered, details={**gathered.details, **typed})
    problems = check(club, gathered)
    if renewed:
        problems = as_if_renewed(problems)
    if is_refused(problems):
        heading = f"{federation.title} would refuse this report, so nothing was written."
        raise Refusal("\n".join([heading, *map(_line, problems), f"The report's page is {event.page_url}"]))
    wants_zip = file.suffix.lower() == ".zip"
    if federation is FIDE and len(gathered.sections) > 1 and not wants_zip:
        names = ", ".join(section.name for section in gathered.sections)
        raise Refusal(
            f"A TRF holds one section. Choose one with --section ({names}), "
            "or end the file's name in .zip to get them all."
        )
    try:
        file.write_bytes(download_of(gathered, always_zipped=wants_zip).content)
    except OSError as error:
        raise Refusal(f"{file} can't be written: {error.strerror}.") from None
    with club.change():
        remember(club, federation, typed)
    for problem in problems:
        click.echo(_line(problem), err=True)
    click.echo(f"Wrote the {federation.title} report of {event.name} to {file}.", err=True)


@click.command()
@click.argument("key", metavar="uscf|fide|cfc", type=click.Choice(list(FEDERATIONS)))
@_event_argument
@click.option("--off", is_flag=True, help="Take the mark away.")
def mark(club: ClubContext, key: str, event_id: int, off: bool) -> None:
    """Mark an event as one that is to be reported, so that entering and pairing warn of what would be refused."""
    federation = FEDERATIONS[key]
    check_in_use(federation, club.settings)
    with club.change():
        event = club.event(event_id)
        plan = plan_for(club, event.id, federation)._replace(is_marked=not off)
        save_plan(club, event, federation, plan)
    if off:
        click.echo(f"{event.name} isn't to be reported to {federation.title}.", err=True)
        return
    click.echo(f"{event.name} is to be reported to {federation.title}.", err=True)
    for problem in check_entries(club, gather(club, event, federation, plan.left_out)):
        click.echo(_line(problem), err=True)


def _typed_details(federation: Federation, pairs: Sequence[str]) -> dict[str, str]:
    keys = [detail.key for detail in DETAILS[federation.key]]
    typed = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f"Write --set as KEY=VALUE, not “{pair}”.")
        if key.strip() not in keys:
            raise Refusal(f"A {federation.title} report has no “{key}”. Its keys are: {', '.join(keys)}.")
        typed[key.strip()] = value
    values, errors = cleaned(federation, typed)
    if errors:
        raise Refusal("\n".join(f"{key}: {error}" for key, error in errors.items()))
    return values


def _all_but(event: Event, names: Sequence[str]) -> frozenset[int]:
    """The ids of the sections that aren't named."""
    known = {section.name.casefold() for section in event.sections}
    for name in names:
        if name.casefold() not in known:
            there_are = ", ".join(section.name for section in event.sections)
            raise Refusal(f"{event.name} has no section “{name}”. It has: {there_are}.")
    wanted = {name.casefold() for name in names}
    return frozenset(section.id for section in event.sections if section.name.casefold() not in wanted)


def _line(problem: Problem) -> str:
    mend = problem.mend
    if problem.keys:
        mend = "Add " + " ".join(f"--set {key}=..." for key in problem.keys)
    if problem.is_an_expiry:
        mend = (
            "If they have renewed, update their ratings or give the report --renewed."
            if problem.refuses
            else ""
        )
    prefix = "" if problem.refuses else "Warning: "
    return f"  {prefix}{problem.in_a_line(private=True, most=None)} {mend}".rstrip()
