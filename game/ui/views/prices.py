"""A fleet's price and what it means, wherever one is shown."""

from collections.abc import Sequence

from game.content.specs import ShipSpec
from game.muster.prices import SUPPORT_PERCENT, fleet_price
from game.rules.scale import Scale

PRICING = (
    "The dearest group of capital ships is the main body. Other capital ships are in support, and cost "
    f"{SUPPORT_PERCENT}%, since they cannot join its volleys."
)
FLEET_PRICE = (
    "What its ships and crews would cost in a muster: capital ships, and then starfighters. "
    f"For an even fight, match each of the two. {PRICING}"
)


def price_by_scale(fleet: Sequence[ShipSpec]) -> str:
    """Such as "530 + 54". The two are never added, since more of one does not make up for less of the other."""
    prices = (fleet_price(fleet, scale) for scale in Scale)
    return " + ".join(f"{price:,}" for price in prices if price) or "0"
