"""The shell: a stack of scenes on one display, with the settings and services that they share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import pygame
from pygame import FRect, Surface

from game.content import config
from game.content.config import Settings
from game.content.errors import BadInput
from game.rules.rule_set import RuleSet
from game.ui.kit.actions import Action, Callback
from game.ui.kit.draw import Painter, SurfaceCache
from game.ui.kit.pictures import picture_of, save_picture
from game.ui.kit.widgets import Widget
from game.ui.shell import keys
from game.ui.shell.inputs import Inputs
from game.ui.shell.layer import Layer
from game.ui.shell.notices import Toasts, Tooltip, paint_marks
from game.ui.shell.screens import Screens
from game.ui.shell.window import Companion, Display, Offscreen
from game.ui.shell.work import BackgroundJob, Workers

# After a slow frame an animation goes on from where it was, and input stays blocked until it has been seen.
_LONGEST_STEP = 0.1
_TALLEST_CONTROL = 80  # a menu opens beside a control up to this tall, and otherwise at the mouse
_DIMMED = (96, 96, 108)
REDRAW_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


class App:
    """The running game, as every scene sees it. Make one with `game.ui.screens.new_app`."""

    def __init__(self, display: Display, screens: Callable[["App"], Screens]) -> None:
        self.screens = screens(self)
        self._make_screens = screens
        self.display = display
        self.second: Companion | None = None
        self.scenes: list[Layer] = []
        self.work = Workers(inline=isinstance(display, Offscreen))
        self.toasts = Toasts()
        self.tooltip = Tooltip()
        self.inputs = Inputs(display, self.tooltip)
        self.running = True
        self.now = 0.0  # seconds since it started
        self.settings, mistakes = config.usable_settings()
        self.settings_problem = "\n".join(mistakes)
        self._errands: dict[BackgroundJob, str] = {}  # each with what quitting now would lose
        self._dirty = True
        self._was_animating = False
        self._told_of_mouse: Layer | None = None
        if self.settings.full_screen:
            display.set_full_screen(True)

    def twin(self, display: Display) -> "App":
        """An app for another window, which shares nothing with this one."""
        return App(display, self._make_screens)

    @property
    def scene(self) -> Layer:
        return self.scenes[-1]

    @property
    def visible(self) -> list[Layer]:
        """The top scene and the dialogs over it. The last gets the input."""
        return [self.scene, *self.scene.dialogs] if self.scenes else []

    @property
    def rules_in_force(self) -> RuleSet:
        """The rules of the topmost scene that has any, or else the player's own."""
        return next((scene.rules for scene in reversed(self.scenes) if scene.rules is not None), self.settings.rules)

    @property
    def hidden_side(self) -> int | None:
        """The side that a battle under the present screen hides from the players."""
        return next((scene.hidden_side for scene in self.scenes if scene.hidden_side is not None), None)

    @property
    def idle_seconds(self) -> float:
        return self.now - self.inputs.last_used

    def push(self, scene: Layer) -> None:
        self._forget_presses()
        self.scenes.append(scene)
        self._arrive()

    def replace(self, scene: Layer) -> None:
        self._drop()
        self.push(scene)

    def pop(self) -> None:
        """Go back to the scene below, or to the menu if there is none."""
        self._drop()
        if self.scenes:
            self._arrive()
        else:
            self.home()

    def home(self) -> None:
        """Leave every scene for the main menu."""
        while self.scenes:
            self._drop()
        self.screens.menu()

    def _drop(self) -> None:
        if self.scenes:
            self._forget_presses()
            scene = self.scenes.pop()
            for gone in (*reversed(scene.dialogs), scene):
                gone.cancel_work()
                gone.leave()

    def _arrive(self) -> None:
        self.toasts.drop_old_warnings()
        self.scene.enter()
        self.refresh()

    def _forget_presses(self) -> None:
        """Make whatever is held down now do nothing more."""
        self.inputs.forget_presses()
        for layer in self.visible:
            layer.mouse.let_go()

    def run_errand(self, task: Callable[[], bytes], done: Callable[[bytes], object], loss: str) -> None:
        """Make a file in another process, wherever the player goes meanwhile. Quitting first warns of its `loss`."""
        self._errands = {job: warning for job, warning in self._errands.items() if job.running}
        self._errands[self.work.start(task, done)] = loss

    def ask_to_quit(self) -> None:
        unsaved = next(filter(None, (scene.unsaved() for scene in reversed(self.scenes))), None)
        unfinished = next((loss for job, loss in self._errands.items() if job.running), None)
        if warning := " ".join(filter(None, (unsaved, unfinished))):
            self.confirm("Quit the game?", warning, "Quit anyway", self.quit)
        else:
            self.quit()

    def quit(self) -> None:
        self.running = False

    def shut_down(self) -> None:
        try:
            while self.scenes:
                self._drop()
        finally:
            self.work.close()
            if self.second:
                self.second.close()

    def open(self, dialog: Layer) -> None:
        """Show a dialog over the top scene."""
        self._forget_presses()
        dialog.tree.focus_shows = self.inputs.by_keyboard
        self.scene.dialogs.append(dialog)
        dialog.enter()

    def close(self, dialog: Layer) -> None:
        for scene in self.scenes:
            if dialog in scene.dialogs:
                self._forget_presses()
                scene.dialogs.remove(dialog)
                dialog.cancel_work()
                dialog.leave()
        self.refresh()

    def message(self, title: str, text: str) -> None:
        self.screens.question(title, text)

    def confirm(self, title: str, text: str, label: str, then: Callback) -> None:
        """Ask before running `then`. `label` names the button that goes ahead."""
        self.screens.question(title, text, [Action("confirm", label, "Go ahead.", then)])

    def menu(self, items: Sequence[Action], beside: FRect | None = None, chosen: int | None = None) -> None:
        """Offer actions in a list, by default at the control that was just used or at the mouse."""
        front = self.visible[-1]
        if beside is None:
            used = front.tree.focus if self.inputs.by_keyboard else front.mouse.control
            point = front.mouse.pos or (front.size[0] / 2, front.size[1] / 3)
            beside = used.seen if used and used.rect.height < _TALLEST_CONTROL else FRect(point, (0, 0))
        self.screens.action_list(items, FRect([side * front.scale for side in beside]), chosen)

    def toast(self, text: str, warning: bool = False) -> None:
        self.toasts.add(text, warning)
        self.redraw()

    def refuse(self, reason: str) -> None:
        self.toast(reason, warning=True)

    def block_input(self, seconds: float) -> None:
        """Ignore presses until there has been none for a while. What is held down counts only once pressed afresh."""
        self.inputs.block(seconds)
        self._forget_presses()

    def export(
        self, title: str, widget: Widget | None = None, width: float = 1600, height: float | None = None
    ) -> None:
        """Save the screen, or freshly built widgets, as a PNG in the player's folder, and say where."""
        picture = self.screenshot(dialogs=False) if widget is None else picture_of(widget, self, width, height)
        try:
            self.toast(f"Saved as {save_picture(picture, title)}")
        except (OSError, pygame.error) as error:
            self.message("The picture was not saved", str(error))

    def screenshot(self, dialogs: bool = True) -> Surface:
        """The screen without tooltips, toasts, or marks of hover and focus."""
        surface = Surface(self.display.surface.size, depth=32)
        self._paint_scenes(surface, self.visible if dialogs else [self.scene])
        return surface

    def key_for(self, action: str) -> str:
        """The name of the key to show for an action, or "" if it has none."""
        return keys.handiest(self.settings.keys.get(action, ()))

    def change_settings(self, settings: Settings) -> None:
        """Use new settings, and keep them in the player's file."""
        before = self.settings
        self.settings = settings
        if settings.full_screen != before.full_screen:
            self.display.set_full_screen(settings.full_screen)
        self.refresh()
        try:
            config.save_settings(settings, before)
            self.settings_problem = ""
        except BadInput as error:
            self.settings_problem = str(error)
            self.refuse(f"This setting lasts only until you quit. {error.problems[0]}")

    def actions(self) -> list[Action]:
        """What can be done on every screen."""

        def switch_screen() -> None:
            self.change_settings(replace(self.settings, full_screen=not self.settings.full_screen))

        def switch_sound() -> None:
            self.change_settings(replace(self.settings, mute=not self.settings.mute))
            self.toast("Sound is off." if self.settings.mute else "Sound is on.")

        return [
            Action("rulebook", "Rulebook", "Read or search the rules.", self.screens.rulebook),
            Action("help", "Keys", "List the keys that work on this screen.", self.screens.key_list),
            Action("fullscreen", "Full screen", "Fill the screen, or go back to a window.", switch_screen),
            Action("mute", "Sound on" if self.settings.mute else "Mute", "Turn the sound off or on.", switch_sound),
        ]

    def refresh(self) -> None:
        for scene in self.visible:
            scene.refresh()

    def redraw(self) -> None:
        """Paint live canvases again, without rebuilding anything."""
        self._dirty = True

    def frame(self, events: Iterable[pygame.Event], dt: float) -> bool:
        """Let `dt` seconds pass, take the events, and draw if anything changed. Returns whether it drew."""
        self.advance(events, dt)
        animating = any(scene.animating for scene in self.visible)
        # One more frame after an animation shows how it ended.
        drawing = self._dirty or animating or self._was_animating
        self._was_animating = animating
        if drawing:
            self.draw()
        return drawing

    def advance(self, events: Iterable[pygame.Event], dt: float) -> None:
        """Let `dt` seconds pass and take the events, without drawing."""
        self.now += dt
        step = min(dt, _LONGEST_STEP)
        self.inputs.blocked_for = max(0, self.inputs.blocked_for - step)
        for scene in self.visible:
            scene.update(step)
        if self.work.poll():
            self.refresh()
        if self.second:
            events = self.second.frame(list(events), dt)
        for event in _without_stale_motion(list(events)):
            if event.type == pygame.QUIT:
                self.ask_to_quit()
            elif event.type in REDRAW_EVENTS:
                self.redraw()
            elif event.type == pygame.DROPFILE:
                self.scene.drop_file(Path(event.file))
                self.refresh()
            else:
                self.inputs.handle(event, self._front(), self.now)
        front = self._front()
        self.inputs.follow_focus(front)
        toast_gone = self.toasts.update(dt)
        tooltip_changed = self.tooltip.update(front, self.inputs.by_keyboard, dt)
        if toast_gone or tooltip_changed:
            self.redraw()

    def _front(self) -> Layer:
        """The scene that gets the input, up to date."""
        front = self.visible[-1]
        front.prepare()
        if front is not self._told_of_mouse:
            self._told_of_mouse = front
            self.inputs.point_at(front)
            front.prepare()
        return front

    def _paint_scenes(self, surface: Surface, scenes: list[Layer]) -> None:
        for scene in scenes:
            scene.prepare()
            if scene.dims:
                surface.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            scene.tree.sheets.draw(Painter(surface, scene.scale), on_ground=scene is scenes[0])

    def draw(self) -> None:
        surface = self.display.surface
        SurfaceCache.fit_all_to(surface.size)
        front = self.visible[-1]
        self._paint_scenes(surface, self.visible)
        painter = Painter(surface, front.scale)
        window = FRect((0, 0), front.size)
        paint_marks(painter, front)
        self.toasts.paint(painter, window)
        self.tooltip.paint(painter, window)
        self.display.set_cursor(_cursor_for(front.mouse.control))
        self.display.show()
        self._dirty = False


def _cursor_for(control: Widget | None) -> int:
    if control and control.types:
        return pygame.SYSTEM_CURSOR_IBEAM
    return pygame.SYSTEM_CURSOR_HAND if control and control.highlights else pygame.SYSTEM_CURSOR_ARROW


def _without_stale_motion(events: list[pygame.Event]) -> list[pygame.Event]:
    """The events, with only the last of several moves of the mouse in a row: each could cost a rebuild."""
    moves = [event.type == pygame.MOUSEMOTION for event in events] + [False]
    return [event for index, event in enumerate(events) if not (moves[index] and moves[index + 1])]
