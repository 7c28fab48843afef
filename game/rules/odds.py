"""The exact odds of a planned shot, derived from the same judgement that a real roll gets."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache

from game.rules.damage import LEVEL_OF, MARGIN_BANDS, Defence, Outcome, judge, penetrates
from game.rules.dice import NO_DICE, Dice, greatest_total, least_total
from game.rules.distributions import NEGLIGIBLE, chance, hit_counts, mixed, spread_of, tail, totals, uncertain
from game.rules.effects import chance_of_loss
from game.rules.grouped_fire import guns_rolled, scaled_hits
from game.rules.plan import Attack, Blow, Lot, Plan
from game.rules.targeting import Aim

# Only what can happen is listed, mildest first, and a chance is 1 only when it is certain.
Odds = Mapping[Outcome, float]
LotChances = tuple[tuple[int, float], ...]  # (guns, the chance that each hits)


# A number of hits that makes up less than this share of the volleys that hit is left out of the damage totals.
_TOO_RARE = 1e-14


def hit_chance(plan: Plan, attack: Attack, lot: Lot) -> float:
    """The chance that one gun of a lot hits."""
    return chance(lot.pool, attack.difficulty, plan.caps.to_hit, plan.wild_die)


def lots_of(plan: Plan) -> LotChances:
    """Each lot's number of guns, and the chance that one of them hits."""
    return tuple([(len(lot.guns), hit_chance(plan, attack, lot)) for attack in plan.attacks for lot in attack.lots])


def hit_odds(plan: Plan) -> tuple[float, ...]:
    """The chance of 0, 1, 2… hits."""
    return hit_counts(lots_of(plan), plan.sample)


def outcome_odds(plan: Plan) -> Odds:
    """The chance of each outcome of the hit itself, before compounding."""
    return volley_odds(lots_of(plan), plan.sample, plan.blow)


def kill_chance(plan: Plan) -> float:
    """The chance that the ship is destroyed at once, with compounding and the effect roll."""
    if plan.shot.aim is not Aim.HULL:
        return 0.0
    odds = outcome_odds(plan)
    losses = [chance_of_loss(plan.level, LEVEL_OF[outcome]) if outcome in LEVEL_OF else 0.0 for outcome in odds]
    if min(losses) == 1 or max(losses) == 0:
        return losses[0]  # it is certain, one way or the other
    return uncertain(sum(loss * likelihood for loss, likelihood in zip(losses, odds.values(), strict=True)))


def damage_totals(plan: Plan) -> dict[int, float]:
    """The chance of each total of the damage roll, without any bonus, given that something hits."""
    hits = hit_odds(plan)
    any_hit = sum(hits[1:])
    parts = [
        (weight / any_hit, spread_of(plan.damage_of(count).dice, plan.caps.damage, plan.wild_die))
        for count, weight in enumerate(hits)
        if count and weight > _TOO_RARE * any_hit
    ]
    return dict(mixed(parts).totals(plan.damage.pips)) if parts else {}


def score_range(defence: Defence) -> range:
    """The scores from 0 up, far enough that every outcome begins among them."""
    if defence.hull_roll is not None:
        return range(max(MARGIN_BANDS[-1], defence.damage_a_gun_point) + 1)
    to_destroy = defence.hull_value * defence.percent_bands[-1] // 100 + 1
    return range(2 * defence.shields + defence.hull + max(to_destroy, defence.damage_a_gun_point) + 1)


@lru_cache(maxsize=4096)
def outcome_bands(defence: Defence) -> tuple[tuple[int, Outcome], ...]:
    """The least score of each outcome but `none`, rising."""
    scores = score_range(defence)
    bands: list[tuple[int, Outcome]] = []
    start = 0
    outcome = Outcome.NONE
    while True:
        start = bisect_left(scores, True, start, key=lambda score: judge(defence, score).outcome is not outcome)
        if start == len(scores):
            return tuple(bands)
        outcome = judge(defence, start).outcome
        bands.append((start, outcome))


def least_to_penetrate(blow: Blow) -> float:
    """The least score that earns the bonus dice. With none to earn, any score will do."""
    defence = blow.defence
    if not blow.bonus or penetrates(defence, -1):
        return -math.inf
    return bisect_left(score_range(defence), True, key=lambda score: penetrates(defence, score))


def _score_or_more(hits: tuple[float, ...], blow: Blow, highest: int) -> Callable[[float], float]:
    """A function for the chance that something hits and scores so much or more, before any bonus."""
    pips = blow.damage.pips
    hull_rolls = totals(blow.defence.hull_roll or NO_DICE, blow.caps.hull, blow.wild_die)
    reach = highest + hull_rolls[-1][0] - pips
    tails = [
        (weight, tail(blow.damage_of(count).dice, blow.caps.damage, blow.wild_die, reach))
        for count, weight in enumerate(hits)
        if count and weight > NEGLIGIBLE
    ]

    @cache
    def damage_or_more(dice_total: int) -> float:
        return sum([weight * at_least[dice_total] for weight, at_least in tails])

    def score_or_more(score: float) -> float:
        return sum([weight * damage_or_more(int(max(0, score + roll - pips))) for roll, weight in hull_rolls])

    return score_or_more


def _possible_hits(lots: LotChances, sample: int | None) -> list[tuple[int, int]]:
    """The spans, both ends included, in which the hits can lie if any gun hits. Sampling leaves gaps."""
    certain = sum([guns for guns, each in lots if each == 1])
    if not sample:
        most = sum([guns for guns, each in lots if each > 0])
        return [(max(1, certain), most)] if most else []
    counts = {certain}
    for guns in (guns for guns, each in lots if 0 < each < 1):
        rolled = guns_rolled(guns, sample)
        counts = {count + scaled_hits(hits, rolled, guns) for count in counts for hits in range(rolled + 1)}
    return [(count, count) for count in counts if count]


def _possible_scores(hits: tuple[int, int], blow: Blow, penetration: float) -> list[tuple[float, float]]:
    """The spans, both ends included, in which the final score of so many hits can lie."""
    fewest, most = hits
    resistance = blow.defence.hull_roll or NO_DICE
    caps = blow.caps
    wild = blow.wild_die
    least = least_total(blow.damage_of(fewest), wild) - greatest_total(resistance, caps.hull, wild)
    greatest = greatest_total(blow.damage_of(most), caps.damage, wild) - least_total(resistance, wild)
    spans = []
    if least < penetration:
        spans.append((least, min(greatest, penetration - 1)))
    if greatest >= penetration:
        spans.append((max(least, penetration) + blow.bonus, greatest + blow.bonus * caps.damage))
    return spans


def _score_spans(lots: LotChances, sample: int | None, blow: Blow) -> list[tuple[float, float]]:
    penetration = least_to_penetrate(blow)
    return [span for hits in _possible_hits(lots, sample) for span in _possible_scores(hits, blow, penetration)]


def could_have_effect(plan: Plan) -> bool:
    """Whether any fall of the dice would have the volley do something. It is much quicker than the odds."""
    least_with_effect, _ = outcome_bands(plan.defence)[0]
    return any(high >= least_with_effect for _, high in _score_spans(lots_of(plan), plan.sample, plan.blow))


@lru_cache(maxsize=16384)
def volley_odds(lots: LotChances, sample: int | None, blow: Blow) -> Odds:
    """`outcome_odds` from only the figures that matter, so that like shots share an answer."""
    bands = outcome_bands(blow.defence)
    spans = _score_spans(lots, sample, blow)
    edges = [start for start, _ in bands] + [math.inf]
    possible = [
        place
        for place in range(len(bands))
        if any(low < edges[place + 1] and high >= edges[place] for low, high in spans)
    ]
    may_fail = all(each < 1 for _, each in lots) or any(low < edges[0] for low, _ in spans)
    if not possible:
        return {Outcome.NONE: 1.0}
    if len(possible) == 1 and not may_fail:
        return {bands[possible[0]][1]: 1.0}

    penetration = least_to_penetrate(blow)
    highest = int(max(bands[-1][0], penetration))
    score_or_more = _score_or_more(hit_counts(lots, sample), blow, highest)
    bonus_rolls = totals(Dice(blow.bonus), blow.caps.damage)

    def final_or_more(score: int) -> float:
        stopped = score_or_more(score) - score_or_more(penetration) if score < penetration else 0.0
        return stopped + sum([weight * score_or_more(max(penetration, score - roll)) for roll, weight in bonus_rolls])

    reached = [final_or_more(start) for start, _ in bands] + [0.0]
    odds = {Outcome.NONE: uncertain(1 - reached[0])} if may_fail else {}
    return odds | {bands[place][1]: uncertain(reached[place] - reached[place + 1]) for place in possible}


def chance_of_effect(odds: Odds) -> float:
    """The chance that a volley does anything at all."""
    none = odds.get(Outcome.NONE, 0.0)
    if none in (0, 1):
        return 1 - none
    return uncertain(sum(chance for outcome, chance in odds.items() if outcome is not Outcome.NONE))


def shown_percent(chance: float) -> int:
    """A chance in whole per cent, as it is shown: 0 is under 1%, and 100 is over 99%."""
    if chance < 0.01:
        return 0
    return 100 if chance > 0.99 else round(100 * chance)


def chance_of_damage(odds: Odds) -> float:
    """The chance of what a shot is aimed for: light damage or worse, or damaged guns."""
    wanted = [chance for outcome, chance in odds.items() if outcome in LEVEL_OF or outcome is Outcome.GUNS]
    if not wanted:
        return 0.0
    return 1.0 if len(wanted) == len(odds) else uncertain(sum(wanted))


def mixed_odds(cases: Iterable[tuple[float, Odds]]) -> Odds:
    """The odds of a volley that falls under one of several cases, each given with its chance."""
    sums: dict[Outcome, float] = {}
    for weight, odds in cases:
        for outcome, likelihood in odds.items():
            sums[outcome] = sums.get(outcome, 0.0) + weight * likelihood
    if len(sums) == 1:
        return dict.fromkeys(sums, 1.0)
    return {outcome: uncertain(sums[outcome]) for outcome in Outcome if outcome in sums}
