"""Each side's dice beside the exact odds of the volleys that it fired."""

from collections.abc import Sequence
from functools import partial

from game.ai.coach.fortune import Fortune, RollTotals
from game.battle.snapshot import Snapshot
from game.explain.words import count
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Column, Icon, Label, Row, Size, Spacer, Widget

# In standard deviations: what counts as an ordinary run of dice, and the ends of the gauge.
_ORDINARY = 1.5
_GAUGE = 3
_COLUMN = 62


def _verdict(fortune: Fortune) -> str:
    if not fortune.volleys:
        return "never fired"
    runs = [measure.deviations for measure in (fortune.hits, fortune.damage, fortune.harm)]
    ran_low = min(runs) < -_ORDINARY
    if max(runs) > _ORDINARY:
        dice = "mixed luck" if ran_low else "lucky"
    else:
        dice = "unlucky" if ran_low else "ordinary dice"
    return f"{count(fortune.volleys, 'volley')} · {dice}"


def _paint_gauge(side: int, measure: RollTotals, painter: Painter, size: Size) -> None:
    middle = size[0] / 2
    y = size[1] / 2
    unit = (middle - 7) / _GAUGE  # one standard deviation
    painter.box((0, y - 1, size[0], 2), theme.HAIRLINE)
    painter.box((middle - _ORDINARY * unit, y - 4, 2 * _ORDINARY * unit, 8), theme.HAIRLINE, radius=4)
    painter.line((middle, y - 7), (middle, y + 7), theme.MUTED)
    painter.emblem(side, (middle + unit * max(-_GAUGE, min(_GAUGE, measure.deviations)), y), 13)


def _row(side: int, label: str, tip: str, measure: RollTotals) -> Widget:
    run = f"{abs(measure.deviations):.1f} standard deviations {'below' if measure.deviations < 0 else 'above'} the odds"
    return Row(
        Label(label, width=112, tip=tip),
        Label(f"{measure.actual:,}", theme.STRONG, align="right", width=_COLUMN - 14),
        Label(f"{measure.expected:,.1f}", align="right", width=_COLUMN + 12),
        Spacer(8),
        Canvas(
            partial(_paint_gauge, side, measure),
            version=measure,
            height=22,
            grow=1,
            tip=f"{run}. The thick part reaches {_ORDINARY} either way.",
        ),
        gap=4,
    )


def _side(snapshot: Snapshot, side: int, fortune: Fortune) -> Widget:
    name = Label(snapshot.map.sides[side].name, theme.NAME.sized(15), grow=1, elide=True)
    return Column(
        Row(Icon.side(side), name, Label(_verdict(fortune), theme.NOTE.tint(theme.SECONDARY)), gap=8, height=24),
        _row(side, "Guns that hit", "Expected: the sum of each gun's exact chance to hit.", fortune.hits),
        _row(side, "Damage rolled", "Expected: the average of the very dice that were thrown.", fortune.damage),
        _row(side, "Harmful volleys", "Volleys that did anything. Expected: the sum of their chances.", fortune.harm),
        gap=1,
    )


def fortune_table(snapshot: Snapshot, fortunes: Sequence[Fortune]) -> Widget:
    style = theme.KEY.tint(theme.MUTED)
    heading = Row(
        Label("The dice", theme.CAPS, width=112),
        Label("actual", style, align="right", width=_COLUMN - 14),
        Label("expected", style, align="right", width=_COLUMN + 12),
        Spacer(8),
        Label("worse", style),
        Spacer(),
        Label("better", style),
        gap=4,
    )
    sides = [_side(snapshot, side, fortune) for side, fortune in enumerate(fortunes)]
    return Column(heading, *(sides or [Label("Adding up the odds…", theme.NOTE)]), gap=8)
