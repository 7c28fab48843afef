"""All about a battle's ships that stays the same through a playout."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.coach.playouts.armoury import Armoury, armoury_of
from game.ai.coach.playouts.reckoning import Reckoning
from game.battle.attack import GunCrew, range_against
from game.battle.components import Arcs, Fate, Guns, Helm, Holds, Ionization, Presence, Strain, Toll
from game.battle.score import ground_in_play, may_strike, stakes
from game.battle.ship import Ship
from game.battle.skills import can_repair, command_terms, dodge_terms, mean_dodge, repair_terms, shield_terms
from game.battle.snapshot import BOTH_SIDES, Snapshot, Turn, groups_on_map
from game.content.specs import Battery, Goal
from game.rules import movement
from game.rules.damage import Level
from game.rules.distributions import chance
from game.rules.effects import results_to_freeze
from game.rules.geometry import ARCS
from game.rules.modifiers import code_of
from game.rules.movement import MOVES, Stance
from game.rules.repairs import JobKind, repair_difficulty
from game.rules.rolls import Purpose
from game.rules.scale import other_scale
from game.rules.shields import Split, split_difficulty
from game.rules.ship_damage import Damage
from game.rules.weapons import RANGE_NUMBER, Band, Kind, missile_modifier
from game.tactics.charges import needs_a_lift
from game.tactics.gauges import shooter_of
from game.tactics.gun_crews import crews_of
from game.tactics.poses import Whole
from game.tactics.stakes import Stakes

# No more like ships than this combine their fire, and each fires only its best few batteries.
_TEAM = 5
_BATTERIES = 3
# A battery is left out if it can never take this share of any enemy.
_USEFUL = 0.01
# The difficulty at which batteries and targets are compared.
_USUAL_DIFFICULTY = RANGE_NUMBER[Band.MEDIUM]
# A broadside is turned to the enemy if the bow has less than this share of its guns.
_BOW_ENOUGH = 0.8
# A battery is taken to be in turrets if its guns bear on more arcs than this, on average.
_TURRET_ARCS = 1.5
# A damage effect falls on one of so many pairs of a battery and an arc, spread evenly over a ship's.
_GUN_LOTS = 12


class Weapon(NamedTuple):
    """One battery of a team."""

    place: int
    battery: Battery
    armoury: Armoury
    in_turrets: bool  # the guns that it fires into one arc are lost to the others
    usual_worth: NDArray[np.float32]  # against each enemy, in points
    reach: NDArray[np.float32]  # against each enemy


class Team(NamedTuple):
    """Like ships of one group, which combine their fire."""

    ships: Whole
    side: int
    group: int
    columns: Whole  # each enemy's place in its armouries
    weapons: list[Weapon]
    one_battery: bool


def _stays_out(ship: Ship) -> bool:
    """Whether a ship is a reserve, which only a referee could bring in."""
    return ship.presence.fate is Fate.RESERVE and not ship.awaited and ship.berth.carrier is None


def cast_key(snapshot: Snapshot) -> Hashable:
    """All that a snapshot's cast depends on, so that snapshots with equal keys can share one."""
    ships = tuple(
        (ship.identity, ship.crew.skills, ship.crew.stations, _stays_out(ship), ship.arrival, ship.berth)
        for ship in snapshot.ships
    )
    return snapshot.rules, id(snapshot.map), ships


def _as_new(ship: Ship) -> Ship:
    guns = tuple(Guns((0,) * len(battery.gun_arcs), None) for battery in ship.ship_class.batteries)
    return ship._replace(
        crew=ship.crew._replace(boosts=()),
        helm=Helm(),
        arcs=Arcs(guns),
        damage=Damage(),
        ionization=Ionization(),
        holds=Holds(),
        strain=Strain(),
        toll=Toll(),
        presence=ship.presence if _stays_out(ship) else Presence(),
    )


def _other_scale_dodge(ship: Ship) -> float:
    """A ship's dodge against weapons of the other scale, as a share of its usual one."""
    scale = ship.ship_class.scale
    return mean_dodge(ship, other_scale(scale)) / max(1, mean_dodge(ship, scale))


def _repair_chances(ship: Ship) -> list[float]:
    """The chance of mending a system at each level. The smallest job of any kind is as hard as a light one."""
    if not can_repair(ship):
        return [0] * len(Level)
    pool = code_of(repair_terms(ship))
    mendable = (Level.LIGHT, Level.HEAVY, Level.SEVERE)
    return [0, *(chance(pool, repair_difficulty(JobKind.SYSTEM, level)) for level in mendable), 0]


class Cast:
    """What playouts need to know of a battle's ships, as arrays.

    Figures are as [s, 1] unless their comments say otherwise, and are those of the ships when undamaged.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        new = snapshot._replace(turn=Turn(), ships=tuple(map(_as_new, snapshot.ships)))
        self.map = new.map
        self.rules = new.rules
        self.ships = new.ships
        self.grounds = ground_in_play(new.map, new.rules)
        self.sides = [np.array([ship.id for ship in new.ships if ship.side == side], np.intp) for side in BOTH_SIDES]
        self.batteries = max(1, *(len(ship.ship_class.batteries) for ship in new.ships))
        self.sign = self._each(lambda ship: 1 - 2 * ship.side)  # of a point for its side, in the first side's lead
        self.stake = np.array(stakes(new), np.float32)[:, None]
        self.capital = self._each(lambda ship: ship.capital, bool)
        self.hull = self._each(lambda ship: ship.hull_value)
        self.strikes = self._each(lambda ship: may_strike(new, ship), bool)
        self.due = self._each(lambda ship: ship.arrival.round or math.inf)
        self.carriers = {ship.id: ship.berth.carrier for ship in new.ships if ship.berth.carrier is not None}
        self.reckoning = Reckoning(new.ships, new.rules)
        self._read_objectives()
        self._read_lifts(new)
        self._read_helms()
        self._read_crews()
        self._read_guns()
        self._form_teams(new)

    def _each(self, figure: Callable[[Ship], Any], kind: type = np.float32) -> NDArray[Any]:
        return np.array([figure(ship) for ship in self.ships], kind)[:, None]

    def _rows(self, figures: Callable[[Ship], Sequence[float]]) -> NDArray[np.float32]:
        return np.array([figures(ship) for ship in self.ships], np.float32)

    def _read_objectives(self) -> None:
        self.objectives = [side.objective for side in self.map.sides]
        self.named = [
            np.array([ship.id for ship in self.ships if objective and ship.name in objective.ships], np.intp)
            for objective in self.objectives
        ]
        self.must_escape = self._each(lambda ship: self._goal_for(ship, ship.side) is Goal.ESCAPE, bool)
        self.must_survive = self._each(lambda ship: self._goal_for(ship, ship.side) is Goal.SURVIVE, bool)
        self.wanted_whole = self._each(lambda ship: self._goal_for(ship, 1 - ship.side) is Goal.CAPTURE, bool)
        self.hunted = self._each(lambda ship: any(ship.id in named for named in self.named), bool)

    def _read_lifts(self, new: Snapshot) -> None:
        """The carrier of each ship that can escape only in a hangar. It must escape too."""
        self.lifts: dict[int, int] = {}
        for ship in new.ships:
            carriers = [each.id for each in new.fleet(ship.side) if each.ship_class.hangar]
            if carriers and needs_a_lift(new, ship):
                self.lifts[ship.id] = self.carriers.get(ship.id, carriers[0])
                self.must_escape[self.lifts[ship.id]] = True

    def _goal_for(self, ship: Ship, side: int) -> Goal | None:
        objective = self.objectives[side]
        return objective.goal if objective and ship.id in self.named[side] else None

    def _read_helms(self) -> None:
        most_dice = max(ship.maneuverability.dice for ship in self.ships)
        # As [s, quarters lost], and as [s, dice lost].
        self.top_speeds = self._rows(
            lambda ship: [movement.top_speed(ship.ship_class.space, lost) for lost in range(MOVES + 1)]
        )
        self.turn_limits = self._rows(
            lambda ship: [
                movement.turn_limit(ship.maneuverability.less(lost), ship.ship_class.scale, Stance.STEADY)
                for lost in range(most_dice + 2)
            ]
        )
        self.speed_change = self._each(lambda ship: movement.speed_change(ship.ship_class.space, ship.ship_class.scale))
        self.maneuver_dice = self._each(lambda ship: ship.maneuverability.dice)
        self.freeze_at = self._each(lambda ship: results_to_freeze(ship.maneuverability, self.rules.freeze_at))
        self.listed_shields = self._each(lambda ship: max(1, self.rules.points(ship.ship_class.shields)))

    def _read_crews(self) -> None:
        self.dodge_dice = self._each(lambda ship: code_of(dodge_terms(ship)).dice)
        self.dodge_pips = self._each(lambda ship: code_of(dodge_terms(ship)).pips)
        self.other_scale_dodge = self._each(_other_scale_dodge)
        one_arc = split_difficulty(Split(1))
        self.shields_obey = self._each(lambda ship: chance(code_of(shield_terms(ship, Purpose.SHIELDS)), one_arc))
        self.repair_chances = self._rows(_repair_chances)  # as [s, level]

    def _read_guns(self) -> None:
        self.battery_guns = np.zeros((len(self.ships), self.batteries), np.float32)  # as [s, b]
        # The share of the guns in one arc that also bear on another, as [s, b, a, a].
        self.also_bear = np.zeros((len(self.ships), self.batteries, len(ARCS), len(ARCS)), np.float32)
        # The pairs of a battery and an arc that a damage effect may fall on, as [s, lot, 2].
        self.gun_lots = np.zeros((len(self.ships), _GUN_LOTS, 2), np.intp)
        for ship in self.ships:
            lots = []
            for place, battery in enumerate(ship.ship_class.batteries):
                self.battery_guns[ship.id, place] = len(battery.gun_arcs)
                bearing = [set(battery.bearing[arc]) for arc in ARCS]
                shared = [[len(one & other) / max(1, len(one)) for other in bearing] for one in bearing]
                self.also_bear[ship.id, place] = shared
                lots += [(place, arc) for arc, guns in enumerate(bearing) if guns]
            if lots:
                self.gun_lots[ship.id] = [lots[lot * len(lots) // _GUN_LOTS] for lot in range(_GUN_LOTS)]

    def _form_teams(self, new: Snapshot) -> None:
        self.groups = [group.ships for group in groups_on_map(new.ships)]
        commands = [
            max((code_of(command_terms(self.ships[each])) for each in ships), key=lambda code: code.mean)
            for ships in self.groups
        ]
        self.command_dice, self.command_pips = np.array(commands, np.float32).reshape(-1, 2).T[:, :, None]
        self.teams: list[Team] = []
        self.appeal = np.zeros((len(self.ships), len(self.ships)), np.float32)  # a round's harm, as [s, t]
        self.standoff = self._each(lambda _: 1)
        self.broadside = self._each(lambda _: False, bool)
        judge = Stakes(new)
        for group, members in enumerate(self.groups):
            alike: dict[Hashable, list[Ship]] = {}
            for ship in (self.ships[each] for each in members):
                alike.setdefault((ship.ship_class, ship.crew), []).append(ship)
            for ships in alike.values():
                for part in np.array_split([ship.id for ship in ships], math.ceil(len(ships) / _TEAM)):
                    self._add_team(judge, part, group)

    def _add_team(self, judge: Stakes, ids: Whole, group: int) -> None:
        """Make a team of these like ships, with their best few batteries, unless none could harm an enemy."""
        ship = self.ships[ids[0]]
        enemies = self.sides[1 - ship.side]
        if not len(enemies):
            return
        targets = [judge.target(self.ships[enemy]) for enemy in enemies]
        distinct = tuple(dict.fromkeys(targets))
        columns = np.array([distinct.index(target) for target in targets])
        weapons = []
        for place, battery in enumerate(ship.ship_class.batteries):
            by_arc = [len(battery.bearing[arc]) for arc in ARCS]
            most = max(by_arc)
            crews = crews_of(ship, place, ARCS[by_arc.index(most)]) or ((GunCrew(), 1),)
            rungs = {*by_arc, most // 2, *(most * ships for ships in range(1, len(ids) + 1))} - {0}
            armoury = armoury_of(shooter_of(ship, Stance.STEADY), place, crews, tuple(sorted(rungs)), distinct)
            if armoury.worth.max() >= _USEFUL:
                difficulty = np.full(len(enemies), _USUAL_DIFFICULTY)
                if battery.kind is Kind.MISSILE:
                    difficulty += [missile_modifier(self.ships[enemy].top_speed // 2) for enemy in enemies]
                # That is at a sound ship with half of its shields, and with the whole team's guns.
                usual = armoury.worth[columns, 0, 1, -1, difficulty] * self.stake[enemies, 0] / len(ids)
                reach = [range_against(battery, self.ships[enemy].ship_class, self.rules).long for enemy in enemies]
                in_turrets = sum(by_arc) > _TURRET_ARCS * len(battery.gun_arcs)
                weapons.append(Weapon(place, battery, armoury, in_turrets, usual, np.array(reach, np.float32)))
        weapons = sorted(weapons, key=lambda weapon: -float(weapon.usual_worth.sum()))[:_BATTERIES]
        if not weapons:
            return
        best = weapons[0].battery
        bow, left, right, _ = (len(best.bearing[arc]) for arc in ARCS)
        self.appeal[ids[:, None], enemies] = sum(weapon.usual_worth for weapon in weapons)
        self.standoff[ids] = best.range.short
        self.broadside[ids] = bow < _BOW_ENOUGH * max(left, right)
        one_battery = ship.fires_one_battery
        if not one_battery:
            # A tractor beam or ion fire opens the way for the rest.
            weapons.sort(key=lambda weapon: (weapon.battery.kind is not Kind.TRACTOR, weapon.battery.kind != Kind.ION))
        self.teams.append(Team(ids, ship.side, group, columns, weapons, one_battery))
