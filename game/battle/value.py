"""What ships and fleets are worth (13.4)."""

from functools import lru_cache

from game.battle.components import Fate
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import Battery, ShipClass
from game.rules.damage import Level
from game.rules.dice import NO_DICE
from game.rules.grouped_fire import volley_damage
from game.rules.rule_set import TABLE
from game.rules.scale import Scale
from game.rules.weapons import Kind

SHARE_LOST_BY_FATE = {Fate.DESTROYED: 1.0, Fate.CAPTURED: 1.0, Fate.JUMPED: 0.5, Fate.LEFT: 0.5}
SHARE_LOST_BY_CONDITION = {Level.SEVERE: 0.5, Level.HEAVY: 0.25}
_UNARMED_VOLLEY = 7.0


def class_value(ship_class: ShipClass) -> int:
    """The value that a class states, or else the formula's."""
    return formula_value(ship_class) if ship_class.value is None else ship_class.value


@lru_cache(maxsize=512)
def formula_value(ship_class: ShipClass) -> int:
    """A value from a class's heaviest volley and what it can withstand.

    The powers are fitted to the bundled values. They are steep for capital ships, whose points stop small volleys.
    """
    guns = [battery for battery in ship_class.batteries if battery.kind not in (Kind.TRACTOR, Kind.GRAVITY)]
    volley = max([_UNARMED_VOLLEY, *(_weight_of(battery, ship_class) for battery in guns)]) / 35
    defence = (
        TABLE.points(ship_class.hull)
        + TABLE.points(ship_class.shields) / 2
        + TABLE.points(ship_class.backup_shields) / 8
    ) / 50
    if ship_class.scale is Scale.CAPITAL:
        heaviest = max(guns, key=lambda battery: _weight_of(battery, ship_class), default=None)
        aim = ship_class.crew.gunnery.plus(heaviest.fire_control if heaviest else NO_DICE).mean / 25
        worth = 4 * defence + 73 * volley**1.6 * max(0, aim) ** 1.2 * defence**3
    else:
        dodge = ship_class.crew.piloting.plus(ship_class.maneuverability).mean / 24
        worth = 36 * volley**1.7 * defence**1.6 * dodge**0.6
    return max(1, int(worth + 0.5))


def _weight_of(battery: Battery, ship_class: ShipClass) -> float:
    """The mean damage of its best arc. It is halved for missiles and ion guns, and for a capital ship's light guns."""
    guns = battery.broadside
    weight = volley_damage(battery.damage, guns, TABLE.further_hit_dice).mean
    if battery.kind is not Kind.BEAM:
        weight /= 2
    if ship_class.scale is Scale.CAPITAL and battery.scale is Scale.STARFIGHTER:
        weight /= 2
    return weight


def share_lost(ship: Ship) -> float:
    """The share of a ship's value that its side has lost, by its fate or else by its condition."""
    return SHARE_LOST_BY_FATE.get(ship.presence.fate) or SHARE_LOST_BY_CONDITION.get(ship.damage.condition, 0.0)


def fleet_losses(snapshot: Snapshot, side: int) -> float:
    """The share of its fleet's value that a side has lost. Reserves do not count."""
    fleet = [ship for ship in snapshot.ships if ship.side == side and ship.presence.fate is not Fate.RESERVE]
    whole = sum(class_value(ship.ship_class) for ship in fleet)
    return sum(class_value(ship.ship_class) * share_lost(ship) for ship in fleet) / whole if whole else 1.0
