"""What is the matter with a ship between battles, what each fault costs to mend, and what the ship is worth."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.battle.ship import Ship, ship_from
from game.campaign import terms
from game.content.specs import ShipClass, ShipSpec
from game.explain import words
from game.muster.prices import class_price, price
from game.rules.damage import Level
from game.rules.rule_set import MATCH
from game.rules.ship_damage import Drive
from game.rules.targeting import SYSTEMS, Aim
from game.rules.weapons import GUN_DESTROYED, Kind

# Per cent of the class's price.
_HULL_PERCENTS = {Level.LIGHT: 10, Level.HEAVY: 20, Level.SEVERE: 35}
_SYSTEM_PERCENTS = {Level.LIGHT: 6, Level.HEAVY: 13, Level.SEVERE: 22, Level.DESTROYED: 30}
_DRIVE_PERCENTS = {Drive.DAMAGED: 3, Drive.OUT: 6}
_MOVE_PERCENT = 6
_MANEUVERABILITY_PERCENT = 3
_ALL_GUNS_PERCENT = 60
_ALL_AMMUNITION_PERCENT = 15

# A missile battery whose class states no ammunition carries this many of its heaviest volleys.
MAGAZINE_VOLLEYS = 10


class Fault(NamedTuple):
    """One thing that a dockyard can put right."""

    name: str
    state: str
    cost: int
    mend: Callable[[ShipSpec], ShipSpec]
    level: Level = Level.LIGHT  # how grave it is


def with_magazines(ship_class: ShipClass) -> ShipClass:
    """The class with missiles that run out."""
    batteries = [
        replace(battery, ammo=MAGAZINE_VOLLEYS * battery.broadside)
        if battery.kind is Kind.MISSILE and battery.ammo is None
        else battery
        for battery in ship_class.batteries
    ]
    return replace(ship_class, batteries=tuple(batteries))


def as_ship(spec: ShipSpec, side: int = 0) -> Ship:
    """A ship as it would start a battle, for its figures and its picture."""
    return ship_from(spec, 0, side, MATCH)


def faults(ship: ShipSpec) -> list[Fault]:
    return [*_damage_faults(ship), *_armament_faults(ship)]


def _cost(ship: ShipSpec, percent: int, part: int = 1, whole: int = 1) -> int:
    """So many per cent of the class's price, or a part of that, rounded up."""
    return -(-class_price(ship.ship_class) * percent * part // (100 * whole))


def _damage_faults(ship: ShipSpec) -> Iterator[Fault]:
    damage = ship.damage
    for aim in (Aim.HULL, *SYSTEMS):
        if level := damage.level(aim):
            percent = (_HULL_PERCENTS if aim is Aim.HULL else _SYSTEM_PERCENTS)[level]
            yield Fault(words.AIMS[aim], str(level), _cost(ship, percent), partial(_mend_level, aim), level)
    if moves := damage.moves_lost:
        yield Fault("Speed", f"{words.count(moves, 'Move')} lost", _cost(ship, _MOVE_PERCENT * moves), _mend_moves)
    if dice := damage.maneuverability_lost:
        yield Fault("Helm", f"{dice}D lost", _cost(ship, _MANEUVERABILITY_PERCENT * dice), _mend_helm)
    if ship.hyperdrive in _DRIVE_PERCENTS:
        cost = _cost(ship, _DRIVE_PERCENTS[ship.hyperdrive])
        yield Fault("Hyperdrive", words.DRIVES[ship.hyperdrive], cost, partial(replace, hyperdrive=Drive.WORKING))


def _armament_faults(ship: ShipSpec) -> Iterator[Fault]:
    batteries = ship.ship_class.batteries
    if harmed := [points for _, guns in ship.gun_damage for points in guns if points]:
        guns = sum(len(battery.gun_arcs) for battery in batteries)
        cost = _cost(ship, _ALL_GUNS_PERCENT, sum(harmed), GUN_DESTROYED * guns)
        yield Fault("Guns", f"{len(harmed)} of {guns} damaged", cost, partial(replace, gun_damage=()))
    shots = dict(ship.ammo)
    full = sum(battery.ammo or 0 for battery in batteries)
    left = sum(shots.get(battery.name, battery.ammo or 0) for battery in batteries)
    if left < full:
        cost = _cost(ship, _ALL_AMMUNITION_PERCENT, full - left, full)
        yield Fault("Ammunition", f"{left} of {full}", cost, partial(replace, ammo=()), Level.INTACT)


def _mend_level(aim: Aim, ship: ShipSpec) -> ShipSpec:
    return replace(ship, damage=ship.damage.with_level(aim, Level.INTACT))


def _mend_moves(ship: ShipSpec) -> ShipSpec:
    return replace(ship, damage=ship.damage._replace(moves_lost=0))


def _mend_helm(ship: ShipSpec) -> ShipSpec:
    return replace(ship, damage=ship.damage._replace(maneuverability_lost=0))


def repair_bill(ship: ShipSpec) -> int:
    return sum(fault.cost for fault in faults(ship))


def mended(ship: ShipSpec) -> ShipSpec:
    """The ship with every fault put right."""
    for fault in faults(ship):
        ship = fault.mend(ship)
    return ship


def worth(ship: ShipSpec) -> int:
    """A ship's price with its crew, less what it would cost to mend. A hulk keeps a tenth."""
    return max(price(ship) - repair_bill(ship), price(ship) // 10)


def fleet_worth(ships: Iterable[ShipSpec]) -> int:
    return sum(map(worth, ships))


def sale_price(ship: ShipSpec) -> int:
    return worth(ship) * terms.SALE_PERCENT // 100
