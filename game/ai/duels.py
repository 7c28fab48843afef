"""What one ship can do to another in a round, wherever the two may stand."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from game.ai.gauges import Gauge, difficulties, gauge_of, likely_dodges
from game.battle.attack import ready_guns
from game.battle.components import (
    Helm,
    Hold,
    Holds,
    Hyperdrive,
    Identity,
    Ionization,
    Position,
    Shields,
    Tasks,
    Velocity,
)
from game.battle.planning import can_hold
from game.battle.ship import Ship
from game.battle.skills import dodge_terms
from game.battle.worth import CONDITION_HARM
from game.content.specs import Objective
from game.rules.geometry import ARCS, Arc
from game.rules.modifiers import code_of
from game.rules.movement import EVADING, FIRING, Stance
from game.rules.options import Options
from game.rules.scale import caps
from game.rules.shields import Split
from game.rules.weapons import Kind

_NOWHERE = (Position(0, 0), Velocity(0, 0), Helm())
_FREE, _HELD = Holds(), Holds((Hold(0, 0, 0, 0),))
_NO_TASKS = Tasks()
# With limited ammunition, a shot worth less than this share of its target is saved for later.
WORTH_A_MISSILE = 0.02


class Profile:
    """A ship without its name, place and course, so that like ships share what is worked out for them."""

    def __init__(self, ship: Ship, options: Options, objective: Objective | None) -> None:
        self.ship, self.options, self.objective = ship, options, objective
        self.left = 1 - CONDITION_HARM[ship.damage.condition]
        self.guns = [tuple(self._guns(place, arc) for arc in ARCS) for place in range(len(ship.arcs.batteries))]
        armed = [battery for battery, guns in zip(ship.ship_class.batteries, self.guns, strict=True) if any(guns)]
        self.reach = max((battery.range.long for battery in armed), default=0)
        self._dodges: dict[tuple[Stance, int], tuple[int, ...]] = {}

    def _guns(self, place: int, arc: Arc) -> int:
        guns, ammo = len(ready_guns(self.ship, place, arc)), self.ship.arcs.batteries[place].ammo
        return guns if ammo is None else min(guns, ammo)

    def dodges(self, stance: Stance, cap: int) -> tuple[int, ...]:
        if stance not in EVADING:
            return ()
        if (stance, cap) not in self._dodges:
            code = code_of(dodge_terms(self.ship._replace(helm=Helm(stance))))
            self._dodges[stance, cap] = likely_dodges(code, cap, self.options.wild_die)
        return self._dodges[stance, cap]


_profile = lru_cache(maxsize=1024)(Profile)


def profile_of(ship: Ship, options: Options, objective: Objective | None) -> Profile:
    """Its guns count as not yet fired."""
    total = sum(ship.shields.split)
    bare = Ship(
        Identity(0, "", 0, "", ship.identity.ship_class),
        ship.crew,
        *_NOWHERE,
        ship.readied(),
        Shields(Split(total), total, 0),
        ship.damage,
        Ionization((1,) * len(ship.ionization.timers), min(1, ship.ionization.frozen)),
        Hyperdrive(ship.hyperdrive.state),
        _NO_TASKS,
        _HELD if ship.holds.beams else _FREE,
        ship.presence,
    )
    return _profile(bare, options, objective)


class Ideal(NamedTuple):
    """The attacker's best round against a steady target, at no relative speed."""

    share: float
    distance: float
    arcs: tuple[int, ...]  # the attacker's that serve nearly as well, by their places in ARCS


class Duel:
    """Arcs are given by their places in ARCS, and harm as a share of the target."""

    def __init__(self, attacker: Profile, target: Profile) -> None:
        self._attacker, self._target = attacker, target
        ship, options = attacker.ship, attacker.options
        self.places = [
            place
            for place, battery in enumerate(ship.ship_class.batteries)
            if any(attacker.guns[place]) and (battery.kind is not Kind.TRACTOR or can_hold(ship, target.ship, options))
        ]
        batteries = [ship.ship_class.batteries[place] for place in self.places]
        self._edges = sorted({edge for battery in batteries for edge in battery.range if edge})
        self._missiles = any(battery.kind is Kind.MISSILE for battery in batteries)
        self._gauges: dict[tuple[int, Stance, int, bool], Gauge] = {}
        self._harms: dict[tuple[object, ...], tuple[float, float]] = {}
        self._ideals: dict[int, Ideal] = {}

    def gauge(self, place: int, stance: Stance, shields: int, plain: bool = False) -> Gauge:
        key = (place, stance, shields, plain)
        if key not in self._gauges:
            attacker, target = self._attacker.ship._replace(helm=Helm(stance)), self._target.ship
            target = target._replace(shields=target.shields._replace(split=Split(shields)))
            self._gauges[key] = gauge_of(attacker, place, target, self._target.options, self._target.objective, plain)
        return self._gauges[key]

    def harm(
        self,
        apart: float,
        arc: int,
        modifier: int,
        speed: int,
        covered: bool,
        stance: Stance,
        dodging: Stance,
        ships: int,
    ) -> tuple[float, float]:
        """On a bare arc, and on one with all the target's shields. `ships` like this one may combine their fire.

        `modifier` is for relative speed, and `speed` and `dodging` are the target's.
        """
        key = (
            bisect_left(self._edges, apart),
            arc,
            modifier,
            self._missiles and speed,
            covered,
            stance,
            dodging,
            ships,
        )
        found = self._harms.get(key)
        if found is None:
            found = self._harms[key] = self._work_out(key[0], arc, modifier, speed, covered, stance, dodging, ships)
        return found

    def _work_out(
        self, zone: int, arc: int, modifier: int, speed: int, covered: bool, stance: Stance, dodging: Stance, ships: int
    ) -> tuple[float, float]:
        if zone == len(self._edges) or stance not in FIRING:
            return 0.0, 0.0
        ship, target = self._attacker.ship, self._target.ship
        bare: list[float] = []
        shielded: list[float] = []
        for place in self.places:
            battery, guns = ship.ship_class.batteries[place], self._attacker.guns[place][arc]
            if guns and (band := battery.range.band(self._edges[zone] - 0.01)):
                dodges = self._target.dodges(dodging, caps(battery.scale, target.ship_class.scale).dodge)
                needed = difficulties(battery.kind, band, dodging, dodges, speed, covered)
                for shares, shields in ((bare, 0), (shielded, target.shields.limit)):
                    gauge = self.gauge(place, stance, shields)
                    share = sum([gauge.best(guns, number + modifier)[0] for number in needed])
                    if ships > 1 and not gauge.singly:
                        share = max(share, sum([gauge.best(guns * ships, n + modifier)[0] for n in needed]) / ships)
                    shares.append(share / len(needed))
        return self._together(bare), self._together(shielded)

    def _together(self, shares: list[float]) -> float:
        """Several batteries at one target, which can be lost only once."""
        ship, spared = self._attacker.ship, 1.0
        for share in shares if ship.capital else sorted(shares)[-1 - ship.ship_class.gunners :]:
            spared *= max(0.0, 1 - share / self._target.left)
        return self._target.left * (1 - spared)

    def ideal(self, ships: int) -> Ideal:
        if ships not in self._ideals:
            self._ideals[ships] = self._find_ideal(ships)
        return self._ideals[ships]

    def _find_ideal(self, ships: int) -> Ideal:
        def share(apart: float, arc: int) -> float:
            return sum(self.harm(apart, arc, 0, 0, False, Stance.STEADY, Stance.STEADY, ships)) / 2

        ranges = [self._attacker.ship.ship_class.batteries[place].range for place in self.places]
        if not ranges:
            return Ideal(0.0, 0.0, (0,))
        distances = sorted({max(1, each.short) for each in ranges})
        close = [share(distances[0], arc) for arc in range(len(ARCS))]
        most = max(close)
        far_enough = max(apart for apart in distances if share(apart, close.index(most)) >= 0.8 * most)
        return Ideal(most, far_enough, tuple(arc for arc, each in enumerate(close) if each >= 0.8 * most))


duel = lru_cache(maxsize=2048)(Duel)
