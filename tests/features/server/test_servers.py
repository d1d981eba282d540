"""Real processes: started together, killed without warning, and written to by many."""

import contextlib
import json
import re
import signal
import subprocess
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from threading import Thread

import httpx
import pytest

from rookready.base.database import db
from rookready.core.accounts.throttle import PER_ACCOUNT_AND_SOURCE
from rookready.core.events.models import Event, Game
from rookready.core.identity.models import ImportRecord
from rookready.core.jobs.models import JobRow
from rookready.core.members.models import Member
from tests.features.insights.test_comparison import season
from tests.support.hall import Hall, names
from tests.support.kit import count
from tests.support.servers import PROGRAMS, Phone, gunicorn, kill, process, serve

pytestmark = pytest.mark.both_databases


def start_together(processes=3):
    commands = [
        subprocess.Popen([PROGRAMS / "rookready", "club", "create", f"club{number}"])
        for number in range(processes)
    ]
    assert [command.wait() for command in commands] == [0] * processes


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.slow
def test_processes_that_start_together_on_nothing_all_work(empty_database):
    start_together()


@pytest.mark.slow
def test_an_upgrade_happens_once_after_one_backup(old_installation, rookready, tmp_path):
    start_together()
    assert re.search(r"Zoë,Müller,.*,[a-z]{10}$", rookready("export members --club old").stdout)
    [backup] = (tmp_path / "data/backups").glob("*-before-upgrade.zip")
    with zipfile.ZipFile(backup) as archive:
        assert json.loads(archive.read("manifest.json"))["revisions"] == {"alembic_version": "0002"}
        assert "Müller" in json.loads(archive.read("members.jsonl"))


@pytest.mark.slow
def test_closing_the_servers_window_backs_up_the_latest_changes(empty_database, rookready, tmp_path):
    folder = tmp_path / "data/backups"
    rookready("club create north")
    with serve() as (server, _):
        wait_until(lambda: list(folder.glob("*-no1.zip")))
        rookready("club create south")
        while server.poll() is None:  # a window can signal more than once
            server.send_signal(signal.SIGHUP)
            time.sleep(0.01)
    [backup] = folder.glob("*-no2.zip")
    with zipfile.ZipFile(backup) as archive:
        assert b"south" in archive.read("clubs.jsonl")


def paired_night(kit, players):
    kit.import_members("name\n" + "\n".join(names(players)))
    hall = Hall.night(kit, names(players))
    hall.pair()
    return [game.id for game in hall.round.games]


@pytest.mark.slow
def test_every_acknowledged_result_survives_a_kill(kit):
    boards, email, acknowledged = paired_night(kit, 60), kit.signed_in("director").email, []

    def enter_all(phone):
        with contextlib.suppress(httpx.TransportError):
            for game_id in boards:
                phone.enter(game_id, "1-0")
                acknowledged.append(game_id)

    with serve() as (server, address):
        (typist := Thread(target=enter_all, args=[Phone(address, email)])).start()
        wait_until(lambda: len(acknowledged) >= 10)
        kill(server)
        typist.join()
    db.session.rollback()
    saved = [game.id for game in kit.all(Game) if game.result]
    assert (saved[: len(acknowledged)], len(saved) - len(acknowledged) <= 1) == (acknowledged, True)
    assert sum(entry.summary.startswith("Recorded") for entry in kit.log()) == len(saved) < len(boards)


def has_written_games(tmp_path):
    """Rows that aren't committed can't be read, but they show in the log's size or in the locks."""
    if db.engine.dialect.name == "sqlite":
        return (tmp_path / "data/rookready.sqlite3-wal").stat().st_size > 3_000_000
    with db.engine.connect() as connection:
        locks = (
            "SELECT count(*) FROM pg_locks WHERE relation = 'games'::regclass AND mode = 'RowExclusiveLock' "
        )
        locks += "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        return connection.exec_driver_sql(locks).scalar() > 0


@pytest.mark.slow
def test_a_kill_in_the_middle_of_an_import_leaves_none_of_it(kit, tmp_path):
    email = kit.signed_in("admin").email
    games = "date,white,black,result\n" + "".join(
        f"2024-{n % 12 + 1:02}-{n % 28 + 1:02},A{n % 97},B{n % 89},1-0\n" for n in range(40_000)
    )

    def save(phone, draft):
        with contextlib.suppress(httpx.TransportError):
            phone.post(f"{draft}/save")

    with serve() as (server, address):
        phone = Phone(address, email)
        draft = phone.post("imports", {"subject": "games"}, files={"files": ("games.csv", games)}).headers[
            "Location"
        ]
        (saving := Thread(target=save, args=[phone, draft])).start()
        wait_until(lambda: has_written_games(tmp_path))
        kill(server)
        saving.join()
    db.session.rollback()
    assert [count(model) for model in (Game, Event, ImportRecord, Member)] == [0, 0, 0, 1]
    assert kit.import_games(season(40)).outcome.startswith("40 games added")


@pytest.mark.slow
def test_twenty_writers_on_several_workers(kit, tmp_path):
    kit.enable("kliwe")
    boards, email = paired_night(kit, 80), kit.signed_in("admin").email
    with (
        gunicorn(3, tmp_path / "log") as address,
        process(PROGRAMS / "rookready", "worker"),
        ThreadPoolExecutor(20) as pool,
    ):
        phone = Phone(address, email)

        def write(number):
            for game_id in boards[number::20]:
                phone.enter(game_id, "0-1")
                assert (
                    phone.get("ratings/kliwe.csv").status_code == 200
                )  # so that every worker has a replay to outdate
                phone.enter(game_id, "1-0", version=2)

        list(pool.map(write, range(20)))
        seen = set(pool.map(lambda _: phone.get("ratings/kliwe.csv").text, range(30)))
        db.session.rollback()
        assert [game.result for game in kit.all(Game)] == ["1-0"] * 40
        assert seen == {kit.signed_in("coach").get("ratings/kliwe.csv").text}

        phone.post("settings/rating/compare/run")
        wait_until(lambda: db.session.rollback() or kit.all(JobRow)[0].status == "done")
        stranger = Phone(address)
        answers = [
            stranger.sign_in(email, "not the password").status_code for _ in range(PER_ACCOUNT_AND_SOURCE + 2)
        ]
        assert answers == [422] * PER_ACCOUNT_AND_SOURCE + [429] * 2
    assert not re.search("locked|Traceback", (tmp_path / "log").read_text())
