"""Saved fleets: plain TOML files in the player's folder. They hold only what a muster can buy."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from game.content import library, limits, paths
from game.content.errors import BadInput
from game.content.folders import toml_files
from game.content.maps.hangars import why_not_aboard
from game.content.reading.fields import LabelKey, NameKey, one_of, read_whole
from game.content.reading.files import read_text, read_toml
from game.content.reading.spelling import printable, quoted, word_key
from game.content.reading.table_reader import FilePlace, Table
from game.content.saving import keep_if_hand_written, unused_path, write_within_limit
from game.content.spec_tables import to_toml
from game.content.specs import ShipSpec
from game.muster.fleets import Fleet, Grade, grade_of, new_ship, why_too_many

VERSION = 1


class _FleetTable(Table):
    version: object = None
    name: NameKey
    ships: object = None


class _FleetShipTable(Table):
    name: NameKey
    class_id: NameKey = Field(alias="class")
    crew: Annotated[Grade, one_of(Grade, "a crew")] = Grade.REGULAR
    group: LabelKey = ""
    aboard: LabelKey = ""


class SavedFleet(NamedTuple):
    """A file, with either its fleet or its error."""

    path: Path
    fleet: Fleet | None
    error: str = ""

    @property
    def name(self) -> str:
        return self.fleet.name if self.fleet else printable(self.path.stem)


def saved_fleets() -> list[SavedFleet]:
    return [_saved(path) for path in toml_files(paths.player_fleets())]


def _saved(path: Path) -> SavedFleet:
    try:
        return SavedFleet(path, load_fleet(path))
    except BadInput as error:
        return SavedFleet(path, None, printable(str(error)))


def holds_a_fleet(path: Path) -> bool:
    keys = {word_key(key) for key in read_toml(path)}
    return "ships" in keys and not keys & {"sides", "size"}


def load_fleet(path: Path) -> Fleet:
    """The fleet in a file, or BadInput with every mistake in it."""
    place = FilePlace(read_toml(path), str(path))
    if place["version"].value is not None:
        version = place["version"].attempt(lambda value: read_whole(value, 1, limits.ROLL)) or VERSION
        if version > VERSION:
            raise BadInput(f"{path}: this fleet is of version {version}, from a later game. Update the game to use it.")
    table = place.read(_FleetTable)
    items = place["ships"].items(limits.SHIPS)
    if not items:
        place["ships"].mistake("the fleet has no ships. Head each with [[ships]].")
    read = [(item, ship) for item in items if (ship := _read_ship(item))]
    fleet = Fleet(table.name if table else "", _checked(read, whole=len(read) == len(items)))
    if too_many := why_too_many(fleet):
        place["ships"].mistake(f"there are too many. {too_many}")
    return place.sound(fleet if table else None)


def _read_ship(place: FilePlace) -> ShipSpec | None:
    table = place.read(_FleetShipTable)
    if table is None:
        return None
    try:
        ship_class = library.ship_class(table.class_id)
    except BadInput as error:
        place["class"].mistake(str(error))
        return None
    return replace(new_ship(ship_class, table.name, table.crew, table.group), aboard=table.aboard)


def _checked(read: list[tuple[FilePlace, ShipSpec]], whole: bool) -> tuple[ShipSpec, ...]:
    """The ships, with each group and carrier spelled one way. Carriers are sought only if the `whole` list was read."""
    named: dict[str, ShipSpec] = {}
    for place, ship in read:
        if (first := named.setdefault(word_key(ship.name), ship)) is not ship:
            place["name"].mistake(f"another ship is called {quoted(first.name)}. Give each its own name.")
    groups: dict[str, str] = {}
    ships: list[ShipSpec] = []
    for place, ship in read:
        by_name = {each.name: each for each in named.values()}
        carrier = place["aboard"].named(ship.aboard, by_name, "a ship of this fleet") if ship.aboard and whole else None
        if carrier and (why_not := why_not_aboard(ship, carrier, ships)):
            place["aboard"].mistake(f"{why_not} Name another carrier, or take this out.")
        group = groups.setdefault(word_key(ship.group), ship.group)
        ships.append(replace(ship, group=group, aboard=carrier.name if carrier else ""))
    return tuple(ships)


def save_fleet(fleet: Fleet, over: Path | None = None) -> Path:
    """Save to a new file, named after the fleet, unless told to write `over` one, whose comments are kept in a copy."""
    if over and not ((earlier := _saved(over).fleet) and read_text(over) == _text_of(earlier)):
        keep_if_hand_written(over)
    return write_within_limit(over or unused_path(fleet.name, paths.player_fleets()), _text_of(fleet))


def _text_of(fleet: Fleet) -> str:
    def table(ship: ShipSpec) -> dict[str, str]:
        keys = {"name": ship.name, "class": ship.ship_class.id, "crew": str(grade_of(ship))}
        return {key: text for key, text in (keys | {"group": ship.group, "aboard": ship.aboard}).items() if text}

    return to_toml({"version": VERSION, "name": fleet.name, "ships": list(map(table, fleet.ships))})


def is_saved(fleet: Fleet) -> bool:
    """Whether some file holds this fleet, wherever its ships have since been placed."""
    return any(each.fleet and _text_of(each.fleet) == _text_of(fleet) for each in saved_fleets())
