"""Changes to a map. Each gives a new spec whose ships are on the map and whose objectives still make sense."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from game.battle.ship import Ship, ship_from
from game.battle.snapshot import Snapshot
from game.battle.survivors import survivors
from game.content import limits
from game.content.maps.objectives import OWN_SHIP_GOALS
from game.content.maps.reader import default_rounds
from game.content.maps.ship_changes import all_ships, with_each, with_side
from game.content.reading.spelling import unused_name
from game.content.specs import Goal, MapSpec, Objective, ShipClass, ShipSpec, SideSpec, fresh_ship
from game.rules.geometry import Point
from game.rules.rule_set import RuleSet
from game.ui.scenes.builder.berths import Berths
from game.ui.views.prices import price_by_scale

_FACING = (90, 270)  # by side
_ROOM_FOR_A_NUMBER = 5  # letters of a name


def empty_map(rules: RuleSet) -> MapSpec:
    sides = SideSpec("Amber", ()), SideSpec("Blue", ())
    return MapSpec("", "My skirmish", (120, 90), default_rounds(rules), rules, sides)


def classes_on(spec: MapSpec) -> Iterator[ShipClass]:
    return (ship.ship_class for ship in all_ships(spec))


def priced_fleets(spec: MapSpec) -> list[list[ShipSpec]]:
    """The ships that make up each side's price. Reserves do not count, as they do not in a battle."""
    reserves = {ship.name for ship in spec.reserves}
    return [[ship for ship in side.ships if ship.name not in reserves] for side in spec.sides]


def fleet_prices_with(spec: MapSpec, side: int, wanted: Mapping[ShipClass, int], grouped: bool) -> list[str]:
    """The prices that the fleets would have if one side added these ships."""
    fleets = [list(each.ships) for each in spec.sides]
    fleets[side] += new_ships(wanted, spec.rules, grouped)
    return [price_by_scale(fleet) for fleet in priced_fleets(with_fleets(spec, fleets))]


def room_for_ships(spec: MapSpec) -> int:
    return limits.SHIPS - len(all_ships(spec))


def why_no_room(spec: MapSpec, more_ships: int) -> str | None:
    return f"A map has at most {limits.SHIPS:,} ships." if more_ships > room_for_ships(spec) else None


def edited(spec: ShipSpec, change: Callable[[Ship], Ship], rules: RuleSet) -> ShipSpec:
    """A map's ship after a change from the ship editor, which works on ships as they are in a battle."""
    ship = change(ship_from(spec, 0, 0, rules))
    fastest = max(spec.speed, spec.ship_class.space)
    return replace(
        spec,
        position=(ship.position.x, ship.position.y),
        heading=ship.velocity.heading,
        speed=min(ship.velocity.speed, fastest),
        crew=ship.crew.skills,
        stations=ship.crew.stations,
        shields=ship.shields.split,
        damage=ship.damage,
        ionized=ship.ionized,
        hyperdrive=ship.hyperdrive.state if spec.ship_class.hyperdrive else spec.hyperdrive,
        gun_damage=tuple((battery.name, guns.damage) for battery, guns in ship.batteries if any(guns.damage)),
    )


def candidates(spec: MapSpec, side: int, goal: Goal) -> tuple[ShipSpec, ...]:
    """The ships that a side's objective may name."""
    return spec.sides[side if goal in OWN_SHIP_GOALS else 1 - side].ships


def with_fleets(spec: MapSpec, fleets: Sequence[Iterable[ShipSpec]]) -> MapSpec:
    """The map with other ships. An objective over a whole fleet stays so; one that is left with no ship goes."""
    first, second = (side._replace(ships=tuple(fleet)) for side, fleet in zip(spec.sides, fleets, strict=True))
    changed = replace(spec, sides=(first, second))
    for side, objective in enumerate([each.objective for each in spec.sides]):
        if objective:
            before = {ship.name for ship in candidates(spec, side, objective.goal) if ship.named_by_default}
            now = candidates(changed, side, objective.goal)
            if before == set(objective.ships) and not objective.battery:
                names = tuple(ship.name for ship in now if ship.named_by_default)
            else:
                names = tuple(ship.name for ship in now if ship.name in objective.ships)
            changed = with_objective(changed, side, objective._replace(ships=names) if names else None)
    return changed


def with_objective(spec: MapSpec, side: int, objective: Objective | None) -> MapSpec:
    return with_side(spec, side, spec.sides[side]._replace(objective=objective))


def renamed(spec: MapSpec, old: str, new: str) -> MapSpec:
    spec = with_each(spec, [old], lambda ship: replace(ship, name=new))
    flight = {ship.name for ship in all_ships(spec) if ship.aboard == old}
    spec = with_each(spec, flight, lambda ship: replace(ship, aboard=new))
    for side, objective in enumerate([each.objective for each in spec.sides]):
        if objective:
            names = tuple(new if name == old else name for name in objective.ships)
            spec = with_objective(spec, side, objective._replace(ships=names))
    return spec


def without(spec: MapSpec, names: Collection[str]) -> MapSpec:
    return with_fleets(spec, [(ship for ship in side.ships if ship.name not in names) for side in spec.sides])


def short_name(ship_class: ShipClass) -> str:
    """A class's name, short enough for a name plate: "Starwind" for "Kuat Drive Yards Starwind-class Yacht"."""
    named = re.search(r"(\S{2,}(?: [IVX]+)?)-class\b", ship_class.name, re.IGNORECASE)
    return named[1] if named else ship_class.name


def new_ship(ship_class: ShipClass, rules: RuleSet, group: str = "") -> ShipSpec:
    """A ship at half speed, which `deployed` will give its own name and a place."""
    ship = fresh_ship(ship_class, short_name(ship_class), (0, 0), 0, rules, group)
    return replace(ship, speed=ship_class.space // 2)


def new_ships(wanted: Mapping[ShipClass, int], rules: RuleSet, grouped: bool) -> list[ShipSpec]:
    """So many ships of each class. If `grouped`, those of one class form a group."""
    ships = []
    for ship_class, count in wanted.items():
        stem = short_name(ship_class)[: limits.NAME_LENGTH - len(" group")]
        group = f"{stem} group" if grouped and count > 1 else ""
        ships += [new_ship(ship_class, rules, group)] * count
    return ships


def deployed(spec: MapSpec, side: int, ships: Iterable[ShipSpec]) -> MapSpec:
    """The map with more ships in a side's lines, facing the enemy, each under a name of its own."""
    berths = Berths(spec, side)
    names = [ship.name for ship in all_ships(spec)]
    fleets = [list(each.ships) for each in spec.sides]
    for ship in ships:
        # A second "Wasp 2" becomes "Wasp 3".
        stem = re.sub(r" \d+$", "", ship.name)[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER]
        names.append(unused_name(stem if ship.name in names else ship.name, names))
        fleets[side].append(replace(ship, name=names[-1], position=berths.take(ship), heading=_FACING[side]))
    return with_fleets(spec, fleets)


def resized(spec: MapSpec, size: Point) -> MapSpec:
    """The map at another size. Everything keeps its place about the middle, as far as the new edges allow."""
    changed = replace(spec, size=size)
    east = (size[0] - spec.size[0]) / 2
    north = (size[1] - spec.size[1]) / 2

    def shifted(point: Point) -> Point:
        return changed.nearest_point((point[0] + east, point[1] + north))

    changed = replace(changed, terrain=tuple(each._replace(position=shifted(each.position)) for each in spec.terrain))
    changed = replace(changed, ground=tuple(each._replace(position=shifted(each.position)) for each in spec.ground))
    names = {ship.name for ship in all_ships(spec)}
    return with_each(changed, names, lambda ship: replace(ship, position=shifted(ship.position)))


def survivors_map(snapshot: Snapshot) -> MapSpec:
    """A new map for the ships that came through a battle, drawn up afresh with their damage."""
    old = snapshot.map
    first, second = (SideSpec(side.name, ()) for side in old.sides)
    name = f"After {old.name}"[: limits.NAME_LENGTH]
    spec = replace(empty_map(snapshot.rules), name=name, size=old.size, sides=(first, second))
    for side in (0, 1):
        spec = deployed(spec, side, survivors(snapshot, side))
    return spec
