"""What one fleet's guns can expect to do to another's ships in a round, wherever they may all be.

The gauges of every battery against every target are laid end to end in one table, so that weighing a shot is
only finding its place there.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.battle.attack import range_against
from game.battle.components import Helm
from game.battle.planning import combine_limit, meets_shields
from game.battle.ship import Ship
from game.battle.skills import dodge_totals
from game.content.specs import Battery, ShipClass
from game.rules.difficulty import difficulty_of
from game.rules.geometry import ARCS
from game.rules.modifiers import number_of
from game.rules.movement import Stance
from game.rules.scale import Scale
from game.rules.shields import unmasked
from game.rules.weapons import Band, Kind, Range, missile_modifier
from game.tactics.dice_tables import DIFFICULTIES, Floats, without_dust
from game.tactics.gauges import Gunnery, gauge, gunnery_of, shooter_of
from game.tactics.gun_crews import Crews, crews_of, guns_in, with_more_guns
from game.tactics.mates import are_mates, guns_of_a_mate
from game.tactics.poses import Flags, Reals, Sightings, Whole, band_of
from game.tactics.stakes import Stakes
from game.tactics.targets import Target

# The stances that differ to a shot, by their places here. A ship that is flat out is steady, but cannot fire.
STANCES = (Stance.STEADY, Stance.EVASIVE, Stance.FULL_EVASIVE)
FIRING_STANCES = 2

# The steps from one place in a battery's table to the next, from its last axis to its first.
_EXTRAS = 44  # what speed, cover and a missile add to the difficulty; more is taken as the most
_BANDS = (*Band, None)
TARGET_STANCE_STEP = _EXTRAS * len(_BANDS)
_ARC_STEP = TARGET_STANCE_STEP * len(STANCES)
OWN_STANCE_STEP = _ARC_STEP * len(ARCS)
MASSED_STEP = OWN_STANCE_STEP * FIRING_STANCES

# Only a ship's best few batteries are weighed, and its shields to the nearest few points.
_BATTERIES = 3
_SHIELD_STEP = 3
# What relative speed is taken to add to a typical shot.
_USUAL_EXTRA = 4
# A battery that can never take more than this share of a target is useless against it.
_NO_HARM = 1e-5

DodgeTotals = tuple[tuple[int, float], ...]


@lru_cache(maxsize=64)
def _difficulty_table(evasive: DodgeTotals, full_evasive: DodgeTotals) -> Floats:
    """The chance of each difficulty, as [difficulty, target's stance × band × extra]."""
    table = np.zeros((DIFFICULTIES, len(STANCES), len(_BANDS), _EXTRAS), np.float32)
    extras = np.arange(_EXTRAS)
    no_dodge = ((None, 1.0),)
    for stance_place, dodges in enumerate((no_dodge, evasive, full_evasive)):
        for band_place, band in enumerate(Band):
            for dodge, chance in dodges:
                number = number_of(difficulty_of(Kind.BEAM, band, STANCES[stance_place], dodge, None, 0, 0))
                table[np.minimum(number + extras, DIFFICULTIES - 1), stance_place, band_place, extras] += chance
    return without_dust(table.reshape(DIFFICULTIES, -1))


class BatteryTable:
    """One battery against one target, in shares of its stake, on a bare arc and on one with all its shields.

    Each is flat, from [ships massed, own stance, own arc, target's stance, band, extra].
    """

    def __init__(
        self,
        gunneries: tuple[Gunnery, ...],  # for each stance that can fire
        crews: tuple[Crews, ...],  # for each arc
        massed: tuple[float, ...],  # the sizes of volley that it is worked out for, in multiples of its own guns
        target: Target,
        shields: int,
        dodges: tuple[DodgeTotals, DodgeTotals],
    ) -> None:
        difficulties = _difficulty_table(*dodges)

        def table(points: int) -> Floats:
            rows = [
                _harm(each, guns, times, target, points) for times in massed for each in gunneries for guns in crews
            ]
            return (np.array(rows) @ difficulties).ravel()

        self.bare = table(0)
        self.shielded = table(shields) if shields else self.bare
        # A typical round's harm at short range with the whole team, by own arc.
        short = (len(massed) - 1) * MASSED_STEP + _BANDS.index(Band.SHORT) * _EXTRAS + _USUAL_EXTRA
        places = short + _ARC_STEP * np.arange(len(ARCS))
        self.typical = (self.bare[places] + self.shielded[places]) / 2
        self.best = float(self.typical.max())
        self.useless = not self.bare.max() > _NO_HARM


def _harm(gunnery: Gunnery, crews: Crews, times: float, target: Target, shields: int) -> Floats:
    """One ship's part of the best that a volley of so many times its guns can do, at each difficulty."""
    alone = gauge(gunnery, crews, target, shields).harm
    more = round((times - 1) * guns_in(crews))
    if not more or gunnery.singly:
        return alone
    together = gauge(gunnery, with_more_guns(crews, more), target, shields).harm
    best: Floats = np.maximum(alone, together / times)
    return best


_battery_table = lru_cache(maxsize=384)(BatteryTable)


def _massed_levels(team: int) -> tuple[int, ...]:
    """The numbers of ships in one volley that a team's tables are worked out for: one, two, half and all."""
    return tuple(sorted({1, min(2, team), (team + 2) // 2, team}))


class Firepower:
    """The attackers' guns against the targets. Harm is in points."""

    def __init__(self, stakes: Stakes, attackers: Sequence[Ship], targets: Sequence[Ship]) -> None:
        snapshot = stakes.snapshot
        self.stakes = np.array([stakes.points[ship.id] for ship in targets], np.float32)
        self.left = self.stakes * np.array([stakes.target(ship).left for ship in targets], np.float32)
        self.mates = np.array([[are_mates(one, other) for other in attackers] for one in attackers])
        self.one_battery = np.array([ship.fires_one_battery for ship in attackers])

        self._massed_steps = np.zeros((len(attackers), len(attackers)), np.intp)  # by the number of mates who join
        dodges = [_DodgesByScale(ship) for ship in targets]
        armaments = []
        for row, ship in enumerate(attackers):
            mates = list(compress(attackers, self.mates[row]))
            massed = _massed_levels(min(1 + len(mates), combine_limit(snapshot, ship)))
            ships_in_volley = np.arange(len(attackers)) + 1
            self._massed_steps[row] = MASSED_STEP * (np.searchsorted(massed, ships_in_volley, "right") - 1)
            armaments.append(_armament(stakes, ship, mates, massed, targets, dodges))
        self._lay_out(armaments, targets)

    def _lay_out(self, armaments: list["Armament"], targets: Sequence[Ship]) -> None:
        """Join the batteries' tables end to end, and note where each begins and what its ranges are."""
        shape = (max(1, *map(len, armaments)), len(armaments))
        # A battery that a ship lacks, or that is useless against a target, has its place in a table of zeros.
        zeros = np.zeros(int(self._massed_steps.max()) + MASSED_STEP, np.float32)
        bare = [zeros]
        shielded = [zeros]
        size = len(zeros)
        starts: dict[BatteryTable, int] = {}
        self._starts = np.zeros((len(targets), *shape), np.intp)
        self._ranges = np.zeros((len(Range._fields), len(targets), *shape))
        self._missiles = np.zeros(shape, bool)
        self.typical = np.zeros((len(armaments), len(targets), len(ARCS)), np.float32)  # a round's harm, by own arc
        self.best_range = np.ones((len(armaments), len(targets)))
        self.reach = np.zeros(len(armaments))  # within which it is likely to join a volley
        for row, armament in enumerate(armaments):
            # The best battery comes last, so that its range is the one that is kept.
            for slot, (battery, tables) in reversed(list(enumerate(armament))):
                self._missiles[slot, row] = battery.kind is Kind.MISSILE
                self.reach[row] = max(self.reach[row], battery.range.medium)
                for column, (target, table) in enumerate(zip(targets, tables, strict=True)):
                    if table.useless:
                        continue
                    if table not in starts:
                        starts[table] = size
                        size = size + len(table.bare)
                        bare.append(table.bare)
                        shielded.append(table.shielded)
                    self._starts[column, slot, row] = starts[table]
                    self._ranges[:, column, slot, row] = range_against(battery, target.ship_class, target.rules)
                    self.typical[row, column] += table.typical * self.stakes[column]
                    self.best_range[row, column] = battery.range.short
        self._bare, self._shielded = np.concatenate(bare), np.concatenate(shielded)

    def places(self, seen: Sightings, target_speeds: Whole) -> Whole:
        """Each shot's place in the table, as [target, its pose, battery, attacker, its pose].

        `seen` is as the attackers see it. The places are for lone, steady ships: add the steps for any others.
        """
        targets, slots, attackers = np.indices(self._starts.shape, sparse=True)
        at = targets[:, None, ..., None], slots[..., None], attackers[..., None]
        shots = seen.distance[:, :, None], seen.our_arc[:, :, None], seen.our_extra[:, :, None]
        return self._places(at, *shots, target_speeds[:, :, None, None, None])

    def _places(
        self,
        at: tuple[Whole | int, Whole, Whole | int],
        distance: Reals,
        arc: Whole,
        extra: Whole,
        target_speeds: Whole,
    ) -> Whole:
        """The places of shots by the batteries `at` (target, battery, attacker). All the arrays broadcast."""
        band = band_of(distance, *self._ranges[:, *at])
        if (missiles := self._missiles[at[1:]]).any():
            extra = extra + np.where(missiles, _missile_modifiers(int(target_speeds.max()))[target_speeds], 0)
        return np.asarray(self._starts[at] + _ARC_STEP * arc + _EXTRAS * band + np.minimum(extra, _EXTRAS - 1))

    def harm_of_one(self, attacker: int, target: int, seen: Sightings, target_speeds: Whole) -> tuple[Floats, Floats]:
        """The points that one capital ship takes from one target, on a bare arc and on a shielded one.

        Both are steady, and half of the attacker's mates join its volleys.
        """
        slots = np.arange(len(self._missiles)).reshape(-1, *[1] * seen.distance.ndim)
        places = self._places((target, slots, attacker), seen.distance, seen.our_arc, seen.our_extra, target_speeds)
        places += self._massed_steps[attacker, (self.mates[attacker].sum() + 1) // 2]
        stake = self.stakes[target]
        return stake * self._bare.take(places).sum(axis=0), stake * self._shielded.take(places).sum(axis=0)

    def massed_steps(self, attackers: Whole, mates_joining: Whole) -> Whole:
        """What to add to the places of these attackers' shots, with so many mates in each volley."""
        return self._massed_steps[attackers, mates_joining]

    def harm(self, places: Whole, one_battery: Flags) -> tuple[Floats, Floats]:
        """The shares of their targets that ships take on a bare arc and on a shielded one.

        The third axis of `places` is the batteries'. `one_battery` must fit what is left without it.
        """
        bare = _all_batteries(self._bare.take(places), one_battery)
        shielded = _all_batteries(self._shielded.take(places), one_battery)
        return bare, shielded


def behind_shields(bare: NDArray[Any], shielded: NDArray[Any], cover: NDArray[Any] | float) -> NDArray[Any]:
    """The harm to expect where `cover` is the share of its shields that the target has on the struck arc."""
    return np.asarray(bare + (shielded - bare) * cover)


def _all_batteries(harms: Floats, one_battery: Flags) -> Floats:
    if not one_battery.any():
        return np.asarray(harms.sum(axis=2))
    return np.asarray(np.where(one_battery, harms.max(axis=2), harms.sum(axis=2)))


@lru_cache(maxsize=64)
def _missile_modifiers(fastest: int) -> Whole:
    return np.array([missile_modifier(speed) for speed in range(fastest + 1)])


class _DodgesByScale(dict[Scale, tuple[DodgeTotals, DodgeTotals]]):
    """A ship's dodges in each evading stance, by the scale of the weapon."""

    def __init__(self, ship: Ship) -> None:
        self._ship = ship

    def __missing__(self, weapon: Scale) -> tuple[DodgeTotals, DodgeTotals]:
        evasive, full_evasive = (dodge_totals(self._ship._replace(helm=Helm(each)), weapon) for each in STANCES[1:])
        self[weapon] = evasive, full_evasive
        return self[weapon]


# Each battery of a ship, with its table against each target.
Armament = list[tuple[Battery, list[BatteryTable]]]


def _armament(
    stakes: Stakes,
    ship: Ship,
    mates: Sequence[Ship],
    massed: tuple[int, ...],
    targets: Sequence[Ship],
    dodges: Sequence[_DodgesByScale],
) -> Armament:
    """A ship's best batteries, the best first. `massed` has the numbers of ships in a volley that are worked out."""
    if ship.frozen:
        return []
    ship = ship._replace(arcs=ship.arcs.readied(), helm=Helm())
    shooters = [shooter_of(ship, stance) for stance in STANCES[:FIRING_STANCES]]
    armament = []
    for place, battery in enumerate(ship.ship_class.batteries):
        crews = tuple([crews_of(ship, place, arc) for arc in ARCS])
        if not any(crews):
            continue
        of_a_mate = guns_of_a_mate(ship, battery, mates)
        volleys = tuple([1 + (ships - 1) * of_a_mate for ships in massed])
        gunneries: dict[ShipClass, tuple[Gunnery, ...]] = {}
        tables = []
        for target, its_dodges in zip(targets, dodges, strict=True):
            its_class = target.ship_class
            if its_class not in gunneries:
                gunneries[its_class] = tuple([gunnery_of(each, place, its_class, stakes.plain) for each in shooters])
            shields = _all_shields(target) if meets_shields(battery.kind, ship.rules) else 0
            its_target = stakes.target(target)
            tables.append(
                _battery_table(gunneries[its_class], crews, volleys, its_target, shields, its_dodges[battery.scale])
            )
        if not all(table.useless for table in tables):
            armament.append((battery, tables))
    armament.sort(key=lambda entry: -max(table.best for table in entry[1]))
    return armament[:_BATTERIES]


def _all_shields(ship: Ship) -> int:
    """The points that a shot would meet if all a ship's shields were on the struck arc."""
    total = ship.shields.split.total
    step = _SHIELD_STEP if ship.capital and total < ship.shields.limit else 1
    return unmasked(step * round(total / step), ship.ionized, ship.rules)
