"""Plotting at a sitting: who is asked, what the computer does meanwhile, and what stays secret."""

import random

import pytest

from game.battle.battle import Battle
from game.battle.components import Position
from game.battle.courses import every_course
from game.battle.events import GroundScored, HarmScored, ShipMoved
from game.battle.orders import EditShip, Plot
from game.battle.snapshot import Ending, Phase, groups_on_map
from game.explain.log import lines_of
from game.play.plot_preview import after_plot
from game.play.sitting import Sitting
from game.play.viewer import Viewer, before_the_plots, onlooker
from game.records.seats import HUMAN, Seats
from game.rules.rolls import Purpose
from tests.battle.builder import battery, chart, design, fire, pass_until, plot, ship
from tests.play.sittings import Witness, held_plot, log, orders, sit, take_turn

SHIELDED = design(battery(damage="6D"), shields="2D")


def fleets(apart=20, **more):
    amber = [ship(name, SHIELDED, (x, 40), speed=2) for name, x in (("A", 40), ("B", 60))]
    blue = [ship(name, SHIELDED, (x, 40 + apart), 180, speed=2) for name, x in (("X", 45), ("Y", 55))]
    return chart(amber, blue, **{"size": (100, 300), "rounds": 6, "set": "match"} | more)


def any_plot(turn, seed):
    chance = random.Random(seed)
    ships = turn.snapshot.members(turn.group)
    return Plot(turn.group.side, tuple(chance.choice(list(every_course(each))) for each in ships))


def group_of(sitting, name):
    return next(group for group in groups_on_map(sitting.chronicle.snapshot.ships) if group.name == name)


def test_two_people_plot_one_after_the_other_and_then_all_ships_fly_in_one_order():
    sitting = sit(fleets())
    first = sitting.persons_turn
    assert (first.group.side, first.is_watched, first.needs_a_curtain) == (0, True, False)
    take_turn(sitting)
    second = sitting.persons_turn
    assert (second.group.side, second.is_watched, second.needs_a_curtain) == (1, False, True)
    take_turn(sitting)
    flights = [[e for e in entry.events if isinstance(e, ShipMoved)] for entry in sitting.chronicle.battle.history]
    assert [len(moves) for moves in flights if moves] == [4]


@pytest.mark.parametrize("hidden_side", [None, 0, 1])
def test_what_the_second_player_is_given_is_the_same_whatever_the_first_plotted(hidden_side):
    spec = fleets()

    def given_after(seed):
        sitting = sit(spec, hidden_side=hidden_side)
        sitting.persons_turn.give(any_plot(sitting.persons_turn, seed))
        sitting.run()
        chronicle, turn = sitting.chronicle, sitting.persons_turn
        battle = chronicle.battle
        replayed = [onlooker(sitting.seats, battle.snapshot).entry(entry) for entry in battle.history]
        reloaded = sit(Battle(battle.start, battle.seed, battle.history), hidden_side=hidden_side)
        assert reloaded.persons_turn.needs_a_curtain
        given = [turn.snapshot, turn.group, chronicle.snapshot, chronicle.log, vars(chronicle.audience), replayed]
        given += [reloaded.persons_turn.snapshot, reloaded.chronicle.log, [lines_of(each) for each in battle.history]]
        sitting.undo()
        return repr([*given, sitting.persons_turn.snapshot, vars(chronicle.audience)])

    assert len({any_plot(sit(spec).persons_turn, seed) for seed in range(4)}) == 4
    assert len({given_after(seed) for seed in range(4)}) == 1


def test_a_viewer_sees_the_plot_of_its_own_side_alone():
    battle = Battle(fleets(), 1)
    pass_until(battle, Phase.PLOT)
    entry = plot(battle, 1, X={"turn": 10})
    assert Viewer(side=1).entry(entry).order == entry.order
    assert Viewer(side=1).snapshot(entry.after).named("X").plotted.course.turn == 10
    for viewer in (Viewer(), Viewer(side=0)):
        assert viewer.entry(entry).order == Plot(1, ())
        assert not any(each.plotted.course for each in viewer.snapshot(entry.after).ships)


def test_a_replay_cannot_be_taken_over_from_a_plot_that_is_still_secret():
    battle = Battle(fleets(), 1)
    pass_until(battle, Phase.PLOT)
    unplotted = len(battle.history)
    plot(battle, 0)
    assert before_the_plots(battle.history, unplotted + 1) == unplotted
    pass_until(battle, Phase.FIRE)
    assert before_the_plots(battle.history, unplotted + 1) == unplotted + 1


@pytest.mark.parametrize("person", [0, 1])
def test_the_computer_plots_while_the_person_does_and_is_not_asked_again(person):
    players = (HUMAN, "captain") if person == 0 else ("captain", HUMAN)
    sitting = Sitting(Battle(fleets(), 1), Seats(players))
    while sitting.step():
        pass
    turn, thinking = sitting.persons_turn, sitting.computers_turn
    assert turn.snapshot.acting.side == person
    assert thinking.snapshot.acting.side == 1 - person
    assert not (turn.is_watched or turn.needs_a_curtain)
    turn.give(any_plot(turn, 1))
    assert sitting.computers_turn is thinking
    assert not sitting.step()
    sitting.hear(thinking, thinking.decide())
    assert sitting.step()
    assert [order.side for order in orders(sitting, Plot)] == [person, 1 - person]


def test_the_computers_plot_does_not_depend_on_the_persons():
    def reply(seed):
        sitting = Sitting(Battle(fleets(), 1), Seats((HUMAN, "admiral")))
        while sitting.step():
            pass
        sitting.persons_turn.give(any_plot(sitting.persons_turn, seed))
        return sitting.computers_turn.decide()

    assert reply(1) == reply(2)


@pytest.mark.parametrize("opponent", [HUMAN, "captain"])
def test_the_computer_completes_a_plot_for_the_groups_that_were_handed_to_it(opponent):
    sitting = sit(fleets(), players=(HUMAN, opponent))
    sitting.change_seats(sitting.seats.handing(group_of(sitting, "B"), "captain"))
    sitting.run()
    turn = sitting.persons_turn
    assert turn.group.ships == (0,)
    own = any_plot(turn, 3)
    turn.give(own)
    sitting.run()
    whole = orders(sitting, Plot)[0]
    assert whole.courses[0] == own.courses[0]
    assert [course.ship for course in whole.courses] == [0, 1]


def test_a_person_who_has_handed_over_every_group_is_not_asked_and_needs_no_curtain():
    sitting = sit(fleets())
    for name in "AB":
        sitting.change_seats(sitting.seats.handing(group_of(sitting, name), "cadet"))
    sitting.run()
    assert sitting.persons_turn.group.side == 1
    assert not sitting.persons_turn.needs_a_curtain
    take_turn(sitting)
    assert {order.side for order in orders(sitting, Plot)} == {0, 1}


def test_all_hold_commits_the_held_courses():
    sitting = sit(fleets())
    sitting.persons_turn.give_to_all()
    sitting.run()
    assert [(course.turn, course.speed) for course in orders(sitting, Plot)[0].courses] == [(0, 2), (0, 2)]
    assert sitting.persons_turn.group.side == 1


def test_holding_until_in_range_passes_rounds_against_the_computer():
    sitting = sit(fleets(apart=200, rounds=40), players=(HUMAN, "cadet"))
    sitting.cruise(0)
    sitting.run()
    assert sitting.chronicle.snapshot.turn.round > 3
    assert any("Holding course has stopped" in said for said in sitting.chronicle.audience.said)


def test_at_one_screen_holding_until_in_range_needs_both_players_lest_it_tell_a_plot():
    sitting = sit(fleets(apart=120, rounds=40))
    sitting.cruise(0)
    sitting.run()
    take_turn(sitting)
    assert (sitting.chronicle.snapshot.turn.round, sitting.persons_turn.group.side) == (2, 0)
    for side in (0, 1):
        sitting.cruise(side)
        sitting.run()
    assert sitting.chronicle.snapshot.turn.round > 4
    assert sitting.persons_turn.group.side == 0


def test_the_first_plot_is_taken_back_only_with_consent():
    sitting = sit(fleets())
    take_turn(sitting)
    assert sitting.undo_needs_consent.side == 0
    sitting.undo()
    assert (orders(sitting, Plot), sitting.persons_turn.group.side) == ([], 0)


def test_no_plot_is_taken_back_once_real_dice_have_been_asked_for():
    sitting = sit(fleets(), typed=frozenset({(0, Purpose.COMMAND)}))
    take_turn(sitting)
    take_turn(sitting)
    sitting.question.put_off()
    assert sitting.why_no_undo
    sitting.switch_pause()
    sitting.run()
    sitting.question.roll_for_me()
    assert sitting.chronicle.snapshot.turn.phase is Phase.FIRE


def test_the_computer_plots_afresh_when_the_referee_moves_a_ship():
    sitting = sit(fleets(), players=(HUMAN, "captain"))
    assert sitting.computers_turn is None
    sitting.rule(EditShip(0, (Position(10, 10),)))
    assert sitting.computers_turn.snapshot.ships[0].position == (10, 10)


@pytest.mark.parametrize("players", [(HUMAN, HUMAN), ("cadet", HUMAN), ("cadet", "captain")])
@pytest.mark.parametrize("hidden_side", [None, 0])
def test_a_match_is_played_to_its_end(players, hidden_side):
    sitting = sit(fleets(rounds=4), players=players, hidden_side=hidden_side)
    while sitting.persons_turn:
        take_turn(sitting)
    assert sitting.chronicle.snapshot.turn.result


def test_a_hidden_sides_score_is_told_without_its_stakes():
    battle = Battle(fleets(apart=6), 1)
    fire(battle, "A", "X", to_hit=1, damage=88, effect=1)
    pass_until(battle, Phase.PLOT)
    sitting = Sitting(battle, Seats(hidden_side=1))
    sitting.chronicle.audience = Witness()
    events = [item.line.event for item in sitting.chronicle.log]
    harm = next(event for event in events if isinstance(event, HarmScored))
    assert (harm.points, harm.stake) == (battle.snapshot.named("X").toll.points, 0)
    assert [event.stakes for event in events if isinstance(event, GroundScored)] == [(0, 0)]
    assert f"{harm.points} to Amber for harm to X." in log(sitting)
    assert sitting.chronicle.snapshot.named("X").toll == (0, harm.points)


def test_a_preview_is_what_happens_if_the_enemy_does_hold_course():
    spec = chart([ship("A", at=(50, 50), speed=3)], [ship("X", at=(50, 56), heading=180, speed=3)], set="match")
    sitting = sit(spec)
    turn = sitting.persons_turn
    foreseen = after_plot(turn.snapshot, held_plot(turn).courses)
    take_turn(sitting)
    take_turn(sitting)
    flight = next(entry for entry in sitting.chronicle.battle.history if entry.after.turn.phase is Phase.FIRE)
    assert [each.position for each in foreseen.ships] == [each.position for each in flight.after.ships]
    assert foreseen.ships[0].position.y < 53


def test_the_computer_refuses_a_draw_only_while_it_is_ahead():
    for attacker, target, ending in (("X", "A", None), ("A", "X", Ending.AGREED)):
        battle = Battle(fleets(apart=6), 1)
        fire(battle, attacker, target, to_hit=1, damage=88, effect=1)
        sitting = Sitting(battle, Seats((HUMAN, "captain")))
        sitting.chronicle.audience = Witness()
        sitting.offer_draw()
        result = battle.snapshot.turn.result
        assert (result and result.ending) == ending
        assert sitting.chronicle.audience.said == ([] if ending else ["The captain is ahead, and refuses a draw."])
