"""Finding clear places for ships that come on to the map (17.1, 17.2)."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from game.battle.components import Position
from game.battle.snapshot import Snapshot
from game.rules.geometry import Point, ahead, distance, edge_crossed, rounded
from game.rules.terrain import TerrainKind, crossed

ARRIVAL_GAP = 3
# A map so crowded that this many rings have no room takes the ship where it was wanted.
_RINGS = 30


class ElbowRoom:
    """Hands out places on the map that are outside the planets, and a gap from every ship and from each other."""

    def __init__(self, snapshot: Snapshot, gap: int = ARRIVAL_GAP) -> None:
        self._map = snapshot.map
        self._gap = max(gap, snapshot.rules.clearance)
        self._taken: dict[tuple[int, int], list[Point]] = defaultdict(list)  # by squares as wide as the gap
        for ship in snapshot.present:
            self._taken[self._square(ship.position)].append(ship.position)

    def take(self, wanted: Point, heading: int = 0) -> Position:
        """The place wanted, or else the first that is clear in rings round it, beginning on this heading."""
        wanted = self._map.nearest_point(wanted)
        place = next(filter(self._is_clear, self._rings(wanted, heading)), wanted)
        self._taken[self._square(place)].append(place)
        return Position(*place)

    def _rings(self, middle: Point, heading: int) -> Iterator[Point]:
        yield middle
        for ring in range(1, _RINGS):
            places = 6 * ring
            for step in sorted(range(1 - places // 2, 1 + places // 2), key=abs):
                # A little over the gap, so that rounding does not bring neighbours within it.
                yield rounded(ahead(middle, heading + 360 * step / places, ring * (self._gap + 0.05)))

    def _square(self, point: Point) -> tuple[int, int]:
        return math.floor(point[0] / self._gap), math.floor(point[1] / self._gap)

    def _is_clear(self, place: Point) -> bool:
        x, y = self._square(place)
        near = (other for square in product((x - 1, x, x + 1), (y - 1, y, y + 1)) for other in self._taken[square])
        if any(distance(place, other) < self._gap for other in near) or edge_crossed(place, self._map.size):
            return False
        return not crossed(self._map.terrain, TerrainKind.PLANET, (place, place))
