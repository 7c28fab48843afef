"""What the seed puts before a player: squadrons to start with, missions, the last fleet, and ships for sale.

Each draw has a generator of its own, named for what it is for, so that no choice can shift a later draw.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.campaign import names, terms
from game.campaign.repairs import fleet_worth, mended
from game.campaign.state import Campaign, Offer, Parting, Reward
from game.content.specs import ShipClass, ShipSpec
from game.muster.fleets import Grade, first_unused, new_ship
from game.muster.lots import ShipLot, draw_lots
from game.muster.missions import MOST_BUDGET, TERMS, Mission
from game.muster.prices import class_price, price
from game.muster.volleys import broadsides
from game.rules.dice import NO_DICE, Dice

_SQUADRONS = 3
_SQUADRON_SHIPS = (2, 4)
_DRAWS = 12
_LEAST_VOLLEY = 80  # the mean damage if every gun hits
_LEAST_SPENT_PERCENT = 90
_FEWEST_ENEMIES = 3
_LAST_ESCORTS = (5, 7)
_LAST_CLASSES = 5  # the last fleet is of the dearest few classes that its budget allows
_FLAGSHIP_PERCENT = 48  # of the last battle's budget, at most
_FOR_SALE = 3  # besides the class that the fleet has most of
_STOCKED = 5
_YARD_PERCENT = 45  # of the next battle's budget: the dearest bundled class that is for sale
# The last fleet is never weakened below this many ships.
_LAST_FLEET_CORE = 4


class Listing(NamedTuple):
    """A class for sale, with a veteran crew."""

    ship_class: ShipClass
    cost: int
    percent: int  # of what the yard usually asks


YARD_GRADE = Grade.VETERAN


def draw(seed: int, *purpose: object) -> random.Random:
    """The generator for one draw. A seed that is text gives the same numbers on every platform."""
    return random.Random("/".join(map(str, ("campaign", seed, *purpose))))


def _named(lots: Sequence[ShipLot], pool: Sequence[str], taken: Sequence[str], rng: random.Random) -> list[ShipSpec]:
    """The ships of these lots, the dearest first, with names that are free."""
    pool, ships = rng.sample(pool, len(pool)), list[ShipSpec]()
    for lot in sorted(lots, key=lambda lot: -class_price(lot.ship_class)):
        for _ in range(lot.ships):
            name = first_unused(pool, [*taken, *(ship.name for ship in ships)])
            ships.append(new_ship(lot.ship_class, name, lot.grade))
    return ships


def heaviest_volley(ships: Sequence[ShipSpec]) -> Dice:
    """The most damage that these ships can roll in one volley, with those of a class firing together."""
    groups = [[ship for ship in ships if ship.ship_class == each.ship_class] for each in ships]
    volleys = [broadside.damage for group in groups for broadside in broadsides(group)[:1]]
    return max(volleys, key=lambda damage: damage.mean, default=NO_DICE)


def _draw_with_teeth(
    classes: Sequence[ShipClass], budget: int, rng: random.Random, ships: tuple[int, int]
) -> list[ShipLot]:
    """Lots that spend most of a budget, and whose guns can get through a cruiser's hull. Others make a dull battle."""

    def shortfall(lots: list[ShipLot]) -> float:
        volley = heaviest_volley([new_ship(lot.ship_class, "") for lot in lots for _ in range(lot.ships)])
        spent = 100 * sum(lot.price for lot in lots) / budget
        return max(0, _LEAST_VOLLEY - volley.mean) + max(0, _LEAST_SPENT_PERCENT - spent)

    drawn = []
    for _ in range(_DRAWS):
        drawn.append(draw_lots(classes, budget, rng, ships))
        if not shortfall(drawn[-1]):
            break
    return min(drawn, key=shortfall)


def squadrons(seed: int, classes: Sequence[ShipClass], side: int) -> list[list[ShipSpec]]:
    """The squadrons that a fleet may start as. Two people choose from the same ones, under other names."""
    fewest, most = _SQUADRON_SHIPS
    lots = [
        ShipLot(each, YARD_GRADE, min(most, terms.SQUADRON_BUDGET // class_price(each, YARD_GRADE))) for each in classes
    ]
    # Of the classes that the budget buys enough of, those that spend most of it.
    fitting = sorted((lot for lot in lots if lot.ships >= fewest), key=lambda lot: -lot.price)[: _SQUADRONS + 1]
    chosen = draw(seed, "squadrons").sample(fitting, _SQUADRONS)
    pool = (names.OWN_SHIPS, names.ENEMY_SHIPS)[side]
    return [_named([lot], pool, (), draw(seed, "founders", place)) for place, lot in enumerate(chosen)]


def last_fleet(seed: int, classes: Sequence[ShipClass], budget: int) -> tuple[ShipSpec, ...]:
    """The computer's fleet in the last battle, its flagship first."""
    rng = draw(seed, "last fleet")
    affordable = _within(classes, budget * _FLAGSHIP_PERCENT // 100, Grade.CRACK)
    *escort_classes, second, first = sorted(affordable, key=class_price)[-_LAST_CLASSES:]
    flagship = new_ship(first if rng.random() < 0.5 else second, rng.choice(names.FLAGSHIPS), Grade.CRACK)
    if flagship.ship_class == first:
        escort_classes.append(second)
    escorts = _draw_with_teeth(escort_classes, budget - price(flagship), rng, _LAST_ESCORTS)
    return flagship, *_named(escorts, names.ENEMY_SHIPS, (), rng)


def _within(classes: Sequence[ShipClass], credits: int, grade: Grade) -> list[ShipClass]:
    """The classes that cost no more than this, or else the cheapest."""
    return [each for each in classes if class_price(each, grade) <= credits] or [min(classes, key=class_price)]


def _dearest(classes: Sequence[ShipClass], credits: int, grade: Grade) -> ShipClass:
    return max(_within(classes, credits, grade), key=class_price)


def offers_for(campaign: Campaign) -> tuple[Offer, ...]:
    """The missions on offer for the next battle, the safest first."""
    if campaign.at_last_battle:
        return _last_offers(campaign)
    count, rng = terms.OFFERS, draw(campaign.seed, "missions", campaign.number)
    # The kinds come round in turn, from the plainest, so that none is the safest twice running.
    others = [mission for mission in Mission if mission is not Mission.HOLD]
    kinds = [Mission.HOLD, *draw(campaign.seed, "kinds").sample(others, len(others))]
    missions = [kinds[(count * len(campaign.fought) + place) % len(kinds)] for place in range(count)]
    rewards = rng.sample(_rewards(campaign), count)
    return tuple(_offer(campaign, place, missions[place], rewards[place]) for place in range(count))


def _rewards(campaign: Campaign) -> list[Reward]:
    weakens = len(campaign.last_fleet) > _LAST_FLEET_CORE
    return [Reward.BONUS, Reward.DOCKYARD, Reward.GUNNERS, Reward.SHIP, Reward.WEAKEN if weakens else Reward.BONUS]


def _offer(campaign: Campaign, place: int, mission: Mission, reward: Reward) -> Offer:
    rng = draw(campaign.seed, "offer", campaign.number, place)
    places = draw(campaign.seed, "places").sample(names.PLACES, len(names.PLACES))
    where = places[terms.OFFERS * len(campaign.fought) + place]
    attacker = rng.choice((0, 0, 1)) if not campaign.rivals else rng.randrange(2)
    percent = terms.RIVALS_PAY_PERCENT if campaign.rivals else terms.PAY_PERCENTS[place]
    gift = None
    if reward is Reward.SHIP:
        gift_class = _dearest(campaign.classes, campaign.budget * terms.GIFT_PERCENT // 100, YARD_GRADE)
        (gift,) = _named([ShipLot(gift_class, YARD_GRADE, 1)], names.OWN_SHIPS, campaign.names, rng)
    offer = Offer(mission, where, attacker, _rivals_budget(campaign), campaign.budget * percent // 100, reward, gift)
    if campaign.rivals:
        return offer
    # The enemy is a fair match for a fleet of this worth, whichever has the harder task.
    matched = campaign.budget * campaign.economy.enemy_percents[place] // 100
    budget = fair_opponent(offer, 0, matched)
    return offer._replace(budget=matched if attacker else budget, enemy=_enemy(campaign, place, budget))


def fair_opponent(offer: Offer, side: int, worth: int) -> int:
    """The worth of the fleet that makes a mission even, against a side's fleet of this worth."""
    percent = TERMS[offer.mission].attackers_percent
    return worth * 100 // percent if side == offer.attacker else worth * percent // 100


def _rivals_budget(campaign: Campaign) -> int:
    """What a mission between two people is laid out for: the mean worth of the ships that they can send."""
    lines = [fleet_worth(vessel.spec for vessel in command.sailing) for command in campaign.commands]
    return max(terms.RIVALS_LEAST_BUDGET, min(MOST_BUDGET, sum(lines) // len(lines)))


def _enemy(campaign: Campaign, place: int, budget: int) -> tuple[ShipSpec, ...]:
    """An enemy squadron. The middle offer's sails with the last ship that it took, which can so be won back."""
    rng = draw(campaign.seed, "enemy", campaign.number, place)
    captives = [mended(gone.vessel.spec) for gone in campaign.command.departures if gone.parting is Parting.CAPTURED]
    turned = [ship for ship in captives if place == 1 and 3 * price(ship) <= 2 * budget][-1:]
    ships = _FEWEST_ENEMIES - len(turned), campaign.line_of_battle - len(turned)
    # Each offer goes without a different third of the classes, so that the three differ.
    shuffled = draw(campaign.seed, "classes", campaign.number).sample(campaign.classes, len(campaign.classes))
    classes = [each for index, each in enumerate(shuffled, 1) if index % terms.OFFERS != place]
    lots = _draw_with_teeth(classes, budget - sum(map(price, turned)), rng, ships)
    met = [name for battle in campaign.fought for name in (*battle.accounts[0].destroyed, *battle.accounts[0].taken)]
    return *turned, *_named(lots, names.ENEMY_SHIPS, [*campaign.names, *met], rng)


def _last_offers(campaign: Campaign) -> tuple[Offer, ...]:
    """Open battle, or a raid on the base of the side that does not choose."""
    where = last_place(campaign.seed)
    budget = _rivals_budget(campaign) if campaign.rivals else campaign.budget
    return tuple(
        Offer(mission, where, campaign.chooser, budget, 0, Reward.CAMPAIGN, enemy=campaign.last_fleet)
        for mission in (Mission.HOLD, Mission.RAID)
    )


def last_place(seed: int) -> str:
    return draw(seed, "last place").choice(names.LAST_PLACES)


def yard(campaign: Campaign) -> list[Listing]:
    """The classes for sale to the acting command: the one that it has most of, a few others, and the player's own."""
    rng = draw(campaign.seed, "yard", campaign.number)
    percents = {each.id: rng.choice(terms.YARD_PERCENTS) for each in campaign.classes}
    stocked = _within(campaign.classes, campaign.budget * _YARD_PERCENT // 100, YARD_GRADE)
    # The smallest classes drop out as the campaign goes on.
    stocked = sorted(stocked, key=class_price)[-_STOCKED:]
    owned = [vessel.spec.ship_class for vessel in campaign.command.vessels]
    sister = max(owned, key=owned.count, default=min(campaign.classes, key=class_price))
    drawn = [each for each in rng.sample(stocked, len(stocked)) if each != sister][:_FOR_SALE]
    listings = []
    for each in dict.fromkeys([*sorted([sister, *drawn], key=class_price), *campaign.own_classes]):
        percent = percents.get(each.id, 100)
        usual = class_price(each, YARD_GRADE) * campaign.economy.yard_percent // 100
        listings.append(Listing(each, max(1, usual * percent // 100), percent))
    return listings


def newly_built(campaign: Campaign, ship_class: ShipClass) -> ShipSpec:
    """A ship from the yard, with a name that is free."""
    pool = (names.OWN_SHIPS, names.ENEMY_SHIPS)[campaign.acting]
    taken = [*campaign.names, *(offer.gift.name for offer in campaign.offers if offer.gift)]
    (ship,) = _named([ShipLot(ship_class, YARD_GRADE, 1)], pool, taken, draw(campaign.seed, "launch"))
    return ship


def under_prize_crew(ship: ShipSpec) -> ShipSpec:
    """A captured ship with the regular crew that is put aboard."""
    return replace(ship, crew=new_ship(ship.ship_class, ship.name).crew)


def prize_money(campaign: Campaign, ship_class: ShipClass) -> int:
    """What taking a warship pays, whether it is then kept or sold."""
    return class_price(ship_class) * campaign.economy.prize_money_percent // 100
