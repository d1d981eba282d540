"""Preparing a Swiss that is still going on, so that the next round can be paired here."""

from collections.abc import Mapping
from functools import partial

from sqlalchemy import select

from rookready.base.database import db
from rookready.base.prepared_writes import reserve_ids
from rookready.core.clubs.models import Club
from rookready.core.events.formats.swiss import SWISS
from rookready.core.events.models import Entry, Event, Kind, Section, Status
from rookready.core.events.section_size import MAX_PLAYERS
from rookready.core.events.tie_breaks import SWISS_TIE_BREAKS
from rookready.core.events.wishes import ByeRequest, keep_apart
from rookready.core.identity.models import ChangeKind
from rookready.features.transfer.importing.journal import Journal
from rookready.features.transfer.importing.known_games import SiftedGames
from rookready.features.transfer.importing.player_ids import PlayerIds
from rookready.features.transfer.importing.players import PlayerKey, player_of
from rookready.features.transfer.reading.game_rows import RunningSwiss
from rookready.sdk import Refusal, gettext


def open_swiss(
    club: Club, swiss: RunningSwiss, games: SiftedGames, ids: PlayerIds, journal: Journal
) -> Event | None:
    """Prepare the event with its players and their wishes, but no games. Return None if the club has it already."""
    players = {number: games.players.find(side) for number, side in swiss.entrants.items()}
    if len(set(players.values())) < len(players):
        raise Refusal(
            gettext("%(file)s: Two start numbers are taken as one person. Say who each is.", file=swiss.file),
            "answers",
        )
    if _club_has_it(club, swiss, games, set(players.values())):
        return None
    _check_size(swiss)
    entries = {number: _entry(club, number, player, games, ids) for number, player in players.items()}
    for entry, entry_id in zip(entries.values(), reserve_ids(Entry, len(entries)), strict=True):
        entry.id = entry_id
    section = Section(
        id=reserve_ids(Section, 1)[0],
        name="Open",
        club_id=club.id,
        format=SWISS.key,
        planned_rounds=swiss.rounds,
        tie_breaks=SWISS_TIE_BREAKS,
        bye_result=swiss.bye_result,
        top_seed_is_white=swiss.top_seed_is_white,
        entries=list(entries.values()),
    )
    event = Event(
        id=reserve_ids(Event, 1)[0],
        club_id=club.id,
        kind=Kind.TOURNAMENT,
        name=swiss.name,
        starts_on=swiss.starts_on,
        ends_on=swiss.ends_on,
        status=Status.RUNNING,
        time_control=swiss.time_control,
        imported=True,
        sections=[section],
    )
    journal.writes.call(partial(_save, event, entries, swiss))
    journal.note(ChangeKind.EVENT_ADDED, None, {"event_id": event.id})
    return event


def _save(event: Event, entries: Mapping[int, Entry], swiss: RunningSwiss) -> None:
    db.session.add(event)
    db.session.flush()
    db.session.add_all(
        ByeRequest(entry_id=entries[number].id, round_number=round_, result=bye)
        for (number, round_), bye in swiss.requests.items()
    )
    for first, second in swiss.apart:
        keep_apart(entries[first].id, entries[second].id)


def _check_size(swiss: RunningSwiss) -> None:
    if len(swiss.entrants) > MAX_PLAYERS:
        raise Refusal(
            gettext(
                "%(file)s has %(players)s players, and a section can be paired here for up to %(most)s. "
                "Finish the event in the program that began it, and then import it as a finished event.",
                file=swiss.file,
                players=len(swiss.entrants),
                most=MAX_PLAYERS,
            )
        )


def _club_has_it(club: Club, swiss: RunningSwiss, games: SiftedGames, players: set[PlayerKey]) -> bool:
    """A Swiss that the club has is run from its pages, so the file has nothing more to add to it."""
    if games.known and games.new:
        raise Refusal(
            gettext(
                "%(file)s: The club has some of this event's games already. "
                "Undo that import first, or go on from the event's page.",
                file=swiss.file,
            )
        )
    if games.known or games.new:
        return bool(games.known)
    # Before round 1 there are no games to go by.
    alike = select(Event).where(
        Event.club_id == club.id, Event.imported, Event.name == swiss.name, Event.starts_on == swiss.starts_on
    )
    return any(_entered_players(event) == players for event in db.session.scalars(alike))


def _entered_players(event: Event) -> set[PlayerKey]:
    entries = event.sections[0].entries
    return {player_of(entry) for entry in entries}


def _entry(club: Club, number: int, player: PlayerKey, games: SiftedGames, ids: PlayerIds) -> Entry:
    if isinstance(player, int):
        return Entry(club_id=club.id, start_number=number, member_id=player)
    guest = games.players.strangers[player]
    return Entry(
        club_id=club.id, start_number=number, guest_name=guest.guest_name, federation_ids=ids.of_guest(player)
    )
