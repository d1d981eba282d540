"""The three federations, and how each one's IDs are written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rookready.sdk import Refusal, Settings


class Kind(StrEnum):
    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


@dataclass(frozen=True)
class Federation:
    key: str
    title: str
    #: Each kind of rating that it has, under its own name for it.
    kinds: Mapping[Kind, str]
    digits: range
    #: US Chess writes its IDs with leading zeros, which spreadsheets drop.
    padded_to: int
    profile: str

    def tidy_id(self, text: str) -> str:
        """Zero means none, and gives ""."""
        match = re.fullmatch(r"0*([0-9]*)(?:[.,]0{1,2})?", re.sub(r"""[\s'"‘’“”=#]""", "", text))
        if match and not match[1]:
            return ""
        if not match or len(match[1]) not in self.digits:
            lengths = f"{self.digits[0]} to {self.digits[-1]}"
            expected = self.padded_to or (self.digits[0] if len(self.digits) == 1 else lengths)
            looks = "looks like a date" if re.search(r"\d[-/.]\w+[-/.]\d", text) else "isn't an ID"
            raise Refusal(f"“{text}” {looks}. A {self.title} ID has {expected} digits.")
        return match[1].zfill(self.padded_to)

    def profile_url(self, number: str) -> str:
        return self.profile + number


USCF = Federation(
    "uscf",
    "US Chess",
    {Kind.STANDARD: "Regular", Kind.RAPID: "Quick", Kind.BLITZ: "Blitz"},
    range(6, 9),
    8,
    "https://ratings.uschess.org/player/",
)
FIDE = Federation(
    "fide",
    "FIDE",
    {Kind.STANDARD: "Standard", Kind.RAPID: "Rapid", Kind.BLITZ: "Blitz"},
    range(5, 10),
    0,
    "https://ratings.fide.com/profile/",
)
CFC = Federation(
    "cfc",
    "CFC",
    {Kind.STANDARD: "Regular", Kind.RAPID: "Quick"},
    range(6, 7),
    0,
    "https://www.chess.ca/en/ratings/p/?id=",
)
FEDERATIONS = {federation.key: federation for federation in (USCF, FIDE, CFC)}


def in_use(settings: Settings) -> list[Federation]:
    return [FEDERATIONS[key] for key in settings["systems"]]


def check_in_use(federation: Federation, settings: Settings) -> None:
    if federation not in in_use(settings):
        raise Refusal(
            f"This club doesn't use {federation.title}. Add it in the Federations settings first "
            f"(--set systems={','.join([*settings['systems'], federation.key])})."
        )
