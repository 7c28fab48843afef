"""The ships' layer: trails, wrecks, tractor holds, hulls and what rings them."""

import math
from functools import lru_cache, partial
from random import Random

from pygame import SRCALPHA, FRect, Surface

from game.battle.components import Fate
from game.battle.ship import Ship
from game.play.hidden_ships import is_hidden
from game.rules.geometry import turn_between
from game.ui.kit import theme
from game.ui.kit.art import ships
from game.ui.kit.art.glow import glow
from game.ui.kit.draw import XY, Painter
from game.ui.views.mapview import rings
from game.ui.views.mapview.camera import bearing_in_view, toward
from game.ui.views.mapview.map_frame import CROWD, NEAR_VIEW, MapFrame, Marker
from game.ui.views.mapview.overlays import Emphasis
from game.ui.views.mapview.strokes import hairline
from game.ui.views.ship_parts import look_of

TRACTOR = theme.OUTCOME_COLOURS["held"]
_SMALLEST_FULL_RING = 38
_MOST_FULL_RINGS = 10
_LONGEST_ON_A_DISC = 80
_SHORTEST_RINGED_IN_A_CROWD = 46


def draw_beam(painter: Painter, start: XY, end: XY, width: float, drift: float = 0, strength: float = 1) -> None:
    """A tractor beam: a cone of ripples, which `drift` draws toward its source."""
    bearing = bearing_in_view(start, end)
    length = math.dist(start, end)
    edge = theme.mix(theme.SPACE, TRACTOR, 0.45 * strength)
    for side in (-90, 90):
        painter.lines([start, toward(end, bearing + side, width)], edge)
    ripples = min(40, max(3, round(length / 20)))
    spread = math.degrees(math.atan2(width, length))
    for index in range(ripples):
        share = (index + 1 - drift % 1) / ripples
        colour = theme.mix(theme.SPACE, TRACTOR, (0.9 - 0.4 * share) * strength)
        painter.arc(start, length * share, bearing - spread, bearing + spread, colour, 1.3)
    glow(painter, end, width * 2, TRACTOR, 0.4 * strength)


def draw_underlay(frame: MapFrame) -> None:
    """Draw what lies under the hulls."""
    _draw_wrecks(frame)
    _draw_trails(frame)
    _draw_holds(frame)
    _draw_colours(frame)


def _draw_colours(frame: MapFrame) -> None:
    """In a crowd, set each small hull on a disc of its side's colour, since its stripes are too fine to see."""
    for marker in frame.markers.values() if frame.crowded else ():
        if marker.length <= _LONGEST_ON_A_DISC:
            frame.painter.picture(_disc(marker.ship.side, round(marker.length * frame.painter.scale)), marker.point)


@lru_cache(maxsize=128)
def _disc(side: int, pixels: int) -> Surface:
    disc = Surface((pixels, pixels), SRCALPHA)
    Painter(disc).pill(disc.get_rect(), theme.fade(theme.SIDE_COLOURS[side], 0.2))
    return disc


def _square(centre: XY, side: float) -> FRect:
    return FRect(centre[0] - side / 2, centre[1] - side / 2, side, side)


def _draw_wrecks(frame: MapFrame) -> None:
    painter, lens = frame.painter, frame.lens
    near = frame.area.inflate(2 * NEAR_VIEW, 2 * NEAR_VIEW)
    hulls = [_square(marker.point, marker.length) for marker in frame.markers.values()]
    for ship in frame.snapshot.ships:
        wrecked = ship.presence.fate is Fate.DESTROYED and ship.id not in frame.staging.hidden
        wrecked = wrecked and ship.berth.carrier is None  # one lost in a hangar is part of its carrier's wreck
        if wrecked and near.collidepoint(lens.point(ship.position)) and (ship.capital or not frame.crowded):
            # A wreck under a living ship would only muddy it.
            if _square(lens.centre(ship), lens.length(ship) * 0.6).collidelist(hulls) >= 0:
                continue
            wanted = look_of(ship), lens.length(ship) * painter.scale, ship.velocity.heading
            wreck = frame.sprites.get(("wreck", ship.id), *wanted, partial(ships.wreck, *wanted, ship.id))
            painter.picture(wreck, lens.centre(ship))


def _draw_trails(frame: MapFrame) -> None:
    for ship_id, trail in frame.staging.trails.items():
        if marker := frame.markers.get(ship_id):
            for age, leg in enumerate(reversed(trail[-1:] if frame.crowded else trail)):
                colour = theme.mix(theme.PANEL, theme.SIDE_COLOURS[marker.ship.side], 0.55 / (1 + age))
                hairline(frame.painter, map(frame.lens.point, leg), colour)


def _draw_holds(frame: MapFrame) -> None:
    for ship in frame.snapshot.present:
        for captor in {hold.captor for hold in ship.holds.beams}:
            start = _where(frame, frame.snapshot.ships[captor])
            draw_beam(frame.painter, start, _where(frame, ship), frame.lens.length(ship) * 0.42)


def _where(frame: MapFrame, ship: Ship) -> XY:
    marker = frame.markers.get(ship.id)
    return marker.point if marker else frame.lens.point(ship.position)


def draw_hulls(frame: MapFrame) -> None:
    """Draw the hulls, large ships first, so that none hides a small one as they fly past each other."""
    painter = frame.painter
    for marker in sorted(frame.markers.values(), key=lambda marker: -marker.length):
        ship = marker.ship
        length = marker.length
        if marker.hovered:
            glow(painter, marker.point, marker.ring * 1.3, theme.SIDE_COLOURS[ship.side], 0.3)
        wanted = look_of(ship), length * painter.scale, marker.heading
        picture = frame.sprites.get(ship.id, *wanted, partial(ships.sprite, *wanted))
        painter.picture(picture, marker.point)
        if ship.ionization.timers or ship.frozen:
            draw_static(painter, marker.point, marker.heading, length, 5 if ship.frozen else 2, ship.id)
        keep_off_hull(frame, marker.point, marker.heading, length, ship.capital)


def draw_leaders(frame: MapFrame) -> None:
    """Tie each hull that stands aside to a dot at its ship's true place."""
    for marker in frame.markers.values():
        edge = marker.length * 0.3
        if math.dist(marker.point, marker.place) > edge:
            colour = theme.SIDE_COLOURS[marker.ship.side]
            start = toward(marker.point, bearing_in_view(marker.point, marker.place), edge)
            hairline(frame.painter, (start, marker.place), colour)
            frame.painter.circle(marker.place, 3, colour, theme.INK)


def keep_off_hull(frame: MapFrame, centre: XY, heading: float, length: float, capital: bool) -> None:
    """Keep labels off a hull: a small one as one square, a large one as three from bow to stern."""
    if not capital or length < 40:
        frame.labels.keep_off_hull(centre, length * 0.9, length * 0.9)
        return
    for along, width in ((0.36, 0.26), (0.08, 0.38), (-0.26, 0.46)):
        frame.labels.keep_off_hull(toward(centre, heading, along * length), width * length, width * length)


def draw_static(painter: Painter, centre: XY, heading: float, length: float, sparks: int, seed: int) -> None:
    """Lightning crawling over an ionized hull."""
    chance = Random(seed)
    glow(painter, centre, length * 0.62, theme.ION, 0.15 + 0.05 * sparks)
    if length <= 26:
        return
    for _ in range(sparks):
        middle = toward(centre, heading, chance.uniform(-0.36, 0.3) * length)
        across = heading + chance.uniform(50, 130)
        steps = (toward(middle, across, step * length * 0.06) for step in range(-3, 4))
        zigzag = [toward(step, heading, chance.uniform(-0.04, 0.04) * length) for step in steps]
        hairline(painter, zigzag, (222, 216, 255))


def fully_ringed(frame: MapFrame) -> list[Marker]:
    """The ships whose shields are drawn with numbers: those that matter now, then any with room round them."""
    one_acts = sum(marker.emphasis is Emphasis.ACTING for marker in frame.markers.values()) == 1
    chosen: list[Marker] = []
    for marker in frame.markers.values():
        ship = marker.ship
        if marker.steered or is_hidden(ship) or not (ship.capital or ship.shields.limit):
            continue
        acting_alone = one_acts and marker.emphasis is Emphasis.ACTING
        singled_out = marker.hovered or marker.emphasis is Emphasis.TARGET or acting_alone
        if singled_out or ((marker.prominent or _stands_clear(frame, marker)) and _room_for_ring(marker, chosen)):
            chosen.append(marker)
    return chosen


def _stands_clear(frame: MapFrame, marker: Marker) -> bool:
    return marker.ring >= _SMALLEST_FULL_RING and len(frame.markers) <= 2 * CROWD and not frame.jostled(marker)


def _room_for_ring(marker: Marker, ringed: list[Marker]) -> bool:
    apart = all(math.dist(marker.point, other.point) > (marker.ring + other.ring) * 0.8 for other in ringed)
    return apart and len(ringed) < _MOST_FULL_RINGS


def draw_rings(frame: MapFrame, ringed: list[Marker]) -> None:
    full = {marker.ship.id for marker in ringed}
    for marker in frame.markers.values():
        if marker.ship.id in full:
            rings.draw_ring(frame, marker.ship.id, marker.point, marker.ring, marker.heading, marker.ship.shields.split)
            frame.labels.avoid_ring(marker.point, marker.ring + 3)
        elif not marker.steered and marker.length > (_SHORTEST_RINGED_IN_A_CROWD if frame.crowded else 30):
            rings.draw_thin_ring(frame.painter, marker)
        if marker.emphasis is Emphasis.SELECTED:
            frame.painter.circle(marker.point, marker.ring + 7, border=theme.SECONDARY)


def _in_step(ship: Ship, lead: Ship) -> bool:
    return (
        ship.velocity.speed == lead.velocity.speed
        and abs(turn_between(ship.velocity.heading, lead.velocity.heading)) <= 12
    )


def draw_vectors(frame: MapFrame, ringed: list[Marker], flights: list[list[Marker]]) -> None:
    """Draw the speed vectors. A flight that flies as one has one vector, on its foremost ship."""
    if frame.staging.poses:
        return
    full = {marker.ship.id for marker in ringed}
    for flight in flights:
        shown = flight
        as_one = len(flight) > 1 and all(_in_step(marker.ship, flight[0].ship) for marker in flight[1:])
        if as_one:
            ahead = toward(flight[0].point, flight[0].heading, 2000)
            shown = [min(flight, key=lambda marker: math.dist(marker.point, ahead))]
        for marker in shown:
            if marker.steered or not marker.ship.velocity.speed:
                continue
            has_ring = marker.ship.id in full
            clear = len(flights) <= CROWD and (marker.prominent or as_one or not frame.jostled(marker))
            if clear or has_ring or marker.hovered:
                rings.draw_vector(frame, marker, marker.ring + (13 if has_ring else 0))
