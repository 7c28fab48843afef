"""The admiral: the captain's best moves, weighed again for the enemy's replies, the next round and the fleet."""

from collections.abc import Sequence

from game.ai.captain import Style, finished, ranked_choices
from game.ai.fire_plan import next_volley
from game.ai.firing import Gunner
from game.ai.fleet_plan import Candidate, Exposure, FleetPlan, Mover
from game.ai.foresight import Foresight
from game.ai.outlook import Outlook
from game.ai.situation import Situation
from game.ai.stakes import Stakes
from game.battle.courses import split_chance
from game.battle.orders import Course, EndTurn, Fire, Move
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import ARCS
from game.rules.movement import Stance
from game.rules.shields import Split, spread

STYLE = Style(caution=2.0, first_strike=1.0, replies=0.7, next_round=0.3, x=0.5, y=0.6)
_FINALISTS = 2


class _Staff:
    """Works up one ship's candidates."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self._foresight, self._style = outlook, Foresight(outlook), outlook.style

    def candidates(self) -> list[Candidate]:
        """The best few in each stance, the best first."""
        choices, kept = ranked_choices(self.outlook), []
        for stance in Stance:
            courses = [choice.course for choice in choices if choice.course.stance is stance][: self._style.shortlist]
            kept += sorted(map(self.answered, courses), key=lambda each: -each[0])[
                : 1 if stance is Stance.FLAT_OUT else _FINALISTS
            ]
        return [self.looked_on(candidate) for _, candidate in sorted(kept, key=lambda each: -each[0])]

    def answered(self, course: Course, split: Split | None = None) -> tuple[float, Candidate]:
        """With its worth to this ship alone. Without a split, the shields go where they do most good."""
        outlook, own, trust = self.outlook, self.outlook.own, self._style.replies
        pose = outlook.start.flown(course.turn, course.speed)
        usual, worst = outlook.contacts(pose), self._foresight.answered(pose, course.stance)
        exchanges = [
            outlook.exchange(course.speed, course.stance, each, outlook.massed(each)) for each in (usual, worst)
        ]
        arc = exchanges[1].arc
        if split is None:
            cover = own.cover_after(spread(1, [ARCS[arc]]), own.nimbleness)
        else:
            cover = own.cover_after(split, split_chance(own.ship, split, outlook.snapshot.options))
        exposure: Exposure = {}
        given = net = 0.0
        for weight, exchange in zip((1 - trust, trust), exchanges, strict=True):
            given += weight * exchange.given
            net += weight * outlook.net(exchange)
            for enemy, struck, bare, shielded, ours in exchange.threats:
                # An enemy that has moved fires after us, if it is still able to.
                able = max(0.0, 1 - ours * own.massed * self._style.y) if enemy.ship.helm.moved else 1.0
                harm = (bare + (shielded - bare) * cover[struck]) * own.worth
                exposure[enemy] = exposure.get(enemy, 0.0) + weight * able * harm
        beside = outlook.apart_from_fire(course, pose) - (1e-5 if course.stance is not Stance.STEADY else 0)
        return net + beside, Candidate(course, arc, given, exposure, beside)

    def looked_on(self, candidate: Candidate) -> Candidate:
        if not self._style.next_round:
            return candidate
        pose = self.outlook.start.flown(candidate.course.turn, candidate.course.speed)
        return candidate._replace(beside=candidate.beside + self._style.next_round * self._foresight.next_round(pose))


def move(snapshot: Snapshot, ships: Sequence[Ship], style=None) -> Move:
    style = style or STYLE
    situation, outlooks, movers = Situation(snapshot, ships[0].side), [], []
    for ship in ships:
        outlooks.append(outlook := Outlook(situation, ship, style))
        candidates = _Staff(outlook).candidates()
        movers.append(Mover(outlook.own, outlook.purpose.caution, candidates))
        # Those that follow count on its guns, unless the plan itself says otherwise.
        situation.commit(candidates[0].course._replace(stance=Stance.STEADY))
    plan = FleetPlan(situation, movers, style).best()
    return Move(tuple(finished(outlook, each.course, each.arc) for outlook, each in zip(outlooks, plan, strict=True)))


def worth_of_move(snapshot: Snapshot, move: Move) -> float:
    """By the measure that the admiral chooses by."""
    situation, movers = Situation(snapshot, snapshot.ships[move.courses[0].ship].side), []
    for course in move.courses:
        situation.commit(course._replace(stance=Stance.STEADY))
    for course in move.courses:
        ship = snapshot.ships[course.ship]
        staff = _Staff(Outlook(situation, ship, STYLE))
        _, candidate = staff.answered(course, course.split or ship.shields.split)
        movers.append(Mover(staff.outlook.own, staff.outlook.purpose.caution, [staff.looked_on(candidate)]))
    return FleetPlan(situation, movers, STYLE).worth([mover.candidates[0] for mover in movers])


def fire(snapshot: Snapshot, ships: Sequence[Ship]) -> Fire | EndTurn:
    return next_volley(Gunner(Stakes(snapshot), ships)) or EndTurn()
