"""The laboratory: any ships, any shot, and its exact odds from every side."""

from game.ui.scenes.laboratory.screen import Laboratory, open_laboratory

__all__ = ["Laboratory", "open_laboratory"]
