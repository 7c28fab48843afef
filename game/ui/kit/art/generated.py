"""Drawings for classes that have none, the same every time for the same name."""

import re
from functools import lru_cache
from random import Random

from game.content.specs import FREIGHTER_ART, ShipClass
from game.rules.scale import Scale
from game.ui.kit.art.drawings import Drawing, Piece
from game.ui.kit.art.sites import WEAPON_OF
from game.ui.kit.draw import XY

_FREIGHTERS_NAME = re.compile(
    r"freight|transport|hauler|tanker|barge|cargo|merchant|trader|container|\by[tvzg][- ]?\d", re.IGNORECASE
)
# Half-widths from bow to stern, as shares of the beam: a wedge, a hammerhead, a cigar, a wasp and an arrow.
_PROFILES = (
    (0.12, 0.34, 0.52, 0.7, 0.88, 1.0),
    (0.7, 0.9, 0.4, 0.45, 0.75, 0.7),
    (0.4, 0.72, 0.85, 0.85, 0.78, 0.55),
    (0.2, 0.65, 0.3, 0.32, 0.95, 0.8),
    (0.12, 0.5, 0.95, 0.5, 0.5, 0.7),
)
_STATIONS = (48, 31, 12, -8, -27, -45)


Mounts = list[tuple[XY, ...]]  # where each battery's guns go, for as many batteries as there is room for


def generated_drawing(ship_class: ShipClass) -> Drawing:
    """A warship, a starfighter or a freighter, with a mount for each of the class's first few batteries."""
    kinds = tuple(battery.kind for battery in ship_class.batteries)
    freighter = ship_class.art == FREIGHTER_ART
    return _drawing(ship_class.name, ship_class.scale is Scale.CAPITAL, freighter, ship_class.metres or 0, kinds)


@lru_cache(maxsize=256)
def _drawing(name: str, capital: bool, freighter: bool, metres: float, kinds: tuple[str, ...]) -> Drawing:
    chance = Random(name)
    if freighter or _FREIGHTERS_NAME.search(name):
        pieces, mounts = _bulk_freighter(chance) if capital else _light_freighter(chance)
    else:
        pieces, mounts = _warship(chance, metres) if capital else _starfighter(chance, metres)
    for kind, points in zip(kinds, mounts, strict=False):
        fitting = next(fitting for fitting, weapon in WEAPON_OF.items() if weapon == kind)
        radius = 1.9 if capital else 3.2
        if fitting == "projectors":
            radius *= 2
        pieces.append(Piece(fitting, radius, points))
    return Drawing(name, tuple(pieces))


def _hull(widths: list[float], share: float, first: int = 0) -> tuple[XY, ...]:
    """Half an outline through the stations from `first` aft, drawn in by `share`."""
    inset = (1 - share) * 9
    stations = list(zip(widths, _STATIONS, strict=True))[first:]
    flank = [(width * share, y * (1 - inset / 50)) for width, y in stations]
    return (0, flank[0][1] + 2), *flank, (0, flank[-1][1] - 2)


def _warship(chance: Random, metres: float) -> tuple[list[Piece], Mounts]:
    beam = chance.uniform(15, 19) + min(9, metres / 170)
    widths = [beam * share * chance.uniform(0.88, 1.12) for share in chance.choice(_PROFILES)]
    plate = chance.choice(("plate", "plate", "shell"))
    root = chance.uniform(-16, 4)
    reach = beam + chance.uniform(4, 9)
    bridge = chance.uniform(-24, -8)
    sweep = root - chance.uniform(6, 14)
    nozzles: tuple[XY, ...] = ((widths[-1] * 0.55, -47.0),)
    if widths[-1] > 12:
        nozzles += ((0, -49),)
    flank = [(max(4, width * 0.62), y) for width, y in zip(widths, _STATIONS, strict=True)]
    mounts: Mounts = [(flank[2], flank[4]), (flank[1],), (flank[3],), ((reach - 6.5, sweep - 8),), ((0, 27),)]
    pieces = [
        Piece("engines", min(4, widths[-1] * 0.3), nozzles),
        Piece("plate", 35, ((3, root), (reach, sweep), (reach + 1, sweep - 18), (3, sweep - 16))),
        Piece(
            "stripe", 85, ((reach - 3, sweep), (reach - 0.6, sweep - 1), (reach, sweep - 17), (reach - 2.6, sweep - 17))
        ),
        Piece(plate, 45, _hull(widths, 1)),
        Piece("stripe", 85, ((0, 42), (widths[0] * 0.8, 40), (widths[1] * 0.72, 34), (0, 37))),
        Piece(plate, 58, _hull(widths, 0.74, 1)),
        Piece(plate, 72, _hull(widths, 0.38, 1)),
        Piece("windows", 7, ((0, 22), (0, bridge + 6))),
        Piece("plate", 88, ((0, bridge), (3.5, bridge - 1), (chance.uniform(4, 8), bridge - 7), (0, bridge - 11))),
        Piece("glass", 30, ((0, bridge - 2), (2.8, bridge - 2.4), (3, bridge - 4.2), (0, bridge - 4))),
        Piece("vents", 3, ((0, -36), (3, -36), (3, -41), (0, -41))),
        Piece("thrusters", 1.9, ((reach + 0.6, sweep - 14), ((widths[0] + widths[1]) / 2, 39.5))),
        Piece("dishes", 2.8, ((0, bridge + 14),)),
    ]
    return pieces, mounts


def _starfighter(chance: Random, metres: float) -> tuple[list[Piece], Mounts]:
    body = chance.uniform(6, 9) + min(10, metres / 4)
    span = chance.uniform(30, 44)
    tip = chance.uniform(-30, 16)
    chord = chance.uniform(10, 18)
    root = chance.uniform(0, 16)
    canopy = chance.uniform(8, 26)
    pod = body + chance.uniform(2, 8)
    nose = chance.uniform(0.2, 0.7) * body
    wing = ((span + pod) / 2, (root + tip) / 2 - 10)
    mounts: Mounts = [((span - 0.5, tip + 4),), ((body - 1, 1),), (wing,), ((0, 38),)]
    pieces = [
        Piece("engines", 5, ((pod, -42),)),
        Piece(
            "plate", 56, ((span - 2, tip + 26), (span + 1, tip + 26), (span + 2, tip - chord), (span - 3, tip - chord))
        ),
        Piece("plate", 72, ((3, root), (span, tip), (span, tip - chord), (3, -30))),
        Piece(
            "stripe", 95, ((span - 7, tip + 1), (span + 2, tip + 1), (span + 2, tip - chord), (span - 7, tip - chord))
        ),
        Piece("shell", 54, ((pod - 5, -6), (pod + 5, -6), (pod + 5, -42), (pod - 5, -42))),
        Piece(chance.choice(("plate", "shell")), 88, ((0, 50), (nose, 46), (body, 6), (body, -32), (0, -38))),
        Piece("stripe", 95, ((0, -12), (body - 1, -12), (body - 1, -20), (0, -20))),
        Piece("glass", 30, ((0, canopy), (3, canopy - 3), (4, canopy - 14), (0, canopy - 16))),
        Piece("thrusters", 3, ((pod + 5, -34),)),
        Piece("dishes", 3.8, ((0, -26),)),
    ]
    return pieces, mounts


def _box(left: float, front: float, right: float, back: float) -> tuple[XY, ...]:
    return (left, front), (right, front), (right, back), (left, back)


def _bulk_freighter(chance: Random) -> tuple[list[Piece], Mounts]:
    """A cab and an engine block, with rows of containers or tanks on the keel between them."""
    rows = chance.randint(4, 6)
    pitch = 58 / rows
    beam = chance.uniform(15, 21)
    cab = chance.uniform(8, 12)
    hold = chance.choice(("plate", "plate", "shell"))
    cargo = []
    for row in range(rows):
        front = 28 - row * pitch
        for left, right in ((3, beam / 2 + 1), (beam / 2 + 2, beam)):
            outline = _box(left, front, right, front - pitch + 1.2)
            cargo.append(Piece(hold, chance.uniform(40, 76), outline))
            if chance.random() < 0.35:
                cargo.append(Piece("stripe", 75, _box(left + 1, front - pitch * 0.3, right - 1, front - pitch * 0.6)))
    pieces = [
        Piece("engines", 3.8, ((6.5, -49),)),
        Piece("plate", 28, _box(0, 25, beam - 3, -26)),
        *cargo,
        Piece("plate", 62, _box(0, 34, 2.6, -34)),
        Piece("windows", 10, ((0, 22), (0, -22))),
        Piece("plate", 50, ((0, -31), (9, -31), (13, -36), (12, -47), (0, -47))),
        Piece("vents", 4, _box(5, -38, 10, -45)),
        Piece("plate", 60, ((0, 50), (cab * 0.6, 49), (cab, 42), (cab, 31), (0, 30))),
        Piece("stripe", 85, _box(0, 34, cab - 0.5, 31.5)),
        Piece("plate", 86, ((0, 48), (4, 47), (5, 40), (0, 39))),
        Piece("glass", 30, _box(0, 46.4, 3.4, 43.4)),
        Piece("thrusters", 1.9, ((13, -40), (cab, 38))),
        Piece("dishes", 2.8, ((0, -37),)),
    ]
    return pieces, [((0, 26),), ((0, -26),), ((0, 9),), ((0, -9),)]


def _light_freighter(chance: Random) -> tuple[list[Piece], Mounts]:
    """A broad hull round a hold, with a pod on each flank and a cockpit on a neck."""
    beam = chance.uniform(25, 32)
    shoulder = chance.uniform(10, 24)
    cockpit = chance.choice((0, 0, beam * 0.55))
    hull = ((0, 34), (beam * 0.55, 32), (beam, shoulder), (beam, -26), (beam * 0.7, -42), (0, -43))
    neck = ((cockpit - 4, 50), (cockpit + 4, 50), (cockpit + 8, 38), (cockpit + 7, 14), (cockpit - 7, 14))
    pieces = [
        Piece("engines", 5, ((0, -47), (beam * 0.45, -46))),
        Piece("shell", 48, _box(beam - 5, shoulder - 6, beam + 11, -30)),
        Piece("stripe", 95, _box(beam, -6, beam + 10.5, -13)),
        Piece(chance.choice(("plate", "shell")), 62, hull),
        Piece("plate", 46, _box(10, 8, beam - 5, -6)),
        Piece("plate", 78, _box(10, -8, beam - 5, -22)),
        Piece("stripe", 85, _box(11, -13, beam - 6, -17)),
        Piece("vents", 4, _box(0, -30, beam * 0.5, -39)),
        Piece("shell", 86, (*neck, (cockpit - 8, 38)), mirrored=False),
        Piece("glass", 30, _box(cockpit - 4, 46, cockpit + 4, 36), mirrored=False),
        Piece("discs", 9, ((0, -6),)),
        Piece("thrusters", 3, ((beam + 10, -20),)),
        Piece("dishes", 4.6, ((-beam * 0.5, 18),), mirrored=False),
    ]
    return pieces, [((0, -6),), ((beam + 3, shoulder - 13),), ((0, -23),), ((0, 8),)]
