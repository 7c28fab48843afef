"""Ships that come on to the map: from hyperspace as a round begins (17.1), or in the middle of one (15.4, 17.2)."""

from game.battle.components import Arrival, Berth, Helm, Identity, Plotted, Presence, Tasks
from game.battle.elbow_room import ElbowRoom
from game.battle.events import ShipArrived
from game.battle.ship import Ship
from game.battle.snapshot import Group, Phase, groups_on_map, whole_sides
from game.battle.systems.base import System
from game.battle.systems.harm import take_hangar_along
from game.battle.systems.intents import BeginRound
from game.battle.world import World


class ArrivalSystem(System[BeginRound]):
    """Brings on the ships that are due. It runs before Command or plotting, so that they take a full part."""

    intent = BeginRound

    def act(self, world: World, _: BeginRound) -> None:
        ships = [ship for ship in map(world.ship, world.having(Arrival)) if _is_due(world, ship)]
        if not ships:
            return
        room = ElbowRoom(world.snapshot)
        for ship in ships:
            world.put(ship.id, Presence(), Arrival(), room.take(ship.position, ship.velocity.heading))
            take_hangar_along(world, ship.id)
            world.emit(ShipArrived(ship.id))


def _is_due(world: World, ship: Ship) -> bool:
    # A referee may have taken play on past its round.
    return ship.arrival.round is not None and ship.arrival.round <= world.turn.round


def join_the_round(world: World, ship: Ship) -> None:
    """A ship that comes on during a round has made its move. It fires with its group, or else after all the others."""
    turn = world.turn
    world.put(ship.id, Arrival(), Berth())
    if turn.phase is Phase.PLOT:
        _join_the_plotting(world, ship)
        return
    world.put(ship.id, Helm(ship.helm.stance, moved=bool(turn.groups)), Tasks(), ship.arcs.readied())
    if not turn.groups:
        return
    groups = list(turn.groups)
    place = next((place for place, group in enumerate(groups) if _belongs(world, ship, group)), len(groups))
    if place == len(groups):
        groups += groups_on_map((ship,))
    elif ship.id not in groups[place].ships:
        groups[place] = groups[place]._replace(ships=(*groups[place].ships, ship.id))
    waits = turn.phase is Phase.FIRE and place not in turn.queue
    world.put_turn(turn._replace(groups=tuple(groups), queue=(*turn.queue, place) if waits else turn.queue))


def _join_the_plotting(world: World, ship: Ship) -> None:
    """A ship that arrives before the plots are flown flies with them. If its side has plotted, it holds its course."""
    turn = world.turn
    waiting = world.snapshot.yet_to_plot
    world.put(ship.id, Helm(ship.helm.stance), Tasks(), Plotted(), ship.arcs.readied())
    sides = whole_sides(world.snapshot)
    queue = tuple(place for place, group in enumerate(sides) if group.side in waiting)
    world.put_turn(turn._replace(groups=sides, queue=queue))


def _belongs(world: World, ship: Ship, group: Group) -> bool:
    first = world.get(group.ships[0], Identity)
    if ship.id in group.ships:
        return True
    return bool(first.group) and (first.side, first.group) == (ship.side, ship.identity.group)
