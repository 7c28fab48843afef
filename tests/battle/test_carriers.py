"""Hangars, launching and landing (17.2)."""

import pytest

from game.battle.components import Fate, Ionization, Presence, Shields
from game.battle.course import Jump
from game.battle.events import FlightLaunched, FlightWentWithCarrier, LandingTried
from game.battle.hangars import Miss
from game.battle.orders import AddShip, Advance, EndTurn, Fire, Refused
from game.battle.score import score, stakes
from game.battle.snapshot import Phase
from game.content.specs import Goal, Objective
from game.rules.geometry import distance
from game.rules.movement import Stance
from game.rules.shields import Split
from tests.battle.builder import battery, design, edit, end_round, fire, move, only, pass_until, plot, ship, shot, start

CARRIER = design(battery(), hangar=3, hyperdrive=True, value=80)
FIGHTER = design(battery(scale="starfighter", ammo=20), scale="starfighter", space=8, shields="1D", value=10)


def with_a_flight(*others, **more):
    flight = [ship(name, FIGHTER, aboard="Ark", group="Flight") for name in ("One", "Two")]
    return start([ship("Ark", CARRIER, speed=2), *flight, *others], [ship("Foe", at=(50, 70), speed=2)], **more)


def test_ships_aboard_are_off_the_map_but_have_their_stakes():
    battle = with_a_flight()
    assert [each.name for each in battle.snapshot.fleet(0)] == ["Ark"]
    assert stakes(battle.snapshot)[:3] == [800, 100, 100]
    with pytest.raises(Refused):
        fire(battle, "Foe", "One")


def test_a_flight_comes_out_where_the_carriers_move_ends_and_fires_last():
    battle = with_a_flight()
    battle.do(Advance())
    assert only(move(battle, "Ark", launch=(1, 2)), FlightLaunched).flight == (1, 2)
    ark, one, two = battle.snapshot.fleet(0)
    assert one.position == (50, 57)
    assert one.velocity == (0, 8)
    assert 2 <= distance(two.position, one.position) < 3 <= distance(two.position, ark.position) + 0.1
    pass_until(battle, Phase.FIRE)
    assert battle.snapshot.named("One").position == (50, 57)
    assert battle.snapshot.turn.groups[battle.snapshot.turn.queue[-1]].name == "Flight"


def test_in_a_match_the_launch_is_secret_until_the_plots_are_flown():
    battle = with_a_flight(set="match")
    battle.do(Advance())
    plot(battle, 0, Ark={"launch": (1, 2)})
    quiet = with_a_flight(set="match")
    quiet.do(Advance())
    plot(quiet, 0)
    assert battle.snapshot.as_known_to(1) == quiet.snapshot.as_known_to(1)

    plot(battle, 1)
    battle.do(Advance())
    flight = battle.snapshot.group_of(1)
    assert flight.ships == (1, 2)
    assert flight.roll > 0
    while battle.snapshot.acting != flight:
        battle.do(EndTurn())
    battle.do(Fire(shot(battle, "One", "Foe"), at_any_odds=True))


@pytest.mark.parametrize(
    ("order", "rules", "reason"),
    [
        ({"launch": (1, 1)}, {}, "each once"),
        ({"launch": (3,)}, {}, "only the ships in its hangar"),
        ({"launch": (99,)}, {}, "only the ships in its hangar"),
        ({"launch": (1, 2)}, {"launch_rate": 1}, "can launch 1 in a round"),
        ({"launch": (1,), "stance": Stance.FLAT_OUT}, {}, "steady or evasive"),
        ({"land": 0}, {}, "capital ship"),
    ],
)
def test_an_order_that_the_hangar_cannot_obey_is_refused(order, rules, reason):
    with pytest.raises(Refused, match=reason):
        move(with_a_flight(**rules), "Ark", **order)


def test_a_flight_is_lost_with_its_carrier_and_scores_but_one_that_has_launched_is_not():
    battle = with_a_flight(set="match")
    move(battle, "Ark", launch=(2,))
    entry = fire(battle, "Foe", "Ark", to_hit=10, damage=200)
    assert only(entry, FlightWentWithCarrier).flight == (1,)
    assert [each.presence.fate for each in battle.snapshot.ships[:3]] == [Fate.DESTROYED, Fate.DESTROYED, Fate.PRESENT]
    assert score(battle.snapshot, 1) == 900


def test_a_landing_rearms_a_fighter_which_can_launch_again():
    battle = with_a_flight(ship("Three", FIGHTER, at=(52, 52), damage={"moves_lost": 1}))
    fire(battle, "Three", "Foe", to_hit=0)
    edit(battle, "Three", Shields(Split(), 10, 0))
    move(battle, "Three", land=0)
    assert only(end_round(battle), LandingTried).miss is None
    three = battle.snapshot.named("Three")
    assert three in battle.snapshot.aboard(0)
    assert (three.arcs.batteries[0].ammo, three.shields.split.total, three.damage.moves_lost) == (20, 10, 1)

    move(battle, "Ark", launch=(3,))
    assert battle.snapshot.named("Three").velocity.speed == 6


def landing(battle, *names):
    battle.do(Advance())
    for name in names:
        move(battle, name, land=0)


def misses(battle):
    return [event.miss for event in end_round(battle).events if isinstance(event, LandingTried)]


def test_a_landing_is_judged_at_the_rounds_end():
    battle = with_a_flight(ship("Far", FIGHTER, at=(55.01, 52)))
    landing(battle, "Far")
    assert misses(battle) == [Miss.TOO_FAR]

    battle = with_a_flight(ship("Near", FIGHTER, at=(55, 52)), ship("Next", FIGHTER, at=(46, 52)))
    landing(battle, "Near", "Next")
    assert misses(battle) == [None, Miss.NO_ROOM]

    for name, miss in (("Ark", Miss.CLOSED), ("Near", Miss.UNFIT)):
        battle = with_a_flight(ship("Near", FIGHTER, at=(52, 50)))
        landing(battle, "Near")
        edit(battle, name, Ionization((2, 2, 2), 3))
        assert misses(battle) == [miss]


def test_a_fighter_with_no_hyperdrive_escapes_by_landing_as_its_carrier_jumps():
    escape = Objective(Goal.ESCAPE, ("Ark", "Three"))
    battle = with_a_flight(ship("Three", FIGHTER, at=(52, 52)), objectives=(escape, None), jump_rounds=1, set="match")
    battle.do(Advance())
    plot(battle, 0, Ark={"jump": Jump.LEAVE}, Three={"land": 0})
    end_round(battle)
    assert {each.presence.fate for each in battle.snapshot.ships[:4]} == {Fate.JUMPED}
    assert battle.snapshot.turn.result.winner == 0
    assert score(battle.snapshot, 1) == 0


def test_a_referee_takes_a_hangar_off_and_on_with_its_carrier_and_can_fill_it():
    battle = with_a_flight()
    edit(battle, "Ark", Presence(Fate.RESERVE))
    assert battle.snapshot.named("One").presence.fate is Fate.RESERVE
    edit(battle, "Ark", Presence())
    battle.do(AddShip(0, ship("Three", FIGHTER, aboard="Ark")))
    assert [each.name for each in battle.snapshot.aboard(0)] == ["One", "Two", "Three"]
    with pytest.raises(Refused, match="is full"):
        battle.do(AddShip(0, ship("Four", FIGHTER, aboard="Ark")))
    with pytest.raises(Refused, match="its own side"):
        battle.do(AddShip(1, ship("Spy", FIGHTER, aboard="Ark")))


def test_an_unarmed_carrier_with_a_flight_aboard_is_no_stalemate():
    idle = design(hangar=1)
    battle = start([ship("Ark", idle), ship("One", FIGHTER, aboard="Ark")], [ship("Foe", idle, at=(9, 9))])
    end_round(battle)
    assert battle.snapshot.turn.result is None
