"""Starting tonight, a section's settings, and sharing an event."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other, shareable_url
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Event, Section
from rookready.core.events.round_in_play import round_in_play
from rookready.core.events.split_parts import split_parts
from rookready.features.hall import set_up
from rookready.features.hall.exports import trf_warning
from rookready.features.hall.forms import SettingsForm
from rookready.features.hall.wall import name_previews
from rookready.sdk import Refusal, gettext

pages = Blueprint("set_up", __name__, url_prefix=CLUB_PREFIX)


@pages.app_template_global()
def public_link(event: Event) -> str | None:
    return shareable_url("wall.public", link=event.public_token) if event.public_token else None


@pages.app_template_global()
def qr_code(text: str, title: str | None = None) -> Markup:
    import segno  # slow to import

    if text.startswith("/"):  # no phone could open it
        return Markup()
    title = title or gettext("QR code of the public link")
    return Markup(
        segno.make(text, micro=False).svg_inline(omitsize=True, light="#fff", svgclass="qr", title=str(title))
    )


@pages.post("/tonight")
@requires(Permission.RUN_EVENTS)
def tonight() -> ResponseReturnValue:
    try:
        event = set_up.start_tonight(current_actor())
    except Refusal as refusal:
        flash(str(refusal), "error")
        return see_other("events.index")
    if split_parts(event):
        return see_other("together.boards" if event.games else "splits.sections", event_id=event.id)
    section = event.sections[0]
    return see_other("desk.show" if section.paired_rounds else "players.check_in", section_id=section.id)


@pages.route("/sections/<id:section_id>/pairing", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def settings(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    form = SettingsForm(current_club(), section)
    edit = FormEdit(form, lambda: SettingsForm(current_club(), section, formdata=None))
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with edit.caught_up():
                set_up.save_settings(current_actor(), section, form.settings())
            flash(gettext("The settings are saved."))
            return see_other("desk.show" if section.entries else "players.check_in", section_id=section_id)
    warning = rules_of(section).set_up_warning(section)
    return render_form("features/hall/settings.html", form, section=section, warning=warning)


@pages.get("/sections/<id:section_id>/share")
@requires(Permission.RUN_EVENTS)
def share(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    in_play = round_in_play(current_club(), section)
    return render_template(
        "features/hall/share.html",
        section=section,
        round=in_play,
        trf_warning=trf_warning(section, most_named=2),
        public_parts=name_previews(current_club(), section.event),
    )


@pages.post("/sections/<id:section_id>/public-link")
@requires(Permission.RUN_EVENTS)
def public(section_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Section, section_id).event
    set_up.set_public(current_actor(), event, "revoke" not in request.form)
    if event.public_token:
        flash(gettext("The public link works now."))
    else:
        flash(gettext("The link is revoked, and will never work again."))
    return see_other(".share", section_id=section_id)
