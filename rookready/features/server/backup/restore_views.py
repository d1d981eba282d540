"""Restoring a backup in place of setting up. The set-up link is the permission to do it."""

from typing import Any

from flask import Blueprint, abort, flash, make_response
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField, FileRequired
from werkzeug.datastructures import FileStorage
from wtforms import BooleanField

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db, transaction
from rookready.base.web.error_pages import error_page
from rookready.base.web.forms import Form, refusal_shown_on, render_form
from rookready.base.web.navigation import see_other
from rookready.base.web.size_limits import takes_uploads
from rookready.core.accounts.service import has_owner
from rookready.core.accounts.set_up_links import set_up_link_works, store_set_up_link
from rookready.core.jobs.queue import job_queue
from rookready.core.jobs.uploads import MAX_UPLOAD_BYTES
from rookready.core.plugins.registry import plugin_registry
from rookready.features.server.backup import tasks
from rookready.features.server.backup.contents import Manifest
from rookready.features.server.backup.restoring import MissingPlugins, restore_file
from rookready.features.server.backup.saving import has_clubs
from rookready.sdk import Refusal, gettext, lazy_gettext
from rookready.sdk.text import listed, tidy

pages = Blueprint("restore", __name__)

#: A real backup unpacks to about ten times its size.
_MAX_UNPACKED_BYTES = 20 * MAX_UPLOAD_BYTES


class RestoreForm(Form):
    file = FileField(
        lazy_gettext("Backup file"),
        [FileRequired(lazy_gettext("Choose a backup's zip file."))],
        render_kw={"accept": ".zip"},
    )
    skip_missing = BooleanField(lazy_gettext("Leave out the data of plugins that aren't installed"))


@pages.url_value_preprocessor
def _require_the_link(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    """This runs before the form is read, so that no stranger's upload is."""
    if not values or not set_up_link_works(values["token"]):
        advice = gettext(
            "If the backup has been restored, sign in as you did before. If not, restart the server for a new link."
        )
        abort(make_response(error_page(404, gettext("This set-up link no longer works"), advice)))


@pages.route("/set-up/<token>/restore", methods=["GET", "POST"])
@requires(Permission.PUBLIC)
@takes_uploads(MAX_UPLOAD_BYTES)
def upload(token: str) -> ResponseReturnValue:
    if has_clubs():
        advice = gettext(
            "A backup can be restored only where there is no club yet, so nothing is overwritten."
        )
        return error_page(409, gettext("There is already a club here"), advice)
    form = RestoreForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            manifest = _restore(form.data["file"], form.data["skip_missing"])
            return _what_comes_next(token, manifest)
    megabytes = MAX_UPLOAD_BYTES // 1_000_000
    return render_form("features/server/backup/restore.html", form, token=token, megabytes=megabytes)


def _restore(file: FileStorage, skip_missing: bool) -> Manifest:
    # On PostgreSQL, the restore and this request's own reads would wait for each other.
    db.session.rollback()
    try:
        manifest = restore_file(
            db.engine,
            file.stream,
            tidy(file.filename or "")[:100],
            plugin_registry().branches().values(),
            skip_missing=skip_missing,
            max_unpacked_bytes=_MAX_UNPACKED_BYTES,
        )
    except MissingPlugins as missing:
        message = gettext(
            "Nothing was restored. The backup has data of a plugin that isn't installed here: %(tables)s. "
            "Install the plugin first, or tick this box and choose the file again.",
            tables=listed(missing.tables),
        )
        raise Refusal(message, "skip_missing") from None
    except Refusal as refusal:
        raise Refusal(str(refusal), "file") from None
    job_queue().add(tasks.back_up)
    return manifest


def _what_comes_next(token: str, manifest: Manifest) -> ResponseReturnValue:
    tables = manifest["tables"]
    flash(
        gettext(
            "The backup of %(time)s is restored. Clubs: %(clubs)s. Members: %(members)s. Games: %(games)s.",
            time=manifest["made_at"],
            clubs=tables["clubs"]["rows"],
            members=tables["members"]["rows"],
            games=tables["games"]["rows"],
        )
    )
    if not has_owner():
        with transaction():
            store_set_up_link(token)
        flash(gettext("It has no owner's account, so make yours now."))
        return see_other("onboarding.set_up", token=token)
    flash(
        gettext(
            "Sign in with the password that you had then. Afterwards, choose the second folder for backups "
            "again, and erase anyone who has been erased since."
        )
    )
    return see_other("accounts.login")
