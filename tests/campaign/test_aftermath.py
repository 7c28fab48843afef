"""What a battle leaves behind, and how a campaign ends."""

import pytest

from game.battle.components import Fate
from game.battle.course import Jump
from game.battle.orders import Advance, Fire, GiveTurn, Refused
from game.battle.snapshot import Phase
from game.campaign import aftermath, port, quartermaster, sortie, terms, wording
from game.campaign.offers import yard
from game.campaign.repairs import faults, fleet_worth, sale_price
from game.campaign.runs import come_home
from game.campaign.state import Origin, Parting, Reward, Stage
from game.muster.fleets import new_ship
from game.muster.prices import class_price, price
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.plan import Shot
from game.rules.ship_damage import Damage
from tests.battle.builder import battery, design, edit, pass_until, play, plot
from tests.campaign.runs import (
    CRIPPLED,
    JUMPED,
    SUNK,
    TAKEN,
    after,
    end,
    fought,
    rewarding,
    rich,
    rivals,
    sailed,
    solo,
    with_ship,
)

RAIDER = design(battery("Tube", "missile", guns={"turret": 2}, reach="3-90/95/99", damage="40D", ammo=9), value=100)


def plain():
    return rewarding(solo(), Reward.BONUS)


def test_damage_and_spent_ammunition_last_into_the_next_battle_and_the_crew_learns():
    crew = new_ship(RAIDER, "").crew
    campaign, battle = sailed(with_ship(plain(), 0, ship_class=RAIDER, crew=crew))
    name, target = battle.snapshot.fleet(0)[0].name, battle.snapshot.fleet(1)[0].name
    pass_until(battle, Phase.FIRE)
    battle.do(GiveTurn(0, Phase.FIRE, command_roll=20))
    play(battle, Fire(Shot((0,), battle.snapshot.named(target).id, "Tube")), to_hit=2, damage=200)
    edit(battle, name, Damage(Level.HEAVY, maneuver=Level.LIGHT))
    campaign = aftermath.settle(campaign, end(battle))
    shooter, idle = campaign.command.vessels[:2]
    assert (shooter.record.battles, shooter.record.kills, shooter.spec.crew.gunnery) == (1, (target,), Dice(4, 1))
    assert idle.record.battles == 0 and idle.spec.crew == plain().command.vessels[1].spec.crew
    assert campaign.fought[0].accounts[0].news[0].text == f"Destroyed {target}; gunnery rises to 4D+1."
    again = sailed(come_home(campaign))[1].snapshot.named(name)
    assert (again.damage, again.arcs.batteries[0].ammo) == (Damage(Level.HEAVY, maneuver=Level.LIGHT), 7)


def test_a_prize_joins_as_damaged_as_it_was_taken_or_is_sold():
    campaign = fought(plain(), theirs=[CRIPPLED, SUNK])
    (prize,) = campaign.command.prizes
    assert (prize.name, prize.spec.damage) == (plain().offer.enemy[0].name, CRIPPLED)
    assert (prize.record.origin, prize.spec.crew.gunnery) == (Origin.PRIZE, prize.spec.ship_class.crew.gunnery)
    with pytest.raises(Refused, match="Keep or sell"):
        aftermath.make_port(campaign)
    kept, sold = aftermath.keep_prize(campaign, 0, 0).command, aftermath.sell_prize(campaign, 0, 0).command
    assert (kept.vessels[-1], kept.credits) == (prize, campaign.command.credits)
    assert (sold.vessels, sold.credits) == (campaign.command.vessels, campaign.command.credits + sale_price(prize.spec))


def test_a_prize_pays_prize_money_and_a_wreck_nothing():
    taken, sunk, spared = (fought(rich(plain()), theirs=[fate]).command.credits for fate in (TAKEN, SUNK, None))
    value = class_price(plain().offer.enemy[0].ship_class)
    assert sunk == spared == taken - value * plain().economy.prize_money_percent // 100 < taken


def test_a_crippled_hulk_of_the_beaten_side_is_scuttled_and_the_victors_comes_home():
    hulk = Damage(Level.HEAVY, engines=Level.SEVERE)
    won, lost = (fought(plain(), winner, ours=[hulk], theirs=[hulk]) for winner in (0, 1))
    assert (won.command.prizes, won.command.vessels[0].spec.damage) == ((), hulk)
    assert won.fought[0].accounts[0].destroyed == (plain().offer.enemy[0].name,)
    assert [gone.parting for gone in lost.command.departures] == [Parting.DESTROYED]
    assert lost.fought[0].accounts[0].news[0].text == "Was left a crippled hulk, and scuttled."


def test_a_full_fleet_may_keep_a_prize_but_must_sell_a_ship_before_it_sails():
    campaign = rich(plain())
    while len(campaign.command.vessels) < terms.MOST_SHIPS:
        campaign = port.buy(campaign, yard(campaign)[0])
    campaign = aftermath.make_port(aftermath.keep_prize(fought(campaign, theirs=[TAKEN]), 0, 0))
    with pytest.raises(Refused, match="Sell 1 first"):
        sortie.leave_port(campaign)
    assert sortie.leave_port(quartermaster.refit(campaign)).stage is Stage.DEPLOYING


def test_in_a_defeat_a_crippled_ship_is_lost_unless_it_has_jumped():
    campaign, battle = sailed(plain())
    left, fled = (ship.name for ship in battle.snapshot.fleet(0)[:2])
    edit(battle, fled, CRIPPLED)
    command = aftermath.settle(campaign, end(battle, winner=1, ours=[CRIPPLED, JUMPED])).command
    assert [(gone.vessel.name, gone.parting) for gone in command.departures] == [(left, Parting.CAPTURED)]
    assert (command.vessels[0].name, command.vessels[0].spec.damage) == (fled, CRIPPLED)
    assert command.vessels[0].record.escapes == 1


def test_a_ship_that_is_breaking_up_is_lost_even_to_the_victor():
    command = fought(plain(), ours=[Damage(Level.SEVERE, countdown=3)]).command
    assert [gone.parting for gone in command.departures] == [Parting.DESTROYED]


def test_a_jump_takes_two_rounds():
    _, battle = sailed(plain())
    name, fates = battle.snapshot.fleet(0)[0].name, []
    for _ in range(2):
        battle.do(Advance())
        plot(battle, 0, **{name: {"jump": Jump.LEAVE}})
        pass_until(battle, Phase.COMMAND)
        fates.append(battle.snapshot.named(name).presence.fate)
    assert fates == [Fate.PRESENT, Fate.JUMPED]


def test_a_captured_ship_turns_up_among_the_enemy_and_is_won_back_with_its_crew():
    start = with_ship(plain(), 0, ship_class=RAIDER)
    founder = start.command.vessels[0]
    campaign = port.choose(come_home(fought(start, winner=1, ours=[TAKEN])), 1)
    assert campaign.offer.enemy[0].name == founder.name
    command = fought(campaign, theirs=[TAKEN]).command
    assert (command.prizes[0].record, command.prizes[0].spec.crew) == (founder.record, founder.spec.crew)
    assert not command.departures


def test_every_battle_brings_the_allowance_less_wages_and_only_a_victory_more():
    campaign = rich(plain())
    allowance = campaign.budget * campaign.economy.allowance_percent // 100
    allowance -= sum(price(vessel.spec) for vessel in campaign.command.vessels) * terms.WAGES_PERCENT // 100
    gains = [fought(campaign, winner).command.credits - campaign.command.credits for winner in (0, 1, None)]
    assert gains == [allowance + campaign.offer.pay + wording.bonus_of(campaign), allowance, allowance]


def test_relief_makes_up_its_share_of_a_loss_and_no_more():
    def means(campaign):
        return campaign.command.credits + fleet_worth(vessel.spec for vessel in campaign.command.vessels)

    start = rich(plain(), 0)
    one, two = fought(start, 1, ours=[SUNK]), fought(start, 1, ours=[SUNK, SUNK])
    loss = fleet_worth([start.command.vessels[1].spec]) * (100 - terms.WAGES_PERCENT) / 100
    assert means(one) - means(two) == pytest.approx(loss * (100 - start.economy.relief_percent) / 100, abs=1)


@pytest.mark.parametrize("winner", [0, 1])
def test_each_reward_comes_only_with_a_victory(winner):
    won, start = winner == 0, with_ship(solo(), 0, damage=Damage(Level.HEAVY))
    first = start.command.vessels[0].spec

    def outcome(reward):
        return fought(rewarding(start, reward), winner)

    assert (faults(outcome(Reward.DOCKYARD).command.vessels[0].spec) == []) == won
    assert (outcome(Reward.GUNNERS).command.vessels[0].spec.crew.gunnery > first.crew.gunnery) == won
    assert (outcome(Reward.WEAKEN).last_fleet == start.last_fleet[:-1]) == won
    gift = start._replace(offers=(start.offer._replace(reward=Reward.SHIP, gift=new_ship(RAIDER, "Gift")),))
    assert [prize.name for prize in fought(gift, winner).command.prizes] == (["Gift"] if won else [])


def test_two_defeats_do_not_end_the_run_and_the_third_does():
    campaign = after(solo(), 1, 0, 1)
    assert campaign.stage is Stage.PORT
    over = after(campaign, 1)
    assert (over.stage, over.victor, wording.verdict(over)) == (Stage.OVER, 1, "Recalled after 3 defeats")


def test_a_fleet_with_no_ship_goes_on_only_if_it_can_buy_one():
    wiped_out = fought(plain(), winner=1, ours=[SUNK] * 4)
    assert wording.verdict(aftermath.make_port(rich(wiped_out, 0))) == "The fleet is lost"
    assert aftermath.make_port(rich(wiped_out, 0)).stage is Stage.OVER
    assert aftermath.make_port(rich(wiped_out)).stage is Stage.PORT


def test_the_last_battle_is_the_largest_and_only_winning_it_wins():
    campaign = after(solo(), 0, 0, 1, 0, 0, 1, 0)
    assert len(campaign.offers) == 2 and all(offer.enemy == campaign.last_fleet for offer in campaign.offers)
    assert len(campaign.command.sailing) == len(campaign.command.vessels)
    assert [after(campaign, winner).victor for winner in (0, 1, None)] == [0, 1, 1]


def test_between_two_people_the_loser_is_relieved_and_chooses_next():
    campaign = fought(rivals(), winner=0, theirs=[TAKEN, SUNK])
    first, second = (
        each.credits + fleet_worth(v.spec for v in each.vessels + each.prizes) for each in campaign.commands
    )
    assert second == first * terms.RIVALS_RELIEF_PERCENT // 100
    assert campaign.commands[0].prizes[0].name == rivals().commands[1].vessels[0].name
    assert come_home(campaign).acting == 1


def test_between_two_people_every_battle_is_fought_and_victories_are_head_starts():
    campaign = after(rivals(), 1, 1, 1, 1, 0, 0, None)
    assert [side.head_start for side in sailed(campaign)[1].start.map.sides] == [100, 200]
    assert [after(campaign, winner).victor for winner in (0, 1, None)] == [0, 1, 1]
