"""The plugin's entries in the log are stored as data, and worded for each reader."""

import io

import pytest

from rookready.base.translation import in_language
from rookready.core.clubs.models import AuditEntry
from rookready.core.identity.erasing import erase_member
from rookready.core.jobs.queue import job_queue
from rookready.core.plugins.context import context_for
from rookready.core.plugins.hooks import required_plugin
from rookready.sdk import lazy_gettext
from tests.support.federation_lists import fide_text
from tests.support.languages import german_in_brackets  # noqa: F401


@pytest.fixture
def club(kit):
    kit.enable("federation", systems=["fide"])
    return context_for(kit.actor, required_plugin(kit.club, "federation"))


def test_an_update_is_shown_in_each_readers_language(kit, club):
    kit.import_members("name,FIDE ID\nAnn Ash,1000001\n")
    admin = kit.signed_in("admin")
    listed = io.BytesIO(fide_text((1000001, "Ash, Ann", 1650), month="MAR25"))
    url = admin.post("plugins/federation/overview", {"file": (listed, "standard.txt")}).location
    assert job_queue().run_next()
    admin.post(url)
    with in_language("de"):
        log = kit.log()
    assert log[0].summary == "«Updated the FIDE record of Ann Ash from «FIDE standard list of 1. März 2025»»"
    assert log[0].changes == [["«Standard»", "«unrated»", "1650"]]
    assert "«Changed the «FIDE ID» of Ann Ash»" in [entry.summary for entry in log]


def test_text_that_cannot_be_worded_again_reads_as_it_was_stored(kit, club):
    with club.change():
        club.log("Took 100% of a list", changes=[("Warning", "", "none")])
        club.log(lazy_gettext("Took %(count)d lists", count=3))
    with in_language("de"):
        newer, older = kit.log()[:2]
    assert (older.summary, older.changes) == ("Took 100% of a list", [["Warning", "", "none"]])
    assert newer.summary == "Took 3 lists"


def test_an_erasure_takes_a_name_out_of_an_entrys_values(kit, club):
    member = kit.member("Ann Quillfeather")
    with club.change():
        club.log(lazy_gettext("Marked %(event)s", event="The Ann Quillfeather Cup"))
    erase_member(kit.actor, member)
    [entry] = [each for each in kit.all(AuditEntry) if each.summary.startswith("Marked The ")]
    assert "quillfeather" not in f"{entry.action} {entry.summary} {entry.search_text}".lower()
