"""The columns of a table of games: their headings, and which of them name the players."""

from collections.abc import Collection
from enum import Enum

from rookready.core.events import file_words
from rookready.features.transfer.reading.layout import plain_heading


class Sides(Enum):
    """The two columns that name a game's players. A result is told from the first one's side."""

    COLOURS = ("white", "black")
    PLAYERS = ("player", "opponent")
    WINNER = ("winner", "loser")

    @property
    def scores(self) -> tuple[str, str]:
        first, second = self.value
        return f"{first} score", f"{second} score"


#: Headings that say which of two is which, so that a line isn't one player's own account of a game.
_FIRST_OF_TWO = (
    "player 1, player a, player one, p1, spieler 1, jugador 1, joueur 1, speler 1, home, heim, thuis"
)
_SECOND_OF_TWO = (
    "player 2, player b, player two, p2, spieler 2, jugador 2, joueur 2, speler 2, away, gast, uit"
)
#: More headings for each column: English, German, Spanish, French and Dutch. Accents don't matter.
#: Where a table has several for one column, the earliest is read.
_MORE_HEADINGS = {
    "date": "date of game, match date, datum, spieldatum, fecha, speeldatum",
    "white": "player white, weiß, weiße, weißspieler, spieler weiß, blancas, blanco, jugador blancas, "
    "blancs, blanc, les blancs, joueur blanc, wit, witspeler, speler wit, "
    "player 1 white, player 2 white, white pieces, who played white, name white, name weiß, "
    "jugador de blancas, nom blancs, naam wit",
    "black": "player black, schwarz, schwarzspieler, spieler schwarz, negras, negro, jugador negras, "
    "noirs, noir, les noirs, joueur noir, zwart, zwartspeler, speler zwart, "
    "player 2 black, player 1 black, black pieces, who played black, name black, name schwarz, "
    "jugador de negras, nom noirs, naam zwart",
    "result": "results, game result, win/loss, w/l, w/l/d, w/d/l, ergebnis, resultat, resultado, uitslag, "
    "resultaat, res, erg",
    "event": "tournament name, turnier, turniername, veranstaltung, wettbewerb, torneo, evento, tournoi, "
    "événement, toernooi, competitie, evenement",
    "round": "runde, ronda, ronde",
    "time control": "bedenkzeit, ritmo de juego, ritmo, cadence, speeltempo, bedenktijd",
    "rated": "gewertet, valorada, homologuée",
    "section": "section name, sección, sectie",
    "board": "brett, tablero, mesa, échiquier, bord",
    "player": "player name, spieler, jugador, joueur, speler, " + _FIRST_OF_TWO,
    "opponent": "opponent name, against, versus, vs, gegner, rival, oponente, contrincante, adversario, "
    "adversaire, tegenstander, " + _SECOND_OF_TWO,
    "colour": "color, player colour, player color, played as, side, farbe, couleur, kleur",
    "winner": "winner name, won by, who won, sieger, gewinner, ganador, vainqueur, gagnant, winnaar",
    "loser": "loser name, verlierer, perdedor, perdant, verliezer",
    "draw": "drawn, is draw, tie, remis, tablas, nulle, remise",
    "white score": "score white, white result, white points, punkte weiß, ergebnis weiß, puntos blancas, "
    "score blancs, points blancs, score wit, punten wit",
    "black score": "score black, black result, black points, punkte schwarz, ergebnis schwarz, puntos negras, "
    "score noirs, points noirs, score zwart, punten zwart",
    "player score": "player 1 score, score 1, p1 score, player a score, score a",
    "opponent score": "player 2 score, score 2, p2 score, player b score, score b",
}
#: The headings of the moment when a form was sent, which serves as the date where there is no other.
_SENT_AT = ("timestamp", "zeitstempel", "marca temporal", "horodateur", "tijdstempel")
#: Beside an opponent, these mean the player.
_NAME = ("name", "nombre", "nom", "naam", "student", "member")
#: Beside a player and an opponent, these mean the result if nothing else does.
_POINTS = ("points", "pts", "punkte", "puntos", "punten")
#: The columns that are read only beside each pair of names.
_GO_WITH = {
    Sides.COLOURS: {"white", "black", "winner", "draw", "white score", "black score"},
    Sides.PLAYERS: {"player", "opponent", "colour", "winner", "draw", "player score", "opponent score"},
    Sides.WINNER: {"winner", "loser", "draw"},
}


def _more_headings(column: str) -> list[str]:
    return _MORE_HEADINGS[column].split(", ") if column in _MORE_HEADINGS else []


def headings_by_column(*, has_a_day: bool) -> dict[str, list[str]]:
    """`has_a_day` says that a date was given for games that have none."""
    names = [*file_words.COMMON_COLUMNS, *file_words.CLUB_COLUMNS, *file_words.EXPORT_COLUMNS]
    columns = {name: [*file_words.COMMON_COLUMNS.get(name, ()), *_more_headings(name)] for name in names}
    if not has_a_day:
        columns["date"] += _SENT_AT
    return columns


def sides_of(found: Collection[str]) -> Sides:
    """The pair of columns that a table has, or comes nearest to having."""

    def merit(sides: Sides) -> int:
        if sides is Sides.WINNER and "loser" not in found:
            return 0  # a winner goes with the other pairs too
        return sum(column in found for column in sides.value)

    return max(Sides, key=merit)


def missing_columns(found: Collection[str], *, has_a_day: bool) -> list[str]:
    sides = sides_of(found)
    needed = list(sides.value) if has_a_day else ["date", *sides.value]
    if not any(column in found for column in ("winner", *sides.scores)) and sides is not Sides.WINNER:
        needed.append("result")
    return [column for column in needed if column not in found]


def settled_meanings(headings: list[str], meanings: list[str]) -> list[str]:
    """The meanings, without those that the table's other columns make needless."""
    bare = [plain_heading(heading) for heading in headings]
    meanings = _without_lesser_headings(bare, meanings)
    if "opponent" in meanings and "player" not in meanings:
        unread_names = [index for index, text in enumerate(bare) if text in _NAME and not meanings[index]]
        if len(unread_names) == 1:
            meanings[unread_names[0]] = "player"
    if meanings.count("result") == 1 and not {"white", "black", "player", "opponent"} & set(meanings):
        # A list of pairings may head both players "Name", with White before the result.
        names = [index for index, text in enumerate(bare) if text in _NAME and not meanings[index]]
        if len(names) == 2 and names[0] < meanings.index("result") < names[1]:
            meanings[names[0]], meanings[names[1]] = Sides.COLOURS.value
    sides = sides_of(meanings)
    if sides is Sides.PLAYERS and not {"result", "winner", *sides.scores} & set(meanings):
        points = [index for index, text in enumerate(bare) if text in _POINTS and not meanings[index]]
        if len(points) == 1:
            meanings[points[0]] = "result"
    results = [index for index, meaning in enumerate(meanings) if meaning == "result"]
    if len(results) == 2 and all(bare[index] == "score" for index in results) and sides is not Sides.WINNER:
        meanings[results[0]], meanings[results[1]] = sides.scores
    needless = set().union(*_GO_WITH.values()) - _GO_WITH[sides]
    if "result" in meanings:
        needless |= set(sides.scores)  # beside a result, they are the players' points so far
        if sides is not Sides.WINNER:
            needless.add("draw")
    return ["" if meaning in needless else meaning for meaning in meanings]


def _without_lesser_headings(bare_headings: list[str], meanings: list[str]) -> list[str]:
    ranks = []
    for heading, meaning in zip(bare_headings, meanings, strict=True):
        in_order = [plain_heading(each) for each in (*_more_headings(meaning), *_SENT_AT)]
        ranks.append(in_order.index(heading) if heading in in_order else -1)
    best: dict[str, int] = {}
    for meaning, rank in zip(meanings, ranks, strict=True):
        best[meaning] = min(rank, best.get(meaning, rank))
    return [meaning if rank == best[meaning] else "" for meaning, rank in zip(meanings, ranks, strict=True)]


def is_one_of_two(heading: str) -> bool:
    """Whether a heading is like "Player 1"."""
    return plain_heading(heading) in map(plain_heading, _FIRST_OF_TWO.split(", "))
