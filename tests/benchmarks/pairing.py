"""How well and how fast rounds are paired. Run it with `python -m tests.benchmarks.pairing [SWISS_SIZE]...`."""

import random
import sys
import tempfile
import time
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from statistics import mean, median

from rookready.app import create_app
from rookready.base.config import Config
from rookready.base.database import transaction
from rookready.core.events.results import PLAYED
from rookready.core.events.section_size import MAX_PLAYERS
from rookready.core.events.sections import enter_members
from rookready.core.events.tie_breaks import SWISS_TIE_BREAKS
from rookready.core.members.models import Member
from rookready.core.pairing.crosstable import Crosstable
from rookready.core.pairing.engine import break_ties
from rookready.core.pairing.night import pair_night
from rookready.core.pairing.swiss import pair_swiss
from rookready.sdk import Cell
from tests.support.hall import Hall
from tests.support.kit import ClubKit
from tests.support.season import simulate


def pair_neighbours(here, _apart, _seed):
    """What a club does without a program: down the rating list, the last sitting out."""
    order = [each.id for each in sorted(here, key=lambda each: -each.strength)]
    return list(zip(order[::2], [*order[1::2], None], strict=False))


def compare_seasons():
    print("20 seasons of 40 nights of 3 rounds, 24 members")
    for title, pair in (("ours", pair_night), ("neighbours by rating", pair_neighbours)):
        seasons = [simulate(pair, seed) for seed in range(20)]
        met = [ago for season in seasons for ago in season.last_met]
        print(
            f"  {title}: rematches the same night {met.count(0) / len(met):.1%}, "
            f"of the night before {met.count(1) / len(met):.1%}; "
            f"mean gap {mean(gap for season in seasons for gap in season.gaps):.0f}"
        )
        if pair is pair_night:
            unfair, lead = (
                sum(each.unfair_byes for each in seasons),
                max(each.worst_colour_lead for each in seasons),
            )
            print(f"    unfair byes {unfair}; worst colour lead {lead}")


def timed_rounds(hall, players, rounds, dice):
    enter_members(hall.actor, hall.section, players)
    for _ in range(rounds):
        started = time.perf_counter()
        hall.pair()
        yield time.perf_counter() - started
        with transaction():
            for game in (game for game in hall.round.games if game.black):
                game.result = dice.choices(PLAYED, (5, 2, 4))[0]


def time_pairing():
    import gacrux.pairingdutch  # noqa: F401 (loaded once in a server's life)

    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder, create_app(Config(Path(folder))).app_context():
        kit = ClubKit(None, "large")
        kit.enable("elo")
        kit.import_members(
            "name,rating\n" + "\n".join(f"Player {number},{dice.randint(600, 2300)}" for number in range(200))
        )
        members, nights = kit.all(Member), []
        for week in range(8):
            nights += timed_rounds(
                Hall.night(kit, [], date(2025, 1, 7) + timedelta(weeks=week)), members, 3, dice
            )
        swiss = list(timed_rounds(Hall.tournament(kit, [], rounds=9), members[:150], 9, dice))
    for title, times in (("200-player night", nights), ("150-player Swiss", swiss)):
        print(
            f"{title}, read, paired and saved: median {median(times):.2f} s, "
            f"slowest of {len(times)} rounds {max(times):.2f} s"
        )


def time_large_swiss(sizes):
    """The slowest rounds are early ones, in which hundreds have the same score."""
    print("The first 4 rounds of 3 Swisses of each size, in CPU seconds")
    for players in sizes:
        times = [seconds for seed in range(3) for seconds in swiss_rounds(players, 4, random.Random(seed))]
        print(f"  {players} players: median {median(times):.1f}, slowest {max(times):.1f}", flush=True)


def swiss_rounds(players, rounds, dice):
    table = Crosstable(((),) * players, rounds=9)
    for _ in range(rounds):
        started = time.process_time()
        boards = pair_swiss(table, {})
        yield time.process_time() - started
        table = with_results(table, boards, dice)


def with_results(table, boards, dice):
    lines = list(table.lines)
    for white, black in boards:
        if black is None:
            lines[white - 1] += (Cell(code="U"),)
        else:
            codes = dice.choices(("10", "==", "01"), (5, 2, 4))[0]
            lines[white - 1] += (Cell(black, "w", codes[0]),)
            lines[black - 1] += (Cell(white, "b", codes[1]),)
    return replace(table, lines=tuple(lines))


def time_tie_breaks(players=1000):
    dice, table = random.Random(1), Crosstable(((),) * players, rounds=9)
    for _ in range(table.rounds):
        order = dice.sample(range(1, players + 1), players)
        table = with_results(table, zip(order[::2], order[1::2], strict=True), dice)
    started = time.process_time()
    break_ties(table, tuple(SWISS_TIE_BREAKS.split()), predetermined=False)
    print(f"Tie-breaks of {players} players after 9 rounds: {time.process_time() - started:.1f} CPU seconds")


if __name__ == "__main__":
    compare_seasons()
    time_pairing()
    time_tie_breaks()
    time_large_swiss([int(size) for size in sys.argv[1:]] or [100, 200, MAX_PLAYERS])
