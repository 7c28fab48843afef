"""Whether a side could ever harm the other, with the best position, repairs and dice that the rules allow."""

from game.battle.attack import pool_terms
from game.battle.components import Helm, Ionization
from game.battle.planning import can_hold, cannot_group, plan_defence, volley_kind
from game.battle.ship import Ship
from game.battle.skills import can_repair
from game.battle.snapshot import Snapshot
from game.content.specs import Role
from game.rules.damage import Level, Outcome, judge
from game.rules.dice import NO_DICE, greatest_total, least_total
from game.rules.geometry import ARCS, Arc
from game.rules.grouped_fire import volley_damage
from game.rules.modifiers import code_of
from game.rules.plan import Shot
from game.rules.scale import caps
from game.rules.shields import Split
from game.rules.targeting import AIMING_KINDS, ChartRow, can_aim
from game.rules.weapons import GUN_DESTROYED, GUN_INOPERABLE, RANGE_NUMBER, Band, Kind

_BEYOND_ANY_HULL = 10**6


def can_ever_harm(snapshot: Snapshot, side: int) -> bool:
    fleet = snapshot.fleet(side)
    enemies = list({enemy.ship_class: enemy for enemy in snapshot.enemies(side)}.values())
    has_captor = any(ship.capital for ship in fleet)
    if has_captor and any(not enemy.top_speed for enemy in snapshot.enemies(side)):
        return True
    return any(
        could_harm(snapshot, ship, place, enemy)
        for ship in fleet
        for place, battery in enumerate(ship.ship_class.batteries)
        # Ionization wears off, so alone it matters only as a way to a capture.
        if has_captor or battery.kind is not Kind.ION
        for enemy in enemies
    )


def _at_its_best(ship: Ship) -> Ship:
    damage = ship.damage
    if can_repair(ship) and (damage.fire_control or damage.command):
        fire_control, command = (
            level if level is Level.DESTROYED else Level.INTACT for level in (damage.fire_control, damage.command)
        )
        damage = damage._replace(fire_control=fire_control, command=command)
    return ship._replace(damage=damage, ionization=Ionization(), helm=Helm())


def _broadside(ship: Ship, place: int) -> int:
    """The most guns of a battery that could ever fire at one target."""
    battery, guns = ship.ship_class.batteries[place], ship.arcs.batteries[place]
    lost_at = GUN_DESTROYED if can_repair(ship) else GUN_INOPERABLE
    most = max(len([gun for gun in battery.bearing[arc] if guns.damage[gun] < lost_at]) for arc in ARCS)
    return most if guns.ammo is None else min(most, guns.ammo)


def _most_hits(snapshot: Snapshot, ship: Ship, place: int) -> int:
    battery, own = ship.ship_class.batteries[place], _broadside(ship, place)
    if not own or cannot_group(ship, battery, snapshot.options) is not None:
        return min(1, own)
    if not ship.identity.group:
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
    ship, options = _at_its_best(ship), snapshot.options
    battery, hits = ship.ship_class.batteries[place], _most_hits(snapshot, ship, place)
    if not hits or (battery.kind is Kind.TRACTOR and not can_hold(ship, enemy, options)):
        return False
    capped, wild = caps(battery.scale, enemy.ship_class.scale), options.wild_die
    bare = enemy._replace(shields=enemy.shields._replace(split=Split()))
    damage = int(min(_BEYOND_ANY_HULL, greatest_total(volley_damage(battery.damage, hits), capped.damage, wild)))
    gunners = [None, *(s for s in ship.crew.stations if s.role is Role.GUN and s.battery == battery.name)]
    easiest = RANGE_NUMBER[Band.POINT_BLANK if battery.range.point_blank else Band.SHORT]
    shot = Shot((ship.id,), enemy.id, battery.name)
    while True:
        pools = [code_of(pool_terms(ship, place, shot, ChartRow(), 0, gunner)) for gunner in gunners]
        if not any(pool.dice and greatest_total(pool, capped.to_hit, wild) >= easiest for pool in pools):
            return False
        _, defence = plan_defence(bare, Arc.FRONT, battery.kind, shot, options)
        if judge(defence, damage - least_total(defence.hull_roll or NO_DICE, wild)).outcome is not Outcome.NONE:
            return True
        if battery.kind not in AIMING_KINDS or not can_aim(ship.damage.command):
            return False
        shot = shot._replace(vital=shot.vital + 1)
