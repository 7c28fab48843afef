"""The battle that goes on behind the main menu."""

import math
from typing import NamedTuple

from game.ui.kit import theme
from game.ui.kit.art import draw_sky
from game.ui.kit.art.drawings import bundled_drawings
from game.ui.kit.art.glow import bolt, glow
from game.ui.kit.art.ships import Look, sprite
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import Size


class _Ship(NamedTuple):
    art: str
    side: int
    at: XY  # from the middle of the room beside the menu
    length: float
    heading: float
    nearness: float  # how far it moves with the mouse


_DESTROYER = _Ship("imperial-star-destroyer", 0, (-60, 190), 420, 80, 1.0)
_CRUISER = _Ship("mc80-cruiser", 1, (170, -235), 270, 104, 0.55)
_SHIPS = (
    _Ship("nebulon-b-frigate", 1, (-190, -340), 150, 96, 0.3),
    _Ship("corellian-corvette", 1, (390, -90), 104, 100, 0.4),
    _CRUISER,
    _DESTROYER,
    *(_Ship("tie-fighter", 0, at, 34, 40, 1.5) for at in ((300, 200), (362, 218), (286, 264))),
    *(_Ship("x-wing", 1, at, 36, 150, 0.8) for at in ((-280, -110), (-334, -126), (-266, -166))),
)
_GUNS = tuple((-92 + 17 * gun, -44 - 0.4 * gun) for gun in range(10))
_SHIELD_RADIUS = 168
_SHOT_SECONDS = 1.5


def paint_backdrop(painter: Painter, size: Size, menu_width: float, time: float, lean: XY) -> None:
    """Paint the battle beside the menu. `lean` is how far the viewer has moved, from -1 to 1 each way."""
    draw_sky(painter, (0, 0, *size), (time * 120 + lean[0] * 120, lean[1] * 90 - time * 50))
    zoom = min(size[1] / 900, (size[0] - menu_width) / 980)
    stage = Painter(painter.surface, painter.scale * zoom, painter.pixel(((size[0] + menu_width) / 2, size[1] / 2)))

    def place(ship: _Ship) -> XY:
        sway = 7 * ship.nearness * math.sin(time * 0.35 + ship.length)
        return ship.at[0] - lean[0] * 26 * ship.nearness + sway, ship.at[1] - lean[1] * 18 * ship.nearness - sway / 2

    for ship in _SHIPS:
        look = Look(bundled_drawings()[ship.art], ship.side)
        stage.picture(sprite(look, ship.length * stage.scale, ship.heading), place(ship))
    _paint_volley(stage, place(_DESTROYER), place(_CRUISER), time)


def _paint_volley(stage: Painter, attacker: XY, target: XY, time: float) -> None:
    stage.arc(target, _SHIELD_RADIUS, 168, 248, theme.fade(theme.SHIELDS, 0.75), 3)
    for index, gun in enumerate(_GUNS):
        start = attacker[0] + gun[0], attacker[1] + gun[1]
        struck = math.radians(205 - gun[0] / 3.2)
        end = target[0] + _SHIELD_RADIUS * math.sin(struck), target[1] - _SHIELD_RADIUS * math.cos(struck)
        flown = (time / _SHOT_SECONDS + index * 0.382) % 1 * 1.6
        if flown < 1:
            along = 0.12 + 0.74 * flown
            middle = start[0] + (end[0] - start[0]) * along, start[1] + (end[1] - start[1]) * along
            bearing = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
            bolt(stage, middle, bearing, 70, 5, theme.AMBER)
            glow(stage, start, 14, theme.AMBER, 1 - 3 * flown)
        else:
            glow(stage, end, 46, theme.SHIELDS, (1.6 - flown) / 0.6)
            glow(stage, end, 16, theme.TEXT, (1.4 - flown) / 0.4)
