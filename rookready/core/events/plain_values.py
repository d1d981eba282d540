"""An event as the SDK's plain values, and the little that a plugin may change in one."""

import re
from collections.abc import Mapping, Sequence

from sqlalchemy import select

from rookready import sdk
from rookready.base.database import MAX_ID, db
from rookready.core.clubs.models import Club
from rookready.core.events.coming import IS_ON_RECORD
from rookready.core.events.crosstable import cells_of
from rookready.core.events.federation_ids import federation_ids, set_federation_id
from rookready.core.events.fixtures import numbers_of
from rookready.core.events.formats import rules_of
from rookready.core.events.models import IS_LISTED, Entry, Event, Game, Round, Section
from rookready.core.events.queries import load_whole
from rookready.core.events.results import PLAYED
from rookready.core.events.standings import standings
from rookready.core.events.tie_breaks import TIE_BREAKS
from rookready.core.events.time_control import TimeControl
from rookready.core.members.names import split_name
from rookready.core.plugins.context import UrlMaker
from rookready.sdk import Cell, Refusal, gettext

_NOTE = re.compile(r" \([^()]*\)$")


class PlainEvents:
    def ids(self, club: Club) -> Sequence[int]:
        query = select(Event.id).where(Event.club_id == club.id, IS_LISTED, IS_ON_RECORD)
        return db.session.scalars(query.order_by(Event.ends_on.desc(), Event.id.desc())).all()

    def read(self, club: Club, event_id: int, url: UrlMaker, plugin_name: str) -> sdk.Event:
        query = select(Event).where(Event.club_id == club.id, Event.id == event_id, IS_LISTED)
        event = db.session.scalar(query) if 0 < event_id <= MAX_ID else None
        if event is None:
            raise Refusal(gettext("%(club)s has no event %(id)s.", club=club.name, id=event_id))
        load_whole(event)
        return sdk.Event(
            id=event.id,
            name=event.name,
            first_day=event.starts_on,
            last_day=event.ends_on,
            is_completed=event.is_completed,
            sections=[_section(section, url) for section in event.sections],
            url=url("events.show", event_id=event.id),
            edit_url=url("events.edit", event_id=event.id),
            page_url=url("event_plugins.show", event_id=event.id, name=plugin_name),
        )

    def set_federation_id(self, club: Club, entry_id: int, federation: str, number: str) -> None:
        entry = db.session.scalar(select(Entry).where(Entry.club_id == club.id, Entry.id == entry_id))
        if entry is None or _is_erased(entry):
            raise Refusal(gettext("That player is no longer in the event."))
        set_federation_id(entry, federation, number)


def _section(section: Section, url: UrlMaker) -> sdk.Section:
    numbers = {entry.id: number for entry, number in numbers_of(section).items()}
    rounds = [games for round_ in section.main_rounds for games in _one_game_each(round_)]
    columns = [_column(section, games, numbers) for games in rounds]
    places = {line.entry.id: line.place for line in standings(section).lines}
    players = [_player(entry, numbers[entry.id], places[entry.id], columns) for entry in section.entries]
    return sdk.Section(
        id=section.id,
        name=section.name,
        players=sorted(players, key=lambda player: player.number),
        pairings=_pairings(section, url),
        round_days=[min(game.day for game in games) for games in rounds],
        periods=_periods(section, None),
        bye_points=section.bye_result.points[0],
        trf_records=_trf_records(section),
        has_playoff=any(round_.is_knockout for round_ in section.paired_rounds),
        has_split_rounds=len(rounds) > len(section.main_rounds),
        round_numbers=[games[0].round.number for games in rounds],
    )


def _one_game_each(round_: Round) -> list[list[Game]]:
    """The round's games, in as many lists as it takes for nobody to be in one twice."""
    parts: list[list[Game]] = []
    next_part: dict[Entry, int] = {}
    for game in round_.games:
        index = max(next_part.get(entry, 0) for entry in game.players)
        if index == len(parts):
            parts.append([])
        parts[index].append(game)
        next_part |= dict.fromkeys(game.players, index + 1)
    return parts


def _column(section: Section, games: Sequence[Game], numbers: Mapping[int, int]) -> dict[int, Cell]:
    odd_players_bye = None if rules_of(section).has_fixed_schedule else section.bye_result
    column: dict[int, Cell] = {}
    for game in games:
        column |= cells_of(game, numbers, odd_players_bye, for_export=True)
    return column


def _player(entry: Entry, number: int, place: int, columns: Sequence[Mapping[int, Cell]]) -> sdk.Player:
    member = entry.member
    first_name, last_name = _name_parts(entry)
    return sdk.Player(
        entry_id=entry.id,
        number=number,
        name=entry.name,
        first_name=first_name,
        last_name=last_name,
        member_id=entry.member_id,
        born=member.born if member else None,
        is_erased=_is_erased(entry),
        federation_ids=federation_ids(entry),
        place=place,
        cells=[column.get(number, Cell()) for column in columns],
    )


def _name_parts(entry: Entry) -> tuple[str, str]:
    """First and last name, without the note in brackets that tells namesakes apart."""
    member = entry.member
    if member and not _NOTE.search(member.name):
        return member.first_name, member.last_name
    if member and _NOTE.search(member.last_name):
        return member.first_name, _NOTE.sub("", member.last_name)
    return split_name(_NOTE.sub("", entry.name))


def _is_erased(entry: Entry) -> bool:
    return entry.member.erased_on is not None if entry.member else entry.erased


def pairing_title(section: Section, white: Entry, black: Entry, round_: Round | None) -> str:
    """A game by its players and, where rounds mean something, its round."""
    if round_ is None or rules_of(section).is_played_in_any_order:
        return gettext("%(white)s – %(black)s", white=white.name, black=black.name)
    return gettext(
        "%(white)s – %(black)s (round %(number)s)", white=white.name, black=black.name, number=round_.number
    )


def _pairings(section: Section, url: UrlMaker) -> list[sdk.Pairing]:
    pairings = [
        sdk.Pairing(
            title=pairing_title(section, game.white, game.black, round_),
            url=url("games.correct", game_id=game.id),
            is_open=game.result is None,
            is_played=game.result in PLAYED,
            is_rated=game.rated,
            colours_known=game.colours_known,
            periods=_periods(section, game.time_control),
        )
        for round_ in section.main_rounds
        for game in round_.games
        if game.black
    ]
    not_stored = [fixture for fixture in rules_of(section).fixtures(section) if fixture.game is None]
    for fixture in not_stored:
        pairing = sdk.Pairing(
            title=pairing_title(section, fixture.white, fixture.black, None),
            url=url("desk.show", section_id=section.id),
            is_open=True,
            is_played=False,
            is_rated=True,
            colours_known=True,
            periods=_periods(section, None),
        )
        pairings.append(pairing)
    return pairings


def _periods(section: Section, games_own: TimeControl | None) -> tuple[sdk.Period, ...]:
    time_control = games_own or section.time_control or section.event.time_control
    return time_control.periods if time_control else ()


def _trf_records(section: Section) -> dict[str, str]:
    rules = rules_of(section)
    codes = section.tie_breaks.split()
    are_fides = not any(TIE_BREAKS[code].is_us_chess for code in codes)
    return {
        "092": f"Individual: {rules.trf_type}",
        "192": rules.trf_code,
        "202": ",".join(codes) if are_fides else "",
    }
