from collections import Counter
from itertools import combinations

import pytest
from gacrux.chessjson import chessjson
from gacrux.trf2json import trf2json

from rookready.core.pairing import engine
from rookready.core.pairing.crosstable import Crosstable
from rookready.core.pairing.engine import pair_dutch
from rookready.core.pairing.knockout import Played, next_stage
from rookready.core.pairing.night import Attendee, pair_night
from rookready.core.pairing.round_robin import schedule
from rookready.core.pairing.trf import write_trf
from rookready.sdk import Cell
from tests.support.season import simulate
from tests.support.sweeps import sweep


@pytest.mark.parametrize(("seed", "members"), sweep([(1, 24), (2, 16), (3, 40)], quick=[(2, 16)]))
def test_over_a_season_byes_rotate_and_colours_stay_within_two(seed, members):
    season = simulate(pair_night, seed, members)
    assert (season.unfair_byes, season.worst_colour_lead) == (0, 2)
    assert season.last_met.count(0) <= len(season.last_met) // 100


def test_a_wish_is_honoured_even_beyond_the_nearest_neighbours():
    here = [Attendee(number, 2000 - number) for number in range(1, 31)]
    boards = pair_night(here, [(1, other) for other in range(2, 30)], seed=1)
    assert {1, 30} in [set(board) for board in boards]


def test_the_bye_moves_on_rather_than_let_siblings_meet():
    here = [Attendee(1, 1500, last_bye=1), Attendee(2, 1400, last_bye=2), Attendee(3, 900)]
    assert pair_night(here, [(1, 2)], seed=1)[-1] == (1, None)


@pytest.mark.parametrize("players", range(2, 11))
def test_in_a_round_robin_everyone_meets_once_or_once_with_each_colour(players):
    everyone = list(combinations(range(1, players + 1), 2))
    single, double = (
        [board for boards in schedule(players, double=each) for board in boards if board.black]
        for each in (False, True)
    )
    assert sorted(tuple(sorted(board)) for board in single) == everyone
    assert sorted(double) == sorted(everyone + [pair[::-1] for pair in everyone])
    whites = Counter(board.white for board in single)
    assert all(abs(2 * whites[number] - (players - 1)) <= 1 for number in range(1, players + 1))


def test_a_double_round_robin_has_no_three_games_in_a_row_with_one_colour():
    for number in range(1, 9):
        colours = "".join(
            "wb"[board.index(number)]
            for boards in schedule(8, double=True)
            for board in boards
            if number in board
        )
        assert "www" not in colours
        assert "bbb" not in colours


def test_a_knockout_spares_the_top_seeds_and_replays_a_draw():
    assert next_stage(6, []).boards == [(4, 5), (3, 6)]
    games = [Played(4, 5, -1), Played(3, 6, 0)]
    assert next_stage(6, games)[:2] == (8, [(6, 3)])
    games.append(Played(6, 3, -1))
    assert next_stage(6, games)[:2] == (4, [(1, 5), (2, 3)])
    assert next_stage(6, [*games, Played(1, 5, -1), Played(2, 3, 1), Played(2, 5, -1)]).winner == 5


@pytest.mark.parametrize("codes", ["11", "  "])
def test_the_engine_is_never_given_what_it_would_wrongly_accept(codes):
    with pytest.raises(ValueError, match="no finished game"):
        pair_dutch(Crosstable(((Cell(2, "w", codes[0]),), (Cell(1, "b", codes[1]),)), rounds=3), {})


def test_each_game_is_read_as_gacrux_reads_it_without_a_search_of_the_others(monkeypatch):
    lines = dict.fromkeys(range(1, 10), ())
    for boards in schedule(9, double=False):
        for white, black in boards:
            if black is None:
                lines[white] += (Cell(code="UHZ"[white % 3]),)
            else:
                codes = ("10", "==", "+-", "--")[(white + black) % 4]
                lines[white] += (Cell(black, "w", codes[0]),)
                lines[black] += (Cell(white, "b", codes[1]),)
    table = Crosstable(tuple(lines.values()), 9)
    plain = trf2json()
    plain.parse_file(write_trf(table, engine._HEADER), 0)

    real, searched = chessjson.append_result, []

    def counting(reader, games, game):
        searched.append(len(games))
        return real(reader, games, game)

    monkeypatch.setattr(chessjson, "append_result", counting)
    assert engine._load(table) == plain.get_tournament(1)
    assert max(searched) == 1
