"""A battle at one moment, with nothing of the dice to come."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game.battle.components import Fate, Plotted
from game.battle.ship import Ship, ship_from, stowed
from game.battle.surprises import is_surprise, unseen_ship
from game.content.specs import MapSpec
from game.rules.ranges import Count, Round, ShipId, Side, Total
from game.rules.rule_set import RuleSet

BOTH_SIDES = (0, 1)


class Phase(StrEnum):
    COMMAND = "command"
    PLOT = "plot"  # in place of the Move phase, where orders are together (16.1)
    MOVE = "move"
    FIRE = "fire"
    END = "end"


class Group(NamedTuple):
    """Ships of one side that act together (section 3)."""

    side: Side
    name: str
    ships: tuple[ShipId, ...]
    roll: Total = 0  # its Command roll this round


class Ending(StrEnum):
    OBJECTIVE = "objective"
    SPOILED = "spoiled"  # a ship that the loser had to capture or disable was destroyed
    LAST_SIDE = "last-side"
    ROUND_LIMIT = "round-limit"
    STALEMATE = "stalemate"  # neither side can ever harm the other
    LEAD = "lead"  # the side that is behind on a running score cannot catch up
    CONCEDED = "conceded"
    AGREED = "agreed"


class Result(NamedTuple):
    winner: Side | None  # None is a draw
    ending: Ending


class Turn(NamedTuple):
    """Where the battle is in its round."""

    round: Round = 1
    phase: Phase = Phase.COMMAND
    groups: tuple[Group, ...] = ()  # the highest initiative first; in the Plot phase, each whole side
    queue: tuple[Count, ...] = ()  # the places in `groups` of those yet to act in this phase
    result: Result | None = None


class GroundScore(NamedTuple):
    """What each side has scored by holding ground (16.5)."""

    points: tuple[Total, Total] = (0, 0)


class Snapshot(NamedTuple):
    """All that there is to know of a battle between two orders. It never changes."""

    map: MapSpec
    rules: RuleSet
    turn: Turn
    ships: tuple[Ship, ...]  # by id. Those that are gone stay here, with their fate.
    ground_score: GroundScore = GroundScore()

    @property
    def acting(self) -> Group | None:
        """The group that owes an order. With none, and no result, the battle waits for `Advance`."""
        return self.turn.groups[self.turn.queue[0]] if self.turn.queue and not self.turn.result else None

    @property
    def yet_to_plot(self) -> list[int]:
        """The sides that owe a plot. They may give them in either order."""
        if self.turn.phase is not Phase.PLOT or self.turn.result:
            return []
        return [self.turn.groups[place].side for place in self.turn.queue]

    def as_known_to(self, side: int | None) -> "Snapshot":
        """The same moment without the other side's plots and surprises. With None, it has those of neither side."""
        known = self._without_surprises(side)
        if self.turn.phase is not Phase.PLOT:
            return known
        ships = [
            ship._replace(plotted=Plotted()) if ship.plotted.course and ship.side != side else ship
            for ship in known.ships
        ]
        return known._replace(ships=tuple(ships))

    def _without_surprises(self, own_side: int | None) -> "Snapshot":
        spec = self.map.as_known_to(own_side)
        known = self if spec is self.map else self._replace(map=spec)
        reserve = Fate.RESERVE
        reserves = [ship for ship in self.ships if ship.presence.fate is reserve and ship.side != own_side]
        return known.not_knowing([ship for ship in reserves if is_surprise(ship, self.ships)])

    def not_knowing(self, secret: Sequence[Ship]) -> "Snapshot":
        """The same moment with these ships unseen, but for any that an objective names."""
        if not secret:
            return self
        named = self.map.named_by_objectives
        ships = list(self.ships)
        for ship in secret:
            if ship.name not in named:
                ships[ship.id] = unseen_ship(ship.id, ship.side, self.rules)
        return self._replace(ships=tuple(ships))

    @property
    def known(self) -> list[Ship]:
        """The ships that a list may show, on the map or off it."""
        return [ship for ship in self.ships if not ship.unseen]

    def aboard(self, carrier: int) -> list[Ship]:
        """The ships in a carrier's hangar."""
        return [ship for ship in self.ships if ship.berth.carrier == carrier and ship.presence.fate is Fate.ABOARD]

    def arriving(self, side: int) -> list[Ship]:
        """A side's ships that have yet to drop out of hyperspace."""
        return [ship for ship in self.ships if ship.arrival.round is not None and ship.identity.side == side]

    @property
    def present(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.present]

    def fleet(self, side: int) -> list[Ship]:
        """A side's ships on the map."""
        present = Fate.PRESENT  # looking up a member of an enum is slow, and this runs for every order
        return [ship for ship in self.ships if ship.identity.side == side and ship.presence.fate is present]

    def enemies(self, side: int) -> list[Ship]:
        """The other side's ships on the map."""
        return self.fleet(1 - side)

    def members(self, group: Group) -> list[Ship]:
        """A group's ships that are on the map."""
        return [ship for ship_id in group.ships if (ship := self.ships[ship_id]).present]

    def group_of(self, ship_id: int) -> Group | None:
        return next((group for group in self.turn.groups if ship_id in group.ships), None)

    def named(self, name: str) -> Ship:
        return next(ship for ship in self.ships if ship.identity.name == name)

    def under(self, rules: RuleSet) -> "Snapshot":
        """The same moment under other rules, which every ship must share."""
        return self._replace(rules=rules, ships=tuple(ship.under(rules) for ship in self.ships))

    def with_ship(self, ship: Ship) -> "Snapshot":
        """The same moment with one ship changed, to ask "what if"."""
        return self._replace(ships=(*self.ships[: ship.id], ship, *self.ships[ship.id + 1 :]))


def groups_on_map(ships: tuple[Ship, ...]) -> list[Group]:
    """Ships of one side that share a group act together; any other is a group of one (section 3)."""
    members: dict[tuple[int, str | int], list[Ship]] = {}
    for ship in ships:
        if ship.present:
            members.setdefault((ship.side, ship.identity.group or ship.id), []).append(ship)
    return [
        Group(first.side, first.identity.group or first.name, tuple(ship.id for ship in (first, *others)))
        for first, *others in members.values()
    ]


def opening(spec: MapSpec) -> Snapshot:
    """A map before its first round."""
    starts = [(side, start) for side, side_spec in enumerate(spec.sides) for start in side_spec.ships]
    ships = [ship_from(start, ship_id, side, spec.rules) for ship_id, (side, start) in enumerate(starts)]
    by_name = {ship.name: ship for ship in ships}
    for ship_id, (_, start) in enumerate(starts):
        if start.aboard:
            ships[ship_id] = stowed(ships[ship_id], by_name[start.aboard])
    return Snapshot(spec, spec.rules, Turn(), tuple(ships))


def whole_sides(snapshot: Snapshot) -> tuple[Group, ...]:
    """Each side that has ships on the map, as one group. This is how they plot (16.1)."""
    fleets = {side: tuple(ship.id for ship in snapshot.fleet(side)) for side in BOTH_SIDES}
    return tuple(Group(side, snapshot.map.sides[side].name, ships) for side, ships in fleets.items() if ships)
