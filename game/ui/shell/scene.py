"""One screen of the game."""

from collections.abc import Callable, Generator, Iterable
from functools import partial
from pathlib import Path
from typing import Unpack

from game.content.config import shipped_settings
from game.ui.kit import theme
from game.ui.kit.actions import Action, Callback
from game.ui.kit.widgets import Button, Column, Divider, Label, Row, Widget
from game.ui.kit.widgets.buttons import Looks
from game.ui.shell.app import App
from game.ui.shell.layer import Layer
from game.ui.shell.work import BackgroundJob, Result, Step

_ZOOM_STEP = 0.05
_LEAST_READABLE_SCALE = 0.8  # that of a 1280x720 window


class Scene(Layer):
    """Subclasses give `build`, usually `actions`, and whichever hooks of `Layer` they need.

    The docstring of `game.ui.kit.widgets` has an example.
    """

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app
        self._stale = True
        self._fitted_to: object = None
        self._zoom = 1.0
        self._own_jobs: list[BackgroundJob] = []

    def build(self) -> Widget:
        """The whole screen, from the scene's present state."""
        raise NotImplementedError

    def actions(self) -> list[Action]:
        """What can be done here now. One named "back" replaces the usual one, which leaves the scene."""
        return []

    def drop_file(self, path: Path) -> None:
        self.app.toast("This screen has no use for a dropped file.")

    def refresh(self) -> None:
        """Have the scene rebuilt. Callbacks, actions and finished work do this by themselves; `update` does not."""
        self._stale = True
        self.app.redraw()

    def commit_typing(self) -> None:
        """Make what is being typed in a field count."""
        if self.tree.focus and self.tree.focus.types:
            self.tree.set_focus(None, by_keyboard=False)

    def after_typing(self, actions: Iterable[Action]) -> list[Action]:
        """The actions, each made to `commit_typing` first, since a key may run one while a field still has text."""

        def run(command: Callback) -> None:
            self.commit_typing()
            command()

        return [action._replace(run=partial(run, action.run)) for action in actions]

    def go_back(self) -> None:
        if warning := self.unsaved():
            self.app.confirm("Leave this screen?", warning, "Leave anyway", self.app.pop)
        else:
            self.app.pop()

    def work(self, task: Callable[[], Result], done: Callable[[Result], object]) -> BackgroundJob:
        """Run `task` in another process, and `done` here with its result. It is cancelled if the scene goes."""
        return self._own(self.app.work.start(task, done))

    def work_in_steps(
        self,
        task: Callable[[], Generator[Step, None, Result]],
        progress: Callable[[Step], object],
        done: Callable[[Result], object],
    ) -> BackgroundJob:
        """Run a generator function as `work` does a task. What it yields goes to `progress`."""
        return self._own(self.app.work.start_steps(task, progress, done))

    def _own(self, job: BackgroundJob) -> BackgroundJob:
        self._own_jobs = [*(other for other in self._own_jobs if other.running), job]
        return job

    def cancel_work(self) -> None:
        for job in self._own_jobs:
            job.cancel()

    def button(self, name: str, label: str | None = None, *, show_key: bool = True, **looks: Unpack[Looks]) -> Button:
        """The button for one of the scene's actions, with its tooltip, its key, and why it is disabled."""
        action = self.action_table[name]
        key = self.app.key_for(name)
        defaults: Looks = {"tip": action.tip, "key_cap": key if show_key and not looks.get("bare") else ""}
        button = Button(label or action.label, action.run, disabled=action.disabled, **(defaults | looks))
        button.name = name
        button.hotkey = key
        return button

    def page(
        self,
        title: str,
        body: Widget,
        *tools: Widget | None,
        kicker: str = "",
        subtitle: str = "",
        footer: Widget | None = None,
    ) -> Widget:
        """The usual frame: a title bar with any `tools` and Leave, the body, and perhaps a bar along the bottom."""
        body.grow = 1
        bar = Row(
            Label(kicker, theme.CAPS.tint(theme.AMBER)) if kicker else None,
            Label(title, theme.TITLE, elide=True),
            Label(subtitle, grow=1, elide=True),
            *tools,
            self.button("back", kind="quiet"),
            height=theme.TOP_BAR,
            padding=(24, 0, 14, 0),
            gap=16,
            align="center",
            fill=theme.PANEL,
        )
        bottom = [Divider(), Column(footer, padding=(24, 11), fill=theme.PANEL)] if footer else []
        return Column(bar, Divider(), body, *bottom)

    def wanted_zoom(self, pixels: tuple[int, int]) -> float:
        """How much larger than usual to draw everything, in a window of this size."""
        return self.app.settings.interface_scale / 100

    def prepare(self) -> None:
        pixels = self.app.display.surface.size
        wanted = self.wanted_zoom(pixels)
        if self._fitted_to != (pixels, wanted):
            self._fitted_to = pixels, wanted
            self._zoom = wanted
            self._stale = True
        if self._stale:
            self._rebuild(pixels)
            # A large interface scale gives way, rather than push a control off the screen.
            while self._zoom > 1 and self.tree.overflows():
                self._zoom = max(1, self._zoom - _ZOOM_STEP)
                self._rebuild(pixels)
        self.tree.arrange()

    def _rebuild(self, pixels: tuple[int, int]) -> None:
        filling = min(pixels[0] / theme.DESIGN_SIZE[0], pixels[1] / theme.DESIGN_SIZE[1])
        # A small interface scale gives way too, rather than leave text too small to read.
        self.scale = max(filling * self._zoom, min(filling, _LEAST_READABLE_SCALE))
        self.size = pixels[0] / self.scale, pixels[1] / self.scale
        self._stale = False
        table = {action.name: action for action in self.actions()}
        back = Action("back", "Leave", "Go back to the screen before.", self.go_back)
        for usual in (back, *self.app.actions()):
            table.setdefault(usual.name, usual)
        self.action_table = table
        self.tree.show(self.build(), self.size)
        self.app.redraw()

    def press_key(self, key: str, repeated: bool) -> bool:
        bound = self._actions_bound_to(key)
        if not bound:
            return False
        action = next((action for action in bound if not action.disabled), bound[0])
        if action.disabled:
            if not repeated:
                self.app.refuse(action.disabled)
        elif action.repeats or not repeated:
            self.tree.run(action.run)
        return True

    def _actions_bound_to(self, key: str) -> list[Action]:
        """The actions here that a key runs. One that the player gave it to comes before one that has it by default."""
        keys = self.app.settings.keys
        defaults = shipped_settings().keys
        bound = [action for name, action in self.action_table.items() if key in keys.get(name, ())]
        return sorted(bound, key=lambda action: key in defaults.get(action.name, ()))
