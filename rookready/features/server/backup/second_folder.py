"""Copies of the backups in a second folder, such as one on a stick."""

import errno
import hashlib
import shutil
import tempfile
from pathlib import Path

from flask import current_app

from rookready.features.server.backup.checking import check_or_delete, is_whole
from rookready.features.server.backup.drafts import replacing
from rookready.features.server.backup.failures import Failure
from rookready.features.server.backup.folders import Backup, backups_in, thin_out, worth_keeping
from rookready.features.server.backup.state import State, backups_folder, data_folder
from rookready.sdk import Refusal, gettext


def own_part_of(second_folder: str) -> Path:
    """Each installation has its own folder in there, so that none thins out another's backups."""
    installation = f"{current_app.config['SECRET_KEY']} {data_folder().resolve()}"
    return Path(second_folder) / f"rookready-{hashlib.sha256(installation.encode()).hexdigest()[:8]}"


def prepare(typed: str) -> str:
    """Make this installation's part of the folder, and return the folder's whole path."""
    try:
        folder = Path(typed.strip('"')).expanduser()  # Windows copies a path with quotes around it
        if not folder.is_absolute():
            raise Refusal(gettext("Give the folder's whole path, as in the examples."), "folder")
        if not folder.is_dir():
            message = gettext("The computer that runs Rook Ready has no such folder. Make it, or plug it in.")
            raise Refusal(message, "folder")
        if folder.resolve().is_relative_to(data_folder().resolve()):
            message = gettext("That is in Rook Ready's own data folder. Choose one on another disk.")
            raise Refusal(message, "folder")
        own_part = own_part_of(str(folder))
        own_part.mkdir(mode=0o700, exist_ok=True)
        tempfile.TemporaryFile(dir=own_part).close()
    except (OSError, RuntimeError) as error:  # the second is for a `~name` that is nobody's
        raise Refusal(Failure.of(error).reason, "folder") from None
    return str(folder)


def catch_up(state: State) -> None:
    """Copy what the second folder lacks. It is left alone, and may be unplugged, while it has the newest."""
    here = backups_in(backups_folder())
    if not state.second_folder or not here or state.last_copied == here[0].name:
        return
    target = own_part_of(state.second_folder)
    # Making it again could put the copies in an empty mount point, on the very disk that they should outlive.
    if not target.is_dir():
        raise FileNotFoundError(errno.ENOENT, "The folder is missing")
    there = backups_in(target)
    wanted = worth_keeping({*here, *there})
    newest, *older = here
    if newest not in there:
        _copy(newest, target)
    for backup in older:
        # An old backup that has been damaged must not hold up the others.
        if backup in wanted and backup not in there and is_whole(backups_folder() / backup.name):
            _copy(backup, target)
    thin_out(target)
    state.last_copied = newest.name


def _copy(backup: Backup, folder: Path) -> None:
    with (backups_folder() / backup.name).open("rb") as original, replacing(folder / backup.name) as copy:
        shutil.copyfileobj(original, copy)
    check_or_delete(folder / backup.name)
