"""What a TRF file's cells are worth. Some programs leave a bye's cell empty, and only the points column has it."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from rookready.core.events.results import Result
from rookready.features.transfer.reading.cells.spellings import BYE_WORTH
from rookready.features.transfer.reading.crosstables.entrants import Cell, Colour, Entrant, Score
from rookready.features.transfer.reading.game_rows import FileGames, Side
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.trf import swiss as swiss_records
from rookready.features.transfer.reading.trf.lines import TrfFile, TrfPlayer
from rookready.sdk import fraction_text, gettext, ngettext

_GAME_SCORES = {
    "1": Score.WIN,
    "W": Score.WIN,
    "=": Score.DRAW,
    "D": Score.DRAW,
    "0": Score.LOSS,
    "L": Score.LOSS,
    "+": Score.FORFEIT_WIN,
    "-": Score.FORFEIT_LOSS,
}
#: These are results of games that don't count, having lasted under a move.
_UNRATED_CODES = ("W", "D", "L")
#: By the code of a cell without an opponent. What U is worth, the file may say itself.
_BYES = {
    "F": Result.FULL_BYE,
    "+": Result.FULL_BYE,
    "1": Result.FULL_BYE,
    "W": Result.FULL_BYE,
    "H": Result.HALF_BYE,
    "=": Result.HALF_BYE,
    "D": Result.HALF_BYE,
    "Z": Result.ZERO_BYE,
}
#: The codes of a bye that goes to the odd player, who didn't ask for it.
_ALLOCATED_CODES = ("U", "+", "1")
_BYE_SCORES = {Result.FULL_BYE: Score.WIN, Result.HALF_BYE: Score.DRAW, Result.ZERO_BYE: Score.LOSS}
_COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK}
_NUMBER = r"([0-9]{1,3}(?:\.[0-9]{1,2})?)"
#: How TRF26, JaVaFo and bbpPairings each state the points for a win, and for the odd player's bye.
_WIN_IS = {"162": rf"\bW +{_NUMBER}", "XXS": rf"\b(?:W|WW)={_NUMBER}", "BBW": _NUMBER}
_ALLOCATED_BYE_IS = {"162": rf"\bP +{_NUMBER}", "XXS": rf"\bPAB={_NUMBER}", "BBU": _NUMBER}


def read_entrants(trf: TrfFile, games: FileGames) -> list[Entrant]:
    """The players with their cells, and with their totals if the points column can be held against those."""
    byes = _BYES | {"U": allocated_bye(trf)}
    has_totals = _has_totals(trf)
    entrants = {}
    for number, player in trf.players.items():
        side = Side(player.name, fide_id=player.fide_id, born=player.born)
        points = player.points if has_totals else None
        entrants[number] = Entrant(player.line, number, side, _cells(player, byes), points)
    if (win := _stated(trf, _WIN_IS)) not in (None, 1):
        text = gettext(
            "It gives %(points)s points for a win. Here a win is 1 point and a draw ½, so the "
            "standings may differ.",
            points=fraction_text(Fraction(str(win))),
        )
        games.note(NoteKind.OTHER_SCORING, text)

    played_rounds = _played_rounds(trf)
    for number, round_, bye in swiss_records.announced_byes(trf):
        if number in entrants and round_ in played_rounds and _is_empty(trf.players[number], round_):
            cells = {**entrants[number].cells, round_: Cell(_BYE_SCORES[bye], requested=True)}
            entrants[number] = entrants[number]._replace(cells=cells)
    return _with_byes_from_totals(trf, list(entrants.values()), played_rounds, games)


def allocated_bye(trf: TrfFile) -> Result:
    """What the odd player gets: a full point, unless the header or all such players' totals give less."""
    stated = _stated(trf, _ALLOCATED_BYE_IS)
    if stated is not None:
        share = stated / (_stated(trf, _WIN_IS) or 1)
        return BYE_WORTH.get(share, Result.FULL_BYE)
    last_round = max(_played_rounds(trf), default=0)
    holders = [
        player
        for player in trf.players.values()
        if any(cell.code == "U" for cell in player.cells[:last_round])
    ]
    if holders and _has_totals(trf):
        for bye in (Result.HALF_BYE, Result.ZERO_BYE):
            if all(_sum(_cells(player, _BYES | {"U": bye})) == player.points for player in holders):
                return bye
    return Result.FULL_BYE


def _stated(trf: TrfFile, patterns: Mapping[str, str]) -> float | None:
    for code, pattern in patterns.items():
        for line in trf.lines.get(code, []):
            if found := re.search(pattern, line[3:]):
                return float(found[1])
    return None


def _has_totals(trf: TrfFile) -> bool:
    """Some programs write 0.0 for everyone."""
    return _stated(trf, _WIN_IS) in (None, 1) and any(player.points for player in trf.players.values())


def _played_rounds(trf: TrfFile) -> set[int]:
    return {
        round_
        for player in trf.players.values()
        for round_, cell in enumerate(player.cells, 1)
        if cell.opponent and cell.code in _GAME_SCORES
    }


def _cells(player: TrfPlayer, byes: Mapping[str, Result]) -> dict[int, Cell]:
    cells = {}
    for round_, cell in enumerate(player.cells, 1):
        if cell.opponent:
            score, colour = _GAME_SCORES.get(cell.code), _COLOURS.get(cell.colour)
            cells[round_] = Cell(score, cell.opponent, colour, rated=cell.code not in _UNRATED_CODES)
        elif cell.code in byes:
            cells[round_] = Cell(_BYE_SCORES[byes[cell.code]], requested=cell.code not in _ALLOCATED_CODES)
    return cells


def _sum(cells: Mapping[int, Cell]) -> float:
    return sum(cell.score.points for cell in cells.values() if cell.score)


def _is_empty(player: TrfPlayer, round_: int) -> bool:
    cell = player.cell(round_)
    return not cell.opponent and not cell.code


def _with_byes_from_totals(
    trf: TrfFile, entrants: Sequence[Entrant], played_rounds: set[int], games: FileGames
) -> list[Entrant]:
    """Points that a player's cells don't explain become byes, if the player has enough empty rounds for them."""
    if _counts_another_way(entrants, played_rounds):
        return list(entrants)
    filled = []
    lines = []
    guessed_lines = []
    for entrant in entrants:
        missing = (entrant.points or 0) - _sum(entrant.cells)
        empty = _empty_rounds(trf.players[entrant.number], entrant, played_rounds) if missing > 0 else []
        if 0 < missing <= len(empty) and (2 * missing).is_integer():
            byes = _as_byes(missing, empty)
            entrant = entrant._replace(cells={**entrant.cells, **byes})
            lines += [entrant.line] * len(byes)
            if len(empty) > 1 and missing < len(empty):
                guessed_lines.append(entrant.line)
        filled.append(entrant)
    _note_byes(lines, guessed_lines, games)
    return filled


def _counts_another_way(entrants: Sequence[Entrant], played_rounds: set[int]) -> bool:
    """Whether the totals are mostly off even for those who scored and missed no round, as with 3 points for a win."""
    complete = [entrant for entrant in entrants if entrant.points and played_rounds <= entrant.cells.keys()]
    return 2 * sum(entrant.points != _sum(entrant.cells) for entrant in complete) > len(complete)


def _empty_rounds(player: TrfPlayer, entrant: Entrant, played_rounds: set[int]) -> list[int]:
    """The likeliest for a bye first: a cell such as "0000 -" comes before a blank one."""
    empty = [round_ for round_ in played_rounds - entrant.cells.keys() if _is_empty(player, round_)]
    return sorted(empty, key=lambda round_: (not player.cell(round_).is_written, round_))


def _as_byes(points: float, rounds: Sequence[int]) -> dict[int, Cell]:
    whole = int(points)
    byes = {round_: Cell(Score.WIN) for round_ in rounds[:whole]}
    if points > whole:
        byes[rounds[whole]] = Cell(Score.DRAW, requested=True)
    return byes


def _note_byes(lines: Sequence[int], guessed_lines: Sequence[int], games: FileGames) -> None:
    if not lines:
        return
    text = ngettext(
        "%(num)s bye shows only in the points column, on line %(line)s, and is taken from there.",
        "%(num)s byes show only in the points column, the first on line %(line)s, and are taken from there.",
        len(lines),
        line=lines[0],
    )
    if guessed_lines:
        text += " " + gettext(
            "Where a player missed several rounds, as on line %(line)s, the total is right but the "
            "round is a guess.",
            line=guessed_lines[0],
        )
    games.note(NoteKind.BYES_FROM_POINTS, text)
