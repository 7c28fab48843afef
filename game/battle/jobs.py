"""Which repairs and backup shields a ship may try, and what they mend (section 11)."""

from game.battle.components import Component, Guns
from game.battle.orders import Refused, refusal
from game.battle.planning import battery_place
from game.battle.ship import Ship
from game.battle.skills import can_repair, repair_terms, shield_terms
from game.content.specs import Battery
from game.rules.damage import Level
from game.rules.distributions import chance
from game.rules.geometry import ARCS, Arc
from game.rules.modifiers import code_of
from game.rules.repairs import Job, JobKind, repair_difficulty
from game.rules.rolls import Purpose
from game.rules.shields import BACKUP_DIFFICULTY
from game.rules.ship_damage import Drive
from game.rules.targeting import SYSTEMS
from game.rules.weapons import GUN_IMPAIRED, GUN_INOPERABLE


def shields_missing(ship: Ship) -> int:
    return ship.shields.limit - ship.shields.split.total


def _losses(ship: Ship) -> dict[JobKind, int]:
    """The most that each job by amount can mend."""
    damage = ship.damage
    return {
        JobKind.SHIELDS: shields_missing(ship) // ship.rules.points_a_die,
        JobKind.MOVES: damage.moves_lost,
        JobKind.MANEUVERABILITY: damage.maneuverability_lost,
    }


def guns_mended(ship: Ship, job: Job) -> list[int]:
    """The places of the guns that a job would mend."""
    battery, guns = ship.batteries[battery_place(ship, job.battery)]
    return [gun for gun in battery.bearing[job.arc] if 0 < guns.damage[gun] <= min(job.amount, GUN_INOPERABLE)]


def extent_of(ship: Ship, job: Job) -> int:
    """How much there is to mend, as `repair_difficulty` counts it."""
    if job.kind is JobKind.SYSTEM:
        level = ship.damage.level(job.system) if job.system in SYSTEMS and job.system else Level.INTACT
        if level in (Level.INTACT, Level.DESTROYED):
            raise Refused(f"That system of {ship.name} is {level}, so it cannot be repaired.", "11.2")
        return level
    if job.kind is JobKind.HYPERDRIVE:
        if ship.hyperdrive.state not in (Drive.DAMAGED, Drive.OUT):
            raise Refused(f"{ship.name} has no damaged hyperdrive.", "11.2")
        return ship.hyperdrive.state
    if job.kind is JobKind.GUNS:
        if not (guns := guns_mended(ship, job)):
            raise Refused(f"{ship.name} has no such {job.battery} to repair in its {job.arc} arc.", "11.2")
        return max(ship.arcs.batteries[battery_place(ship, job.battery)].damage[gun] for gun in guns)
    lost = _losses(ship)[job.kind]
    if not 1 <= job.amount <= lost:
        what = {JobKind.SHIELDS: "Whole shield dice", JobKind.MOVES: "Moves"}.get(job.kind, "Maneuverability dice")
        raise Refused(f"{what} lost by {ship.name}: {lost}. It cannot repair {job.amount}.", "11.2")
    return job.amount


def job_difficulty(ship: Ship, job: Job) -> int:
    """The difficulty of a job. Raises `Refused` if the ship cannot try it."""
    if not can_repair(ship):
        raise Refused(f"{ship.name} has no repair skill.", "11.2")
    if ship.frozen:
        raise Refused(f"{ship.name} is frozen and cannot repair.", "10.5")
    return repair_difficulty(job.kind, extent_of(ship, job))


def job_chance(ship: Ship, job: Job) -> float:
    return chance(code_of(repair_terms(ship)), job_difficulty(ship, job), wild=ship.rules.wild_die)


def possible_jobs(ship: Ship, shield_arc: Arc) -> list[Job]:
    """Every job that a ship could try. Any shield points would go to `shield_arc`."""
    if ship.frozen or not can_repair(ship):
        return []
    jobs = [
        Job(kind, amount, shield_arc if kind is JobKind.SHIELDS else Arc.FRONT)
        for kind, lost in _losses(ship).items()
        for amount in range(1, lost + 1)
    ]
    jobs += [Job(JobKind.SYSTEM, system=aim) for aim in SYSTEMS if 0 < ship.damage.level(aim) < Level.DESTROYED]
    for battery, guns in ship.batteries:
        jobs += _gun_jobs(battery, guns)
    if ship.hyperdrive.state in (Drive.DAMAGED, Drive.OUT):
        jobs.append(Job(JobKind.HYPERDRIVE))
    return jobs


def _gun_jobs(battery: Battery, guns: Guns) -> list[Job]:
    if not any(guns.damage):
        return []
    return [
        Job(JobKind.GUNS, points, arc, battery=battery.name)
        for arc in ARCS
        for points in (GUN_IMPAIRED, GUN_INOPERABLE)
        if any(guns.damage[gun] == points for gun in battery.bearing[arc])
    ]


def mended(ship: Ship, job: Job) -> Component:
    """The component that a successful job leaves."""
    damage = ship.damage
    if job.kind is JobKind.SHIELDS:
        return ship.shields._replace(split=ship.shields.split.plus(job.arc, ship.rules.points_a_die * job.amount))
    if job.kind is JobKind.MOVES:
        return damage._replace(moves_lost=damage.moves_lost - job.amount)
    if job.kind is JobKind.MANEUVERABILITY:
        return damage._replace(maneuverability_lost=damage.maneuverability_lost - job.amount)
    if job.kind is JobKind.SYSTEM and job.system:
        return damage.with_level(job.system, Level.INTACT)
    if job.kind is JobKind.GUNS:
        place = battery_place(ship, job.battery)
        fixed = set(guns_mended(ship, job))
        guns = ship.arcs.batteries[place]
        points = tuple(0 if gun in fixed else points for gun, points in enumerate(guns.damage))
        return ship.with_guns(place, guns._replace(damage=points))
    return ship.hyperdrive._replace(state=Drive.WORKING)


def backup_points(ship: Ship) -> int:
    """What a backup die would add (11.3). Raises `Refused` if the ship cannot bring one up."""
    if not ship.shields.backup_dice:
        raise Refused(f"{ship.name} has no backup shields left.", "11.3")
    if ship.frozen:
        raise Refused(f"{ship.name} is frozen and cannot change its shields.", "10.5")
    if shields_missing(ship) <= 0:
        raise Refused(f"The shields of {ship.name} are at their limit already.", "11.3")
    return min(ship.rules.points_a_die, shields_missing(ship))


def can_back_up(ship: Ship) -> bool:
    return bool(ship.shields.backup_dice) and refusal(backup_points, ship) is None


def backup_chance(ship: Ship) -> float:
    return chance(code_of(shield_terms(ship, Purpose.BACKUP)), BACKUP_DIFFICULTY, wild=ship.rules.wild_die)
