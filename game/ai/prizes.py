"""What a ship would gain by taking an enemy, and how near it must come (12.3, 16.6)."""

from game.battle.score import can_take_prizes, may_strike
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import Goal
from game.tactics.stakes import Stakes
from game.tactics.worth import loss_of_a_prize


def taking_range(snapshot: Snapshot, prize: Ship) -> float:
    """How near a captor must be to a ship that is, or is about to be, open to capture."""
    strikes = may_strike(snapshot, prize) and (prize.crippled or not prize.helpless)
    return max(snapshot.rules.strike_range, snapshot.rules.capture_range) if strikes else snapshot.rules.capture_range


def prize_in(stakes: Stakes, ship: Ship, enemy: Ship) -> float:
    """The points that a ship would gain by ending its move within taking range of an enemy."""
    if not ship.capital or not (enemy.helpless or enemy.crippled):
        return 0.0
    strikes = enemy.crippled and may_strike(stakes.snapshot, enemy) and can_take_prizes(ship)
    objective = stakes.naming(ship.side, enemy)
    if not (strikes or ship.can_capture(enemy)) or (objective and objective.goal is Goal.DISABLE):
        return 0.0
    target = stakes.target(enemy)
    return stakes.points[enemy.id] * max(0.0, loss_of_a_prize(target.plight) - target.loss)
