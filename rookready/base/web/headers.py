"""The headers that every response carries."""

from collections.abc import Sequence

from flask import Response, current_app, g, request

_SOURCES = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'"
)
CONTENT_SECURITY_POLICY = f"{_SOURCES}; frame-ancestors 'none'"
#: A response's own note of who may frame it, which is cached with it and never sent.
_FRAMED_BY = "Framed-By"


def let_browsers_keep() -> None:
    """Let a browser or a proxy keep this request's response. It must still ask, each time, whether that has changed."""
    g.may_be_kept = True


def let_sites_frame(response: Response, origins: Sequence[str]) -> Response:
    """Let these sites show the response in a frame, or any site if none is given."""
    response.headers[_FRAMED_BY] = " ".join(origins)
    return response


def _limit_framing(response: Response) -> None:
    origins = response.headers.pop(_FRAMED_BY, None)
    if origins is None:
        response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        response.headers["X-Frame-Options"] = "DENY"
    elif origins:
        response.headers["Content-Security-Policy"] = f"{_SOURCES}; frame-ancestors {origins}"
    else:
        response.headers["Content-Security-Policy"] = _SOURCES


def add_headers(response: Response) -> Response:
    _limit_framing(response)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if current_app.config["SESSION_COOKIE_SECURE"]:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-cache" if g.get("may_be_kept") else "no-store"
        response.vary.update(["HX-Request", "Accept-Language"])
    return response
