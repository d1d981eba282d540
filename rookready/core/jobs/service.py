"""Starting, watching and ending jobs."""

import logging
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, Literal

from sqlalchemy import delete, select

from rookready.base.database import db, utc_now
from rookready.base.storage_trouble import storage_trouble
from rookready.base.translation import in_language
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.jobs.declaring import Arguments, CoreJob
from rookready.core.jobs.models import ACCOUNT_ARGUMENT, NO_PLUGIN, JobRow, JobStatus
from rookready.core.jobs.queue import job_queue
from rookready.core.jobs.running import run_job
from rookready.sdk import Job, Refusal, gettext, lazy_gettext

log = logging.getLogger(__name__)

#: Longer than SQLite's busy timeout, so that waiting for a lock isn't taken for an interruption.
SILENT_SECONDS = 45
_INTERRUPTED = lazy_gettext(
    "It was interrupted, probably by a restart of the server or a full disk. Start it again."
)
#: The result of a job that an erasure stopped.
ENDED_BY_ERASURE = {"ended_by": "erasure"}


def job_as_seen(club: Club, row: JobRow) -> Job:
    status: Literal["waiting", "running", "done", "failed"] = row.status.value
    message = row.message
    if _is_silent(row):
        status = "failed"
        message = str(_INTERRUPTED)
    day = club.local_time(row.created_at).date()
    return Job(row.id, row.title, status, row.progress, message, row.result, day)


def _is_silent(row: JobRow) -> bool:
    """On SQLite a job can't renew its row while it holds the lock, so this process's own jobs aren't judged by it."""
    if row.status is not JobStatus.RUNNING or row.id in job_queue().running_job_ids:
        return False
    return row.alive_at < utc_now() - timedelta(seconds=SILENT_SECONDS)


def has_gone_silent(job: Job) -> bool:
    """Whether a job is only presumed to have failed. Another process may still be running it."""
    recorded = db.session.scalar(select(JobRow.status).where(JobRow.id == job.id))
    return job.status == "failed" and recorded is not JobStatus.FAILED


def jobs_of(club: Club, plugin: str, name: str | None = None) -> list[Job]:
    """A plugin's jobs in a club, or only those with this name, newest first."""
    query = select(JobRow).where(JobRow.club_id == club.id, JobRow.plugin == plugin)
    if name is not None:
        query = query.where(JobRow.name == name)
    return [job_as_seen(club, row) for row in db.session.scalars(query.order_by(JobRow.id.desc()))]


def latest_core_job(club: Club, job: CoreJob[...]) -> Job | None:
    jobs = jobs_of(club, NO_PLUGIN, job.name)
    return jobs[0] if jobs else None


def core_job_with(club: Club, job: CoreJob[...], **arguments: object) -> Job | None:
    """The latest job of this kind that was started with these arguments."""
    query = select(JobRow).where(
        JobRow.club_id == club.id, JobRow.plugin == NO_PLUGIN, JobRow.name == job.name
    )
    for row in db.session.scalars(query.order_by(JobRow.id.desc())).all():
        if arguments.items() <= row.arguments.items():
            return job_as_seen(club, row)
    return None


def start_core_job(
    actor: Actor, job: CoreJob[Arguments], title: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> int:
    if args:
        raise TypeError("a job's arguments are stored by name, so give them as keywords")
    return start_job(actor, NO_PLUGIN, job.name, title, {**kwargs, ACCOUNT_ARGUMENT: actor.account_id})


def start_job(actor: Actor, plugin: str, name: str, title: str, arguments: Mapping[str, Any]) -> int:
    """The job is queued only once its row is committed, so that a worker always finds it."""
    job_id = _add_row(actor, plugin, name, title, arguments).id
    try:
        job_queue().add(run_job, job_id)
    except Exception as error:  # each of huey's stores has errors of its own
        log.exception("Job %s couldn't be queued.", job_id)
        forget_job(actor, plugin, job_id)
        if reason := storage_trouble(error):
            raise Refusal(gettext("It couldn't be started. %(reason)s", reason=reason)) from None
        raise Refusal(
            gettext("It couldn't be started. Try again. If it goes on, tell whoever runs this server.")
        ) from None
    return job_id


@user_action
def _add_row(actor: Actor, plugin: str, name: str, title: str, arguments: Mapping[str, Any]) -> JobRow:
    """In a club, a plugin has one job at a time, and the core has one of each name."""
    for job in jobs_of(actor.club, plugin, name if plugin == NO_PLUGIN else None):
        if job.status in ("waiting", "running"):
            raise Refusal(
                gettext("“%(title)s” hasn't finished yet. Wait for it, or cancel it.", title=job.title)
            )
    row = JobRow(
        club_id=actor.club.id,
        plugin=plugin,
        name=name,
        title=str(title),
        arguments=dict(arguments),
        actor_name=actor.name,
    )
    db.session.add(row)
    return row


@user_action
def cancel_job(actor: Actor, row: JobRow) -> None:
    if row.status in (JobStatus.WAITING, JobStatus.RUNNING):
        row.status = JobStatus.FAILED
        with in_language(row.language):
            row.message = gettext("It was cancelled by %(name)s.", name=actor.name)


def clear_jobs_for_erasure(club: Club) -> None:
    """Delete the club's jobs. The core's unfinished ones name only who started them, and stay to say why they ended."""
    is_kept = (JobRow.plugin == NO_PLUGIN) & JobRow.status.in_([JobStatus.WAITING, JobStatus.RUNNING])
    db.session.execute(delete(JobRow).where(JobRow.club_id == club.id, ~is_kept))
    for row in db.session.scalars(select(JobRow).where(JobRow.club_id == club.id)).all():
        row.status = JobStatus.FAILED
        row.result = ENDED_BY_ERASURE
        row.actor_name = ""
        with in_language(row.language):
            row.message = gettext("It was stopped because someone was erased from the club.")


@user_action
def forget_job(actor: Actor, plugin: str, job_id: int) -> None:
    db.session.execute(
        delete(JobRow).where(JobRow.club_id == actor.club.id, JobRow.plugin == plugin, JobRow.id == job_id)
    )
