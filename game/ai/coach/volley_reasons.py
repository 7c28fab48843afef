"""Volleys and their reasons, in words. A percentage is exact."""

from game.ai.coach.course_reasons import TELLING_GAP, at_a_bare_arc
from game.ai.coach.gun_use import gunner_for, needs_guns_of, open_volleys
from game.ai.firing import Gunner
from game.battle.orders import Fire
from game.battle.planning import plan_shot
from game.battle.snapshot import Snapshot
from game.battle.victory import TAKING_WHOLE
from game.explain.prizes import chance_of_spoiling
from game.explain.words import AIMS, TIMES, count, listed, outcome_name, percent
from game.rules.damage import Outcome
from game.rules.odds import chance_of_effect, kill_chance, outcome_odds
from game.rules.plan import Plan
from game.rules.targeting import Aim
from game.rules.weapons import Kind
from game.tactics.stakes import Stakes
from game.tactics.volleys import plan_of

# A chance of a kill is worth telling from here up.
_LIKELY_KILL = 0.05


def shot_words(snapshot: Snapshot, plan: Plan, volleys: int = 1) -> str:
    """A shot in words, as in "20 × Turbolaser from Relentless at the engines of Lantern"."""
    shot = plan.shot
    target = snapshot.ships[shot.target].name
    ships = listed(snapshot.ships[each].name for each in shot.attackers)
    if shot.aim is not Aim.HULL:
        target = f"the {shot.aim_battery or AIMS[shot.aim].lower()} of {target}"
    vital = f", with {count(shot.vital, 'vital level')}" if shot.vital else ""
    return f"{plan.guns * volleys} {TIMES} {shot.battery} from {ships} at {target}{vital}"


def volley_words(snapshot: Snapshot, order: Fire) -> str:
    """An order to fire, with its exact chances."""
    plan = plan_shot(snapshot, order.shot)
    odds = outcome_odds(plan)
    chances = f"{percent(chance_of_effect(odds), 0)} for an effect"
    if order.volleys > 1:
        chances += " from each"
    effects = {outcome: chance for outcome, chance in odds.items() if chance and outcome is not Outcome.NONE}
    if (kill := kill_chance(plan)) >= _LIKELY_KILL:
        chances += f", and {percent(kill, 0)} for a kill"
    elif effects:
        chances += f", most likely “{outcome_name(max(effects, key=effects.__getitem__), order.shot.aim)}”"
    return f"Fire {shot_words(snapshot, plan, order.volleys)}: {chances}."


def volley_reason(snapshot: Snapshot, order: Fire) -> str:
    """Why these guns fire at this target, and why with this aim."""
    gunner = gunner_for(snapshot)
    plan = plan_shot(snapshot, order.shot)
    return " ".join(filter(None, [_why_this_target(gunner, order, plan), _why_this_aim(gunner.stakes, plan)]))


def _why_this_target(gunner: Gunner, order: Fire, plan: Plan) -> str:
    """What sets a target above the next best for the same guns."""
    stakes = gunner.stakes
    target = gunner.stakes.snapshot.ships[order.shot.target]
    if stakes.naming(1 - target.side, target):
        return f"{target.name} is your objective."
    if stakes.naming(target.side, target):
        return f"The enemy's objective depends on {target.name}."
    volleys = [volley for volley in open_volleys(gunner) if needs_guns_of(volley, plan)]
    own = max((volley.harm for volley in volleys if volley.target is target), default=0.0)
    rival = max((each for each in volleys if each.target is not target), key=lambda each: each.harm, default=None)
    rival_plan = plan_of(stakes, rival) if rival else None
    if rival is None or rival_plan is None:
        return f"{target.name} is the only target worth these guns."
    if at_a_bare_arc(plan, target) and rival.target.shields_facing(rival_plan.struck_arc):
        return f"The {plan.struck_arc} arc of {target.name} is bare, and {rival.target.name} has shields in the way."
    if rival.harm > own and plan.defence.kind is Kind.BEAM:
        return f"Unlike {rival.target.name}, {target.name} has yet to fire, so harm done now weakens its reply."
    if rival.harm > own:
        return f"It opens the way for your other guns at {target.name}."
    chance, rival_chance = (chance_of_effect(outcome_odds(each)) for each in (plan, rival_plan))
    if chance > rival_chance + TELLING_GAP:
        return f"The next best target, {rival.target.name}, gives only {percent(rival_chance, 0)} for an effect."
    return f"There is more to gain by harming {target.name} than the next best target, {rival.target.name}."


def _why_this_aim(stakes: Stakes, plan: Plan) -> str:
    """What a shot's aim or its kind of weapon is for. It is empty for a plain shot at the hull."""
    shot = plan.shot
    target = stakes.snapshot.ships[plan.shot.target]
    rules = stakes.snapshot.rules
    objective = stakes.naming(1 - target.side, target)
    if plan.defence.kind is Kind.TRACTOR:
        return "If it is held, it loses its speed and its dodge."
    if plan.defence.kind is Kind.ION and shot.aim is Aim.HULL:
        return "Each ionized result costs it dice and shields, and enough of them freeze it."
    if shot.aim is Aim.HULL:
        return "The weaker hull of a vital shot is worth the dice that it costs to hit." if shot.vital else ""
    if objective and objective.goal in TAKING_WHOLE:
        return "A shot at the hull might destroy it, which would lose the battle."
    if stakes.target(target).plight.strike_chance:
        prize = stakes.points[target.id] * rules.prize_score // 100
        return f"The aim works toward crippling it, and as a prize it would score {prize} in all."
    return "This aim is expected to cost it more than a shot at the hull."


def reason_to_hold(snapshot: Snapshot) -> str:
    """Why the acting group should fire no more."""
    assert snapshot.acting is not None
    gunner = gunner_for(snapshot)
    # A gunner that cares nothing for prizes shows which volleys are being held back for their sake.
    heedless = Gunner(Stakes(snapshot, plain=True), snapshot.members(snapshot.acting))
    for volley in open_volleys(heedless):
        target = volley.target
        objective = gunner.stakes.naming(1 - volley.target.side, volley.target)
        wanted_whole = (target.crippled and not target.hulk) or (objective and objective.goal in TAKING_WHOLE)
        plan = plan_of(heedless.stakes, volley) if wanted_whole else None
        if plan is None:
            continue
        if kill_chance(plan) >= _LIKELY_KILL:
            return f"A volley might destroy {target.name}, which is worth more to you whole."
        if chance_of_spoiling(snapshot, plan.shot, outcome_odds(plan)) >= _LIKELY_KILL:
            return f"A volley might make a hulk of {target.name}, which would then not strike."
    if snapshot.rules.least_chance and not open_volleys(gunner):
        least = f"the {snapshot.rules.least_chance}% chance that a volley needs"
        return f"No shot that is left has {least} and is worth its ammunition."
    return "No shot that is left is likely to help, or worth its ammunition."
