"""Rosters and names as they are read, without a database."""

from datetime import date

import pytest

from rookready.core.members.name_order import name_in_order
from rookready.core.members.names import split_name
from rookready.features.transfer.choices import Choices, NameOrder
from rookready.features.transfer.reading.games import read_games
from rookready.features.transfer.reading.layout import chosen_layouts
from rookready.features.transfer.reading.opening.sources import open_sources
from rookready.features.transfer.reading.rosters.reader import read_members, roster_schema
from rookready.sdk import Refusal

TODAY = date(2026, 3, 5)


def read(text, **choices):
    [source] = open_sources([("roster.csv", text.encode())])
    schema = roster_schema({})
    [layout] = chosen_layouts(source, schema, Choices(**choices))
    rows, notes = read_members(layout, schema, [], Choices(**choices), TODAY)
    return [row.details for row in rows], " ".join(note.text for note in notes)


def parts(name, surname_first=False, known=()):
    return "|".join(split_name(name_in_order(name, surname_first=surname_first, is_known=known.__contains__)))


def test_capitals_mark_a_surname_but_initials_titles_and_shouting_do_not():
    expected = {
        "BRISSAC Léa": "Léa|BRISSAC",
        "Léa DE LA MARE": "Léa|DE LA MARE",
        "de la MARE Anne Léa": "Anne Léa|de la MARE",
        "McDOUGAL Iain": "Iain|McDOUGAL",
        "GROß-WEBER Jo": "Jo|GROß-WEBER",
        "ОРЛОВ Пётр": "Пётр|ОРЛОВ",
        "LI Wen": "Wen|LI",
        "AJ Finch": "AJ|Finch",
        "JRR Finch": "JRR|Finch",
        "A.J. Finch": "A.J.|Finch",
        "WIM Ada Finch": "WIM Ada|Finch",
        "LEA DE LA MARE": "LEA|DE LA MARE",
        "Finch, ADA": "ADA|Finch",
    }
    assert {name: parts(name) for name in expected} == expected


def test_surname_first_is_for_names_that_show_no_order():
    expected = {
        "Орлов Пётр Ильич": "Пётр Ильич|Орлов",
        "van der Berg Eva": "Eva|van der Berg",
        "FINCH ADA": "ADA|FINCH",
        "Finch AJ": "AJ|Finch",
        "Ada FINCH": "Ada|FINCH",
        "Finch, Ada": "Ada|Finch",
        "Pelé": "Pelé|",
    }
    assert {name: parts(name, surname_first=True) for name in expected} == expected
    assert parts("Ruiz Soto Ana", True, known=["Ruiz Soto, Ana"]) == "Ana|Ruiz Soto"
    [member], _ = read("name\nFinch Ada", name_order=NameOrder.SURNAME_FIRST)
    assert member.first_name == "Ada"


@pytest.mark.parametrize(
    ("column", "text", "reason"),
    [
        ("rating", "99", "from 100 to 3500"),
        ("rating", "1450.5", "whole number"),
        ("email", "nope", "doesn't look like an email"),
        ("email", "ada finch@example.org", "doesn't look like an email"),
        ("parent email", "ada@example", "doesn't look like an email"),
        ("born", "2190-01-01", "is in the future"),
        ("born", "31/02/2011", "isn't a date"),
        ("born", "1492", "isn't a year from 1900"),
        ("role", "former admin", "isn't a role"),
        ("phone", "4.47E+11", "A spreadsheet has rounded it"),
        ("phone", "ask mum", "isn't a phone number"),
    ],
)
def test_a_bad_cell_is_left_out_with_a_note(column, text, reason):
    members, notes = read(f"name,{column}\nAda Finch,{text}")
    assert members == read("name\nAda Finch")[0]
    assert notes.startswith("Line 2, Ada Finch: the cell in")
    assert reason in notes


def test_a_date_in_the_other_order_is_one_bad_cell():
    members, notes = read(
        "name,born\nA,03/25/2011\nB,25/03/2011\nC,26/03/2011\nD,01/02/2011\nE,2011.0\nF,2011/00/00"
    )
    assert [each.born for each in members] == [
        None,
        date(2011, 3, 25),
        date(2011, 3, 26),
        date(2011, 2, 1),
        2011,
        2011,
    ]
    assert "Line 2, A: the cell in “birth date” is left out" in notes


def test_all_real_problems_are_told_at_once():
    with pytest.raises(Refusal) as refusal:
        read(f"name,email\n,a@example.org\nAda,b,c\n{'x' * 61},\nBo,")
    assert sorted(line[:6] for line in str(refusal.value).splitlines()) == ["Line 2", "Line 3", "Line 4"]


def test_headings_and_footers_are_no_members_but_bare_names_are():
    others = [
        "Juniors",
        "U12",
        "Group B",
        "Under 10s",
        "Jugend",
        "Total: 24",
        "24 members",
        "Updated 3 March",
    ]
    others += ["Stand: 01.03.2026", "Page 1 of 2", "-----", "* paid", "3 March 2026", "Average rating"]
    people = [
        "Pelé",
        "Junior",
        "Page Turner",
        "Sum Ting",
        "Ann Senior",
        "Player 7",
        "April May",
        "Tom Page 2",
    ]
    members, notes = read("name,rating\n" + "\n".join(others + people) + "\nTotal,1450\n,1450")
    assert [f"{each.first_name} {each.last_name}".strip() for each in members] == people
    assert all(f"line {line} “{text}”" in notes for line, text in enumerate(others, 2))
    assert "may be headings: line 16 “Pelé”, line 17 “Junior”, line 21 “Player 7”." in notes


def names(text):
    return [f"{each.first_name}|{each.last_name}" for each in read(text)[0]]


def test_headings_with_more_words_are_left_out_and_their_near_misses_kept():
    headings = "Juniors (Saturday morning),\nUnder 11 (Tuesdays),\nPaid up members,\nA Team,\nAdults,1450\n"
    footers = "Questions? Mail info@example.org,\nwww.example.org,\nUSCF ID / Rtg (Pre->Post),\n"
    people = "J Friday,\nA. Kinder,\nBo Lind (juniors),\n"
    assert len(names(f"name,rating\n{headings}{people}{footers}")) == 3
    assert names("first name,last name\nJuniors,\nSunday,Junior\nUnder,12") == ["Sunday|Junior"]


def test_a_heading_or_a_column_beside_the_names_shows_their_order():
    assert names("Nom Prénom\nRoux Léa\nLe Goff Yann") == ["Léa|Roux", "Yann|Le Goff"]
    [member], _ = read("Nom Prénom\nLéa Roux", name_order=NameOrder.FIRST_NAME_FIRST)
    assert member.first_name == "Léa"
    assert names("Name, Vorname;DWZ\nAmsel Jo;1500") == ["Jo|Amsel"]
    spanish = "Apellidos y nombre\nRuiz Soto Ana María\nde la Vega Paz Luis\nSanz Eva"
    assert names(spanish) == ["Ana María|Ruiz Soto", "Luis|de la Vega Paz", "Eva|Sanz"]
    assert names("Name;Vorname\nAmsel Jo;Jo\nEva Fink;Eva") == ["Jo|Amsel", "Eva|Fink"]


def test_numbers_beside_names_and_marks_beside_ratings_are_dropped():
    assert names("name\n1. Ada Finch\nBo Lind (1450)\nPlayer 7") == ["Ada|Finch", "Bo|Lind", "Player|7"]
    ratings = ["1450-23", "1450 - 112", "1450 N", "1450P12", "1450/12", "1450*", "-----", "1450-1600"]
    members, notes = read("name,rating\n" + "".join(f"Ada Finch,{each}\n" for each in ratings))
    assert [each.club_rating for each in members] == [1450] * 6 + [None] * 2
    assert notes.count("is left out") == 1


def test_both_parents_addresses_are_kept():
    both = "a@example.org, b@example.org"
    for text in (
        "name;parent email\nAda;a@example.org, b@example.org",
        "name;parents' emails\nAda;a@example.org / b@example.org / A@example.org",
        "name;parent email\nAda;a@example.org and b@example.org",
        "name;parent email\nAda;Ann Finch <a@example.org>, Bob Finch <b@example.org>",
        "name;parent email\nAda;mum: a@example.org b@example.org (dad)",
        "name;E-Mail Mutter;E-Mail Vater\nAda;a@example.org;b@example.org",
        "name;born;email\nAda;2016;a@example.org b@example.org",
    ):
        [member], _ = read(text)
        assert (member.email, member.parent_email) == ("", both), text


def test_headings_in_other_languages():
    for text in (
        "Name;Vorname;Jahrgang;Handy;Telefon;DWZ\nvan Dam;Eva;2011;0123;;1450",
        "Nombre;Primer apellido;Segundo apellido;Año de nacimiento;Móvil;Elo\nEva;van;Dam;2011;0123;1450",
        "Nom;Prénom;Né(e) le;Téléphone;Classement Elo\nvan Dam;Eva;2011;0123;1450",
        "Voornaam;Tussenvoegsel;Achternaam;Geboortejaar;Mobiel;Elo;Rating\nEva;van;Dam;2011;0123;1999;1450",
    ):
        [eva], _ = read(text)
        assert (eva.first_name, eva.last_name, eva.born, eva.phone, eva.club_rating) == (
            "Eva",
            "van Dam",
            2011,
            "0123",
            1450,
        )


def test_all_of_a_pgns_problems_are_told_at_once():
    def game(day="2026.01.06", white='"Ada"', moves="1-0"):
        return f'[Event "E"]\n[Date "{day}"]\n[White {white}]\n[Black "Bo"]\n[Result "1-0"]\n{moves}\n'

    text = game(white='"Ada') + game(moves="0-1") + game(day="2026.13.45") + game(day="2031.01.01") + game()
    with pytest.raises(Refusal) as refusal:
        read_games(open_sources([("a.pgn", text.encode())]), Choices(), TODAY)
    assert [line.split(": ")[1] for line in str(refusal.value).splitlines()] == [
        "Line 3",
        "Line 7",
        "Line 13",
        "Line 19",
    ]


def test_under_a_spanish_heading_a_name_ends_in_two_surnames():
    expected = ["Ana|García López", "Juan Carlos|Ruiz de la Vega", "Eva|Ortiz y Gil", "Pío|del Río", "Luz|"]
    written = "\n".join(name.replace("|", " ") for name in expected)
    assert names(f"Nombre y apellidos\n{written}") == expected
    assert names("Name\nMary Ann Lee") == ["Mary Ann|Lee"]


def test_what_follows_a_surname_stays_with_it():
    expected = ["Al|Ray VII", "Bo|Ek Jr.", "Cy|van Dam III", "Di|Lee (2012)", "Di|Lee (2014)"]
    assert names("name\n" + "\n".join(name.replace("|", " ") for name in expected)) == expected


def test_a_numbered_room_is_no_member_and_any_other_numbered_word_is_named():
    people, notes = read("name\nRoom 4\nAl Ek\nBo Room\nEd Friday\nHut 2")
    assert [each.first_name for each in people] == ["Al", "Bo", "Ed", "Hut"]
    assert "footers: line 2 “Room 4”." in notes and "may be headings: line 6 “Hut 2”." in notes
