"""What a gun must roll to hit (6.3)."""

from functools import lru_cache

from game.rules.modifiers import Modifier, Source, SumTerms
from game.rules.movement import Stance
from game.rules.relative_speed import RelativeSpeed
from game.rules.weapons import RANGE_NUMBER, Band, Kind, missile_modifier


@lru_cache(maxsize=1024)
def difficulty_of(
    kind: Kind,
    band: Band,
    stance: Stance,
    dodge: int | None,
    speed: RelativeSpeed | None,
    target_speed: int,
    cover: int,
) -> SumTerms:
    """The terms of a shot's difficulty. `stance` is the target's, and `dodge` its roll against this weapon, if any."""
    number = RANGE_NUMBER[band]
    terms = [Modifier(Source.RANGE, 0, number, band)]
    if dodge is not None:
        # An evasive ship's dodge replaces the range number if it is higher; a full-evasive ship's is added to it.
        added = max(0, dodge - number) if stance is Stance.EVASIVE else dodge
        terms.append(Modifier(Source.DODGE, 0, added, stance))
    if speed:
        terms.append(Modifier(Source.RELATIVE_SPEED, 0, speed.modifier, speed.motion))
    if kind is Kind.MISSILE and (added := missile_modifier(target_speed)):
        terms.append(Modifier(Source.MISSILE, 0, added))
    if cover:
        terms.append(Modifier(Source.COVER, 0, cover))
    return tuple(terms)
