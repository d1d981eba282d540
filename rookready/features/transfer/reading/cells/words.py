"""The words that stand for results and byes: the usual ones of five languages, and a club's own."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from rookready.core.events.file_words import BYE, RESULT_WORDS
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.cells.spellings import is_result, plain_result
from rookready.features.transfer.reading.game_tables.columns import Sides
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import fold, listed

WIN = "win"
LOSS = "loss"
DRAW = "draw"
SKIP = "skip"
NIL_NIL = "0-0"
NO_RESULT = RESULT_WORDS[None]

#: For each spelling that a result is known by, the words for it. A club's word can mean any of these too.
_USUAL_WORDS = {
    WIN: "win, w, won, wins, victory, sieg, gewonnen, gewinn, victoria, gana, ganada, ganó, "
    "victoire, gain, gagné, gagnée, winst",
    LOSS: "loss, l, lost, lose, loses, defeat, niederlage, verloren, verlust, derrota, pierde, perdida, perdió, "
    "défaite, perte, perdu, perdue, verlies",
    DRAW: "draw, d, drew, tie, tied, unentschieden, tablas, empate, nulle, nul, partie nulle, match nul, "
    "remise, gelijk, gelijkspel",
    "white": "white win, weiß, weiß gewinnt, blancas, ganan blancas, blancs, blanc, wit, wit wint",
    "black": "b, black win, schwarz, schwarz gewinnt, negras, ganan negras, noirs, noir, zwart, zwart wint",
    NO_RESULT: SKIP,
}
#: A letter says something else among another language's: V and D are victory and defeat, B and N white and black.
#: Beside a plus, a dash is a loss or a forfeit, and no longer a blank.
_DOUBTFUL_BESIDE = {"d": {"v"}, "b": {"n", "l"}, "-": {"+"}}
_FIRST_WINS = (WIN, "1-0", "1")
_NO_OPPONENT_WORDS = (
    "bye, not paired, unpaired, no opponent, half point bye, full point bye, zero point bye, requested bye, "
    "spielfrei, freilos, nicht ausgelost, exempt, non apparie, pas apparie, descansa, descanso, sin emparejar, "
    "no emparejado, sin rival, vrij, oneven, niet ingedeeld"
)


@lru_cache(maxsize=10_000)
def word_key(text: str) -> str:
    """Equal for one word in any letter case, with or without its accents and spaces."""
    return plain_result(fold(text))


_USUAL = {word_key(word): meaning for meaning, words in _USUAL_WORDS.items() for word in words.split(", ")}


@lru_cache(maxsize=10_000)
def usual_meaning(text: str) -> str | None:
    """What any club would mean by a result cell: win, loss or draw, or a spelling that `read_result` takes."""
    return _USUAL.get(word_key(text), text if is_result(text) else None)


@lru_cache(maxsize=10_000)
def is_a_usual_bye(name: str) -> bool:
    """Whether a name is a usual word for no opponent, perhaps with a number or a remark in brackets."""
    words = re.findall(r"[^\W\d]+", re.sub(r"(?<=\w) ?\([^()]*\)", "", fold(name)))
    return " ".join(words) in _NO_OPPONENT_WORDS.split(", ")


def is_worth_remembering(word: str) -> bool:
    """A usual word can be given another meaning for one import, but must keep its own in the next."""
    key = word_key(word)
    return usual_meaning(word) is None or key == NIL_NIL or key in _DOUBTFUL_BESIDE


def check_words(words: Mapping[str, str]) -> None:
    for word, meaning in words.items():
        if not word_key(word) or len(word) > limits.MAX_CELL_LENGTH:
            problem = gettext("A word needs from 1 to %(limit)s characters.", limit=limits.MAX_CELL_LENGTH)
            raise Refusal(problem, "words")
        if not word_key(meaning) or (word_key(meaning) != BYE and usual_meaning(meaning) is None):
            problem = gettext(
                "“%(word)s” can't mean “%(meaning)s”. It can mean a result, such as 1-0, +/-, win or draw, "
                "or skip, or as a name, bye.",
                word=word,
                meaning=meaning,
            )
            raise Refusal(problem, "words")


def bye_names(choices: Choices) -> list[str]:
    """The club's words for an opponent who is nobody."""
    words = {**choices.remembered_words, **choices.words}
    meanings = _by_key(choices.remembered_words) | _by_key(choices.words)
    return [word for word in words if meanings[word_key(word)] == BYE]


def readings(words: Mapping[str, str]) -> str:
    """The words with their meanings, for a note."""
    return listed(
        gettext("“%(word)s” as %(meaning)s", word=word, meaning=SKIP if meaning == NO_RESULT else meaning)
        for word, meaning in words.items()
    )


class UnknownWord(Refusal):
    """A result that the club has to explain. It carries what the reading step needs to ask about it."""

    def __init__(self, message: str, word: str, sides: Sides, example: str) -> None:
        super().__init__(message, "words")
        self.word = word
        self.sides = sides
        #: The first line that has it, in words.
        self.example = example


@dataclass
class Vocabulary:
    """Translates one file's cells. This import's words come first, then the usual ones, then remembered ones."""

    given: dict[str, str]
    remembered: dict[str, str]
    #: The keys of the usual words that this file gives reason to doubt.
    doubtful: set[str]
    #: The remembered words that were applied, each with its meaning, by key.
    _recalled: dict[str, tuple[str, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, choices: Choices, result_cells: Iterable[str]) -> "Vocabulary":
        keys = {word_key(text) for text in result_cells}
        doubtful = {letter for letter, others in _DOUBTFUL_BESIDE.items() if keys & others}
        given, remembered = _by_key(choices.words), _by_key(choices.remembered_words)
        if any((remembered | given).get(points) in _FIRST_WINS for points in keys & {"2", "3"}):
            doubtful.add("1")  # where a win is worth more, it may be a draw
        return cls(given, remembered, doubtful)

    def forget_wins(self) -> None:
        """Among winners' names, a word that once meant a win is a nickname, whose owner may now have Black."""
        self.remembered = {
            key: meaning
            for key, meaning in self.remembered.items()
            if word_key(meaning) not in (*_FIRST_WINS, LOSS, "0-1", "0", "white", "black")
        }

    def meaning(self, text: str) -> str | None:
        """The cell as `usual_meaning` words it, or bye. None for an unknown word."""
        key = word_key(text)
        if key in self.given:
            return self.given[key]
        if key not in self.doubtful and (usual := usual_meaning(text)) is not None:
            return usual
        if key in self.remembered:
            self._recalled.setdefault(key, (text, self.remembered[key]))
            return self.remembered[key]
        return BYE if key == BYE else None

    def means_a_bye(self, name: str) -> bool:
        key = word_key(name)
        if key in self.given:
            return self.given[key] == BYE
        if self.remembered.get(key) == BYE:
            self._recalled.setdefault(key, (name, BYE))
            return True
        return False

    def notes(self) -> list[Note]:
        if not self._recalled:
            return []
        text = gettext(
            "Read as in an earlier import: %(words)s.", words=readings(dict(self._recalled.values()))
        )
        return [Note(NoteKind.OWN_WORDS, text)]


def _by_key(words: Mapping[str, str]) -> dict[str, str]:
    return {word_key(word): usual_meaning(meaning) or BYE for word, meaning in words.items()}
