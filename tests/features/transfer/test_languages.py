"""What an import or an update stores is the same whoever makes it, and is shown in each reader's language."""

import io
import re

import pytest

from rookready.base.translation import in_language
from rookready.core.events.models import Event
from rookready.core.identity.models import ImportRecord
from rookready.core.jobs.queue import job_queue
from rookready.features.transfer.drafts import start_draft
from rookready.features.transfer.importing.summaries import reworded
from rookready_federation.sources import source_text
from tests.support.federation_lists import fide_text
from tests.support.languages import german_in_brackets  # noqa: F401

GAMES = b"date,round,white,black,result\n2025-01-07,1,Ann,Bo,1-0\n2025-01-07,1,Ann,Cy,0-1\n"
GERMAN = {"Accept-Language": "de"}


def test_a_draft_has_the_same_questions_and_digest_in_any_language(kit):
    draft = start_draft(kit.actor, "games", [("games.csv", io.BytesIO(GAMES))])
    [doubt] = draft.review().doubts
    digest = draft.digest(draft.rehearse())
    with in_language("de"):
        [translated] = draft.review().doubts
        assert (translated.key, draft.digest(draft.rehearse())) == (doubt.key, digest)
    assert translated.text.startswith("«")


def test_an_imports_record_is_english_and_its_nights_are_named_in_the_clubs_language(kit):
    with in_language("de"):
        report = start_draft(kit.actor, "games", [("games.csv", io.BytesIO(GAMES))]).run()
        [record] = kit.all(ImportRecord)
        assert (
            reworded(record.summary) == report.outcome == "««2 games added in 1 event» and «3 new members»»"
        )
    assert record.summary == "2 games added in 1 event and 3 new members"
    assert [event.name for event in kit.all(Event)] == ["Club night"]


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("1,200 games added in 40 events", "«1.200 games added in 40 events»"),
        ("1 member added, 0 updated and 2 unchanged", "««1 member added», «0 updated» and «2 unchanged»»"),
        ("3 things of another release", "3 things of another release"),
    ],
)
def test_a_stored_summary_is_reworded(app, stored, shown):
    with in_language("de"):
        assert reworded(stored) == shown


def test_official_ratings_that_are_applied_in_german_read_in_english_too(kit):
    kit.enable("federation", systems=["fide"])
    kit.import_members("name,FIDE ID\nAnn Ash,1000001\n")
    admin = kit.signed_in("admin")
    listed = io.BytesIO(fide_text((1000001, "Ash, Ann", 1650), month="MAR25"))
    url = admin.post("plugins/federation/overview", {"file": (listed, "standard.txt")}).location
    assert job_queue().run_next()
    assert "«Standard»: «unrated»" in admin.get(url, headers=GERMAN).words
    admin.post(url, headers=GERMAN)
    entry = kit.log()[0]
    assert entry.changes == [["Standard", "unrated", "1650"]]
    [source] = re.findall("from (.*)", entry.summary)
    assert source == "FIDE standard list of 1 Mar 2025"
    with in_language("de"):
        assert source_text(source) == "«FIDE standard list of 1. März 2025»"
