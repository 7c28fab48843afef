"""Repairs, drill, the yard and who sails."""

from dataclasses import replace

import pytest

from game.battle.orders import Refused
from game.campaign import port, quartermaster, sortie, terms
from game.campaign.crews import GUNNERY, with_pip
from game.campaign.offers import yard
from game.campaign.repairs import as_ship, faults, mended, repair_bill, sale_price, with_magazines
from game.campaign.state import Parting
from game.muster.fleets import new_ship
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.ship_damage import Damage, Drive
from tests.battle.builder import battery, design
from tests.campaign.runs import CRIPPLED, after, rich, rivals, sailed, solo, with_ship

LAUNCHER = with_magazines(design(battery("Tube", "missile", guns={"front": 2, "back": 1}), value=200, hyperdrive=True))
WRECK = replace(
    new_ship(LAUNCHER, "Wreck"),
    damage=Damage(Level.HEAVY, Level.LIGHT, Level.HEAVY, Level.SEVERE, Level.DESTROYED, 2, 1),
    hyperdrive=Drive.OUT,
    gun_damage=(("Tube", (3, 0, 0)),),
    ammo=(("Tube", 5),),
)


def test_every_kind_of_fault_has_a_price_and_is_mended_alone():
    costs = {fault.name: fault.cost for fault in faults(WRECK)}
    assert len(costs) == 10 and min(costs.values()) > 0
    for fault in faults(WRECK):
        assert {each.name: each.cost for each in faults(fault.mend(WRECK))} | {fault.name: fault.cost} == costs
        assert len(faults(fault.mend(WRECK))) == 9
    assert mended(WRECK) == new_ship(LAUNCHER, "Wreck")


def test_missiles_run_out_unless_the_class_says_how_many_it_has():
    assert as_ship(new_ship(LAUNCHER, "Full")).arcs.batteries[0].ammo == 20
    assert with_magazines(design(battery(kind="missile", ammo=7), battery("Beam"))).batteries[0].ammo == 7
    assert with_magazines(design(battery())).batteries[0].ammo is None


def test_a_repair_is_paid_for_and_refused_without_the_credits():
    campaign = with_ship(solo(), 0, damage=CRIPPLED)
    hull, engines = faults(campaign.command.vessels[0].spec)
    repaired = port.repair(rich(campaign, engines.cost), 0, engines)
    assert (repaired.command.credits, repaired.command.vessels[0].spec.damage) == (0, Damage(Level.LIGHT))
    with pytest.raises(Refused, match=f"costs {hull.cost} credits, and you have 0"):
        port.repair(repaired, 0, hull)
    whole = port.repair_all(rich(campaign, 1000), 0)
    assert (whole.command.credits, faults(whole.command.vessels[0].spec)) == (1000 - hull.cost - engines.cost, [])


def test_three_pips_make_a_die_and_gunnery_stops_at_its_limit():
    ship, seen = new_ship(LAUNCHER, "Green"), []
    economy = terms.ECONOMIES[terms.EDITION]._replace(gunnery_dice=3)
    for _ in range(11):
        ship = with_pip(ship, GUNNERY, economy)
        seen.append(ship.crew.gunnery)
    assert seen[:3] == [Dice(4, 1), Dice(4, 2), Dice(5)] and seen[-3:] == [Dice(7)] * 3


def test_a_crew_drills_once_at_each_port():
    campaign = rich(solo())
    drilled = port.drill(campaign, 0)
    assert drilled.command.vessels[0].spec == with_pip(campaign.command.vessels[0].spec, GUNNERY, campaign.economy)
    assert drilled.command.credits < campaign.command.credits
    with pytest.raises(Refused, match="once"):
        port.drill(drilled, 0)
    assert port.drill(after(drilled, 1), 0).command.vessels[0].drilled


def test_bought_ships_have_new_names_and_wait_in_port_once_the_line_is_full():
    campaign = rich(solo())
    while len(campaign.command.vessels) < terms.MOST_SHIPS:
        campaign = port.buy(campaign, yard(campaign)[0])
    assert len(set(campaign.command.names)) == terms.MOST_SHIPS
    assert len(campaign.command.sailing) == campaign.line_of_battle
    with pytest.raises(Refused, match="at most 8"):
        port.buy(campaign, yard(campaign)[0])
    with pytest.raises(Refused, match="Only 4 ships"):
        port.send(campaign, 7, True)
    swapped = port.send(port.send(campaign, 0, False), 7, True)
    names = [ship.name for ship in sailed(swapped)[1].snapshot.fleet(0)]
    assert names == [campaign.command.vessels[place].name for place in (1, 2, 3, 7)]


def test_buying_and_selling_again_always_loses_money():
    campaign = rich(solo())
    for listing in yard(campaign):
        assert port.sell(port.buy(campaign, listing), len(campaign.command.vessels)).command.credits < 10_000


def test_a_damaged_ship_sells_for_less_and_the_last_is_not_for_sale():
    campaign = with_ship(solo(), 0, damage=CRIPPLED)
    damaged, sound = (vessel.spec for vessel in campaign.command.vessels[:2])
    sold = port.sell(campaign, 0)
    assert sold.command.credits - campaign.command.credits == sale_price(damaged) < sale_price(sound)
    assert sold.command.departures[0].parting is Parting.SOLD
    with pytest.raises(Refused, match="last ship"):
        for _ in range(terms.MOST_SHIPS):
            sold = port.sell(sold, 0)


def test_a_new_name_is_tidied_and_must_be_free():
    campaign = solo()
    assert port.rename(campaign, 0, "  New \n Dawn\x1b").command.vessels[0].name == "New Dawn\\x1b"
    for name in ("", campaign.command.vessels[1].name.upper(), campaign.last_fleet[0].name):
        with pytest.raises(Refused):
            port.rename(campaign, 0, name)


def test_a_fleet_cannot_sail_with_no_ship():
    campaign = solo()
    for place in range(len(campaign.command.vessels)):
        campaign = port.send(campaign, place, False)
    with pytest.raises(Refused, match="No ship"):
        sortie.leave_port(campaign)


def test_the_yard_has_the_players_own_classes_and_nothing_else_changes_with_them():
    plain, own = solo(), solo(own_classes=[LAUNCHER])
    assert yard(own)[:-1] == yard(plain) and yard(own)[-1].ship_class == LAUNCHER
    assert own._replace(own_classes=()) == plain


def test_of_two_people_only_the_chooser_picks_the_mission():
    campaign = sortie.leave_port(port.choose(rivals(), 2))
    assert (campaign.acting, campaign.chosen) == (1, 2)
    with pytest.raises(Refused, match="chosen by Amber"):
        port.choose(campaign, 0)


def test_the_quartermaster_mends_a_crippled_ship_and_never_overspends():
    campaign = with_ship(solo(), 0, damage=CRIPPLED)
    bill = repair_bill(campaign.command.vessels[0].spec)
    refitted = quartermaster.refit(rich(campaign, bill))
    assert (refitted.command.credits, faults(refitted.command.vessels[0].spec)) == (0, [])
    assert quartermaster.refit(rich(campaign, 0)).command.vessels == campaign.command.vessels
