"""The lessons, the tour and the guided first battle."""

from game.ui.scenes.lessons.picker import LessonsScene

__all__ = ["LessonsScene"]
