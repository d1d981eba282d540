"""What the log stores doesn't depend on the language of whoever acts."""

from datetime import date

import pytest

from rookready.base.translation import in_language
from rookready.core.clubs.audit import whole_log
from rookready.core.custom_fields.models import FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import set_custom_values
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
