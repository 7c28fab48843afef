"""Why one course is better than another, in words. A percentage is exact for the case that it names."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.ai.choices import way_out
from game.ai.coach.weighing import Weighing, WorthPart
from game.ai.errands import Task
from game.ai.prizes import prize_in, taking_range
from game.battle.course import Course, Jump
from game.battle.courses import flown_into, leaves_map
from game.battle.planning import meets_shields
from game.battle.score import ground_in_play
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steering import nearest_course
from game.content.specs import Goal
from game.explain.score_words import ground_name
from game.explain.words import count, percent
from game.rules.damage import Outcome
from game.rules.movement import Stance
from game.rules.plan import Plan
from game.rules.strain import strain_after
from game.rules.terrain import TerrainKind
from game.tactics.forecast import Forecast, after_courses, best_chance, worst_threat

# A second reason is given if it counts for this share of the first.
_WORTH_TELLING = 0.6
# Two chances are set side by side only if they differ by this much, since they are shown in whole per cent.
TELLING_GAP = 0.01
# Each of these pairs would tell of the same volley, or the same ground.
_TOLD_ALIKE = ({WorthPart.SHIELDS, WorthPart.THREAT}, {WorthPart.GROUND, WorthPart.LATER_GROUND})


class CourseProspect(NamedTuple):
    """Where a course leaves a ship if the enemies that have yet to move fly straight on, steady."""

    course: Course
    snapshot: Snapshot
    shot: Forecast | None
    threat: Forecast | None

    @property
    def ship(self) -> Ship:
        return self.snapshot.ships[self.course.ship]


def flying_straight_on(snapshot: Snapshot, ships: Sequence[Ship]) -> list[Course]:
    return [nearest_course(snapshot, ship, 0, ship.velocity.speed, Stance.STEADY) for ship in ships]


def outlook_of(snapshot: Snapshot, course: Course, plot: Sequence[Course]) -> CourseProspect:
    """The prospect of one course, with the side's other ships flying as in `plot`."""
    waiting = [enemy for enemy in snapshot.enemies(snapshot.ships[course.ship].side) if not enemy.helm.moved]
    holding = flying_straight_on(snapshot, waiting)
    after = after_courses(snapshot, [course, *(each for each in plot if each.ship != course.ship), *holding])
    ship = after.ships[course.ship]
    return CourseProspect(course, after, best_chance(after, ship), worst_threat(after, ship))


def chance_of_harm(forecast: Forecast | None) -> float:
    """The chance that a volley does more than drain shields."""
    odds = forecast.odds if forecast else {}
    return min(1.0, sum(chance for outcome, chance in odds.items() if outcome not in (Outcome.NONE, Outcome.SHIELDS)))


def reason_to_jump(snapshot: Snapshot, course: Course) -> str:
    """Why a course has a jump. It is empty for one that has none, or whose ship is sent to escape."""
    ship = snapshot.ships[course.ship]
    objective = snapshot.map.sides[ship.side].objective
    if course.jump is None or (objective and objective.goal is Goal.ESCAPE):
        return ""
    if course.jump is Jump.PLOT:
        return "The jump is only a way out, should its damage grow worse."
    return "It is beaten, and is better away than lost."


def reason_between(weighing: Weighing, better: CourseProspect, other: CourseProspect, instead: str) -> str:
    """Why one course beats another, which `instead` names, as in "holding course"."""
    ours, theirs = weighing.parts(better.course), weighing.parts(other.course)
    gains = {part: ours[part] - theirs[part] for part in WorthPart}
    first, second, *_ = sorted(gains, key=lambda part: -gains[part])
    telling = _Telling(weighing, better, other, instead)
    tell = {
        WorthPart.SHIELDS: telling.shields,
        WorthPart.THREAT: telling.threat,
        WorthPart.FIRE: telling.fire,
        WorthPart.GROUND: telling.ground,
        WorthPart.PRIZE: telling.prize,
        WorthPart.STRAIN: telling.strain,
        WorthPart.HAZARD: telling.hazard,
        WorthPart.LATER_GROUND: telling.later_ground,
        WorthPart.LATER_FIRE: telling.later_fire,
        WorthPart.ARRIVALS: telling.arrivals,
        WorthPart.ERRAND: telling.errand,
    }
    also = gains[second] > _WORTH_TELLING * gains[first] and {first, second} not in _TOLD_ALIKE
    return f"{tell[first]()} {tell[second]()}" if also else tell[first]()


class _Telling:
    """A sentence for each part of a course's worth."""

    def __init__(self, weighing: Weighing, better: CourseProspect, other: CourseProspect, instead: str) -> None:
        self._weighing = weighing
        self._snapshot = weighing.snapshot
        self._better = better
        self._other = other
        self._instead = instead
        self._ship = weighing.snapshot.ships[better.course.ship]
        unmoved = any(not enemy.helm.moved for enemy in self._snapshot.enemies(self._ship.side))
        self._assuming = ", if the enemy flies straight on" if unmoved else ""

    def _name(self, ship: int) -> str:
        return self._snapshot.ships[ship].name

    def _against(self, chance: float, other_chance: float) -> str:
        assuming = self._assuming
        self._assuming = ""  # once is enough
        return f"{percent(chance, 0)}, against {percent(other_chance, 0)} {self._instead}{assuming}"

    def _risk(self) -> str | None:
        """The exact figures of a lesser threat, where the plain case bears them out."""
        risk = chance_of_harm(self._better.threat)
        other_risk = chance_of_harm(self._other.threat)
        if risk > other_risk - TELLING_GAP:
            return None
        return f"the worst volley’s chance of harm is {self._against(risk, other_risk)}"

    def shields(self) -> str:
        threat = self._other.threat
        risk = self._risk()
        if threat is None or risk is None:
            return "Its shields face where the enemy is likeliest to be."
        arc = threat.plan.struck_arc
        attacker = self._name(threat.plan.shot.attackers[0])
        split = self._other.course.split or self._ship.shields.split
        state = "thinly shielded" if split.at(arc) else "bare"
        return f"It does not leave its {arc} arc {state} to {attacker}: {risk}."

    def threat(self) -> str:
        threat = self._other.threat
        risk = self._risk()
        if threat is None or risk is None:
            return "It is harder to harm from where the enemy is likeliest to be."
        return f"It is safer from {self._name(threat.plan.shot.attackers[0])}: {risk}."

    def fire(self) -> str:
        shot = self._better.shot
        other_chance = chance_of_harm(self._other.shot)
        if shot is None or chance_of_harm(shot) < other_chance + TELLING_GAP:
            return "It has the better shots at where the enemy is likeliest to be."
        target = self._better.snapshot.ships[shot.plan.shot.target]
        arc = shot.plan.struck_arc
        bare = "bare " if at_a_bare_arc(shot.plan, target) else ""
        chances = self._against(chance_of_harm(shot), other_chance)
        bears = f"Its {shot.plan.shot.battery} bears on the {bare}{arc} arc of {target.name}"
        return f"{bears}: the chance of harm is {chances}."

    def ground(self) -> str:
        grounds = ground_in_play(self._snapshot.map, self._snapshot.rules)
        ground = min(grounds, key=lambda each: math.dist(each.position, self._better.ship.position) - each.radius)
        return f"It ends in {ground_name(ground)} able to fire, toward {count(ground.points, 'point')} a round."

    def prize(self) -> str:
        stakes = self._weighing.stakes
        ship = self._ship
        enemies = self._snapshot.enemies(self._ship.side)
        prize = max(enemies, key=lambda enemy: prize_in(stakes, ship, enemy))
        if prize_in(stakes, ship, prize):
            return f"It closes to take {prize.name}, which needs {taking_range(self._snapshot, prize):g} units or less."
        return f"It keeps more than {taking_range(self._snapshot, ship):g} units from those that could take it."

    def strain(self) -> str:
        points = self._ship.strain.points
        limit = self._snapshot.rules.strain_limit
        ours, theirs = (strain_after(points, each.course.stance, limit) for each in (self._better, self._other))
        return f"It saves its dodge for later: strain {ours}, against {theirs} {self._instead}."

    def hazard(self) -> str:
        course = self._other.course
        if leaves_map(self._snapshot, self._ship, course):
            return "It stays on the map."
        if flown_into(self._snapshot, self._ship, course, TerrainKind.ASTEROIDS):
            return "It runs less risk from the asteroids."
        if not course.speed:
            return "It keeps way on."
        return "It keeps room to turn clear of the edge, and of any planet."

    def later_ground(self) -> str:
        ground = self._weighing.errand(self._ship.id).ground
        if ground is None:
            return self.errand()
        worth = f"{ground_name(ground)}, which scores {count(ground.points, 'point')} a round"
        if ground.contains(self._better.ship.position):
            return f"It is better placed, over the next rounds, to stay in {worth}."
        if ground.contains(self._ship.position):
            return f"It can turn back sooner to {worth}."
        return f"It makes for {worth}."

    def later_fire(self) -> str:
        return "It leads to a better firing position in the next round or two."

    def arrivals(self) -> str:
        return "It keeps further from where the enemy is about to arrive."

    def errand(self) -> str:
        stakes = self._weighing.stakes
        errand = self._weighing.errand(self._ship.id)
        if edge := way_out(stakes, self._ship):
            return f"It makes for the {edge} edge, which is your objective."
        if errand.quarry is None:
            why = "your objective depends on it" if stakes.naming(self._ship.side, self._ship) else "it cannot fight"
            return f"It keeps away from the enemy, since {why}."
        if errand.task is Task.RETURN:
            return f"It makes for {errand.quarry.name}, to land in its hangar."
        if errand.task is Task.TAKE:
            return f"It can reach {errand.quarry.name} sooner, to take it as a prize."
        if stakes.naming(self._ship.side, errand.quarry):
            return f"It can come round sooner on {errand.quarry.name}, which is your objective."
        return f"It can bring its best guns to bear on {errand.quarry.name} sooner."


def at_a_bare_arc(plan: Plan, target: Ship) -> bool:
    """Whether a volley slips past shields that are elsewhere."""
    has_shields = target.shields.split.total > 0 and meets_shields(plan.defence.kind, target.rules)
    return has_shields and not target.shields_facing(plan.struck_arc)
