"""Ship classes and maps, as frozen values. A map holds its classes, so a battle needs no other file."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple

from game.content.maps.steps import Step
from game.rules.damage import Level
from game.rules.dice import NO_DICE, Dice
from game.rules.geometry import ARCS, Arc, Edge, Point, rounded
from game.rules.movement import Stance
from game.rules.ranges import Count, Degrees, GunCount, GunDamage, Points, Round, Speed, Within
from game.rules.rule_set import RuleSet
from game.rules.scale import Scale
from game.rules.scoring import Ground
from game.rules.shields import Split, rescaled
from game.rules.ship_damage import UNDAMAGED, Damage, Drive
from game.rules.targeting import Aim
from game.rules.terrain import Terrain
from game.rules.weapons import Kind, Range

# The `art` of a class that is to be drawn as a freighter whatever its name.
FREIGHTER_ART = "freighter"

_Length = Annotated[float, Within(1, 10_000)]


class Mount(NamedTuple):
    """Guns that bear on the same arcs; a turret bears on all four."""

    arcs: tuple[Arc, ...]
    guns: GunCount


@dataclass(frozen=True)
class Battery:
    name: str  # unique in its class
    kind: Kind
    scale: Scale
    mounts: tuple[Mount, ...]
    fire_control: Dice
    range: Range
    damage: Dice
    ammo: Points | None = None

    @cached_property
    def gun_arcs(self) -> tuple[tuple[Arc, ...], ...]:
        """The arcs of each gun. A gun is known by its place here."""
        return tuple(mount.arcs for mount in self.mounts for _ in range(mount.guns))

    @cached_property
    def bearing(self) -> dict[Arc, tuple[int, ...]]:
        """The guns that bear on each arc. Those with fewer arcs come first, so turrets are kept for last."""
        guns = sorted(range(len(self.gun_arcs)), key=lambda gun: len(self.gun_arcs[gun]))
        return {arc: tuple(gun for gun in guns if arc in self.gun_arcs[gun]) for arc in ARCS}

    @property
    def broadside(self) -> int:
        """The most guns that bear on one arc."""
        return max(map(len, self.bearing.values()))


def projectors(name: str, scale: Scale, mounts: tuple[Mount, ...]) -> Battery:
    """A battery of gravity-well projectors. They never fire, so they have no fire control, range or damage."""
    return Battery(name, Kind.GRAVITY, scale, mounts, NO_DICE, Range(0, 0, 0, 0), NO_DICE)


class Role(StrEnum):
    PILOT = "pilot"
    SHIELDS = "shields"
    REPAIR = "repair"
    COMMAND = "command"
    GUN = "gun"


class Skills(NamedTuple):
    gunnery: Dice
    piloting: Dice
    shields: Dice
    command: Dice
    repair: Dice | None

    def at(self, role: Role) -> Dice | None:
        """What the crew rolls at a station that no character holds."""
        skills = {
            Role.GUN: self.gunnery,
            Role.PILOT: self.piloting,
            Role.SHIELDS: self.shields,
            Role.COMMAND: self.command,
        }
        return skills.get(role, self.repair)


@dataclass(frozen=True)
class ShipClass:
    id: str
    name: str
    scale: Scale
    space: Annotated[int, Within(0, 200)]
    maneuverability: Dice
    hull: Dice
    crew: Skills
    batteries: tuple[Battery, ...] = ()
    shields: Dice = NO_DICE
    backup_shields: Dice = NO_DICE
    hyperdrive: bool = False
    gunners: Annotated[int, Within(0, 1_000)] = 0  # a starfighter's, besides the pilot (6.4)
    value: Annotated[int, Within(0, 1_000_000_000)] | None = None  # None leaves it to the formula (13.4)
    metres: Annotated[float, Within(0, 10_000_000)] | None = None
    art: str = ""  # the id of a bundled drawing; empty for generated art
    tactics: str = ""  # a sentence on how to fight it
    hangar: Count = 0  # the starfighters that it can carry (17.2)

    def __hash__(self) -> int:
        # Classes are in the keys of hot caches, where hashing every battery would cost more than it saves.
        return hash(self.id)

    @property
    def hidden(self) -> bool:
        """Whether its figures are stand-ins for those that a referee hides."""
        return False

    @cached_property
    def projectors(self) -> tuple[int, ...]:
        """The places in `batteries` of its gravity-well projectors."""
        return tuple(place for place, battery in enumerate(self.batteries) if battery.kind is Kind.GRAVITY)

    def battery_named(self, name: str) -> int | None:
        """The place of a battery in `batteries`."""
        return self._battery_places.get(name)

    @cached_property
    def _battery_places(self) -> dict[str, int]:
        return {battery.name: place for place, battery in enumerate(self.batteries)}


class Character(NamedTuple):
    """A person's sheet (15.3)."""

    name: str
    skills: Skills
    character_points: Count = 0
    force_points: Count = 0
    wounds: Annotated[int, Within(0, 20)] = 0  # the dice that they take from each of the character's rolls
    specializations: frozenset[Role] = frozenset()  # the stations whose skills count as such


class Station(NamedTuple):
    """A named character, whose own die code replaces the crew's."""

    role: Role
    name: str
    skill: Dice
    battery: str = ""
    gun: GunCount = 0  # its place in the battery, from 0
    # None in a battle begun with version 0.1, which plays on as it began: its holder pays as the crew does.
    character: Character | None = None


@dataclass(frozen=True)
class ShipSpec:
    """A ship as a map sets it up."""

    name: str  # unique on its map
    ship_class: ShipClass
    position: Point
    heading: Degrees
    crew: Skills  # the class's, with the map's replacements
    shields: Split  # their sum is the ship's limit (11.1)
    speed: Speed = 0
    group: str = ""
    stance: Stance = Stance.STEADY
    damage: Damage = UNDAMAGED
    stations: tuple[Station, ...] = ()
    reserve: bool = False  # off the map until the referee brings it in
    ionized: Count = 0  # results
    hyperdrive: Drive = Drive.WORKING  # if its class has one
    gun_damage: tuple[tuple[str, tuple[GunDamage, ...]], ...] = ()  # a battery's name, and its guns' damage points
    arrives: Round | None = None  # it is off the map until this round (17.1)
    announced: bool = False  # both sides know that it will arrive
    aboard: str = ""  # the name of the carrier in whose hangar it starts (17.2)
    ammo: tuple[tuple[str, Points], ...] = ()  # the name of a battery that is not full, and the shots that it has left

    @property
    def starts_on_map(self) -> bool:
        return not (self.reserve or self.arrives or self.aboard)

    @property
    def surprise(self) -> bool:
        """Whether it arrives unannounced."""
        return bool(self.arrives) and not self.announced

    @property
    def named_by_default(self) -> bool:
        """Whether an objective that lists no ships takes it in."""
        return not (self.reserve or self.surprise or self.aboard)

    @property
    def harmed(self) -> bool:
        """Whether it starts with damage of any kind."""
        return bool(self.damage != UNDAMAGED or self.ionized or self.hyperdrive or self.gun_damage)


def fresh_ship(
    ship_class: ShipClass, name: str, position: Point, heading: int, rules: RuleSet, group: str = ""
) -> ShipSpec:
    """A ship at rest and unharmed, with its shields to the front."""
    shields = Split(rules.points(ship_class.shields))
    return ShipSpec(name, ship_class, position, heading, ship_class.crew, shields, group=group)


class Goal(StrEnum):
    DESTROY = "destroy"
    CAPTURE = "capture"
    DISABLE = "disable"
    ESCAPE = "escape"
    SURVIVE = "survive"


class Objective(NamedTuple):
    """What a side must do to win (13.3). To escape or survive it names the side's own ships; otherwise the enemy's."""

    goal: Goal
    ships: tuple[str, ...]
    system: Aim | None = None  # disable: this system, at `level` or worse
    level: Level = Level.HEAVY
    battery: str = ""  # disable: or `guns` of this battery out of action
    guns: GunCount = 0
    edge: Edge | None = None  # escape: by this edge, as well as by a jump


class SideSpec(NamedTuple):
    name: str
    ships: tuple[ShipSpec, ...]
    objective: Objective | None = None
    head_start: Count = 0  # points of a running score (16.4)


@dataclass(frozen=True)
class MapSpec:
    id: str
    name: str
    size: tuple[_Length, _Length]
    rounds: Annotated[int, Within(1, 10_000)]
    rules: RuleSet
    sides: tuple[SideSpec, SideSpec]
    terrain: tuple[Terrain, ...] = ()
    briefing: str = ""
    teaches: str = ""  # the rule that it shows, in a few words
    steps: tuple[Step, ...] = ()
    ground: tuple[Ground, ...] = ()

    @property
    def reserves(self) -> list[ShipSpec]:
        """The ships that only a referee can bring in, with any that are aboard them."""
        ships = [ship for side in self.sides for ship in side.ships]
        held_back = {ship.name for ship in ships if ship.reserve}
        return [ship for ship in ships if ship.reserve or ship.aboard in held_back]

    @cached_property
    def named_by_objectives(self) -> set[str]:
        """Both sides know of these ships, however they start."""
        return {name for side in self.sides if side.objective for name in side.objective.ships}

    def without(self, secret: Callable[[ShipSpec], bool], sides: Container[int]) -> "MapSpec":
        """The map without the `secret` ships of these sides, or those aboard them."""
        named = self.named_by_objectives
        kept = list(self.sides)
        for place, side in enumerate(self.sides):
            if place in sides:
                gone = {ship.name for ship in side.ships if secret(ship) and ship.name not in named}
                stay = (ship for ship in side.ships if ship.name in named or not {ship.name, ship.aboard} & gone)
                kept[place] = side._replace(ships=tuple(stay))
        return replace(self, sides=(kept[0], kept[1]))

    def as_known_to(self, side: int | None) -> "MapSpec":
        """The map without the other side's surprises (17.1). With None, it has those of neither side."""
        return self._without_surprises.get(side, self)

    @cached_property
    def _without_surprises(self) -> dict[int | None, "MapSpec"]:
        if not any(ship.surprise for side in self.sides for ship in side.ships):
            return {}
        others = {None: (0, 1), 0: (1,), 1: (0,)}
        return {side: self.without(lambda ship: ship.surprise, others[side]) for side in others}

    def under(self, rules: RuleSet) -> "MapSpec":
        """The same map under other rules. Shields keep their share of the class's, whatever a die is now worth."""

        def converted(ship: ShipSpec) -> ShipSpec:
            return replace(ship, shields=rescaled(ship.shields, ship.ship_class.shields, self.rules, rules))

        first, second = (side._replace(ships=tuple(map(converted, side.ships))) for side in self.sides)
        return replace(self, rules=rules, sides=(first, second))

    def nearest_point(self, point: Point) -> Point:
        """The point of the map that is nearest to any point."""
        return rounded((max(0, min(self.size[0], point[0])), max(0, min(self.size[1], point[1]))))
