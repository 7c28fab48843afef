"""Where the ships of playouts want to go. They close on a quarry or on ground, or run if they must."""

from typing import NamedTuple

import numpy as np

from game.ai.coach.playouts.cast import Cast
from game.ai.coach.playouts.escapes import in_a_well
from game.ai.coach.playouts.state import NEVER, PlayoutState
from game.rules.geometry import HEADING_TO
from game.tactics.dice_tables import Floats
from game.tactics.poses import Flags, Whole

# A ship flies flat out if it has more than so many rounds to go.
_FAR = 3
# The way to a quarry that is running for an edge is longer by so many of the quarry's moves.
_CHASE = 2
# In choosing a quarry, so many rounds are added to the way to each, so that nearness is not everything.
_ROUNDS_OF_FIGHTING = 3
# How far from its quarry a ship heads to show its broadside, in degrees.
_BROADSIDE = 45
_WELL_WITHIN = 0.7  # of a range or a radius


class Wishes(NamedTuple):
    """Where each ship would like to go."""

    bearing: Floats
    gap: Floats  # how far it has to go
    running: Flags
    dashing: Flags  # it has far to go, or is running for an edge with no enemy close behind
    threat: Whole  # the enemy that it fears most


def _quarries_and_threats(cast: Cast, state: PlayoutState, x: Floats, y: Floats, prizes: Flags) -> tuple[Whole, Whole]:
    """The enemy that each ship is after, and the one that it fears, where enemies are expected at `x` and `y`."""
    present = state.present
    top = np.maximum(1, state.top_speed(cast))
    quarry, threat = np.zeros((2, *x.shape), np.intp)
    for ours, theirs in (cast.sides, cast.sides[::-1]):
        east, north = x[theirs, None] - state.x[ours], y[theirs, None] - state.y[ours]
        apart = np.sqrt(east * east + north * north)
        there = present[theirs, None]
        appeal = (cast.appeal[ours][:, theirs].T[:, :, None] + 1) * (np.float32(1) + prizes[theirs, None]) * there
        quarry[ours] = theirs[(appeal / (_ROUNDS_OF_FIGHTING + apart / top[ours])).argmax(axis=0)]
        danger = (cast.appeal[theirs][:, ours][:, :, None] + 1) * there
        threat[ours] = theirs[(danger / (cast.standoff[theirs, None] + apart)).argmax(axis=0)]
    return quarry, threat


def wishes_of(cast: Cast, state: PlayoutState) -> Wishes:
    """Where each ship would go: at its quarry, to ground, away from the enemy, or to its carrier."""
    radians = np.radians(state.heading)
    onward = np.where(state.moved, 0, state.speed / 2)
    x, y = state.x + onward * np.sin(radians), state.y + onward * np.cos(radians)
    present = state.present
    crippled = state.crippled(cast)
    top = np.maximum(1, state.top_speed(cast))
    prizes = state.prizes(cast)
    quarry, threat = _quarries_and_threats(cast, state, x, y, prizes)

    east = np.take_along_axis(x, quarry, 0) - state.x
    north = np.take_along_axis(y, quarry, 0) - state.y
    taking = cast.capital & np.take_along_axis(prizes | cast.wanted_whole, quarry, 0)
    reach = np.where(taking, np.float32(cast.rules.capture_range), cast.standoff)
    gap = np.sqrt(east * east + north * north) - _WELL_WITHIN * reach
    if cast.grounds:
        to_x, to_y, outside = _way_to_ground(cast, state)
        leaving_it = (outside > 0) & ~taking & ~cast.hunted[quarry, 0]
        east, north = np.where(leaving_it, to_x, east), np.where(leaving_it, to_y, north)
        # A ship that is on its ground stays there, unless its quarry is a prize or an objective.
        gap = np.where(taking | cast.hunted[quarry, 0], gap, np.minimum(gap, 0))
        gap = np.where(leaving_it, outside, gap)
    bearing = np.degrees(np.arctan2(east, north))
    off = turn_to(bearing, state.heading)
    bearing -= np.sign(off) * np.float32(_BROADSIDE) * (cast.broadside & (gap <= top))

    threat_x = np.take_along_axis(x, threat, 0)
    threat_y = np.take_along_axis(y, threat, 0)
    harmless = cast.appeal.max(axis=1, keepdims=True) < 1
    # A ship that a well traps turns on its enemies, unless an edge is open to it.
    fleeing = cast.must_escape & (edge_runners(cast) | ~in_a_well(cast, state))
    running = fleeing | ~state.armed | np.where(cast.must_survive, harmless, crippled)
    away = np.degrees(np.arctan2(state.x - threat_x, state.y - threat_y))
    for objective, named in zip(cast.objectives, cast.named, strict=True):
        if objective and objective.edge:
            away[named] = HEADING_TO[objective.edge]
    bearing, gap = np.where(running, away, bearing), np.where(running, NEVER, gap)
    for ship, carrier in cast.lifts.items():
        east, north = x[carrier] - state.x[ship], y[carrier] - state.y[ship]
        bearing[ship] = np.degrees(np.arctan2(east, north))
        gap[ship] = np.hypot(east, north)
        bearing[carrier] = np.where(present[ship], bearing[ship] + 180, bearing[carrier])
    # A quarry that is running will have drawn away by the time that it is reached.
    to_make_up = gap + _CHASE * np.take_along_axis(state.speed * edge_runners(cast), quarry, 0)
    pressed = np.hypot(threat_x - state.x, threat_y - state.y) < cast.standoff[threat, 0]
    dashing = np.where(running, edge_runners(cast) & ~pressed, to_make_up > _FAR * top)
    return Wishes(bearing, np.where(dashing, NEVER, gap), running, dashing, threat)


def _way_to_ground(cast: Cast, state: PlayoutState) -> tuple[Floats, Floats, Floats]:
    """How far east and north the nearest ground lies, and how far a ship is from being well inside it."""
    best = None
    for ground in cast.grounds:
        east, north = ground.position[0] - state.x, ground.position[1] - state.y
        way = np.array([east, north, np.sqrt(east * east + north * north) - _WELL_WITHIN * ground.radius])
        best = way if best is None else np.where(way[2] < best[2], way, best)
    assert best is not None
    return best[0], best[1], best[2]


def turn_to(bearing: Floats, heading: Floats) -> Floats:
    turn = bearing - heading
    return np.asarray(turn - 360 * np.rint(turn / 360))


def edge_runners(cast: Cast) -> Flags:
    """Whether each ship must escape by an edge."""
    runners = np.zeros(cast.capital.shape, bool)
    for objective, named in zip(cast.objectives, cast.named, strict=True):
        runners[named] |= bool(objective and objective.edge)
    return runners
