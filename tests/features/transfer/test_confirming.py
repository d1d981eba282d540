"""The Import button saves what its page showed, once, and the pages say truly what became of it."""

import pytest

from rookready.base.database import db
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.service import find_club
from rookready.core.events.models import Game
from rookready.core.identity.erasing import erase_member
from rookready.core.jobs import service as jobs
from rookready.core.jobs.models import JobRow
from rookready.core.jobs.queue import job_queue
from rookready.core.members.models import Member
from rookready.core.members.service import edit_member
from rookready.features.transfer import drafts
from rookready.sdk import Refusal
from tests.features.transfer.test_import_pages import upload
from tests.features.transfer.test_large_imports import GAMES, import_watched, just_before_the_lock
from tests.support.kit import count

CHANGED = "have changed since you checked"


def load_confirm(admin, url):
    """Load the page, and return what its Import button would send."""
    [field] = admin.get(f"{url}/confirm").select("input[name=digest]")
    return {"digest": field.get("value")}


def press(admin, url, values=None):
    page = admin.post(f"{url}/save", values, follow_redirects=True)
    return admin.get(f"{url}/progress", follow_redirects=True) if job_queue().run_next() else page


def choose(kit, url, **choices):
    drafts.find_draft(kit.actor, url.split("/")[-1]).choose(**choices)


def before_planning(monkeypatch, app, act):
    """Someone else acts once the import has read its files."""
    real = drafts.import_games

    def act_first(*arguments):
        monkeypatch.setattr(drafts, "import_games", real)
        with app.app_context():
            act()
        return real(*arguments)

    monkeypatch.setattr(drafts, "import_games", act_first)


def erase(member_id):
    erase_member(Actor(find_club("north")), db.session.get(Member, member_id))


@pytest.mark.slow
@pytest.mark.parametrize("edit", [{"club_rating": 1500}, {"phone": "555 03"}])
@pytest.mark.parametrize("sends_digest", [True, False])
def test_an_edit_since_the_confirm_page_is_not_overwritten_unseen(kit, admin, edit, sends_digest):
    ann = kit.member("Ann Young", phone="555 01", club_rating=1200)
    url = upload(admin, "members", "name,phone,club rating\nAnn Young,555 02,1200").location
    shown = load_confirm(admin, url)
    edit_member(kit.actor, ann, **edit)
    assert CHANGED in press(admin, url, shown if sends_digest else None).words
    assert {key: getattr(ann, key) for key in edit} == edit
    press(admin, url, load_confirm(admin, url))
    assert (ann.phone, ann.club_rating) == ("555 02", 1200)


def test_another_player_behind_the_same_counts_is_confirmed_again(kit, admin, as_a_job):
    first, second = kit.member("Bo Lind"), kit.member("Zed Other")
    url = upload(admin, "games", GAMES).location
    shown = load_confirm(admin, url)
    edit_member(kit.actor, first, first_name="Max", last_name="Moved")
    edit_member(kit.actor, second, first_name="Bo", last_name="Lind")
    assert CHANGED in press(admin, url, shown).words
    assert count(Game) == 0


@pytest.mark.parametrize(
    ("subject", "content", "choices"),
    [
        ("games", GAMES, {}),
        (
            "members",
            "name,school,FIDE ID\nAnn Young,Hill,1503014\nBo Lind,Dale,",
            {"columns": {"school": "new field"}},
        ),
    ],
    ids=["games", "members"],
)
def test_unrelated_activity_needs_no_new_confirmation(kit, admin, subject, content, choices):
    kit.enable("federation")
    bo = kit.member("Bo Lind")
    url = upload(admin, subject, content).location
    choose(kit, url, **choices)
    shown = load_confirm(admin, url)
    edit_member(kit.actor, bo, phone="555 09")
    kit.import_members("name,team\nZed Other,Red", columns={"team": "new field"})
    kit.import_games("date,white,black,result\n2025-03-04,Zed Other,Bo Lind,1-0")
    assert "Imported file.csv" in press(admin, url, shown).words


@pytest.mark.parametrize("choices", [{"add_members": False}, {"event": "Winter Cup"}])
def test_a_page_does_not_save_what_another_tab_chose(kit, admin, choices):
    url = upload(admin, "games", GAMES).location
    first = load_confirm(admin, url)
    choose(kit, url, **choices)
    second = load_confirm(admin, url)
    assert (CHANGED in press(admin, url, first).words, count(Game)) == (True, 0)
    assert ("Imported" in press(admin, url, second).words, count(Game)) == (True, 2)


def test_an_overlapping_click_is_told_that_it_was_saved(app, admin, monkeypatch):
    url = upload(admin, "games", GAMES).location
    shown = load_confirm(admin, url)
    before_planning(monkeypatch, app, lambda: admin.post(f"{url}/save", shown))
    page = press(admin, url, shown)
    assert (page.status_code, page.request.path.split("/")[-1], count(Game)) == (200, "imports", 2)
    assert "This import was already saved." in page.words
    assert "Nothing was imported" not in page.words


def test_a_silent_import_is_not_said_to_have_saved_nothing(app, admin, as_a_job, monkeypatch):
    url = upload(admin, "games", GAMES).location
    admin.post(f"{url}/save")
    monkeypatch.setattr(jobs, "SILENT_SECONDS", -1)
    here, elsewhere = [], []

    def look():
        here.extend([admin.get(f"{url}/progress"), admin.get("imports")])
        job_queue().running_job_ids.clear()  # as a process that isn't running it
        elsewhere.extend([admin.get(f"{url}/progress"), admin.get("imports")])

    before_planning(monkeypatch, app, look)
    job_queue().run_next()
    assert [len(page.select("progress")) for page in here] == [1, 1]
    for page in elsewhere:
        assert "It may still be saving" in page.words
        assert "Nothing was imported" not in page.words
    assert count(Game) == 2


def test_an_erasure_tells_the_importer_to_upload_again(app, kit, admin, as_a_job, monkeypatch):
    zed_id = kit.member("Zed Other").id
    waiting, url = (upload(admin, "games", GAMES).location for _ in range(2))
    admin.post(f"{url}/save")
    before_planning(monkeypatch, app, lambda: erase(zed_id))
    job_queue().run_next()
    for path in (f"{url}/progress", "imports", waiting):
        assert "also removes waiting uploads" in admin.get(path).words
    [job] = kit.all(JobRow)
    assert admin.get(f"jobs/{job.id}", htmx=True).headers["HX-Refresh"] == "true"
    assert (count(Game), job.actor_name) == (0, "")
    kit.import_games(GAMES)
    assert "waiting uploads" not in admin.get("imports").words


def test_someone_erased_during_the_planning_is_not_added_again(app, kit):
    bo_id = kit.member("Bo Lind").id

    def erase_bo():
        with app.app_context():
            erase(bo_id)

    with pytest.raises(Refusal, match="Someone was erased"):
        import_watched(kit, progress=just_before_the_lock(erase_bo))
    assert (count(Game), count(Member)) == (0, 1)
