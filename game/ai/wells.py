"""How the computer keeps a gravity well over a fugitive, gets out of one, and risks a hasty jump (17.3, 17.4)."""

from itertools import product

import numpy as np

from game.battle.course import Course, Jump
from game.battle.courses import rounds_to_jump
from game.battle.hyperspace import barred_by, check_hasty_jump, hasty_odds, interdictors, projectors_up
from game.battle.orders import refusal
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.damage import Level
from game.rules.geometry import distance, fly
from game.rules.hyperspace import GETS_AWAY, Haste
from game.rules.scoring import FLEET_STAKE
from game.tactics.charges import fugitives
from game.tactics.poses import Poses, Reals

# An interdictor wants its quarry no further off than this share of its well's radius, and would give this many points
# not to have it at the rim.
_FIRM_HOLD = 0.6
_AT_THE_RIM = 2 * FLEET_STAKE
# To outrun a well, the map must leave room for the interdictor to follow for this long.
_ROUNDS_OF_A_CHASE = 5
# What it costs a fugitive to be one move short of clear of a well.
_A_MOVE_SHORT = 0.1 * FLEET_STAKE
# A hasty jump is risked at this chance of getting away: by a ship in peril, and by any.
_DESPERATE = 0.15
_TEMPTING = 0.5


def must_fight_free(snapshot: Snapshot, ship: Ship) -> bool:
    """Whether a ship is in a well that it cannot outrun, so that only harm to the interdictor will let it jump."""
    interdictor = barred_by(snapshot, ship.side, ship.position)
    if interdictor is None:
        return False
    corners = product((0, snapshot.map.size[0]), (0, snapshot.map.size[1]))
    sea_room = max(distance(interdictor.position, corner) for corner in corners) - snapshot.rules.well_radius
    return interdictor.top_speed >= ship.top_speed or sea_room < _ROUNDS_OF_A_CHASE * interdictor.top_speed


def pull_of_wells(snapshot: Snapshot, ship: Ship, poses: Poses) -> Reals:
    """What each pose is worth to an interdictor that has a fugitive to hold, or to a fugitive that can outrun one."""
    radius = snapshot.rules.well_radius
    a_unit = _A_MOVE_SHORT / max(1, ship.top_speed)
    worth = np.zeros(len(poses.x))
    if radius and projectors_up(ship):
        for fugitive in fugitives(snapshot, 1 - ship.side):
            heading, speed = fugitive.velocity
            expected = fugitive.position if fugitive.helm.moved else fly(fugitive.position, heading, 0, speed)
            slack = np.maximum(0, poses.apart(*expected) / radius - _FIRM_HOLD) / (1 - _FIRM_HOLD)
            worth -= _AT_THE_RIM * np.minimum(slack**2, slack)
    wells = interdictors(snapshot, ship.side)
    if wells and ship in fugitives(snapshot, ship.side) and not must_fight_free(snapshot, ship):
        for enemy in wells:
            worth -= a_unit * np.maximum(0, radius + enemy.top_speed - poses.apart(*enemy.position))
    return worth


def with_haste(snapshot: Snapshot, course: Course) -> Course:
    """A course that is to leave by a jump, made hasty where waiting is the greater risk."""
    ship = snapshot.ships[course.ship]
    if course.jump is not Jump.LEAVE or refusal(check_hasty_jump, ship) is not None or rounds_to_jump(ship) <= 1:
        return course
    odds = hasty_odds(ship)
    away = sum(odds[outcome] for outcome in GETS_AWAY)
    out_of_time = snapshot.turn.round + rounds_to_jump(ship) - 1 > snapshot.map.rounds
    worth_the_risk = away >= (_DESPERATE if _is_in_peril(snapshot, ship) else _TEMPTING)
    # A collision would finish a ship that is severely damaged.
    suicidal = ship.damage.condition is Level.SEVERE and odds[Haste.COLLISION] > away
    return course._replace(jump=Jump.HASTY) if out_of_time or (worth_the_risk and not suicidal) else course


def _is_in_peril(snapshot: Snapshot, ship: Ship) -> bool:
    """Whether a ship is badly hurt, or a well could close over it before its plot is ready."""
    rounds = rounds_to_jump(ship)
    radius = snapshot.rules.well_radius
    last_round = snapshot.turn.round + rounds - 1
    coming = [enemy for enemy in snapshot.arriving(1 - ship.side) if (enemy.arrival.round or 0) <= last_round]
    return ship.damage.condition >= Level.HEAVY or any(
        projectors_up(enemy) and distance(enemy.position, ship.position) <= radius + rounds * enemy.top_speed
        for enemy in (*snapshot.enemies(ship.side), *coming)
    )
