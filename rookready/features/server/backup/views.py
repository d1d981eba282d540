"""The owner's page of backups, and the warning on their home page."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from flask import Blueprint, flash, render_template, send_file
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from wtforms import StringField
from wtforms.validators import Length, Regexp

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.error_pages import error_page
from rookready.base.web.forms import Form, refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import see_other
from rookready.core.accounts import security_log
from rookready.core.accounts.forms import CurrentPasswordField
from rookready.core.accounts.logins import current_account
from rookready.core.accounts.service import confirm_password
from rookready.core.clubs.home_cards import home_card
from rookready.core.members.roster import clubs_of
from rookready.features.server.backup import automatic, folders
from rookready.features.server.backup.folders import Backup, backups_in
from rookready.features.server.backup.overview import overview_for
from rookready.features.server.backup.second_folder import own_part_of
from rookready.features.server.backup.state import backups_folder, read_state
from rookready.sdk import gettext, lazy_gettext

pages = Blueprint("backups", __name__, url_prefix="/server/backups")

_MAX_PATH = 500


class SecondFolderForm(Form):
    # Not a TextField, which would tidy away a double space in a folder's name.
    folder = StringField(
        lazy_gettext("Folder"),
        [
            Length(max=_MAX_PATH, message=lazy_gettext("Keep this to %(max)d characters or fewer.")),
            Regexp(r"[^\x00-\x1f]*\Z", message=lazy_gettext("A folder's path is one line of text.")),
        ],
        filters=[lambda typed: (typed or "").strip()],
        description=lazy_gettext(
            "Its whole path on the computer that runs Rook Ready, such as E:\\ or /Volumes/STICK. "
            "Leave it blank for no copies."
        ),
        render_kw={"autocapitalize": "none", "spellcheck": "false"},
    )


class DownloadForm(Form):
    password = CurrentPasswordField(lazy_gettext("Your password"))


class ListedBackup(NamedTuple):
    backup: Backup
    local_time: datetime
    size: int


@home_card(position=1)
@pages.app_template_global("backup_warning")
def _warning_card() -> Markup | None:
    account = current_account()
    if not account.is_owner:
        return None
    overview = overview_for(account)
    if not overview.needs_attention:
        return None
    return Markup(render_template("features/server/backup/_warning.html", overview=overview, links=True))


@pages.app_template_global()
def months_of_backups() -> int:
    return folders.KEPT_MONTHS


@pages.route("", methods=["GET", "POST"])
@requires(Permission.RUN_SERVER)
def index() -> ResponseReturnValue:
    form = SecondFolderForm(data={"folder": read_state().second_folder})
    if form.validate_on_submit():
        with refusal_shown_on(form):
            state = automatic.choose_second_folder(form.data["folder"])
            if not state.second_folder:
                flash(
                    gettext(
                        "Backups aren't copied to a second folder. Any earlier copies stay where they are."
                    )
                )
            elif not state.copy_failure:
                flash(gettext("Backups are now copied to %(folder)s.", folder=state.second_folder))
            return see_other(".index")
    overview = overview_for(current_account())
    second_folder = overview.state.second_folder
    return render_form(
        "features/server/backup/index.html",
        form,
        overview=overview,
        listed=_listed(overview.backups),
        folder=backups_folder(),
        copies=own_part_of(second_folder) if second_folder else None,
        kept={"days": folders.KEPT_DAYS, "weeks": folders.KEPT_WEEKS, "months": folders.KEPT_MONTHS},
    )


@pages.post("/make")
@requires(Permission.RUN_SERVER)
def make() -> ResponseReturnValue:
    with refusal_flashed():
        if not automatic.back_up_now().failure:
            flash(gettext("A backup was made, and checked by reading it back."))
    return see_other(".index")


@pages.route("/<id:backup_number>", methods=["GET", "POST"])
@requires(Permission.RUN_SERVER)
def download(backup_number: int) -> ResponseReturnValue:
    found = _listed([each for each in backups_in(backups_folder()) if each.number == backup_number])
    if not found:
        advice = gettext("Older backups are thinned out. Go back, reload the page and choose another.")
        return error_page(404, gettext("That backup isn't here"), advice)
    form = DownloadForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            confirm_password(current_account(), form.data["password"], "password")
            security_log.record("Backup downloaded", current_account())
            path = backups_folder() / found[0].backup.name
            response = send_file(path, "application/zip", as_attachment=True, conditional=False, max_age=0)
            response.headers["Cache-Control"] = "no-store"
            return response
    return render_form("features/server/backup/download.html", form, chosen=found[0])


def _listed(backups: list[Backup]) -> list[ListedBackup]:
    """Times are shown as in the owner's club."""
    clubs = clubs_of(current_account())
    zone = ZoneInfo(clubs[0].time_zone) if clubs else UTC
    listed = []
    for backup in backups:
        with suppress(FileNotFoundError):  # it has just been thinned out
            size = (backups_folder() / backup.name).stat().st_size
            listed.append(ListedBackup(backup, backup.made_at.replace(tzinfo=UTC).astimezone(zone), size))
    return listed
