"""What ships, crews and fleets cost. A ship with a regular crew is listed at its class's value (13.4)."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from game.battle.value import class_value
from game.content.specs import ShipClass, ShipSpec
from game.muster.fleets import Grade, crew_of
from game.rules.dice import Dice
from game.rules.scale import Scale

# What each die of gunnery above its class's adds to a ship's price. It is fitted to matches, as the values are.
GUNNERY_DIE_PERCENT = 20
_PIPS_A_DIE = 3
# Volleys of different groups never add up, so a capital ship outside the main body is worth only this much.
SUPPORT_PERCENT = 50


class Purse(NamedTuple):
    """A budget, which may be for the ships of one scale only."""

    budget: int
    scale: Scale | None = None

    @property
    def purpose(self) -> str:
        """Words to follow a sum, such as " for starfighters"."""
        return {None: "", Scale.CAPITAL: " for capital ships", Scale.STARFIGHTER: " for starfighters"}[self.scale]

    def pays_for(self, ship_class: ShipClass) -> bool:
        return self.scale in (None, ship_class.scale)

    def left(self, fleet: Sequence[ShipSpec]) -> int:
        """It is below 0 if the fleet is over the budget."""
        return self.budget - fleet_price(fleet, self.scale)


def price(ship: ShipSpec) -> int:
    """A ship's full price with its crew, as if it were unharmed and fully armed."""
    return _price(ship.ship_class, ship.crew.gunnery)


def class_price(ship_class: ShipClass, grade: Grade = Grade.REGULAR) -> int:
    return _price(ship_class, crew_of(ship_class, grade).gunnery)


def in_support(fleet: Sequence[ShipSpec]) -> list[bool]:
    """Whether each ship is a capital ship outside the main body, which is the dearest group of capital ships."""
    groups: list[Hashable] = [ship.group or place for place, ship in enumerate(fleet)]
    capital = [ship.ship_class.scale is Scale.CAPITAL for ship in fleet]
    full_prices: Counter[Hashable] = Counter()
    for ship, group, is_capital in zip(fleet, groups, capital, strict=True):
        if is_capital:
            full_prices[group] += price(ship)
    main_body = max(full_prices, key=full_prices.__getitem__, default=None)
    return [is_capital and group != main_body for group, is_capital in zip(groups, capital, strict=True)]


def prices_in(fleet: Sequence[ShipSpec]) -> list[int]:
    """What each ship costs as a part of this fleet. A share is rounded up, so that nothing is free."""
    return [
        -(-price(ship) * SUPPORT_PERCENT // 100) if supporting else price(ship)
        for ship, supporting in zip(fleet, in_support(fleet), strict=True)
    ]


def fleet_price(fleet: Sequence[ShipSpec], scale: Scale | None = None) -> int:
    """The price of a fleet's ships of one scale, or of all of them."""
    return sum(prices_in([ship for ship in fleet if scale in (None, ship.ship_class.scale)]))


@lru_cache(maxsize=1024)
def _price(ship_class: ShipClass, gunnery: Dice) -> int:
    # A worse crew than the class's earns no discount.
    extra_pips = max(0, _in_pips(gunnery) - _in_pips(ship_class.crew.gunnery))
    markup = Fraction(GUNNERY_DIE_PERCENT * extra_pips, 100 * _PIPS_A_DIE)
    return max(1, round(class_value(ship_class) * (1 + markup)))


def _in_pips(code: Dice) -> int:
    return _PIPS_A_DIE * code.dice + code.pips
