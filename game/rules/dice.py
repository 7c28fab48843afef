"""Die codes, caps and the wild die (section 1)."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from game.rules.ranges import Within

SIDES = 6


class Dice(NamedTuple):
    """A die code: `Dice(3, 2)` is 3D+2."""

    dice: Annotated[int, Within(0, 1_000)]
    pips: Annotated[int, Within(-10_000, 10_000)] = 0

    def __str__(self) -> str:
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"

    def plus(self, other: "Dice") -> "Dice":
        """The sum of two codes. Pips do not carry into dice (1.1)."""
        return Dice(self.dice + other.dice, self.pips + other.pips)

    def less(self, dice: int) -> "Dice":
        """A penalty removes dice and leaves the pips, unless it is for more dice than there are (1.2)."""
        if dice > self.dice:
            return NO_DICE
        return Dice(self.dice - dice, self.pips) if dice else self

    @property
    def mean(self) -> float:
        """The average roll, by which two codes are compared."""
        return self.dice * (SIDES + 1) / 2 + self.pips


NO_DICE = Dice(0)


def counted_faces(faces: Sequence[int], cap: int, wild: bool) -> list[int]:
    """What each face adds to the total, after the cap (1.4) and the wild die (14).

    The wild die is the first face, and its further throws follow the other dice.
    """
    counted = [min(face, cap) for face in faces]
    if wild and faces and faces[0] == 1:
        counted[0] = 0
        if len(faces) > 1:
            counted[faces.index(max(faces[1:]), 1)] = 0
    return counted


def faces_fit(faces: Sequence[int], dice: int, wild: bool) -> bool:
    """Whether so many dice could show these faces, in the order that `counted_faces` takes."""
    if not all(1 <= face <= SIDES for face in faces):
        return False
    if not (wild and dice and faces and faces[0] == SIDES):
        return len(faces) == dice
    return len(faces) > dice and faces[-1] < SIDES and all(face == SIDES for face in faces[dice:-1])


def total_of(faces: Sequence[int], pips: int, cap: int, wild: bool) -> int:
    """The total of a roll that showed these faces."""
    if cap == SIDES and not wild:
        return sum(faces) + pips
    return sum(counted_faces(faces, cap, wild)) + pips


def least_total(code: Dice, wild: bool) -> int:
    """The lowest that a code can roll. A wild 1 takes away two dice: itself and one other."""
    dice = max(0, code.dice - 2) if wild else code.dice
    return dice + code.pips


def greatest_total(code: Dice, cap: int, wild: bool) -> float:
    """The highest that a code can roll. It is infinite with a wild die, which can always be thrown again."""
    return float("inf") if wild and code.dice else code.dice * cap + code.pips
