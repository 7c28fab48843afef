"""What a fleet's price means, wherever one is shown."""

from game.muster.prices import SUPPORT_PERCENT

PRICING = (
    "The dearest group of capital ships is the main body. Other capital ships are in support, and cost "
    f"{SUPPORT_PERCENT}%, since they cannot join its volleys."
)
FLEET_PRICE = f"What its ships and crews would cost in a muster. {PRICING}"
