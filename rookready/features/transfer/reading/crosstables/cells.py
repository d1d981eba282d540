"""Reading the cells of a crosstable, in the spellings of the pairing programs and of clubs."""

import re
from collections.abc import Iterable

from rookready.features.transfer.reading.crosstables.entrants import Cell, Colour, Score
from rookready.sdk.text import fold

_SCORES = {
    **dict.fromkeys(("1", "w"), Score.WIN),
    **dict.fromkeys(("h", "=", "d"), Score.DRAW),
    **dict.fromkeys(("0", "l"), Score.LOSS),
    **dict.fromkeys(("+", "x", ">", "1f", "1k", "1d"), Score.FORFEIT_WIN),
    **dict.fromkeys(("-", "f", "<", "0f", "0k", "0d"), Score.FORFEIT_LOSS),
}
#: Before the opponent, + and - are games that were played. After the opponent, they are forfeits.
_SIGNS = _SCORES | {"+": Score.WIN, "-": Score.LOSS}
_FORFEITED = {Score.WIN: Score.FORFEIT_WIN, Score.LOSS: Score.FORFEIT_LOSS}

_OPPONENT = r"(?P<opponent>[0-9]{1,4})"
#: White, black, schwarz, zwart, noir or negras, and czarne.
_COLOUR = r"(?P<colour>[wbsznc])"
_LAST_SCORE = r"(?P<score>[10][fkd]|[10h=+-])"
_GAMES = [
    re.compile(pattern)
    for pattern in (
        rf"{_OPPONENT} ?{_COLOUR} ?{_LAST_SCORE}",  # 84b1
        rf"{_OPPONENT} ?{_COLOUR} (?P<score>[wdl])",  # 84 b W
        rf"{_OPPONENT} ?(?:[:/ ]|- ?)(?P<score>[10h=+wdl-])",  # 27:W
        rf"{_OPPONENT}(?P<score>[h=+dl-])",  # 27+
        rf"(?P<sign>[wdlxf+=<>-]) ?{_OPPONENT} ?[(/]?{_COLOUR}?\)?",  # W4B, W 39, +12
        rf"(?P<sign>[+=-]) ?(?:{_COLOUR}|(?P<forfeit>f)) ?{_OPPONENT}",  # +W5, -F8
        rf"{_COLOUR} ?{_OPPONENT}(?: ?[:/]? ?(?<![0-9]) ?|(?=[h=+-])){_LAST_SCORE}",  # w12 1, B4=
        rf"{_OPPONENT} ?(?::|{_COLOUR} ?[*?]?)",  # 12w, which is not played yet
    )
]
#: 1w3, ½ (2) or 0 4. A few of these, such as 1w1, can also be read with the opponent first.
_SCORE_FIRST = re.compile(rf"(?P<score>[10h])(?: ?{_COLOUR} ?| ?[(/:]| (?:vs?\.? ?)?){_OPPONENT}\)?")
#: 27W, which beside 27L is a win. Elsewhere it is a game with White that is not played yet.
_WIN_LAST = re.compile(rf"{_OPPONENT}(?P<score>w)")
_ABSENT = re.compile(r"[-*.:_ ]*|0+(?: ?:)?|0:-|-?[uz] ?(?:0|-*)|wd|w/d|n/a|abs(?:ent)?|afw|withdrawn")
_LONE = {
    Cell(Score.WIN): r"-? ?1|\+|-?[bw] ?(?:0|-*)|[+1]? ?(?:bye|pab|fpb)|bye ?1|exe|spielfrei|vrij|0?:[w+1]",
    Cell(Score.DRAW, requested=True): r"-? ?[h=]|-?[hd] ?(?:0|-*)|[=h] ?(?:bye|hpb)|hpb|bye ?h|0?:[d=h]",
    Cell(Score.LOSS, requested=True): r"- ?0|l ?(?:0|-*)|[0-] ?(?:bye|zpb)|zpb|bye ?0|0?:[l0]",
    Cell(Score.FORFEIT_WIN): r"-?x ?(?:0|-*)(?: [wb])?|>",
    Cell(Score.FORFEIT_LOSS): r"-?f ?(?:0|-*)(?: [wb])?|<",
}
_NO_GAME_IN_A_GRID = re.compile(r"(?:[x_]|[^\w+=-])*|-{2,}|u|n/a|p{1,2}|postponed|tb[acd]")
_GRID_WORDS = {"win": "1", "won": "1", "draw": "h", "drawn": "h", "r": "h", "loss": "0", "lost": "0"}
_GRID_GAME = re.compile(
    r"(?P<before>[wb](?=[10h]))?(?P<score>[10][fkd]|[10h=+wdl-])(?P<after>(?<=[10h]) ?[wb])?"
)


def plain(text: str) -> str:
    """In lower case, with h for a half and with one kind of dash."""
    text = re.sub(r"[‐-―−]", "-", fold(text.replace("½", "h")))
    text = re.sub(r"(?<![0-9])(?:0?[.,]50*|1/2)(?![0-9])", "h", text)
    return re.sub(r"(?<=[0-9])[.,]0+(?![0-9])", "", text)


class SwissCells:
    """Reads cells that name an opponent. A few spellings have two meanings, which the whole table settles."""

    def __init__(self, texts: Iterable[str]) -> None:
        spellings = {plain(text) for text in set(texts)}
        self._patterns = _patterns_for(spellings)
        letters = {found.groupdict().get("colour") for found in map(self._match, spellings) if found}
        # In French, Spanish and Polish, b is White.
        self._white_letter = "b" if letters & {"n", "c"} and "w" not in letters else "w"
        # Among +4 and =3, -1 is a loss to no. 1, and a spreadsheet has made 4 of +4. Elsewhere -1 is a bye.
        self._is_signed = {"-1", "2"} <= spellings or any(
            re.fullmatch(r"[+=] ?[1-9][0-9]*|- ?(?!1$)[1-9][0-9]*", each) for each in spellings
        )

    def is_absence(self, text: str) -> bool:
        return bool(_ABSENT.fullmatch(plain(text)))

    def read(self, text: str) -> Cell | None:
        """The cell, or None if it is in no known spelling."""
        spelling = plain(text)
        if self._is_signed and re.fullmatch(r"-? ?[1-9][0-9]{0,3}", spelling):
            signed = Score.LOSS if spelling.startswith("-") else Score.WIN
            return Cell(signed, int(spelling.lstrip("- ")), text=text)
        for cell, pattern in _LONE.items():
            if re.fullmatch(pattern, spelling):
                return cell._replace(text=text)
        found = self._match(spelling)
        if found is None:
            return None
        parts = found.groupdict(default="")
        score = _SIGNS[parts["sign"]] if "sign" in parts else _SCORES.get(parts.get("score", ""))
        if score and parts.get("forfeit"):
            if score not in _FORFEITED:
                return None
            score = _FORFEITED[score]
        return Cell(score, int(parts["opponent"]), self._colour(parts.get("colour", "")), text=text)

    def _match(self, spelling: str) -> re.Match[str] | None:
        return next(filter(None, (pattern.fullmatch(spelling) for pattern in self._patterns)), None)

    def _colour(self, letter: str) -> Colour | None:
        if not letter:
            return None
        return Colour.WHITE if letter == self._white_letter else Colour.BLACK


def _patterns_for(spellings: set[str]) -> list[re.Pattern[str]]:
    """The patterns of a game that a table with these cells may use, the likeliest first."""
    usual = sum(any(pattern.fullmatch(each) for pattern in _GAMES) for each in spellings)
    if sum(bool(_SCORE_FIRST.fullmatch(each)) for each in spellings) > usual:
        return [_SCORE_FIRST, *_GAMES]
    if any(re.fullmatch(r"[0-9]+[dl]", each) for each in spellings):
        return [_WIN_LAST, *_GAMES]
    return _GAMES


def is_blank_in_a_grid(text: str) -> bool:
    return bool(_NO_GAME_IN_A_GRID.fullmatch(plain(text)))


def read_grid_cell(text: str) -> list[Cell] | None:
    """A cell for each game that the two players had, without their numbers, or None if it can't be read."""
    spelling = plain(text)
    if is_blank_in_a_grid(text):
        return []
    spelling = _GRID_WORDS.get(spelling, spelling)
    spelling = re.sub(r"(?<=[10]) ?\((?:f|ff|d|def)\)|(?<=[10]) ?(?:ff|def)\b", "f", spelling)
    if both_scores := re.fullmatch(r"(1) ?[-:] ?0|(0) ?[-:] ?1|(h) ?[-:] ?h", spelling):
        spelling = both_scores[0][0]
    if re.sub(r"[ ,;/]", "", _GRID_GAME.sub("", spelling)):
        return None
    cells = []
    for found in _GRID_GAME.finditer(spelling):
        letter = (found["before"] or found["after"] or "").strip()
        colour = {"w": Colour.WHITE, "b": Colour.BLACK}.get(letter)
        cells.append(Cell(_SCORES[found["score"]], colour=colour, text=text))
    return cells


def read_points(text: str) -> float | None:
    """A total such as 4, 4.5, 4,5, 4½ or 4/5."""
    found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,2})?)? ?(½)?(?: ?/ ?[0-9]+)?", text.replace("1/2", "½"))
    if not found or not any(found.groups()):
        return None
    return float((found[1] or "0").replace(",", ".")) + (0.5 if found[2] else 0)
