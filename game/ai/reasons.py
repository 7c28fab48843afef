"""An order and its reason, in one sentence. The figures are the exact ones that the previews show."""

from game.ai.outlook import Outlook
from game.ai.purpose import Errand
from game.ai.situation import Situation
from game.battle.forecast import after_courses, best_chance, worst_threat
from game.battle.gunnery import chance_of_effect
from game.battle.orders import Course, EndTurn, Fire, Move, Order
from game.battle.planning import plan_shot
from game.battle.snapshot import Snapshot
from game.explain.words import AIMS, count, listed, outcome_name, percent
from game.rules.damage import Outcome
from game.rules.movement import FIRING, Stance
from game.rules.odds import kill_chance, outcome_odds
from game.rules.targeting import Aim

_STANCES = {
    Stance.STEADY: "",
    Stance.EVASIVE: ", evading,",
    Stance.FULL_EVASIVE: " on full evasion",
    Stance.FLAT_OUT: ", flat out,",
}


def reason_for(snapshot: Snapshot, order: Order) -> str:
    match order:
        case Move():
            return _move_reason(snapshot, order)
        case Fire():
            return _fire_reason(snapshot, order)
        case EndTurn():
            return "Hold fire: no shot that is left is likely enough to help."
    return "Go on to the next phase: no ship owes an order."


def _move_reason(snapshot: Snapshot, move: Move) -> str:
    """It speaks for the first ship, and says how many more move with it."""
    course, *others = move.courses
    ship, after = snapshot.ships[course.ship], after_courses(snapshot, move.courses)
    moved = after.ships[ship.id]
    way = f"{abs(course.turn)}° {'left' if course.turn < 0 else 'right'}"
    if course.speed:
        action = f"Turn {ship.name} {way}" if course.turn else f"Take {ship.name} straight on"
        action += f" at speed {course.speed}{_STANCES[course.stance]}"
    else:
        action = f"Keep {ship.name} at rest" + (f" and turn it {way}" if course.turn else "")
    company = f" (with {count(len(others), 'more ship')} as drawn)" if others else ""
    shot, threat = best_chance(after, moved), worst_threat(after, moved)
    if shot and shot.chance:
        target = snapshot.ships[shot.plan.shot.target].name
        gives = f"its {shot.plan.shot.battery} would have a {percent(shot.chance, 0)} chance of harming {target}"
    else:
        gives = "it would have no shot yet" if course.stance in FIRING else "it gives up its shot"
    if threat and threat.chance:
        takes = f"the worst shot at it would tell {percent(threat.chance, 0)} of the time"
    else:
        takes = "nothing could harm it"
    return f"{action} {_errand(snapshot, course)}{company}: with the enemy where it is now, {gives}, and {takes}."


def _errand(snapshot: Snapshot, course: Course) -> str:
    from game.ai.admiral import STYLE

    ship = snapshot.ships[course.ship]
    purpose = Outlook(Situation(snapshot, ship.side), ship, STYLE).purpose
    if purpose.errand is Errand.LEAVE:
        return f"to make for the {purpose.way_out} edge"
    if purpose.errand is Errand.KEEP_AWAY or purpose.quarry is None:
        return "to keep clear until it can jump" if purpose.can_jump else "to keep out of harm's way"
    quarry = purpose.quarry.unit.ship.name
    if purpose.takes(purpose.quarry):
        return f"to come alongside {quarry} and capture it"
    if course.stance is Stance.FULL_EVASIVE:
        return "to ride out the enemy's fire"
    return f"to close on {quarry}" if course.stance is Stance.FLAT_OUT else f"to engage {quarry}"


def _fire_reason(snapshot: Snapshot, order: Fire) -> str:
    shot, plan = order.shot, plan_shot(snapshot, order.shot)
    odds, target = outcome_odds(plan), snapshot.ships[shot.target].name
    guns = f"{plan.guns * order.volleys} × {shot.battery} from {listed(snapshot.ships[s].name for s in shot.attackers)}"
    if shot.aim is not Aim.HULL:
        target = f"the {shot.aim_battery or AIMS[shot.aim].lower()} of {target}"
    vital = f", with {count(shot.vital, 'vital level')}" if shot.vital else ""
    effects = {outcome: chance for outcome, chance in odds.items() if outcome is not Outcome.NONE}
    each = "each shot" if order.volleys > 1 else "it"
    chances = f"{each} has a {percent(chance_of_effect(odds), 0)} chance of an effect on the {plan.struck_arc} arc"
    if (kill := kill_chance(plan)) >= 0.05:
        chances += f", and {percent(kill, 0)} of a kill"
    elif effects:
        chances += f", most likely “{outcome_name(max(effects, key=effects.__getitem__), shot.aim)}”"
    return f"Fire {guns} at {target}{vital}: {chances}."
