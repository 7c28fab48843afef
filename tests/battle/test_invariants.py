"""What must hold in every battle, tried on random ones."""

import gc
import random
from dataclasses import replace

import esper
import pytest

from game.battle.battle import Battle
from game.battle.components import Position
from game.battle.dice_cup import seeded_answer
from game.battle.events import VolleyFired
from game.battle.history import Entry
from game.battle.orders import Refused, refusal
from game.battle.planning import plan_shot
from game.battle.reach import can_ever_harm
from game.battle.snapshot import Phase, opening
from game.rules.damage import Outcome
from game.rules.geometry import ARCS, Arc, fly
from game.rules.modifiers import code_of
from game.rules.odds import outcome_odds
from game.rules.plan import Shot
from game.rules.rolls import RollRequest
from game.rules.shields import Split
from game.rules.targeting import Aim
from tests.battle.builder import battery, chart, design, ship
from tests.battle.chaos import any_shot, code, fight, legal_order, random_map, wild_order


def fought(seed):
    rng = random.Random(seed)
    battle = Battle(random_map(rng), seed)
    list(fight(battle, rng))
    return battle


def check_ship(before, after, snapshot):
    assert min(after.shields.split) >= 0
    assert after.shields.split.total <= opening(snapshot.map).ships[after.id].shields.split.total
    assert after.damage.condition >= before.damage.condition
    assert 0 <= after.damage.moves_lost <= 4
    assert before.present or after.presence == before.presence
    assert not (after.held and after.velocity.speed)
    holds = {(hold.captor, hold.battery, hold.gun) for other in snapshot.ships for hold in other.holds.beams}
    for place, (was, guns) in enumerate(zip(before.arcs.batteries, after.arcs.batteries, strict=True)):
        assert guns.ammo is None or 0 <= guns.ammo <= was.ammo
        assert all(new == 3 for old, new in zip(was.damage, guns.damage, strict=True) if old == 3)
        assert guns.holding == {gun for captor, held_by, gun in holds if (captor, held_by) == (after.id, place)}


@pytest.mark.parametrize("seed", range(40))
def test_a_random_battle_keeps_the_invariants(seed):
    battle, fired = fought(seed), set()
    assert battle.snapshot.turn.round <= battle.snapshot.map.rounds
    rolls = [roll for entry in battle.history for roll in entry.rolls]
    assert [roll.request.number for roll in rolls] == list(range(len(rolls)))
    assert all(roll.request.answer_range[0] <= roll.total <= roll.request.answer_range[1] for roll in rolls)
    for entry in battle.history:
        for before, after in zip(entry.before.ships, entry.after.ships, strict=True):
            if before is not after:
                check_ship(before, after, entry.after)
        for volley in (event for event in entry.events if isinstance(event, VolleyFired)):
            assert volley.verdict.outcome in outcome_odds(volley.plan)
            for attack in volley.plan.attacks:
                for gun in (gun for lot in attack.lots for gun in lot.guns):
                    key = entry.before.turn.round, attack.ship, attack.battery, gun
                    assert key not in fired
                    fired.add(key)
                assert all(code_of(lot.terms) == lot.pool for lot in attack.lots)


@pytest.mark.parametrize("seed", range(8))
def test_the_same_seed_and_orders_give_the_same_battle_even_among_others(seed):
    originals = fought(seed), fought(seed + 100)
    copies = [Battle(original.start, original.seed) for original in originals]
    for place in range(max(len(original.history) for original in originals)):
        for original, copy in zip(originals, copies, strict=True):
            if place < len(original.history):
                assert copy.do(original.history[place].order) == original.history[place]


@pytest.mark.parametrize("seed", range(8))
def test_a_battle_taken_up_from_its_history_goes_on_the_same(seed):
    whole = fought(seed)
    for place in range(0, len(whole.history), 3):
        assert Battle(whole.start, seed, whole.history[:place]).do(whole.history[place].order) == whole.history[place]


@pytest.mark.parametrize("seed", range(8))
def test_a_battle_in_which_every_roll_is_asked_for_ends_as_the_seeded_one(seed):
    seeded = fought(seed)
    asked = Battle(seeded.start, seed + 1)
    for entry in seeded.history:
        given = {}
        while isinstance(reply := asked.submit(entry.order, given, lambda _: True), RollRequest):
            assert asked.snapshot == entry.before
            given[reply.number] = seeded_answer(seed, reply)
        assert reply.after == entry.after
        assert all(roll.given for roll in reply.rolls)


@pytest.mark.parametrize("seed", range(12))
def test_illegal_orders_are_refused_and_change_nothing(seed):
    rng = random.Random(seed)
    pestered = Battle(random_map(rng), seed)
    calm, refusals = Battle(pestered.start, seed), 0
    while not calm.snapshot.turn.result:
        order = wild_order(rng, calm.snapshot) if rng.random() < 0.8 else legal_order(rng, calm.snapshot)
        reply = pestered.submit(order)
        if isinstance(reply, Entry):
            assert calm.do(order) == reply
        else:
            refusals += 1
            assert reply.reason.endswith(".")
            assert (pestered.snapshot, len(pestered.history)) == (calm.snapshot, len(calm.history))
    assert refusals
    assert pestered.submit(order).reason == "The battle is over."


def test_the_worlds_of_finished_battles_are_freed():
    gc.collect()
    keeper = fought(0)
    worlds = len(esper.list_worlds())
    for _ in range(5):
        Battle(keeper.start, 0)
    gc.collect()
    Battle(keeper.start, 0)
    assert len(esper.list_worlds()) <= worlds + 1


MIRRORED = {Arc.LEFT: Arc.RIGHT, Arc.RIGHT: Arc.LEFT}


def turned(point):
    return round(point[1], 2), round(60 - point[0], 2)


def mirrored(point):
    return round(60 - point[0], 2), point[1]


def turned_ship(spec):
    return replace(spec, position=turned(spec.position), heading=spec.heading + 90)


def mirrored_ship(spec):
    batteries = tuple(
        replace(b, mounts=tuple(m._replace(arcs=tuple(MIRRORED.get(a, a) for a in m.arcs)) for m in b.mounts))
        for b in spec.ship_class.batteries
    )
    shields = Split(*(spec.shields.at(MIRRORED.get(arc, arc)) for arc in ARCS))
    flipped = replace(spec.ship_class, batteries=batteries)
    return replace(spec, position=mirrored(spec.position), heading=-spec.heading, shields=shields, ship_class=flipped)


def verdict_on(snapshot, shot):
    try:
        plan = plan_shot(snapshot, shot)
    except Refused as refused:
        return refused.rule
    return [(attack.terms, attack.lots) for attack in plan.attacks], plan.guns_named, outcome_odds(plan)


@pytest.mark.parametrize(("place", "place_ship", "hand"), [(turned, turned_ship, 1), (mirrored, mirrored_ship, -1)])
def test_rotating_or_mirroring_a_scene_changes_nothing(place, place_ship, hand):
    rng, planned = random.Random(1), 0
    for _ in range(40):
        spec = random_map(rng)
        sides = tuple(side._replace(ships=tuple(map(place_ship, side.ships))) for side in spec.sides)
        terrain = tuple(circle._replace(position=place(circle.position)) for circle in spec.terrain)
        scene, image = opening(spec), opening(replace(spec, sides=sides, terrain=terrain))
        for _ in range(15):
            shot = any_shot(rng, scene, scene.fleet(rng.randrange(2)))
            assert verdict_on(scene, shot) == verdict_on(image, shot)
            planned += refusal(plan_shot, scene, shot) is None
        real, seen, turn = scene.ships[0], image.ships[0], rng.randint(-180, 180)
        end = fly(real.position, real.velocity.heading, turn, 7)
        assert place(end) == fly(seen.position, seen.velocity.heading, hand * turn, 7)
    assert planned > 100


def test_a_side_is_harmless_exactly_when_no_shot_from_the_best_place_can_do_anything():
    rng, verdicts = random.Random(2), set()
    for _ in range(250):
        scales = [rng.choice(("capital", "starfighter")) for _ in range(2)]
        kind = rng.choice(("beam", "beam", "missile", "ion", "tractor"))
        weapon = battery("Gun", kind, scales[0], {"front": rng.randint(1, 3)}, code(rng, 0, 2), damage=code(rng, 0, 3))
        attacker = ship("A", design(weapon, scale=scales[0]), crew={"gunnery": code(rng, 0, 5)})
        target = ship("B", design(battery(), scale=scales[1], hull=code(rng, 1, 14)), at=(5, 5))
        apart = opening(chart([attacker], [target], damage=rng.choice(("points", "book"))))
        close = apart.with_ship(apart.ships[1]._replace(position=Position(50, 51)))
        shots = (Shot((0,), 1, "Gun", None, aim, vital, "Gun") for aim in Aim for vital in range(5))
        plans = [plan_shot(close, shot) for shot in shots if refusal(plan_shot, close, shot) is None]
        harmful = any(outcome_odds(plan) != {Outcome.NONE: 1} for plan in plans)
        assert can_ever_harm(apart, 0) == harmful, (attacker, target)
        verdicts.add(harmful)
    assert verdicts == {True, False}


def test_a_side_that_was_judged_harmless_never_harms():
    judged = 0
    for seed in range(40):
        harmless = set()
        for entry in fought(seed).history:
            if entry.before.turn.phase is Phase.COMMAND:
                harmless |= {side for side in (0, 1) if not can_ever_harm(entry.before, side)}
            for volley in (event for event in entry.events if isinstance(event, VolleyFired)):
                if entry.before.ships[volley.plan.shot.attackers[0]].side in harmless:
                    assert outcome_odds(volley.plan) == {Outcome.NONE: 1}
        judged += bool(harmless)
    assert judged
