import io
import json
import random
import sqlite3
import zipfile
from contextlib import closing, contextmanager
from threading import Event, Thread

import pytest
from sqlalchemy import text

from rookready.app import create_app
from rookready.base.database import db, transaction
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.service import find_club
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.core.identity.models import Merge
from rookready.core.members.models import Member
from rookready.features.public.logo import clean_logo
from rookready.features.public.models import site_of
from rookready.features.public.service import set_logo
from rookready.features.server.backup.contents import TRANSIENT_TABLES
from rookready.features.server.backup.saving import write_backup
from tests.support.built_once import built_once
from tests.support.databases import new_database
from tests.support.files import zipped
from tests.support.hall import Hall, names
from tests.support.kit import ClubKit, count
from tests.support.public_site import picture_file
from tests.support.visitor import Visitor

pytestmark = pytest.mark.both_databases

ADMINS_EMAIL = "admin.the.admin@north.example.org"


@built_once
def club(kit):
    for name in ("federation", "elo", "kliwe"):
        kit.enable(name)
    save_field(kit.actor, None, FieldDetails("School"))
    kit.import_members("name,dob,school,FIDE ID,FIDE rating\nZoë Müller,2011-03-25,Hill,1000001,1650")
    kit.signed_in("admin")
    kit.event("2025-01-07", ("Zoë Müller", "Bo", "1-0"), ("guest Gil", "Bo", "1/2-1/2"), clock="15+10")
    kit.correct("Bo", 1400, "2025-01-08")
    set_logo(kit.actor, clean_logo(picture_file()))
    Hall.tournament(kit, names(4)).play()
    merge_members(kit.actor, kit.member("Bo"), kit.member("The newest"))


@pytest.fixture
def elsewhere(monkeypatch, tmp_path):
    """Points the commands at another, empty installation."""

    def move(name, url=None):
        monkeypatch.setenv("ROOKREADY_DATA_DIR", str(tmp_path / name))
        monkeypatch.setenv("ROOKREADY_DATABASE_URL", url or "")

    return move


@contextmanager
def opened():
    with (app := create_app()).app_context():
        yield app
        db.session.remove()
        db.engine.dispose()


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows_in(path):
    return {name: data for name, data in parts(path).items() if name != "manifest.json"}


def check_restored(rookready, tmp_path, club, ratings):
    rookready("backup again.zip")
    assert rows_in(tmp_path / "again.zip") == rows_in(tmp_path / "first.zip")
    assert rookready("ratings --club north --system elo --format json").stdout == ratings
    with opened() as app:
        assert Visitor(app).sign_in(club).status_code == 303
        kit = ClubKit(app, "south")
        newcomer = kit.member("Newcomer")
        kit.club, kit.actor = (north := find_club("north")), Actor(north)
        assert site_of(north).logo == clean_logo(picture_file())
        assert undo_merge(kit.actor, kit.all(Merge)[0]).id == newcomer.id - 1
        kit.event("2025-02-01", ("Bo", "P01", "1-0"))


def test_a_backup_restores_whole_and_the_club_goes_on(club, rookready, elsewhere, tmp_path):
    ratings = rookready("ratings --club north --system elo --format json").stdout
    rookready("backup first.zip")
    assert (tmp_path / "first.zip").stat().st_mode & 0o077 == 0
    assert b"1000001" in parts(tmp_path / "first.zip")["plugin_federation_ids.jsonl"]
    elsewhere("new")
    rookready("plugin list --club none", refused=True)  # which has made the tables
    rookready("restore first.zip")
    check_restored(rookready, tmp_path, ADMINS_EMAIL, ratings)


def test_it_moves_a_club_to_postgresql_and_back(club, rookready, elsewhere, tmp_path, postgresql):
    ratings = rookready("ratings --club north --system elo --format json").stdout
    rookready("backup first.zip")
    with new_database(postgresql) as url:
        elsewhere("on postgresql", url)
        rookready("restore first.zip")
        check_restored(rookready, tmp_path, ADMINS_EMAIL, ratings)
    elsewhere("on sqlite again")
    rookready("restore again.zip")
    check_restored(rookready, tmp_path, ADMINS_EMAIL, ratings)


@pytest.mark.slow
def test_neither_command_overwrites_what_it_should_not(club, rookready, tmp_path):
    (tmp_path / "notes.txt").write_text("Mine")
    assert "isn't a backup" in rookready("backup notes.txt", refused=True).stderr
    assert "can't be written" in rookready("backup no/such/folder.zip", refused=True).stderr
    rookready("backup first.zip")
    club.member("Since")
    assert "never overwritten" in rookready("restore first.zip", refused=True).stderr
    rookready("backup first.zip")
    assert b"Since" in parts(tmp_path / "first.zip")["members.jsonl"]


@pytest.mark.slow
def test_a_backup_with_the_wrong_settings_leaves_the_last_one_alone(club, rookready, elsewhere, tmp_path):
    rookready("backup first.zip")
    good = (tmp_path / "first.zip").read_bytes()
    elsewhere("mistyped")
    assert "no club in" in rookready("backup first.zip", refused=True).stderr
    assert not (tmp_path / "mistyped").exists()
    rookready("plugin list --club none", refused=True)  # which has made the tables
    assert "no club in" in rookready("backup first.zip", refused=True).stderr
    assert (tmp_path / "first.zip").read_bytes() == good


def test_a_newer_database_is_not_backed_up_in_part(club, rookready):
    with transaction():
        db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "newer Rook Ready" in rookready("backup first.zip", refused=True).stderr


def test_restore_says_what_is_wrong_with_the_file_or_the_database(club, rookready, elsewhere, tmp_path):
    rookready("backup first.zip")
    elsewhere("shared")
    (tmp_path / "shared").mkdir()
    with closing(sqlite3.connect(tmp_path / "shared/rookready.sqlite3")) as other:
        other.execute("CREATE TABLE jobs (id INTEGER)")
    assert "another program's tables: jobs" in rookready("restore first.zip", refused=True).stderr
    assert "Copy it into" in rookready("restore shared/rookready.sqlite3", refused=True).stderr


@pytest.mark.slow
def test_a_database_in_an_open_folder_is_private(club, rookready, elsewhere, tmp_path):
    rookready("backup first.zip")
    elsewhere("open")
    (tmp_path / "open").mkdir(mode=0o755)
    rookready("restore first.zip")
    rookready("plugin list --club north")
    assert [path.name for path in (tmp_path / "open").iterdir() if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_postgresql_must_be_in_utf8(rookready, elsewhere, postgresql, encoding):
    with new_database(postgresql, options=f"ENCODING '{encoding}' LOCALE 'C'") as url:
        elsewhere("other", url)
        assert "encoding UTF8" in rookready("club create north --name North", refused=True).stderr


@pytest.mark.slow
def test_a_damaged_file_is_refused_and_leaves_the_installation_empty(club, rookready, elsewhere, tmp_path):
    rookready("backup first.zip")
    whole, contents, dice = (
        (tmp_path / "first.zip").read_bytes(),
        parts(tmp_path / "first.zip"),
        random.Random(1),
    )
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        games = archive.getinfo("games.jsonl")
    inside = [games.header_offset + 70 + dice.randrange(games.compress_size - 20) for _ in range(3)]
    damaged = [b"", b"name,rating", whole[:-30], whole[: len(whole) // 2]]
    damaged += [whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in inside]
    damaged += [
        zipped(contents | {"games.jsonl": b""}),
        zipped({"manifest.json": b'{"format": 2}'}),
        zipped({key: value for key, value in contents.items() if key != "entries.jsonl"}),
    ]
    elsewhere("new")
    for content in damaged:
        (tmp_path / "bad.zip").write_bytes(content)
        assert "is damaged" in rookready("restore bad.zip", refused=True).stderr
    rookready("restore first.zip")


@pytest.mark.slow
def test_a_newer_backup_and_an_absent_plugins_data_are_refused(club, rookready, elsewhere, tmp_path):
    with transaction():
        db.session.execute(text("CREATE TABLE plugin_gone_notes (note TEXT)"))
        db.session.execute(text("INSERT INTO plugin_gone_notes VALUES ('kept')"))
    rookready("backup first.zip")
    contents = parts(tmp_path / "first.zip")
    manifest = json.loads(contents["manifest.json"]) | {"revisions": {"alembic_version": "9999"}}
    (tmp_path / "newer.zip").write_bytes(zipped(contents | {"manifest.json": json.dumps(manifest)}))
    elsewhere("new")
    assert "made by a newer Rook Ready" in rookready("restore newer.zip", refused=True).stderr
    assert "plugin_gone_notes" in rookready("restore first.zip", refused=True).stderr
    rookready("restore first.zip --without-missing-plugins")


def test_a_backup_of_an_earlier_version_is_brought_up_to_date(
    rookready, elsewhere, old_installation, tmp_path
):
    rookready("backup old.zip")
    assert json.loads(parts(tmp_path / "old.zip")["manifest.json"])["revisions"] == {
        "alembic_version": "0002"
    }
    elsewhere("new")
    rookready("restore old.zip")
    assert "Zoë,Müller" in rookready("export members --club old").stdout


@pytest.mark.slow
def test_a_backup_made_during_writes_is_one_moment(app, kit, tmp_path):
    done = Event()

    def write():
        with app.app_context():
            busy = ClubKit(app, "busy")
            while not done.is_set():
                busy.member(f"P{count(Member)}")

    (writer := Thread(target=write)).start()
    try:
        sizes = [write_backup(tmp_path / "live.zip")["tables"] for _ in range(5)]
    finally:
        done.set()
        writer.join()
    # Each member is added together with one line of the log.
    assert (
        len(
            {
                each["audit_entries"]["rows"] - each["members"]["rows"]
                for each in sizes
                if each["members"]["rows"]
            }
        )
        == 1
    )
    assert sizes[-1]["members"]["rows"] > sizes[0]["members"]["rows"]
    assert not TRANSIENT_TABLES & sizes[0].keys()
