"""Two habits of organisers that only show in a crosstable as a whole."""

import re
from collections.abc import Collection, Sequence

from rookready.core.members.names import loose_key
from rookready.features.transfer.reading.cells.words import is_a_usual_bye
from rookready.features.transfer.reading.crosstables.entrants import Cell, Entrant, Score
from rookready.features.transfer.reading.game_rows import FileGames
from rookready.features.transfer.reading.notes import NoteKind
from rookready.sdk import gettext

_AS_PLAYED = {Score.FORFEIT_WIN: Score.WIN, Score.FORFEIT_LOSS: Score.LOSS}


def without_stand_ins(
    entrants: Sequence[Entrant], own_words: Collection[str], games: FileGames
) -> list[Entrant]:
    """An odd field is often made even with a player called “Bye”. A game against that player is a bye."""
    words = set(map(loose_key, own_words))
    stand_ins = {
        each.number: each.side.name
        for each in entrants
        if loose_key(each.side.name) in words or (is_a_usual_bye(each.side.name) and not _won_a_game(each))
    }
    for name in dict.fromkeys(stand_ins.values()):
        text = gettext("“%(name)s” is no player, so the games against it are read as byes.", name=name)
        games.note(NoteKind.PLACEHOLDER_BYES, text)

    def as_read(cell: Cell) -> Cell:
        return _as_played(Cell(cell.score)) if cell.opponent in stand_ins else cell

    return [
        entrant._replace(cells={round_: as_read(cell) for round_, cell in entrant.cells.items()})
        for entrant in entrants
        if entrant.number not in stand_ins
    ]


def _won_a_game(entrant: Entrant) -> bool:
    """Bye is a surname too, and only a person can win."""
    return any(cell.opponent and cell.score is Score.WIN for cell in entrant.cells.values())


def with_signs_as_results(entrants: Sequence[Entrant], games: FileGames) -> list[Entrant]:
    """Programs write + and - for a forfeit. A club whose table has no other wins means games that were played."""
    paired = [cell for entrant in entrants for cell in entrant.cells.values() if cell.opponent]
    pluses = sum(cell.score is Score.FORFEIT_WIN and _is_a_sign(cell) for cell in paired)
    if pluses < 2 or any(cell.score in (Score.WIN, Score.LOSS) for cell in paired):
        return list(entrants)
    text = gettext(
        "The table has no other wins, so + and - are read as games that were played, not as forfeits."
    )
    games.note(NoteKind.SIGNS_AS_RESULTS, text)

    def as_read(cell: Cell) -> Cell:
        return _as_played(cell) if cell.opponent and _is_a_sign(cell) else cell

    return [
        entrant._replace(cells={round_: as_read(cell) for round_, cell in entrant.cells.items()})
        for entrant in entrants
    ]


def _is_a_sign(cell: Cell) -> bool:
    """Vega's +F8 and -F8 say themselves that they are forfeits."""
    return "f" not in cell.text.lower() and bool(re.search(r"[-+–−]", cell.text))


def _as_played(cell: Cell) -> Cell:
    return cell._replace(score=_AS_PLAYED[cell.score]) if cell.score in _AS_PLAYED else cell
