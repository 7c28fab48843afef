"""The main menu."""

from game.ui import theme
from game.ui.scene import Scene
from game.ui.widgets import Action, Column, Label, Widget


class MainMenu(Scene):
    def actions(self) -> list[Action]:
        return [Action("quit", "Quit", "Close the game.", self.app.quit)]

    def build(self) -> Widget:
        return Column(Label("Capital Combat", theme.RESULT), self.button("quit"), padding=80, gap=20, align="start")
