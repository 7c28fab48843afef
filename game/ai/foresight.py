"""What a capital ship's move is worth for the moves that it leaves open.

A ship that turns 30° a round has decided long before whether it will cross a stern or drift off the ground. So each
path is flown on by every pair of further moves, against enemies that steer for it or run for their edge, and is
worth the best of them. Arrays are as [enemy's habit, path, further moves].
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.choices import PathChoices, heading_out
from game.ai.errands import Errand, Task
from game.ai.exchange import Exchange
from game.ai.handling import Handling, handling_of
from game.ai.station_keeping import rounds_outside, share_outside
from game.rules.geometry import Point
from game.rules.movement import Stance, speed_limit
from game.rules.scoring import Ground
from game.tactics.best_shots import nearest
from game.tactics.firepower import behind_shields
from game.tactics.poses import Poses, Reals, arc_of, paired_sightings, poses_of
from game.tactics.stakes import Stakes

_FURTHER_MOVES = 2
_MOST_ENEMIES = 3
# Each further move is hard to port, straight on or hard to starboard, as slowly or as fast as may be.
_TURNS, _SPEEDS = np.array([(turn, speed) for turn in (-180.0, 0.0, 180.0) for speed in (0.0, np.inf)]).T
# An enemy either keeps to the ground and creeps round toward us, or charges.
_CHARGES = np.array([False, True])[:, None, None]
_HABITS = np.array([0.6, 0.4])[:, None, None]
# One that keeps to the ground makes for it until it is this far inside. With no ground, it closes to this distance.
_WELL_INSIDE = 3
_STANDOFF = 10
# With its goal further off the bow than this, it slows down to turn.
_FAR_OFF_THE_BOW = 60

# The chances that our shields face a volley, that the enemy's do, and that they do if we have kept to one arc of it.
_OUR_COVER = 0.7
_THEIR_COVER = 0.6
_THEIR_COVER_OF_ONE_ARC = 0.9
# What a point of fire counts for in the next round, and how much of that is left a round later.
_FIRE = 0.45
_FADING = 0.8
# The share of the fire at any other target that is added to the fire at the best.
_SECOND_TARGETS = 0.3
# What a point of ground counts for in those rounds, and after them. Ground is certain, and any lead wins.
_GROUND = 3.1
_LATER_GROUND = 2.7
# How much of an errand's own rough reckoning is kept beside this one.
_ERRAND = 0.4
# Distance counts only beyond so many units, in choosing which enemies matter.
_NEAR = 10


class _Opponent(NamedTuple):
    column: int  # its place among the enemies
    handling: Handling
    poses: Poses
    lure: Point  # from our ship to the one of ours that it steers for
    heading_out: int | None  # if it is running for an edge instead


def with_foresight(
    stakes: Stakes, ours: PathChoices, theirs: PathChoices, exchange: Exchange, errands: list[Errand]
) -> list[Errand]:
    """The errands, with each path of an attacking capital ship worth what it leads to."""
    foreseen = list(errands)
    for row, (ship, errand) in enumerate(zip(ours.ships, errands, strict=True)):
        if ship.capital and errand.task is Task.ATTACK and errand.quarry and errand.in_the_clear:
            worth = _Lookahead(stakes, ours, theirs, exchange, row, errand).best_ends()
            foreseen[row] = errand._replace(worth=_ERRAND * errand.worth + worth)
    return foreseen


class _Lookahead:
    """The next rounds of one ship."""

    def __init__(
        self, stakes: Stakes, ours: PathChoices, theirs: PathChoices, exchange: Exchange, row: int, errand: Errand
    ) -> None:
        self._stakes = stakes
        self._ours = ours
        self._theirs = theirs
        self._row = row
        self._out = exchange.ours.firepower
        self._back = exchange.theirs.firepower
        self._ground = errand.ground
        self._ground_points = errand.ground_points
        self._ship = ours.ships[row]
        self._capitals = [ship for ship in ours.ships if ship.capital]

    def best_ends(self) -> Reals:
        """For each path, the worth of the best further moves from its end."""
        handling = handling_of(self._ship)
        rounds_left = self._stakes.rounds_left
        ground = self._ground
        poses = self._ours.poses.each(lambda array: array[self._row][None, :, None])
        opponents = self._opponents()
        points = np.zeros(poses.x.shape)
        for ahead in range(min(_FURTHER_MOVES, rounds_left)):
            ends = poses.x.shape[-1]
            before = poses.each(_branched)
            poses = handling.steered(before, np.tile(_TURNS, ends), np.tile(_SPEEDS, ends))
            opponents = [self._moved(each._replace(poses=each.poses.each(_branched)), before) for each in opponents]
            points = _branched(points) + _FIRE * _FADING**ahead * self._fire(before, poses, opponents)
            if ground:
                points -= _GROUND * self._ground_points * share_outside(poses.apart(*ground.position), ground.radius)
        if ground and rounds_left > _FURTHER_MOVES:
            later = rounds_outside(handling, poses, ground, rounds_left - _FURTHER_MOVES)
            points -= _LATER_GROUND * self._ground_points * later
        return np.asarray(points[0].max(axis=1))

    def _opponents(self) -> list[_Opponent]:
        """The enemy capital ships that matter most to this one, at the end of this round's move."""
        ship = self._ship
        row = self._row
        enemies = self._theirs.ships
        fire = self._out.typical[row].max(axis=1) + self._back.typical[:, row].max(axis=1)
        matter = fire / (_NEAR + poses_of(enemies).apart(*ship.position)[:, 0])
        columns = [int(each) for each in np.argsort(-matter, kind="stable") if matter[each] and enemies[each].capital]
        here = poses_of([ship]).each(lambda array: array[None])
        opponents = []
        for column in columns[:_MOST_ENEMIES]:
            enemy = enemies[column]
            (wanted,) = nearest(enemy, self._capitals, 1)
            lure = wanted.position.x - ship.position.x, wanted.position.y - ship.position.y
            there = poses_of([enemy]).each(lambda array: array[None])
            opponent = _Opponent(column, handling_of(enemy), there, lure, heading_out(self._stakes, enemy))
            opponents.append(opponent if enemy.helm.moved else self._moved(opponent, here))
        return opponents

    def _moved(self, opponent: _Opponent, ours: Poses) -> _Opponent:
        """An enemy after one more move, made on seeing our ship at these poses."""
        if opponent.heading_out is not None:
            return opponent._replace(poses=_fled(opponent, opponent.heading_out))
        east, north = opponent.lure
        turn, speed = _by_habit(opponent.poses, ours.x + east, ours.y + north, self._ground)
        return opponent._replace(poses=opponent.handling.steered(opponent.poses, turn, speed))

    def _fire(self, before: Poses, poses: Poses, opponents: list[_Opponent]) -> Reals | float:
        """The harm that the ship gives at these poses, less its share of what the enemy could."""
        if not opponents:
            return 0.0
        rules = self._stakes.snapshot.rules
        terrain = self._stakes.snapshot.map.terrain
        given = []
        taken = []
        for column, _, theirs, *_ in opponents:
            seen = paired_sightings(poses, theirs, np.True_, terrain, rules, rules.clearance)
            same_arc = seen.their_arc == arc_of(theirs.off_the_bow(before.x, before.y))
            bare, shielded = self._out.harm_of_one(self._row, column, seen, theirs.speed)
            their_cover = np.where(same_arc, _THEIR_COVER_OF_ONE_ARC, _THEIR_COVER)
            given.append(behind_shields(bare, shielded, their_cover))
            bare, shielded = self._back.harm_of_one(column, self._row, seen.mirrored(), poses.speed)
            taken.append(behind_shields(bare, shielded, _OUR_COVER))
        best = np.max(given, axis=0)
        balance = best + _SECOND_TARGETS * (sum(given) - best) - sum(taken) / len(self._capitals)
        return np.asarray((balance * _HABITS).sum(axis=0, keepdims=True))


def _branched(array: NDArray[Any]) -> NDArray[Any]:
    """An array with each end repeated, once for every further move."""
    return np.repeat(array, len(_TURNS), axis=-1)


def _fled(fugitive: _Opponent, heading: float) -> Poses:
    """A fugitive after one more move toward its edge. Where another enemy would charge, it flies flat out."""
    handling = fugitive.handling
    turn = np.asarray((heading - fugitive.poses.heading + 180) % 360 - 180, float)
    flat_out = speed_limit(handling.top_speed, Stance.FLAT_OUT)
    speed = np.where(_CHARGES, flat_out, handling.top_speed)
    return handling._replace(top_speed=flat_out).steered(fugitive.poses, turn, speed)


def _by_habit(poses: Poses, x: Reals, y: Reals, ground: Ground | None) -> tuple[Reals, Reals]:
    """The turn and the speed that an enemy wants, with our ship at this point."""
    turn = poses.off_the_bow(x, y)
    apart = poses.apart(x, y)
    speed = np.where(_CHARGES, apart, 0 if ground else apart - _STANDOFF)
    if ground:
        to_go = poses.apart(*ground.position)
        making_for_it = (to_go > ground.radius - _WELL_INSIDE) & ~_CHARGES
        turn = np.where(making_for_it, poses.off_the_bow(*ground.position), turn)
        speed = np.where(making_for_it, to_go, speed)
    return turn, np.where(np.abs(turn) > _FAR_OFF_THE_BOW, 0, speed)
