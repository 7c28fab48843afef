"""What each ship is trying to do beyond this round, and what ending a move at each pose is worth to that."""

import math
from collections.abc import Sequence
from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from game.ai.arrivals import danger_of_arrivals
from game.ai.choices import PathChoices, heading_out, way_out
from game.ai.handling import handling_of
from game.ai.homing import home_of, pull_of_home
from game.ai.prizes import prize_in, taking_range
from game.ai.station_keeping import rounds_outside
from game.ai.wells import must_fight_free, pull_of_wells
from game.battle.courses import turn_limit
from game.battle.score import ground_in_play
from game.battle.ship import Ship
from game.content.specs import Goal
from game.rules.geometry import ARC_BEARING, ARCS, HALF_ARC, Edge, Point, ahead, edge_crossed
from game.rules.movement import Stance
from game.rules.scoring import FLEET_STAKE, Ground
from game.rules.ship_damage import Drive
from game.tactics.firepower import Firepower
from game.tactics.poses import Poses, Reals
from game.tactics.stakes import Stakes

# A ship that must last or get away runs when it can give less than this for each point that it takes.
_HOPELESS_ODDS = 0.1
# What a round's delay costs a ship that is chasing an objective, in rounds of its fire, and one that must escape.
_HASTE_WHEN_PRESSED = 0.45
_ESCAPE_DELAY = 0.12
_TRIES_NEEDED = 1.5  # rounds of fire that an objective is taken to need
_WELL_WITHIN = 0.5  # of a range or a radius
# A prize is worth closing on as if it were this many rounds of fire at it.
_PRIZE_ROUNDS = 3
# In choosing a quarry, so many rounds are added to the way to each, so that nearness is not everything.
_ROUNDS_OF_FIGHTING = 3
# An arc is as good as a ship's best if it has this share of its fire.
_GOOD_ARC = 0.8
# With so many rounds still to go, a ship points its bow at its goal. Nearer, it begins to bring its guns round.
_BOW_ON_BEYOND = 1.5
# Any ship is taken to turn at least so many degrees a round.
_LEAST_TURN = 10
# A capital ship, which turns wide, steers for where its quarry will be after so many rounds of running for its edge.
_LEAD_ON_A_FUGITIVE = 2
# How a capital ship's rounds off the ground are reckoned: in part by flying them, and in part by its distance.
_BY_FLYING = 0.8
_BY_DISTANCE = 0.25


class Task(StrEnum):
    ATTACK = "attack"
    TAKE = "take"  # a prize
    KEEP_AWAY = "keep-away"
    LEAVE = "leave"  # by the objective's edge
    RETURN = "return"  # to the carrier that is its quarry


class Errand(NamedTuple):
    """What one ship is about, and what each of its paths is worth to that."""

    task: Task
    quarry: Ship | None
    ground: Ground | None  # that it makes for as well
    worth: Reals  # of each path, in points
    ground_points: float = 0.0  # its share of what that ground scores in a round
    in_the_clear: bool = False  # no planet or asteroids lie between it and where it is bound


class Urges(NamedTuple):
    """What a round's delay costs: in reaching the enemy, as a share of a round's fire; and in reaching ground."""

    haste: float
    ground: float


class Errands:
    """The errands of one side's ships. `theirs` has the enemies at their expected poses first."""

    def __init__(
        self, stakes: Stakes, ours: PathChoices, theirs: PathChoices, out: Firepower, back: Firepower, urges: Urges
    ) -> None:
        self._stakes = stakes
        self._snapshot = stakes.snapshot
        self._urges = urges
        self._ours = ours
        self._theirs = theirs
        self._out = out
        self._threats = back.typical.max(axis=2).T  # as [our ship, enemy]
        self._reaches = back.reach
        expected = theirs.poses.each(lambda array: array[:, 0])
        self._enemies = expected.straight_on(expected.speed // 2)
        self._grounds = ground_in_play(self._snapshot.map, self._snapshot.rules) if stakes.rounds_left else ()
        self._bound_for = [0.0] * len(self._grounds)  # the stake that is making for each
        self.each = [self._errand(row, ship) for row, ship in enumerate(ours.ships)]
        for row, (ship, errand) in enumerate(zip(ours.ships, self.each, strict=True)):
            poses = ours.poses.each(itemgetter(row))
            errand.worth[:] += pull_of_wells(self._snapshot, ship, poses) - danger_of_arrivals(stakes, ship, poses)

    def _errand(self, row: int, ship: Ship) -> Errand:
        poses = self._ours.poses.each(lambda array: array[row])
        if len(self._ours.paths[row]) == 1 or not self._stakes.rounds_left:
            return Errand(Task.ATTACK, None, None, self._escaped(ship, poses))
        if edge := way_out(self._stakes, ship):
            return Errand(Task.LEAVE, None, None, self._leaving(row, ship, poses, edge))
        if carrier := home_of(self._stakes, ship):
            return Errand(Task.RETURN, carrier, None, pull_of_home(self._stakes, ship, carrier, poses))

        gains = self._out.typical[row].max(axis=1)
        prizes = np.array([prize_in(self._stakes, ship, enemy) for enemy in self._theirs.ships]) / _PRIZE_ROUNDS
        gaps = np.maximum(0, self._enemies.apart(*ship.position) - self._out.best_range[row])
        appeal = np.maximum(gains, prizes) / (_ROUNDS_OF_FIGHTING + gaps / max(1, ship.top_speed))
        column = int(appeal.argmax())
        gain = float(max(gains[column], prizes[column]))
        quarry = self._theirs.ships[column]
        if self._should_keep_away(row, ship, gain):
            return Errand(Task.KEEP_AWAY, None, None, self._distance_kept(row, ship, poses))

        ground, ground_points = self._ground_for(row, ship)
        goal = ground.position if ground else quarry.position
        in_the_clear = self._ours.navigators[row].waypoint(goal) == goal
        worth = np.zeros(len(poses.x))
        if ground:
            # Ground that changes hands counts twice.
            worth -= self._urges.ground * 2 * ground_points * self._rounds_off(row, ship, poses, ground, in_the_clear)
        taking = bool(prizes[column] > gains[column])
        worth -= self._cost_of_delay(column, gain, taking) * self._rounds_to_engage(row, ship, poses, column, taking)
        return Errand(Task.TAKE if taking else Task.ATTACK, quarry, ground, worth, ground_points, in_the_clear)

    def _cost_of_delay(self, column: int, gain: float, taking: bool) -> float:
        """What it costs a ship to reach its quarry a round later, if a round of its fire would gain so much."""
        quarry = self._theirs.ships[column]
        if taking or self._stakes.naming(quarry.side, quarry):
            return gain * _HASTE_WHEN_PRESSED
        if self._stakes.objective_on(quarry) is None:
            return gain * self._urges.haste
        # An objective is won only once, and this one will still be there. A late fleet loses just one of its tries.
        share = float(self._out.left[column]) / len(self._ours.ships)
        return min(gain * _HASTE_WHEN_PRESSED, _TRIES_NEEDED * share / self._stakes.rounds_left)

    def _should_keep_away(self, row: int, ship: Ship, gain: float) -> bool:
        objective = self._stakes.naming(ship.side, ship)
        if objective is None:
            return ship.crippled or not ship.working_guns or not (gain or self._grounds)
        can_jump = objective.goal is Goal.ESCAPE and ship.hyperdrive.state is not Drive.NONE
        can_jump = can_jump and not must_fight_free(self._snapshot, ship)
        return can_jump or gain < _HOPELESS_ODDS * float(self._threats[row].sum()) / len(self._ours.ships)

    def _rounds_to_engage(self, row: int, ship: Ship, poses: Poses, column: int, taking: bool) -> Reals:
        """How long it would still take to have a quarry in range of its best arc."""
        quarry = self._theirs.ships[column]
        reach = self._out.best_range[row, column] * _WELL_WITHIN
        objective = self._stakes.naming(ship.side, quarry)
        if taking or (objective and objective.goal is Goal.CAPTURE):
            reach = min(reach, taking_range(self._snapshot, quarry) * _WELL_WITHIN)
        by_arc = self._out.typical[row, column]
        enough = _GOOD_ARC * by_arc.max()
        bearings = [ARC_BEARING[arc] for arc, harm in zip(ARCS, by_arc, strict=True) if harm >= enough]
        goal = (float(self._enemies.x[column]), float(self._enemies.y[column]))
        if ship.capital and (heading := heading_out(self._stakes, quarry)) is not None:
            goal = ahead(goal, heading, _LEAD_ON_A_FUGITIVE * quarry.top_speed)
        return self._rounds_to(row, ship, poses, goal, reach, bearings)

    def _rounds_to(
        self, row: int, ship: Ship, poses: Poses, goal: Point, reach: float, bearings: Sequence[int] = ()
    ) -> Reals:
        """The rounds that it would take to come within reach of a point, with it on one of these bearings."""
        waypoint = self._ours.navigators[row].waypoint(goal)
        if waypoint != goal:
            reach = -math.dist(waypoint, goal)
        off = poses.off_the_bow(*waypoint)
        # Its speed will carry it on some way, whatever it then does.
        apart = poses.straight_on(poses.speed // 2).apart(*waypoint)
        rounds = np.maximum(0, apart - reach) / max(1, ship.top_speed)
        far = np.minimum(1, rounds / _BOW_ON_BEYOND)
        turning = far * np.abs(off)
        if bearings:
            to_bear = np.abs((off - np.array(bearings)[:, None] + 180) % 360 - 180).min(axis=0)
            turning += (1 - far) * np.maximum(0, to_bear - HALF_ARC / 2)
        return np.asarray(rounds + turning / max(_LEAST_TURN, turn_limit(ship, Stance.STEADY)))

    def _ground_for(self, row: int, ship: Ship) -> tuple[Ground | None, float]:
        """The ground that scores most for the time and the ships that it takes, and this ship's share of its points."""
        if not self._grounds:
            return None, 0.0
        stake = float(self._ours.stakes[row])
        top = max(1, ship.top_speed)

        def appeal(place: int) -> float:
            ground = self._grounds[place]
            rounds = max(0, math.dist(ship.position, ground.position) - ground.radius) / top
            points = ground.points * max(0.1, self._stakes.rounds_left - rounds)
            return points / (1 + rounds) / (FLEET_STAKE / 2 + self._bound_for[place])

        place = max(range(len(self._grounds)), key=appeal)
        self._bound_for[place] += stake
        ground = self._grounds[place]
        return ground, ground.points * min(1.0, len(self._grounds) * stake / float(self._ours.stakes.sum()))

    def _rounds_off(self, row: int, ship: Ship, poses: Poses, ground: Ground, in_the_clear: bool) -> Reals:
        """How many rounds a ship would spend off its ground, from each pose."""
        rounds_left = self._stakes.rounds_left
        rounds = self._rounds_to(row, ship, poses, ground.position, ground.radius * _WELL_WITHIN)
        rounds = np.minimum(rounds, rounds_left + 1)
        if not (ship.capital and in_the_clear):
            return rounds
        return _BY_DISTANCE * rounds + _BY_FLYING * rounds_outside(handling_of(ship), poses, ground, rounds_left)

    def _escaped(self, ship: Ship, poses: Poses) -> Reals:
        """The worth of the poses that are past the edge by which a ship must escape."""
        edge = way_out(self._stakes, ship)
        size = self._snapshot.map.size
        gone = [edge is not None and edge_crossed(point, size) is edge for point in zip(poses.x, poses.y, strict=True)]
        return np.where(gone, self._whole_worth(ship), 0.0)

    def _whole_worth(self, ship: Ship) -> float:
        return self._stakes.target(ship).left * self._stakes.points[ship.id]

    def _leaving(self, row: int, ship: Ship, poses: Poses, edge: Edge) -> Reals:
        """What each pose is worth to a ship that must leave by an edge."""
        (x, y) = ship.position
        (width, height) = self._snapshot.map.size
        far = 4 * max(1, ship.top_speed)
        x, y = min(max(x, 1), width - 1), min(max(y, 1), height - 1)
        beyond = {
            Edge.NORTH: (x, height + far),
            Edge.EAST: (width + far, y),
            Edge.SOUTH: (x, -far),
            Edge.WEST: (-far, y),
        }
        # Flat out, it covers the way in half the rounds.
        rounds = self._rounds_to(row, ship, poses, beyond[edge], 0) / 2
        return self._escaped(ship, poses) - _ESCAPE_DELAY * self._whole_worth(ship) * rounds

    def _distance_kept(self, row: int, ship: Ship, poses: Poses) -> Reals:
        """The worth of being far from threats. It looks two moves on, and no further than the edge."""
        top = max(1, ship.top_speed)
        (width, height) = self._snapshot.map.size
        later = poses.straight_on(poses.speed + top)
        later = later._replace(x=np.clip(later.x, top, width - top), y=np.clip(later.y, top, height - top))
        x, y = self._enemies.x[:, None], self._enemies.y[:, None]
        apart = (later.apart(x, y) + poses.apart(x, y)) / 2
        safe = self._reaches + 4 * np.array([enemy.top_speed for enemy in self._theirs.ships]) + 1
        as_a_prize = [prize_in(self._stakes, enemy, ship) / _PRIZE_ROUNDS for enemy in self._theirs.ships]
        threats = self._threats[row] + as_a_prize
        return np.asarray(-threats @ np.maximum(0, 1 - apart / safe[:, None]) ** 2)
