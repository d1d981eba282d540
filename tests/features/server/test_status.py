from datetime import timedelta
from types import SimpleNamespace

import pytest

from rookready.base.database import db, transaction, utc_now
from rookready.core.clubs.models import ClubPlugin
from rookready.core.jobs.models import JobRow, JobStatus
from rookready.core.jobs.queue import job_queue
from rookready.core.plugins.registry import Plugin, installed_plugins
from tests.support.kit import ClubKit


def row(visitor, name):
    return visitor.get("/server").texts(f"#{name}")[0]


def test_low_disk_space_needs_attention(kit, monkeypatch):
    owner = kit.signed_in("admin")
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=2 * 10**9, total=10**10))
    assert row(owner, "disk") == "Disk space 2.0 GB free of 10.0 GB."
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=10**8, total=10**10))
    assert "Needs attention 100.0 MB free" in row(owner, "disk")


@pytest.mark.both_databases
def test_a_worker_counts_as_running_only_while_it_reports(kit, monkeypatch):
    owner = kit.signed_in("admin")
    assert "No worker is running" in row(owner, "jobs")
    job_queue()._queue_periodic_tasks()
    assert "It is running." in row(owner, "jobs")
    monkeypatch.setattr("rookready.core.jobs.queue.utc_now", lambda: utc_now() - timedelta(hours=2))
    job_queue()._queue_periodic_tasks()
    assert "One was last seen 2 hours ago." in row(owner, "jobs")


def test_failures_are_listed_with_details_only_from_the_owners_clubs(app, kit):
    owner, other = kit.signed_in("admin"), ClubKit(app, "south")

    def job(club, title, status, days_ago=0):
        then = utc_now() - timedelta(days=days_ago)
        details = {"plugin": "", "name": "x", "arguments": {}, "actor_name": "", "message": f"Why {title}"}
        return JobRow(club_id=club.id, title=title, status=status, created_at=then, alive_at=then, **details)

    with transaction():
        db.session.add_all(
            [
                job(kit.club, "Mine", JobStatus.FAILED),
                job(kit.club, "Long ago", JobStatus.FAILED, days_ago=8),
                job(kit.club, "Cut short", JobStatus.RUNNING, days_ago=1),
                job(kit.club, "Finished", JobStatus.DONE),
                job(kit.club, "Queued", JobStatus.WAITING, days_ago=9),
                job(other.club, "Secret", JobStatus.FAILED),
                ClubPlugin(club_id=kit.club.id, name="elo", enabled=True, failure="with KeyError"),
                ClubPlugin(club_id=kit.club.id, name="gone", enabled=True),
                ClubPlugin(club_id=other.club.id, name="elo", enabled=True, failure="with Secret"),
            ]
        )
    installed_plugins()["broken"] = Plugin("broken", "broken", load_error="ImportError: no wheel")
    page = owner.get("/server")
    assert "1 job is waiting. 3 jobs failed" in page.words
    for words in ("Why Mine", "interrupted", "with KeyError", "no longer installed", "ImportError: no wheel"):
        assert words in page.words
    assert page.words.count("Only that club's admins can see why") == 2
    assert "Secret" not in page.text


def test_a_test_mail_says_what_became_of_it(inbox, kit):
    owner = kit.signed_in("admin")
    assert f"took a message for {owner.email}" in owner.post("/server/test-mail", follow_redirects=True).words
    assert [to for to, _ in inbox] == [[owner.email]]
    inbox.refuses = True
    page = owner.post("/server/test-mail", follow_redirects=True)
    assert page.texts(".notice.error:not([hidden])") == [
        "The mail server didn't take the message. It answered with the code 554."
    ]
