"""A fleet: named ships with their crews, groups, damage and ammunition, before any mission."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from game.content.reading.spelling import unused_name, word_key
from game.content.specs import ShipClass, ShipSpec, Skills, fresh_ship
from game.rules.dice import Dice
from game.rules.rule_set import MATCH
from game.rules.scale import Scale

# The most that a fleet may have, which is what its zone has room for.
MOST_CAPITAL_SHIPS = 8
MOST_STARFIGHTERS = 12
# Every crew has at least this Command, so that groups usually combine their fire.
LEAST_COMMAND = Dice(5)

# By side, so that two fleets seldom share a name.
SHIP_NAMES = (
    ("Edict", "Verdict", "Tribune", "Censure", "Mandate", "Sanction", "Dominion", "Reprisal", "Arbiter", "Levy"),
    ("Daybreak", "Long Odds", "Homecoming", "Tailwind", "Lantern", "Old Promise", "Kestrel", "Wayfarer", "Thaw"),
)
LINE_NAMES = (
    ("Iron Line", "Slate Line", "Flint Line", "Ash Line"),
    ("Dawn Line", "Gold Line", "Amber Line", "Tide Line"),
)
CALLSIGNS = (("Sabre", "Onyx", "Talon", "Spur"), ("Ember", "Wren", "Comet", "Thistle"))


class Grade(IntEnum):
    """A crew that can be bought. Its number is the dice that it adds to its class's gunnery."""

    REGULAR = 0
    VETERAN = 1
    CRACK = 2
    ELITE = 3

    def __str__(self) -> str:
        return self.name.lower()


class Fleet(NamedTuple):
    """The ships' positions, headings and speeds mean nothing until the fleet is deployed."""

    name: str
    ships: tuple[ShipSpec, ...] = ()

    @property
    def groups(self) -> list[list[ShipSpec]]:
        """Its ships by group, in order. A ship with no group is a group of one."""
        groups: dict[tuple[str, str], list[ShipSpec]] = {}
        for ship in self.ships:
            groups.setdefault((ship.group, "" if ship.group else ship.name), []).append(ship)
        return list(groups.values())

    def ships_of(self, scale: Scale) -> int:
        return sum(ship.ship_class.scale is scale for ship in self.ships)


def crew_of(ship_class: ShipClass, grade: Grade) -> Skills:
    usual = ship_class.crew
    command = max(usual.command, LEAST_COMMAND, key=lambda code: code.mean)
    return usual._replace(gunnery=usual.gunnery.plus(Dice(int(grade))), command=command)


def new_ship(ship_class: ShipClass, name: str, grade: Grade = Grade.REGULAR, group: str = "") -> ShipSpec:
    """A ship as it is bought: unharmed and fully armed."""
    return replace(fresh_ship(ship_class, name, (0, 0), 0, MATCH, group), crew=crew_of(ship_class, grade))


def first_unused(names: Sequence[str], taken: Iterable[str]) -> str:
    """The first of these names that is free, or else the first with a number."""
    keys = {word_key(name) for name in taken}
    return next((name for name in names if word_key(name) not in keys), None) or unused_name(names[0], keys)


def enlisted(
    fleet: Fleet,
    side: int,
    ship_class: ShipClass,
    grade: Grade = Grade.REGULAR,
    names: Sequence[str] = (),
    group: str = "",
) -> Fleet:
    """The fleet with one more ship, in this `group` or else that of its class, since only like guns combine.

    A capital ship takes the first free one of `names`, or of its side's. A starfighter is numbered in its flight.
    """
    taken = [ship.name for ship in fleet.ships]
    group = group or group_for(fleet, ship_class) or new_group(fleet, side, ship_class.scale)
    if ship_class.scale is Scale.CAPITAL:
        name = first_unused(names or SHIP_NAMES[side], taken)
    else:
        callsign = group.removesuffix(" Flight")
        name = first_unused([f"{callsign} {number + 1}" for number in range(len(taken) + 1)], taken)
    return fleet._replace(ships=(*fleet.ships, new_ship(ship_class, name, grade, group)))


def group_for(fleet: Fleet, ship_class: ShipClass) -> str:
    """The group that a new ship of this class joins, if the fleet has one."""
    return next((ship.group for ship in reversed(fleet.ships) if ship.ship_class == ship_class and ship.group), "")


def new_group(fleet: Fleet, side: int, scale: Scale) -> str:
    """A name for a group that the fleet does not have yet."""
    names = LINE_NAMES[side] if scale is Scale.CAPITAL else [f"{callsign} Flight" for callsign in CALLSIGNS[side]]
    return first_unused(names, [ship.group for ship in fleet.ships])


def grouped(fleet: Fleet, side: int) -> Fleet:
    """The fleet as the computer groups it: the ships of each class together, so that their fire combines."""
    regrouped = Fleet(fleet.name)
    for ship_class in dict.fromkeys(ship.ship_class for ship in fleet.ships):
        group = new_group(regrouped, side, ship_class.scale)
        alike = [replace(ship, group=group) for ship in fleet.ships if ship.ship_class == ship_class]
        regrouped = regrouped._replace(ships=(*regrouped.ships, *alike))
    return regrouped


def grade_of(ship: ShipSpec) -> Grade:
    """The best grade whose gunnery its crew has reached."""
    reached = (grade for grade in Grade if crew_of(ship.ship_class, grade).gunnery.mean <= ship.crew.gunnery.mean)
    return max(reached, default=Grade.REGULAR)


def why_too_many(fleet: Fleet) -> str | None:
    if fleet.ships_of(Scale.CAPITAL) > MOST_CAPITAL_SHIPS:
        return f"A fleet has at most {MOST_CAPITAL_SHIPS} capital ships."
    if fleet.ships_of(Scale.STARFIGHTER) > MOST_STARFIGHTERS:
        return f"A fleet has at most {MOST_STARFIGHTERS} starfighters."
    return None


def with_changed(fleet: Fleet, ships: Iterable[ShipSpec], change: Callable[[ShipSpec], ShipSpec]) -> Fleet:
    """The fleet with a change made to each of these ships. Those aboard one stay so if it is renamed."""
    changed = {ship.name: change(ship) for ship in ships}
    names = {old: ship.name for old, ship in changed.items()}
    after = (changed.get(ship.name, ship) for ship in fleet.ships)
    return fleet._replace(ships=tuple(replace(ship, aboard=names.get(ship.aboard, ship.aboard)) for ship in after))


def without(fleet: Fleet, gone: ShipSpec) -> Fleet:
    """The fleet less one ship. Any that were in its hangar start on the map."""
    left = (ship for ship in fleet.ships if ship.name != gone.name)
    return fleet._replace(ships=tuple(replace(ship, aboard="") if ship.aboard == gone.name else ship for ship in left))
