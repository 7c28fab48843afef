"""What the battle report and the record sheets share: one self-contained page, in which players' text stays text."""

import base64
from collections.abc import Callable, Iterable
from functools import cache

import jinja2

from game.battle.ship import Ship
from game.content import paths
from game.content.ships.namesakes import class_label
from game.content.specs import ShipClass
from game.explain import words
from game.explain.bands import brief_outcome
from game.explain.log_line import Name
from game.explain.rule_words import rules_in_words

Portrait = Callable[[ShipClass, int], bytes]  # a PNG of a class in a side's colours, 5 wide to 3 high


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(paths.ASSETS / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    fonts = {400: "IBMPlexSans-Regular.ttf", 600: "IBMPlexSans-SemiBold.ttf"}
    templates.globals |= {
        "fonts": {weight: _encoded((paths.ASSETS / "fonts" / name).read_bytes()) for weight, name in fonts.items()},
        "words": words,
        "brief_outcome": brief_outcome,
        "rules_in_words": rules_in_words,
    }
    templates.tests["name"] = lambda part: isinstance(part, Name)
    return templates


def filled_page(template: str, ships: Iterable[Ship], portrait: Portrait, **values: object) -> str:
    """A template, filled in. Each portrait is stored once, however many ships show it."""
    numbers: dict[tuple[ShipClass, int], int] = {}
    for ship in ships:
        numbers.setdefault((ship.ship_class, ship.side), len(numbers))
    pictures = [_encoded(portrait(*look)) for look in numbers]
    classes = [ship_class for ship_class, _ in numbers]
    labels = {ship_class: class_label(ship_class, classes) for ship_class in classes}
    page = _templates().get_template(template)
    return page.render(values, pictures=pictures, picture_numbers=numbers, class_labels=labels)
