"""From the port to the first round: the mission's field, the fleets' places on it, and the battle."""

from dataclasses import replace

from game.battle.battle import Battle
from game.battle.orders import Refused
from game.campaign import names, terms
from game.campaign.offers import draw
from game.campaign.state import Campaign, Offer, Stage
from game.muster.deploying import battle_map, deployed
from game.muster.fleets import Fleet, grouped
from game.muster.missions import TERMS, Battlefield, lay_out


def title_of(offer: Offer) -> str:
    return f"{TERMS[offer.mission].title} at {offer.place}"


def field_of(campaign: Campaign, offer: Offer) -> Battlefield:
    seed = draw(campaign.seed, "field", campaign.number).getrandbits(31)
    field = lay_out(offer.mission, offer.budget, seed, offer.attacker, outpost=False)
    first, second = (
        side._replace(head_start=side.head_start + earned_head_start(campaign, place))
        for place, side in enumerate(field.chart.sides)
    )
    rules = terms.campaign_rules(field.chart.rules)
    if campaign.at_last_battle:
        rules = rules._replace(comeback=terms.LAST_COMEBACK)
    chart = replace(field.chart, id="campaign", name=title_of(offer), rules=rules, sides=(first, second))
    return field._replace(chart=chart)


def earned_head_start(campaign: Campaign, side: int) -> int:
    """The points that one of two people brings to the last battle."""
    return terms.VICTORY_HEAD_START * campaign.victories(side) if campaign.rivals and campaign.at_last_battle else 0


def fleet_of(campaign: Campaign, side: int) -> Fleet:
    """The ships that a side sends. A command's have their places once it has left port."""
    if side < len(campaign.commands):
        command = campaign.commands[side]
        return Fleet(command.name, tuple(vessel.spec for vessel in command.sailing))
    return _as_the_computer_deploys(campaign, side, Fleet(names.FLEETS[side], campaign.offer.enemy))


def _as_the_computer_deploys(campaign: Campaign, side: int, fleet: Fleet) -> Fleet:
    rng = draw(campaign.seed, "deployment", campaign.number, side)
    placed = deployed(field_of(campaign, campaign.offer), side, grouped(fleet, side), rng)
    by_name = {ship.name: ship for ship in placed.ships}
    return fleet._replace(ships=tuple(by_name[ship.name] for ship in fleet.ships))


def place_fleet(campaign: Campaign, fleet: Fleet) -> Campaign:
    """Give the acting command's sailing ships the places and groups that they have in a fleet."""
    placed, command = {ship.name: ship for ship in fleet.ships}, campaign.command
    vessels = tuple(vessel._replace(spec=placed.get(vessel.name, vessel.spec)) for vessel in command.vessels)
    return campaign.with_command(command._replace(vessels=vessels))


def leave_port(campaign: Campaign) -> Campaign:
    """End the acting command's time in port. Its ships take the places that the computer would give them."""
    if not campaign.command.sailing:
        raise Refused("No ship is to sail. Send one, or buy one.")
    if (extra := len(campaign.command.vessels) - terms.MOST_SHIPS) > 0:
        raise Refused(f"A fleet has at most {terms.MOST_SHIPS} ships. Sell {extra} first.")
    side = campaign.acting
    campaign = place_fleet(campaign, _as_the_computer_deploys(campaign, side, fleet_of(campaign, side)))
    if campaign.rivals and side == campaign.chooser:
        return campaign._replace(acting=1 - side)
    return campaign._replace(stage=Stage.DEPLOYING, acting=campaign.chooser)


def back_to_port(campaign: Campaign) -> Campaign:
    if campaign.rivals:
        raise Refused("Both fleets have sailed.")
    return campaign._replace(stage=Stage.PORT)


def finish_deploying(campaign: Campaign) -> Campaign:
    if campaign.rivals and campaign.acting == campaign.chooser:
        return campaign._replace(acting=1 - campaign.acting)
    return campaign._replace(stage=Stage.BATTLE, acting=0)


def battle_of(campaign: Campaign) -> Battle:
    """The battle that has been deployed for. Its dice follow from the campaign's seed."""
    spec = battle_map(field_of(campaign, campaign.offer), [fleet_of(campaign, side) for side in (0, 1)])
    return Battle(spec, draw(campaign.seed, "dice", campaign.number).getrandbits(31))
