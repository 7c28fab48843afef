"""The Fire phase of playouts. Each battery takes its best target, with all of its team that can join in."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ai.coach.playouts.armoury import PLIGHTS, SHIELD_LEVELS
from game.ai.coach.playouts.cast import Cast, Team, Weapon
from game.ai.coach.playouts.flight import DIE_MEAN, arcs_of
from game.ai.coach.playouts.harm import Hits, suffer
from game.ai.coach.playouts.lots import Draw, Lots
from game.ai.coach.playouts.state import (
    ENGINES,
    EVASIVE,
    FIRE_CONTROL,
    FULL_EVASIVE,
    HULL,
    NEVER,
    PRESENT,
    PlayoutState,
)
from game.battle.planning import meets_shields
from game.rules.damage import Level
from game.rules.geometry import ARCS
from game.rules.grouped_fire import COMBINE_LIMITS
from game.rules.movement import EVASION_PENALTY
from game.rules.rule_set import RuleSet
from game.rules.scale import Scale
from game.rules.terrain import TerrainKind
from game.rules.weapons import RANGE_NUMBER, Kind, missile_modifier
from game.tactics.dice_tables import DIFFICULTIES, Floats
from game.tactics.poses import Flags, Whole, band_of, speed_modifiers

# A volley that is expected to take less than this share of a sound ship is not fired.
_WORTH_FIRING = 0.003
# A ship with one battery a round passes over a volley that is worth less than this, for the sake of its next.
_WORTH_A_ROUND = 0.03
# How often a group that moved after its target has found a bare arc, where groups move in turn.
_FLANKED = 0.4
_LEAST_TO_COMBINE = min(roll for roll, _ in COMBINE_LIMITS)
# A greater speed is taken to be this one.
_FASTEST = 31
_MISSILE_MODIFIERS = np.array([missile_modifier(speed) for speed in range(_FASTEST + 1)], np.float32)


@lru_cache(maxsize=8)
def _speed_modifiers(rules: RuleSet) -> Floats:
    """What relative speed adds, as [same direction, crossing or approaching; our speed; their speed]."""
    angles = (0, rules.same_direction_angle + 1, 180)
    return np.array([speed_modifiers(rules, angle, _FASTEST + 1) for angle in angles], np.float32)


def fire_all(cast: Cast, state: PlayoutState, lots: Lots, form: Floats) -> None:
    """Every team fires in its turn.

    `form` is what each playout takes from the difficulty of the first side's shots, and adds to the second's.
    """
    # Within a wave no side should always be first.
    teams = cast.teams if lots.round % 2 else cast.teams[::-1]
    for turn in np.unique(state.turn[state.turn < NEVER]):
        for team in teams:
            able = (state.fate[team.ships] == PRESENT) & (state.stance[team.ships] <= EVASIVE)
            able &= state.frozen[team.ships] == 0
            playouts = np.flatnonzero((state.turn[team.group] == turn) & able.any(axis=0))
            if len(playouts):
                _Turn(cast, state, lots, team, playouts, able[:, playouts], form).fire()


class _Turn:
    """One team's turn in some playouts. Arrays of pairs are as [t, s, playout]."""

    def __init__(
        self, cast: Cast, state: PlayoutState, lots: Lots, team: Team, playouts: Whole, able: Flags, form: Floats
    ) -> None:
        self._cast = cast
        self._state = state
        self._lots = lots
        self._team = team
        self._playouts = playouts
        self._able = able
        self._enemies = cast.sides[1 - team.side]
        self._combines = state.roll[team.group, playouts] >= _LEAST_TO_COMBINE

        east = self._theirs(state.x) - self._ours(state.x)
        north = self._theirs(state.y) - self._ours(state.y)
        self._apart = np.sqrt(east * east + north * north)
        ours = np.radians(self._ours(state.heading))
        theirs = np.radians(self._theirs(state.heading))
        sin = np.sin(ours)
        cos = np.cos(ours)
        its_sin = np.sin(theirs)
        its_cos = np.cos(theirs)
        self._arc = arcs_of(east * sin + north * cos, east * cos - north * sin)
        self._struck = arcs_of(-east * its_sin - north * its_cos, north * its_sin - east * its_cos)
        self._extra = self._relative_speed(sin * its_sin + cos * its_cos) + form[playouts] * (2 * team.side - 1)
        self._add_terrain(east, north)

    def _ours(self, array: NDArray[Any]) -> NDArray[Any]:
        return array[self._team.ships].take(self._playouts, axis=-1)

    def _theirs(self, array: NDArray[Any]) -> NDArray[Any]:
        return array[self._enemies].take(self._playouts, axis=-1)[:, None]

    def _speeds(self, speeds: Floats) -> Whole:
        return np.minimum(speeds, _FASTEST).astype(np.int16)

    def _relative_speed(self, cosine: Floats) -> Floats:
        """What relative speed adds to each shot, given the cosine of the angle between the two headings."""
        cast = self._cast
        rules = self._cast.rules
        counts = (cast.capital[self._enemies] == cast.capital[self._team.ships[0]])[:, :, None] & rules.relative_speed
        if not counts.any():
            return np.zeros_like(cosine)
        same, approaching = np.cos(np.radians([rules.same_direction_angle + 0.5, rules.approaching_angle - 0.5]))
        case = (cosine < np.float32(same)).astype(np.int16) + (cosine < np.float32(approaching))
        ours = self._speeds(self._ours(self._state.speed))
        theirs = self._speeds(self._theirs(self._state.speed))
        return np.asarray(_speed_modifiers(rules)[case, ours, theirs] * counts)

    def _add_terrain(self, east: Floats, north: Floats) -> None:
        """Put enemies behind a planet out of range, and make those among asteroids harder to hit."""
        covered = np.zeros(east.shape, bool)
        for circle in self._cast.map.terrain:
            to_x = circle.position[0] - self._ours(self._state.x)
            to_y = circle.position[1] - self._ours(self._state.y)
            along = np.clip((to_x * east + to_y * north) / (self._apart**2 + 1e-6), 0, 1)
            crossed = (to_x - along * east) ** 2 + (to_y - along * north) ** 2 < circle.radius**2
            if circle.kind is TerrainKind.PLANET:
                # Playouts fly through planets where real ships go round, so one that is inside is not hidden.
                hidden = crossed & (along > 0) & (along < 1) & (to_x**2 + to_y**2 > circle.radius**2)
                self._apart = self._apart + np.float32(NEVER) * hidden
            else:
                covered |= crossed
        self._extra = self._extra + np.float32(self._cast.rules.cover) * covered

    def fire(self) -> None:
        for weapon in self._team.weapons:
            guns = self._guns(weapon)
            if not guns.any():
                continue
            difficulty = self._difficulty(weapon)
            several_arcs = not weapon.in_turrets and sum(map(bool, weapon.battery.bearing.values())) > 1
            volleys = 2 if several_arcs and len(self._enemies) > 1 else 1
            for volley in range(volleys):
                for lead in range(len(self._team.ships)):
                    self._volley(weapon, lead, volley, guns, difficulty)

    def _guns(self, weapon: Weapon) -> Floats:
        """The guns that could fire at each enemy."""
        ready = self._ours(self._state.ready[:, weapon.place])
        ready = np.minimum(ready, self._ours(self._state.ammo[:, weapon.place])[:, None]) * self._able[:, None]
        guns = np.zeros(self._apart.shape, np.float32)
        for arc, guns_there in enumerate(weapon.battery.bearing[each] for each in ARCS):
            if guns_there:
                guns += ready[:, arc] * (self._arc == arc)
        return np.asarray(guns * (self._apart <= weapon.reach[:, None, None]))

    def _difficulty(self, weapon: Weapon) -> Floats:
        """Each shot's difficulty, with the dice that its pool has lost counted in."""
        cast = self._cast
        state = self._state
        battery = weapon.battery
        apart = self._apart
        numbers = np.array(list(RANGE_NUMBER.values()), np.float32)
        number = numbers.take(band_of(apart, battery.range.point_blank, battery.range.short, battery.range.medium))

        same_scale = cast.capital[self._enemies] == (battery.scale is Scale.CAPITAL)
        dodge = self._theirs(state.dodge) * np.where(same_scale, 1, cast.other_scale_dodge[self._enemies])[:, None]
        stance = self._theirs(state.stance)
        difficulty = np.maximum(number, dodge * (stance == EVASIVE)) + self._extra + dodge * (stance == FULL_EVASIVE)
        if battery.kind is Kind.MISSILE:
            difficulty += _MISSILE_MODIFIERS.take(self._speeds(self._theirs(state.speed)))

        by_level = np.array([0, *cast.rules.fire_control_loss, NEVER], np.float32)
        lost = by_level.take(self._ours(state.levels[:, FIRE_CONTROL]))
        lost = np.minimum(lost + self._ours(state.ionized), battery.fire_control.dice)
        lost += np.float32(EVASION_PENALTY) * (self._ours(state.stance) == EVASIVE)
        return np.asarray(np.clip(difficulty + DIE_MEAN * lost + 0.5, 0, DIFFICULTIES - 1))

    def _shield_levels(self, weapon: Weapon, playouts: Whole, struck: Whole) -> Whole:
        """The level of the shields that each target would meet a shot with, as [t, playout]."""
        cast = self._cast
        state = self._state
        enemies = self._enemies[:, None]
        if not meets_shields(weapon.battery.kind, cast.rules):
            return np.zeros(struck.shape, np.intp)
        at = enemies * len(state) + playouts
        points = state.shields.take((enemies * len(ARCS) + struck) * len(state) + playouts)
        points -= np.float32(cast.rules.points_a_die) * (state.ion_new.take(at) + state.ion_old.take(at))
        lot = self._lots.uniform(playouts, Draw.FLANKING, self._team.group)
        if not cast.rules.orders_together:
            points *= ~((state.turn[self._team.group, playouts] == 0) & state.flying[playouts] & (lot < _FLANKED))
        level = points * ((SHIELD_LEVELS - 1) / cast.listed_shields[self._enemies]) + lot
        return np.asarray(np.clip(level, 0, SHIELD_LEVELS - 1), np.intp)

    def _cells(self, weapon: Weapon, playouts: Whole, struck: Whole, massed: Whole, difficulty: Floats) -> Whole:
        """The place of a volley at each enemy in its armoury's flattened tables, as [t, playout]."""
        state = self._state
        armoury = weapon.armoury
        parts = (self._enemies[:, None] * state.levels.shape[1]) * len(state) + playouts
        battered = state.levels.take(parts + HULL * len(state)) >= np.int8(Level.HEAVY)
        slowed = state.levels.take(parts + ENGINES * len(state)) >= np.int8(Level.HEAVY)
        plight = np.maximum(np.int8(2) * battered, slowed)  # its place in PLIGHTS
        cell = self._team.columns[:, None] * len(PLIGHTS) + plight
        cell = cell * SHIELD_LEVELS + self._shield_levels(weapon, playouts, struck)
        cell = cell * armoury.worth.shape[3] + armoury.rung_of.take(massed)
        return np.asarray(cell * DIFFICULTIES + difficulty.astype(np.intp))

    def _volley(self, weapon: Weapon, lead: int, volley: int, all_guns: Floats, difficulty: Floats) -> None:
        """In each playout, one ship of the team fires a battery at its best target, and its mates join in."""
        state = self._state
        armoury = weapon.armoury
        team = self._team
        some = np.flatnonzero(all_guns[:, lead].any(axis=0))
        if not len(some):
            return
        playouts = self._playouts[some]
        each = np.arange(len(some))
        guns = all_guns.take(some, axis=2)
        struck = self._struck.take(some, axis=2)
        joining = (struck == struck[:, lead, None]) & (guns[:, lead, None] > 0) & self._combines[some]
        joining[:, lead] = True
        guns *= joining
        massed = np.minimum(np.rint(guns.sum(axis=1)), len(armoury.rung_of) - 1).astype(np.intp)

        cell = self._cells(weapon, playouts, struck[:, lead], massed, difficulty[:, lead].take(some, axis=1))
        present = state.fate.take(self._enemies[:, None] * len(state) + playouts) == PRESENT
        worth = armoury.worth.take(cell) * ((massed > 0) & present)
        target = (worth * self._cast.stake[self._enemies]).argmax(axis=0)

        choosy = team.one_battery and weapon is not team.weapons[-1]
        firing = worth[target, each] > (_WORTH_A_ROUND if choosy else _WORTH_FIRING)
        all_guns[:, lead, some[~firing]] = 0
        target = target[firing]
        each = each[firing]
        self._spend(weapon, all_guns, some[each], target, guns[target, :, each].T)
        key = (int(team.ships[lead]), weapon.place, volley)
        ionized = state.ion_new[team.ships[lead], playouts[each]] + state.ion_old[team.ships[lead], playouts[each]]
        cell = cell[target, each]
        shot = armoury.shot.take(cell)
        hits = self._hits(playouts[each], massed[target, each], armoury.hit.take(cell), key)
        # An ionized ship's damage loses dice, which is as if fewer guns had hit.
        odds = armoury.odds[shot, np.maximum(hits - ionized, hits > 0)]
        result = (self._lots.uniform(playouts[each], Draw.RESULT, *key)[:, None] > odds).sum(axis=1)
        aim = armoury.part[shot], armoury.aim_battery[shot], struck[target, lead, each].astype(np.intp)
        rolled = Hits(playouts[each], self._enemies[target], result, *aim)
        kind = weapon.battery.kind
        suffer(self._cast, state, self._lots, kind, rolled, key, meets_shields(kind, self._cast.rules))

    def _spend(self, weapon: Weapon, all_guns: Floats, some: Whole, target: Whole, fired: Floats) -> None:
        """Mark guns as fired. `fired` is how many guns each ship of the team has put into a volley, as [s, playout]."""
        spent = fired > 0
        if not weapon.in_turrets:
            spent = spent & (self._arc.take(some, axis=2) == self._arc[target, :, some].T)
        keep = np.ones(all_guns.shape, bool)
        keep[:, :, some] = ~spent
        all_guns *= keep
        if weapon.battery.ammo is not None:
            self._state.ammo[self._team.ships[:, None], weapon.place, self._playouts[some]] -= fired
        if self._team.one_battery:
            self._able[:, some] &= fired == 0

    def _hits(self, playouts: Whole, guns: Whole, each: Floats, key: tuple[int, ...]) -> Whole:
        """How many guns hit. It is exact for one gun, and has the right mean and nearly the right spread for more."""
        spread = np.sqrt((guns - 1) * np.maximum(0, each * (1 - each))) * self._lots.normal(playouts, Draw.HITS, *key)
        hits = guns * each + spread + self._lots.uniform(playouts, Draw.ODD_HIT, *key)
        return np.asarray(np.clip(hits, 0, guns).astype(np.intp))
