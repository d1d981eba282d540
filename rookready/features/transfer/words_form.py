"""The part of the reading step that asks what a club's own words mean."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from flask import request

from rookready.core.events.file_words import BYE
from rookready.features.transfer.reading.cells.words import (
    DRAW,
    LOSS,
    SKIP,
    WIN,
    UnknownWord,
    check_words,
    word_key,
)
from rookready.features.transfer.reading.game_tables.columns import Sides
from rookready.sdk import Refusal, gettext, pgettext
from rookready.sdk.text import tidy


class WordQuestion(NamedTuple):
    word: str
    #: "" until it is answered.
    meaning: str
    #: Where the word stands, as long as it is unanswered.
    hint: str
    options: Mapping[str, str]


def meaning_labels(sides: Sides) -> dict[str, str]:
    """What a word can mean, as it is said of these two columns."""
    if sides is Sides.COLOURS:
        wins = {WIN: gettext("White won"), LOSS: gettext("Black won")}
        forfeits = {"+/-": gettext("White won by forfeit"), "-/+": gettext("Black won by forfeit")}
    elif sides is Sides.PLAYERS:
        wins = {WIN: gettext("The player won"), LOSS: gettext("The opponent won")}
        forfeits = {
            "+/-": gettext("The player won by forfeit"),
            "-/+": gettext("The opponent won by forfeit"),
        }
    else:
        wins = {WIN: gettext("The winner won")}
        forfeits = {"+/-": gettext("The winner won by forfeit")}
    return {
        **wins,
        DRAW: pgettext("a game's result", "Draw"),
        **forfeits,
        "-/-": gettext("Both forfeited"),
        SKIP: gettext("Leave the line out"),
        BYE: gettext("A bye"),
    }


def word_questions(
    given: Mapping[str, str], unknown: Sequence[UnknownWord], sides: Sides
) -> list[WordQuestion]:
    """Each unknown word once, however many files have it, and then those that are answered."""
    questions: dict[str, WordQuestion] = {}
    for each in unknown:
        question = WordQuestion(each.word, "", each.example, meaning_labels(each.sides))
        questions.setdefault(word_key(each.word), question)
    for word, meaning in given.items():
        labels = meaning_labels(sides)
        labels.setdefault(meaning, meaning)
        questions.setdefault(word_key(word), WordQuestion(word, meaning, "", labels))
    return list(questions.values())


def posted_words(given: Mapping[str, str]) -> dict[str, str]:
    """The draft's words after the form's answers. A word that is set back to no meaning is taken out."""
    words = {word_key(word): (word, meaning) for word, meaning in given.items()}
    for text, meaning in zip(request.form.getlist("word"), request.form.getlist("meaning"), strict=False):
        word = tidy(text)
        words.pop(word_key(word), None)
        with suppress(Refusal):  # no answer: the word is asked about again
            check_words({word: tidy(meaning)})
            words[word_key(word)] = (word, tidy(meaning))
    return dict(words.values())
