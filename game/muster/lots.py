"""Lots of like ships: drawing them at random to a budget, and making a fleet of them."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.content import library
from game.content.specs import ShipClass, ShipSpec
from game.muster.fleets import SHIP_NAMES, Fleet, Grade, enlisted, grade_of, new_group, new_ship
from game.muster.prices import class_price, fleet_price
from game.rules.scale import Scale

# The bundled classes that are built to fight others of their scale. The rest carry, guard or stand still.
NAVIES = {
    "Empire": (
        *("nebulon-b-frigate", "carrack-cruiser", "dreadnaught", "strike-cruiser", "victory-star-destroyer"),
        *("victory-ii-star-destroyer", "imperial-star-destroyer", "tie-fighter", "tie-interceptor", "tie-bomber"),
    ),
    "Alliance": (
        *("corellian-corvette", "corellian-gunship", "nebulon-b-frigate", "carrack-cruiser", "dreadnaught"),
        *("strike-cruiser", "mc80-cruiser", "x-wing", "y-wing", "a-wing", "b-wing", "z-95"),
    ),
}
_TRIES = 300
_NEAR_ENOUGH_PERCENT = 97
_MOST_CLASSES = 2
_GRADES = (Grade.REGULAR, Grade.VETERAN, Grade.VETERAN, Grade.CRACK, Grade.CRACK)


class ShipLot(NamedTuple):
    """Ships of one class and crew."""

    ship_class: ShipClass
    grade: Grade
    ships: int

    @property
    def price(self) -> int:
        """In full."""
        return self.ships * class_price(self.ship_class, self.grade)


def full_price(lots: Sequence[ShipLot]) -> int:
    return sum(lot.price for lot in lots)


def price_as_groups(lots: Sequence[ShipLot]) -> int:
    """The price of a fleet that has each of these lots as a group."""
    return fleet_price([ship for place, lot in enumerate(lots) for ship in ships_of(lot, str(place))])


@lru_cache(maxsize=4096)
def ships_of(lot: ShipLot, group: str) -> tuple[ShipSpec, ...]:
    return (new_ship(lot.ship_class, "", lot.grade, group),) * lot.ships


def lots_in(fleet: Fleet, scale: Scale) -> list[ShipLot]:
    """A fleet's ships of one scale, by group and class. A lot has the grade of its first ship's crew."""
    lots = []
    for group in fleet.groups:
        classes = Counter(ship.ship_class for ship in group if ship.ship_class.scale is scale)
        for ship_class, ships in classes.items():
            first = next(ship for ship in group if ship.ship_class == ship_class)
            lots.append(ShipLot(ship_class, grade_of(first), ships))
    return lots


def warships(navy: str = "", scale: Scale | None = None) -> list[ShipClass]:
    """The classes of one of NAVIES, or of both, and of one scale, or of both."""
    ids = NAVIES[navy] if navy else dict.fromkeys(each for ids in NAVIES.values() for each in ids)
    return [each for each in map(library.ship_class, ids) if scale in (None, each.scale)]


def draw_lots(
    classes: Sequence[ShipClass],
    budget: int,
    rng: random.Random,
    ships: tuple[int, int],
    cost: Callable[[Sequence[ShipLot]], int] = full_price,
    near_enough: int = _NEAR_ENOUGH_PERCENT,
) -> list[ShipLot]:
    """Lots of one or two classes that spend `near_enough` per cent of a budget, or else as much as they can.

    `ships` is the fewest and the most in all. There are fewer only if the budget does not stretch to them.
    """
    fewest, most = ships
    affordable = [each for each in classes if cost([ShipLot(each, Grade.REGULAR, 1)]) <= budget]
    if not affordable or not most:
        return []
    cheapest = min(affordable, key=class_price)
    while fewest and cost([ShipLot(cheapest, Grade.REGULAR, fewest)]) > budget:
        fewest -= 1
    best = [ShipLot(cheapest, Grade.REGULAR, fewest)]
    spent = cost(best)
    for _ in range(_TRIES):
        chosen = rng.sample(affordable, min(len(affordable), rng.randint(1, _MOST_CLASSES)))
        drawn = [rng.choice(chosen) for _ in range(rng.randint(fewest, most))]
        lots = [ShipLot(each, rng.choice(_GRADES), drawn.count(each)) for each in chosen if each in drawn]
        price = cost(lots)
        if spent < price <= budget:
            best, spent = lots, price
        if 100 * spent >= near_enough * budget:
            break
    return best


def with_lots(fleet: Fleet, side: int, lots: Sequence[ShipLot], rng: random.Random) -> Fleet:
    """The fleet with these ships as well, the dearest first."""
    names = rng.sample(SHIP_NAMES[side], len(SHIP_NAMES[side]))
    for lot in sorted(lots, key=lambda lot: -class_price(lot.ship_class)):
        for _ in range(lot.ships):
            fleet = enlisted(fleet, side, lot.ship_class, lot.grade, names)
    return fleet


def in_groups(side: int, lots: Sequence[ShipLot], rng: random.Random) -> Fleet:
    """The fleet of one of NAVIES that has each of these lots as a group."""
    fleet, names = Fleet(list(NAVIES)[side]), rng.sample(SHIP_NAMES[side], len(SHIP_NAMES[side]))
    for lot in lots:
        group = new_group(fleet, side, lot.ship_class.scale)
        for _ in range(lot.ships):
            fleet = enlisted(fleet, side, lot.ship_class, lot.grade, names, group)
    return fleet
