"""Saved web pages: their tables are read as sheets, and a page without one as its text."""

import quopri
from datetime import date

import pytest
from hypothesis import given, settings

from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.games import read_games
from rookready.features.transfer.reading.opening.sources import FileKind
from rookready.sdk import Refusal
from tests.features.transfer.test_damaged_files import DAMAGE, damaged
from tests.features.transfer.test_import_games import read
from tests.support.files import pgn
from tests.support.kit import sources


def table(*rows):
    lines = ["".join(f"<td>{cell}</td>" for cell in row.split("|")) for row in rows]
    return "<table>" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"


def opened(content):
    [source] = sources(content, "page.html")
    return source


MENU = table("Home|Results", "News|Contact")
GAMES = table("Date|White|Black|Result", "2025-01-07|Zoë Lind|Bo Ek|1-0", "2025-01-07|Al Roy|Cy Fox|0-1")
READ = [("2025-01-07", "Zoë Lind", "Bo Ek", "1-0"), ("2025-01-07", "Al Roy", "Cy Fox", "0-1")]
AS_A_PHONE_SAVES_IT = (
    b'From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="B"\r\n\r\n'
    b"--B\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    + quopri.encodestring(GAMES.encode())
    + b"\r\n--B--\r\n"
)


@pytest.mark.parametrize(
    "page",
    [
        f"<!-- saved -->\n<html><body>{MENU}<h2>January</h2>{GAMES}<pre>x</pre></body></html>",
        table(f"{MENU}|{GAMES}", "About us|Privacy"),
        GAMES.replace("</td>", "").replace("</tr>", "").replace("<t", "<T"),
        GAMES.replace("Zoë Lind", "<a href='x'>Zo&euml;</a>&nbsp;<b>L</b>ind<script>note()</script>"),
        GAMES.replace("Bo Ek", table("<img src='flag.png'>|Bo<br>Ek")),
        GAMES.replace("<td>2025", "<td rowspan=2>2025", 1).replace("<td>2025-01-07</td><td>Al", "<td>Al"),
        GAMES.replace("<td>White", "<td colspan='2'>White")
        .replace("Lind", "Lind<td>x")
        .replace("Roy", "Roy<td>"),
        f'<?xml version="1.0" encoding="iso-8859-1"?><html>{GAMES}</html>'.encode("cp1252"),
        f"<html><meta charset='windows-1252'>{GAMES}</html>",
        AS_A_PHONE_SAVES_IT,
    ],
    ids=range(10),
)
def test_the_table_of_games_is_found_however_the_page_is_built(page):
    assert read(page) == READ


def test_of_several_tables_of_games_some_are_chosen_by_their_headings():
    page = f"<h3>Open</h3>{GAMES}<h3>Juniors</h3>{GAMES.replace('Bo Ek', 'Di Ek')}{MENU}"
    assert list(opened(page).sheets) == ["Open", "Juniors", "Juniors table 3"]
    with pytest.raises(Refusal, match="“Open” and “Juniors”"):
        read(page)
    assert read(page, sheets=["juniors"])[0][2] == "Di Ek"


def test_a_page_without_a_table_is_read_as_its_text():
    lines = opened("<html><title>Club</title><p>Round\n 1</p><ul><li>A <b>1-0</b> B<li>C 0-1 D<br>E</ul>")
    assert (lines.kind, lines.text) == (FileKind.TEXT_TABLE, "Round 1\nA 1-0 B\nC 0-1 D\nE")
    framed = opened(f"{MENU}<pre>\n 1 | <a href='a'>A</a>  |W 2\n----\n 2 | B  |L 1\n</pre>")
    assert framed.text == " 1 | A  |W 2\n----\n 2 | B  |L 1"
    assert opened(f"<body><pre>{pgn('A', 'B', '1-0')}</pre>").kind is FileKind.PGN


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("<html><script>show()</script></html>", "holds no text"),
        ("<div>" * 300 + GAMES, "is damaged"),
        (AS_A_PHONE_SAVES_IT.replace(b"text/html", b"image/png"), "is damaged"),
        (MENU * (limits.MAX_PAGE_TABLES + 1), "200 tables"),
        ("<table><tr><td colspan=200 rowspan=9999>a" + "<tr>" * 3000, "500,000 tags or cells"),
        (table("|" * 300), "200 columns"),
    ],
    ids=range(6),
)
def test_a_page_that_cannot_be_read_whole_is_refused(page, message):
    with pytest.raises(Refusal, match=f"^page.html: .*{message}"):
        opened(page)


def test_what_would_multiply_the_work_is_limited():
    with pytest.raises(Refusal, match="nests tables more than 10 deep"):
        opened("<table><tr><td>" * 11)
    source = opened("<table><tr><td>a<td rowspan=3>" + "x" * 10_000 + "<tr><td>b<tr><td>c")
    [rows] = source.sheets.values()
    assert [len(cells[1]) for _, cells in rows] == [501] * 3


@settings(max_examples=150)
@given(DAMAGE)
def test_damage_changes_at_most_the_game_that_it_is_in(damage):
    try:
        games = read(damaged(f"<html>{MENU}{GAMES}</html>".encode(), *damage))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        intact = [game[1:] for game in READ] + [("ZoÃ« Lind", "Bo Ek", "1-0")]  # a stray byte ends UTF-8
        assert 1 <= len(games) <= len(READ)
        assert sum(game[1:] not in intact for game in games) <= 1


def test_a_page_of_pairings_gives_rounds_dates_and_byes():
    headings = "Bo.|No.||Name|Rtg|Pts.|Result|Pts.||Name|Rtg|No."
    page = MENU + table(
        "Round 1 on 2025/03/04 at 19:00",
        headings,
        "1|1|FM|Ek, Bo|2210|0|½ - ½|0|WFM|Lind, Zoë|2010|2",
        "2|3||Roy, Al|0|0|0,5|||not paired||",
        "Round 2 on 2025/03/11 at 19:00",
        headings,
        "1|3||Roy, Al|0|0,5|+ - -|0,5|FM|Ek, Bo|2210|1",
        "2|2|WFM|Lind, Zoë|2010|0,5|1|||bye||",
    )
    rows = read_games(sources(page, "page.html"), Choices(), date(2026, 1, 1)).rows
    assert [(row.round, row.day.day, [side.name for side in row.sides], row.result) for row in rows] == [
        (1, 4, ["Ek, Bo", "Lind, Zoë"], "1/2-1/2"),
        (1, 4, ["Roy, Al"], "bye 1/2"),
        (2, 11, ["Roy, Al", "Ek, Bo"], "+/-"),
        (2, 11, ["Lind, Zoë"], "bye 1"),
    ]


def test_lines_of_games_are_found_beside_tables_that_hold_none():
    page = f"{MENU}<p>2025-01-07</p><p>Zoë Lind 1-0 Bo Ek<br>Al Roy 0-1 Cy Fox</p>"
    assert read(page) == READ
