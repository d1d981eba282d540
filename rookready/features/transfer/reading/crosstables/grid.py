"""A crosstable with a column for each opponent. It has no rounds, so each game is given one."""

from itertools import combinations

from rookready.core.events.models import MAX_ROUND
from rookready.features.transfer.reading.crosstables.cells import (
    SwissCells,
    is_blank_in_a_grid,
    read_grid_cell,
)
from rookready.features.transfer.reading.crosstables.entrants import Cell, Entrant, Score
from rookready.features.transfer.reading.crosstables.players import PlayerRow, numberings
from rookready.features.transfer.reading.problems import Problems
from rookready.sdk import Refusal, gettext

_OPPOSITE = {
    Score.WIN: Score.LOSS,
    Score.DRAW: Score.DRAW,
    Score.LOSS: Score.WIN,
    Score.FORFEIT_WIN: Score.FORFEIT_LOSS,
    Score.FORFEIT_LOSS: Score.FORFEIT_WIN,
}
#: What a player has in one cell, by their number and their opponent's.
_Meetings = dict[tuple[int, int], list[Cell]]


def grid_numbers(players: list[PlayerRow]) -> list[int] | None:
    """Each player's own column, if the table is a grid: nobody has a result there, nor another opponent."""
    width = len(players[0].results)
    for numbers in reversed(numberings(players)):
        if max(numbers) > width or len(players) > width:
            continue
        own_cells = [player.results[number - 1] for player, number in zip(players, numbers, strict=True)]
        if all(is_blank_in_a_grid(text) or text in ("-", "–", "0") for text in own_cells):
            return None if _names_other_opponents(players) else numbers
    return None


def _names_other_opponents(players: list[PlayerRow]) -> bool:
    reader = SwissCells(text for player in players for text in player.results)
    for player in players:
        for column, text in enumerate(player.results, 1):
            cell = reader.read(text) if read_grid_cell(text) is None else None
            if cell and cell.opponent not in (0, column):
                return True
    return False


def grid_entrants(players: list[PlayerRow], numbers: list[int]) -> list[Entrant]:
    """The rounds are those of a round robin, so nobody has two games in one. A rematch is in a later cycle."""
    meetings = _meetings(players, numbers)
    if all(player.results[number - 1] == "0" for player, number in zip(players, numbers, strict=True)):
        _drop_unplayed_zeros(meetings)
    _fill_the_empty_half(meetings)
    size = len(players[0].results)
    rounds = size if size % 2 else size - 1
    cells: dict[int, dict[int, Cell]] = {number: {} for number in range(1, size + 1)}
    for low, high in combinations(cells, 2):
        # The last player of an even table meets whoever the others' circle leaves free.
        first_round = (low + (low if high > rounds else high) - 2) % rounds + 1
        both = [meetings.get((low, high), []), meetings.get((high, low), [])]
        for cycle in range(max(map(len, both))):
            own, theirs = (games[cycle] if cycle < len(games) else Cell(None) for games in both)
            if {own.score, theirs.score} <= {Score.FORFEIT_LOSS, None}:
                continue  # dashes alone are a game that is still to be played
            round_ = first_round + cycle * rounds
            if round_ > MAX_ROUND:
                raise Refusal(
                    gettext("The grid needs more than the limit of %(most)s rounds.", most=MAX_ROUND)
                )
            cells[low][round_] = own._replace(opponent=high)
            cells[high][round_] = theirs._replace(opponent=low)
    return [
        Entrant(player.line, number, player.side, cells[number], player.points)
        for player, number in zip(players, numbers, strict=True)
    ]


def _meetings(players: list[PlayerRow], numbers: list[int]) -> _Meetings:
    reader = SwissCells(text for player in players for text in player.results)
    # US Chess writes a grid's cells as it does a Swiss's. “W 1” is then a win against no. 1, and not two wins.
    names_opponents = any(
        read_grid_cell(text) is None and (cell := reader.read(text)) and cell.opponent == column
        for player in players
        for column, text in enumerate(player.results, 1)
    )
    meetings = {}
    problems = Problems()
    for player, number in zip(players, numbers, strict=True):
        for column, text in enumerate(player.results, 1):
            if column == number:
                continue
            cell = reader.read(text) if names_opponents else None
            games = [cell] if cell and cell.opponent == column else read_grid_cell(text)
            with problems.gathering():
                meetings[number, column] = _readable(games, text, player.line)
    problems.refuse_if_any()
    return meetings


def _readable(games: list[Cell] | None, text: str, line: int) -> list[Cell]:
    if games is None:
        raise Refusal(
            gettext(
                "Line %(line)s: “%(cell)s” can't be read. Write 1, ½ or 0 for each game, or + or - for a forfeit.",
                line=line,
                cell=text[:40],
            )
        )
    return games


def _drop_unplayed_zeros(meetings: _Meetings) -> None:
    """A sheet of formulas has 0 wherever nothing was typed."""
    zeros = {pair for pair, games in meetings.items() if [game.text for game in games] == ["0"]}
    for own, other in zeros:
        if (other, own) in zeros:
            meetings[own, other] = []


def _fill_the_empty_half(meetings: _Meetings) -> None:
    """Some clubs write each result once, on one side of the diagonal."""
    filled = {pair: games for pair, games in meetings.items() if games}
    if len({own < other for own, other in filled}) == 1:
        for (own, other), games in filled.items():
            meetings[other, own] = [Cell(_OPPOSITE[game.score] if game.score else None) for game in games]
