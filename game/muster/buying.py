"""How the computer spends a budget."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from game.muster.estimate import promise_against
from game.muster.fleets import MOST_CAPITAL_SHIPS, Fleet, group_for
from game.muster.lots import ShipLot, draw_lots, lots_in, price_as_groups, ships_of, warships, with_lots
from game.muster.prices import Purse, fleet_price
from game.rules.scale import Scale

# The fewest and the most that it likes a fleet to have. Light capital ships need numbers to get through a hull.
_SHIPS = {Scale.CAPITAL: (2, MOST_CAPITAL_SHIPS), Scale.STARFIGHTER: (3, 6)}
_LEAST_FOR_A_LINE = 150  # less buys too few capital ships to hurt their like, so it goes on starfighters
_LINES_DRAWN = 60
_RIVALS = 15  # the lines that each is judged against
_SPENT_PERCENT = 92  # of a budget, at least. Few lines come nearer
_LINES_KEPT = 5  # it takes any of the best few, so that its fleets vary


def buy_fleet(fleet: Fleet, side: int, purses: Sequence[Purse], rng: random.Random) -> Fleet:
    """The fleet, with what is left in each purse spent on named and grouped warships."""
    lots: list[ShipLot] = []
    for purse in purses:
        scale = purse.scale or (Scale.CAPITAL if purse.budget >= _LEAST_FOR_A_LINE else Scale.STARFIGHTER)
        if scale is Scale.CAPITAL:
            lots += _line(fleet, purse, rng)
        else:
            lots += draw_lots(warships(scale=scale), purse.left(fleet.ships), rng, _room_in(fleet, scale))
    return with_lots(fleet, side, lots, rng)


def _line(fleet: Fleet, purse: Purse, rng: random.Random) -> list[ShipLot]:
    """Capital ships that would make a fight of it against others of the same price, whichever the enemy brings."""
    drawn = _draw_lines(purse.left(fleet.ships), _room_in(fleet, Scale.CAPITAL), partial(_added_price, fleet), rng)
    if not any(drawn):
        return []
    rivals = _draw_lines(purse.budget, _SHIPS[Scale.CAPITAL], price_as_groups, rng)[:_RIVALS]

    def promise(lots: list[ShipLot]) -> float:
        line = lots_in(with_lots(fleet, 0, lots, random.Random(0)), Scale.CAPITAL)
        return fmean(promise_against(line, rival) for rival in rivals)

    return rng.choice(sorted(drawn, key=promise, reverse=True)[:_LINES_KEPT])


def _draw_lines(
    budget: int, ships: tuple[int, int], cost: Callable[[Sequence[ShipLot]], int], rng: random.Random
) -> list[list[ShipLot]]:
    """Lines of capital ships at random, no two alike."""
    classes = warships(scale=Scale.CAPITAL)
    lines = [draw_lots(classes, budget, rng, ships, cost, _SPENT_PERCENT) for _ in range(_LINES_DRAWN)]
    return list({frozenset(line): line for line in lines}.values())


def _added_price(fleet: Fleet, lots: Sequence[ShipLot]) -> int:
    """What lots of different classes add to a fleet's price, each in the group of its class."""
    added = [ship for lot in lots for ship in ships_of(lot, group_for(fleet, lot.ship_class) or lot.ship_class.id)]
    return fleet_price([*fleet.ships, *added]) - fleet_price(fleet.ships)


def _room_in(fleet: Fleet, scale: Scale) -> tuple[int, int]:
    """The fewest and the most ships of a scale that it would add."""
    fewest, most = (ships - fleet.ships_of(scale) for ships in _SHIPS[scale])
    return max(1, fewest), max(0, most)
