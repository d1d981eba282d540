"""The three federations, and how each one's IDs are written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rookready.sdk import Refusal, Settings, gettext, lazy_gettext, lazy_pgettext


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
    #: What a club rating is said to have started from. The core stores its English.
    start_name: str
    digits: range
    #: US Chess writes its IDs with leading zeros, which spreadsheets drop.
    padded_to: int
    profile: str

    def tidy_id(self, text: str) -> str:
        """An ID as the federation writes it, from what a person or a spreadsheet wrote. Zero or blank gives ""."""
        bare = re.sub(r"""[\s'"‘’“”=#]""", "", text)
        match = re.fullmatch(r"0*([0-9]*)(?:[.,]0{1,2})?", bare)
        if match and not match[1]:
            return ""
        if not match or len(match[1]) not in self.digits:
            if re.search(r"\d[-/.]\w+[-/.]\d", text):
                problem = gettext("“%(text)s” looks like a date.", text=text)
            else:
                problem = gettext("“%(text)s” isn't an ID.", text=text)
            raise Refusal(f"{problem} {self._id_rule()}")
        return match[1].zfill(self.padded_to)

    def _id_rule(self) -> str:
        if self.padded_to or len(self.digits) == 1:
            return gettext(
                "A %(federation)s ID has %(count)s digits.", federation=self.title, count=self.digits[-1]
            )
        return gettext(
            "A %(federation)s ID has %(fewest)s to %(most)s digits.",
            federation=self.title,
            fewest=self.digits[0],
            most=self.digits[-1],
        )

    def profile_url(self, number: str) -> str:
        return self.profile + number


USCF = Federation(
    key="uscf",
    title="US Chess",
    kinds={
        Kind.STANDARD: lazy_pgettext("kind of official rating", "Regular"),
        Kind.RAPID: lazy_pgettext("kind of official rating", "Quick"),
        Kind.BLITZ: lazy_pgettext("kind of official rating", "Blitz"),
    },
    start_name=lazy_gettext("US Chess regular rating"),
    digits=range(6, 9),
    padded_to=8,
    profile="https://ratings.uschess.org/player/",
)
FIDE = Federation(
    key="fide",
    title="FIDE",
    kinds={
        Kind.STANDARD: lazy_pgettext("kind of official rating", "Standard"),
        Kind.RAPID: lazy_pgettext("kind of official rating", "Rapid"),
        Kind.BLITZ: lazy_pgettext("kind of official rating", "Blitz"),
    },
    start_name=lazy_gettext("FIDE standard rating"),
    digits=range(5, 10),
    padded_to=0,
    profile="https://ratings.fide.com/profile/",
)
CFC = Federation(
    key="cfc",
    title="CFC",
    kinds={
        Kind.STANDARD: lazy_pgettext("kind of official rating", "Regular"),
        Kind.RAPID: lazy_pgettext("kind of official rating", "Quick"),
    },
    start_name=lazy_gettext("CFC regular rating"),
    digits=range(6, 7),
    padded_to=0,
    profile="https://www.chess.ca/en/ratings/p/?id=",
)
FEDERATIONS = {federation.key: federation for federation in (USCF, FIDE, CFC)}


def in_use(settings: Settings) -> list[Federation]:
    return [FEDERATIONS[key] for key in settings["systems"]]


def check_in_use(federation: Federation, settings: Settings) -> None:
    if federation not in in_use(settings):
        raise Refusal(
            gettext(
                "This club doesn't use %(federation)s. Add it in the Federations settings first (--set "
                "systems=%(systems)s).",
                federation=federation.title,
                systems=",".join([*settings["systems"], federation.key]),
            )
        )
