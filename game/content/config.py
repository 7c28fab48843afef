"""The settings: the shipped config.toml, with the player's own over it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated

from game.content import paths
from game.content.errors import BadInput
from game.content.key_names import parse_key
from game.content.maps.rules_table import read_rules, rules_table, shipped_rules
from game.content.reading.fields import Truth, one_of, whole
from game.content.reading.files import read_toml
from game.content.reading.spelling import MISSPELT, nearest, word_key
from game.content.reading.table_reader import FilePlace, Table
from game.content.rule_sets.keys import as_written
from game.rules.rule_set import KEYS, RuleSet

SCALE_RANGE = (70, 150)

Keys = Mapping[str, tuple[str, ...]]


class Pace(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


_TIME_FACTOR = {Pace.SLOW: 1.7, Pace.NORMAL: 1.0, Pace.FAST: 0.4, Pace.INSTANT: 0.0}


@dataclass(frozen=True)
class Settings:
    rules: RuleSet
    keys: Keys
    interface_scale: int  # per cent
    full_screen: bool
    reduced_motion: bool
    animation_speed: Pace
    camera_follows: bool
    explain_every_volley: bool
    volume: int  # per cent
    mute: bool

    @property
    def time_factor(self) -> float:
        """What an animation's length is multiplied by; 0 when animations are instant."""
        return _TIME_FACTOR[self.animation_speed]

    @property
    def loudness(self) -> float:
        """From 0 to 1."""
        return 0 if self.mute else self.volume / 100


class _File(Table):
    rules: object = None
    display: object = None
    sound: object = None
    keys: object = None


class _Display(Table):
    interface_scale: Annotated[int | None, whole(*SCALE_RANGE)] = None
    full_screen: Truth | None = None
    reduced_motion: Truth | None = None
    animation_speed: Annotated[Pace | None, one_of(Pace, "an animation speed")] = None
    camera_follows: Truth | None = None
    explain_every_volley: Truth | None = None


class _Sound(Table):
    volume: Annotated[int | None, whole(0, 100)] = None
    mute: Truth | None = None


_SECTIONS: dict[str, type[Table]] = {"display": _Display, "sound": _Sound}


def player_config() -> Path:
    return paths.player_home() / "config.toml"


def _bound_keys(value: object) -> tuple[str, ...]:
    return tuple(map(parse_key, value if isinstance(value, list) else [value]))


@cache
def shipped_settings() -> Settings:
    """The game's defaults."""
    path = paths.BUNDLED / "config.toml"
    place = FilePlace(read_toml(path), str(path))
    keys = {action: _bound_keys(bound.value) for action, bound in place["keys"].entries()}
    display, sound = (dict(place[section].read(model) or model()) for section, model in _SECTIONS.items())
    return Settings(shipped_rules(), keys, **place.sound(display | sound))


def _player_file() -> FilePlace:
    path = player_config()
    exists = os.path.exists(path)  # unlike Path.exists, this never raises in a folder that cannot be read
    return FilePlace(read_toml(path) if exists else {}, str(path))


def player_rules() -> RuleSet:
    """The player's rules for new battles. Raises BadInput only for a mistake that leaves the rules in doubt."""
    file = _player_file()
    for section, table in file.entries():
        if word_key(section) not in _File.model_fields and nearest(section, ["rules"], likeness=MISSPELT):
            table.mistake('unknown key. Did you mean "rules"?')
    return file.sound(read_rules(file["rules"], shipped_rules()))


def usable_settings() -> tuple[Settings, list[str]]:
    """The player's settings, with the default in place of each that has a mistake, and those mistakes."""
    try:
        file = _player_file()
        return _read_settings(file), file.mistakes
    except BadInput as error:
        return shipped_settings(), list(error.problems)


def load_settings() -> Settings:
    """The player's settings. Raises BadInput, with every mistake, if their file has any.

    Naming a rule set that is broken or gone is let pass by itself, or the player could not choose another.
    """
    file = _player_file()
    settings = _read_settings(file)
    only_the_set = all(mistake.startswith(f"{file.file}: rules.set: ") for mistake in file.mistakes)
    return settings if only_the_set else file.sound(settings)


def _read_settings(file: FilePlace) -> Settings:
    shipped = shipped_settings()
    file.read(_File)
    keys = dict(shipped.keys)
    for typed, bound in file["keys"].entries():
        action = bound.named(typed, {name: name for name in keys}, "an action")
        if action and (chosen := bound.attempt(_bound_keys)) is not None:
            keys[action] = chosen
    tables = [file[section].read(model) or model() for section, model in _SECTIONS.items()]
    stated = {key: value for table in tables for key, value in table if value is not None}
    return replace(shipped, rules=read_rules(file["rules"], shipped.rules), keys=keys, **stated)


def _entries(settings: Settings) -> dict[tuple[str, str], object]:
    """Every value under its section and key."""
    tables: dict[str, Mapping[str, object]] = {"rules": {"set": settings.rules.id} | settings.rules.by_key()}
    tables |= {name: {key: getattr(settings, key) for key in model.model_fields} for name, model in _SECTIONS.items()}
    tables["keys"] = settings.keys
    return {(section, key): value for section, table in tables.items() for key, value in table.items()}


def save_settings(settings: Settings, before: Settings) -> None:
    """Write what changed since `before` into the player's file, and leave the rest of it as it is.

    Raises BadInput, and changes nothing, if the file has a mistake or cannot be written.
    """
    from game.content.toml_editing import set_values  # the menu opens sooner without it

    wanted = _entries(settings)
    earlier = _entries(before)
    stored = _entries(load_settings())
    _, lost_set = usable_settings()  # the one mistake that loading lets pass
    changed = [entry for entry, value in wanted.items() if value not in (earlier[entry], stored[entry])]
    if ("rules", "set") in changed or (lost_set and any(section == "rules" for section, _ in changed)):
        changed = [(section, key) for section, key in changed if section != "rules"] + _rules_to_state(settings.rules)
    if changed:
        set_values(player_config(), {entry: as_written(wanted[entry]) for entry in changed})


def _rules_to_state(rules: RuleSet) -> list[tuple[str, str]]:
    """The entries to write with a new set: its name, what differs from it, and what the file would lay over it."""
    in_file = _player_file()["rules"]
    stated = rules_table(rules)
    return [("rules", key) for key in ("set", *KEYS) if key in stated or in_file[key].value is not None]
