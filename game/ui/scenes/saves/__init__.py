"""Saved battles: the list of them, "Continue", and asking for a name."""

from game.ui.scenes.saves.naming import ask_to_save
from game.ui.scenes.saves.opening import continue_battle
from game.ui.scenes.saves.screen import SavesScene

__all__ = ["SavesScene", "ask_to_save", "continue_battle"]
