"""A rule set: every number of the two house rules, and every ruling on which a table might differ (section 14).

A battle carries one and its save stores it. The defaults are the `table` set, so a save from before a key existed
plays on as it began. Give a new key the default that changes nothing.
"""

from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from game.rules.dice import SIDES, Dice
from game.rules.ranges import Percent, Within

_Dice = Annotated[int, Within(0, 20)]
_Cap = Annotated[int, Within(1, SIDES)]
_Angle = Annotated[int, Within(0, 180)]
_Share = Annotated[int, Within(0, 100)]  # per cent of a ship's stake
_Quarters = Annotated[int, Within(0, 4)]
_ByLevel = tuple[_Dice, _Dice, _Dice]  # for light, heavy and severe damage


class DamageRule(StrEnum):
    POINTS = "points"
    BOOK = "book"


class ScaleRule(StrEnum):
    """How capital ships and starfighters fight each other (1.4)."""

    CAPS = "caps"
    DICE = "dice"


class SpeedAdds(StrEnum):
    """What a case of relative speed adds to a shot's difficulty (section 5)."""

    NOTHING = "nothing"
    DIFFERENCE = "difference"
    TARGET = "target"
    ATTACKER = "attacker"
    SUM = "sum"


class ChartRow(NamedTuple):
    """A row of the targeting chart (section 9). All three are numbers of dice."""

    penalty: _Dice = 0  # to hit
    bonus: _Dice = 0  # to damage, if the hit penetrates
    damage_penalty: _Dice = 0


class SavedSet(NamedTuple):
    """The id and the name of a set in a player's folder."""

    id: str
    name: str


class RuleSet(NamedTuple):
    """The rules in force. Every field but the first two is a key that a map or a player may set."""

    set: str = "table"  # the bundled set that this one starts from, perhaps by way of a player's own
    saved_as: SavedSet | None = None  # the player's own set that it was made from. No rule depends on it

    # Capital combat (sections 1.5, 7 and 8)
    damage: DamageRule = DamageRule.POINTS
    points_a_die: Annotated[int, Within(1, 100)] = 10
    points_a_pip: Annotated[int, Within(0, 100)] = 3
    shield_limit: Annotated[int, Within(0, 10_000)] = 20  # the most points that shields take from one volley
    hull_bands: tuple[Percent, Percent, Percent, Percent] = (10, 30, 45, 60)  # the tops of ionized to severe
    further_hit_dice: _Dice = 1
    group_against_starfighters: bool = True
    ion_ignores_shields: bool = True
    small_shield_losses_return: bool = False
    sample_rolls: bool = False
    sample_size: Annotated[int, Within(1, 20)] = 5

    # Relative speed (section 5)
    relative_speed: bool = True
    same_direction_angle: _Angle = 45
    approaching_angle: _Angle = 135
    same_direction_adds: SpeedAdds = SpeedAdds.DIFFERENCE
    crossing_adds: SpeedAdds = SpeedAdds.TARGET
    approaching_adds: SpeedAdds = SpeedAdds.SUM

    # The targeting chart (section 9)
    targeting_chart: bool = True
    aim_engines: ChartRow = ChartRow(2)
    aim_maneuver: ChartRow = ChartRow(3, bonus=1)
    aim_fire_control: ChartRow = ChartRow(4, bonus=2)
    aim_beams: ChartRow = ChartRow(3)
    aim_missiles: ChartRow = ChartRow(2, damage_penalty=1)
    aim_command: ChartRow = ChartRow(4)
    vital_penalty: Annotated[int, Within(1, 20)] = 2
    vital_hull_dice: Annotated[int, Within(1, 20)] = 1
    vital_needs_system: bool = False
    engines_loss: tuple[_Quarters, _Quarters, _Quarters] = (1, 2, 3)
    maneuver_loss: _ByLevel = (1, 2, 3)
    fire_control_loss: _ByLevel = (1, 2, 3)
    command_loss: _ByLevel = (1, 2, 3)
    damage_a_gun_point: Annotated[int, Within(1, 100)] = 1  # of counter-battery fire

    # The base game, and our rulings on it
    scale: ScaleRule = ScaleRule.CAPS
    scale_dice: _Dice = 6
    cap_to_hit: _Cap = 3  # of a capital weapon at a starfighter
    cap_hull: _Cap = 3
    cap_dodge: _Cap = 2  # of a starfighter weapon at a capital ship
    cap_damage: _Cap = 3
    wild_die: bool = False
    freeze_at: Annotated[int, Within(1, 100)] = 3
    tractor_limit: bool = False
    capture_range: Annotated[int, Within(1, 100)] = 3
    jump_rounds: Annotated[int, Within(1, 1_000)] = 6
    cover: Annotated[int, Within(0, 100)] = 5

    # The match (section 16)
    orders_together: bool = False
    strain_limit: _Dice = 0  # 0 is no strain
    clearance: Annotated[int, Within(0, 20)] = 0
    least_speed: Annotated[int, Within(0, 100)] = 0  # per cent of top speed
    running_score: bool = False
    condition_scores: tuple[_Share, _Share, _Share] = (10, 25, 50)  # light, heavy, severe
    system_scores: tuple[_Share, _Share, _Share, _Share] = (5, 10, 15, 20)  # light to destroyed
    guns_score: _Share = 50  # with every gun out
    comeback: Annotated[int, Within(0, 10_000)] = 500  # what a side that is behind is allowed for harm yet to be done
    strike_range: Annotated[int, Within(0, 1_000)] = 0  # 0 is no striking
    tractor_needs_damage: bool = False
    prize_score: Annotated[int, Within(100, 1_000)] = 200
    hulks_strike: bool = True  # ships that are heavily damaged or worse
    least_chance: Annotated[int, Within(0, 100)] = 0  # per cent, that a volley does anything
    flak_limit: bool = False

    # Carriers, gravity wells and hasty jumps (section 17)
    launch_rate: Annotated[int, Within(1, 1_000)] = 6  # starfighters a round, for each carrier
    recovery_range: Annotated[int, Within(1, 100)] = 5
    well_radius: Annotated[int, Within(0, 1_000)] = 48  # 0 is no gravity wells
    astrogation: Annotated[int, Within(0, 100)] = 0  # the difficulty of the route out; 0 is no hasty jumps

    def points(self, code: Dice) -> int:
        """What a hull or shield code is worth (1.5)."""
        return code.dice * self.points_a_die + code.pips * self.points_a_pip

    def hull_value(self, hull: Dice) -> int:
        """A hull's points. Percentages are taken of it, so it is never 0."""
        return max(1, self.points(hull))

    def dice_from_points(self, points: int) -> Dice:
        """The code that shield points roll as (1.5)."""
        dice, rest = divmod(points, self.points_a_die)
        pips = rest // self.points_a_pip if self.points_a_pip else 0
        return Dice(dice, min(2, pips))

    @property
    def id(self) -> str:
        """The id of the set that it was made from, as a map or a command gives it."""
        return self.saved_as.id if self.saved_as else self.set

    @property
    def name(self) -> str:
        """The name of the set that it was made from."""
        return self.saved_as.name if self.saved_as else self.set.capitalize()

    def by_key(self) -> dict[str, Any]:
        """The value of every key."""
        return {key: getattr(self, key) for key in KEYS}

    def changes_from(self, other: "RuleSet") -> dict[str, Any]:
        """The keys in which it differs from other rules."""
        return {key: value for key, value in self.by_key().items() if value != getattr(other, key)}

    def changes(self) -> dict[str, Any]:
        """The keys in which it differs from the bundled set that it starts from."""
        return self.changes_from(NAMED_SETS[self.set])

    def contradiction(self) -> tuple[str, str] | None:
        """A key whose value is in its range but still makes no sense, and a sentence on how to mend it."""
        if self.set not in NAMED_SETS:
            return "set", f"there is no such rule set. Use one of {', '.join(NAMED_SETS)}."
        if any(lower >= higher for lower, higher in pairwise(self.hull_bands)):
            return "hull_bands", "each band must end above the one before. Write it like [10, 30, 45, 60]."
        if self.same_direction_angle >= self.approaching_angle:
            angles = (
                f"same_direction_angle is {self.same_direction_angle} and approaching_angle is {self.approaching_angle}"
            )
            key = "approaching_angle" if "same_direction_angle" not in self.changes() else "same_direction_angle"
            return key, f"{angles}. Make the first the smaller."
        for key in (
            "engines_loss",
            "maneuver_loss",
            "fire_control_loss",
            "command_loss",
            "condition_scores",
            "system_scores",
        ):
            if any(lighter > worse for lighter, worse in pairwise(getattr(self, key))):
                return key, "worse damage cannot count for less. Put the numbers in rising order."
        return None


KEYS = tuple(field for field in RuleSet._fields if field not in ("set", "saved_as"))

TABLE = RuleSet()
BOOK = RuleSet("book", damage=DamageRule.BOOK, relative_speed=False, targeting_chart=False, freeze_at=1)
MATCH = RuleSet(
    "match",
    vital_needs_system=True,
    tractor_limit=True,
    orders_together=True,
    strain_limit=5,
    clearance=2,
    least_speed=33,
    running_score=True,
    strike_range=15,
    tractor_needs_damage=True,
    hulks_strike=False,
    least_chance=20,
    flak_limit=True,
)
NAMED_SETS = {rules.set: rules for rules in (MATCH, TABLE, BOOK)}
