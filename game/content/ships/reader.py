"""Reading a ship class."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from game.content import limits
from game.content.reading.fields import (
    DieCode,
    LabelKey,
    NameKey,
    Prose,
    RangeKey,
    RepairSkill,
    Truth,
    number,
    one_of,
    read_by,
    read_whole,
    whole,
)
from game.content.reading.files import read_toml
from game.content.reading.notation import parse_dice, parse_mount
from game.content.reading.spelling import quoted, word_key
from game.content.reading.table_reader import FilePlace, Table
from game.content.specs import Battery, Mount, ShipClass, Skills, projectors
from game.rules.dice import NO_DICE, Dice
from game.rules.scale import Scale
from game.rules.weapons import Kind

DEFAULT_SHIELD_SKILL = Dice(3)
DEFAULT_COMMAND = Dice(4, 1)
DEFAULT_REPAIR = {Scale.CAPITAL: Dice(4, 1), Scale.STARFIGHTER: None}

FEWEST_METRES = 0.1

ScaleWord = Annotated[Scale, one_of(Scale, "a scale")]


def parse_hull(text: object) -> Dice:
    """A hull's die code, which is never 0D."""
    hull = parse_dice(text)
    if hull == NO_DICE:
        raise ValueError('a hull of 0D has no points. Use at least "0D+1".')
    return hull


class _ClassTable(Table):
    name: NameKey
    scale: ScaleWord
    space: Annotated[int, whole(0, limits.SPACE)]
    maneuverability: DieCode
    hull: Annotated[Dice, read_by(parse_hull)]
    shields: DieCode = NO_DICE
    backup_shields: DieCode = NO_DICE
    hyperdrive: Truth = False
    gunners: Annotated[int, whole(0, limits.GUNNERS)] = 0
    hangar: Annotated[int, whole(0, limits.HANGAR)] = 0
    value: Annotated[int | None, whole(0, limits.VALUE)] = None
    metres: Annotated[float | None, number(FEWEST_METRES, limits.METRES)] = None
    art: LabelKey = ""
    tactics: Prose = ""
    crew: object = None
    batteries: object = None


class _CrewTable(Table):
    gunnery: DieCode
    piloting: DieCode
    shields: DieCode = DEFAULT_SHIELD_SKILL
    command: DieCode = DEFAULT_COMMAND
    repair: RepairSkill = None


class _CrewChanges(_CrewTable):
    """A crew's table in which no skill is needed."""

    gunnery: DieCode = NO_DICE
    piloting: DieCode = NO_DICE


class _ProjectorsTable(Table):
    name: NameKey
    kind: Annotated[Kind, one_of(Kind, "a kind of weapon")] = Kind.BEAM
    scale: ScaleWord | None = None
    guns: object


class _BatteryTable(_ProjectorsTable):
    fire_control: DieCode
    range: RangeKey
    damage: DieCode
    ammo: Annotated[int | None, whole(0, limits.AMMO)] = None


CLASS_KEYS = tuple(_ClassTable.model_fields)
BATTERY_KEYS = tuple(_BatteryTable.model_fields)
# The keys that gravity-well projectors do without.
FIRING_KEYS = tuple(key for key in BATTERY_KEYS if key not in _ProjectorsTable.model_fields)


def load_class(path: Path) -> ShipClass:
    """The class in a file, whose name is its id."""
    return parse_class(read_toml(path), id=path.stem, file=str(path))


def parse_class(data: Mapping[str, object], id: str = "ship", file: str = "") -> ShipClass:
    """The class that a file's tables describe, or BadInput with every mistake in them."""
    place = FilePlace(dict(data), file)
    return place.sound(read_class(place, id))


def read_class(place: FilePlace, id: str) -> ShipClass | None:
    """The class at a place in a ship file or a map, or None after noting its mistakes there."""
    table = place.read(_ClassTable)
    scale = table.scale if table else Scale.CAPITAL
    crew = place["crew"].read(_CrewTable)
    batteries = _read_batteries(place["batteries"], scale)
    if table is None or crew is None or batteries is None:
        return None
    repair = crew.repair if "repair" in crew.model_fields_set else DEFAULT_REPAIR[scale]
    skills = Skills(crew.gunnery, crew.piloting, crew.shields, crew.command, repair)
    keys = dict(table)
    keys.update(id=id, crew=skills, batteries=batteries, art=word_key(table.art))
    return ShipClass(**keys)


def read_crew_changes(place: FilePlace) -> dict[str, Dice]:
    """The skills that a map gives one ship in place of its class's."""
    table = place.read(_CrewChanges)
    return {skill: getattr(table, skill) for skill in table.model_fields_set} if table else {}


def _read_batteries(place: FilePlace, ship_scale: Scale) -> tuple[Battery, ...] | None:
    batteries: list[Battery] = []
    mistakes_before = len(place.mistakes)
    for item in place.items(limits.BATTERIES):
        table = _read_battery_table(item)
        mounts = _read_mounts(item["guns"])
        if table is None:
            continue
        if any(word_key(battery.name) == word_key(table.name) for battery in batteries):
            item["name"].mistake(f"another battery is called {quoted(table.name)}. Give each its own name.")
        scale = table.scale or ship_scale
        if isinstance(table, _BatteryTable):
            figures = table.fire_control, table.range, table.damage, table.ammo
            batteries.append(Battery(table.name, table.kind, scale, mounts, *figures))
        else:
            batteries.append(projectors(table.name, scale, mounts))
    return tuple(batteries) if len(place.mistakes) == mistakes_before else None


def _read_battery_table(place: FilePlace) -> _ProjectorsTable | None:
    if word_key(str(place["kind"].value)) != Kind.GRAVITY:
        return place.read(_BatteryTable)
    needless = [key for key in FIRING_KEYS if place[key].value is not None]
    for key in needless:
        place[key].mistake("a gravity-well projector never fires. Take this key out.")
    return None if needless else place.read(_ProjectorsTable)


def _read_mounts(place: FilePlace) -> tuple[Mount, ...]:
    if place.value is None:
        return ()
    if not isinstance(place.value, dict):
        place.mistake("guns are counted by arc. Write it like { front = 6, left = 3 } or { turret = 1 }.")
        return ()
    mistakes_before = len(place.mistakes)
    mounts = []
    for key, entry in place.entries():
        arcs = replace(entry, value=key).attempt(lambda typed: parse_mount(str(typed)))
        guns = entry.attempt(lambda count: read_whole(count, 0, limits.GUNS))
        if arcs and guns:
            mounts.append(Mount(arcs, guns))
    total = sum(mount.guns for mount in mounts)
    if total > limits.GUNS:
        place.mistake(f"{total:,} guns are past the limit. Use at most {limits.GUNS:,} in one battery.")
        return ()
    if not total and len(place.mistakes) == mistakes_before:
        place.mistake("the battery has no guns. Give it some, like { front = 1 }, or take it out.")
    return tuple(mounts)
