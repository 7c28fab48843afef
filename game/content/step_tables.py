"""Reading the steps of a worked example. A new kind of step is a table, a reader and a line in `_READERS`."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from game.content import limits
from game.content.fields import ArcWord, Hits, Label, Name, Names, Speed, SystemWord, Thrown, one_of, whole
from game.content.fleets import StanceWord, battery_at
from game.content.roster import Roster
from game.content.steps import BackupStep, FireStep, MoveStep, RepairStep, Rolled, Step
from game.content.tables import Place, Table
from game.rules.geometry import Arc
from game.rules.repairs import Job, JobKind
from game.rules.targeting import Aim
from game.rules.weapons import GUN_INOPERABLE

# The key that says how much of each job to attempt.
AMOUNT_KEYS = {JobKind.SHIELDS: "dice", JobKind.MANEUVERABILITY: "dice", JobKind.MOVES: "moves", JobKind.GUNS: "points"}

_Count = Annotated[int, whole(1, limits.ROLL)]


class _RolledTable(Table):
    hits: Hits | None = None
    damage: Thrown | None = None
    bonus: Thrown | None = None
    hull: Thrown | None = None
    effect: Thrown | None = None
    countdown: Thrown | None = None
    check: Thrown | None = None


class _StepTable(Table):
    do: Name


class _FireTable(_StepTable):
    attackers: Names = Field(alias="from")
    at: Name
    battery: Name
    guns: _Count | None = None
    aim: Annotated[Aim, one_of(Aim, "an aim")] = Aim.HULL
    aim_battery: Label = ""
    aim_guns: _Count = 1
    vital: Annotated[int, whole(0, limits.VITAL)] = 0
    dodge: Thrown | None = None
    rolled: object = None


class _MoveTable(_StepTable):
    ship: Name
    turn: Annotated[int, whole(-720, 720)] = 0
    speed: Speed | None = None
    stance: StanceWord | None = None


class _BackupTable(_StepTable):
    ship: Name
    arc: ArcWord = Arc.FRONT
    rolled: object = None


class _RepairTable(_BackupTable):
    job: Annotated[JobKind, one_of(JobKind, "a repair job")]
    dice: _Count = 1
    moves: _Count = 1
    points: Annotated[int, whole(1, GUN_INOPERABLE)] = GUN_INOPERABLE
    system: SystemWord | None = None
    battery: Label = ""


def read_step(place: Place, roster: Roster) -> Step | None:
    if place["do"].value is None:
        place["do"].mistake(f"this key is missing. Add do = one of: {', '.join(_READERS)}.")
        return None
    reader = place["do"].named(str(place["do"].value), _READERS, "a kind of step")
    return reader(place, roster) if reader else None


def _read_rolled(place: Place) -> Rolled | None:
    table = None if place.value is None else place.read(_RolledTable)
    return Rolled(**dict(table)) if table else None


def _read_fire(place: Place, roster: Roster) -> FireStep | None:
    table, rolled = place.read(_FireTable), _read_rolled(place["rolled"])
    if table is None:
        return None
    attackers, target = roster.ships(place["from"], table.attackers), roster.ship(place["at"], table.at)
    battery = battery_at(place["battery"], table.battery, *(s.ship_class for s in attackers)) if attackers else None
    aimed_at = None
    if target and table.aim is Aim.WEAPONS:
        aimed_at = battery_at(place["aim_battery"], table.aim_battery, target.ship_class)
    elif place["aim"].value is None and table.aim_battery:
        place["aim_battery"].mistake('this key needs aim = "weapons". Add that, or take this out.')
    if not (attackers and target and battery):
        return None
    return FireStep(
        attackers=tuple(ship.name for ship in attackers),
        target=target.name,
        battery=battery.name,
        guns=table.guns,
        aim=table.aim,
        aim_battery=aimed_at.name if aimed_at else "",
        aim_guns=table.aim_guns,
        vital=table.vital,
        dodge=table.dodge,
        rolled=rolled,
    )


def _read_move(place: Place, roster: Roster) -> MoveStep | None:
    table = place.read(_MoveTable)
    ship = roster.ship(place["ship"], table.ship) if table else None
    return MoveStep(ship.name, table.turn, table.speed, table.stance) if table and ship else None


def _read_backup(place: Place, roster: Roster) -> BackupStep | None:
    table, rolled = place.read(_BackupTable), _read_rolled(place["rolled"])
    ship = roster.ship(place["ship"], table.ship) if table else None
    return BackupStep(ship.name, table.arc, rolled) if table and ship else None


def _read_repair(place: Place, roster: Roster) -> RepairStep | None:
    table, rolled = place.read(_RepairTable), _read_rolled(place["rolled"])
    ship = roster.ship(place["ship"], table.ship) if table else None
    if table is None or ship is None:
        return None
    amount_key = AMOUNT_KEYS.get(table.job)
    for key in sorted(table.model_fields_set & set(AMOUNT_KEYS.values()) - {amount_key}):
        mend = f"Use {amount_key}." if amount_key else "It is mended whole, so take this out."
        place[key].mistake(f'job = "{table.job}" is not counted in {key}. {mend}')
    job = Job(table.job, getattr(table, amount_key) if amount_key else 1, table.arc)
    if table.job is JobKind.SYSTEM:
        if place["system"].value is None:
            place["system"].mistake('this key is missing. Add the system to mend, like system = "engines".')
        job = job._replace(system=table.system)
    if table.job is JobKind.GUNS and (battery := battery_at(place["battery"], table.battery, ship.ship_class)):
        job = job._replace(battery=battery.name)
    return RepairStep(ship.name, job, rolled)


_READERS: dict[str, Callable[[Place, Roster], Step | None]] = {
    "fire": _read_fire,
    "move": _read_move,
    "repair": _read_repair,
    "backup": _read_backup,
}
