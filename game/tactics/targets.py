"""A ship as a target: what each column of a results table would cost it."""

from functools import lru_cache

from game.rules.damage import Outcome
from game.rules.targeting import Aim
from game.rules.weapons import Kind
from game.tactics.dice_tables import COLUMNS, outcomes_by_column
from game.tactics.worth import Plight, harm_of_gun_points, harm_of_outcome, loss

# The typical points of each band of counter-battery fire.
TYPICAL_GUN_POINTS = (1, 2.5, 5.5, 11.5, 23, 40)
# Any ship that is still in the battle has at least this share of its stake left to lose.
_LEAST_LEFT = 0.05


class Target:
    """What each result of a shot at a ship in some plight is worth, in shares of its stake."""

    def __init__(self, plight: Plight) -> None:
        self.plight = plight
        self.loss = loss(plight)
        self._rows: dict[tuple[Kind, Aim, str], list[float]] = {}
        # The most that there is still to take from it.
        self.left = max(_LEAST_LEFT, *self.row(Kind.BEAM, Aim.HULL, ""), *self.row(Kind.BEAM, Aim.ENGINES, ""))
        if plight.objective:
            self.left = max(self.left, plight.objective_worth)

    def row(self, kind: Kind, aim: Aim, aim_battery: str) -> list[float]:
        """The worth of each column of a results table."""
        key = (kind, aim, aim_battery)
        if key not in self._rows:
            self._rows[key] = self._new_row(*key)
        return self._rows[key]

    def _new_row(self, kind: Kind, aim: Aim, aim_battery: str) -> list[float]:
        plight = self.plight
        if aim is not Aim.WEAPONS:
            return [harm_of_outcome(plight, aim, outcome) for outcome in outcomes_by_column(kind)]
        place = plight.ship_class.battery_named(aim_battery)
        assert place is not None
        if plight.guns_out[place] == len(plight.ship_class.batteries[place].gun_arcs):
            return [0.0] * COLUMNS
        at_guns = [harm_of_gun_points(plight, place, points) for points in TYPICAL_GUN_POINTS]
        return [harm_of_outcome(plight, aim, Outcome.SHIELDS), *at_guns]


target_in = lru_cache(maxsize=2048)(Target)
