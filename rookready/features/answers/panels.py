"""A family's controls for one coming event, as the home page and the event's page show them."""

from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import NamedTuple

from flask import get_template_attribute, render_template
from markupsafe import Markup

from rookready.core.attendance.answer_deadlines import entry_deadline, has_begun, is_ahead, takes_entries
from rookready.core.attendance.answer_models import EntryTerms
from rookready.core.attendance.answers import answers_for
from rookready.core.attendance.sign_up_list import (
    SignUpList,
    rounds_for_byes,
    section_choices,
    section_of,
    sign_up_list,
    terms_of,
)
from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.clubs.extras import CALENDAR
from rookready.core.clubs.home_cards import home_card
from rookready.core.clubs.models import Club
from rookready.core.competitions.absences import reasons_seen_by
from rookready.core.events.coming import begins_today, coming_events, is_cancelled
from rookready.core.events.models import Event, Kind, Status
from rookready.core.events.repeats import weekday_name
from rookready.core.members.roster import Person, people_among
from rookready.sdk import date_parts_text, gettext
from rookready.sdk.text import time_text

_MOST_TOURNAMENTS_AT_HOME = 3
#: How far ahead the home page looks for cancelled nights when no night is planned after them.
_CANCELLATIONS_AHEAD = timedelta(days=14)


def _family() -> list[Person]:
    people = people_among(current_club(), current_viewer().family)
    return [person for person in people.values() if not person.archived]


@dataclass(frozen=True)
class Panel:
    event: Event
    #: Where it is shown: "home", "event", "list", or "list_first" for the list's first night on its day of the week.
    #: Its forms lead back there.
    place: str
    #: Why the last tap changed nothing.
    problem: str = ""

    def render(self) -> Markup:
        family = _family()
        is_staff = reasons_seen_by(current_viewer()).everyone
        if self.event.kind is Kind.NIGHT:
            return self._night(family, is_staff)
        return self._tournament(family, is_staff)

    def _night(self, family: list[Person], is_staff: bool) -> Markup:
        page = render_template(
            "features/answers/_night.html",
            panel=self,
            event=self.event,
            family=family,
            is_staff=is_staff,
            known=answers_for(self.event),
            is_open=is_ahead(current_club(), self.event),
            weekday=weekday_name(self.event.starts_on.weekday()),
        )
        return Markup(page)

    def _tournament(self, family: list[Person], is_staff: bool) -> Markup:
        club = current_club()
        terms = terms_of(self.event)
        if terms is None:
            return Markup(render_template("features/answers/_no_terms.html", panel=self, event=self.event))
        listed = sign_up_list(self.event, terms)
        own = {person.id: listed.of(person.id) for person in family}
        is_open = takes_entries(club, self.event, terms)
        page = render_template(
            "features/answers/_tournament.html",
            panel=self,
            event=self.event,
            family=family,
            is_staff=is_staff,
            listed=listed,
            own=own,
            is_open=is_open,
            can_withdraw=is_ahead(club, self.event),
            deadline=deadline_words(self.event, terms),
            sections=section_choices(self.event),
            offers_byes={
                key for key, each in own.items() if each and rounds_for_byes(section_of(each), terms)
            },
        )
        return Markup(page)


def deadline_words(event: Event, terms: EntryTerms) -> str:
    club = current_club()
    if not takes_entries(club, event, terms):
        return gettext("Entries are closed.")
    deadline = entry_deadline(club, event, terms)
    day = date_parts_text(deadline.date(), "MMMEd")
    if deadline.time() != time.max:
        return gettext("Entries close on %(day)s at %(time)s.", day=day, time=time_text(deadline))
    if deadline.date() == event.starts_on:
        return gettext("Entries close when it begins.")
    # The year keeps a month's abbreviation, which may have a full stop, away from the sentence's end.
    return gettext("The last day to enter is %(day)s.", day=date_parts_text(deadline.date(), "yMMMEd"))


def answers_panel(event: Event) -> Markup:
    """For the event's own page."""
    club = current_club()
    if not CALENDAR.is_on(club) or event.status is not Status.DRAFT or is_cancelled(event):
        return Markup()
    if event.starts_on < club.today():
        return Markup()
    return Panel(event, "event").render()


def events_ahead(kind: Kind) -> list[Event]:
    """Cancelled ones are among them."""
    club = current_club()
    return [event for event in coming_events(club) if event.kind is kind and not has_begun(club, event)]


def cancellations(nights: list[Event]) -> Markup:
    return Markup(get_template_attribute("features/answers/macros.html", "cancellations")(nights))


@home_card(position=14)
def _next_night_card() -> Markup | None:
    club = current_club()
    if not CALENDAR.is_on(club):
        return None
    nights = [event for event in coming_events(club) if event.kind is Kind.NIGHT]
    shown = _nights_at_home(club, nights)
    horizon: date = shown[-1].starts_on if shown else club.today() + _CANCELLATIONS_AHEAD
    cards = []
    if cancelled := [night for night in nights if is_cancelled(night) and night.starts_on <= horizon]:
        cards.append(cancellations(cancelled))
    cards += [Panel(night, "home").render() for night in shown]
    if not shown:
        cards.append(Markup(render_template("features/answers/_no_night.html")))
    return Markup().join(cards)


def _nights_at_home(club: Club, nights: list[Event]) -> list[Event]:
    """The next night that takes answers, unless today's has begun and waits for its first round.

    Otherwise someone who is late would find next week's buttons where tonight's were a minute before.
    """
    shown: list[Event] = []
    for night in nights:
        if night.status is not Status.DRAFT or is_cancelled(night) or night.starts_on < club.today():
            continue
        if shown and not begins_today(night):
            break
        shown.append(night)
        if is_ahead(club, night):
            break
    return shown


class _TournamentRow(NamedTuple):
    event: Event
    #: It is None if members can't enter themselves.
    listed: SignUpList | None
    is_open: bool
    #: Those of the family who have entered.
    entered: list[Person]


def _tournament_row(event: Event, family: list[Person]) -> _TournamentRow:
    terms = terms_of(event)
    if terms is None:
        return _TournamentRow(event, None, is_open=False, entered=[])
    listed = sign_up_list(event, terms)
    entered = [person for person in family if listed.of(person.id)]
    return _TournamentRow(event, listed, takes_entries(current_club(), event, terms), entered)


@home_card(position=18)
def _tournaments_card() -> Markup | None:
    if not CALENDAR.is_on(current_club()):
        return None
    events = [event for event in events_ahead(Kind.TOURNAMENT) if not is_cancelled(event)]
    if not events:
        return None
    family = _family()
    rows = [_tournament_row(event, family) for event in events]
    # Those that can be entered, or have been, are the last to be left out.
    rows.sort(key=lambda row: not (row.is_open or row.entered))
    shown = sorted(rows[:_MOST_TOURNAMENTS_AT_HOME], key=lambda row: row.event.starts_on)
    return Markup(render_template("features/answers/_tournaments.html", rows=shown))
