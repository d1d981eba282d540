"""The API's first address, and its description."""

from datetime import date

from flask import Blueprint, Response, jsonify, request
from msgspec import Struct

from rookready.base.access.permissions import Permission, Role, requires
from rookready.core.clubs.current import current_actor, current_viewer
from rookready.features.api.declaring import API_PREFIX, description, endpoint
from rookready.features.api.queries import Query

pages = Blueprint("api", __name__, url_prefix=API_PREFIX)


class Account(Struct):
    """Whom the token speaks for. `member_id` is their own roster entry, and `child_ids` those that they manage."""

    name: str
    roles: list[Role]
    member_id: int | None
    child_ids: list[int]
    sees_all_ratings: bool


class Club(Struct):
    slug: str
    name: str
    today: date
    account: Account


@endpoint(pages, "/clubs/<slug>/")
def club(query: Query) -> Club:
    """The club, and the token's account."""
    actor, viewer = current_actor(), current_viewer()
    account = Account(
        name=actor.name,
        roles=sorted(viewer.roles),
        member_id=viewer.member_id,
        child_ids=sorted(viewer.child_ids),
        sees_all_ratings=viewer.ratings.everyone,
    )
    return Club(actor.club.slug, actor.club.name, actor.club.today(), account)


@pages.get("/openapi.json")
@requires(Permission.PUBLIC)
def openapi() -> Response:
    return jsonify({**description.spec, "servers": [{"url": request.script_root or "/"}]})
