from datetime import date

import pytest
from sqlalchemy import select

from rookready.base.database import db
from rookready.core.events.models import Event, Game
from rookready.core.events.time_control import read_time_control
from rookready.core.members.models import Member
from rookready.features.transfer.choices import Choices, DateOrder
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.games import read_games
from rookready.sdk import Refusal
from tests.support.kit import count, sources

HEAD = "date,white,black,result\n"
CLEAN = HEAD + "2025-01-07,Zoë Müller,Bo Lind,1-0\n2025-01-21,Bo Lind,Zoë Müller,1/2-1/2\n"


def read(content, **choices):
    rows = read_games(sources(content, "games.csv"), Choices(**choices), date(2026, 1, 1)).rows
    return [(str(row.day), row.white.name, row.black and row.black.name, row.result) for row in rows]


def events():
    return [
        (event.name, event.kind, str(event.starts_on), str(event.ends_on), len(event.games))
        for event in db.session.scalars(select(Event).order_by(Event.completed_order))
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1/2-1/2", "0,5"),
        "Winter results, by date\n\n" + CLEAN.replace("\n", ",,\n,,,\n"),
        CLEAN.replace(",", " , ").replace(" Müller", "\xa0 Mu\u0308ller"),
        CLEAN.replace(HEAD, "Date,WHITE,Black player,Score\n").replace("Bo Lind", '"Bo Lind" '),
        CLEAN.replace(",1-0", ",1:0").replace("1/2-1/2", "½–½"),
        CLEAN.replace(",1-0", ",1.0").replace("1/2-1/2", "Draw"),
        CLEAN.replace("2025-01-07", "07/01/2025").replace("2025-01-21", "21.1.25"),
        CLEAN.replace("2025-01-07", "1/7/2025").replace("2025-01-21", "1/21/2025 7:30 PM"),
        CLEAN.replace("2025-01-07", "7-Jan-25").replace("2025-01-21", '"Tuesday, January 21st, 2025"'),
        CLEAN.replace("2025-01-07", "45664").replace("2025-01-21", "2025-01-21T19:30:00"),
        CLEAN + HEAD,
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(saved):
    assert read(saved) == [
        ("2025-01-07", "Zoë Müller", "Bo Lind", "1-0"),
        ("2025-01-21", "Bo Lind", "Zoë Müller", "1/2-1/2"),
    ]


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("A,B,+/-", "+/-"),
        ("A,B,0F-1F", "-/+"),
        ("A,B,-/-", "-/-"),
        ("A,BYE,1-0", "bye 1"),
        ("bye,A,0-1", "bye 1"),
        ("A,,0.5", "bye 1/2"),
        ("A,bye,0-1", "bye 0"),
    ],
)
def test_forfeits_and_byes_land_as_what_they_are(line, result):
    assert read(f"{HEAD}2025-01-07,{line}") == [("2025-01-07", "A", None if "bye" in result else "B", result)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "2025-01-28,A,B,2-0", "Line 4: “2-0” isn't a result"),
        (CLEAN + "2025-01-28,A,B,01-Jan", "Line 4: the result “01-Jan” looks like a date"),
        (CLEAN + "2025-02-30,A,B,1-0", "Line 4: “2025-02-30” isn't a date"),
        (CLEAN + "2190-02-03,A,B,1-0", "Line 4: .* hasn't come yet"),
        (CLEAN + f"25.12.{date.today().year % 100 + 2},A,B,1-0", "Line 4: .* hasn't come yet"),  # noqa: DTZ011
        (CLEAN + "2025-01-28,A,???,1-0", "Line 4: .* isn't a name"),
        (CLEAN + ",A,B,1-0", "Line 4: the date is missing"),
        (CLEAN + "2025-01-28,A,a,1-0", "Line 4: A is both White and Black"),
        (CLEAN + "2025-01-28,A,,0-1", "Line 4: Black won, but has no name"),
        (CLEAN + "2025-01-28,A,B", "Line 4: it stops before the result"),
        (CLEAN + "2025-01-28,Lind, Bo,A,1-0", "Line 4: it has more cells"),
        (CLEAN + '2025-01-28,"A,B,1-0\n2025-01-28,A,B,1-0', "Line 4: a quotation mark"),
        (CLEAN + f"2025-01-28,{'A' * 61},B,1-0", "Line 4: .* up to 60 characters"),
        (CLEAN + f"2025-01-28,{'A' * 501},B,1-0", "Line 4: .* limit of 500"),
        (HEAD + "03/04/2025,A,B,1-0", "Line 2: .* day-first or month-first"),
        (HEAD + "13/04/2025,A,B,1-0\n04/13/2025,A,B,1-0", "Line 3: .* as “13/04/2025” on line 2 is"),
        ("date,white,black,result,rated\n2025-01-07,A,B,1-0,maybe", "Line 2: .* Write yes or no"),
        ("date,white,result\n2025-01-07,A,1-0", "Line 1: there is no black column"),
        ("date,white,black,result,Result\n", "Line 1: .* mean result"),
        ("<html><body>Not found</body></html>", "No games were found in it"),
        ("", "is empty"),
        (b"PK\x03\x04rest", "damaged or cut short"),
    ],
)
def test_a_bad_file_is_refused_by_line_and_cause_and_changes_nothing(kit, content, message):
    with pytest.raises(Refusal, match=f"^bad.csv: .*{message}"):
        kit.import_games({"good.csv": CLEAN, "bad.csv": content})
    assert (count(Game), count(Event), count(Member), kit.log(), kit.club.revision) == (0, 0, 0, [], 0)


def test_limits_of_size_and_rows(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 1)
    with pytest.raises(Refusal, match="limit of 1 rows"):
        read(CLEAN)
    with pytest.raises(Refusal, match="limit of 50 MB"):
        read(bytes(limits.MAX_BYTES + 1))


def test_the_person_can_settle_what_the_file_leaves_open():
    ambiguous = HEAD + "03/04/2025,A,B,1-0"
    assert [read(ambiguous, date_order=order)[0][0] for order in list(DateOrder)[:2]] == [
        "2025-04-03",
        "2025-03-04",
    ]
    assert read(HEAD + "25/04/03,A,B,1-0", date_order=DateOrder.YEAR_FIRST)[0][0] == "2025-04-03"
    assert read("white,black,result\nA,B,1-0", day=date(2025, 5, 6))[0][0] == "2025-05-06"


def test_rows_form_nights_by_date_and_tournaments_by_name(kit):
    report = kit.import_games(
        "date,white,black,result,event,round,time control,rated,notes\n"
        "2024-01-07,A,B,1-0,Cup,1,,,\n"
        "2024-01-09,A,B,1-0,,,,,\n"
        "2024-01-14,B,A,1-0,cup,2,5+0,no,\n"
        "2024-01-09,A,C,1-0,,,,,\n"
        "2024-01-09,A,D,*,,,,,\n"
        "2024-09-07,A,B,1-0,Cup,1,,,\n",
        time_control=read_time_control("90+30"),
    )
    assert events() == [
        ("Cup", "tournament", "2024-01-07", "2024-01-14", 2),
        ("Club night", "night", "2024-01-09", "2024-01-09", 2),
        ("Cup", "tournament", "2024-09-07", "2024-09-07", 1),
    ]
    cup = db.session.get(Event, 1)
    assert (str(cup.time_control), cup.status) == ("90+30", "completed")
    assert [(str(game.day), str(game.time_control), game.rated) for game in cup.games] == [
        ("2024-01-07", "None", True),
        ("2024-01-14", "5+0", False),
    ]
    assert report.notes == [
        "These columns were not read: “notes”.",
        "Left out 1 game with no result, the first on line 6.",
        "The new games are dated 7 Jan 2024 – 7 Sep 2024.",
        "The time control is 90+30 (classical) in 4 games and 5+0 (blitz) in 1 game.",
        "Each of these is one event, which takes effect on its last day: Cup (7–14 Jan 2024) and Cup (7 Sep 2024).",
        "These names stand for several events each, as round 1 comes again or a year goes by: Cup (2).",
    ]


def test_the_surname_bye_and_a_one_word_name_are_people(elo_kit):
    elo_kit.member("Bye")
    elo_kit.import_games(HEAD + "2025-01-07,Tor Bye,Pelé,1-0\n2025-01-07,Bye,Al,1-0")
    assert elo_kit.ratings() == {"Tor Bye": 1220, "Bye": 1220, "Pelé": 1180, "Al": 1180}
