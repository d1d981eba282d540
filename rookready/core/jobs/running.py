"""Running a job in a worker, and keeping its row up to date."""

import json
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from flask import g
from sqlalchemy import Engine, select, update
from sqlalchemy.exc import DBAPIError

from rookready.base.database import db, utc_now
from rookready.base.storage_trouble import trouble_message
from rookready.base.translation import in_language
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.jobs.declaring import CORE_JOBS, Progress, background_task
from rookready.core.jobs.models import ACCOUNT_ARGUMENT, NO_PLUGIN, JobRow, JobStatus
from rookready.core.jobs.queue import job_queue
from rookready.sdk import Refusal, gettext, pgettext

log = logging.getLogger(__name__)

_BEAT_SECONDS = 1.0
_TRIES_TO_END = 5


class _Pulse:
    """Writes a job's progress from a thread of its own, which also shows that the job is alive while it waits."""

    def __init__(self, engine: Engine, job_id: int) -> None:
        self._engine = engine
        self._job_id = job_id
        self._latest = (0.0, pgettext("state of a job", "Starting"))
        self._ended = threading.Event()
        self._cancelled = False

    def write(self, only_if: JobStatus, **values: Any) -> bool:
        """Change the job's row if it has this status, and say whether it had."""
        this_job = update(JobRow).where(JobRow.id == self._job_id, JobRow.status == only_if)
        with self._engine.begin() as connection:
            return connection.execute(this_job.values(alive_at=utc_now(), **values)).rowcount == 1

    def end(self, **values: Any) -> None:
        """What stopped the job may stop this too. If it never works, the job is seen as interrupted."""
        for _ in range(_TRIES_TO_END):
            try:
                self.write(JobStatus.RUNNING, **values)
                return
            except DBAPIError:
                log.warning("The end of job %s couldn't be saved.", self._job_id)

    def report(self, fraction: float, message: str) -> None:
        if self._cancelled:
            raise Refusal(gettext("It was cancelled."))
        self._latest = (fraction, str(message))  # the thread that writes it has no language

    @contextmanager
    def beating(self) -> Iterator[None]:
        threading.Thread(target=self._beat, name="pulse", daemon=True).start()
        try:
            yield
        finally:
            self._ended.set()

    def _beat(self) -> None:
        while not self._cancelled and not self._ended.wait(_BEAT_SECONDS):
            fraction, message = self._latest
            try:
                self._cancelled = not self.write(JobStatus.RUNNING, progress=fraction, message=message)
            except DBAPIError:
                log.warning("The progress of job %s couldn't be saved.", self._job_id)


@background_task("run_job", retries=3, first_wait=timedelta(seconds=5))
def run_job(job_id: int) -> None:
    """Only a waiting job is started. So a retry helps when the database was busy, and never runs a job twice."""
    language = db.session.scalar(select(JobRow.language).where(JobRow.id == job_id))
    db.session.rollback()
    if language is not None:  # otherwise it has been deleted
        with in_language(language):
            _start(job_id)


def _start(job_id: int) -> None:
    pulse = _Pulse(db.engine, job_id)
    if not pulse.write(
        JobStatus.WAITING, status=JobStatus.RUNNING, message=pgettext("state of a job", "Starting")
    ):
        return
    g.job_id = job_id
    job_queue().running_job_ids.add(job_id)
    try:
        _run_to_its_end(job_id, pulse)
    finally:
        job_queue().running_job_ids.discard(job_id)


def _run_to_its_end(job_id: int, pulse: _Pulse) -> None:
    try:
        with pulse.beating():
            result = _do_the_work(job_id, pulse.report)
        ending = _done(result)
    except Refusal as refusal:
        ending = {"status": JobStatus.FAILED, "message": str(refusal)}
    except Exception as error:
        log.exception("Job %s failed.", job_id)
        message = trouble_message(error) or gettext(
            "Something went wrong on our side. If it goes on, tell whoever runs this server."
        )
        ending = {"status": JobStatus.FAILED, "message": message}
    db.session.rollback()
    pulse.end(**ending)


def mark_done(result: object) -> None:
    """End the running job in the open transaction, so that it is done exactly if its work is saved.

    A job that has been cancelled is refused, which rolls its work back.
    """
    this_job = update(JobRow).where(JobRow.id == g.job_id, JobRow.status == JobStatus.RUNNING)
    if db.session.connection().execute(this_job.values(_done(as_json_value(result)))).rowcount == 0:
        raise Refusal(gettext("It was cancelled."))


def _done(result: object) -> dict[str, Any]:
    return {"status": JobStatus.DONE, "progress": 1.0, "message": "", "result": result}


def _do_the_work(job_id: int, progress: Progress) -> Any:
    row = db.session.get_one(JobRow, job_id)
    club = db.session.get_one(Club, row.club_id)
    if row.plugin != NO_PLUGIN:
        return job_queue().run_plugin_job(Actor(club, row.actor_name), progress, row)
    arguments = dict(row.arguments)
    actor = Actor(club, row.actor_name, arguments.pop(ACCOUNT_ARGUMENT, None))
    return as_json_value(CORE_JOBS[row.name].run(actor, progress, **arguments))


def as_json_value(result: object) -> Any:
    """A job's result as it will be read back. It raises if the result can't be stored."""
    return json.loads(json.dumps(result, allow_nan=False))
