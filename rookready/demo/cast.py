"""The demo club's people. All are made up, and their addresses are under a domain reserved for examples."""

import random
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from rookready.base.access.permissions import Role
from rookready.core.members.names import split_name
from rookready.core.members.service import MemberDetails
from rookready.sdk import lazy_gettext
from rookready.sdk.text import fold

CLUB_NAME = "Millbrook Chess Club"
SLUG = "millbrook"
PASSWORD = "try-rook-ready"
HISTORY_DAYS = 3 * 364


class WayIn(NamedTuple):
    name: str
    email: str
    sees: str
    button: str


WAYS_IN = {
    Role.ADMIN: WayIn(
        "Margaret Okafor",
        "admin@example.org",
        lazy_gettext("Settings, the roster and the log"),
        lazy_gettext("Try as admin"),
    ),
    Role.COACH: WayIn(
        "Tomasz Wielgosz",
        "coach@example.org",
        lazy_gettext("Every member's progress"),
        lazy_gettext("Try as coach"),
    ),
    Role.DIRECTOR: WayIn(
        "Colin Pemberton",
        "director@example.org",
        lazy_gettext("Events and results"),
        lazy_gettext("Try as director"),
    ),
    Role.MEMBER: WayIn(
        "Inés Carvalho",
        "member@example.org",
        lazy_gettext("Her own rating history"),
        lazy_gettext("Try as member"),
    ),
    Role.GUARDIAN: WayIn(
        "Deepa Raman",
        "guardian@example.org",
        lazy_gettext("Her two children"),
        lazy_gettext("Try as guardian"),
    ),
}
#: The children of each guardian.
FAMILIES = {
    "Deepa Raman": ("Anika Raman", "Kavi Raman"),
    "Sian Prothero": ("Efa Prothero", "Rhys Prothero"),
    "Yusuf Demirel": ("Elif Demirel",),
    "Helen Lee": ("David Lee",),
    "Marta Novak": ("Filip Novak", "Lena Novak"),
}
_ADULTS = (
    "Alan Whitcombe, Beatrice Holm, Callum Fraser, David Lee, Eamon Tierney, Farida Haidari, Gareth Pugh, "
    "Hannah Sørlie, Ivan Drozdov, Joyce Ampofo, Kenji Morita, Lucía Ferrer, Malcolm Reeve, Nadia Benali, "
    "Oliver Stroud, Petra Havlíčková, Quentin Marsh, Rosa Bellini, Stefan Krüger, Theresa O'Dwyer, Umar Siddiq, "
    "Vera Lindqvist, Walter Ainsley, Xin Yue Tan, Yannis Kallis, Zoë van der Meer, Bernard Cole, Grace Mutasa, "
    "Henrik Dahl, Maximiliana Featherstonehaugh-Cholmondeley II, Pauline Ashby, Rupert Nye"
)
_OTHER_JUNIORS = (
    "Amelie Roche, Ben Tranter, Chidi Eze, Daisy Holloway, Ethan Zhou, Freya Stroud, Gabriel Costa, Hana Morita, "
    "Isaac Feld, Jasmine Gill, Leo Bellini, Maya Haidari, Noah Whitlock, Orla Tierney, Sami Benali, Tilly Marsh"
)


@dataclass(frozen=True)
class Character:
    details: MemberDetails
    is_junior: bool
    joined: date
    left: date | None
    attendance: float
    first_strength: float
    gain_per_year: float

    def strength(self, day: date) -> float:
        return self.first_strength + self.gain_per_year * (day - self.joined).days / 365

    def is_in_club(self, day: date) -> bool:
        return self.joined <= day and (self.left is None or day < self.left)


def address_of(name: str) -> str:
    words = ["".join(filter(str.isalpha, word)) for word in fold(name).split()]
    return ".".join(words) + "@example.org"


def make_cast(dice: random.Random, today: date) -> list[Character]:
    """Everyone in the club. Those with a way in come first, and attend nearly every week."""
    cast = []
    for role, way_in in WAYS_IN.items():
        if role is not Role.GUARDIAN:
            cast.append(_character(dice, today, way_in.name, is_junior=False, is_regular=True))
    for children in FAMILIES.values():
        for name in children:
            cast.append(_character(dice, today, name, is_junior=True, is_regular=True))
    for name in _ADULTS.split(", "):
        cast.append(_character(dice, today, name, is_junior=False, is_regular=False))
    for name in _OTHER_JUNIORS.split(", "):
        cast.append(_character(dice, today, name, is_junior=True, is_regular=False))
    return cast


def _character(
    dice: random.Random, today: date, name: str, *, is_junior: bool, is_regular: bool
) -> Character:
    is_founder = is_regular or dice.random() < 0.6
    days_in_club = HISTORY_DAYS if is_founder else dice.randrange(40, HISTORY_DAYS)
    has_left = is_founder and not is_regular and dice.random() < 0.12
    if is_junior:
        strength = dice.gauss(900, 130)
    elif is_regular:
        strength = dice.gauss(1350, 60)
    else:
        strength = dice.gauss(1550, 200)
    improves_fast = is_junior or name == WAYS_IN[Role.MEMBER].name
    has_club_rating = is_junior or dice.random() < 0.7
    age_in_days = dice.randrange(10 * 365, 17 * 365) if is_junior else dice.randrange(22 * 365, 78 * 365)
    first, last = name.split(" ", 1) if name.endswith(" II") else split_name(name)
    details = MemberDetails(
        first,
        last,
        email="" if is_junior else address_of(name),
        birth_date=today - timedelta(days=age_in_days),
        club_rating=round(round(strength + dice.gauss(0, 70)), -1) if has_club_rating else None,
    )
    return Character(
        details,
        is_junior,
        joined=today - timedelta(days=days_in_club),
        left=today - timedelta(days=dice.randrange(120, 600)) if has_left else None,
        attendance=0.8 if is_regular else dice.uniform(0.2, 0.6),
        first_strength=strength,
        gain_per_year=dice.uniform(90, 210) if improves_fast else dice.uniform(0, 45),
    )
