"""One battle's esper world, and what its systems share while an order is carried out."""

import weakref
from collections.abc import Iterable
from itertools import count
from typing import TypeVar, get_args

import esper

from game.battle.components import Component
from game.battle.dice_cup import DiceCup
from game.battle.events import Event
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot, Turn
from game.rules.dice import SIDES
from game.rules.modifiers import Source, Terms
from game.rules.options import Options
from game.rules.rolls import PLAIN_PURPOSES, Purpose, Roll, RollRequest

Intent = TypeVar("Intent")

_PLACE = {kind: place for place, kind in enumerate(get_args(Component))}
_names = count()
# Worlds are deleted when the next is made, because the collector may run while another world is in use.
_abandoned: list[str] = []


class World:
    """Ships are entities. So is the table, which holds the turn, the options and the intents that are no ship's."""

    cup: DiceCup
    _snapshot: Snapshot | None

    def __init__(self, snapshot: Snapshot, systems: Iterable[esper.Processor]) -> None:
        self._name = f"battle-{next(_names)}"
        self._enter()
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._name)
        for system in systems:
            esper.add_processor(system)
        self.map = snapshot.map
        self.events: list[Event] = []
        self.ships: list[Ship] = []
        self._entities: list[int] = []
        self._intents: list[tuple[int, type]] = []
        self.kinds_pending: set[type] = set()  # spares each idle system a query
        self._table = esper.create_entity()
        self.restore(snapshot)

    def _enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            self._snapshot = Snapshot(self.map, self.options, self.turn, tuple(self.ships))
        return self._snapshot

    @property
    def turn(self) -> Turn:
        return esper.component_for_entity(self._table, Turn)

    @property
    def options(self) -> Options:
        return esper.component_for_entity(self._table, Options)

    def restore(self, snapshot: Snapshot) -> None:
        """Make the world hold exactly this snapshot's components."""
        self._enter()
        while len(self.ships) > len(snapshot.ships):
            self.ships.pop()
            esper.delete_entity(self._entities.pop(), immediate=True)
        for ship_id, ship in enumerate(snapshot.ships):
            if ship_id == len(self.ships):
                self.add(ship)
            elif ship is not self.ships[ship_id]:
                self.put(ship_id, *ship)
                self.ships[ship_id] = ship
        self.put_on_table(snapshot.turn)
        self.put_on_table(snapshot.options)
        self._snapshot = snapshot

    def process(self, intents: Iterable[tuple[int | None, object]]) -> None:
        """Attach intents to ships, or with None to the table, and let the systems act on them."""
        self._enter()
        try:
            for ship_id, intent in intents:
                self.attach(ship_id, intent)
            esper.process(self)
        finally:
            self.kinds_pending.clear()
            while self._intents:
                esper.try_remove_component(*self._intents.pop())

    def attach(self, ship_id: int | None, intent: object) -> None:
        entity = self._table if ship_id is None else self._entities[ship_id]
        esper.add_component(entity, intent)
        self._intents.append((entity, type(intent)))
        self.kinds_pending.add(type(intent))

    def pending(self, kind: type[Intent]) -> list[Intent]:
        """The intents of a kind, in the order of the ships' ids, since esper's own order depends on history."""
        return [intent for _, intent in sorted(esper.get_component(kind), key=lambda found: found[0])]

    def add(self, ship: Ship) -> None:
        self._entities.append(esper.create_entity(*ship))
        self.ships.append(ship)
        self._snapshot = None

    def put(self, ship_id: int, *components: Component) -> None:
        held = list(self.ships[ship_id])
        for component in components:
            esper.add_component(self._entities[ship_id], component)
            held[_PLACE[type(component)]] = component
        self.ships[ship_id] = Ship._make(held)
        self._snapshot = None

    def put_on_table(self, component: Turn | Options) -> None:
        esper.add_component(self._table, component)
        self._snapshot = None

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def roll(
        self,
        purpose: Purpose,
        ship_id: int,
        terms: Terms,
        difficulty: int | None = None,
        cap: int = SIDES,
        *,
        guns: int = 1,
        throws: int = 1,
        second_cap: int | None = None,
    ) -> Roll:
        wild = self.options.wild_die and purpose not in PLAIN_PURPOSES
        number = self.cup.next_number
        roll = self.cup.roll(
            RollRequest(number, purpose, ship_id, terms, cap, wild, difficulty, guns, throws, 0, second_cap)
        )
        crew = self.ships[ship_id].crew
        if crew.boosts:
            used = {(term.detail, purpose) for term in terms if term.source is Source.BOOST}
            kept = tuple(boost for boost in crew.boosts if not (boost.once and (boost.name, boost.purpose) in used))
            self.put(ship_id, crew._replace(boosts=kept))
        return roll

    def pick(self, ship_id: int, choices: int) -> Roll:
        """An even draw from 1 to `choices`."""
        return self.cup.roll(RollRequest(self.cup.next_number, Purpose.PICK, ship_id, (), choices=choices))
