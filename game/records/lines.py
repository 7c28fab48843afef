"""What the lines of a save hold, and how an order's changes are taken from and put back into a snapshot."""

import math
from typing import Annotated, NamedTuple

from game.battle.components import Component
from game.battle.events import Event
from game.battle.history import Entry
from game.battle.orders import Order
from game.battle.ship import Ship
from game.battle.snapshot import GroundScore, Result, Snapshot, Turn
from game.records.decoding import DamagedSave
from game.records.seats import Seats
from game.rules.ranges import Count, Round, Serial, ShipId, Within
from game.rules.rolls import Roll
from game.rules.rule_set import RuleSet


class Cover(NamedTuple):
    """The second line. With the last, it is all that a list of saves has to read."""

    name: str  # empty in an autosave
    map_name: str
    sides: tuple[str, str]
    lines: Serial  # that have been written; a file with fewer has been cut off


class Opening(NamedTuple):
    """The third line."""

    seed: Annotated[int, Within(-math.inf, math.inf)]
    start: Snapshot


class ShipChange(NamedTuple):
    ship: ShipId
    components: tuple[Component, ...]


class Deed(NamedTuple):
    """An entry of the history, with what it changed in place of its two snapshots."""

    order: Order
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...]
    changed: tuple[ShipChange, ...]
    added: tuple[Ship, ...]
    dropped: Count  # added ships that a referee took back
    turn: Turn | None  # None where it stays the same, as for the rules
    same_groups: bool  # so the turn is stored without them
    rules: RuleSet | None
    ground_score: GroundScore | None = None


class Progress(NamedTuple):
    """How far a battle has got, as a list of saves shows it."""

    round: Round
    result: Result | None
    players: tuple[str, str]
    touched: bool  # there is something in it to lose


class Line(NamedTuple):
    """Each later line: an order, an undo or a change of seats."""

    number: Serial  # of the line in its file
    progress: Progress
    kept: Serial  # entries of the history so far that still stand
    deed: Deed | None
    seats: Seats | None  # None where they stay the same


ROOTS = (Cover, Opening, Line)


def _change_between(old: Ship, new: Ship) -> ShipChange:
    pairs = zip(old.components, new.components, strict=True)
    return ShipChange(new.id, tuple(now for was, now in pairs if was != now))


def deed_of(entry: Entry) -> Deed:
    before, after = entry.before, entry.after
    changed = tuple(
        _change_between(old, new)
        for old, new in zip(before.ships, after.ships, strict=False)
        if old is not new and old.components != new.components
    )
    same_groups = before.turn.groups == after.turn.groups
    turn = after.turn._replace(groups=()) if same_groups else after.turn
    return Deed(
        order=entry.order,
        events=entry.events,
        rolls=entry.rolls,
        changed=changed,
        added=after.ships[len(before.ships) :],
        dropped=max(0, len(before.ships) - len(after.ships)),
        turn=None if before.turn == after.turn else turn,
        same_groups=same_groups,
        rules=None if before.rules == after.rules else after.rules,
        ground_score=None if before.ground_score == after.ground_score else after.ground_score,
    )


def _ships_after(deed: Deed, before: tuple[Ship, ...]) -> tuple[Ship, ...]:
    if not (deed.changed or deed.added or deed.dropped):
        return before
    if not 0 <= deed.dropped <= len(before):
        raise DamagedSave("it drops ships that are not there")
    ships = [*before[: len(before) - deed.dropped], *deed.added]
    for ship_id, components in deed.changed:
        if ship_id >= len(ships):
            raise DamagedSave("it changes a ship that is not there")
        for component in components:
            ships[ship_id] = ships[ship_id].with_component(component)
    return tuple(ships)


def entry_of(deed: Deed, before: Snapshot) -> Entry:
    """The entry that a deed stands for, given the snapshot before it."""
    ships = _ships_after(deed, before.ships)
    turn = deed.turn or before.turn
    if deed.same_groups:
        turn = turn._replace(groups=before.turn.groups)
    after = Snapshot(before.map, deed.rules or before.rules, turn, ships, deed.ground_score or before.ground_score)
    if deed.rules or deed.added:
        after = with_rules_shared(after)
    return Entry(deed.order, deed.events, deed.rolls, before, after)


def with_rules_shared(snapshot: Snapshot) -> Snapshot:
    """A loaded snapshot with its rules given to each ship. A save stores them only once."""
    return snapshot._replace(ships=tuple(ship._replace(rules=snapshot.rules) for ship in snapshot.ships))
