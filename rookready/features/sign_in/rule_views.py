"""The owner's page for second factors: requiring one of admins, and helping someone who has lost their phone."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from wtforms import BooleanField

from rookready.base.access.permissions import Permission, Role, requires
from rookready.base.database import db
from rookready.base.web.forms import UNCHOSEN, Form, refusal_shown_on, render_form
from rookready.base.web.navigation import see_other
from rookready.core.accounts import second_factor, security_log
from rookready.core.accounts.forms import CurrentPasswordField
from rookready.core.accounts.logins import current_account
from rookready.core.accounts.models import Account, SecondFactor
from rookready.core.accounts.service import confirm_password
from rookready.core.members.account_help import help_after_lost_phone
from rookready.core.members.models import Member, MemberRole
from rookready.features.sign_in.alerts import mail_if_possible
from rookready.sdk import ChoiceField, gettext, lazy_gettext

pages = Blueprint("two_step_rule", __name__, url_prefix="/server/two-step")

_HAS_ONE = Account.id.in_(select(SecondFactor.account_id))


class RuleForm(Form):
    required = BooleanField(
        lazy_gettext("Require it of every club's admins, and of me"),
        description=lazy_gettext("An admin who doesn't have it is led to set it up before their club opens."),
    )
    current_password = CurrentPasswordField(lazy_gettext("Your password"))


class LostPhoneForm(Form):
    account = ChoiceField(lazy_gettext("Whose phone is lost"))
    current_password = CurrentPasswordField(lazy_gettext("Your password"))


@pages.route("", methods=["GET", "POST"])
@requires(Permission.RUN_SERVER)
def edit() -> ResponseReturnValue:
    owner = current_account()
    form = RuleForm(data={"required": second_factor.is_required_of_admins()})
    if form.validate_on_submit():
        with refusal_shown_on(form):
            confirm_password(owner, form.data["current_password"])
            second_factor.require_of_admins(owner, required=form.data["required"])
            if form.data["required"]:
                flash(gettext("Admins now need two-step sign-in."))
            else:
                flash(gettext("Two-step sign-in is now up to each admin."))
            return see_other(".edit")
    return render_form(
        "features/sign_in/two_step_rule.html",
        form,
        has_own=second_factor.has_second_factor(owner),
        admins_without=_admins_without_one(),
    )


@pages.route("/lost-phone", methods=["GET", "POST"])
@requires(Permission.RUN_SERVER)
def lost_phone() -> ResponseReturnValue:
    owner = current_account()
    query = select(Account).where(_HAS_ONE, Account.id != owner.id).order_by(Account.name, Account.id)
    accounts = {str(account.id): account for account in db.session.scalars(query)}
    form = LostPhoneForm()
    form.account.offer(UNCHOSEN | {key: f"{each.name} ({each.email})" for key, each in accounts.items()})
    if form.validate_on_submit():
        with refusal_shown_on(form):
            confirm_password(owner, form.data["current_password"])
            account = accounts[form.data["account"]]
            help_after_lost_phone(account)
            security_log.record(f"The owner turned off the second factor of account {account.id}", owner)
            mail_if_possible(account.email, "two_step_off", by_owner=True)
            flash(gettext("%(name)s can now sign in with their password alone.", name=account.name))
            return see_other(".edit")
    return render_form("features/sign_in/lost_phone.html", form, has_anyone=bool(accounts))


def _admins_without_one() -> list[Account]:
    admins = (
        select(Member.account_id)
        .join(MemberRole, MemberRole.member_id == Member.id)
        .where(MemberRole.role == Role.ADMIN, Member.archived_on.is_(None))
    )
    query = select(Account).where(Account.id.in_(admins), ~_HAS_ONE).order_by(Account.name, Account.id)
    return list(db.session.scalars(query))
