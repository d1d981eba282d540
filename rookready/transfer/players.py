"""Matching the names in a file to the roster."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from rookready.clubs.actions import Actor
from rookready.members.names import full_name, name_key, split_name
from rookready.members.roster import members_by_name
from rookready.members.service import MemberDetails, add_members
from rookready.sdk import Refusal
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
                self.find(row.white)
                self.find(row.black)

    def learn_former_names(
        self, known: Sequence[tuple[GameRow, Player, Player | None]], rows: Sequence[GameRow]
    ) -> None:
        """A name that has left the roster still means the member whom all its imported games went to."""
        named = {member_id for name in names_in(rows) for member_id in self._ids.get(self.key(name), ())}
        went_to = defaultdict(set)
        for row, white, black in known:
            for name, player in ((row.white, white), (row.black, black)):
                if name and not self.is_on_roster(name) and player not in named:
                    went_to[self.key(name)].add(player)
        for key, (player, *others) in went_to.items():
            if isinstance(player, int) and not others:
                self._ids[key] = [player]

    def strangers(self, names: Iterable[str]) -> dict[str, str]:
        """The names that aren't on the roster, by name key, as each is first spelled."""
        found: dict[str, str] = {}
        for name in names:
            if not self.is_on_roster(name):
                found.setdefault(self.key(name), full_name(*split_name(name)))
        return found

    def add_to_roster(self, strangers: dict[str, str]) -> None:
        members = add_members(self._actor, [MemberDetails(*split_name(name)) for name in strangers.values()])
        self._ids |= {key: [member.id] for key, member in zip(strangers, members, strict=True)}


def names_in(rows: Iterable[GameRow]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in (row.white, row.black) if name))
