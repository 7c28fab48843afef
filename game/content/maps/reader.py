"""Reading a map."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

from game.content import limits, paths
from game.content.config import player_rules
from game.content.errors import BadInput
from game.content.folders import cached_class, class_files, files_by_id
from game.content.maps.fleets import read_ship
from game.content.maps.hangars import read_hangars
from game.content.maps.objectives import read_objective
from game.content.maps.rules_table import read_rules, shipped_rules
from game.content.maps.ship_names import ShipNames
from game.content.maps.step_reader import read_step
from game.content.reading.fields import LabelKey, NameKey, PositionKey, Prose, number, one_of, pair, whole
from game.content.reading.files import read_toml
from game.content.reading.spelling import quoted, suggestion, word_key
from game.content.reading.table_reader import FilePlace, Table
from game.content.ships.reader import read_class
from game.content.specs import MapSpec, ShipClass, ShipSpec, SideSpec
from game.rules.geometry import Point
from game.rules.rule_set import RuleSet
from game.rules.scoring import Ground
from game.rules.terrain import Terrain, TerrainKind, crossed

DEFAULT_ROUNDS = 30
SCORED_ROUNDS = 12
DEFAULT_GROUND_POINTS = 60
DEFAULT_FIELD_DIFFICULTY = 15


class _MapTable(Table):
    name: NameKey
    size: Annotated[Point, pair(1, limits.MAP_SIZE)]
    rounds: Annotated[int | None, whole(1, limits.ROUNDS)] = None
    briefing: Prose = ""
    teaches: LabelKey = ""
    rules: object = None
    classes: object = None
    terrain: object = None
    ground: object = None
    sides: object = None
    steps: object = None
    pages: object = None  # of a lesson, which `lesson_files` reads


class _SideTable(Table):
    name: NameKey
    ships: object = None
    objective: object = None
    head_start: Annotated[int, whole(0, limits.SCORE)] = 0


class _TerrainTable(Table):
    kind: Annotated[TerrainKind, one_of(TerrainKind, "a kind of terrain")]
    position: PositionKey
    radius: Annotated[float, number(0.1, limits.MAP_SIZE)]
    difficulty: Annotated[int, whole(1, limits.DIFFICULTY)] = DEFAULT_FIELD_DIFFICULTY
    name: LabelKey = ""


class _GroundTable(Table):
    position: PositionKey
    radius: Annotated[float, number(0.1, limits.MAP_SIZE)]
    points: Annotated[int, whole(1, limits.SCORE)] = DEFAULT_GROUND_POINTS
    name: LabelKey = ""


def default_rounds(rules: RuleSet) -> int:
    """The round limit of a map that states none."""
    return SCORED_ROUNDS if rules.running_score else DEFAULT_ROUNDS


def map_path(path_or_id: str | Path) -> Path:
    """The file at this path; failing that, the bundled or player's map with this id."""
    path = Path(path_or_id)
    if isinstance(path_or_id, Path) or path.name != path_or_id or os.path.isfile(path):
        return path
    known = files_by_id(paths.MAPS, paths.player_maps())
    if found := known.get(word_key(path_or_id)):
        return found
    if path.suffix:
        return path
    mend = suggestion(path_or_id, sorted(file.stem for file in known.values()))
    raise BadInput(f"{quoted(path_or_id)} is neither a file nor the id of a map. {mend}")


def load_map(path_or_id: str | Path, defaults: RuleSet | None = None) -> MapSpec:
    """The map in a file, or the one with an id. Raises BadInput.

    Rules that it leaves out come from `defaults`, or else from the player's settings, which must be sound.
    """
    path = map_path(path_or_id)
    return parse_map(read_toml(path), id=path.stem, file=str(path), defaults=defaults or player_rules())


def load_unfinished_map(path: Path, defaults: RuleSet) -> MapSpec:
    """A builder's draft as far as it can be read, though it may not yet be playable."""
    place = FilePlace(read_toml(path), str(path))
    return _read_map(place, path.stem, defaults) or place.sound(None)


def parse_map(data: Mapping[str, object], id: str = "map", file: str = "", defaults: RuleSet | None = None) -> MapSpec:
    """The map that a file's tables describe, or BadInput with every mistake in them.

    Rules that it leaves out come from `defaults`, or else from the shipped config.toml.
    """
    place = FilePlace(dict(data), file)
    return place.sound(_read_map(place, id, defaults or shipped_rules()))


def _read_map(place: FilePlace, id: str, defaults: RuleSet) -> MapSpec | None:
    table = place.read(_MapTable)
    rules = read_rules(place["rules"], defaults)
    terrain = tuple(filter(None, map(_read_terrain, place["terrain"].items(limits.TERRAIN))))
    size = table.size if table else None
    rounds = (table.rounds or default_rounds(rules)) if table else limits.ROUNDS
    fleets = _Fleets(place, size, rounds, terrain, rules)
    sides = fleets.read_sides(place["sides"])
    steps = [read_step(item, fleets.names) for item in place["steps"].items(limits.STEPS)]
    ground = [_read_ground(item, size) for item in place["ground"].items(limits.GROUND)]
    if table is None or sides is None:
        return None
    return MapSpec(
        id=id,
        name=table.name,
        size=table.size,
        rounds=rounds,
        rules=rules,
        sides=sides,
        terrain=terrain,
        briefing=table.briefing,
        teaches=table.teaches,
        steps=tuple(filter(None, steps)),
        ground=tuple(filter(None, ground)),
    )


def _read_terrain(place: FilePlace) -> Terrain | None:
    table = place.read(_TerrainTable)
    if table is None:
        return None
    if table.kind is TerrainKind.PLANET and "difficulty" in table.model_fields_set:
        place["difficulty"].mistake("only an asteroid field has a difficulty. Take this out.")
    difficulty = table.difficulty if table.kind is TerrainKind.ASTEROIDS else 0
    return Terrain(table.kind, table.position, table.radius, difficulty, table.name)


def _read_ground(place: FilePlace, size: Point | None) -> Ground | None:
    table = place.read(_GroundTable)
    if table is None:
        return None
    _check_on_map(place["position"], "the ground", table.position, size)
    return Ground(table.position, table.radius, table.points, table.name)


def _check_on_map(place: FilePlace, subject: str, position: Point, size: Point | None) -> None:
    x, y = position
    if size and not (0 <= x <= size[0] and 0 <= y <= size[1]):
        place.mistake(f"{subject} is off the map. Put it between [0, 0] and [{size[0]:g}, {size[1]:g}].")


class _Fleets:
    """Reads both sides, remembering what one ship's table must be checked against."""

    def __init__(
        self, place: FilePlace, size: Point | None, rounds: int, terrain: tuple[Terrain, ...], rules: RuleSet
    ) -> None:
        self._rules = rules
        self._rounds = rounds
        self.names = ShipNames()
        self._size = size
        self._terrain = terrain
        self._classes: dict[str, ShipClass | None] = {}
        for id, entry in place["classes"].entries():
            if len(self._classes) == limits.CLASSES:
                place["classes"].mistake(f"there are too many. The limit is {limits.CLASSES}.")
                raise BadInput(*place.mistakes)
            self._classes[word_key(id)] = read_class(entry, id)

    def read_sides(self, place: FilePlace) -> tuple[SideSpec, SideSpec] | None:
        items = place.items(limits.SHIPS)
        if len(items) != 2:
            place.mistake(f"a map has exactly two sides, and this has {len(items)}. Head each with [[sides]].")
        listed = [item["ships"].items(limits.SHIPS) for item in items]
        if (ships := sum(map(len, listed))) > limits.SHIPS:
            place.mistake(f"{ships:,} ships are past the limit. Use at most {limits.SHIPS:,} on one map.")
            raise BadInput(*place.mistakes)
        tables = [item.read(_SideTable) for item in items]
        placed = [self._read_fleet(item["ships"], ships) for item, ships in zip(items, listed, strict=True)]
        fleets = [read_hangars(ships, self.names) for ships in placed]
        if (guns := sum(map(_guns_of, fleets))) > limits.GUNS_ON_MAP:
            place.mistake(f"{guns:,} guns are past the limit. Use at most {limits.GUNS_ON_MAP:,} on one map.")
        if len(items) != 2:
            return None
        goals = [
            read_objective(items[side]["objective"], fleets[side], fleets[1 - side], self.names) for side in (0, 1)
        ]
        first, second = tables
        if first is None or second is None:
            return None
        if word_key(first.name) == word_key(second.name):
            items[1]["name"].mistake(f"both sides are called {quoted(first.name)}. Give each its own name.")
        return (
            SideSpec(first.name, fleets[0], goals[0], first.head_start),
            SideSpec(second.name, fleets[1], goals[1], second.head_start),
        )

    def _read_fleet(self, place: FilePlace, items: list[FilePlace]) -> list[tuple[FilePlace, ShipSpec]]:
        ships = []
        groups: dict[str, str] = {}
        for item in items:
            ship = read_ship(item, self._class_at, self._rules)
            if ship:
                self._check_start(item, ship)
                ship = replace(ship, group=groups.setdefault(word_key(ship.group), ship.group))
                ships.append((item, ship))
            self.names.add(item, ship)
        if len(ships) == len(items) and all(ship.reserve or ship.aboard for _, ship in ships):
            place.mistake("the side has no ship on the map. Add one under [[sides.ships]] that is not a reserve.")
        return ships

    def _check_start(self, place: FilePlace, ship: ShipSpec) -> None:
        if not ship.aboard:
            self._check_position(place["position"], ship)
        if ship.arrives and ship.arrives > self._rounds:
            late = f"{quoted(ship.name)} would arrive after the last round, which is {self._rounds}"
            place["arrives"].mistake(f"{late}. Bring it sooner, or give the map more rounds.")

    def _check_position(self, place: FilePlace, ship: ShipSpec) -> None:
        _check_on_map(place, quoted(ship.name), ship.position, self._size)
        if crossed(self._terrain, TerrainKind.PLANET, (ship.position, ship.position)):
            place.mistake(f"{quoted(ship.name)} is inside a planet. Move one of them.")

    def _class_at(self, place: FilePlace) -> ShipClass | None:
        if not isinstance(place.value, str | int) or not (key := word_key(str(place.value))):
            return None
        if key not in self._classes:
            if key not in self._files:
                mend = suggestion(key, [*self._classes, *self._files])
                place.mistake(f"{quoted(place.value)} is not a ship class. {mend}")
                return None
            try:
                self._classes[key] = cached_class(self._files[key])
            except BadInput as error:
                self._classes[key] = None
                place.mistake(f"its file has a mistake. {error}")
        return self._classes[key]

    @cached_property
    def _files(self) -> dict[str, Path]:
        return class_files()


def _guns_of(fleet: tuple[ShipSpec, ...]) -> int:
    return sum(mount.guns for ship in fleet for battery in ship.ship_class.batteries for mount in battery.mounts)
