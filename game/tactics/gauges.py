"""The worth of a battery's best aim at every difficulty at once: the quick way to weigh shots.

Its pools, defences and refusals are the shot model's own, and a test holds its figures equal to `plan_shot`'s.
Every cache is keyed by all that its answer depends on, so what is remembered never changes a decision.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.battle.attack import GunCrew, pool_terms
from game.battle.components import Crew, Helm, Ionization, Shields
from game.battle.long_shots import least_chance_against
from game.battle.orders import refusal
from game.battle.planning import aimed_at, cannot_group, check_attacker, damage_terms, every_aim, plan_defence
from game.battle.ship import Ship, ship_from
from game.content.specs import Role, ShipClass, Station, fresh_ship
from game.rules.damage import Defence, Level
from game.rules.dice import Dice
from game.rules.geometry import Arc
from game.rules.modifiers import code_of
from game.rules.movement import Stance
from game.rules.odds import hit_odds
from game.rules.plan import Blow, Plan, Shot
from game.rules.rule_set import ChartRow, RuleSet
from game.rules.scale import Scale, caps
from game.rules.shields import Split
from game.rules.ship_damage import Damage
from game.rules.targeting import Aim
from game.rules.weapons import GUN_INOPERABLE, Kind
from game.tactics.dice_tables import (
    DIFFICULTIES,
    Floats,
    hit_chances,
    hits_table,
    results_table,
    room_for,
    without_dust,
)
from game.tactics.gun_crews import Crews, guns_in
from game.tactics.targets import TYPICAL_GUN_POINTS, Target

# Beyond this many, a vital level is not worth weighing.
_MOST_VITAL = 6
# Less than any shot is worth, even one that throws away a prize.
_BELOW_ANY_WORTH = -20


class Shooter(NamedTuple):
    """All about a ship that decides what its guns roll, but for their own damage."""

    ship_class: ShipClass
    rules: RuleSet
    crew: Crew
    fire_control: Level
    command: Level
    ionized: int
    stance: Stance


def shooter_of(ship: Ship, stance: Stance) -> Shooter:
    damage = ship.damage
    return Shooter(
        ship.identity.ship_class, ship.rules, ship.crew, damage.fire_control, damage.command, ship.ionized, stance
    )


@lru_cache(maxsize=256)
def _stand_in(ship_class: ShipClass, rules: RuleSet, side: int) -> Ship:
    """An undamaged ship of a class, for asking the shot model about the class."""
    return ship_from(fresh_ship(ship_class, "", (0, 0), 0, rules), side, side, rules)


@lru_cache(maxsize=8192)
def _defence(
    ship_class: ShipClass, rules: RuleSet, kind: Kind, scale: Scale, shields: int, vital: int, at_guns: bool
) -> Defence:
    target = _stand_in(ship_class, rules, 1)._replace(shields=Shields(Split(shields), shields, 0))
    shot = Shot((), 1, "", aim=Aim.WEAPONS if at_guns else Aim.HULL, vital=vital)
    _, defence = plan_defence(target, Arc.FRONT, kind, scale, shot)
    return defence


class Gunnery:
    """Every aim that one battery of one kind of shooter may take at one class of ship."""

    def __init__(self, shooter: Shooter, place: int, target_class: ShipClass, plain: bool) -> None:
        self._place = place
        self._rules = shooter.rules
        # It is slowed, so that a tractor beam has its aim. Whether the real target is, is for its own rows to say.
        self._target = _stand_in(target_class, shooter.rules, 1)._replace(damage=Damage(moves_lost=1))
        self._ship = _stand_in(shooter.ship_class, shooter.rules, 0)._replace(
            crew=shooter.crew,
            helm=Helm(shooter.stance),
            damage=Damage(fire_control=shooter.fire_control, command=shooter.command),
            ionization=Ionization((1,) * shooter.ionized),
        )
        self.battery = shooter.ship_class.batteries[place]
        self.singly = cannot_group(self._ship, self.battery, self._target) is not None
        self.least_chance = least_chance_against(target_class, shooter.rules)
        self.caps = caps(self.battery.scale, target_class.scale, shooter.rules)
        self._pools: dict[tuple[GunCrew, int], Dice] = {}
        # One aim for each penalty to hit, since aims with the same penalty roll the same pools.
        self._by_penalty: dict[int, tuple[Shot, ChartRow]] = {}
        self._aims = list(self._legal_aims(plain))
        self.shots = [shot for shot, _, _ in self._aims]
        penalties = list(self._by_penalty)
        self._penalty_places = np.array([penalties.index(penalty) for _, _, penalty in self._aims], int)

    def _legal_aims(self, plain: bool) -> Iterator[tuple[Shot, ChartRow, int]]:
        """Each aim and vital level that leaves some gun a die to roll, with its row and its penalty to hit."""
        ship = self._ship
        target = self._target
        hull_shot = Shot((0,), 1, self.battery.name)
        gunners = [each for each in ship.crew.stations if each.role is Role.GUN and each.battery == self.battery.name]
        crews = [GunCrew(), *(GunCrew(0, gunner) for gunner in gunners)]
        for aimed in [hull_shot] if plain else every_aim(hull_shot, target):
            row, _ = aimed_at(aimed, target, Arc.FRONT)
            for vital in range(1 if plain else _MOST_VITAL + 1):
                shot = aimed._replace(vital=vital)
                penalty = row.penalty + vital * self._rules.vital_penalty
                if refusal(check_attacker, ship, target, self.battery, shot) is not None:
                    break
                self._by_penalty.setdefault(penalty, (shot, row))
                if all(self._pool(crew, penalty).dice < 1 for crew in crews):
                    del self._by_penalty[penalty]
                    break
                yield shot, row, penalty

    def _pool(self, crew: GunCrew, penalty: int) -> Dice:
        if (crew, penalty) not in self._pools:
            shot, row = self._by_penalty[penalty]
            self._pools[crew, penalty] = code_of(pool_terms(self._ship, self._place, self._target, shot, row, crew))
        return self._pools[crew, penalty]

    def blows(self, shields: int) -> list[Blow]:
        """Each aim's blow against so many shield points that count."""
        battery, rules, target = self.battery, self._rules, self._target
        blows = []
        for shot, row, _ in self._aims:
            damage = code_of(damage_terms([self._ship], battery, target, shot, row))
            at_guns = shot.aim is Aim.WEAPONS
            defence = _defence(target.ship_class, rules, battery.kind, battery.scale, shields, shot.vital, at_guns)
            blows.append(Blow(damage, rules.further_hit_dice, row.bonus, defence, self.caps, rules.wild_die))
        return blows

    def hit_chances(self, crew: GunCrew) -> Floats:
        """The chance that one gun hits, as [aim, difficulty]."""
        pools = [self._pool(crew, penalty) for penalty in self._by_penalty]
        by_penalty = np.array([hit_chances(pool, self.caps.to_hit, self._rules.wild_die) for pool in pools])
        return np.asarray(by_penalty[self._penalty_places])

    def falls_short(self, chances: Floats) -> NDArray[np.bool_]:
        """Which chances of an effect are under the least that a volley needs."""
        return np.asarray(np.rint(100 * chances.clip(0)) < self.least_chance)

    def by_a_character(self, crews: Crews) -> NDArray[np.bool_]:
        """Whether a named character among these guns can take each aim."""
        named = [crew for crew, _ in crews if crew.gunner]
        able = [any(self._pool(crew, penalty).dice >= 1 for crew in named) for penalty in self._by_penalty]
        return np.asarray(np.array(able, bool)[self._penalty_places])

    def hits(self, crews: Crews) -> Floats:
        """The chance of each number of hits from one volley of these guns, as [aim, difficulty, hits]."""
        rules = self._rules
        sample = rules.sample_size if rules.sample_rolls else None
        tables = []
        for penalty in self._by_penalty:
            # As in a plan, guns that roll the same pool are one lot, but for a character's.
            lots: dict[tuple[Dice, Station | None], int] = {}
            for crew, guns in crews:
                key = (self._pool(crew, penalty), crew.gunner)
                lots[key] = lots.get(key, 0) + guns
            pools = tuple([(guns, pool) for (pool, _), guns in lots.items()])
            tables.append(hits_table(pools, self.caps.to_hit, rules.wild_die, sample))
        return np.asarray(np.array(tables)[self._penalty_places])


gunnery_of = lru_cache(maxsize=2048)(Gunnery)


@lru_cache(maxsize=1024)
def _results(gunnery: Gunnery, shields: int, most_hits: int) -> Floats:
    """The chance of each result, as [aim, hits, column]."""
    return np.array([results_table(blow, most_hits) for blow in gunnery.blows(shields)])


@lru_cache(maxsize=4096)
def _rows(gunnery: Gunnery, target: Target) -> Floats:
    """The worth of each result, as [aim, column, 1]."""
    kind = gunnery.battery.kind
    return np.array([target.row(kind, shot.aim, shot.aim_battery) for shot in gunnery.shots], np.float32)[:, :, None]


def chance_by_aim(gunnery: Gunnery, crews: Crews, shields: int) -> Floats:
    """The chance that these guns do anything, as [aim, difficulty]."""
    if gunnery.singly:
        one_hit = _results(gunnery, shields, room_for(1))[:, 1].sum(axis=1, keepdims=True)
        fails = [(1 - gunnery.hit_chances(crew) * one_hit) ** guns for crew, guns in crews]
        return np.asarray(1 - np.prod(fails, axis=0))
    guns = guns_in(crews)
    by_hits = _results(gunnery, shields, room_for(guns))[:, : guns + 1].sum(axis=2, keepdims=True)
    return np.asarray((gunnery.hits(crews) @ by_hits)[:, :, 0])


def long_shots(gunnery: Gunnery, crews: Crews, chances: Floats) -> NDArray[np.bool_]:
    """Which of these guns' chances are too small for them to fire (16.7), as [aim, difficulty]."""
    return np.asarray(gunnery.falls_short(chances) & ~gunnery.by_a_character(crews)[:, None])


def worth_by_aim(gunnery: Gunnery, crews: Crews, target: Target, shields: int) -> Floats:
    """The harm that these guns can expect to do, in shares of the target's stake, as [aim, difficulty]."""
    rows = _rows(gunnery, target)
    if not gunnery.singly:
        guns = guns_in(crews)
        by_hits = _results(gunnery, shields, room_for(guns))[:, : guns + 1] @ rows
        return (gunnery.hits(crews) @ by_hits)[:, :, 0]
    # A target can suffer the worst only once, so each further volley counts for less.
    one_hit = (_results(gunnery, shields, room_for(1)) @ rows)[:, 1]
    greatest = np.maximum(rows.max(axis=1), 1e-6)
    spared = np.ones((len(rows), DIFFICULTIES))
    for crew, guns in crews:
        spared *= (1 - np.clip(gunnery.hit_chances(crew) * one_hit / greatest, 0, 1).astype(float)) ** guns
    return np.asarray((greatest * (1 - spared)).astype(np.float32))


class Gauge(NamedTuple):
    """At each difficulty: the harm expected of the best aim, and that aim's place among its gunnery's shots."""

    harm: Floats
    aim: NDArray[np.uint16]


_USELESS = Gauge(np.zeros(DIFFICULTIES, np.float32), np.zeros(DIFFICULTIES, np.uint16))


@lru_cache(maxsize=16384)
def gauge(gunnery: Gunnery, crews: Crews, target: Target, shields: int, judged_by: Crews = ()) -> Gauge:
    """The best aim of these guns at each difficulty, and its worth.

    `shields` are the points that count against this weapon. Where every aim is a long shot, it has the likeliest.
    `judged_by` are all the guns that the battery had this round, if they fire singly and some have fired (16.7).
    """
    if not gunnery.shots or not crews:
        return _USELESS
    worths = worth_by_aim(gunnery, crews, target, shields)
    if gunnery.least_chance:
        chances = chance_by_aim(gunnery, judged_by or crews, shields)
        worths = np.where(long_shots(gunnery, judged_by or crews, chances), _BELOW_ANY_WORTH + chances, worths)
    return Gauge(without_dust(np.maximum(0, worths.max(axis=0))), worths.argmax(axis=0).astype(np.uint16))


def plan_results(plan: Plan) -> Floats:
    """The chance that a planned volley gives each column's result."""
    hits = np.array(hit_odds(plan), np.float32)
    return hits @ results_table(plan.blow, room_for(plan.guns))[: len(hits)]


def guns_to_name(plan: Plan, target: Target) -> int:
    """How many guns counter-battery fire should name: as many as its likely points would put out of action."""
    chances = plan_results(plan)[1:].astype(float)
    middling = TYPICAL_GUN_POINTS[int(np.searchsorted(np.cumsum(chances), chances.sum() / 2))]
    plight = target.plight
    battery = plan.shot.aim_battery
    place = plight.ship_class.battery_named(battery)
    assert place is not None
    wanted = len(plight.ship_class.batteries[place].gun_arcs)
    if plight.objective and plight.objective.battery == battery and plight.objective.guns > plight.guns_out[place]:
        wanted = plight.objective.guns
    return max(1, int(min(wanted - plight.guns_out[place], middling / GUN_INOPERABLE)))
