"""What bars a jump, and the chances of a hasty one (17.3, 17.4)."""

from game.battle.orders import Refused
from game.battle.ship import Ship
from game.battle.skills import astrogation_terms
from game.battle.snapshot import Snapshot
from game.rules.dice import SIDES
from game.rules.distributions import totals
from game.rules.geometry import Point, distance
from game.rules.hyperspace import MISHAPS, Haste, haste_of, hasty_difficulty, projecting
from game.rules.modifiers import code_of
from game.rules.ship_damage import Drive


def projectors_up(ship: Ship) -> int:
    """How many projectors keep up a ship's gravity well. With none it has no well."""
    if not ship.ship_class.projectors or not ship.rules.well_radius:
        return 0
    batteries = [ship.arcs.batteries[place] for place in ship.ship_class.projectors]
    return int(projecting(sum(len(guns.damage) - guns.out for guns in batteries), ship.ionized, ship.frozen))


def interdictors(snapshot: Snapshot, side: int) -> list[Ship]:
    """The enemies of a side that have a gravity well up."""
    return [enemy for enemy in snapshot.enemies(side) if projectors_up(enemy)]


def barred_by(snapshot: Snapshot, side: int, point: Point) -> Ship | None:
    """The nearest enemy whose well keeps a ship of this side from jumping at a point."""
    nearest = min(interdictors(snapshot, side), key=lambda enemy: distance(enemy.position, point), default=None)
    return nearest if nearest and distance(nearest.position, point) <= snapshot.rules.well_radius else None


def check_hasty_jump(ship: Ship) -> None:
    """Raises `Refused` unless a ship that may plot a jump may also risk a hasty one."""
    if not ship.rules.astrogation:
        raise Refused("These rules have no hasty jumps, since they give no difficulty for astrogation.", "17.4")
    if ship.hyperdrive.state is not Drive.WORKING:
        raise Refused(f"{ship.name} needs an undamaged hyperdrive for a hasty jump.", "17.4")
    if ship.frozen:
        raise Refused(f"{ship.name} is frozen and cannot make a hasty jump.", "10.5")


def hasty_odds(ship: Ship) -> dict[Haste, float]:
    """The exact chance of each way that a ship's hasty jump could turn out."""
    odds = dict.fromkeys(Haste, 0.0)
    difficulty = hasty_difficulty(ship.rules.astrogation)
    for total, chance in totals(code_of(astrogation_terms(ship)), SIDES, ship.rules.wild_die):
        outcome = haste_of(total, difficulty)
        outcomes = MISHAPS if outcome is None else (outcome,)
        for each in outcomes:
            odds[each] += chance / len(outcomes)
    return odds
