import signal
import subprocess
import sys
import time
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import update

from rookready.base.database import db, transaction, utc_now
from rookready.core.jobs.models import JobRow
from rookready.core.jobs.queue import job_queue
from rookready.core.jobs.service import SILENT_SECONDS
from tests.support.federation_lists import stored
from tests.support.federation_server import uscf_member

pytestmark = pytest.mark.both_databases

OVERVIEW = "plugins/federation/overview"


@pytest.fixture
def admin(kit, federations):
    """The service answers about Al, and then keeps the job waiting."""
    kit.enable("federation", systems=["uscf"])
    kit.import_members("name,USCF ID,USCF rating\nAl A,12000001,900\nBo B,12000002,\n")
    federations.replies |= {"/api/v1/members/12000001": [uscf_member("12000001", "AL A", 1100)]}
    federations.replies |= {"/api/v1/members/12000002": ["hang"]}
    return kit.signed_in("admin")


@pytest.fixture
def worker(admin):
    def heed_ctrl_c():  # a test run in the background inherits a SIGINT that is ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [Path(sys.executable).with_name("rookready"), "worker"]
    with subprocess.Popen(command, preexec_fn=heed_ctrl_c) as process:
        yield process
        process.kill()


def until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("It never happened.")


@pytest.mark.slow
def test_a_separate_worker_shows_progress_and_killing_it_changes_nothing(kit, admin, worker, federations):
    url = admin.post(OVERVIEW, {"sync": "yes"}).location
    until(lambda: "Asking US Chess: 2 of 2 · 50%" in admin.get(url).words)
    assert admin.get("jobs/1", htmx=True).soup.select_one("progress")["value"] == "0.5"
    worker.kill()
    worker.wait()
    with transaction():
        db.session.execute(update(JobRow).values(alive_at=utc_now() - timedelta(seconds=SILENT_SECONDS + 1)))
    assert admin.get("jobs/1", htmx=True).headers["HX-Refresh"] == "true"
    assert "It was interrupted" in admin.get(url).words
    asked = len(federations.requests)
    while job_queue().run_next():
        pass  # the worker may have left upkeep waiting, such as its first backup
    assert (stored(kit, "Al A", "uscf"), len(federations.requests)) == (["900"], asked)
    assert admin.post(OVERVIEW, {"sync": "yes"}).status_code == 303


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.slow
def test_a_worker_stops_without_waiting_for_its_job(admin, worker, stop):
    url = admin.post(OVERVIEW, {"sync": "yes"}).location
    until(lambda: "Asking US Chess" in admin.get(url).words)
    worker.send_signal(stop)
    assert worker.wait(timeout=20) == 0
    assert "Asking US Chess" in admin.get(url).words


def test_a_second_job_waits_for_the_first_to_end_or_be_cancelled(admin, federations):
    url = admin.post(OVERVIEW, {"sync": "yes"}).location
    assert "hasn't finished yet" in admin.post(OVERVIEW, {"sync": "yes"}).words
    assert admin.post("jobs/1/cancel", {"back": url}).location == url
    assert job_queue().run_next()
    assert ("cancelled by The Admin" in admin.get(url).words, federations.requests) == (True, [])
    assert admin.post(OVERVIEW, {"sync": "yes"}).status_code == 303


def test_a_job_does_not_run_once_its_plugin_is_off(kit, admin, federations):
    url = admin.post(OVERVIEW, {"sync": "yes"}).location
    admin.post("settings/plugins/federation/disable")
    job_queue().run_next()
    kit.enable("federation")
    assert ("is off" in admin.get(url).words, federations.requests) == (True, [])
