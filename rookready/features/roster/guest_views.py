"""The club's guests: linking their games to a member, and erasing one."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import UNCHOSEN, refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, htmx, search_text, see_other
from rookready.base.web.paging import page_of, page_of_query, requested_page
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.events.models import Entry
from rookready.core.identity.erasing import erase_guest
from rookready.core.identity.guest_links import Unlinked, guest_links_query, link_guest, undo_guest_link
from rookready.core.identity.guests import Visit, visits_by_guest
from rookready.core.identity.mentions import Identity, mentions_of
from rookready.core.identity.models import GuestLink
from rookready.core.members.models import Member
from rookready.core.members.names import loose_key
from rookready.core.members.roster import people
from rookready.core.members.shortlist import shortlist
from rookready.core.members.similar import SimilarNames
from rookready.core.ratings.preview_page import preview_page, previewable, refused_preview, wants_preview
from rookready.features.roster.erasure_views import tell_if_unfinished
from rookready.features.roster.identity_forms import NEW_MEMBER, LinkGuestForm, MentionsForm
from rookready.sdk import gettext, ngettext

pages = Blueprint("guests", __name__, url_prefix=f"{CLUB_PREFIX}/guests")


@pages.get("")
@requires(Permission.MANAGE_MEMBERS)
def index() -> ResponseReturnValue:
    words = loose_key(search_text()).split()
    found = [
        visits
        for key, visits in visits_by_guest(current_club()).items()
        if all(word in key for word in words)
    ]
    return render_template(
        "features/roster/_guests.html" if htmx else "features/roster/guests.html",
        page=page_of(found, requested_page()),
    )


@pages.get("/links")
@requires(Permission.MANAGE_MEMBERS)
def links() -> ResponseReturnValue:
    page = page_of_query(guest_links_query(current_club()), requested_page())
    template = "features/roster/_guest_links.html" if htmx else "features/roster/guest_links.html"
    return render_template(template, page=page, people=people(current_club()))


@pages.post("/links/<id:guest_link_id>/undo")
@requires(Permission.MANAGE_MEMBERS)
def undo_link(guest_link_id: int) -> ResponseReturnValue:
    link = in_club_or_404(GuestLink, guest_link_id)
    name = link.guest_name
    with refusal_flashed():
        _tell_what_was_undone(name, undo_guest_link(current_actor(), link))
    return see_other(".links")


def _tell_what_was_undone(name: str, games: Unlinked) -> None:
    flash(
        ngettext(
            "The link is undone. %(num)s game has gone back to the guest %(name)s.",
            "The link is undone. %(num)s games have gone back to the guest %(name)s.",
            games.given_back,
            name=name,
        )
    )
    if games.gone:
        gone = ngettext(
            "%(num)s of the guest's games has been deleted or given to someone else since, and stays as it is.",
            "%(num)s of the guest's games have been deleted or given to someone else since, and stay as they are.",
            games.gone,
        )
        flash(gone, "warning")
    if games.kept:
        kept = ngettext(
            "%(num)s game was added in the same event after the link, and stays the member's. Check whose it is.",
            "%(num)s games were added in the same events after the link, and stay the member's. Check whose they are.",
            games.kept,
        )
        flash(kept, "warning")


@pages.route("/<id:entry_id>", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
@previewable
def link(entry_id: int) -> ResponseReturnValue:
    visits = _visits_like(entry_id)
    if not visits:
        if wants_preview():
            return refused_preview(gettext("These games belong to a member already."))
        return see_other(".index")
    members = {key: person for key, person in people(current_club()).items() if not person.erased}
    similar = SimilarNames({key: person.name for key, person in members.items()}).like(visits[0].name)
    form = LinkGuestForm(
        entries=[str(visit.entry_id) for visit in visits] if request.method == "GET" else None
    )
    form.entries.offer({str(visit.entry_id): str(visit) for visit in visits})
    choices = {str(key): members[key].label for key in similar} | {
        NEW_MEMBER: gettext("A new member, %(name)s", name=visits[0].name)
    }
    offered = shortlist(members.values(), always=[request.form.get("member", type=int)])
    form.member.offer(UNCHOSEN | choices | {str(person.id): person.label for person in offered.people})

    def save() -> Member:
        entries = [in_club_or_404(Entry, int(key)) for key in form.data["entries"] or ()]
        chosen = form.data["member"]
        member = None if chosen == NEW_MEMBER else in_club_or_404(Member, int(chosen))
        return link_guest(current_actor(), entries, member)

    if wants_preview():
        return preview_page(save, form)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            member = save()
            flash(
                gettext(
                    "These games now belong to %(name)s, and count for ratings like any others. "
                    "To undo it, choose Guests, then Linked guests.",
                    name=member.name,
                )
            )
            return see_other("members.profile", member_id=member.id)
    namesakes = [each for each in members.values() if loose_key(each.name) == loose_key(visits[0].name)]
    erase_form = MentionsForm(formdata=None)
    erase_form.offer_mentions(mentions_of(current_club(), Identity.of_guest(visits[0].name)))
    return render_form(
        "features/roster/guest.html",
        form,
        shortlist=offered,
        visits=visits,
        mentions=erase_form.mentions,
        namesakes=namesakes,
    )


@pages.post("/<id:entry_id>/erase")
@requires(Permission.MANAGE_MEMBERS)
def erase(entry_id: int) -> ResponseReturnValue:
    ticked = request.form.getlist("entries")
    entries = [
        in_club_or_404(Entry, visit.entry_id)
        for visit in _visits_like(entry_id)
        if str(visit.entry_id) in ticked
    ]
    with refusal_flashed():
        erase_guest(current_actor(), entries, request.form.getlist("mentions"))
        flash(gettext("The guest is erased."))
        tell_if_unfinished()
    return see_other(".index")


def _visits_like(entry_id: int) -> list[Visit]:
    entry = in_club_or_404(Entry, entry_id)
    return visits_by_guest(current_club()).get(loose_key(entry.guest_name), [])
