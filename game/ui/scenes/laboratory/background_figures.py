"""Figures that follow the controls without holding up the window."""

from functools import partial
from typing import Generic, TypeVar

from game.ui.shell.scene import Scene

Result = TypeVar("Result")


class LatestResult(Generic[Result]):
    """The latest result of a slow task, which runs in another process.

    One task runs at a time. What is asked for meanwhile is asked again by the rebuild that follows its end.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._asked: tuple[object, ...] | None = None
        self._working = False
        self._result: Result | None = None

    def of(self, task: partial[Result]) -> Result | None:
        """The newest result there is, which for a moment may be that of an earlier task."""
        if not self._working and task.args != self._asked:
            self._asked = task.args
            self._working = True
            self._scene.work(task, self._finish)
        return self._result

    def _finish(self, result: Result) -> None:
        self._result = result
        self._working = False
