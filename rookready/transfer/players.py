"""Matching the names in a file to the roster."""

from collections.abc import Iterable
from functools import cache

from rookready.clubs.actions import Actor
from rookready.errors import Refusal
from rookready.members.names import full_name, name_key, split_name
from rookready.members.roster import members_by_name
from rookready.members.service import MemberDetails, add_members
from rookready.transfer.games_file import GameRow
from rookready.transfer.table import at_line

#: A member's id, or the name key of a guest.
Player = int | str


class Players:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._ids = {
            key: [member.id for member in found] for key, found in members_by_name(actor.club).items()
        }
        self.key = cache(name_key)
        #: Members that this import made, by name key.
        self.added: dict[str, int] = {}
        #: Names not on the roster, by name key, as they were first spelled.
        self.guests: dict[str, str] = {}

    def is_on_roster(self, name: str) -> bool:
        return self.key(name) in self._ids

    def find(self, name: str | None) -> Player | None:
        if name is None:
            return None
        key = self.key(name)
        ids = self._ids.get(key, ())
        if len(ids) > 1:
            raise Refusal(
                f"{len(ids)} members are called {name}. Make their names differ, on the roster and in the file, "
                "for instance with an initial."
            )
        return ids[0] if ids else key

    def check(self, rows: Iterable[GameRow]) -> None:
        for row in rows:
            with at_line(row.line):
                for name in filter(None, (row.white, row.black)):
                    if isinstance(player := self.find(name), str) and player not in self.guests:
                        self.guests[player] = full_name(*split_name(name))

    def add_guests_as_members(self) -> None:
        members = add_members(
            self._actor, [MemberDetails(*split_name(name)) for name in self.guests.values()]
        )
        for key, member in zip(self.guests, members, strict=True):
            self._ids[key], self.added[key] = [member.id], member.id
        self.guests = {}
