"""Whether a side could ever harm the other, with the best position, repairs and dice that the rules allow."""

from dataclasses import replace
from functools import lru_cache

from game.battle.attack import range_against
from game.battle.planning import every_plan, volley_kind
from game.battle.ship import Ship, ship_from
from game.battle.sighting import Sighting
from game.battle.skills import can_repair
from game.battle.snapshot import Snapshot
from game.content.specs import Mount, Role, ShipClass, fresh_ship
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.geometry import ARCS, Arc, distance
from game.rules.odds import could_have_effect
from game.rules.rule_set import RuleSet
from game.rules.shields import Split
from game.rules.ship_damage import Damage
from game.rules.weapons import GUN_DESTROYED, GUN_INOPERABLE

_ALONGSIDE = Sighting(Arc.FRONT, Arc.FRONT, distance=0, speed=None)


def can_ever_harm(snapshot: Snapshot, side: int) -> bool:
    """Whether any of a side's ships could ever affect or capture any enemy."""
    enemies = snapshot.enemies(side)
    for ship in snapshot.fleet(side):
        if any(
            ship.outclasses(enemy) and _could_come_within(ship, enemy, snapshot.rules.capture_range)
            for enemy in enemies
        ):
            return True
        for place, battery in enumerate(ship.ship_class.batteries):
            # Ships of one class are as hard to harm as each other, once their shields are left aside.
            near = {
                enemy.ship_class: enemy
                for enemy in enemies
                if _could_come_within(ship, enemy, range_against(battery, enemy.ship_class, ship.rules).long)
            }
            if any(could_harm(snapshot, ship, place, enemy) for enemy in near.values()):
                return True
    return False


def _could_move(ship: Ship) -> bool:
    mendable = can_repair(ship) and ship.ship_class.space and ship.damage.engines is not Level.DESTROYED
    return bool(ship.top_speed or mendable or ship.held)


def _could_come_within(ship: Ship, enemy: Ship, reach: float) -> bool:
    return _could_move(ship) or _could_move(enemy) or distance(ship.position, enemy.position) <= reach


def _broadside(ship: Ship, place: int) -> int:
    """The most guns of a battery that could ever fire at one target."""
    battery = ship.ship_class.batteries[place]
    guns = ship.arcs.batteries[place]
    lost_at = GUN_DESTROYED if can_repair(ship) else GUN_INOPERABLE
    most = max(len([gun for gun in battery.bearing[arc] if guns.damage[gun] < lost_at]) for arc in ARCS)
    return most if guns.ammo is None else min(most, guns.ammo)


def _most_guns(snapshot: Snapshot, ship: Ship, place: int) -> int:
    """The most guns that a battery and its like in the ship's group could ever put into one volley."""
    battery = ship.ship_class.batteries[place]
    own = _broadside(ship, place)
    if not own or not ship.identity.group:
        return own
    return sum(
        _broadside(other, other_place)
        for other in snapshot.fleet(ship.side)
        if other.identity.group == ship.identity.group
        and (other_place := other.ship_class.battery_named(battery.name)) is not None
        and volley_kind(other.ship_class.batteries[other_place]) == volley_kind(battery)
    )


def could_harm(snapshot: Snapshot, ship: Ship, place: int, enemy: Ship) -> bool:
    """Whether a battery could ever affect this enemy: at rest, close, on a bare arc and with its group's help."""
    guns = _most_guns(snapshot, ship, place)
    if not guns or place in ship.ship_class.projectors:
        return False
    battery = ship.ship_class.batteries[place]
    gunners = [each.skill for each in ship.crew.stations if each.role is Role.GUN and each.battery == battery.name]
    skills = (ship.crew.skills.gunnery, *gunners)
    damage = Damage(fire_control=_mended(ship, ship.damage.fire_control), command=_mended(ship, ship.damage.command))
    slowed = bool(enemy.quarters_lost or enemy.frozen)
    return any(
        _could_harm_at_best(ship.ship_class, place, guns, gunnery, damage, enemy.ship_class, slowed, snapshot.rules)
        for gunnery in skills
    )


def _mended(ship: Ship, level: Level) -> Level:
    """A system's level once all has been repaired that can be."""
    return Level.INTACT if can_repair(ship) and level is not Level.DESTROYED else level


@lru_cache(maxsize=1024)
def _could_harm_at_best(
    ship_class: ShipClass,
    place: int,
    guns: int,
    gunnery: Dice,
    damage: Damage,
    enemy_class: ShipClass,
    slowed: bool,
    rules: RuleSet,
) -> bool:
    """Whether one ship with all these guns to the front could affect an unshielded enemy alongside, by any aim."""
    battery = replace(ship_class.batteries[place], mounts=(Mount((Arc.FRONT,), guns),), ammo=None)
    armed = fresh_ship(replace(ship_class, batteries=(battery,)), "", (0, 0), 0, rules)
    attacker = ship_from(replace(armed, crew=armed.crew._replace(gunnery=gunnery), damage=damage), 0, 0, rules)
    target = ship_from(replace(fresh_ship(enemy_class, "", (0, 0), 0, rules), shields=Split()), 1, 1, rules)
    if slowed:
        target = target._replace(damage=Damage(moves_lost=1))
    plans = every_plan([attacker], target, battery.name, [_ALONGSIDE])
    return any(could_have_effect(plan) for plan in plans)
