"""A coach's register of one day, and the club night that it can fill and complete."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.attendance import register
from rookready.core.attendance.register_marking import mark_register
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.events.checks import check_has_come
from rookready.core.events.coming import IS_CANCELLED
from rookready.core.events.models import Event, Kind, Status
from rookready.core.events.service import complete_event
from rookready.core.members.models import Member
from rookready.core.members.roster import Person, people
from rookready.core.members.shortlist import MOST_LISTED, Shortlist, shortlist
from rookready.features.hall.picker import Picker
from rookready.features.hall.select_all import check_in_all, take_out_all
from rookready.sdk import Refusal, gettext

_LATELY = timedelta(weeks=6)


@dataclass(frozen=True)
class DaySheet:
    day: date
    members: Shortlist
    #: The ids of those who came that day, and of those among them who played a game.
    here: set[int]
    played: set[int]
    #: Those who came that day or in the weeks before it are listed first.
    regulars: list[Person]
    others: list[Person]
    #: Those whom the filters leave out, but whose tick has been changed and isn't saved yet.
    carried_over: list[Person]
    nights: list[Event]

    @property
    def saved_ticks(self) -> list[int]:
        """The ids of those on the sheet who are marked as here, and could be unticked."""
        listed = {person.id for person in (*self.members.people, *self.carried_over)}
        return sorted((listed & self.here) - self.played)


def day_sheet(club: Club, day: date, picker: Picker, unsaved: Collection[int] = ()) -> DaySheet:
    """It lists those who fit the picker's filters, but `here` has everyone who came."""
    lately = register.days_attended(club, day - _LATELY, day)
    here = {member_id for member_id, days in lately.items() if day in days}
    candidates = [
        person
        for person in people(club).values()
        if not person.erased and (person.id in here or not person.archived_on or person.archived_on > day)
    ]
    fitting = [person for person in candidates if picker.fits(person.id)]
    members = shortlist(fitting, always=lately if len(lately) <= MOST_LISTED else here)
    left_out = set(unsaved).difference(members.by_id)
    return DaySheet(
        day,
        members,
        here,
        played={member_id for member_id, _day in register.played(club, day, day)},
        regulars=[person for person in members.people if person.id in lately],
        others=[person for person in members.people if person.id not in lately],
        carried_over=[person for person in candidates if person.id in left_out],
        nights=open_nights(club, day),
    )


def open_nights(club: Club, day: date) -> list[Event]:
    """The day's nights that a coach may fill. Once one has games or sections, its players are the director's."""
    drafts = select(Event).where(
        Event.club_id == club.id,
        Event.kind == Kind.NIGHT,
        Event.starts_on == day,
        Event.status == Status.DRAFT,
    )
    nights = db.session.scalars(drafts.where(~IS_CANCELLED).order_by(Event.id))
    return [night for night in nights if len(night.sections) == 1 and not night.games]


@user_action
def take_register(
    actor: Actor,
    day: date,
    came: Mapping[Member, bool],
    night_id: int | None = None,
    *,
    completes: bool = False,
) -> Event | None:
    """Mark the members, and check them in to the night or out of it. Gives the night, if it was still open."""
    check_has_come(actor.club, day)
    night = next((each for each in open_nights(actor.club, day) if each.id == night_id), None)
    if completes and night is None:
        raise Refusal(
            gettext("Only a night that has no games and isn't completed yet can be completed here.")
        )
    if night:
        [section] = night.sections
        take_out_all(actor, section, [member for member, is_here in came.items() if not is_here])
        check_in_all(actor, section, [member for member, is_here in came.items() if is_here])
    mark_register(actor, day, came)
    if night and completes:
        complete_event(actor, night)
    return night
