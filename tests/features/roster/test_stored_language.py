"""What is stored doesn't depend on the language of whoever acts."""

import copy
from datetime import date

import pytest

from rookready.base.database import transaction
from rookready.base.terms import DayOfYear, Place, rewritten, stored, worded
from rookready.base.translation import in_language
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.audit import whole_log, wording_of
from rookready.core.competitions.start_orders import by_names, regulars
from rookready.core.custom_fields.models import FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import set_custom_values
from rookready.core.identity.erasing import erase_member
from rookready.core.members.roster import member_ids_by_name, people
from rookready.core.members.service import MemberDetails, add_member
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.plugins.registry import Plugin
from rookready.core.plugins.service import enable_plugin
from rookready.sdk import lazy_gettext
from tests.support.languages import german_in_brackets  # noqa: F401


def test_the_log_words_member_fields_for_its_reader_and_not_for_their_editor(kit):
    typed = {"date": date(2021, 3, 25), "yes_no": "yes", "number": "7,5"}
    values = {
        save_field(kit.actor, None, FieldDetails(f"A {kind}", FieldKind(kind))): value
        for kind, value in typed.items()
    }
    member = add_member(kit.actor, MemberDetails("Ann"))
    with in_language("de"):
        set_custom_values(kit.actor, member, values)
        assert [after for _, _, after in kit.log()[0].changes] == ["25. März 2021", "«Yes»", "7.5"]
    assert [after for _, _, after in kit.log()[0].changes] == ["25 Mar 2021", "Yes", "7.5"]
    assert "25 mar 2021 a yes_no yes" in whole_log(kit.club)[-1].search_text


@pytest.mark.parametrize("title", ["Ladder", lazy_gettext("Ladder")], ids=["plain", "lazy"])
def test_a_plugins_title_is_logged_in_english(kit, title):
    with in_language("de"):
        enable_plugin(kit.actor, Plugin("ladder", title))
    assert kit.log()[0].summary == "Turned on Ladder"


def test_one_plugin_failure_is_worded_for_each_reader(kit):
    failure = PluginFailure(Plugin("ladder", "Ladder"), "in its panel. KeyError: 1. Or so")
    assert str(failure) == "The plugin ladder failed in its panel. KeyError: 1. Or so"
    with in_language("de"):
        assert str(failure) == "«The plugin ladder failed in its panel. KeyError: 1. Or so»"


def test_a_namesakes_label_is_worded_for_each_reader_and_either_finds_them(kit):
    first, _second = (add_member(kit.actor, MemberDetails("Al", "Lee")) for _ in range(2))
    english = people(kit.club)[first.id].label
    with in_language("de"):
        german = people(kit.club)[first.id].label
        assert by_names(kit.club, [german]) == by_names(kit.club, [english]) == [first.id]
    assert english == f"Al Lee (no.\N{NO-BREAK SPACE}{first.id})"
    assert german == f"Al Lee («no.\N{NO-BREAK SPACE}{first.id}»)"


def test_dutch_lists_have_their_own_order_but_a_start_order_does_not(kit, monkeypatch):
    monkeypatch.setattr("rookready.base.translation.languages", lambda: ("en", "nl"))
    berg, smit = (add_member(kit.actor, MemberDetails("Jan", last)).id for last in ("van der Berg", "Smit"))

    def among(member_ids):
        return [each for each in member_ids if each in (berg, smit)]

    assert among(people(kit.club)) == [smit, berg]
    with in_language("nl"):
        assert among(people(kit.club)) == [berg, smit]
        assert among(member_ids_by_name(kit.club, current_only=True)) == [berg, smit]
        assert among(regulars(kit.club, kit.club.today())) == [smit, berg]


@pytest.mark.parametrize(
    ("club", "eraser", "name"), [("en", "de", "Erased member {}"), ("de", "en", "«Erased member {}»")]
)
def test_an_erased_members_stand_in_is_in_the_clubs_language(kit, club, eraser, name):
    member = add_member(kit.actor, MemberDetails("Al", "Lee"))
    with transaction():
        kit.club.language = club
    with in_language(eraser):
        erase_member(kit.actor, member)
    assert member.name == name.format(member.id)


def test_the_log_words_the_command_line_for_its_reader(kit):
    enable_plugin(Actor(kit.club), Plugin("ladder", "Ladder"))
    entry = whole_log(kit.club)[-1]
    with in_language("de"):
        assert (entry.actor_name, wording_of(entry).actor) == ("Command line", "«Command line»")


def test_a_stored_place_and_day_of_the_year_are_worded_for_their_reader(kit):
    value = stored([Place(1), DayOfYear(date(2026, 3, 5))])
    assert worded(rewritten(value, str.upper)) == "1st, 5 Mar"
    with in_language("de"):
        assert worded(value) == "«1th», 5. März"


def test_lazy_text_is_a_key_that_every_reader_finds(kit):
    heading = lazy_gettext("Admins")
    groups = {heading: "staff"}
    assert groups["Admins"] == copy.deepcopy(groups)[heading] == "staff"
    with in_language("de"):
        assert groups[heading] == groups[lazy_gettext("Admins")] == "staff"
        assert [str(each) for each in groups] == ["«Admins»"]
