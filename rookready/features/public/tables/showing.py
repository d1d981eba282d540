"""The three forms of a public table: a page of the site, a bare page for a frame, and the part that either polls."""

from typing import Any

from flask import Response, make_response, render_template

from rookready.base.web.headers import let_sites_frame
from rookready.base.web.navigation import htmx
from rookready.features.public.pages import current_site

#: How often an open page asks for its table. An event's page asks only while the event is running.
EVENT_POLL_SECONDS = 5
TABLE_POLL_SECONDS = 30
LINES_PER_PAGE = 100


def table_page(subject: str, **context: Any) -> str:
    """`subject` names two templates: the page, and with an underscore in front, the table in it."""
    template = f"_{subject}" if htmx else subject
    return render_template(f"features/public/tables/{template}.html", **context)


def embedded_table(subject: str, title: str, full_page: str, **context: Any) -> Response:
    """The only response that other sites may frame."""
    table = f"features/public/tables/_{subject}.html"
    page = render_template(
        table if htmx else "features/public/tables/embed.html",
        table_template=table,
        page_title=title,
        full_page=full_page,
        **context,
    )
    return let_sites_frame(make_response(page), current_site().embedders)
