"""The one place that calls gacrux. Its API is undocumented and accepts nonsense, so both directions are checked.

It is imported on first use, since most commands and pages never need it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from rookready.core.pairing.crosstable import Board, Crosstable, byes_last
from rookready.core.pairing.trf import write_trf
from rookready.core.pairing.us_tie_breaks import US_TIE_BREAKS
from rookready.sdk import Cell

# The start date chooses the edition of the tie-break rules. This one gives those of March 2026, for every event.
_HEADER = {"012": "Event", "042": "2026/03/01"}
_OPPOSITE = {"1": "0", "=": "=", "0": "1", "+": "-", "-": "+-"}


class NoLegalPairing(Exception):
    """The rules allow no way of pairing the round."""


class Ranked(NamedTuple):
    """A player's rank and tie-break values. Players who stay level share a rank."""

    rank: int
    values: tuple[float, ...]


def pair_dutch(table: Crosstable, absent: Mapping[int, str]) -> list[Board]:
    """The next round, by FIDE's Dutch rules. `absent` has the bye code of each start number that sits it out."""
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    round_ = _checked_rounds(table) + 1
    if round_ > table.rounds:
        raise ValueError("the event has no more rounds")
    tournament = _load(table.with_coming_byes(absent))
    try:
        brackets = pairing_dutch(tournament, round_, {"experimental": [], "verbose": 0}).compute_pairing(
            False
        )
    except GacruxNoLegalPairing:
        raise NoLegalPairing from None
    pairs = [pair for bracket in brackets for pair in bracket["pairs"]]
    pairs.sort(key=lambda pair: pair["board"])
    boards = byes_last(_board(pair["w"], pair["b"]) for pair in pairs)
    _check_boards(table, absent, boards)
    return boards


def _board(white: int, black: int) -> Board:
    """The engine marks a bye with a 0, on either side."""
    if white and black:
        return Board(white, black)
    return Board(white or black, None)


@lru_cache(maxsize=64)
def break_ties(table: Crosstable, codes: tuple[str, ...], *, predetermined: bool) -> tuple[Ranked, ...]:
    """Each player's rank, in the order of start numbers: by points, and then by the tie-breaks that `codes` name.

    FIDE counts unplayed games differently where the pairings were `predetermined`.
    """
    from gacrux.tiebreak import tiebreak

    rounds = _checked_rounds(table)
    tournament = _load(replace(table, rounds=rounds, apart=()))
    options = {
        "tiebreak": ["PTS", *codes],
        "check": False,
        "swiss": not predetermined,
        "pre_determined": predetermined,
    }
    ranker = tiebreak(tournament, rounds, options)
    _add_own_tie_breaks(ranker, table.without_absences() if predetermined else table)
    competitors = ranker.compute_tiebreaks(tournament, options)["competitors"]
    found = {competitor["cid"]: competitor for competitor in competitors}
    ranked = []
    for number, line in enumerate(table.lines, 1):
        points, *values = (float(value or 0) for value in found[number]["tiebreakScore"])
        if points != table.points(line):
            raise ValueError(f"gacrux gave no. {number} {points} points, not {table.points(line)}")
        ranked.append(Ranked(found[number]["rank"], tuple(values)))
    return tuple(ranked)


def _games_with_black(_table: Crosstable, line: tuple[Cell, ...]) -> float:
    return sum(cell.colour == "b" and cell.colour_known and cell.was_played for cell in line)


def _add_own_tie_breaks(ranker: Any, table: Crosstable) -> None:
    """The engine ranks by our values as by its own, so that direct encounter sees who is still tied after them."""
    own = dict(US_TIE_BREAKS)
    if not all(cell.colour_known for line in table.lines for cell in line):
        own["BPG"] = _games_with_black

    def fill_in(code: str, _tie_break: Any, competitors: Any, _rounds: int) -> str:
        for number, line in enumerate(table.lines, 1):
            competitors[number]["tbval"][f"points_{code}"] = {"val": own[code](table, line)}
        return code

    for code in own:
        ranker.tiebreaklist[code] = {"name": code, "func": partial(fill_in, code), "rev": True, "flag": ""}


def berger_table(players: int) -> list[list[tuple[int, int]]]:
    """White and Black of each board of each round.

    An odd number of players gets one more number, whose opponent is free.
    """
    from gacrux.berger import bergertables

    rounds = bergertables(players)["pairing"]
    return [
        [(board["white"], board["black"]) for _, board in sorted(rounds[number].items())]
        for number in sorted(rounds)
    ]


def _load(table: Crosstable) -> Any:
    """The crosstable in the engine's own form. It is made afresh each time, since the engine changes it."""
    from gacrux.trf2json import trf2json

    reader = trf2json()
    _index_games(reader)
    reader.parse_file(write_trf(table, _HEADER), 0)
    if reader.get_status() != 0:
        raise ValueError(f"gacrux refused the crosstable with status {reader.get_status()}")
    return reader.get_tournament(1)


def _index_games(reader: Any) -> None:
    """For each game that it reads, the reader searches all the earlier ones. Show it only the one that can match."""
    append_result = reader.append_result
    by_round_and_white: defaultdict[tuple[int, int], list[Any]] = defaultdict(list)

    def append_indexed(games: list[Any], game: Any) -> Any:
        same_game = by_round_and_white[game["round"], reader.get_result_cid(game, "white")]
        if not same_game:
            games.append(game)
        return append_result(same_game, game)

    reader.append_result = append_indexed


def _checked_rounds(table: Crosstable) -> int:
    """How many rounds have been played. Every game must have a result that both players agree on."""
    lengths = {len(line) for line in table.lines}
    if len(lengths) != 1:
        raise ValueError("every player needs a cell for every round")
    for number, line in enumerate(table.lines, 1):
        for index, cell in enumerate(line):
            if not _is_finished(table, number, index, cell):
                raise ValueError(f"round {index + 1} of no. {number} is no finished game or bye")
    return lengths.pop()


def _is_finished(table: Crosstable, number: int, round_index: int, cell: Cell) -> bool:
    if not cell.opponent:
        return cell.code in "UFHZ"
    other = table.lines[cell.opponent - 1][round_index]
    return (
        other.opponent == number
        and {cell.colour, other.colour} == {"w", "b"}
        and other.code in _OPPOSITE.get(cell.code, "")
    )


def _check_boards(table: Crosstable, absent: Mapping[int, str], boards: Sequence[Board]) -> None:
    seated = sorted(number for board in boards for number in board if number)
    barred = {
        (number, cell.opponent)
        for number, line in enumerate(table.lines, 1)
        for cell in line
        if cell.was_played
    }
    barred |= {*table.apart, *(pair[::-1] for pair in table.apart)}
    if seated != [number for number in range(1, len(table.lines) + 1) if number not in absent]:
        raise NoLegalPairing
    if barred.intersection(boards) or sum(board.black is None for board in boards) > 1:
        raise ValueError(f"gacrux gave a pairing that isn't allowed: {boards}")
