"""Which language a page, a sheet of paper or a mail is in."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import g, has_request_context
from sqlalchemy import select

from rookready.base.database import db, transaction
from rookready.base.translation import ENGLISH, browser_language, current_language, first_spoken, in_language
from rookready.base.web.json_errors import is_api_request
from rookready.core.accounts.logins import signed_in_account
from rookready.core.accounts.models import Account, FormerAddress
from rookready.core.clubs.current import current_club
from rookready.core.clubs.models import Club
from rookready.core.members.roster import clubs_of

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def readers_language() -> str:
    """The account's choice, else the browser's, else the club's. Commands and the API are in English."""
    if not has_request_context() or is_api_request():
        return ENGLISH
    try:
        with db.session.no_autoflush:  # the first text may be worded in the middle of a change
            return _own_language() or first_spoken(_language_of_the_club()) or ENGLISH
    except Exception:  # the database has failed, and the page that says so needs a language too
        return browser_language() or ENGLISH


def _own_language() -> str | None:
    account = signed_in_account()
    return first_spoken(account.language if account else None) or browser_language()


def _language_of_the_club() -> str | None:
    """A page outside any club, such as signing in, follows the server's first club."""
    if "actor" in g:
        return current_club().language
    return g.get("host_language") or db.session.scalar(select(Club.language).order_by(Club.id).limit(1))


@transaction()
def choose_language(account: Account, code: str | None) -> None:
    """With no code, the account follows its browser again."""
    account.language = code
    account.browser_language = browser_language()


def speak_for(club: Club) -> None:
    """Name the club of a page that has no viewer, such as its joining form."""
    g.host_language = club.language


def visitors_language(club: Club) -> str:
    """For a public page, which takes nothing else from the account."""
    return _own_language() or club.language


def in_clubs_language(view: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """For paper and the projector, which are read by others than whoever opened them."""

    @wraps(view)
    def translated(*arguments: Arguments.args, **named: Arguments.kwargs) -> Answer:
        with in_language(current_club().language):
            return view(*arguments, **named)

    return translated


def recipients_language(address: str, club_language: str | None) -> str:
    """The choice of the address's account, else the language that it last used, else the club's.

    An address with neither account nor club has just been typed by its owner, so it gets the page's language.
    """
    account = _account_at(address.lower())
    if account is None:
        return club_language or current_language()
    own_clubs = [club.language for club in clubs_of(account)]
    return first_spoken(account.language, account.browser_language, club_language, *own_clubs) or ENGLISH


def _account_at(address: str) -> Account | None:
    """Word of a changed address goes to the former one."""
    present = select(Account).where(Account.email == address)
    former = select(Account).join(FormerAddress).where(FormerAddress.email == address).order_by(Account.id)
    return db.session.scalar(present) or db.session.scalar(former)
