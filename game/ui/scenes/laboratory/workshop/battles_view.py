"""The same battles, fought by the computer under two rule sets."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from game.ai import comparison
from game.ai.comparison import FEWEST_BATTLES, Fought, Measurement
from game.ai.levels import LEVELS
from game.content import library
from game.content.maps.other_rules import played_under
from game.content.specs import MapSpec
from game.explain import words
from game.rules.rule_set import TABLE, RuleSet
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import (
    Button,
    Canvas,
    Column,
    Dropdown,
    Grid,
    Label,
    Option,
    Panel,
    ProgressBar,
    Row,
    Scroll,
    Size,
    Spacer,
    Widget,
)
from game.ui.scenes.laboratory.charts import notice, view_frame
from game.ui.scenes.laboratory.workshop.rule_pair import SET_COLOURS, RulePair, paint_line_of
from game.ui.shell.scene import Scene
from game.ui.shell.work import BackgroundJob

BATTLES = 40  # under each set, at each press of the button
_MOST_JOBS = 8
_USUAL_LEVEL = "captain"
_SHIPS_WANTED = 6  # in the scenario on offer first: enough for tactics, and quick to fight


class ComparedRow(NamedTuple):
    """One row of the comparison."""

    title: str
    tip: str
    of: Callable[[Sequence[Fought]], Measurement | None]
    is_share: bool = True

    def figure(self, value: float) -> str:
        return f"{value:.0%}" if self.is_share else f"{value:.1f}"

    def span(self, estimate: Measurement) -> str:
        return f"{self.figure(estimate.low)} to {self.figure(estimate.high)}"

    def difference(self, value: float) -> str:
        signed = f"{100 * value:+.0f}" if self.is_share else f"{value:+.1f}"
        return signed.replace("-", words.MINUS)


def _measures(spec: MapSpec) -> list[ComparedRow]:
    return [
        ComparedRow("Rounds", "The mean length of a battle.", comparison.length, is_share=False),
        *(
            ComparedRow(f"Won by {side.name}", "The share of all the battles.", partial(comparison.wins, place))
            for place, side in enumerate(spec.sides)
        ),
        ComparedRow("Draws", "The share of the battles that nobody won.", partial(comparison.wins, None)),
        ComparedRow(
            "Volleys that do nothing",
            "Of the volleys of beams and missiles. Where guns fire singly, each gun is a volley.",
            comparison.idle_volleys,
        ),
        ComparedRow(
            "Rounds that do nothing",
            "Of the rounds in which beams or missiles were fired, those in which none had any effect.",
            comparison.idle_rounds,
        ),
    ]


class BattlesView:
    """The view that fights and compares battles.

    They are kept for each scenario, level and set, so going back to earlier rules brings their figures back.
    """

    def __init__(self, scene: Scene, pair: RulePair) -> None:
        self._scene = scene
        self._pair = pair
        self._spec: MapSpec | None = None
        self.level = _USUAL_LEVEL
        self._fought: dict[tuple[MapSpec, str, RuleSet], list[Fought]] = {}
        self._job: BackgroundJob | None = None
        self._job_is_for: object = None
        self._wanted = 0  # battles under each set, when the job is done

    @property
    def _fighting(self) -> bool:
        return self._job is not None and self._job.running

    def _battles(self, spec: MapSpec, level: str, rules: RuleSet) -> list[Fought]:
        # Saving a set gives it a name and changes no battle.
        return self._fought.setdefault((spec, level, rules._replace(saved_as=None)), [])

    def _fight(self, spec: MapSpec) -> None:
        level = self.level
        sets = list(dict.fromkeys(rules._replace(saved_as=None) for rules in self._pair.sets))
        done = [len(self._battles(spec, level, rules)) for rules in sets]
        self._wanted = min(done) + BATTLES
        to_fight = [
            [(rules, number) for number in range(had, self._wanted)] for rules, had in zip(sets, done, strict=True)
        ]
        tasks = [task for turn in zip_longest(*to_fight) for task in turn if task]

        def keep(step: tuple[RuleSet, Fought]) -> None:
            rules, fought = step
            self._battles(spec, level, rules).append(fought)

        # One core is left for the window.
        jobs = max(1, min(_MOST_JOBS, (os.cpu_count() or 1) - 1))
        self._job = self._scene.work_in_steps(
            partial(comparison.fight_each, spec, level, tasks, jobs), keep, lambda _: None
        )
        self._job_is_for = self._asked_about(spec)

    def _asked_about(self, spec: MapSpec | None) -> object:
        return spec, self.level, [rules.by_key() for rules in self._pair.sets]

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()

    def follow(self) -> None:
        """Stop fighting battles that are no longer the ones asked about."""
        if self._fighting and self._job_is_for != self._asked_about(self._spec):
            self._stop()

    def build(self, compact: bool) -> Widget:
        maps = [entry.spec for entry in library.maps(TABLE) if entry.spec]
        spec = self._spec = self._spec or min(maps, key=lambda each: abs(_ships(each) - _SHIPS_WANTED))
        both = [self._battles(spec, self.level, rules) for rules in self._pair.sets]
        count = min(map(len, both))
        if count >= FEWEST_BATTLES:
            body = self._results(spec, [battles[:count] for battles in both], compact)
        elif self._fighting:
            body = notice("Fighting…", f"The figures appear after {FEWEST_BATTLES} battles under each set.")
        else:
            body = notice("No battles yet", "Choose a scenario, and have the computer fight it under both sets.")
        said = f"{words.count(count, 'battle')} under each set, with 95% intervals."
        if not compact:
            said += " The computer plays both sides, so this is how it fares; people may find other tactics."
        return view_frame(
            "Battles, two sets",
            said,
            self._controls(spec, maps, count, compact),
            ProgressBar(count / self._wanted, theme.SECONDARY, height=6) if self._fighting else Spacer(6),
            body,
            tool=self._pair.chooser(compact),
            compact=compact,
        )

    def _controls(self, spec: MapSpec, maps: list[MapSpec], count: int, compact: bool) -> Widget:
        scenarios = [Option(each, each.name, f"{words.count(_ships(each), 'ship')}. {each.teaches}") for each in maps]
        levels = [Option(level, level.title(), sentence) for level, sentence in LEVELS.items()]
        width = 130 if compact else 200
        if self._fighting:
            button = Button("Stop", self._stop, tip="Make do with the battles fought so far.", width=width)
        else:
            label = f"Fight {BATTLES} more" if count else f"Fight {BATTLES} battles"
            tip = "So many under each set. More battles narrow the intervals."
            button = Button(label, partial(self._fight, spec), kind="primary", tip=tip, width=width)
        return Row(
            Dropdown(
                scenarios,
                spec,
                partial(setattr, self, "_spec"),
                tip="The scenario.",
                elide=True,
                grow=1,
                key="scenario",
            ),
            Dropdown(levels, self.level, partial(setattr, self, "level"), tip="Who commands both sides.", key="level"),
            button,
            gap=4 if compact else 8,
        )

    def _results(self, spec: MapSpec, both: list[list[Fought]], compact: bool) -> Widget:
        names = [self._pair.heading(place, theme.STRONG) for place in (0, 1)]
        bars = [] if compact else [Label("95% intervals", theme.CAPS)]
        cells: list[Widget] = [Label(""), *names, *bars, Label("Difference", theme.CAPS)]
        longest = max(played_under(spec, rules).rounds for rules in self._pair.sets)
        for measure in _measures(spec):
            estimates = [measure.of(battles) for battles in both]
            title = Label(measure.title, theme.STRONG if compact else theme.NAME, lines=2, elide=True, tip=measure.tip)
            cells += [title, *(_figure(measure, each, place, compact) for place, each in enumerate(estimates))]
            if not compact:
                cells.append(_whiskers(estimates, 1 if measure.is_share else longest))
            cells.append(_difference(measure, estimates, compact))
        if compact:
            grid = Grid(*cells, columns=[112, "grow", "grow", 112], gap=6, row_gap=3)
        else:
            grid = Grid(*cells, columns=[190, 150, 150, "grow", 190], gap=20, row_gap=30)
        return Scroll(Panel(grid, padding=(10, 6) if compact else (20, 18)), grow=1)


def _ships(spec: MapSpec) -> int:
    return sum(len(side.ships) for side in spec.sides)


def _figure(measure: ComparedRow, estimate: Measurement | None, place: int, compact: bool) -> Widget:
    if estimate is None:
        return Label("No fire", theme.NOTE)
    style = (theme.NAME if compact else theme.RESULT.sized(28)).tint(SET_COLOURS[place])
    return Column(Label(measure.figure(estimate.value), style), Label(measure.span(estimate), theme.NOTE))


def _difference(measure: ComparedRow, estimates: list[Measurement | None], compact: bool) -> Widget:
    ours, theirs = estimates
    if ours is None or theirs is None:
        return Label(words.DASH, theme.NOTE)
    gap = ours.less(theirs)
    clear = gap.low > 0 or gap.high < 0
    unit = "points" if measure.is_share else "rounds"
    verdict = f"{measure.difference(gap.value)} {unit}" if clear else "Too close to call"
    ink = theme.TEXT if clear else theme.MUTED
    style = (theme.STRONG if compact else theme.HEADING).tint(ink)
    span = f"{measure.difference(gap.low)} to {measure.difference(gap.high)}"
    tip = "The bench's figure less the other set's, with its 95% interval. One that takes in 0 may be only luck."
    return Column(Label(verdict, style, tip=tip), Label(span, theme.NOTE, tip=tip), justify="center")


def _whiskers(estimates: list[Measurement | None], most: float) -> Widget:
    """Both intervals on one scale, which runs from 0 to `most`."""

    def paint(painter: Painter, size: Size) -> None:
        def along(value: float) -> float:
            return 8 + (size[0] - 16) * min(1, value / most)

        painter.box((0, 0, *size), theme.SPACE, radius=5)
        for quarter in range(5):
            x = along(most * quarter / 4)
            painter.line((x, 4), (x, size[1] - 4), theme.HAIRLINE)
        for place, estimate in enumerate(estimates):
            if estimate:
                y = size[1] * (place + 1) / 3
                paint_line_of(place, painter, [(along(estimate.low), y), (along(estimate.high) + 0.1, y)])
                for end in (estimate.low, estimate.high):
                    painter.line((along(end), y - 5), (along(end), y + 5), SET_COLOURS[place], 2)
                painter.circle((along(estimate.value), y), 6, SET_COLOURS[place], theme.SPACE)

    return Canvas(paint, height=54, tip="The scale runs from 0 to 100%." if most == 1 else f"From 0 to {most} rounds.")
