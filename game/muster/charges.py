"""The ships that a mission is about. The mission lends them, and they are built to stand up to its budget.

None has a hyperdrive, so that a run must reach its edge while the fleets stay free to jump.
"""

from typing import NamedTuple

from game.content.specs import FREIGHTER_ART, Battery, Mount, ShipClass, Skills
from game.rules.dice import Dice
from game.rules.geometry import ARCS
from game.rules.scale import Scale
from game.rules.weapons import Kind, Range

_USUAL_BUDGET = 600
# Hulls keep pace with volleys, as these powers of the budget. More guns hit a ship that cannot run.
_RUNNERS_GROWTH, _SITTERS_GROWTH = 0.42, 0.46
_RUNNING_SPEED = 4
_CREW = Skills(gunnery=Dice(4), piloting=Dice(4), shields=Dice(4), command=Dice(4, 1), repair=Dice(4, 1))
_GUNS = Battery("Deck Gun", Kind.BEAM, Scale.CAPITAL, (Mount(ARCS, 4),), Dice(2), Range(3, 15, 35, 75), Dice(4))


class Charge(NamedTuple):
    name: str
    space: int
    hull_pips: int  # at the usual budget, with three to a die
    value_percent: int  # of the budget
    art: str
    metres: int
    tactics: str
    shields: Dice = Dice(2)
    least_hull_pips: int = 0

    def built_for(self, budget: int) -> ShipClass:
        growth = _RUNNERS_GROWTH if self.space >= _RUNNING_SPEED else _SITTERS_GROWTH
        pips = max(self.least_hull_pips, round(self.hull_pips * (budget / _USUAL_BUDGET) ** growth))
        return ShipClass(
            id=self.name.lower().replace(" ", "-"),
            name=self.name,
            scale=Scale.CAPITAL,
            space=self.space,
            maneuverability=Dice(1 if self.space else 0),
            hull=Dice(*divmod(pips, 3)),
            crew=_CREW,
            batteries=(_GUNS,),
            shields=self.shields,
            value=max(1, budget * self.value_percent // 100),
            metres=self.metres,
            art=self.art,
            tactics=self.tactics,
        )


FREIGHTER = Charge(
    "Bulk Freighter", 4, 10, 30, FREIGHTER_ART, 300, "Run for the edge, with the shields to the raiders."
)
# Its shields stop a volley from ahead, so it must be outflanked. With a thinner hull the cheapest blockade stops it.
COURIER = Charge(
    "Armoured Courier",
    5,
    7,
    50,
    "corellian-corvette",
    180,
    "Run flat out, with the shields to the blockade.",
    shields=Dice(4),
    least_hull_pips=7,
)
DEPOT = Charge("Supply Depot", 0, 15, 20, "defence-platform", 500, "It cannot move: keep its shields to the raiders.")
# With a thinner hull, a group of the cheapest frigates cripples it at the first pass.
PAY_SHIP = Charge(
    "Pay Ship",
    2,
    12,
    50,
    "gr-75-transport",
    350,
    "Keep it away from the enemy, and mend its engines.",
    least_hull_pips=13,
)
