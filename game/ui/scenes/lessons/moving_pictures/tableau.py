"""The two ends of a shot, drawn large, for a presenter to take hold of. Bearings and distances are true."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.geometry import ahead, distance
from game.rules.plan import Plan, Shot
from game.rules.scale import Scale
from game.rules.terrain import TerrainKind
from game.ui.kit import theme
from game.ui.kit.art import draw_sky, ships
from game.ui.kit.art.terrain import draw_asteroids, draw_planet
from game.ui.kit.draw import XY, Painter, text_width
from game.ui.kit.widgets import Size
from game.ui.shell.app import App
from game.ui.views.grip import Grip
from game.ui.views.mapview.camera import bearing_in_view, ring_radius, toward
from game.ui.views.mapview.rings import ring_picture
from game.ui.views.mapview.salvo import Salvo
from game.ui.views.mapview.tags import BACKING
from game.ui.views.picture_framing import Framing
from game.ui.views.ship_parts import PlacedHull, look_of, part_aimed_at
from game.ui.views.volley.diagram import draw_shield_points

_MOST_BOLTS = 24
_MOST_NAMED = 3  # attackers
_STARFIGHTER_ZOOM = 2
_LARGEST_CIRCLE = 400  # of terrain that is drawn as it looks, and not as an outline
_MOST_TYPE_ZOOM = 1.3


class Showing(NamedTuple):
    """What every moving picture is given."""

    app: App
    grip: Grip
    shot: Shot
    clock: Callable[[], float]  # the seconds since the page opened
    zoom: float  # of pictures and type: 1 on a television, where everything is large already

    @property
    def type_zoom(self) -> float:
        return min(self.zoom, _MOST_TYPE_ZOOM)

    def type(self, style: theme.Style) -> theme.Style:
        return style.sized(round(style.size * self.type_zoom))


class Composition(NamedTuple):
    """Where a picture has its attacker and its target, as shares of its size, and how large it draws each."""

    attacker: XY
    target: XY
    attacker_zoom: float
    target_zoom: float


class Tableau(NamedTuple):
    """The ships as they were drawn."""

    attackers: list[PlacedHull]
    target: PlacedHull


def progress(seconds: float, start: float, length: float) -> float:
    """How much of something that begins at `start` has been played, from 0 to 1."""
    return max(0.0, min(1.0, (seconds - start) / length))


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def hull_length(ship: Ship, zoom: float) -> float:
    return ships.symbol_length(ship.ship_class) * zoom * (1 if ship.capital else _STARFIGHTER_ZOOM)


def draw_tableau(
    painter: Painter, size: Size, showing: Showing, snapshot: Snapshot, composition: Composition, rounds_ago: float = 0
) -> Tableau:
    """Draw the sky and the ships, where they are or where their present courses had them some rounds ago."""
    grip, shot = showing.grip, showing.shot
    cast = [snapshot.ships[ship_id] for ship_id in (*shot.attackers, shot.target)]
    first, second = ((x * size[0], y * size[1]) for x, y in (composition.attacker, composition.target))
    framing = grip.frame(size, cast, first, second)
    draw_sky(painter, (0, 0, *size))
    _draw_terrain(painter, snapshot, framing)
    crowding = 1 / math.sqrt(len(shot.attackers)) if len(shot.attackers) > 2 else 1
    hulls = []
    for ship in cast:
        centre = framing.point(ahead(ship.position, ship.velocity.heading, -rounds_ago * ship.velocity.speed))
        zoom = composition.target_zoom if ship.id == shot.target else composition.attacker_zoom * crowding
        hulls.append(PlacedHull(ship, centre, hull_length(ship, zoom), ship.velocity.heading + framing.turn))
    *attackers, target = hulls
    ring = ring_radius(target.length, target.ship.capital)
    shields = target.ship.shields.split
    if target.ship.present and shields.total:
        painter.picture(ring_picture(shields, ring, target.heading, painter.scale), target.centre)
        draw_shield_points(painter, target.centre, ring, shields, target.heading)
    for hull in hulls:
        draw_hull(painter, hull)
        shielded = hull is target and shields.total
        grip.offer(painter, [hull.ship], hull.centre, ring + 10 if shielded else hull.length * 0.54, hull.heading)
    if not rounds_ago:
        for hull in (*attackers[:_MOST_NAMED], target):
            _draw_name(painter, size, hull)
    return Tableau(attackers, target)


def draw_hull(painter: Painter, hull: PlacedHull) -> None:
    """A ship, or its wreck."""
    look = look_of(hull.ship)
    pixels = hull.length * painter.scale
    if hull.ship.present:
        painter.picture(ships.sprite(look, pixels, hull.heading), hull.centre)
    else:
        painter.picture(ships.wreck(look, pixels, hull.heading, hull.ship.id), hull.centre)


def _draw_terrain(painter: Painter, snapshot: Snapshot, framing: Framing) -> None:
    for seed, circle in enumerate(snapshot.map.terrain):
        centre = framing.point(circle.position)
        radius = circle.radius * abs(framing.factor)
        covers = painter.pixels(FRect(centre, (0, 0)).inflate(2 * radius, 2 * radius))
        if not covers.colliderect(painter.surface.get_clip()):
            continue
        if radius > _LARGEST_CIRCLE:
            # Only the part that is near the picture, since the whole could be miles of pixels.
            nearest = bearing_in_view(centre, (0, 0))
            spread = min(180, math.degrees(2 * _LARGEST_CIRCLE / radius))
            if abs(math.dist(centre, (0, 0)) - radius) < 2 * _LARGEST_CIRCLE:
                painter.arc(centre, radius, nearest - spread, nearest + spread, theme.MUTED)
        elif circle.kind is TerrainKind.PLANET:
            draw_planet(painter, centre, radius, seed)
        else:
            draw_asteroids(painter, centre, radius, seed, 40)


def _draw_name(painter: Painter, size: Size, hull: PlacedHull) -> None:
    """A ship's name, below it unless its vector is there."""
    lengthwise = abs(math.cos(math.radians(hull.heading)))
    away = hull.length * (0.3 + 0.32 * lengthwise) + 10
    below = math.cos(math.radians(hull.heading)) > -0.5
    centre = hull.centre[0], hull.centre[1] + (away if below else -away)
    style = theme.STRONG.tint(theme.SIDE_COLOURS[hull.ship.side])
    draw_tag(painter, size, centre, hull.ship.name, style, most=150)


def draw_tag(painter: Painter, size: Size, centre: XY, text: str, style: theme.Style, most: float = math.inf) -> None:
    """A few words on a dark backing, kept inside the picture."""
    width = min(most, size[0] - 20, text_width(text, style)) + 13
    area = FRect(0, 0, width, style.line_height).move_to(center=centre).clamp((3, 3, size[0] - 6, size[1] - 6))
    painter.box(area, BACKING, radius=5)
    painter.text(text, area.center, style, "center", fit=width - 12)


def draw_line_of_fire(painter: Painter, size: Size, tableau: Tableau, possible: bool) -> None:
    """A line from each attacker to the target, and the first one's distance."""
    target = tableau.target
    for hull in tableau.attackers:
        bearing = bearing_in_view(hull.centre, target.centre)
        ends = [toward(hull.centre, bearing, hull.length * 0.4), toward(target.centre, bearing, -target.length * 0.4)]
        painter.dashes(ends, theme.fade(theme.TEXT if possible else theme.DANGER, 0.35), 1, 4, 5)
    apart = distance(tableau.attackers[0].ship.position, target.ship.position)
    draw_tag(painter, size, (0, 0), f"Range {words.number(round(apart, 1))}", theme.SMALL)


def salvo_of(plan: Plan, attacker: Ship, target: Ship, hits: float, guns: int, stopped: bool, seed: int = 0) -> Salvo:
    """A picture of so many guns firing. Many are thinned, and a few fire bursts, which the eye can follow."""
    bolts = min(_MOST_BOLTS, max(guns, min(6, 3 * guns)))
    landing = round(bolts * hits / guns)
    battery = attacker.ship_class.batteries[attacker.ship_class.battery_named(plan.shot.battery) or 0]
    heavy = battery.scale is Scale.CAPITAL
    part = part_aimed_at(plan.shot)
    return Salvo(
        attacker, target, battery.kind, heavy, landing, bolts - landing, stopped, seed + attacker.id, battery.name, part
    )
