"""Files keep their fixed English words, whatever the words for people are."""

from datetime import date

import pytest

from rookready.base.access.viewer import OPERATOR
from rookready.core.events import file_words
from rookready.core.events.games_sheet import games_sheet
from rookready.core.events.models import Event, Kind, Status
from rookready.core.events.results import BYES, Result
from rookready.core.events.service import EventDetails, edit_event
from rookready.core.members.headings import PART_COLUMNS, ROSTER_COLUMNS
from rookready.core.plugins import member_fields
from rookready.core.plugins.member_fields import PluginField, fide_id_field
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.column_labels import GAME_COLUMN_LABELS, ROSTER_COLUMN_LABELS
from rookready.features.transfer.importing import placing
from rookready.features.transfer.members_sheet import members_sheet
from rookready.features.transfer.reading.games import read_games
from rookready.sdk import MemberField
from tests.features.transfer.test_import_games import events, read
from tests.support.kit import sources

HEAD = "date,white,black,result,event\n"


def test_a_night_is_a_night_under_another_languages_default_name(kit, monkeypatch):
    monkeypatch.setattr(placing, "NIGHT_NAME", "Klubbkväll")
    kit.import_games(HEAD + "2025-01-07,Ann,Bo,1-0,\n2025-01-14,Ann,Bo,0-1,\n")
    kit.import_games(HEAD + "2025-01-07,Cy,Di,1-0,Club night\n2025-01-21,Cy,Di,0-1,Club night\n")
    assert events() == [
        ("Klubbkväll", "night", "2025-01-07", "2025-01-07", 2),
        ("Klubbkväll", "night", "2025-01-14", "2025-01-14", 1),
        ("Club night", "night", "2025-01-21", "2025-01-21", 1),
    ]


@pytest.mark.parametrize("event", ["", "Club night"])
def test_a_renamed_night_takes_the_games_of_its_own_day_only(kit, event):
    kit.import_games(HEAD + "2025-01-07,Ann,Bo,1-0,\n")
    [night] = kit.all(Event)
    edit_event(kit.actor, night, EventDetails("Pizza evening", night.starts_on))
    kit.import_games(HEAD + f"2025-01-07,Cy,Di,1-0,{event}\n2025-01-14,Cy,Di,0-1,{event}\n")
    assert events()[0] == ("Pizza evening", "night", "2025-01-07", "2025-01-07", 2)
    assert len(events()) == 2


@pytest.mark.parametrize("event", ["", "Club night", "Juniors"])
def test_of_two_nights_on_a_day_a_line_joins_the_one_that_it_names(kit, event):
    head = "date,white,black,result,event,event order,event kind\n"
    kit.import_games(
        head + "2025-01-07,Al,Bo,1-0,Juniors,1,club night\n2025-01-07,Cy,Di,1-0,Club night,2,club night"
    )
    kit.import_games(HEAD + f"2025-01-07,Ed,Flo,1-0,{event}\n")
    [with_two_games] = [name for name, *_, games in events() if games == 2]
    assert with_two_games == (event or "Club night")


def test_lines_that_name_an_imported_night_go_on_joining_it(kit):
    kit.import_games(
        "date,white,black,result,event,event order,event kind\n2025-01-07,Al,Bo,1-0,Juniors,1,club night"
    )
    kit.import_games(HEAD + "2025-01-14,Cy,Di,1-0,Juniors\n")
    assert events() == [("Juniors", "night", "2025-01-07", "2025-01-14", 2)]


def test_a_game_of_a_night_with_its_own_name_is_not_imported_again(kit):
    kit.event("2025-01-07", ("Ann", "Bo", "1-0"), name="Klubbkväll")
    report = kit.import_games(HEAD + "2025-01-07,Ann,Bo,1-0,Club night\n")
    assert report.outcome == "0 games added and 1 already there"


def test_an_export_has_the_released_words(kit):
    kit.event("2025-01-07", ("Ann", "Bo", "+/-"), name="Klubbkväll")
    day = date(2025, 1, 7)
    game = [day, "Ann", "Bo", "1F-0F", "Klubbkväll", 1, "", "yes", "Open", 1, "no", "", ""]
    assert games_sheet(kit.club).rows == [
        [*game, 1, 1, "club night", day, day, "completed", "yes", "no", "yes"]
    ]


@pytest.mark.parametrize("result", Result)
def test_each_result_is_read_as_it_is_written(result):
    black = file_words.NO_OPPONENT if result in BYES else "Bo"
    [game] = read(f"{HEAD}2025-01-07,Ann,{black},{file_words.RESULT_WORDS[result]},")
    assert game[-1] is result


def test_everything_in_a_file_has_its_word_and_each_column_its_label():
    assert set(file_words.KIND_WORDS) == set(Kind)
    assert set(file_words.STATUS_WORDS) == set(Status)
    assert list(GAME_COLUMN_LABELS) == [
        *file_words.COMMON_COLUMNS,
        *file_words.CLUB_COLUMNS,
        *file_words.EXPORT_COLUMNS,
    ]
    assert list(ROSTER_COLUMN_LABELS) == [*ROSTER_COLUMNS, *PART_COLUMNS]


def test_notes_are_gathered_by_kind_and_not_by_their_words():
    files = {
        f"{month}.csv": f"{HEAD}03/{month}/2025,A,B,1-0,\n23/{month}/2025,A,B,1-0,\n" for month in range(4, 9)
    }
    notes = read_games(sources(files, ""), Choices(), date(2026, 1, 1)).notes
    assert [note[:6] for note in notes[:3]] == ["4.csv:", "5.csv:", "6.csv:"]
    assert notes[3:] == ["Likewise in 2 more files."]


def test_a_plugins_field_goes_by_its_heading_when_its_label_is_translated(kit, monkeypatch):
    monkeypatch.setattr("rookready_federation.member_fields.lazy_gettext", lambda text, **values: "Nummer")
    kit.enable("federation", systems=["fide"])
    kit.import_members("name,FIDE ID\nAnn,1503014\n")
    sheet = members_sheet(kit.actor, OPERATOR)
    assert sheet.rows[0][sheet.columns.index("FIDE ID")] == "1503014"
    assert fide_id_field(kit.actor).field.label == "Nummer"


@pytest.mark.parametrize("said", [{"label": "FIDE ID"}, {"label": "Licence", "holds": "fide_id"}])
def test_the_fide_id_is_found_by_what_a_field_holds_or_by_its_released_label(kit, monkeypatch, said):
    fields = [MemberField("shoe", "Shoe size", str), MemberField("number", clean=str, **said)]
    found = [PluginField(None, None, field, "") for field in fields]
    monkeypatch.setattr(member_fields, "plugin_fields", lambda actor: found)
    assert fide_id_field(kit.actor).field.key == "number"
