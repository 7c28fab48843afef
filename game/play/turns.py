"""A turn that waits for a person or for the computer. It holds only what its side may see."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from game.ai.players import courses, decide, whim_of
from game.battle.course import Course
from game.battle.orders import Order, Plot
from game.battle.snapshot import Group, Snapshot
from game.play.chronicle import Chronicle
from game.play.hidden_ships import is_hidden
from game.tactics.prospects import Prospects


class HeldFire(NamedTuple):
    """A person's turn to fire that was skipped, since the group had no shot worth taking."""

    group: Group
    round: int
    ship: int  # of which `why` speaks
    why: str  # and what would work

    def still_matters(self, snapshot: Snapshot) -> bool:
        """Whether it is recent, and its ship is still there to take the advice."""
        return self.round >= snapshot.turn.round - 1 and snapshot.ships[self.ship].present


class GiveOrders(Protocol):
    def __call__(self, *orders: Order) -> None: ...


@dataclass(frozen=True, eq=False)
class PersonsTurn:
    """A turn that waits for a person, with the callbacks that answer it."""

    snapshot: Snapshot
    group: Group  # in a turn to plot, all the ships that the person steers
    prospects: Prospects  # the group's best shots
    held_fire: tuple[HeldFire, ...]  # the side's skipped turns, of which it has not yet been told
    unexpected: bool  # it is a turn to move, where the person was waiting for one to fire
    give: GiveOrders
    give_to_all: Callable[[], None]  # every group of the side holds course, or fires at its best, in this phase
    is_watched: bool = False  # it is a turn to plot, and another person at this screen has yet to
    needs_a_curtain: bool = False  # it is a turn to plot, and another person at this screen has done so


@dataclass(frozen=True, eq=False)
class ComputersTurn:
    """A turn that waits for the computer. It can be sent to another process to be decided."""

    snapshot: Snapshot
    level: str
    may_concede: bool
    whim: int

    def decide(self) -> Order:
        return decide(self.level, self.snapshot, may_concede=self.may_concede, whim=self.whim)


@dataclass(frozen=True, eq=False)
class HandedPlot:
    """The computer's share of a person's plot: the groups that were handed to it. It counts on the person's courses."""

    snapshot: Snapshot
    side: int
    given: tuple[Course, ...]
    handed: dict[str, list[int]]  # ships, by level
    whim: int

    def decide(self) -> Order:
        plotted = self.given
        for level, ships in self.handed.items():
            plotted += courses(level, self.snapshot, [self.snapshot.ships[ship] for ship in ships], plotted, self.whim)
        return Plot(self.side, plotted)


Thinking = ComputersTurn | HandedPlot


def computers_turn(chronicle: Chronicle, side: int, level: str) -> ComputersTurn:
    """The present moment, as a turn for the computer."""
    seen = chronicle.seen_by(side)
    # It concedes neither for a person who has only handed it a group, nor to an enemy that it cannot judge.
    may_concede = side not in chronicle.seats.human_sides and not any(map(is_hidden, seen.ships))
    return ComputersTurn(seen, level, may_concede, whim_of(chronicle.battle.seed))
