"""Reading a side's objective."""

from collections.abc import Sequence
from typing import Annotated

from game.content import limits
from game.content.maps.fleets import battery_at
from game.content.maps.ship_names import ShipNames
from game.content.reading.fields import LabelKey, Names, SystemWord, one_of, whole
from game.content.reading.spelling import quoted
from game.content.reading.table_reader import FilePlace, Table
from game.content.specs import Goal, Objective, ShipSpec
from game.rules.damage import Level
from game.rules.geometry import Edge

OWN_SHIP_GOALS = frozenset({Goal.ESCAPE, Goal.SURVIVE})

_ONLY_FOR = dict.fromkeys(("system", "level", "battery", "guns"), Goal.DISABLE) | {"edge": Goal.ESCAPE}


class _ObjectiveTable(Table):
    goal: Annotated[Goal, one_of(Goal, "a goal")]
    ships: Names = ()
    system: SystemWord | None = None
    level: Annotated[Level, one_of(list(Level)[1:], "a level of damage")] = Level.HEAVY
    battery: LabelKey = ""
    guns: Annotated[int, whole(1, limits.GUNS)] = 0
    edge: Annotated[Edge | None, one_of(Edge, "an edge")] = None


def read_objective(
    place: FilePlace, own: Sequence[ShipSpec], enemy: Sequence[ShipSpec], names: ShipNames
) -> Objective | None:
    table = None if place.value is None else place.read(_ObjectiveTable)
    if table is None:
        return None
    for key, goal in _ONLY_FOR.items():
        if key in table.model_fields_set and table.goal is not goal:
            place[key].mistake(f'this key belongs to goal = "{goal}". Take it out, or change the goal.')
    allowed, whose = (own, "this side's own") if table.goal in OWN_SHIP_GOALS else (enemy, "the enemy's")
    unlisted = [ship for ship in allowed if ship.named_by_default]
    ships = names.ships(place["ships"], table.ships) if table.ships else unlisted
    if ships == [] and any(ship.surprise for ship in allowed):
        place.mistake('every ship that it could name is a surprise. List some, like ships = ["Far Orbit"].')
    if not ships:
        return None
    may_be_named = {ship.name for ship in allowed}
    for ship in ships:
        if ship.name not in may_be_named:
            place["ships"].mistake(f"{quoted(ship.name)} is on the wrong side. To {table.goal}, name {whose} ships.")
    objective = Objective(table.goal, tuple(ship.name for ship in ships), table.system, table.level, edge=table.edge)
    return _with_guns(place, table, objective, ships) if table.goal is Goal.DISABLE else objective


def _with_guns(
    place: FilePlace, table: _ObjectiveTable, objective: Objective, ships: list[ShipSpec]
) -> Objective | None:
    if (place["system"].value is None) == (place["battery"].value is None):
        place.mistake('it must say what to disable. Give either system = "engines" or a battery and its guns.')
    if not table.battery:
        return objective
    classes = dict.fromkeys(ship.ship_class for ship in ships)
    batteries = [battery for each in classes if (battery := battery_at(place["battery"], table.battery, each))]
    if not batteries:
        return None
    fewest = min(len(battery.gun_arcs) for battery in batteries)
    if table.guns > fewest:
        place["guns"].mistake(f"the battery has only {fewest} guns. Ask for that many or fewer.")
    return objective._replace(battery=batteries[0].name, guns=table.guns or fewest)
