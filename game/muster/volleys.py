"""What a group's guns come to when they fire together."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.battle.planning import volley_kind
from game.content.specs import Battery, ShipSpec
from game.rules.dice import Dice
from game.rules.grouped_fire import volley_damage
from game.rules.rule_set import MATCH
from game.rules.weapons import Kind


class Broadside(NamedTuple):
    """The guns of one kind that a group can put into one volley, with each ship's best arc on the target."""

    battery: Battery
    guns: int

    @property
    def damage(self) -> Dice:
        """If every gun hits."""
        return volley_damage(self.battery.damage, self.guns, MATCH.further_hit_dice)


def broadsides(group: Iterable[ShipSpec]) -> list[Broadside]:
    """A group's beams and missiles, the heaviest volley first. The guns of its ships' own scale come before others."""
    guns: Counter[object] = Counter()
    batteries = {}
    for ship in group:
        for battery in ship.ship_class.batteries:
            if battery.kind in (Kind.BEAM, Kind.MISSILE):
                batteries[volley_kind(battery)] = battery, battery.scale is ship.ship_class.scale
                guns[volley_kind(battery)] += battery.broadside
    ranked = [(own_scale, Broadside(battery, guns[kind])) for kind, (battery, own_scale) in batteries.items()]
    return [each for _, each in sorted(ranked, key=lambda pair: (pair[0], pair[1].damage.mean), reverse=True)]
