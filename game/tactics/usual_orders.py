"""The shields and the jump that a person's courses are given unless they say otherwise."""

from collections.abc import Sequence

from game.battle.components import Helm
from game.battle.course import Course, Jump
from game.battle.courses import check_jump, jumps_in_time
from game.battle.orders import refusal
from game.battle.planning import meets_shields, volley_kind
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import Goal
from game.rules.geometry import Arc
from game.rules.shields import Split, spread
from game.tactics.best_shots import nearest
from game.tactics.charges import needs_a_lift
from game.tactics.forecast import NEAREST, after_courses, with_likely_rolls
from game.tactics.stakes import Stakes
from game.tactics.upkeep import with_upkeep
from game.tactics.volleys import Share, gauged, share_of


def threatened_arc(snapshot: Snapshot, ship: Ship) -> Arc:
    """Where shields are needed most: the arc on which they would stop the most harm, or else the nearest enemy's."""
    enemies = nearest(ship, snapshot.enemies(ship.side), NEAREST)
    arcs = [ship.arc_toward(enemy.position) for enemy in enemies]
    if len(set(arcs)) < 2:
        return arcs[0] if arcs else Arc.FRONT
    bare = with_likely_rolls(snapshot, [ship]).ships[ship.id]
    bare = bare._replace(shields=ship.shields._replace(split=Split()))
    volleys: dict[object, list[Share]] = {}
    for enemy in (each if each.helm.moved else each._replace(helm=Helm()) for each in enemies):
        for place, battery in enumerate(enemy.ship_class.batteries):
            if meets_shields(battery.kind, ship.rules) and (share := share_of(snapshot, enemy, place, bare)):
                key = enemy.identity.group or enemy.id, volley_kind(battery), share.sighting.struck
                volleys.setdefault(key, []).append(share)
    stakes = Stakes(snapshot)
    stopped = dict.fromkeys(arcs, 0.0)
    for shares in volleys.values():
        arc = shares[0].sighting.struck
        shielded = bare._replace(shields=ship.shields._replace(split=spread(ship.shields.split.total, [arc])))
        stopped[arc] += gauged(stakes, shares, bare).harm - gauged(stakes, shares, shielded).harm
    return max(stopped, key=stopped.__getitem__)


def _must_escape(snapshot: Snapshot, ship: Ship) -> bool:
    objective = snapshot.map.sides[ship.side].objective
    return objective is not None and objective.goal is Goal.ESCAPE and ship.name in objective.ships


def _usual_jump(snapshot: Snapshot, ship: Ship) -> Jump | None:
    """A ship that must flee plots its jump. A carrier waits for those who can leave only in its hangar."""
    if refusal(check_jump, ship) is not None or not jumps_in_time(snapshot, ship):
        return None
    if ship.ship_class.hangar and any(needs_a_lift(snapshot, other) for other in snapshot.fleet(ship.side)):
        return Jump.PLOT if ship.hyperdrive.plot is None else None
    if ship.ship_class.hangar and any(needs_a_lift(snapshot, other) for other in snapshot.aboard(ship.id)):
        return Jump.LEAVE
    return Jump.LEAVE if _must_escape(snapshot, ship) and ship.hyperdrive.plot is None else None


def with_usual_upkeep(snapshot: Snapshot, courses: Sequence[Course]) -> list[Course]:
    """The courses with shields toward the greatest threat, the obvious repair, and a jump for a ship that must flee."""
    after = after_courses(snapshot, courses)
    kept = []
    for course in courses:
        ship = after.ships[course.ship]
        course = with_upkeep(snapshot, course, threatened_arc(after, ship) if ship.shields.limit else Arc.FRONT)
        kept.append(course._replace(jump=_usual_jump(snapshot, ship) or course.jump))
    return kept
