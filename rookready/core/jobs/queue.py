"""The huey queue that carries the declared tasks, and the workers and scheduler that run them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from flask import Flask, current_app

from rookready.base.config import Config
from rookready.base.database import db, utc_now
from rookready.base.schema import changing_schema
from rookready.core.clubs.actions import Actor
from rookready.core.jobs.declaring import TASKS, Arguments, Progress, Task
from rookready.core.jobs.models import JobRow

if TYPE_CHECKING:
    from huey import Huey  # slow to import, and most commands never need it

WORKER_THREADS = 2
#: The longest that an idle worker waits before it looks again. PostgreSQL wakes its workers itself.
_IDLE_SECONDS = 0.3
_WORKER_SEEN = "worker_seen_at"
_EPOCH = datetime.fromisoformat("1970-01-01")


class JobQueue:
    """The app's queue of background work. It is given the way to run a plugin's job, since plugins come above it."""

    def __init__(
        self, app: Flask, config: Config, run_plugin_job: Callable[[Actor, Progress, JobRow], Any]
    ) -> None:
        self.run_plugin_job = run_plugin_job
        #: The jobs that this process is running.
        self.running_job_ids: set[int] = set()
        self._app = app
        self._config = config
        self._opening = threading.Lock()
        self._huey: Huey | None = None
        self._enqueuers: dict[str, Callable[..., None]] = {}

    @property
    def huey(self) -> "Huey":
        """The queue is opened on first use, since most commands never need it."""
        with self._opening:
            if self._huey is None:
                huey = self._connect()
                self._register_tasks(huey)
                self._huey = huey
            return self._huey

    def add(self, task: Task[Arguments], /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        """Queue a task. Call it after the commit: a worker may start at once, and no rollback recalls it."""
        self._reconnected_huey()
        self._enqueuers[task.name](args, kwargs)

    def _reconnected_huey(self) -> "Huey":
        huey = self.huey
        # After a restart of PostgreSQL the old connection fails once, and huey then replaces it.
        with suppress(Exception):
            huey.pending_count()
        return huey

    def run_next(self, now: datetime | None = None) -> bool:
        """Run the next queued task in this thread, as a worker would, and say whether there was one."""
        # On PostgreSQL, asking an empty queue for a task waits for one.
        task = self.huey.dequeue() if self.huey.pending_count() else None
        if task is None:
            return False
        self.huey.execute(task, now)
        return True

    def worker_seen_at(self) -> datetime | None:
        """When a worker in any process last looked for periodic work, which it does every minute unless busy."""
        seen: datetime | None = self._reconnected_huey().get(_WORKER_SEEN, peek=True)
        return seen

    @contextmanager
    def workers_running(self) -> Iterator[None]:
        """Run huey's workers and scheduler in threads. Leaving doesn't wait for the work that is under way."""
        from rookready.core.jobs.consumer import EmbeddedConsumer

        consumer = EmbeddedConsumer(self.huey, workers=WORKER_THREADS, max_delay=_IDLE_SECONDS)  # type: ignore[no-untyped-call]
        for task in TASKS.values():
            if task.at_start:
                self.add(task)
        threading.Thread(target=consumer.run, name="consumer", daemon=True).start()
        try:
            yield
        finally:
            consumer.stop()  # type: ignore[no-untyped-call]

    def _connect(self) -> "Huey":
        from huey import PostgresHuey, SqliteHuey

        url = self._config.database()
        huey: Huey
        if url.get_backend_name() == "sqlite":
            # A file of its own, because huey locks its database exclusively.
            filename = str(self._config.data_dir / "queue.sqlite3")
            huey = SqliteHuey("rookready", results=False, filename=filename)
        else:
            dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
            # Huey creates its tables here, which two processes must not do at once.
            with self._app.app_context(), changing_schema(db.engine):
                huey = PostgresHuey("rookready", results=False, dsn=dsn)
        return huey

    def _register_tasks(self, huey: "Huey") -> None:
        from huey import crontab

        for task in TASKS.values():
            self._enqueuers[task.name] = self._register(huey, task)
        # While the workers are busy these would pile up, so each lapses when the next is due.
        huey.periodic_task(crontab(minute="*"), expires=timedelta(minutes=1))(self._queue_periodic_tasks)

    def _register(self, huey: "Huey", task: Task[...]) -> Callable[..., None]:
        def run(args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
            with self._app.app_context():
                task.run(*args, **kwargs)

        enqueue: Callable[..., None] = huey.task(
            name=task.name, retries=task.retries, retry_delay=task.first_wait.total_seconds(), retry_backoff=2
        )(run)
        return enqueue

    def _queue_periodic_tasks(self) -> None:
        self.huey.put(_WORKER_SEEN, utc_now())
        for task in TASKS.values():
            if task.period and self._claim_period(task.name, task.period):
                self.add(task)

    def _claim_period(self, name: str, period: timedelta) -> bool:
        """Only the first caller in each period is told yes, whichever process it is in."""
        claim = f"period:{name}:{(utc_now() - _EPOCH) // period}"
        if not self.huey.put_if_empty(claim, True):
            return False
        if earlier_claim := self.huey.get(f"latest:{name}"):
            self.huey.delete(earlier_claim)
        self.huey.put(f"latest:{name}", claim)
        return True


def job_queue() -> JobQueue:
    queue: JobQueue = current_app.extensions["rookready.jobs"]
    return queue
