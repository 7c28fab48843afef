"""Getting what can be got out of a broken ship file, for the shipyard to mend."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import tomli

from game.content import limits
from game.content.errors import BadInput
from game.content.reading.fields import read_truth
from game.content.reading.files import parse_toml, read_text
from game.content.reading.notation import mount_name, parse_mount
from game.content.reading.spelling import nearest, printable, quoted, word_key
from game.content.ships.reader import BATTERY_KEYS, CLASS_KEYS
from game.content.specs import Skills
from game.content.statblock.notes import Certainty, ReadingNote, ShipReading
from game.rules.scale import Scale
from game.rules.weapons import Kind

_ASSIGNMENT = re.compile(r"""\s*(\w[\w -]{0,40}?)\s*[=:]\s*["“”'‘’]?([^"“”\\\[\]{}#]+?)["“”'‘’]?\s*(?:#.*)?""")
_MOST_MENDS = 40
_LONGEST_LINE = 500
_LIKENESS = 0.75
_KEYS_OF_TABLES = ("crew", "batteries", "guns")


def salvage_class(path: Path) -> ShipReading:
    """What can be read of a broken class. Its keys and its words are sound; its figures may be wrong or missing."""
    text = read_text(path)
    notes: list[ReadingNote] = []
    if len(text) > limits.STAT_BLOCK_LENGTH:
        raise BadInput(f"{path}: it is too long to be mended here. Use a text editor.")
    ship = _with_known_keys(_read_leniently(text.splitlines(), str(path), notes), CLASS_KEYS, "", notes)
    ship.setdefault("name", printable(path.stem))
    scale = _nearest_choice(ship, "scale", Scale, Scale.CAPITAL, "", notes)
    ship["scale"] = scale
    try:
        ship["hyperdrive"] = read_truth(ship.get("hyperdrive", False))
    except ValueError:
        notes.append(
            ReadingNote(Certainty.GUESSED, "hyperdrive", 0, f"Took hyperdrive {quoted(ship['hyperdrive'])} as true.")
        )
        ship["hyperdrive"] = True
    ship["crew"] = _with_known_keys(ship.get("crew"), Skills._fields, "crew.", notes)
    listed = ship.get("batteries", [])
    tables = listed if isinstance(listed, list) else [listed]
    if len(tables) > limits.BATTERIES:
        raise BadInput(f"{path}: it has more than {limits.BATTERIES} batteries. Take some out in a text editor.")
    ship["batteries"] = [
        _salvaged_battery(table, f"batteries[{n}].", scale, notes) for n, table in enumerate(tables, 1)
    ]
    return ShipReading(ship, notes)


def _read_leniently(lines: list[str], file: str, notes: list[ReadingNote]) -> Mapping[str, object]:
    """The tables in some lines. One that is not TOML has its value put in quotes or, failing that, is left out."""
    typed = list(lines)
    changed: dict[int, ReadingNote] = {}  # by the place of the line
    for _ in range(_MOST_MENDS):
        try:
            data = parse_toml("\n".join(lines), file)
        except BadInput as error:
            if not isinstance(error.__cause__, tomli.TOMLDecodeError):
                raise
            place = min(error.__cause__.lineno, len(lines)) - 1
            if place not in changed and (found := _ASSIGNMENT.fullmatch(lines[place][:_LONGEST_LINE])):
                lines[place] = f'"{found[1]}" = "{found[2]}"'
                changed[place] = ReadingNote(Certainty.GUESSED, "", place + 1, f"Put straight quotes round {found[2]}.")
            else:
                # An unclosed bracket or quote is only noticed further down.
                place = next((n for n in range(place, -1, -1) if lines[n].strip()), place)
                lines[place] = ""
                said = quoted(typed[place].strip())
                changed[place] = ReadingNote(Certainty.SKIPPED, "", place + 1, f"{said} could not be read.")
        else:
            notes += changed.values()
            return data
    raise BadInput(f"{file}: too little of it can be read. Mend it in a text editor.")


def _with_known_keys(table: object, keys: Iterable[str], prefix: str, notes: list[ReadingNote]) -> dict[str, object]:
    """A table with its misspelled keys mended, and without those that a ship file does not have."""
    known: dict[str, object] = {}
    if not isinstance(table, dict):
        table = {} if table is None else {prefix.rstrip("."): table}
    for typed, value in table.items():
        key = nearest(typed, keys, _LIKENESS)
        if key is None or key in known or (isinstance(value, dict | list) and key not in _KEYS_OF_TABLES):
            notes.append(
                ReadingNote(Certainty.SKIPPED, "", 0, f"{quoted(typed)} = {quoted(value)} has no place in a ship.")
            )
            continue
        if word_key(key) != word_key(typed):
            notes.append(ReadingNote(Certainty.GUESSED, prefix + key, 0, f"Took the key {quoted(typed)} as {key}."))
        known[key] = printable(value) if isinstance(value, str) else value
    return known


def _nearest_choice(
    table: Mapping[str, object], key: str, choices: Iterable[str], usual: str, prefix: str, notes: list[ReadingNote]
) -> str:
    """The choice that is most like the word under a key, or else the usual one."""
    typed = table.get(key)
    choice = nearest(str(typed), map(str, choices), _LIKENESS) or str(usual)
    if typed is None and not prefix:
        notes.append(ReadingNote(Certainty.GUESSED, key, 0, f"No {key} is given; took {choice}."))
    elif typed is not None and word_key(str(typed)) != choice:
        notes.append(ReadingNote(Certainty.GUESSED, prefix + key, 0, f"Took {key} {quoted(typed)} as {choice}."))
    return choice


def _salvaged_battery(table: object, prefix: str, scale: str, notes: list[ReadingNote]) -> dict[str, object]:
    """What can be read of one battery. `prefix` begins the keys of its notes."""
    battery = _with_known_keys(table, BATTERY_KEYS, prefix, notes)
    battery["kind"] = _nearest_choice(battery, "kind", Kind, Kind.BEAM, prefix, notes)
    battery["scale"] = _nearest_choice(battery, "scale", Scale, scale, prefix, notes)
    given = battery.get("guns", {})
    counts = given if isinstance(given, dict) else {"": given}
    guns: dict[str, str] = {}
    for arcs, count in counts.items():
        try:
            guns[mount_name(parse_mount(arcs))] = printable(str(count))
        except ValueError:
            notes.append(ReadingNote(Certainty.SKIPPED, "", 0, f"{quoted(count)} guns are in no arc: {quoted(arcs)}."))
    return battery | {"guns": guns}
