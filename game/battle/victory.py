"""Objectives, and who has won (13.3, 13.4)."""

from game.battle.components import Fate
from game.battle.reach import can_ever_harm
from game.battle.ship import Ship
from game.battle.snapshot import Ending, Result, Snapshot
from game.battle.value import fleet_losses
from game.content.specs import Goal, Objective
from game.rules.weapons import GUN_INOPERABLE

SIDES = (0, 1)


def disabled(ship: Ship, objective: Objective) -> bool:
    if objective.system:
        return ship.damage.level(objective.system) >= objective.level
    place = ship.ship_class.battery_named(objective.battery)
    out = 0 if place is None else sum(points >= GUN_INOPERABLE for points in ship.arcs.batteries[place].damage)
    return out >= objective.guns


def fulfils(ship: Ship, objective: Objective) -> bool:
    """Whether one of an objective's ships is as the objective wants it."""
    fate, edge = ship.presence
    match objective.goal:
        case Goal.DESTROY:
            return fate in (Fate.DESTROYED, Fate.CAPTURED)
        case Goal.CAPTURE:
            return fate is Fate.CAPTURED
        case Goal.DISABLE:
            return fate in (Fate.PRESENT, Fate.CAPTURED) and disabled(ship, objective)
        case Goal.ESCAPE:
            return fate is Fate.JUMPED or (fate is Fate.LEFT and edge is objective.edge)
        case Goal.SURVIVE:
            return fate is Fate.PRESENT


def objective_ships(snapshot: Snapshot, objective: Objective) -> list[Ship]:
    return [ship for ship in snapshot.ships if ship.identity.name in objective.ships]


def _met(snapshot: Snapshot, side: int, at_limit: bool) -> bool:
    objective = snapshot.map.sides[side].objective
    if objective is None:
        return False
    done = [fulfils(ship, objective) for ship in objective_ships(snapshot, objective)]
    return at_limit and any(done) if objective.goal is Goal.SURVIVE else all(done)


def _by_objective(snapshot: Snapshot, at_limit: bool, ending: Ending) -> Result | None:
    met = [side for side in SIDES if _met(snapshot, side, at_limit)]
    return Result(met[0] if len(met) == 1 else None, ending) if met else None


def _spoiled(snapshot: Snapshot, side: int) -> bool:
    """Without this, a side that must take a ship alive could win by destroying it."""
    objective = snapshot.map.sides[side].objective
    if objective is None or objective.goal not in (Goal.CAPTURE, Goal.DISABLE):
        return False
    return any(ship.presence.fate is Fate.DESTROYED for ship in objective_ships(snapshot, objective))


def _by_value(snapshot: Snapshot, ending: Ending) -> Result:
    first, second = (fleet_losses(snapshot, side) for side in SIDES)
    return Result(None if first == second else int(second < first), ending)


def result_as_it_stands(snapshot: Snapshot, ending: Ending) -> Result:
    """The result that the round limit would bring."""
    return _by_objective(snapshot, True, ending) or _by_value(snapshot, ending)


def may_escape(snapshot: Snapshot, side: int) -> bool:
    objective = snapshot.map.sides[side].objective
    if objective is None or objective.goal is not Goal.ESCAPE:
        return False
    return all(ship.present or fulfils(ship, objective) for ship in objective_ships(snapshot, objective))


def stalemate(snapshot: Snapshot) -> Result | None:
    """The result that the round limit would bring, if nothing that is left to play for can change it."""
    if any(can_ever_harm(snapshot, side) or may_escape(snapshot, side) or not snapshot.fleet(side) for side in SIDES):
        return None
    # A frozen ship may drift off the map or into a planet, and a reserve may yet be brought in.
    if any(ship.damage.countdown or ship.frozen for ship in snapshot.present):
        return None
    if any(ship.presence.fate is Fate.RESERVE for ship in snapshot.ships):
        return None
    return result_as_it_stands(snapshot, Ending.STALEMATE)


def result_at_rounds_end(snapshot: Snapshot) -> Result | None:
    at_limit = snapshot.turn.round >= snapshot.map.rounds
    if result := _by_objective(snapshot, at_limit, Ending.OBJECTIVE):
        return result
    if len(spoiled := [side for side in SIDES if _spoiled(snapshot, side)]) == 1:
        return Result(1 - spoiled[0], Ending.SPOILED)
    left = [side for side in SIDES if snapshot.fleet(side)]
    if len(left) < len(SIDES):
        return Result(left[0] if left else None, Ending.LAST_SIDE)
    return _by_value(snapshot, Ending.ROUND_LIMIT) if at_limit else stalemate(snapshot)
