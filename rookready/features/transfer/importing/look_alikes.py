"""Finding the rows that look like games of another file, or of the club's records.

One game in common can be chance. So where the day, the colours, a name or the event's name differ, most of an
event's games have to match before any of them looks alike.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import product

from rookready.core.members.similar import SimilarNames
from rookready.features.transfer.importing.likeness import Likeness
from rookready.features.transfer.importing.other_players import OtherPlayers
from rookready.features.transfer.importing.players import PlayerKey
from rookready.features.transfer.importing.sketches import Groups, Sketch

_MOST_DAYS_APART = 300
_ONE_DAY = timedelta(days=1)


class Pool:
    """The games that rows are compared with. `names` has every player's name."""

    def __init__(self, names: Mapping[PlayerKey, str]) -> None:
        self._names = names
        self._by_players: dict[frozenset[PlayerKey], dict[date, list[Sketch]]] = {}
        #: The games of tournaments, which may be dated far from the day that they were played.
        self._in_tournaments: dict[frozenset[PlayerKey], list[Sketch]] = defaultdict(list)
        self._by_group: dict[object, list[Sketch]] = defaultdict(list)
        #: In the order that they came, so that suggestions are the same at every run.
        self._players: dict[PlayerKey, None] = {}
        self._days: dict[object, set[date]] = defaultdict(set)
        self._sizes: Counter[object] = Counter()

    def add(self, sketches: Iterable[Sketch]) -> None:
        for sketch in sketches:
            players = frozenset(sketch.players)
            self._by_players.setdefault(players, {}).setdefault(sketch.day, []).append(sketch)
            if sketch.event:
                self._in_tournaments[players].append(sketch)
            self._by_group[sketch.group].append(sketch)
            self._players.update(dict.fromkeys(sketch.players))
            self._days[sketch.group].add(sketch.day)
            self._sizes[sketch.group] += len(sketch.players) == 2

    def look_alikes(
        self,
        file: Sequence[Sketch],
        *,
        one_event: set[Groups],
        is_settled: Callable[[Likeness], bool],
    ) -> list[Likeness]:
        """Give each of one file's games at most one look-alike, and none of them the same.

        `one_event` has the pairs of groups known to be one.
        """
        if not self._players:
            return []
        sizes = Counter(sketch.group for sketch in file if len(sketch.players) == 2)
        found = self._without_chance_ones(list(self._likenesses(file)), sizes)
        matching = {
            (group, other_group)
            for (group, other_group), evidence in _evidence_by_groups(found).items()
            if _is_enough(evidence, sizes[group], self._sizes[other_group])
        }
        one_day = {(each.groups, each.new.day) for each in found if each.is_close}

        def looks_alike(each: Likeness) -> bool:
            is_in_one_event = each.groups in one_event and (each.same_day or each.has_one_date)
            if is_in_one_event or each.groups in matching:
                return each.same_round or each.same_points or (each.same_day and each.rounds_fit)
            is_in_one_day = each.same_day and each.rounds_fit and (each.groups, each.new.day) in one_day
            return is_in_one_day or each.is_one_pairing

        used: set[Sketch] = set()
        chosen = _closest(filter(is_settled, found), used)
        chosen += _closest(filter(looks_alike, found), used)
        other_players = OtherPlayers(file, self._by_group)
        other_players.learn_from(chosen)
        while more := _closest(other_players.likenesses(matching, one_event), used):
            other_players.learn_from(more)  # one name that is worked out can lead to the next
            chosen += more
        return chosen

    def _likenesses(self, file: Sequence[Sketch]) -> Iterator[Likeness]:
        spellings = self._other_spellings({player for sketch in file for player in sketch.players})
        days = defaultdict(set)
        for new in file:
            days[new.group].add(new.day)
        for new in file:
            for players in product(*(spellings.get(player, [player]) for player in new.players)):
                for other in self._games_near(new, frozenset(players)):
                    has_one_date = len(days[new.group]) == 1 or len(self._days[other.group]) == 1
                    each = Likeness(new, other, players, has_one_date)
                    if each.may_be_one:
                        yield each

    def _games_near(self, new: Sketch, players: frozenset[PlayerKey]) -> list[Sketch]:
        """These players' games whose days are near enough. For two club nights, that is one day."""
        by_day = self._by_players.get(players)
        if by_day is None:
            return []
        if new.event:
            days = [day for day in by_day if abs((day - new.day).days) <= _MOST_DAYS_APART]
            return [game for day in days for game in by_day[day]]
        days = [new.day - _ONE_DAY, new.day, new.day + _ONE_DAY]
        games = [game for day in days for game in by_day.get(day, ())]
        for game in self._in_tournaments.get(players, ()):
            if 1 < abs((game.day - new.day).days) <= _MOST_DAYS_APART:
                games.append(game)
        return games

    def _without_chance_ones(self, found: Sequence[Likeness], sizes: Counter[object]) -> list[Likeness]:
        """A faint likeness counts only where one event is all but a copy of the other."""
        copies = set()
        for (group, other_group), evidence in _evidence_by_groups(found).items():
            smaller, larger = sorted((sizes[group], self._sizes[other_group]))
            pairs = {frozenset(each.players) for each in evidence}
            if len(pairs) >= 3 and _count(evidence) >= max(smaller * 9 / 10, larger * 3 / 4):
                copies.add((group, other_group))
        return [each for each in found if each.groups in copies or not each.is_faint]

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


def _closest(likenesses: Iterable[Likeness], used: set[Sketch]) -> list[Likeness]:
    """Choose the closest likeness for each game that isn't `used` yet, and add the games to those."""
    chosen = []
    for each in sorted(likenesses, key=lambda each: each.differences):
        if each.new not in used and each.other not in used:
            used.update((each.new, each.other))
            chosen.append(each)
    return chosen


def _evidence_by_groups(found: Iterable[Likeness]) -> dict[Groups, list[Likeness]]:
    evidence = defaultdict(list)
    for each in found:
        if each.is_evidence:
            evidence[each.groups].append(each)
    return evidence


def _is_enough(evidence: Sequence[Likeness], size: int, other_size: int) -> bool:
    """Whether so many games match that two events of these sizes are probably one."""
    smaller = min(size, other_size)
    on_the_day = [each for each in evidence if each.same_day]
    exact = [each for each in on_the_day if each.colours_fit]
    if _count(exact) >= max(2, smaller / 2) or _count(on_the_day) >= max(2, smaller * 3 / 4):
        return True
    if smaller == 1:
        return any(each.rounds_fit and (each.events_fit or size == other_size) for each in exact)
    first = evidence[0]
    if first.new.colours_known != first.other.colours_known:
        return _count(evidence) >= max(2, smaller * 3 / 4)
    return _count(evidence) >= max(3, smaller * 9 / 10)


def _count(likenesses: Sequence[Likeness]) -> int:
    return min(len({each.new for each in likenesses}), len({each.other for each in likenesses}))


def _digits(name: str) -> list[str]:
    return re.findall("[0-9]+", name)
