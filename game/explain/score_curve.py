"""The exact curve of a volley's score, which its explanation and the laboratory both draw."""

from collections import defaultdict
from collections.abc import Iterable

from game.rules.damage import penetrates
from game.rules.dice import NO_DICE, Dice
from game.rules.distributions import totals
from game.rules.plan import Plan


def scores_from(plan: Plan, damage: Iterable[tuple[int, float]]) -> dict[int, float]:
    """The chance of each score, rising, from that of each damage roll: less any hull roll, plus any bonus earned."""
    plain: defaultdict[int, float] = defaultdict(float)
    for total, likelihood in damage:
        for hull, weight in totals(plan.defence.hull_roll or NO_DICE, plan.caps.hull, plan.wild_die):
            plain[total - hull] += likelihood * weight
    scores: defaultdict[int, float] = defaultdict(float)
    for score, likelihood in plain.items():
        for bonus, weight in totals(Dice(plan.bonus if penetrates(plan.defence, score) else 0), plan.caps.damage):
            scores[score + bonus] += likelihood * weight
    return dict(sorted(scores.items()))
