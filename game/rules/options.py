"""The rule options of a battle (section 14). Their defaults are in config.toml."""

from enum import StrEnum
from typing import NamedTuple


class DamageRule(StrEnum):
    POINTS = "points"
    BOOK = "book"


class Options(NamedTuple):
    damage: DamageRule
    relative_speed: bool
    sample_rolls: bool
    wild_die: bool
    freeze_at: int
    tractor_limit: bool
    jump_rounds: int
