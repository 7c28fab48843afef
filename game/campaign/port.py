"""The choices between battles. Each returns the campaign after it, or raises `Refused` with the reason.

They act for the acting command, and name a ship by its place in that command's fleet.
"""

from dataclasses import replace

from game.battle.orders import Refused
from game.campaign import names, terms
from game.campaign.crews import GUNNERY, can_learn, with_pip
from game.campaign.offers import Listing, newly_built
from game.campaign.repairs import Fault, mended, repair_bill, sale_price
from game.campaign.state import Campaign, Departure, Origin, Parting, Record, Vessel
from game.content.reading.spelling import word_key
from game.content.specs import ShipSpec
from game.muster.prices import price


def _paid(campaign: Campaign, cost: int) -> Campaign:
    command = campaign.command
    if cost > command.credits:
        raise Refused(f"It costs {cost:,} credits, and you have {command.credits:,}.")
    return campaign.with_command(command._replace(credits=command.credits - cost))


def _with_vessel(campaign: Campaign, place: int, vessel: Vessel) -> Campaign:
    vessels = list(campaign.command.vessels)
    vessels[place] = vessel
    return campaign.with_command(campaign.command._replace(vessels=tuple(vessels)))


def repair(campaign: Campaign, place: int, fault: Fault) -> Campaign:
    vessel = campaign.command.vessels[place]
    return _with_vessel(_paid(campaign, fault.cost), place, vessel._replace(spec=fault.mend(vessel.spec)))


def repair_all(campaign: Campaign, place: int) -> Campaign:
    vessel = campaign.command.vessels[place]
    return _with_vessel(_paid(campaign, repair_bill(vessel.spec)), place, vessel._replace(spec=mended(vessel.spec)))


def drill_cost(campaign: Campaign, ship: ShipSpec) -> int:
    return max(1, price(ship) * campaign.economy.drill_percent // 100)


def drill(campaign: Campaign, place: int) -> Campaign:
    """Buy a crew a pip of gunnery."""
    vessel = campaign.command.vessels[place]
    if not can_learn(vessel.spec, GUNNERY, campaign.economy):
        raise Refused(f"The gunners of {vessel.name} have nothing left to learn.")
    if vessel.drilled:
        raise Refused("A crew drills once between battles.")
    drilled = vessel._replace(spec=with_pip(vessel.spec, GUNNERY, campaign.economy), drilled=True)
    return _with_vessel(_paid(campaign, drill_cost(campaign, vessel.spec)), place, drilled)


def buy(campaign: Campaign, listing: Listing) -> Campaign:
    if len(campaign.command.vessels) >= terms.MOST_SHIPS:
        raise Refused(f"A fleet has at most {terms.MOST_SHIPS} ships. Sell one first.")
    campaign = _paid(campaign, listing.cost)
    command, record = campaign.command, Record(Origin.BOUGHT, len(campaign.fought))
    vessel = Vessel(newly_built(campaign, listing.ship_class), record, len(command.sailing) < campaign.line_of_battle)
    return campaign.with_command(command._replace(vessels=(*command.vessels, vessel)))


def sell(campaign: Campaign, place: int) -> Campaign:
    command = campaign.command
    if len(command.vessels) == 1:
        raise Refused("It is your last ship.")
    vessel = command.vessels[place]
    return campaign.with_command(
        command._replace(
            credits=command.credits + sale_price(vessel.spec),
            vessels=(*command.vessels[:place], *command.vessels[place + 1 :]),
            departures=(*command.departures, Departure(vessel, Parting.SOLD, len(campaign.fought))),
        )
    )


def rename(campaign: Campaign, place: int, name: str) -> Campaign:
    vessel = campaign.command.vessels[place]
    name = names.tidied(name)
    if not name:
        raise Refused("A ship needs a name.")
    if word_key(name) != word_key(vessel.name) and word_key(name) in map(word_key, campaign.names):
        raise Refused("Another ship of this campaign has that name.")
    return _with_vessel(campaign, place, vessel._replace(spec=replace(vessel.spec, name=name)))


def send(campaign: Campaign, place: int, sails: bool) -> Campaign:
    """Have a ship sail to the next battle, or stay in port."""
    vessel = campaign.command.vessels[place]
    if sails and not vessel.sails and len(campaign.command.sailing) >= campaign.line_of_battle:
        raise Refused(f"Only {campaign.line_of_battle} ships may sail to this battle. Keep another in port first.")
    return _with_vessel(campaign, place, vessel._replace(sails=sails))


def choose(campaign: Campaign, place: int) -> Campaign:
    """Choose one of the missions on offer."""
    if campaign.acting != campaign.chooser:
        raise Refused(f"This battle's mission was chosen by {campaign.commands[campaign.chooser].name}.")
    return campaign._replace(chosen=place)
