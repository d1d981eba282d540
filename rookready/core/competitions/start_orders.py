"""The ways of making a start order. Each gives members' ids, the first place first."""

import random
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from rookready.base.access.viewer import OPERATOR
from rookready.core.clubs.models import Club
from rookready.core.competitions.models import Competition
from rookready.core.competitions.tables import table_of
from rookready.core.members.names import loose_key, name_key
from rookready.core.members.roster import Person, former_member_ids, member_ids_by_name, numbered_name, people
from rookready.core.plugins.hooks import ClubHooks
from rookready.core.ratings.cache import ledger_of
from rookready.core.ratings.table import RatingsTable
from rookready.sdk import Refusal, gettext, in_english, whole_text
from rookready.sdk.text import listed, tidy

MAX_START_ORDER = 2000
_MOST_PROBLEMS_NAMED = 10
_LONGEST_NAME_SHOWN = 80


class NameFinder:
    """Finds a member by name, or by the label that tells them from a namesake. A current member comes first."""

    def __init__(self, club: Club) -> None:
        self._exact: dict[str, list[Person]] = defaultdict(list)
        self._loose: dict[str, list[Person]] = defaultdict(list)
        for person in people(club).values():
            self._exact[name_key(person.name)].append(person)
            self._loose[loose_key(person.name)].append(person)
            if person.label != person.name:
                with in_english():  # as a downloaded table has it
                    in_files = numbered_name(person.name, person.id)
                for key in {name_key(person.label), name_key(in_files)}:
                    self._exact[key].append(person)

    def find(self, name: str) -> Person:
        found = self._exact.get(name_key(name)) or self._loose.get(loose_key(name), [])
        found = [person for person in found if not person.archived] or found
        if not found:
            raise Refusal(gettext("“%(name)s” isn't on the roster.", name=name[:_LONGEST_NAME_SHOWN]))
        if len(found) > 1:
            choices = listed((f"“{person.label}”" for person in found), "or")
            raise Refusal(
                gettext("Several members are called %(name)s. Write %(choices)s.", name=name, choices=choices)
            )
        return found[0]


def by_names(club: Club, lines: Iterable[str]) -> list[int]:
    """One name a line. Every unknown or repeated one is named in the refusal."""
    names = [(number, tidy(line)) for number, line in enumerate(lines, 1) if tidy(line)]
    if len(names) > MAX_START_ORDER:
        raise Refusal(
            gettext("A start order can have up to %(most)s names.", most=whole_text(MAX_START_ORDER))
        )
    finder = NameFinder(club)
    line_of: dict[int, int] = {}
    problems = []
    for number, name in names:
        try:
            person = finder.find(name)
            if person.id in line_of:
                raise Refusal(
                    gettext(
                        "%(name)s is on line %(line)s already.", name=person.label, line=line_of[person.id]
                    )
                )
            line_of[person.id] = number
        except Refusal as refusal:
            problems.append(gettext("Line %(line)s: %(problem)s", line=number, problem=refusal))
    if len(problems) > _MOST_PROBLEMS_NAMED:
        more = gettext("Lines with a problem in all: %(count)s.", count=len(problems))
        problems[_MOST_PROBLEMS_NAMED:] = [more]
    if problems:
        raise Refusal(" ".join(problems))
    return list(line_of)


def by_finish(club: Club, earlier: Competition, first_day: date) -> list[int]:
    """An earlier competition's table on the eve of the new one, without guests and those who have left."""
    left = former_member_ids(club, first_day)
    lines = table_of(club, earlier, first_day - timedelta(days=1)).lines
    return [line.player for line in lines if line.player > 0 and line.player not in left]


def by_rating(system: ClubHooks, first_day: date) -> list[int]:
    """The regulars by their rating on the eve of the first day. The unrated follow, by the one on the roster."""
    club = system.club
    eve = min(first_day - timedelta(days=1), club.today())
    entrants = regulars(club, first_day)
    ratings: dict[int, float] = dict(ledger_of(club).roster_ratings)
    for standing in RatingsTable(system, OPERATOR, None, eve).standings:
        ratings[standing.member_id] = standing.merit
    return sorted(entrants, key=lambda member_id: -ratings.get(member_id, 0))


def by_lot(club: Club, first_day: date, lot: str) -> list[int]:
    """The same `lot` gives the same order, so what is saved is what the preview showed."""
    entrants = regulars(club, first_day)
    random.Random(lot).shuffle(entrants)
    return entrants


@in_english()  # the order is stored
def regulars(club: Club, first_day: date) -> list[int]:
    """The members who were active before the first day, by name. In a club without games, that is everyone."""
    ledger = ledger_of(club)
    since = min(first_day, club.today()) - club.active_time
    left = former_member_ids(club, first_day)
    members = [each for each in member_ids_by_name(club, current_only=False) if each not in left]
    active = [each for each in members if any(since <= day < first_day for day in ledger.days_played(each))]
    return (active or members)[:MAX_START_ORDER]
