"""Values that no field or query key expects."""

import pytest

BAD_VALUES = {
    "empty": "",
    "a space": " ",
    "a null": "\x00",
    "negative": "-1",
    "a huge number": "9" * 30,
    "infinite": "1e999",
    "not a number": "nan",
    "a raised digit": "²",
    "the first day": "0001-01-01",
    "the last day": "9999-12-31",
    "a long text": "x" * 5000,
    "markup": "<i>'\"%_",
}
#: SQLite takes these, and PostgreSQL may not.
_HARD_FOR_A_DATABASE = ["a null", "a huge number", "the first day", "the last day", "a long text"]
_OTHERS = [kind for kind in BAD_VALUES if kind != "markup" and kind not in _HARD_FOR_A_DATABASE]

#: For `parametrize`: every kind of value, in groups that run alike.
GROUPS_OF_KINDS = [
    pytest.param(["markup"], id="markup", marks=pytest.mark.one_database),
    pytest.param(_HARD_FOR_A_DATABASE, id="hard for a database"),
    pytest.param(_OTHERS, id="others", marks=pytest.mark.one_database),
]
