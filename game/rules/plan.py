"""A shot as it is asked for, and as it is planned. The preview, the odds, the computer and the roll share the plan."""

from typing import Annotated, NamedTuple

from game.rules.damage import Defence, Level
from game.rules.dice import Dice
from game.rules.geometry import Arc
from game.rules.grouped_fire import volley_damage
from game.rules.modifiers import SumTerms
from game.rules.ranges import BatteryPlace, Count, Distance, GunCount, ShipId, Total, Within
from game.rules.relative_speed import RelativeSpeed
from game.rules.rule_set import TABLE
from game.rules.scale import Caps
from game.rules.targeting import Aim
from game.rules.weapons import Band


class Shot(NamedTuple):
    """A volley as a player asks for it."""

    attackers: tuple[ShipId, ...]  # ship ids; several combine their fire (7.3)
    target: ShipId
    battery: str
    guns: GunCount | None = None  # of each ship; None is all that can take the shot, or one where guns cannot group
    aim: Aim = Aim.HULL
    vital: Annotated[int, Within(0, 100)] = 0
    aim_battery: str = ""  # with the aim `weapons`: which battery, and how many of its guns
    aim_guns: GunCount = 1
    gunner: str = ""  # a character of the leading ship, who fires without its other guns


class Lot(NamedTuple):
    """Guns of one ship that roll the same pool."""

    guns: tuple[GunCount, ...]  # their places in the battery
    terms: SumTerms
    pool: Dice


class Attack(NamedTuple):
    """One ship's share of a volley."""

    ship: ShipId
    battery: BatteryPlace  # its place in the ship's class
    arc: Arc
    distance: Distance
    band: Band
    relative_speed: RelativeSpeed | None  # None where section 5 does not apply
    terms: SumTerms  # of the difficulty
    difficulty: Total
    lots: tuple[Lot, ...]  # the best pool first
    available: GunCount  # guns that could take this shot, counting those that must fire singly

    @property
    def guns(self) -> int:
        return sum(len(lot.guns) for lot in self.lots)


class Blow(NamedTuple):
    """All that decides what a volley's hits do. Shots with the same blow share their odds."""

    damage: Dice  # of the first hit
    further_hit_dice: int
    bonus: int  # dice, if the hit penetrates
    defence: Defence
    caps: Caps
    wild_die: bool

    def damage_of(self, hits: int) -> Dice:
        return volley_damage(self.damage, hits, self.further_hit_dice)


class Plan(NamedTuple):
    """A shot that may be taken, with every figure that rolling it needs."""

    shot: Shot
    attacks: tuple[Attack, ...]
    struck_arc: Arc
    caps: Caps
    damage_terms: SumTerms
    damage: Dice  # of the first hit
    bonus: Count  # dice, if the hit penetrates
    defence_terms: SumTerms  # points under 8.1; the hull roll's dice under 8.2
    defence: Defence
    level: Level  # of what is aimed at, before the hit
    guns_named: tuple[GunCount, ...]  # by counter-battery fire
    singly: bool  # these guns cannot group, so each is its own volley
    sample_rolls: bool
    wild_die: bool
    further_hit_dice: Annotated[int, Within(0, 20)] = TABLE.further_hit_dice
    sample_size: Annotated[int, Within(1, 20)] = TABLE.sample_size

    @property
    def sample(self) -> int | None:
        """How many guns of a lot stand for it, if the rules sample (14.3)."""
        return self.sample_size if self.sample_rolls else None

    @property
    def blow(self) -> Blow:
        return Blow(self.damage, self.further_hit_dice, self.bonus, self.defence, self.caps, self.wild_die)

    def damage_of(self, hits: int) -> Dice:
        """The damage roll that so many hits make (7.1)."""
        return volley_damage(self.damage, hits, self.further_hit_dice)

    @property
    def guns(self) -> int:
        return sum(attack.guns for attack in self.attacks)
