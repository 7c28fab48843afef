"""Record sheets for the table: each ship's points worked out, and boxes to tick."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.battle.components import Ionization
from game.battle.planning import plan_defence
from game.battle.ship import Ship, ship_from
from game.battle.skills import piloting_terms
from game.content.specs import Mount, ShipClass, fresh_ship
from game.explain import words
from game.explain.bands import scale_bands, spans
from game.explain.reports.page import Portrait, filled_page
from game.rules import movement
from game.rules.damage import BAND_OUTCOMES, Defence, Level, Outcome
from game.rules.dice import Dice
from game.rules.effects import results_to_freeze
from game.rules.geometry import ARCS, Arc
from game.rules.modifiers import code_of
from game.rules.movement import MOVES, Stance
from game.rules.odds import outcome_bands
from game.rules.plan import Shot
from game.rules.rule_set import RuleSet
from game.rules.scoring import CRIPPLING_QUARTERS, DESTROYED_SCORE, FLED_SCORE, MOST_WHILE_AFLOAT
from game.rules.shields import Split, split_difficulty, spread
from game.rules.ship_damage import Damage, Drive
from game.rules.strain import STRAIN_BY_STANCE, STRAIN_OF_REST
from game.rules.targeting import SYSTEMS
from game.rules.weapons import RANGE_NUMBER, Kind

_MOST_SHIELD_ROWS = 6


class DamageTable(NamedTuple):
    """What a beam or a missile of the ship's own scale must roll, for some amounts of shields in the struck arc."""

    outcomes: tuple[Outcome, ...]
    rows: list[tuple[int, Defence, list[str]]]  # the shield points, the defence, and the scores of each outcome
    by_points: bool
    bands: list[str]  # of the percentage or the margin


class RecordSheet(NamedTuple):
    """One ship's record sheet, with the figures that its template cannot work out."""

    ship: Ship
    stake: int | None  # None outside a battle

    @property
    def turn_limit(self) -> int:
        return movement.turn_limit(self.ship.ship_class.maneuverability, self.ship.ship_class.scale, Stance.STEADY)

    @property
    def dodge(self) -> Dice:
        """Its full dodge, before any damage, which the sheet's boxes record."""
        return code_of(piloting_terms(self.ship._replace(damage=Damage(), ionization=Ionization())))

    @property
    def speed_change(self) -> int:
        spec = self.ship.ship_class
        return movement.speeds_allowed(0, spec.space, spec.space, spec.scale)[-1]

    @property
    def top_speeds(self) -> list[int]:
        """Its top speed after one Move is lost, two, and so on."""
        return [movement.top_speed(self.ship.ship_class.space, lost + 1) for lost in range(MOVES)]

    @property
    def freezes_at(self) -> int:
        return results_to_freeze(self.ship.ship_class.maneuverability, self.ship.rules.freeze_at)

    @property
    def shares(self) -> list[tuple[str, str]]:
        """Each kind of harm, with the share of the ship's stake that it scores (16.4)."""
        rules = self.ship.rules
        percents = {
            "Ship, light to severe": rules.condition_scores,
            "each system": rules.system_scores,
            "all guns": (rules.guns_score,),
            "at most": (MOST_WHILE_AFLOAT,),
            "fled": (FLED_SCORE,),
            "destroyed": (DESTROYED_SCORE,),
            "captured": (rules.prize_score,),
        }
        return [(harm, "/".join(map(str, each)) + "%") for harm, each in percents.items()]

    def _defence(self, shields: int) -> Defence:
        ship = self.ship._replace(shields=self.ship.shields._replace(split=Split(shields)), ionization=Ionization())
        _, defence = plan_defence(ship, Arc.FRONT, Kind.BEAM, ship.ship_class.scale, Shot((), ship.id, ""))
        return defence

    @property
    def damage_table(self) -> DamageTable:
        most = self.ship.shields.limit
        a_die = self.ship.rules.points_a_die
        step = a_die * max(1, math.ceil(most / a_die / (_MOST_SHIELD_ROWS - 1)))
        outcomes = (Outcome.SHIELDS, *BAND_OUTCOMES)
        rows = []
        for shields in dict.fromkeys([*range(0, most, step), most]):
            defence = self._defence(shields)
            starts, reached = zip(*outcome_bands(defence), strict=True)
            needed = dict(zip(reached, spans(starts), strict=True))
            rows.append((shields, defence, [needed.get(outcome, words.DASH) for outcome in outcomes]))
        bare = self._defence(0)
        return DamageTable(outcomes, rows, bare.hull_roll is None, [band.span for band in scale_bands(bare)])

    def mounts(self, place: int) -> list[tuple[Mount, tuple[int, ...]]]:
        """A battery's guns by where they bear, with the damage points of each."""
        battery, guns = self.ship.batteries[place]
        damage = guns.damage
        found = []
        for mount in battery.mounts:
            found.append((mount, damage[: mount.guns]))
            damage = damage[mount.guns :]
        return found


def _nameless(ship_class: ShipClass, rules: RuleSet) -> Ship:
    return ship_from(fresh_ship(ship_class, "", (0, 0), 0, rules), 0, 0, rules)


def _without_boosts(ship: Ship) -> Ship:
    """The ship without the modifiers and Force Points of the moment, which a printed sheet would outlast."""
    return ship._replace(crew=ship.crew._replace(boosts=(), spent_force=frozenset()))


def record_sheets(
    ships: Sequence[Ship | ShipClass], title: str, rules: RuleSet, portrait: Portrait, stakes: Sequence[int] = ()
) -> str:
    """A page of HTML for each ship, ticked as it stands. A class has a blank sheet, with a line for a name.

    `stakes` are those of a battle's ships, by id.
    """
    afloat = [ship if isinstance(ship, Ship) else _nameless(ship, rules) for ship in ships]
    sheets = [RecordSheet(_without_boosts(ship), stakes[ship.id] if stakes else None) for ship in afloat]
    return filled_page(
        "sheets.html",
        afloat,
        portrait,
        title=title,
        sheets=sheets,
        rules=rules,
        arcs=ARCS,
        systems=SYSTEMS,
        levels=list(Level)[1:],
        drives=Drive,
        strain_changes={words.STANCES[stance].lower(): change for stance, change in STRAIN_BY_STANCE.items()},
        strain_of_rest=STRAIN_OF_REST,
        crippling_quarters=CRIPPLING_QUARTERS,
        range_numbers=list(RANGE_NUMBER.values()),
        split_difficulties=[split_difficulty(spread(len(ARCS), ARCS[: last + 1])) for last in range(len(ARCS))],
    )
