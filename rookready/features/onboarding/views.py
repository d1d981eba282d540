from flask import Blueprint, flash
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError
from wtforms import RadioField
from wtforms.validators import Optional

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.web.error_pages import error_page
from rookready.base.web.forms import TextField, refusal_shown_on, render_form
from rookready.base.web.navigation import see_other
from rookready.core.accounts.forms import NewAccountForm
from rookready.core.accounts.logins import current_account, sign_in
from rookready.core.accounts.set_up_links import set_up_link_works
from rookready.core.clubs.forms import ClubForm
from rookready.core.clubs.models import MAX_SLUG
from rookready.core.languages import sets_own_language
from rookready.core.members.names import MAX_NAME_PART
from rookready.features.onboarding import service
from rookready.features.onboarding.club_kinds import STARTS, what_it_turns_on
from rookready.sdk import ChoiceField, ClubKind, gettext, lazy_gettext

pages = Blueprint("onboarding", __name__)


class NewClubForm(ClubForm):
    slug = TextField(
        lazy_gettext("Short name for links"),
        MAX_SLUG,
        description=lazy_gettext(
            "Lower-case letters, digits and hyphens. Leave it blank to have it made from the name."
        ),
        render_kw={"autocapitalize": "none"},
    )
    kind = RadioField(
        lazy_gettext("What kind of club is it?"),
        [Optional(strip_whitespace=False)],
        description=lazy_gettext(
            "You can change all of this in Settings. Whichever you choose, nothing is made public."
        ),
    )

    def __init__(self) -> None:
        super().__init__()
        self.kind.choices = {kind.value: str(start.label) for kind, start in STARTS.items()}

    def hint_for(self, answer: str) -> str:
        return what_it_turns_on(ClubKind(answer))

    def details(self) -> service.NewClub:
        data = self.data
        kind = ClubKind(data["kind"]) if data["kind"] else None
        return service.NewClub(data["name"], data["slug"].lower(), data["time_zone"], kind)


class OwnerForm(NewAccountForm):
    your_name = TextField(
        lazy_gettext("Your name"),
        MAX_NAME_PART,
        lazy_gettext("Enter your name."),
        render_kw={"autocomplete": "name"},
    )


class OwnerOfNewClubForm(OwnerForm, NewClubForm):
    pass


class OwnerOfExistingClubForm(OwnerForm):
    club = ChoiceField(
        lazy_gettext("Your club"),
        description=lazy_gettext("You become its admin, and can create more clubs later."),
    )


@pages.route("/set-up/<token>", methods=["GET", "POST"])
@requires(Permission.PUBLIC)
def set_up(token: str) -> ResponseReturnValue:
    if not set_up_link_works(token):
        advice = gettext(
            "It works once, for a day. If no account was made with it, restart the server for a new link."
        )
        return error_page(404, gettext("This set-up link no longer works"), advice)
    clubs = {club.slug: club for club in service.all_clubs()}
    form = OwnerOfExistingClubForm() if clubs else OwnerOfNewClubForm()
    if isinstance(form, OwnerOfExistingClubForm):
        form.club.offer({slug: club.name for slug, club in clubs.items()})
    if form.validate_on_submit():
        with refusal_shown_on(form):
            data = form.data
            chosen = form.details() if isinstance(form, NewClubForm) else clubs[data["club"]]
            account, club = service.set_up(token, data["your_name"], data["email"], data["password"], chosen)
            sign_in(account)
            return see_other("home.club", slug=club.slug)
    return render_form("features/onboarding/set_up.html", form, token=token)


@pages.route("/new-club", methods=["GET", "POST"])
@requires(Permission.CREATE_CLUB)
def new_club() -> ResponseReturnValue:
    form = NewClubForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            club = service.found_club(current_account(), form.details())
            flash(gettext("%(club)s is ready, and you are its admin.", club=club.name))
            return see_other("home.club", slug=club.slug)
    return render_form("features/onboarding/new_club.html", form)


@pages.get("/healthz")
@requires(Permission.PUBLIC)
@sets_own_language
def health() -> ResponseReturnValue:
    plain = {"Content-Type": "text/plain; charset=utf-8"}
    try:
        db.session.execute(select(1))
    except SQLAlchemyError:
        return "The database can't be reached.\n", 503, plain
    return "ok\n", plain
