"""The ways of dividing players into groups. Nothing here is saved."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from rookready.base.translation import in_language
from rookready.core.clubs.models import Club
from rookready.core.custom_fields.models import CustomField
from rookready.core.custom_fields.values import members_by_value
from rookready.core.events.models import Entry
from rookready.core.events.strengths import Strengths
from rookready.core.members.age_groups import possible_ages
from rookready.sdk import Refusal, day_text, fold, gettext, lazy_gettext

QUAD = 4
_OLDEST_LIMIT = 120


@dataclass(frozen=True)
class Group:
    #: It is stored as the section's name, so it is in the club's language.
    name: str
    entries: Sequence[Entry]
    #: What the group's players have in common, where its name mustn't say so. Only the preview shows it.
    meaning: str = ""
    #: Why these players couldn't be placed in any other group.
    why_unplaced: str = ""


class Way(ABC):
    #: Whether a group's format goes by its size. If not, it keeps that of the section that is split.
    makes_quads = False

    @abstractmethod
    def divide(self, club: Club, entries: Sequence[Entry]) -> list[Group]:
        """Groups that hold each entry once, and of which none is empty."""

    def warnings(self, club: Club) -> list[str]:
        """What the director should know before choosing this way."""
        return []


@dataclass(frozen=True)
class InFours(Way):
    strengths: Strengths

    makes_quads = True

    def divide(self, club: Club, entries: Sequence[Entry]) -> list[Group]:
        if len(entries) < QUAD:
            raise Refusal(gettext("Quads take at least four players."))
        ranked = sorted(entries, key=lambda entry: (-(self.strengths.of(entry) or 0), _by_name(entry)))
        full_fours, left_over = divmod(len(ranked), QUAD)
        quad_count = full_fours - 1 if left_over else full_fours
        quads = [ranked[index * QUAD : (index + 1) * QUAD] for index in range(quad_count)]
        # Numbered from the top, the quads would be a ranking for anyone to read.
        if not club.ratings_are_open:
            quads.sort(key=lambda quad: min(map(_by_name, quad)))
        groups = [
            Group(club.worded(lazy_gettext("Quad %(number)s", number=number)), quad)
            for number, quad in enumerate(quads, 1)
        ]
        if left_over:
            groups.append(Group(club.worded(lazy_gettext("Swiss")), ranked[quad_count * QUAD :]))
        return groups

    def warnings(self, club: Club) -> list[str]:
        warnings = [self.strengths.warning] if self.strengths.warning else []
        if not club.ratings_are_open:
            warnings.append(
                gettext(
                    "Your club keeps ratings private, and these groups give part of them away. Anyone who sees "
                    "the pairings can tell who is close in rating, and that a Swiss holds the lowest. "
                    "The quads are numbered by name, so that they are no ranking."
                )
            )
        return warnings


@dataclass(frozen=True)
class ByAge(Way):
    #: In rising order. Each group is under one of these ages, and the last is everyone older.
    limits: Sequence[int]
    day: date
    #: A section's name stands above its children's names, on the public link too.
    names_ages: bool = False

    def divide(self, club: Club, entries: Sequence[Entry]) -> list[Group]:
        bands: list[list[Entry]] = [[] for _ in range(len(self.limits) + 1)]
        unplaced = []
        for entry in entries:
            born = entry.member.born if entry.member else None
            ages = possible_ages(born, self.day) if born else []
            fitting = {bisect_right(self.limits, age) for age in ages}
            if len(fitting) == 1:  # a year of birth alone may fit two groups
                bands[fitting.pop()].append(entry)
            else:
                unplaced.append(entry)
        names = [lazy_gettext("Under %(age)s", age=limit) for limit in self.limits]
        names.append(lazy_gettext("%(age)s and over", age=self.limits[-1]))
        groups = [Group(club.worded(name), band) for name, band in zip(names, bands, strict=True) if band]
        if not self.names_ages:
            groups = [_numbered(club, n, group.entries, group.name) for n, group in enumerate(groups, 1)]
        return groups + _others(club, unplaced, gettext("The club has no birth date for:"))

    def warnings(self, club: Club) -> list[str]:
        if not self.names_ages:
            return [
                gettext(
                    "The sections aren't named after the ages, but anyone who sees the pairings, "
                    "on a public link too, can tell who is close in age, and that the first has the youngest."
                )
            ]
        return [
            gettext(
                "Anyone who sees the pairings, on a public link too, can tell each player's age group on %(day)s.",
                day=day_text(self.day),
            )
        ]


@dataclass(frozen=True)
class ByField(Way):
    field: CustomField

    def divide(self, club: Club, entries: Sequence[Entry]) -> list[Group]:
        by_member = {entry.member_id: entry for entry in entries if entry.member_id}
        groups = []
        for number, (text, member_ids) in enumerate(members_by_value(self.field, by_member).items(), 1):
            holders = [by_member[member_id] for member_id in member_ids]
            if self.field.is_open:
                with in_language(club.language):
                    groups.append(Group(self.field.shown(text), holders))
            else:
                groups.append(_numbered(club, number, holders, self.field.shown(text)))
        placed = {entry for group in groups for entry in group.entries}
        unplaced = [entry for entry in entries if entry not in placed]
        return groups + _others(club, unplaced, gettext("“%(field)s” is blank for:", field=self.field.label))

    def warnings(self, club: Club) -> list[str]:
        if self.field.is_open:
            return []
        return [
            gettext(
                "Not everyone may see “%(field)s”. The sections aren't named after it, "
                "but anyone who sees the pairings can tell who shares a value.",
                field=self.field.label,
            )
        ]


def read_age_limits(text: str) -> list[int]:
    """The ages in a text such as "8, 10, 12", in rising order."""
    words = re.findall(r"[^\s,;]+", text)
    if not words:
        raise Refusal(gettext("Type the ages at which to split, such as 8, 10, 12."), "limits")
    for word in words:
        if not (re.fullmatch("[0-9]{1,3}", word) and 1 <= int(word) <= _OLDEST_LIMIT):
            raise Refusal(
                gettext("“%(word)s” isn't an age from 1 to %(most)s.", word=word, most=_OLDEST_LIMIT),
                "limits",
            )
    return sorted({int(word) for word in words})


def _numbered(club: Club, number: int, entries: Sequence[Entry], meaning: str) -> Group:
    return Group(club.worded(lazy_gettext("Group %(number)s", number=number)), entries, meaning=meaning)


def _others(club: Club, unplaced: Sequence[Entry], why: str) -> list[Group]:
    return [Group(club.worded(lazy_gettext("Others")), unplaced, why_unplaced=why)] if unplaced else []


def _by_name(entry: Entry) -> tuple[str, int]:
    return fold(entry.name), entry.id
