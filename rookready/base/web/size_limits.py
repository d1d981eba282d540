"""How much a request may hold."""

from collections.abc import Callable

from flask import current_app, request

from rookready.base.access.permissions import View

MAX_REQUEST_BYTES = 1_000_000
#: One field of text beside the files. A form tells what is too long for it, and keeps the text.
_MAX_PASTED_BYTES = 10_000_000


def takes_uploads(limit: int) -> Callable[[View], View]:
    """Let a route take more than a form's worth. It applies only once the gate has let the request in."""

    def declare(view: View) -> View:
        view.__dict__["upload_limit"] = limit
        return view

    return declare


def allow_uploads() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    if limit := getattr(view, "upload_limit", None):
        request.max_content_length = limit
        request.max_form_memory_size = min(limit, _MAX_PASTED_BYTES)
