"""What check-in shows of a night's competitions: which of them pairs it, and why players are away."""

from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.clubs.models import Club
from rookready.core.competitions import nights
from rookready.core.competitions.absences import absences_from, set_absence
from rookready.core.competitions.current import competition_or_404
from rookready.core.competitions.log_actions import REASONS
from rookready.core.competitions.queries import competitions_fed_by
from rookready.core.competitions.tables import table_of
from rookready.core.events.models import Event, Section
from rookready.core.members.models import Member
from rookready.core.members.roster import Person, people_among
from rookready.core.plugins.hooks import PluginFailure
from rookready.sdk import Away

pages = Blueprint("nights", __name__, url_prefix=f"{CLUB_PREFIX}/sections/<id:section_id>")


class Absentee(NamedTuple):
    person: Person
    reason: Away | None


@pages.get("/competitions")
@requires(Permission.RUN_EVENTS)
def panel(section_id: int) -> ResponseReturnValue:
    club = current_club()
    section = in_club_or_404(Section, section_id)
    return render_template(
        "features/season/_night.html" if htmx else "features/season/night.html",
        section=section,
        competitions=competitions_fed_by(club, section.event),
        able_to_pair=[] if section.event.is_completed else nights.able_to_pair(club, section.event),
        pairing=nights.pairing_now(club, section),
        absentees=_absentees(club, section.event),
        reasons=REASONS,
    )


def _absentees(club: Club, event: Event) -> list[Absentee]:
    """The players of the tables that count absences who are not here, and anyone else who has a reason."""
    expected: set[int] = set()
    for competition in competitions_fed_by(club, event):
        with suppress(PluginFailure):
            found = table_of(club, competition, event.ends_on)
            if found.rules.counts_absences:
                expected.update(line.player for line in found.table.lines if line.player > 0)
    entries = [entry for section in event.sections for entry in section.entries]
    away = expected - {entry.member_id for entry in entries if not entry.withdrawn}
    reasons = absences_from(event)
    absentees = []
    for person in people_among(club, away | reasons.keys()).values():
        had_left = person.archived_on is not None and person.archived_on <= event.starts_on
        if person.id in reasons or not had_left:
            absentees.append(Absentee(person, reasons.get(person.id)))
    return absentees


@pages.post("/absences/<id:member_id>")
@requires(Permission.RUN_EVENTS)
def absence(section_id: int, member_id: int) -> ResponseReturnValue:
    """The button names the reason to store, so that two phones tapping it don't cancel out."""
    section = in_club_or_404(Section, section_id)
    member = in_club_or_404(Member, member_id)
    sent = request.form.get("reason", "")
    if sent and sent not in list(Away):
        abort(400)
    reason = Away(sent) if sent else None
    set_absence(current_actor(), section.event, member, reason)
    if not htmx:
        return see_other(".panel", section_id=section_id, _anchor=f"away-{member_id}")
    absentee = Absentee(people_among(current_club(), [member_id])[member_id], reason)
    return render_template(
        "features/season/_absentee.html", section=section, absentee=absentee, reasons=REASONS
    )


@pages.post("/pair-by/<id:competition_id>")
@requires(Permission.RUN_EVENTS)
def pair_by(section_id: int, competition_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    with refusal_flashed():
        nights.pair_by(current_actor(), section, competition_or_404(competition_id))
    return see_other("players.check_in", section_id=section_id, _anchor="competitions")
