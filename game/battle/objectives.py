"""Whether a ship is as an objective wants it (13.3)."""

from game.battle.components import Fate
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import Goal, Objective


def disabled(ship: Ship, objective: Objective) -> bool:
    """Whether a ship has lost the system or the guns that an objective names."""
    if objective.system:
        return ship.damage.level(objective.system) >= objective.level
    place = ship.ship_class.battery_named(objective.battery)
    out = 0 if place is None else ship.arcs.batteries[place].out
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
            return fate in (Fate.PRESENT, Fate.ABOARD)


def objective_ships(snapshot: Snapshot, objective: Objective) -> list[Ship]:
    return [ship for ship in snapshot.ships if ship.identity.name in objective.ships]


def live_objective(snapshot: Snapshot, side: int) -> Objective | None:
    """A side's objective, unless one of its ships has gone in a way that puts it out of reach."""
    objective = snapshot.map.sides[side].objective
    if objective is None:
        return None
    possible = [
        ship.present or ship.awaited or fulfils(ship, objective) for ship in objective_ships(snapshot, objective)
    ]
    if objective.goal is Goal.SURVIVE:
        return objective if any(possible) else None
    return objective if all(possible) else None
