"""The three kinds of background work that a subject or a feature can declare.

Declare a task in a module called `tasks`, which the app imports when it starts. Declare a job
anywhere that the view which starts it imports. All of them run in an app context, without a request.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Concatenate, Generic, ParamSpec, TypeAlias

from rookready.core.clubs.actions import Actor

Arguments = ParamSpec("Arguments")

#: Takes the fraction that is done and the current step. It raises a `Refusal` once the job is cancelled.
Progress: TypeAlias = Callable[[float, str], None]


@dataclass(frozen=True)
class CoreJob(Generic[Arguments]):
    name: str
    run: Callable[Concatenate[Actor, Progress, Arguments], Any]


@dataclass(frozen=True)
class Task(Generic[Arguments]):
    name: str
    run: Callable[Arguments, None]
    retries: int
    first_wait: timedelta
    #: Only a periodic task has one.
    period: timedelta | None = None
    at_start: bool = False


CORE_JOBS: dict[str, CoreJob[...]] = {}
TASKS: dict[str, Task[...]] = {}


def core_job(
    name: str,
) -> Callable[[Callable[Concatenate[Actor, Progress, Arguments], Any]], CoreJob[Arguments]]:
    """Declare long work that someone starts with `start_core_job`, watches, and may cancel.

    The function gets the actor, a `Progress` and its keyword arguments. Those, and its result, are JSON values.
    A job that fails or is cut short is reported, and never run again unasked.
    """

    def declare(run: Callable[Concatenate[Actor, Progress, Arguments], Any]) -> CoreJob[Arguments]:
        if name in CORE_JOBS:
            raise ValueError(f"two jobs are called {name}")
        job = CoreJob(name, run)
        CORE_JOBS[name] = job
        return job

    return declare


def background_task(
    name: str, *, retries: int, first_wait: timedelta = timedelta(minutes=1)
) -> Callable[[Callable[Arguments, None]], Task[Arguments]]:
    """Declare work that is queued with `job_queue().add`, and tried again if it raises. Each wait doubles.

    Pass it ids, never names or secrets: an erasure doesn't look in the queue. A task that is running when its
    process is killed is lost, so record what must happen in the database, for a periodic task to find.
    """

    def declare(run: Callable[Arguments, None]) -> Task[Arguments]:
        task = Task(name, run, retries, first_wait)
        _add_task(task)
        return task

    return declare


def periodic_task(
    name: str,
    *,
    every: timedelta,
    at_start: bool = False,
    retries: int = 0,
    first_wait: timedelta = timedelta(minutes=1),
) -> Callable[[Callable[[], None]], Task[[]]]:
    """Declare work that runs once in each period, however many processes have workers.

    It runs in the first minute of the period in which a worker is up, so a laptop that is on for one evening
    a week does it too. Periods are counted in UTC, and last a minute or more.
    With `at_start` it also runs whenever a process starts its workers.
    """

    def declare(run: Callable[[], None]) -> Task[[]]:
        task = Task(name, run, retries, first_wait, every, at_start)
        _add_task(task)
        return task

    return declare


def _add_task(task: Task[...]) -> None:
    if task.name in TASKS:
        raise ValueError(f"two tasks are called {task.name}")
    TASKS[task.name] = task
