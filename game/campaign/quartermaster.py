"""How the computer runs a fleet between battles. Every level does it alike, and a player may ask it to."""

from collections.abc import Callable, Collection, Iterator
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from game.battle.orders import Refused
from game.campaign import aftermath, port, terms
from game.campaign.offers import Listing, fair_opponent, yard
from game.campaign.repairs import faults, fleet_worth, repair_bill
from game.campaign.state import Campaign
from game.content.specs import ShipSpec
from game.muster.prices import price

# A fault weakens a ship by more than it costs to mend.
_FAULT_WEIGHT = 1.3
# What a ship counts for in port, against one in the line: it stands in for losses, and sails in the last battle.
_RESERVE_SHARE = 0.4
# A ship that costs less than this share of an even enemy's counts for less than its price, as its guns seldom tell.
_TOO_SMALL = 0.75
# What a ship gains from each sister that its guns can combine with.
_SISTER_SHARE = 0.1
# It buys nothing that adds less strength than this for each credit, until the last port.
_LEAST_RETURN = 0.45
# It takes the best-paid mission whose enemy is worth no more than this share of an even match for its line.
_BOLDNESS = 0.66


class PurchaseKind(StrEnum):
    REPAIRS = "repairs"
    SHIPS = "ships"
    DRILL = "drill"


class Purchase(NamedTuple):
    kind: PurchaseKind
    make: Callable[[Campaign], Campaign]


def _ship_strength(ship: ShipSpec, fleet: list[ShipSpec]) -> float:
    sisters = sum(other.ship_class == ship.ship_class for other in fleet) - 1
    return max(0.0, price(ship) - _FAULT_WEIGHT * repair_bill(ship)) * (1 + _SISTER_SHARE * sisters)


def _strength(campaign: Campaign) -> float:
    fleet, line = [vessel.spec for vessel in campaign.command.vessels], campaign.line_of_battle
    too_small = _TOO_SMALL * campaign.budget / line
    ships = [_ship_strength(ship, fleet) * min(1.0, (price(ship) / too_small) ** 2) for ship in fleet]
    ships.sort(reverse=True)
    return sum(ships[:line]) + _RESERVE_SHARE * sum(ships[line:])


def _purchases(campaign: Campaign) -> Iterator[Purchase]:
    for place, vessel in enumerate(campaign.command.vessels):
        for fault in faults(vessel.spec):
            yield Purchase(PurchaseKind.REPAIRS, partial(port.repair, place=place, fault=fault))
        yield Purchase(PurchaseKind.DRILL, partial(port.drill, place=place))
    for listing in yard(campaign):
        yield Purchase(PurchaseKind.SHIPS, partial(_buy, listing=listing))


def _sell_weakest(campaign: Campaign) -> Campaign:
    fleet = [vessel.spec for vessel in campaign.command.vessels]
    return port.sell(campaign, min(range(len(fleet)), key=lambda place: _ship_strength(fleet[place], fleet)))


def _buy(campaign: Campaign, listing: Listing) -> Campaign:
    """Buy a ship, in place of the weakest if the fleet is full."""
    is_full = len(campaign.command.vessels) >= terms.MOST_SHIPS
    return port.buy(_sell_weakest(campaign) if is_full else campaign, listing)


def refit(campaign: Campaign, kinds: Collection[PurchaseKind] = tuple(PurchaseKind)) -> Campaign:
    """Sell any ships too many, spend on whatever adds most strength for each credit, and send the best ships."""
    line = campaign.line_of_battle
    while len(campaign.command.vessels) > terms.MOST_SHIPS:
        campaign = _sell_weakest(campaign)
    while True:
        before, best = campaign.command, None
        best_return = 0.0 if campaign.at_last_battle or not before.vessels else _LEAST_RETURN
        strength = _strength(campaign)
        for purchase in (each for each in _purchases(campaign) if each.kind in kinds):
            try:
                after = purchase.make(campaign)
            except Refused:
                continue
            gain = (_strength(after) - strength) / max(1, before.credits - after.command.credits)
            if gain > best_return:
                best, best_return = after, gain
        if best is None:
            return campaign.with_command(aftermath.with_best_sailing(before, line))
        campaign = best


def choose_mission(campaign: Campaign) -> Campaign:
    """The best-paid mission that its line clearly outweighs, or else the first."""
    ours = fleet_worth(vessel.spec for vessel in campaign.command.sailing)
    safe = [
        place
        for place, offer in enumerate(campaign.offers)
        if fleet_worth(offer.enemy) <= _BOLDNESS * fair_opponent(offer, campaign.acting, ours)
    ]
    return port.choose(campaign, max(safe, key=lambda place: campaign.offers[place].pay, default=0))


def deal_with_prizes(campaign: Campaign, side: int) -> Campaign:
    """Keep each prize, unless mending it would cost most of its price."""
    while prizes := campaign.commands[side].prizes:
        keeps = _FAULT_WEIGHT * repair_bill(prizes[0].spec) < price(prizes[0].spec)
        campaign = (aftermath.keep_prize if keeps else aftermath.sell_prize)(campaign, side, 0)
    return campaign
