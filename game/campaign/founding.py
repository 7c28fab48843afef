"""Starting a campaign."""

from collections.abc import Sequence
from typing import NamedTuple

from game.campaign import names, terms
from game.campaign.offers import last_fleet, offers_for, squadrons
from game.campaign.repairs import with_magazines
from game.campaign.state import Campaign, Command, Origin, Record, Vessel
from game.content import library
from game.content.reading.spelling import unused_name
from game.content.specs import ShipClass, ShipSpec
from game.muster.lots import warships
from game.muster.prices import price
from game.records.seats import HUMAN
from game.rules.scale import Scale


class Founder(NamedTuple):
    """A player's choices at the start."""

    name: str
    squadron: int = 0  # a place in `squadrons`


def campaign_classes() -> tuple[ShipClass, ...]:
    """The bundled classes that a campaign draws on."""
    return tuple(with_magazines(each) for each in warships() if each.scale is Scale.CAPITAL)


def players_classes() -> tuple[ShipClass, ...]:
    """The player's own capital ships, other than stations."""
    own = [entry.spec for entry in library.classes() if entry.spec and not entry.bundled]
    return tuple(with_magazines(each) for each in own if each.scale is Scale.CAPITAL and each.space)


def first_purse(squadron: Sequence[ShipSpec]) -> int:
    """The credits that a fleet starts with, which include whatever its squadron left unspent."""
    return terms.FIRST_PURSE + terms.SQUADRON_BUDGET - sum(map(price, squadron))


def found(seed: int, enemy: str, founders: Sequence[Founder], own_classes: Sequence[ShipClass] = ()) -> Campaign:
    """A new campaign. It has one founder against a computer level, and two if `enemy` is HUMAN."""
    classes, commands = campaign_classes(), list[Command]()
    for side, founder in enumerate(founders):
        ships = squadrons(seed, classes, side)[founder.squadron]
        vessels = tuple(Vessel(ship, Record(Origin.FOUNDER)) for ship in ships)
        name = unused_name(names.tidied(founder.name) or names.FLEETS[side], [each.name for each in commands])
        commands.append(Command(name, first_purse(ships), vessels))
    awaiting = () if enemy == HUMAN else last_fleet(seed, classes, terms.ECONOMIES[terms.EDITION].budgets[-1])
    campaign = Campaign(seed, enemy, classes, tuple(own_classes), tuple(commands), awaiting, edition=terms.EDITION)
    return campaign._replace(offers=offers_for(campaign))
