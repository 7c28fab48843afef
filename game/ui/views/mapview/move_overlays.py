"""The overlays of moving: the reachable area and ghost ships."""

from functools import lru_cache, partial

from game.battle.ship import Ship
from game.explain import words
from game.rules import geometry
from game.ui.kit import theme
from game.ui.kit.art import ships
from game.ui.kit.draw import XY
from game.ui.views.mapview import rings
from game.ui.views.mapview.camera import Lens
from game.ui.views.mapview.fleet import keep_off_hull
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.overlays import Ghost, HeldCourse, Peril, Reach, Shading
from game.ui.views.mapview.strokes import hairline
from game.ui.views.mapview.tags import leader, pin_badge
from game.ui.views.mapview.tiller import tiller_of
from game.ui.views.ship_parts import look_of

_MOST_CURVES = 26
_MOST_PERILS_IN_WORDS = 3
_HANDLE = 6


@lru_cache(maxsize=512)
def _curve(start: XY, heading: int, turn_limit: int, speed: int) -> list[XY]:
    """The ends of all the moves at one speed, on the map."""
    steps = turn_limit // 10 + 2
    return [geometry.along_arc(start, heading, turn_limit * step / steps, speed) for step in range(-steps, steps + 1)]


def curve_of(lens: Lens, reach: Reach, speed: int) -> list[XY]:
    ship = reach.ship
    return [lens.point(end) for end in _curve(ship.position, ship.velocity.heading, reach.turn_limit, speed)]


def outline_of(lens: Lens, reach: Reach) -> list[XY]:
    return curve_of(lens, reach, reach.speeds[-1]) + curve_of(lens, reach, reach.speeds[0])[::-1]


def draw_reach(frame: MapFrame, reach: Reach) -> None:
    """A fan with a curve for each speed. Shading takes the place of its fill and its curves."""
    if not reach.speeds:
        return
    painter, lens, ship = frame.painter, frame.lens, reach.ship
    colour = theme.SIDE_COLOURS[ship.side]
    outline = outline_of(lens, reach)
    shaded = frame.each(Shading) and not tiller_of(lens, reach)
    if not shaded:
        painter.polygon(outline, theme.fade(theme.mix(theme.SPACE, colour, 0.4), 0.45 if ship.capital else 0.3))
        painter.lines([*outline, outline[0]], theme.mix(colour, theme.TEXT, 0.6), 1.3)
    if not shaded and lens.zoom > 6 and len(reach.speeds) <= _MOST_CURVES:
        for speed in reach.speeds[1:-1]:
            painter.lines(curve_of(lens, reach, speed), theme.mix(theme.PANEL, colour, 0.5))
    for turn, speed in reach.refused:
        end = geometry.along_arc(ship.position, ship.velocity.heading, turn, speed)
        painter.glyph("destroyed", lens.point(end), 7, theme.DANGER)
    for corner, other in zip(outline[::4], outline[4::4], strict=False):
        frame.labels.avoid_line(corner, other)


def label_peril(frame: MapFrame, peril: Peril) -> None:
    """A badge on a thread from the end of the move. Among many, all but that of the ship in hand give only a chance."""
    text = words.percent(peril.chance, 0)
    if peril.in_hand or len(frame.each(Peril)) <= _MOST_PERILS_IN_WORDS:
        text = f"at worst {text} from {peril.attacker}"
    key, centre = ("peril", peril.ship.id), frame.lens.point(peril.ship.position)
    if frame.area.collidepoint(centre):
        radius = frame.lens.length(peril.ship) / 2
        pin_badge(frame, key, centre, radius, (text, "warning"), theme.DANGER)
        if area := frame.labels.placed.get(key):
            leader(frame.painter, centre, _HANDLE + 2, area, theme.DANGER, always=True)


def ghost_point(frame: MapFrame, ghost: Ghost) -> XY:
    end = ghost.sheers_to or geometry.fly(ghost.ship.position, ghost.ship.velocity.heading, ghost.turn, ghost.speed)
    return frame.lens.point(end)


@lru_cache(maxsize=256)
def _arc(heading: int, turn: int, speed: int) -> list[XY]:
    """A move from (0, 0). The ships of a formation share one."""
    return geometry.flight_path((0, 0), heading, turn, speed)


def _path(lens: Lens, ship: Ship, turn: int, speed: int) -> list[XY]:
    (x, y), zoom = lens.point(ship.position), lens.zoom
    return [(x + east * zoom, y - north * zoom) for east, north in _arc(ship.velocity.heading, turn, speed)]


def draw_held_course(frame: MapFrame, held: HeldCourse) -> None:
    """A dashed path to a hollow mark, which is quieter than a ghost because it is only an assumption."""
    ship, speed = held.ship, held.flown.velocity.speed
    if not speed or ship.id not in frame.markers:
        return
    colour = theme.mix(theme.SIDE_COLOURS[ship.side], theme.TEXT, 0.4)
    path = _path(frame.lens, ship, held.turn, speed)
    if frame.crowded:
        hairline(frame.painter, path, theme.mix(theme.SPACE, colour, 0.55))
    else:
        frame.painter.dashes(path, colour, 1.5, 4, 4)
    frame.painter.circle(frame.lens.point(held.flown.position), 6 if ship.capital else 3.5, theme.INK, colour, 1.5)


def _colour(ghost: Ghost) -> theme.Colour:
    if ghost.warns:
        return theme.DANGER
    if ghost.advice:
        return theme.TEXT
    return theme.SIDE_COLOURS[ghost.ship.side]


def draw_ghost(frame: MapFrame, ghost: Ghost) -> None:
    painter = frame.painter
    ship = ghost.ship
    tint = _colour(ghost)
    centre = ghost_point(frame, ghost)
    heading = ship.velocity.heading + ghost.turn
    length = frame.lens.length(ship)
    look = look_of(ship)
    pixels = length * painter.scale
    bake = partial(ships.ghost, look, pixels, heading, tint)
    painter.picture(frame.sprites.get(("ghost", ship.id, ghost.advice), (look, tint), pixels, heading, bake), centre)
    keep_off_hull(frame, centre, heading, length, ship.capital)
    if ghost.split is not None and ghost.split.total:
        rings.draw_ring(frame, ("ghost", ship.id, ghost.advice), centre, frame.lens.ring(ship), heading, ghost.split)
        frame.labels.avoid_ring(centre, frame.lens.ring(ship) + 3)


def draw_course(frame: MapFrame, ghost: Ghost) -> None:
    """The path to a ghost, and a handle at its end. Dashes go on from there to a ghost that sheers off."""
    painter = frame.painter
    ship = ghost.ship
    colour = theme.mix(_colour(ghost), theme.TEXT, 0.6)
    path = _path(frame.lens, ship, ghost.turn, ghost.speed)
    length = frame.lens.length(ship)
    if ghost.advice:
        painter.dashes(path, colour, 2, 5, 4)
    elif frame.crowded and not ship.capital:
        hairline(painter, path, colour)
    else:
        painter.lines(path, colour, 2 if length > 44 else 1.3)
    handle = min(_HANDLE, length / 11)
    if ghost.sheers_to:
        painter.dashes([path[-1], ghost_point(frame, ghost)], colour, 1.5, 3, 3)
        painter.circle(ghost_point(frame, ghost), handle + 1, theme.INK, colour, 1.5)
    painter.circle(path[-1], handle + 1.5, theme.INK)
    painter.circle(path[-1], handle, colour)


def label_ghosts(frame: MapFrame) -> None:
    """In a press most ships sheer off, so that is said once for a side: at the ship in hand, if it is one of them."""
    ghosts = frame.each(Ghost)
    in_hand = [reach.ship.id for reach in frame.each(Reach)]
    sheering = sorted((g for g in ghosts if g.sheers_to and not g.advice), key=lambda g: g.ship.id not in in_hand)
    for ghost in ghosts:
        label = ghost.label
        if ghost.sheers_to and not ghost.advice:
            first, *others = (each for each in sheering if each.ship.side == ghost.ship.side)
            if ghost is not first:
                label = ""
            elif others:
                label = f"{label}, with {len(others)} more"
        _label_ghost(frame, ghost, label)


def _label_ghost(frame: MapFrame, ghost: Ghost, label: str) -> None:
    ship = ghost.ship
    centre = ghost_point(frame, ghost)
    radius = frame.lens.ring(ghost.ship)
    key = "ghost", ship.id, ghost.advice
    if ghost.split is not None and ghost.split.total:
        rings.label_ring(
            frame, key, centre, radius, ship.velocity.heading + ghost.turn, ghost.split, ship.ionized, zeros=True
        )
    if label:
        glyph = "star" if ghost.advice else ""
        if ghost.warns:
            glyph = "warning"
        pin_badge(frame, key, centre, radius, (label, glyph), _colour(ghost))
        if ghost.sheers_to and (area := frame.labels.placed.get(key)):
            leader(frame.painter, centre, _HANDLE + 2, area, _colour(ghost), always=True)
