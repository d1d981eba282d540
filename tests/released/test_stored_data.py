"""The released club's database and its backup, opened by today's code on both kinds of database."""

from collections import Counter

import pytest
from sqlalchemy import MetaData, NullPool, create_engine, make_url

from tests.released.installation import RELEASE, load_released_dump, released_json, released_lines
from tests.support.databases import new_database
from tests.support.sweeps import sweep
from tests.support.visitor import Visitor

VERSION_TABLES = {"alembic_version", "plugin_federation_version"}
NOT_IN_A_BACKUP = {"jobs", "logins", "password_attempts", "password_resets", "set_up_links"}
#: A migration may store these in another way. What they say is held by the log page's lines.
LOG_WORDING = {"topic", "summary", "changes", "member_ids"}
RELEASED_SQLITE = f"sqlite:///file:{RELEASE / 'rookready.sqlite3'}?immutable=1&uri=true"

ZOE, KIM, MARTA = 2, 6, 5
#: "zosia" and "maidenname" are her former names, which only the log still has.
ZOES_TRACES = [
    "quillfeather",
    "zosia",
    "maidenname",
    "quilfether",
    "zizi",
    "zq@example.org",
    "555 0199",
    "2011-03-25",
    "hillside",
    "999000001",
    "99000010",
    "dyslexia",
]
#: "brackenridge" and "555 0141" are former parent details, which only the log still has.
MARTAS_TRACES = ["thistlewood", "brackenridge", "555 0141", "555 0142", "555 0143", "555 0144"]


@pytest.fixture(params=sweep(["database", "backup"], quick=["database"]))
def source(request):
    return request.param


@pytest.fixture(params=sweep(["sqlite", "postgresql"], quick=["sqlite"]))
def club(request, source, open_released):
    return open_released(source, request.param)


def tables_at(url):
    """Every table's rows by its name, with the same Python values from either kind of database."""
    schema, tables = MetaData(), {}
    with create_engine(url, poolclass=NullPool).connect() as connection:
        schema.reflect(connection, only=lambda name, _: not name.startswith("huey"))
        for name, table in schema.tables.items():
            tables[name] = connection.execute(table.select()).mappings().all()
    return tables


@pytest.fixture
def released(request, source, club):
    """The rows that the club was opened from. The backup was made from the SQLite database."""
    if source == "backup" or club.database.engine.name == "sqlite":
        return tables_at(RELEASED_SQLITE)
    with new_database(request.getfixturevalue("postgresql")) as url:
        load_released_dump(url)
        return tables_at(make_url(url).set(drivername="postgresql+psycopg"))


def as_text(rows, columns):
    return Counter(tuple(f"{column}={row[column]!r}" for column in columns) for row in rows)


def test_every_released_row_is_still_there(club, source, released):
    present = tables_at(club.database.engine.url)
    left_out = VERSION_TABLES | NOT_IN_A_BACKUP if source == "backup" else VERSION_TABLES
    for name in sorted(released.keys() - left_out):
        columns = list(released[name][0])
        if name == "audit_entries":
            columns = [column for column in columns if column not in LOG_WORDING]
        if name == "merges":  # a migration rearranges the memo, and undoing the merge shows that it is whole
            columns.remove("memo")
        lost = as_text(released[name], columns) - as_text(present[name], columns)
        assert list(lost) == [], name


def test_it_has_the_same_ratings_exports_and_log_and_its_swiss_goes_on(club):
    club.check_answers(released_json("answers.json"))
    assert club.log() == released_lines("log.txt")
    assert "Spring Swiss" in Visitor(club.app).get("/live/UpcLDxp7QNjXca9r").words
    assert club.signed_in("thistlewood@example.org").get(f"members/{KIM}/data.json").status_code == 200
    club.check_answers(released_json("next-round.json"))


@pytest.mark.slow
def test_its_merge_and_imports_are_undone_as_the_released_code_undid_them(club):
    after = released_json("after-undoing.json")
    assert "Zoe Quilfether is back" in club.admin.post("merges/1/undo", follow_redirects=True).words
    club.check_answers(after["the merge"])
    club.run("import undo 4 --club north")
    club.check_answers(after["then the games import"])
    club.run("import undo 3 --club north")
    club.check_answers(after["then the roster import"])
    club.run("import undo 5 --club south")
    club.check_answers(after["the other club's running Swiss"])


@pytest.mark.slow
def test_erasing_a_member_finds_her_former_names_in_old_log_entries(club):
    assert club.traces(ZOES_TRACES) == ZOES_TRACES
    club.admin.submit(f"members/{ZOE}/erase", name="Zoë Quillfeather")
    assert club.traces(ZOES_TRACES) == []
    assert club.log()[1:] == released_lines("log-after-erasing-a-member.txt")


@pytest.mark.slow
def test_erasing_a_guardian_finds_her_parent_details_in_old_log_entries(club):
    assert club.traces(MARTAS_TRACES) == MARTAS_TRACES
    club.admin.post(f"members/{KIM}/guardians/{MARTA}/erase")
    assert club.traces(MARTAS_TRACES) == []
    assert club.log()[1:] == released_lines("log-after-erasing-a-guardian.txt")
