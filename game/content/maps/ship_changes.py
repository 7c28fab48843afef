"""Reading and changing the ships of a map, whichever side they are on."""

from collections.abc import Callable, Collection
from dataclasses import replace

from game.content.specs import MapSpec, ShipSpec, SideSpec


def all_ships(spec: MapSpec) -> list[ShipSpec]:
    """Both sides' ships, in the order of their ids in a battle."""
    return [ship for side in spec.sides for ship in side.ships]


def with_side(spec: MapSpec, side: int, changed: SideSpec) -> MapSpec:
    first, second = spec.sides
    return replace(spec, sides=(changed, second) if side == 0 else (first, changed))


def with_each(spec: MapSpec, names: Collection[str], change: Callable[[ShipSpec], ShipSpec]) -> MapSpec:
    """The map with a change made to each of the named ships."""
    for side, ships in enumerate([each.ships for each in spec.sides]):
        changed = tuple(change(ship) if ship.name in names else ship for ship in ships)
        spec = with_side(spec, side, spec.sides[side]._replace(ships=changed))
    return spec
