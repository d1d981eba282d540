"""The choice of tests for PostgreSQL. If two workers choose differently, the whole run fails."""

from datetime import date

import pytest

from tests.support.selection import is_hard_for_a_database


class AtAnAddressOfDigits:
    def __repr__(self):
        return "<function <lambda> at 0x7f1234567890>"


@pytest.mark.parametrize("value", ["a\x00b", 12345678901, "x" * 40, date(9999, 1, 1), ["0001-01-01"]])
def test_a_value_that_is_hard_for_a_database_is_chosen(value):
    assert is_hard_for_a_database({"value": value})


def test_where_an_object_lies_in_memory_does_not_count():
    assert not is_hard_for_a_database({"limit": 100, "attempt": AtAnAddressOfDigits()})
