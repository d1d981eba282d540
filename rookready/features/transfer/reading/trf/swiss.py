"""What a TRF file says about a Swiss that is still going on, besides its games."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from rookready.core.events.results import Result
from rookready.features.transfer.reading.trf.lines import TrfFile

_BYES = {"F": Result.FULL_BYE, "H": Result.HALF_BYE, "Z": Result.ZERO_BYE}


def planned_rounds(trf: TrfFile) -> int | None:
    found = re.match(r"[0-9]{1,3}\b", trf.text("142") or trf.text("XXR"))
    return int(found[0]) if found else None


def top_seed_is_white(trf: TrfFile) -> bool | None:
    """As the file says, or else as round 1 shows by the colour of the first player who had a game."""
    said = re.search(r"^[wb]$|white1|black1", (trf.text("152") or trf.text("XXC")).lower())
    if said:
        return said[0].startswith("w")
    for _, player in sorted(trf.players.items()):
        cell = player.cell(1)
        if cell.opponent:
            return cell.colour == "w" if cell.colour else None
    return None


def absent_next_round(trf: TrfFile) -> set[int]:
    """The start numbers that XXZ lines name."""
    lines = " ".join(line[3:] for line in trf.lines.get("XXZ", []))
    return {int(number) for number in re.findall(r"\b[0-9]{1,4}\b", lines)} & trf.players.keys()


def marked_absent(trf: TrfFile, latest_round: int) -> Iterator[tuple[int, int]]:
    """The start number and round of each cell such as "0000 - -" in the rounds to come.

    A round in which every player has a cell is only padding.
    """
    marked = defaultdict(list)
    for number, player in trf.players.items():
        for round_, cell in enumerate(player.cells[latest_round:], latest_round + 1):
            if cell.is_written and cell.code in ("", "-", "0", "L"):
                marked[round_].append(number)
    for round_, numbers in marked.items():
        if any(not player.cell(round_).is_written for player in trf.players.values()):
            yield from ((number, round_) for number in numbers)


def announced_byes(trf: TrfFile) -> Iterator[tuple[int, int, Result]]:
    """The start number, the round and the bye, for each bye that record 240 announces."""
    for line in trf.lines.get("240", []):
        if found := re.fullmatch(r"240 +([FHZ]) +([0-9]{1,3})((?: +[0-9]{1,4})+) *", line.upper()):
            code, round_, numbers = found.groups()
            for number in numbers.split():
                yield int(number), int(round_), _BYES[code]


def forbidden_pairs(trf: TrfFile) -> set[tuple[int, int]]:
    """The pairs of start numbers that must not meet. Record 260 names rounds first, but here it holds for all."""
    groups = [line[11:] for line in trf.lines.get("260", [])]
    groups += [line[3:] for line in trf.lines.get("XXP", [])]
    pairs: set[tuple[int, int]] = set()
    for group in groups:
        numbers = {int(number) for number in re.findall(r"[0-9]{1,4}", group)[:50]}
        pairs.update(combinations(sorted(numbers & trf.players.keys()), 2))
    return pairs
