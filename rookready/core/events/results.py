"""How a pairing can end."""

from enum import StrEnum
from typing import NamedTuple

from rookready.base.terms import Term
from rookready.sdk import lazy_gettext, lazy_pgettext


class Result(StrEnum):
    """How a game or a bye ended, by its stored value. A game that is not played yet has no result."""

    WHITE_WINS = "1-0"
    DRAW = "1/2-1/2"
    BLACK_WINS = "0-1"
    BLACK_FORFEITS = "+/-"
    WHITE_FORFEITS = "-/+"
    BOTH_FORFEIT = "-/-"
    FULL_BYE = "bye 1"
    HALF_BYE = "bye 1/2"
    ZERO_BYE = "bye 0"

    @property
    def points(self) -> tuple[float, float]:
        """White's points and Black's. A player with a bye stands as White."""
        return _FACTS[self].points

    @property
    def short(self) -> str:
        return _FACTS[self].short

    @property
    def words(self) -> str:
        return str(self.term)

    def words_for(self, colours_known: bool) -> str:
        """Without colours, the two players are only the first and the second."""
        return self.words if colours_known else str(_WITHOUT_COLOURS.get(self, self.words))

    @property
    def term(self) -> Term:
        """The result's words in the form that the log stores."""
        return _FACTS[self].term

    @property
    def mid_sentence(self) -> str:
        """The result's words as they stand after a colon, in a sentence."""
        return str(_FACTS[self].mid_sentence)

    @property
    def is_forfeit(self) -> bool:
        return self in FORFEITS


class _Facts(NamedTuple):
    points: tuple[float, float]
    short: str
    term: Term
    mid_sentence: str


_FACTS = {
    Result.WHITE_WINS: _Facts(
        (1.0, 0.0),
        "1–0",
        Term("result.white_wins", lazy_gettext("White won")),
        lazy_gettext("white won"),
    ),
    Result.DRAW: _Facts(
        (0.5, 0.5),
        "½–½",
        Term("result.draw", lazy_pgettext("result of a game", "Draw")),
        lazy_pgettext("result of a game", "draw"),
    ),
    Result.BLACK_WINS: _Facts(
        (0.0, 1.0),
        "0–1",
        Term("result.black_wins", lazy_gettext("Black won")),
        lazy_gettext("black won"),
    ),
    Result.BLACK_FORFEITS: _Facts(
        (1.0, 0.0),
        "+ –",
        Term("result.black_forfeits", lazy_gettext("White won by forfeit")),
        lazy_gettext("white won by forfeit"),
    ),
    Result.WHITE_FORFEITS: _Facts(
        (0.0, 1.0),
        "– +",
        Term("result.white_forfeits", lazy_gettext("Black won by forfeit")),
        lazy_gettext("black won by forfeit"),
    ),
    Result.BOTH_FORFEIT: _Facts(
        (0.0, 0.0),
        "– –",
        Term("result.both_forfeit", lazy_gettext("Both forfeited")),
        lazy_gettext("both forfeited"),
    ),
    Result.FULL_BYE: _Facts(
        (1.0, 0.0),
        "1",
        Term("result.full_bye", lazy_gettext("Full-point bye")),
        lazy_gettext("full-point bye"),
    ),
    Result.HALF_BYE: _Facts(
        (0.5, 0.0),
        "½",
        Term("result.half_bye", lazy_gettext("Half-point bye")),
        lazy_gettext("half-point bye"),
    ),
    Result.ZERO_BYE: _Facts(
        (0.0, 0.0),
        "0",
        Term("result.zero_bye", lazy_gettext("Zero-point bye")),
        lazy_gettext("zero-point bye"),
    ),
}

_WITHOUT_COLOURS = {
    Result.WHITE_WINS: lazy_gettext("The first player won"),
    Result.BLACK_WINS: lazy_gettext("The second player won"),
    Result.BLACK_FORFEITS: lazy_gettext("The first player won by forfeit"),
    Result.WHITE_FORFEITS: lazy_gettext("The second player won by forfeit"),
}

PLAYED = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)
FORFEITS = (Result.BLACK_FORFEITS, Result.WHITE_FORFEITS, Result.BOTH_FORFEIT)
BYES = (Result.FULL_BYE, Result.HALF_BYE, Result.ZERO_BYE)
