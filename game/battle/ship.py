"""A ship is its components, side by side, and the present figures that follow from them."""

import math

from game.battle.components import (
    KINDS,
    Arcs,
    Arrival,
    Berth,
    Component,
    Components,
    Crew,
    Fate,
    Guns,
    Helm,
    Hyperdrive,
    Identity,
    Ionization,
    Position,
    Presence,
    Shields,
    Toll,
    Velocity,
)
from game.content.specs import Battery, Role, ShipClass, ShipSpec
from game.rules import geometry, movement, scoring
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.effects import FROZEN_ROUNDS, IONIZED_ROUNDS, results_to_freeze
from game.rules.geometry import Arc, Point
from game.rules.plan import Attack
from game.rules.rule_set import RuleSet
from game.rules.scale import Scale
from game.rules.shields import Split, rescaled, unmasked
from game.rules.ship_damage import Drive
from game.rules.targeting import command_code, engine_quarters_lost, system_code


class Ship(Components):
    """A ship as it is read off its entity, with the figures that follow. `_replace` a component to ask "what if"."""

    __slots__ = ()

    @property
    def components(self) -> tuple[Component, ...]:
        return self[:-1]

    @property
    def hull_value(self) -> int:
        return self.rules.hull_value(self.identity.ship_class.hull)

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
    def fires_one_battery(self) -> bool:
        """Whether it is a starfighter of a class with no gunners, whose pilot fires one battery a round (6.4)."""
        return not self.capital and not self.ship_class.gunners

    @property
    def present(self) -> bool:
        return self.presence.fate is Fate.PRESENT

    @property
    def awaited(self) -> bool:
        """Whether it is off the map, but can come on with no referee: from hyperspace, or from a hangar."""
        return self.arrival.round is not None or self.presence.fate is Fate.ABOARD

    @property
    def unseen(self) -> bool:
        """Whether it only holds the place of a ship that its viewer may not know of. No list may show it."""
        return not self.identity.ship_class.id

    @property
    def ionized(self) -> int:
        """How many ionized results it has."""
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
    def least_speed(self) -> int:
        """The slowest that it may be ordered to fly (16.3): a share of its top speed, rounded up."""
        return math.ceil(self.top_speed * self.rules.least_speed / 100)

    @property
    def quarters_lost(self) -> int:
        """The quarters of its Space that it lacks, from lost Moves and from damaged engines."""
        damage = self.damage
        return damage.moves_lost + (engine_quarters_lost(damage.engines, self.rules) if damage.engines else 0)

    @property
    def helpless(self) -> bool:
        """Whether it is open to capture (12.3). A station built with Space 0 has not been reduced to it."""
        return self.held or self.frozen or self.quarters_lost >= movement.MOVES

    @property
    def evading(self) -> bool:
        """Whether it has a dodge this round. A ship that has been stopped loses it (4.4)."""
        return self.helm.stance in movement.EVADING and self.velocity.speed > 0

    @property
    def sound_maneuverability(self) -> Dice:
        """Its maneuverability after damage, but before ionization."""
        working = system_code(self.ship_class.maneuverability, self.damage.maneuver, self.rules.maneuver_loss)
        return working.less(self.damage.maneuverability_lost)

    @property
    def maneuverability(self) -> Dice:
        return self.sound_maneuverability.less(self.ionized)

    @property
    def command(self) -> Dice:
        """The Command code of its commander or its crew, after any damage to its command centre."""
        commanders = (station.skill for station in self.crew.stations if station.role is Role.COMMAND)
        return command_code(next(commanders, self.crew.skills.command), self.damage.command, self.rules)

    @property
    def batteries(self) -> list[tuple[Battery, Guns]]:
        return list(zip(self.identity.ship_class.batteries, self.arcs.batteries, strict=True))

    @property
    def guns(self) -> int:
        return sum([len(guns.damage) for guns in self.arcs.batteries])

    @property
    def guns_out(self) -> int:
        """How many of its guns are inoperable or destroyed."""
        return sum([guns.out for guns in self.arcs.batteries])

    @property
    def working_guns(self) -> int:
        return self.guns - self.guns_out

    @property
    def harm_percent(self) -> int:
        """The share of its stake that its present damage is worth to the enemy (16.4)."""
        return scoring.harm_percent(self.damage, self.guns_out, self.guns, self.rules)

    @property
    def crippled(self) -> bool:
        """Whether it would strike to an enemy nearby, where ships do, unless it is a hulk (16.6)."""
        if not self.rules.strike_range or not self.capital:
            return False
        return scoring.is_crippled(self.damage, self.guns_out, self.guns, self.rules)

    @property
    def hulk(self) -> bool:
        """Whether its hull is too far gone for it to strike, where ships do (16.6)."""
        return bool(self.rules.strike_range) and self.capital and scoring.is_hulk(self.damage.condition, self.rules)

    def arc_toward(self, point: Point) -> Arc:
        return geometry.arc_toward(self.position, self.velocity.heading, point)

    def shields_facing(self, arc: Arc) -> int:
        """The points that a shot on this arc meets."""
        return unmasked(self.shields.split.at(arc), self.ionized, self.rules)

    def can_capture(self, other: "Ship") -> bool:
        """Whether it could capture the other (12.3), leaving aside how far apart they are."""
        return not self.helpless and self.outclasses(other)

    def outclasses(self, other: "Ship") -> bool:
        """Whether it could capture the other as that is now, if it were not helpless itself."""
        if not (other.helpless and self.capital):
            return False
        if not other.capital or not other.working_guns:
            return True
        return other.hull_value < self.hull_value and (other.frozen or not other.top_speed)

    def with_component(self, component: Component) -> "Ship":
        place = KINDS.index(type(component))
        return Ship._make((*self[:place], component, *self[place + 1 :]))

    def under(self, rules: RuleSet) -> "Ship":
        """The same ship under other rules. Its shields keep their share, whatever a die is now worth."""
        listed = self.ship_class.shields
        shields = self.shields
        split = rescaled(shields.split, listed, self.rules, rules)
        limit = rescaled(Split(shields.limit), listed, self.rules, rules).total
        return self._replace(rules=rules, shields=shields._replace(split=split, limit=limit))

    def with_guns(self, battery: int, guns: Guns) -> Arcs:
        """Its guns, with one battery's replaced."""
        batteries = self.arcs.batteries
        return Arcs((*batteries[:battery], guns, *batteries[battery + 1 :]))

    def after_firing(self, attack: Attack) -> Arcs:
        """Its guns, once these have fired and spent their ammunition."""
        damage, ammo, fired, holding = self.arcs.batteries[attack.battery]
        fired = fired.union(*[lot.guns for lot in attack.lots])
        if ammo is not None:
            ammo -= attack.guns
        return self.with_guns(attack.battery, Guns(damage, ammo, fired, holding))


def ionized_further(ship: Ship, results: int, dead_for: int = 0) -> Ionization:
    """A ship's ionization after further results (10.4, 10.5). `dead_for` is the rounds that dead controls freeze it."""
    timers = ship.ionization.timers + (IONIZED_ROUNDS,) * results
    if ship.frozen:
        # Further results do not lengthen a freeze.
        return Ionization(timers, ship.ionization.frozen)
    if dead_for:
        return Ionization(timers, dead_for)
    freezes = len(timers) >= results_to_freeze(ship.ship_class.maneuverability, ship.rules.freeze_at)
    return Ionization(timers, FROZEN_ROUNDS if freezes else 0)


def ship_from(spec: ShipSpec, ship_id: int, side: int, rules: RuleSet) -> Ship:
    """A ship as its map sets it up."""
    ship_class = spec.ship_class
    gun_damage = dict(spec.gun_damage)
    ammo = dict(spec.ammo)
    batteries = [
        Guns(gun_damage.get(battery.name, (0,) * len(battery.gun_arcs)), ammo.get(battery.name, battery.ammo))
        for battery in ship_class.batteries
    ]
    fate = Fate.DUE if spec.arrives else Fate.PRESENT
    if spec.reserve or spec.surprise:
        fate = Fate.RESERVE
    ship = Ship(
        Identity(ship_id, spec.name, side, spec.group, ship_class),
        Crew(spec.crew, spec.stations),
        Position(*geometry.rounded(spec.position)),
        Velocity(spec.heading % 360, spec.speed),
        Helm(spec.stance),
        Arcs(tuple(batteries)),
        Shields(spec.shields, spec.shields.total, ship_class.backup_shields.dice),
        spec.damage,
        Hyperdrive(spec.hyperdrive if ship_class.hyperdrive else Drive.NONE),
        Presence(Fate.DESTROYED if spec.damage.condition is Level.DESTROYED else fate),
        arrival=Arrival(spec.arrives),
        rules=rules,
    )
    # Damage that it starts with scores for nobody.
    toll = Toll(ship.harm_percent) if rules.running_score else Toll()
    return ship._replace(ionization=ionized_further(ship, spec.ionized), toll=toll)


def stowed(ship: Ship, carrier: Ship) -> Ship:
    """A ship in a carrier's hangar."""
    presence = carrier.presence.of_those_aboard
    return ship._replace(position=carrier.position, presence=presence, arrival=Arrival(), berth=Berth(carrier.id))


def waits_properly(ship: Ship) -> bool:
    """Whether a ship's fate agrees with its having an arrival or a berth."""
    fate = ship.presence.fate
    berthed = ship.berth.carrier is not None
    if ship.arrival != Arrival():
        return not berthed and (fate is Fate.RESERVE or (fate is Fate.DUE and ship.arrival.round is not None))
    if berthed:
        return fate not in (Fate.PRESENT, Fate.DUE)
    return fate not in (Fate.DUE, Fate.ABOARD)
