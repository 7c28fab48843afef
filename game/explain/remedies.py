"""The changes that would give a ship a shot worth taking.

Each is tried by the real rules on a copy of the battle, so no advice is given that they would not reward.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.battle.attack import range_against
from game.battle.components import Position, Velocity
from game.battle.ship import Ship
from game.battle.sighting import speed_case
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.geometry import ARC_BEARING, ARCS, Arc, ahead, bearing, distance, rounded
from game.rules.movement import Stance
from game.rules.plan import Plan
from game.tactics.best_shots import best, best_shot, options_of

_COMPANIES_TRIED = (2, 5)
# How far inside a range band's limit a ship is put, so that rounding cannot leave it outside.
_INSIDE_THE_BAND = 0.1


class Remedy(NamedTuple):
    """What a ship would do differently. A field that has its default is left as it is."""

    turn_guns: Arc | None = None  # bring the guns of this arc to bear
    close_to: int | None = None
    strike: Arc | None = None  # this arc of the target
    fly_steady: bool = False
    target_steady: bool = False
    follow: bool = False  # take the target's course, and its speed or as near to that as can be
    ships: int = 1  # like this one, combining their fire


def _guns_in(ship: Ship, arc: Arc) -> int:
    return sum(len(battery.bearing[arc]) for battery in ship.ship_class.batteries)


def _best_armed_arc(ship: Ship) -> Arc:
    return max(ARCS, key=lambda arc: _guns_in(ship, arc))


def _growing(snapshot: Snapshot, ship: Ship, target: Ship) -> Iterator[Remedy]:
    """Remedies that the ship is able to carry out, each asking more of it than the last."""
    remedy = Remedy()
    can_fly = ship.top_speed > 0 and not ship.held
    armed = _best_armed_arc(ship)
    if not ship.held and _guns_in(ship, armed) > _guns_in(ship, ship.arc_toward(target.position)):
        yield (remedy := remedy._replace(turn_guns=armed))
    if can_fly:
        ranges = [range_against(battery, target.ship_class, ship.rules) for battery in ship.ship_class.batteries]
        limits = {limit for bands in ranges for limit in bands if limit}
        apart = distance(ship.position, target.position)
        for limit in sorted((limit for limit in limits if limit < apart), reverse=True):
            yield (remedy := remedy._replace(close_to=limit))
        split = target.shields.split
        weakest = min(ARCS, key=split.at)
        if split.at(weakest) < split.at(target.arc_toward(ship.position)):
            yield (remedy := remedy._replace(strike=weakest))
    if ship.helm.stance is Stance.EVASIVE:
        yield (remedy := remedy._replace(fly_steady=True))
    if target.evading:
        yield (remedy := remedy._replace(target_steady=True))
    speed = speed_case(ship, target)
    if can_fly and speed and speed.modifier:
        yield remedy._replace(follow=True)
    for ships in _COMPANIES_TRIED:
        yield remedy._replace(ships=ships)


def _placed(ship: Ship, target: Ship, remedy: Remedy) -> Ship:
    """The ship where a remedy puts it, on the course that the remedy gives it."""
    toward = bearing(ship.position, target.position)
    # Unless it is told to turn other guns, a ship keeps the target off the same part of its bow.
    off_the_bow = ARC_BEARING[remedy.turn_guns] if remedy.turn_guns else toward - ship.velocity.heading
    if remedy.strike:
        toward = target.velocity.heading + ARC_BEARING[remedy.strike] + 180
    elif remedy.follow and target.velocity.speed:
        toward = target.velocity.heading + off_the_bow
    velocity = Velocity(round(toward - off_the_bow) % 360, ship.velocity.speed)
    if remedy.follow:
        heading = target.velocity.heading if target.velocity.speed else velocity.heading
        velocity = Velocity(heading, min(target.velocity.speed, ship.top_speed))
    apart = remedy.close_to - _INSIDE_THE_BAND if remedy.close_to else distance(ship.position, target.position)
    position = Position(*rounded(ahead(target.position, toward + 180, apart)))
    return ship._replace(position=position, velocity=velocity)


def _steadied(ship: Ship) -> Ship:
    return ship._replace(helm=ship.helm._replace(stance=Stance.STEADY, dodge=None))


def shot_after(snapshot: Snapshot, ship: Ship, target: Ship, remedy: Remedy) -> Plan | None:
    """The ship's best shot at the target once a remedy is carried out, if that shot is worth taking."""
    ship = _placed(_steadied(ship) if remedy.fly_steady else ship, target, remedy)
    target = _steadied(target) if remedy.target_steady else target
    snapshot = snapshot.with_ship(ship).with_ship(target)
    if remedy.ships == 1:
        option = best_shot(snapshot, ship, [target])
    else:
        ids = range(len(snapshot.ships), len(snapshot.ships) + remedy.ships)
        company = [ship._replace(identity=ship.identity._replace(id=new_id, group="company")) for new_id in ids]
        snapshot = snapshot._replace(ships=(*snapshot.ships, *company))
        option = best(options_of(snapshot, company[0], [target], company))
    return option.plan if option and option.worth_taking else None


def least_remedy(snapshot: Snapshot, ship: Ship, target: Ship) -> tuple[Remedy, Plan] | None:
    """The first remedy that works, less every part that it works without, and the shot that it gives."""
    for remedy in _growing(snapshot, ship, target):
        if plan := shot_after(snapshot, ship, target, remedy):
            break
    else:
        return None
    for field, unchanged in Remedy._field_defaults.items():
        simpler = remedy._replace(**{field: unchanged})
        if simpler != remedy and (simpler_plan := shot_after(snapshot, ship, target, simpler)):
            remedy = simpler
            plan = simpler_plan
    return remedy, plan


def _following(ship: Ship, target: Ship) -> str:
    if not target.velocity.speed:
        return "come to rest"
    if target.velocity.speed > ship.top_speed:
        return "follow its course at top speed"
    return "match its course and speed"


def remedy_in_words(remedy: Remedy, plan: Plan, ship: Ship, target: Ship) -> str:
    """Every part of a remedy, as in "close to 15 and strike its unshielded back arc"."""
    parts = []
    if remedy.turn_guns:
        parts.append(f"bring its {remedy.turn_guns} guns to bear")
    if remedy.close_to:
        parts.append(f"close to under {remedy.close_to}")
    if remedy.strike:
        shielding = "weaker" if target.shields.split.at(remedy.strike) else "unshielded"
        parts.append(f"strike the {shielding} {remedy.strike} arc")
    if remedy.fly_steady:
        parts.append("stop evading")
    if remedy.follow:
        parts.append(_following(ship, target))
    if remedy.ships > 1:
        parts.append(f"combine the fire of {remedy.ships} such ships")
    if remedy.target_steady:
        parts.append("fire when it is not evading")
    return words.listed(parts) + (", then go for a vital location" if plan.shot.vital else "")
