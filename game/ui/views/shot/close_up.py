"""The ship under fire, large, with the bolts that strike it as the map plays them."""

from dataclasses import replace
from functools import partial

from game.battle.ship import Ship
from game.rules.geometry import bearing
from game.ui.kit import theme
from game.ui.kit.art import draw_sky
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Size, Stack, Widget
from game.ui.views.mapview import MapView
from game.ui.views.mapview.camera import toward
from game.ui.views.mapview.effects import Blast
from game.ui.views.mapview.salvo import Salvo
from game.ui.views.ship_parts import PlacedHull

_HEIGHT = 280
_LENGTH = 204
_ATTACKERS_DISTANCE = 330  # outside the picture
# The map draws the whole salvo; to draw it all twice would slow the frame.
_MOST_HITS = 8
_MOST_MISSES = 2


def close_up(view: MapView, ship_id: int) -> Widget:
    """A ship, bow up, with the effects that a map view has on it at each frame."""
    ship = view.snapshot.ships[ship_id]
    effects = Canvas(partial(_paint_effects, view, ship), live=True)
    return Stack(Canvas(partial(_paint_ship, ship)), effects, height=_HEIGHT, fill=theme.SPACE, key="close-up")


def _placed(ship: Ship, size: Size) -> PlacedHull:
    return PlacedHull(ship, (size[0] / 2, size[1] / 2), _LENGTH)


def _paint_ship(ship: Ship, painter: Painter, size: Size) -> None:
    draw_sky(painter, (0, 0, *size))
    _placed(ship, size).draw(painter)
    painter.emblem(ship.side, (16, 18), 13)
    painter.text(ship.name, (28, 18), theme.NAME, fit=size[0] - 40)
    painter.box((0, size[1] - 1, size[0], 1), theme.HAIRLINE)


def _paint_effects(view: MapView, ship: Ship, painter: Painter, size: Size) -> None:
    hull = _placed(ship, size)
    for effect, share in view.effects:
        if isinstance(effect, Salvo) and effect.target.id == ship.id:
            off_the_bow = bearing(ship.position, effect.attacker.position) - ship.velocity.heading
            attacker = PlacedHull(effect.attacker, toward(hull.centre, off_the_bow, _ATTACKERS_DISTANCE), _LENGTH)
            fewer = replace(effect, hits=min(effect.hits, _MOST_HITS), misses=min(effect.misses, _MOST_MISSES))
            fewer.draw_between(painter, attacker, hull, share, 1.2)
        elif isinstance(effect, Blast) and effect.ship.id == ship.id:
            effect.draw_on(painter, hull, share)
