"""The parts of a ship that a shot can be aimed at: where each is on its picture, and how its damage looks.

hull = PlacedHull(ship, centre=(400, 300), length=260, heading=90)
hull.draw(painter)
for spot in hull.spots(ShipPart(Aim.ENGINES)):
    painter.circle(spot.centre, spot.radius, border=theme.AMBER)
"""

import math
from random import Random
from typing import NamedTuple

from pygame import Vector2

from game.battle.ship import Ship
from game.content.specs import ShipClass
from game.rules.damage import Level
from game.rules.movement import MOVES
from game.rules.plan import Shot
from game.rules.targeting import SYSTEMS, Aim
from game.ui.kit.art import ships
from game.ui.kit.art.scars import UNHARMED, VisibleDamage
from game.ui.kit.art.sites import Site, battery_sites, system_sites
from game.ui.kit.draw import XY, Painter
from game.ui.views.remembered import for_each_ship

_CONDITIONS = [str(level) for level in Level]
_DRAWINGS_LENGTH = 100


class ShipPart(NamedTuple):
    """The hull, a system, or one battery."""

    aim: Aim = Aim.HULL
    battery: str = ""


HULL = ShipPart()


def part_aimed_at(shot: Shot) -> ShipPart:
    return ShipPart(shot.aim, shot.aim_battery if shot.aim is Aim.WEAPONS else "")


def _mounts(ship_class: ShipClass) -> tuple[tuple[Site, ...], ...]:
    return battery_sites(ships.drawing_of(ship_class), tuple(battery.kind for battery in ship_class.batteries))


def sites_of(ship_class: ShipClass, part: ShipPart) -> tuple[Site, ...]:
    """Where a part is on its class's drawing. The hull is no one place, and has none."""
    if part.aim in SYSTEMS:
        return system_sites(ships.drawing_of(ship_class), part.aim)
    place = ship_class.battery_named(part.battery)
    return () if place is None else _mounts(ship_class)[place]


def _lost(sites: tuple[Site, ...], share: float) -> tuple[Site, ...]:
    """The sites that stand for a share of a part. Any loss shows if it can, but the last goes only with the whole."""
    return sites if share >= 1 else sites[: min(len(sites) - 1, math.ceil(len(sites) * share))]


def harm_of(ship: Ship) -> VisibleDamage:
    """What shows of a ship's damage, besides its condition."""
    if not (any(ship.damage.systems) or ship.damage.moves_lost or ship.guns_out):
        return UNHARMED
    dead_guns = [
        site
        for sites, guns in zip(_mounts(ship.ship_class), ship.arcs.batteries, strict=True)
        for site in _lost(sites, guns.out / len(guns.damage))
    ]
    dark_engines = _lost(sites_of(ship.ship_class, ShipPart(Aim.ENGINES)), ship.quarters_lost / MOVES)
    return VisibleDamage(ship.damage.systems, dark_engines, tuple(dead_guns))


@for_each_ship
def look_of(ship: Ship) -> ships.Look:
    condition = _CONDITIONS[ship.damage.condition]
    return ships.Look(ships.drawing_of(ship.ship_class), ship.side, condition, ship.velocity.speed > 0, harm_of(ship))


class Spot(NamedTuple):
    """A round place in a view."""

    centre: XY
    radius: float


class PlacedHull(NamedTuple):
    """A ship as it is drawn in some view, in that view's units."""

    ship: Ship
    centre: XY
    length: float
    heading: float = 0

    def point(self, x: float, y: float) -> XY:
        """Where a point of the ship's drawing is in the view."""
        offset = Vector2(x, -y).rotate(self.heading) * self.length / _DRAWINGS_LENGTH
        return self.centre[0] + offset.x, self.centre[1] + offset.y

    def spots(self, part: ShipPart) -> list[Spot]:
        scale = self.length / _DRAWINGS_LENGTH
        return [Spot(self.point(x, y), radius * scale) for x, y, radius in sites_of(self.ship.ship_class, part)]

    def somewhere_on(self, part: ShipPart, chance: Random) -> XY:
        """A random point of a part, for a bolt to leave from or to strike."""
        sites = sites_of(self.ship.ship_class, part)
        if not sites:
            return self.point(chance.uniform(-9, 9), chance.uniform(-36, 32))
        x, y, radius = chance.choice(sites)
        return self.point(x + chance.uniform(-0.6, 0.6) * radius, y + chance.uniform(-0.6, 0.6) * radius)

    def draw(self, painter: Painter) -> None:
        """Draw the ship with its damage."""
        look = look_of(self.ship)
        pixels = self.length * painter.scale
        picture = ships.sprite(look, pixels, self.heading) if self.heading else ships.close_up(look, round(pixels))
        painter.picture(picture, self.centre)
