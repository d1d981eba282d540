"""What the commands share: opening the app, choosing a club, and reading values."""

import atexit
import gc
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import date

import click

from rookready.app import create_app
from rookready.base.database import db
from rookready.base.sheets import Sheet, as_csv
from rookready.base.storage_trouble import trouble_message
from rookready.core.accounts.models import Account
from rookready.core.accounts.service import find_account
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.service import find_club
from rookready.features.onboarding.service import all_clubs
from rookready.sdk import Refusal
from rookready.sdk.text import listed, tidy

club_option = click.option("--club", "slug", required=True, metavar="SLUG", help="The club's short name.")
settings_option = click.option(
    "--set", "pairs", multiple=True, metavar="KEY=VALUE", help="Change one setting. Can be repeated."
)


def existing_account(email: str) -> Account:
    account = find_account(email)
    if account is None:
        raise Refusal(f"There is no account for {tidy(email)}.")
    return account


def split_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """The values of `settings_option`, by key."""
    typed = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f"Write --set as KEY=VALUE, not “{pair}”.")
        typed[key.strip()] = value.strip()
    return typed


def day_option(
    flag: str, name: str, help: str, *, required: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(flag, name, type=_day, metavar="DAY", help=help, required=required)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"“{text}” isn't a date. Write it like 2026-03-05.") from None


@contextmanager
def opened() -> Iterator[None]:
    with create_app().app_context():
        try:
            yield
        except Exception as error:
            if message := trouble_message(error):  # here it is still known what has been saved
                raise Refusal(message) from None
            raise
        finally:
            db.session.remove()
            db.engine.dispose()
            # The database is closed, so Python needn't take every object apart as it exits, which is slow.
            atexit.register(gc.freeze)


@contextmanager
def acting_in(slug: str) -> Iterator[Actor]:
    with opened():
        club = find_club(slug)
        if club is None:
            known = listed(club.slug for club in all_clubs())
            advice = f"The clubs here are {known}." if known else "Make one with: rookready club create SLUG"
            raise Refusal(f"There is no club called “{slug}”. {advice}")
        yield Actor(club)


def tell(message: str) -> None:
    click.echo(message, err=True)


def print_sheet(sheet: Sheet) -> None:
    click.echo(as_csv(sheet).encode(), nl=False)  # UTF-8, whatever the terminal's encoding


def print_table(
    headings: Iterable[str], rows: Iterable[Iterable[object]], numeric: Collection[str] = ()
) -> None:
    """The columns whose headings are in `numeric` are set to the right, and never wrapped."""
    from rich import box  # slow to import
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD)
    for heading in headings:
        if heading in numeric:
            table.add_column(heading, justify="right", no_wrap=True)
        else:
            table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console = Console()
    with console.capture() as drawn:
        console.print(table)
    click.echo(drawn.get().encode(console.encoding, errors="replace"), nl=False)
