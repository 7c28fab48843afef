"""The Command rolls and the moves of playouts."""

import numpy as np

from game.ai.coach.playouts.cast import Cast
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
from game.ai.coach.playouts.wishes import Wishes, edge_runners, turn_to, wishes_of
from game.rules.geometry import ARCS, Edge
from game.rules.movement import EVASION_PENALTY
from game.tactics.dice_tables import Floats
from game.tactics.poses import Flags, Whole

# The mean of one die, and its standard deviation.
DIE_MEAN = 3.5
_DIE_SPREAD = 1.71
# How often a rested ship flies evasive and full-evasive. These best foretell battles between admirals.
_EVASIVE = 0.45
_FULL_EVASIVE = 0.12
# How often a group that will fire late takes full evasion, where it knows that before it moves.
_DODGING = 0.5
# Strain at which a ship rests.
_TIRED = 2
# How far a ship's aim strays from its goal, in degrees.
_STRAYING = 15
# With nowhere to go, a ship flies at up to this share of its top speed.
_IDLING = 0.4
# A ship that would still have more degrees than this to turn goes slowly, so as not to fly away from its goal.
_FAR_OFF_THE_BOW = 60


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


def _maneuver_dice_lost(cast: Cast, state: PlayoutState) -> Floats:
    by_level = np.array([0, *cast.rules.maneuver_loss, NEVER], np.float32)
    lost = by_level.take(state.levels[:, MANEUVER]) + state.maneuver_lost + state.ionized
    return np.asarray(np.minimum(lost, cast.maneuver_dice + 1))


def _stances(cast: Cast, state: PlayoutState, lots: Lots, wishes: Wishes) -> Small:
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
    """Every ship that has yet to move does so, and orders its shields toward the enemy that it fears most."""
    ships = len(cast.ships)
    wishes = wishes_of(cast, state)
    top = state.top_speed(cast)
    moving = ~state.moved & state.present
    steered = (state.frozen == 0) & (state.held == 0)
    stance = _stances(cast, state, lots, wishes) * (steered & (top > 0))
    dash = np.float32(1) + (stance == FLAT_OUT)

    limit = np.take_along_axis(cast.turn_limits, _maneuver_dice_lost(cast, state).astype(np.intp), 1) / dash
    off = turn_to(wishes.bearing + _STRAYING * lots.normals(Draw.STRAYING, ships), state.heading)
    turn = np.clip(off, -limit, limit) * (steered & moving)
    wanted = np.maximum(wishes.gap, np.float32(_IDLING) * top * lots.uniforms(Draw.SPEED, ships))
    wanted = np.where(np.abs(off - turn) > _FAR_OFF_THE_BOW, 1, wanted)
    least = np.maximum(1, np.ceil(top * cast.rules.least_speed / 100))
    speed = np.maximum(least, np.rint(wanted))
    speed = np.clip(speed, state.speed - cast.speed_change, state.speed + cast.speed_change)
    speed = np.minimum(np.where(steered, speed, state.speed), top * dash) * (state.held == 0)

    direction = np.radians(state.heading + turn / 2)
    chord = speed * moving * (1 - np.radians(turn) ** 2 / 26)  # near enough to an arc's, and quicker than a sine
    x, y = state.x + chord * np.sin(direction), state.y + chord * np.cos(direction)
    # A ship that can steer stays on the map, unless that is its way out.
    staying = moving & steered & ~edge_runners(cast)
    (width, height) = cast.map.size
    state.x = np.where(staying, np.clip(x, 0, width), x)
    state.y = np.where(staying, np.clip(y, 0, height), y)
    state.heading = state.heading + turn
    state.speed = np.where(moving, speed, state.speed)
    state.stance = np.where(moving, stance, state.stance)
    state.mending |= moving & (state.frozen == 0)
    _order_shields(cast, state, lots, wishes, moving)


def _order_shields(cast: Cast, state: PlayoutState, lots: Lots, wishes: Wishes, moving: Flags) -> None:
    """Shields face where the feared enemy ends its move, since good players mostly guess the arc."""
    ships = len(cast.ships)
    radians = np.radians(state.heading)
    east = np.take_along_axis(state.x, wishes.threat, 0) - state.x
    north = np.take_along_axis(state.y, wishes.threat, 0) - state.y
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
