"""Putting fleets in their zones, and making the battle's map of them."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from game.content.reading.spelling import unused_name, word_key
from game.content.specs import MapSpec, ShipSpec
from game.muster.fleets import Fleet
from game.muster.missions import Battlefield, DeploymentZone
from game.rules.geometry import Point, ahead, distance, rounded
from game.rules.scale import Scale

# The least room between two ships as they start, which is more than capital ships' clearance (16.3).
ELBOW_ROOM = 2.5
_ABREAST = {Scale.CAPITAL: 4, Scale.STARFIGHTER: 3}
_BETWEEN_GROUPS = 2
_MOST_OFF_CENTRE = 4


def deployed(field: Battlefield, side: int, fleet: Fleet, rng: random.Random) -> Fleet:
    """The fleet as the computer deploys it, knowing nothing of the enemy's: abreast at the front of its zone.

    Starfighters face the outpost if there is one, and otherwise take a wing. Those aboard a carrier stay there.
    """
    zone, carriers = field.zones[side], {ship.name for ship in fleet.ships if ship.ship_class.hangar}
    ships = [replace(ship, aboard=ship.aboard if ship.aboard in carriers else "") for ship in fleet.ships]
    groups = Fleet("", tuple(ship for ship in ships if not ship.aboard)).groups
    rng.shuffle(groups)
    flights = [group for group in groups if all(ship.ship_class.scale is Scale.STARFIGHTER for ship in group)]
    line = [group for group in groups if group not in flights]
    middle = field.chart.ground[0].position if field.chart.ground else _middle(field.zones[1 - side])
    if field.outpost and line:
        wanted = _abreast(zone, line, middle, rng) | _abreast(zone, flights, field.outpost.position, rng)
    else:
        wanted = _abreast(zone, line + flights, middle, rng)
    taken: list[Point] = []
    for place, ship in enumerate(ships):
        if not ship.aboard:
            taken.append(free_spot(zone, wanted[ship.name], taken))
            speed = math.ceil(ship.ship_class.space / 2)
            ships[place] = replace(ship, position=taken[-1], heading=zone.facing, speed=speed)
    return fleet._replace(ships=tuple(ships))


def _middle(zone: DeploymentZone) -> Point:
    return (zone.left + zone.right) / 2, (zone.bottom + zone.top) / 2


def _abreast(
    zone: DeploymentZone, groups: Sequence[Sequence[ShipSpec]], toward: Point, rng: random.Random
) -> dict[str, Point]:
    """Each ship's place in one rank, about opposite a point."""
    across, width = {}, 0.0
    for group in groups:
        for ship in group:
            across[ship.name] = width + _ABREAST[ship.ship_class.scale] / 2
            width += _ABREAST[ship.ship_class.scale]
        width += _BETWEEN_GROUPS
    front = zone.nearest_point(ahead(toward, zone.facing, 1_000))
    centre = ahead(front, zone.facing, -rng.randint(0, 1))
    shift = rng.randint(-_MOST_OFF_CENTRE, _MOST_OFF_CENTRE) - (width - _BETWEEN_GROUPS) / 2
    return {name: ahead(centre, zone.facing + 90, offset + shift) for name, offset in across.items()}


def free_spot(zone: DeploymentZone, wanted: Point, taken: Sequence[Point]) -> Point:
    """The spot of a zone that is nearest to the one wanted, and has room."""

    def has_room(spot: Point) -> bool:
        return all(distance(spot, other) >= ELBOW_ROOM for other in taken)

    wanted = rounded(zone.nearest_point(wanted))
    if has_room(wanted):
        return wanted
    columns, rows = range(int(zone.left), int(zone.right) + 1), range(int(zone.bottom), int(zone.top) + 1)
    spots = [rounded((x, y)) for x in columns for y in rows]
    return min(filter(has_room, spots), key=lambda spot: distance(spot, wanted), default=wanted)


def battle_map(field: Battlefield, fleets: Sequence[Fleet]) -> MapSpec:
    """The battle between two deployed fleets. Each side's own ships come first, and then the mission's.

    A side or a ship is given a number only if its name is already taken.
    """
    chart = field.chart
    taken = [ship.name for side in chart.sides for ship in side.ships]
    sides = []
    for side, fleet in zip(chart.sides, fleets, strict=True):
        names = {}
        for ship in fleet.ships:
            names[ship.name] = unused_name(ship.name, taken)
            taken.append(names[ship.name])
        ships = [replace(ship, name=names[ship.name], aboard=names.get(ship.aboard, "")) for ship in fleet.ships]
        sides.append(side._replace(name=fleet.name or side.name, ships=(*ships, *side.ships)))
    first, second = sides
    if word_key(first.name) == word_key(second.name):
        second = second._replace(name=unused_name(second.name, [first.name]))
    return replace(chart, sides=(first, second))
