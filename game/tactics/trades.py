"""The trade of fire that a ship can expect from each part of its reach. It shades the fan, and is never a figure."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.battle.components import Helm
from game.battle.courses import speeds, turn_limit
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import ARCS
from game.rules.movement import FIRING, Stance
from game.rules.shields import Split
from game.tactics.best_shots import nearest
from game.tactics.firepower import OWN_STANCE_STEP, STANCES, TARGET_STANCE_STEP, Firepower, behind_shields
from game.tactics.flights import survives
from game.tactics.forecast import ready_to_fire
from game.tactics.poses import Flags, Poses, Reals, Sightings, Whole, clearances, poses_of, sightings
from game.tactics.stakes import Stakes

_ENEMIES_WEIGHED = 12
_SHIPS_WEIGHED = 4
_TURNS_EACH_WAY = 20
_MOST_SPEEDS = 24
# Where an enemy is tried, as shares of its greatest turn and of the way from its least speed to its greatest.
_SAMPLE_TURNS = np.linspace(-1, 1, 7)
_SAMPLE_SPEEDS = np.linspace(0, 1, 3)


class Trades(NamedTuple):
    """The harm expected in a round, in points, as [speed, turn]."""

    turns: Whole
    speeds: Whole
    give: Reals
    take: Reals
    flyable: Flags


def _spread(least: int, greatest: int, most: int) -> Whole:
    # np.unique would import numpy.ma, in the first frame of a battle.
    return np.array(sorted(set(np.linspace(least, greatest, most).round().tolist())), np.intp)


def _stance_place(stance: Stance) -> int:
    return STANCES.index(stance) if stance in STANCES else 0


def _share_on(split: Split) -> Reals:
    """The share of a ship's shields on each arc."""
    return np.array([split.at(arc) / max(1, split.total) for arc in ARCS])


class Formation:
    """Ships that are steered as one, the leader first. A large one is judged by a few ships from across it."""

    def __init__(self, stakes: Stakes, ships: Sequence[Ship]) -> None:
        self._map = stakes.snapshot.map
        self._lead = ships[0]
        weighed = [ships[place] for place in _spread(0, len(ships) - 1, _SHIPS_WEIGHED)]
        self._traders = [_Trader(stakes, ship, [mate for mate in ships if mate is not ship]) for ship in weighed]

    def trades(self, stance: Stance, split: Split | None, after: Snapshot, at_worst: bool) -> Trades:
        """The mean of its ships' trades, for each of the leader's courses.

        `after` has the enemy where it is supposed to end. `split` is the leader's, and any other shields face the
        greatest threat. `at_worst`, a ship takes what each enemy could give from the best of a spread of its courses.
        """
        lead = self._lead
        limit = turn_limit(lead, stance)
        allowed = speeds(lead, stance)
        turns = _spread(-limit, limit, 2 * _TURNS_EACH_WAY + 1)
        paces = _spread(allowed[0], allowed[-1], _MOST_SPEEDS)
        turn, speed = (axis.ravel() for axis in np.meshgrid(turns, paces))
        harms = [
            trader.harms(lead.velocity.heading + turn, speed, stance, None if place else split, after, at_worst)
            for place, trader in enumerate(self._traders)
        ]
        shape = len(paces), len(turns)
        give, take = np.mean(harms, axis=0).reshape(2, *shape)
        return Trades(turns, paces, give, take, survives(self._map, lead, turn, speed).reshape(shape))


class _Trader:
    """One ship against the nearest enemies. Its `mates` are taken to join its fire."""

    def __init__(self, stakes: Stakes, ship: Ship, mates: Sequence[Ship]) -> None:
        self._snapshot = stakes.snapshot
        self._ship = ship
        self._enemies = nearest(ship, stakes.snapshot.enemies(ship.side), _ENEMIES_WEIGHED)
        self._ours = Firepower(stakes, [ship, *mates], self._enemies)
        self._theirs = Firepower(stakes, self._enemies, [ship])

    def harms(
        self, heading: Whole, speed: Whole, stance: Stance, split: Split | None, after: Snapshot, at_worst: bool
    ) -> tuple[Reals, Reals]:
        """What it gives and what it takes, if it comes as near as it can to each of these headings and speeds."""
        ship = self._ship
        enemies = [after.ships[enemy.id] for enemy in self._enemies]
        if not speeds(ship, stance):
            stance = Stance.STEADY
        limit = turn_limit(ship, stance)
        allowed = speeds(ship, stance)
        turn = np.clip((heading - ship.velocity.heading + 180) % 360 - 180, -limit, limit)
        ours = poses_of([ship]).flown(turn, np.clip(speed, allowed[0], allowed[-1]))
        seen = self._sightings(ours, poses_of(enemies))
        give = self._give(stance, seen, enemies)
        if at_worst:
            seen = self._sightings(ours, self._spread_of_courses(enemies))
            enemies = [each if each.helm.moved else each._replace(helm=Helm()) for each in self._enemies]
        return give, self._take(stance, split, seen, ours, enemies)

    def _sightings(self, ours: Poses, theirs: Poses) -> Sightings:
        ship, snapshot = self._ship, self._snapshot
        same_scale = np.array([[enemy.capital == ship.capital] for enemy in self._enemies])
        least_apart = clearances([ship], self._enemies)
        return sightings(ours, theirs, same_scale, snapshot.map.terrain, snapshot.rules, least_apart)

    def _spread_of_courses(self, supposed: Sequence[Ship]) -> Poses:
        """Each enemy where it is supposed to end, and at the ends of a few other courses if it has yet to move."""
        rows = []
        for enemy, there in zip(self._enemies, supposed, strict=True):
            allowed = speeds(enemy, Stance.STEADY)
            turns = (_SAMPLE_TURNS * turn_limit(enemy, Stance.STEADY)).round().astype(np.intp)
            paces = (allowed[0] + _SAMPLE_SPEEDS * (len(allowed) - 1)).round().astype(np.intp)
            tried = poses_of([enemy]).flown(*(axis.ravel() for axis in np.meshgrid(turns, paces)))
            row = np.concatenate([poses_of([there]), tried], axis=2)[:, 0]
            rows.append(np.broadcast_to(row[:, :1], row.shape) if enemy.helm.moved else row)
        x, y, heading, speed = np.stack(rows, axis=1)
        return Poses(x, y, heading.astype(np.intp), speed.astype(np.intp))

    def _give(self, stance: Stance, seen: Sightings, enemies: Sequence[Ship]) -> Reals:
        """The harm of its fire at the best target, which keeps its shields as they are unless it has ordered others."""
        power = self._ours
        if stance not in FIRING:
            return np.zeros(seen.distance.shape[-1])
        places = power.places(seen, poses_of(enemies).speed)[:, :, :, :1]
        stances = np.array([_stance_place(enemy.helm.stance) for enemy in enemies])[:, None, None, None, None]
        massed = power.massed_steps(np.array(0), power.mates[0].sum())
        places = places + massed + OWN_STANCE_STEP * _stance_place(stance) + TARGET_STANCE_STEP * stances
        bare, shielded = (harm[:, 0, 0] for harm in power.harm(places, power.one_battery[:1, None]))
        shares = np.array([_share_on(enemy.tasks.split or enemy.shields.split) for enemy in enemies])
        met = np.take_along_axis(shares, seen.their_arc[:, 0, 0], axis=1)
        points = np.minimum(behind_shields(bare, shielded, met) * power.stakes[:, None], power.left[:, None])
        return np.asarray(points[[enemy.present for enemy in enemies]].max(axis=0, initial=0))

    def _take(
        self, stance: Stance, split: Split | None, seen: Sightings, ours: Poses, enemies: Sequence[Ship]
    ) -> Reals:
        """The harm of all their fire, if it were all at this ship."""
        power = self._theirs
        theirs = seen.reversed()
        stances = [ready_to_fire(enemy).helm.stance for enemy in enemies]
        fires = np.array([each in FIRING and enemy.present for each, enemy in zip(stances, enemies, strict=True)])
        steps = power.massed_steps(np.arange(len(enemies)), power.mates.sum(axis=1))
        steps = steps + OWN_STANCE_STEP * np.array([each is Stance.EVASIVE for each in stances])
        places = power.places(theirs, ours.speed) + steps[:, None] + TARGET_STANCE_STEP * _stance_place(stance)
        bare, shielded = (harm[0] * fires[:, None] for harm in power.harm(places, power.one_battery[:, None]))
        struck = theirs.their_arc[0]
        settings = [_share_on(split)] if split else np.eye(len(ARCS))
        harms = [behind_shields(bare, shielded, each[struck]).max(axis=2).sum(axis=1) for each in settings]
        return np.asarray(np.min(harms, axis=0) * power.stakes[0])
