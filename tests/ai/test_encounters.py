"""The computer with arrivals, carriers and gravity wells."""

from dataclasses import replace

import pytest

from game.ai.matches import play, play_rounds
from game.ai.players import decide
from game.ai.surrender import is_hopeless
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.course import Jump
from game.battle.events import FlightLaunched, LandingTried, VolleyFired
from game.battle.hyperspace import barred_by
from game.battle.orders import Advance, GiveTurn
from game.battle.snapshot import Phase
from game.battle.steering import held_course
from game.content import library
from game.content.specs import Goal, Objective
from game.rules.damage import Level
from game.rules.targeting import Aim
from game.tactics.stakes import Stakes
from game.tactics.usual_orders import with_usual_upkeep
from tests.ai.coach.fights import chance_of_winning
from tests.battle.builder import battery, chart, design, edit, ship, start

both_sets = pytest.mark.parametrize("rules", ["table", "match"])
CARRIER = design(battery(guns={"turret": 1}), hull="7D", hangar=6, hyperdrive=True)
INTERDICTOR = library.ship_class("interdictor-cruiser")
TIE, X_WING = library.ship_class("tie-fighter"), library.ship_class("x-wing")
MUST_ESCAPE = (Objective(Goal.ESCAPE, ("Runner",)), None)


def events(battle, kind):
    return [event for entry in battle.history for event in entry.events if isinstance(event, kind)]


def carrier_group(ship_class=TIE, **more):
    return [ship("Ark", CARRIER, speed=2), *(ship(f"Wing {n}", ship_class, aboard="Ark", **more) for n in (1, 2))]


def first_plot(battle, side=0):
    battle.do(Advance())
    return decide("captain", battle.snapshot, side=side).courses


@both_sets
@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
def test_it_launches_a_flight_that_has_work_to_do(rules, level):
    battle = start(carrier_group(), [ship("Foe", X_WING, at=(50, 90), heading=180)], set=rules)
    play_rounds(battle, [level, "cadet"], 1)
    assert [event.flight for event in events(battle, FlightLaunched)] == [(1, 2)]


def test_it_keeps_aboard_a_flight_that_could_do_nothing_until_the_carrier_is_doomed():
    fortress = ship("Foe", design(battery(), hull="20D"), at=(50, 90))
    keys = {"set": "match", "objectives": (None, Objective(Goal.SURVIVE, ("Foe",)))}
    assert first_plot(start(carrier_group(), [fortress], **keys))[0].launch == ()
    doomed = start(carrier_group(), [fortress], **keys)
    edit(doomed, "Ark", doomed.snapshot.ships[0].damage._replace(condition=Level.SEVERE))
    assert first_plot(doomed)[0].launch == (1, 2)


@both_sets
def test_a_fighter_with_empty_racks_goes_back_to_rearm_but_not_on_a_map_with_nothing_aboard(rules):
    def landings(fleet):
        foe = ship("Foe", design(hull="20D", space=0), at=(5, 95))
        battle = start([*fleet, ship("Empty", X_WING, at=(60, 50))], [foe, ship("Late", arrives=9)], set=rules)
        empty = battle.snapshot.named("Empty")
        edit(battle, "Empty", empty.with_guns(1, empty.arcs.batteries[1]._replace(ammo=0)))
        play_rounds(battle, ["captain", "cadet"], 4)
        return [event for event in events(battle, LandingTried) if not event.miss]

    assert len(landings(carrier_group())) == 1
    assert not landings(carrier_group()[:1])


@both_sets
def test_a_carrier_waits_for_a_fighter_that_must_escape_and_cannot_jump(rules):
    fleet = [*carrier_group(), ship("Runner", TIE, at=(75, 50), heading=270)]
    escape = Objective(Goal.ESCAPE, ("Ark", "Runner")), None
    spec = chart(fleet, [ship("Foe", design(space=0), at=(5, 95))], objectives=escape, jump_rounds=1, set=rules)
    assert play(spec, ["captain", "cadet"], 1).snapshot.named("Runner").presence.fate is Fate.JUMPED


def test_a_full_hangar_makes_a_carrier_the_better_target():
    def worth_of_a_kill(fleet):
        snapshot = start(fleet, [ship("Foe", at=(9, 9))], set="match").snapshot
        return Stakes(snapshot).target(snapshot.ships[0]).left

    launched = [replace(each, aboard="") for each in carrier_group(design(scale="starfighter", value=500))]
    assert worth_of_a_kill(carrier_group(design(scale="starfighter", value=500))) > 2 * worth_of_a_kill(launched)


def test_a_trapped_ship_aims_at_the_projectors_where_one_that_need_not_escape_does_not():
    def aims(objectives):
        guns = battery(guns={"turret": 10}, control="8D", damage="6D")
        runner = ship("Runner", design(guns, hyperdrive=True))
        net = ship("Net", INTERDICTOR, at=(50, 60), shields={"front": 0})
        battle = start([runner], [net], objectives=objectives, vital_needs_system=True)
        battle.do(GiveTurn(0, Phase.FIRE))
        battle.do(decide("captain", battle.snapshot))
        return [(event.plan.shot.aim, event.plan.shot.aim_battery) for event in events(battle, VolleyFired)]

    assert aims(MUST_ESCAPE) == [(Aim.WEAPONS, "Well Projector")]
    assert aims((None, None)) != aims(MUST_ESCAPE)


@both_sets
def test_a_faster_ship_runs_out_of_the_well_and_a_slower_one_is_kept_in_it(rules):
    def after_eight_rounds(space):
        runner = ship(
            "Runner", design(hyperdrive=True, space=space, hull="30D"), at=(230, 200), heading=90, speed=space
        )
        net = ship("Net", INTERDICTOR, at=(190, 200), speed=4)
        battle = Battle(chart([runner], [net], size=(500, 400), objectives=MUST_ESCAPE, set=rules), 1)
        play_rounds(battle, ["captain", "captain"], 8)
        return battle.snapshot

    assert after_eight_rounds(12).named("Runner").presence.fate is Fate.JUMPED
    held = after_eight_rounds(4)
    assert held.named("Runner").present
    assert barred_by(held, 0, held.named("Runner").position)


def test_it_risks_a_hasty_jump_only_when_waiting_is_worse():
    def jump(*enemies, **keys):
        runner = ship("Runner", design(hyperdrive=True))
        battle = start([runner], [ship("Foe", at=(5, 5)), *enemies], objectives=MUST_ESCAPE, set="match", **keys)
        return first_plot(battle)[0].jump

    assert jump(astrogation=10) is Jump.LEAVE
    assert jump(astrogation=10, rounds=4) is Jump.HASTY
    assert jump(astrogation=5) is Jump.HASTY
    assert jump(ship("Net", INTERDICTOR, arrives=3, announced=True), astrogation=10) is Jump.HASTY
    assert jump(ship("Net", INTERDICTOR, arrives=3), astrogation=10) is Jump.LEAVE
    assert jump(rounds=4) is None  # no hasty jump is allowed, and no plot could be ready


@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
def test_it_stays_on_the_map_while_no_enemy_has_arrived(level):
    battle = start([ship("A", at=(50, 70), speed=4)], [ship("Late", at=(9, 9), arrives=12)], set="match")
    play_rounds(battle, [level, level], 11)
    assert battle.snapshot.named("A").present


def test_it_does_not_give_up_while_help_is_coming():
    wreck = ship("Wreck", design(), damage={"condition": Level.SEVERE})
    assert is_hopeless(start([wreck], [ship("Foe", at=(9, 9))]).snapshot, 0)
    assert not is_hopeless(
        start([wreck, ship("Help", arrives=5, announced=True)], [ship("Foe", at=(9, 9))]).snapshot, 0
    )


def test_a_persons_carrier_waits_by_default_until_its_passenger_is_aboard():
    def usual_jump(**start_of_runner):
        fleet = [*carrier_group(), ship("Runner", TIE, **start_of_runner)]
        snapshot = start(fleet, [ship("Foe", at=(5, 95))], objectives=MUST_ESCAPE).snapshot
        return with_usual_upkeep(snapshot, [held_course(snapshot, snapshot.ships[0])])[0].jump

    assert usual_jump(at=(75, 50)) is Jump.PLOT
    assert usual_jump(aboard="Ark") is Jump.LEAVE


def test_the_coach_sees_that_a_ship_with_no_hyperdrive_can_escape_in_a_hangar():
    def chance(hangar):
        fleet = [ship("Ark", replace(CARRIER, hangar=hangar)), ship("Runner", TIE, at=(70, 50), heading=270)]
        foe = ship("Foe", design(space=0), at=(5, 95))
        objectives = MUST_ESCAPE[0], Objective(Goal.SURVIVE, ("Foe",))
        return chance_of_winning(start(fleet, [foe], objectives=objectives, rounds=10).snapshot, 0)

    assert chance(hangar=0) < 0.3 < 0.8 < chance(hangar=6)
