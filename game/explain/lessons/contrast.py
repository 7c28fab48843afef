"""One shot by the book and by a lesson's own rules, to set side by side."""

import math
from typing import NamedTuple

from game.battle.orders import Refused
from game.battle.planning import gun_by_gun, plan_shot
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.damage import Outcome
from game.rules.distributions import uncertain
from game.rules.odds import Odds, chance_of_effect, hit_odds, kill_chance, outcome_odds
from game.rules.plan import Plan, Shot
from game.rules.rule_set import BOOK, NAMED_SETS, RuleSet

Volleys = tuple[tuple[int, Plan], ...]  # how many volleys are fired by each plan

_HARDLY = 0.001


class Chances(NamedTuple):
    """The three chances by which two rule sets are compared."""

    hit: float  # of the average gun
    harm: float
    kill: float


class Case(NamedTuple):
    """What some guns do under one rule set. If they cannot fire there are no `volleys`, and `refusal` says why."""

    snapshot: Snapshot
    volleys: Volleys
    refusal: str = ""

    @property
    def title(self) -> str:
        rules = self.snapshot.rules
        if rules == BOOK:
            return "By the book"
        return "By the house rules" if rules == NAMED_SETS[rules.set] else _amended(rules)

    @property
    def plan(self) -> Plan:
        """The plan of the first volley."""
        _, plan = self.volleys[0]
        return plan

    @property
    def shots(self) -> int:
        return sum(count for count, _ in self.volleys)

    @property
    def guns(self) -> int:
        return sum(count * plan.guns for count, plan in self.volleys)

    @property
    def hits_expected(self) -> float:
        return sum(count * hits * chance for count, plan in self.volleys for hits, chance in enumerate(hit_odds(plan)))

    @property
    def _as_one(self) -> Plan:
        """A plan with the attacks of every volley, for figures that span them."""
        return self.plan._replace(attacks=tuple(attack for _, plan in self.volleys for attack in plan.attacks))

    @property
    def difficulty(self) -> str:
        return words.difficulties(self._as_one)

    @property
    def hit_chance(self) -> str:
        return words.hit_chance_in_words(self._as_one)

    @property
    def odds(self) -> Odds:
        """The worst outcome of all the volleys, each judged against the target as it stands."""
        if self.shots == 1:
            return outcome_odds(self.plan)
        each = [(count, outcome_odds(plan)) for count, plan in self.volleys]
        worst: dict[Outcome, float] = {}
        milder = 0.0
        for outcome in (outcome for outcome in Outcome if any(outcome in odds for _, odds in each)):
            so_far = (*worst, outcome)
            no_worse = math.prod(sum(odds.get(one, 0) for one in so_far) ** count for count, odds in each)
            worst[outcome] = uncertain(no_worse - milder)
            milder = no_worse
        return worst if len(worst) > 1 else dict.fromkeys(worst, 1.0)

    @property
    def chances(self) -> Chances:
        """The chances to hit, to harm and to kill. A kill is by one volley alone, and not by several between them."""
        kills = [(count, kill_chance(plan)) for count, plan in self.volleys]
        _, kill = kills[0]
        if self.shots > 1 and any(chance for _, chance in kills):
            kill = uncertain(1 - math.prod((1 - chance) ** count for count, chance in kills))
        return Chances(self.hits_expected / self.guns, chance_of_effect(self.odds), kill)

    @property
    def harm_chance(self) -> str:
        return words.percent(self.chances.harm)

    @property
    def kill_chance(self) -> str:
        return words.percent(self.chances.kill)


class Contrast(NamedTuple):
    """One shot by the book and by the lesson's own rules."""

    book: Case
    house: Case

    @property
    def telling_figure(self) -> int | None:
        """The place, among `Chances`, of the one in which the two differ most. None if they hardly differ."""
        if not (self.book.volleys and self.house.volleys):
            return None
        gaps = [abs(ours - theirs) for ours, theirs in zip(self.house.chances, self.book.chances, strict=True)]
        return gaps.index(max(gaps)) if max(gaps) > _HARDLY else None


def _amended(rules: RuleSet) -> str:
    return f"By {rules.name}" if rules.saved_as else "By the amended rules"


def contrast(snapshot: Snapshot, shot: Shot) -> Contrast:
    """The shot as it is asked for, and the same guns by the book, where they fire one by one and cannot aim."""
    try:
        plan = plan_shot(snapshot, shot)
    except Refused as refused:
        return Contrast(_by_the_book(snapshot, shot), Case(snapshot, (), refused.reason))
    same_guns = shot._replace(guns=1) if plan.singly else shot
    return Contrast(_by_the_book(snapshot, same_guns), Case(snapshot, ((1, plan),)))


def _by_the_book(snapshot: Snapshot, shot: Shot) -> Case:
    snapshot = snapshot.under(BOOK)
    volleys: list[tuple[int, Plan]] = []
    refusal = ""
    for attacker in shot.attackers:
        gunner = shot.gunner if attacker == shot.attackers[0] else ""
        try:
            first = plan_shot(snapshot, Shot((attacker,), shot.target, shot.battery, gunner=gunner))
        except Refused as refused:
            refusal = refused.reason
            continue
        left = shot.guns or first.attacks[0].available
        for guns, plan in gun_by_gun(snapshot, first):
            if left > 0:
                volleys.append((min(guns, left), plan))
            left -= guns
    return Case(snapshot, tuple(volleys), "" if volleys else refusal)
