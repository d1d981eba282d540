"""An import plans without the lock, writes all or nothing, and runs as a job if it is large."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from rookready.base import prepared_writes
from rookready.base.database import db, rehearsal_aside
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.service import find_club
from rookready.core.custom_fields.values import values_of
from rookready.core.events.models import Entry, Event, Game
from rookready.core.identity.models import ImportRecord
from rookready.core.jobs.models import JobRow
from rookready.core.jobs.queue import job_queue
from rookready.core.members.models import KnownName, Member
from rookready.core.members.roster import members_by_name
from rookready.core.members.service import MemberDetails, add_member
from rookready.features.transfer import drafts, saving
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.importing.games import import_games
from rookready.features.transfer.importing.planning import Watcher
from rookready.sdk import Refusal
from tests.features.transfer.test_import_pages import kept_uploads, upload
from tests.support.kit import ClubKit, count, sources

pytestmark = pytest.mark.both_databases

GAMES = "date,white,black,result\n2025-01-07,Ann Young,Bo Lind,1-0\n2025-01-14,Bo Lind,Cy Dunn,0-1"


def import_watched(kit, **watcher):
    return import_games(kit.actor, sources(GAMES, "games.csv"), Choices(add_members=True), Watcher(**watcher))


def just_before_the_lock(act):
    return lambda fraction, step: act() if step == "Saving" else None


def someone_else_adds(app, name):
    with app.app_context():
        club = find_club("north")
        if not members_by_name(club)[name.casefold()]:
            add_member(Actor(club), MemberDetails(*name.split()))


def lock_is_free():
    with closing(sqlite3.connect(db.engine.url.database, timeout=0)) as connection:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


@pytest.mark.one_database
def test_the_lock_is_held_only_to_write_and_never_for_a_dry_run(kit, monkeypatch):
    monkeypatch.setattr(prepared_writes, "FEWEST_ROWS_STAGED", 1)
    free = []

    def look(*_):
        free.append(lock_is_free())

    with rehearsal_aside():
        rehearsed = import_watched(kit, progress=look, before_commit=look)
    assert (free, count(Game)) == ([True] * 5, 0)
    free.clear()
    assert import_watched(kit, progress=look, before_commit=look) == rehearsed
    assert (free, count(Game)) == ([True] * 4 + [False], 2)


def test_a_member_who_joins_during_the_planning_is_not_added_again(app, kit):
    report = import_watched(kit, progress=just_before_the_lock(lambda: someone_else_adds(app, "Bo Lind")))
    assert report.outcome == "2 games added in 2 events and 2 new members"
    assert sorted(member.name for member in kit.all(Member)) == ["Ann Young", "Bo Lind", "Cy Dunn"]


def test_a_club_that_keeps_changing_is_told_so(app, kit):
    names = iter("ABCDEFG")
    with pytest.raises(Refusal, match="kept changing"):
        import_watched(kit, progress=just_before_the_lock(lambda: someone_else_adds(app, next(names))))
    assert (count(Game), count(Event), count(ImportRecord)) == (0, 0, 0)


def test_another_clubs_rows_take_no_id_that_a_plan_has(app, kit):
    def import_elsewhere():
        with app.app_context():
            ClubKit(app, "south").import_games(GAMES.replace("Ann", "Di"))

    import_watched(kit, progress=just_before_the_lock(import_elsewhere))
    firsts = {(game.club_id == kit.club.id, game.white.name) for game in db.session.query(Game)}
    assert firsts == {(True, "Ann Young"), (True, "Bo Lind"), (False, "Di Young"), (False, "Bo Lind")}


@pytest.mark.parametrize("fewest", [1, 200], ids=["staged", "direct"])
def test_every_kind_of_row_is_written_and_taken_back(kit, monkeypatch, fewest):
    monkeypatch.setattr(prepared_writes, "FEWEST_ROWS_STAGED", fewest)
    roster = "name,phone,role,school\nAnn Young,{},coach,{}"
    kit.import_members(roster.format("555 01", "Hill"), columns={"school": "new field"})
    edit = kit.import_members(roster.format("555 02", "Dale"))
    ann = kit.member("Ann Young")
    assert (ann.phone, ann.staff_roles, list(values_of(ann).values())) == ("555 02", ["coach"], ["Dale"])
    assert [line.changes for line in kit.log()[1:3]] == [
        [["school", "Hill", "Dale"]],
        [["Phone", "555 01", "555 02"]],
    ]
    revision = kit.club.revision
    games = kit.import_games(GAMES, add_members=False)
    assert kit.club.revision > revision
    links = kit.import_games(GAMES, answers={"Cy Dunn": str(ann.id)})
    players = [(game.white.member.name, game.black.member.name, game.version) for game in kit.all(Game)]
    assert (players, count(KnownName)) == ([("Ann Young", "Bo Lind", 1), ("Bo Lind", "Ann Young", 1)], 1)
    kit.undo(links)
    assert [entry.guest_name for entry in kit.all(Entry)] == ["", "Bo Lind", "Bo Lind", "Cy Dunn"]
    kit.undo(games)
    kit.undo(edit)
    assert (ann.phone, list(values_of(ann).values())) == ("555 01", ["Hill"])
    assert [count(model) for model in (Game, Entry, Event, KnownName, Member)] == [0, 0, 0, 0, 1]


def test_a_large_import_is_a_job_that_is_saved_once(app, admin, as_a_job):
    url = upload(admin, "games", GAMES).location
    [outcome] = admin.get(f"{url}/confirm").texts(".outcome")
    assert {admin.post(f"{url}/save").location for _ in range(2)} == {f"{url}/progress"}
    assert admin.post(f"{url}/cancel").location == f"{url}/progress"
    assert admin.get(f"{url}/progress").select("progress")
    assert admin.get("imports").select("progress")
    assert (count(JobRow), count(Game)) == (1, 0)
    job_queue().run_next()
    assert f"Imported file.csv: {outcome}" in admin.post(f"{url}/save", follow_redirects=True).words
    assert (count(ImportRecord), count(Game), kept_uploads(app)) == (1, 2, [])


def test_a_job_that_is_cancelled_at_the_last_moment_saves_nothing(app, admin, as_a_job, monkeypatch):
    url = upload(admin, "games", GAMES).location
    admin.post(f"{url}/save")

    def cancel_first(*arguments):
        with db.engine.begin() as connection:
            connection.execute(text("UPDATE jobs SET status = 'failed', message = 'It was cancelled by Jo.'"))
        return import_games(*arguments)

    monkeypatch.setattr(drafts, "import_games", cancel_first)
    job_queue().run_next()
    page = admin.get(f"{url}/progress")
    assert "Nothing was imported It was cancelled by Jo." in page.words
    assert (count(Game), admin.get(f"{url}/confirm").status_code) == (0, 200)
    assert "The import of file.csv didn't finish. It was cancelled by Jo." in admin.get("imports").words
    admin.post(f"{url}/cancel")
    assert "didn't finish" not in admin.get("imports").words


def test_what_is_saved_is_what_was_confirmed(kit, admin):
    url = upload(admin, "games", GAMES).location
    admin.get(f"{url}/confirm")
    kit.member("Bo Lind")
    page = admin.post(f"{url}/save", follow_redirects=True)
    assert (
        "Nothing was imported. The club's records or this import's choices have changed since you checked."
        in page.words
    )
    assert (page.texts(".outcome"), count(Game)) == (["2 games added in 2 events and 2 new members."], 0)
    assert "and 2 new members" in admin.post(f"{url}/save", follow_redirects=True).words
    assert count(Game) == 2


def test_a_second_click_adds_nobody_again(kit, admin):
    draft = drafts.find_draft(kit.actor, upload(admin, "members", "name\nAnn Young").location.split("/")[-1])
    draft.choose(answers={"line 2": "new"})
    saving.save_draft(draft)
    with pytest.raises(Refusal, match="already saved"):
        saving.save_draft(draft)  # it has read its files already, as a second request may have
    assert count(Member) == 2
