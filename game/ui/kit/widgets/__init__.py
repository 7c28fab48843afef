"""The widget kit. A scene describes its screen from its own state, and is rebuilt after every callback.

    class Armoury(Scene):
        def __init__(self, app: App) -> None:
            super().__init__(app)
            self.guns = 4

        def actions(self) -> list[Action]:  # a key is bound to each name in config.toml
            why_not = None if self.guns else "No gun is chosen."
            return [Action("confirm", "Fire", "Fire the chosen guns.", self.fire, disabled=why_not)]

        def build(self) -> Widget:
            panel = Panel(
                Label("Guns", theme.CAPS),
                Stepper(self.guns, self.set_guns, 0, 20, tip="How many guns fire."),
                Rich("Most likely ", Span("17 hits", theme.STRONG), " ", Icon.outcome("heavy")),
                Spacer(),
                self.button("confirm", kind="primary", height=52),
                width=theme.SIDE_PANEL,
            )
            return self.page("Armoury", Row(Canvas(self.paint_map, live=True, grow=1), panel))

Sizes are design units: pixels in a 1600x900 window. Every widget takes the keywords of `base.Common` (width, height,
grow, tip, key, anchor…), every container those of `layout.Boxed` (gap, padding, fill, align…), and every button those
of `buttons.Looks`. Every control needs a `tip`.
"""

from game.ui.kit.actions import Action
from game.ui.kit.widgets.base import Pointer, Widget
from game.ui.kit.widgets.buttons import Button, Card
from game.ui.kit.widgets.canvas import Canvas, Picture, Size
from game.ui.kit.widgets.choices import Choice, Dropdown, Option, Toggle
from game.ui.kit.widgets.fields import TextArea, TextField
from game.ui.kit.widgets.layout import Column, Divider, Flow, Grid, Panel, Row, Spacer, Stack
from game.ui.kit.widgets.ranges import ProgressBar, Slider, Stepper
from game.ui.kit.widgets.rich import Rich, Span
from game.ui.kit.widgets.scroll import LazyList, Scroll
from game.ui.kit.widgets.text import Icon, KeyCap, Label

__all__ = [
    "Action",
    "Button",
    "Canvas",
    "Card",
    "Choice",
    "Column",
    "Divider",
    "Dropdown",
    "Flow",
    "Grid",
    "Icon",
    "KeyCap",
    "Label",
    "LazyList",
    "Option",
    "Panel",
    "Picture",
    "Pointer",
    "ProgressBar",
    "Rich",
    "Row",
    "Scroll",
    "Size",
    "Slider",
    "Spacer",
    "Span",
    "Stack",
    "Stepper",
    "TextArea",
    "TextField",
    "Toggle",
    "Widget",
]
