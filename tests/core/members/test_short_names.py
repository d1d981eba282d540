import pytest

from rookready.core.members.public.short_names import shorten_parts, shorten_typed, without_notes

TYPED = {
    "Jo P.": [
        *("Jo Peterson", "Peterson, Jo", "Peterson,Jo", "PETERSON Jo", "Jo.Peterson", "Jo_Peterson"),
        *("Jo Ann Peterson", "Jo Peterson-Ames", "Jo Peterson Jr.", "Jo Peterson, Jr", "Dr. Jo Peterson"),
        *("Jo Peterson (Hill School)", "(age 9) Jo Peterson", "Jo Peterson [U10", "Jo Peterson（Hill）"),
        *("Jo Peterson - Hill School", "Jo Peterson jo@example.org", "Jo Peterson 555-0100"),
    ],
    "J. P.": [
        *("J.Peterson", "J. Peterson", "J Peterson", "j.peterson", "J.R.Peterson", "J. R. Peterson"),
        *("J.-R. Peterson", "Peterson, J", "Peterson, J.R."),
    ],
    "P. J.": ["Peterson J", "Peterson J.", "PETERSON J.", "Peterson.J", "Peterson JM", "Peterson J-J"],
    "P.": ["Peterson", "Mr Peterson", "Peterson (Jo)", "Peterson,", "Peterson-Ames", "Peterson Jr"],
    "J.": ["JPeterson", "JoPeterson", "J-Peterson", "Jo-Peterson"],
    "Sam": ["Sam", " Sam "],
    "José": ["José"],
    "Anne-Marie": ["Anne-Marie"],
    "Kim L.": ["Kim L", "Kim L.", "Kim l"],
    "A. K.": ["Aarav K"],
    "Q.": ["Quenby", "quenby", "Quenby-Marie", "Mr Quenby", "Quenby (Jo)", "Quenby,"],
    "Q. J.": ["Quenby J", "Quenby J.", "Quenby.J", "Quenby JO", "QUENBY J", "Quenby JM"],
    "Anne-Marie O.": ["Anne-Marie O'Neil"],
    "И. П.": ["И.Петров"],
    "Иван П.": ["Иван Петров"],
    "राहुल श.": ["राहुल शर्मा"],
    "小明": ["王, 小明"],
    "": [
        "王小明",
        "王 小明",
        "김민준",
        "jo.peterson@example.org",
        "https://example.org/peterson",
        "(?)",
        "…",
    ],
}


@pytest.mark.parametrize(("typed", "shown"), [(name, shown) for shown in TYPED for name in TYPED[shown]])
def test_a_typed_name_keeps_its_given_name_and_loses_its_surname(typed, shown):
    assert shorten_typed(typed) == shown


@pytest.mark.parametrize(
    ("first", "last", "shown"),
    [
        ("Zoë Ann", "van Dam", "Zoë V."),
        ("Sam", "", "Sam"),
        ("Aarav", "", "Aarav"),
        ("Aarav", "K", "Aarav K."),
        ("", "Peterson", "P."),
        ("J.Peterson", "", "J. P."),
        ("J.Peterson", "Ames", "J. A."),
        ("Peterson", "J", "P. J."),
        ("Peterson J", "", "P. J."),
        ("Peterson", "", "P."),
        ("Kim", "L", "Kim L."),
        ("Wei", "LI", "Wei L."),
        ("Amy", "NG", "Amy N."),
        ("Peterson", "LI", "P. L."),
        ("Quenby", "JM", "Q. J."),
        ("Taylor", "Ames", "Taylor A."),
        ("JPeterson", "", "J."),
        ("Jo Peterson", "(junior)", "Jo P."),
        ("jo.peterson@example.org", "", ""),
        ("小明", "王", "小明"),
        ("王", "小明", ""),
    ],
)
def test_a_members_name_is_shortened_by_its_fields(first, last, shown):
    assert shorten_parts(first, last) == shown


def test_a_full_name_loses_its_notes():
    assert without_notes("Di Ray (US Chess ID 30000003) di@example.org") == "Di Ray"
