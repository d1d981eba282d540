"""Pairing a round of a club night: the cheapest matching, where a gap in strength and each annoyance has a cost."""

import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from rookready.core.pairing.crosstable import Board

# A gap of g rating points costs g² / 100: 100 for 100 points, 400 for 200, 10,000 for 1,000.
_REMATCH_TONIGHT = 10_000
#: The cost of having met last time. It halves with each night before that.
_RECENT_REMATCH = 800
_BOTH_DUE_ONE_COLOUR = 60
_THIRD_IN_A_ROW = 400
_COLOURS_OUT_OF_BOUNDS = 10**6
_KEPT_APART = 10**9
_MAX_COLOUR_LEAD = 2
#: The matching is far too slow on a complete graph, so each is first offered only this many neighbours each way.
_NEIGHBOURS = 8
_BYES_TRIED = 3


@dataclass
class Attendee:
    """Someone who is here, with what earlier rounds and nights say about them."""

    id: int
    strength: float
    #: Whites less Blacks.
    colour_lead: int = 0
    #: The colours of their last two games, as w and b, with the latest last.
    last_colours: str = ""
    games: int = 0
    #: When they last sat out, on any scale where later is higher. None if they never have.
    last_bye: int | None = None
    sat_out_tonight: bool = False
    #: For each recent opponent, how many nights ago each game was. 0 is tonight.
    met: dict[int, list[int]] = field(default_factory=dict)

    def note_game(self, colour: str, opponent: int | None, nights_ago: int) -> None:
        """The colour is w, b, or "" if it isn't known."""
        if colour:
            # A long imbalance from imported games is forgiven, and not paid back in one run of a colour.
            limit = _MAX_COLOUR_LEAD + 1
            step = 1 if colour == "w" else -1
            self.colour_lead = max(-limit, min(limit, self.colour_lead + step))
            self.last_colours = self.last_colours[-1:] + colour
        self.games += 1
        if opponent is not None:
            self.met.setdefault(opponent, []).append(nights_ago)


def pair_night(attendees: Sequence[Attendee], apart: Iterable[tuple[int, int]], seed: int) -> list[Board]:
    """The boards, with the strongest first. The bye is last, and goes to whoever has waited longest for one."""
    order = list(attendees)
    random.Random(seed).shuffle(order)  # so that equals don't always meet the same neighbours
    order.sort(key=lambda each: -each.strength)
    barred = {frozenset(pair) for pair in apart}
    if len(order) % 2 == 0:
        return _match(order, barred)
    queue = sorted(order, key=lambda each: (each.last_bye is not None, each.last_bye, -each.games))
    not_yet_tonight = [each for each in queue if not each.sat_out_tonight]
    candidates = not_yet_tonight[:_BYES_TRIED] or queue[:1]
    tries = []
    for resting in candidates:
        playing = [each for each in order if each is not resting]
        boards = [*_match(playing, barred), Board(resting.id, None)]
        if not any(frozenset(board) in barred for board in boards):
            return boards
        tries.append(boards)
    return tries[0]


def _match(order: Sequence[Attendee], barred: Collection[frozenset[int]]) -> list[Board]:
    """Match players among their neighbours in strength. Whoever that leaves with a bad game is offered everyone."""
    import networkx  # slow to import, and needed only here

    def cost(one: int, other: int) -> int:
        total = _cost(order[one], order[other])
        if frozenset((order[one].id, order[other].id)) in barred:
            total += _KEPT_APART
        return total

    costs = {
        (one, other): cost(one, other)
        for one in range(len(order))
        for other in range(one + 1, min(len(order), one + _NEIGHBOURS + 1))
    }
    while True:
        graph: networkx.Graph[int] = networkx.Graph()
        graph.add_weighted_edges_from((*pair, 4 * _KEPT_APART - each) for pair, each in costs.items())
        pairs = sorted(
            (min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True)
        )
        unhappy = {index for pair in pairs if costs[pair] >= _REMATCH_TONIGHT for index in pair}
        wider = []
        if unhappy:
            every_pair = combinations(range(len(order)), 2)
            wider = [pair for pair in every_pair if pair not in costs and unhappy.intersection(pair)]
        if not wider:
            return [_with_colours(order[one], order[other]) for one, other in pairs]
        costs |= {pair: cost(*pair) for pair in wider}


def _cost(one: Attendee, other: Attendee) -> int:
    rematches = sum(
        _RECENT_REMATCH / 2 ** (ago - 1) if ago else _REMATCH_TONIGHT for ago in one.met.get(other.id, ())
    )
    colours = min(_colour_cost(one, other), _colour_cost(other, one))
    return round((one.strength - other.strength) ** 2 / 100 + rematches + colours)


def _colour_cost(white: Attendee, black: Attendee) -> int:
    white_cost = _cost_of_one_more(white.colour_lead, had_it_twice=white.last_colours == "ww")
    black_cost = _cost_of_one_more(-black.colour_lead, had_it_twice=black.last_colours == "bb")
    return white_cost + black_cost


def _cost_of_one_more(lead: int, *, had_it_twice: bool) -> int:
    """The cost of giving a player a colour that they have had `lead` times more often than the other."""
    cost = _COLOURS_OUT_OF_BOUNDS * max(0, lead + 1 - _MAX_COLOUR_LEAD)
    if lead > 0:
        cost += _BOTH_DUE_ONE_COLOUR
    if had_it_twice:
        cost += _THIRD_IN_A_ROW
    return cost


def _with_colours(stronger: Attendee, weaker: Attendee) -> Board:
    def drawback(pair: tuple[Attendee, Attendee]) -> tuple[int, int, int]:
        white, black = pair
        repeats = [white.last_colours.endswith("w"), black.last_colours.endswith("b")].count(True)
        return _colour_cost(white, black), white.colour_lead - black.colour_lead, repeats

    white, black = min((weaker, stronger), (stronger, weaker), key=drawback)
    return Board(white.id, black.id)
