"""Making backups and their copies when they are due, and telling the owner when either fails."""

import logging
from datetime import datetime, timedelta

from flask import current_app
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from rookready.base.database import db, utc_now
from rookready.base.mail import MailFailure
from rookready.base.web.mailing import mail_is_on, send_mail
from rookready.core.accounts.models import Account
from rookready.features.server.backup import second_folder
from rookready.features.server.backup.checking import check_or_delete
from rookready.features.server.backup.failures import Failure
from rookready.features.server.backup.folders import Backup, backups_in, thin_out
from rookready.features.server.backup.saving import has_changed_since, has_clubs, write_archive
from rookready.features.server.backup.state import BackupUnderWay, State, backups_folder, changing_state
from rookready.sdk import Refusal, gettext

log = logging.getLogger(__name__)

#: How long work that failed rests before it is tried again, unless the server is restarted.
RETRY_AFTER = timedelta(minutes=15)
#: How often a running server looks for changes that are in no backup yet.
CHANGES_SAVED_EVERY = timedelta(hours=1)
#: How long a page, and a server that is stopping, wait for a backup that is under way.
_PAGE_WAIT_SECONDS = 10
_STOP_WAIT_SECONDS = 60


def back_up_if_due() -> None:
    """Make the day's backup or one of the hour's changes, and catch up on whatever has failed."""
    if not has_clubs():
        return
    try:
        with changing_state(wait_seconds=0) as state:
            if not _is_resting("backup") and (state.failure or _is_due()):
                _try_to_back_up(state)
            if not _is_resting("copy"):
                _try_to_copy(state)
            _mail_failures(state)
    except BackupUnderWay:
        log.debug("Another process is seeing to the backups.")


def back_up_before_stopping() -> None:
    """A laptop may now be off for a week, so the evening's results go into a backup and onto the stick."""
    try:
        if not has_clubs():
            return
        with changing_state(_STOP_WAIT_SECONDS) as state:
            backups = backups_in(backups_folder())
            if not backups or has_changed_since(backups_folder() / backups[0].name):
                log.info("Backing up the latest changes before stopping.")
                _try_to_back_up(state)
            _try_to_copy(state)
    except BackupUnderWay:
        log.error("No last backup was made, since another one hasn't finished.")
    except OperationalError:  # a computer that shuts down may stop PostgreSQL first
        log.error("No last backup was made, since the database can't be reached.")


def back_up_now() -> State:
    """Make a backup and its copy. The state says whether either failed."""
    with changing_state(_PAGE_WAIT_SECONDS) as state:
        _try_to_back_up(state, is_manual=True)
        _try_to_copy(state)
    return state


def choose_second_folder(typed: str) -> State:
    """Copy the backups there from now on, beginning at once. Without a folder, stop copying."""
    if current_app.config["IS_DEMO"]:
        raise Refusal(gettext("The demo writes nothing outside its own folder."), "folder")
    with changing_state(_PAGE_WAIT_SECONDS) as state:
        state.second_folder = second_folder.prepare(typed) if typed else ""
        state.last_copied = ""
        if state.second_folder:
            earlier_copies = backups_in(second_folder.own_part_of(state.second_folder))
            state.last_number = max([state.last_number, *(copy.number for copy in earlier_copies)])
        _try_to_copy(state)
    return state


def make_backup(state: State, *, is_before_upgrade: bool = False, is_manual: bool = False) -> None:
    """Older backups are thinned out only once the new one has been read back."""
    folder = backups_folder()
    folder.mkdir(mode=0o700, exist_ok=True)
    number = max([state.last_number, *(backup.number for backup in backups_in(folder))]) + 1
    path = folder / Backup(number, utc_now(), is_before_upgrade, is_manual).name
    write_archive(path)
    check_or_delete(path)
    state.last_number = number
    state.failure = None
    try:
        thin_out(folder)
    except OSError as error:  # on Windows, one that is being downloaded
        log.error("An old backup can't be deleted yet: %s", error)


def _is_due() -> bool:
    backups = backups_in(backups_folder())
    if not backups or backups[0].made_at.date() != utc_now().date():
        return True
    if utc_now() - backups[0].made_at < CHANGES_SAVED_EVERY or _is_resting("comparison"):
        return False
    if has_changed_since(backups_folder() / backups[0].name):
        return True
    _rest("comparison", CHANGES_SAVED_EVERY)
    return False


def _try_to_back_up(state: State, *, is_manual: bool = False) -> None:
    try:
        make_backup(state, is_manual=is_manual)
    except Exception as error:  # whatever it is, the owner must hear of it
        log.exception("The backup failed.")
        state.failure = Failure.of(error, state.failure)
        _rest("backup")


def _try_to_copy(state: State) -> None:
    try:
        second_folder.catch_up(state)
    except Exception as error:
        if state.copy_failure is None:
            log.error("The backup wasn't copied to %s: %r", state.second_folder, error)
        state.copy_failure = Failure.of(error, state.copy_failure)
        if not isinstance(error, FileNotFoundError):  # looking for a stick costs nothing
            _rest("copy")
    else:
        state.copy_failure = None


def _mail_failures(state: State) -> None:
    failures = [failure for failure in (state.failure, state.copy_failure) if failure]
    if not mail_is_on() or all(failure.is_mailed for failure in failures) or _is_resting("mail"):
        return
    path = current_app.url_map.bind("").build("backups.index")
    link = current_app.config["BASE_URL"] + path
    was_sent = False
    for address in db.session.scalars(select(Account.email).where(Account.is_owner)).all():
        try:
            send_mail(address, "backup_failed", state=state, link=link)
            was_sent = True
        except MailFailure as failure:
            was_sent = was_sent or failure.may_have_arrived
    if not was_sent:
        _rest("mail")
        return
    for each in failures:
        each.is_mailed = True


def _rests() -> dict[str, tuple[datetime, datetime]]:
    """When each kind of work began to rest, and until when. A clock that is set back ends the rest."""
    rests: dict[str, tuple[datetime, datetime]] = current_app.extensions.setdefault(
        "rookready.backup_rests", {}
    )
    return rests


def _rest(work: str, length: timedelta = RETRY_AFTER) -> None:
    _rests()[work] = (utc_now(), utc_now() + length)


def _is_resting(work: str) -> bool:
    if work not in _rests():
        return False
    start, end = _rests()[work]
    return start <= utc_now() < end
