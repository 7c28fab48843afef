"""Saving a fleet, and choosing a saved one."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.content import paths
from game.content.errors import BadInput
from game.content.reading.fields import read_name
from game.content.reading.spelling import word_key
from game.content.saving import discard_draft
from game.explain.words import TIMES, capitalised, listed
from game.muster.fleet_file import SavedFleet, save_fleet, saved_fleets
from game.muster.fleets import Fleet
from game.muster.prices import Purse
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Button, Card, Column, Label, Row, TextField, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.prices import price_by_scale
from game.ui.views.ship_display import thumbnail


class SaveFleet(Dialog):
    """Asks for a name. `saved` is given the fleet under it."""

    def __init__(self, app: App, fleet: Fleet, saved: Callable[[Fleet], object]) -> None:
        super().__init__(app, "Save this fleet")
        self._fleet = fleet
        self._saved = saved
        self._name = fleet.name

    def actions(self) -> list[Action]:
        why_not = None if self._name.strip() else "Give it a name."
        return [Action("confirm", "Save", "Keep it for any later muster.", self._confirm, why_not)]

    def body(self) -> Widget:
        name = TextField(
            self._name,
            partial(setattr, self, "_name"),
            on_submit=lambda _: self._confirm(),
            placeholder="The fleet's name",
            tip="Its side has this name in battle.",
            focus=True,
        )
        return Column(name, Label(f"Fleets are kept in {paths.player_fleets()}", theme.NOTE, wrap=True), gap=10)

    def _confirm(self) -> None:
        try:
            fleet = self._fleet._replace(name=read_name(self._name))
        except ValueError as error:
            self.app.refuse(capitalised(str(error)))
            return
        self.close()
        namesake = next((each for each in saved_fleets() if word_key(each.name) == word_key(fleet.name)), None)
        if namesake is None:
            self._write(fleet, None)
            return
        answers = [
            Action(
                "replace", "Replace it", f"Write over {namesake.path.name}.", partial(self._write, fleet, namesake.path)
            ),
            Action("confirm", "Keep both", "Save this one in another file.", partial(self._write, fleet, None)),
        ]
        self.app.screens.question("That name is taken", f"You have a fleet called “{namesake.name}”.", answers)

    def _write(self, fleet: Fleet, over: Path | None) -> None:
        try:
            path = save_fleet(fleet, over)
        except BadInput as error:
            self.app.message("The fleet was not saved", str(error))
            return
        self._saved(fleet)
        self.app.toast(f"Saved as {path.name}, among your fleets.")


class FleetChooser(Dialog):
    """The saved fleets at today's prices. One that is over the budget may be taken, and then cut down."""

    def __init__(self, app: App, side: int, purses: Sequence[Purse], take: Callable[[Fleet], object]) -> None:
        super().__init__(app, "Saved fleets", width=720)
        self._side = side
        self._purses = purses
        self._take = take
        self._fleets = saved_fleets()

    def body(self) -> Widget:
        hint = "Or drop a fleet's file on the screen." if self._fleets else "No fleet has been saved yet."
        return Column(*map(self._row, self._fleets), Label(hint, theme.NOTE), gap=6)

    def _row(self, saved: SavedFleet) -> Widget:
        def delete() -> None:
            discard_draft(saved.path)
            self._fleets = saved_fleets()
            self.refresh()

        ask = partial(
            self.app.confirm, "Delete this fleet?", f"“{saved.name}” will be gone for good.", "Delete it", delete
        )
        button = Button("Delete", ask, glyph="close", bare=True, tip="Delete this fleet's file.")
        return Row(Column(self._card(saved), grow=1), button, gap=4, align="center", key=saved.path)

    def _card(self, saved: SavedFleet) -> Widget:
        fleet = saved.fleet
        name = Label(saved.name, theme.NAME, elide=True)
        if fleet is None:
            explain = partial(self.app.message, f"{saved.name} cannot be used", saved.error)
            mistake = Label("It has a mistake. Click to see what.", theme.NOTE.tint(theme.DANGER))
            return Card(name, mistake, on_click=explain, tip=str(saved.path), padding=(12, 7))
        classes = Counter(ship.ship_class.name for ship in fleet.ships)
        over = any(purse.left(fleet.ships) < 0 for purse in self._purses)
        ships = Label(listed(f"{number} {TIMES} {each}" for each, number in classes.items()), theme.NOTE, elide=True)
        cost = Label(price_by_scale(fleet.ships), theme.HEADING.tint(theme.DANGER if over else theme.TEXT))
        return Card(
            Row(
                thumbnail(fleet.ships[0].ship_class, self._side),
                Column(name, ships, grow=1),
                cost,
                gap=12,
                align="center",
            ),
            on_click=self.closing(partial(self._take, fleet)),
            tip=str(saved.path),
            padding=(12, 7),
        )
