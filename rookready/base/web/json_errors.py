"""What a script gets in place of an error page."""

from flask import Response, current_app, jsonify, request
from werkzeug.exceptions import Conflict, HTTPException, ServiceUnavailable, default_exceptions

from rookready.base.storage_trouble import storage_trouble
from rookready.base.translation import in_english
from rookready.sdk import Refusal

#: Each status's fixed name, and what is said where the error says nothing more exact.
ERRORS = {
    401: ("unauthorized", "The token is missing, wrong or revoked."),
    403: ("forbidden", "The token's account may not see this."),
    404: ("not_found", "There is nothing at this address, or it belongs to a club that the token isn't for."),
    405: ("method_not_allowed", "The API is read-only. Use GET."),
    409: ("conflict", "The list has changed since its first page was read. Start again from that page."),
    422: ("invalid_query", "A value in the query is wrong."),
    429: ("too_many_requests", "Too many requests. Retry-After says how many seconds to wait."),
    500: ("server_error", "Something went wrong on our side. If it goes on, tell whoever runs this server."),
    503: ("unavailable", "The database is busy or a plugin has failed. Try again later."),
}


def is_api_request() -> bool:
    return request.path == "/api" or request.path.startswith("/api/")


@in_english()
def json_error(cause: Exception) -> Response:
    """It uses neither the database nor the session. A cause that is a fault of ours is raised again, to be logged."""
    error = _as_http_error(cause)
    status = error.code or 500
    name, message = ERRORS.get(status, ("bad_request", error.name))
    if error.description and error.description != default_exceptions[status].description:
        message = error.description
    response = jsonify(error=name, message=message)
    response.status_code = status
    response.headers.extend([header for header in error.get_headers() if header[0] != "Content-Type"])
    return response


def _as_http_error(cause: Exception) -> HTTPException:
    if isinstance(cause, HTTPException):
        return cause
    if isinstance(cause, Refusal):
        return Conflict(str(cause))
    if reason := storage_trouble(cause):
        current_app.logger.error("%s: %s", request.url_rule, getattr(cause, "orig", cause))
        return ServiceUnavailable(reason, retry_after=60)
    raise cause
