"""Reading the steps of a worked example. A new kind of step is a table, a reader and a line in `_READERS`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum
from typing import Annotated, TypeVar

from pydantic import Field, PlainValidator

from game.content import limits
from game.content.maps.fleets import StanceWord, battery_at
from game.content.maps.ship_names import ShipNames
from game.content.maps.steps import (
    SHIP_SHOWS,
    BackupStep,
    Control,
    DrillStep,
    EndStep,
    Fact,
    FireStep,
    HintStep,
    Moment,
    MoveStep,
    PlaceStep,
    RepairStep,
    Rolled,
    SayStep,
    Show,
    Step,
    Topic,
    TryStep,
)
from game.content.reading.fields import (
    ArcWord,
    HitsKey,
    LabelKey,
    NameKey,
    Names,
    PositionKey,
    Prose,
    SpeedKey,
    SystemWord,
    Thrown,
    Truth,
    one_of,
    read_by,
    whole,
)
from game.content.reading.spelling import choose
from game.content.reading.table_reader import FilePlace, Table
from game.rules.damage import Outcome
from game.rules.geometry import Arc
from game.rules.repairs import Job, JobKind
from game.rules.targeting import Aim
from game.rules.weapons import GUN_INOPERABLE

# The key that says how much of each job to attempt.
AMOUNT_KEYS = {JobKind.SHIELDS: "dice", JobKind.MANEUVERABILITY: "dice", JobKind.MOVES: "moves", JobKind.GUNS: "points"}

_StepT = TypeVar("_StepT", bound=Step)
_Count = Annotated[int, whole(1, limits.ROLL)]
_Percent = Annotated[int, whole(0, 100)]
_AimWord = Annotated[Aim, one_of(Aim, "an aim")]


def _some_of(members: Iterable[Enum], what: str) -> PlainValidator:
    """The validator of one word, or a list of words, that each name one of these."""
    choices = {str(member): member for member in members}

    def read(value: object) -> tuple[Enum, ...]:
        listed = value if isinstance(value, list | tuple) else [value]
        return tuple(choose(word, choices, what) for word in listed)

    return read_by(read)


Stops = Annotated[tuple[Topic, ...], _some_of(Topic, "a stage of a volley")]


class _RolledTable(Table):
    hits: HitsKey | None = None
    damage: Thrown | None = None
    bonus: Thrown | None = None
    hull: Thrown | None = None
    effect: Thrown | None = None
    countdown: Thrown | None = None
    check: Thrown | None = None
    staged: Truth = False


class _StepTable(Table):
    do: NameKey
    title: LabelKey = ""
    say: Prose = ""
    show: Annotated[Show, one_of(Show, "a table to show")] | None = None


class _ShipStepTable(_StepTable):
    ship: NameKey


class _FireTable(_StepTable):
    attackers: Names = Field(alias="from")
    at: NameKey
    battery: NameKey
    guns: _Count | None = None
    aim: _AimWord = Aim.HULL
    aim_battery: LabelKey = ""
    aim_guns: _Count = 1
    vital: Annotated[int, whole(0, limits.VITAL)] = 0
    dodge: Thrown | None = None
    rolled: object = None
    stops: Stops = ()


class _TryTable(_FireTable):
    may_change: Annotated[tuple[Control, ...], _some_of(Control, "something to change")]
    difficulty_under: _Count | None = None
    guns_at_most: _Count | None = None
    chance_over: _Percent | None = None
    chance_under: _Percent | None = None
    of: Annotated[tuple[Outcome, ...], _some_of(Outcome, "an outcome")] = ()
    on: _AimWord | None = None
    hint: Prose = ""


class _PlaceTable(_ShipStepTable):
    position: PositionKey | None = None
    heading: Annotated[int, whole(-720, 720)] | None = None
    speed: SpeedKey | None = None
    stance: StanceWord | None = None


class _EndTable(_ShipStepTable):
    yields: Truth = False
    rolled: object = None


class _DrillTable(_ShipStepTable):
    rounds: Annotated[int, whole(1, limits.ROUNDS)] = 1


class _HintTable(_ShipStepTable):
    when: Annotated[Moment, one_of(Moment, "a moment for a hint")] = Moment.MOVE
    given: Annotated[tuple[Fact, ...], _some_of(Fact, "a fact for a hint")] = ()
    repeats: Truth = False
    ask: Prose = ""
    until: Annotated[tuple[Fact, ...], _some_of(Fact, "a fact for a hint")] = ()
    then: Prose = ""


class _MoveTable(_ShipStepTable):
    turn: Annotated[int, whole(-720, 720)] = 0
    speed: SpeedKey | None = None
    stance: StanceWord | None = None


class _BackupTable(_ShipStepTable):
    arc: ArcWord = Arc.FRONT
    rolled: object = None


class _RepairTable(_BackupTable):
    job: Annotated[JobKind, one_of(JobKind, "a repair job")]
    dice: _Count = 1
    moves: _Count = 1
    points: Annotated[int, whole(1, GUN_INOPERABLE)] = GUN_INOPERABLE
    system: SystemWord | None = None
    battery: LabelKey = ""


def read_step(place: FilePlace, names: ShipNames) -> Step | None:
    if place["do"].value is None:
        place["do"].mistake(f"this key is missing. Add do = one of: {', '.join(_READERS)}.")
        return None
    reader = place["do"].named(str(place["do"].value), _READERS, "a kind of step")
    step = reader(place, names) if reader else None
    if step and step.show not in (None, *SHIP_SHOWS) and not isinstance(step, FireStep):
        place["show"].mistake(f"that table is about a shot. Here use one of: {', '.join(SHIP_SHOWS)}.")
    return step


def _told(step: _StepT, table: _StepTable) -> _StepT:
    return replace(step, title=table.title, say=table.say, show=table.show)


def _read_rolled(place: FilePlace) -> Rolled | None:
    table = None if place.value is None else place.read(_RolledTable)
    return Rolled(**dict(table)) if table else None


def _read_fire(place: FilePlace, names: ShipNames) -> FireStep | None:
    return _shot(place, names, place.read(_FireTable))


def _read_try(place: FilePlace, names: ShipNames) -> TryStep | None:
    table = place.read(_TryTable)
    shot = _shot(place, names, table)
    if table is None or shot is None:
        return None
    if {table.difficulty_under, table.chance_over, table.chance_under} == {None}:
        place.mistake("an exercise needs a goal. Add difficulty_under, chance_over or chance_under.")
    if shot.rolled:
        place["rolled"].mistake("an exercise is not rolled. Take this out.")
    return TryStep(**vars(shot), **{key: value for key, value in table if key not in _FireTable.model_fields})


def _shot(place: FilePlace, names: ShipNames, table: _FireTable | None) -> FireStep | None:
    rolled = _read_rolled(place["rolled"])
    if table is None:
        return None
    attackers = names.ships(place["from"], table.attackers)
    target = names.ship(place["at"], table.at)
    battery = aimed_at = None
    if attackers:
        battery = battery_at(place["battery"], table.battery, *(ship.ship_class for ship in attackers))
    if target and table.aim is Aim.WEAPONS:
        aimed_at = battery_at(place["aim_battery"], table.aim_battery, target.ship_class)
    elif place["aim"].value is None and table.aim_battery:
        place["aim_battery"].mistake('this key needs aim = "weapons". Add that, or take this out.')
    if table.show is Show.STRIKE and place["rolled"].value is None:
        place["show"].mistake("a strike is of a volley that was rolled. Add rolled = { hits = …, damage = … }.")
    if not (attackers and target and battery):
        return None
    step = FireStep(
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
        stops=table.stops,
    )
    return _told(step, table)


def _reader(model: type[_ShipStepTable], kind: Callable[..., Step]) -> Callable[[FilePlace, ShipNames], Step | None]:
    """The reader of a step that is about one ship, and whose keys are its fields."""

    def read(place: FilePlace, names: ShipNames) -> Step | None:
        table = place.read(model)
        rolled = {"rolled": _read_rolled(place["rolled"])} if "rolled" in model.model_fields else {}
        ship = names.ship(place["ship"], table.ship) if table else None
        if table is None or ship is None:
            return None
        return kind(**{key: value for key, value in table if key != "do"} | rolled | {"ship": ship.name})

    return read


def _read_repair(place: FilePlace, names: ShipNames) -> RepairStep | None:
    table = place.read(_RepairTable)
    rolled = _read_rolled(place["rolled"])
    ship = names.ship(place["ship"], table.ship) if table else None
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
    return _told(RepairStep(ship.name, job, rolled), table)


_READERS: dict[str, Callable[[FilePlace, ShipNames], Step | None]] = {
    "fire": _read_fire,
    "move": _reader(_MoveTable, MoveStep),
    "repair": _read_repair,
    "backup": _reader(_BackupTable, BackupStep),
    "place": _reader(_PlaceTable, PlaceStep),
    "end": _reader(_EndTable, EndStep),
    "say": _reader(_ShipStepTable, SayStep),
    "try": _read_try,
    "drill": _reader(_DrillTable, DrillStep),
    "hint": _reader(_HintTable, HintStep),
}
