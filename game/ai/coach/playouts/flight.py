"""The Command rolls and the moves of playouts. Ships close on a quarry or on ground, or run if they must."""

from typing import NamedTuple

import numpy as np

from game.ai.coach.playouts.cast import Cast
from game.ai.coach.playouts.escapes import in_a_well
from game.ai.coach.playouts.lots import Draw, Lots
from game.ai.coach.playouts.state import (
    ESCAPED,
    EVASIVE,
    FLAT_OUT,
    FLED,
    FULL_EVASIVE,
    MANEUVER,
    NEVER,
    STEADY,
    UNROLLED,
    PlayoutState,
    Small,
)
from game.rules.geometry import ARCS, Edge
from game.rules.movement import EVASION_PENALTY
from game.tactics.dice_tables import Floats
from game.tactics.poses import Flags, Whole

# The mean of one die, and its standard deviation.
DIE_MEAN = 3.5
_DIE_SPREAD = 1.71
# How often a ship flies evasive and full-evasive, as admirals do.
_EVASIVE = 0.35
_FULL_EVASIVE = 0.12
# How often a group that will fire late takes full evasion, where it knows that before it moves.
_DODGING = 0.5
# Strain at which a ship rests.
_TIRED = 2
# How far a ship's aim strays from its goal, in degrees.
_STRAYING = 15
# A ship flies flat out if it has more than so many rounds to go.
_FAR = 3
# The way to a quarry that is running for an edge is longer by so many of the quarry's moves.
_CHASE = 2
# In choosing a quarry, so many rounds are added to the way to each, so that nearness is not everything.
_ROUNDS_OF_FIGHTING = 3
# How far from its quarry a ship heads to show its broadside, in degrees.
_BROADSIDE = 70
# A ship that would still have more degrees than this to turn goes slowly, so as not to fly away from its goal.
_FAR_OFF_THE_BOW = 60
_WELL_WITHIN = 0.7  # of a range or a radius
_HEADING_TO = {Edge.NORTH: 0, Edge.EAST: 90, Edge.SOUTH: 180, Edge.WEST: 270}


def arcs_of(ahead: Floats, abeam: Floats) -> Whole:
    """The place in ARCS of what lies so far ahead of a ship, and so far to its right."""
    on_a_side = np.abs(abeam) > np.abs(ahead)
    return np.asarray(on_a_side * (np.int8(1) + (abeam > 0)) + (~on_a_side & (ahead < 0)) * np.int8(3))


def _rolled(dice: Floats, pips: Floats, normal: Floats) -> Floats:
    """The totals of these dice, taken as normally spread."""
    return np.asarray(DIE_MEAN * dice + pips + _DIE_SPREAD * np.sqrt(dice) * normal)


def roll_command(cast: Cast, state: PlayoutState, lots: Lots) -> None:
    """Roll Command where it is still to be rolled. Groups fire in two waves: the better half, then the rest."""
    groups = len(cast.groups)
    roll = _rolled(cast.command_dice, cast.command_pips, lots.normals(Draw.COMMAND, groups))
    middling = np.sort(roll, axis=0)[groups // 2]
    unrolled = state.roll == UNROLLED
    state.turn = np.where(unrolled, roll < middling, state.turn)
    state.roll = np.where(unrolled, np.maximum(0, roll + 0.5), state.roll)


class _Wishes(NamedTuple):
    """Where each ship would like to go."""

    bearing: Floats
    gap: Floats  # how far it has to go
    running: Flags
    dashing: Flags  # it has far to go, or is running for an edge with no enemy close behind
    threat_x: Floats  # where it expects the nearest enemy
    threat_y: Floats


def _quarries_and_threats(cast: Cast, state: PlayoutState, x: Floats, y: Floats, prizes: Flags) -> tuple[Whole, Whole]:
    """The enemy that each ship is after, and its nearest, where enemies are expected at `x` and `y`."""
    present = state.present
    top = np.maximum(1, state.top_speed(cast))
    quarry, threat = np.zeros((2, *x.shape), np.intp)
    for ours, theirs in (cast.sides, cast.sides[::-1]):
        east, north = x[theirs, None] - state.x[ours], y[theirs, None] - state.y[ours]
        apart = np.sqrt(east * east + north * north) + np.float32(NEVER) * ~present[theirs, None]
        appeal = (cast.appeal[ours][:, theirs].T[:, :, None] + 1) * (np.float32(1) + prizes[theirs, None])
        quarry[ours] = theirs[(appeal / (_ROUNDS_OF_FIGHTING + apart / top[ours])).argmax(axis=0)]
        threat[ours] = theirs[apart.argmin(axis=0)]
    return quarry, threat


def _wishes(cast: Cast, state: PlayoutState) -> _Wishes:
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
    off = _turn_to(bearing, state.heading)
    bearing -= np.sign(off) * np.float32(_BROADSIDE) * (cast.broadside & (gap <= top))

    threat_x = np.take_along_axis(x, threat, 0)
    threat_y = np.take_along_axis(y, threat, 0)
    harmless = cast.appeal.max(axis=1, keepdims=True) < 1
    # A ship that a well traps turns on its enemies, unless an edge is open to it.
    fleeing = cast.must_escape & (_edge_runners(cast) | ~in_a_well(cast, state))
    running = fleeing | ~state.armed | np.where(cast.must_survive, harmless, crippled)
    away = np.degrees(np.arctan2(state.x - threat_x, state.y - threat_y))
    for objective, named in zip(cast.objectives, cast.named, strict=True):
        if objective and objective.edge:
            away[named] = _HEADING_TO[objective.edge]
    bearing, gap = np.where(running, away, bearing), np.where(running, NEVER, gap)
    for ship, carrier in cast.lifts.items():
        east, north = x[carrier] - state.x[ship], y[carrier] - state.y[ship]
        bearing[ship] = np.degrees(np.arctan2(east, north))
        gap[ship] = np.hypot(east, north)
        bearing[carrier] = np.where(present[ship], bearing[ship] + 180, bearing[carrier])
    # A quarry that is running will have drawn away by the time that it is reached.
    to_make_up = gap + _CHASE * np.take_along_axis(state.speed * _edge_runners(cast), quarry, 0)
    pressed = np.hypot(threat_x - state.x, threat_y - state.y) < cast.standoff[threat, 0]
    dashing = np.where(running, _edge_runners(cast) & ~pressed, to_make_up > _FAR * top)
    return _Wishes(bearing, np.where(dashing, NEVER, gap), running, dashing, threat_x, threat_y)


def _way_to_ground(cast: Cast, state: PlayoutState) -> tuple[Floats, Floats, Floats]:
    """How far east and north the nearest ground lies, and how far a ship is from being well inside it."""
    best = None
    for ground in cast.grounds:
        east, north = ground.position[0] - state.x, ground.position[1] - state.y
        way = np.array([east, north, np.sqrt(east * east + north * north) - _WELL_WITHIN * ground.radius])
        best = way if best is None else np.where(way[2] < best[2], way, best)
    assert best is not None
    return best[0], best[1], best[2]


def _turn_to(bearing: Floats, heading: Floats) -> Floats:
    turn = bearing - heading
    return np.asarray(turn - 360 * np.rint(turn / 360))


def _maneuver_dice_lost(cast: Cast, state: PlayoutState) -> Floats:
    by_level = np.array([0, *cast.rules.maneuver_loss, NEVER], np.float32)
    lost = by_level.take(state.levels[:, MANEUVER]) + state.maneuver_lost + state.ionized
    return np.asarray(np.minimum(lost, cast.maneuver_dice + 1))


def _edge_runners(cast: Cast) -> Flags:
    """Whether each ship must escape by an edge."""
    runners = np.zeros(cast.capital.shape, bool)
    for objective, named in zip(cast.objectives, cast.named, strict=True):
        runners[named] |= bool(objective and objective.edge)
    return runners


def _stances(cast: Cast, state: PlayoutState, lots: Lots, wishes: _Wishes) -> Small:
    lot = lots.uniforms(Draw.STANCE, len(cast.ships))
    full = np.full(lot.shape, _FULL_EVASIVE, np.float32)
    if not cast.rules.orders_together:
        for group, ships in enumerate(cast.groups):
            full[list(ships)] = np.float32(_DODGING) * (state.turn[group] > 0)
    stance = (lot < full + _EVASIVE).astype(np.int8) + (lot < full)
    stance *= state.strain < _TIRED
    stance[wishes.running] = FULL_EVASIVE
    stance[wishes.dashing] = FLAT_OUT
    # A passenger dashes for its carrier while it is tired, and evades while it is not.
    for ship in cast.lifts:
        stance[ship] = np.where(state.strain[ship] > 0, FLAT_OUT, FULL_EVASIVE)
    return stance


def steer(cast: Cast, state: PlayoutState, lots: Lots) -> None:
    """Every ship that has yet to move does so, and orders its shields toward the nearest enemy."""
    ships = len(cast.ships)
    wishes = _wishes(cast, state)
    top = state.top_speed(cast)
    moving = ~state.moved & state.present
    steered = (state.frozen == 0) & (state.held == 0)
    stance = _stances(cast, state, lots, wishes) * (steered & (top > 0))
    dash = np.float32(1) + (stance == FLAT_OUT)

    limit = np.take_along_axis(cast.turn_limits, _maneuver_dice_lost(cast, state).astype(np.intp), 1) / dash
    off = _turn_to(wishes.bearing + _STRAYING * lots.normals(Draw.STRAYING, ships), state.heading)
    turn = np.clip(off, -limit, limit) * (steered & moving)
    wanted = np.maximum(wishes.gap, top * lots.uniforms(Draw.SPEED, ships))
    wanted = np.where(np.abs(off - turn) > _FAR_OFF_THE_BOW, 1, wanted)
    least = np.maximum(1, np.ceil(top * cast.rules.least_speed / 100))
    speed = np.maximum(least, np.rint(wanted))
    speed = np.clip(speed, state.speed - cast.speed_change, state.speed + cast.speed_change)
    speed = np.minimum(np.where(steered, speed, state.speed), top * dash) * (state.held == 0)

    direction = np.radians(state.heading + turn / 2)
    chord = speed * moving * (1 - np.radians(turn) ** 2 / 26)  # near enough to an arc's, and quicker than a sine
    x, y = state.x + chord * np.sin(direction), state.y + chord * np.cos(direction)
    # A ship that can steer stays on the map, unless that is its way out.
    staying = moving & steered & ~_edge_runners(cast)
    (width, height) = cast.map.size
    state.x = np.where(staying, np.clip(x, 0, width), x)
    state.y = np.where(staying, np.clip(y, 0, height), y)
    state.heading = state.heading + turn
    state.speed = np.where(moving, speed, state.speed)
    state.stance = np.where(moving, stance, state.stance)
    state.mending |= moving & (state.frozen == 0)
    _order_shields(cast, state, lots, wishes, moving)


def _order_shields(cast: Cast, state: PlayoutState, lots: Lots, wishes: _Wishes, moving: Flags) -> None:
    ships = len(cast.ships)

    radians = np.radians(state.heading)
    east = wishes.threat_x - state.x
    north = wishes.threat_y - state.y
    sin = np.sin(radians)
    cos = np.cos(radians)
    facing = arcs_of(east * sin + north * cos, east * cos - north * sin)
    all_to_one = state.shields.sum(axis=1, keepdims=True) * (facing[:, None] == np.arange(len(ARCS))[:, None])
    obeyed = moving & (state.frozen == 0) & (lots.uniforms(Draw.SHIELDS, ships) < cast.shields_obey)
    state.shields = np.where(obeyed[:, None], all_to_one, state.shields)


def finish_moves(cast: Cast, state: PlayoutState, lots: Lots) -> None:
    """Ships that are off the map leave it, and the rest roll their dodges (3.2)."""
    ships = len(cast.ships)
    (width, height) = cast.map.size
    beyond = {
        Edge.NORTH: state.y > height,
        Edge.EAST: state.x > width,
        Edge.SOUTH: state.y < 0,
        Edge.WEST: state.x < 0,
    }
    flying = state.present & state.flying
    state.fate[flying & np.logical_or.reduce(list(beyond.values()))] = FLED
    for objective, named in zip(cast.objectives, cast.named, strict=True):
        if objective and objective.edge:
            state.fate[named] = np.where((flying & beyond[objective.edge])[named], ESCAPED, state.fate[named])

    lost = np.minimum(_maneuver_dice_lost(cast, state), cast.maneuver_dice) + state.strain
    dice = np.maximum(0, cast.dodge_dice - lost - np.float32(EVASION_PENALTY) * (state.stance == EVASIVE))
    dodge = _rolled(dice, cast.dodge_pips, lots.normals(Draw.DODGE, ships))
    state.dodge = np.where(state.dodge == UNROLLED, dodge, state.dodge) * (state.stance != STEADY)
