"""One ship's guns firing at another: each kind of weapon looks its own, and misses go wide."""

import math
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from game.battle.ship import Ship
from game.rules.targeting import Aim
from game.rules.weapons import Kind
from game.ui.kit import theme
from game.ui.kit.art.glow import WHITE, bolt, glow
from game.ui.kit.art.scars import FIRE
from game.ui.kit.draw import XY, Painter
from game.ui.views.mapview.camera import Lens, bearing_in_view, ring_radius, toward
from game.ui.views.mapview.effects import burst, placed
from game.ui.views.mapview.fleet import draw_beam
from game.ui.views.mapview.strokes import hairline
from game.ui.views.ship_parts import HULL, PlacedHull, ShipPart

# Shares of a salvo's life: while its guns go off, while each shot flies, and while a hit flashes.
_RIPPLE = 0.36
FLIGHT = 0.42
_FLASH = 1 - _RIPPLE - FLIGHT
_OVERSHOOT = 1.4
# The sides' colours, deepened, since bolts that overlap add up toward white.
_BOLTS = ((255, 128, 28), (40, 130, 255))


class _Path(NamedTuple):
    hit: bool
    start: XY
    end: XY
    bend: float


@dataclass(frozen=True)
class Salvo:
    attacker: Ship
    target: Ship
    kind: Kind
    heavy: bool  # of capital scale
    hits: int  # of the shots that are drawn, which may be fewer than were fired
    misses: int
    shielded: bool  # hits stop at the shield ring
    seed: int
    battery: str = ""  # the attacker's, whose mounts the shots leave from
    part: ShipPart = HULL  # the target's, which the hits strike
    _last_paths: dict[object, list[_Path]] = field(default_factory=dict, init=False, compare=False, repr=False)

    def draw(self, painter: Painter, lens: Lens, share: float) -> None:
        attacker, target = placed(lens, self.attacker), placed(lens, self.target)
        self.draw_between(painter, attacker, target, share, max(0.75, lens.capital_size))

    def draw_between(
        self, painter: Painter, attacker: PlacedHull, target: PlacedHull, share: float, size: float = 1
    ) -> None:
        """Draw the salvo at a `share` of its life between two hulls in any view, its shots scaled by `size`."""
        if self.kind is Kind.TRACTOR:
            self._beam(painter, attacker.centre, target, share)
            return
        shots = self.hits + self.misses
        size *= 1 if self.heavy else 0.62
        for index, (hit, start, end, bend) in enumerate(self._paths(attacker, target)):
            flown = (share - _RIPPLE * index / shots) / FLIGHT
            if 0 <= flown < 0.25:
                glow(painter, start, 17 * size, self._colour, 1 - flown * 4)
            if 0 <= flown < (1 if hit else _OVERSHOOT):
                self._shot(painter, start, end, flown, bend, size * min(1, (_OVERSHOOT - flown) * 4 + 0.3))
            elif hit and flown >= 1:
                flash = theme.SHIELDS if self.shielded else theme.ION if self.kind is Kind.ION else FIRE
                burst(
                    painter, end, (34 if self.kind is Kind.MISSILE else 21) * size, (flown - 1) * FLIGHT / _FLASH, flash
                )

    def _paths(self, attacker: PlacedHull, target: PlacedHull) -> list[_Path]:
        """Each shot's way between two hulls, kept for as long as they stay where they are in the view."""
        places = attacker[1:], target[1:]
        if places not in self._last_paths:
            chance = Random(self.seed)
            paths = []
            for hit in chance.sample([True] * self.hits + [False] * self.misses, self.hits + self.misses):
                start = attacker.somewhere_on(ShipPart(Aim.WEAPONS, self.battery), chance)
                end = self._landing(target, start, chance) if hit else _wide(target, start, chance)
                paths.append(_Path(hit, start, end, chance.uniform(-0.16, 0.16)))
            self._last_paths.clear()
            self._last_paths[places] = paths
        return self._last_paths[places]

    @property
    def _colour(self) -> theme.Colour:
        return theme.ION if self.kind is Kind.ION else _BOLTS[self.attacker.side]

    def _landing(self, target: PlacedHull, start: XY, chance: Random) -> XY:
        ring = ring_radius(target.length, target.ship.capital)
        if self.shielded and math.dist(start, target.centre) > ring * 1.3:
            return toward(target.centre, bearing_in_view(target.centre, start) + chance.uniform(-28, 28), ring)
        return target.somewhere_on(self.part, chance)

    def _shot(self, painter: Painter, start: XY, end: XY, flown: float, bend: float, size: float) -> None:
        bearing = bearing_in_view(start, end)
        reach = math.dist(start, end)

        def along(share: float, swing: float = 0) -> XY:
            return toward(
                toward(start, bearing, reach * share), bearing + 90, swing * reach * math.sin(math.pi * share)
            )

        if self.kind is Kind.BEAM:
            length = 84 * size
            bolt(
                painter,
                toward(along(flown), bearing, -length * 0.25 * flown),
                bearing,
                length,
                4.6 * size,
                self._colour,
            )
        elif self.kind is Kind.ION:
            head = along(flown)
            phase = flown * 40 + bend * 90
            coil = [
                toward(
                    toward(head, bearing, -step * 5 * size),
                    bearing + 90,
                    math.sin(phase + step * 1.7) * (8 - step) * size,
                )
                for step in range(9)
            ]
            hairline(painter, coil, theme.ION)
            glow(painter, head, 20 * size, (110, 90, 255))
            glow(painter, head, 8 * size, WHITE)
        else:
            # A missile gathers speed along a curve, and leaves smoke.
            run = flown * (0.45 + 0.55 * min(1, flown))
            for puff in range(1, 9):
                if (behind := run - puff * 9 * size / max(reach, 1)) > 0:
                    glow(painter, along(behind, bend), (6 + puff) * size, (150, 140, 140), 0.6 - puff * 0.06)
            glow(painter, along(run, bend), 15 * size, FIRE)
            glow(painter, along(run, bend), 6 * size, WHITE)

    def _beam(self, painter: Painter, start: XY, target: PlacedHull, share: float) -> None:
        end = target.centre if self.hits else _wide(target, start, Random(self.seed))
        grown = min(1, 0.05 + share / FLIGHT)
        tip = toward(start, bearing_in_view(start, end), math.dist(start, end) * grown)
        draw_beam(painter, start, tip, target.length * 0.42 * grown, share * 7, min(1, 0.2 + (1 - share) * 5))


def _wide(target: PlacedHull, start: XY, chance: Random) -> XY:
    """Where a miss passes the target."""
    aside = bearing_in_view(start, target.centre) + chance.choice((-90, 90))
    return toward(target.centre, aside, ring_radius(target.length, target.ship.capital) * chance.uniform(1.1, 1.6))
