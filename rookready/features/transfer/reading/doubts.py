"""What a file leaves in doubt. The pages ask about it, and a command warns of it and goes on."""

from collections.abc import Mapping
from typing import NamedTuple

from rookready.features.transfer.choices import Choices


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
