"""The admin's page for the public site."""

from flask import Blueprint, Response, abort, flash, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other, shareable_url
from rookready.base.web.size_limits import takes_uploads
from rookready.core.clubs.current import current_actor, current_club
from rookready.core.clubs.extras import PUBLIC_SITE
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.clubs.public_sources import JOINING_PATH
from rookready.features.public.models import Part
from rookready.features.public.service import save_site, set_logo, stored_or_new_site
from rookready.features.public.settings_form import SiteForm, form_as_stored
from rookready.sdk import gettext

pages = Blueprint("public_settings", __name__, url_prefix=f"{CLUB_PREFIX}/settings/public-site")
pages.before_request(PUBLIC_SITE.require)

#: More than a logo may be, so that a phone's photo is refused beside its field and the typed text is kept.
_MAX_FORM_BYTES = 30_000_000


@pages.route("", methods=["GET", "POST"])
@requires(Permission.MANAGE_CLUB)
@takes_uploads(_MAX_FORM_BYTES)
def edit() -> ResponseReturnValue:
    from rookready.features.public.logo import clean_logo  # Pillow is slow to import

    club = current_club()
    form = SiteForm() if request.method == "POST" else _as_stored()
    form_edit = FormEdit(form, _as_stored)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            upload = request.files.get("logo")
            new_logo = clean_logo(upload.stream) if upload else None
            with form_edit.caught_up():
                save_site(current_actor(), form.details())
                if new_logo or form.removes_logo.data:
                    set_logo(current_actor(), new_logo)
            flash(gettext("The changes are saved."))
            return see_other(".edit")
    return render_form(
        "features/public/settings.html",
        form,
        site=stored_or_new_site(club),
        parts=list(Part),
        link=shareable_url("public.front"),
        has_joining_link=JOINING_PATH.of(club) is not None,
    )


def _as_stored() -> SiteForm:
    return form_as_stored(stored_or_new_site(current_club()))


@pages.get("/logo.png")
@requires(Permission.MANAGE_CLUB)
def logo() -> ResponseReturnValue:
    """The admin sees the logo before it is public."""
    return Response(stored_or_new_site(current_club()).logo or abort(404), mimetype="image/png")
