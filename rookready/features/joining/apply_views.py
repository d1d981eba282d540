"""The pages of someone who isn't in the club. They show its name and its own words, and nothing else of it."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.error_pages import error_page
from rookready.base.web.forms import refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import see_other
from rookready.core.accounts.logins import signed_in_account
from rookready.core.accounts.models import Account
from rookready.core.accounts.waiting_pages import waiting_page
from rookready.core.clubs.models import Club
from rookready.core.clubs.public_sources import JOINING_PATH
from rookready.core.languages import hosted_by
from rookready.core.members.age_groups import ADULT_AGE
from rookready.core.members.roster import clubs_of, own_entry
from rookready.features.joining import applying
from rookready.features.joining.application_form import application_form
from rookready.features.joining.deciding import invitations_for
from rookready.features.joining.models import KEPT_DAYS, Application
from rookready.features.joining.set_up import form_of, open_form
from rookready.sdk import gettext

pages = Blueprint("apply", __name__)


@JOINING_PATH.provide
def joining_path(club: Club) -> str | None:
    code = form_of(club).code
    return url_for("apply.start", joining_code=code) if code else None


def _club_to_join(joining_code: str, **_other_arguments: str) -> Club | None:
    joining = open_form(joining_code)
    return joining.club if joining else None


def _club_applied_to(receipt: str) -> Club | None:
    application = applying.find_by_receipt(receipt)
    return application.club if application else None


@pages.get("/join/<joining_code>")
@requires(Permission.PUBLIC)
@hosted_by(_club_to_join)
def start(joining_code: str) -> ResponseReturnValue:
    joining = open_form(joining_code)
    if joining is None:
        return _closed()
    account = signed_in_account()
    own = own_entry(joining.club, account.id) if account else None
    return render_template(
        "features/joining/start.html",
        joining=joining,
        is_member=own is not None and not own.archived_on,
    )


@pages.route("/join/<joining_code>/<any(me, children, family):who>", methods=["GET", "POST"])
@requires(Permission.PUBLIC)
@hosted_by(_club_to_join)
def fill_in(joining_code: str, who: str) -> ResponseReturnValue:
    joining = open_form(joining_code)
    if joining is None:
        return _closed()
    account = signed_in_account()
    form = application_form(joining, account, for_self=who != "children", for_children=who != "me")
    if form.validate_on_submit():
        with refusal_shown_on(form):
            application = applying.apply(
                joining.club,
                form.sender(account),
                form.applicants(),
                joining.consent,
                opening=form.data["opening"] or "",
                source=request.remote_addr or "",
            )
            if application.approved_at:
                warning = gettext(
                    "This was approved already, so nothing changed. Ask the club to correct it."
                )
                flash(warning, "warning")
            return see_other(".status", receipt=applying.receipt_for(application))
    return render_form(
        "features/joining/apply.html", form, joining=joining, days=KEPT_DAYS, adult_age=ADULT_AGE
    )


def _closed() -> ResponseReturnValue:
    return error_page(
        404, gettext("This joining link no longer works"), gettext("Ask the club for its current link.")
    )


@pages.get("/applications/<receipt>")
@requires(Permission.PUBLIC)
@hosted_by(_club_applied_to)
def status(receipt: str) -> ResponseReturnValue:
    application = applying.find_by_receipt(receipt)
    if application is None:
        return _gone()
    account = signed_in_account()
    return render_template(
        "features/joining/status.html",
        application=application,
        receipt=receipt,
        invitations=invitations_for(application) if application.approved_at else [],
        is_in=account is not None and application.club in clubs_of(account),
    )


@pages.post("/applications/<receipt>/withdraw")
@requires(Permission.PUBLIC)
@hosted_by(_club_applied_to)
def withdraw(receipt: str) -> ResponseReturnValue:
    application = applying.find_by_receipt(receipt)
    if application is None:
        return _gone()
    with refusal_flashed():
        applying.withdraw_application(application)
        flash(gettext("Your application is withdrawn and deleted."))
        return see_other("home.start" if signed_in_account() else "home.about")
    return see_other(".status", receipt=receipt)


def _gone() -> ResponseReturnValue:
    advice = gettext(
        "It was refused or withdrawn, or is over %(days)s days old, so it has been deleted. "
        "If you were approved, sign in. Otherwise ask the club.",
        days=KEPT_DAYS,
    )
    return error_page(404, gettext("This application is closed"), advice)


def _status_url(application: Application) -> str:
    return url_for("apply.status", receipt=applying.receipt_for(application))


@waiting_page
def _application_page(email: str, password: str) -> str | None:
    application = applying.waiting_with_password(email, password)
    return _status_url(application) if application else None


@pages.app_template_global()
def own_applications(account: Account) -> list[tuple[Application, str]]:
    return [(application, _status_url(application)) for application in applying.waiting_of(account)]
