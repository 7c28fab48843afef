"""Ship drawings as data: the bundled ones, whose format assets/art/ships.toml explains."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import tomli

from game.content.paths import ASSETS
from game.ui.kit.draw import XY

_OUTLINED = ("plate", "shell", "stripe", "band", "recess", "glass", "vents")


class Piece(NamedTuple):
    """One row of a drawing: an outline, or a fitting at each of its points."""

    kind: str
    amount: float
    points: tuple[XY, ...]
    mirrored: bool = True

    @property
    def copies(self) -> list[list[XY]]:
        """Its points with their mirror image: one list if the two join, else one for each side."""
        mirror = [(-x, y) for x, y in self.points if x]
        if not self.mirrored or not mirror:
            return [list(self.points)]
        if self.kind in _OUTLINED and self.points[0][0] == 0:
            return [[*self.points, *reversed(mirror)]]
        return [list(self.points), mirror]


@dataclass(frozen=True, eq=False)
class Drawing:
    """Pieces in the order they are painted. The name seeds the seams and scars."""

    name: str
    pieces: tuple[Piece, ...]


def _piece(kind: str, amount: float, points: str, placing: str = "mirrored") -> Piece:
    pairs = (pair.split(",") for pair in points.split())
    return Piece(kind, amount, tuple((float(x), float(y)) for x, y in pairs), placing != "lone")


@cache
def bundled_drawings() -> dict[str, Drawing]:
    table = tomli.loads((ASSETS / "art" / "ships.toml").read_text(encoding="utf-8"))
    return {name: Drawing(name, tuple(_piece(*row) for row in rows)) for name, rows in table.items()}
