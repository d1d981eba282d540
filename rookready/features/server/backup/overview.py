"""How the backups stand, for the owner's pages."""

from dataclasses import dataclass
from datetime import timedelta

from babel.dates import format_timedelta
from flask_babel import get_locale

from rookready.base.database import utc_now
from rookready.core.accounts.models import Account
from rookready.features.server.backup.folders import Backup, backups_in
from rookready.features.server.backup.state import State, backups_folder, read_state
from rookready.sdk import gettext

#: A running server makes one every day, so after this long something is wrong even if nothing has failed.
_OVERDUE_AFTER = timedelta(days=2)


@dataclass(frozen=True)
class Overview:
    #: Newest first.
    backups: list[Backup]
    state: State
    is_overdue: bool

    @property
    def needs_attention(self) -> bool:
        return bool(self.state.failure or self.state.copy_failure or self.is_overdue)

    @property
    def headline(self) -> str:
        if not self.backups:
            return gettext("There is no backup yet.")
        age = utc_now() - self.backups[0].made_at
        if age < timedelta(0):
            return gettext("The last backup is dated in the future. Check this computer's clock.")
        if age < timedelta(minutes=1):
            return gettext("The last backup was made just now.")
        ago = format_timedelta(-age, threshold=1, add_direction=True, locale=get_locale() or "en")
        return gettext("The last backup was made %(ago)s.", ago=ago)


def overview_for(owner: Account) -> Overview:
    backups = backups_in(backups_folder())
    waiting_since = backups[0].made_at if backups else owner.created_at
    return Overview(backups, read_state(), utc_now() - waiting_since > _OVERDUE_AFTER)
