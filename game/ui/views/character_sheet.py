"""A character's sheet, to fill in or change."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from game.content import limits
from game.content.errors import BadInput
from game.content.reading.fields import read_name
from game.content.reading.notation import parse_dice
from game.content.roster import read_roster, save_sheet
from game.content.specs import Character, Role
from game.content.stations import SKILL_AT, is_called, skill_at
from game.explain import words
from game.rules.characters import MOST_POINTS, MOST_POINTS_ON_A_DODGE
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Divider, Label, Stepper, TextField, Toggle, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.panels.side_panel import caution, field

_LABELS = 124
_SPECIALIZED_TIP = f"A specialization takes up to {MOST_POINTS_ON_A_DODGE} Character Points a roll, not {MOST_POINTS}."


def wounds_in_words(dice: int) -> str:
    return f"wounds {words.signed_dice(-dice)}" if dice else "unhurt"


class Sheet(Dialog):
    """The dialog for one character's sheet.

    `done` is given the finished sheet. `others` are names that it may not take. One who is `seated` on a ship, and is
    not in the roster yet, may be kept out of it.
    """

    def __init__(
        self,
        app: App,
        sheet: Character,
        done: Callable[[Character], object],
        others: Collection[str] = (),
        seated: bool = False,
    ) -> None:
        super().__init__(app, sheet.name or "A new character", 480)
        self._before = self._sheet = sheet
        self._done = done
        self._seated = seated
        self._roster = read_roster()
        self._listed = self._roster.named(sheet.name)
        self._others = [*others, *(each.name for each in self._roster.characters if each is not self._listed)]
        self._kept = not seated or self._listed is not None or not sheet.name
        self._texts = self._texts_of(sheet)

    @staticmethod
    def _texts_of(sheet: Character) -> dict[str, str]:
        return {"name": sheet.name} | {skill: str(skill_at(sheet, role)) for role, skill in SKILL_AT.items()}

    def _reading(self) -> Character | str:
        """The sheet as it has been typed, or why it will not do."""
        values: dict[str, Any] = {}
        for key, text in self._texts.items():
            try:
                values[key] = read_name(text) if key == "name" else parse_dice(text)
            except ValueError as error:
                return f"{key.capitalize()}: {error}"
        name = values.pop("name")
        if any(is_called(name, other) for other in self._others):
            return f"There is a character called {name} already."
        return self._sheet._replace(name=name, skills=self._sheet.skills._replace(**values))

    def _save(self) -> None:
        sheet = self._reading()
        if isinstance(sheet, str):
            return
        if self._kept:
            try:
                save_sheet(sheet, self._before if self._listed else None)
            except BadInput as error:
                self.app.message("The roster was not changed", str(error))
                return
        self.close()
        self._done(sheet)

    def _take_the_rosters(self, listed: Character) -> None:
        self._before = self._sheet = listed
        self._texts = self._texts_of(listed)

    def actions(self) -> list[Action]:
        reading = self._reading()
        listed = self._listed
        save = Action("confirm", "Save", "Keep this sheet.", self._save, reading if isinstance(reading, str) else None)
        if listed is None or listed == self._before:
            return [save]
        tip = "The roster's sheet has changed since this one was seated."
        return [Action("take_sheet", "Take the roster's sheet", tip, partial(self._take_the_rosters, listed)), save]

    def _change(self, key: str, value: Any) -> None:
        self._sheet = self._sheet._replace(**{key: value})

    def _text(self, key: str, tip: str, width: float | None = None) -> Widget:
        return TextField(
            self._texts[key],
            partial(self._texts.__setitem__, key),
            on_submit=lambda _: self._save(),
            limit=limits.NAME_LENGTH,
            width=width,
            grow=0 if width else 1,
            focus=key == "name" and not self._before.name,
            key=key,
            tip=tip,
        )

    def _skill(self, role: Role, skill: str) -> Widget:
        chosen = self._sheet.specializations
        switch = Toggle(
            "Specialization",
            role in chosen,
            lambda _: self._change("specializations", chosen ^ {role}),
            tip=_SPECIALIZED_TIP,
            key=f"specialized in {skill}",
        )
        code = self._text(skill, "A die code, such as 6D+1.", width=90)
        return field(skill.capitalize(), code, None if role is Role.COMMAND else switch, width=_LABELS)

    def _count(self, label: str, key: str, most: int, tip: str, show: Callable[[int], str] = str) -> Widget:
        value = getattr(self._sheet, key)
        stepper = Stepper(value, partial(self._change, key), 0, most, show=show, width=180, key=key, tip=tip)
        return field(label, stepper, width=_LABELS)

    def body(self) -> Widget:
        reading = self._reading()
        keep = Toggle(
            "Keep this sheet in the roster",
            self._kept,
            partial(setattr, self, "_kept"),
            tip="Without this, they belong to this battle or map alone.",
        )
        # A battle counts its spending by name, so a seated character of the roster keeps theirs.
        named = self._seated and self._listed
        name: Widget
        if named:
            name = Label(self._before.name, theme.STRONG, elide=True)
        else:
            name = self._text("name", "What they are called.")
        return Column(
            field("Name", name, width=_LABELS),
            *(self._skill(role, skill) for role, skill in SKILL_AT.items()),
            Divider(),
            self._count("Character Points", "character_points", limits.POINTS, "Each adds a die, after the roll."),
            self._count("Force Points", "force_points", limits.POINTS, "Each doubles their skills for a round."),
            self._count("Wounds", "wounds", limits.WOUNDS, "The dice lost from each of their rolls.", wounds_in_words),
            keep if self._seated and not named else None,
            Label("Changes are kept in the roster too.", theme.NOTE) if named else None,
            caution(reading) if isinstance(reading, str) and self._texts["name"] else None,
            gap=6,
        )
