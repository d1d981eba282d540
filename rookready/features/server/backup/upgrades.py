"""The backup that comes before an upgrade of the database."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rookready.base.database import db
from rookready.base.schema import BeforeUpgrade, Branch, is_behind
from rookready.features.server.backup.automatic import make_backup
from rookready.features.server.backup.checking import DamagedBackup, is_whole
from rookready.features.server.backup.folders import backups_in
from rookready.features.server.backup.saving import has_changed_since, has_clubs
from rookready.features.server.backup.state import State, backups_folder, changing_state
from rookready.sdk import Refusal

_FOR_EVER = -1


@contextmanager
def backing_up_first() -> Iterator[BeforeUpgrade]:
    """One backup covers all the upgrades inside. Other processes wait for them, and then find nothing to do."""
    state: State | None = None
    is_backed_up = False

    def back_up(branch: Branch) -> None:
        nonlocal state, is_backed_up
        try:
            state = state or held.enter_context(changing_state(_FOR_EVER))
            if not is_backed_up and is_behind(db.engine, branch) and has_clubs():
                if not _has_one_from_an_earlier_try():
                    make_backup(state, is_before_upgrade=True)
                is_backed_up = True
        except (OSError, DamagedBackup) as error:
            cause = error.strerror if isinstance(error, OSError) else "it was damaged when it was read back"
            raise Refusal(
                f"The database wasn't upgraded, since no backup could be made in {backups_folder()}: {cause}."
            ) from None

    with ExitStack() as held:
        yield back_up


def _has_one_from_an_earlier_try() -> bool:
    """An upgrade that fails is tried again at every start. Its backup serves until the data changes."""
    earlier = [backup for backup in backups_in(backups_folder()) if backup.is_before_upgrade]
    if not earlier:
        return False
    path = backups_folder() / earlier[0].name
    return not has_changed_since(path) and is_whole(path)
