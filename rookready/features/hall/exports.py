"""A section as TRF, and its standings as a sheet."""

from dataclasses import replace

from rookready.base.access.viewer import Viewer
from rookready.base.sheets import Sheet, Value
from rookready.base.translation import in_english
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.events.crosstable import in_start_order
from rookready.core.events.federation_ids import federation_ids
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Section
from rookready.core.events.plain_values import pairing_title
from rookready.core.events.queries import entry_labels, load_whole
from rookready.core.events.standings import standings
from rookready.core.members.roster import people
from rookready.core.pairing.trf import Entrant, write_trf
from rookready.core.plugins.member_fields import fide_id_field, fide_ratings, plugin_values
from rookready.sdk import Refusal, gettext, ngettext


def section_trf(actor: Actor, viewer: Viewer, section: Section) -> str:
    """The rounds before any playoff, with only the ratings, IDs and birth dates that the viewer may see."""
    event = section.event
    load_whole(event)
    if not section.entries:
        raise Refusal(gettext("Nobody is entered yet."))
    rules = rules_of(section)
    table = rules.crosstable(section, for_export=True)
    table = replace(table, rounds=max(1, table.rounds, rules.round_count(section) or 0))
    days = [] if rules.is_played_in_any_order else [round_.day for round_ in section.main_rounds]
    with in_english():
        return write_trf(table, _trf_header(section), _entrants(actor, viewer, section), days)


def trf_warning(section: Section, most_named: int = 30) -> str:
    """What the file can't say. Other programs refuse a blank result, or take it for an absence."""
    open_games = [
        pairing_title(section, game.white, game.black, round_)
        for round_ in section.main_rounds
        for game in round_.games
        if game.black and game.result is None
    ]
    for fixture in rules_of(section).fixtures(section):
        if fixture.game is None:
            open_games.append(pairing_title(section, fixture.white, fixture.black, None))
    if not open_games:
        return ""
    named = ", ".join(open_games[:most_named])
    if len(open_games) > most_named:
        named = gettext("%(games)s and %(count)s more", games=named, count=len(open_games) - most_named)
    return ngettext(
        "The TRF has no result for %(num)s open game: %(games)s. "
        "Other programs may refuse the file, or take both players as absent.",
        "The TRF has no result for %(num)s open games: %(games)s. "
        "Other programs may refuse the file, or take those players as absent.",
        len(open_games),
        games=named,
    )


def _entrants(actor: Actor, viewer: Viewer, section: Section) -> list[Entrant]:
    places = {line.entry: line.place for line in standings(section).lines}
    fide_ids, ratings = _fide_ids_and_ratings(actor, section)
    entrants = []
    for entry in in_start_order(section):
        member = entry.member
        name = f"{member.last_name}, {member.first_name}" if member and member.last_name else entry.name
        entrant = Entrant(name, places[entry])
        if member and member.id in viewer.ratings:
            entrant = entrant._replace(rating=ratings.get(member.id))
        if entry.member_id in viewer.private_details:
            fide_id = fide_ids.get(entry.member_id or 0) or federation_ids(entry).get("fide", "")
            entrant = entrant._replace(fide_id=fide_id, born=member.born if member else None)
        entrants.append(entrant)
    return entrants


def _fide_ids_and_ratings(actor: Actor, section: Section) -> tuple[dict[int, str], dict[int, int]]:
    """Each by member id. TRF's rating column is FIDE's, so a club rating never goes there."""
    field = fide_id_field(actor)
    if field is None:
        return {}, {}
    member_ids = [entry.member_id for entry in section.entries if entry.member_id]
    ids = {member_id: text for member_id, [text] in plugin_values([field], member_ids).items()}
    time_control = section.time_control or section.event.time_control
    clock = time_control.clock if time_control else None
    return ids, fide_ratings(field, member_ids, section.event.starts_on, clock)


def _trf_header(section: Section) -> dict[str, str]:
    """The records that describe the event, by their TRF code."""
    event = section.event
    return {
        "012": f"{event.name}, {section.name}" if len(event.sections) > 1 else event.name,
        "042": f"{event.starts_on:%Y/%m/%d}",
        "052": f"{event.ends_on:%Y/%m/%d}",
        "062": str(len(section.entries)),
        "092": f"Individual: {rules_of(section).trf_type}",
        "122": str(section.time_control or event.time_control or ""),
        "182": "Rook Ready",
    }


@in_english()
def standings_sheet(club: Club, section: Section) -> Sheet:
    table = standings(section)
    labels = entry_labels(section, people(club))
    rows: list[list[Value]] = [
        [line.place, labels[line.entry.id], line.points, line.rounds, *line.tie_breaks]
        for line in table.lines
    ]
    tie_breaks = [tie_break.file_heading for tie_break in table.tie_breaks]
    return Sheet("Standings", ["place", "name", "points", "rounds", *tie_breaks], rows)
