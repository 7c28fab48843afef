"""A referee's acts, which `resolve`, lessons and the laboratory share."""

from dataclasses import dataclass

from game.battle.components import Arrival, Berth, Component, Crew
from game.battle.events import RefereeActed
from game.battle.hangars import check_fits
from game.battle.orders import AddShip, EditShip, GiveTurn, RefereeOrder, Refused, RepairNow, SetBoosts, SetRules
from game.battle.ship import Ship, ship_from, stowed, waits_properly
from game.battle.snapshot import Group, Phase, Turn, groups_on_map
from game.battle.systems.arrivals import join_the_round
from game.battle.systems.base import System
from game.battle.systems.harm import take_hangar_along
from game.battle.systems.intents import Harmed
from game.battle.systems.plotting import forget_plots
from game.battle.systems.repair import try_backup, try_repair
from game.battle.systems.tractor import end_holds_of_the_gone
from game.battle.world import World
from game.content.specs import ShipSpec
from game.rules.damage import Level
from game.rules.movement import MOVES


@dataclass(frozen=True, slots=True)
class RefereeIntent:
    order: RefereeOrder


class RefereeSystem(System[RefereeIntent]):
    intent = RefereeIntent

    def act(self, world: World, ruling: RefereeIntent) -> None:
        world.emit(RefereeActed(ruling.order))
        match ruling.order:
            case SetBoosts(ship, boosts):
                world.put(ship, world.get(ship, Crew)._replace(boosts=boosts))
            case GiveTurn() as order:
                _give_turn(world, order)
            case EditShip(ship, components):
                _edit(world, world.ship(ship), components)
            case AddShip(side, spec):
                _add(world, side, spec)
            case RepairNow(ship, job, backup):
                _check_present(world.ship(ship))
                if job:
                    try_repair(world, ship, job)
                if backup:
                    try_backup(world, ship, backup)
            case SetRules(rules):
                world.restore(world.snapshot.under(rules))


def _add(world: World, side: int, spec: ShipSpec) -> None:
    snapshot = world.snapshot
    if any(ship.name.casefold() == spec.name.casefold() for ship in snapshot.ships):
        raise Refused(f"There is a ship called {spec.name} already.")
    added = ship_from(spec, len(snapshot.ships), side, world.rules)
    if spec.aboard:
        carrier = next((ship for ship in snapshot.ships if ship.name == spec.aboard), None)
        if carrier is None:
            raise Refused(f"There is no carrier called {spec.aboard}.", "17.2")
        check_fits(snapshot, added, carrier)
        added = stowed(added, carrier)
    world.add(added)
    if added.present:
        join_the_round(world, added)


def _edit(world: World, before: Ship, components: tuple[Component, ...]) -> None:
    world.put(before.id, *components)
    ship = world.ship(before.id)
    _check(ship, before.id)
    if ship.berth.carrier is not None and ship.berth != before.berth:
        raise Refused(f"{ship.name} can go aboard a carrier only by landing.", "17.2")
    world.attach(ship.id, Harmed(ship.id))
    if ship.present and not before.present:
        join_the_round(world, ship)
    elif ship.presence != before.presence:
        end_holds_of_the_gone(world)
        # Taken off, it is in no hangar, and it arrives only if this same act says when.
        rescheduled = any(isinstance(component, Arrival) for component in components)
        world.put(ship.id, Berth(), ship.arrival if rescheduled else Arrival())
    if not waits_properly(world.ship(ship.id)):
        raise Refused(f"{ship.name} cannot wait off the map in that way.", "17")
    take_hangar_along(world, ship.id)


def _check(ship: Ship, ship_id: int) -> None:
    """Raises `Refused` for a ship that the rules have no meaning for, which not even a referee may leave."""
    guns_held = [len(guns.damage) for guns in ship.arcs.batteries]
    guns_listed = [len(battery.gun_arcs) for battery in ship.ship_class.batteries]
    if ship.id != ship_id or guns_held != guns_listed:
        raise Refused(f"Those components do not fit {ship.name}.")
    if min(ship.shields.split) < 0 or ship.shields.split.total > ship.shields.limit:
        raise Refused(f"The shields of {ship.name} must be from 0 to their limit of {ship.shields.limit}.", "11.1")
    if ship.present and ship.damage.condition is Level.DESTROYED:
        raise Refused(f"{ship.name} cannot be destroyed and stay on the map.", "10.1")
    if ship.velocity.speed < 0 or ship.velocity.heading not in range(360):
        raise Refused(f"{ship.name} needs a speed of 0 or more, and a heading from 0° to 359°.", "2.1")
    if not 0 <= ship.damage.moves_lost <= MOVES:
        raise Refused(f"A ship can lose {MOVES} Moves at most.", "10.3")


def _check_present(ship: Ship) -> None:
    if not ship.present:
        raise Refused(f"{ship.name} is no longer in the battle.")


def _give_turn(world: World, order: GiveTurn) -> None:
    _check_present(world.ship(order.ship))
    if order.phase not in (Phase.MOVE, Phase.FIRE):
        raise Refused("A group takes a turn to move or to fire.", "3")
    turn = world.turn
    groups = list(turn.groups)
    if turn.phase is Phase.PLOT:
        forget_plots(world)
        groups = []
    if all(order.ship not in group.ships for group in groups):
        placed = {ship_id for group in groups for ship_id in group.ships}
        groups += groups_on_map(tuple(ship for ship in world.snapshot.ships if ship.id not in placed))
    place = next(place for place, group in enumerate(groups) if order.ship in group.ships)
    if order.command_roll is not None:
        groups[place] = groups[place]._replace(roll=order.command_roll)
    _refresh(world, groups[place], order.phase)
    waiting = [other for other in turn.queue if other != place] if turn.phase is order.phase else []
    world.put_turn(Turn(turn.round, order.phase, tuple(groups), (place, *waiting)))


def _refresh(world: World, group: Group, phase: Phase) -> None:
    for ship in world.snapshot.members(group):
        if phase is Phase.FIRE:
            world.put(ship.id, ship.arcs.readied())
        else:
            world.put(ship.id, ship.helm._replace(moved=False))
