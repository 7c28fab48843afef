"""Ships of the side that the referee hides, as they look from outside.

Every secret figure is replaced by a stand-in, so whatever is given such a ship cannot show one. The stand-ins are as
frail as can be, so that no aid passes over a shot that might do harm.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

from game.battle.components import Arcs, Crew, Guns, Hyperdrive, Shields, Tasks, Toll
from game.battle.ship import Ship
from game.content.specs import MapSpec, ShipClass, ShipSpec, Skills
from game.rules.dice import Dice
from game.rules.shields import Split
from game.rules.ship_damage import Damage, Drive
from game.rules.weapons import GUN_INOPERABLE

STAND_IN_HULL = Dice(0, 1)
_STAND_IN_DICE = Dice(3)
_STAND_IN_CREW = Skills(_STAND_IN_DICE, _STAND_IN_DICE, _STAND_IN_DICE, _STAND_IN_DICE, repair=None)


@dataclass(frozen=True, eq=False)
class _HiddenClass(ShipClass):
    """A class whose figures are stand-ins."""

    @property
    def hidden(self) -> bool:
        return True


def is_hidden(ship: Ship) -> bool:
    """Whether a ship's figures are stand-ins, which are not worth showing."""
    return ship.ship_class.hidden


@lru_cache(maxsize=256)
def _hidden_class(ship_class: ShipClass) -> ShipClass:
    """A class's looks, its Space, and the kind, arcs and range of its guns."""
    batteries = tuple(
        replace(battery, fire_control=_STAND_IN_DICE, damage=_STAND_IN_DICE, ammo=None)
        for battery in ship_class.batteries
    )
    return _HiddenClass(
        id=ship_class.id,
        name=ship_class.name,
        scale=ship_class.scale,
        space=ship_class.space,
        maneuverability=_STAND_IN_DICE,
        hull=STAND_IN_HULL,
        crew=_STAND_IN_CREW,
        batteries=batteries,
        metres=ship_class.metres,
        art=ship_class.art,
    )


def _hidden_guns(guns: Guns) -> Guns:
    """A battery as it looks from outside: each gun is silent or it is not, and its ammunition is unknown."""
    damage = tuple(GUN_INOPERABLE if points >= GUN_INOPERABLE else 0 for points in guns.damage)
    return Guns(damage, ammo=None, fired=guns.fired, holding=guns.holding)


def hidden_ship(ship: Ship) -> Ship:
    """A ship's place, flight and condition, and a point of shields in each arc that has any."""
    shielded = Split(*(min(1, points) for points in ship.shields.split))
    # Every component is named, so that a new one stays secret until it is listed here.
    return Ship(
        identity=ship.identity._replace(ship_class=_hidden_class(ship.ship_class)),
        crew=Crew(_STAND_IN_CREW),
        position=ship.position,
        velocity=ship.velocity,
        helm=ship.helm,
        arcs=Arcs(tuple(map(_hidden_guns, ship.arcs.batteries))),
        shields=Shields(shielded, limit=shielded.total, backup_dice=0),
        damage=Damage(ship.damage.condition),
        ionization=ship.ionization,
        hyperdrive=Hyperdrive(Drive.WORKING, ship.hyperdrive.plot),
        tasks=Tasks(),
        holds=ship.holds,
        presence=ship.presence,
        strain=ship.strain,  # it follows from stances, which all can see
        toll=Toll(points=ship.toll.points),
        arrival=ship.arrival,  # one that is not announced never gets this far
        berth=ship.berth,
        rules=ship.rules,
    )


def hidden_spec(spec: ShipSpec) -> ShipSpec:
    """A ship's name and place on its map."""
    ship_class = _hidden_class(spec.ship_class)
    seen = ShipSpec(spec.name, ship_class, spec.position, spec.heading, _STAND_IN_CREW, Split(), group=spec.group)
    return replace(seen, reserve=spec.reserve, arrives=spec.arrives, announced=spec.announced, aboard=spec.aboard)


def hidden_map(spec: MapSpec, hidden_side: int) -> MapSpec:
    """A map, which holds its ships' classes, without one side's figures, its reserves or what is in its hangars."""
    spec = spec.without(lambda ship: ship.reserve or bool(ship.aboard), [hidden_side])
    first, second = (
        side._replace(ships=tuple(map(hidden_spec, side.ships))) if place == hidden_side else side
        for place, side in enumerate(spec.sides)
    )
    return replace(spec, sides=(first, second))
