"""The pages that show what one game would do to a member's ratings."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX, htmx
from rookready.core.clubs.current import current_club, current_viewer, in_club_or_404
from rookready.core.events.models import Game
from rookready.core.events.results import Result
from rookready.core.members.models import HIGHEST_RATING, LOWEST_RATING, Member
from rookready.core.members.roster import Person, people
from rookready.core.members.shortlist import shortlist
from rookready.features.insights.stakes import Stakes, stakes_against, stakes_in_game
from rookready.sdk import Rating, gettext

pages = Blueprint("stakes", __name__, url_prefix=f"{CLUB_PREFIX}/members/<id:member_id>")

#: Stakes go by today's ratings, so a pairing left open would let a hidden one be followed for ever.
PAIRING_DAYS = 7


@pages.get("/stakes")
@requires(Permission.VIEW_CLUB)
def against(member_id: int) -> ResponseReturnValue:
    """The stakes against a chosen member, or against a newcomer with a given rating."""
    member = _member_with_visible_rating(member_id)
    others = _possible_opponents(member_id)
    opponent = others.get(request.args.get("opponent", 0, type=int))
    rating = request.args.get("rating", 0, type=int)
    if opponent:
        stakes = stakes_against(current_club(), member_id, opponent.id)
        return _render(member, stakes, others, caption=gettext("Against %(name)s", name=opponent.label))
    if LOWEST_RATING <= rating <= HIGHEST_RATING:
        stakes = stakes_against(current_club(), member_id, Rating(rating))
        caption = gettext("Against a newcomer rated %(rating)s", rating=rating)
        return _render(member, stakes, others, caption=caption)
    if others:
        advice = gettext(
            "Choose an opponent, or give a rating from %(lowest)s to %(highest)s.",
            lowest=LOWEST_RATING,
            highest=HIGHEST_RATING,
        )
    else:
        advice = gettext(
            "Give a rating from %(lowest)s to %(highest)s.", lowest=LOWEST_RATING, highest=HIGHEST_RATING
        )
    return _render(member, Stakes(), others, note=advice)


@pages.get("/stakes/<id:game_id>")
@requires(Permission.VIEW_CLUB)
def in_game(member_id: int, game_id: int) -> ResponseReturnValue:
    """The stakes of a member's own pairing. They tell no more than the game's line in the history soon will."""
    member = _member_with_visible_rating(member_id)
    game = in_club_or_404(Game, game_id)
    if not any(entry.member_id == member_id for entry in game.players):
        abort(404)
    if note := _why_no_stakes(game):
        return _render(member, Stakes(), note=note)
    return _render(member, stakes_in_game(current_club(), member_id, game_id))


def _render(
    member: Member,
    stakes: Stakes,
    others: dict[int, Person] | None = None,
    caption: str = "",
    note: str = "",
) -> str:
    """Render the stakes. With `others`, even none, the page has a form for choosing the opponent."""
    template = "features/insights/_stakes.html" if htmx else "features/insights/stakes.html"
    offered = shortlist((others or {}).values(), always=[request.args.get("opponent", type=int)])
    return render_template(
        template,
        member=member,
        stakes=stakes,
        others=None if others is None else offered.by_id,
        shortlist=offered,
        caption=caption,
        note=note,
    )


def _possible_opponents(member_id: int) -> dict[int, Person]:
    """The members whose rating the viewer may see. Trying anyone else would read a hidden rating off."""
    visible = current_viewer().ratings
    return {
        person.id: person
        for person in people(current_club()).values()
        if person.id != member_id and person.id in visible and not person.archived
    }


def _why_no_stakes(game: Game) -> str | None:
    if exclusion := game.exclusion_if(game.result or Result.DRAW):
        return exclusion.sentence
    if game.result:
        return gettext("The game has its result.")
    if _would_reveal_a_rating(game):
        return gettext(
            "This club keeps ratings private, so the stakes are shown only within %(days)s days of the game.",
            days=PAIRING_DAYS,
        )
    return None


def _would_reveal_a_rating(game: Game) -> bool:
    visible = current_viewer().ratings
    is_hidden = any(entry.member_id and entry.member_id not in visible for entry in game.players)
    days_apart = abs((game.day - current_club().today()).days)
    return is_hidden and days_apart > PAIRING_DAYS


def _member_with_visible_rating(member_id: int) -> Member:
    member = in_club_or_404(Member, member_id)
    if member_id not in current_viewer().ratings:
        abort(403)
    return member
