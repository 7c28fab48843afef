"""Who plays a battle, and how the table is set. It is stored with the battle and may change during it."""

from typing import NamedTuple

from game.battle.snapshot import Group
from game.rules.rolls import Purpose, RollRequest

HUMAN = "human"
# Saves store these names.
PLAYERS = (HUMAN, "cadet", "captain", "admiral")


class Handed(NamedTuple):
    """A person's group that the computer plays."""

    side: int
    group: str
    level: str


class Seats(NamedTuple):
    players: tuple[str, str] = (HUMAN, HUMAN)  # by side: HUMAN or the name of a computer level
    handed: tuple[Handed, ...] = ()
    typed: frozenset[tuple[int, Purpose]] = frozenset()  # the rolls made with real dice, by ship
    referee: bool = False
    hidden_side: int | None = None  # its cards are not shown
    pause_side: int | None = None  # a heavy or worse result on its ships waits for the referee
    retried: bool = False  # taken over from an earlier battle, so its result is not remembered

    @property
    def human_sides(self) -> list[int]:
        return [side for side, player in enumerate(self.players) if player == HUMAN]

    def player_of(self, group: Group) -> str:
        """HUMAN, or the level that gives this group's orders."""
        levels = (level for side, name, level in self.handed if (side, name) == (group.side, group.name))
        return next(levels, self.players[group.side])

    def handing(self, group: Group, player: str) -> "Seats":
        """With a group given to a level or, with HUMAN, taken back."""
        others = tuple(handed for handed in self.handed if (handed.side, handed.group) != (group.side, group.name))
        return self._replace(handed=others if player == HUMAN else (*others, Handed(group.side, group.name, player)))

    def asks(self, request: RollRequest) -> bool:
        """Whether a person makes this roll. It is the `asks` of `Battle.submit`."""
        return (request.ship, request.purpose) in self.typed
