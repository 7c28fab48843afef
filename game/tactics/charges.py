"""What a ship has in its charge beyond its own stake: the flights in its hangar, and a well that traps a foe."""

from collections.abc import Sequence
from typing import NamedTuple

from game.battle.courses import rounds_to_jump
from game.battle.objectives import live_objective, objective_ships
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import Goal, ShipClass
from game.rules.geometry import distance
from game.rules.hyperspace import projecting
from game.rules.scoring import FLEET_STAKE
from game.rules.ship_damage import Drive

# A well that bars the only way out is worth this many points, and one that leaves an edge open this many.
_ONLY_WAY_OUT = 2 * FLEET_STAKE
_EDGE_OPEN = FLEET_STAKE // 2
# How much of a well is as good as gone when all but the last of its projectors are.
_NEARLY_OPEN = 0.7
# What silencing a well counts for while no jump is ready to use the gap.
_SILENCED_EARLY = 0.15


class Charges(NamedTuple):
    """What would be lost with a ship, beyond itself. Each worth is in shares of the ship's own stake."""

    hangar: float = 0.0
    well: float = 0.0
    jump_waits: bool = False  # a ship that the well traps would jump this round or the next


def fugitives(snapshot: Snapshot, side: int) -> list[Ship]:
    """A side's ships on the map that must escape, and could do so by a jump."""
    objective = live_objective(snapshot, side)
    if objective is None or objective.goal is not Goal.ESCAPE:
        return []
    named = objective_ships(snapshot, objective)
    return [ship for ship in named if ship.present and ship.hyperdrive.state is not Drive.NONE]


def needs_a_lift(snapshot: Snapshot, ship: Ship) -> bool:
    """Whether a starfighter must escape, and has no way out but in a carrier's hangar."""
    objective = snapshot.map.sides[ship.side].objective
    if objective is None or objective.goal is not Goal.ESCAPE or objective.edge or ship.name not in objective.ships:
        return False
    return not ship.capital and ship.hyperdrive.state is Drive.NONE


def trapped_by(snapshot: Snapshot, ship: Ship) -> list[Ship]:
    """The fugitives that are in a ship's well, or that one move of its own could put there."""
    if not ship.ship_class.projectors or not snapshot.rules.well_radius:
        return []
    reach = snapshot.rules.well_radius + 2 * ship.top_speed
    return [each for each in fugitives(snapshot, 1 - ship.side) if distance(each.position, ship.position) <= reach]


def charges_of(snapshot: Snapshot, ship: Ship, stakes: Sequence[int]) -> Charges:
    """What a ship has in its charge.

    `stakes` are by ship id. The worths are rounded, so that like ships share their tables.
    """
    own = stakes[ship.id]
    aboard = sum(stakes[each.id] for each in snapshot.aboard(ship.id)) if ship.ship_class.hangar else 0
    trapped = trapped_by(snapshot, ship)
    if not trapped:
        return Charges(round(aboard / own, 1))
    objective = snapshot.map.sides[1 - ship.side].objective
    well = _EDGE_OPEN if objective and objective.edge else _ONLY_WAY_OUT
    waits = any(rounds_to_jump(each) <= 2 for each in trapped)
    return Charges(round(aboard / own, 1), round(well / own, 1), waits)


def well_lost(ship_class: ShipClass, guns_out: Sequence[float], ionized: int, frozen: bool, jump_waits: bool) -> float:
    """The share of its gravity well that a ship has lost, from 0 to 1."""
    fitted = sum(len(ship_class.batteries[place].gun_arcs) for place in ship_class.projectors)
    working = fitted - sum(guns_out[place] for place in ship_class.projectors)

    def lost(up: float) -> float:
        return 1.0 if up < 0.5 else _NEARLY_OPEN * (1 - up / fitted)

    lasting, for_now = lost(working), lost(projecting(working, ionized, frozen))
    return lasting + (for_now - lasting) * (1.0 if jump_waits else _SILENCED_EARLY)
