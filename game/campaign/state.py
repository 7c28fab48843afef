"""A campaign at one moment, as the plain values that its file stores."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from game.battle.snapshot import Ending
from game.campaign import terms
from game.content.specs import ShipClass, ShipSpec
from game.muster.missions import Mission
from game.records.seats import HUMAN
from game.rules.ranges import Count, Side, Total, Within

MOST_SEED = 9_999_999_999

Credits = Annotated[int, Within(0, 10**12)]
BattleNumber = Annotated[int, Within(0, terms.BATTLES)]


class Origin(StrEnum):
    FOUNDER = "founder"
    BOUGHT = "bought"
    GIFT = "gift"
    PRIZE = "prize"


class Record(NamedTuple):
    """What a ship has done in its fleet's service."""

    origin: Origin
    joined: BattleNumber = 0  # after this battle
    battles: Count = 0  # in which it fired or was fired on
    kills: tuple[str, ...] = ()
    prizes: tuple[str, ...] = ()
    escapes: Count = 0  # by a jump


class Vessel(NamedTuple):
    """A ship of a campaign's fleet. Its position means nothing until it is deployed."""

    spec: ShipSpec
    record: Record
    sails: bool = True  # in the next battle
    drilled: bool = False  # at this port

    @property
    def name(self) -> str:
        return self.spec.name


class Parting(StrEnum):
    DESTROYED = "destroyed"
    CAPTURED = "captured"
    SOLD = "sold"


class Departure(NamedTuple):
    """A ship that has left its fleet."""

    vessel: Vessel
    parting: Parting
    battle: BattleNumber  # in or after which it left


class Command(NamedTuple):
    """All that one player has."""

    name: str
    credits: Credits
    vessels: tuple[Vessel, ...]
    prizes: tuple[Vessel, ...] = ()  # yet to be kept or sold
    departures: tuple[Departure, ...] = ()

    @property
    def sailing(self) -> list[Vessel]:
        return [vessel for vessel in self.vessels if vessel.sails]

    @property
    def names(self) -> list[str]:
        """The name of every ship that it has or has had."""
        return [each.name for each in (*self.vessels, *self.prizes, *(gone.vessel for gone in self.departures))]


class Reward(StrEnum):
    """What a victory brings besides its pay."""

    BONUS = "bonus"
    DOCKYARD = "dockyard"
    GUNNERS = "gunners"
    SHIP = "ship"
    WEAKEN = "weaken"
    CAMPAIGN = "campaign"


class Offer(NamedTuple):
    """A mission that may be chosen."""

    mission: Mission
    place: str
    attacker: Side
    budget: Annotated[int, Within(1, 100_000)]  # that the mission's own ships are built for
    pay: Credits
    reward: Reward
    gift: ShipSpec | None = None  # where the reward is a ship
    enemy: tuple[ShipSpec, ...] = ()  # none between two people


class Payment(NamedTuple):
    reason: str
    credits: Annotated[int, Within(-(10**12), 10**12)]


class News(NamedTuple):
    """What a battle meant for one ship."""

    ship: str
    text: str


class Account(NamedTuple):
    """What a battle brought one fleet."""

    payments: tuple[Payment, ...]
    news: tuple[News, ...]
    reward: str  # in words, or empty if none was won
    destroyed: tuple[str, ...]  # the enemy's ships
    taken: tuple[str, ...]
    lost: tuple[str, ...]  # its own


class Engagement(NamedTuple):
    """A battle that has been fought."""

    title: str
    place: str
    winner: Side | None
    ending: Ending
    scores: tuple[Total, Total]
    accounts: tuple[Account, ...]  # by command


class Stage(StrEnum):
    PORT = "port"
    DEPLOYING = "deploying"
    BATTLE = "battle"
    AFTERMATH = "aftermath"
    OVER = "over"


class Campaign(NamedTuple):
    seed: Annotated[int, Within(0, MOST_SEED)]
    enemy: str  # a computer level, or HUMAN between two people
    classes: tuple[ShipClass, ...]  # the bundled ones that it draws on
    own_classes: tuple[ShipClass, ...]  # the player's, which only the yard offers
    commands: tuple[Command, ...]  # by side. The computer has none.
    last_fleet: tuple[ShipSpec, ...]  # the computer's, in the last battle
    offers: tuple[Offer, ...] = ()
    chosen: Annotated[int, Within(0, 2)] = 0  # a place in `offers`
    stage: Stage = Stage.PORT
    acting: Side = 0  # the command that is in port, or deploying
    fought: tuple[Engagement, ...] = ()
    edition: Annotated[int, Within(1, terms.EDITION)] = 1  # of its economy. A file that states none has the first.

    @property
    def economy(self) -> terms.Economy:
        return terms.ECONOMIES[self.edition]

    @property
    def rivals(self) -> bool:
        """Whether two people play it against each other."""
        return self.enemy == HUMAN

    @property
    def number(self) -> int:
        """The battle that comes next, from 1."""
        return min(terms.BATTLES, len(self.fought) + 1)

    @property
    def at_last_battle(self) -> bool:
        return self.number == terms.BATTLES

    @property
    def budget(self) -> int:
        return self.economy.budgets[self.number - 1]

    @property
    def line_of_battle(self) -> int:
        """The most ships that a fleet may send to the next battle."""
        return self.economy.line_of_battle[self.number - 1]

    @property
    def offer(self) -> Offer:
        return self.offers[self.chosen]

    @property
    def command(self) -> Command:
        return self.commands[self.acting]

    @property
    def chooser(self) -> int:
        """The side that chooses the next mission: of two people, the one who last lost."""
        winners = [battle.winner for battle in self.fought if battle.winner is not None]
        return 1 - winners[-1] if self.rivals and winners else 0

    @property
    def names(self) -> list[str]:
        """The ships' names that are spoken for."""
        return [*(name for command in self.commands for name in command.names), *(s.name for s in self.last_fleet)]

    def victories(self, side: int) -> int:
        return sum(battle.winner == side for battle in self.fought)

    @property
    def victor(self) -> int | None:
        """The side that has won a campaign that is over. Only two people can draw one."""
        last = self.fought[-1].winner if len(self.fought) == terms.BATTLES else None
        if not self.rivals:
            return 0 if last == 0 else 1
        if last is not None or self.victories(0) == self.victories(1):
            return last
        return max((0, 1), key=self.victories)

    def with_command(self, command: Command, side: int | None = None) -> "Campaign":
        """The campaign with one command replaced: by default the acting one."""
        commands = list(self.commands)
        commands[self.acting if side is None else side] = command
        return self._replace(commands=tuple(commands))
