"""Lettering that shows for a moment: points as they are scored, and the speed cases once all ships have flown."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import pygame
from pygame import FRect

from game.battle import events
from game.battle.attack import longest_range
from game.battle.ship import Ship
from game.battle.sighting import speed_case
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.geometry import Point
from game.ui.kit import theme
from game.ui.kit.draw import Painter, SurfaceCache, text_width
from game.ui.views.mapview.camera import Lens
from game.ui.views.mapview.effects import Words
from game.ui.views.mapview.labels import Labels, around
from game.ui.views.mapview.strokes import hairline
from game.ui.views.mapview.tags import BACKING

_MOST_CASES = 4
_MOST_SCORES = 6
_HEIGHT = 28
_EMBLEM = 17
_pictures = SurfaceCache(megabytes=2)


@dataclass(frozen=True)
class Callout:
    """A few words and figures, each figure under its side's emblem. It stands at a place, or between two."""

    places: tuple[Point, ...]
    text: str
    figures: tuple[tuple[int, str], ...]  # by side

    def draw(self, painter: Painter, lens: Lens, share: float, labels: Labels) -> None:
        ends = [lens.point(place) for place in self.places]
        centre = (ends[0][0] + ends[-1][0]) / 2, (ends[0][1] + ends[-1][1]) / 2
        if not labels.bounds.collidepoint(centre):
            return
        picture = _pictures.get((self.text, self.figures, painter.scale), lambda: self._bake(painter.scale))
        size = picture.width / painter.scale, _HEIGHT
        places = [centre, *around(centre, 0, size, (10, 44, 80, 130))]
        room = labels.placed.get(self) or labels.place(self, size, places, None, cross_lines=True)
        room = room or FRect((0, 0), size).move_to(center=centre).clamp(labels.bounds)
        strength = min(1, share * 10, (1 - share) * 5)
        if len(ends) > 1:
            hairline(painter, (ends[0], room.center, ends[1]), theme.mix(theme.PANEL, theme.SECONDARY, 0.8 * strength))
        picture.set_alpha(round(255 * strength))
        painter.picture(picture, room.center)

    def _bake(self, scale: float) -> pygame.Surface:
        widths = [_EMBLEM + text_width(figure, theme.NAME) + 9 for _, figure in self.figures]
        width = 10 + text_width(self.text, theme.STRONG) + 9 + sum(widths)
        painter = Painter(pygame.Surface((round(width * scale), round(_HEIGHT * scale)), pygame.SRCALPHA), scale)
        border = theme.SIDE_COLOURS[self.figures[0][0]] if len(self.figures) == 1 else theme.SECONDARY
        painter.box((0, 0, width, _HEIGHT), BACKING, border, radius=7)
        left = 10 + painter.text(self.text, (10, _HEIGHT / 2), theme.STRONG) + 9
        for (side, figure), room in zip(self.figures, widths, strict=True):
            painter.emblem(side, (left + 6, _HEIGHT / 2), 12)
            painter.text(figure, (left + _EMBLEM, _HEIGHT / 2), theme.NAME.tint(theme.SIDE_COLOURS[side]))
            left += room
        return painter.surface


Lettering = Words | Callout


def points_scored(happened: Sequence[events.Event], after: Snapshot) -> list[Callout]:
    """What each piece of ground scored, and the harm to each ship, the most first."""
    callouts = []
    harm: Counter[int] = Counter()
    for event in happened:
        if isinstance(event, events.HarmScored):
            harm[event.ship] += event.points
        elif isinstance(event, events.GroundScored) and event.side is not None:
            callouts.append(Callout((event.ground.position,), "Ground", ((event.side, f"+{event.ground.points}"),)))
    for ship_id, points in harm.most_common(_MOST_SCORES):
        ship = after.ships[ship_id]
        callouts.append(Callout((ship.position,), "Score", ((1 - ship.side, f"+{points}"),)))
    return callouts


def speed_cases(snapshot: Snapshot) -> list[Callout]:
    """The cases of the closest enemies that are in range, with what each adds to either side's shots.

    No group is in two, and there are only a few, so that even a crowd can be read.
    """
    callouts: list[Callout] = []
    told: set[tuple[int, str | int]] = set()
    pairs = sorted(product(snapshot.fleet(0), snapshot.fleet(1)), key=lambda pair: _apart(*pair))
    for first, second in pairs:
        groups = {(ship.side, ship.identity.group or ship.id) for ship in (first, second)}
        if groups & told or _apart(first, second) > max(longest_range(first, second), longest_range(second, first)):
            continue
        there, back = speed_case(first, second), speed_case(second, first)
        if there and back:
            figures = (0, words.signed(there.modifier)), (1, words.signed(back.modifier))
            callouts.append(
                Callout((first.position, second.position), words.speed_case_name(there, snapshot.rules), figures)
            )
            told |= groups
        if len(callouts) == _MOST_CASES:
            break
    return callouts


def _apart(first: Ship, second: Ship) -> float:
    return math.dist(first.position, second.position)
