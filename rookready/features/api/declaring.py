"""Declaring an address of the API. SpecTree checks its query and describes it, both from the view's types."""

from collections.abc import Callable, Mapping
from typing import Any, get_args, get_type_hints

from flask import Blueprint, abort
from msgspec import Struct
from spectree import Response, SecurityScheme, SpecTree
from spectree.model_adapter import get_msgspec_model_adapter
from spectree.models import SecureType, SecuritySchemeData
from spectree.plugins.flask_plugin import FlaskPlugin

from rookready.base.access.permissions import Permission, View, requires
from rookready.base.database import MAX_ID
from rookready.base.translation import in_english
from rookready.base.web.json_errors import ERRORS
from rookready.core.gate import identified_by
from rookready.features.api.bearer import account_of_token
from rookready.features.api.failures import plugin_failures_as_503
from rookready.features.api.paging import PAGE_SIZE
from rookready.features.api.rate_limit import REQUESTS_A_MINUTE, WRONG_TOKENS_A_MINUTE

API_PREFIX = "/api/v1"
API_CLUB_PREFIX = f"{API_PREFIX}/clubs/<slug>"

_ABOUT = (
    "A read-only view of one club. A token sees what its account sees on the club's pages at that moment. "
    f"A list comes {PAGE_SIZE} items at a time: follow `next` until it is null. "
    f"A token may make {REQUESTS_A_MINUTE} requests a minute, and a network address may send "
    f"{WRONG_TOKENS_A_MINUTE} wrong tokens a minute."
)


class Error(Struct):
    """`error` is a fixed name for the status, and `message` is for people."""

    error: str
    message: str


class _FlaskWithIds(FlaskPlugin):
    def parse_path(
        self, route: Any, path_parameter_descriptions: Mapping[str, str] | None
    ) -> tuple[str, list[Any]]:
        """SpecTree knows only Flask's own converters, and leaves `<id:...>` without a type."""
        path, parameters = super().parse_path(route, path_parameter_descriptions)
        for parameter in parameters:
            if parameter["schema"] is None:
                parameter["schema"] = {"type": "integer", "minimum": 1, "maximum": MAX_ID}
        return path, parameters


def _schema_name(model: Any) -> str:
    """`Page[Member]` is called MemberPage."""
    return "".join(each.__name__ for each in (*get_args(model), model))


def _refuse_bad_query(_request: Any, _response: Any, error: Exception | None, *_more: Any) -> None:
    if error:
        abort(422, f"The query is wrong: {error}")


#: It is never registered with the app, since that would add pages that load scripts from a CDN.
description = SpecTree(
    backend=_FlaskWithIds,
    model_adapter=get_msgspec_model_adapter(),
    before=_refuse_bad_query,
    naming_strategy=_schema_name,
    nested_naming_strategy=lambda _parent, child: child,
    mode="strict",
    title="Rook Ready",
    version="1",
    description=_ABOUT,
    security_schemes=[
        SecurityScheme(name="token", data=SecuritySchemeData(type=SecureType.HTTP, scheme="bearer"))
    ],
    security={"token": []},
)


def endpoint(pages: Blueprint, rule: str) -> Callable[[View], View]:
    """Serve a view to tokens. Its `query` argument and its return value must have types."""

    def declare(view: View) -> View:
        errors = {f"HTTP_{status}": (Error, meaning) for status, (_name, meaning) in ERRORS.items()}
        replies = Response(HTTP_200=get_type_hints(view)["return"], **errors)
        checked = description.validate(resp=replies, operation_id=view.__name__)(view)
        served = in_english()(plugin_failures_as_503()(checked))
        guarded = requires(Permission.VIEW_CLUB)(identified_by(account_of_token)(served))
        pages.get(rule, strict_slashes=False)(guarded)
        return view

    return declare
