"""Reading games from plain lines of text, as a notebook, an email or a chat has them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from typing import NamedTuple

from rookready.core.events.file_words import NO_OPPONENT
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.cells.dates import MONTHS
from rookready.features.transfer.reading.cells.spellings import ROUND_WORD
from rookready.features.transfer.reading.cells.words import DRAW, NO_RESULT, usual_meaning, word_key
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.game_rows import FileGames
from rookready.features.transfer.reading.game_tables.columns import Sides
from rookready.features.transfer.reading.game_tables.reader import (
    games_of_table,
    games_schema,
    passed_over_notes,
)
from rookready.features.transfer.reading.layout import all_layouts
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.opening.lines import filled_lines
from rookready.features.transfer.reading.opening.sources import FileKind, Source
from rookready.features.transfer.reading.opening.web_page import page_text
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.table import Row, Table
from rookready.sdk import Refusal, gettext, ngettext, whole_text
from rookready.sdk.text import fold, tidy

#: A file is taken for lines of games if one of its first lines is a game.
_LINES_SEARCHED = 200
_HEADINGS_REACH = 100_000
MAX_LINES = 20_000
_MAX_LENGTH = 1_000_000
_MAX_LINE_LENGTH = 250
#: Such as a sender, a round and a board, each with its colon.
_MOST_LABELS = 4
_LINES_NAMED = 20
_MOST_WORDS_IN_A_NAME = 5


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_DASH = "[-‐-―−]"
_SCORE = r"(?:1/2|½|0?[.,]5|[0-9](?:[.,][05]|½)?f?)"
_RESULT = (
    rf"(?:{_SCORE} ?(?:{_DASH}|:) ?{_SCORE}|\+ ?[/:]? ?{_DASH}|{_DASH} ?[/:] ?(?:\+|{_DASH})|{_DASH}\+|=-=)"
)
#: A result stands between spaces or brackets, so that no part of a date, a time or a rating is taken for one.
_RESULT_IN_LINE = _pattern(rf"(?<![^\s(\[*:,])({_RESULT})(?![^\s)\]*!,;.])(?![.,][0-9])")
#: A V or an X is an initial where a dash follows it, and so is a capital with a full stop.
_AGAINST = _pattern(
    rf" (?:{_DASH}+|vs\.?|(?:v|x|(?-i:v\.))(?! {_DASH})|versus|gegen|contra|contre|tegen|[:/]) "
    r"|(?<=\w) ?[–—] ?(?=\w)"
)
_SCORE_AFTER_EACH = _pattern(rf"(.+?) \(?({_SCORE})\)?(?:,| {_DASH}| vs?\.?)? (\D.*?) \(?({_SCORE})\)?")
_SENTENCES = {
    "1-0": _pattern(
        r"(.+) (?:beats?|defeat(?:s|ed)|def\.|(?:won|wins) (?:against|vs?\.?)|schlägt|besiegt|(?:gewinnt|gewann) gegen"
        r"|(?:gana|ganó|vence|venció) a|bat|a battu|gagne contre|verslaat|(?:wint|won) van) (.+)"
    ),
    "0-1": _pattern(
        r"(.+) (?:(?:lost|loses) (?:to|against|vs?\.?)|was beaten by|(?:verliert|verlor) gegen"
        r"|(?:pierde|perdió) (?:con|contra)|perd contre|(?:verliest|verloor) van) (.+)"
    ),
    DRAW: _pattern(
        r"(.+?) (?:(?:drew|draws)(?: with| against)?|remis gegen|empat[aó] con|annule contre|remise tegen) (.+)"
        r"|(.+) (?:and|&) (.+) drew"
    ),
}
#: Beside a name, such a remark says that the game may not have been played.
_NOT_PLAYED = _pattern(
    r" [(\[]?(?:by |par |por )?(?:forfeit(?:ed)?|default(?:ed)?|ff|walkover|no.show|absent|kampflos|forfait"
    r"|incomparecencia|reglementair)[)\]]?$"
)
#: After a result, such a remark changes nothing.
_HOW_IT_ENDED = _pattern(
    r"[(\[]?(?:(?:in )?[0-9]+ (?:moves|züge|jugadas|coups|zetten)|(?:on )?time|(?:check)?mate|resigned)[)\]]?"
)
_BYE_WORD = r"(?:bye|spielfrei|freilos|descansa|exempt|oneven)"
_BYE_POINTS = r"(?:1/2|½|0?[.,]5|[01])"
_BYES = _pattern(rf"(?:{_BYE_WORD}|byes)(?::| {_DASH}) (\D+)")
_BYE = _pattern(
    rf"(?P<name>.+?)(?:[:,]| {_DASH}| (?:has|had|gets|got) (?:a|the))? \(?(?P<half>(?:half|½|1/2)(?:[- ]point)? )?"
    rf"{_BYE_WORD}\)?(?: \(?(?P<points>{_BYE_POINTS})\)?)?"
)

_MONTH = "|".join(sorted(MONTHS, key=len, reverse=True))
#: These are first names too, as in "3. Jan Smit".
_NAME_LIKE_MONTH = "(?:jan|marc?|april|abril|avril|ma[iy]|mei|june?|jul[ei]|julio|august(?:us)?)"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|er|\.)?"
_FIGURES_DATE = r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}"
#: It is matched against folded text.
_DATE = re.compile(
    rf"\b(?:{_FIGURES_DATE}|(?:{_DAY} (?:of |de )?(?:{_MONTH})|(?:{_MONTH})\.? {_DAY})"
    r"(?P<year>,? (?:de )?[0-9]{4}| [0-9]{2}$)?)\b|^(?:[a-z]+,? )?(?P<short>[0-9]{1,2}[./][0-9]{1,2})\.?:?$"
)
_FULL_DATE = rf"{_FIGURES_DATE}|(?:{_DAY} (?:of |de )?[^\W\d]{{3,10}}\.?|(?:{_MONTH})\.? {_DAY}),? (?:de )?20[0-9]{{2}}"
_DAY_AND_MONTH = rf"{_DAY} (?!{_NAME_LIKE_MONTH}\b)(?:{_MONTH})\b"
_DATE_AT_AN_END = _pattern(rf"^({_FULL_DATE}|{_DAY_AND_MONTH})(?:,| {_DASH})? ?|[ ,]\(?({_FULL_DATE})\)?$")
#: A line of the standings, such as "3. Jan Smit 4".
_PLACING = _pattern(rf"[0-9]+\.? {_NAME_LIKE_MONTH} (?!de [0-9])[^\W\d]\D* [0-9]{{1,2}}(?![0-9:])")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ROUND_IN_WORDS = _pattern(rf"(?<=\bround )(?a:{'|'.join(_NUMBER_WORDS)})\b")
_CLOCK = r"[0-9]{1,2}[:.][0-9]{2}(?::[0-9]{2})?(?: ?[ap]\.?m\.?)?"
#: When a chat's message was sent, with the date before the time or after it.
_SENT = _pattern(
    rf"\[?(?:({_FIGURES_DATE})(?:,? {_CLOCK})?|{_CLOCK}(?:,? ({_FIGURES_DATE}))?)[\],:]?(?: {_DASH})? "
)
_ROUND = _pattern(
    rf"\b{ROUND_WORD}\.? ?([0-9]{{1,3}})\b|\b([0-9]{{1,3}})(?:\.|st|nd|rd|th|e|a|ª)? "
    r"(?:round|runde|ronde|ronda)\b(?! [0-9])"
)
_BOARD = _pattern(
    rf"(?:(?:board|bd|b|table|game|brett|tisch|mesa|tablero|échiquier|bord)\.? ?|#)?[0-9]{{1,3}}"
    rf"(?:[.):] ?|(?: {_DASH})? )(?=[^\W\d])"
)
#: Between words, a tab parts the cells of a table, whose columns must be chosen. A wide gap parts two names.
_TAB = re.compile(r"(?<=[^\W\d])[ .)]*\t[\s\d]*+(?=[^\W\d])")
_GAP = re.compile(r"(?<=[^\W\d]{2})(?: {3,}(?=[^\W\d]{2})| ?\.{3,}+ ?(?=\w))")
_LABEL = re.compile(r"([^:]{1,60}): (?=\D|[0-9]+[.)]? ?\w)")
_DECORATION = re.compile(r"^(?:[^\w\[(#+½-]|- )+|(?<=[\w)\]+½=*?-])[^\w)\]+½=*?-]++$")
_NUMBERS_AND_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?: [0-9][0-9.,½]*+)++$")
_MARKED_WHITE = _pattern(r" \((?:w|white)\)$")
_MARKED_BLACK = _pattern(r" \((?:b|black)\)$")
_PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el het la le ten ter van von y zu 't vd v.d.".split()  # noqa: SIM905
)
#: Words of a sentence. What has one of them is neither a name nor a heading.
_CHATTER = frozenset(
    "i we you me us it they my our was were is are will lost won beat drew and but next last today tonight "  # noqa: SIM905
    "yesterday tomorrow again thanks score final total result game match team good ok".split()
)
#: A date beside one of these is not that of the games below it.
_NO_HEADING = _pattern(
    r"\b(?:next|will|see|until|postponed|deadline|nachste|verlegt|prochaine|reportee|proxima|aplazada|volgende)\b"
)


class _Game(NamedTuple):
    first: str
    second: str
    result: str
    #: A sentence such as "Ann beat Bo" doesn't say who had White.
    first_is_white: bool = True


def as_lines_of_games(source: Source, choices: Choices) -> Source | None:
    """The source as text, if it is to be read as lines. A web page is, where none of its tables is about games."""
    if source.kind is FileKind.WEB_PAGE and not (choices.sheets or choices.columns):
        layouts = all_layouts(source, games_schema(choices), choices)
        if not any(layout.meanings >= set(sides.value) for layout in layouts for sides in Sides):
            source = Source(source.name, FileKind.TEXT_TABLE, page_text(source.text))
    return source if is_lines_of_games(source, choices) else None


def is_lines_of_games(source: Source, choices: Choices) -> bool:
    """Whether a text has games on its lines, and no headings or chosen columns that would make it a table."""
    if source.kind is not FileKind.TEXT_TABLE or choices.no_headings or not source.text.strip():
        return False
    with suppress(Refusal):
        start = replace(source, text=source.text[:_HEADINGS_REACH])
        [layout] = all_layouts(start, games_schema(choices), choices)
        if any(layout.meanings >= set(sides.value) for sides in Sides):
            return False
    reader = _LineReader(choices)
    for number, text in islice(filled_lines(source.text), _LINES_SEARCHED):
        reader.read(number, text)
    return any(row.text("result") != NO_RESULT and row.text("black") != NO_OPPONENT for row in reader.rows)


def read_game_lines(source: Source, choices: Choices, today: date, nobody: set[str]) -> FileGames:
    reader = _LineReader(choices)
    for number, text in _lines_within_limits(source.text):
        reader.read(number, text)
        if len(reader.rows) > MAX_LINES:
            raise Refusal(
                gettext("The text has more than the limit of %(limit)s games.", limit=whole_text(MAX_LINES))
            )
    reader.drop_byes_that_are_names()
    table = Table(reader.rows, [])
    games = games_of_table(source.name, table, Sides.COLOURS, choices, today, nobody, Problems())
    games.rows = [
        row._replace(colours_known=False) if row.black and row.line in reader.without_colours else row
        for row in games.rows
    ]
    if any(row.black and row.colours_known for row in games.rows):
        games.note(NoteKind.RESULTS_READ_AS, gettext("The first name on a line is read as White."))
    if reader.assumed_years:
        years = "/".join(map(str, sorted(reader.assumed_years)))
        text = gettext("A date without a year is read as in %(year)s.", year=years)
        games.note(NoteKind.YEAR_ASSUMED, text)
    games.notes += passed_over_notes(reader.passed_over)
    if reader.unreadable:
        games.doubts.append(_unreadable_lines(source.name, reader.unreadable))
    return games


def _lines_within_limits(text: str) -> list[tuple[int, str]]:
    """Counting is far quicker than reading, so a text that is too long is refused at once."""
    lines = list(islice(filled_lines(text), MAX_LINES + 1))
    if len(lines) > MAX_LINES or sum(len(line.strip()) for _, line in lines) > _MAX_LENGTH:
        problem = gettext(
            "The text has more than the limit of %(lines)s lines or %(length)s characters.",
            lines=whole_text(MAX_LINES),
            length=whole_text(_MAX_LENGTH),
        )
        raise Refusal(problem)
    return lines


def _unreadable_lines(file: str, lines: list[tuple[int, str]]) -> Doubt:
    named = [
        gettext("line %(line)s, “%(text)s”", line=number, text=text[:80])
        for number, text in lines[:_LINES_NAMED]
    ]
    if len(lines) > _LINES_NAMED:
        named.append("…")
    text = ngettext(
        "In %(file)s, %(num)s line looks like a game but can't be read, and is left out: %(lines)s. "
        "To bring it in, write it like “Ann Lee - Bo Ray 1-0” and import the text again.",
        "In %(file)s, %(num)s lines look like games but can't be read, and are left out: %(lines)s. "
        "To bring them in, write them like “Ann Lee - Bo Ray 1-0” and import the text again.",
        len(lines),
        file=file,
        lines="; ".join(named),
    )
    return Doubt(f"unreadable-lines {file}", text, {"leave": gettext("Import the other games")})


@dataclass
class _LineReader:
    """Turns lines into the rows of a table. A round or a date holds for the games below it."""

    choices: Choices
    rows: list[Row] = field(default_factory=list)
    without_colours: set[int] = field(default_factory=set)
    unreadable: list[tuple[int, str]] = field(default_factory=list)
    passed_over: list[int] = field(default_factory=list)
    assumed_years: set[int] = field(default_factory=set)
    #: By line, the byes that could as well be a name, as "Tom Bye" can.
    _name_like_byes: dict[int, str] = field(default_factory=dict)
    _date: str = ""
    _sent_on: str = ""
    _year: str = ""
    _round: str = ""
    _round_has_games: bool = False
    _names_have_commas: bool = False

    def __post_init__(self) -> None:
        self._own_words = {word_key(word) for word in (*self.choices.words, *self.choices.remembered_words)}
        if self.choices.day:
            self._year = str(self.choices.day.year)

    def read(self, number: int, line: str) -> None:
        text = _GAP.sub(" - ", _TAB.sub(" | ", line[:_MAX_LINE_LENGTH]))
        text = _DECORATION.sub("", tidy(text))
        if len(line.strip()) > _MAX_LINE_LENGTH:
            self._leave(number, text, may_be_a_game=bool(_RESULT_IN_LINE.search(line)))
            return
        text = self._without_time_sent(text)
        text = _ROUND_IN_WORDS.sub(lambda word: str(_NUMBER_WORDS.index(word[0].lower()) + 1), text)
        labels: list[str] = []
        while len(labels) < _MOST_LABELS and (label := _LABEL.match(text)):
            if _RESULT_IN_LINE.search(label[1]) or _BYES.fullmatch(text):
                break
            if _AGAINST.search(label[1]) and not (_ROUND.search(label[1]) or _DATE.search(fold(label[1]))):
                break  # as in "Ann - Bo: draw"
            if _BYE.fullmatch(text) and not _BYE.fullmatch(text[label.end() :]):
                break  # as in "Ann: bye"
            labels.append(label[1])
            text = text[label.end() :]
        if not _RESULT_IN_LINE.search(text) and self._is_a_heading(text):
            for each in (*labels, text):
                self._take_heading(each)
            if _looks_like_a_game(_without_round_and_date(text)):
                self.unreadable.append((number, text))
            return
        if (dated := _DATE_AT_AN_END.search(text)) and _DATE.search(fold(dated[0])):
            labels.append(dated[1] or dated[2])
            text = text.replace(dated[0], "")
        if leading_round := _ROUND.match(text):
            labels.append(leading_round[0])
            text = text[leading_round.end() :].lstrip(" ,.-–")
        games = self._games(text)
        if not games:
            self._leave(number, text, _looks_like_a_game(text))
            return
        for each in labels:
            self._take_heading(each)
        for game in games:
            self._add(number, game)
        if text.endswith(" Bye"):
            self._name_like_byes[number] = text

    def drop_byes_that_are_names(self) -> None:
        """In a text where Tom Bye plays, a line with only his name is no bye for a Tom."""
        names = {row.text(column) for row in self.rows for column in Sides.COLOURS.value}
        lines = {number for number, text in self._name_like_byes.items() if text in names}
        self.rows = [row for row in self.rows if row.line not in lines]
        self.passed_over = sorted([*self.passed_over, *lines])

    def _leave(self, number: int, text: str, may_be_a_game: bool) -> None:
        if may_be_a_game:
            self.unreadable.append((number, text))
        elif any(character.isalnum() for character in text):
            self.passed_over.append(number)

    def _add(self, number: int, game: _Game) -> None:
        cells = {"white": game.first, "black": game.second, "result": game.result}
        self.rows.append(Row(number, cells | {"date": self._date, "round": self._round}))
        self._round_has_games = True
        self._names_have_commas |= "," in game.first + game.second
        if not game.first_is_white:
            self.without_colours.add(number)

    def _without_time_sent(self, text: str) -> str:
        sent = _SENT.match(text)
        if not sent:
            return text
        day = sent[1] or sent[2]
        if day and day != self._sent_on:
            self._sent_on = day
            self._set_date(day)
        return text[sent.end() :]

    def _is_a_heading(self, text: str) -> bool:
        folded = fold(text)
        if not (_ROUND.search(folded) or _DATE.search(folded)):
            return False
        if _NO_HEADING.search(folded) or (_PLACING.match(folded) and not _ROUND.search(folded)):
            return False
        return not self._games(_ROUND.sub("", text).strip(" ,.-–"))

    def _take_heading(self, text: str) -> None:
        folded = fold(text)
        if found_round := _ROUND.search(folded):
            self._round = found_round[1] or found_round[2]
            self._round_has_games = False
        found = _DATE.search(_ROUND.sub("", folded).strip(" ,-–"))
        if not found:
            return
        day = found["short"] or found[0]
        if found["year"] or re.fullmatch(_FIGURES_DATE, day):
            self._set_date(day)
        elif self._year:
            year = int(self._year)
            if self._date and (month := _named_month(day)) and (last_month := _named_month(self._date)):
                if last_month - month > 6:
                    year += 1  # January after December
                elif month - last_month > 9:
                    year -= 1  # December after January, where the newest come first
            self.assumed_years.add(year)
            self._set_date(f"{day} {year}")
        else:
            self._set_date("")

    def _set_date(self, day: str) -> None:
        if day != self._date and self._round_has_games:
            self._round = ""
        self._date = day
        if year := re.search(r"[0-9]{4}", day):
            self._year = year[0]

    def _games(self, text: str) -> list[_Game]:
        """The line's games: all of them, or none if a part can't be read."""
        parts = [text]
        if byes := _BYES.fullmatch(text):
            is_a_list = self.rows and not self._names_have_commas
            names = re.split(", | and | & |; " if is_a_list else " and | & |; ", byes[1])
            parts = [f"{name} bye" for name in names]
        elif len(_RESULT_IN_LINE.findall(text)) > 1:
            parts = text.split("; " if "; " in text else ", ")
        games = [self._game(part) for part in parts]
        return [game for game in games if game] if all(games) else []

    def _game(self, text: str) -> _Game | None:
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

    def _readings(self, text: str) -> Iterator[_Game]:
        """Each way in which the text could be a game, the likeliest first."""
        pieces = _RESULT_IN_LINE.split(text)
        if len(pieces) == 3:
            yield from _readings_around_result(*pieces)
        elif len(pieces) == 1:
            yield from self._readings_without_result(text)

    def _readings_without_result(self, text: str) -> Iterator[_Game]:
        if bye := _BYE.fullmatch(text):
            yield _Game(bye["name"], NO_OPPONENT, bye["points"] or ("½" if bye["half"] else "1"))
        if scores := _SCORE_AFTER_EACH.fullmatch(text):
            yield _Game(scores[1], scores[3], f"{scores[2]}-{scores[4]}")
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


def _named_month(day: str) -> int | None:
    return next((MONTHS[word] for word in re.findall("[a-z]+", day) if word in MONTHS), None)


def _without_round_and_date(text: str) -> str:
    return _ROUND.sub("", _DATE.sub("", fold(text))).strip(" ,.:-–")


def _readings_around_result(before: str, result: str, after: str) -> Iterator[_Game]:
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
    elif _AGAINST.search(before):
        # A remark such as "by default" may change the result, so the two together are a word to ask about.
        yield from _pairs(before, f"{result} {after}")
    else:
        yield _Game(before, after, result)


def _pairs(text: str, result: str) -> Iterator[_Game]:
    names = _AGAINST.split(text.rstrip(" ,:-–—"))
    if len(names) == 1:
        names = names[0].split("-")
        if len({len(name.split()) for name in names}) > 1:
            return  # the hyphen may be a name's own
    if len(names) == 2:
        yield _Game(names[0], names[1], result)


def _sentences(text: str) -> Iterator[_Game]:
    for result, sentence in _SENTENCES.items():
        if said := sentence.fullmatch(text):
            first, second = (name for name in said.groups() if name)
            yield _Game(first, second, result, first_is_white=False)


def _is_a_name(text: str) -> bool:
    """A rating, or anything in brackets, may follow it."""
    name = _NUMBERS_AND_BRACKETS.sub("", text).strip(" -")
    words = name.replace(",", " ").split()
    if not 1 <= len(words) <= _MOST_WORDS_IN_A_NAME or re.search(
        r"[!?;|:/=+&\"]|,.*,|(?:^|[ ,])[0-9][0-9.-]*+(?!\w)", name
    ):
        return False
    if _AGAINST.search(name) or not any(letter.isalpha() for letter in name):
        return False
    # Won and Will are names, while "won" and "will" are not.
    lower_case = [word for word in words if word.islower()]
    if _CHATTER.intersection(lower_case) or fold(name) in _CHATTER - {"will", "won", "drew"}:
        return False
    return len(lower_case) == len(words) or _PARTICLES.issuperset(lower_case)


def _looks_like_a_game(text: str) -> bool:
    has_a_score = re.search(rf"(?<![0-9]){_RESULT}(?![0-9])|½|1/2|\b{_BYE_WORD}\b", text, re.IGNORECASE)
    says_a_result = re.search(r"\b(?:beats?|won|wins|lost|drew|draw|remis)\b", text, re.IGNORECASE)
    has_two_names = sum(map(_is_a_name, _AGAINST.split(text))) > 0 and _AGAINST.search(text)
    return bool(has_a_score or says_a_result or has_two_names)
