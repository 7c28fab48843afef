"""The referee's acts that take more than one plain order. The referee sees the battle whole."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.battle.components import Arrival, Fate, Hyperdrive, Position, Presence, Velocity
from game.battle.elbow_room import ElbowRoom
from game.battle.history import Entry, standing
from game.battle.orders import EditShip
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import ShipSpec
from game.play.sitting import Sitting
from game.rules.damage import Level
from game.rules.geometry import Point, bearing, distance
from game.rules.movement import Stance, speed_limit
from game.rules.terrain import TerrainKind, crossed

# New ships are put this far from any other.
_ELBOW_ROOM = 10


def on_the_map(snapshot: Snapshot, point: Point) -> Position:
    return Position(*snapshot.map.nearest_point(point))


def why_not_there(snapshot: Snapshot, point: Point) -> str | None:
    """Why a ship cannot be put at a point, if it cannot."""
    if crossed(snapshot.map.terrain, TerrainKind.PLANET, (point, point)):
        return "A ship cannot be put inside a planet."
    return None


def most_speed(ship: Ship) -> int:
    """The most speed that a referee may give a ship."""
    return max(1, ship.velocity.speed, speed_limit(ship.ship_class.space, Stance.FLAT_OUT))


def newcomers(snapshot: Snapshot, side: int, ships: Sequence[ShipSpec], near: Point) -> list[ShipSpec]:
    """Ships together at the nearest place that is well clear, facing the nearest enemy."""
    middle = ElbowRoom(snapshot, _ELBOW_ROOM).take(near)
    room = ElbowRoom(snapshot, _ELBOW_ROOM // 2)
    enemy = min((ship.position for ship in snapshot.enemies(side)), key=partial(distance, middle), default=middle)
    heading = round(bearing(middle, enemy))
    return [replace(ship, position=room.take(middle, heading + 90), heading=heading) for ship in ships]


class Referee:
    """What a referee can do to a sitting. Each act becomes one or more orders, which are logged like any other."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._battle = sitting.chronicle.battle
        self._last_nudge: EditShip | None = None
        self.rule = sitting.rule

    @property
    def snapshot(self) -> Snapshot:
        """The present moment, with nothing hidden."""
        return self._battle.snapshot

    def switch_mode(self) -> None:
        """Into referee mode, in which the battle waits, or out of it."""
        seats = self._sitting.seats
        self._sitting.chronicle.cut_to_present()
        self._sitting.change_seats(seats._replace(referee=not seats.referee))

    def nudge(self, ship_id: int, change: Position | Velocity | Hyperdrive) -> None:
        """Move or steer a ship, or set its jump's count. Like nudges in a row are one act in the log."""
        chronicle = self._sitting.chronicle
        history = self._battle.history
        last = self._last_nudge
        if isinstance(change, Position) and (why_not := why_not_there(self.snapshot, change)):
            chronicle.audience.refuse(why_not)
            return
        follows_a_nudge = bool(history) and history[-1].order is last
        if last and follows_a_nudge and last.ship == ship_id and type(last.components[0]) is type(change):
            chronicle.undo()
        ship = self.snapshot.ships[ship_id]
        if ship.with_component(change) != ship:
            self._last_nudge = EditShip(ship_id, (change,))
            self.rule(self._last_nudge)

    def remove(self, ship_id: int) -> None:
        self.rule(EditShip(ship_id, (Presence(Fate.RESERVE),)))

    def bring_in(self, ship_ids: Sequence[int]) -> None:
        """Put waiting ships on the map, or ships that were lost or had left, patched up just enough to stay."""
        room = ElbowRoom(self.snapshot)
        for ship in [self.snapshot.ships[ship_id] for ship_id in ship_ids]:
            if ship.awaited or ship.arrival.called_off or ship.berth.carrier is not None:
                start = ship if ship.berth.carrier is None else self.snapshot.ships[ship.berth.carrier]
                velocity = ship.velocity._replace(heading=start.velocity.heading)
                self.rule(EditShip(ship.id, (Presence(), room.take(start.position, velocity.heading), velocity)))
                continue
            if ship.presence.fate is Fate.RESERVE:
                self.rule(EditShip(ship.id, (Presence(),)))
                continue
            damage = ship.damage._replace(condition=min(ship.damage.condition, Level.SEVERE), countdown=None)
            position = on_the_map(self.snapshot, ship.position)
            self.rule(EditShip(ship.id, (Presence(), position, damage, ship.hyperdrive._replace(leaving=False))))

    def set_arrival(self, ship_ids: Sequence[int], round_: int | None) -> None:
        """Have waiting ships arrive in a round or, with None, only when the referee says. A surprise stays one."""
        for ship in [self.snapshot.ships[ship_id] for ship_id in ship_ids]:
            if round_ is not None:
                self.rule(EditShip(ship.id, (Arrival(round_),)))
            else:
                secret = ship.presence.fate is Fate.RESERVE
                self.rule(EditShip(ship.id, (Presence(Fate.RESERVE), Arrival(called_off=secret))))

    def set_jump_count(self, ship_id: int, rounds: int) -> None:
        """The rounds until a ship's jump is ready, counting this one. 0 is no jump, and a new one is to leave."""
        drive = self.snapshot.ships[ship_id].hyperdrive
        leaving = bool(rounds) and (drive.leaving or drive.plot is None)
        self.nudge(ship_id, Hyperdrive(drive.state, rounds or None, leaving))

    def rolled_entries(self) -> list[tuple[int, Entry]]:
        """The orders that rolled dice and have not been taken back, each with its place, the latest first."""
        history = self._battle.history
        return [(place, history[place]) for place in reversed(standing(history)) if history[place].rolls]
