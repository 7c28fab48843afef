"""The keys of a rule set as the workshop offers them. All of it follows from `RuleSet` and the rulebook's [keys]."""

from enum import StrEnum
from functools import cache
from typing import Annotated, NamedTuple, get_args, get_origin

from game.content.rule_sets.keys import KINDS, ROW_KINDS
from game.explain import words
from game.explain.rulebook import key_note
from game.rules.rule_set import KEYS, TABLE, ChartRow, RuleSet


class KeyTopic(StrEnum):
    DAMAGE = "Damage"
    SPEED = "Speed"
    AIMING = "Aiming"
    MATCH = "Match"
    OTHER = "Other"


# By the id of the key's rule, or else of that rule's section.
_TOPICS = {
    **dict.fromkeys(("1.5", "7", "8", "11", "14.3"), KeyTopic.DAMAGE),
    "5": KeyTopic.SPEED,
    "9": KeyTopic.AIMING,
    "16": KeyTopic.MATCH,
}
_LEVELS = ("Light", "Heavy", "Severe", "Destroyed")
_HULL_BANDS = ("Ionized", "Light", "Heavy", "Severe")
_CHART_COLUMNS = {"penalty": "To hit, less", "bonus": "Damage bonus", "damage_penalty": "Damage, less"}


def topic_of(key: str) -> KeyTopic:
    rule = key_note(key).rule
    return _TOPICS.get(rule) or _TOPICS.get(rule.partition(".")[0], KeyTopic.OTHER)


def key_title(key: str) -> str:
    """A key as a heading: "Points a die"."""
    return key.replace("_", " ").capitalize()


def value_in_brief(value: object) -> str:
    """The value of one key, to stand beside a control."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return " / ".join(map(str, value))
    return str(value)


def changes_in_brief(rules: RuleSet, start: RuleSet) -> str:
    """What was changed, as in "points a die 8 and wild die on"."""
    changes = rules.changes_from(start).items()
    return words.listed(f"{key_title(key).lower()} {value_in_brief(value)}" for key, value in changes)


class RuleNumber(NamedTuple):
    """One number of a rule set: a key, or one part of a key that holds several."""

    key: str
    least: int
    most: int
    place: int | None = None
    part: str = ""  # the name of that place

    @property
    def title(self) -> str:
        return f"{key_title(self.key)}: {self.part.lower()}" if self.part else key_title(self.key)

    def of(self, rules: RuleSet) -> int:
        value = getattr(rules, self.key)
        return int(value if self.place is None else value[self.place])

    def put(self, rules: RuleSet, number: int) -> RuleSet:
        """The rules with this number changed. They may then have a contradiction."""
        if self.place is None:
            return with_key(rules, self.key, number)
        old = getattr(rules, self.key)
        parts = [number if place == self.place else part for place, part in enumerate(old)]
        return with_key(rules, self.key, ChartRow(*parts) if isinstance(old, ChartRow) else tuple(parts))


def with_key(rules: RuleSet, key: str, value: object) -> RuleSet:
    return RuleSet._make(value if field == key else old for field, old in rules._asdict().items())


@cache
def numbers_of(key: str) -> tuple[RuleNumber, ...]:
    """The numbers that a key holds. One that is on or off, or a choice of words, has none."""
    kind = KINDS[key]
    if get_origin(kind) is Annotated:
        return (RuleNumber(key, *_bounds(kind)),)
    if kind is ChartRow:
        parts = [(_CHART_COLUMNS.get(column, key_title(column)), part) for column, part in ROW_KINDS.items()]
    elif isinstance(getattr(TABLE, key), tuple):
        parts = list(zip(_part_names(key, len(get_args(kind))), get_args(kind), strict=True))
    else:
        return ()
    return tuple(RuleNumber(key, *_bounds(part), place, name) for place, (name, part) in enumerate(parts))


def every_number() -> list[RuleNumber]:
    return [number for key in KEYS for number in numbers_of(key)]


def _part_names(key: str, parts: int) -> tuple[str, ...]:
    if key == "hull_bands":
        return _HULL_BANDS
    if key.endswith(("_loss", "_scores")):
        return _LEVELS[:parts]
    return tuple(f"Number {place + 1}" for place in range(parts))


def _bounds(kind: object) -> tuple[int, int]:
    _, within = get_args(kind)
    return within.least, within.most
