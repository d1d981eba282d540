"""Keeping the federation IDs that files of games give: in a plugin's field for a member, with the entry for a guest.

An ID only ever fills a blank.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from sqlalchemy import select

from rookready.base.database import db, in_batches
from rookready.base.prepared_writes import PreparedWrites
from rookready.core.clubs.actions import Actor
from rookready.core.events.federation_ids import federation_ids, stored_ids
from rookready.core.events.models import Entry
from rookready.core.identity.models import ChangeKind
from rookready.core.members.models import Member
from rookready.core.members.names import full_name, split_name
from rookready.core.plugins.field_changes import FieldChange, field_texts, plan_change, save_changes
from rookready.core.plugins.member_fields import PluginField, id_field
from rookready.features.transfer.importing.digest import digest_of
from rookready.features.transfer.importing.journal import Change, Journal
from rookready.features.transfer.importing.known_games import SiftedGames
from rookready.features.transfer.importing.players import PlayerKey
from rookready.features.transfer.importing.plugin_columns import MOST_VALUES_CHANGED, cleaned
from rookready.features.transfer.importing.report import a_few
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.features.transfer.reading.game_rows import Side
from rookready.sdk import gettext, ngettext, whole_text

#: FIDE's own IDs have at least this many digits. Many national numbers have fewer.
_SHORTEST_FIDE_ID = 6


class PlayerIds:
    """Make it once the strangers who join have been admitted. `save` is called under the lock."""

    def __init__(self, actor: Actor, games: SiftedGames, roster: RosterIndex, others: Sequence[Side]) -> None:
        """`others` are players without new games who count too: entrants, and guests who become members."""
        self._actor = actor
        self._games = games
        self._roster = roster
        self._changes: dict[FieldChange, str] = {}
        #: By federation and player, the first ID that the files give and the name beside it.
        self._given: dict[str, dict[PlayerKey, tuple[str, str]]] = {}
        self._fields: dict[str, PluginField] = {}
        self.notes: list[str] = []
        if any(side.ids for side in games.players.sides.values()):
            sides = self._sides_that_count(others)
            self._take("uscf", sides, id_field(actor, "uscf_id"))
            self._take("fide", sides, id_field(actor, "fide_id"))

    def of_guest(self, player: PlayerKey) -> str:
        """What a new entry of this player holds."""
        if isinstance(player, int):
            return ""
        return stored_ids(self._ids_of(player))

    def prepare(self, journal: Journal, linked: Collection[int]) -> None:
        """`linked` has the ids of the guests' entries that become members'."""
        for federation, given in self._given.items():
            members = {player: each for player, each in given.items() if isinstance(player, int)}
            self._plan_members(self._fields[federation], members)
        if len(self._changes) > MOST_VALUES_CHANGED:
            self._changes = dict(list(self._changes.items())[:MOST_VALUES_CHANGED])
            text = gettext(
                "One import keeps up to %(most)s IDs. Import the files again for the rest.",
                most=whole_text(MOST_VALUES_CHANGED),
            )
            self.notes.append(text)
        if self._given:
            self._prepare_earlier_guests(journal, linked)

    def save(self, journal: Journal) -> list[str]:
        """Returns the notes on all that was and wasn't kept."""
        if not self._changes:
            return self.notes
        new_ids = {change.member_id for change in self._changes} - self._roster.members.keys()
        refused = save_changes(self._actor, list(self._changes), new_ids)
        notes = []
        for field in self._fields.values():
            saved = [change for change in self._changes if change.field is field and change not in refused]
            for change in saved:
                journal.note(ChangeKind.PLUGIN_VALUE, change.member_id, {field.name: ["", change.after]})
            if saved:
                text = ngettext(
                    "%(num)s member gets their %(field)s from the files: %(names)s.",
                    "%(num)s members get their %(field)s from the files: %(names)s.",
                    len(saved),
                    field=field.field.label,
                    names=a_few(self._changes[change] for change in saved),
                )
                notes.append(text)
        for change, reason in refused.items():
            text = gettext(
                "Left out the %(field)s of %(name)s. %(reason)s",
                field=change.field.field.label,
                name=self._changes[change],
                reason=reason,
            )
            notes.append(text)
        return notes + self.notes

    def _sides_that_count(self, others: Sequence[Side]) -> list[Side]:
        """In a game that the club has, a name counts only if it is still taken for one of that game's players."""
        players = self._games.players
        sides = dict.fromkeys(side for row in self._games.new for side in row.sides)
        for row, game in self._games.known:
            sides.update(dict.fromkeys(side for side in row.sides if players.find(side) in game.players))
        sides.update(dict.fromkeys(others))
        return [side for side in sides if side.ids and players.find(side) not in self._games.erased]

    def _take(self, federation: str, sides: Sequence[Side], field: PluginField | None) -> None:
        written = {side: side.ids[federation] for side in sides if federation in side.ids}
        if not written:
            return
        if field is None:
            if federation == "uscf":
                self.notes.append(
                    gettext(
                        "The US Chess IDs are not kept, since the club doesn't follow US Chess. "
                        "To keep them, turn that on under Settings → Plugins, and import the same files again."
                    )
                )
            return
        tidied = {side: cleaned(field, text) for side, text in written.items()}
        numbers = {side: number for side, number in tidied.items() if isinstance(number, str) and number}
        if federation == "fide" and (odd := _not_a_fide_id(written, numbers)):
            text = gettext(
                "No FIDE IDs are kept: “%(text)s” isn't one, so the files may have national numbers in "
                "their place.",
                text=odd[:20],
            )
            self.notes.append(text)
            return
        self._fields[federation] = field
        self._given[federation] = self._by_player(field, numbers)

    def _by_player(self, field: PluginField, numbers: Mapping[Side, str]) -> dict[PlayerKey, tuple[str, str]]:
        """Someone whom the files give two IDs gets neither."""
        given: dict[PlayerKey, tuple[str, str]] = {}
        with_two = {}
        for side, number in numbers.items():
            player = self._games.players.find(side)
            name = full_name(*split_name(side.name))
            if given.setdefault(player, (number, name))[0] != number:
                with_two[player] = name
        if with_two:
            text = gettext(
                "The files give more than one %(field)s for %(names)s, so none of those is kept.",
                field=field.field.label,
                names=a_few(with_two.values()),
            )
            self.notes.append(text)
        return {player: each for player, each in given.items() if player not in with_two}

    def _ids_of(self, player: PlayerKey) -> dict[str, str]:
        return {federation: given[player][0] for federation, given in self._given.items() if player in given}

    def _plan_members(self, field: PluginField, given: Mapping[int, tuple[str, str]]) -> None:
        stored = field_texts([field], given.keys() & self._roster.members.keys())
        differing = []
        for member_id, (number, name) in given.items():
            if member_id in self._roster.members:
                name = self._roster.members[member_id].name
            own = stored.get((member_id, field), "")
            member = Member(
                id=member_id, first_name=name, last_name=""
            )  # in no session: it only words the log
            if own and own != number:
                differing.append(gettext("%(name)s (%(own)s, not %(file)s)", name=name, own=own, file=number))
            elif change := plan_change(self._actor, member, field, own, number):
                self._changes[change] = name
        if differing:
            text = gettext(
                "The files give another %(field)s than the roster has. These members keep their own: %(names)s. "
                "Check that they are the same people.",
                field=field.field.label,
                names=a_few(differing),
            )
            self.notes.append(text)

    def _prepare_earlier_guests(self, journal: Journal, linked: Collection[int]) -> None:
        guests = {}
        for _, game in self._games.known:
            for player, entry_id in ((game.white, game.white_entry), (game.black, game.black_entry)):
                if isinstance(player, str) and entry_id and entry_id not in linked:
                    guests[entry_id] = player
        rows = []
        for entry in _entries(guests):
            own = federation_ids(entry)
            added = {key: number for key, number in self._ids_of(guests[entry.id]).items() if key not in own}
            if added:
                rows.append({"id": entry.id, "federation_ids": stored_ids(own | added)})
                marks = {federation: _mark(number) for federation, number in added.items()}
                journal.note(ChangeKind.ENTRY_IDS, None, {"entry_id": entry.id, "marks": marks})
        journal.writes.update(Entry, rows)
        if rows:
            text = ngettext(
                "%(num)s guest gets an ID for the event.",
                "%(num)s guests get an ID for the event.",
                len(rows),
            )
            self.notes.append(text)


def take_back_entry_ids(changes: Sequence[Change], writes: PreparedWrites) -> None:
    """Clear the IDs that an import gave to earlier guests, unless they have been changed since."""
    marks = {
        each.memo["entry_id"]: each.memo["marks"] for each in changes if each.kind is ChangeKind.ENTRY_IDS
    }
    rows = []
    for entry in _entries(marks):
        ids = federation_ids(entry)
        kept = {key: number for key, number in ids.items() if _mark(number) != marks[entry.id].get(key)}
        rows.append({"id": entry.id, "federation_ids": stored_ids(kept)})
    writes.update(Entry, rows)


def _mark(number: str) -> str:
    """Enough of a digest to notice a change, and too little to give the ID back once its guest is erased."""
    return digest_of(number)[:3]


def _entries(ids: Collection[int]) -> Iterator[Entry]:
    for batch in in_batches(ids):
        yield from db.session.scalars(select(Entry).where(Entry.id.in_(batch)).order_by(Entry.id))


def _not_a_fide_id(written: Mapping[Side, str], numbers: Mapping[Side, str]) -> str:
    """The first text that can't be a FIDE ID, or ""."""
    for side, text in written.items():
        if len(numbers.get(side, "")) < _SHORTEST_FIDE_ID and any(map(str.isdecimal, text)):
            return text
    return ""
