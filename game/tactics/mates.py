"""Which ships could combine their fire (7.3), and how many guns each would bring."""

from collections.abc import Sequence
from functools import lru_cache

from game.battle.planning import volley_kind
from game.battle.ship import Ship
from game.content.specs import Battery, ShipClass
from game.rules.weapons import Kind


@lru_cache(maxsize=256)
def _broadsides(ship_class: ShipClass) -> dict[tuple[object, ...], int]:
    """The most guns that bear on one arc, for each kind of volley that could be combined."""
    return {
        volley_kind(battery): battery.broadside
        for battery in ship_class.batteries
        if battery.kind not in (Kind.TRACTOR, Kind.GRAVITY)
    }


def are_mates(one: Ship, other: Ship) -> bool:
    """Whether two ships are of one group and have a battery in common, whatever their classes."""
    group = one.identity.group
    if not group or group != other.identity.group or one.id == other.id:
        return False
    return not _broadsides(one.ship_class).keys().isdisjoint(_broadsides(other.ship_class))


def guns_of_a_mate(ship: Ship, battery: Battery, mates: Sequence[Ship]) -> float:
    """The guns that one of its mates adds to a volley of this battery on average, for each gun of the ship's own."""
    kind = volley_kind(battery)
    own = _broadsides(ship.ship_class).get(kind)
    if not mates or not own:
        return 0.0
    return sum([_broadsides(mate.ship_class).get(kind, 0) for mate in mates]) / len(mates) / own
