"""How the installation is doing. The owner is told a failure's details only for clubs of which they are an admin."""

import shutil
from dataclasses import dataclass
from datetime import datetime, timedelta

from flask import current_app
from sqlalchemy import select

from rookready.base.access.permissions import Permission
from rookready.base.database import db, utc_now
from rookready.core.accounts.models import Account
from rookready.core.clubs.models import Club
from rookready.core.jobs.models import JobRow, JobStatus
from rookready.core.jobs.queue import job_queue
from rookready.core.jobs.service import job_as_seen
from rookready.core.members.roster import clubs_of, viewer_for
from rookready.core.plugins.registry import installed_plugins
from rookready.core.plugins.service import plugin_statuses

LOW_DISK_BYTES = 500_000_000
FAILED_JOB_DAYS = 7
#: A worker reports every minute.
_WORKER_SILENCE = timedelta(minutes=3)


@dataclass(frozen=True)
class Disk:
    free: int
    total: int

    @property
    def is_low(self) -> bool:
        return self.free < LOW_DISK_BYTES


@dataclass(frozen=True)
class Failure:
    #: Blank for a job whose title the owner may not see.
    title: str
    #: None for a plugin that failed to load, which concerns every club.
    club: Club | None
    detail: str


@dataclass(frozen=True)
class Jobs:
    worker_seen_at: datetime | None
    waiting: int
    running: int
    failures: list[Failure]

    @property
    def has_worker(self) -> bool:
        """Workers that are all busy don't report, but their jobs do."""
        if self.running:
            return True
        return self.worker_seen_at is not None and utc_now() - self.worker_seen_at < _WORKER_SILENCE


def disk_space() -> Disk:
    usage = shutil.disk_usage(current_app.config["DATA_DIR"])
    return Disk(usage.free, usage.total)


def job_status(owner: Account) -> Jobs:
    is_unfinished = JobRow.status.in_([JobStatus.WAITING, JobStatus.RUNNING])
    is_recent = JobRow.created_at > utc_now() - timedelta(days=FAILED_JOB_DAYS)
    query = select(JobRow, Club).join(Club).where(is_unfinished | is_recent, JobRow.status != JobStatus.DONE)
    own_club_ids = _ids_of_clubs_managed_by(owner)
    statuses = []
    failures = []
    for row, club in db.session.execute(query.order_by(JobRow.id.desc())).all():
        job = job_as_seen(club, row)
        statuses.append(job.status)
        if job.status != "failed":
            continue
        if club.id in own_club_ids:
            failures.append(Failure(job.title, club, job.message))
        else:
            failures.append(Failure("", club, ""))
    return Jobs(job_queue().worker_seen_at(), statuses.count("waiting"), statuses.count("running"), failures)


def plugin_failures(owner: Account) -> list[Failure]:
    failures = [
        Failure(plugin.title, None, plugin.load_error)
        for plugin in installed_plugins().values()
        if plugin.load_error
    ]
    own_club_ids = _ids_of_clubs_managed_by(owner)
    for club in db.session.scalars(select(Club).order_by(Club.name)).all():
        for status in plugin_statuses(club):
            if not status.problem or status.plugin.load_error:
                continue
            may_see = club.id in own_club_ids or not status.installed
            detail = status.problem if may_see else ""
            failures.append(Failure(status.plugin.title, club, detail))
    return failures


def _ids_of_clubs_managed_by(account: Account) -> set[int]:
    viewers = {club.id: viewer_for(club, account.id) for club in clubs_of(account)}
    return {club_id for club_id, viewer in viewers.items() if viewer and viewer.can(Permission.MANAGE_CLUB)}
