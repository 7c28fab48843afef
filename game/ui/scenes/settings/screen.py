"""The settings screen. Each change takes effect, and is kept, at once."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.content import config
from game.content.config import Pace
from game.ui.kit import sound, theme
from game.ui.kit.widgets import (
    Action,
    Card,
    Choice,
    Column,
    Divider,
    Dropdown,
    Icon,
    KeyCap,
    Label,
    Panel,
    Row,
    Scroll,
    Slider,
    Spacer,
    Toggle,
    Widget,
)
from game.ui.scenes.settings.key_chooser import KeyChooser, action_title
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.form import labelled
from game.ui.views.rule_options import rule_options


def _section(title: str, note: str, *controls: Widget, grow: float = 0) -> Widget:
    heading = Column(Label(title, theme.HEADING), Label(note, theme.NOTE, wrap=True), gap=2)
    return Panel(heading, Divider(), *controls, padding=20, gap=10, grow=grow)


class SettingsScreen(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._dragged_volume: int | None = None

    def actions(self) -> list[Action]:
        unchanged = self.app.settings == config.shipped_settings()
        why_not = "Every setting is at its default." if unchanged else None
        return [Action("defaults", "Restore defaults", "Undo every change to the settings.", self._restore, why_not)]

    def _restore(self) -> None:
        restore = partial(self.app.change_settings, config.shipped_settings())
        self.app.confirm("Restore the defaults?", "Every setting and key goes back to how it came.", "Restore", restore)

    def build(self) -> Widget:
        settings = self.app.settings
        change = self.app.change_settings
        rules = rule_options(settings.rules, lambda options: change(replace(settings, rules=options)))
        rules_note = "For new battles, where the map does not say otherwise. A battle keeps the rules it began with."
        columns = Row(
            Scroll(self._display(), self._battle(), self._sound(), gap=16, grow=1),
            Scroll(_section("Rules", rules_note, rules), self._file(), gap=16, grow=1),
            self._keys(),
            gap=16,
            padding=24,
        )
        return self.page("Settings", columns, self.button("defaults"), subtitle="Changes are kept as you make them.")

    def _switch(self, label: str, setting: str, tip: str) -> Widget:
        """The control for a setting that is on or off."""
        settings = self.app.settings

        def put(on: Any) -> None:
            self.app.change_settings(replace(settings, **{setting: on}))

        return Toggle(label, getattr(settings, setting), put, tip=tip)

    def _display(self) -> Widget:
        settings = self.app.settings
        change = self.app.change_settings
        least, most = config.SCALE_RANGE
        scale = Dropdown(
            {size: f"{size}%" for size in sorted({*range(least, most + 1, 10), settings.interface_scale})},
            settings.interface_scale,
            lambda size: change(replace(settings, interface_scale=size)),
            tip="The size of text and controls. A crowded screen is enlarged only as far as it still fits.",
            width=110,
        )
        return _section(
            "Display",
            "The game fits itself to the window at any size.",
            labelled("Interface scale", scale),
            self._switch("Full screen", "full_screen", "Fill the whole screen."),
            self._switch(
                "Reduced motion", "reduced_motion", "Keep the sky still, and cut the camera instead of sweeping it."
            ),
        )

    def _battle(self) -> Widget:
        settings = self.app.settings
        change = self.app.change_settings
        speed = Choice(
            {pace: pace.title() for pace in Pace},
            settings.animation_speed,
            lambda pace: change(replace(settings, animation_speed=pace)),
            tip="How long moves and volleys take to play.",
        )
        return _section(
            "In battle",
            "None of these changes a result.",
            labelled("Animations", speed),
            self._switch("Camera follows the action", "camera_follows", "Move the view to each ship as it acts."),
            self._switch(
                "Explain every volley",
                "explain_every_volley",
                "Open each volley's step-by-step explanation as it is fired.",
            ),
        )

    def _sound(self) -> Widget:
        settings = self.app.settings
        volume = settings.volume if self._dragged_volume is None else self._dragged_volume
        slider = Slider(volume, self._drag_volume, 0, 100, 5, on_release=self._keep_volume, tip="How loud.", grow=1)
        return _section(
            "Sound",
            "Guns, shields, explosions, and a chime for your turn.",
            labelled("Volume", Row(slider, Label(f"{volume}%", theme.STRONG, align="right", width=48), grow=3)),
            self._switch("Mute", "mute", "Play no sound at all."),
        )

    def _drag_volume(self, volume: int) -> None:
        self._dragged_volume = volume

    def _keep_volume(self) -> None:
        if self._dragged_volume is not None:
            self.app.change_settings(replace(self.app.settings, volume=self._dragged_volume))
            self._dragged_volume = None
        sound.play("turn", self.app.settings.loudness)

    def _file(self) -> Widget:
        problem = self.app.settings_problem
        path = Label(str(config.player_config()), wrap=True)
        if not problem:
            return _section("Your file", "It holds what you have changed. You may edit it and add notes.", path)
        warning = Row(Icon("warning", theme.WARNING), Label("Changes last only until you quit.", theme.STRONG), gap=8)
        return _section("Your file", "It is left as it is until it is mended.", warning, Label(problem, wrap=True))

    def _keys(self) -> Widget:
        def row(action: str, keys: tuple[str, ...]) -> Widget:
            return Card(
                Row(Label(action_title(action), theme.BODY.tint(theme.TEXT)), Spacer(), *map(KeyCap, keys), gap=4),
                on_click=lambda: self.app.open(KeyChooser(self.app, action)),
                tip="Choose another key for this.",
                fill=None,
                border=None,
                padding=(8, 5),
                key=action,
            )

        rows = Scroll(*(row(action, keys) for action, keys in self.app.settings.keys.items()), grow=1)
        return _section("Keys", "Click one to change it. The mouse alone can do everything too.", rows, grow=1)
