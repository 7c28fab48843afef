"""The player's roster, to look over and change."""

from functools import partial

from game.content.errors import BadInput
from game.content.roster import read_roster, remove_character
from game.content.roster_file import roster_path
from game.content.specs import Character, Skills
from game.content.stations import SKILL_AT, UNTRAINED, skill_at
from game.explain import words
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Button, Label, Row, Scroll, Spacer, Widget
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.character_sheet import Sheet
from game.ui.views.panels.side_panel import caution

_WIDTH = 1080
_CELL = 84
_TOOLS = 104
_TITLES = (*map(str.capitalize, SKILL_AT.values()), "CP", "FP", "Wounds")
_MOST_PROBLEMS = 8
_NEWCOMER = Character("", Skills(*[UNTRAINED] * len(SKILL_AT)), character_points=5, force_points=1)
_ABOUT = (
    "Seat these characters by name in any battle. "
    "The Character Points (CP) and Force Points (FP) that they spend there, and their wounds, are written back."
)


class RosterScreen(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._roster = read_roster()

    def _read_again(self, _: object = None) -> None:
        self._roster = read_roster()
        self.refresh()

    def _edit(self, sheet: Character) -> None:
        self.app.open(Sheet(self.app, sheet, self._read_again))

    def _remove(self, name: str) -> None:
        try:
            remove_character(name)
        except BadInput as error:
            self.app.message("The roster was not changed", str(error))
        self._read_again()

    def _ask_to_remove(self, name: str) -> None:
        text = "The sheet is deleted from the roster. Saved battles keep their own copy."
        self.app.confirm(f"Remove {name}?", text, "Remove", partial(self._remove, name))

    def actions(self) -> list[Action]:
        return [
            Action("read_again", "Read the file again", "After you have edited it yourself.", self._read_again),
            Action("confirm", "New character…", "Fill in a sheet.", partial(self._edit, _NEWCOMER)),
        ]

    def _row(self, sheet: Character) -> Widget:
        codes = (f"{skill_at(sheet, role)}{'*' if role in sheet.specializations else ''}" for role in SKILL_AT)
        wounds = words.signed_dice(-sheet.wounds) if sheet.wounds else "none"
        cells = (*codes, str(sheet.character_points), str(sheet.force_points), wounds)
        tools = Row(
            Button("Edit…", partial(self._edit, sheet), grow=1, tip=f"Change the sheet of {sheet.name}."),
            Button(
                "Remove",
                partial(self._ask_to_remove, sheet.name),
                glyph="close",
                bare=True,
                tip=f"Take {sheet.name} out of the roster.",
            ),
            gap=4,
            width=_TOOLS,
        )
        return Row(
            Label(sheet.name, theme.NAME, grow=1, elide=True),
            *(Label(cell, theme.BODY.tint(theme.TEXT), width=_CELL, align="center") for cell in cells),
            tools,
            key=sheet.name,
        )

    def build(self) -> Widget:
        characters, problems = self._roster
        titles = (Label(title, theme.NOTE, width=_CELL, align="center") for title in _TITLES)
        specialized = " A star marks a specialization." if any(each.specializations for each in characters) else ""
        listed = Scroll(
            Label(_ABOUT + specialized, wrap=True),
            *map(caution, problems[:_MOST_PROBLEMS]),
            Row(*titles, Spacer(_TOOLS), justify="end") if characters else Label("There is nobody yet.", theme.NAME),
            *map(self._row, characters),
            Label(f"They are kept in {roster_path()}, which you may also type in.", theme.NOTE, wrap=True),
            gap=10,
            padding=(max(24, (self.size[0] - _WIDTH) / 2), 24),
        )
        return self.page("Your characters", listed, self.button("read_again"), self.button("confirm", kind="primary"))
