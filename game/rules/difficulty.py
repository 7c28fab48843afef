"""What a gun must roll to hit (6.3)."""

from game.rules.modifiers import Modifier, Source, Terms
from game.rules.movement import Stance
from game.rules.relative_speed import RelativeSpeed
from game.rules.terrain import COVER
from game.rules.weapons import RANGE_NUMBER, Band, Kind, missile_modifier


def difficulty_of(
    kind: Kind,
    band: Band,
    stance: Stance,
    dodge: int | None,
    speed: RelativeSpeed | None,
    target_speed: int,
    covered: bool,
) -> Terms:
    """`stance` is the target's, and `dodge` its roll after the weapon's cap, if it has one."""
    number = RANGE_NUMBER[band]
    terms = [Modifier(Source.RANGE, 0, number, band)]
    if dodge is not None:
        terms.append(Modifier(Source.DODGE, 0, max(0, dodge - number) if stance is Stance.EVASIVE else dodge, stance))
    if speed:
        terms.append(Modifier(Source.RELATIVE_SPEED, 0, speed.modifier, speed.motion))
    if kind is Kind.MISSILE and (added := missile_modifier(target_speed)):
        terms.append(Modifier(Source.MISSILE, 0, added))
    if covered:
        terms.append(Modifier(Source.COVER, 0, COVER))
    return tuple(terms)
