"""Every game, with all that it takes to rebuild its event and get the same ratings."""

from collections import Counter
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select, union
from sqlalchemy.orm import aliased

from rookready.base.database import db
from rookready.base.sheets import Sheet, Value
from rookready.core.clubs.models import Club
from rookready.core.events import file_words
from rookready.core.events.file_words import KIND_WORDS, RESULT_WORDS, STATUS_WORDS, YES_NO_WORDS
from rookready.core.events.models import Entry, Event, Game, Round, Section
from rookready.core.members.models import Member
from rookready.core.members.names import full_name, loose_key


class _PlayerCells(NamedTuple):
    name: str
    #: Empty where the name alone says who it is.
    tag: str


class _SectionCells(NamedTuple):
    event_name: str
    section_name: str
    #: The columns from "event order" to "rated by game".
    event_facts: list[Value]


def games_sheet(club: Club, *, member_id: int | None = None, event_id: int | None = None) -> Sheet:
    """The games in the order played. Results are open to the whole club, so it is the same for every viewer."""
    games = _games_query(club, member_id, event_id)
    entries = select(Entry.id, Entry.member_id, Entry.guest_name, Entry.home_club).where(
        Entry.club_id == club.id
    )
    sections_query = _sections_query(club)
    if member_id or event_id:
        chosen = games.order_by(None).subquery()
        entries = entries.where(Entry.id.in_(union(select(chosen.c.white_id), select(chosen.c.black_id))))
        sections_query = sections_query.where(Section.id.in_(select(chosen.c.section_id)))
    players = _player_cells(club, entries)
    sections = _section_cells(sections_query)
    rows: list[list[Value]] = []
    for game in db.session.execute(games):
        section = sections.get(game.section_id)
        white, black = players.get(game.white_id), players.get(game.black_id)
        if section is None or white is None or black is None:
            # Someone added the game while this was being read, so start again.
            return games_sheet(club, member_id=member_id, event_id=event_id)
        rows.append(
            [
                game.day,
                white.name,
                black.name,
                RESULT_WORDS[game.result],
                section.event_name,
                game.number,
                str(game.clock or ""),
                YES_NO_WORDS[game.rated],
                section.section_name,
                game.board,
                YES_NO_WORDS[game.is_knockout],
                white.tag,
                black.tag,
                *section.event_facts,
                YES_NO_WORDS[game.colours_known],
            ]
        )
    return Sheet("Games", [*file_words.COMMON_COLUMNS, *file_words.EXPORT_COLUMNS], rows)


def _games_query(club: Club, member_id: int | None, event_id: int | None) -> Select[*tuple[Any, ...]]:
    day = func.coalesce(Game.played_on, Round.played_on, Event.starts_on)
    clock = func.coalesce(Game.time_control, Section.time_control, Event.time_control)
    paired_order = func.coalesce(Round.paired_order, 0)
    query = (
        select(day.label("day"), clock.label("clock"), Game.white_id, Game.black_id, Game.result)
        .add_columns(Game.rated, Game.board, Round.number, Round.is_knockout, Round.section_id)
        .add_columns(Game.colours_known)
        .select_from(Game)
        .join(Round)
        .join(Section)
        .join(Event)
        .where(Game.club_id == club.id)
        .order_by(day, paired_order, Game.file_order.nulls_last(), Game.board, Game.id)
    )
    if event_id:
        query = query.where(Event.id == event_id)
    if member_id:
        own_entries = select(Entry.id).where(Entry.member_id == member_id)
        query = query.where(Game.white_id.in_(own_entries) | Game.black_id.in_(own_entries))
    return query


def _player_cells(club: Club, entries: Select[*tuple[Any, ...]]) -> dict[int | None, _PlayerCells]:
    """How each player is written, by entry id. A bye's missing opponent is under None."""
    members = _member_cells(club)
    cells: dict[int | None, _PlayerCells] = {None: _PlayerCells(file_words.NO_OPPONENT, "")}
    for entry_id, member_id, name, home_club in db.session.execute(entries):
        if member_id is None:
            tag = file_words.VISITOR_TAG + home_club if home_club else file_words.GUEST_TAG
            cells[entry_id] = _PlayerCells(name, tag)
        elif member_id in members:
            cells[entry_id] = members[member_id]
    return cells


def _member_cells(club: Club) -> dict[int, _PlayerCells]:
    """How each member is written, by id. One whose name could mean someone else is tagged with their reference."""
    query = select(Member.id, Member.first_name, Member.last_name, Member.reference)
    members = db.session.execute(query.where(Member.club_id == club.id)).all()
    names = {member.id: full_name(member.first_name, member.last_name) for member in members}
    uses = Counter(loose_key(name) for name in names.values())
    uses.update(file_words.NOBODY)
    cells = {}
    for member in members:
        name = names[member.id]
        is_shared = uses[loose_key(name)] > 1
        cells[member.id] = _PlayerCells(name, member.reference if is_shared else "")
    return cells


def _sections_query(club: Club) -> Select[*tuple[Any, ...]]:
    """Each section and its event, with the event's place among all the club's and the section's place in it."""
    event_order = func.row_number().over(order_by=(Event.completed_order.nulls_last(), Event.id))
    events = select(Event, event_order.label("event_order")).where(Event.club_id == club.id).subquery()
    sibling = aliased(Section)
    section_order = select(func.count()).where(sibling.event_id == Section.event_id, sibling.id <= Section.id)
    return select(
        Section.id.label("section_id"),
        Section.name.label("section_name"),
        section_order.scalar_subquery().label("section_order"),
        events,
    ).join(events, events.c.id == Section.event_id)


def _section_cells(sections: Select[*tuple[Any, ...]]) -> dict[int, _SectionCells]:
    """What is written about each section and its event, by section id."""
    cells = {}
    for row in db.session.execute(sections):
        facts: list[Value] = [
            row.event_order,
            row.section_order,
            KIND_WORDS[row.kind],
            row.starts_on,
            row.ends_on,
            STATUS_WORDS[row.status],
            YES_NO_WORDS[row.counts_for_ratings],
            YES_NO_WORDS[row.rates_each_game],
        ]
        cells[row.section_id] = _SectionCells(row.name, row.section_name, facts)
    return cells
