"""One battle's esper world, which alone holds its ships, and what the systems share while an order is carried out."""

import weakref
from collections.abc import Iterable
from itertools import count
from typing import Any, TypeVar, cast, overload

import esper

from game.battle.characters import character_named, points_allowed
from game.battle.components import KINDS, Component, Components, Crew, Fate, Identity, Presence
from game.battle.dice_cup import DiceCup
from game.battle.events import CharacterPointsSpent, Event
from game.battle.ship import Ship
from game.battle.snapshot import GroundScore, Snapshot, Turn
from game.content.specs import Character
from game.content.stations import with_sheet
from game.rules.characters import points_worth
from game.rules.dice import SIDES
from game.rules.modifiers import Source, SumTerms
from game.rules.rolls import PLAIN_PURPOSES, Purpose, Roll, RollRequest
from game.rules.rule_set import RuleSet

Intent = TypeVar("Intent")
A = TypeVar("A", bound=Component)
B = TypeVar("B", bound=Component)
C = TypeVar("C", bound=Component)

# What a ship reads as, for each component that an entity may lack.
_LACKING: dict[type, object] = {type(default): default for default in Components._field_defaults.values()}

_names = count()
# Worlds are deleted when the next is made, because the collector may run while another world is in use.
_abandoned: list[str] = []


class World:
    """Ships are entities. So is the table, which holds the turn, the rules and the intents that are no ship's."""

    cup: DiceCup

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
        self.kinds_pending: set[type] = set()  # spares each idle system a query
        self._intents: list[tuple[int, type]] = []
        self._table = esper.create_entity(snapshot.turn, snapshot.rules, snapshot.ground_score)
        self._entities: list[int] = []
        # What was last read off each entity and off them all, until something is put on one.
        self._ships_read: list[Ship | None] = []
        self._snapshot_read: Snapshot | None = None
        for ship in snapshot.ships:
            self.add(ship)

    def _enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    # Reading

    @property
    def turn(self) -> Turn:
        return esper.component_for_entity(self._table, Turn)

    @property
    def rules(self) -> RuleSet:
        return esper.component_for_entity(self._table, RuleSet)

    @property
    def ground_score(self) -> GroundScore:
        return esper.component_for_entity(self._table, GroundScore)

    @property
    def ship_ids(self) -> range:
        return range(len(self._entities))

    def get(self, ship_id: int, kind: type[A]) -> A:
        """One component of a ship. One that it lacks reads as its default."""
        component: Any = esper.try_component(self._entities[ship_id], kind)
        return cast(A, _LACKING[kind] if component is None else component)

    @overload
    def query(self, a: type[A], /) -> list[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> list[tuple[int, A, B, C]]: ...
    def query(self, *kinds: Any) -> list[Any]:
        """The id and these components of each ship on the map that has them all, in the order of the ids."""
        rows: Any = esper.get_components(Identity, Presence, *kinds)
        return [
            (identity.id, *components)
            for _, (identity, presence, *components) in sorted(rows, key=_entity_of)
            if presence.fate is Fate.PRESENT
        ]

    def having(self, kind: type[A]) -> list[int]:
        """The ids of the ships that have a component, whether they are on the map or not."""
        return sorted(identity.id for _, (identity, _) in esper.get_components(Identity, kind))

    def ship(self, ship_id: int) -> Ship:
        """All the components of a ship, for a rule that needs many of them."""
        ship = self._ships_read[ship_id]
        if ship is None:
            components: tuple[Component, ...] = esper.components_for_entity(self._entities[ship_id])
            held = _LACKING | {type(component): component for component in components}
            ship = self._ships_read[ship_id] = Ship._make([*map(held.__getitem__, KINDS), self.rules])
        return ship

    @property
    def snapshot(self) -> Snapshot:
        """The battle as it now is, read off the entities."""
        if self._snapshot_read is None:
            ships = [read or self.ship(ship_id) for ship_id, read in enumerate(self._ships_read)]
            self._snapshot_read = Snapshot(self.map, self.rules, self.turn, tuple(ships), self.ground_score)
        return self._snapshot_read

    # Changing

    def add(self, ship: Ship) -> None:
        self._entities.append(esper.create_entity(*[each for each in ship.components if not _is_lacking(each)]))
        self._ships_read.append(None)
        self._snapshot_read = None

    def put(self, ship_id: int, *components: Component) -> None:
        """Replace these components of a ship."""
        entity = self._entities[ship_id]
        for component in components:
            if _is_lacking(component):
                esper.try_remove_component(entity, type(component))
            else:
                esper.add_component(entity, component)
        self._ships_read[ship_id] = self._snapshot_read = None

    def put_turn(self, turn: Turn) -> None:
        esper.add_component(self._table, turn)
        self._snapshot_read = None

    def put_ground_score(self, score: GroundScore) -> None:
        esper.add_component(self._table, score)
        self._snapshot_read = None

    def restore(self, snapshot: Snapshot) -> None:
        """Make the world hold exactly this snapshot's components."""
        self._enter()
        while len(self._entities) > len(snapshot.ships):
            self._ships_read.pop()
            esper.delete_entity(self._entities.pop(), immediate=True)
        for ship_id, ship in enumerate(snapshot.ships):
            if ship_id == len(self._entities):
                self.add(ship)
            elif ship is not self._ships_read[ship_id]:
                self.put(ship_id, *ship.components)
        esper.add_component(self._table, snapshot.rules)
        self.put_ground_score(snapshot.ground_score)
        self.put_turn(snapshot.turn)

    # Carrying out an order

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
        """Leave an intent on a ship, or with None on the table, for a later system to act on during this order."""
        entity = self._table if ship_id is None else self._entities[ship_id]
        esper.add_component(entity, intent)
        self._intents.append((entity, type(intent)))
        self.kinds_pending.add(type(intent))

    def pending(self, kind: type[Intent]) -> list[Intent]:
        """The intents of a kind, in the order of the ships' ids, since esper's own order depends on history."""
        return [intent for _, intent in sorted(esper.get_component(kind), key=_entity_of)]

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def roll(
        self,
        purpose: Purpose,
        ship_id: int,
        terms: SumTerms,
        difficulty: int | None = None,
        cap: int = SIDES,
        *,
        guns: int = 1,
        throws: int = 1,
        second_cap: int | None = None,
        plain: bool = False,
        by: str = "",
    ) -> Roll:
        """Make a roll for a ship, and spend its Character Points and any modifier that was for one roll only.

        A `plain` roll has no wild die. It is the roll of the character whom its first term names, or else is made `by`.
        """
        wild = self.rules.wild_die and not plain and purpose not in PLAIN_PURPOSES
        number = self.cup.next_number
        request = RollRequest(number, purpose, ship_id, terms, cap, wild, difficulty, guns, throws, 0, second_cap)
        crew = self.get(ship_id, Crew)
        character = character_named(crew, terms[0].detail or by) if crew.stations else None
        if character:
            request = request._replace(
                character=character.name, points_allowed=points_allowed(crew, character, purpose)
            )
        roll = self.cup.roll(request)
        if crew.boosts:
            used = {(term.detail, purpose) for term in terms if term.source is Source.BOOST}
            kept = tuple(boost for boost in crew.boosts if not (boost.once and (boost.name, boost.purpose) in used))
            self.put(ship_id, crew._replace(boosts=kept))
        if character and roll.answer.points_spent:
            self._spend_points(character, roll)
        return roll

    def _spend_points(self, character: Character, roll: Roll) -> None:
        request = roll.request
        points = roll.answer.points_spent
        name = character.name
        crew = self.get(request.ship, Crew)
        left = character.character_points - points
        stations = with_sheet(crew.stations, name, character._replace(character_points=left))
        self.put(request.ship, crew._replace(stations=stations, spent_points=crew.spent_points | {name}))
        added = points_worth(roll.answer.point_faces, request.cap)
        self.emit(CharacterPointsSpent(request.ship, name, request.purpose, points, added, left))

    def pick(self, ship_id: int, choices: int) -> Roll:
        """An even draw from 1 to `choices`."""
        return self.cup.roll(RollRequest(self.cup.next_number, Purpose.PICK, ship_id, (), choices=choices))


def _is_lacking(component: Component) -> bool:
    return component == _LACKING.get(type(component))


def _entity_of(row: tuple[int, object]) -> int:
    return row[0]
