"""Ages, and the age groups that a list of members can be filtered by."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.members.births import Born
from rookready.core.members.models import Member
from rookready.sdk import lazy_gettext

ADULT_AGE = 18
_OLDEST = 200


class AgeGroup(NamedTuple):
    key: str
    title: str
    #: The ages today that belong to the group.
    ages: range

    def holds(self, born: Born, today: date) -> bool:
        return age_on(born, today) in self.ages


def _under(age: int) -> AgeGroup:
    return AgeGroup(f"under-{age}", lazy_gettext("Under %(age)s", age=age), range(age))


def _and_over(age: int) -> AgeGroup:
    return AgeGroup(f"{age}-and-over", lazy_gettext("%(age)s and over", age=age), range(age, _OLDEST + 1))


AGE_GROUPS = [*(_under(age) for age in (8, 10, 12, 14, 16, 18)), _and_over(18), _and_over(50)]


def find_age_group(text: str) -> AgeGroup | None:
    """The group that a URL names. A link may spell the key with capitals and spaces, as in `age=Under 10`."""
    key = text.lower().replace(" ", "-")
    return next((group for group in AGE_GROUPS if group.key == key), None)


def birth_dates(club: Club, viewer: Viewer) -> dict[int, Born]:
    """The birth dates, or years alone, that are on the roster and that the viewer may see, by member id."""
    visible = viewer.private_details
    query = select(Member.id, Member.birth_date, Member.birth_year).where(Member.club_id == club.id)
    births = {member_id: day or year for member_id, day, year in db.session.execute(query)}
    return {member_id: born for member_id, born in births.items() if born and member_id in visible}


def possible_ages(born: Born, day: date) -> list[int]:
    """One age, or the younger and the older where only the year is known and the birthday may be still to come."""
    if isinstance(born, date):
        return [_exact_age(born, day)]
    ages = {_exact_age(date(born, 12, 31), day), _exact_age(date(born, 1, 1), day)}
    return sorted({max(age, 0) for age in ages})


def age_on(born: Born, day: date) -> int:
    """Where a year alone leaves a doubt, this is the younger age, so that no child is taken for an adult."""
    return possible_ages(born, day)[0]


def _exact_age(born: date, day: date) -> int:
    years = day.year - born.year
    has_had_birthday = (day.month, day.day) >= (born.month, born.day)
    return years if has_had_birthday else years - 1


def is_child(member: Member, today: date) -> bool:
    """Without a date or year of birth, any sign of a parent makes a member a child."""
    if member.born:
        return age_on(member.born, today) < ADULT_AGE
    return bool(member.parent_name or member.parent_email or member.parent_phone or member.guardians)
