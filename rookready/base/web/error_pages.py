"""What people see when a request can't be served."""

import sqlite3
from collections.abc import Callable
from typing import Any

from flask import Flask, current_app, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm.exc import ObjectDeletedError
from werkzeug.exceptions import HTTPException

from rookready.base.database import db, has_saved_an_action
from rookready.base.storage_trouble import storage_trouble, what_was_saved
from rookready.base.web.json_errors import is_api_request, json_error
from rookready.base.web.navigation import htmx
from rookready.sdk import Refusal, gettext, lazy_gettext

_WORDS = {
    403: (
        lazy_gettext("That page isn't open to you"),
        lazy_gettext("Your role in this club doesn't include it. A club admin can help."),
    ),
    404: (
        lazy_gettext("There's nothing here"),
        lazy_gettext("The link may be mistyped or old, or belong to a club that you aren't in."),
    ),
    405: (
        lazy_gettext("That link can't be opened this way"),
        lazy_gettext("Go back and use the button on the page."),
    ),
}


def error_page(status: int, title: str, advice: str) -> tuple[str, int]:
    return render_template(_template_name(), title=title, advice=advice), status


def _template_name() -> str:
    return "components/_error.html" if htmx else "error.html"


def _http_error(error: HTTPException) -> tuple[str, int]:
    db.session.rollback()
    status = error.code or 500
    title, advice = _WORDS.get(status, (gettext("That can't be done"), gettext("Go back and try again.")))
    return error_page(status, title, advice)


def _failed(_error: HTTPException) -> tuple[str, int]:
    advice = gettext("Try again. If it goes on, tell whoever runs this server.")
    return _without_the_database(gettext("Something went wrong on our side"), advice), 500


def _cannot_save(error: Exception) -> tuple[str, int, dict[str, str]]:
    reason = storage_trouble(error)
    if reason is None:
        raise error
    current_app.logger.error("%s [%s]: %s", request.url_rule, request.method, getattr(error, "orig", error))
    if not has_saved_an_action():
        session.pop("_flashes", None)  # one may say "saved" of what has been rolled back
    return _without_the_database(what_was_saved(), reason), 503, {"Retry-After": "60"}


def _without_the_database(title: str, advice: str) -> str:
    """The database may be what failed.

    A second failure would reach the web server's log with the request's path, which may hold a token.
    """
    template = current_app.jinja_env.get_template(_template_name())
    return template.render(title=title, advice=advice, account=None, club=None, viewer=None, failed=True)


def _too_large(_error: HTTPException) -> tuple[str, int]:
    megabytes = (request.max_content_length or 0) // 1_000_000
    return error_page(
        413,
        gettext("That is too much to send"),
        gettext("This form takes up to %(megabytes)s MB. Nothing was saved.", megabytes=megabytes),
    )


def _stale_form(_error: CSRFError) -> tuple[str, int]:
    advice = gettext("Nothing was saved. Go back, reload the page and try again. Cookies must be allowed.")
    return error_page(400, gettext("That form has expired"), advice)


def _refused(refusal: Refusal) -> tuple[str, int]:
    return error_page(409, gettext("That can't be done"), str(refusal))


def _just_deleted(_error: ObjectDeletedError) -> tuple[str, int]:
    return error_page(
        409,
        gettext("That can't be done"),
        gettext("Someone has just deleted it. Go back and reload the page."),
    )


def register_error_pages(app: Flask) -> None:
    def register(kind: type[Exception] | int, page: Callable[[Any], ResponseReturnValue]) -> None:
        app.register_error_handler(kind, lambda error: json_error(error) if is_api_request() else page(error))

    register(HTTPException, _http_error)
    register(413, _too_large)
    register(500, _failed)
    for kind in (SQLAlchemyError, sqlite3.Error, OSError):
        register(kind, _cannot_save)
    register(CSRFError, _stale_form)
    register(Refusal, _refused)
    register(ObjectDeletedError, _just_deleted)
