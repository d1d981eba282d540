"""The players of a US Chess rating report, each with an ID and a cell such as W9B for every round."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rookready.core.events.file_words import USCF_TAG
from rookready.core.members.names import loose_key
from rookready.features.transfer.reading.crosstables.entrants import Cell, Colour, Entrant, Score
from rookready.features.transfer.reading.game_rows import FileGames, Side, checked_key
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.table import at_line
from rookready.sdk import Refusal, gettext, ngettext
from rookready.sdk.text import listed

#: A row of a DBF file, by field name.
Record = Mapping[str, str]

_ROUND_FIELD = re.compile(r"D_RND0*([1-9][0-9]{0,2})")
#: The result, the opponent's pairing number and the player's own colour.
_CELL = re.compile(r"([A-Z]) *([0-9]{0,5})[ -]*([WB]?)")
_GAMES = {"W": Score.WIN, "D": Score.DRAW, "L": Score.LOSS}
_FORFEITS = {"X": Score.FORFEIT_WIN, "F": Score.FORFEIT_LOSS}
#: Z is a draw by forfeit, which gives half a point without a game.
_BYES = {"B": Score.WIN, "H": Score.DRAW, "Z": Score.DRAW}
_ABSENT = "U"
_COLOURS = {"W": Colour.WHITE, "B": Colour.BLACK}


def whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,5}", text) else None


def read_sections_players(
    records: Sequence[Record], section_numbers: Iterable[int], games: FileGames
) -> dict[int, list[Entrant]]:
    """The players by the number of their section. A player's line is their row in the file."""
    sections: dict[int, list[Entrant]] = {number: [] for number in section_numbers}
    problems = Problems()
    for line, record in enumerate(records, 1):
        with problems.gathering(), at_line(line):
            section = whole_number(record["D_SEC_NUM"])
            if section is None or section not in sections:
                text = gettext(
                    "the report has no section “%(number)s”. Are all three files of one event?",
                    number=record["D_SEC_NUM"],
                )
                raise Refusal(text)
            sections[section].append(_entrant(line, record))
    problems.refuse_if_any()
    guessed = 0
    for number, entrants in sections.items():
        entrants, guesses = _with_forfeits_paired(with_ids_checked(entrants, games))
        guessed += guesses
        sections[number] = _with_idle_players_kept(entrants)
    if guessed:
        text = ngettext(
            "The report doesn't say who forfeited to whom, so %(num)s forfeit is paired by score.",
            "The report doesn't say who forfeited to whom, so %(num)s forfeits are paired by score.",
            guessed,
        )
        games.note(NoteKind.FORFEITS_PAIRED, text)
    return sections


def _entrant(line: int, record: Record) -> Entrant:
    number = whole_number(record["D_PAIR_NUM"])
    if not number:
        raise Refusal(gettext("“%(text)s” isn't a pairing number.", text=record["D_PAIR_NUM"]))
    if not record["D_NAME"]:
        raise Refusal(gettext("player no. %(number)s has no name.", number=number))
    checked_key(record["D_NAME"])
    cells = {}
    for field, text in record.items():
        if (found := _ROUND_FIELD.fullmatch(field)) and (cell := _cell(text, int(found[1]))):
            cells[int(found[1])] = cell
    side = Side(record["D_NAME"], uscf_id=member_id(record["D_MEM_ID"]), start_number=number)
    return Entrant(line, number, side, cells)


def member_id(text: str) -> str:
    """Directors fill the place of a missing ID with zeros, nines or a word such as NEW."""
    if not re.fullmatch(r"[0-9]{6,8}", text) or len(set(text)) == 1:
        return ""
    return text.zfill(8)


def _cell(text: str, round_: int) -> Cell | None:
    """None for a round that the player was absent from."""
    if not text.strip("-0 "):
        return None
    if found := _CELL.fullmatch(text.upper()):
        code, opponent, colour = found[1], int(found[2] or 0), _COLOURS.get(found[3])
        if code in _GAMES and opponent:
            return Cell(_GAMES[code], opponent, colour, text=text)
        if code in _FORFEITS:
            return Cell(_FORFEITS[code], opponent, colour, text=text)
        if code in _BYES:
            return Cell(_BYES[code], requested=code != "B", text=text)
        if code == _ABSENT:
            return None
    raise Refusal(
        gettext(
            "round %(round)s has “%(text)s”. A game is W, D or L with the opponent's number, "
            "and any other round is B, H, U, X, F or Z.",
            round=round_,
            text=text,
        )
    )


def with_ids_checked(entrants: Sequence[Entrant], games: FileGames) -> list[Entrant]:
    """One section's players, so that each US Chess ID stands for one person."""
    return _with_ids_as_tags(_without_shared_ids(entrants, games))


def _without_shared_ids(entrants: Sequence[Entrant], games: FileGames) -> list[Entrant]:
    """An ID that two names of one section have is a slip, and would make one person of them."""
    names: dict[str, dict[str, str]] = defaultdict(dict)
    for entrant in entrants:
        if entrant.side.uscf_id:
            names[entrant.side.uscf_id][loose_key(entrant.side.name)] = f"“{entrant.side.name}”"
    shared = {number for number, own in names.items() if len(own) > 1}
    for number in sorted(shared):
        text = gettext("%(names)s have the same ID, so it is left out.", names=listed(names[number].values()))
        games.note(NoteKind.SHARED_ID, text)
    return [
        entrant._replace(side=entrant.side._replace(uscf_id=""))
        if entrant.side.uscf_id in shared
        else entrant
        for entrant in entrants
    ]


def _with_ids_as_tags(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Namesakes are told apart by ID and not by pairing number, so that a player who entered again is one person."""
    uses = Counter(loose_key(entrant.side.name) for entrant in entrants)
    tagged = []
    for entrant in entrants:
        side = entrant.side
        if side.uscf_id and uses[loose_key(side.name)] > 1:
            side = side._replace(tag=USCF_TAG + side.uscf_id)
        tagged.append(entrant._replace(side=side))
    return tagged


def _with_forfeits_paired(entrants: Sequence[Entrant]) -> tuple[list[Entrant], int]:
    """Give forfeits the opponents that a report leaves out. Also returns how many of these pairs are guesses."""
    cells = {entrant.line: dict(entrant.cells) for entrant in entrants}
    guesses = 0
    for round_ in sorted({round_ for entrant in entrants for round_ in entrant.cells}):
        winners = _forfeiting(entrants, round_, Score.FORFEIT_WIN)
        losers = _forfeiting(entrants, round_, Score.FORFEIT_LOSS)
        both_absent = losers[len(winners) :]
        pairs = [*zip(winners, losers, strict=False), *zip(both_absent[::2], both_absent[1::2], strict=False)]
        for first, second in pairs:
            cells[first.line][round_] = first.cells[round_]._replace(opponent=second.number, colour=None)
            cells[second.line][round_] = second.cells[round_]._replace(opponent=first.number, colour=None)
        if len(winners) + len(losers) > 2:
            guesses += len(pairs)
    return [entrant._replace(cells=cells[entrant.line]) for entrant in entrants], guesses


def _forfeiting(entrants: Sequence[Entrant], round_: int, score: Score) -> list[Entrant]:
    """Those with this score against nobody, the best placed before the round first."""

    def standing(entrant: Entrant) -> tuple[float, int]:
        earlier = [cell.score for number, cell in entrant.cells.items() if number < round_ and cell.score]
        return -sum(each.points for each in earlier), entrant.number

    found = []
    for entrant in entrants:
        cell = entrant.cells.get(round_)
        if cell and cell.score is score and not cell.opponent:
            found.append(entrant)
    return sorted(found, key=standing)


def _with_idle_players_kept(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Someone who entered and never played gets a zero-point bye, which keeps their place in the section."""
    rounds = [round_ for entrant in entrants for round_, cell in entrant.cells.items() if cell.opponent]
    absent = {min(rounds, default=1): Cell(Score.LOSS, requested=True)}
    return [entrant._replace(cells=entrant.cells or absent) for entrant in entrants]
