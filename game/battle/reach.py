"""Whether a side could ever harm the other, with the best position, repairs and dice that the rules allow."""

from game.battle.attack import pool_terms
from game.battle.components import Helm, Ionization
from game.battle.planning import can_hold, cannot_group, plan_defence, volley_kind
from game.battle.ship import Ship
from game.battle.skills import can_repair
from game.battle.snapshot import Snapshot
from game.content.specs import Role
from game.rules.damage import Level, Outcome, judge
from game.rules.dice import NO_DICE, Dice, greatest_total, least_total
from game.rules.geometry import ARCS, Arc, distance
from game.rules.grouped_fire import volley_damage
from game.rules.modifiers import code_of
from game.rules.plan import Shot
from game.rules.scale import caps
from game.rules.shields import Split
from game.rules.targeting import AIMING_KINDS, Aim, ChartRow, can_aim, chart_row
from game.rules.tractor import CAPTURE_RANGE
from game.rules.weapons import GUN_DESTROYED, GUN_INOPERABLE, RANGE_NUMBER, Band, Kind

_BEYOND_ANY_HULL = 10**6


def can_ever_harm(snapshot: Snapshot, side: int) -> bool:
    enemies = snapshot.enemies(side)
    for ship in snapshot.fleet(side):
        if any(ship.outclasses(enemy) and _could_come_within(ship, enemy, CAPTURE_RANGE) for enemy in enemies):
            return True
        for place, battery in enumerate(ship.ship_class.batteries):
            # Ships of one class are as hard to harm as each other, once their shields are left aside.
            near = {enemy.ship_class: enemy for enemy in enemies if _could_come_within(ship, enemy, battery.range.long)}
            if any(could_harm(snapshot, ship, place, enemy) for enemy in near.values()):
                return True
    return False


def _could_move(ship: Ship) -> bool:
    mendable = can_repair(ship) and ship.ship_class.space and ship.damage.engines is not Level.DESTROYED
    return bool(ship.top_speed or mendable or ship.held)


def _could_come_within(ship: Ship, enemy: Ship, reach: float) -> bool:
    return _could_move(ship) or _could_move(enemy) or distance(ship.position, enemy.position) <= reach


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
    bare = enemy._replace(shields=enemy.shields._replace(split=Split()), crew=enemy.crew._replace(boosts=()))
    capped, wild = caps(battery.scale, enemy.ship_class.scale), options.wild_die
    aiming = battery.kind in AIMING_KINDS and can_aim(ship.damage.command)
    for aim in Aim if aiming else (Aim.HULL,):
        row, shot = chart_row(aim), Shot((ship.id,), enemy.id, battery.name, aim=aim)
        damage = volley_damage(battery.damage, hits).plus(Dice(row.bonus))
        greatest = int(min(_BEYOND_ANY_HULL, greatest_total(damage, capped.damage, wild)))
        while (aiming or not shot.vital) and _could_hit(ship, place, shot, row, capped.to_hit, wild):
            _, defence = plan_defence(bare, Arc.FRONT, battery.kind, shot, options)
            if judge(defence, greatest - least_total(defence.hull_roll or NO_DICE, wild)).outcome is not Outcome.NONE:
                return True
            shot = shot._replace(vital=shot.vital + 1)
    return False


def _could_hit(ship: Ship, place: int, shot: Shot, row: ChartRow, cap: int, wild: bool) -> bool:
    battery = ship.ship_class.batteries[place]
    gunners = [None, *(s for s in ship.crew.stations if s.role is Role.GUN and s.battery == battery.name)]
    easiest = RANGE_NUMBER[Band.POINT_BLANK if battery.range.point_blank else Band.SHORT]
    pools = [code_of(pool_terms(ship, place, shot, row, 0, gunner)) for gunner in gunners]
    return any(pool.dice and greatest_total(pool, cap, wild) >= easiest for pool in pools)
