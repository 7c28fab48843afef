"""The pictures in the list of the fleets: a row for one ship, and for a group a row with a token for each ship."""

from functools import partial
from typing import NamedTuple

from pygame import SRCALPHA, FRect, Surface

from game.rules.damage import Level
from game.ui.kit import theme
from game.ui.kit.draw import Painter, SurfaceCache
from game.ui.views.mapview import Emphasis
from game.ui.views.ship_signs import CRIPPLED, Sign, paint_sign

ROW = 19
TOKEN = 18
GROUP_NAME_WIDTH = 148
HULL_WIDTH = 54
SHIELDS_WIDTH = 54
STRAIN_WIDTH = 42
# A row's turn is its place in the order, or one of these.
DONE = "tick"
TO_PLOT = "dot"
MEMBER = "member"  # its group's own row, above it, gives the turn

_TURN_WIDTH = 22
_SIGN = 16
_LEAST_NAME = 40
_SHIELD_BAR = theme.mix(theme.PANEL, theme.SHIELDS, 0.4)
_pictures = SurfaceCache(megabytes=3)


class Title(NamedTuple):
    """The start of a row: whose it is, and when they act."""

    name: str
    side: int
    turn: str
    emphasis: Emphasis


class ShieldGauge(NamedTuple):
    points: int
    limit: int

    @property
    def share(self) -> float:
        return min(1, self.points / self.limit)


class ShipStatus(NamedTuple):
    """How one ship stands."""

    condition: Level
    shields: ShieldGauge | None  # None if they are hidden
    strain: int | None  # None where the rules have none
    signs: tuple[Sign, ...]


class FleetCell(NamedTuple):
    """All that one picture shows. A ship's row has both parts, a group's name only a title, and a token a state."""

    title: Title | None
    state: ShipStatus | None
    marked: bool = False  # a token's ship is picked or is the target


def paint_cell(painter: Painter, cell: FleetCell, area: FRect) -> None:
    key = cell, area.width, painter.scale
    painter.picture(_pictures.get(key, partial(_bake, *key)), area.center)


def _bake(cell: FleetCell, width: float, scale: float) -> Surface:
    painter = Painter(Surface((round(width * scale), round(ROW * scale)), SRCALPHA), scale)
    title, state, marked = cell
    if title and state:
        _ship_row(painter, title, state, width)
    elif title:
        _backing(painter, title, width)
        _title(painter, title, width - 4)
    elif state:
        _token(painter, state, marked)
    return painter.surface


def _backing(painter: Painter, title: Title, width: float) -> None:
    colour = theme.SIDE_COLOURS[title.side]
    if title.emphasis is Emphasis.ACTING:
        painter.box((0, 0, width, ROW), theme.mix(theme.PANEL, colour, 0.24), radius=3)
    elif title.emphasis is not Emphasis.PLAIN:
        painter.box((0, 0, width, ROW), theme.RAISED, colour if title.emphasis is Emphasis.TARGET else theme.TEXT, 3)


def _title(painter: Painter, title: Title, right: float) -> None:
    colour = theme.SIDE_COLOURS[title.side]
    spot = (_TURN_WIDTH / 2 - 1, ROW / 2)
    if title.turn.isdigit():
        painter.text(title.turn, spot, theme.SMALL.bold.tint(colour), "center")
    elif title.turn == MEMBER:
        painter.line((spot[0], 0), (spot[0], ROW), theme.mix(theme.PANEL, colour, 0.5))
    elif title.turn:
        painter.glyph(title.turn, spot, 12, theme.MUTED if title.turn == DONE else colour)
    style = theme.SMALL if title.turn == DONE else theme.SMALL.medium.tint(theme.TEXT)
    painter.text(title.name, (_TURN_WIDTH, ROW / 2), style, fit=right - _TURN_WIDTH)


def _ship_row(painter: Painter, title: Title, state: ShipStatus, width: float) -> None:
    _backing(painter, title, width)
    right = width
    if state.strain is not None:
        right -= STRAIN_WIDTH
        style = theme.SMALL.bold.tint(theme.WARNING) if state.strain else theme.NOTE
        painter.text(str(state.strain or "·"), (right + STRAIN_WIDTH / 2, ROW / 2), style, "center")
    right -= SHIELDS_WIDTH
    _shields(painter, state.shields, FRect(right + 3, 2, SHIELDS_WIDTH - 6, ROW - 4))
    right -= HULL_WIDTH
    _condition(painter, state.condition, FRect(right + 1, 2, HULL_WIDTH - 2, ROW - 4))
    # Many signs close up like a hand of cards, so that none is left out.
    pitch = min(_SIGN, (right - _TURN_WIDTH - _LEAST_NAME) / max(1, len(state.signs)))
    for sign in reversed(state.signs):
        right -= pitch
        paint_sign(painter, sign, (right + pitch - _SIGN / 2 - 1, ROW / 2), 14)
    _title(painter, title, right - 3)


def _condition(painter: Painter, level: Level, area: FRect) -> None:
    style = theme.NOTE
    if level:
        fill = theme.OUTCOME_COLOURS[str(level)]
        painter.box(area, fill, radius=3)
        style = theme.SMALL.medium.tint(theme.ink_on(fill))
    painter.text(str(level), (area.centerx, area.centery - 0.5), style, "center")


def _shields(painter: Painter, shields: ShieldGauge | None, area: FRect) -> None:
    if shields is None or not shields.limit:
        painter.text("?" if shields is None else "none", area.center, theme.NOTE, "center")
        return
    points = shields.points
    painter.box(area, theme.RAISED, radius=3)
    painter.box((*area.topleft, area.width * shields.share, area.height), _SHIELD_BAR, radius=3)
    painter.text(str(points), area.center, theme.SMALL.medium.tint(theme.TEXT if points else theme.DANGER), "center")


def _token(painter: Painter, state: ShipStatus, marked: bool) -> None:
    """A tile in the colour of the ship's condition, with its most pressing sign, over a bar of its shields."""
    centre = TOKEN / 2, 7.5
    sign = state.signs[0] if state.signs else Sign("ship", theme.HAIRLINE)
    if state.condition:
        condition = str(state.condition)
        pressing = sign == CRIPPLED or sign.glyph.isdigit()
        sign = Sign(sign.glyph if pressing else condition, theme.OUTCOME_COLOURS[condition])
    paint_sign(painter, sign, centre, 14)
    if marked:
        painter.box((0, 0, TOKEN, 16), border=theme.TEXT, radius=3, width=1.5)
    if state.shields and state.shields.limit:
        painter.box((2, 16, TOKEN - 4, 2), theme.RAISED)
        painter.box((2, 16, (TOKEN - 4) * state.shields.share, 2), theme.SHIELDS)
