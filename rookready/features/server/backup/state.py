"""What this computer remembers about its backups. It is in a file of its own, so it never travels in one."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from flask import current_app

from rookready.features.server.backup.drafts import replacing
from rookready.features.server.backup.failures import Failure
from rookready.sdk import Refusal, gettext

log = logging.getLogger(__name__)

#: A full disk is just when a failure must be remembered, so a state that can't be saved stays in memory.
_UNSAVED = "rookready.unsaved_backup_state"


@dataclass
class State:
    second_folder: str = ""
    #: The highest number that a backup has had. It counts on even if someone empties the folder.
    last_number: int = 0
    #: The name of the newest backup that has reached the second folder.
    last_copied: str = ""
    failure: Failure | None = None
    copy_failure: Failure | None = None


class BackupUnderWay(Refusal):
    def __init__(self) -> None:
        super().__init__(gettext("A backup is being made just now. Try again in a minute."))


def data_folder() -> Path:
    folder: Path = current_app.config["DATA_DIR"]
    return folder


def backups_folder() -> Path:
    return data_folder() / "backups"


def read_state() -> State:
    try:
        stored = current_app.extensions.get(_UNSAVED) or json.loads(_state_file().read_bytes())
        state = State(**stored)
        return replace(
            state,
            failure=Failure(**stored["failure"]) if state.failure else None,
            copy_failure=Failure(**stored["copy_failure"]) if state.copy_failure else None,
        )
    except FileNotFoundError:
        return State()
    except (OSError, ValueError, TypeError) as error:
        log.error("%s can't be read, so choose any second folder again: %s", _state_file(), error)
        return State()


@contextmanager
def changing_state(wait_seconds: float) -> Iterator[State]:
    """The state, saved afterwards. One thread of one process has it at a time, and only that one touches backups."""
    from filelock import FileLock, Timeout  # slow to import

    lock = FileLock(data_folder() / "backups.lock", mode=0o600)
    try:
        lock.acquire(timeout=wait_seconds)
    except Timeout:
        raise BackupUnderWay from None
    try:
        state = read_state()
        before = asdict(state)
        try:
            yield state
        finally:
            if asdict(state) != before or _UNSAVED in current_app.extensions:
                _save(state)
    finally:
        lock.release()


def _save(state: State) -> None:
    try:
        with replacing(_state_file()) as file:
            file.write(json.dumps(asdict(state), indent=1).encode())
    except OSError as error:
        log.error("%s can't be written: %s", _state_file(), error.strerror)
        current_app.extensions[_UNSAVED] = asdict(state)
    else:
        current_app.extensions.pop(_UNSAVED, None)


def _state_file() -> Path:
    return data_folder() / "backups.json"
