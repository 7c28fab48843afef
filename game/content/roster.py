"""The player's roster of characters: reading it, changing a sheet, and charging it with what a battle has spent."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

from game.content import limits
from game.content.errors import BadInput
from game.content.file_names import file_stem
from game.content.reading.fields import DieCode, NameKey, PointsHeld, Wounds, read_by, whole
from game.content.reading.spelling import choose, quoted, word_key
from game.content.reading.table_reader import FilePlace, Table
from game.content.roster_file import HEADING, RosterEntry, RosterFile
from game.content.specs import Character, MapSpec, Role, Skills
from game.content.stations import SKILL_AT, UNTRAINED, Stations, is_called, skill_at, with_sheet, with_stations
from game.rules.ranges import Count, Within

_ROLE_OF_SKILL = {skill: role for role, skill in SKILL_AT.items()}
_MOST_BATTLES = 2_000  # in one character's entry
_Spent = Annotated[int, whole(0, 10_000)]


class Roster(NamedTuple):
    characters: tuple[Character, ...] = ()
    problems: tuple[str, ...] = ()  # of the entries that are left out

    def named(self, name: str) -> Character | None:
        return next((character for character in self.characters if is_called(character.name, name)), None)

    def seated(self, stations: Stations) -> Stations:
        """The stations, with the roster's sheet for each holder who is in it."""
        for station in stations:
            if sheet := self.named(station.name):
                stations = with_sheet(stations, station.name, sheet)
        return stations

    def seated_on(self, spec: MapSpec) -> MapSpec:
        """A map, with the roster's sheet for each of its characters who is in it."""
        return with_stations(spec, lambda ship: self.seated(ship.stations))


class Spending(NamedTuple):
    """The points that one character has spent in one battle, and the wounds that it has left them with."""

    name: str
    character_points: Count
    force_points: Count
    wounds: Annotated[int, Within(0, 20)]


def _specializations(value: object) -> frozenset[Role]:
    listed = value if isinstance(value, list) else [value]
    return frozenset(choose(skill, _ROLE_OF_SKILL, "a skill") for skill in listed)


class _CharacterTable(Table):
    name: NameKey
    piloting: DieCode = UNTRAINED
    gunnery: DieCode = UNTRAINED
    shields: DieCode = UNTRAINED
    repair: DieCode = UNTRAINED
    command: DieCode = UNTRAINED
    specializations: Annotated[frozenset[Role], read_by(_specializations)] = frozenset()
    character_points: PointsHeld = 0
    force_points: PointsHeld = 0
    wounds: Wounds = 0
    charged: object = None


class _ChargeTable(Table):
    battle: NameKey
    character_points: _Spent
    force_points: _Spent
    wounds: Wounds


class _Listed(NamedTuple):
    """A sound entry of the file."""

    place: int
    sheet: Character
    charged: dict[str, Spending]  # what each battle has taken from the sheet, by the battle's key


def _read_entry(entry: RosterEntry, place: int, file: str) -> _Listed:
    tables = FilePlace(entry.tables(file), file)
    name = tables["name"].value
    tables = replace(tables, path=quoted(name) if isinstance(name, str) else f"line {entry.line}")
    table = tables.read(_CharacterTable)
    charges = [item.read(_ChargeTable) for item in tables["charged"].items(_MOST_BATTLES)]
    table = tables.sound(table)
    skills = Skills(**{skill: getattr(table, skill) for skill in SKILL_AT.values()})
    sheet = Character(
        table.name, skills, table.character_points, table.force_points, table.wounds, table.specializations
    )
    charged = {
        row.battle: Spending(sheet.name, row.character_points, row.force_points, row.wounds) for row in charges if row
    }
    return _Listed(place, sheet, charged)


def _read(file: RosterFile) -> tuple[dict[str, _Listed], dict[int, tuple[str, ...]]]:
    """The sound entries by their names' keys, and the problems of the others by their places."""
    sound: dict[str, _Listed] = {}
    broken: dict[int, tuple[str, ...]] = {}
    name = str(file.path)
    for place, entry in enumerate(file.entries):
        try:
            if not entry.heading:
                if entry.tables(name):
                    raise BadInput(f"{name}: the first keys belong to nobody. Put {HEADING} above each character.")
                continue
            listed = _read_entry(entry, place, name)
            if sound.setdefault(word_key(listed.sheet.name), listed) is not listed:
                raise BadInput(f"{name}: line {entry.line}: {quoted(listed.sheet.name)} is here twice. Rename one.")
        except BadInput as error:
            broken[place] = error.problems
    return sound, broken


def read_roster(path: Path | None = None) -> Roster:
    """Every character whose entry is sound, and what is wrong with the rest."""
    try:
        sound, broken = _read(RosterFile(path))
    except BadInput as error:
        return Roster((), error.problems)
    problems = tuple(problem for problems in broken.values() for problem in problems)
    return Roster(tuple(listed.sheet for listed in sound.values()), problems)


def _keys(sheet: Character) -> dict[str, object]:
    return {
        "name": sheet.name,
        **{skill: str(skill_at(sheet, role)) for role, skill in SKILL_AT.items()},
        "specializations": [skill for role, skill in SKILL_AT.items() if role in sheet.specializations],
        "character_points": sheet.character_points,
        "force_points": sheet.force_points,
        "wounds": f"{sheet.wounds}D",
    }


def _changed_keys(before: Character, after: Character) -> dict[str, object]:
    was = _keys(before)
    return {key: value for key, value in _keys(after).items() if value != was[key]}


def _held(points: int) -> int:
    return max(0, min(limits.POINTS, points))


def save_sheet(sheet: Character, before: Character | None = None) -> None:
    """Add a character, or write what has changed on a sheet since it was `before`. Raises BadInput."""
    file = RosterFile()
    sound, _ = _read(file)
    own = sound.get(word_key(before.name)) if before else None
    if sound.get(word_key(sheet.name), own) is not own:
        raise BadInput(f"The roster has a character called {sheet.name} already.")
    if before and own:
        # The roster may have gained points since a battle copied this sheet, so only the difference is applied.
        now = own.sheet
        sheet = sheet._replace(
            character_points=_held(now.character_points + sheet.character_points - before.character_points),
            force_points=_held(now.force_points + sheet.force_points - before.force_points),
        )
        before = before._replace(character_points=now.character_points, force_points=now.force_points)
        file.entries[own.place] = file.entries[own.place].with_values(_changed_keys(before, sheet))
    else:
        file.add(_keys(sheet))
    file.write()


def remove_character(name: str) -> None:
    """Take a character's entry out. The comments above it stay, since they may be about others. Raises BadInput."""
    file = RosterFile()
    sound, _ = _read(file)
    if listed := sound.get(word_key(name)):
        file.entries[listed.place] = file.entries[listed.place]._replace(heading="", keys="")
        file.write()


def charge(battle: str, spendings: Sequence[Spending], last_time: Sequence[Spending]) -> None:
    """Bring the sheets into line with all that a battle has spent so far. Raises BadInput, and then changes nothing.

    Each entry notes what the battle has taken from it, so doing this twice takes nothing twice, and spending that
    has been taken back is given back. Where there is no such note, what was charged `last_time` stands for it.
    """
    file = RosterFile()
    sound, broken = _read(file)
    unchanged = list(file.entries)
    for now, last in zip(spendings, last_time, strict=True):
        # The note names the character too, so it still finds one who has been renamed since.
        note = f"{battle}/{file_stem(now.name)}"
        noted = (listed for listed in sound.values() if note in listed.charged)
        if listed := sound.get(word_key(now.name)) or next(noted, None):
            file.entries[listed.place] = _charged(file.entries[listed.place], listed, note, now, last)
        elif now != last:
            for place, problems in broken.items():
                if word_key(now.name) in word_key(file.entries[place].keys):
                    raise BadInput(*problems)
    if file.entries != unchanged:
        file.write()


def _charged(entry: RosterEntry, listed: _Listed, battle: str, now: Spending, last: Spending) -> RosterEntry:
    sheet = listed.sheet
    noted = listed.charged.get(battle, last)
    # Only what the sheet still has is taken, so that no more than that is ever given back.
    points = min(now.character_points - noted.character_points, sheet.character_points)
    force = min(now.force_points - noted.force_points, sheet.force_points)
    if not points and not force and now.wounds == noted.wounds:
        return entry
    after = sheet._replace(
        character_points=_held(sheet.character_points - points),
        force_points=_held(sheet.force_points - force),
        wounds=sheet.wounds if now.wounds == noted.wounds else now.wounds,
    )
    taken = Spending(sheet.name, noted.character_points + points, noted.force_points + force, now.wounds)
    notes = [
        {
            "battle": key,
            "character_points": row.character_points,
            "force_points": row.force_points,
            "wounds": row.wounds,
        }
        for key, row in (listed.charged | {battle: taken}).items()
    ]
    return entry.with_values(_changed_keys(sheet, after) | {"charged": notes[-_MOST_BATTLES:]})
