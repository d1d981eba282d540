"""Each reader, given a file that was cut, spliced or scribbled on: a clear error, or games that the file holds."""

import io
import zipfile
from datetime import date
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.layout import chosen_layouts
from rookready.features.transfer.reading.rosters.reader import read_members, roster_schema
from rookready.sdk import Refusal
from tests.features.transfer.test_import_games import read
from tests.support.files import ods, pgn, trf, xls, xlsx, zipped
from tests.support.kit import sources
from tests.support.sweeps import sweep

ROWS = [
    ["date", "white", "black", "result"],
    *([date(2025, 1, 7), f"Wé{n}", f"B{n}", "1-0"] for n in range(4)),
]
ROUND = [
    (f"{name}{n}", f"{2 * n + other} {cell}")
    for n in range(4)
    for name, other, cell in (("Wé", 2, "w 1"), ("B", 1, "b 0"))
]
TEXTS = {
    "csv": "\n".join(",".join(map(str, row)) for row in ROWS),
    "pgn": "".join(pgn(*row[1:], TimeControl="40/5400+30:1800") for row in ROWS[1:]),
    "trf": trf(
        *ROUND, header="012 Cup\n042 2025/01/07\n052 2025/01/08\n122 90+30\n132" + " " * 88 + "25/01/07\n"
    ),
}
GAMES = {("2025-01-07", f"Wé{n}", f"B{n}", "1-0") for n in range(4)}
SCRIBBLES = st.binary(max_size=4) | st.sampled_from(
    [b'"', b"\n", b"\r", b"[", b"\\", b",", b"9" * 12, "²".encode(), b"  "]
)
DAMAGE = st.tuples(st.floats(0, 1), st.integers(0, 3) | st.just(10**6), SCRIBBLES)


@cache
def workbook(save):
    return save(ROWS)


def damaged(data, where, lost, added):
    place = int(where * len(data))
    return data[:place] + added + data[place + lost :]


def is_told_of_misspelled_names(data):
    """One stray byte means that a file isn't UTF-8. A note then shows what the assumed code page makes of é and ë."""
    return any("Ã" in note.text for note in sources(data, "games.csv")[0].code_page_notes)


def check(data, *, may_change):
    """Damage in one place may change the games written there, and no others."""
    try:
        games = read(data)
    except Refusal as refusal:
        assert str(refusal).startswith("games.csv: ")
        assert str(refusal).endswith(".")
    else:
        assert 1 <= len(games) <= len(GAMES)
        changed = {game[1:] for game in games} - {game[1:] for game in GAMES}
        assert len(changed) <= may_change or is_told_of_misspelled_names(data)


@pytest.mark.slow
@pytest.mark.parametrize("kind", TEXTS)
@settings(max_examples=400)
@given(DAMAGE, st.sampled_from(["utf-8", "cp1252"]))
def test_text(kind, damage, encoding):
    check(damaged(TEXTS[kind].encode(encoding), *damage), may_change=1)


@pytest.mark.parametrize("save", sweep([xlsx, xls, ods], quick=[xlsx]))
@settings(max_examples=20)
@given(DAMAGE)
def test_workbooks(save, damage):
    check(damaged(workbook(save), *damage), may_change=1 if save is xls else 0)


@pytest.mark.parametrize(("save", "part"), [(xlsx, "xl/worksheets/sheet1.xml"), (ods, "content.xml")])
@settings(max_examples=20)
@given(DAMAGE)
@pytest.mark.slow
def test_a_sheet_damaged_inside_a_sound_archive(save, part, damage):
    with zipfile.ZipFile(io.BytesIO(workbook(save))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    check(zipped(parts | {part: damaged(parts[part], *damage)}), may_change=1)


@pytest.mark.slow
@settings(max_examples=300)
@given(DAMAGE)
def test_a_roster(damage):
    text = "name;dob;email;rating;role\n" + "".join(
        f"Zoë N{n};25.03.2011;z@example.org;1.450;coach\n" for n in range(4)
    )
    schema, choices = roster_schema({}), Choices()
    data = damaged(text.encode(), *damage)
    try:
        [layout] = chosen_layouts(*sources(data, "roster.csv"), schema, choices)
        rows, _ = read_members(layout, schema, [], choices, date(2026, 1, 1))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        changed = [row for row in rows if row.name not in {f"Zoë N{n}" for n in range(4)}]
        assert len(changed) <= 2 or is_told_of_misspelled_names(data)
