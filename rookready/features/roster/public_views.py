"""Public names, and consent to a public rating. These pages answer even while the club has nothing public."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from wtforms import RadioField

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.web.forms import Form, refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, htmx, search_text, see_other
from rookready.base.web.paging import page_of, requested_page
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.extras import PUBLIC_SITE
from rookready.core.events.models import Event
from rookready.core.members.age_groups import is_child
from rookready.core.members.current import private_member_or_403
from rookready.core.members.log_actions import NAME_CHOICES, NAME_FORMS
from rookready.core.members.models import Member
from rookready.core.members.public import choices
from rookready.core.members.public.models import NameForm, Voice
from rookready.core.members.public_names import (
    PublicName,
    counts,
    default_form,
    may_decide,
    name_in_form,
    public_name_of,
    public_names_by_member,
)
from rookready.core.members.roster import member_ids_by_name, people_among
from rookready.sdk import gettext, lazy_gettext, ngettext
from rookready.sdk.text import fold

pages = Blueprint("public_names", __name__, url_prefix=f"{CLUB_PREFIX}/members")

_NO_CHOICE = "none"
_PAGE_SIZE = 100


class PublicNameForm(Form):
    form = RadioField(lazy_gettext("Show the name as"))


@pages.app_template_global()
def has_public_pages() -> bool:
    club = current_club()
    shared = select(Event.id).where(Event.club_id == club.id, Event.public_token.is_not(None))
    return PUBLIC_SITE.is_on(club) or db.session.scalar(shared.limit(1)) is not None


@pages.app_template_global()
def shown_public_name(member: Member) -> PublicName | None:
    """What a profile reports. It is left out until the club has a public page, or something has been chosen."""
    if member.erased_on:
        return None
    name = public_name_of(member)
    return name if name.choices or has_public_pages() or choices.standing_consent(member) else None


@pages.get("/<id:member_id>/public")
@requires(Permission.VIEW_CLUB)
def show(member_id: int) -> ResponseReturnValue:
    name = public_name_of(private_member_or_403(member_id))
    voice = _voice(name.member)
    return _member_page(name, voice, _name_form(name, voice))


@pages.post("/<id:member_id>/public")
@requires(Permission.VIEW_CLUB)
def choose(member_id: int) -> ResponseReturnValue:
    name = public_name_of(private_member_or_403(member_id))
    voice = _voice(name.member)
    if voice is None:
        abort(403)
    form = _name_form(name, voice)
    if form.validate_on_submit():
        chosen = None if form.form.data == _NO_CHOICE else NameForm(form.form.data)
        with refusal_shown_on(form):
            choices.choose_name(current_actor(), name.member, voice, chosen)
            if chosen in (None, public_name_of(name.member).form):
                flash(gettext("Your choice is saved."))
            else:
                flash(gettext("Your choice is saved, but a more private one still applies."), "warning")
            return see_other(".show", member_id=member_id)
    return _member_page(name, voice, form)


@pages.post("/<id:member_id>/public/rating")
@requires(Permission.VIEW_CLUB)
def agree(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    if member_id not in current_viewer().family:
        abort(403)
    with refusal_flashed():
        choices.agree_to_public_rating(current_actor(), member)
        flash(gettext("Consent is given."))
    return see_other(".show", member_id=member_id)


@pages.post("/<id:member_id>/public/rating/withdraw")
@requires(Permission.VIEW_CLUB)
def withdraw(member_id: int) -> ResponseReturnValue:
    choices.withdraw_rating_consent(current_actor(), private_member_or_403(member_id))
    flash(gettext("Consent is withdrawn, and the rating is not public."))
    return see_other(".show", member_id=member_id)


@pages.get("/public-names")
@requires(Permission.MANAGE_MEMBERS)
def index() -> ResponseReturnValue:
    club = current_club()
    today = club.today()
    shown = request.args.get("show")
    # Former members are listed too, since their names stay in the tables of past events.
    ids = member_ids_by_name(club, fold(search_text()).split(), current_only=False)
    by_member = public_names_by_member(club, ids)
    names = [by_member[member_id] for member_id in ids if not by_member[member_id].member.erased_on]
    markable = {name.member.id for name in names if choices.can_be_marked(name, today)}
    if shown == "unknown-age":
        names = [name for name in names if name.member.id in markable]
    page = page_of(names, requested_page(), _PAGE_SIZE)
    on_page = {name.member.id for name in page.items}
    return render_template(
        "features/roster/_public_names.html" if htmx else "features/roster/public_names.html",
        page=page,
        people=people_among(club, on_page),
        markable=markable & on_page,
        reasons={name.member.id: _reason(name) for name in page.items},
    )


@pages.post("/public-names")
@requires(Permission.MANAGE_MEMBERS)
def mark_adults() -> ResponseReturnValue:
    club = current_club()
    sent = set(request.form.getlist("member"))
    ticked = [each for each in member_ids_by_name(club, current_only=False) if str(each) in sent]
    marked = choices.mark_adults(current_actor(), ticked)
    if not ticked:
        flash(gettext("Tick the members who are adults first."), "error")
    if marked:
        flash(
            ngettext("%(num)s member is marked as an adult.", "%(num)s members are marked as adults.", marked)
        )
    if left := len(ticked) - marked:
        message = ngettext(
            "%(num)s member was left out, since their age or a choice of name is now on record.",
            "%(num)s members were left out, since their age or a choice of name is now on record.",
            left,
        )
        flash(message, "warning")
    return see_other(".index")


def _voice(member: Member) -> Voice | None:
    """An admin speaks for their own family as anyone does, unless they ask to act as the admin."""
    family = choices.family_voice(member, current_actor().account_id, current_club().today())
    if current_viewer().can(Permission.MANAGE_MEMBERS) and (not family or request.args.get("as") == "admin"):
        return Voice.ADMIN
    return family


def _name_form(name: PublicName, voice: Voice | None) -> PublicNameForm:
    member, today = name.member, current_club().today()
    forms = list(NameForm)
    if not voice or not choices.may_choose_full_name(member, voice, today):
        forms.remove(NameForm.FULL)
    own = name.choices.get(voice) if voice else None
    if choices.replaces_guardians_choice(name, voice, today):
        own = own or name.choices[Voice.GUARDIAN]
    form = PublicNameForm(form=own.form.value if own and counts(own, member, today) else _NO_CHOICE)
    options = [(each.value, _option(member, each, voice)) for each in forms]
    default = name_in_form(member, default_form(member, today)) or gettext("hidden")
    form.form.choices = [
        *options,
        (_NO_CHOICE, gettext("No preference (the default is %(name)s)", name=default)),
    ]
    return form


def _option(member: Member, form: NameForm, voice: Voice | None) -> str:
    name = name_in_form(member, form) or gettext("hidden")
    if form is NameForm.HIDDEN:
        return gettext("Hidden: a number instead, such as “Player 2”")
    if form is NameForm.INITIAL:
        return gettext("First name and initial: %(name)s", name=name)
    if voice is Voice.ADMIN and not member.born:
        return gettext("Full name, as they are an adult: %(name)s", name=name)
    return gettext("Full name: %(name)s", name=name)


def _member_page(name: PublicName, voice: Voice | None, form: PublicNameForm) -> ResponseReturnValue:
    member, club = name.member, current_club()
    today = club.today()
    consents = choices.rating_consents_of(member)
    return render_form(
        "features/roster/public_name.html",
        form,
        member=member,
        name=name,
        voice=voice,
        replaces_guardians_choice=choices.replaces_guardians_choice(name, voice, today),
        choices=[
            (NAME_CHOICES[choice.voice], NAME_FORMS[choice.form], choice)
            for choice in name.choices.values()
            if counts(choice, member, today)
        ],
        asks_about_rating=bool(consents) or (PUBLIC_SITE.is_on(club) and club.ratings_are_open),
        consents=consents,
        standing=choices.standing_consent(member),
        may_agree=may_decide(member, current_actor().account_id, today),
    )


def _reason(name: PublicName) -> str:
    """Why the name is shown as it is."""
    member, today = name.member, current_club().today()
    for voice in Voice:
        choice = name.choices.get(voice)
        if choice and choice.form is name.form and counts(choice, member, today):
            is_mark = voice is Voice.ADMIN and choice.form is NameForm.FULL
            return gettext("Marked as an adult") if is_mark else str(NAME_CHOICES[voice].text)
    if is_child(member, today):
        return gettext("The default for a child")
    return gettext("The default for an adult") if member.born else gettext("Age not known")
