"""What 1 to 60 guns do by the house rule and by the book, on a shielded arc and a bare one."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from game.battle.planning import cannot_group, plan_defence
from game.battle.snapshot import Snapshot
from game.content.specs import Battery
from game.explain import words
from game.rules.damage import Defence, Outcome
from game.rules.distributions import uncertain
from game.rules.odds import Odds, chance_of_effect, hit_chance, volley_odds
from game.rules.plan import Plan
from game.rules.rule_set import DamageRule
from game.rules.shields import Split

MOST_GUNS = 60
AS_GOOD_AS_CERTAIN = 0.999


class Curves(NamedTuple):
    """The odds for each number of guns on one arc, by each rule. Both lists begin with one gun."""

    shields: int  # in the struck arc
    house: list[Odds]  # of the one grouped volley
    book: list[Odds]  # of the worst of the separate shots

    @property
    def crossover(self) -> int | None:
        """The fewest guns from which on the house rule is the likelier to do something."""
        pairs = zip(self.house, self.book, strict=True)
        leads = [_lead(house, book) for house, book in pairs]
        behind = max((guns for guns, lead in enumerate(leads, 1) if lead < 0), default=0)
        return next((guns for guns, lead in enumerate(leads, 1) if guns > behind and lead > 0), None)

    @property
    def both_sure(self) -> int | None:
        """The fewest guns that are as good as certain to do something by either rule."""
        lesser = (min(map(chance_of_effect, pair)) for pair in zip(self.house, self.book, strict=True))
        return next((guns for guns, chance in enumerate(lesser, 1) if chance > AS_GOOD_AS_CERTAIN), None)


def _lead(house: Odds, book: Odds) -> float:
    """How much likelier the house rule is to do something; 0 if only by rounding, or if both are all but certain."""
    ours, theirs = chance_of_effect(house), chance_of_effect(book)
    if math.isclose(ours, theirs, rel_tol=1e-9) or min(ours, theirs) > AS_GOOD_AS_CERTAIN:
        return 0.0
    return ours - theirs


class GunCurves(NamedTuple):
    """All that the laboratory's view of gun counts shows."""

    plan: Plan
    guns_in_words: str  # "each hitting 49.0% of the time"
    shielded: Curves | None  # None when the target has no shields
    bare: Curves


def worst_of(odds: Odds, shots: int) -> Odds:
    """The worst outcome of like shots, each judged against the target as it stands.

    The chance that none does anything is also that of a real string of shots, since until one does nothing changes.
    """
    if len(odds) == 1:
        return odds
    worst: dict[Outcome, float] = {}
    up_to = 0.0
    for outcome, chance in odds.items():
        worst[outcome] = uncertain((up_to + chance) ** shots - up_to**shots)
        up_to += chance
    return worst


class MassedGuns(NamedTuple):
    """Any number of guns like a plan's, which hit with the chance `each`, on an arc with so many shield points."""

    snapshot: Snapshot
    plan: Plan
    shields: int
    each: float

    @property
    def battery(self) -> Battery:
        attack = self.plan.attacks[0]
        return self.snapshot.ships[attack.ship].ship_class.batteries[attack.battery]

    def defence(self, rule: DamageRule) -> Defence:
        """What the target resists with, by one rule of damage."""
        plan, battery = self.plan, self.battery
        target = self.snapshot.ships[plan.shot.target]
        shields = target.shields._replace(split=Split().plus(plan.struck_arc, self.shields))
        judged = target._replace(shields=shields, rules=self.snapshot.rules._replace(damage=rule))
        _, defence = plan_defence(judged, plan.struck_arc, battery.kind, battery.scale, plan.shot)
        return defence

    def singly(self, rule: DamageRule) -> bool:
        """Whether each gun is a volley by itself, by one rule of damage."""
        ships = self.snapshot.ships
        rules = self.snapshot.rules._replace(damage=rule)
        attacker = ships[self.plan.attacks[0].ship]._replace(rules=rules)
        return cannot_group(attacker, self.battery, ships[self.plan.shot.target]) is not None

    def series(self, rule: DamageRule, counts: Iterable[int]) -> list[Odds]:
        """The odds for each number of guns: of their one volley, or else of the worst of their separate shots."""
        blow = self.plan.blow._replace(defence=self.defence(rule))
        if self.singly(rule):
            one = volley_odds(((1, self.each),), self.plan.sample, blow)
            return [worst_of(one, guns) for guns in counts]
        return [volley_odds(((guns, self.each),), self.plan.sample, blow) for guns in counts]


def _curves(gunnery: MassedGuns) -> Curves:
    counts = range(1, MOST_GUNS + 1)
    return Curves(gunnery.shields, gunnery.series(DamageRule.POINTS, counts), gunnery.series(DamageRule.BOOK, counts))


def commonest_gun(plan: Plan) -> tuple[float, str]:
    """The chance to hit that most of a volley's guns have, and words that say whose it is."""
    lots = [(attack, lot) for attack in plan.attacks for lot in attack.lots]
    attack, lot = max(reversed(lots), key=lambda pair: len(pair[1].guns))
    chance = hit_chance(plan, attack, lot)
    said = f"each hitting {words.percent(chance)} of the time"
    if gunner := lot.terms[0].detail:
        return chance, f"{said}, as the gun of {gunner} does"
    alike = sum(len(other.guns) for its_attack, other in lots if hit_chance(plan, its_attack, other) == chance)
    if alike < plan.guns:
        return chance, f"{said}, like {alike} of this volley’s {plan.guns}"
    return chance, said


def shields_to_try(snapshot: Snapshot, plan: Plan) -> int:
    """The points of a shielded arc: those of the struck arc, or else all of the target's."""
    target = snapshot.ships[plan.shot.target]
    split = target.shields.split
    return split.at(plan.struck_arc) or split.total or snapshot.rules.points(target.ship_class.shields)


def gun_curves(snapshot: Snapshot, plan: Plan, all_hit: bool) -> GunCurves:
    """The curves for guns like most of the plan's."""
    each, said = (1.0, "every one a hit") if all_hit else commonest_gun(plan)
    points = shields_to_try(snapshot, plan)
    shielded = _curves(MassedGuns(snapshot, plan, points, each)) if points else None
    return GunCurves(plan, said, shielded, _curves(MassedGuns(snapshot, plan, 0, each)))
