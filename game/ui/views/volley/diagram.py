"""The two ends of a volley, turned to fit their room. Bearings are true; the distance is not to scale."""

import math
from functools import partial
from random import Random
from typing import NamedTuple

from pygame import FRect

from game.battle.ship import Ship
from game.content.ships.namesakes import class_label
from game.explain import words
from game.explain.volleys.account import VolleyAccount
from game.explain.volleys.stages import shields_at, stages_of
from game.rules import geometry
from game.rules.damage import Outcome
from game.rules.shields import Split
from game.rules.weapons import Kind
from game.ui.kit import theme
from game.ui.kit.art import draw_sky, ships
from game.ui.kit.art.glow import bolt, glow
from game.ui.kit.draw import XY, Painter, text_width
from game.ui.kit.widgets import Canvas, Size
from game.ui.views.grip import Grip
from game.ui.views.mapview.camera import bearing_in_view, toward
from game.ui.views.mapview.fleet import draw_beam
from game.ui.views.mapview.rings import ring_picture
from game.ui.views.mapview.tags import BACKING
from game.ui.views.picture_framing import Framing
from game.ui.views.ship_parts import PlacedHull, look_of, part_aimed_at

_SECONDS = 1.4
_MOST_BOLTS = 30
_MOST_SHIPS = 5
_LEAST_HEIGHT = 70


class _Staging(NamedTuple):
    """Where things stand in a diagram of some size."""

    attacker: XY
    target: XY
    zoom: float
    room: FRect  # that is clear of the two name plates


class Diagram:
    """The attacker firing on its target. Keep one while its volley is on show, and `update` it while `animating`.

    With a `grip`, its ships can be dragged, even to where they are no longer `firing`.
    """

    def __init__(self, volley: VolleyAccount, grip: Grip | None = None, firing: bool = True) -> None:
        self.volley = volley
        self._grip = grip
        self._firing = firing
        self._class_name = class_label(volley.target.ship_class, (ship.ship_class for ship in volley.snapshot.ships))
        self._played = 1.0  # the share of its animation

    @property
    def animating(self) -> bool:
        return self._played < 1

    def replay(self) -> None:
        self._played = 0

    def update(self, dt: float) -> None:
        self._played = min(1, self._played + dt / _SECONDS)

    def widget(self, stage: int) -> Canvas:
        """The diagram, with the target's shields as they are once this stage has been told."""
        shields = shields_at(self.volley, stages_of(self.volley)[stage].topic)
        paint = partial(self._draw, shields)
        return self._grip.canvas(paint, grow=1, key="picture") if self._grip else Canvas(paint, live=True, grow=1)

    def _draw(self, shields: Split, painter: Painter, size: Size) -> None:
        volley = self.volley
        lead = volley.attackers[0]
        target = volley.target
        width, height = size
        if height < _LEAST_HEIGHT:
            painter.box((0, 0, width, height), theme.SPACE)
            return
        staging = _staging(width, height)
        if self._grip:
            framing = self._grip.frame(size, (lead, target), staging.attacker, staging.target)
            staging = staging._replace(attacker=framing.point(lead.position), target=framing.point(target.position))
        else:
            framing = Framing.between([lead], target, staging.attacker, staging.target)
        bearing = bearing_in_view(staging.attacker, staging.target)
        turn = framing.turn
        radius = _length(target, staging.zoom) * 0.62 + 6
        draw_sky(painter, (0, 0, width, height))
        ring = ring_picture(shields, radius, round(target.velocity.heading + turn), painter.scale)
        painter.picture(ring, staging.target)

        attackers = volley.attackers[:_MOST_SHIPS]
        # Several ships stand abreast, and shrink to share the room of one.
        zoom = staging.zoom / (1 + (len(attackers) - 1) * (0.35 if lead.capital else 0.16))
        length = _length(lead, zoom)
        middle = (len(attackers) - 1) / 2
        centres = [toward(staging.attacker, bearing + 90, 0.85 * length * (n - middle)) for n in range(len(attackers))]
        for ship, centre in zip(attackers, centres, strict=True):
            _draw_ship(painter, ship, centre, zoom, turn)
        _draw_ship(painter, target, staging.target, staging.zoom, turn)
        shielded = bool(volley.plan.defence.shields and shields.at(volley.plan.struck_arc))
        struck = PlacedHull(target, staging.target, _length(target, staging.zoom), target.velocity.heading + turn)
        if self._firing:
            self._draw_fire(painter, centres, struck, radius, length, shielded)

        arc = volley.plan.attacks[0].arc
        guns = f"{volley.plan.guns} {words.TIMES} {volley.plan.shot.battery} · {arc} arc"
        _draw_plate(painter, (14, 10), volley.attacker_name, guns, lead.side, width)
        _draw_plate(painter, (width, height - 50), target.name, self._class_name, target.side, width)
        if self._grip:
            self._grip.offer(painter, volley.attackers, staging.attacker, length * 0.56, lead.velocity.heading + turn)
            self._grip.offer(painter, [target], staging.target, radius + 10, struck.heading)
        else:
            # Bolts from the bow would hide the attacker's vector.
            if arc is not geometry.Arc.FRONT or not volley.fired.hits:
                _draw_vector(painter, centres[0], length * 0.56, lead, turn, staging.room)
            _draw_vector(painter, staging.target, radius + 14, target, turn, staging.room)
        draw_shield_points(painter, staging.target, radius, shields, struck.heading)

    def _draw_fire(
        self, painter: Painter, starts: list[XY], struck: PlacedHull, radius: float, length: float, shielded: bool
    ) -> None:
        """Bolts from ships of this `length` at `starts`, at a target of this `radius` whose shields may stop them."""
        volley = self.volley
        defence = self.volley.plan.defence
        end = struck.centre
        if defence.kind is Kind.TRACTOR and volley.fired.hits:
            draw_beam(painter, starts[0], end, radius * 0.7, self._played)
            return
        scatter = Random(volley.fired.hit_rolls[0].request.number)  # the same in every frame
        colour = theme.ION if defence.kind is Kind.ION else theme.SIDE_COLOURS[volley.attackers[0].side]
        flash = theme.SHIELDS if shielded else theme.OUTCOME_COLOURS[Outcome.HEAVY]
        bolts = min(volley.plan.guns, _MOST_BOLTS)
        landing = math.ceil(bolts * volley.fired.hits / volley.plan.guns)
        for place in range(bolts):
            centre = starts[place % len(starts)]
            ahead = bearing_in_view(centre, end)
            source = toward(toward(centre, ahead, length * 0.2), ahead + 90, scatter.uniform(-0.2, 0.2) * length)
            if place >= landing:
                aside = (-1) ** place * (radius + scatter.uniform(14, 44))
                mark = toward(toward(end, ahead + 90, aside), ahead, scatter.uniform(-1.4, 0.3) * radius)
                self._draw_miss(painter, source, mark, colour)
                continue
            if shielded:
                mark = toward(end, ahead + 180 + scatter.uniform(-32, 32), radius)
            else:
                mark = struck.somewhere_on(part_aimed_at(volley.plan.shot), scatter)
            along = (scatter.uniform(0.25, 0.88) + 2 * self._played) % 1
            painter.lines([source, mark], theme.fade(colour, 0.16))
            bolt(painter, _between(source, mark, along), bearing_in_view(source, mark), 58, 5, colour)
            glow(painter, mark, 14 + 12 * along, flash, 0.6)

    def _draw_miss(self, painter: Painter, source: XY, mark: XY, colour: theme.Colour) -> None:
        head = 0.3 + 0.62 * self._played
        painter.lines([source, mark], theme.fade(colour, 0.1))
        painter.lines([_between(source, mark, head - 0.2), _between(source, mark, head)], theme.fade(colour, 0.7), 1.3)
        painter.glyph("close", mark, 10, theme.SECONDARY)


def _staging(width: float, height: float) -> _Staging:
    """Side by side in a wide room, and one above the other in a tall one."""
    if width > 2 * height:
        return _Staging(
            attacker=(width * 0.34, height * 0.46),
            target=(width * 0.68, height * 0.5),
            zoom=min(0.9, height / 220),
            room=FRect(170, 8, width - 340, height - 16),
        )
    zoom = max(0.4, min(1.15, (height - 110) / 450, width / 330))
    return _Staging(
        attacker=(width * 0.36, 58 + 100 * zoom),
        target=(width * 0.62, height - 54 - 85 * zoom),
        zoom=zoom,
        room=FRect(10, 58, width - 20, height - 116),
    )


def _draw_ship(painter: Painter, ship: Ship, centre: XY, zoom: float, turn: float) -> None:
    sprite = ships.sprite(look_of(ship), _length(ship, zoom) * painter.scale, ship.velocity.heading + turn)
    painter.picture(sprite, centre)


def _length(ship: Ship, zoom: float) -> float:
    return ships.symbol_length(ship.ship_class) * zoom * (1 if ship.capital else 1.7)


def _between(start: XY, end: XY, share: float) -> XY:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _draw_vector(painter: Painter, centre: XY, clearance: float, ship: Ship, turn: float, room: FRect) -> None:
    """A ship's course and speed, as the longest arrow that fits the room."""
    heading = ship.velocity.heading + turn
    speed = ship.velocity.speed
    colour = theme.SIDE_COLOURS[ship.side]
    length = next((n for n in (46, 34, 22) if room.collidepoint(toward(centre, heading, clearance + n + 12))), 0)
    if speed and length:
        tip = toward(centre, heading, clearance + length)
        painter.dashes([toward(centre, heading, clearance), toward(tip, heading, -8)], colour, 2.4, 8, 5)
        painter.arrowhead(tip, heading, colour, 14)
        painter.text(str(speed), toward(tip, heading, 11), theme.STRONG.tint(colour), "center")


def draw_shield_points(painter: Painter, centre: XY, radius: float, shields: Split, heading: float) -> None:
    """The shield points of each arc, on the ring."""
    for arc in geometry.ARCS:
        if points := shields.at(arc):
            x, y = toward(centre, heading + geometry.ARC_BEARING[arc], radius)
            half = text_width(str(points), theme.STRONG) / 2 + 7
            painter.pill((x - half, y - 11, 2 * half, 22), BACKING, theme.SHIELDS, 1.5)
            painter.text(str(points), (x, y), theme.STRONG.tint(theme.SHIELDS), "center")


def _draw_plate(painter: Painter, corner: XY, name: str, detail: str, side: int, room: float) -> None:
    wide = min(room - 28, max(text_width(name, theme.NAME) + 18, text_width(detail, theme.NOTE)) + 22)
    plate = FRect(corner, (wide, 42)).clamp((14, 0, room - 28, corner[1] + 42))
    painter.box(plate, BACKING, theme.mix(theme.PANEL, theme.SIDE_COLOURS[side], 0.6), 6)
    painter.emblem(side, (plate.x + 16, plate.y + 13), 13)
    painter.text(name, (plate.x + 28, plate.y + 13), theme.NAME, fit=wide - 34)
    painter.text(detail, (plate.x + 10, plate.y + 31), theme.NOTE.tint(theme.SECONDARY), fit=wide - 16)
