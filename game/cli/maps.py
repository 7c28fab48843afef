"""Loading a map for a command, and saying which rules are then in force. Every command loads its maps this way."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.content.config import player_config, player_rules
from game.content.errors import BadInput
from game.content.maps.other_rules import played_under
from game.content.maps.reader import load_map, map_path
from game.content.maps.rules_table import read_rules, rules_table, shipped_rules
from game.content.reading.files import read_toml
from game.content.reading.table_reader import FilePlace
from game.content.rule_sets.files import load_rule_set, named_set, rebased
from game.content.rule_sets.keys import as_written
from game.content.specs import MapSpec
from game.explain.lessons.telling import ToldStep, tellings_of
from game.explain.rule_words import keys_in_words, rules_in_words
from game.rules.rule_set import RuleSet


class LoadedMap(NamedTuple):
    """A map under the rules in force, with what the player's settings had to do with them."""

    spec: MapSpec
    from_settings: dict[str, object]  # the keys of its rules that would be otherwise without the player's settings

    @property
    def settings_note(self) -> str:
        """A sentence on what the player's settings changed. It is empty if they changed nothing."""
        if not self.from_settings:
            return ""
        return f"Your settings ({player_config()}) make {keys_in_words(self.from_settings)}."

    @property
    def rules_note(self) -> str:
        return f"In force: {rules_in_words(self.spec.rules)}. {self.settings_note}".rstrip()

    @property
    def rules_json(self) -> dict[str, object]:
        from_settings = {key: as_written(value) for key, value in self.from_settings.items()}
        return {"rules": rules_table(self.spec.rules), "rules_from_settings": from_settings}


def load_for_command(path_or_id: str, rule_set: str | None = None) -> LoadedMap:
    """A map under the named set if one is given, else under the set that it names, else under the player's rules.

    The player's settings are read only in the last case, so a mistake in them stops nothing else.
    """
    path = map_path(path_or_id)
    if rule_set is not None:
        named = _set_named(rule_set)
        spec = load_map(path, shipped_rules())
        return LoadedMap(played_under(spec, rebased(spec.rules, named)), {})
    table = FilePlace(read_toml(path), str(path))["rules"]
    spec = load_map(path, player_rules() if table["set"].value is None else shipped_rules())
    without_settings = read_rules(table, shipped_rules())
    other_set: dict[str, object] = {} if spec.rules.id == without_settings.id else {"set": spec.rules.id}
    return LoadedMap(spec, other_set | spec.rules.changes_from(without_settings))


def told_steps(loaded: LoadedMap, file: str) -> Iterator[ToldStep]:
    """A map's steps as they are taken. If one cannot be, the error also says what the player's settings changed."""
    try:
        yield from tellings_of(loaded.spec, file)
    except BadInput as error:
        if loaded.from_settings:
            raise BadInput(*error.problems, f"{file}: {loaded.settings_note}") from error
        raise


def _set_named(text: str) -> RuleSet:
    """The set in the TOML file at this path, or else the one with this id."""
    if text.lower().endswith(".toml") and os.path.isfile(text):
        return load_rule_set(Path(text))
    try:
        return named_set(text)
    except ValueError as error:
        raise BadInput(f"--rules: {error}") from error
