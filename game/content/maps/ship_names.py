"""The ships of a map by name, for the objectives and steps that refer to them."""

from game.content.reading.spelling import quoted, suggestion, word_key
from game.content.reading.table_reader import FilePlace
from game.content.specs import ShipSpec


class ShipNames:
    """The ships that have been read so far, found by any spelling of their names."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._ships: dict[str, ShipSpec] = {}

    def add(self, place: FilePlace, ship: ShipSpec | None) -> None:
        """Note a ship, or None for one with a mistake.

        That keeps its name, so what refers to it is no second mistake.
        """
        name = str(place["name"].value or "")
        key = word_key(name)
        if key in self._names:
            place["name"].mistake(f"another ship is called {quoted(self._names[key])}. Give each its own name.")
        elif key:
            self._names[key] = name
            if ship:
                self._ships[key] = ship

    def ship(self, place: FilePlace, name: str) -> ShipSpec | None:
        key = word_key(name)
        if key not in self._names:
            place.mistake(f"{quoted(name)} is not a ship on this map. {suggestion(name, self._names.values())}")
        return self._ships.get(key)

    def ships(self, place: FilePlace, names: tuple[str, ...]) -> list[ShipSpec] | None:
        if len({word_key(name) for name in names}) < len(names):
            place.mistake("a ship is named twice. Name each once.")
        found = [ship for name in names if (ship := self.ship(place, name))]
        return found if len(found) == len(names) else None
