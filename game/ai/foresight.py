"""Looking ahead: how the enemies yet to move would answer a course, and where it leaves the ship next round."""

import math
from collections.abc import Sequence

from game.ai.outlook import Contact, Outlook
from game.ai.poses import ARC_AT, Pose, off_the_bow, pose_of, sight, spaced
from game.ai.situation import Foe, Stand, Unit
from game.battle.courses import turn_limit
from game.rules import movement
from game.rules.movement import FIRING, Stance

# What an enemy is taken to count its own risk for, against the harm that it can do.
_ENEMYS_CAUTION = 0.7


def _onward(unit: Unit, pose: Pose, turns: int, speeds: int) -> list[Pose]:
    """A spread of the moves that a ship could make from a pose."""
    ship = unit.ship
    if ship.held or ship.frozen:
        return [pose.flown(0, 0 if ship.held else min(pose.speed, ship.top_speed))]
    limit = turn_limit(ship, Stance.STEADY)
    allowed = movement.speeds_allowed(pose.speed, ship.top_speed, ship.ship_class.space, ship.ship_class.scale)
    slowest = min(max(1, allowed[0]), allowed[-1])
    return [
        pose.flown(turn, speed)
        for speed in spaced(slowest, allowed[-1], speeds)
        for turn in spaced(-limit, limit, turns)
    ]


class Foresight:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._replies = {foe: self._stands(foe) for foe in outlook.foes if foe.answers and self._matters(foe, 1)}
        self._later: dict[Pose, float] = {}
        self._rivals = [foe for foe in outlook.foes if self._matters(foe, 2)][:2]

    def _matters(self, foe: Foe, rounds: int) -> bool:
        """Whether either could be in the other's range so soon."""
        own, unit = self._outlook.own, foe.unit
        gap = math.dist(own.ship.position, unit.ship.position) - rounds * (2 * own.ship.top_speed + unit.ship.top_speed)
        return gap < max(own.profile.reach, unit.profile.reach)

    def _stands(self, foe: Foe) -> list[Stand]:
        unit = foe.unit
        poses = _onward(unit, pose_of(unit.ship), 3 if unit.ship.capital else 7, 2 if unit.ship.capital else 3)
        return [Stand(pose, Stance.STEADY, self._likely_cover(unit, pose), foe.allies_around(pose)) for pose in poses]

    def _likely_cover(self, unit: Unit, pose: Pose) -> list[float]:
        """For each arc that the mover might strike: the enemy shields it unless more of our fleet is elsewhere."""
        weights = [0.0] * 4
        for friend in self._outlook.friends:
            if friend.stance in FIRING and math.dist(friend.pose.point, pose.point) <= friend.profile.reach:
                weights[ARC_AT[int(off_the_bow(pose, friend.pose.point) % 360)]] += friend.worth
        most, own = max(weights), self._outlook.own.worth
        shielded = [min(1.0, max(0.0, 0.5 + (weight + own - most) / own)) for weight in weights]
        return [old + unit.nimbleness * (new - old) for old, new in zip(unit.cover, shielded, strict=True)]

    def answered(self, pose: Pose, stance: Stance, contacts: Sequence[Contact]) -> list[Contact]:
        """Each enemy yet to move makes the move that is worst for this ship."""
        return [
            self._reply(foe, pose, stance) if foe in self._replies else (foe, stand, seen)
            for foe, stand, seen in contacts
        ]

    def _reply(self, foe: Foe, pose: Pose, stance: Stance) -> Contact:
        own, unit = self._outlook.own, foe.unit
        ships = unit.massed
        care = _ENEMYS_CAUTION * unit.worth
        worst, chosen = -math.inf, None
        for stand in self._replies[foe]:
            seen = apart, ours, theirs, out, back, covered = sight(pose, stand.pose, foe.speed_counts, foe.circles)
            for its_stance in (Stance.STEADY, Stance.EVASIVE) if stand.pose.speed else (Stance.STEADY,):
                bare, shielded = foe.back.harm(apart, theirs, back, pose.speed, covered, its_stance, stance, ships)
                gain = (bare + shielded) / 2 * own.worth
                bare, shielded = foe.out.harm(
                    apart, ours, out, stand.pose.speed, covered, stance, its_stance, stand.allies[theirs]
                )
                risk = (bare + (shielded - bare) * stand.cover[theirs]) * care
                if gain - risk > worst:
                    worst, chosen = gain - risk, (stand, its_stance, seen)
                if not risk:
                    break
        assert chosen
        stand, its_stance, seen = chosen
        return foe, stand._replace(stance=its_stance), seen

    def next_round(self, pose: Pose) -> float:
        """The mean of moving first and moving last against each of the nearest enemies."""
        if pose not in self._later:
            own = self._outlook.own
            ours = _onward(own, pose, 3 if own.ship.capital else 5, 2)
            worths = [self._duel(ours, foe, foe.stand) for foe in self._rivals]
            self._later[pose] = sum(worths) / len(worths) if worths else 0.0
        return self._later[pose]

    def _duel(self, poses: Sequence[Pose], foe: Foe, stand: Stand) -> float:
        own, unit = self._outlook.own, foe.unit
        ships, allies = unit.massed, max(stand.allies)
        care = self._outlook.purpose.caution * own.worth * min(1.0, foe.attention * len(self._outlook.foes))
        stance = Stance.EVASIVE
        table: list[list[float]] = []
        for theirs in _onward(unit, stand.pose, 3 if unit.ship.capital else 5, 2):
            row = []
            for pose in poses:
                apart, our_arc, their_arc, out, back, covered = sight(pose, theirs, foe.speed_counts, foe.circles)
                given = foe.out.harm(apart, our_arc, out, theirs.speed, covered, stance, stance, allies)
                taken = foe.back.harm(apart, their_arc, back, pose.speed, covered, stance, stance, ships)
                row.append((given[0] + given[1]) * unit.worth - (taken[0] + taken[1]) * care)
            table.append(row)
        moving_last = min([max(row) for row in table])
        moving_first = max([min([row[place] for row in table]) for place in range(len(poses))])
        # Each entry is the sum of a bare arc and a shielded one.
        return (moving_last + moving_first) / 4
