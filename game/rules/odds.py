"""The exact odds of a planned shot, derived from the same judgement that a real roll gets."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from game.rules.damage import LEVEL_OF, SHIELDS_TAKE_AT_MOST, Defence, Outcome, judge, penetrates
from game.rules.dice import NO_DICE, Dice, greatest_total, least_total
from game.rules.distributions import NEGLIGIBLE, chance, hit_counts, mixed, spread_of, tail, totals, uncertain
from game.rules.effects import chance_of_loss
from game.rules.grouped_fire import guns_rolled, scaled_hits, volley_damage
from game.rules.plan import Attack, Lot, Plan
from game.rules.scale import Caps
from game.rules.targeting import Aim

# Only what can happen is listed, mildest first, and a chance is 1 only when it is certain.
Odds = Mapping[Outcome, float]
Lots = tuple[tuple[int, float], ...]  # (guns, the chance that each hits)


def hit_chance(plan: Plan, attack: Attack, lot: Lot) -> float:
    """The chance that one gun of a lot hits."""
    return chance(lot.pool, attack.difficulty, plan.caps.to_hit, plan.wild_die)


def _lots(plan: Plan) -> Lots:
    return tuple([(len(lot.guns), hit_chance(plan, attack, lot)) for attack in plan.attacks for lot in attack.lots])


def hit_odds(plan: Plan) -> tuple[float, ...]:
    """The chance of 0, 1, 2… hits."""
    return hit_counts(_lots(plan), plan.sample_rolls)


def outcome_odds(plan: Plan) -> Odds:
    """The chance of each outcome of the hit itself, before compounding."""
    return volley_odds(_lots(plan), plan.sample_rolls, plan.damage, plan.bonus, plan.defence, plan.caps, plan.wild_die)


def kill_chance(plan: Plan) -> float:
    """The chance that the ship is destroyed at once, with compounding and the effect roll."""
    if plan.shot.aim is not Aim.HULL:
        return 0.0
    odds = outcome_odds(plan)
    losses = [chance_of_loss(plan.level, LEVEL_OF[outcome]) if outcome in LEVEL_OF else 0.0 for outcome in odds]
    if min(losses) == 1 or max(losses) == 0:
        return losses[0]
    return uncertain(sum(loss * likelihood for loss, likelihood in zip(losses, odds.values(), strict=True)))


def damage_totals(plan: Plan) -> dict[int, float]:
    """The chance of each total of the damage roll, without any bonus, given that something hits."""
    hits = hit_odds(plan)
    any_hit = sum(hits[1:])
    parts = [
        (weight / any_hit, spread_of(volley_damage(plan.damage, count).dice, plan.caps.damage, plan.wild_die))
        for count, weight in enumerate(hits)
        if count and weight > 1e-14 * any_hit
    ]
    return dict(mixed(parts).totals(plan.damage.pips)) if parts else {}


def _scores(defence: Defence) -> range:
    """Wide enough that every outcome begins within it."""
    return range(defence.shields + defence.hull + defence.hull_value + SHIELDS_TAKE_AT_MOST + 1)


@lru_cache(maxsize=4096)
def outcome_bands(defence: Defence) -> tuple[tuple[int, Outcome], ...]:
    """The least score of each outcome but `none`, rising."""
    scores = _scores(defence)
    bands: list[tuple[int, Outcome]] = []
    start, outcome = 0, Outcome.NONE
    while True:
        start = bisect_left(scores, True, start, key=lambda score: judge(defence, score).outcome is not outcome)
        if start == len(scores):
            return tuple(bands)
        outcome = judge(defence, start).outcome
        bands.append((start, outcome))


def _penetration(defence: Defence) -> float:
    """The least score that earns bonus dice."""
    if penetrates(defence, -1):
        return -float("inf")
    return bisect_left(_scores(defence), True, key=lambda score: penetrates(defence, score))


def _score_or_more(
    hits: tuple[float, ...], damage: Dice, resistance: Dice, caps: Caps, wild: bool, highest: int
) -> Callable[[float], float]:
    """The chance that something hits and scores so much or more, before any bonus."""
    hull_rolls = totals(resistance, caps.hull, wild)
    reach = highest + hull_rolls[-1][0] - damage.pips
    tails = [
        (weight, tail(volley_damage(damage, count).dice, caps.damage, wild, reach))
        for count, weight in enumerate(hits)
        if count and weight > NEGLIGIBLE
    ]

    @cache
    def damage_or_more(dice_total: int) -> float:
        return sum([weight * at_least[dice_total] for weight, at_least in tails])

    def score_or_more(score: float) -> float:
        return sum([weight * damage_or_more(int(max(0, score + roll - damage.pips))) for roll, weight in hull_rolls])

    return score_or_more


def _possible_hits(lots: Lots, sample_rolls: bool) -> list[tuple[int, int]]:
    """The spans, both ends included, in which the hits can lie if any gun hits. Sampling leaves gaps."""
    certain = sum([guns for guns, each in lots if each == 1])
    if not sample_rolls:
        most = sum([guns for guns, each in lots if each > 0])
        return [(max(1, certain), most)] if most else []
    counts = {certain}
    for guns in (guns for guns, each in lots if 0 < each < 1):
        rolled = guns_rolled(guns, sample_rolls)
        counts = {count + scaled_hits(hits, rolled, guns) for count in counts for hits in range(rolled + 1)}
    return [(count, count) for count in counts if count]


def _possible_scores(
    hits: tuple[int, int], damage: Dice, resistance: Dice, bonus: Dice, penetration: float, caps: Caps, wild: bool
) -> list[tuple[float, float]]:
    """The spans, both ends included, in which a hit's final score can lie."""
    fewest, most = hits
    least = least_total(volley_damage(damage, fewest), wild) - greatest_total(resistance, caps.hull, wild)
    greatest = greatest_total(volley_damage(damage, most), caps.damage, wild) - least_total(resistance, wild)
    spans = []
    if least < penetration:
        spans.append((least, min(greatest, penetration - 1)))
    if greatest >= penetration:
        spans.append((max(least, penetration) + bonus.dice, greatest + greatest_total(bonus, caps.damage, False)))
    return spans


@lru_cache(maxsize=16384)
def volley_odds(
    lots: Lots, sample_rolls: bool, damage: Dice, bonus_dice: int, defence: Defence, caps: Caps, wild: bool
) -> Odds:
    """`outcome_odds` from only the figures that matter, so that like shots share an answer."""
    bands = outcome_bands(defence)
    resistance, bonus = defence.hull_roll or NO_DICE, Dice(bonus_dice)
    penetration = _penetration(defence) if bonus_dice else -float("inf")
    spans = [
        span
        for hits in _possible_hits(lots, sample_rolls)
        for span in _possible_scores(hits, damage, resistance, bonus, penetration, caps, wild)
    ]
    edges = [start for start, _ in bands] + [float("inf")]
    possible = [
        place
        for place in range(len(bands))
        if any(low < edges[place + 1] and high >= edges[place] for low, high in spans)
    ]
    may_fail = all(each < 1 for _, each in lots) or any(low < edges[0] for low, _ in spans)
    if len(possible) + may_fail == 1:
        return {Outcome.NONE if may_fail else bands[possible[0]][1]: 1.0}

    highest = int(max(bands[-1][0], penetration))
    score_or_more = _score_or_more(hit_counts(lots, sample_rolls), damage, resistance, caps, wild, highest)

    def final_or_more(score: int) -> float:
        stopped = score_or_more(score) - score_or_more(penetration) if score < penetration else 0.0
        through = (
            weight * score_or_more(max(penetration, score - roll)) for roll, weight in totals(bonus, caps.damage)
        )
        return stopped + sum(through)

    reached = [final_or_more(start) for start, _ in bands] + [0.0]
    odds = {Outcome.NONE: uncertain(1 - reached[0])} if may_fail else {}
    return odds | {bands[place][1]: uncertain(reached[place] - reached[place + 1]) for place in possible}
