"""The frozen components of a ship's entity. Only the systems replace them."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from game.battle.course import Course
from game.content.specs import ShipClass, Skills, Station
from game.rules.geometry import Arc, Edge
from game.rules.movement import Stance
from game.rules.ranges import (
    BatteryPlace,
    Coordinate,
    Count,
    Degrees,
    GunCount,
    GunDamage,
    Points,
    Round,
    ShipId,
    Side,
    Speed,
    Total,
    Within,
)
from game.rules.repairs import Job
from game.rules.rolls import Purpose
from game.rules.rule_set import TABLE, RuleSet
from game.rules.shields import Split
from game.rules.ship_damage import Damage, Drive
from game.rules.weapons import GUN_DESTROYED, GUN_INOPERABLE


class Identity(NamedTuple):
    id: ShipId
    name: str
    side: Side  # 0 or 1, in the map's order
    group: str  # empty for a group of one
    ship_class: ShipClass


class Boost(NamedTuple):
    """A named modifier from the table, such as a lucky break. It ends with the round at the latest."""

    name: str
    purpose: Purpose
    dice: Annotated[int, Within(-1_000, 1_000)] = 0
    pips: Total = 0
    doubles: bool = False  # the roll's first term: the skill, the weapon's damage or the hull
    once: bool = False  # spent by the first order that rolls it
    station: str = ""  # only for the rolls of the character of this name


class Crew(NamedTuple):
    """Who is aboard a ship: its crew's skills, its named characters, and the modifiers that they have this round."""

    skills: Skills
    stations: tuple[Station, ...] = ()
    boosts: tuple[Boost, ...] = ()
    # The names of the characters who have spent a Force Point this round, and of those who have spent Character Points.
    spent_force: frozenset[str] = frozenset()
    spent_points: frozenset[str] = frozenset()


class Position(NamedTuple):
    x: Coordinate
    y: Coordinate


class Velocity(NamedTuple):
    heading: Degrees
    speed: Speed


class Dodge(NamedTuple):
    total: Total
    other_scale: Total  # against weapons of the other scale, with their cap or their extra dice (1.4)


class Helm(NamedTuple):
    """How the ship is flown this round."""

    stance: Stance = Stance.STEADY
    moved: bool = False
    dodge: Dodge | None = None


class Guns(NamedTuple):
    """The state of one battery. A gun is known by its place, as in `Battery.gun_arcs`."""

    damage: tuple[GunDamage, ...]
    ammo: Points | None
    fired: frozenset[GunCount] = frozenset()
    holding: frozenset[GunCount] = frozenset()  # tractor beams that have a captive

    @property
    def out(self) -> int:
        """How many are inoperable or destroyed."""
        return self.damage.count(GUN_INOPERABLE) + self.damage.count(GUN_DESTROYED)


class Arcs(NamedTuple):
    """The guns of each of the class's batteries."""

    batteries: tuple[Guns, ...]

    def readied(self) -> "Arcs":
        """The same guns, free to fire again."""
        if not any(guns.fired for guns in self.batteries):
            return self
        return Arcs(tuple([guns._replace(fired=frozenset()) for guns in self.batteries]))


class Shields(NamedTuple):
    """A ship's shield points by arc, the most that it can have, and its dice of backup shields."""

    split: Split
    limit: Points
    backup_dice: Points


class Ionization(NamedTuple):
    """Ionized and frozen controls. Both count the ends of rounds that are left, this one included."""

    timers: tuple[Count, ...] = ()  # one for each controls-ionized result
    frozen: Count = 0


class Hyperdrive(NamedTuple):
    state: Drive
    plot: Count | None = None  # rounds until the jump is ready
    leaving: bool = False  # it jumps as soon as it can


class Tasks(NamedTuple):
    """What a move leaves to be rolled later in the round."""

    split: Split | None = None
    asteroids: Count | None = None  # the difficulty of the worst field it flew through
    repair: Job | None = None
    backup: Arc | None = None
    land: ShipId | None = None  # on this carrier
    hasty_jump: bool = False


class Hold(NamedTuple):
    """One tractor beam that has hold of a ship."""

    captor: ShipId
    battery: BatteryPlace
    gun: GunCount
    since: Round  # the round
    letting_go: bool = False


class Holds(NamedTuple):
    """The tractor beams on this ship."""

    beams: tuple[Hold, ...] = ()
    yields: bool = False


class Plotted(NamedTuple):
    """The course that a ship will fly once both sides have plotted. The other side must never see it (16.1)."""

    course: Course | None = None


class Strain(NamedTuple):
    """What a ship's evading has cost it. Each point takes a die from its dodge (16.2)."""

    points: Count = 0


class Toll(NamedTuple):
    """What the enemy has scored for harm to this ship (16.4). Repairs do not take it back."""

    percent: Count = 0  # of its stake: the worst that its harm has been, with any that it began with
    points: Points = 0


class Arrival(NamedTuple):
    """When a ship that is not yet in the battle drops out of hyperspace (17.1)."""

    round: Round | None = None
    called_off: bool = False  # a surprise that now waits for the referee, and stays unseen meanwhile


class Berth(NamedTuple):
    """The hangar that a ship is in, or was in when its carrier left the battle (17.2)."""

    carrier: ShipId | None = None


class Fate(StrEnum):
    PRESENT = "present"
    DESTROYED = "destroyed"
    CAPTURED = "captured"
    JUMPED = "jumped"
    LEFT = "left"  # by an edge of the map
    RESERVE = "reserve"  # not yet brought in, or taken off by the referee. With an `Arrival` it is a surprise.
    DUE = "due"  # it has an `Arrival` that both sides know of
    ABOARD = "aboard"  # it has a `Berth`, on a carrier that is on the map or due


class Presence(NamedTuple):
    """Whether a ship is on the map, and if not what has become of it."""

    fate: Fate = Fate.PRESENT
    edge: Edge | None = None

    @property
    def of_those_aboard(self) -> "Presence":
        """What becomes of the ships in the hangar of a carrier that has this presence."""
        return Presence(Fate.ABOARD) if self.fate in (Fate.PRESENT, Fate.DUE) else self


Component = (
    Identity
    | Crew
    | Position
    | Velocity
    | Helm
    | Arcs
    | Shields
    | Damage
    | Ionization
    | Hyperdrive
    | Tasks
    | Holds
    | Presence
    | Plotted
    | Strain
    | Toll
    | Arrival
    | Berth
)


class Components(NamedTuple):
    """One of each kind of component, side by side.

    An entity lacks a component that would equal its default here, so a query for it finds only the ships concerned.
    """

    identity: Identity
    crew: Crew
    position: Position
    velocity: Velocity
    helm: Helm
    arcs: Arcs
    shields: Shields
    damage: Damage
    hyperdrive: Hyperdrive
    presence: Presence
    ionization: Ionization = Ionization()
    tasks: Tasks = Tasks()
    holds: Holds = Holds()
    plotted: Plotted = Plotted()
    strain: Strain = Strain()
    toll: Toll = Toll()
    arrival: Arrival = Arrival()
    berth: Berth = Berth()
    # The battle's, which no entity holds. Change them with `Snapshot.under`.
    rules: RuleSet = TABLE


KINDS: tuple[type[Component], ...] = tuple(Components.__annotations__.values())[:-1]
