"""Who would win: the computer fights the map many times, in another process."""

from collections.abc import Generator, Sequence
from functools import partial

from game.ai.levels import LEVELS
from game.ai.simulation import Tally, simulate
from game.content.specs import MapSpec
from game.explain.encounter_words import left_out
from game.explain.words import count, percent
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Action, Canvas, Choice, Column, Icon, Label, Option, ProgressBar, Row, Size, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog

BATTLES = 100
_STAND_IN = "captain"  # for a side that a person is to play


def fight_on(spec: MapSpec, players: Sequence[str], so_far: Tally, battles: int) -> Generator[Tally, None, Tally]:
    """The tally after each further battle, until it has so many in all."""
    for number in range(so_far.battles, battles):
        so_far = Tally(so_far.bouts + simulate(spec, players, battles=1, seed=number).bouts)
        yield so_far
    return so_far


def balance_bar(first: float, middle: float, second: float, height: float) -> Widget:
    """A bar of the two sides' shares, from either end, with any that is neither's between."""

    def paint(painter: Painter, size: Size) -> None:
        whole = first + middle + second
        left = 0.0
        painter.box((0, 0, *size), theme.RAISED, radius=3)
        for share, colour in ((first, theme.AMBER), (middle, theme.OUTCOME_COLOURS["none"]), (second, theme.BLUE)):
            if share:
                painter.box((left, 0, max(1, size[0] * share / whole - 2), size[1]), colour, radius=3)
                left += size[0] * share / whole

    return Canvas(paint, height=height, version=(first, middle, second))


class WhoWouldWin(Dialog):
    def __init__(self, app: App, spec: MapSpec, players: Sequence[str]) -> None:
        super().__init__(app, "Who would win?", width=640, dismiss="Close")
        self._spec = spec
        self._players = [player if player in LEVELS else _STAND_IN for player in players]
        self.tally = Tally(())
        self._wanted = 0  # battles in all
        self._fight_more()

    def _fight_more(self) -> None:
        self._wanted = self.tally.battles + BATTLES
        keep = partial(setattr, self, "tally")
        self.work_in_steps(partial(fight_on, self._spec, tuple(self._players), self.tally, self._wanted), keep, keep)

    def _stop(self) -> None:
        self.cancel_work()
        self._wanted = self.tally.battles

    def _seat(self, side: int, level: str) -> None:
        self.cancel_work()
        self._players[side] = level
        self.tally = Tally(())
        self._fight_more()

    def actions(self) -> list[Action]:
        if self.tally.battles < self._wanted:
            return [Action("stop", "Stop", "Make do with the battles fought so far.", self._stop)]
        return [Action("more", f"Fight {BATTLES} more", "More battles narrow the margins.", self._fight_more)]

    def body(self) -> Widget:
        tally = self.tally
        first, second = tally.wins
        return Column(
            Row(self._share(0), self._share(1), gap=24),
            balance_bar(first, tally.draws, second, 18),
            Column(Label(self._summary(), wrap=True), height=40),
            Label(left_out(self._spec), theme.NOTE, wrap=True) if self._spec.reserves else None,
            ProgressBar(tally.battles / max(1, self._wanted), theme.MUTED),
            Label("In command", theme.CAPS),
            *map(self._level, (0, 1)),
            gap=12,
        )

    def _share(self, side: int) -> Widget:
        tally = self.tally
        name = self._spec.sides[side].name
        low, high = tally.interval(side)
        share = percent(tally.wins[side] / tally.battles, 0) if tally.battles else "…"
        margin = f"{count(tally.wins[side], 'win')} · likely {low:.0%} to {high:.0%}"
        return Column(
            Row(Icon.side(side, 16), Label(name, theme.HEADING, elide=True), gap=8, justify="end" if side else "start"),
            Label(share, theme.RESULT.tint(theme.SIDE_COLOURS[side]), align="right" if side else "left"),
            Label(margin, theme.NOTE, align="right" if side else "left", tip="The 95% interval of its share of wins."),
            grow=1,
        )

    def _summary(self) -> str:
        tally = self.tally
        if not tally.battles:
            return "The first battle is being fought…" if self._wanted else "No battle was fought."
        return (
            f"{count(tally.battles, 'battle')} fought, {tally.draws} drawn. They lasted {tally.rounds_mean:.1f} rounds "
            f"on average, and {percent(tally.round_limit_share, 0)} ran to the round limit."
        )

    def _level(self, side: int) -> Widget:
        levels = [Option(level, level.title(), sentence) for level, sentence in LEVELS.items()]
        choice = Choice(levels, self._players[side], partial(self._seat, side), width=300, key=side)
        return Row(Icon.side(side), Label(self._spec.sides[side].name, grow=1, elide=True), choice, gap=8)
