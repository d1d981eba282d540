from collections.abc import Iterable
from typing import Any

from flask import request
from wtforms import Field, HiddenField, ValidationError
from wtforms.form import BaseForm

from rookready.base.access.permissions import Role
from rookready.base.database import MAX_ID
from rookready.base.web.forms import EmailField, Form, TextField, TickListField
from rookready.core.accounts.forms import NewAccountForm
from rookready.core.accounts.service import checked_email
from rookready.core.custom_fields.inputs import value_inputs
from rookready.core.custom_fields.values import CustomValues
from rookready.core.members.addresses import MAX_ADDRESSES_LENGTH, join_addresses, split_addresses
from rookready.core.members.births import EARLIEST_BIRTH_YEAR
from rookready.core.members.models import HIGHEST_RATING, LOWEST_RATING, MAX_PHONE, Member
from rookready.core.members.names import MAX_NAME, MAX_NAME_PART
from rookready.core.plugins.member_fields import MAX_FIELD_LENGTH, PluginField
from rookready.sdk import ChoiceField, DayField, Refusal, WholeNumberField, gettext, lazy_gettext
from rookready.sdk.fields import LATEST_DAY


def _role_labels() -> dict[str, str]:
    return {
        Role.ADMIN.value: gettext("Admin: manages everything"),
        Role.COACH.value: gettext("Coach: sees every member's details and ratings"),
        Role.DIRECTOR.value: gettext("Director: runs events and records results"),
    }


class AddressesField(TextField):
    """Any number of email addresses."""

    def __init__(self, label: str, **options: Any) -> None:
        typing_aids = {"inputmode": "email", "autocapitalize": "none"}
        super().__init__(label, MAX_ADDRESSES_LENGTH, render_kw=typing_aids, **options)

    def process_formdata(self, valuelist: list[Any]) -> None:
        super().process_formdata(valuelist)
        self.data = join_addresses(split_addresses(self.data or ""))

    def pre_validate(self, form: BaseForm) -> None:
        try:
            for address in split_addresses(self.data or ""):
                checked_email(address)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None


class ContactForm(Form):
    email = EmailField(
        lazy_gettext("Email"), description=lazy_gettext("For the club's records. It doesn't sign anyone in.")
    )
    phone = TextField(lazy_gettext("Phone"), MAX_PHONE, render_kw={"type": "tel"})
    parent_name = TextField(lazy_gettext("Parent's name"), MAX_NAME)
    parent_email = AddressesField(
        lazy_gettext("Parent's email"),
        description=lazy_gettext("For both parents, put a comma between the addresses."),
    )
    parent_phone = TextField(lazy_gettext("Parent's phone"), MAX_PHONE, render_kw={"type": "tel"})


class MemberForm(ContactForm):
    first_name = TextField(lazy_gettext("First name"), MAX_NAME_PART, lazy_gettext("Enter a name."))
    last_name = TextField(lazy_gettext("Last name"), MAX_NAME_PART)
    birth_date = DayField(lazy_gettext("Birth date"))
    birth_year = WholeNumberField(
        lazy_gettext("Or only the year"), EARLIEST_BIRTH_YEAR, LATEST_DAY.year, required=False
    )
    club_rating = WholeNumberField(
        lazy_gettext("Club-recorded rating"),
        LOWEST_RATING,
        HIGHEST_RATING,
        required=False,
        description=lazy_gettext(
            "Their strength before their first game here. Changing it recalculates all their games."
        ),
    )
    staff_roles = TickListField(lazy_gettext("Roles"), choices=_role_labels)

    def validate_birth_year(self, field: Field) -> None:
        day = self.birth_date.data
        if day and field.data and day.year != field.data:
            raise ValidationError(gettext("The birth date is in another year. Clear one of the two."))


def member_form(
    member: Member | None, added: Iterable[PluginField], custom: CustomValues, **options: Any
) -> Form:
    """The member form with the club's own fields, and those that its plugins add."""
    fields = {
        each.name: TextField(
            each.field.label, MAX_FIELD_LENGTH, description=each.field.description, default=each.shown
        )
        for each in added
    }
    return _filled(type("MemberForm", (MemberForm,), fields | value_inputs(custom)), member, options)


def own_details_form(member: Member, custom: CustomValues, *, with_contact: bool, **options: Any) -> Form:
    """The form for someone who isn't an admin, with only the details that they may edit."""
    base = ContactForm if with_contact else Form
    return _filled(type("OwnDetailsForm", (base,), value_inputs(custom)), member, options)


def _filled(form_class: type[Form], member: Member | None, options: dict[str, Any]) -> Form:
    """A submitted form doesn't start from the member, or roles that were all unticked would stay ticked."""
    is_submitted = request.method == "POST" and "formdata" not in options
    return form_class(obj=None if is_submitted else member, **options)


class InviteForm(Form):
    """The page writes these inputs and their labels itself."""

    kind = ChoiceField("", {"member": "", "guardian": ""})
    email = EmailField("")
    #: Different each time that the page is opened, so that sending the same form again can be told.
    opening = HiddenField()
    #: The id of the member's newest open invitation when the page was opened.
    newest_seen = WholeNumberField("", 0, MAX_ID, required=False)


class AddGuardianForm(Form):
    account = ChoiceField(lazy_gettext("Someone who already has an account in this club"))


class GuardianSignUpForm(NewAccountForm):
    name = TextField(
        lazy_gettext("Your own name"),
        MAX_NAME,
        lazy_gettext("Enter your name."),
        render_kw={"autocomplete": "name"},
    )
