"""The automatic backups in a folder: what they are called, and which of them are kept."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

KEPT_NEWEST = 3
KEPT_DAYS = 7
KEPT_WEEKS = 5
KEPT_MONTHS = 12
KEPT_UPGRADES = 3
KEPT_MANUAL = 3

_TIME_FORMAT = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"rookready-([0-9-]{17})-no([1-9][0-9]{0,8})(-before-upgrade)?(-manual)?\.zip")


@dataclass(frozen=True, order=True)
class Backup:
    #: Backups are numbered as they are made, so that their order doesn't depend on the clock being right.
    number: int
    #: In UTC.
    made_at: datetime
    is_before_upgrade: bool = False
    #: Whether the owner chose “Back up now”.
    is_manual: bool = False

    @property
    def name(self) -> str:
        ending = "-before-upgrade" if self.is_before_upgrade else ""
        ending += "-manual" if self.is_manual else ""
        return f"rookready-{self.made_at:{_TIME_FORMAT}}-no{self.number}{ending}.zip"


def backups_in(folder: Path) -> list[Backup]:
    """The folder's automatic backups, newest first. A file with any other name isn't ours."""
    found = []
    for path in folder.glob("rookready-*.zip"):
        match = _NAME.fullmatch(path.name)
        if match and path.is_file():
            with suppress(ValueError):  # no such day
                made_at = datetime.strptime(match[1], _TIME_FORMAT)  # noqa: DTZ007
                found.append(Backup(int(match[2]), made_at, bool(match[3]), bool(match[4])))
    return sorted(found, reverse=True)


def worth_keeping(backups: Iterable[Backup]) -> set[Backup]:
    """The newest few, and the first of each recent day, week and month.

    Only periods that have a backup count, and today's date plays no part. So neither a long pause nor a wrong
    clock can make them all look old.
    """
    newest_first = sorted(backups, reverse=True)
    monthly = _first_of_each(_month, newest_first, KEPT_MONTHS)
    kept_months = {_month(backup) for backup in monthly}
    # These go with their month too, or an erased name could stay for ever.
    upgrades = [each for each in newest_first if each.is_before_upgrade and _month(each) in kept_months]
    daily = _first_of_each(_day, newest_first, KEPT_DAYS)
    kept_days = {_day(backup) for backup in daily}
    # One that was made before a risky change must outlast the hourly ones that follow it.
    manual = [each for each in newest_first if each.is_manual and _day(each) in kept_days]
    return {
        *newest_first[:KEPT_NEWEST],
        *manual[:KEPT_MANUAL],
        *daily,
        *_first_of_each(_week, newest_first, KEPT_WEEKS),
        *monthly,
        *upgrades[:1],
        *_first_of_each(_day, upgrades, KEPT_UPGRADES),
    }


def thin_out(folder: Path) -> None:
    backups = backups_in(folder)
    for backup in set(backups) - worth_keeping(backups):
        (folder / backup.name).unlink(missing_ok=True)


def _first_of_each(
    period_of: Callable[[Backup], Hashable], newest_first: Sequence[Backup], periods: int
) -> list[Backup]:
    """A period's first backup is kept, so that one made after a mistake never replaces the one from before it."""
    firsts: dict[Hashable, Backup] = {}
    for backup in newest_first:
        period = period_of(backup)
        if period not in firsts and len(firsts) == periods:
            break
        firsts[period] = backup
    return list(firsts.values())


def _day(backup: Backup) -> Hashable:
    return backup.made_at.date()


def _week(backup: Backup) -> Hashable:
    return backup.made_at.isocalendar()[:2]


def _month(backup: Backup) -> Hashable:
    return backup.made_at.year, backup.made_at.month
