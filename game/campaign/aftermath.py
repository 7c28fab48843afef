"""Settling a battle: scars, pips, losses, prizes and pay. Then prizes are kept or sold, and the fleet makes port."""

from dataclasses import replace

from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.orders import Refused
from game.battle.score import score
from game.battle.ship import Ship
from game.battle.value import class_value
from game.campaign import terms
from game.campaign.crews import GUNNERY, can_learn, lesson_of, with_pip
from game.campaign.deeds import Deeds, final_fate, scarred
from game.campaign.offers import offers_for, prize_money, under_prize_crew, yard
from game.campaign.repairs import fleet_worth, mended, sale_price, worth
from game.campaign.sortie import fleet_of, title_of
from game.campaign.state import (
    Account,
    Campaign,
    Command,
    Departure,
    Engagement,
    News,
    Origin,
    Parting,
    Payment,
    Record,
    Reward,
    Stage,
    Vessel,
)
from game.campaign.wording import bonus_of, reward_in_words
from game.content.reading.spelling import unused_name
from game.content.specs import ShipSpec
from game.explain.words import capitalised, listed
from game.muster.prices import price

_PARTINGS = {Fate.DESTROYED: Parting.DESTROYED, Fate.CAPTURED: Parting.CAPTURED}
_ABANDONED = {
    Fate.DESTROYED: "was left a crippled hulk, and scuttled",
    Fate.CAPTURED: "was left crippled on the field, and taken",
}


def settle(campaign: Campaign, battle: Battle) -> Campaign:
    """The campaign after its battle, which must be over."""
    end = battle.snapshot
    assert end.turn.result is not None
    winner, deeds = end.turn.result.winner, Deeds(battle)
    settlements = [_Settlement(campaign, side, battle, deeds) for side in range(len(campaign.commands))]
    last_fleet = campaign.last_fleet
    if winner is not None and winner < len(settlements):
        settlements[winner].reward()
        if campaign.offer.reward is Reward.WEAKEN:
            last_fleet = last_fleet[:-1]
    if not campaign.at_last_battle:
        for settlement in settlements:
            settlement.pay_wages()
        _relieve(campaign, settlements)
    accounts = tuple(each.account for each in settlements)
    scores = score(end, 0), score(end, 1)
    engagement = Engagement(
        title_of(campaign.offer), campaign.offer.place, winner, end.turn.result.ending, scores, accounts
    )
    return campaign._replace(
        commands=tuple(each.command for each in settlements),
        last_fleet=last_fleet,
        stage=Stage.AFTERMATH,
        fought=(*campaign.fought, engagement),
    )


def _relieve(campaign: Campaign, settlements: list["_Settlement"]) -> None:
    """Help a fleet that has fallen behind its rival, or behind what the next battle calls for."""
    if campaign.rivals:
        poorer, richer = sorted(settlements, key=lambda each: each.means)
        poorer.pay("Relief for the weaker fleet", richer.means * terms.RIVALS_RELIEF_PERCENT // 100 - poorer.means)
    elif campaign.number + 1 < terms.BATTLES:
        shortfall = campaign.economy.budgets[campaign.number] - settlements[0].means
        settlements[0].pay("Relief for a weakened fleet", shortfall * campaign.economy.relief_percent // 100)


class _Settlement:
    """One command's share of a battle, as it is worked out."""

    def __init__(self, campaign: Campaign, side: int, battle: Battle, deeds: Deeds) -> None:
        self._campaign, self._end, self._deeds = campaign, battle.snapshot, deeds
        self._fates = [final_fate(self._end, ship) for ship in self._end.ships]
        self.command = campaign.commands[side]
        self._payments: list[Payment] = []
        self._news: list[News] = []
        self._lost: list[str] = []
        self._reward = ""
        # A side's own ships come first in the battle, and then any that the mission lent it.
        self._enemies = [ship for ship in self._end.ships if ship.side != side]
        self._count_the_fleet([ship for ship in self._end.ships if ship.side == side])
        if not campaign.at_last_battle:
            self.pay("Allowance", campaign.budget * campaign.economy.allowance_percent // 100)
        self._take_prizes(fleet_of(campaign, 1 - side).ships)

    @property
    def account(self) -> Account:
        destroyed, taken = (self._enemies_that_were(fate) for fate in (Fate.DESTROYED, Fate.CAPTURED))
        return Account(tuple(self._payments), tuple(self._news), self._reward, destroyed, taken, tuple(self._lost))

    @property
    def means(self) -> int:
        """Its credits, and the worth of its ships and prizes."""
        return self.command.credits + fleet_worth(each.spec for each in (*self.command.vessels, *self.command.prizes))

    def _enemies_that_were(self, fate: Fate) -> tuple[str, ...]:
        return tuple(ship.name for ship in self._enemies if self._fates[ship.id] is fate)

    def pay(self, reason: str, credits: int) -> None:
        if credits > 0:
            self._payments.append(Payment(reason, credits))
            self.command = self.command._replace(credits=self.command.credits + credits)

    def pay_wages(self) -> None:
        """Pay the crews, as far as the credits go."""
        owed = sum(price(vessel.spec) for vessel in self.command.vessels) * terms.WAGES_PERCENT // 100
        if wages := min(owed, self.command.credits):
            self._payments.append(Payment(f"Wages, at {terms.WAGES_PERCENT}% of the fleet's price", -wages))
            self.command = self.command._replace(credits=self.command.credits - wages)

    def _count_the_fleet(self, ships: list[Ship]) -> None:
        in_battle = {vessel.name: ship for vessel, ship in zip(self.command.sailing, ships, strict=False)}
        kept, departures = [], list(self.command.departures)
        for vessel in self.command.vessels:
            ship = in_battle.get(vessel.name)
            after = self._after_battle(vessel, ship) if ship else vessel
            if ship and (parting := _PARTINGS.get(self._fates[ship.id])):
                departures.append(Departure(after, parting, self._campaign.number))
                self._lost.append(vessel.name)
            else:
                kept.append(after)
        self.command = self.command._replace(vessels=tuple(kept), departures=tuple(departures))

    def _after_battle(self, vessel: Vessel, ship: Ship) -> Vessel:
        """A ship with its scars, its deeds and its pip. It adds the ship's news."""
        spec, record, fate = scarred(vessel.spec, ship), vessel.record, self._fates[ship.id]
        victims = [self._end.ships[victim] for victim in self._deeds.victims(ship.id)]
        kills = tuple(victim.name for victim in victims if self._fates[victim.id] is Fate.DESTROYED)
        prizes = tuple(victim.name for victim in victims if self._fates[victim.id] is Fate.CAPTURED)
        record = record._replace(kills=record.kills + kills, prizes=record.prizes + prizes)
        told = [f"{verb} {listed(victims)}" for verb, victims in (("destroyed", kills), ("took", prizes)) if victims]
        if fate is Fate.JUMPED:
            record = record._replace(escapes=record.escapes + 1)
            told.append("jumped clear")
        if fate in _PARTINGS:
            abandoned = ship.present and ship.damage.countdown is None
            told.append(_ABANDONED[fate] if abandoned else f"was {fate}")
        if ship.id in self._deeds.fought:
            skill = lesson_of(record.battles)
            record = record._replace(battles=record.battles + 1)
            if fate not in _PARTINGS and can_learn(spec, skill, self._campaign.economy):
                spec = with_pip(spec, skill, self._campaign.economy)
                told.append(f"{skill} rises to {getattr(spec.crew, skill)}")
        self._news.append(News(vessel.name, capitalised("; ".join(told) or "came through") + "."))
        return vessel._replace(spec=spec, record=record)

    def _take_prizes(self, warships: tuple[ShipSpec, ...]) -> None:
        for place, ship in enumerate(self._enemies):
            if self._fates[ship.id] is not Fate.CAPTURED:
                continue
            if place < len(warships):
                self._add_prize(under_prize_crew(scarred(warships[place], ship)), Origin.PRIZE)
                self.pay(f"Prize money for {ship.name}", prize_money(self._campaign, ship.ship_class))
            else:
                self.pay(f"The cargo of {ship.name}", class_value(ship.ship_class) * terms.SALVAGE_PERCENT // 100)

    def _add_prize(self, spec: ShipSpec, origin: Origin) -> None:
        """Add a ship to those that wait to be kept or sold. One that is won back has its crew and its record again."""
        command = self.command
        captives = [gone for gone in command.departures if gone.parting is Parting.CAPTURED]
        if gone := next((gone for gone in captives if gone.vessel.name == spec.name and origin is Origin.PRIZE), None):
            vessel = gone.vessel._replace(spec=replace(spec, crew=gone.vessel.spec.crew))
            command = command._replace(departures=tuple(each for each in command.departures if each is not gone))
        else:
            named = replace(spec, name=unused_name(spec.name, command.names))
            vessel = Vessel(named, Record(origin, self._campaign.number))
        self.command = command._replace(prizes=(*command.prizes, vessel))

    def reward(self) -> None:
        """Give the victor the mission's pay and its reward."""
        campaign, offer, vessels = self._campaign, self._campaign.offer, self.command.vessels
        self._reward = reward_in_words(campaign, offer)
        self.pay("Pay for the victory", offer.pay)
        if offer.reward is Reward.BONUS:
            self.pay("Bounty", bonus_of(campaign))
        elif offer.reward is Reward.DOCKYARD:
            vessels = tuple(vessel._replace(spec=mended(vessel.spec)) for vessel in vessels)
        elif offer.reward is Reward.GUNNERS:
            vessels = tuple(
                vessel._replace(spec=with_pip(vessel.spec, GUNNERY, campaign.economy)) for vessel in vessels
            )
        elif offer.gift:
            self._add_prize(offer.gift, Origin.GIFT)
        self.command = self.command._replace(vessels=vessels)


def _without_prize(command: Command, place: int) -> Command:
    return command._replace(prizes=(*command.prizes[:place], *command.prizes[place + 1 :]))


def keep_prize(campaign: Campaign, side: int, place: int) -> Campaign:
    """Take a prize into the fleet. If that makes it too large, another ship must be sold before it sails."""
    command = campaign.commands[side]
    vessels = (*command.vessels, command.prizes[place])
    return campaign.with_command(_without_prize(command, place)._replace(vessels=vessels), side)


def sell_prize(campaign: Campaign, side: int, place: int) -> Campaign:
    command = campaign.commands[side]
    prize = command.prizes[place]
    departures = (*command.departures, Departure(prize, Parting.SOLD, len(campaign.fought)))
    sold = _without_prize(command, place)._replace(credits=command.credits + sale_price(prize.spec))
    return campaign.with_command(sold._replace(departures=departures), side)


def is_decided(campaign: Campaign) -> bool:
    """Whether the battle just fought has ended the run, whatever is done with its prizes."""
    beaten = not campaign.rivals and campaign.victories(1) >= terms.DEFEATS
    return beaten or len(campaign.fought) == terms.BATTLES


def make_port(campaign: Campaign) -> Campaign:
    """Go on from the aftermath, to the next port or to the end. The best ships are set to sail."""
    if is_decided(campaign):
        commands = (each._replace(vessels=each.vessels + each.prizes, prizes=()) for each in campaign.commands)
        return campaign._replace(commands=tuple(commands), stage=Stage.OVER)
    if any(command.prizes for command in campaign.commands):
        raise Refused("Keep or sell each prize first.")
    commands = (with_best_sailing(_rested(each), campaign.line_of_battle) for each in campaign.commands)
    campaign = campaign._replace(commands=tuple(commands), stage=Stage.PORT, acting=campaign.chooser, chosen=0)
    if not campaign.rivals and not campaign.command.vessels and _cannot_buy(campaign):
        return campaign._replace(stage=Stage.OVER)
    return campaign._replace(offers=offers_for(campaign))


def _rested(command: Command) -> Command:
    return command._replace(vessels=tuple(vessel._replace(drilled=False) for vessel in command.vessels))


def _cannot_buy(campaign: Campaign) -> bool:
    return all(listing.cost > campaign.command.credits for listing in yard(campaign))


def with_best_sailing(command: Command, ships: int) -> Command:
    """The command with so many of its ships set to sail, and listed first: those that are worth most."""
    best = sorted(command.vessels, key=lambda vessel: -worth(vessel.spec))[:ships]
    listed_first = sorted(command.vessels, key=lambda vessel: vessel not in best)
    return command._replace(vessels=tuple(vessel._replace(sails=vessel in best) for vessel in listed_first))
