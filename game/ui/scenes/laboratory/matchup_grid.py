"""A table of the chance that each class of one fleet has against each class of another."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.battle.snapshot import Snapshot
from game.content.ships.namesakes import class_label
from game.content.specs import ShipClass
from game.explain import words
from game.explain.laboratory.matchups import Matchup, Matchups, staged
from game.rules.odds import shown_percent
from game.rules.plan import Shot
from game.rules.scale import Scale
from game.rules.targeting import Aim
from game.ui.kit import theme
from game.ui.kit.art import draw_portrait
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Column, Grid, Icon, Label, Panel, Row, Size, Widget
from game.ui.kit.widgets.buttons import Clickable
from game.ui.kit.widgets.layout import Track

TryOut = Callable[[Snapshot, Shot], object]

_LEAST_COLUMN = 58  # more targets than fit at this width go on in a further block
_NAMED_COLUMN = 84  # a narrower one has only its portrait
_WIDEST_COLUMN = 280
_ROOMY_WIDTH = 800  # of a table with a portrait beside each attacker's name


class MatchupCell(NamedTuple):
    """What one cell of a table shows."""

    figure: str
    under: str
    fill: theme.Colour
    inks: tuple[theme.Colour, theme.Colour]  # of the two lines
    tip: str


def chance_in_brief(found: Matchup | None) -> str:
    if found is None:
        return words.DASH
    return words.percent(found.chance, 0) if found.chance else "Cannot"


def how_it_fires(found: Matchup) -> str:
    """A matchup's shot, as in "Turbolaser ×20, engines, vital 1"."""
    how = f"{found.battery} {words.TIMES}{found.guns}"
    if found.aim is not Aim.HULL:
        how += f", {words.AIMS[found.aim].lower()}"
    return f"{how}, vital {found.vital}" if found.vital else how


class _Tile(Clickable):
    """A cell as one widget, since a table may have hundreds and is rebuilt at every change of the rules."""

    radius = 7

    def __init__(self, cell: MatchupCell, on_click: Callable[[], object] | None, height: float) -> None:
        super().__init__(tip=cell.tip, height=height)
        self.respond(on_click, None)
        self.cell = cell
        self.words = f"{cell.figure} {cell.under}".rstrip()

    def paint(self, painter: Painter) -> None:
        figure, under, fill, inks, _ = self.cell
        x, y = self.rect.center
        painter.box(self.rect, fill, radius=self.radius)
        style = theme.NAME if figure.endswith("%") else theme.SMALL
        painter.text(figure, (x, y - 9 if under else y), style.tint(inks[0]), "center")
        if under:
            painter.text(under, (x, y + 10), theme.KEY.tint(inks[1]), "center", fit=self.rect.width - 6)


def matchup_grid(
    table: Matchups, side: int, cell: Callable[[int, int], MatchupCell], try_out: TryOut, width: float
) -> Widget:
    """The table of one side's fire, in blocks that fit this width. A click on a cell gives its shot to `try_out`."""
    rules = table.conditions.rules
    roomy = width >= _ROOMY_WIDTH
    first_column = 200 if roomy else 104
    room = width - first_column - (84 if roomy else 48)
    count = len(table.targets)
    blocks = math.ceil(count / max(1, room // (_NAMED_COLUMN if roomy else _LEAST_COLUMN)))
    across = math.ceil(count / blocks)
    track: Track = _WIDEST_COLUMN if room / across > _WIDEST_COLUMN else "grow"
    classes = [squadron.ship_class for squadron in (*table.attackers, *table.targets)]
    names = {ship_class: class_label(ship_class, classes) for ship_class in classes}

    def tile(row: int, column: int) -> Widget:
        shown = cell(row, column)
        pairing = f"{table.attackers[row].ship_class.name} at {table.targets[column].ship_class.name}"
        if found := table.rows[row][column]:
            barred = f" It is under {rules.least_chance}%, so it may not be fired in a battle."
            too_long = barred if shown_percent(found.chance) < rules.least_chance else ""
            shown = shown._replace(tip=f"{pairing}. {shown.tip}{too_long} Click to try it.")
        else:
            at_a_fighter = rules.flak_limit and table.targets[column].ship_class.scale is Scale.STARFIGHTER
            flak = " Capital-scale weapons reach a starfighter only within short range." if at_a_fighter else ""
            shown = shown._replace(tip=f"{pairing}: it has no such weapon that it can fire.{flak}")
        on_click = partial(_open, table, row, column, found, try_out) if found else None
        return _Tile(shown, on_click, height=52 if roomy else 40)

    def block(columns: range) -> Widget:
        cells: list[Widget] = [Row(Icon.side(side), Label("fires at", theme.STRONG), Icon.side(1 - side), gap=6)]
        for column in columns:
            target = table.targets[column].ship_class
            name = Label(names[target], theme.KEY, lines=2 if roomy else 1, align="center", elide=True)
            picture = _portrait(target, 1 - side, width=None, height=36 if roomy else 22)
            cells.append(Column(picture, name, gap=2 if roomy else 0))
        for row, (ship_class, ships) in enumerate(table.attackers):
            many = f" {words.TIMES}{ships}" if ships > 1 and table.conditions.combined else ""
            name = Label(names[ship_class] + many, theme.STRONG, lines=2, grow=1, elide=True)
            cells.append(Row(_portrait(ship_class, side, 60, 36) if roomy else None, name, gap=8))
            cells += [tile(row, column) for column in columns]
        return Grid(*cells, columns=[first_column, *[track] * len(columns)], gap=4 if roomy else 2)

    grids = [block(range(start, min(count, start + across))) for start in range(0, count, across)]
    return Panel(*grids, gap=18, padding=16 if roomy else 6)


def _open(table: Matchups, row: int, column: int, found: Matchup, try_out: TryOut) -> None:
    squadron = table.attackers[row]
    battery = next(battery for battery in squadron.ship_class.batteries if battery.name == found.battery)
    snapshot, shot = staged(squadron, battery, table.targets[column].ship_class, table.conditions)
    try_out(snapshot, shot._replace(aim=found.aim, vital=found.vital))


def _portrait(ship_class: ShipClass, side: int, width: float | None, height: float) -> Widget:
    def paint(painter: Painter, size: Size) -> None:
        wide = min(60, size[0])
        draw_portrait(painter, ((size[0] - wide) / 2, 0, wide, size[1]), ship_class, side)

    return Canvas(paint, width=width, height=height, version=(ship_class, side))
