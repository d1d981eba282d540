"""Matching the players of games to the roster."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rookready.core.events.file_words import FIDE_TAG, USCF_TAG
from rookready.core.events.models import Entry
from rookready.core.members.names import MAX_NAME, full_name, loose_key, name_key, split_name
from rookready.features.transfer.choices import Answer, Choices
from rookready.features.transfer.importing.matches import Basis, Match, take_answers
from rookready.features.transfer.importing.player_proposals import propose, propose_for_seat
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.features.transfer.reading.game_rows import GameRow, Side
from rookready.sdk import gettext, ngettext
from rookready.sdk.text import day_text

#: Who plays in a game: a member's id, or a guest's `guest_key`.
PlayerKey = int | str


class Stranger(NamedTuple):
    """Someone who isn't on the roster. Several spellings can stand for one."""

    name: str
    home_club: str
    #: They become a member. Otherwise they are a guest.
    joins: bool
    #: The name, and where two strangers share it, what tells them apart.
    guest_name: str


def guest_key(name: str, home_club: str) -> str:
    return f"{name_key(name)} [{home_club}]" if home_club else name_key(name)


def player_of(entry: Entry) -> PlayerKey:
    return entry.member_id or guest_key(entry.guest_name, entry.home_club)


def side_key(side: Side) -> str:
    """The key of a side's match. Sides with the same name and tag share one."""
    return f"{name_key(side.name)} [{side.tag}]" if side.tag else name_key(side.name)


class Players:
    """Everyone in the files, and who each is taken to be."""

    def __init__(
        self,
        roster: RosterIndex,
        rows: Sequence[GameRow],
        choices: Choices,
        former_members: Mapping[str, int],
        entrants: Iterable[Side],
    ) -> None:
        """`former_members` has the members whom earlier imports gave a name's games to, by side key.

        `entrants` may have no games yet.
        """
        game_counts = Counter(side for row in rows for side in row.sides)
        game_counts.update(dict.fromkeys(entrants, 0))
        self._keys = {side: side_key(side) for side in game_counts}
        #: By side key, all that the files say about the person.
        self.sides = _merged_sides(self._keys)
        self._shared_names = _shared_names(game_counts)

        self.matches: dict[str, Match] = {}
        default = Answer.NEW if choices.add_members else Answer.GUEST
        for key, side in self.sides.items():
            match = Match(key, side.name, Basis.STRANGER, default, other_answers=[Answer.NEW, Answer.GUEST])
            has_namesakes = loose_key(side.name) in self._shared_names
            if side.is_one_seat:
                propose_for_seat(match, side, roster)
            else:
                former = former_members.get(key)
                propose(match, side, roster, has_namesakes=has_namesakes, former_member_id=former)
            self.matches[key] = match
        self._describe_matches(rows, game_counts)
        self._offer_members_by_shared_id()
        self._offer_spellings_as_one()
        take_answers(self.matches.values(), choices.answers, roster)

        #: By player key, those who are not on the roster.
        self.strangers: dict[str, Stranger] = {}
        self._players: dict[str, PlayerKey] = {}
        self._apply_answers()

    def find(self, side: Side) -> PlayerKey:
        return self._players[self._keys[side]]

    def find_pair(self, row: GameRow) -> tuple[PlayerKey, PlayerKey | None]:
        """White and Black. A bye has no Black."""
        black = self.find(row.black) if row.black else None
        return self.find(row.white), black

    def find_match(self, match: Match) -> PlayerKey:
        return self._players[match.key]

    def match_of(self, side: Side) -> Match:
        return self.matches[self._keys[side]]

    def take_as(self, side: Side, player: PlayerKey, name: str) -> None:
        """A stranger who played this player's game is this player, unless the admin has said otherwise."""
        match = self.match_of(side)
        is_open = match.basis is Basis.STRANGER and match.given is None
        is_available = isinstance(player, int) or player in self.strangers
        if not is_open or not is_available or self.find(side) == player:
            return
        self._players[match.key] = player
        reason = gettext("Taken as %(name)s, who has the same games.", name=name)
        match.settle(Basis.OFFERED, player if isinstance(player, int) else match.proposed, reason)

    def admit(self, member_ids: Mapping[str, int]) -> None:
        """Take these strangers as the members that they have become."""
        for key, player in self._players.items():
            if isinstance(player, str) and player in member_ids:
                self._players[key] = member_ids[player]

    def _describe_matches(self, rows: Iterable[GameRow], game_counts: Counter[Side]) -> None:
        """Give each match its first place in the files, and its number of games."""
        games: Counter[str] = Counter()
        for side, count in game_counts.items():
            games[self._keys[side]] += count
        for row in rows:
            for side in row.sides:
                match = self.match_of(side)
                if side.is_one_seat:
                    match.place = row.place
                    match.detail = _seat_text(row, side)
                elif not match.place:
                    match.place = row.place
                    match.detail = ngettext("%(num)s game", "%(num)s games", games[match.key])
                    if side.tag:
                        match.detail += f", {side.tag}"
        for match in self.matches.values():
            if not match.place:
                match.place = match.name
                match.detail = gettext("No games yet")

    def _spelling_group(self, match: Match) -> tuple[str, str]:
        """What the spellings of one person's name have in common."""
        side = self.sides[match.key]
        if side.uscf_id:
            return side.uscf_id, ""
        return loose_key(match.name), "" if match.is_one_seat else side.tag

    def _offer_members_by_shared_id(self) -> None:
        """A stranger is the member whom the files have under another name with the same US Chess ID."""
        with_ids = [(self.matches[key], side.uscf_id) for key, side in self.sides.items() if side.uscf_id]
        members = {number: match.proposed for match, number in with_ids if isinstance(match.proposed, int)}
        for match, number in with_ids:
            if match.basis is Basis.STRANGER and number in members:
                match.settle(Basis.OFFERED, members[number], gettext("The same US Chess ID."))

    def _offer_spellings_as_one(self) -> None:
        groups = defaultdict(list)
        for match in self.matches.values():
            if match.basis is Basis.STRANGER:
                groups[self._spelling_group(match)].append(match)
        for group in groups.values():
            fullest, *others = sorted(group, key=_fullest_first)
            for match in others:
                match.basis = Basis.OFFERED
                match.reason = gettext("Taken as another spelling of %(name)s.", name=fullest.name)
                match.other_answers = [Answer.NEW, Answer.APART, Answer.GUEST]

    def _apply_answers(self) -> None:
        """Give each match its player. The spellings of one name that have the same answer are one stranger."""
        groups = defaultdict(list)
        for key, match in self.matches.items():
            if isinstance(match.answer, int):
                self._players[key] = match.answer
            elif match.answer is Answer.APART or self.sides[key].is_outsider:
                groups[(key, ""), match.answer].append(match)
            else:
                groups[self._spelling_group(match), match.answer].append(match)
        for group in groups.values():
            player = self._add_stranger(min(group, key=_fullest_first))
            for match in group:
                self._players[match.key] = player

    def _add_stranger(self, match: Match) -> str:
        side = self.sides[match.key]
        joins = match.answer in (Answer.NEW, Answer.APART)
        stranger = Stranger(side.name, side.home_club, joins, self._guest_name(side))
        player = guest_key(stranger.guest_name, stranger.home_club)
        # A guest and a new member of the same name are two people, and need two keys.
        while player in self.strangers and self.strangers[player].joins != joins:
            player += " "
        self.strangers.setdefault(player, stranger)
        return player

    def _guest_name(self, side: Side) -> str:
        if side.is_outsider:
            return side.name
        name = full_name(*split_name(side.name))
        tags = self._shared_names.get(loose_key(name), [])
        if not side.tag or not tags:
            return name
        # The whole club sees a guest's name, and a federation's ID is a private detail.
        is_an_id = side.tag.startswith((FIDE_TAG, USCF_TAG))
        note = tags.index(side.tag) + 1 if is_an_id else side.tag
        return f"{name} ({note})"[:MAX_NAME]


def _seat_text(row: GameRow, side: Side) -> str:
    """Which game a namesake's line is."""
    facts = [gettext("Line %(line)s of %(file)s", line=row.line, file=row.file), day_text(row.day)]
    if row.round:
        facts.append(gettext("round %(number)s", number=row.round))
    if row.black and row.colours_known:
        facts.append(gettext("as White") if side == row.white else gettext("as Black"))
    return f"{', '.join(facts)} ({row.text})"


def _merged_sides(keys: Mapping[Side, str]) -> dict[str, Side]:
    """One side for each key: the first, with IDs and a birth date from any other that has them."""
    merged: dict[str, Side] = {}
    for side, key in keys.items():
        first = merged.get(key, side)
        merged[key] = first._replace(
            fide_id=first.fide_id or side.fide_id,
            uscf_id=first.uscf_id or side.uscf_id,
            born=first.born or side.born,
        )
    return merged


def _shared_names(sides: Iterable[Side]) -> dict[str, list[str]]:
    """The sorted tags of each name that stands for more than one possible member, by the name's loose key."""
    tags = defaultdict(set)
    for side in sides:
        if side.tag and not side.is_outsider and not side.is_one_seat:
            tags[loose_key(side.name)].add(side.tag)
    return {name: sorted(own_tags) for name, own_tags in tags.items() if len(own_tags) > 1}


def _fullest_first(match: Match) -> tuple[bool, int]:
    """A sort key that puts "Zoë Müller" before "zoe muller" and "ZOE MULLER"."""
    is_in_one_case = match.name in (match.name.lower(), match.name.upper())
    return is_in_one_case, -len(match.name.encode())
