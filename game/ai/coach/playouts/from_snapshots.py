"""Reading snapshots into the state that playouts begin from."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ai.coach.playouts.cast import Cast
from game.ai.coach.playouts.state import (
    AWAITED,
    CAPTURED,
    DESTROYED,
    ESCAPED,
    FLED,
    NEVER,
    PRESENT,
    RESERVE,
    UNROLLED,
    PlayoutState,
    Small,
)
from game.battle.attack import ready_guns
from game.battle.components import Fate
from game.battle.courses import rounds_to_jump
from game.battle.objectives import fulfils
from game.battle.score import score
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot
from game.rules.geometry import ARCS
from game.rules.movement import MOVES, Stance
from game.rules.ship_damage import Drive
from game.rules.weapons import GUN_INOPERABLE
from game.tactics.poses import Flags

_FATES = {Fate.PRESENT: PRESENT, Fate.DESTROYED: DESTROYED, Fate.CAPTURED: CAPTURED, Fate.RESERVE: RESERVE}
_MOST_COUNTED = 50  # of anything that is kept in a byte


def _fate(cast: Cast, ship: Ship) -> int:
    if ship.awaited or (ship.presence.fate is Fate.RESERVE and ship.berth.carrier is not None):
        return AWAITED
    objective = cast.objectives[ship.side]
    got_away = objective is not None and cast.must_escape[ship.id, 0] and fulfils(ship, objective)
    return _FATES.get(ship.presence.fate, ESCAPED if got_away else FLED)


def _held(ship: Ship, round_number: int) -> int:
    if not ship.held:
        return 0
    return 2 if any(hold.since < round_number for hold in ship.holds.beams) else 1


def _jump(cast: Cast, ship: Ship) -> int:
    leaving = ship.hyperdrive.leaving or cast.must_escape[ship.id, 0]
    return rounds_to_jump(ship) if leaving and ship.hyperdrive.state < Drive.OUT else NEVER


def _guns(cast: Cast, ship: Ship) -> dict[str, Any]:
    guns, ready = np.zeros((2, cast.batteries, len(ARCS)))
    out, ammo = np.zeros((2, cast.batteries))
    for place, (battery, state) in enumerate(ship.batteries):
        ready[place] = guns[place] = [len(battery.bearing[arc]) for arc in ARCS]
        if state.out:
            guns[place] = [sum(state.damage[gun] < GUN_INOPERABLE for gun in battery.bearing[arc]) for arc in ARCS]
        if state.out or state.fired or state.holding:
            ready[place] = [len(ready_guns(ship, place, arc)) for arc in ARCS]
        out[place] = state.out
        ammo[place] = NEVER if state.ammo is None else state.ammo
    if ship.fires_one_battery and any(state.fired for state in ship.arcs.batteries):
        ready[:] = 0
    return {"guns": guns, "ready": ready, "guns_out": out, "ammo": ammo}


def _figures(cast: Cast, ship: Ship, round_number: int) -> dict[str, Any]:
    """One ship's figure for each field of the state that is by ship."""
    damage = ship.damage
    return _guns(cast, ship) | {
        "x": ship.position.x,
        "y": ship.position.y,
        "heading": ship.velocity.heading,
        "speed": ship.velocity.speed,
        "stance": list(Stance).index(ship.helm.stance),
        "moved": ship.helm.moved,
        "dodge": ship.helm.dodge.total if ship.helm.dodge else UNROLLED,
        "strain": ship.strain.points,
        "shields": ship.shields.split,
        "shield_limit": ship.shields.limit,
        "backups": ship.shields.backup_dice,
        "levels": (damage.condition, *damage.systems),
        "moves_lost": min(MOVES, damage.moves_lost),
        "maneuver_lost": damage.maneuverability_lost,
        "mending": ship.tasks.repair is not None,
        "countdown": damage.countdown or NEVER,
        "ion_new": ship.ionized - ship.ionization.timers.count(1),
        "ion_old": ship.ionization.timers.count(1),
        "frozen": ship.ionization.frozen,
        "held": _held(ship, round_number),
        "jump": _jump(cast, ship),
        "fate": _fate(cast, ship),
        "toll": ship.toll.percent,
    }


def _order_of_fire(cast: Cast, snapshot: Snapshot) -> list[tuple[int, int]]:
    """Each group's Command roll and its turn."""
    turn = snapshot.turn
    if turn.phase in (Phase.COMMAND, Phase.PLOT):
        return [(UNROLLED, UNROLLED)] * len(cast.groups)
    waiting = range(len(turn.groups)) if turn.phase is Phase.MOVE else turn.queue
    known = {ship: (turn.groups[place].roll, place) for place in waiting for ship in turn.groups[place].ships}
    return [next((known[ship] for ship in ships if ship in known), (0, NEVER)) for ships in cast.groups]


def state_of(cast: Cast, snapshots: Sequence[Snapshot]) -> PlayoutState:
    """One playout of each snapshot. No ship's plot is read."""
    # One moment shares most of its ships with the next, so each is read once.
    places: dict[tuple[int, int], int] = {}
    figures: list[dict[str, Any]] = []
    for snapshot in snapshots:
        for ship in snapshot.ships:
            key = id(ship), snapshot.turn.round
            if key not in places:
                places[key] = len(figures)
                figures.append(_figures(cast, ship, snapshot.turn.round))
    which = np.array([[places[id(ship), each.turn.round] for ship in each.ships] for each in snapshots])

    arrays: dict[str, Any] = {}
    for field in fields(PlayoutState):
        if field.name in figures[0]:
            values: NDArray[Any] = np.array([ship[field.name] for ship in figures], np.float32)
            if field.type == Small:
                values = np.minimum(values, _MOST_COUNTED).astype(np.int8)
            elif field.type == Flags:
                values = values > 0
            arrays[field.name] = np.moveaxis(values[which], 0, -1)
    orders = np.array([_order_of_fire(cast, each) for each in snapshots], np.float32)
    roll, turn = orders.reshape(len(snapshots), len(cast.groups), 2).T
    flying = np.array([each.turn.phase not in (Phase.FIRE, Phase.END) for each in snapshots])
    arrays["moved"] = arrays["moved"] | ~flying
    lead = np.array([score(each, 0) - score(each, 1) for each in snapshots], np.float32)
    numbers = np.arange(len(snapshots))
    return PlayoutState(**arrays, roll=roll, turn=turn, lead=lead, flying=flying, sample=numbers, place=numbers)
