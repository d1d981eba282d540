"""Acting on many members of the roster at once, after a page that says what will happen."""

import re
from collections.abc import Iterable

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import MAX_ID, db
from rookready.base.web.forms import Form, refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.custom_fields.inputs import value_inputs
from rookready.core.custom_fields.models import CustomField
from rookready.core.custom_fields.roster_filters import requested_filters, requested_roster
from rookready.core.custom_fields.values import club_fields, texts_of
from rookready.core.members.models import Member
from rookready.core.members.roster import members_with_roles, people_among
from rookready.features.roster import many
from rookready.sdk import Refusal, gettext, ngettext, pgettext

pages = Blueprint("many_members", __name__, url_prefix=f"{CLUB_PREFIX}/members/many")

#: A proxy may refuse a longer address, so more ids go in a form.
_MOST_IDS_IN_A_URL = 150


def offered_actions() -> dict[str, str]:
    """What the viewer may do to many members, by the key that the roster's form sends."""
    actions = {field.form_name: gettext("Set “%(field)s”", field=field.label) for field in _editable_fields()}
    if current_viewer().can(Permission.MANAGE_MEMBERS):
        actions |= {
            "invite": gettext("Invite"),
            "archive": pgettext("button", "Archive"),
            "restore": gettext("Bring back"),
        }
    return actions


@pages.get("")
@requires(Permission.SEE_PRIVATE_DETAILS)
def confirm() -> ResponseReturnValue:
    action = request.args.get("do", "")
    if action not in offered_actions():
        flash(gettext("Choose what to do with the members."), "error")
        return _back_to_roster()
    members = _chosen_members()
    if not members:
        flash(gettext("Nobody was chosen. Tick some members, or choose all that the filters find."), "error")
        return _back_to_roster()
    if action == "invite":
        return _lead_to_invitations([member.id for member in members])
    if action == "archive":
        return _archive_page(members)
    if action == "restore":
        return _restore_page(members)
    field = next(each for each in _editable_fields() if each.form_name == action)
    return _field_page(field, _field_form(field), members)


@pages.post("/archive")
@requires(Permission.MANAGE_MEMBERS)
def archive() -> ResponseReturnValue:
    with refusal_flashed():
        if count := many.archive_many(current_actor(), _confirmed_ids()):
            flash(
                ngettext(
                    "%(num)s member is archived. Their games stay.",
                    "%(num)s members are archived. Their games stay.",
                    count,
                )
            )
        else:
            flash(gettext("Nothing changed: there was nobody left to archive."), "warning")
    return _back_to_roster()


@pages.post("/restore")
@requires(Permission.MANAGE_MEMBERS)
def restore() -> ResponseReturnValue:
    if count := many.restore_many(current_actor(), _confirmed_ids()):
        flash(
            ngettext(
                "%(num)s member is back on the roster.", "%(num)s members are back on the roster.", count
            )
        )
    else:
        flash(gettext("Nothing changed: there was nobody left to bring back."), "warning")
    return _back_to_roster()


@pages.post("/fields/<id:field_id>")
@requires(Permission.SEE_PRIVATE_DETAILS)
def set_field(field_id: int) -> ResponseReturnValue:
    field = in_club_or_404(CustomField, field_id)
    if field not in _editable_fields():
        abort(403)
    form = _field_form(field)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            typed = form[field.form_name].data
            if bool(typed) == form["empty"].data:
                raise Refusal(
                    gettext("Either give a value or tick the box that empties the field."), field.form_name
                )
            if count := many.set_field_of_many(current_actor(), _confirmed_ids(), field, typed):
                flash(
                    ngettext(
                        "“%(field)s” is changed for %(num)s member.",
                        "“%(field)s” is changed for %(num)s members.",
                        count,
                        field=field.label,
                    )
                )
            else:
                flash(gettext("Nothing changed: they all had that value already."), "warning")
            return _back_to_roster()
    return _field_page(field, form, many.members_among(current_club(), _confirmed_ids()))


def _lead_to_invitations(member_ids: list[int]) -> ResponseReturnValue:
    if len(member_ids) <= _MOST_IDS_IN_A_URL:
        return see_other("bulk_invitations.start", member=member_ids)
    return render_template(
        "features/roster/invite_found.html", member_ids=member_ids, filters=requested_filters()
    )


def _archive_page(chosen: list[Member]) -> str:
    members = [member for member in chosen if many.may_be_archived(current_actor(), member)]
    return render_template(
        "features/roster/archive_many.html",
        people=people_among(current_club(), [member.id for member in members]),
        archived_already=sum(member.archived_on is not None for member in chosen),
        includes_viewer=any(member.id == current_viewer().member_id for member in chosen),
        filters=requested_filters(),
    )


def _restore_page(chosen: list[Member]) -> str:
    archived_ids = [member.id for member in chosen if member.archived_on]
    return render_template(
        "features/roster/restore_many.html",
        people=people_among(current_club(), archived_ids),
        staff=[member.name for member in members_with_roles(archived_ids).values() if member.staff_roles],
        filters=requested_filters(),
    )


def _field_page(field: CustomField, form: Form, members: list[Member]) -> ResponseReturnValue:
    people = people_among(current_club(), [member.id for member in members])
    texts = {member_id: text for member_id, text in texts_of(field).items() if member_id in people}
    return render_form(
        "features/roster/set_many.html",
        form,
        custom=field,
        people=people,
        texts=texts,
        filters=requested_filters(),
    )


def _field_form(field: CustomField) -> Form:
    inputs = value_inputs({field: ""}) | {"empty": BooleanField(gettext("Empty this field instead"))}
    form_class: type[Form] = type("FieldOfManyForm", (Form,), inputs)
    return form_class()


def _editable_fields() -> list[CustomField]:
    viewer = current_viewer()
    if not viewer.private_details.everyone:
        return []
    fields = club_fields(current_club())
    return [field for field in fields if field.editors(viewer).everyone and field.readers(viewer).everyone]


def _chosen_members() -> list[Member]:
    club = current_club()
    if request.args.get("who") != "found":
        return many.members_among(club, _ids(request.args.getlist("member")))
    found = requested_roster(club, current_viewer()).query.with_only_columns(Member.id)
    return many.members_among(club, db.session.scalars(found).all())


def _confirmed_ids() -> set[int]:
    """Those whom the confirmation listed, and not whoever the filters would find by now."""
    return _ids(request.form.get("members", "").split())


def _ids(texts: Iterable[str]) -> set[int]:
    return {int(text) for text in texts if re.fullmatch(r"[0-9]{1,10}", text) and int(text) <= MAX_ID}


def _back_to_roster() -> ResponseReturnValue:
    return see_other("members.roster", **requested_filters())
