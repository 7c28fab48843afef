"""What a move would lead to: the best shot it gives and the worst it invites, as things stand."""

from collections.abc import Sequence
from typing import NamedTuple

from game.battle.attack import difficulty_terms
from game.battle.components import Dodge, Helm, Tasks
from game.battle.course import Course
from game.battle.courses import flown, sheering_off, split_chance
from game.battle.long_shots import chance_of_any_effect, is_long_shot
from game.battle.planning import plan_shot
from game.battle.ship import Ship
from game.battle.sighting import Sighting, sight
from game.battle.skills import dodge_totals, mean_dodge
from game.battle.snapshot import Phase, Snapshot
from game.rules.damage import Outcome
from game.rules.distributions import uncertain
from game.rules.modifiers import SumTerms, number_of
from game.rules.odds import Odds, chance_of_effect, mixed_odds, outcome_odds
from game.rules.plan import Plan, Shot
from game.rules.scale import other_scale
from game.rules.weapons import Band
from game.tactics.best_shots import WeighedShot, best, best_shot, nearest

# A forecast is redone at every step of a drag, so in a crowd it looks only at this many enemies.
NEAREST = 6


class Forecast(NamedTuple):
    """A shot, over every way that the target's dodge and shield order could still fall."""

    plan: Plan  # against no dodge, if the target's is still to be rolled
    odds: Odds  # of one volley
    chance: float  # that it does anything; for guns that fire singly, that any of them does
    long_shot: float | None = None  # the chance that it would have had, if it is barred however the dice fall (16.7)


def after_courses(snapshot: Snapshot, courses: Sequence[Course]) -> Snapshot:
    """The ships at the ends of these courses. A change of shields is still to be rolled, so it is in `tasks`."""
    sheered = sheering_off(snapshot, courses)
    ships = list(snapshot.ships)
    for course in courses:
        ship = flown(ships[course.ship], course)
        split = None if course.split == ship.shields.split else course.split
        ships[course.ship] = ship._replace(position=sheered.get(course.ship, ship.position), tasks=Tasks(split))
    return snapshot._replace(ships=tuple(ships))


def shield_cases(snapshot: Snapshot, ship: Ship) -> list[tuple[float, Ship]]:
    """A ship as it would be after its shield order fails or succeeds, each with its chance."""
    ordered = ship.tasks.split
    if (
        ordered is None
        or snapshot.turn.phase not in (Phase.PLOT, Phase.MOVE)
        or ordered.total != ship.shields.split.total
    ):
        return [(1.0, ship)]
    succeeds = split_chance(ship, ordered)
    cases = [(1 - succeeds, ship), (succeeds, ship._replace(shields=ship.shields._replace(split=ordered)))]
    return [(chance, each) for chance, each in cases if chance]


def _with_dodge(ship: Ship, dodge: Dodge) -> Ship:
    return ship._replace(helm=ship.helm._replace(dodge=dodge))


def _against_each_dodge(snapshot: Snapshot, plan: Plan) -> list[tuple[float, Plan]]:
    """A plan against every dodge that its target could still roll, with its chance. Only its difficulties differ."""
    target = snapshot.ships[plan.shot.target]
    if not target.evading or target.helm.dodge:
        return [(1.0, plan)]
    ships = [snapshot.ships[attack.ship] for attack in plan.attacks]
    battery = ships[0].ship_class.batteries[plan.attacks[0].battery]
    # Most ships of a volley lie alike to the target, and so share their terms.
    lies: dict[SumTerms, tuple[Band, Sighting]] = {}
    for ship, attack in zip(ships, plan.attacks, strict=True):
        if attack.terms not in lies:
            lies[attack.terms] = attack.band, sight(ship, target, snapshot.map.terrain, attack.relative_speed)
    chances: dict[tuple[int, ...], float] = {}
    for total, chance in dodge_totals(target, battery.scale):
        dodging = _with_dodge(target, Dodge(total, total))
        numbers = {terms: number_of(difficulty_terms(battery, dodging, *lie)) for terms, lie in lies.items()}
        difficulties = tuple([numbers[attack.terms] for attack in plan.attacks])
        chances[difficulties] = chances.get(difficulties, 0.0) + chance
    return [(chance, _at_difficulties(plan, difficulties)) for difficulties, chance in chances.items()]


def _at_difficulties(plan: Plan, difficulties: Sequence[int]) -> Plan:
    attacks = zip(plan.attacks, difficulties, strict=True)
    return plan._replace(attacks=tuple([attack._replace(difficulty=number) for attack, number in attacks]))


def _cases(snapshot: Snapshot, shot: Shot) -> list[tuple[float, Plan]]:
    """A shot after every way that its target's shield order and dodge could fall, each with its chance."""
    return [
        (chance * weight, plan)
        for chance, target in shield_cases(snapshot, snapshot.ships[shot.target])
        for weight, plan in _against_each_dodge(snapshot, plan_shot(snapshot.with_ship(target), shot))
    ]


def forecast_of(snapshot: Snapshot, shot: Shot) -> Forecast:
    """The exact odds of a shot at a ship that may still have to roll its dodge and its shields."""
    return _over_cases(snapshot, plan_shot(snapshot, shot), _cases(snapshot, shot))


def forecast_where_allowed(snapshot: Snapshot, shot: Shot) -> Forecast:
    """`forecast_of`, with nothing fired wherever the dodge or the shields make the shot a long one (16.7)."""
    plan = plan_shot(snapshot, shot)
    cases = _cases(snapshot, shot)
    allowed = [(weight, None if is_long_shot(snapshot, each) else each) for weight, each in cases]
    forecast = _over_cases(snapshot, plan, allowed)
    if any(each for _, each in allowed):
        return forecast
    return forecast._replace(long_shot=_over_cases(snapshot, plan, cases).chance)


def _over_cases(snapshot: Snapshot, plan: Plan, cases: Sequence[tuple[float, Plan | None]]) -> Forecast:
    """The forecast over cases of (chance, plan). A case with no plan is one in which the shot is not fired."""
    each_odds = [(weight, outcome_odds(each) if each else {Outcome.NONE: 1.0}) for weight, each in cases]
    if plan.singly:
        chances = [(weight, chance_of_any_effect(snapshot, each) if each else 0.0) for weight, each in cases]
    else:
        chances = [(weight, chance_of_effect(odds)) for weight, odds in each_odds]
    distinct = {chance for _, chance in chances}
    if distinct in ({0}, {1}):  # it is certain, one way or the other
        return Forecast(plan, mixed_odds(each_odds), distinct.pop())
    return Forecast(plan, mixed_odds(each_odds), uncertain(sum(weight * chance for weight, chance in chances)))


def odds_of(snapshot: Snapshot, shot: Shot) -> Odds:
    """The odds of `forecast_of`, without the cost of the rest."""
    return mixed_odds((weight, outcome_odds(plan)) for weight, plan in _cases(snapshot, shot))


def with_likely_rolls(snapshot: Snapshot, ships: Sequence[Ship]) -> Snapshot:
    """These ships with the likelier end to any shield order, and an average dodge. It serves to choose among shots."""
    for ship in ships:
        _, likely = max(shield_cases(snapshot, ship), key=lambda case: case[0])
        if ship.evading and not ship.helm.dodge:
            scale = ship.ship_class.scale
            average = Dodge(round(mean_dodge(ship, scale)), round(mean_dodge(ship, other_scale(scale))))
            likely = _with_dodge(likely, average)
        if likely is not ship:
            snapshot = snapshot.with_ship(likely)
    return snapshot


def _forecast(snapshot: Snapshot, option: WeighedShot | None) -> Forecast | None:
    return forecast_where_allowed(snapshot, option.plan.shot) if option else None


def best_chance(snapshot: Snapshot, ship: Ship, targets: Sequence[Ship] | None = None) -> Forecast | None:
    """The best shot that a ship could take at these targets, or else at the nearest enemies."""
    enemies = targets or nearest(ship, snapshot.enemies(ship.side), NEAREST)
    return _forecast(snapshot, best_shot(with_likely_rolls(snapshot, enemies), ship, enemies))


def ready_to_fire(ship: Ship) -> Ship:
    """A ship that has yet to move, flying steady unless it is too fast for that. Any other keeps its stance."""
    return ship if ship.helm.moved or ship.velocity.speed > ship.top_speed else ship._replace(helm=Helm())


def at_action_stations(snapshot: Snapshot, side: int) -> Snapshot:
    """The snapshot with a side's ships ready to fire."""
    return snapshot._replace(ships=tuple(ready_to_fire(ship) if ship.side == side else ship for ship in snapshot.ships))


def worst_threat(snapshot: Snapshot, ship: Ship) -> Forecast | None:
    """The worst shot that the nearest enemies could take at a ship, from where they are now."""
    snapshot = at_action_stations(snapshot, 1 - ship.side)
    guessed = with_likely_rolls(snapshot, [ship])
    enemies = nearest(ship, snapshot.enemies(ship.side), NEAREST)
    return _forecast(snapshot, best(shot for enemy in enemies if (shot := best_shot(guessed, enemy, [ship]))))
