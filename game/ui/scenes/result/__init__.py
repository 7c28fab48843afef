"""The end of a battle: who won, and the debrief."""

from game.ui.scenes.result.screen import ResultScene, show_result

__all__ = ["ResultScene", "show_result"]
