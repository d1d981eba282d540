"""Merging two members, and undoing that."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.identity import merging
from rookready.core.identity.models import Merge
from rookready.core.members.models import Member
from rookready.core.members.roster import people
from rookready.core.members.shortlist import shortlist
from rookready.core.members.similar import SimilarNames
from rookready.core.ratings.cache import ledger_of
from rookready.core.ratings.preview_page import preview_page, previewable, wants_preview
from rookready.features.roster.side_by_side import doubts, side_by_side
from rookready.sdk import gettext

pages = Blueprint("merges", __name__, url_prefix=CLUB_PREFIX)


@pages.get("/members/<id:member_id>/merge")
@requires(Permission.MANAGE_MEMBERS)
def choose_duplicate(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    member.check_not_erased()
    others = {
        key: person
        for key, person in people(current_club()).items()
        if key != member_id and not person.erased
    }
    if (chosen := request.args.get("duplicate", type=int)) in others:
        return see_other(".merge", member_id=member_id, duplicate_id=chosen)
    similar = SimilarNames({key: person.name for key, person in others.items()}).like(member.name)
    return render_template(
        "features/roster/duplicate.html",
        member=member,
        others=others,
        shortlist=shortlist(others.values()),
        similar=similar,
        merges=merging.merges_into(member),
    )


@pages.get("/members/<id:member_id>/merge/<id:duplicate_id>")
@requires(Permission.MANAGE_MEMBERS)
def merge(member_id: int, duplicate_id: int) -> ResponseReturnValue:
    kept = in_club_or_404(Member, member_id)
    duplicate = in_club_or_404(Member, duplicate_id)
    games = ledger_of(current_club()).games_by_member
    return render_template(
        "features/roster/merge.html",
        kept=kept,
        duplicate=duplicate,
        obstacle=merging.obstacle(current_actor(), kept, duplicate),
        details=side_by_side(current_actor(), kept, duplicate),
        doubts=doubts(current_actor(), kept, duplicate),
        game_days=[sorted(game.day for game in games.get(each.id, ())) for each in (kept, duplicate)],
    )


@pages.post("/members/<id:member_id>/merge/<id:duplicate_id>/confirm")
@requires(Permission.MANAGE_MEMBERS)
@previewable
def confirm_merge(member_id: int, duplicate_id: int) -> ResponseReturnValue:
    kept = in_club_or_404(Member, member_id)
    duplicate = in_club_or_404(Member, duplicate_id)

    def save() -> Merge:
        return merging.merge_members(current_actor(), kept, duplicate)

    if wants_preview():
        return preview_page(save)
    with refusal_flashed():
        done = save()
        flash(
            gettext(
                "%(duplicate)s is merged into %(kept)s. To undo it, choose Edit, then Merge.",
                duplicate=done.duplicate_name,
                kept=kept.name,
            )
        )
    return see_other("members.profile", member_id=member_id)


@pages.post("/merges/<id:merge_id>/undo")
@requires(Permission.MANAGE_MEMBERS)
def undo_merge(merge_id: int) -> ResponseReturnValue:
    done = in_club_or_404(Merge, merge_id)
    with refusal_flashed():
        member = merging.undo_merge(current_actor(), done)
        flash(gettext("The merge is undone, and %(name)s is back.", name=member.name))
        return see_other("members.profile", member_id=member.id)
    return see_other("members.roster")
