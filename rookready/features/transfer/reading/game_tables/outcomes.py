"""How each game of a table ended, from whichever columns say so: a result, two scores, or a winner."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from enum import StrEnum

from rookready.core.events.file_words import BYE
from rookready.core.events.results import Result
from rookready.core.members.names import loose_key
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.cells.spellings import (
    as_bye,
    read_result,
    read_yes_no,
    spreadsheet_damage,
)
from rookready.features.transfer.reading.cells.words import (
    DRAW,
    LOSS,
    NIL_NIL,
    SKIP,
    WIN,
    UnknownWord,
    Vocabulary,
    is_a_usual_bye,
    usual_meaning,
    word_key,
)
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.game_rows import turned_result
from rookready.features.transfer.reading.game_tables.columns import Sides
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.features.transfer.reading.table import Row
from rookready.sdk import Refusal, gettext, ngettext

_LONE_SCORES = ("1", "0", "½")
_FULL_RESULTS = ("1-0", "0-1", "½-½")
_NUMBERED_PLAYERS = {"player1": Result.WHITE_WINS, "player2": Result.BLACK_WINS}
_WINS = re.compile(r" (?:wins|won|gewinnt|gana|gagne|wint)$")
_DECISIVE = (Result.WHITE_WINS, Result.BLACK_WINS, Result.WHITE_FORFEITS, Result.BLACK_FORFEITS)
_OPPOSITE_SCORES = {"1": "0", "0": "1", "½": "½", WIN: LOSS, LOSS: WIN, DRAW: DRAW}


class _Question(StrEnum):
    NIL_NIL = "nil-nil"
    NO_WINNER = "no-winner"
    WHOSE_SCORE = "whose-score"
    WINNER_DIFFERS = "winner-differs"


def result_text(row: Row, sides: Sides) -> str:
    """The row's result cell, or its two scores as one."""
    if "result" in row.cells:
        return row.text("result")
    first, second = (row.text(column) for column in sides.scores)
    first_meaning, second_meaning = (_score(text) for text in (first, second))
    if not first:
        return _OPPOSITE_SCORES.get(second_meaning, second and f"-{second}")
    is_a_word = first_meaning in (WIN, LOSS, DRAW)
    if not second or (is_a_word and _OPPOSITE_SCORES[first_meaning] == second_meaning):
        return first
    return f"{first}-{second}"


def _score(text: str) -> str:
    return word_key(usual_meaning(text) or text)


class Outcomes:
    """Reads one table's results, each from the side of the first of its two players, and says what was in doubt."""

    def __init__(self, file: str, rows: Sequence[Row], sides: Sides, choices: Choices) -> None:
        self._file = file
        self._sides = sides
        self._choices = choices
        texts = {result_text(row, sides) for row in rows}
        if sides is not Sides.WINNER:
            texts |= {row.text("winner") for row in rows}
        self.vocabulary = Vocabulary.of(choices, texts)
        self._names_winners = sides is not Sides.WINNER and any(map(self._names_its_winner, rows))
        if self._names_winners:
            self.vocabulary.forget_wins()
        self._players = {loose_key(name) for name in {row.text(side) for row in rows for side in sides.value}}
        self._has_full_results = any(word_key(text) in _FULL_RESULTS for text in texts)
        self._has_draws = any(map(self._shows_draws, rows))
        if not self._has_draws and NIL_NIL in self.vocabulary.remembered:
            self.vocabulary.doubtful.add(NIL_NIL)
        self._whose_score = _whose_score_is_first(rows) if sides is Sides.PLAYERS else ""
        self._in_doubt: dict[_Question, list[int]] = defaultdict(list)
        self._first_win_or_loss: Row | None = None

    def _shows_draws(self, row: Row) -> bool:
        """A half-point bye doesn't show how the file writes a draw."""
        if "draw" in row.cells:
            return True
        if not (self._is_a_draw(result_text(row, self._sides)) or self._is_a_draw(row.text("winner"))):
            return False
        return all(row.text(column) and not is_a_usual_bye(row.text(column)) for column in self._sides.value)

    def is_lone_score(self, row: Row) -> bool:
        """Beside words such as draw, and no result such as 1-0, a lone score is nothing special."""
        key = word_key(result_text(row, self._sides))
        return self._has_full_results and key in _LONE_SCORES and key not in self.vocabulary.given

    def of_game(self, row: Row, first_is_white: bool | None) -> Result | None:
        if row.text("draw") and self._is_marked_drawn(row.text("draw")):
            return Result.DRAW
        text = result_text(row, self._sides)
        if self._sides is Sides.WINNER:
            return self._of_winner_and_loser(row, text)
        if text:
            return self._checked_with_winner(row, text, self._read(row, text, first_is_white), first_is_white)
        if row.text("winner"):
            return self._read(row, row.text("winner"), first_is_white, column="winner")
        has_only_a_winner = "winner" in row.cells and "result" not in row.cells
        if has_only_a_winner and not self._has_draws and self._ask(_Question.NO_WINNER, row) == DRAW:
            return Result.DRAW
        return None

    def of_bye(self, row: Row, *, player_is_first: bool) -> Result | None:
        other = self._sides.value[1 if player_is_first else 0]
        text = result_text(row, self._sides)
        # A blank player is more often the one of the line above than nobody.
        if not row.text(other) and other in ("player", "winner", "loser"):
            raise Refusal(gettext("it has only one name. Fill in the other, or write “bye” there for a bye."))
        text = text or (WIN if self._sides is Sides.WINNER else row.text("winner"))
        if self._named_winner(row, text) is not None:
            return Result.FULL_BYE
        meaning = self._meaning(row, text)
        if meaning == BYE:
            return Result.FULL_BYE
        if meaning in (WIN, LOSS) and self._sides is Sides.COLOURS:
            return Result.FULL_BYE if meaning == WIN else Result.ZERO_BYE
        result = _result_of(meaning)
        if result is None:
            return None
        # Nobody loses to an empty chair: there the opponent's name was left out by mistake.
        others_points = result.points[1 if player_is_first else 0]
        if "-" in meaning and others_points == 1 and not row.text(other):
            problems = {
                "white": gettext("White won, but has no name. For a bye, write “bye” there."),
                "black": gettext("Black won, but has no name. For a bye, write “bye” there."),
                "opponent": gettext("the opponent won, but has no name. For a bye, write “bye” there."),
            }
            raise Refusal(problems[other])
        return as_bye(result, stands_as_white=player_is_first)

    def _is_marked_drawn(self, text: str) -> bool:
        return text != "-" and (self._is_a_draw(text) or read_yes_no(text, "draw"))

    def _is_a_draw(self, text: str) -> bool:
        meaning = self.vocabulary.meaning(text)
        return meaning not in (None, BYE) and _result_of(meaning or "") is Result.DRAW

    def _is_a_draw_and_no_name(self, text: str) -> bool:
        return self._is_a_draw(text) and word_key(text) != "drew"

    def _of_winner_and_loser(self, row: Row, text: str) -> Result | None:
        """The columns say who won, so a result only tells a win from a draw or a forfeit."""
        for column in self._sides.value:
            if len(row.text(column)) > 3 and self._is_a_draw_and_no_name(row.text(column)):
                problem = gettext(
                    "“%(word)s” stands in place of a name. For a draw, name both players, "
                    "and write draw in a result column.",
                    word=row.text(column),
                )
                raise Refusal(problem)
        result = Result.WHITE_WINS if text in ("", "-") else self._read(row, text, first_is_white=True)
        return turned_result(result) if result and result.points[1] == 1 else result

    def _read(
        self, row: Row, text: str, first_is_white: bool | None, column: str = "result"
    ) -> Result | None:
        key = word_key(text)
        if key not in self.vocabulary.given:
            if column == "winner" and key in _NUMBERED_PLAYERS:
                return _NUMBERED_PLAYERS[key]
            is_a_players_name = column == "winner" and loose_key(text) in self._players
            may_be_a_name = is_a_players_name or (
                self._names_winners and not self._is_a_draw_and_no_name(text)
            )
            if may_be_a_name and (named := self._named_winner(row, text)):
                return named
            if self._names_winners and usual_meaning(text) is None:
                self._check_is_no_other_name(row, text)
        meaning = self._meaning(row, text)
        if meaning == BYE:
            raise self._unknown_word(row, text)
        result = _result_of(meaning)
        if result is None:
            return None
        if key == NIL_NIL and meaning == text and not self._has_draws:
            decision = self._ask(_Question.NIL_NIL, row)
            return {DRAW: Result.DRAW, SKIP: None}.get(decision, Result.BOTH_FORFEIT)
        if meaning in (WIN, LOSS) and usual_meaning(text) and not row.text("winner"):
            self._first_win_or_loss = self._first_win_or_loss or row
        if word_key(meaning).startswith(("white", "black")):
            if first_is_white is None:
                problem = gettext(
                    "the result is “%(text)s”, but the line doesn't say who had White.", text=text
                )
                raise Refusal(problem)
            return result if first_is_white else turned_result(result)
        has_both_scores = "result" in row.cells and meaning == text and "-" in key
        if first_is_white is False and has_both_scores and result in _DECISIVE:
            whose = self._whose_score or self._ask(_Question.WHOSE_SCORE, row)
            return turned_result(result) if whose == "white" else result
        return result

    def _checked_with_winner(
        self, row: Row, text: str, result: Result | None, first_is_white: bool | None
    ) -> Result | None:
        """A table may have both a result and a winner. The result may then say only that somebody won."""
        winner = row.text("winner")
        if not winner or result is None or result not in _DECISIVE:
            return result
        named = self._named_winner(row, winner)
        colour = word_key(usual_meaning(winner) or "")
        if named is None and colour in ("white", "black") and first_is_white is not None:
            named = Result.WHITE_WINS if (colour == "white") == first_is_white else Result.BLACK_WINS
        if named is None or named.points == result.points:
            return result
        if self.vocabulary.meaning(text) == WIN or self._ask(_Question.WINNER_DIFFERS, row) == "winner":
            return turned_result(result)
        return result

    def _names_its_winner(self, row: Row) -> bool:
        texts = (row.text("result"), row.text("winner"))
        return any(usual_meaning(text) is None and self._named_winner(row, text) for text in texts)

    def _named_winner(self, row: Row, text: str) -> Result | None:
        """The win of the one player whom the text names, in full or by a part such as the first name."""
        words = set(_WINS.sub("", loose_key(text)).split())
        if not any(letter.isalpha() for letter in text) or not words:
            return None
        first, second = (set(loose_key(row.text(column)).split()) - {BYE} for column in self._sides.value)
        for fits in (operator.eq, operator.le, _is_shortened):
            is_first, is_second = fits(words, first), fits(words, second)
            if is_first != is_second:
                return Result.WHITE_WINS if is_first else Result.BLACK_WINS
        return None

    def _check_is_no_other_name(self, row: Row, text: str) -> None:
        """A slip in a winner's name is no word to be remembered: the next time, they may have the other colour."""
        names = [loose_key(row.text(column)) for column in self._sides.value]
        parts = [*names, *" ".join(names).split()]
        if loose_key(text) in self._players or get_close_matches(loose_key(text), parts, cutoff=0.75):
            first, second = (row.text(column) for column in self._sides.value)
            problem = gettext(
                "the winner “%(winner)s” must be either %(first)s or %(second)s.",
                winner=text,
                first=first,
                second=second,
            )
            raise Refusal(problem)

    def _meaning(self, row: Row, text: str) -> str:
        meaning = self.vocabulary.meaning(text)
        if meaning is None:
            raise self._unknown_word(row, text)
        return meaning

    def _unknown_word(self, row: Row, text: str) -> UnknownWord:
        players = " – ".join(row.text(column) or gettext("bye") for column in self._sides.value)
        example = gettext("Line %(line)s: %(players)s", line=row.line, players=players)
        problem = spreadsheet_damage(text) or gettext(
            "“%(word)s” isn't a result that is known. Say what it means.", word=text
        )
        return UnknownWord(problem, text, self._sides, example)

    def _ask(self, question: _Question, row: Row) -> str:
        """Note that the row is in doubt, and return what has been decided, if anything."""
        self._in_doubt[question].append(row.line)
        return self._choices.decisions.get(self._key(question), "")

    def _key(self, question: _Question) -> str:
        return f"{question} {self._file}"

    def doubts(self) -> Iterator[Doubt]:
        for question, lines in self._in_doubt.items():
            text, options = _wording(question, len(lines), file=self._file, line=lines[0])
            yield Doubt(self._key(question), text, options)

    def notes(self) -> Iterator[Note]:
        yield from self.vocabulary.notes()
        if self._first_win_or_loss and self._sides is Sides.COLOURS:
            text = gettext(
                "A win or a loss is read as White's, as “%(word)s” on line %(line)s is.",
                word=result_text(self._first_win_or_loss, self._sides),
                line=self._first_win_or_loss.line,
            )
            yield Note(NoteKind.RESULTS_READ_AS, text)


def _is_shortened(words: set[str], name: set[str]) -> bool:
    """Whether the words are a part of the name and initials of the rest, as in "Ann L."."""
    return bool(words & name) and words - name <= {word[0] for word in name - words}


def _whose_score_is_first(rows: Sequence[Row]) -> str:
    """Where each game has a line for both players, those show it: "white" if they are alike, "player" if not."""
    results = defaultdict(list)
    for row in rows:
        if word_key(row.text("result")) in ("1-0", "0-1"):
            game = (row.text("date"), row.text("round"), row.text("player"), row.text("opponent"))
            results[game].append(word_key(row.text("result")))
    are_alike = set()
    for (day, number, player, opponent), own in results.items():
        theirs = results.get((day, number, opponent, player), [])
        if not theirs:
            return ""
        if len(own) == len(theirs) == 1:
            are_alike.add(own == theirs)
    if len(are_alike) != 1:
        return ""
    return "white" if are_alike.pop() else "player"


def _result_of(meaning: str) -> Result | None:
    return read_result({WIN: "1", LOSS: "0"}.get(meaning, meaning))


def _wording(question: _Question, count: int, **place: object) -> tuple[str, dict[str, str]]:
    """A doubt's text and its options."""
    if question is _Question.NIL_NIL:
        text = ngettext(
            "%(file)s has no draws, but %(num)s game is 0-0, on line %(line)s. "
            "That usually means that both players forfeited, but some clubs write a draw so.",
            "%(file)s has no draws, but %(num)s games are 0-0, the first on line %(line)s. "
            "That usually means that both players forfeited, but some clubs write a draw so.",
            count,
            **place,
        )
        return text, {
            "forfeit": gettext("0-0 is a double forfeit"),
            DRAW: gettext("0-0 is a draw"),
            SKIP: gettext("0-0 is a game that wasn't played: leave it out"),
        }
    if question is _Question.NO_WINNER:
        text = ngettext(
            "%(file)s has no draws, but %(num)s game has no winner, on line %(line)s.",
            "%(file)s has no draws, but %(num)s games have no winner, the first on line %(line)s.",
            count,
            **place,
        )
        return text, {
            SKIP: gettext("A game without a winner is left out"),
            DRAW: gettext("A game without a winner is a draw"),
        }
    if question is _Question.WHOSE_SCORE:
        text = ngettext(
            "In %(file)s, %(num)s player with Black has a result such as 1-0, on line %(line)s. "
            "Its first score could be the player's or White's.",
            "In %(file)s, %(num)s players with Black have a result such as 1-0, the first on line %(line)s. "
            "Its first score could be the player's or White's.",
            count,
            **place,
        )
        return text, {
            "player": gettext("1-0 means that the player won"),
            "white": gettext("1-0 means that White won"),
        }
    text = ngettext(
        "In %(file)s, the result and the winner disagree in %(num)s game, on line %(line)s.",
        "In %(file)s, the result and the winner disagree in %(num)s games, the first on line %(line)s.",
        count,
        **place,
    )
    return text, {
        "result": gettext("The result column is right"),
        "winner": gettext("The winner column is right"),
    }
