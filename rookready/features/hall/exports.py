"""A section as TRF, and its standings as a sheet."""

from dataclasses import replace

from rookready.base.access.viewer import Viewer
from rookready.base.sheets import Sheet, Value
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.events.crosstable import in_start_order
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Section
from rookready.core.events.queries import entry_labels, load_whole
from rookready.core.events.standings import standings
from rookready.core.members.roster import people
from rookready.core.pairing.trf import Entrant, write_trf
from rookready.core.plugins.member_fields import fide_id_field, plugin_values
from rookready.features.hall.strength import read_strengths
from rookready.sdk import Refusal, rounded

_ROUND_DATES_INDENT = " " * 87
_HIGHEST_TRF_RATING = 9999


def section_trf(actor: Actor, viewer: Viewer, section: Section) -> str:
    """The rounds before any playoff, with only the ratings, IDs and birth dates that the viewer may see."""
    event = section.event
    load_whole(event)
    if not section.entries:
        raise Refusal("Nobody is entered yet.")
    rules = rules_of(section)
    table = rules.crosstable(section, for_export=True)
    table = replace(table, rounds=max(1, table.rounds, rules.round_count(section) or 0))
    return write_trf(table, _trf_header(section), _entrants(actor, viewer, section))


def _entrants(actor: Actor, viewer: Viewer, section: Section) -> list[Entrant]:
    places = {line.entry: line.place for line in standings(section).lines}
    strengths = read_strengths(actor.club, section)
    fide_ids = _fide_ids(actor, viewer, section)
    entrants = []
    for entry in in_start_order(section):
        member = entry.member
        name = f"{member.last_name}, {member.first_name}" if member and member.last_name else entry.name
        entrant = Entrant(name, places[entry])
        if entry.member_id in viewer.ratings and (rating := strengths.of(entry)):
            entrant = entrant._replace(rating=min(_HIGHEST_TRF_RATING, max(0, rounded(rating))))
        if member and member.id in viewer.private_details:
            entrant = entrant._replace(fide_id=fide_ids.get(member.id, ""), born=member.born)
        entrants.append(entrant)
    return entrants


def _fide_ids(actor: Actor, viewer: Viewer, section: Section) -> dict[int, str]:
    field = fide_id_field(actor)
    if field is None:
        return {}
    member_ids = [entry.member_id for entry in section.entries if entry.member_id]
    visible = [member_id for member_id in member_ids if member_id in viewer.private_details]
    return {member_id: text for member_id, [text] in plugin_values([field], visible).items()}


def _trf_header(section: Section) -> dict[str, str]:
    """The records that describe the event, by their TRF code."""
    event = section.event
    days = "  ".join(f"{round_.day:%y/%m/%d}" for round_ in section.main_rounds)
    has_round_days = days and not rules_of(section).is_played_in_any_order
    return {
        "012": f"{event.name}, {section.name}" if len(event.sections) > 1 else event.name,
        "042": f"{event.starts_on:%Y/%m/%d}",
        "052": f"{event.ends_on:%Y/%m/%d}",
        "062": str(len(section.entries)),
        "092": f"Individual: {rules_of(section).trf_type}",
        "122": str(section.time_control or event.time_control or ""),
        "132": _ROUND_DATES_INDENT + days if has_round_days else "",
        "182": "Rook Ready",
    }


def standings_sheet(club: Club, section: Section) -> Sheet:
    table = standings(section)
    labels = entry_labels(section, people(club))
    rows: list[list[Value]] = [
        [line.place, labels[line.entry.id], line.points, line.rounds, *line.tie_breaks]
        for line in table.lines
    ]
    tie_breaks = [tie_break.file_heading for tie_break in table.tie_breaks]
    return Sheet("Standings", ["place", "name", "points", "rounds", *tie_breaks], rows)
