import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import delete, event, update

from rookready.base.database import db, transaction
from rookready.core.clubs.revision import FEEDING_MODELS
from rookready.core.clubs.service import edit_club
from rookready.core.events.models import Game
from rookready.core.events.results import Result
from rookready.core.events.service import EventDetails, edit_event
from rookready.core.members.service import archive_member, edit_member
from rookready.core.plugins.service import disable_plugin
from rookready.core.ratings import previews
from rookready.core.ratings.cache import ReplayCache, ledger_of, replayed, trial_replay
from rookready.core.ratings.ledger_reading import read_ledger
from rookready.core.ratings.replaying import from_nothing
from rookready.core.ratings.systems import required_system
from rookready_elo.calculator import Elo
from tests.support.kit import ClubKit

pytestmark = pytest.mark.both_databases


@pytest.fixture
def night(elo_kit):
    return elo_kit.event("2025-01-07", ("Ann", "Bo", "1-0"))


def test_edits_that_cannot_move_a_rating_keep_the_replay(app, elo_kit, night):
    kit = elo_kit
    before = replayed(required_system(kit.club, "elo"))
    edit_member(kit.actor, kit.member("Ann"), first_name="Anna", email="anna@example.org")
    archive_member(kit.actor, kit.member("Newcomer"))
    edit_event(kit.actor, night, EventDetails("Renamed", night.starts_on))
    edit_club(kit.actor, "Renamed", "Europe/Oslo")
    kit.event("2025-02-04", complete=False)
    ClubKit(app, "south").event("2025-01-07", ("Ann", "Bo", "1-0"))
    assert replayed(required_system(kit.club, "elo")) is before
    assert kit.ratings() == {"Anna": 1220, "Bo": 1180}


def test_a_write_that_goes_around_the_services_still_clears_it(elo_kit, night):
    assert elo_kit.ratings()["Ann"] == 1220
    with transaction():
        night.games[0].result = Result.DRAW
    assert elo_kit.ratings()["Ann"] == 1200
    with transaction():
        db.session.execute(update(Game).values(result=Result.BLACK_WINS))
    assert elo_kit.ratings()["Ann"] == 1180
    with transaction():
        db.session.execute(delete(Game))
    assert elo_kit.ratings() == {}


def test_a_table_follows_the_roster_and_orders_a_shared_rank_by_name(elo_kit):
    kit = elo_kit
    kit.event("2025-01-07", ("Dee", "Bo", "1-0"), ("Cy", "Ann", "1-0"))

    def ranks():
        return [(row.rank, row.person.name) for row in kit.table()]

    assert ranks() == [(1, "Cy"), (1, "Dee"), (3, "Ann"), (3, "Bo")]
    edit_member(kit.actor, kit.member("Ann"), first_name="Zoe")
    archive_member(kit.actor, kit.member("Cy"))
    assert ranks() == [(1, "Dee"), (2, "Bo"), (2, "Zoe")]


def test_every_table_that_the_ledger_reads_raises_the_revision(elo_kit, night):
    read = set()

    def note_tables(_connection, statement, *_):
        for source in getattr(statement, "get_final_froms", list)():
            read.update(base.table.name for column in source.columns for base in column.base_columns)

    event.listen(db.engine, "before_execute", note_tables)
    read_ledger(elo_kit.club.id)
    assert read - {"clubs"} == set(FEEDING_MODELS)


def test_a_later_ledger_serves_a_slow_request_but_not_a_restored_database(elo_kit, night):
    cache, club_id, earlier = ReplayCache(), elo_kit.club.id, elo_kit.club.revision
    elo_kit.change_result(night.games[0], "0-1")
    later = cache.ledger(club_id, elo_kit.club.revision)
    assert cache.ledger(club_id, earlier) is later
    with transaction():
        elo_kit.club.revision = earlier
    assert cache.ledger(club_id, earlier).revision == earlier


def test_a_change_that_is_rolled_back_never_reaches_the_cache(elo_kit, night):
    night.games[0].result = Result.DRAW
    db.session.flush()
    db.session.expire_all()
    assert elo_kit.ratings()["Ann"] == 1220
    db.session.rollback()
    elo_kit.change_result(night.games[0], "0-1")
    assert elo_kit.ratings()["Ann"] == 1180


def test_the_ledger_is_one_snapshot(elo_kit, night):
    waiting, revision = [night.games[0]], elo_kit.club.revision

    def write_midway(_connection, _cursor, statement, *_):
        if waiting and "JOIN games" in statement:
            elo_kit.change_result(waiting.pop(), "0-1")

    event.listen(db.engine, "before_cursor_execute", write_midway)
    ledger = read_ledger(elo_kit.club.id)
    assert (ledger.revision, ledger.event(night.id).games[0].result) == (revision, Result.WHITE_WINS)
    assert elo_kit.club.revision > revision


def test_many_requests_share_one_replay(app, elo_kit, night):
    cache, runs, together = ReplayCache(), [], threading.Barrier(6)
    club_id, revision = elo_kit.club.id, elo_kit.club.revision

    def run(ledger):
        runs.append(ledger)
        return from_nothing(ledger, "elo", Elo())

    def ask(_):
        with app.app_context():
            together.wait()
            return cache.replayed(club_id, revision, "elo", "{}", run)

    with ThreadPoolExecutor(6) as pool:
        assert len(set(map(id, list(pool.map(ask, range(6)))))) == len(runs) == 1


@pytest.fixture
def room_for_two_clubs(monkeypatch):
    monkeypatch.setenv("ROOKREADY_CACHED_GAMES", "1000")


def test_the_cache_drops_the_club_that_was_used_longest_ago(room_for_two_clubs, app):
    first, second, third = (ClubKit(app, slug).club for slug in ("a", "b", "c"))
    kept = {club: ledger_of(club) for club in (first, second, third)}
    assert ledger_of(second) is kept[second]
    assert ledger_of(third) is kept[third]
    assert ledger_of(first) is not kept[first]


def test_a_system_that_is_turned_off_lets_go_of_its_replay(elo_kit, night):
    elo_kit.enable("kliwe")
    kliwe = weakref.ref(replayed(required_system(elo_kit.club, "kliwe")))
    assert kliwe() is not None
    disable_plugin(elo_kit.actor, "kliwe")
    elo_kit.ratings()
    assert kliwe() is None


def test_a_preview_shows_its_own_change_whatever_is_saved_meanwhile(elo_kit, night, monkeypatch):
    kit, waiting = elo_kit, [elo_kit.member("Bo")]

    def after_another_write(*arguments):
        if waiting:
            edit_member(kit.actor, waiting.pop(), club_rating=1500)
        return trial_replay(*arguments)

    monkeypatch.setattr(previews, "trial_replay", after_another_write)
    (shown,) = previews.preview(kit.club, lambda: kit.correct("Ann", 1800, "2025-02-01"))
    assert ([(shift.person.name, shift.change) for shift in shown.shifts], waiting) == ([("Ann", 580)], [])
