"""Name plates: one for a ship, or one for a close flight."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot
from game.content.ships.namesakes import class_label
from game.explain.encounter_words import jump_state
from game.explain.progress import prize_state
from game.explain.words import STANCES
from game.play.hidden_ships import is_hidden
from game.rules.movement import Stance
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter, SurfaceCache, text_width
from game.ui.views.mapview.labels import around, around_several
from game.ui.views.mapview.map_frame import MapFrame, Marker
from game.ui.views.mapview.overlays import Emphasis
from game.ui.views.mapview.tags import BACKING, leader, nearest_in
from game.ui.views.ship_signs import FULL_EVASION, Sign, condition_sign, paint_sign, signs_of

_WIDEST = 210
_WIDEST_COMPACT = 170
_WIDEST_DETAIL = 280  # beyond this, the class is left out
_SIGN = 19
_SMALL_NAME = theme.SMALL.bold
_MOST_PLATES = 24
_LONGEST_CLASS_NAME = 15
_STEERING = (Phase.PLOT, Phase.MOVE)
_pictures = SurfaceCache(megabytes=3)


class PlateKey(NamedTuple):
    """What a plate is known by among the labels."""

    ships: tuple[int, ...]
    at_the_edge: bool = False  # it stands for ships that are out of sight


class _Try(NamedTuple):
    """One way of finding room for a plate."""

    compact: bool
    gaps: tuple[int, ...]  # how far from its ships it may stand
    cross_lines: bool = False


_URGENT_TRIES = (_Try(False, (9, 24, 56)), _Try(False, (9, 40, 90), True), _Try(True, (4, 40, 90, 150), True))
_USUAL_TRIES = (_Try(False, (9, 24)), _Try(True, (4, 30)), _Try(True, (4,), True))
_CROWDED_TRIES = (_Try(True, (4,)),)
_CROWDED_CAPITAL_TRIES = (_Try(True, (4, 30, 60), True),)


class Wording(NamedTuple):
    """All that a plate shows."""

    name: str
    detail: str  # empty on a compact plate
    side: int
    emphasis: Emphasis
    signs: tuple[Sign, ...]


def _signs_of(frame: MapFrame, ship: Ship) -> tuple[Sign, ...]:
    signs = signs_of(frame.snapshot, ship)
    return (condition, *signs) if (condition := condition_sign(ship)) else tuple(signs)


def _state(snapshot: Snapshot, marker: Marker) -> str:
    """All that matters about a ship just now, the most pressing first."""
    ship = marker.ship
    # Last round's stance would be taken for the one that it is being given.
    in_hand = marker.emphasis is Emphasis.ACTING and snapshot.turn.phase in _STEERING and not ship.helm.moved
    being_steered = in_hand or marker.steered
    states = [
        "" if ship.damage.countdown is None else f"breaks up in {ship.damage.countdown}",
        prize_state(ship),
        "frozen" if ship.frozen else "",
        "held" if ship.held else "",
        jump_state(snapshot, ship),
        f"{len(aboard)} aboard" if ship.ship_class.hangar and (aboard := snapshot.aboard(ship.id)) else "",
        "" if being_steered or ship.helm.stance is Stance.STEADY else STANCES[ship.helm.stance].lower(),
        f"strain {ship.strain.points}" if ship.strain.points else "",
    ]
    return " · ".join(filter(None, states))


def _class_words(frame: MapFrame, marker: Marker) -> str:
    """A ship's class, with what sets it apart from a namesake. A long name gives its last word until it is hovered."""
    ship_class = marker.ship.ship_class
    label = ship_class.name if is_hidden(marker.ship) else class_label(ship_class, frame.classes)
    if len(ship_class.name) <= _LONGEST_CLASS_NAME or marker.hovered:
        return label
    return ship_class.name.split()[-1] + label.removeprefix(ship_class.name)


def _compact(frame: MapFrame, flight: list[Marker]) -> Wording:
    ship = flight[0].ship
    name = f"{ship.identity.group} ×{len(flight)}" if len(flight) > 1 else ship.name
    # A flight's own signs may find no room beside its hulls, so its plate has every one.
    signs = dict.fromkeys([sign for marker in flight for sign in _signs_of(frame, marker.ship)])
    return Wording(name, "", ship.side, flight[0].emphasis, tuple(signs))


def _full(frame: MapFrame, flight: list[Marker], compact: Wording) -> Wording:
    lead = flight[0]
    ship = lead.ship
    if len(flight) > 1:
        kind = "ships" if any(marker.ship.capital for marker in flight) else "fighters"
        states = {_state(frame.snapshot, marker) for marker in flight}
        parts = f"{len(flight)} {kind}", lead.status, states.pop() if len(states) == 1 else ""
        return compact._replace(name=ship.identity.group, detail=" · ".join(filter(None, parts)))
    parts = _class_words(frame, lead), lead.status, _state(frame.snapshot, lead)
    # In a dogfight, the class of each of a flight's fighters would cover the others.
    wingman = bool(ship.identity.group) and not (ship.capital or lead.hovered or lead.emphasis is Emphasis.TARGET)
    if wingman or text_width(" · ".join(parts), theme.NOTE.medium) > _WIDEST_DETAIL:
        parts = "", lead.status, _state(frame.snapshot, lead)
    return compact._replace(detail=" · ".join(filter(None, parts)))


@lru_cache(maxsize=1024)
def _size(wording: Wording) -> XY:
    signs = len(wording.signs) * _SIGN
    if not wording.detail:
        return min(_WIDEST_COMPACT, text_width(wording.name, _SMALL_NAME)) + 31 + signs, 22
    name = min(_WIDEST, text_width(wording.name, theme.NAME)) + 19 + (signs + 3 if signs else 0)
    return max(name, text_width(wording.detail, theme.NOTE.medium)) + 21, 44


def _bake(wording: Wording, scale: float) -> Surface:
    width, height = _size(wording)
    colour = theme.SIDE_COLOURS[wording.side]
    picture = Surface((round(width * scale), round(height * scale)), pygame.SRCALPHA)
    painter = Painter(picture, scale)
    solid = wording.emphasis >= Emphasis.TARGET
    border = theme.TEXT if wording.emphasis is Emphasis.SELECTED else theme.mix(theme.PANEL, colour, 0.5)
    painter.box((0, 0, width, height), colour if solid else BACKING, None if solid else border, radius=5)
    ink = theme.INK if solid else theme.TEXT
    if wording.detail:
        row = 14.5
        painter.emblem(wording.side, (16, row), 14, theme.INK if solid else None)
        painter.text(wording.name, (29, row), theme.NAME.tint(ink), fit=_WIDEST)
        detail = theme.NOTE.medium.tint(theme.INK) if solid else theme.NOTE.tint(theme.SECONDARY)
        painter.text(wording.detail, (10, 32.5), detail)
    else:
        row = 11
        painter.emblem(wording.side, (12, row), 11, theme.INK if solid else None)
        painter.text(wording.name, (22, row), _SMALL_NAME.tint(ink), fit=_WIDEST_COMPACT)
    for index, sign in enumerate(reversed(wording.signs)):
        paint_sign(painter, sign, (width - 14 - index * _SIGN, row), 15)
    return picture


def _paint(painter: Painter, wording: Wording, area: FRect) -> None:
    painter.picture(_pictures.get((wording, painter.scale), partial(_bake, wording, painter.scale)), area.center)


def flights_of(frame: MapFrame) -> list[list[Marker]]:
    """The ships in view, with small ones of one group that fly close together in one list."""
    flights: list[list[Marker]] = []
    by_group: dict[tuple[int, str, Emphasis], list[list[Marker]]] = {}
    for marker in frame.markers.values():
        ship = marker.ship
        alone = not ship.identity.group or marker.emphasis is Emphasis.TARGET or (ship.capital and marker.length > 56)
        kin = [] if alone else by_group.setdefault((ship.side, ship.identity.group, marker.emphasis), [])
        close = marker.length * 2.4 + 14
        flight = next((f for f in kin if any(math.dist(marker.point, other.point) < close for other in f)), None)
        if flight is None:
            flight = []
            kin.append(flight)
            flights.append(flight)
        flight.append(marker)
    return flights


def _astray(frame: MapFrame, flight: list[Marker], plate: FRect) -> bool:
    """Whether a plate is nearer to another ship's hull than to any of its own."""

    def gap(marker: Marker) -> float:
        return math.dist(marker.point, nearest_in(plate, marker.point)) - marker.length / 2

    return min(map(gap, frame.markers.values())) < min(map(gap, flight))


def _place(frame: MapFrame, flight: list[Marker], urgent: bool) -> bool:
    """Try the full plate and then the compact one. An urgent one may stand further off, and at last cross lines."""
    near = frame.labels.bounds.inflate(40, 40)
    circles = [(marker.point, marker.ring) for marker in flight if near.collidepoint(marker.point)]
    if not circles:
        return False
    compact = _compact(frame, flight)
    key = PlateKey(tuple(marker.ship.id for marker in flight))
    if urgent:
        tries: tuple[_Try, ...] = _URGENT_TRIES
    elif not frame.crowded:
        tries = _USUAL_TRIES
    else:
        tries = _CROWDED_CAPITAL_TRIES if flight[0].ship.capital else _CROWDED_TRIES
    for is_compact, gaps, cross_lines in tries:
        wording = compact if is_compact else _full(frame, flight, compact)
        size = _size(wording)
        places = around_several(circles, size, gaps, 8 if frame.crowded and not urgent else 16)
        if area := frame.labels.place(key, size, places, partial(_paint, frame.painter, wording), cross_lines):
            centre, radius = min(circles, key=lambda circle: math.dist(circle[0], area.center))
            # In a crowd a plate is as near to other ships as to its own.
            unclear = frame.crowded or (len(flight) == 1 and frame.jostled(flight[0])) or _astray(frame, flight, area)
            leader(
                frame.painter, centre, radius * (0.4 if unclear else 1), area, theme.SIDE_COLOURS[wording.side], unclear
            )
            return True
    return False


def label_ships(frame: MapFrame, flights: list[list[Marker]], prominent: bool) -> None:
    """Place the plates of the prominent flights, or of the rest. A ship without one gets its emblem and signs."""
    chosen = [flight for flight in flights if any(marker.prominent for marker in flight) == prominent]
    for index, flight in enumerate(chosen):
        named = index < _MOST_PLATES and _place(frame, flight, urgent=prominent and index < 4)
        if named and len(flight) == 1:
            continue
        # What is true of a whole flight is said once, on its plate.
        own = [_signs_of(frame, marker.ship) for marker in flight]
        said = set(own[0]).intersection(*own) if named else set()
        for marker, signs in zip(flight, own, strict=True):
            has_own_plate = marker.hovered and len(flight) > 1 and _place(frame, [marker], urgent=True)
            if not has_own_plate:
                unsaid = [sign for sign in signs if sign not in said and sign != FULL_EVASION]
                _label_signs(frame, marker, unsaid, emblem=not named or _among_enemies(frame, marker))


def _among_enemies(frame: MapFrame, marker: Marker) -> bool:
    """Whether an enemy is so near that a flight's plate does not say whose each ship is."""
    others = () if frame.crowded else frame.markers.values()
    return any(o.ship.side != marker.ship.side and math.dist(o.point, marker.point) < marker.length * 3 for o in others)


def _label_signs(frame: MapFrame, marker: Marker, signs: list[Sign], emblem: bool) -> None:
    painter = frame.painter
    if not (signs or emblem):
        return
    width = (8 if emblem else 0) + 15 * len(signs)
    size = width, 13 if signs else 8

    def paint(area: FRect) -> None:
        if emblem:
            painter.emblem(marker.ship.side, (area.left + 3, area.centery), 10)
        for index, sign in enumerate(signs):
            paint_sign(painter, sign, (area.right - 7 - 15 * index, area.centery), 13)

    places = around(marker.point, marker.length * 0.46, size, (4, 14) if signs else (4,), 8 if signs else 4)
    frame.labels.place(("signs", marker.ship.id), size, places, paint, cross_lines=True)
