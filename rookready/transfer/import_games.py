"""Importing games: all of the files, or nothing."""

from collections.abc import Sequence

from sqlalchemy import select

from rookready.clubs import audit
from rookready.clubs.actions import Actor, user_action
from rookready.clubs.models import Topic
from rookready.database import db
from rookready.errors import Refusal
from rookready.events.models import Entry
from rookready.text import counted, listed
from rookready.transfer.game_writer import write_games
from rookready.transfer.games_file import GameDefaults, read_games
from rookready.transfer.known_games import Sorted, sort_out
from rookready.transfer.placing import place_rows
from rookready.transfer.players import Players
from rookready.transfer.report import Report

_GUESTS_NAMED = 5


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
    games = sort_out(club, rows, players)
    players.guests.clear()
    players.check(games.new)
    if add_members:
        _add_members(actor, games, players)
    events = place_rows(club, games.new)
    if events:
        write_games(club, events, players)
        db.session.expire_all()  # the games went in past the loaded rounds
    done = [
        f"{counted(len(games.new), 'game')} added"
        + (f" in {counted(len(events), 'event')}" if events else "")
    ]
    done += [f"{len(games.known):,} already there"] * bool(games.known)
    done += [counted(len(players.added), "new member")] * bool(players.added)
    if byes := sum(row.black is None for row in games.new):
        notes.append(f"Read {counted(byes, 'line')} with only one player as byes.")
    if players.guests:
        notes.append(_guest_note(list(players.guests.values())))
    if events or players.added:
        audit.record(actor, Topic.IMPORT, f"Imported {name}: {listed(done)}")
    return Report(f"{name}: {listed(done)}.", notes)


def _add_members(actor: Actor, games: Sorted, players: Players) -> None:
    """Unknown names become members, also in the games that an earlier import of this file gave to guests."""
    entry_ids = {entry_id for _, *sides in games.known for entry_id in sides}
    guests = db.session.scalars(
        select(Entry).where(Entry.club_id == actor.club.id, Entry.member_id.is_(None))
    )
    unknown = [
        entry
        for entry in guests
        if entry.id in entry_ids
        and entry.section.event.imported
        and not players.is_on_roster(entry.guest_name)
    ]
    for entry in unknown:
        players.guests.setdefault(players.key(entry.guest_name), entry.guest_name)
    players.add_guests_as_members()
    for entry in unknown:
        entry.member_id, entry.guest_name, entry.home_club = (
            players.added[players.key(entry.guest_name)],
            "",
            "",
        )


def _guest_note(names: list[str]) -> str:
    others = len(names) - _GUESTS_NAMED
    shown = listed(names[:_GUESTS_NAMED] + [f"{others:,} more"] * (others > 0))
    return (
        f"Not on the roster, so entered as guests, whose games count for no rating: {shown}. "
        "To make them members, import the file again with --add-members."
    )
