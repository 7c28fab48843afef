"""The one door: every order comes in here, and is refused with a reason or carried out."""

from collections.abc import Sequence
from contextlib import suppress
from types import MappingProxyType

from game.battle.dice_cup import Asks, DiceCup, Given, ImpossibleAnswer, RollWanted
from game.battle.history import Entry, rerolled
from game.battle.orders import (
    AddShip,
    Advance,
    AgreeDraw,
    Concede,
    EndTurn,
    Fire,
    Move,
    Order,
    Plot,
    Refused,
    SetRules,
    SpendForcePoint,
    TakeBack,
)
from game.battle.snapshot import BOTH_SIDES, Phase, Snapshot, opening
from game.battle.systems.intents import BeginRound, FinishMoves, FinishRound, FlyPlots, PendingVolley
from game.battle.systems.pipeline import PIPELINE
from game.battle.systems.referee import RefereeIntent
from game.battle.world import World
from game.content.specs import MapSpec
from game.rules.rolls import RollRequest

_ADVANCES = {Phase.COMMAND: BeginRound(), Phase.PLOT: FlyPlots(), Phase.MOVE: FinishMoves(), Phase.END: FinishRound()}


class Battle:
    """A battle from its opening, or from any snapshot, with the history that has followed.

    >>> battle = Battle(spec, seed=1)
    >>> battle.do(Advance())  # the Command rolls
    >>> battle.snapshot.acting  # the group that moves first
    """

    def __init__(self, start: MapSpec | Snapshot, seed: int, history: Sequence[Entry] = ()) -> None:
        self.start = start if isinstance(start, Snapshot) else opening(start)
        self.seed = seed
        self.history = list(history)
        self.snapshot = history[-1].after if history else self.start
        self._rolls_made = sum(len(entry.rolls) for entry in history)
        self._world = World(self.snapshot, PIPELINE)

    def submit(
        self, order: Order, given: Given = MappingProxyType({}), asks: Asks | None = None
    ) -> Entry | Refused | RollRequest:
        """Carry out an order. If it is refused, or needs a roll that `asks` claims and `given` lacks, nothing changes.

        After a request, send the same order again with the answer added to `given` under the request's number.
        """
        world, before = self._world, self.snapshot
        world.cup = DiceCup(self.seed, self._rolls_made, given, asks, rerolled(self.history))
        world.events = []
        try:
            self._carry_out(order)
        except Refused as refused:
            return refused
        except ImpossibleAnswer as impossible:
            return Refused(str(impossible))
        except RollWanted as wanted:
            return wanted.request
        else:
            self.snapshot = world.snapshot
            self._rolls_made = world.cup.next_number
            self.history.append(Entry(order, tuple(world.events), tuple(world.cup.rolls), before, self.snapshot))
            return self.history[-1]
        finally:
            if self.snapshot is before:
                world.restore(before)

    def do(self, order: Order) -> Entry:
        """`submit` with the seed's dice, for a caller to whom a refusal is a fault."""
        entry = self.submit(order)
        if isinstance(entry, Refused):
            raise entry
        assert isinstance(entry, Entry)
        return entry

    @property
    def undoable(self) -> Entry | None:
        """The last order, unless it rolled a die."""
        return self.history[-1] if self.history and not self.history[-1].rolls else None

    def undo(self) -> Entry:
        if self.undoable is None:
            raise Refused("Undo goes back only as far as the last die roll.")
        entry = self.history.pop()
        self.snapshot = entry.before
        self._world.restore(entry.before)
        return entry

    def _carry_out(self, order: Order) -> None:
        snapshot, world = self.snapshot, self._world
        if isinstance(order, SetRules) and (contradiction := order.rules.contradiction()):
            raise Refused(": ".join(contradiction), "14")
        if isinstance(order, TakeBack):
            if not 0 <= order.entry < len(self.history):
                raise Refused("There is no such order to take back.")
            world.restore(self.history[order.entry].before)
            world.process([(None, RefereeIntent(order))])
            return
        if snapshot.turn.result:
            raise Refused("The battle is over.")
        match order:
            case Move(courses):
                _check_turn(snapshot, Phase.MOVE, [course.ship for course in courses])
                _check_ships(snapshot, [captive for course in courses for captive in course.release])
                world.process([(course.ship, course) for course in courses])
            case Fire():
                self._fire(order)
            case Advance():
                if snapshot.acting:
                    raise Refused(f"{snapshot.acting.name} has yet to {snapshot.turn.phase}.", "3")
                world.process([(None, _ADVANCES[snapshot.turn.phase])])
            case EndTurn():
                if snapshot.turn.phase is not Phase.FIRE:
                    raise Refused("Only a turn to fire can be ended early: every ship must be given a move.", "3")
                world.process([(None, order)])
            case Concede(side) | AddShip(side) | Plot(side) if side not in BOTH_SIDES:
                raise Refused("There is no such side.")
            case Plot(_, courses):
                _check_ships(snapshot, [captive for course in courses for captive in course.release])
                world.process([(None, order)])
            case Concede() | AgreeDraw() | SpendForcePoint():
                world.process([(None, order)])
            case _:
                _check_ships(snapshot, [] if isinstance(order, AddShip | SetRules) else [order.ship])
                world.process([(None, RefereeIntent(order))])

    def _fire(self, order: Fire) -> None:
        _check_ships(self.snapshot, [order.shot.target])
        _check_turn(self.snapshot, Phase.FIRE, order.shot.attackers)
        if order.volleys < 1:
            raise Refused("An order to fire is for one volley or more.")
        volley = [(order.shot.target, PendingVolley(order))]
        self._world.process(volley)
        # Planning comes before anything is changed or rolled, so a later volley that is refused leaves no trace.
        with suppress(Refused):
            for _ in range(order.volleys - 1):
                self._world.process(volley)


def _check_ships(snapshot: Snapshot, ship_ids: Sequence[int]) -> None:
    if not all(0 <= ship_id < len(snapshot.ships) for ship_id in ship_ids):
        raise Refused("There is no such ship.")


def _check_turn(snapshot: Snapshot, phase: Phase, ship_ids: Sequence[int]) -> None:
    _check_ships(snapshot, ship_ids)
    group = snapshot.acting
    if group is None or snapshot.turn.phase is not phase:
        raise Refused(f"It is no group's turn to {phase}.", "3")
    if not ship_ids or len(set(ship_ids)) < len(ship_ids):
        raise Refused("An order names one ship or more, each once.")
    for ship in (snapshot.ships[ship_id] for ship_id in ship_ids):
        if not ship.present:
            raise Refused(f"{ship.name} is no longer in the battle.")
        if ship.id not in group.ships:
            raise Refused(f"It is the turn of {group.name}, and {ship.name} is not in that group.", "3")
        if phase is Phase.MOVE and ship.helm.moved:
            raise Refused(f"{ship.name} has moved this round.", "3.2")
