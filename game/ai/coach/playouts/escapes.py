"""What stands between a playout's ships and a jump: gravity wells, and passengers who have yet to land (17.2, 17.3)."""

import numpy as np

from game.ai.coach.playouts.cast import Cast
from game.ai.coach.playouts.state import AWAITED, PlayoutState
from game.tactics.poses import Flags


def in_a_well(cast: Cast, state: PlayoutState) -> Flags:
    """Whether each ship is in an enemy's gravity well."""
    barred = np.zeros(state.fate.shape, bool)
    for ship in (ship for ship in cast.ships if ship.ship_class.projectors):
        working = state.guns[ship.id, list(ship.ship_class.projectors)].max(axis=1).sum(axis=0)
        up = state.present[ship.id] & (working > state.ionized[ship.id]) & (state.frozen[ship.id] == 0)
        near = np.hypot(state.x - state.x[ship.id], state.y - state.y[ship.id]) <= cast.rules.well_radius
        barred |= up & near & (cast.sign != cast.sign[ship.id])
    return barred


def land_passengers(cast: Cast, state: PlayoutState) -> Flags:
    """Ships that can escape only in a hangar land if they are near. Returns the carriers that must still wait."""
    waiting = np.zeros(state.fate.shape, bool)
    for ship, carrier in cast.lifts.items():
        apart = np.hypot(state.x[ship] - state.x[carrier], state.y[ship] - state.y[carrier])
        able = state.present[ship] & state.present[carrier] & (state.frozen[ship] == 0) & (state.held[ship] == 0)
        state.fate[ship, able & (apart <= cast.rules.recovery_range)] = AWAITED
        waiting[carrier] |= state.present[ship]
    return waiting
