"""The two scales, and what lies between them: die caps, or extra dice (1.4)."""

from enum import StrEnum
from typing import NamedTuple

from game.rules.dice import SIDES
from game.rules.modifiers import Modifier, Source, SumTerms
from game.rules.ranges import Face
from game.rules.rule_set import RuleSet, ScaleRule


class Scale(StrEnum):
    CAPITAL = "capital"
    STARFIGHTER = "starfighter"


class Caps(NamedTuple):
    """The most that one die counts for, in each roll of a shot."""

    to_hit: Face = SIDES
    dodge: Face = SIDES
    damage: Face = SIDES
    hull: Face = SIDES


class ScaleDice(NamedTuple):
    """The dice that scale adds to each roll of a shot."""

    to_hit: int = 0
    dodge: int = 0
    damage: int = 0
    hull: int = 0


_UNCAPPED = Caps()
_NO_SCALE_DICE = ScaleDice()


def other_scale(scale: Scale) -> Scale:
    return Scale.STARFIGHTER if scale is Scale.CAPITAL else Scale.CAPITAL


def caps(weapon: Scale, target: Scale, rules: RuleSet) -> Caps:
    """The die caps on a shot by a weapon of one scale at a target of another."""
    if weapon is target or rules.scale is not ScaleRule.CAPS:
        return _UNCAPPED
    if weapon is Scale.CAPITAL:
        return Caps(to_hit=rules.cap_to_hit, hull=rules.cap_hull)
    return Caps(dodge=rules.cap_dodge, damage=rules.cap_damage)


def scale_dice(weapon: Scale, target: Scale, rules: RuleSet) -> ScaleDice:
    """The extra dice in a shot between scales, under rules that give dice and not caps."""
    if weapon is target or rules.scale is not ScaleRule.DICE:
        return _NO_SCALE_DICE
    if weapon is Scale.CAPITAL:
        return ScaleDice(dodge=rules.scale_dice, damage=rules.scale_dice)
    return ScaleDice(to_hit=rules.scale_dice, hull=rules.scale_dice)


def scale_term(dice: int) -> SumTerms:
    """The term for these scale dice, if there are any."""
    return (Modifier(Source.SCALE, dice),) if dice else ()
