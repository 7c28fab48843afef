"""Who plays a battle, and how the table is set. It is stored with the battle and may change during it."""

from typing import NamedTuple

from game.battle.history import Entry
from game.battle.orders import Advance, EndTurn, Fire, Move, Plot
from game.battle.snapshot import Group, Snapshot, groups_on_map
from game.content.roster import Spending
from game.rules.ranges import Serial, ShipId, Side
from game.rules.rolls import Purpose, RollRequest

HUMAN = "human"
# Saves store these names.
PLAYERS = (HUMAN, "cadet", "captain", "admiral")


class Handed(NamedTuple):
    """A person's group that the computer plays."""

    side: Side
    group: str
    level: str


class Spell(NamedTuple):
    """Who played a stretch of the history, before the seats were changed."""

    until: Serial  # the place of the first entry after it
    players: tuple[str, str]
    handed: tuple[Handed, ...]


class WrittenBack(NamedTuple):
    """What the roster has been charged for a battle."""

    battle: str  # the key by which the roster knows it, in whichever save it is played on
    spendings: tuple[Spending, ...] = ()


class Seats(NamedTuple):
    """Who gives each side's orders, who rolls real dice, and what the referee has set."""

    players: tuple[str, str] = (HUMAN, HUMAN)  # by side: HUMAN or the name of a computer level
    handed: tuple[Handed, ...] = ()
    typed: frozenset[tuple[ShipId, Purpose]] = frozenset()  # the rolls made with real dice, by ship
    referee: bool = False
    hidden_side: Side | None = None  # the players see none of its figures
    pause_side: Side | None = None  # heavy damage or a freeze on its ships waits for the referee
    retried: bool = False  # taken over from an earlier battle, so its result is not remembered
    earlier: tuple[Spell, ...] = ()  # the oldest first
    written_back: WrittenBack | None = None  # None until it has characters

    @property
    def human_sides(self) -> list[int]:
        return [side for side, player in enumerate(self.players) if player == HUMAN]

    def player_of(self, group: Group) -> str:
        """HUMAN, or the level that gives this group's orders."""
        levels = (level for side, name, level in self.handed if (side, name) == (group.side, group.name))
        return next(levels, self.players[group.side])

    def groups_by_player(self, snapshot: Snapshot, side: int) -> dict[str, list[Group]]:
        """A side's groups on the map, under whoever gives their orders."""
        found: dict[str, list[Group]] = {}
        for group in groups_on_map(snapshot.ships):
            if group.side == side:
                found.setdefault(self.player_of(group), []).append(group)
        return found

    def handing(self, group: Group, player: str) -> "Seats":
        """The seats with a group given to a level or, with HUMAN, taken back."""
        others = tuple(handed for handed in self.handed if (handed.side, handed.group) != (group.side, group.name))
        return self._replace(handed=others if player == HUMAN else (*others, Handed(group.side, group.name, player)))

    def at(self, place: int) -> "Seats":
        """The seats as they were for the entry at this place in the history."""
        spell = next((spell for spell in self.earlier if place < spell.until), None)
        return self._replace(players=spell.players, handed=spell.handed) if spell else self

    def followed_by(self, seats: "Seats", place: int) -> "Seats":
        """The seats from this place in the history on, remembering who played before it."""
        last = self.at(place - 1)
        earlier = tuple(spell for spell in self.earlier if spell.until < place)
        if place and (last.players, last.handed) != (seats.players, seats.handed):
            earlier += (Spell(place, last.players, last.handed),)
        return seats._replace(earlier=earlier)

    def by_a_person(self, entry: Entry, place: int) -> bool:
        """Whether the entry at this place is a person's order: a player's or a referee's."""
        if isinstance(entry.order, Plot):
            return HUMAN in self.at(place).groups_by_player(entry.before, entry.order.side)
        if isinstance(entry.order, Move | Fire | EndTurn) and entry.before.acting:
            return self.at(place).player_of(entry.before.acting) == HUMAN
        return not isinstance(entry.order, Advance)

    def asks(self, request: RollRequest) -> bool:
        """Whether a person makes this roll. It is the `asks` of `Battle.submit`."""
        return (request.ship, request.purpose) in self.typed
