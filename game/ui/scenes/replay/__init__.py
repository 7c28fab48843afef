"""Watching a battle again."""

from game.ui.scenes.replay.screen import ReplayScene, watch

__all__ = ["ReplayScene", "watch"]
