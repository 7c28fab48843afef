"""A round's plots on their way into the battle: who is still to be asked, and the computer's share (16.1)."""

from game.ai.players import whim_of
from game.battle.course import Course
from game.battle.orders import Order, Plot
from game.battle.snapshot import Group, Snapshot
from game.play.chronicle import Chronicle
from game.play.turns import HandedPlot, Thinking, computers_turn
from game.records.seats import HUMAN


class Plots:
    """The plots of the present round that have not yet gone into the battle.

    The computer works on its plot while a person plots, and its order is held back until the people are done.
    """

    def __init__(self, chronicle: Chronicle) -> None:
        self._chronicle = chronicle
        self._given: Plot | None = None  # a person's courses, which wait for those of the groups they handed over
        self._turns: dict[int, Thinking] = {}  # by side
        self._turns_are_for: Snapshot | None = None
        self._decided: dict[Thinking, Order] = {}

    @property
    def _moment(self) -> Snapshot:
        return self._chronicle.battle.snapshot

    def forget(self) -> None:
        self._given = self._turns_are_for = None
        self._turns = {}
        self._decided = {}

    def persons_ships(self, side: int) -> Group:
        """All the ships of a side that a person steers, as one group."""
        snapshot = self._moment
        groups = self._chronicle.seats.groups_by_player(snapshot, side).get(HUMAN, [])
        return Group(side, snapshot.map.sides[side].name, tuple(ship for group in groups for ship in group.ships))

    @property
    def people(self) -> list[Group]:
        """The ships of each person who has any to steer."""
        return [group for group in map(self.persons_ships, self._chronicle.seats.human_sides) if group.ships]

    @property
    def person_due(self) -> Group | None:
        """The ships of the person who is to plot now."""
        waiting = [] if self._given else self._moment.yet_to_plot
        return next((group for group in self.people if group.side in waiting), None)

    def complete(self, plot: Plot) -> Plot | None:
        """A person's plot, if it is their side's whole one. Any other is kept for the computer to complete."""
        own = self.persons_ships(plot.side).ships
        if len(own) == len(self._moment.fleet(plot.side)):
            return plot
        self._given = Plot(plot.side, tuple(course for course in plot.courses if course.ship in own))
        self._turns_are_for = None
        return None

    def _turn_for(self, side: int) -> Thinking | None:
        """The computer's turn for a side's plot or for its share of it. None while a person has yet to give theirs."""
        seats = self._chronicle.seats
        seen = self._chronicle.seen_by(side)
        known = self._turns.get(side)
        # The other side's plot changes nothing that this side can see, so the work on it stands.
        if known and (known.snapshot.ships, known.snapshot.turn.round) == (seen.ships, seen.turn.round):
            return known
        if seats.players[side] != HUMAN:
            return computers_turn(self._chronicle, side, seats.players[side])
        given: tuple[Course, ...] = ()
        if self._given and self._given.side == side:
            given = self._given.courses
        elif self.persons_ships(side).ships:
            return None
        handed = {
            level: [ship for group in groups for ship in group.ships]
            for level, groups in seats.groups_by_player(seen, side).items()
            if level != HUMAN
        }
        return HandedPlot(seen, side, given, handed, whim_of(self._chronicle.battle.seed))

    def _present_turns(self) -> dict[int, Thinking]:
        moment = self._moment
        if self._turns_are_for is not moment:
            self._turns_are_for = moment
            turns = {side: self._turn_for(side) for side in sorted(moment.yet_to_plot, key=self._is_new)}
            self._turns = {side: turn for side, turn in turns.items() if turn}
            self._decided = {turn: order for turn, order in self._decided.items() if turn in self._turns.values()}
        return self._turns

    def _is_new(self, side: int) -> bool:
        """Whether no work has begun on a side's plot.

        Such a side comes last, so that the other's work is not dropped.
        """
        return side not in self._turns

    @property
    def computers_turn(self) -> Thinking | None:
        """The plot that the computer should be working on."""
        return next((turn for turn in self._present_turns().values() if turn not in self._decided), None)

    def hear(self, turn: Thinking, order: Order) -> None:
        self._decided[turn] = order

    def take_decided(self) -> tuple[Order, bool] | None:
        """An order that the computer has ready, and whether a person had no part in it."""
        for side, turn in self._present_turns().items():
            if turn in self._decided and (self._given is None or self._given.side == side):
                unasked = self._given is None
                self._given = self._turns_are_for = None
                del self._turns[side]
                return self._decided.pop(turn), unasked
        return None
