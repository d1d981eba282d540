"""Finding the rows that look like games of another file, or of the club's records.

One game in common can be chance. So where the day, the colours, a name or the event's name differ, most of an
event's games have to match before any of them looks alike.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

from rookready.core.members.similar import SimilarNames
from rookready.features.transfer.importing.players import PlayerKey
from rookready.features.transfer.importing.sketches import Sketch
from rookready.features.transfer.reading.game_rows import turned_result

_MOST_DAYS_APART = 300


class Likeness(NamedTuple):
    """Two games between the same players."""

    new: Sketch
    other: Sketch
    #: The new game's players, as the other game has them.
    players: tuple[PlayerKey, ...]
    #: One of the two events has all its games on one day, which may then not be each game's own.
    has_one_date: bool

    @property
    def is_turned(self) -> bool:
        return self.players != self.other.players

    @property
    def same_names(self) -> bool:
        return self.players == self.new.players

    @property
    def same_day(self) -> bool:
        return self.new.day == self.other.day

    @property
    def same_points(self) -> bool:
        return self.other.result is (turned_result(self.new.result) if self.is_turned else self.new.result)

    @property
    def same_round(self) -> bool:
        return self.new.round is not None and self.new.round == self.other.round

    @property
    def lacks_colours(self) -> bool:
        return not (self.new.colours_known and self.other.colours_known)

    @property
    def colours_fit(self) -> bool:
        return self.lacks_colours or not self.is_turned

    @property
    def rounds_fit(self) -> bool:
        return self.same_round or self.new.round is None or self.other.round is None

    @property
    def events_fit(self) -> bool:
        return self.new.event <= self.other.event or self.other.event <= self.new.event

    @property
    def groups(self) -> tuple[object, object]:
        return self.new.group, self.other.group

    @property
    def is_close(self) -> bool:
        """Whether the two look alike whatever the other games are."""
        agrees = self.same_names and self.same_day and self.same_points and self.colours_fit
        return agrees and self.rounds_fit and self.events_fit and len(self.players) == 2

    @property
    def is_evidence(self) -> bool:
        """Whether it counts toward two events being one."""
        if len(self.players) == 1 or not self.same_points:
            return False
        if self.same_day:
            return self.colours_fit or self.rounds_fit
        return self.colours_fit and self.rounds_fit

    @property
    def differences(self) -> tuple[bool, ...]:
        """A sort key that puts the closest first."""
        agreements = (self.same_day, self.same_points, self.same_round, self.colours_fit, self.same_names)
        return tuple(not agrees for agrees in agreements)


class Pool:
    """The games that rows are compared with. `names` has every player's name."""

    def __init__(self, names: Mapping[PlayerKey, str]) -> None:
        self._names = names
        self._by_players: dict[frozenset[PlayerKey], list[Sketch]] = defaultdict(list)
        #: In the order that they came, so that suggestions are the same at every run.
        self._players: dict[PlayerKey, None] = {}
        self._days: dict[object, set[date]] = defaultdict(set)
        self._sizes: Counter[object] = Counter()

    def add(self, sketches: Iterable[Sketch]) -> None:
        for sketch in sketches:
            self._by_players[frozenset(sketch.players)].append(sketch)
            self._players.update(dict.fromkeys(sketch.players))
            self._days[sketch.group].add(sketch.day)
            self._sizes[sketch.group] += len(sketch.players) == 2

    def look_alikes(
        self,
        file: Sequence[Sketch],
        *,
        one_event: set[tuple[object, object]],
        is_settled: Callable[[Likeness], bool],
    ) -> list[Likeness]:
        """Give each of one file's games at most one look-alike, and none of them the same.

        `one_event` has the pairs of groups known to be one.
        """
        if not self._players:
            return []
        found = list(self._likenesses(file))
        matching = self._groups_that_match(file, found)
        one_day = {(each.groups, each.new.day) for each in found if each.is_close}

        def looks_alike(each: Likeness) -> bool:
            is_in_one_event = each.groups in one_event and (each.same_day or each.has_one_date)
            if is_in_one_event or each.groups in matching:
                return each.same_round or each.same_points or (each.same_day and each.rounds_fit)
            return each.same_day and each.rounds_fit and (each.groups, each.new.day) in one_day

        settled = [each for each in found if is_settled(each)]
        open_ones = [each for each in found if looks_alike(each)]
        chosen = []
        used: set[Sketch] = set()
        for likenesses in (settled, open_ones):
            for each in sorted(likenesses, key=lambda each: each.differences):
                if each.new not in used and each.other not in used:
                    used.update((each.new, each.other))
                    chosen.append(each)
        return chosen

    def _likenesses(self, file: Sequence[Sketch]) -> Iterator[Likeness]:
        spellings = self._other_spellings({player for sketch in file for player in sketch.players})
        days = defaultdict(set)
        for new in file:
            days[new.group].add(new.day)
        for new in file:
            for players in product(*(spellings.get(player, [player]) for player in new.players)):
                for other in self._by_players.get(frozenset(players), ()):
                    has_one_date = len(days[new.group]) == 1 or len(self._days[other.group]) == 1
                    if len(other.players) == len(players) and _may_be_one(
                        new, other, has_one_date=has_one_date
                    ):
                        yield Likeness(new, other, players, has_one_date)

    def _other_spellings(self, in_the_file: set[PlayerKey]) -> dict[PlayerKey, list[PlayerKey]]:
        """For each player whom the pool doesn't have, those of its players who have a similar name."""
        unknown = [player for player in in_the_file if player not in self._players]
        if not unknown:
            return {}
        others = [player for player in self._players if player not in in_the_file]
        similar = SimilarNames({number: self._names[player] for number, player in enumerate(others)})
        spellings = {}
        for player in unknown:
            name = self._names[player]
            alike = [others[number] for number in similar.like(name)]
            spellings[player] = [other for other in alike if _digits(self._names[other]) == _digits(name)]
        return spellings

    def _groups_that_match(
        self, file: Sequence[Sketch], found: Sequence[Likeness]
    ) -> set[tuple[object, object]]:
        sizes = Counter(sketch.group for sketch in file if len(sketch.players) == 2)
        evidence = defaultdict(list)
        for each in found:
            if each.is_evidence:
                evidence[each.groups].append(each)
        return {
            (group, other_group)
            for (group, other_group), likenesses in evidence.items()
            if _is_enough(likenesses, sizes[group], self._sizes[other_group])
        }


def _may_be_one(new: Sketch, other: Sketch, *, has_one_date: bool) -> bool:
    """`has_one_date` says that one of the two events has all its games on one day."""
    if not new.files.isdisjoint(other.files):
        return False
    if new.stamp and other.stamp and new.stamp != other.stamp:
        return False
    if new.day == other.day:
        return True
    # A crosstable or a TRF often has one date for all its rounds, or none but the one that it was given.
    if not (new.event or other.event) or abs((new.day - other.day).days) > _MOST_DAYS_APART:
        return False
    if new.round and new.round == other.round:
        return True
    return has_one_date and not (new.colours_known and other.colours_known)


def _is_enough(evidence: Sequence[Likeness], size: int, other_size: int) -> bool:
    """Whether so many games match that two events of these sizes are probably one."""
    smaller = min(size, other_size)
    on_the_day = [each for each in evidence if each.same_day]
    exact = _count([each for each in on_the_day if each.colours_fit])
    if exact >= max(2, smaller / 2) or _count(on_the_day) >= max(2, smaller * 3 / 4):
        return True
    first = evidence[0]
    if size == other_size == exact == 1:
        return first.rounds_fit and first.same_names
    if first.new.colours_known != first.other.colours_known:
        return _count(evidence) >= max(2, smaller * 3 / 4)
    return _count(evidence) >= max(3, smaller * 9 / 10)


def _count(likenesses: Sequence[Likeness]) -> int:
    return min(len({each.new for each in likenesses}), len({each.other for each in likenesses}))


def _digits(name: str) -> list[str]:
    return re.findall("[0-9]+", name)
