"""Saving the player's ships, maps and rule sets, and keeping the drafts that they left unsaved."""

import os
import shutil
from contextlib import suppress
from enum import StrEnum
from itertools import count
from pathlib import Path

from game.content import limits, paths
from game.content.atomic_write import write_atomically
from game.content.errors import BadInput
from game.content.file_names import file_stem
from game.content.folders import files_by_id, stamp, toml_files
from game.content.library import holds_a_rule_set, load_file
from game.content.maps.reader import parse_map
from game.content.reading.files import read_text
from game.content.reading.spelling import unused_name
from game.content.rule_sets.files import load_rule_set, parent_of
from game.content.rule_sets.keys import written_changes
from game.content.spec_tables import class_tables, map_tables, to_toml
from game.content.specs import MapSpec, ShipClass
from game.rules.rule_set import NAMED_SETS, RuleSet


def save_class(ship: ShipClass, over: Path | None = None) -> Path:
    """Save a class to a new file in the player's folder, named after it, unless told to write `over` one."""
    path = over or unused_path(ship.name, paths.player_ships(), paths.SHIPS)
    return write_within_limit(path, to_toml(class_tables(ship)))


def save_map(spec: MapSpec, over: Path | None = None) -> Path:
    """Save a map as `save_class` saves a class. A map that would not load again is refused."""
    tables = map_tables(spec)
    parse_map(tables)
    path = over or unused_path(spec.name, paths.player_maps(), paths.MAPS)
    return write_within_limit(path, to_toml(tables))


def save_rule_set(rules: RuleSet, name: str, over: Path | None = None) -> RuleSet:
    """Save rules under a name as `save_class` saves a class, and return them as they read back.

    A new file starts from a bundled set, so that it can be handed to another player by itself.
    """
    start = NAMED_SETS[rules.set]
    if over:
        keep_if_hand_written(over)
        with suppress(BadInput):  # a broken file has no parent to keep
            load_rule_set(over)
            parent = parent_of(over)
            if parent.set == rules.set:
                start = parent
    taken = [*NAMED_SETS, *files_by_id(paths.player_rule_sets())]
    path = over or paths.player_rule_sets() / f"{unused_name(file_stem(name), taken, '-')}.toml"
    return load_rule_set(_write(path, _rule_set_text(rules, name, start)))


def _rule_set_text(rules: RuleSet, name: str, start: RuleSet) -> str:
    return to_toml({"name": name} | written_changes(rules, start))


def keep_if_hand_written(path: Path) -> Path | None:
    """Copy a file that holds more than saving over it would keep, such as comments. The game does not list the copy."""
    if not os.path.exists(path) or _is_as_the_game_writes_it(path):
        return None
    copies = (path.with_name(f"{path.name}.old-{number}") for number in count(1))
    try:
        return shutil.copyfile(path, next(copy for copy in copies if not copy.exists()))
    except OSError as error:
        raise BadInput(f"{path}: cannot be copied ({error.strerror}). Check the folder and the disk.") from error


class DraftKind(StrEnum):
    """What a draft is of. The value names its folder."""

    SHIP = "ships"
    MAP = "maps"


def keep_draft(kind: DraftKind, name: str, text: str, over: Path | None = None) -> Path:
    """Keep unsaved work, sound or not, in a file of its own, and return the file.

    No other draft is replaced. `over` is the file of an earlier state of this same work.
    """
    return _write(over or unused_path(name, _draft_folder(kind)), text)


def drafts(kind: DraftKind) -> list[Path]:
    """The files of the work that was left unsaved, newest first."""
    files = toml_files(_draft_folder(kind))
    # Version 0.1 kept its one unsaved map here.
    lone_map = paths.player_home() / "unsaved-skirmish.toml"
    if kind is DraftKind.MAP and os.path.isfile(lone_map):
        files.append(lone_map)
    return sorted(files, key=stamp, reverse=True)


def discard_draft(path: Path) -> None:
    """Delete a draft that has been saved or given up. One that cannot be deleted is only offered again."""
    with suppress(OSError):
        path.unlink()


def _draft_folder(kind: DraftKind) -> Path:
    return paths.player_home() / "unsaved" / kind


def _is_as_the_game_writes_it(path: Path) -> bool:
    try:
        if holds_a_rule_set(path):
            rules = load_rule_set(path)
            return read_text(path) == _rule_set_text(rules, rules.name, parent_of(path))
        spec = load_file(path)
        tables = class_tables(spec) if isinstance(spec, ShipClass) else map_tables(spec)
        return read_text(path) == to_toml(tables)
    except BadInput:
        return False


def unused_path(name: str, folder: Path, *also_taken: Path) -> Path:
    """A path in the folder whose id no file has, there or in the other folders."""
    stem = unused_name(file_stem(name), files_by_id(folder, *also_taken), "-")
    return folder / f"{stem}.toml"


def write_within_limit(path: Path, text: str) -> Path:
    if len(text.encode()) > limits.FILE_BYTES:
        raise BadInput(f"The file would be past the limit of {limits.FILE_BYTES:,} bytes. Take something out.")
    return _write(path, text)


def _write(path: Path, text: str) -> Path:
    try:
        write_atomically(path, text)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written ({error.strerror}). Check the folder and the disk.") from error
    return path
