"""How a target lies to an attacker: all that their places and courses decide about a shot (2.3, 5, 13)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.battle.components import Identity, Position, Velocity
from game.battle.ship import Ship
from game.rules.geometry import Arc, ahead, arc_toward, distance
from game.rules.relative_speed import RelativeSpeed, relative_speed
from game.rules.rule_set import RuleSet
from game.rules.terrain import Terrain, TerrainKind, crossed


class Sighting(NamedTuple):
    arc: Arc  # the attacker's, in which the target lies
    struck: Arc  # the target's
    distance: float
    speed: RelativeSpeed | None  # None where section 5 does not apply
    covered: bool = False  # by asteroids
    blocked: bool = False  # by a planet


def speed_case(attacker: Ship, target: Ship) -> RelativeSpeed | None:
    """The two ships' case of relative speed, or None where section 5 does not apply."""
    if not speed_counts(attacker.identity, target.identity, attacker.rules):
        return None
    return speed_between(attacker.position, attacker.velocity, target.position, target.velocity, attacker.rules)


def speed_counts(attacker: Identity, target: Identity, rules: RuleSet) -> bool:
    """Whether relative speed applies between two ships: only within one scale."""
    return rules.relative_speed and attacker.ship_class.scale is target.ship_class.scale


# Nothing moves in the Fire phase, where the same pairs are weighed again before each volley.
@lru_cache(maxsize=2048)
def speed_between(here: Position, ours: Velocity, there: Position, theirs: Velocity, rules: RuleSet) -> RelativeSpeed:
    """The case of relative speed for a shot from here to there."""
    our_east, our_north = ahead((0, 0), *ours)
    their_east, their_north = ahead((0, 0), *theirs)
    closing = (our_east - their_east) * (there.x - here.x) + (our_north - their_north) * (there.y - here.y) >= 0
    return relative_speed(*ours, *theirs, closing, rules)


def sight(attacker: Ship, target: Ship, terrain: Sequence[Terrain], speed: RelativeSpeed | None) -> Sighting:
    """How a target lies to an attacker across this terrain. `speed` is their `speed_case`."""
    line = (attacker.position, target.position)
    clear = _in_open_space(attacker.position, attacker.velocity.heading, target.position, target.velocity.heading)
    if not terrain:
        return Sighting(*clear, speed)
    covered = bool(crossed(terrain, TerrainKind.ASTEROIDS, line))
    blocked = bool(crossed(terrain, TerrainKind.PLANET, line))
    return Sighting(*clear, speed, covered, blocked)


@lru_cache(maxsize=2048)
def _in_open_space(here: Position, heading: int, there: Position, their_heading: int) -> tuple[Arc, Arc, float]:
    """The arc that fires, the arc that is struck, and the distance."""
    return arc_toward(here, heading, there), arc_toward(there, their_heading, here), distance(here, there)
