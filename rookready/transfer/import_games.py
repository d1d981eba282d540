"""Importing games: all of the files, or nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sqlalchemy import select

from rookready.clubs import audit
from rookready.clubs.actions import Actor, user_action
from rookready.clubs.models import Topic
from rookready.database import db
from rookready.events.models import Entry, Event, Section
from rookready.events.sections import link_guest
from rookready.members.models import Member
from rookready.sdk import Refusal
from rookready.text import counted, day_text, listed, span_text
from rookready.transfer.edited_rows import check_for_edits
from rookready.transfer.game_writer import write_games
from rookready.transfer.games_file import GameDefaults, GameRow, read_games
from rookready.transfer.known_games import Comparison, compare
from rookready.transfer.placing import Placed, is_night, place_rows
from rookready.transfer.players import Players, names_in
from rookready.transfer.report import Report, a_few


@user_action
def import_games(
    actor: Actor, files: Sequence[tuple[str, bytes]], defaults: GameDefaults, *, add_members: bool = False
) -> list[Report]:
    """`files` are names and contents. There is a report for each."""
    reports = []
    for name, data in files:
        try:
            reports.append(_import_file(actor, name, data, defaults, add_members))
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal} Nothing was imported.") from None
    return reports


def _import_file(actor: Actor, name: str, data: bytes, defaults: GameDefaults, add_members: bool) -> Report:
    club, players = actor.club, Players(actor)
    rows, notes = read_games(data, defaults, club.today(), someone_is_called_bye=players.is_on_roster("Bye"))
    games = compare(club, rows, players)
    notes += check_for_edits(games, players)
    earlier_guests = _earlier_guests(actor, games)
    strangers = players.strangers([*(entry.guest_name for entry in earlier_guests), *names_in(games.new)])
    done = [f"{len(games.known):,} already there"] * bool(games.known)
    if add_members and (strangers or earlier_guests):
        players.add_to_roster(strangers)
        for entry in earlier_guests:
            link_guest(actor, entry, db.session.get_one(Member, players.find(entry.guest_name)))
        done += [counted(len(strangers), "new member")] * bool(strangers)
        done += [counted(len(earlier_guests), "guest entry", "guest entries") + " linked to members"] * bool(
            earlier_guests
        )
        games = compare(club, rows, players) if earlier_guests else games
    elif guests := [*strangers.values(), *(entry.guest_name for entry in earlier_guests)]:
        notes.append(
            f"Entered as guests, whose games count for no rating: {a_few(guests)}. "
            "To rate their games as members', import the file again with --add-members."
        )
    events = place_rows(club, games, players)
    notes += _placing_notes(games.new, events)
    if events:
        write_games(club, events, players, strangers)
        db.session.expire_all()  # the games went in past the loaded rounds
    added = f"{counted(len(games.new), 'game')} added" + (
        f" in {counted(len(events), 'event')}" if events else ""
    )
    if events or (add_members and earlier_guests):
        audit.record(actor, Topic.IMPORT, f"Imported {name}: {listed([added, *done])}")
    return Report(f"{name}: {listed([added, *done])}.", notes)


def _earlier_guests(actor: Actor, games: Comparison) -> list[Entry]:
    """The guests that an earlier import of these rows made."""
    entry_ids = {entry_id for _, game in games.known for entry_id in (game.white_entry, game.black_entry)}
    guests = select(Entry).join(Section).join(Event).where(Event.club_id == actor.club.id, Event.imported)
    return [
        entry
        for entry in db.session.scalars(guests.where(Entry.member_id.is_(None)))
        if entry.id in entry_ids
    ]


def _placing_notes(rows: Sequence[GameRow], events: Sequence[Placed]) -> Iterator[str]:
    if rows:
        yield f"The new games are dated {span_text(min(row.day for row in rows), max(row.day for row in rows))}."
    if byes := sum(row.black is None for row in rows):
        yield f"Read {counted(byes, 'line')} with only one player as byes."
    several_days = [placed for placed in events if not placed.event and placed.first_day != placed.last_day]
    if several_days:
        spans = a_few(
            f"{placed.name} ({span_text(placed.first_day, placed.last_day)})" for placed in several_days
        )
        yield f"Each of these is one event, which takes effect on its last day: {spans}."
    uses = Counter(placed.name.casefold() for placed in events if not is_night(placed.name))
    if reused := [
        f"{placed.name} ({uses[placed.name.casefold()]})"
        for placed in events
        if uses[placed.name.casefold()] > 1
    ]:
        yield f"These names stand for several events each, as round 1 comes again or a year goes by: {a_few(reused)}."
    for placed in events:
        if placed.event and placed.last_day > placed.event.ends_on:
            yield (
                f"{placed.name} now ends on {day_text(placed.last_day)}, not {day_text(placed.event.ends_on)}. Its "
                "earlier games move with it, past any event or rating correction in between."
            )
