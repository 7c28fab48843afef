"""The named things that a player can do. Buttons, menus and keys all invoke these."""

from collections.abc import Callable
from typing import NamedTuple

Callback = Callable[[], object]


class Action(NamedTuple):
    """A thing that a player can do, with its label and its tooltip.

    Its keys are those that config.toml lists under `name`; with none there it is for buttons and menus only.
    `disabled` says why it cannot be done now. Only an action that `repeats` runs again while its key is held.
    """

    name: str
    label: str
    tip: str
    run: Callback
    disabled: str | None = None
    repeats: bool = False
