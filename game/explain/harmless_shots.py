"""Why a shot cannot do harm, and what would work instead."""

from game.battle.attack import check_can_fire, range_against
from game.battle.orders import refusal
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain.remedies import Remedy, least_remedy, remedy_in_words, shot_after
from game.explain.words import AIMS, code, count, percent
from game.rules.damage import Outcome
from game.rules.dice import NO_DICE, SIDES, Dice, greatest_total, least_total
from game.rules.geometry import distance
from game.rules.odds import hit_chance, outcome_bands, outcome_odds
from game.rules.plan import Plan, Shot
from game.rules.targeting import Aim
from game.tactics.best_shots import best_shot, nearest

_TARGETS_TRIED = 3


def aim_in_words(shot: Shot) -> list[str]:
    """What sets a shot apart from a plain one at the hull."""
    aim = [] if shot.aim is Aim.HULL else [AIMS[shot.aim].lower()]
    return [*aim, f"vital {shot.vital}"] if shot.vital else aim


def why_harmless(plan: Plan) -> str | None:
    """Why no roll of the dice lets this shot do anything, if that is so."""
    if outcome_odds(plan).get(Outcome.NONE) != 1:
        return None
    able = sum(len(lot.guns) for attack in plan.attacks for lot in attack.lots if hit_chance(plan, attack, lot))
    return _why_too_weak(plan, able) if able else _why_it_misses(plan)


def _why_it_misses(plan: Plan) -> str:
    """The figures of the gun that comes nearest to hitting."""
    cap = plan.caps.to_hit
    guns = {(lot.pool, attack.difficulty) for attack in plan.attacks for lot in attack.lots}
    pool, needed = max(sorted(guns), key=lambda gun: greatest_total(gun[0], cap, plan.wild_die) - gun[1])
    whose = "its best gun’s " if len(guns) > 1 else ""
    capped = f", capped at {cap} a die," if cap < SIDES else ""
    most = greatest_total(pool, cap, plan.wild_die)
    return f"It cannot hit: {whose}{code(pool)}{capped} rolls {most:.0f} at most, and needs {needed}."


def _why_too_weak(plan: Plan, hits: int) -> str:
    """The figures of the best damage roll, with so many hits."""
    damage = plan.damage_of(hits)
    if not plan.defence.shields:
        damage = damage.plus(Dice(plan.bonus))  # every hit on a bare arc penetrates (9.2)
    cap = plan.caps.damage
    capped = f", capped at {cap} a die," if cap < SIDES else ""
    most = greatest_total(damage, cap, plan.wild_die)
    least_score, _ = outcome_bands(plan.defence)[0]
    needed = least_score + least_total(plan.defence.hull_roll or NO_DICE, plan.wild_die)
    rolls = f"{code(damage)}{capped} rolls {most:.0f} at most"
    return f"It cannot do harm: with {count(hits, 'hit')}, {rolls}, and needs {needed}."


def flak_falls_short(snapshot: Snapshot, ship: Ship) -> int | None:
    """The reach of a ship's flak, if only that keeps its guns from the nearest enemy (16.8)."""
    for target in nearest(ship, snapshot.enemies(ship.side), 1):
        arc, apart = ship.arc_toward(target.position), distance(ship.position, target.position)
        reaches = [
            range_against(battery, target.ship_class, ship.rules).long
            for battery in ship.ship_class.batteries
            if battery.bearing[arc] and apart <= battery.range.long
        ]
        if reaches and max(reaches) < apart:
            return max(reaches)
    return None


def what_would_work(snapshot: Snapshot, ship: Ship) -> str:
    """Why a ship has no shot worth taking, and the least change that would give it one."""
    if not ship.working_guns:
        return f"{ship.name} has no working gun."
    stopped = [refusal(check_can_fire, ship, place) for place in range(len(ship.arcs.batteries))]
    if all(reason is not None for reason in stopped):
        return str(stopped[0])
    if not snapshot.enemies(ship.side):
        return "No enemy is on the map."
    option = best_shot(snapshot, ship)
    if option is None and (reach := flak_falls_short(snapshot, ship)):
        why = f"The flak of {ship.name} reaches a starfighter only within {reach}."
    elif option is None:
        why = f"{ship.name} has no enemy in arc and range."
    elif option.long_shot and option.chance:
        needed = f"a volley needs {snapshot.rules.least_chance}%"
        why = f"The best shot of {ship.name} has a chance of {percent(option.chance, 0)}, and {needed}."
    elif option.offered and option.harm < 0:
        target = snapshot.ships[option.plan.shot.target]
        return f"A shot from {ship.name} might spoil {target.name}, which is worth more to you whole."
    elif option.chance:
        why = f"The best shot of {ship.name} has a chance of {percent(option.chance)}."
    else:
        why = f"No shot of {ship.name} can do harm."
    return f"{why} {_advice(snapshot, ship._replace(arcs=ship.arcs.readied()))}"


def _advice(snapshot: Snapshot, ship: Ship) -> str:
    """How the ship, with every gun ready, could hurt one of the nearest enemies."""
    for target in nearest(ship, snapshot.enemies(ship.side), _TARGETS_TRIED):
        if shot_after(snapshot, ship, target, Remedy()):
            return f"It could hurt {target.name} from here, once its guns are ready again."
        if found := least_remedy(snapshot, ship, target):
            remedy, plan = found
            return f"To hurt {target.name}, {remedy_in_words(remedy, plan, ship, target)}."
    if ship.held or not ship.top_speed:
        return "It cannot move to find a better one."
    return "Closing in would not give it a fair chance against the nearest enemies."
