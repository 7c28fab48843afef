"""Choosing a group's moves together, since each enemy fires only at whichever of our ships is the most exposed."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ai.duels import duel
from game.ai.poses import sight
from game.ai.situation import Situation, Unit
from game.battle.orders import Course
from game.rules.movement import FIRING, Stance

Exposure = dict[Unit, float]  # what each enemy could do to one ship, in shares of our fleet's value


class Candidate(NamedTuple):
    """One ship's move, after the enemy's replies."""

    course: Course
    arc: int  # for its shields
    given: float
    exposure: Exposure
    beside: float  # all that it is worth but for this round's fire


class Mover(NamedTuple):
    unit: Unit
    caution: float
    candidates: Sequence[Candidate]


class FleetPlan:
    def __init__(self, situation: Situation, movers: Sequence[Mover], style) -> None:
        self._movers, self._style = movers, style
        enemies = dict.fromkeys(enemy for mover in movers for each in mover.candidates for enemy in each.exposure)
        moving = [mover.unit for mover in movers]
        friends = [friend for friend in situation.friends_of(moving[0].ship) if friend not in moving]
        self._elsewhere = {enemy: [self._exposure(situation, friend, enemy) for friend in friends] for enemy in enemies}

    def _exposure(self, situation: Situation, friend: Unit, enemy: Unit) -> float:
        """Of a ship outside the plan. One that has yet to move may still get out of the way."""
        speed_counts = situation.snapshot.options.relative_speed and friend.ship.capital is enemy.ship.capital
        apart, theirs, ours, out, _, covered = sight(enemy.pose, friend.pose, speed_counts, ())
        pairing = duel(enemy.profile, friend.profile)
        bare, shielded = pairing.harm(
            apart, theirs, out, friend.pose.speed, covered, enemy.stance, friend.stance, enemy.massed
        )
        if not friend.ship.helm.moved:
            return self._style.x * shielded * friend.worth
        return (bare + (shielded - bare) * friend.cover[ours]) * friend.worth

    def worth(self, plan: Sequence[Candidate]) -> float:
        taken, early = [0.0] * len(plan), [0.0] * len(plan)
        spared = 0.0
        for enemy, elsewhere in self._elsewhere.items():
            harms = [candidate.exposure.get(enemy, 0.0) for candidate in plan]
            # Its fire is shared out, leaning hard toward the best target.
            whole = sum([harm * harm * harm for harm in harms + elsewhere])
            if whole > 1e-18:
                spared += sum([harm**4 for harm in elsewhere]) / whole
                for place, harm in enumerate(harms):
                    taken[place] += harm**4 / whole
                    if not enemy.ship.helm.moved:
                        early[place] += harm**4 / whole
        worth = -spared * self._movers[0].caution
        for place, (mover, candidate) in enumerate(zip(self._movers, plan, strict=True)):
            unit = mover.unit
            silenced = min(1.0, self._style.first_strike * early[place] / unit.worth)
            given = candidate.given * (1 - silenced) * self._turnout(unit, plan)
            worth += given + candidate.beside - mover.caution * min(taken[place], unit.worth * unit.profile.left)
        return worth

    def _turnout(self, unit: Unit, plan: Sequence[Candidate]) -> float:
        """A combined volley loses more than a ship's share when that ship holds its fire."""
        if unit.massed == 1:
            return 1.0
        team = [
            each.course.stance in FIRING
            for mover, each in zip(self._movers, plan, strict=True)
            if mover.unit.team == unit.team
        ]
        return sum(team) / len(team)

    def best(self) -> list[Candidate]:
        """From each stance for the whole group, ships change their minds in turn while that helps."""
        starts = []
        for stance in (Stance.STEADY, Stance.EVASIVE, Stance.FULL_EVASIVE):
            start = [
                next((c for c in m.candidates if c.course.stance is stance), m.candidates[0]) for m in self._movers
            ]
            if start not in starts:
                starts.append(start)
        return max((self._improved(start) for start in starts), key=self.worth)

    def _improved(self, plan: list[Candidate]) -> list[Candidate]:
        for place, mover in enumerate(self._movers):
            plan = max(([*plan[:place], each, *plan[place + 1 :]] for each in mover.candidates), key=self.worth)
        return plan
