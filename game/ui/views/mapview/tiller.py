"""The tiller: a fan in which to drag a slow ship's new course, since its reach is smaller than its own picture."""

import math
from typing import NamedTuple

from game.rules.geometry import fly, turn_between
from game.ui.kit import theme
from game.ui.kit.draw import XY
from game.ui.views.mapview.camera import Lens, bearing_in_view, toward
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.overlays import Ghost, Reach, Shading

# A reach that sticks out this far beyond the shield ring is easy to drag in, and needs no tiller.
_AMPLE_REACH = 70
_WIDEST_PITCH = 15
_LONGEST = 100
_GRIP = 16
_HANDLE = 11


class Tiller(NamedTuple):
    """A fan in the view, round where the move starts. Across it is the new heading, and outward the speed."""

    reach: Reach
    centre: XY
    inner: float
    pitch: float

    @property
    def outer(self) -> float:
        return self.inner + self.pitch * len(self.reach.speeds)

    def handle(self, turn: float, speed: float) -> XY:
        radius = self.inner + self.pitch * (speed - self.reach.speeds[0] + 0.5)
        return toward(self.centre, self.reach.ship.velocity.heading + turn, radius)

    def setting(self, point: XY) -> tuple[int, int]:
        """The turn and the speed at a point of the view, which may be beyond the limits."""
        turn = turn_between(self.reach.ship.velocity.heading, bearing_in_view(self.centre, point))
        return round(turn), self.reach.speeds[0] + math.floor((math.dist(self.centre, point) - self.inner) / self.pitch)

    def covers(self, point: XY) -> bool:
        radius = math.dist(self.centre, point)
        if not self.inner - _GRIP / 2 <= radius <= self.outer + _GRIP:
            return False
        return abs(self.setting(point)[0]) <= self.reach.turn_limit + math.degrees(_GRIP / radius)


def tiller_of(lens: Lens, reach: Reach) -> Tiller | None:
    """A reach's tiller at this zoom, or None if it needs none."""
    if len(reach.speeds) < 2 and not reach.turn_limit:
        return None
    furthest = reach.speeds[-1] * lens.zoom
    ring = lens.ring(reach.ship)
    if furthest > ring + _AMPLE_REACH:
        return None
    pitch = min(_WIDEST_PITCH, _LONGEST / len(reach.speeds)) if len(reach.speeds) > 1 else 2 * _WIDEST_PITCH
    return Tiller(reach, lens.point(reach.ship.position), furthest + ring + 16, pitch)


def far_edge(lens: Lens, reach: Reach) -> list[XY]:
    """Points of the map that must be in view to steer: the rim of the reach or, if it has one, of its tiller."""
    ship = reach.ship
    tiller = tiller_of(lens, reach)
    limit = min(90, reach.turn_limit)
    furthest = math.ceil(tiller.outer / lens.zoom) if tiller else reach.speeds[-1]
    return [fly(ship.position, ship.velocity.heading, turn, furthest) for turn in (-limit, 0, limit)]


def draw_tiller(frame: MapFrame, reach: Reach) -> None:
    ghost = next((each for each in frame.each(Ghost) if each.ship.id == reach.ship.id and not each.advice), None)
    tiller = tiller_of(frame.lens, reach)
    if ghost is None or tiller is None:
        return
    painter = frame.painter
    colour = theme.SIDE_COLOURS[reach.ship.side]
    heading = reach.ship.velocity.heading
    limit = max(2, reach.turn_limit)
    steps = limit // 5 + 1
    bearings = [heading + limit * step / steps for step in range(-steps, steps + 1)]

    def curve(radius: float) -> list[XY]:
        return [toward(tiller.centre, bearing, radius) for bearing in bearings]

    outline = curve(tiller.outer) + curve(tiller.inner)[::-1]
    if not frame.each(Shading):
        painter.polygon(outline, theme.fade(theme.mix(theme.SPACE, colour, 0.35), 0.4))
        for band in range(1, len(reach.speeds)):
            painter.lines(curve(tiller.inner + band * tiller.pitch), theme.mix(theme.PANEL, colour, 0.4))
    painter.lines([*outline, outline[0]], colour, 1.3)
    handle = tiller.handle(ghost.turn, ghost.speed)
    painter.dashes([toward(tiller.centre, heading + ghost.turn, tiller.inner - 14), handle], colour, 2.4, 8, 5)
    painter.circle(handle, _HANDLE, theme.TEXT, theme.INK, 1.5)
    painter.text(str(ghost.speed), handle, theme.STRONG.tint(theme.INK), "center")
    frame.labels.keep_off_hull(handle, 2 * _HANDLE, 2 * _HANDLE)
    for corner, other in zip(outline[::3], outline[3::3], strict=False):
        frame.labels.avoid_line(corner, other)
    for spoke in zip(curve(tiller.inner)[::3], curve(tiller.outer)[::3], strict=True):
        frame.labels.avoid_line(*spoke)
