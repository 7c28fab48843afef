"""The knob ahead of a ship on a map, which is dragged to turn and throttle it."""

import math

from pygame import FRect

from game.battle.ship import Ship
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter
from game.ui.views.mapview.camera import toward

KNOB = 11  # its radius
_SLACK = 6  # a press this near a knob is on it


def on_knob(knob: XY, pos: XY) -> bool:
    return math.dist(knob, pos) <= KNOB + _SLACK


def knob_area(knob: XY) -> FRect:
    """The part of a map that a knob covers, which its labels keep out of."""
    return FRect(knob, (0, 0)).inflate(2 * KNOB, 2 * KNOB)


def knob_pitch(ship: Ship, most: float, travel: float) -> float:
    """How far a ship's knob moves for one unit of speed: the `most`, unless full speed would take it past `travel`."""
    return min(most, travel / max(1, ship.ship_class.space))


def paint_knob(painter: Painter, centre: XY, heading: float, colour: theme.Colour) -> None:
    """A ring, with an arrow to each side that says that it swings."""
    painter.circle(centre, KNOB - 1, theme.PANEL, colour, 2)
    painter.circle(centre, 3.5, theme.TEXT)
    for way in (-90, 90):
        painter.arrowhead(toward(centre, heading + way, KNOB + 8), heading + way, colour, 7)
