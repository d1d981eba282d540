"""What a season's pages and log write in the reader's way."""

from fractions import Fraction

import pytest
from flask_babel import force_locale

import rookready_series
from rookready.base.terms import stored, worded
from rookready.core.events.repeats import WEEKDAYS
from rookready.features.server.status_views import file_size


def test_a_logged_weekday_is_worded_for_each_reader(kit):
    with force_locale("fr"):
        in_the_log = stored(WEEKDAYS[1])
    with force_locale("de"):
        assert worded(in_the_log) == "Dienstag"
    assert worded(in_the_log) == "Tuesday"


@pytest.mark.parametrize(("language", "written"), [("en", "3, 1.5, 1"), ("de", "3; 1,5; 1")])
def test_a_series_points_can_be_told_apart_with_decimal_commas(kit, language, written):
    with force_locale(language):
        explanation = rookready_series.rookready_explanation({"place_points": [3, Fraction(3, 2), 1]})
    assert explanation.context["place_points"] == written


@pytest.mark.parametrize(
    ("language", "size", "written"),
    [
        ("en", 300, "0.3 kB"),
        ("en", 1_500_000, "1.5 MB"),
        ("fr", 1_500_000, "1,5 Mo"),
        ("en", 2e15, "2000.0 TB"),
    ],
)
def test_a_files_size_is_written_in_the_readers_way(kit, language, size, written):
    with force_locale(language):
        assert file_size(size).split() == written.split()
