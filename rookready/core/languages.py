"""Which language a page, a sheet of paper or a mail is in."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import current_app, g, has_request_context, request
from flask_babel import refresh
from sqlalchemy import select

from rookready.base.access.permissions import View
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


def settle_language() -> None:
    """Choose the reader's language before the view, so that no text has to ask the database in the middle of its work.

    A view that changes what the choice depends on calls this again before it says so.
    """
    view = _requested_view()
    if view and request.endpoint != "static" and not hasattr(view, "sets_own_language"):
        refresh()
        current_language()


def sets_own_language(view: View) -> View:
    """Declare that a view sets its language or needs none. The reader's is then looked up only for an error page."""
    view.__dict__["sets_own_language"] = True
    return view


def hosted_by(find_club: Callable[..., Club | None]) -> Callable[[View], View]:
    """Declare how the club of a page that has no viewer, such as a joining form, is found from the view's arguments."""

    def declare(view: View) -> View:
        view.__dict__["find_host"] = find_club
        return view

    return declare


def _requested_view() -> object:
    return current_app.view_functions.get(request.endpoint or "")


def readers_language() -> str:
    """The account's choice, else the browser's, else the club's. Commands and the API are in English."""
    if not has_request_context() or is_api_request():
        return ENGLISH
    try:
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
    find_host = getattr(_requested_view(), "find_host", None)
    host: Club | None = find_host(**(request.view_args or {})) if find_host else None
    if host:
        g.host = host  # while something holds it, the session gives the view this club without another query
        return host.language
    return db.session.scalar(select(Club.language).order_by(Club.id).limit(1))


@transaction()
def choose_language(account: Account, code: str | None) -> None:
    """With no code, the account follows its browser again."""
    account.language = code
    account.browser_language = browser_language()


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
