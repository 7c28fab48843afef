"""A ship is its components, side by side, and the present figures that follow from them."""

from typing import NamedTuple

from game.battle.components import (
    Arcs,
    Component,
    Crew,
    Damage,
    Drive,
    Fate,
    Guns,
    Helm,
    Holds,
    Hyperdrive,
    Identity,
    Ionization,
    Position,
    Presence,
    Shields,
    Tasks,
    Velocity,
)
from game.content.specs import Battery, Role, ShipClass, ShipSpec
from game.rules import geometry, movement
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.effects import FROZEN_ROUNDS, IONIZED_ROUNDS, results_to_freeze
from game.rules.geometry import Arc, Point
from game.rules.options import Options
from game.rules.plan import Attack
from game.rules.scale import Scale
from game.rules.shields import unmasked
from game.rules.targeting import command_code, system_code
from game.rules.weapons import GUN_INOPERABLE


class Ship(NamedTuple):
    """The very objects that its entity holds. `_replace` one to ask "what if"."""

    identity: Identity
    crew: Crew
    position: Position
    velocity: Velocity
    helm: Helm
    arcs: Arcs
    shields: Shields
    damage: Damage
    ionization: Ionization
    hyperdrive: Hyperdrive
    tasks: Tasks
    holds: Holds
    presence: Presence

    @property
    def id(self) -> int:
        return self.identity.id

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def side(self) -> int:
        return self.identity.side

    @property
    def ship_class(self) -> ShipClass:
        return self.identity.ship_class

    @property
    def capital(self) -> bool:
        return self.identity.ship_class.scale is Scale.CAPITAL

    @property
    def present(self) -> bool:
        return self.presence.fate is Fate.PRESENT

    @property
    def ionized(self) -> int:
        return len(self.ionization.timers)

    @property
    def frozen(self) -> bool:
        return self.ionization.frozen > 0

    @property
    def held(self) -> bool:
        return bool(self.holds.beams)

    @property
    def top_speed(self) -> int:
        return movement.top_speed(self.identity.ship_class.space, self.quarters_lost)

    @property
    def quarters_lost(self) -> int:
        return self.damage.moves_lost + self.damage.engines

    @property
    def helpless(self) -> bool:
        """12.3. A station that was built with Space 0 has not been reduced to it."""
        return self.held or self.frozen or self.quarters_lost >= movement.MOVES

    @property
    def evading(self) -> bool:
        """A ship that has been stopped loses its dodge (4.4)."""
        return self.helm.stance in movement.EVADING and self.velocity.speed > 0

    @property
    def sound_maneuverability(self) -> Dice:
        """After damage, but before ionization."""
        return system_code(self.ship_class.maneuverability, self.damage.maneuver).less(self.damage.maneuverability_lost)

    @property
    def maneuverability(self) -> Dice:
        return self.sound_maneuverability.less(self.ionized)

    @property
    def command(self) -> Dice:
        commanders = (station.skill for station in self.crew.stations if station.role is Role.COMMAND)
        return command_code(next(commanders, self.crew.skills.command), self.damage.command)

    @property
    def batteries(self) -> list[tuple[Battery, Guns]]:
        return list(zip(self.identity.ship_class.batteries, self.arcs.batteries, strict=True))

    @property
    def working_guns(self) -> int:
        return sum(points < GUN_INOPERABLE for guns in self.arcs.batteries for points in guns.damage)

    def arc_toward(self, point: Point) -> Arc:
        return geometry.arc_toward(self.position, self.velocity.heading, point)

    def shields_facing(self, arc: Arc) -> int:
        """The points that a shot on this arc meets."""
        return unmasked(self.shields.split.at(arc), self.ionized)

    def can_capture(self, other: "Ship") -> bool:
        """12.3, leaving aside how far apart they are."""
        return not self.helpless and self.outclasses(other)

    def outclasses(self, other: "Ship") -> bool:
        """Whether it could capture the other as that is now, if it were not helpless itself."""
        if not (other.helpless and self.capital):
            return False
        if not other.capital or not other.working_guns:
            return True
        return other.ship_class.hull.points < self.ship_class.hull.points and (other.frozen or not other.top_speed)

    def with_component(self, component: Component) -> "Ship":
        return Ship._make(component if type(own) is type(component) else own for own in self)

    def with_guns(self, battery: int, guns: Guns) -> Arcs:
        batteries = self.arcs.batteries
        return Arcs((*batteries[:battery], guns, *batteries[battery + 1 :]))

    def after_firing(self, attack: Attack) -> Arcs:
        damage, ammo, fired, holding = self.arcs.batteries[attack.battery]
        fired = fired.union(*[lot.guns for lot in attack.lots])
        return self.with_guns(
            attack.battery, Guns(damage, None if ammo is None else ammo - attack.guns, fired, holding)
        )

    def readied(self) -> Arcs:
        """Its guns, free to fire again."""
        if not any(guns.fired for guns in self.arcs.batteries):
            return self.arcs
        return Arcs(tuple([Guns(guns.damage, guns.ammo, holding=guns.holding) for guns in self.arcs.batteries]))


def ionized_further(ship: Ship, results: int, options: Options, dead_for: int = 0) -> Ionization:
    """10.4 and 10.5. Results added to a frozen ship do not lengthen the freeze."""
    timers = ship.ionization.timers + (IONIZED_ROUNDS,) * results
    freezes = len(timers) >= results_to_freeze(ship.ship_class.maneuverability, options.freeze_at)
    return Ionization(timers, ship.ionization.frozen or dead_for or (FROZEN_ROUNDS if freezes else 0))


def launch(spec: ShipSpec, ship_id: int, side: int, options: Options) -> Ship:
    """A ship as its map sets it up."""
    ship_class, start = spec.ship_class, spec.damage
    gun_damage = dict(start.guns)
    ship = Ship(
        Identity(ship_id, spec.name, side, spec.group, ship_class),
        Crew(spec.crew, spec.stations),
        Position(*geometry.rounded(spec.position)),
        Velocity(spec.heading % 360, spec.speed),
        Helm(spec.stance),
        Arcs(tuple(Guns(gun_damage.get(b.name, (0,) * len(b.gun_arcs)), b.ammo) for b in ship_class.batteries)),
        Shields(spec.shields, spec.shields.total, ship_class.backup_shields.dice),
        Damage(
            start.condition,
            start.engines,
            start.maneuver,
            start.fire_control,
            start.command,
            start.moves_lost,
            start.maneuverability_lost,
        ),
        Ionization(),
        Hyperdrive(Drive(start.hyperdrive) if ship_class.hyperdrive else Drive.NONE),
        Tasks(),
        Holds(),
        Presence(Fate.RESERVE if spec.reserve else Fate.PRESENT),
    )
    if start.condition is Level.DESTROYED:
        ship = ship._replace(presence=Presence(Fate.DESTROYED))
    return ship._replace(ionization=ionized_further(ship, start.ionized, options))
