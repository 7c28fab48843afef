"""Solving for a number of a rule set: which of its values give a barrage a wanted chance."""

import math
from itertools import groupby, pairwise
from typing import NamedTuple

from game.battle.orders import Refused
from game.explain import words
from game.explain.laboratory.barrage import Barrage, LeastHarm, chance_of_harm
from game.explain.laboratory.rule_keys import RuleNumber, every_number
from game.rules.odds import Odds
from game.rules.rule_set import RuleSet

# A number that may run into thousands is tried no further than this, or than twice its present value.
_FURTHEST = 200
_AS_GOOD_AS_EXACT = 0.005


class Problem(NamedTuple):
    """How likely so many guns are to do some harm, as one number changes."""

    barrage: Barrage
    guns: int
    harm: LeastHarm
    number: RuleNumber

    @property
    def rules(self) -> RuleSet:
        """The rules on the bench."""
        return self.barrage.snapshot.rules

    def odds_under(self, rules: RuleSet) -> Odds | None:
        """The barrage's odds under some rules. None if they make no sense, or do not allow the shot."""
        if rules.contradiction():
            return None
        try:
            gunnery = self.barrage.under(rules)
        except Refused:
            return None
        return gunnery.series(rules.damage, [self.guns])[0]

    def chance_under(self, rules: RuleSet) -> float | None:
        odds = self.odds_under(rules)
        return None if odds is None else chance_of_harm(odds, self.harm)


class Sweep(NamedTuple):
    """A problem's exact chance at each value of its number. Every value is tried, so no shape of curve is assumed."""

    problem: Problem
    odds: dict[int, Odds]  # rising by value, and only for values that allow the shot
    chances: dict[int, float]  # of the problem's harm
    bearing: tuple[RuleNumber, ...]  # the numbers that were seen to change the chance
    by_other_set: float | None

    @property
    def present(self) -> int:
        """The number's value on the bench."""
        return self.problem.number.of(self.problem.rules)


def sweep(problem: Problem, other_set: RuleSet) -> Sweep:
    """Try a problem's number at every value, with the other keys as they are on the bench."""
    rules = problem.rules
    number = problem.number
    values = range(number.least, min(number.most, max(_FURTHEST, 2 * number.of(rules))) + 1)
    odds = {value: found for value in values if (found := problem.odds_under(number.put(rules, value)))}
    chances = {value: chance_of_harm(found, problem.harm) for value, found in odds.items()}
    bearing = tuple(each for each in every_number() if _bears(problem, each))
    return Sweep(problem, odds, chances, bearing, problem.chance_under(other_set))


def _bears(problem: Problem, number: RuleNumber) -> bool:
    """Whether a number changes the chance, at either end of its range or a step from where it is."""
    rules = problem.rules
    present = number.of(rules)
    values = {number.least, max(number.least, present - 1), present, min(number.most, present + 1), number.most}
    chances = [problem.chance_under(number.put(rules, value)) for value in values]
    return not _all_alike([chance for chance in chances if chance is not None])


def _all_alike(chances: list[float]) -> bool:
    return all(math.isclose(chance, chances[0], rel_tol=1e-9) for chance in chances)


class Solution(NamedTuple):
    """What a sweep says of one goal."""

    headline: str
    reasons: str
    values: tuple[int, ...]  # those worth trying, the one that answers best first
    reached: bool


def answer(found: Sweep, goal: float) -> Solution:
    """Which values give at least the chance `goal`."""
    chances = found.chances
    wanted = f"{goal:.0%}"
    if not chances:
        return Solution("No shot", "No value of this number allows the shot.", (), reached=False)
    span = f"from {min(chances)} to {max(chances)}"
    best = max(chances, key=chances.__getitem__)
    worst = min(chances, key=chances.__getitem__)
    if _all_alike(list(chances.values())):
        reasons = f"Every value {span} gives {words.percent(chances[best])}. Try another number."
        return Solution("It makes no difference", reasons, (), reached=chances[best] >= goal)
    if chances[best] < goal:
        reasons = f"Of the values {span}, the best is {best}, which gives {words.percent(chances[best])}."
        return Solution(f"No value reaches {wanted}", reasons, (best,), reached=False)
    if chances[worst] >= goal:
        reasons = f"Of the values {span}, the worst is {worst}, which gives {words.percent(chances[worst])}."
        return Solution(f"Every value reaches {wanted}", reasons, (worst,), reached=True)
    crossings = [(low, high) for low, high in pairwise(chances) if (chances[low] >= goal) != (chances[high] >= goal)]
    nearest = min(crossings, key=lambda pair: abs(sum(pair) / 2 - found.present))
    misses, meets = sorted(nearest, key=chances.__getitem__)
    step = f"from {words.percent(chances[misses])} at {misses} to {words.percent(chances[meets])} at {meets}"
    if chances[meets] - goal <= _AS_GOOD_AS_EXACT:
        reasons = f"The chance goes {step}."
    else:
        reasons = f"No whole number gives just {wanted}: the chance steps {step}."
    past_shields = chance_of_harm(found.odds[meets], LeastHarm.PAST_SHIELDS)
    if past_shields < chances[meets] / 2:
        reasons += f" Even then, only {words.percent(past_shields)} gets past the shields."
    return Solution(_runs_in_words(found, goal), reasons, (meets, misses), reached=True)


def _runs_in_words(found: Sweep, goal: float) -> str:
    """The values that reach the goal, as in "8 or less" or "3 to 5 or 9"."""
    chances = found.chances
    number = found.problem.number
    said = []
    for reaches, group in groupby(chances, key=lambda value: chances[value] >= goal):
        run = list(group)
        if not reaches:
            continue
        if len(run) == 1:
            said.append(str(run[0]))
        elif run[0] == number.least:
            said.append(f"{run[-1]} or less")
        elif run[-1] == number.most:
            said.append(f"{run[0]} or more")
        else:
            said.append(f"{run[0]} to {run[-1]}")
    return words.listed(said, "or")
