"""A ship class as it is being typed: text under the keys of its file, judged by the reader of ship files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from game.content.errors import BadInput
from game.content.reading.spelling import unused_name
from game.content.ships.reader import FIRING_KEYS, parse_class
from game.content.specs import ShipClass
from game.content.statblock.notes import Certainty, ShipReading
from game.content.statblock.weapons import USUAL_RANGE
from game.explain.words import capitalised
from game.rules.scale import Scale
from game.rules.weapons import Kind
from game.ui.scenes.shipyard.drafts import PartDraft, UnsavedShip

ReadTables = Mapping[str, object]

BLANK: ReadTables = {
    "name": "New ship",
    "scale": "capital",
    "space": 4,
    "maneuverability": "1D",
    "hull": "4D",
    "shields": "2D",
    "hyperdrive": True,
    "crew": {"gunnery": "4D", "piloting": "4D"},
}


@dataclass
class FormSection:
    """The ship's own keys or one battery's, flattened: "hull", "crew.gunnery", "guns.front"."""

    values: dict[str, str]
    guesses: dict[str, str] = field(default_factory=dict)  # what the stat-block reader was unsure of, until corrected
    mistakes: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, "")

    def nested(self) -> dict[str, object]:
        """The table of a ship file that these values make, without those that are empty."""
        plain: dict[str, object] = {}
        inner: dict[str, dict[str, str]] = {}
        for key, text in self.values.items():
            if not text.strip():
                continue
            outer, dot, rest = key.partition(".")
            if dot:
                inner.setdefault(outer, {})[rest] = text
            else:
                plain[key] = text
        return {**plain, **inner}


def _battery_table(battery: FormSection) -> dict[str, object]:
    """Projectors leave out their firing figures, which the form keeps in case the kind is changed back."""
    left_out = FIRING_KEYS if battery["kind"] == Kind.GRAVITY else ()
    return {key: value for key, value in battery.nested().items() if key not in left_out}


def _flattened(tables: ReadTables, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tables.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{key}.")
        elif isinstance(value, float):
            yield prefix + key, str(value).removesuffix(".0")
        elif not isinstance(value, list):
            yield prefix + key, str(value)


class ShipForm:
    """The editor's fields, and the class that they make if they have no mistake."""

    def __init__(self, ship: FormSection, batteries: list[FormSection]) -> None:
        self.ship = ship
        self.batteries = batteries
        self.ship_class: ShipClass | None = None  # None while there is a mistake
        self.last_sound: ShipClass | None = None
        self.problems: list[str] = []
        self._judge()

    @classmethod
    def from_tables(cls, tables: ReadTables) -> "ShipForm":
        listed = tables.get("batteries")
        batteries = [FormSection(dict(_flattened(table))) for table in listed] if isinstance(listed, list) else []
        return cls(FormSection(dict(_flattened(tables))), batteries)

    @classmethod
    def from_draft(cls, draft: UnsavedShip) -> "ShipForm":
        ship, *batteries = (
            FormSection(dict(part.values), dict(part.guesses)) for part in (draft.ship, *draft.batteries)
        )
        return cls(ship, batteries)

    @classmethod
    def from_reading(cls, reading: ShipReading) -> "ShipForm":
        """The form of a reading's tables, with its guesses marked."""
        form = cls.from_tables(reading.tables)
        for note in reading.notes:
            if note.verdict is Certainty.GUESSED:
                part, key = form._part_at(note.key)
                part.guesses[key] = note.text
        return form

    @property
    def tables(self) -> dict[str, object]:
        return {**self.ship.nested(), "batteries": list(map(_battery_table, self.batteries))}

    @property
    def scale(self) -> Scale:
        return Scale.STARFIGHTER if self.ship["scale"] == Scale.STARFIGHTER else Scale.CAPITAL

    def draft(self, stat_block: str) -> UnsavedShip:
        parts = (self.ship, *self.batteries)
        ship, *batteries = (PartDraft(values=part.values, guesses=part.guesses) for part in parts)
        return UnsavedShip(ship=ship, batteries=batteries, stat_block=stat_block)

    def set(self, part: FormSection, key: str, value: object) -> None:
        """Change one field, which is then no longer a guess."""
        part.values[key] = str(value)
        part.guesses.pop(key, None)
        part.guesses.pop(key.partition(".")[0], None)
        self._judge()

    def add_battery(self) -> None:
        usual_name = "Turbolaser" if self.scale is Scale.CAPITAL else "Laser Cannon"
        values = {
            "name": unused_name(usual_name, (battery["name"] for battery in self.batteries)),
            "kind": str(Kind.BEAM),
            "scale": str(self.scale),
            "guns.front": "1",
            "fire_control": "2D",
            "range": USUAL_RANGE[self.scale][Kind.BEAM],
            "damage": "4D",
        }
        self.batteries.append(FormSection(values))
        self._judge()

    def remove_battery(self, battery: FormSection) -> None:
        self.batteries = [other for other in self.batteries if other is not battery]
        self._judge()

    def _part_at(self, path: str) -> tuple[FormSection, str]:
        """The part and the key that a message's path names: `batteries[2].damage` is the second battery's."""
        if not path.startswith("batteries["):
            return self.ship, path
        number, _, key = path.removeprefix("batteries[").partition("].")
        return self.batteries[int(number) - 1], key

    def _judge(self) -> None:
        """Read the fields as a ship file, and mark each mistake on its field."""
        self.ship_class = None
        self.problems = []
        for part in (self.ship, *self.batteries):
            part.mistakes = {}
        try:
            self.ship_class = self.last_sound = parse_class(self.tables)
        except BadInput as error:
            for problem in error.problems:
                self._mark(problem)

    def _mark(self, problem: str) -> None:
        path, _, sentence = problem.partition(": ")
        part, key = self._part_at(path)
        if sentence.startswith("this key is missing"):
            sentence = "give it at least one gun." if key == "guns" else "this needs a value."
        part.mistakes[key] = capitalised(sentence)
        owner = "" if part is self.ship else f"{part['name'] or 'Battery'}, "
        where = owner + key.rpartition(".")[2].replace("_", " ")
        self.problems.append(f"{capitalised(where)}: {sentence}")
