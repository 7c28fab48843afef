"""How the computer spends a budget."""

import random
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from game.content import library
from game.content.specs import ShipClass, ShipSpec
from game.muster.fleets import SHIP_NAMES, Fleet, Grade, enlisted, group_for, new_group, new_ship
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
_FLIGHT_PERCENT = 10  # of the budget, where there is ground for starfighters
_SHIPS = (3, 6)  # the fewest and the most that it likes a fleet to have
_FLIGHT = (2, 4)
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
    return fleet_price([ship for place, lot in enumerate(lots) for ship in _ships_of(lot, str(place))])


def _added_price(fleet: Fleet, lots: Sequence[ShipLot]) -> int:
    """What lots of different classes add to a fleet's price, each in the group of its class."""
    added = [ship for lot in lots for ship in _ships_of(lot, group_for(fleet, lot.ship_class) or lot.ship_class.id)]
    return fleet_price([*fleet.ships, *added]) - fleet_price(fleet.ships)


@lru_cache(maxsize=4096)
def _ships_of(lot: ShipLot, group: str) -> tuple[ShipSpec, ...]:
    return (new_ship(lot.ship_class, "", lot.grade, group),) * lot.ships


def warships(navy: str = "") -> list[ShipClass]:
    """The classes of one of NAVIES, or of both."""
    ids = NAVIES[navy] if navy else dict.fromkeys(each for ids in NAVIES.values() for each in ids)
    return [library.ship_class(each) for each in ids]


def buy_fleet(
    fleet: Fleet, side: int, budget: int, rng: random.Random, classes: Sequence[ShipClass] = (), flights: bool = False
) -> Fleet:
    """The fleet, with what it has left of the budget spent on named and grouped ships, of `classes` or `warships()`.

    It buys starfighters if it cannot afford two capital ships, and with `flights` one flight in any case.
    """
    classes = classes or warships()
    capitals = [each for each in classes if each.scale is Scale.CAPITAL]
    starfighters = [each for each in classes if each.scale is Scale.STARFIGHTER]
    left = budget - fleet_price(fleet.ships)
    if starfighters and all(2 * class_price(each) > budget for each in capitals):
        return with_lots(fleet, side, draw_lots(starfighters, left, rng, _room_in(fleet, Scale.STARFIGHTER)), rng)
    flight = []
    if flights and starfighters and not fleet.ships_of(Scale.STARFIGHTER):
        flight = draw_lots(starfighters, min(left, budget * _FLIGHT_PERCENT // 100), rng, _FLIGHT, kinds=1)
    room = _room_in(fleet, Scale.CAPITAL)
    line = draw_lots(capitals, left - full_price(flight), rng, room, cost=partial(_added_price, fleet))
    return with_lots(fleet, side, [*line, *flight], rng)


def _room_in(fleet: Fleet, scale: Scale) -> tuple[int, int]:
    """The fewest and the most ships of a scale that it would add."""
    fewest, most = (ships - fleet.ships_of(scale) for ships in _SHIPS)
    return max(1, fewest), max(0, most)


def draw_lots(
    classes: Sequence[ShipClass],
    budget: int,
    rng: random.Random,
    ships: tuple[int, int] = _SHIPS,
    kinds: int = 2,
    cost: Callable[[Sequence[ShipLot]], int] = full_price,
) -> list[ShipLot]:
    """Lots of up to so many `kinds` of class that spend nearly all of a budget, or else as much of it as they can.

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
        chosen = rng.sample(affordable, min(len(affordable), rng.randint(1, kinds)))
        drawn = [rng.choice(chosen) for _ in range(rng.randint(fewest, most))]
        lots = [ShipLot(each, rng.choice(_GRADES), drawn.count(each)) for each in chosen if each in drawn]
        price = cost(lots)
        if spent < price <= budget:
            best, spent = lots, price
        if 100 * spent >= _NEAR_ENOUGH_PERCENT * budget:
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
