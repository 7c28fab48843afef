"""What courses are worth to the admiral against the enemy's likely plots, and the parts of that worth."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from functools import cached_property

import numpy as np

from game.ai import admiral
from game.ai.appraisal import Worths
from game.ai.choices import PathChoices
from game.ai.coach.later_rounds import LaterRounds, later_rounds
from game.ai.errands import Errand
from game.ai.exchange import Guesses
from game.ai.moving import DIVISION, situation_of
from game.battle.course import Course
from game.battle.snapshot import Snapshot
from game.rules.geometry import ARCS
from game.rules.movement import FIRING, Stance
from game.rules.shields import Split
from game.tactics.stakes import Stakes
from game.tactics.upkeep import with_upkeep

# What the coach mixes its choices by. A battle's own whim is never used, so advice cannot echo the computer's plot.
COACHS_WHIM = 0xC0AC4


def divisions(courses: Sequence[Course]) -> list[Sequence[Course]]:
    """The courses in the lots that the admiral weighs together."""
    return [courses[start : start + DIVISION] for start in range(0, len(courses), DIVISION)]


def _flight_of(course: Course) -> tuple[int, int, Stance]:
    return course.turn, course.speed, course.stance


class WorthPart(Enum):
    """A part of what a course is worth."""

    SHIELDS = auto()  # that they face the fire
    THREAT = auto()  # the harm that it invites
    FIRE = auto()  # the harm that it can do
    GROUND = auto()
    PRIZE = auto()
    STRAIN = auto()
    HAZARD = auto()  # an edge, a planet or asteroids
    LATER_GROUND = auto()  # that it can reach or keep to in the rounds to come
    LATER_FIRE = auto()  # the harm that it can give in the next rounds, less what it would take
    ARRIVALS = auto()  # the enemies that are about to come
    ERRAND = auto()  # the way that it makes toward a quarry or an objective


class Weighing:
    """The admiral's view of some ships of one side, from what that side may know.

    Each ship is weighed with the others on their courses in `plot`. Those in `also` can be weighed as well.
    """

    def __init__(self, snapshot: Snapshot, plot: Sequence[Course], also: Sequence[Course] = ()) -> None:
        self.side = snapshot.ships[plot[0].ship].side
        self.snapshot = snapshot.as_known_to(self.side)
        self.stakes = Stakes(self.snapshot)
        ships = [self.snapshot.ships[course.ship] for course in plot]
        self._situation = situation_of(self.stakes, ships, {}, admiral.TEMPERAMENT, [*plot, *also])
        self._us = self._situation.us
        self._choices = self._situation.ours
        self._rows = {ship.id: row for row, ship in enumerate(self._choices.ships)}
        self._plot = plot
        self._guessed = 0
        self.guess_again()

    def guess_again(self) -> None:
        """Forecast the enemy's plots afresh. How far that moves a figure is its noise."""
        self._guessed += 1
        ours, self._worths_of = admiral.judgement(self._situation, self._rng())
        self._ours = Guesses(*(array.copy() for array in ours))
        for course in self._plot:
            self.count_on(course)

    def _rng(self) -> np.random.Generator:
        return np.random.default_rng([COACHS_WHIM, self.snapshot.turn.round, self._guessed])

    def _place(self, course: Course) -> tuple[int, int, int]:
        """The stance, the row and the path of a course that flies as one of those weighed does."""
        row = self._rows[course.ship]
        paths = self._choices.paths[row]
        if course in paths:
            return self._choices.place_of(course)
        stance, path = next(
            (stance, path)
            for stance, path in np.argwhere(self._choices.allowed[:, row])
            if _flight_of(self._choices.course(row, path, stance)) == _flight_of(course)
        )
        return int(stance), row, int(path)

    def count_on(self, course: Course) -> None:
        """Weigh the other ships as if this course were ordered."""
        stance, row, path = self._place(course)
        split = course.split or self.snapshot.ships[course.ship].shields.split
        self._ours.path[row] = path
        self._ours.stance[row] = stance
        self._ours.arc[row] = np.argmax(split)

    def _worths(self, row: int) -> Worths:
        return self._worths_of(slice(row, row + 1), self._ours)

    def worth(self, course: Course) -> float:
        """What a course is worth in points, with its shields as it orders them."""
        stance, row, path = self._place(course)
        ship = self.snapshot.ships[course.ship]
        cover = self._choices.cover
        free = cover[row].copy()
        cover[row] = PathChoices(self.stakes, [ship], {ship.id: course}, None).cover[0]
        points = self._worths(row).points[stance, 0, path]
        cover[row] = free
        return float(points)

    def ranked(self, given: Course, share: float = 0.0) -> Course:
        """A course with the best flight and shields or, with a `share` of 0.5, middling ones. The rest is as given."""
        row = self._rows[given.ship]
        points, arcs = self._worths(row)
        rank = int(share * (np.isfinite(points).sum() - 1))
        stance, _, path = np.unravel_index(np.argsort(-points, axis=None, kind="stable")[rank], points.shape)
        flight = self._choices.course(row, int(path), int(stance))
        return given._replace(
            turn=flight.turn,
            speed=flight.speed,
            stance=flight.stance,
            split=self._all_shields_to(given, arcs[stance, 0, path]),
            launch=given.launch if flight.stance in FIRING else (),
        )

    def best_shielded(self, given: Course) -> Course:
        """The same course with its shields where they do most good."""
        stance, row, path = self._place(given)
        return given._replace(split=self._all_shields_to(given, self._worths(row).arc[stance, 0, path]))

    def _all_shields_to(self, course: Course, arc: int) -> Split | None:
        return with_upkeep(self.snapshot, course, ARCS[arc]).split

    def errand(self, ship: int) -> Errand:
        return self._us.errands.each[self._rows[ship]]

    @cached_property
    def _later(self) -> list[LaterRounds]:
        return later_rounds(self._situation)

    @contextmanager
    def _without(self, name: str, nothing: object) -> Iterator[None]:
        """For the while, the appraiser has `nothing` in place of the attribute of this name."""
        kept = getattr(self._us, name)
        setattr(self._us, name, nothing)
        yield
        setattr(self._us, name, kept)

    def parts(self, course: Course) -> dict[WorthPart, float]:
        """A course's worth in parts that add up to it. Each is found by leaving it out of the appraisal."""
        stance, row, path = self._place(course)
        whole = float(self._worths(row).points[stance, 0, path])
        later = self._later[row]
        parts = {
            WorthPart.HAZARD: -float(self._choices.risks[row, path]),
            WorthPart.LATER_GROUND: float(later.ground[path]),
            WorthPart.LATER_FIRE: float(later.fire[path]),
            WorthPart.ARRIVALS: float(later.arrivals[path]),
            WorthPart.ERRAND: float(later.errand[path]),
        }
        left_out = {
            WorthPart.THREAT: ("caution", 0.0),
            WorthPart.GROUND: ("grounds", ()),
            WorthPart.PRIZE: ("prizes", []),
            WorthPart.STRAIN: ("strain", 0 * self._us.strain),
        }
        for part, (name, nothing) in left_out.items():
            with self._without(name, nothing):
                parts[part] = whole - float(self._worths(row).points[stance, 0, path])
        parts[WorthPart.FIRE] = whole - sum(parts.values())
        return parts | {WorthPart.SHIELDS: self.worth(course) - whole}

    def likely_plots(self, count: int) -> list[list[Course]]:
        """Plots that the enemy might make, where orders are together."""
        theirs = self._situation.theirs
        _, (guesses, chances) = admiral.forecast(self._situation, self._rng())
        plots = []
        for guess in np.searchsorted(np.cumsum(chances), (np.arange(count) + 0.5) / count)[::-1]:
            paths, stances, arcs = (array[:, guess].tolist() for array in guesses)
            courses = map(theirs.course, range(len(paths)), paths, stances)
            plots.append([with_upkeep(self.snapshot, each, ARCS[arc]) for each, arc in zip(courses, arcs, strict=True)])
        return plots
