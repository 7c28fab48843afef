"""Notes on what the stat-block reader did with each line, so that it never misreads silently."""

from enum import StrEnum
from typing import NamedTuple, TypeVar

from game.content.reading.spelling import quoted
from game.content.statblock.figures import ReadFigure
from game.content.statblock.labels import BlockLine

T = TypeVar("T")


class Certainty(StrEnum):
    READ = "read"
    GUESSED = "guessed"
    SKIPPED = "skipped"  # it might have mattered
    UNUSED = "unused"  # cargo, cost and the like


class ReadingNote(NamedTuple):
    verdict: Certainty
    key: str  # the key of the ship file that it bears on, such as "hull" or "batteries[1].guns"
    line: int  # from 1; 0 for what the block lacks
    text: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.text}" if self.line else self.text


class ShipReading(NamedTuple):
    """One ship as it was read: the tables of its file, and the notes on them."""

    tables: dict[str, object]  # for `parse_class`, which finds any figure that is missing or past a limit
    notes: list[ReadingNote]

    @property
    def name(self) -> str:
        return str(self.tables["name"])


class Notebook:
    """The place where the notes on one ship are gathered."""

    def __init__(self) -> None:
        self.notes: list[ReadingNote] = []
        self._key_prefix = ""
        self._subject = ""

    def on_battery(self, number: int, name: str) -> "Notebook":
        """A notebook that adds to this one, and whose notes carry a battery's key and name."""
        notebook = Notebook()
        notebook.notes = self.notes
        notebook._key_prefix = f"batteries[{number}]."
        notebook._subject = name
        return notebook

    def take(self, key: str, line: BlockLine | None, figure: ReadFigure[T]) -> T:
        """Note the value of a key, and return it. It is a guess if it has no line, or it or its line is in doubt."""
        name = _spoken_key(key)
        value = _spoken_value(figure.value)
        if line is None:
            self.guess(key, None, f"no {name} is given; took {value}.")
        elif doubt := figure.doubt or line.doubt:
            self.guess(key, line, f"took {quoted(line.text)} as {name} {value}, but {doubt}.")
        else:
            self._add(Certainty.READ, key, line, f"{name} = {value}")
        return figure.value

    def guess(self, key: str, line: BlockLine | None, sentence: str) -> None:
        self._add(Certainty.GUESSED, key, line, sentence)

    def skip(self, line: BlockLine, why: str) -> None:
        self._add(Certainty.SKIPPED, "", line, f"{quoted(line.text)} {why}.")

    def unused(self, line: BlockLine) -> None:
        self.notes.append(ReadingNote(Certainty.UNUSED, "", line.number, line.typed_label))

    def _add(self, verdict: Certainty, key: str, line: BlockLine | None, text: str) -> None:
        said = f"{self._subject}: {text}" if self._subject else text[0].upper() + text[1:]
        self.notes.append(ReadingNote(verdict, self._key_prefix + key, line.number if line else 0, said))


def _spoken_key(key: str) -> str:
    if key.startswith("crew."):
        return f"{key.removeprefix('crew.')} skill"
    return key.replace("_", " ")


def _spoken_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:,g}"
    if isinstance(value, dict):
        return ", ".join(f"{guns} {mount}" for mount, guns in value.items())
    return "without limit" if value is None else str(value)
