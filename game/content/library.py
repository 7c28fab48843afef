"""The ship classes, maps and lessons on offer: the bundled ones first, then the player's own."""

from functools import lru_cache
from pathlib import Path

from game.content import paths
from game.content.config import player_rules
from game.content.errors import BadInput
from game.content.folders import FileStamp, FolderEntry, cached_class, class_files, entries, stamp, toml_files
from game.content.maps.reader import load_map
from game.content.maps.rules_table import shipped_rules
from game.content.reading.files import read_toml
from game.content.reading.spelling import quoted, suggestion, word_key
from game.content.rule_sets.files import Stamps, rule_set_stamps
from game.content.ships.reader import load_class
from game.content.specs import MapSpec, ShipClass
from game.rules.rule_set import KEYS, RuleSet

LESSONS = paths.ASSETS / "lessons"

_MAP_KEYS = {"size", "sides", "rounds", "rules", "classes", "steps", "terrain"}
_CLASS_KEYS = {"scale", "space", "hull", "maneuverability", "shields", "crew", "batteries"}
_RULE_SET_KEYS = {"set", "rules", *map(word_key, KEYS)}


def classes() -> list[FolderEntry[ShipClass]]:
    """Every ship class."""
    return list(entries(paths.SHIPS, paths.player_ships(), cached_class))


def maps(defaults: RuleSet | None = None) -> list[FolderEntry[MapSpec]]:
    """Every map. Rules that a map leaves out come from `defaults`, or else from the player's settings."""
    rules = defaults or player_rules()
    used = tuple((path, stamp(path)) for path in toml_files(paths.player_ships())) + rule_set_stamps()
    return list(entries(paths.MAPS, paths.player_maps(), lambda path: _load_map(path, stamp(path), rules, used)))


def place_in_list(entry: FolderEntry[MapSpec]) -> tuple[bool, int, bool, str]:
    """A map's sorting key: the scenarios from the smallest and plainest up, then the player's own maps by name."""
    sides = entry.spec.sides if entry.bundled and entry.spec else ()
    ships = sum(len(side.ships) for side in sides)
    objectives = any(side.objective for side in sides)
    return not entry.bundled, ships, objectives, entry.name.casefold()


def lesson_files() -> list[Path]:
    return toml_files(LESSONS)


def ship_class(id: str) -> ShipClass:
    """The class with this id, or BadInput that offers the nearest."""
    files = class_files()
    if word_key(id) not in files:
        raise BadInput(f"{quoted(id)} is not a ship class. {suggestion(id, files)}")
    return cached_class(files[word_key(id)])


def holds_a_rule_set(path: Path) -> bool:
    """Whether a file's keys, or else its folder, make it a rule set."""
    keys = {word_key(key) for key in read_toml(path)}
    if keys & ((_MAP_KEYS | _CLASS_KEYS) - _RULE_SET_KEYS):
        return False
    return bool(keys & _RULE_SET_KEYS) or paths.real_path(path).parent == paths.player_rule_sets()


def holds_a_lesson(path: Path) -> bool:
    """Whether a file's folder or its pages make it a lesson, which may be a map as well."""
    in_folder = paths.real_path(path).parent in (paths.player_lessons(), paths.real_path(LESSONS))
    return in_folder or "pages" in map(word_key, read_toml(path))


def holds_a_map(path: Path) -> bool:
    """Whether a file's keys make it a map rather than a ship class. BadInput if they make it neither."""
    keys = {word_key(key) for key in read_toml(path)}
    if not keys & (_MAP_KEYS | _CLASS_KEYS):
        kinds = "A class has a hull, a map has sides, and a rule set has a set to start from."
        raise BadInput(f"{path}: this is neither a ship class nor a map. {kinds}")
    return len(keys & _MAP_KEYS) > len(keys & _CLASS_KEYS)


def load_file(path: Path) -> ShipClass | MapSpec:
    """The ship class or the map in a file, whatever the player's settings are."""
    return load_map(path, shipped_rules()) if holds_a_map(path) else load_class(path)


@lru_cache(maxsize=256)
def _load_map(path: Path, _stamp: FileStamp, defaults: RuleSet, _used: Stamps) -> MapSpec:
    """A map, cached. The stamps are only the key: it is read again when it or a player's class or set changes."""
    return load_map(path, defaults)
