"""The ways in which one line of text can be a game or a bye."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rookready.core.events.file_words import NO_OPPONENT
from rookready.features.transfer.reading.cells.words import DRAW, usual_meaning, word_key
from rookready.sdk.text import fold

_MOST_WORDS_IN_A_NAME = 5


def any_case(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


DASH = "[-‐-―−]"
_SCORE = r"(?:1/2|½|0?[.,]5|[0-9](?:[.,][05]|½)?f?)"
_RESULT = rf"(?:{_SCORE} ?(?:{DASH}|:) ?{_SCORE}|\+ ?[/:]? ?{DASH}|{DASH} ?[/:] ?(?:\+|{DASH})|{DASH}\+|=-=)"
#: A result stands between spaces or brackets, so that no part of a date, a time or a rating is taken for one.
RESULT_IN_LINE = any_case(rf"(?<![^\s(\[*:,])({_RESULT})(?![^\s)\]*!,;.])(?![.,][0-9])")
#: A V or an X is an initial where a dash follows it, and so is a capital with a full stop.
AGAINST = any_case(
    rf" (?:{DASH}+|vs\.?|(?:v|x|(?-i:v\.))(?! {DASH})|versus|gegen|contra|contre|tegen|[:/]) "
    r"|(?<=\w) ?[–—] ?(?=\w)"
)
_SCORE_AFTER_EACH = any_case(rf"(.+?) \(?({_SCORE})\)?(?:,| {DASH}| vs?\.?)? (\D.*?) \(?({_SCORE})\)?")
_SENTENCES = {
    "1-0": any_case(
        r"(.+) (?:beats?|defeat(?:s|ed)|def\.|(?:won|wins) (?:against|vs?\.?)|schlägt|besiegt|(?:gewinnt|gewann) gegen"
        r"|(?:gana|ganó|vence|venció) a|bat|a battu|gagne contre|verslaat|(?:wint|won) van) (.+)"
    ),
    "0-1": any_case(
        r"(.+) (?:(?:lost|loses) (?:to|against|vs?\.?)|was beaten by|(?:verliert|verlor) gegen"
        r"|(?:pierde|perdió) (?:con|contra)|perd contre|(?:verliest|verloor) van) (.+)"
    ),
    DRAW: any_case(
        r"(.+?) (?:(?:drew|draws)(?: with| against)?|remis gegen|empat[aó] con|annule contre|remise tegen) (.+)"
        r"|(.+) (?:and|&) (.+) drew"
    ),
}
#: Beside a name, such a remark says that the game may not have been played.
_NOT_PLAYED = any_case(
    r" [(\[]?(?:by |par |por )?(?:forfeit(?:ed)?|default(?:ed)?|ff|walkover|no.show|absent|kampflos|forfait"
    r"|incomparecencia|reglementair)[)\]]?$"
)
#: After a result, such a remark changes nothing.
_HOW_IT_ENDED = any_case(
    r"[(\[]?(?:(?:in )?[0-9]+ (?:moves|züge|jugadas|coups|zetten)|(?:on )?time|(?:check)?mate|resigned)[)\]]?"
)
_BYE_WORD = r"(?:bye|spielfrei|freilos|descansa|exempt|oneven)"
_BYE_POINTS = r"(?:1/2|½|0?[.,]5|[01])"
BYES = any_case(rf"(?:{_BYE_WORD}|byes)(?::| {DASH}) (\D+)")
BYE = any_case(
    rf"(?P<name>.+?)(?:[:,]| {DASH}| (?:has|had|gets|got) (?:a|the))? \(?(?P<half>(?:half|½|1/2)(?:[- ]point)? )?"
    rf"{_BYE_WORD}\)?(?: \(?(?P<points>{_BYE_POINTS})\)?)?"
)

_BOARD = any_case(
    rf"(?:(?:board|bd|b|table|game|brett|tisch|mesa|tablero|échiquier|bord)\.? ?|#)?[0-9]{{1,3}}"
    rf"(?:[.):] ?|(?: {DASH})? )(?=[^\W\d])"
)
_NUMBERS_AND_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?: [0-9][0-9.,½]*+)++$")
_MARKED_WHITE = any_case(r" \((?:w|white)\)$")
_MARKED_BLACK = any_case(r" \((?:b|black)\)$")
_PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el het la le ten ter van von y zu 't vd v.d.".split()  # noqa: SIM905
)
#: Words of a sentence. What has one of them is neither a name nor a heading.
_CHATTER = frozenset(
    "i we you me us it they my our was were is are will lost won beat drew and but next last today tonight "  # noqa: SIM905
    "yesterday tomorrow again thanks score final total result game match team good ok".split()
)


class LineGame(NamedTuple):
    first: str
    second: str
    result: str
    #: A sentence such as "Ann beat Bo" doesn't say who had White.
    first_is_white: bool = True


class Grammar:
    """`own_words` are the club's words for results."""

    def __init__(self, own_words: Iterable[str]) -> None:
        self._own_words = {word_key(word) for word in own_words}

    def games(self, text: str, *, commas_part_names: bool) -> list[LineGame]:
        """The line's games: all of them, or none if a part can't be read.

        `commas_part_names` says that “Bye: Ash, Al” names two players, and not one with the surname first.
        """
        parts = [text]
        if byes := BYES.fullmatch(text):
            names = re.split(", | and | & |; " if commas_part_names else " and | & |; ", byes[1])
            parts = [f"{name} bye" for name in names]
        elif len(RESULT_IN_LINE.findall(text)) > 1:
            parts = text.split("; " if "; " in text else ", ")
        games = [self._game(part) for part in parts]
        return [game for game in games if game] if all(games) else []

    def _game(self, text: str) -> LineGame | None:
        if board := _BOARD.match(text):
            text = text[board.end() :]
        for game in self._readings(text):
            first, second = (name.strip(" ,:*_-–—") for name in (game.first, game.second))
            first, second = _MARKED_WHITE.sub("", first), _MARKED_BLACK.sub("", second)
            if _MARKED_BLACK.search(first) or _MARKED_WHITE.search(second):
                return None  # the result's first score may be White's or the first name's
            result = game.result
            if remark := _NOT_PLAYED.search(first) or _NOT_PLAYED.search(second):
                first, second = (_NOT_PLAYED.sub("", name).strip(" ,-–—") for name in (first, second))
                result += remark[0]
            if _is_a_name(first) and (second == NO_OPPONENT or _is_a_name(second)):
                return game._replace(first=first, second=second, result=result)
        return None

    def _readings(self, text: str) -> Iterator[LineGame]:
        """Each way in which the text could be a game, the likeliest first."""
        pieces = RESULT_IN_LINE.split(text)
        if len(pieces) == 3:
            yield from _readings_around_result(*pieces)
        elif len(pieces) == 1:
            yield from self._readings_without_result(text)

    def _readings_without_result(self, text: str) -> Iterator[LineGame]:
        if bye := BYE.fullmatch(text):
            yield LineGame(bye["name"], NO_OPPONENT, bye["points"] or ("½" if bye["half"] else "1"))
        if scores := _SCORE_AFTER_EACH.fullmatch(text):
            yield LineGame(scores[1], scores[3], f"{scores[2]}-{scores[4]}")
        yield from _sentences(text)
        words = text.split()
        for length in (3, 2, 1):
            ending = " ".join(words[-length:])
            if len(words) > length and self._is_a_result_word(ending):
                yield from _pairs(" ".join(words[:-length]), ending)

    def _is_a_result_word(self, text: str) -> bool:
        """Only what can't be a part of Black's name: White, Black and Won are surnames too."""
        if word_key(text) in self._own_words:
            return True
        meaning = word_key(usual_meaning(text) or "")
        may_be_a_name = word_key(text) in ("d", "drew", "tie")
        is_a_draw = meaning in (DRAW, "drawn", "remis", "½", "=") and not may_be_a_name
        return is_a_draw or meaning in ("*", "?", "postponed") or meaning.endswith(("wins", "won"))


def _readings_around_result(before: str, result: str, after: str) -> Iterator[LineGame]:
    if before.endswith(",") and after.startswith(","):
        return  # these are a table's cells
    before, after = before.rstrip(" ([*:,"), after.lstrip(" )]*!:,;.")
    if _HOW_IT_ENDED.fullmatch(after):
        after = ""
    if not before:
        yield from _pairs(after, result)
        return
    if not after:
        # The sentence says who won, so the score only tells a forfeit.
        if "f" not in result.lower() and "+" not in result:
            yield from _sentences(before)
        yield from _pairs(before, result)
    elif AGAINST.search(before):
        # A remark such as "by default" may change the result, so the two together are a word to ask about.
        yield from _pairs(before, f"{result} {after}")
    else:
        yield LineGame(before, after, result)


def _pairs(text: str, result: str) -> Iterator[LineGame]:
    names = AGAINST.split(text.rstrip(" ,:-–—"))
    if len(names) == 1:
        names = names[0].split("-")
        if len({len(name.split()) for name in names}) > 1:
            return  # the hyphen may be a name's own
    if len(names) == 2:
        yield LineGame(names[0], names[1], result)


def _sentences(text: str) -> Iterator[LineGame]:
    for result, sentence in _SENTENCES.items():
        if said := sentence.fullmatch(text):
            first, second = (name for name in said.groups() if name)
            yield LineGame(first, second, result, first_is_white=False)


def _is_a_name(text: str) -> bool:
    """A rating, or anything in brackets, may follow it."""
    name = _NUMBERS_AND_BRACKETS.sub("", text).strip(" -")
    words = name.replace(",", " ").split()
    if not 1 <= len(words) <= _MOST_WORDS_IN_A_NAME or re.search(
        r"[!?;|:/=+&\"]|,.*,|(?:^|[ ,])[0-9][0-9.-]*+(?!\w)", name
    ):
        return False
    if AGAINST.search(name) or not any(letter.isalpha() for letter in name):
        return False
    # Won and Will are names, while "won" and "will" are not.
    lower_case = [word for word in words if word.islower()]
    if _CHATTER.intersection(lower_case) or fold(name) in _CHATTER - {"will", "won", "drew"}:
        return False
    return len(lower_case) == len(words) or _PARTICLES.issuperset(lower_case)


def looks_like_a_game(text: str) -> bool:
    has_a_score = re.search(rf"(?<![0-9]){_RESULT}(?![0-9])|½|1/2|\b{_BYE_WORD}\b", text, re.IGNORECASE)
    says_a_result = re.search(r"\b(?:beats?|won|wins|lost|drew|draw|remis)\b", text, re.IGNORECASE)
    has_two_names = sum(map(_is_a_name, AGAINST.split(text))) > 0 and AGAINST.search(text)
    return bool(has_a_score or says_a_result or has_two_names)
