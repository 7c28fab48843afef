"""What each move of a ship is worth to its side, in points, against guesses at every other ship's.

The axes of arrays are named as in `game.ai.exchange`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.choices import PathChoices
from game.ai.errands import Errands
from game.ai.exchange import Exchange, Guesses, PlotMix
from game.ai.prizes import prize_in, taking_range
from game.battle.score import ground_in_play
from game.rules.geometry import ARCS
from game.rules.scoring import HOLDING_ODDS, Ground
from game.rules.strain import strain_after
from game.tactics.dice_tables import Floats
from game.tactics.firepower import FIRING_STANCES, STANCES
from game.tactics.poses import Flags, Reals, Whole
from game.tactics.stakes import Stakes

# What a point of strain costs, as a share of what evading saves a ship in this round, and of its stake.
_STRAIN_SHARE = 0.12
_STRAIN_STAKE = 0.004
# Other things being equal, a ship flies steady.
_FUSS = 1e-4
# How much of its own fire a ship loses when it is put out of the fight, since it may be hit before its turn.
_SILENCED = 0.4
# What it costs to crowd a friend, who would make it sheer off, as a share of a ship's stake.
_CROWDING = 0.03
# What it costs to head at right angles to the ships that it could fire with, in rounds of its fire.
_STRAGGLING = 0.25
# A point for ground counts for more than a point of expected harm, since it is certain and most battles are close.
_SURE_POINTS = 2.0


class Worths(NamedTuple):
    """What each move is worth, as [stance, s, p]. A move that is not allowed is worth minus infinity."""

    points: Reals
    arc: Whole  # where its shields do most good


class Appraiser:
    """Weighs one side's moves."""

    def __init__(
        self,
        stakes: Stakes,
        ours: PathChoices,
        theirs: PathChoices,
        views: tuple[Exchange, Exchange],
        errands: Errands,
        caution: float,
    ) -> None:
        snapshot = stakes.snapshot
        self.ours = ours
        self.theirs = theirs
        self.errands = errands
        self.caution = caution
        self.exchange, self.their_exchange = views
        self._rules = snapshot.rules
        self._rounds_left = stakes.rounds_left
        # All that a path is worth but for this round, as [s, p].
        self.prospects = np.array([errand.worth for errand in errands.each]) - ours.risks
        self.grounds = ground_in_play(snapshot.map, snapshot.rules)
        self._in_ground = [_could_hold(each, self.grounds) for each in (ours, theirs)]
        self.prizes = self._prizes_at_stake(stakes)
        self.strain = self._strain_gained()

    def _prizes_at_stake(self, stakes: Stakes) -> list[tuple[Reals, Reals]]:
        """What each pair in taking range is worth and that range, as [e, s]: with us as captors, and as prizes."""
        ours = self.ours.ships
        theirs = self.theirs.ships
        snapshot = stakes.snapshot
        found = []
        if any(enemy.helpless or enemy.crippled for enemy in theirs):
            points = [[prize_in(stakes, ship, enemy) for ship in ours] for enemy in theirs]
            ranges = [[taking_range(snapshot, enemy)] * len(ours) for enemy in theirs]
            found.append((np.array(points), np.array(ranges)))
        if any(ship.helpless or ship.crippled for ship in ours):
            points = [[-prize_in(stakes, enemy, ship) for ship in ours] for enemy in theirs]
            ranges = [[taking_range(snapshot, ship) for ship in ours]] * len(theirs)
            found.append((np.array(points), np.array(ranges)))
        return found

    def _strain_gained(self) -> Reals:
        """The strain that each stance leaves a ship with, beyond flying steady, as [stance, s, 1]."""
        limit = self._rules.strain_limit if self._rounds_left else 0
        after = np.array(
            [[strain_after(ship.strain.points, stance, limit) for ship in self.ours.ships] for stance in STANCES]
        )
        return np.asarray((after - after[0])[:, :, None].astype(float))

    def worths(self, ships: slice, ours: Guesses, mix: PlotMix) -> Worths:
        """The worth of each move of these ships, with all other ships as guessed. Our guesses pair with the mix's."""
        exchange = self.exchange
        theirs = mix.plots
        fire = exchange.fire(ours, theirs)
        their_fire = self.their_exchange.fire(theirs, ours)
        incoming = exchange.incoming(ships, theirs)
        given = _expected(exchange.given(ships, exchange.outgoing(ships, theirs, fire), fire, incoming.struck), mix)
        taken = _expected(exchange.taken(ships, incoming, their_fire), mix)
        left = exchange.theirs.firepower.left[ships, None]
        given = given * (1 - _SILENCED * taken.min(axis=0)[:FIRING_STANCES] / left)
        return self.with_all_else(ships, ours, mix, given, taken, incoming.struck)

    def with_all_else(
        self, ships: slice, ours: Guesses, mix: PlotMix, given: Floats, taken: Floats, struck: Whole
    ) -> Worths:
        """The worths of moves that give [firing stance, s, p] and take [arc ordered, stance, s, p] so much."""
        # With nothing to fear, shields face the nearest enemy.
        nearest_enemy = self.exchange.seen.distance[:, 0, ships].argmin(axis=0)
        facing = np.take_along_axis(struck[:, 0], nearest_enemy[None], 0)
        faces_it = np.arange(len(ARCS))[:, None, None] == facing
        arc = (taken - _FUSS * faces_it[:, None]).argmin(axis=0)
        taken = taken.min(axis=0)

        points = self.prospects[ships] + self._beside_the_fire(ships, ours, mix) - self.caution * taken
        points[:FIRING_STANCES] += given
        if self.grounds:
            points[:FIRING_STANCES] += _SURE_POINTS * self._ground_gained(ships, ours, mix)
        saved = (taken[0] - taken[1]).mean(axis=1, keepdims=True)
        points -= self.strain[:, ships] * (_STRAIN_SHARE * saved + _STRAIN_STAKE * self.ours.stakes[ships, None])
        points[1:] -= _FUSS
        return Worths(np.where(self.ours.allowed[:, ships], points, -np.inf), arc)

    def _beside_the_fire(self, ships: slice, ours: Guesses, mix: PlotMix) -> Reals:
        """What prizes and crowding add to each path, as [s, p]."""
        worth = np.zeros(self.prospects[ships].shape)
        if self.prizes:
            paths = mix.plots.path
            apart = self.exchange.seen.distance[np.arange(len(paths))[:, None], paths, ships]
        for points, ranges in self.prizes:
            at_stake = np.where(apart <= ranges[:, None, ships, None], points[:, None, ships, None], 0)
            worth += _expected(at_stake.max(axis=0) + at_stake.min(axis=0), mix)
        if self._rules.clearance and len(self.ours.ships) > 1:
            friends = self.ours.poses.each(lambda array: np.take_along_axis(array, ours.path, 1)[:, :, None, None])
            close = self.ours.poses.each(lambda array: array[ships]).apart(friends.x, friends.y) < self._rules.clearance
            others = ~np.eye(len(close), dtype=bool)[:, None, ships, None]
            crowded = np.asarray((close & others).any(axis=0))
            worth -= _CROWDING * self.ours.stakes[ships, None] * _expected(crowded, mix)
        return worth - self._straggling(ships, ours, mix)

    def _straggling(self, ships: slice, ours: Guesses, mix: PlotMix) -> Reals | float:
        """What it costs to head away from the ships that it could combine its fire with, as [s, p]."""
        power = self.exchange.ours.firepower
        mates = power.mates[:, ships] & ~power.one_battery[ships]
        if not mates.any() or not self._rounds_left:
            return 0.0
        headings = self.ours.poses.heading
        apart = np.radians(headings[ships] - np.take_along_axis(headings, ours.path, 1)[:, :, None, None])
        straggling = (_expected(1 - np.cos(apart), mix) * mates[:, :, None]).sum(axis=0)
        fire = power.typical[ships].max(axis=(1, 2)) / np.maximum(1, mates.sum(axis=0))
        return np.asarray(_STRAGGLING * fire[:, None] * straggling)

    def _ground_gained(self, ships: slice, ours: Guesses, mix: PlotMix) -> Reals:
        """What a ship that can fire adds to this round's score for ground, as [s, p]."""
        our_stakes = _stakes_in(self._in_ground[0], ours, self.ours)
        their_stakes = _stakes_in(self._in_ground[1], mix.plots, self.theirs)
        friends = our_stakes.sum(axis=1, keepdims=True) - our_stakes[:, ships]
        enemies = their_stakes.sum(axis=1, keepdims=True)
        swing = _control(friends + self.ours.stakes[ships, None], enemies) - _control(friends, enemies)
        points = np.array([[ground.points] for ground in self.grounds]) * (swing @ mix.chances)
        return np.asarray((points[:, :, None] * self._in_ground[0][:, ships]).sum(axis=0))


def _expected(by_guess: NDArray[Any], mix: PlotMix) -> Floats:
    """The mean over a mix of an array that is as [..., g, s, p]."""
    *others, guesses, ships, paths = by_guess.shape
    return np.asarray(mix.chances @ by_guess.reshape(*others, guesses, -1)).reshape(*others, ships, paths)


def _could_hold(choices: PathChoices, grounds: Sequence[Ground]) -> Flags:
    """Whether each path would count toward holding each piece of ground, as [ground, ship, path]."""
    able = (choices.poses.speed > 0) & ~choices.flat_out & choices.armed[:, None]
    return np.array([able & (choices.poses.apart(*ground.position) <= ground.radius) for ground in grounds])


def _stakes_in(could_hold: Flags, guesses: Guesses, choices: PathChoices) -> Floats:
    """The stake that each ship would have in each piece of ground, as [ground, ship, guess]."""
    inside = np.take_along_axis(could_hold, guesses.path[None], 2)
    return np.asarray(inside * (guesses.stance < FIRING_STANCES) * choices.stakes[:, None])


def _control(ours: Floats, theirs: Floats) -> Reals:
    """From 1 for ground that we hold to -1 for the enemy's. It rises between, so that ships arrive together."""
    holding = np.where((ours > 0) & (ours >= HOLDING_ODDS * theirs), 1, 0)
    losing = np.where((theirs > 0) & (theirs >= HOLDING_ODDS * ours), 1, 0)
    return np.asarray((holding - losing + (ours - theirs) / (ours + theirs + 1)) / 2)
