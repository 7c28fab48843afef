"""One side's problem when it moves: both fleets' choices, and what each is worth to whom."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.ai.appraisal import Appraiser, Worths
from game.ai.arrivals import help_coming
from game.ai.choices import PathChoices, PathGrid
from game.ai.errands import Errands, Urges
from game.ai.exchange import Exchange, Guesses, PosedFleet, both_ways
from game.ai.foresight import with_foresight
from game.battle.course import Course
from game.battle.ship import Ship
from game.tactics.firepower import Firepower
from game.tactics.poses import Whole, clearances
from game.tactics.stakes import Stakes


class Temperament(NamedTuple):
    """How a level weighs its moves."""

    grid: PathGrid
    enemy_grid: PathGrid | None  # None weighs only the enemy's two plain courses
    caution: float  # what a point of harm taken counts for, against a point given
    urges: Urges
    foresight: bool = False  # whether its capital ships plan the moves after this one


# A lead of this many points for each round that is left makes a side this much more careful, or less.
_SAFE_LEAD = 400
_MOST_SWAY = 0.35


class Situation:
    """Some of our ships and some enemies, with the paths of each and an `Appraiser` for each side.

    `fixed` has the courses that some of our ships are known to take, and `also` any more to weigh.
    """

    def __init__(
        self,
        stakes: Stakes,
        ships: Sequence[Ship],
        enemies: Sequence[Ship],
        fixed: Mapping[int, Course],
        temperament: Temperament,
        also: Sequence[Course] = (),
    ) -> None:
        self.stakes = stakes
        self._temperament = temperament
        self.ours = PathChoices(stakes, ships, fixed, temperament.grid, also)
        self.theirs = PathChoices(stakes, enemies, {}, temperament.enemy_grid)
        self.same_scale = np.array([[ship.capital is enemy.capital for ship in ships] for enemy in enemies])
        fleets = _fleet(stakes, self.ours, enemies), _fleet(stakes, self.theirs, ships)
        self._views = both_ways(*fleets, self.same_scale, stakes.snapshot, clearances(ships, enemies))
        ease = stakes.lead(ships[0].side) + help_coming(stakes, ships[0].side)
        sway = _MOST_SWAY * math.tanh(ease / _SAFE_LEAD / math.sqrt(stakes.rounds_left + 1))
        errands = self._errands(self.ours, self.theirs, self._views[0])
        if temperament.foresight:
            errands.each = with_foresight(stakes, self.ours, self.theirs, self._views[0], errands.each)
        self.us = Appraiser(stakes, self.ours, self.theirs, self._views, errands, temperament.caution * math.exp(sway))

    @cached_property
    def them(self) -> Appraiser:
        """The enemy, who is taken to count harm given and taken alike."""
        ours, theirs = self._views
        errands = self._errands(self.theirs, self.ours, theirs)
        return Appraiser(self.stakes, self.theirs, self.ours, (theirs, ours), errands, 1.0)

    def _errands(self, ours: PathChoices, theirs: PathChoices, view: Exchange) -> Errands:
        return Errands(self.stakes, ours, theirs, view.ours.firepower, view.theirs.firepower, self._temperament.urges)


def _fleet(stakes: Stakes, choices: PathChoices, targets: Sequence[Ship]) -> PosedFleet:
    can_fire = ~choices.flat_out & choices.armed[:, None]
    return PosedFleet(choices.poses, can_fire, choices.cover, Firepower(stakes, choices.ships, targets))


def plain_plots(exchange: Exchange, choices: PathChoices, guesses: int = 2) -> Guesses:
    """Guesses that a fleet holds its course or closes on the enemy, by turns, with its shields to the nearest.

    The exchange is as that fleet sees it.
    """
    path = np.minimum(np.arange(guesses) % 2, [[len(paths) - 1] for paths in choices.paths])
    return _with_usual_orders(exchange, choices, path)


def closing_plot(exchange: Exchange, choices: PathChoices) -> Guesses:
    """The guess that a whole fleet closes on the nearest enemy."""
    return _with_usual_orders(exchange, choices, _each_on_path(choices, 1))


def creeping_plot(exchange: Exchange, choices: PathChoices) -> Guesses:
    """The guess that a fleet slows down and turns toward the nearest enemy."""
    return _with_usual_orders(exchange, choices, _each_on_path(choices, 2))


def _each_on_path(choices: PathChoices, place: int) -> Whole:
    """One guess that has each ship on the path at this place, or on its last if it has fewer."""
    return np.array([[min(place, len(paths) - 1)] for paths in choices.paths])


def _with_usual_orders(exchange: Exchange, choices: PathChoices, path: Whole) -> Guesses:
    ships = np.arange(len(choices.ships))[:, None]
    nearest_enemy = exchange.seen.distance[:, 0, ships, path].argmin(axis=0)
    arc = exchange.seen.our_arc[nearest_enemy, 0, ships, path]
    stance = np.where(choices.allowed[choices.first_stance[:, None], ships, path], choices.first_stance[:, None], 0)
    return Guesses(path, stance, arc)


def settle(ours: Guesses, worths_of: Callable[[slice, Guesses], Worths], choices: PathChoices) -> Guesses:
    """Our ships choose one by one, each counting on those before it. Every guess that it returns is the same plot."""
    ours = Guesses(*(array.copy() for array in ours))
    # The ships that matter most choose first.
    for row in np.argsort(-choices.stakes, kind="stable"):
        if choices.settled[row]:
            continue
        worths = worths_of(slice(row, row + 1), ours)
        stance, _, path = np.unravel_index(worths.points.argmax(), worths.points.shape)
        ours.path[row] = path
        ours.stance[row] = stance
        ours.arc[row] = worths.arc[stance, 0, path]
    return ours
