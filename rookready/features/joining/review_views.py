"""An admin's pages for the applications that are waiting."""

from collections.abc import Mapping
from contextlib import suppress

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy.orm import selectinload
from wtforms import RadioField
from wtforms.validators import InputRequired
from wtforms.widgets import HiddenInput

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import MAX_ID, db
from rookready.base.web.forms import Form, refusal_shown_on, render_form
from rookready.base.web.mailing import after_answering, mail_is_on, send_mail
from rookready.base.web.navigation import CLUB_PREFIX, see_other, shareable_url
from rookready.core.accounts.logins import current_account
from rookready.core.clubs.current import current_actor, current_club, current_viewer
from rookready.core.clubs.extras import JOINING
from rookready.core.clubs.home_cards import home_card
from rookready.core.members.links import INVITATION_DAYS
from rookready.core.members.models import Member
from rookready.features.joining import applying, deciding
from rookready.features.joining.apply_views import own_applications
from rookready.features.joining.deciding import Approval, Verdict
from rookready.features.joining.models import KEPT_DAYS, Applicant, Application
from rookready.features.joining.set_up import answers_of, form_of
from rookready.sdk import Refusal, WholeNumberField, gettext, ngettext
from rookready.sdk.text import listed

pages = Blueprint("applications", __name__, url_prefix=f"{CLUB_PREFIX}/members/applications")
pages.before_request(JOINING.require)


@home_card(position=12)
def _applications_card() -> Markup | None:
    club = current_club()
    if not JOINING.is_on(club):
        return None
    waiting = applying.waiting_count(club) if current_viewer().can(Permission.MANAGE_MEMBERS) else 0
    own = [(each, url) for each, url in own_applications(current_account()) if each.club_id == club.id]
    if not waiting and not own:
        return None
    return Markup(render_template("features/joining/_card.html", waiting=waiting, own=own))


@pages.route("", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
def index() -> ResponseReturnValue:
    if request.method == "POST":
        return _refuse_ticked()
    query = applying.waiting_in(current_club()).options(selectinload(Application.applicants))
    return render_template(
        "features/joining/applications.html",
        applications=db.session.scalars(query).all(),
        is_open=form_of(current_club()).code is not None,
        days=KEPT_DAYS,
    )


def _refuse_ticked() -> ResponseReturnValue:
    ticked = set(request.form.getlist("refuse", type=int))
    if count := deciding.refuse(current_actor(), ticked):
        flash(
            ngettext(
                "%(num)s application is refused and deleted.",
                "%(num)s applications are refused and deleted.",
                count,
            )
        )
    else:
        flash(gettext("Nothing changed: no waiting application was ticked."), "warning")
    return see_other(".index")


@pages.route("/<id:application_id>", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
def review(application_id: int) -> ResponseReturnValue:
    application = _waiting(application_id)
    if application is None:
        return _answered()
    club = current_club()
    newest = deciding.newest_member_id(club)  # before the matches, so that none is missed between the two
    matches = deciding.likely_matches(application)
    form = _verdict_form(matches)
    if form.validate_on_submit():
        verdicts = {each.id: _verdict(form[f"applicant-{each.id}"].data) for each in matches}
        with refusal_shown_on(form):
            approval = deciding.approve(
                current_actor(), application_id, verdicts, form.data["newest_seen"] or 0
            )
            _announce(approval)
            return see_other(".index")
        if _waiting(application_id) is None:
            return _answered()
    if _has_changed_since_shown(application):
        flash(gettext("This application has just changed. Check it again."), "warning")
        return see_other(".review", application_id=application_id)
    form["newest_seen"].data, form["newest_seen"].raw_data = newest, None
    return render_form(
        "features/joining/review.html",
        form,
        application=application,
        matches=matches,
        answers={applicant: answers_of(applicant, club) for applicant in matches},
    )


@pages.post("/<id:application_id>/refuse")
@requires(Permission.MANAGE_MEMBERS)
def refuse(application_id: int) -> ResponseReturnValue:
    if _waiting(application_id) is None or not deciding.refuse(current_actor(), [application_id]):
        return _answered()
    flash(gettext("The application is refused and deleted."))
    return see_other(".index")


def _has_changed_since_shown(application: Application) -> bool:
    """A correction replaces the applicants, so the verdicts are then about people who are gone."""
    judged = {name for name in request.form if name.startswith("applicant-")}
    return not judged <= {f"applicant-{each.id}" for each in application.applicants}


def _waiting(application_id: int) -> Application | None:
    """One that is gone gets a kinder answer than a 404, since another admin may have just dealt with it."""
    application = db.session.get(Application, application_id)
    if application and application.club_id != current_club().id:
        abort(404)
    return db.session.scalar(applying.waiting_in(current_club()).where(Application.id == application_id))


def _answered() -> ResponseReturnValue:
    flash(gettext("This application has already been answered or withdrawn."), "warning")
    return see_other(".index")


def _verdict_form(matches: Mapping[Applicant, list[Member]]) -> Form:
    """Where the roster has a likely match, nothing is chosen beforehand."""
    inputs: dict[str, object] = {
        "newest_seen": WholeNumberField("", 0, MAX_ID, required=False, widget=HiddenInput())
    }
    for applicant, members in matches.items():
        choices = {str(member.id): member.name for member in members}
        choices[Verdict.NEW.value] = gettext("Add as a new member")
        if len(matches) > 1:
            choices[Verdict.LEAVE_OUT.value] = gettext("Leave out")
        inputs[f"applicant-{applicant.id}"] = RadioField(
            applicant.name,
            [InputRequired(gettext("Say whether this is someone on the roster."))],
            choices=choices,
            default=None if members else Verdict.NEW.value,
        )
    form: Form = type("VerdictForm", (Form,), inputs)()
    return form


def _verdict(choice: str) -> Verdict | int:
    return int(choice) if choice.isdecimal() else Verdict(choice)


def _announce(approval: Approval) -> None:
    names = [member.name for member in approval.members]
    flash(gettext("Approved: %(names)s.", names=listed(names)))
    if approval.account is None:
        warning = gettext(
            "Their address already has an account, which they didn't sign in to, so it isn't linked. "
            "Their application's page has invitations for %(days)s days. "
            "After that, or if they have lost the page, invite them again.",
            days=INVITATION_DAYS,
        )
        flash(warning, "warning")
    elif mail_is_on():
        address, club = approval.account.email, current_club().name
        link = shareable_url("home.club", member=1)

        def tell() -> None:
            with suppress(Refusal):  # it is logged, and their own page says the same
                send_mail(address, "approved", club=club, names=names, link=link)

        after_answering(tell)
