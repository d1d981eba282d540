"""What the three kinds accept and refuse, and that they keep the SDK's promises with any settings."""

import re
from fractions import Fraction

import pytest

from rookready.sdk import fraction_text
from rookready.sdk.testing import check_competition
from tests.support.competition_rules import rules

UNUSUAL = {
    "series": {
        "game_points": "1/3",
        "place_points": "7,2.5",
        "other_places": 1,
        "attendance": "1/7",
        "best": 2,
    },
    "keizer": {
        "top_value": 5,
        "most_excused": 1,
        "absent": "0.1",
        "before_joining": "1/7",
        "own_value": False,
    },
    "ladder": {"on_win": "swap", "on_draw": "below", "reach": 2, "idle_days": 9},
}
WORDS = {
    "series": ("1/3 for a win and 1/6 for a draw", "from first place down: 7, 2.5", "your best 2 events"),
    "keizer": ("5 for first place", "Excused, for 1 round at most 1/3", "Before you joined 1/7"),
    "ladder": ("swap rungs", "just under them", "up to 2 rungs up", "every 9 days"),
}


@pytest.mark.parametrize("kind", UNUSUAL)
def test_each_kind_keeps_the_promises(kind):
    check_competition(rules(kind))
    check_competition(rules(kind, **UNUSUAL[kind]))


def test_each_kind_explains_itself_with_its_settings(kit):
    admin = kit.signed_in("admin")
    for kind, settings in UNUSUAL.items():
        kit.enable(kind, **settings)
        words = admin.get(f"settings/plugins/{kind}").words
        assert [each for each in WORDS[kind] if each not in words] == []


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("1/3", Fraction(1, 3)),
        (" 2 / 6 ", Fraction(1, 3)),
        ("⅓", Fraction(1, 3)),
        ("0.35", Fraction(7, 20)),
        ("0,35", Fraction(7, 20)),
        (".5", Fraction(1, 2)),
        ("1½", Fraction(3, 2)),
        ("999 1/999999", 999 + Fraction(1, 999999)),
        ("999.000000000000000001", 999 + Fraction(1, 10**18)),
        ("0", 0),
        ("1000", 1000),
    ],
)
def test_a_fraction_is_read_and_stored_exactly(typed, number):
    assert rules("series", attendance=typed).attendance == number
    assert rules("series", attendance=fraction_text(number)).attendance == number


@pytest.mark.parametrize(
    "typed", ["third", "1/0", "1/3/4", "-1/3", "4/3", "1.01", "1e-9", "nan", "35%", "٣/٤"]
)
def test_what_is_no_fraction_is_refused_by_name(typed):
    with pytest.raises(
        ValueError, match=re.escape(f"excused: “{typed}” is not a number or fraction from 0 to 1")
    ):
        rules("keizer", excused=typed)


def test_place_points_may_have_spaces_fractions_and_a_last_comma():
    assert rules("series", place_points="10, 7.5 ,1/3,").place_points == (10, 7.5, Fraction(1, 3))
    assert rules("series", place_points=" ").place_points == ()


@pytest.mark.parametrize("typed", ["10,eight,6", "10,,6", "10 8 6", "10|8|6", "10,-8", "1001", "1/0", ","])
def test_bad_place_points_are_refused_by_name(typed):
    with pytest.raises(ValueError, match=re.escape(f"place_points: “{typed}” is not a list of numbers")):
        rules("series", place_points=typed)


@pytest.mark.parametrize(
    ("kind", "key", "typed", "message"),
    [
        ("series", "place_points", "9," * 40 + "oops" + ",1" * 40, "….*,oops,.*…"),
        ("series", "place_points", "1," * 101, "at most 100 numbers"),
        ("series", "best", "-1", "from 0 to"),
        ("keizer", "bye", "", "Enter a number from 0 to 1"),
        ("keizer", "top_value", "0", "from 1 to"),
        ("keizer", "rematch_after", "2.5", "from 0 to"),
        ("ladder", "on_win", "jump", "insert"),
        ("ladder", "idle_days", "a week", "from 0 to"),
    ],
)
def test_other_bad_settings_say_what_to_enter(kind, key, typed, message):
    with pytest.raises(ValueError, match=f"^{key}: .*{message}"):
        rules(kind, **{key: typed})
