"""Judging what a player makes of a lesson's exercise."""

from game.battle.battle import Battle
from game.battle.orders import Refused, RepairNow
from game.battle.planning import plan_shot
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.maps.steps import TryStep
from game.explain import words
from game.explain.bands import brief_outcome
from game.explain.log import lines_of
from game.explain.log_line import LogLine
from game.rules.geometry import Arc
from game.rules.odds import chance_of_effect, outcome_odds
from game.rules.plan import Plan, Shot
from game.rules.repairs import Job


def judge_try(step: TryStep, snapshot: Snapshot, shot: Shot) -> tuple[bool, str]:
    """Whether the shot meets the goal, and how it stands."""
    try:
        plan = plan_shot(snapshot, shot)
    except Refused as refused:
        return False, refused.reason
    if step.on and shot.aim is not step.on:
        return False, f"Choose the aim {words.AIMS[step.on]}."
    conditions = []
    if step.difficulty_under is not None:
        difficulty = max(attack.difficulty for attack in plan.attacks)
        conditions.append((difficulty < step.difficulty_under, f"The difficulty is {difficulty}."))
    if step.chance_over is not None or step.chance_under is not None:
        conditions.append(_chance(step, plan))
    met = all(holds for holds, _ in conditions)
    if met and step.guns_at_most is not None and plan.guns > step.guns_at_most:
        met = False
        conditions.append((met, "Fewer guns would do."))
    return met, " ".join(text for _, text in conditions)


def _chance(step: TryStep, plan: Plan) -> tuple[bool, str]:
    """Whether the shot's chance is within the goal's limits, and that chance in words."""
    odds = outcome_odds(plan)
    chance = sum(odds.get(outcome, 0) for outcome in step.of) if step.of else chance_of_effect(odds)
    over = step.chance_over is None or chance * 100 > step.chance_over
    under = step.chance_under is None or chance * 100 < step.chance_under
    name = brief_outcome if len(step.of) > 1 else words.outcome_name
    what = words.listed([name(outcome) for outcome in step.of], "or").capitalize() or "Any harm"
    return over and under, f"{what}: {words.percent(chance)}."


class Drill:
    """A ship's rounds of repair, with fresh dice."""

    def __init__(self, snapshot: Snapshot, ship: int, rounds: int, seed: int) -> None:
        self.battle = Battle(snapshot, seed)
        self.rounds = rounds
        self._ship = ship

    @property
    def ship(self) -> Ship:
        return self.battle.snapshot.ships[self._ship]

    @property
    def met(self) -> bool:
        return self.ship.shields.split.total == self.ship.shields.limit

    @property
    def rounds_left(self) -> int:
        return self.rounds - len(self.battle.history)

    @property
    def lines(self) -> list[LogLine]:
        return [line for entry in self.battle.history for line in lines_of(entry) if line.rolls]

    def end_round(self, job: Job | None, backup: bool) -> None:
        """Roll for a repair, a backup shield or both."""
        order = RepairNow(self._ship, job, Arc.FRONT if backup else None)
        if isinstance(self.battle.submit(order), Refused):
            # The repair came first, and left the backup nothing to restore.
            self.battle.do(RepairNow(self._ship, job))
