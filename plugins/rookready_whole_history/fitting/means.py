"""The likeliest strengths, with White's advantage and the rise, once each result is a normal observation.

They solve one sparse linear system. Passing messages from game to game would take hundreds of passes to
settle how whole groups of players compare, so conjugate gradients solve it instead.
"""

from typing import NamedTuple

import numpy as np

from rookready_whole_history.fitting.appearances import Appearances
from rookready_whole_history.fitting.arrays import Floats, dot
from rookready_whole_history.fitting.chain import Chain
from rookready_whole_history.parameters import Parameters

#: The unknowns are one array: each appearance's strength without the rise, and then these two.
STRENGTHS = slice(None, -2)
WHITE_ADVANTAGE = -2
RISE = -1

#: Each pass goes on from the last, so a few steps in each are enough.
_STEPS = 5
#: A squared error below this is far less than a thousandth of a rating point.
_CLOSE_ENOUGH = 1e-14
#: Before any game, White's advantage is its default give or take 0.05, and the rise is 0 give or take 0.3.
_WHITE_ADVANTAGE_PRECISION = 1 / 0.05**2
_RISE_PRECISION = 1 / 0.3**2
#: A steady pull toward no rise. Without it, chance alone would lift every line in a club of lasting members.
_RISE_RELUCTANCE = 10.0


class Observations(NamedTuple):
    """Each game pulls White's lead with a force of `pull - precision * lead`."""

    pull: Floats
    precision: Floats


class Prior(NamedTuple):
    """The precisions that hold each debut to zero, and each appearance to the player's next."""

    anchors: Floats
    ties: Floats

    @classmethod
    def of(cls, appearances: Appearances, parameters: Parameters) -> "Prior":
        anchors = appearances.is_debut / parameters.spread**2
        return cls(anchors, 1 / (appearances.days_to_next * parameters.variance_per_day))


def first_guess(appearances: Appearances) -> Floats:
    unknowns = np.zeros(len(appearances) + 2)
    unknowns[WHITE_ADVANTAGE] = Parameters.white_advantage
    return unknowns


def leads(appearances: Appearances, unknowns: Floats) -> Floats:
    """White's lead in each game."""
    lead: Floats = unknowns[appearances.white] - unknowns[appearances.black]
    lead += (
        unknowns[WHITE_ADVANTAGE] * appearances.has_colours + unknowns[RISE] * appearances.lead_in_experience
    )
    return lead


class MeansProblem:
    """`chain` is the same problem with every opponent held still, which makes it a good preconditioner."""

    def __init__(self, appearances: Appearances, prior: Prior, games: Observations, chain: Chain) -> None:
        self._appearances = appearances
        self._prior = prior
        self._games = games
        self._chain = chain
        self._advantage_stiffness = _WHITE_ADVANTAGE_PRECISION + dot(games.precision, appearances.has_colours)
        self._rise_stiffness = _RISE_PRECISION + dot(games.precision, appearances.lead_in_experience**2)

    def improved(self, unknowns: Floats) -> Floats:
        """The unknowns after a few steps toward the solution."""
        force = self._shared_out(self._games.pull) - self._resistance(unknowns)
        force[WHITE_ADVANTAGE] += _WHITE_ADVANTAGE_PRECISION * Parameters.white_advantage
        force[RISE] -= _RISE_RELUCTANCE
        # Practice makes nobody worse, so a rise of zero stays put unless the games pull it up.
        rise_may_move = unknowns[RISE] > 0 or force[RISE] > 0
        direction = self._rough_move(force, rise_may_move)
        error = dot(force, direction)
        for _ in range(_STEPS):
            if error < _CLOSE_ENOUGH:
                break
            resistance = self._resistance(direction)
            distance = error / dot(direction, resistance)
            unknowns = unknowns + distance * direction
            force -= distance * resistance
            move = self._rough_move(force, rise_may_move)
            previous_error, error = error, dot(force, move)
            direction = move + error / previous_error * direction
        unknowns[RISE] = max(0.0, unknowns[RISE])
        return unknowns

    def _shared_out(self, forces: Floats) -> Floats:
        """Forces on the games' leads, as forces on the unknowns."""
        on_strengths = self._appearances.totals(forces, -forces)
        on_advantage = dot(forces, self._appearances.has_colours)
        return np.append(on_strengths, [on_advantage, dot(forces, self._appearances.lead_in_experience)])

    def _resistance(self, move: Floats) -> Floats:
        """The force that it takes to move the unknowns this far."""
        force = self._shared_out(self._games.precision * leads(self._appearances, move))
        tension = self._prior.ties * np.diff(move[STRENGTHS])
        on_strengths = force[STRENGTHS]
        on_strengths += self._prior.anchors * move[STRENGTHS]
        on_strengths[:-1] -= tension
        on_strengths[1:] += tension
        force[WHITE_ADVANTAGE] += _WHITE_ADVANTAGE_PRECISION * move[WHITE_ADVANTAGE]
        force[RISE] += _RISE_PRECISION * move[RISE]
        return force

    def _rough_move(self, force: Floats, rise_may_move: bool) -> Floats:
        """How far this force would move each player, the advantage and the rise, if the rest stood still."""
        advantage = force[WHITE_ADVANTAGE] / self._advantage_stiffness
        rise = force[RISE] / self._rise_stiffness if rise_may_move else 0.0
        return np.append(self._chain.means(force[STRENGTHS]), [advantage, rise])
