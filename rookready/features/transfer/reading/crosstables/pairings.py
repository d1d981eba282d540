"""Turning a crosstable's cells into games. Each stands on both players' lines, and the two must agree."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from rookready.core.events.file_words import START_NUMBER_TAG
from rookready.core.events.results import Result
from rookready.core.members.names import loose_key
from rookready.features.transfer.reading.cells.spellings import BYE_WORTH
from rookready.features.transfer.reading.crosstables.entrants import Cell, Colour, Crosstable, Entrant, Score
from rookready.features.transfer.reading.game_rows import FileGames, GameRow, Side, checked
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.table import at_line
from rookready.sdk import Refusal, gettext, ngettext

#: By White's score and Black's. Many programs mark a forfeit on one of the two lines only.
_RESULTS: Mapping[tuple[Score | None, Score | None], Result | None] = {
    (Score.WIN, Score.LOSS): Result.WHITE_WINS,
    (Score.DRAW, Score.DRAW): Result.DRAW,
    (Score.LOSS, Score.WIN): Result.BLACK_WINS,
    (Score.FORFEIT_WIN, Score.FORFEIT_LOSS): Result.BLACK_FORFEITS,
    (Score.FORFEIT_WIN, Score.LOSS): Result.BLACK_FORFEITS,
    (Score.WIN, Score.FORFEIT_LOSS): Result.BLACK_FORFEITS,
    (Score.FORFEIT_LOSS, Score.FORFEIT_WIN): Result.WHITE_FORFEITS,
    (Score.LOSS, Score.FORFEIT_WIN): Result.WHITE_FORFEITS,
    (Score.FORFEIT_LOSS, Score.WIN): Result.WHITE_FORFEITS,
    (Score.FORFEIT_LOSS, Score.FORFEIT_LOSS): Result.BOTH_FORFEIT,
    (Score.LOSS, Score.LOSS): Result.BOTH_FORFEIT,
    (None, None): None,
}
_FORFEITS = (Score.FORFEIT_WIN, Score.FORFEIT_LOSS)


class Pairing(NamedTuple):
    round: int
    white: Entrant
    #: None for a bye.
    black: Entrant | None
    result: Result | None
    colours_known: bool = True


def add_games(table: Crosstable, games: FileGames, today: date) -> None:
    """Add the table's finished games and byes, with its players' totals and its notes."""
    every_pairing = pair_up(
        table.entrants, games, may_be_cut_short=table.may_be_cut_short, has_rounds=table.has_rounds
    )
    pairings = finished(every_pairing, games)
    sides = sides_of(table.entrants)
    problems = Problems()
    for pairing in pairings:
        with problems.gathering(), at_line(pairing.white.line):
            games.rows.append(checked(game_row(pairing, table, sides, games.name), today))
    problems.refuse_if_any()
    numbers = {entrant.number for entrant in table.entrants}
    played_rounds = {pairing.round for pairing in pairings}
    for entrant in table.entrants:
        # Points that were left out, such as those against players whom the file lacks, are in its total only.
        is_whole = all(
            round_ in played_rounds and (not cell.opponent or cell.opponent in numbers)
            for round_, cell in entrant.cells.items()
            if cell.score
        )
        if entrant.points is not None and is_whole:
            games.totals[table.section, sides[entrant.number]] = entrant.points
    note_unknown_colours(pairings, games)


def game_row(pairing: Pairing, table: Crosstable, sides: Mapping[int, Side], file: str) -> GameRow:
    cell = pairing.white.cells[pairing.round]
    return GameRow(
        file=file,
        line=pairing.white.line,
        day=table.round_days.get(pairing.round, table.day),
        white=sides[pairing.white.number],
        black=sides[pairing.black.number] if pairing.black else None,
        result=pairing.result,
        event=table.event,
        round=pairing.round,
        time_control=table.time_control,
        rated=cell.rated,
        section=table.section,
        section_order=table.section_order,
        section_rounds=table.rounds,
        facts=table.facts,
        requested=pairing.black is None and cell.requested,
        colours_known=pairing.colours_known,
    )


def sides_of(entrants: Sequence[Entrant]) -> dict[int, Side]:
    """The players by number, which tags those who share a name."""
    uses = Counter(loose_key(entrant.side.name) for entrant in entrants)
    sides = {}
    for entrant in entrants:
        side = entrant.side
        if uses[loose_key(side.name)] > 1 and not side.tag:
            side = side._replace(tag=f"{START_NUMBER_TAG}{entrant.number}")
        sides[entrant.number] = side
    return sides


def pair_up(
    entrants: Sequence[Entrant], games: FileGames, *, may_be_cut_short: bool = True, has_rounds: bool = True
) -> list[Pairing]:
    """The games and byes, round by round, with each round's byes last. All disagreements are refused at once."""
    by_number = _by_number(entrants)
    last_number = max(by_number, default=0)
    problems = Problems()
    pairings = []
    past_the_end = []
    compared = set()
    for _, entrant in sorted(by_number.items()):
        for round_, cell in entrant.cells.items():
            meeting = (round_, frozenset((entrant.number, cell.opponent)))
            if may_be_cut_short and cell.opponent > last_number:
                past_the_end.append((entrant.line, cell))
            elif cell.opponent and meeting not in compared:
                compared.add(meeting)
                with problems.gathering(), at_line(entrant.line):
                    pairings.append(_game(round_, entrant, by_number.get(cell.opponent), has_rounds))
    problems.refuse_if_any()
    _note_double_losses(pairings, games)
    pairings += _without_opponent(entrants, games)
    _note_past_the_end(past_the_end, last_number, games)
    return sorted(pairings, key=lambda pairing: (pairing.round, pairing.black is None))


def finished(pairings: Sequence[Pairing], games: FileGames) -> list[Pairing]:
    """The pairings with a result, in rounds that have been played. The others are noted."""
    played_rounds = {pairing.round for pairing in pairings if pairing.black and pairing.result}
    unplayed_lines = [pairing.white.line for pairing in pairings if pairing.result is None]
    early_bye_lines = [
        pairing.white.line for pairing in pairings if not pairing.black and pairing.round not in played_rounds
    ]
    games.note_left_out(NoteKind.GAMES_WITHOUT_RESULT, unplayed_lines)
    games.note_left_out(NoteKind.BYES_OF_UNPLAYED_ROUND, early_bye_lines)
    return [pairing for pairing in pairings if pairing.result and pairing.round in played_rounds]


def note_unknown_colours(pairings: Sequence[Pairing], games: FileGames) -> None:
    """A forfeit was never played, so its colours aren't missed."""
    count = sum(
        not pairing.colours_known and not (pairing.result and pairing.result.is_forfeit)
        for pairing in pairings
    )
    if count:
        text = ngettext(
            "It gives no colours for %(num)s game. That is rated as usual, and left out of figures by colour.",
            "It gives no colours for %(num)s games. They are rated as usual, and left out of figures "
            "by colour.",
            count,
        )
        games.note(NoteKind.NO_COLOURS, text)


def _by_number(entrants: Sequence[Entrant]) -> dict[int, Entrant]:
    by_number: dict[int, Entrant] = {}
    problems = Problems()
    for entrant in entrants:
        first = by_number.setdefault(entrant.number, entrant)
        if first is not entrant:
            with problems.gathering(), at_line(entrant.line):
                raise Refusal(
                    gettext(
                        "the number %(number)s is also on line %(line)s.",
                        number=first.number,
                        line=first.line,
                    )
                )
    problems.refuse_if_any()
    return by_number


def _game(round_: int, player: Entrant, opponent: Entrant | None, has_rounds: bool) -> Pairing:
    """Where neither cell has a colour, the player comes first."""
    own = player.cells[round_]
    if opponent is None or opponent is player:
        raise Refusal(
            gettext(
                "in round %(round)s the opponent is no. %(number)s, who is no other player of this file.",
                round=round_,
                number=own.opponent,
            )
        )
    theirs = opponent.cells.get(round_, Cell(None))
    colours_clash = own.colour is not None and own.colour is theirs.colour
    if theirs.opponent != player.number or colours_clash or (own.score, theirs.score) not in _RESULTS:
        raise _disagreement(round_, player, opponent, has_rounds)
    if own.colour is Colour.BLACK or theirs.colour is Colour.WHITE:
        return Pairing(round_, opponent, player, _RESULTS[theirs.score, own.score])
    colours_known = bool(own.colour or theirs.colour)
    return Pairing(round_, player, opponent, _RESULTS[own.score, theirs.score], colours_known)


def _disagreement(round_: int, player: Entrant, opponent: Entrant, has_rounds: bool) -> Refusal:
    who = {"name": player.side.name, "opponent": opponent.side.name, "line": opponent.line}
    if has_rounds:
        text = gettext(
            "round %(round)s of %(name)s doesn't agree with that of %(opponent)s on line %(line)s.",
            round=round_,
            **who,
        )
    else:
        text = gettext(
            "the result of %(name)s doesn't agree with that of %(opponent)s on line %(line)s.", **who
        )
    own, theirs = player.cells[round_].text, opponent.cells.get(round_, Cell(None)).text
    if own and theirs:
        text += " " + gettext("The cells are “%(own)s” and “%(theirs)s”.", own=own, theirs=theirs)
    elif own or theirs:
        text += " " + gettext("One cell is “%(cell)s”, and the other has no game.", cell=own or theirs)
    return Refusal(text)


def _note_double_losses(pairings: Sequence[Pairing], games: FileGames) -> None:
    """An arbiter may score a game 0-0, but more often one of the two cells is a slip."""
    lines = [
        pairing.white.line
        for pairing in pairings
        if pairing.result is Result.BOTH_FORFEIT and pairing.white.cells[pairing.round].score is Score.LOSS
    ]
    if lines:
        text = ngettext(
            "Both players have a loss in %(num)s game, on line %(line)s. It is read as a double forfeit.",
            "Both players have a loss in %(num)s games, the first on line %(line)s. They are read as "
            "double forfeits.",
            len(lines),
            line=lines[0],
        )
        games.note(NoteKind.DOUBLE_LOSS, text)


def _without_opponent(entrants: Sequence[Entrant], games: FileGames) -> Iterator[Pairing]:
    """Byes, and forfeits that name nobody. A round's only two such forfeits are one pairing if they fit."""
    forfeits = defaultdict(list)
    for entrant in entrants:
        for round_, cell in entrant.cells.items():
            if cell.opponent or cell.score is None:
                continue
            if cell.score in _FORFEITS:
                forfeits[round_].append((cell.score, entrant))
            else:
                yield Pairing(round_, entrant, None, BYE_WORTH[cell.score.points])
    unpaired = 0
    for round_, found in forfeits.items():
        by_score = dict(found)
        if len(found) == len(by_score) == len(_FORFEITS):
            winner, loser = by_score[Score.FORFEIT_WIN], by_score[Score.FORFEIT_LOSS]
            yield Pairing(round_, winner, loser, Result.BLACK_FORFEITS, colours_known=False)
        else:
            unpaired += len(found)
            yield from (Pairing(round_, entrant, None, BYE_WORTH[score.points]) for score, entrant in found)
    if unpaired:
        text = ngettext(
            "%(num)s forfeit names no opponent, and is kept as a bye with the same points.",
            "%(num)s forfeits name no opponent, and are kept as byes with the same points.",
            unpaired,
        )
        games.note(NoteKind.FORFEITS_AS_BYES, text)


def _note_past_the_end(cells: Sequence[tuple[int, Cell]], last_number: int, games: FileGames) -> None:
    """Each cell comes with its line."""
    if not cells:
        return
    forfeits = sum(cell.score in _FORFEITS for _, cell in cells)
    sentences = [gettext("The table stops at no. %(last)s.", last=last_number)]
    if played := len(cells) - forfeits:
        sentences.append(
            ngettext(
                "%(num)s cell names someone past its last row, so that game is left out.",
                "%(num)s cells name someone past its last row, so those games are left out.",
                played,
            )
        )
    if forfeits:
        sentences.append(
            ngettext(
                "%(num)s forfeit with someone past the last row is left out.",
                "%(num)s forfeits with someone past the last row are left out.",
                forfeits,
            )
        )
    sentences.append(
        gettext(
            "The first is on line %(line)s. If the table is cut short, import the whole of it instead.",
            line=cells[0][0],
        )
    )
    games.note(NoteKind.OPPONENTS_PAST_THE_END, " ".join(sentences))
