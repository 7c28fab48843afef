"""Reading and writing the [rules] table of a map or of the settings."""

from functools import cache

from game.content.paths import BUNDLED
from game.content.reading.files import read_toml
from game.content.reading.table_reader import FilePlace
from game.content.rule_sets.files import named_set, starting_set
from game.content.rule_sets.keys import read_keys, written_changes
from game.rules.rule_set import NAMED_SETS, TABLE, RuleSet


def read_rules(place: FilePlace, defaults: RuleSet) -> RuleSet:
    """The set that the table names, or else `defaults`, with the keys that the table changes."""
    named = None if place["set"].value is None else place["set"].attempt(named_set)
    return read_keys(place, named or defaults)


def rules_table(rules: RuleSet, self_contained: bool = False) -> dict[str, object]:
    """The table that reads back as these rules, whatever a player's settings are.

    It names the player's own set, unless it is to be `self_contained` or that set's file is gone.
    """
    return written_changes(rules, NAMED_SETS[rules.set] if self_contained else starting_set(rules))


@cache
def shipped_rules() -> RuleSet:
    """The rules of a map that names no set, whatever the player has set."""
    path = BUNDLED / "config.toml"
    return read_rules(FilePlace(read_toml(path), str(path))["rules"], TABLE)
