"""The running score: what harm is worth, who holds ground, and when a ship is crippled or a hulk (16.4 to 16.6)."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.damage import Level
from game.rules.geometry import Point, distance
from game.rules.ranges import Count, Distance
from game.rules.rule_set import RuleSet
from game.rules.ship_damage import Damage
from game.rules.targeting import engine_quarters_lost

# What each side's ships are worth in all.
FLEET_STAKE = 1_000
# Per cent of a ship's stake.
DESTROYED_SCORE = 100
FLED_SCORE = 50
MOST_WHILE_AFLOAT = 90
# To hold ground against an enemy that is also in it takes this many times the enemy's stake.
HOLDING_ODDS = 2
CRIPPLING_QUARTERS = 3


class Ground(NamedTuple):
    """A circle that scores each round for the side that holds it."""

    position: Point
    radius: Distance
    points: Count
    name: str = ""

    def contains(self, point: Point) -> bool:
        return distance(self.position, point) <= self.radius


def harm_percent(damage: Damage, guns_out: int, guns: int, rules: RuleSet) -> int:
    """The share of its stake that a ship's damage is worth to the enemy while it stays in the battle."""
    percent = rules.condition_scores[min(damage.condition, Level.SEVERE) - 1] if damage.condition else 0
    percent += sum([rules.system_scores[level - 1] for level in damage.systems if level])
    if guns:
        percent += rules.guns_score * guns_out // guns
    return min(MOST_WHILE_AFLOAT, percent)


def holder(stakes: Sequence[int]) -> int | None:
    """The side that holds a piece of ground, from the stake that each side has in it."""
    for side, stake in enumerate(stakes):
        if stake and stake >= HOLDING_ODDS * stakes[1 - side]:
            return side
    return None


def is_crippled(damage: Damage, guns_out: int, guns: int, rules: RuleSet) -> bool:
    """Whether a capital ship would strike: it has lost most of its speed, two systems, or most of its guns."""
    if damage.moves_lost + engine_quarters_lost(damage.engines, rules) >= CRIPPLING_QUARTERS:
        return True
    return len([level for level in damage.systems if level >= Level.HEAVY]) >= 2 or 2 * guns_out > guns


def is_hulk(condition: Level, rules: RuleSet) -> bool:
    """Whether a ship's hull is too far gone for it to be taken as a prize, so that it fights on (16.6)."""
    return not rules.hulks_strike and condition >= Level.HEAVY
