"""What a file leaves in doubt. The pages ask about it, and a command warns of it and goes on."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rookready.features.transfer.choices import Choices
from rookready.sdk import gettext, ngettext

_WARNINGS_SHOWN = 5


class Doubt(NamedTuple):
    #: It is the same at every reading of the same files, since the decision is kept under it.
    key: str
    #: What was found, in whole sentences. It is also the command's warning.
    text: str
    #: Each option's label, by its key. A command takes the first.
    options: Mapping[str, str]

    def decision(self, choices: Choices) -> str:
        chosen = choices.decisions.get(self.key, "")
        return chosen if chosen in self.options else next(iter(self.options))


def warnings(doubts: Sequence[Doubt], choices: Choices) -> Iterator[str]:
    """The first few doubts with what was done about each, those that nobody has answered first."""
    in_order = sorted(doubts, key=lambda doubt: doubt.key in choices.decisions)
    for doubt in in_order[:_WARNINGS_SHOWN]:
        words = {"finding": doubt.text, "answer": doubt.options[doubt.decision(choices)]}
        if doubt.key in choices.decisions:
            yield gettext("%(finding)s You answered: “%(answer)s”.", **words)
        else:
            yield gettext("Warning: %(finding)s The answer taken is “%(answer)s”.", **words)
    if len(doubts) > _WARNINGS_SHOWN:
        more = len(doubts) - _WARNINGS_SHOWN
        yield ngettext("There is %(num)s more doubt.", "There are %(num)s more doubts.", more)
