"""What moved the chance of winning, as one side sees it: the names and colours of the causes, and their totals."""

from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.ai.coach.debrief import ERRORS, Debrief, SwingCause
from game.battle.snapshot import Snapshot
from game.explain.words import percent, signed
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Column, Label, Row, Size, Widget


class CauseLook(NamedTuple):
    name: str
    colour: theme.Colour
    tip: str


class Viewpoint(NamedTuple):
    """The side whose chance is shown."""

    snapshot: Snapshot
    side: int
    is_yours: bool  # a person played it

    @property
    def whose(self) -> str:
        if self.is_yours:
            return "Your"
        name = self.snapshot.map.sides[self.side].name
        return f"{name}'" if name.endswith("s") else f"{name}'s"

    def chance(self, first_sides: float) -> float:
        return 1 - first_sides if self.side else first_sides

    def change(self, first_sides: float) -> float:
        return -first_sides if self.side else first_sides

    def looks(self) -> dict[SwingCause, CauseLook]:
        if self.snapshot.rules.orders_together:
            tip = "How the two plots fell together, which neither side could know. It is no error."
            guess = CauseLook("The guess", theme.ION, tip)
        else:
            tip = "How the two sides' moves fell together, apart from clear errors."
            guess = CauseLook("The moves", theme.ION, tip)
        errors = "What orders cost that fell short of the admiral's, on what was known and before any dice."
        return {
            SwingCause.DICE: CauseLook(
                "The dice", theme.WARNING, "Every roll: Command, dodges, shields, fire and repairs."
            ),
            SwingCause.GUESS: guess,
            ERRORS[self.side]: CauseLook("Your errors" if self.is_yours else "Its errors", theme.DANGER, errors),
            ERRORS[1 - self.side]: CauseLook("The enemy's errors", theme.GOOD, errors),
            SwingCause.OTHER: CauseLook(
                "The table", theme.MUTED, "A concession, an agreed draw or a referee's ruling."
            ),
        }


def points(change: float) -> str:
    """A change in a chance, in whole points: "+12"."""
    whole = round(100 * change)
    return signed(whole) if whole else "0"


def _paint_bar(share: float, colour: theme.Colour, painter: Painter, size: Size) -> None:
    middle = size[0] / 2
    painter.box((min(middle, middle * (1 + share)), size[1] / 2 - 6, abs(share) * middle, 12), colour, radius=2)
    painter.line((middle, 0), (middle, size[1]), theme.MUTED)


def swing_totals(debrief: Debrief, view: Viewpoint) -> Widget:
    """A bar for each cause. The opening chance and the bars add up to the result."""
    # The running sum is what is rounded, so that the whole points that are shown add up.
    changes = (view.change(debrief.total(cause)) for cause in SwingCause)
    running = [round(each, 2) for each in accumulate(changes, initial=view.chance(debrief.steps[0].chance))]
    totals = {cause: after - before for cause, (before, after) in zip(SwingCause, pairwise(running), strict=True)}
    longest = max(0.25, *map(abs, totals.values()))
    rows = [
        Row(
            Label(look.name, theme.BODY.tint(look.colour), width=132),
            Canvas(partial(_paint_bar, totals[cause] / longest, look.colour), height=26, grow=1),
            Label(points(totals[cause]), theme.STRONG, align="right", width=48),
            tip=look.tip,
            gap=6,
        )
        for cause, look in view.looks().items()
        if cause is not SwingCause.OTHER or points(totals[cause]) != "0"
    ]
    first, last = (percent(view.chance(step.chance), 0) for step in (debrief.steps[0], debrief.steps[-1]))
    return Column(_end("At the start", first), *rows, _end("At the end", last))


def _end(label: str, chance: str) -> Widget:
    return Row(Label(label, grow=1), Label(chance, theme.STRONG), height=26, align="center")
