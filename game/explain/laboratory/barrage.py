"""One shot of the bench, to be fired under any rule set and by any number of guns."""

from enum import IntEnum
from typing import NamedTuple

from game.battle.orders import Refused
from game.battle.planning import plan_shot
from game.battle.snapshot import Snapshot
from game.explain.laboratory.experiment import Experiment
from game.explain.laboratory.gun_curves import MOST_GUNS, MassedGuns, commonest_gun, shields_to_try
from game.rules.damage import BAND_OUTCOMES, ION_OUTCOMES, Outcome
from game.rules.distributions import uncertain
from game.rules.odds import Odds
from game.rules.plan import Shot
from game.rules.rule_set import RuleSet


class LeastHarm(IntEnum):
    """The least that a shot must do in order to count."""

    ANY = 1
    PAST_SHIELDS = 2
    LIGHT = 3
    HEAVY = 4
    SEVERE = 5
    DESTROYED = 6


HARM_WORDS = {
    LeastHarm.ANY: "do anything",
    LeastHarm.PAST_SHIELDS: "get past the shields",
    LeastHarm.LIGHT: "do light damage or worse",
    LeastHarm.HEAVY: "do heavy damage or worse",
    LeastHarm.SEVERE: "do severe damage or worse",
    LeastHarm.DESTROYED: "destroy it",
}
_HARM_OF = {Outcome.NONE: 0, Outcome.SHIELDS: LeastHarm.ANY, Outcome.GUNS: LeastHarm.LIGHT}
_HARM_OF |= dict(zip(BAND_OUTCOMES, list(LeastHarm)[1:], strict=True))
_HARM_OF |= dict.fromkeys((*ION_OUTCOMES, Outcome.HELD), LeastHarm.PAST_SHIELDS)


def chance_of_harm(odds: Odds, harm: LeastHarm) -> float:
    """The chance of this harm or worse."""
    enough = [chance for outcome, chance in odds.items() if _HARM_OF[outcome] >= harm]
    if not enough:
        return 0.0
    return 1.0 if len(enough) == len(odds) else uncertain(sum(enough))


class Barrage(NamedTuple):
    """Guns like those of a shot, fired at its target."""

    snapshot: Snapshot
    shot: Shot
    all_hit: bool
    shielded: bool

    def under(self, rules: RuleSet) -> MassedGuns:
        """The guns under these rules. Raises `Refused` if the rules do not allow the shot's aim."""
        experiment = Experiment(self.snapshot, self.shot)
        experiment.set_rules(rules)
        snapshot = experiment.snapshot
        try:
            plan = plan_shot(snapshot, self.shot)
        except Refused:
            # Where guns fire singly, one of them stands for all.
            plan = plan_shot(snapshot, self.shot._replace(attackers=self.shot.attackers[:1], guns=None))
        each = 1.0 if self.all_hit else commonest_gun(plan)[0]
        return MassedGuns(snapshot, plan, shields_to_try(snapshot, plan) if self.shielded else 0, each)

    def unaimed(self) -> "Barrage":
        shot = self.shot
        return self._replace(shot=Shot(shot.attackers, shot.target, shot.battery, shot.guns))


class SetCurve(NamedTuple):
    """What 1 to 60 guns of a barrage do under one rule set."""

    gunnery: MassedGuns
    odds: list[Odds]  # beginning with one gun
    why_unaimed: str  # if the set refused the shot's aim, so that these are the odds of a plain shot

    @property
    def rules(self) -> RuleSet:
        return self.gunnery.snapshot.rules


def set_curve(barrage: Barrage, rules: RuleSet) -> SetCurve:
    why_unaimed = ""
    try:
        gunnery = barrage.under(rules)
    except Refused as refused:
        gunnery = barrage.unaimed().under(rules)
        why_unaimed = refused.reason
    return SetCurve(gunnery, gunnery.series(rules.damage, range(1, MOST_GUNS + 1)), why_unaimed)


def set_curves(barrage: Barrage, sets: tuple[RuleSet, ...]) -> list[SetCurve] | str:
    """A curve for each set, or the reason why one of them allows no such shot at all."""
    try:
        return [set_curve(barrage, rules) for rules in sets]
    except Refused as refused:
        return refused.reason
