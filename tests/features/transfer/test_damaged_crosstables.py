"""Crosstables that were cut, spliced or scribbled on."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings

from rookready.core.events.results import PLAYED
from rookready.sdk import Refusal
from tests.features.transfer.crosstables import CHESS_COM, GRID, US_CHESS, VEGA, read, vega_page
from tests.features.transfer.test_damaged_files import DAMAGE, damaged
from tests.support.sweeps import sweep

DAMAGED = {"chess.com": CHESS_COM, "vega": VEGA, "us chess": US_CHESS, "vega page": vega_page(), "grid": GRID}


@cache
def results(content):
    return Counter((row.round, row.result.points) for row in read(content).rows if row.result in PLAYED)


@pytest.mark.parametrize("layout", sweep(DAMAGED, quick=["chess.com"]))
@settings(max_examples=50)
@given(DAMAGE)
def test_a_damaged_crosstable_is_refused_or_gives_its_own_games(layout, damage):
    """Damage may change a name or lose games. It can't change a result, which stands on two lines."""

    whole = DAMAGED[layout].encode()
    try:
        found = results(damaged(whole, *damage))
    except Refusal as refusal:
        assert str(refusal).startswith("spring_open.csv: ")
        assert str(refusal).endswith(".")
    else:
        assert found.total() <= results(whole).total()
        if layout != "grid":  # whose rounds are made up
            assert found <= results(whole)
