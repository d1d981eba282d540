"""Which events are to be reported to whom, and which of their sections."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select

from rookready.sdk import ClubContext, Event, lazy_gettext
from rookready_federation.federations import Federation
from rookready_federation.tables import reports


class Plan(NamedTuple):
    is_marked: bool = False
    #: The ids of the sections that aren't reported.
    left_out: frozenset[int] = frozenset()


def plans_for(club: ClubContext, event_id: int) -> dict[str, Plan]:
    """By federation key. A federation that is missing has the default plan."""
    query = select(reports).where(reports.c.club_id == club.club_id, reports.c.event_id == event_id)
    return {
        row.federation: Plan(row.is_marked, frozenset(map(int, row.left_out.split())))
        for row in club.database.execute(query)
    }


def plan_for(club: ClubContext, event_id: int, federation: Federation) -> Plan:
    return plans_for(club, event_id).get(federation.key, Plan())


def save_plan(club: ClubContext, event: Event, federation: Federation, plan: Plan) -> None:
    """Call it inside `change`."""
    before = plan_for(club, event.id, federation)
    if plan == before:
        return
    keys = {"club_id": club.club_id, "event_id": event.id, "federation": federation.key}
    club.database.execute(delete(reports).filter_by(**keys))
    left_out = " ".join(map(str, sorted(plan.left_out)))
    club.database.execute(insert(reports), keys | {"is_marked": plan.is_marked, "left_out": left_out})
    names = {"event": event.name, "federation": federation.title}
    if plan.is_marked == before.is_marked:
        club.log(lazy_gettext("Chose the sections of %(event)s to report to %(federation)s", **names))
    elif plan.is_marked:
        club.log(lazy_gettext("Marked %(event)s for reporting to %(federation)s", **names))
    else:
        club.log(lazy_gettext("Unmarked %(event)s for reporting to %(federation)s", **names))


def latest_marked(club: ClubContext, most: int = 5) -> list[Event]:
    """The marked events that end last."""
    query = select(reports.c.event_id).where(reports.c.club_id == club.club_id, reports.c.is_marked)
    marked = set(club.database.scalars(query))
    event_ids = [event_id for event_id in club.event_ids() if event_id in marked]
    return [club.event(event_id) for event_id in event_ids[:most]]
