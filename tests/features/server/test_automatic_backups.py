"""Backups that make themselves, their second folder, and the owner's page."""

import errno
import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from rookready.core.accounts.throttle import PER_ACCOUNT_AND_SOURCE
from rookready.features.server.backup import automatic, saving, state
from rookready.features.server.backup.automatic import (
    CHANGES_SAVED_EVERY,
    RETRY_AFTER,
    back_up_before_stopping,
    back_up_if_due,
    choose_second_folder,
)
from rookready.features.server.backup.folders import KEPT_DAYS, backups_in
from rookready.features.server.backup.second_folder import own_part_of
from rookready.features.server.backup.state import backups_folder, changing_state, read_state
from tests.support.kit import ClubKit
from tests.support.visitor import PASSWORD, Visitor

PAGE = "/server/backups"
DAY = timedelta(days=1)


@pytest.fixture
def clock():
    with time_machine.travel(datetime.now(UTC).replace(hour=6), tick=False) as traveller:
        yield traveller


@pytest.fixture
def owner(clock, kit):
    return kit.signed_in("admin")


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "my  stick").mkdir()
    return tmp_path / "my  stick"


def numbers(folder=None):
    return [backup.number for backup in backups_in(folder or backups_folder())]


def fill_the_disk(patch):
    def no_room(_path):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(saving, "replacing", no_room)
    patch.setattr(state, "replacing", no_room)


@pytest.mark.slow
@pytest.mark.both_databases
def test_one_backup_is_made_on_each_day_that_there_is_a_club(app, clock):
    back_up_if_due()
    assert numbers() == []
    ClubKit(app, "north")
    back_up_if_due()
    clock.shift(timedelta(hours=12))
    back_up_if_due()
    assert numbers() == [1]
    clock.shift(9 * DAY)
    back_up_if_due()
    assert numbers() == [2, 1]
    assert {path.stat().st_mode & 0o077 for path in [backups_folder(), *backups_folder().iterdir()]} == {0}


@pytest.mark.slow
@pytest.mark.both_databases
def test_changes_are_backed_up_hourly_and_before_stopping(app, kit, owner, clock, stick):
    back_up_if_due()
    choose_second_folder(str(stick))
    ClubKit(app, "south")
    back_up_if_due()
    assert numbers() == [1]
    clock.shift(CHANGES_SAVED_EVERY)
    back_up_if_due()
    assert numbers() == [2, 1]

    Visitor(app).submit("/login", email=owner.email, password=PASSWORD)  # which changes nothing
    clock.shift(CHANGES_SAVED_EVERY)
    back_up_if_due()
    back_up_before_stopping()
    assert numbers() == [2, 1]

    ClubKit(app, "east")
    back_up_before_stopping()
    assert numbers(own_part_of(str(stick))) == numbers() == [3, 2, 1]


@pytest.mark.slow
def test_a_backup_that_the_owner_made_outlasts_the_hourly_ones_but_not_its_day(app, owner, clock):
    back_up_if_due()
    owner.post(f"{PAGE}/make")
    for slug in ("south", "east", "west", "centre"):
        ClubKit(app, slug)
        clock.shift(CHANGES_SAVED_EVERY)
        back_up_if_due()
    assert numbers() == [6, 5, 4, 2, 1]
    assert "made with “Back up now”" in owner.get(PAGE).words

    for _ in range(KEPT_DAYS):
        assert 2 in numbers()
        clock.shift(DAY)
        back_up_if_due()
    assert 2 not in numbers()


@pytest.mark.slow
def test_a_backup_dated_in_the_future_does_not_stop_the_next(owner, clock):
    clock.shift(10 * DAY)
    back_up_if_due()
    clock.shift(-10 * DAY)
    assert "dated in the future" in owner.get(PAGE).words
    back_up_if_due()
    assert numbers() == [2, 1]


@pytest.mark.slow
@pytest.mark.both_databases
def test_workers_that_look_together_make_one_backup(app, kit):
    def look(_):
        with app.app_context():
            back_up_if_due()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(look, range(4)))
    assert numbers() == [1]


@pytest.mark.slow
def test_the_owner_sees_the_age_and_can_make_one(owner, clock, monkeypatch):
    assert "Phones and backups" in owner.get("/clubs/north/").words
    assert "There is no backup yet." in owner.get(PAGE).words
    owner.post(f"{PAGE}/make")
    clock.shift(timedelta(hours=3))
    assert "The last backup was made 3 hours ago." in owner.get(PAGE).words
    assert "overdue" not in owner.get("/clubs/north/").words
    clock.shift(2 * DAY)
    assert "A backup is overdue." in owner.get("/clubs/north/").words
    monkeypatch.setattr(automatic, "_PAGE_WAIT_SECONDS", 0)
    with changing_state(0):
        owner.post(f"{PAGE}/make")
    assert "is being made just now" in owner.get(PAGE).words
    assert numbers() == [1]


@pytest.mark.slow
def test_a_full_disk_is_told_once_and_tried_again(inbox, kit, owner, clock, monkeypatch):
    member = kit.signed_in("member")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        inbox.refuses = True
        for _ in range(3):
            back_up_if_due()
            inbox.refuses = False
            clock.shift(RETRY_AFTER)
    assert inbox.links() == [PAGE]
    [(recipients, mail)] = inbox
    assert (recipients, mail["Subject"]) == ([owner.email], "Rook Ready's backups need your attention")
    assert "The last backup failed. The disk is full." in mail.get_content()
    for home in ("/clubs/north/", "/clubs"):
        assert "The last backup failed. The disk is full." in owner.get(home).words
        assert "backup" not in member.get(home).words
    back_up_if_due()
    assert numbers() == [1]
    assert "backup failed" not in owner.get("/clubs/north/").words


def test_stopping_during_another_backup_is_logged(kit, monkeypatch, caplog):
    monkeypatch.setattr(automatic, "_STOP_WAIT_SECONDS", 0)
    with changing_state(0):
        back_up_before_stopping()
    assert "another one hasn't finished" in caplog.text


def test_a_backup_that_reads_back_damaged_is_not_kept(kit, monkeypatch):
    def write_badly(path):
        saving.write_archive(path)
        path.write_bytes(path.read_bytes().replace(b"clubs.jsonl", b"clubs.jsonX", 1))

    monkeypatch.setattr(automatic, "write_archive", write_badly)
    back_up_if_due()
    assert (numbers(), read_state().failure.cause) == ([], "damaged")


@pytest.mark.slow
def test_an_unplugged_stick_is_told_caught_up_and_thinned(owner, clock, stick, tmp_path):
    back_up_if_due()
    assert "The last backup was copied to" in owner.submit(PAGE, folder=f'"{stick}"').words
    copies = own_part_of(str(stick))
    stick.rename(tmp_path / "in a pocket")
    stick.mkdir()  # an empty mount point
    back_up_if_due()
    assert read_state().copy_failure is None  # it has nothing to miss yet
    for _ in range(2):
        clock.shift(DAY)
        back_up_if_due()
    assert "plug that in" in owner.get("/clubs/north/").words
    stick.rmdir()
    (tmp_path / "in a pocket").rename(stick)
    back_up_if_due()
    assert numbers(copies) == [3, 2, 1]
    assert "plug that in" not in owner.get("/clubs/north/").words
    for _ in range(4):
        owner.post(f"{PAGE}/make")
    assert numbers(copies) == numbers() == [7, 6, 5, 3, 2, 1]
    assert {path.stat().st_mode & 0o077 for path in [copies, *copies.iterdir()]} == {0}
    with zipfile.ZipFile(copies / backups_in(copies)[0].name) as archive:
        assert not [name for name in archive.namelist() if b"my  stick" in archive.read(name)]


@pytest.mark.slow
def test_installations_that_share_a_folder_keep_their_own_copies(app, kit, stick, tmp_path):
    for name in ("first", "second"):
        app.config["DATA_DIR"] = tmp_path / name
        (tmp_path / name).mkdir()
        choose_second_folder(str(stick))
        back_up_if_due()
    assert [numbers(folder) for folder in stick.iterdir()] == [[1], [1]]


@pytest.mark.slow
def test_a_folder_that_will_not_do_is_refused(app, owner, stick):
    for typed, explanation in [
        ("stick", "whole path"),
        (stick / "missing", "no such folder"),
        (app.config["DATA_DIR"], "own data folder"),
        (f"{stick}\0", "one line"),
    ]:
        assert explanation in owner.submit(PAGE, folder=str(typed)).error_beside("folder")
    app.config["IS_DEMO"] = True
    assert "The demo" in owner.submit(PAGE, folder=str(stick)).error_beside("folder")
    assert (read_state().second_folder, list(stick.iterdir())) == ("", [])


@pytest.mark.slow
def test_a_download_takes_the_password_and_guessing_is_limited(owner, caplog):
    caplog.set_level("INFO")
    back_up_if_due()
    download = owner.post(f"{PAGE}/1", {"password": PASSWORD})
    assert "manifest.json" in zipfile.ZipFile(io.BytesIO(download.data)).namelist()
    assert download.headers["Cache-Control"] == "no-store"
    assert "Backup downloaded: account 1, from 127.0.0.1" in caplog.messages
    assert owner.get(f"{PAGE}/2").status_code == 404
    for _ in range(PER_ACCOUNT_AND_SOURCE):
        assert "isn't your current password" in owner.submit(f"{PAGE}/1", password="a guess").error_beside(
            "password"
        )
    assert "Too many tries" in owner.submit(f"{PAGE}/1", password=PASSWORD).words
