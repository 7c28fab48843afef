"""What one ship can do to another in a round, wherever the two may stand."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from game.ai.gauges import difficulties, gauge_of, likely_dodges
from game.ai.profiles import Attacker, Profile, Target
from game.battle.planning import can_hold
from game.rules.geometry import ARCS
from game.rules.movement import EVADING, FIRING, Stance
from game.rules.scale import caps
from game.rules.weapons import Kind

# A ship that can do no more than this share of a target in an ideal round does not try.
HARMLESS = 0.005


class Ideal(NamedTuple):
    """The attacker's best round against a steady target, at no relative speed."""

    share: float
    distance: float
    arcs: tuple[int, ...]  # the attacker's that serve nearly as well


class Duel:
    """Arcs are given by their places in ARCS, and harm as a share of the target."""

    def __init__(self, attacker: Attacker, target: Target) -> None:
        self._attacker, self._target = attacker, target
        ship, mark = attacker.shooter.ship, target.mark
        self.batteries = {
            place: battery
            for place, battery in enumerate(ship.ship_class.batteries)
            if any(attacker.guns[place])
            and (battery.kind is not Kind.TRACTOR or can_hold(ship, mark.ship, mark.options))
        }
        self._fired_at_once = len(self.batteries) if ship.capital else 1 + ship.ship_class.gunners
        self._edges = sorted({edge for battery in self.batteries.values() for edge in battery.range if edge})
        self._missiles = any(battery.kind is Kind.MISSILE for battery in self.batteries.values())
        self._harms: dict[tuple[object, ...], tuple[float, float]] = {}
        self._ideals: dict[int, Ideal] = {}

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
        zone = bisect_left(self._edges, apart)
        key = (zone, arc, modifier, speed if self._missiles else 0, covered, stance, dodging, ships)
        found = self._harms.get(key)
        if found is None:
            found = self._harms[key] = self._work_out(*key)
        return found

    def _work_out(
        self, zone: int, arc: int, modifier: int, speed: int, covered: bool, stance: Stance, dodging: Stance, ships: int
    ) -> tuple[float, float]:
        if zone == len(self._edges) or stance not in FIRING:
            return 0.0, 0.0
        (shooter, guns), (mark, shields, evasive, full_evasive) = self._attacker, self._target
        bare, shielded = [], []
        for place, battery in self.batteries.items():
            if guns[place][arc] and (band := battery.range.band(self._edges[zone] - 0.01)):
                dodges: tuple[int, ...] = ()
                if dodging in EVADING:
                    cap = caps(battery.scale, mark.ship.identity.ship_class.scale).dodge
                    code = evasive if dodging is Stance.EVASIVE else full_evasive
                    dodges = likely_dodges(code, cap, mark.options.wild_die)
                needed = difficulties(battery.kind, band, dodging, dodges, speed, covered, modifier)
                bare.append(gauge_of(shooter, place, stance, mark, 0, False).each(guns[place][arc], ships, needed))
                shielded.append(
                    gauge_of(shooter, place, stance, mark, shields, False).each(guns[place][arc], ships, needed)
                )
        return self._together(bare), self._together(shielded)

    def _together(self, shares: list[float]) -> float:
        """Several batteries at one target, which can be lost only once."""
        left, spared = self._target.mark.left, 1.0
        for share in sorted(shares)[-self._fired_at_once :]:
            spared *= 1 - share / left if share < left else 0.0
        return left * (1 - spared)

    def ideal(self, ships: int) -> Ideal:
        if ships not in self._ideals:
            self._ideals[ships] = self._find_ideal(ships)
        return self._ideals[ships]

    def _find_ideal(self, ships: int) -> Ideal:
        def share(apart: float, arc: int) -> float:
            return sum(self.harm(apart, arc, 0, 0, False, Stance.STEADY, Stance.STEADY, ships)) / 2

        ranges = [battery.range for battery in self.batteries.values()]
        distances = sorted({max(1, edge) for each in ranges for edge in (each.point_blank, each.short)})
        if not distances:
            return Ideal(0.0, 0.0, (0,))
        close = [share(distances[0], arc) for arc in range(len(ARCS))]
        most = max(close)
        far_enough = max(apart for apart in distances if share(apart, close.index(most)) >= 0.8 * most)
        return Ideal(most, far_enough, tuple(arc for arc, each in enumerate(close) if each >= 0.8 * most))


_duel = lru_cache(maxsize=2048)(Duel)


def duel(attacker: Profile, target: Profile) -> Duel:
    return _duel(attacker.attacker, target.target)
