"""Whether a map can be played, and whether each side could hurt the other."""

from typing import NamedTuple

from game.content.errors import BadInput
from game.content.maps.reader import parse_map
from game.content.spec_tables import map_tables
from game.content.specs import MapSpec
from game.muster.weakness import cannot_hurt
from game.rules.rule_set import DamageRule


class Playability(NamedTuple):
    obstacle: str | None = None  # why it can be neither played nor saved
    warning: str = ""
    book_helps: bool = False  # the book's damage rule would change the warning or do away with it


def by_the_book(spec: MapSpec) -> MapSpec:
    return spec.under(spec.rules._replace(damage=DamageRule.BOOK))


def playability_of(spec: MapSpec) -> Playability:
    for side in spec.sides:
        if all(ship.reserve or ship.aboard for ship in side.ships):
            return Playability(f"{side.name} must have a ship on the map.")
    try:
        parse_map(map_tables(spec))
    except BadInput as error:
        return Playability(error.first_problem_alone)
    warning = cannot_hurt(spec)
    return Playability(None, warning, bool(warning) and cannot_hurt(by_the_book(spec)) != warning)
