"""What one viewer may see of a battle. Panels, the map view and the computer are given nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from game.battle.components import Fate
from game.battle.events import VolleyFired
from game.battle.history import Entry
from game.battle.orders import AddShip, EditShip, SetBoosts, SetRules
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot
from game.content.specs import MapSpec
from game.explain.log import lines_of
from game.explain.log_line import LogLine
from game.play.hidden_events import seen_event, seen_order
from game.play.hidden_lines import seen_line
from game.play.hidden_ships import hidden_map, hidden_ship
from game.records.seats import Seats


class Logged(NamedTuple):
    """A line of the log, with the entry that it tells of. A viewer may see all of both."""

    entry: Entry
    line: LogLine


class Viewer:
    """Takes the secrets out of snapshots, entries and the log. What holds no secret is handed back as it is.

    >>> players = Viewer(hidden_side=1)
    >>> players.snapshot(battle.snapshot)  # side 1's ships have stand-ins for their figures

    A plot or a surprise is seen only by a viewer of its own `side`. Onlookers have none, and see neither.
    """

    def __init__(self, hidden_side: int | None = None, side: int | None = None) -> None:
        self.hidden_side = hidden_side
        self.side = side
        # The last of each that was hidden, with the result, since one moment shares nearly all with the next.
        self._last_snapshot: tuple[Snapshot, Snapshot] | None = None
        self._last_map: tuple[MapSpec, MapSpec] | None = None
        self._last_ships: dict[int, tuple[Ship, Ship]] = {}

    def snapshot(self, snapshot: Snapshot) -> Snapshot:
        if self._last_snapshot is None or self._last_snapshot[0] is not snapshot:
            known = self._own_side_first(snapshot.as_known_to(self.side))
            self._last_snapshot = snapshot, self._without_figures(known)
        return self._last_snapshot[1]

    def _own_side_first(self, snapshot: Snapshot) -> Snapshot:
        """The snapshot with this viewer's side as the acting one, if it has yet to plot. Sides plot in either order."""
        turn = snapshot.turn
        if turn.phase is not Phase.PLOT:
            return snapshot
        queue = tuple(sorted(turn.queue, key=lambda place: turn.groups[place].side != self.side))
        return snapshot._replace(turn=turn._replace(queue=queue))

    def _without_figures(self, snapshot: Snapshot) -> Snapshot:
        if self.hidden_side is None:
            return snapshot
        if self._last_map is None or self._last_map[0] is not snapshot.map:
            self._last_map = snapshot.map, hidden_map(snapshot.map, self.hidden_side)
        snapshot = snapshot.not_knowing([ship for ship in snapshot.known if self._is_out_of_sight(ship)])
        return snapshot._replace(map=self._last_map[1], ships=tuple(map(self._ship, snapshot.ships)))

    def _is_out_of_sight(self, ship: Ship) -> bool:
        return ship.side == self.hidden_side and ship.presence.fate in (Fate.RESERVE, Fate.ABOARD)

    def _ship(self, ship: Ship) -> Ship:
        if ship.side != self.hidden_side or ship.unseen:
            return ship
        if ship.id not in self._last_ships or self._last_ships[ship.id][0] is not ship:
            self._last_ships[ship.id] = ship, hidden_ship(ship)
        return self._last_ships[ship.id][1]

    def _has_secrets(self, entry: Entry) -> bool:
        lowered = any(isinstance(event, VolleyFired) and event.lowered_from for event in entry.events)
        plotting = Phase.PLOT in (entry.before.turn.phase, entry.after.turn.phase)
        surprises = any(self.snapshot(moment) is not moment for moment in (entry.before, entry.after))
        return lowered or plotting or self.hidden_side is not None or surprises

    def _hidden_ships(self, entry: Entry) -> set[int]:
        return {ship.id for ship in entry.after.ships if ship.side == self.hidden_side}

    def _is_behind_the_scenes(self, entry: Entry) -> bool:
        """Whether an entry is a referee's act on a ship that was off the map, and is unseen after it."""
        match entry.order:
            case AddShip():
                return self.snapshot(entry.after).ships[-1].unseen
            case EditShip(ship) | SetBoosts(ship):
                return not entry.before.ships[ship].present and self.snapshot(entry.after).ships[ship].unseen
        return False

    def entry(self, entry: Entry) -> Entry:
        if not self._has_secrets(entry):
            return entry
        if self._is_behind_the_scenes(entry):
            # An order that changes nothing stands in, since even its kind would be a hint.
            return Entry(SetRules(entry.after.rules), (), (), self.snapshot(entry.before), self.snapshot(entry.after))
        hidden = self._hidden_ships(entry)
        events = (seen_event(event, hidden, self.hidden_side) for event in entry.events)
        return Entry(
            order=seen_order(entry.order, hidden, self.hidden_side, self.side),
            events=tuple(filter(None, events)),
            rolls=(),  # those that may be seen are in the events
            before=self.snapshot(entry.before),
            after=self.snapshot(entry.after),
        )

    def lines(self, entry: Entry) -> list[Logged]:
        """The log's lines for an entry of the battle's own history."""
        if not self._has_secrets(entry):
            return [Logged(entry, line) for line in lines_of(entry)]
        if self._is_behind_the_scenes(entry):
            return []
        seen = self.entry(entry)
        hidden = self._hidden_ships(entry)
        lines = []
        # A sentence names only the characters who were seen to be aboard before it.
        for line in lines_of(entry._replace(before=seen.before)):
            event = seen_event(line.event, hidden, self.hidden_side) if line.event else None
            if told := seen_line(line, event, entry.after, hidden):
                lines.append(Logged(seen, told))
        return lines


def before_the_plots(history: Sequence[Entry], place: int) -> int:
    """The latest place, up to this one, from which playing on could not bring a secret plot to light."""
    secret_from = len(history)
    while secret_from and any(ship.plotted.course for ship in history[secret_from - 1].after.ships):
        secret_from -= 1
    return min(place, secret_from)


def onlooker(seats: Seats, latest: Snapshot) -> Viewer:
    """Whoever looks at a saved battle. Its end brings a hidden side to light."""
    return Viewer(None if latest.turn.result else seats.hidden_side)
