"""Which starfighters should go back to a carrier, and what getting nearer to it is worth (17.2)."""

import math

import numpy as np

from game.battle.courses import rounds_to_jump
from game.battle.hangars import check_landing
from game.battle.hyperspace import barred_by
from game.battle.orders import refusal
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import Goal
from game.rules.damage import Level
from game.rules.geometry import distance, fly
from game.rules.ship_damage import Drive
from game.tactics.charges import needs_a_lift
from game.tactics.poses import Poses, Reals
from game.tactics.stakes import Stakes

# To rearm is worth the trip only with this many rounds left after it.
_ROUNDS_TO_USE_A_RELOAD = 3
# What a round's delay on the way home costs, as a share of all that could be lost with the ship.
_DELAY = 0.12


def must_escape(stakes: Stakes, ship: Ship) -> bool:
    objective = stakes.naming(ship.side, ship)
    return objective is not None and objective.goal is Goal.ESCAPE


def uses_hangars(stakes: Stakes, side: int) -> bool:
    """Whether a side launches and lands. One whose map gave it no use for its hangars leaves them alone."""
    snapshot = stakes.snapshot
    if any(ship.aboard for ship in snapshot.map.sides[side].ships):
        return True
    return any(
        ship.berth.carrier is not None or needs_a_lift(snapshot, ship) for ship in snapshot.ships if ship.side == side
    )


def is_spent(ship: Ship) -> bool:
    """Whether a starfighter is worth more to its side in a hangar."""
    return ship.damage.condition is Level.SEVERE or not ship.working_guns


def rounds_until_it_escapes(stakes: Stakes, carrier: Ship) -> float:
    """The rounds until a carrier jumps, counting this one. It is infinite for one that is staying."""
    if not (carrier.hyperdrive.leaving or must_escape(stakes, carrier)) or carrier.hyperdrive.state >= Drive.OUT:
        return math.inf
    return math.inf if barred_by(stakes.snapshot, carrier.side, carrier.position) else rounds_to_jump(carrier)


def _nearest_carrier(snapshot: Snapshot, ship: Ship) -> Ship | None:
    carriers = [
        carrier
        for carrier in snapshot.fleet(ship.side)
        if carrier.ship_class.hangar and refusal(check_landing, snapshot, ship, carrier.id) is None
    ]
    return min(carriers, key=lambda carrier: distance(carrier.position, ship.position), default=None)


def home_of(stakes: Stakes, ship: Ship) -> Ship | None:
    """The carrier that a ship should be making for, if it should."""
    empty = any(guns.ammo == 0 for guns in ship.arcs.batteries)
    stranded = ship.hyperdrive.state >= Drive.OUT and stakes.objectives[ship.side] is not None
    if ship.capital or not (empty or stranded or is_spent(ship)) or not uses_hangars(stakes, ship.side):
        return None
    carrier = _nearest_carrier(stakes.snapshot, ship)
    if carrier is None or needs_a_lift(stakes.snapshot, ship):
        return carrier
    trip = math.ceil(distance(ship.position, carrier.position) / max(1, ship.top_speed))
    if stranded and must_escape(stakes, carrier) and rounds_until_it_escapes(stakes, carrier) <= trip:
        return carrier
    if stakes.naming(ship.side, ship) or carrier.damage.condition >= Level.HEAVY:
        return None
    worth_rearming = empty and 2 * trip + _ROUNDS_TO_USE_A_RELOAD <= stakes.rounds_left
    return carrier if is_spent(ship) or worth_rearming else None


def pull_of_home(stakes: Stakes, ship: Ship, carrier: Ship, poses: Poses) -> Reals:
    """What each pose is worth to a ship that is making for a carrier."""
    heading, speed = carrier.velocity
    goal = carrier.position if carrier.helm.moved else fly(carrier.position, heading, 0, speed)
    rounds = poses.apart(*goal) / max(1, ship.top_speed) + np.abs(poses.off_the_bow(*goal)) / 180
    return np.asarray(-_DELAY * stakes.target(ship).left * stakes.points[ship.id] * rounds)
