"""Whole battles, turns, standing orders and undo, with no display."""

import pickle
import random
import subprocess
import sys
from itertools import product

import pytest

from game.ai.players import decide
from game.battle.battle import Battle
from game.battle.course import Course
from game.battle.orders import Fire, Move, SetBoosts, TakeBack
from game.battle.snapshot import Phase, opening
from game.battle.steering import nearest_course
from game.content import library
from game.explain.log import lines_of
from game.play import holding_course
from game.play.referee import Referee
from game.play.sitting import Sitting
from game.play.viewer import Viewer
from game.records.autosave import Autosave
from game.records.save_file import load_save
from game.records.seats import HUMAN, Seats
from game.rules.movement import Stance
from game.tactics.best_shots import best_shot
from game.tactics.forecast import after_courses
from tests.battle.builder import battery, chart, design, ship
from tests.battle.chaos import random_map
from tests.play.sittings import log, orders, sit, take_turn
from tests.ui.small_maps import skirmish

EAGER = {"command": "20D"}  # it moves last and fires first
SLOW = {"command": "0D+1"}


def duel(apart=12, heading=180, **more):
    warship = library.ship_class("imperial-star-destroyer")
    return chart(
        [ship("A", warship, (50, 20), speed=3, crew=SLOW)],
        [ship("B", warship, (50, 20 + apart), heading, speed=3, crew=EAGER)],
        size=(100, 400),
        **more,
    )


def test_a_sitting_needs_no_pygame():
    check = "import sys, game.play.referee, game.battle.survivors; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize("rule_set", ["match", "table"])
def test_two_computers_play_the_battle_that_they_would_without_a_sitting(rule_set):
    spec = skirmish(rule_set)
    plain = Battle(spec, seed=1)
    while not plain.snapshot.turn.result:
        plain.do(decide("cadet", plain.snapshot))
    sitting = sit(spec, players=("cadet", "cadet"))
    assert sitting.chronicle.battle.history == plain.history
    assert sitting.chronicle.audience.entries == [Viewer().entry(entry) for entry in plain.history]
    assert log(sitting) == [line.text for entry in plain.history for line in lines_of(entry)]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("players", [(HUMAN, HUMAN), (HUMAN, "cadet")])
def test_people_play_a_battle_to_its_end_and_the_autosave_holds_it(seed, players):
    battle = Battle(random_map(random.Random(seed)), seed)
    autosave = Autosave(battle)
    sitting = Sitting(battle, Seats(players), autosave)
    sitting.run()
    while sitting.persons_turn:
        assert players[sitting.persons_turn.group.side] == HUMAN
        take_turn(sitting)
    assert battle.snapshot.turn.result
    assert load_save(autosave.path).history[-1].after.ships == battle.snapshot.ships


def test_the_computers_turn_can_be_decided_elsewhere_and_a_late_answer_is_not_used():
    sitting = Sitting(Battle(duel(), seed=1), Seats(("cadet", HUMAN)))
    sitting.step()
    stale = sitting.computers_turn
    order = pickle.loads(pickle.dumps(stale.decide))()
    sitting.rule(SetBoosts(0, ()))
    sitting.rule(TakeBack(0))
    sitting.step()
    sitting.hear(stale, order)
    assert not sitting.step()
    sitting.hear(sitting.computers_turn, order)
    assert sitting.step()
    assert orders(sitting, Move) == [order]


def test_undo_takes_back_the_order_and_its_lines_and_needs_the_other_players_consent():
    sitting = sit(duel())
    before, lines = sitting.chronicle.snapshot, log(sitting)
    assert sitting.why_no_undo
    take_turn(sitting)
    assert (sitting.why_no_undo, sitting.undo_needs_consent.name) == (None, "A")
    sitting.undo()
    assert (sitting.persons_turn.snapshot, log(sitting)) == (before, lines)
    assert sitting.chronicle.audience.snapshots[-1] is before


def test_a_standing_order_that_is_refused_gives_the_turn_back(monkeypatch):
    sitting = sit(duel())
    monkeypatch.setattr(holding_course, "held_course", lambda snapshot, ship: Course(ship.id, 179, 3))
    sitting.persons_turn.give_to_all()
    sitting.run()
    assert (sitting.persons_turn.group.name, orders(sitting, Move)) == ("A", [])
    assert sitting.chronicle.audience.said


def test_the_battle_waits_in_referee_mode_which_ends_standing_orders():
    sitting = sit(duel(apart=200), players=(HUMAN, "cadet"))
    sitting.cruise(0)
    Referee(sitting).switch_mode()
    assert not sitting.step()
    Referee(sitting).switch_mode()
    sitting.run()
    assert (sitting.persons_turn.group.name, orders(sitting, Move)) == ("A", [])


def test_a_skipped_turn_to_fire_is_told_once_at_its_sides_next_move():
    sitting = sit(duel(apart=200))
    assert (sitting.persons_turn.held_fire, sitting.persons_turn.unexpected) == ((), False)
    for _ in range(2):
        take_turn(sitting)
    for name in "AB":
        turn = sitting.persons_turn
        assert ([(held.group.name, held.round) for held in turn.held_fire], turn.unexpected) == ([(name, 1)], True)
        sitting.offer_turn()
        assert (sitting.persons_turn.held_fire, sitting.persons_turn.unexpected) == ((), False)
        take_turn(sitting)


def test_no_advice_is_given_for_a_ship_that_was_destroyed_after_its_skipped_turn():
    doomed = ship("Doomed", design(battery(), hull="1D"), (50, 50), heading=180, crew=EAGER)
    far = ship("Far", at=(50, 390), crew=EAGER)
    killer = ship("Killer", design(battery(control="12D", damage="20D")), (50, 60), 180, crew=SLOW)
    sitting = sit(chart([doomed, far], [killer], size=(100, 400)))
    while sitting.chronicle.snapshot.turn.round == 1 or sitting.persons_turn.group.side:
        take_turn(sitting)
    assert not sitting.chronicle.snapshot.named("Doomed").present
    assert [held.group.name for held in sitting.persons_turn.held_fire] == ["Far"]


def test_nobody_waits_for_the_turn_to_fire_of_a_ship_with_no_guns():
    sitting = sit(chart([ship("A", design(), crew=SLOW)], [ship("B", at=(50, 200))], size=(100, 400)))
    while sitting.chronicle.snapshot.turn.round == 1:
        take_turn(sitting)
    assert (sitting.persons_turn.group.name, sitting.persons_turn.unexpected) == ("A", False)


def _raid(ours_move_first, enemy_class, stance=Stance.STEADY):
    """The enemy starts slow and far off, and is free to speed up."""
    first, second = (SLOW, EAGER) if ours_move_first else (EAGER, SLOW)
    ours = ship("A", library.ship_class("x-wing"), (50, 10), speed=4, crew=first)
    theirs = ship("B", enemy_class, (50, 190), 180, speed=1, crew=second, stance=stance)
    return chart([ours], [theirs], size=(100, 400))


@pytest.mark.parametrize("ours_move_first", [True, False])
@pytest.mark.parametrize("stance", [Stance.STEADY, Stance.FLAT_OUT])
@pytest.mark.parametrize("space", [10, 24])
def test_holding_until_in_range_stops_before_the_enemy_can_fire(ours_move_first, stance, space):
    raider = design(battery(scale="starfighter", reach="1-3/6/12", damage="6D"), scale="starfighter", space=space)
    sitting = sit(_raid(ours_move_first, raider, stance), players=(HUMAN, "cadet"))
    sitting.cruise(0)
    sitting.run()
    snapshot = sitting.persons_turn.snapshot
    assert (snapshot.turn.phase, orders(sitting, Fire)) == (Phase.MOVE, [])
    assert snapshot.turn.round > 3
    assert sitting.chronicle.audience.said == ["Holding course has stopped. A shot can do harm now."]
    assert holding_course.gap_between_fleets(snapshot) < 25 + space + 4 + 4


def test_holding_until_in_range_holds_nothing_when_already_in_range():
    sitting = sit(duel())
    assert best_shot(sitting.chronicle.snapshot, sitting.chronicle.snapshot.ships[1]).worth_taking
    sitting.cruise(0)
    sitting.run()
    assert (sitting.persons_turn.group.name, orders(sitting, Move)) == ("A", [])


def test_holding_until_in_range_stops_at_the_range_of_a_hidden_ships_guns_whatever_they_can_do():
    stopped = set()
    for damage in "1D", "20D":
        enemy = ship("B", design(battery(damage=damage)), (50, 160), 180, speed=4, crew=EAGER)
        spec = chart(
            [ship("A", design(hull="9D"), (50, 10), speed=4, crew=SLOW), ship("C", at=(5, 5))], [enemy], size=(100, 400)
        )
        sitting = sit(spec, hidden_side=1)
        sitting.cruise(0)
        while (turn := sitting.persons_turn) is None or turn.group.side == 1:
            take_turn(sitting) if turn else sitting.run()
        stopped.add(turn.snapshot.turn.round)
    assert len(stopped) == 1
    assert stopped.pop() > 3


@pytest.mark.parametrize(("batteries", "asked"), [(1, False), (6, True)])
def test_batteries_that_fire_singly_are_worth_a_turn_together(batteries, asked):
    big = design(
        *(battery(f"B{n}", guns={"turret": 20}, damage="9D") for n in range(batteries)), hull="10D", shields="8D"
    )
    sitting = sit(chart([ship("A", big)], [ship("Z", big, (50, 70), 180)], damage="book"))
    for _ in range(2):
        take_turn(sitting)
    snapshot = sitting.persons_turn.snapshot
    assert 0 < best_shot(snapshot, snapshot.ships[0]).chance < 0.01
    assert (snapshot.turn.phase is Phase.FIRE) == asked


@pytest.mark.parametrize("seed", range(20))
def test_no_move_of_the_enemy_gives_it_a_good_shot_where_holding_course_is_thought_safe(seed):
    rng = random.Random(seed)
    classes = [
        library.ship_class(name) for name in ("x-wing", "tie-fighter", "mc80-cruiser", "imperial-star-destroyer")
    ]
    ours, theirs = rng.choice(classes), rng.choice(classes)
    flight = {"heading": rng.randrange(90, 270), "speed": rng.randint(0, theirs.space)}
    moments = (
        opening(chart([ship("A", ours, (100, 10), speed=3)], [ship("B", theirs, (100, y), **flight)], size=(200, 200)))
        for y in range(15, 150, 2)
    )
    nearest_safe = next(moment for moment in moments if not holding_course.harm_is_in_reach(moment, 0))
    held = after_courses(nearest_safe, holding_course.held_courses(nearest_safe, nearest_safe.fleet(0)))
    for turn, speed in product(range(-180, 180, 15), range(theirs.space + 1)):
        after = after_courses(held, [nearest_course(held, held.ships[1], turn, speed, Stance.STEADY)])
        shot = best_shot(after, after.ships[1])
        assert shot is None or shot.chance < 0.02
