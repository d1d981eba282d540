"""Pairing a round by neighbours in a competition's table."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from rookready.sdk._matching import Matching
from rookready.sdk.competition import Board
from rookready.sdk.season import Bye, Results, SeasonGame


def pair_in_order(
    results: Results,
    players: Sequence[int],
    kept_apart: Collection[frozenset[int]] = (),
    avoided: Mapping[frozenset[int], int] | None = None,
) -> list[Board]:
    """Pair `players` from the first down, each with the nearest below that leaves the rest a way to be paired.

    Where not every rule can hold, they count in this order: `kept_apart`; the bye goes to one of those who have
    had fewest; an outsider meets nobody twice; the `avoided` pairs, those with a higher number first; the bye
    goes to the lowest.
    """
    games = results.games
    byes = Counter(game.white for game in games if game.bye is Bye.ODD_PLAYER)
    byes.update(white for white, black in results.outsiders_boards if black is None)
    positions = {player: position for position, player in enumerate(players)}
    has_bye = len(players) % 2 == 1
    nobody = len(players)  # whoever is paired with this position has the bye
    matching = Matching(len(players) + has_bye)

    for pair in _weightiest_first(dict.fromkeys(kept_apart, 1), positions):
        matching.forbid(*pair)
    if has_bye:
        fewest = min(byes[player] for player in players)
        for player in sorted(players, key=lambda each: -byes[each]):
            if byes[player] > fewest:
                matching.forbid(positions[player], nobody)
    outsiders_met = {frozenset((white, black)): 1 for white, black in results.outsiders_boards if black}
    for pair in _weightiest_first(outsiders_met, positions) + _weightiest_first(avoided or {}, positions):
        matching.forbid(*pair)

    waiting = list(range(len(players)))
    resting: list[Board] = []
    if has_bye:
        position = matching.settle(nobody, reversed(waiting))
        waiting.remove(position)
        resting.append((players[position], None))
    colours = _Colours(games)
    boards = []
    while waiting:
        higher = waiting.pop(0)
        lower = matching.settle(higher, waiting)
        waiting.remove(lower)
        boards.append(colours.board(players[higher], players[lower]))
    return boards + resting


def _weightiest_first(
    weights: Mapping[frozenset[int], int], positions: Mapping[int, int]
) -> list[tuple[int, int]]:
    """The pairs who are here, as positions. Of equal ones, near neighbours low in the table come last."""
    ranked = []
    for pair, weight in weights.items():
        present = sorted(positions[player] for player in pair if player in positions)
        if len(present) == 2:
            higher, lower = present
            ranked.append((-weight, higher - lower, higher, lower))
    return [(higher, lower) for _, _, higher, lower in sorted(ranked)]


class _Colours:
    def __init__(self, games: Sequence[SeasonGame]) -> None:
        at_the_board = [
            game for game in games if game.bye is None and not game.is_forfeit and game.colours_known
        ]
        self._whites = Counter(game.white for game in at_the_board)
        self._blacks = Counter(game.black for game in at_the_board)
        self._last_white = {frozenset((game.white, game.black)): game.white for game in at_the_board}

    def board(self, higher: int, lower: int) -> Board:
        """White goes to whoever has had it less, else to who had Black in their last game, else to the lower."""
        last_white = self._last_white.get(frozenset((higher, lower)))

        def had_white(player: int) -> tuple[int, int, bool]:
            # Whites less Blacks comes first, or someone who seldom comes would never have Black.
            return self._whites[player] - self._blacks[player], self._whites[player], player == last_white

        return (higher, lower) if had_white(higher) < had_white(lower) else (lower, higher)
