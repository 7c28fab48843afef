"""Reading the ships that a map places: their start, their damage and their stations."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from game.content import limits
from game.content.reading.fields import (
    DieCode,
    LabelKey,
    LevelWord,
    NameKey,
    PointsHeld,
    PositionKey,
    SpeedKey,
    Truth,
    Wounds,
    one_of,
    read_by,
    read_whole,
    whole,
)
from game.content.reading.spelling import choose, quoted, word_key
from game.content.reading.table_reader import FilePlace, Table
from game.content.ships.reader import read_crew_changes
from game.content.specs import Battery, Role, ShipClass, ShipSpec, Station
from game.content.stations import Stations, characters_at, with_sheet, with_sheets_made
from game.rules.damage import Level
from game.rules.movement import MOVES, Stance
from game.rules.rule_set import RuleSet
from game.rules.shields import Split
from game.rules.ship_damage import Damage, Drive
from game.rules.weapons import GUN_DESTROYED

HYPERDRIVE_STATES = ("intact", "damaged", "out")

StanceWord = Annotated[Stance, one_of(Stance, "a stance")]
_Points = Annotated[int, whole(0, limits.SHIELD_POINTS)]
_Heading = Annotated[int, whole(-720, 720)]
_HYPERDRIVE = {word: state for state, word in enumerate(HYPERDRIVE_STATES)}


class _ShipTable(Table):
    name: NameKey
    class_id: NameKey = Field(alias="class")
    position: PositionKey
    heading: _Heading
    speed: SpeedKey = 0
    group: LabelKey = ""
    stance: StanceWord = Stance.STEADY
    reserve: Truth = False
    arrives: Annotated[int, whole(1, limits.ROUNDS)] = 1
    announced: Truth = False
    aboard: LabelKey = ""
    shields: object = None
    crew: object = None
    damage: object = None
    ammo: object = None
    stations: object = None


class _CarriedShipTable(_ShipTable):
    """A ship that starts in a hangar, and so needs no place of its own."""

    position: PositionKey = (0, 0)
    heading: _Heading = 0


class _ShieldsTable(Table):
    front: _Points = 0
    left: _Points = 0
    right: _Points = 0
    back: _Points = 0


class _DamageTable(Table):
    condition: Annotated[Level, one_of(list(Level)[:-1], "a condition that a ship can start in")] = Level.INTACT
    engines: LevelWord = Level.INTACT
    maneuver: LevelWord = Level.INTACT
    fire_control: LevelWord = Level.INTACT
    command: LevelWord = Level.INTACT
    moves_lost: Annotated[int, whole(0, MOVES)] = 0
    ionized: Annotated[int, whole(0, limits.IONIZED)] = 0
    maneuverability_lost: Annotated[int, whole(0, limits.DICE)] = 0
    hyperdrive: Annotated[int, read_by(lambda word: choose(word, _HYPERDRIVE, "a state of a hyperdrive"))] = 0
    guns: object = None


class _StationTable(Table):
    role: Annotated[Role, one_of(Role, "a station")]
    name: NameKey
    skill: DieCode
    battery: LabelKey = ""
    gun: Annotated[int, whole(1, limits.GUNS)] = 1
    character_points: PointsHeld = 0
    force_points: PointsHeld = 0
    wounds: Wounds = 0
    specialized: Truth = False


def read_ship(place: FilePlace, class_at: Callable[[FilePlace], ShipClass | None], rules: RuleSet) -> ShipSpec | None:
    """One ship of a side, or None if it has a mistake that leaves nothing to go on with."""
    table = place.read(_CarriedShipTable if str(place["aboard"].value or "").strip() else _ShipTable)
    ship_class = class_at(place["class"])
    shields = place["shields"].read(_ShieldsTable)
    crew = read_crew_changes(place["crew"])
    damage = place["damage"].read(_DamageTable) or _DamageTable()
    gun_damage = _read_gun_damage(place["damage"]["guns"], ship_class) if ship_class else ()
    ammo = _read_ammo(place["ammo"], ship_class) if ship_class else ()
    stations = _read_stations(place["stations"], ship_class, crew)
    if table is None or ship_class is None or shields is None:
        return None
    _check_start(place, table)
    return ShipSpec(
        name=table.name,
        ship_class=ship_class,
        position=table.position,
        heading=table.heading % 360,
        crew=ship_class.crew._replace(**crew),
        shields=Split(rules.points(ship_class.shields)) if table.shields is None else Split(**dict(shields)),
        speed=table.speed,
        group=table.group,
        stance=table.stance,
        damage=Damage(**{key: value for key, value in damage if key in Damage._fields}),
        ionized=damage.ionized,
        hyperdrive=Drive(damage.hyperdrive),
        gun_damage=gun_damage,
        stations=stations,
        reserve=table.reserve,
        arrives=table.arrives if table.arrives > 1 else None,
        announced=table.announced and table.arrives > 1,
        aboard=table.aboard,
        ammo=ammo,
    )


def _check_start(place: FilePlace, table: _ShipTable) -> None:
    ways = {"reserve": table.reserve, "arrives": table.arrives > 1, "aboard": bool(table.aboard)}
    given = [key for key, is_given in ways.items() if is_given]
    if len(given) > 1:
        mend = "A ship in a hangar comes with its carrier. " if table.aboard else ""
        place[given[0]].mistake(f"a ship cannot have both {given[0]} and {given[1]}. {mend}Take one out.")
    if table.announced and place["arrives"].value is None:
        place["announced"].mistake("only an arrival is announced. Add arrives = 3, say, or take this out.")


def battery_at(place: FilePlace, name: str, *classes: ShipClass) -> Battery | None:
    """The battery that a key names, in the first of these classes to have it."""
    batteries = {battery.name: battery for ship_class in reversed(classes) for battery in ship_class.batteries}
    return place.named(name, batteries, f"a battery of {quoted(classes[0].name)}")


def _read_gun_damage(place: FilePlace, ship_class: ShipClass) -> tuple[tuple[str, tuple[int, ...]], ...]:
    batteries = []
    for name, entry in place.entries():
        battery = battery_at(entry, name, ship_class)
        if battery and (points := _read_gun_points(entry, battery)):
            batteries.append((battery.name, points))
    return tuple(batteries)


def _read_gun_points(place: FilePlace, battery: Battery) -> tuple[int, ...] | None:
    guns = len(battery.gun_arcs)
    listed = place.value
    if not isinstance(listed, list) or len(listed) > guns:
        place.mistake(f"it needs the damage points of up to {guns} guns, in order. Write it like [3, 0, 1].")
        return None
    unlisted = guns - len(listed)
    padded = listed + [0] * unlisted
    return place.attempt(lambda _: tuple(read_whole(points, 0, GUN_DESTROYED) for points in padded))


def _read_ammo(place: FilePlace, ship_class: ShipClass) -> tuple[tuple[str, int], ...]:
    batteries = []
    for name, entry in place.entries():
        battery = battery_at(entry, name, ship_class)
        if battery is None:
            continue
        if battery.ammo is None:
            entry.mistake(f"{quoted(battery.name)} never runs out. Take this out.")
        elif (shots := entry.attempt(partial(read_whole, least=0, most=battery.ammo))) is not None:
            batteries.append((battery.name, shots))
    return tuple(batteries)


def _read_stations(place: FilePlace, ship_class: ShipClass | None, crew: Mapping[str, Any]) -> Stations:
    stations: dict[tuple[Role, str, int], Station] = {}
    figures: dict[str, dict[str, Any]] = {}  # of each character's sheet, by their name's key
    for item in place.items(limits.STATIONS):
        table = item.read(_StationTable)
        if table is None or ship_class is None:
            continue
        given = table.model_dump(include={"character_points", "force_points", "wounds"}, exclude_unset=True)
        sheet = figures.setdefault(word_key(table.name), {"specializations": frozenset()})
        sheet.update(given)
        if table.specialized:
            sheet["specializations"] |= {table.role}
        station = Station(table.role, table.name, table.skill)
        if table.role is Role.GUN:
            battery = battery_at(item["battery"], table.battery, ship_class)
            if battery is None:
                continue
            if table.gun > len(battery.gun_arcs):
                item["gun"].mistake(f"there is no gun {table.gun}. Use a number from 1 to {len(battery.gun_arcs)}.")
            station = station._replace(battery=battery.name, gun=table.gun - 1)
        holder = stations.setdefault((station.role, station.battery, station.gun), station)
        if holder is not station:
            item["role"].mistake(f"{quoted(holder.name)} already holds this station. Give each station once.")
    if ship_class is None:
        return ()
    seated = with_sheets_made(tuple(stations.values()), ship_class.crew._replace(**crew))
    for character in characters_at(seated):
        seated = with_sheet(seated, character.name, character._replace(**figures[word_key(character.name)]))
    return seated
