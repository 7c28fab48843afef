"""Reading saves of version 1, which had rule options for a rule set, a record of starting damage, and other values."""

from dataclasses import replace
from typing import NamedTuple

from game.content.specs import ShipClass, ShipSpec, Skills, Station
from game.records.changes import Changes, Upgrade
from game.rules.damage import Level
from game.rules.geometry import Point
from game.rules.grouped_fire import volley_damage
from game.rules.movement import Stance
from game.rules.ranges import Count, Degrees, GunDamage, Speed
from game.rules.rule_set import TABLE
from game.rules.scale import Scale
from game.rules.shields import Split
from game.rules.ship_damage import Damage, Drive
from game.rules.weapons import Kind


class StartingDamage(NamedTuple):
    condition: Level
    engines: Level
    maneuver: Level
    fire_control: Level
    command: Level
    moves_lost: Count
    ionized: Count
    maneuverability_lost: Count
    hyperdrive: Drive
    guns: tuple[tuple[str, tuple[GunDamage, ...]], ...]


class FirstShipSpec(NamedTuple):
    name: str
    ship_class: ShipClass
    position: Point
    heading: Degrees
    crew: Skills
    shields: Split
    speed: Speed
    group: str
    stance: Stance
    damage: StartingDamage
    stations: tuple[Station, ...]
    reserve: bool


def _ship_spec(old: FirstShipSpec) -> ShipSpec:
    start = old.damage
    damage = Damage(**{name: value for name, value in start._asdict().items() if name in Damage._fields})
    kept = {name: value for name, value in old._asdict().items() if name != "damage"}
    return ShipSpec(**kept, damage=damage, ionized=start.ionized, hyperdrive=start.hyperdrive, gun_damage=start.guns)


def _with_its_value(ship_class: ShipClass) -> ShipClass:
    """A class that states the value that version 1's formula gave it, since the round limit goes by that."""
    if ship_class.value is not None:
        return ship_class
    volleys = [
        volley_damage(battery.damage, battery.broadside, TABLE.further_hit_dice).mean
        for battery in ship_class.batteries
        if battery.kind is not Kind.TRACTOR
    ]
    volley = max([7.0, *volleys]) / 35
    hull, shields, backup = map(TABLE.points, (ship_class.hull, ship_class.shields, ship_class.backup_shields))
    defence = (hull + shields / 2 + backup / 8) / 50
    if ship_class.scale is Scale.CAPITAL:
        worth = 10 * defence + 45 * volley**1.4 * defence**3.5
    else:
        dodge = ship_class.crew.piloting.plus(ship_class.maneuverability).mean / 24
        worth = 12 * volley**0.9 * defence**0.4 * dodge**0.7
    return replace(ship_class, value=max(1, int(worth + 0.5)))


# The seven options are keys of a rule set, and every other key's default is the rule that version 1 played by.
CHANGES = Changes(
    tags={"Options": "RuleSet", "SetOptions": "SetRules", "ShipSpec": "FirstShipSpec"},
    fields={
        ("Snapshot", "options"): "rules",
        ("MapSpec", "options"): "rules",
        ("Deed", "options"): "rules",
        ("SetRules", "options"): "rules",
        ("Dodge", "capped"): "other_scale",
    },
    upgrades={ShipSpec: Upgrade(FirstShipSpec, _ship_spec), ShipClass: Upgrade(ShipClass, _with_its_value)},
)
