"""What flashes and flies over the map. Each effect is a picture of how far it has got, with chance of its own."""

import math
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import Protocol

import pygame
from pygame import FRect

from game.battle.ship import Ship
from game.rules.geometry import ARC_BEARING, HALF_ARC, Arc
from game.ui.kit import theme
from game.ui.kit.art import ships
from game.ui.kit.art.glow import WHITE, bolt, glow
from game.ui.kit.art.scars import FIRE
from game.ui.kit.draw import XY, Painter, SurfaceCache, text_width
from game.ui.views.mapview.camera import Lens, toward
from game.ui.views.mapview.fleet import draw_static
from game.ui.views.mapview.labels import Labels, around
from game.ui.views.mapview.strokes import hairline
from game.ui.views.mapview.tags import BACKING, leader
from game.ui.views.ship_parts import HULL, PlacedHull, ShipPart, look_of

_FLAME = (255, 214, 140)
# How far into a break-up the hull parts.
BREAKS_AT = 0.3
_RISE = 12
_words = SurfaceCache(megabytes=2)


class MapEffect(Protocol):
    def draw(self, painter: Painter, lens: Lens, share: float) -> None:
        """Draw the effect at a `share` of its life, from 0 to 1."""


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


def burst(painter: Painter, centre: XY, radius: float, share: float, colour: theme.Colour = FIRE) -> None:
    """A flash that swells and dies."""
    if 0 <= share < 1:
        glow(painter, centre, radius * (0.55 + 0.45 * ease_out(share)), colour, 1 - share)
        glow(painter, centre, radius * 0.45, theme.mix(colour, WHITE, 0.7), 1 - 1.7 * share)


def sparks(painter: Painter, centre: XY, reach: float, share: float, count: int, seed: int) -> None:
    chance = Random(seed)
    colour = theme.mix(_FLAME, (70, 30, 20), share)
    for _ in range(count):
        bearing = chance.uniform(0, 360)
        flown = reach * chance.uniform(0.35, 1) * ease_out(share)
        head, tail = (toward(centre, bearing, flown * part) for part in (1, 0.72 + 0.26 * share))
        hairline(painter, (head, tail), colour)


def placed(lens: Lens, ship: Ship) -> PlacedHull:
    """A ship as the map draws it."""
    return PlacedHull(ship, lens.centre(ship), lens.length(ship), ship.velocity.heading)


@dataclass(frozen=True)
class ShieldFlare:
    ship: Ship
    arc: Arc

    def draw(self, painter: Painter, lens: Lens, share: float) -> None:
        centre = lens.centre(self.ship)
        radius = lens.ring(self.ship)
        middle = self.ship.velocity.heading + ARC_BEARING[self.arc]
        strength = min(1, share * 8, 1.6 * (1 - share))
        for step in range(-4, 5):
            shimmer = 0.5 + 0.2 * math.sin(share * 26 + step * 1.9)
            glow(painter, toward(centre, middle + step * 9.5, radius), radius * 0.3, theme.SHIELDS, strength * shimmer)
        if strength > 0.4:
            painter.arc(
                centre, radius, middle - HALF_ARC + 3, middle + HALF_ARC - 3, theme.mix(theme.SHIELDS, WHITE, 0.8), 1.3
            )


@dataclass(frozen=True)
class Blast:
    """Explosions on a part of a ship: more of them for a worse hit."""

    ship: Ship
    count: int
    seed: int
    part: ShipPart = HULL

    def draw(self, painter: Painter, lens: Lens, share: float) -> None:
        self.draw_on(painter, placed(lens, self.ship), share)

    def draw_on(self, painter: Painter, hull: PlacedHull, share: float) -> None:
        chance = Random(self.seed)
        size = max(16, hull.length * (0.3 if self.part == HULL else 0.22))
        for index in range(self.count):
            centre = hull.somewhere_on(self.part, chance)
            local = (share - 0.45 * index / self.count) / 0.55
            if 0 <= local < 1:
                burst(painter, centre, size, local)
                sparks(painter, centre, size * 1.5, local, 7, self.seed + index)


@dataclass(frozen=True)
class Static:
    """An ion charge running over a hull."""

    ship: Ship

    def draw(self, painter: Painter, lens: Lens, share: float) -> None:
        centre = lens.centre(self.ship)
        length = lens.length(self.ship)
        glow(painter, centre, length * 0.7, theme.ION, 0.7 * (1 - share))
        draw_static(painter, centre, self.ship.velocity.heading, length, math.ceil(6 * (1 - share)), int(share * 9))


@dataclass(frozen=True)
class BreakUp:
    """Fires run along the hull; then it bursts, and its pieces drift to where the wreck will lie."""

    ship: Ship

    def draw(self, painter: Painter, lens: Lens, share: float) -> None:
        ship = self.ship
        centre = lens.centre(self.ship)
        length = lens.length(self.ship)
        breaks_at = BREAKS_AT if ship.capital else 0
        if share < breaks_at:
            dying = look_of(ship)._replace(condition="severe")
            painter.picture(ships.sprite(dying, length * painter.scale, ship.velocity.heading), centre)
            Blast(ship, 7, ship.id).draw(painter, lens, share / breaks_at * 0.8)
            return
        after = (share - breaks_at) / (1 - breaks_at)
        chance = Random(ship.id)
        pieces = ships.wreck(look_of(ship), length * painter.scale, ship.velocity.heading, ship.id, ease_out(after))
        painter.picture(pieces, centre)
        for _ in range(6 if ship.capital else 2):
            place = placed(lens, ship).somewhere_on(HULL, chance)
            burst(painter, place, length * chance.uniform(0.3, 0.55), after * chance.uniform(1, 2))
        burst(painter, centre, max(36, length * 1.15), after * 2.2, _FLAME)
        if after < 0.7:
            sparks(painter, centre, max(46, length * 1.3), after / 0.7, 40 if ship.capital else 14, ship.id)
        if ship.capital and after < 0.5:
            painter.arc(
                centre, length * 1.5 * ease_out(after * 2), 0, 360, theme.mix(_FLAME, theme.PANEL, after * 2), 1.3
            )


@dataclass(frozen=True)
class FadeOut:
    """A ship fades from the map or, in a jump, streaks off it."""

    ship: Ship
    jumps: bool

    def draw(self, painter: Painter, lens: Lens, share: float) -> None:
        ship = self.ship
        centre = lens.centre(self.ship)
        length = lens.length(self.ship)
        heading = ship.velocity.heading
        run = max(0, share - 0.45) / 0.55 if self.jumps else 0
        picture = ships.sprite(look_of(ship), length * painter.scale, heading).copy()
        picture.set_alpha(round(255 * (1 - (min(1, run * 1.6) if self.jumps else share))))
        nose = toward(centre, heading, 1100 * run**2)
        painter.picture(picture, nose)
        if self.jumps:
            glow(
                painter,
                toward(centre, heading, -length * 0.45),
                length * 0.6,
                (190, 220, 255),
                min(share * 2.2, 1 - run),
            )
        for across in (-0.14, 0, 0.14) if run else ():
            streak = toward(toward(nose, heading, -140 * run), heading + 90, across * length)
            bolt(painter, streak, heading, 120 + 300 * run, max(3, length / 26), (150, 200, 255))


@dataclass(frozen=True)
class Words:
    """An outcome in words, floating up in the nearest room that the labels leave."""

    ship: Ship
    text: str
    outcome: str
    rises: bool = True

    def draw(self, painter: Painter, lens: Lens, share: float, labels: Labels) -> None:
        centre = lens.centre(self.ship)
        radius = lens.ring(self.ship)
        if not labels.bounds.inflate(radius, radius).collidepoint(centre):
            return
        picture = _words.get((self.text, self.outcome, painter.scale), lambda: self._bake(painter.scale))
        key = "words", self.ship.id, self.text
        size = picture.width / painter.scale, 30 + _RISE
        above = [(centre[0], centre[1] - radius - lift) for lift in (30, 50, 78)]
        places = chain(above, around(centre, radius, size, (6, 50, 100, 160, 230)))
        room = labels.placed.get(key) or labels.place(key, size, places, None, cross_lines=True)
        # In the thick of a crowd there is no room, and the news matters more than what it hides for a moment.
        room = room or FRect((0, 0), size).move_to(center=above[0]).clamp(labels.bounds)
        picture.set_alpha(round(255 * min(1, share * 12, (1 - share) * 5)))
        risen = _RISE * ease_out(share) if self.rises else 0
        area = FRect(room.left, room.bottom - 30 - risen, room.width, 30)
        if 0.05 < share < 0.88:
            leader(painter, centre, radius * 0.25, area, theme.mix(theme.OUTCOME_COLOURS[self.outcome], WHITE, 0.4))
        painter.picture(picture, area.center)

    def _bake(self, scale: float) -> pygame.Surface:
        width = text_width(self.text, theme.NAME) + 46
        painter = Painter(pygame.Surface((round(width * scale), round(30 * scale)), pygame.SRCALPHA), scale)
        painter.box((0, 0, width, 30), BACKING, theme.OUTCOME_COLOURS[self.outcome], radius=7, width=1.5)
        painter.outcome(self.outcome, (17, 15))
        painter.text(self.text, (34, 15), theme.NAME)
        return painter.surface
