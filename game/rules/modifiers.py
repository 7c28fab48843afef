"""A number travels with its reasons: every pool and difficulty is a list of modifiers, each naming its rule."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, NamedTuple

from game.rules.dice import Dice
from game.rules.ranges import Total, Within


class Source(StrEnum):
    """Why a modifier applies. Saves store these tags."""

    GUNNERY = "gunnery"
    PILOTING = "piloting"
    SHIELD_SKILL = "shield-skill"
    REPAIR_SKILL = "repair-skill"
    COMMAND = "command"
    FIRE_CONTROL = "fire-control"
    MANEUVERABILITY = "maneuverability"
    SYSTEM_DAMAGE = "system-damage"
    GUN_DAMAGE = "gun-damage"
    IONIZED = "ionized"
    EVADING = "evading"
    AIM = "aim"
    VITAL = "vital"
    RANGE = "range"
    DODGE = "dodge"
    RELATIVE_SPEED = "relative-speed"
    MISSILE = "missile"
    COVER = "cover"
    WEAPON = "weapon"
    FURTHER_HITS = "further-hits"
    PENETRATION = "penetration"
    HULL = "hull"
    SHIELDS = "shields"
    EFFECT = "effect"
    BOOST = "boost"
    SCALE = "scale"
    STRAIN = "strain"
    WOUNDS = "wounds"
    STATIONS = "stations"
    FORCE_POINT = "force-point"


RULE_OF = {
    Source.GUNNERY: "6.1",
    Source.PILOTING: "4.4",
    Source.SHIELD_SKILL: "4.5",
    Source.REPAIR_SKILL: "11.2",
    Source.COMMAND: "3.1",
    Source.FIRE_CONTROL: "6.1",
    Source.MANEUVERABILITY: "4.4",
    Source.SYSTEM_DAMAGE: "9.5",
    Source.GUN_DAMAGE: "9.6",
    Source.IONIZED: "10.4",
    Source.EVADING: "4.4",
    Source.AIM: "9",
    Source.VITAL: "9.1",
    Source.RANGE: "6.2",
    Source.DODGE: "4.4",
    Source.RELATIVE_SPEED: "5",
    Source.MISSILE: "6.3",
    Source.COVER: "13.1",
    Source.WEAPON: "7.1",
    Source.FURTHER_HITS: "7.1",
    Source.PENETRATION: "9.2",
    Source.HULL: "1.5",
    Source.SHIELDS: "1.5",
    Source.EFFECT: "10.2",
    Source.BOOST: "15.2",
    Source.SCALE: "1.4",
    Source.STRAIN: "16.2",
    Source.WOUNDS: "15.3",
    Source.STATIONS: "15.3",
    Source.FORCE_POINT: "15.5",
}


class Modifier(NamedTuple):
    """One term of a sum. It holds what was really added or taken, so a list always adds up to its total."""

    source: Source
    dice: Annotated[int, Within(-1_000, 250_000)] = 0
    pips: Total = 0  # a plain number, in a difficulty or a defence by points
    detail: str = ""  # the tag of a band, an aim or a case; or a name that a player gave


SumTerms = tuple[Modifier, ...]  # that add up to a pool, a difficulty or a defence


def code_of(terms: Iterable[Modifier]) -> Dice:
    """The die code that the terms add up to."""
    dice = pips = 0
    for term in terms:
        dice += term.dice
        pips += term.pips
    return Dice(dice, pips)


def number_of(terms: Iterable[Modifier]) -> int:
    """The plain number that the terms of a difficulty or a defence add up to."""
    return sum([term.pips for term in terms])


def change(source: Source, before: Dice, after: Dice, detail: str = "") -> SumTerms:
    """The term that takes one code to another, if they differ."""
    return () if before == after else (Modifier(source, after.dice - before.dice, after.pips - before.pips, detail),)


def penalised(terms: SumTerms, source: Source, dice: int, detail: str = "") -> SumTerms:
    """The terms with a penalty that stops at 0D (1.2)."""
    if not dice:
        return terms
    code = code_of(terms)
    return terms + change(source, code, code.less(dice), detail)
