"""The choices that change a shot. Each gives a whole new shot, so that the panel keeps no state."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.battle.attack import ready_guns
from game.battle.long_shots import check_not_long_shot
from game.battle.orders import Refused, refusal
from game.battle.planning import battery_place, every_aim, plan_shot
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.plan import Plan, Shot
from game.rules.targeting import Aim, guns_named
from game.tactics.best_shots import best, best_aim, best_shot, group_mates, nearest, partners
from game.tactics.gauges import guns_to_name
from game.tactics.stakes import Stakes
from game.ui.kit.actions import Action
from game.ui.views.cycling import next_after
from game.ui.views.ship_parts import ShipPart, part_aimed_at

OnShotChange = Callable[[Shot], object]
VITALS_SHOWN = 4


class Alternative(NamedTuple):
    shot: Shot
    refused: str | None


def planned(snapshot: Snapshot, shot: Shot) -> Plan | Refused:
    try:
        return plan_shot(snapshot, shot)
    except Refused as refused:
        return refused


def why_too_long(snapshot: Snapshot, shot: Shot) -> Refused | None:
    """Why a shot that can be planned may not be fired. It can still be chosen, so that its odds can be seen."""
    plan = planned(snapshot, shot)
    return None if isinstance(plan, Refused) else refusal(check_not_long_shot, snapshot, plan)


def _alternative(snapshot: Snapshot, shot: Shot) -> Alternative:
    refused = refusal(plan_shot, snapshot, shot)
    return Alternative(shot, None if refused is None else refused.reason)


def shot_at(snapshot: Snapshot, ship: Ship, target: Ship) -> Shot:
    """The best shot at a target or, if there is none, one whose refusal says why. The ship must have a battery."""
    if option := best_shot(snapshot, ship, [target]):
        return option.plan.shot
    # A battery with guns toward the target has the more telling refusal.
    arc, armament = ship.arc_toward(target.position), ship.ship_class.batteries
    place = max(range(len(armament)), key=lambda place: bool(ready_guns(ship, place, arc)))
    return Shot((ship.id,), target.id, armament[place].name)


def retargeted(snapshot: Snapshot, shot: Shot, target: Ship) -> Shot:
    """The leading ship's best shot at another target. A gunner who was to fire alone still does."""
    if shot.gunner:
        return Shot(shot.attackers[:1], target.id, shot.battery, gunner=shot.gunner)
    return shot_at(snapshot, snapshot.ships[shot.attackers[0]], target)


def joinable(snapshot: Snapshot, shot: Shot) -> tuple[int, ...]:
    """The leading ship, and all of its group that can join its volley."""
    ship = snapshot.ships[shot.attackers[0]]
    place = battery_place(ship, shot.battery)
    return partners(snapshot, ship, place, snapshot.ships[shot.target], group_mates(snapshot, ship))


def batteries(snapshot: Snapshot, shot: Shot) -> list[Alternative]:
    """The best shot at this target with each of the leading ship's batteries."""
    found = []
    for battery in snapshot.ships[shot.attackers[0]].ship_class.batteries:
        alone = Shot(shot.attackers[:1], shot.target, battery.name)
        companies = {alone.attackers, joinable(snapshot, alone)}
        tried = (best_aim(snapshot, alone._replace(attackers=ships)) for ships in companies)
        fewest_ships_first = sorted(filter(None, tried), key=lambda option: len(option.plan.attacks))
        option = best(fewest_ships_first)
        found.append(Alternative(option.plan.shot, None) if option else _alternative(snapshot, alone))
    return found


def working_guns(target: Ship, battery: str) -> int:
    return len(guns_named(target.arcs.batteries[battery_place(target, battery)].damage, ()))


def aims(snapshot: Snapshot, shot: Shot) -> dict[ShipPart, Alternative]:
    """The shot at each part of the target: at the present vital level if it can be, else at a lower."""
    target = snapshot.ships[shot.target]
    found = {}
    for aimed in every_aim(shot._replace(aim_battery="", aim_guns=1, guns=None), target):
        part = part_aimed_at(aimed)
        if part == part_aimed_at(shot):
            found[part] = _alternative(snapshot, shot)
        elif part.battery and not working_guns(target, part.battery):
            found[part] = Alternative(aimed, f"{target.name} has no working {part.battery}.")
        else:
            found[part] = _newly_aimed(snapshot, aimed)
    return found


def _newly_aimed(snapshot: Snapshot, shot: Shot) -> Alternative:
    """A shot at a new aim. Counter-battery fire names as many guns as its likely damage would silence."""
    plan = planned(snapshot, shot)
    if isinstance(plan, Refused):
        return _newly_aimed(snapshot, shot._replace(vital=0)) if shot.vital else Alternative(shot, plan.reason)
    if why_too_long(snapshot, shot):
        lower = (shot._replace(vital=vital) for vital in reversed(range(shot.vital)))
        if allowed := next((each for each in lower if not why_too_long(snapshot, each)), None):
            return _newly_aimed(snapshot, allowed)
    if shot.aim is Aim.WEAPONS:
        shot = shot._replace(aim_guns=guns_to_name(plan, Stakes(snapshot).target(snapshot.ships[shot.target])))
    return Alternative(shot, None)


def vitals(snapshot: Snapshot, shot: Shot) -> list[Alternative]:
    """The usual levels, and any more that a fine gunner can take."""
    found = [_alternative(snapshot, shot._replace(vital=vital, guns=None)) for vital in range(VITALS_SHOWN)]
    while not (deeper := _alternative(snapshot, shot._replace(vital=len(found), guns=None))).refused:
        found.append(deeper)
    return found


def most_guns(plan: Plan) -> int:
    """The most guns that each ship of a volley could be asked for."""
    return 1 if plan.singly else min(attack.available for attack in plan.attacks)


def with_guns(shot: Shot, plan: Plan, guns: int) -> Shot:
    return shot._replace(guns=None if guns >= most_guns(plan) else max(1, guns))


def targets(snapshot: Snapshot, ship: Ship) -> list[Ship]:
    return nearest(ship, snapshot.enemies(ship.side), len(snapshot.ships))


def shot_actions(snapshot: Snapshot, shot: Shot, on_change: OnShotChange) -> list[Action]:
    """The keys that step through the panel's choices."""
    ship = snapshot.ships[shot.attackers[0]]
    plan = planned(snapshot, shot)

    def step(alternatives: Sequence[Alternative], present: int) -> None:
        later = [*alternatives[present + 1 :], *alternatives[:present]]
        on_change(next((other.shot for other in later if not other.refused), shot))

    def next_target() -> None:
        ids = [target.id for target in targets(snapshot, ship)]
        following = next_after(ids, shot.target) if shot.target in ids else shot.target
        on_change(retargeted(snapshot, shot, snapshot.ships[following]))

    def next_aim() -> None:
        parts = aims(snapshot, shot)
        step(list(parts.values()), list(parts).index(part_aimed_at(shot)))

    def change_guns(by: int) -> None:
        if isinstance(plan, Plan):
            on_change(with_guns(shot, plan, (shot.guns or most_guns(plan)) + by))

    place = battery_place(ship, shot.battery)
    return [
        Action("next_target", "Target", "Go to the next enemy, the nearest first.", next_target),
        Action("next_battery", "Next battery", "Fire another battery.", lambda: step(batteries(snapshot, shot), place)),
        Action("next_aim", "Next aim", "Aim at the target's next part.", next_aim),
        Action("next_vital", "Next vital level", "Go deeper.", lambda: step(vitals(snapshot, shot), shot.vital)),
        Action("more_guns", "More guns", "Fire one more gun.", lambda: change_guns(1), repeats=True),
        Action("fewer_guns", "Fewer guns", "Keep one more gun back.", lambda: change_guns(-1), repeats=True),
    ]
