"""Settings for a club's own member fields."""

from typing import Any

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.custom_fields import service as custom_fields
from rookready.core.custom_fields.models import CustomField
from rookready.core.custom_fields.values import club_fields, value_counts
from rookready.features.roster.field_forms import FieldForm
from rookready.sdk import gettext

pages = Blueprint("fields", __name__, url_prefix=f"{CLUB_PREFIX}/settings/fields")


@pages.get("")
@requires(Permission.MANAGE_MEMBERS)
def index() -> ResponseReturnValue:
    return render_template("features/roster/fields.html", fields=club_fields(current_club()))


@pages.route("/new", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
def add() -> ResponseReturnValue:
    return _edit(None)


@pages.route("/<id:field_id>", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
def edit(field_id: int) -> ResponseReturnValue:
    return _edit(in_club_or_404(CustomField, field_id))


@pages.post("/<id:field_id>/delete")
@requires(Permission.MANAGE_MEMBERS)
def delete(field_id: int) -> ResponseReturnValue:
    custom_fields.delete_field(current_actor(), in_club_or_404(CustomField, field_id))
    flash(gettext("The field is deleted."))
    return see_other(".index")


def _stored_values(field: CustomField | None) -> dict[str, Any]:
    if field is None:
        return {}
    shown = {name: getattr(field, name) for name in ("label", "kind", "seen_by", "edited_by", "on_roster")}
    return shown | {"choices": "\n".join(field.choices)}


def _edit(field: CustomField | None) -> ResponseReturnValue:
    form = FieldForm(data=_stored_values(field))
    edit = FormEdit(form, lambda: FieldForm(formdata=None, data=_stored_values(field)))
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with edit.caught_up():
                saved = custom_fields.save_field(current_actor(), field, form.details())
            flash(gettext("%(field)s is saved.", field=saved.label))
            return see_other(".index")
    filled = sum(value_counts(field).values()) if field else 0
    return render_form("features/roster/field.html", form, custom=field, filled=filled)
