"""The roster and the profile."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import Form, refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.base.web.paging import requested_page
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.custom_fields.models import CustomField
from rookready.core.custom_fields.roster_filters import requested_roster
from rookready.core.custom_fields.values import club_fields, roster_values, values_of
from rookready.core.members import service
from rookready.core.members.models import Member
from rookready.core.members.names import name_key
from rookready.core.members.roster import members_by_name, people_among
from rookready.core.plugins.hooks import enabled_plugins
from rookready.core.plugins.member_fields import plugin_fields, roster_columns
from rookready.core.ratings.profile_page import ROLE_TITLES, render_profile
from rookready.features.roster.forms import member_form, own_details_form
from rookready.features.roster.headline_column import headline_column, listed_system, roster_page
from rookready.features.roster.many_views import offered_actions
from rookready.features.roster.saving import save_member
from rookready.sdk import gettext

pages = Blueprint("members", __name__, url_prefix=f"{CLUB_PREFIX}/members")


@pages.get("")
@requires(Permission.VIEW_CLUB)
def roster() -> ResponseReturnValue:
    club, viewer = current_club(), current_viewer()
    sort = request.args.get("sort", "name")
    found = requested_roster(club, viewer)
    system = listed_system(club, viewer)
    page = roster_page(found.query, system, sort, requested_page())
    member_ids = [member.id for member in page.items]
    return render_template(
        "features/roster/_roster.html" if htmx else "features/roster/roster.html",
        page=page,
        sort=sort,
        found=found,
        role_titles=ROLE_TITLES,
        actions=offered_actions(),
        people=people_among(club, member_ids),
        headline=headline_column(system, member_ids),
        columns=roster_columns(current_actor(), viewer, member_ids),
        custom=roster_values(club, viewer, member_ids),
        plugins=[hooks.plugin for hooks in enabled_plugins(club, "rookready_member_fields")],
    )


@pages.route("/new", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
def add() -> ResponseReturnValue:
    added = plugin_fields(current_actor())
    custom = dict.fromkeys(club_fields(current_club()), "")
    form = member_form(None, added, custom)
    edit = FormEdit(form, lambda: member_form(None, added, custom, formdata=None))
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with edit.caught_up():
                member = save_member(current_actor(), None, form.data, added)
            flash(gettext("%(name)s is on the roster.", name=member.name))
            if len(members_by_name(current_club())[name_key(member.name)]) > 1:
                flash(
                    gettext(
                        "Another member has the same name, so lists show this one as no. %(number)s.",
                        number=member.id,
                    ),
                    "warning",
                )
            if "another" in request.form:
                return see_other(".add")
            return see_other(".profile", member_id=member.id)
    return render_form("features/roster/edit.html", form, member=None, added=added, custom=custom)


@pages.get("/<id:member_id>")
@requires(Permission.VIEW_CLUB)
def profile(member_id: int) -> ResponseReturnValue:
    return render_profile(in_club_or_404(Member, member_id))


@pages.route("/<id:member_id>/edit", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
def edit(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    member.check_not_erased()
    added = plugin_fields(current_actor(), member)
    custom = values_of(member)
    form = member_form(member, added, custom)

    def as_stored() -> Form:
        return member_form(member, plugin_fields(current_actor(), member), values_of(member), formdata=None)

    edit = FormEdit(form, as_stored)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with edit.caught_up() as changed:
                save_member(current_actor(), member, {name: form[name].data for name in changed}, added)
            flash(gettext("The changes are saved."))
            return see_other(".profile", member_id=member_id)
    return render_form("features/roster/edit.html", form, member=member, added=added, custom=custom)


@pages.route("/<id:member_id>/contact", methods=["GET", "POST"])
@requires(Permission.VIEW_CLUB)
def edit_contact(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    viewer = current_viewer()
    is_family = member_id in viewer.family
    if not is_family and not _editable_values(member):
        abort(403)
    form = own_details_form(member, _editable_values(member), with_contact=is_family)

    def as_stored() -> Form:
        return own_details_form(member, _editable_values(member), with_contact=is_family, formdata=None)

    edit = FormEdit(form, as_stored)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with edit.caught_up() as changed:
                save_member(current_actor(), member, {name: form[name].data for name in changed}, ())
            flash(gettext("The details are saved."))
            return see_other(".profile", member_id=member_id)
    return render_form("features/roster/contact.html", form, member=member)


def _editable_values(member: Member) -> dict[CustomField, str]:
    values = values_of(member)
    return {field: values[field] for field in values if member.id in field.editors(current_viewer())}


@pages.post("/<id:member_id>/archive")
@requires(Permission.MANAGE_MEMBERS)
def archive(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    with refusal_flashed():
        service.archive_member(current_actor(), member)
        flash(gettext("%(name)s is archived. Their games stay.", name=member.name))
        if member_id == current_viewer().member_id:
            return see_other("home.start")
    return see_other(".profile", member_id=member_id)


@pages.post("/<id:member_id>/restore")
@requires(Permission.MANAGE_MEMBERS)
def restore(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    service.restore_member(current_actor(), member)
    flash(gettext("%(name)s is back on the roster.", name=member.name))
    return see_other(".profile", member_id=member_id)
