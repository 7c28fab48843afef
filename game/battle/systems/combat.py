"""Rolling a planned volley and applying its verdict: grouped and aimed fire (sections 7 to 9, 12.1)."""

from game.battle.components import Arcs, Hold
from game.battle.events import VolleyFired
from game.battle.long_shots import check_not_long_shot
from game.battle.planning import battery_place, plan_shot
from game.battle.systems import harm
from game.battle.systems.base import System
from game.battle.systems.intents import SightedVolley
from game.battle.world import World
from game.rules.damage import (
    BAND_OUTCOMES,
    ION_OUTCOMES,
    IONIZED_RESULTS,
    LEVEL_OF,
    Outcome,
    Verdict,
    judge,
    penetrates,
)
from game.rules.effects import DEAD_ROUNDS
from game.rules.grouped_fire import guns_rolled
from game.rules.modifiers import Modifier, Source, change
from game.rules.plan import Plan
from game.rules.rolls import Purpose, Roll
from game.rules.targeting import deal_points


class CombatSystem(System[SightedVolley]):
    """Plans a sighted volley, spends its guns, rolls it and applies the verdict."""

    intent = SightedVolley

    def act(self, world: World, volley: SightedVolley) -> None:
        plan = plan_shot(world.snapshot, volley.order.shot, volley.speeds)
        if not volley.order.at_any_odds:
            check_not_long_shot(world.snapshot, plan)
        for attack in plan.attacks:
            world.put(attack.ship, world.ship(attack.ship).after_firing(attack))
        fired = _roll(world, plan, volley.order.at_worst)
        world.emit(fired)
        _apply(world, plan, fired.verdict)


def _roll_to_hit(world: World, plan: Plan) -> tuple[Roll, ...]:
    return tuple(
        world.roll(
            Purpose.TO_HIT,
            attack.ship,
            lot.terms,
            attack.difficulty,
            plan.caps.to_hit,
            guns=len(lot.guns),
            throws=guns_rolled(len(lot.guns), plan.sample),
        )
        for attack in plan.attacks
        for lot in attack.lots
    )


def _only_hitter(lead: int, hit_rolls: tuple[Roll, ...]) -> str:
    """The character whose roll the damage is, since every hit is theirs (15.5)."""
    hits = [roll.request for roll in hit_rolls if roll.total]
    hitters = {hit.character if hit.ship == lead else "" for hit in hits}
    return hitters.pop() if len(hitters) == 1 else ""


def _roll(world: World, plan: Plan, at_worst: Outcome | None) -> VolleyFired:
    hit_rolls = _roll_to_hit(world, plan)
    hits = sum([roll.total for roll in hit_rolls])
    if not hits:
        return VolleyFired(plan, hit_rolls, None, None, None, Verdict(Outcome.NONE))
    lead = plan.shot.attackers[0]
    hull = None
    bonus = None
    terms = plan.damage_terms + change(Source.FURTHER_HITS, plan.damage, plan.damage_of(hits))
    damage = world.roll(Purpose.DAMAGE, lead, terms, cap=plan.caps.damage, by=_only_hitter(lead, hit_rolls))
    score = damage.total
    if plan.defence.hull_roll is not None:
        hull = world.roll(Purpose.HULL, plan.shot.target, plan.defence_terms, cap=plan.caps.hull)
        score -= hull.total
    if plan.bonus and penetrates(plan.defence, score):
        bonus = world.roll(Purpose.BONUS, lead, (Modifier(Source.PENETRATION, plan.bonus),), cap=plan.caps.damage)
        score += bonus.total
    verdict = judge(plan.defence, score)
    if at_worst and _is_milder(at_worst, verdict.outcome):
        return VolleyFired(plan, hit_rolls, damage, hull, bonus, verdict._replace(outcome=at_worst), verdict.outcome)
    return VolleyFired(plan, hit_rolls, damage, hull, bonus, verdict)


def _is_milder(outcome: Outcome, than: Outcome) -> bool:
    """Whether a referee would be lowering one outcome to the other. They must be of one kind: damage, or ion."""
    ladder = (Outcome.NONE, *(ION_OUTCOMES if than in ION_OUTCOMES else BAND_OUTCOMES))
    return outcome in ladder and than in ladder and ladder.index(outcome) < ladder.index(than)


def _apply(world: World, plan: Plan, verdict: Verdict) -> None:
    shot = plan.shot
    outcome = verdict.outcome
    if verdict.shields_lost:
        harm.lose_shields(world, shot.target, verdict.shields_lost, plan.struck_arc)
    if outcome in LEVEL_OF:
        harm.take_hit(world, shot.target, shot.aim, LEVEL_OF[outcome], plan.struck_arc)
    elif outcome in IONIZED_RESULTS:
        harm.ionize(world, shot.target, IONIZED_RESULTS[outcome], DEAD_ROUNDS if outcome is Outcome.ION_DEAD else 0)
    elif outcome is Outcome.GUNS:
        place = battery_place(world.ship(shot.target), shot.aim_battery)
        damage = deal_points(world.get(shot.target, Arcs).batteries[place].damage, plan.guns_named, verdict.gun_points)
        harm.damage_guns(world, shot.target, place, {gun: damage[gun] for gun in plan.guns_named})
    elif outcome is Outcome.HELD:
        _hold(world, plan)


def _hold(world: World, plan: Plan) -> None:
    (attack,) = plan.attacks
    captor, captive = world.ship(attack.ship), world.ship(plan.shot.target)
    place = attack.battery
    gun = attack.lots[0].guns[0]
    guns = captor.arcs.batteries[place]
    world.put(captor.id, captor.with_guns(place, guns._replace(holding=guns.holding | {gun})))
    beams = (*captive.holds.beams, Hold(captor.id, place, gun, world.turn.round))
    world.put(captive.id, captive.holds._replace(beams=beams), captive.velocity._replace(speed=0))
