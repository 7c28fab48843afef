"""Shield points by arc: splitting, masking and losing them (4.5, 10.2, 10.4)."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.rules.dice import Dice
from game.rules.geometry import ARCS, Arc
from game.rules.ranges import Points
from game.rules.rule_set import RuleSet

BACKUP_DIFFICULTY = 10
_SPLIT_DIFFICULTY = (10, 15, 20, 30)
_PLACE = {arc: place for place, arc in enumerate(ARCS)}


class Split(NamedTuple):
    """Shield points in each arc."""

    front: Points = 0
    left: Points = 0
    right: Points = 0
    back: Points = 0

    @property
    def total(self) -> int:
        return sum(self)

    def at(self, arc: Arc) -> int:
        return self[_PLACE[arc]]

    def plus(self, arc: Arc, points: int) -> "Split":
        return self._replace(**{arc: self.at(arc) + points})


def spread(points: int, arcs: Sequence[Arc]) -> Split:
    """Points shared evenly among these arcs; the first take any that are left over."""
    each, over = divmod(points, len(arcs))
    return Split(**{arc: each + 1 if place < over else each for place, arc in enumerate(arcs)})


def split_difficulty(split: Split) -> int:
    """4.5: the shields roll that a change to this split takes."""
    return _SPLIT_DIFFICULTY[max(1, sum(points > 0 for points in split)) - 1]


def unmasked(points: int, ionized: int, rules: RuleSet) -> int:
    """What is left of an arc's points once ionization has masked its share (10.4)."""
    return max(0, points - rules.points_a_die * ionized)


def rescaled(split: Split, listed: Dice, before: RuleSet, after: RuleSet) -> Split:
    """The same share of a class's listed shields, under rules that give dice another worth."""
    old, new = before.points(listed), after.points(listed)
    if not old:
        old, new = before.points_a_die, after.points_a_die
    # Rounding the running sums keeps full shields full, however they are split.
    sums = [0, *(round(points * new / old) for points in accumulate(split))]
    return Split(*(later - earlier for earlier, later in pairwise(sums)))


def drained(split: Split, points: int, struck: Arc) -> Split:
    """A split less so many points. They go from the struck arc first, then front, left, right and back (10.2)."""
    for arc in (struck, *ARCS):
        taken = min(points, split.at(arc))
        split = split.plus(arc, -taken)
        points = points - taken
        if not points:
            break
    return split
