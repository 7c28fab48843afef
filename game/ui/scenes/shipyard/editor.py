"""The screen for making or changing one ship class, from a stat block or by hand."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.content import limits
from game.content.errors import BadInput
from game.content.saving import discard_draft, keep_if_hand_written, save_class
from game.content.statblock.notes import ShipReading
from game.content.statblock.reader import read_source
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Column, Divider, Dropdown, Icon, Label, Row, Scroll, TextArea, Widget
from game.ui.scenes.shipyard.drafts import UnsavedShip
from game.ui.scenes.shipyard.fields import battery_fields, look_fields, ship_fields
from game.ui.scenes.shipyard.findings import Findings
from game.ui.scenes.shipyard.form import BLANK, ReadTables, ShipForm
from game.ui.scenes.shipyard.pasted_text import PastedText
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.ship_display import figures, showpiece

_PROBLEMS_SHOWN = 3
_INVITATION = (
    "Copy a ship's stat block from a book's PDF or a wiki page and paste it above, or drop a file on the window: "
    "text, a table, or a Foundry actor or pack. The fields fill in at once, and here you will see what was read, "
    "what was guessed and what was skipped."
)


class ShipEditor(Scene):
    """The editor of one class. `on_saved` is told where it went, and `path` is the player's file that it replaces."""

    def __init__(
        self, app: App, on_saved: Callable[[Path], object], tables: ReadTables = BLANK, path: Path | None = None
    ) -> None:
        super().__init__(app)
        self.form = ShipForm.from_tables(tables)
        self.path = path
        self.awaits_paste = False
        self._on_saved = on_saved
        self._source = PastedText()
        self._chosen: int | None = None  # which of the source's ships the fields were filled from
        self._findings = Findings([])
        self._draft_path: Path | None = None
        self._kept = self._work()  # as it was when there was last nothing to lose
        # What the fields hold while a stat block may replace them unasked.
        self._replaceable = self.form.tables if tables is BLANK else None

    def mend(self, salvaged: ShipReading) -> None:
        """Start from what could be read of a broken file."""
        self.form = ShipForm.from_reading(salvaged)
        self._findings = Findings(salvaged.notes)
        self._kept = self._work()
        self._replaceable = None

    def resume(self, draft: UnsavedShip, draft_path: Path) -> None:
        """Go on with a ship that was left unsaved. Its draft stays until it is saved."""
        self.form = ShipForm.from_draft(draft)
        self.path = draft.file
        self._source = PastedText(draft.stat_block)
        self._draft_path = draft_path
        self._kept = self._work()
        self._replaceable = None

    def _work(self) -> UnsavedShip:
        return self.form.draft(self._source.shown_text)

    def unsaved(self) -> str | None:
        if self._work() == self._kept:
            return None
        return f"{self.form.ship['name'] or 'This ship'} has changes that are not saved."

    def rescue(self) -> Path | None:
        if not self.unsaved():
            return None
        self._draft_path = self._work().of_file(self.path).keep(over=self._draft_path)
        return self._draft_path

    def drop_file(self, path: Path) -> None:
        try:
            self.take_text(read_source(path))
        except BadInput as error:
            self.app.message("That file cannot be read", str(error))

    def take_text(self, text: str) -> None:
        """Take a new source. The fields are filled from it at once, unless that would undo the player's own work."""
        source = PastedText(text)
        if source.refusal and not source.shown_text:
            self.app.refuse(source.refusal)  # too long to show, so the text that is there stays
            return
        was_chosen = self._source.readings[self._chosen].name if self._chosen is not None else None
        self._source = source
        self._chosen = None
        names = [reading.name for reading in self._source.readings]
        if names and self.form.tables == self._replaceable:
            self._fill(names.index(was_chosen) if was_chosen in names else 0)

    def _fill(self, place: int) -> None:
        reading = self._source.readings[place]
        self.form = ShipForm.from_reading(reading)
        self._findings = Findings(reading.notes)
        self._chosen = place
        self._replaceable = self.form.tables

    def _choose_ship(self, place: int) -> None:
        if place == self._chosen:
            return
        if self.form.tables == self._replaceable:
            self._fill(place)
        else:
            warning = f"Your changes to {self.form.ship['name'] or 'this ship'} are not saved, and will be replaced."
            self.app.confirm("Take another ship?", warning, "Replace the fields", partial(self._fill, place))

    def _paste(self) -> None:
        if text := pygame.scrap.get_text():
            self.take_text(text)
        else:
            self.app.refuse("The clipboard has no text. Copy a stat block first.")

    def _save(self) -> None:
        if self.form.ship_class is None:
            return
        try:
            old = keep_if_hand_written(self.path) if self.path else None
            path = save_class(self.form.ship_class, self.path)
        except BadInput as error:
            self.app.message("The ship was not saved", str(error))
            return
        if self._draft_path:
            discard_draft(self._draft_path)
        self._on_saved(path)
        saved = f"Saved as {path.name}, among your ships."
        if old:
            saved += f" The earlier text is kept as {old.name}."
        if self.path is None and self._chosen is not None and self._chosen + 1 < len(self._source.readings):
            self._go_on_to(self._chosen + 1)
            saved += " Here is the next."
        else:
            self.app.pop()
        self.app.toast(saved)

    def _go_on_to(self, place: int) -> None:
        """Offer another ship of the source, after one has been saved."""
        self._fill(place)
        self._draft_path = None
        self._kept = self._work()

    def actions(self) -> list[Action]:
        first_problem = next(iter(self.form.problems), None)
        no_ship = None if self._source.readings else "There is no stat block to read."
        return [
            Action("save", "Save the ship", "Keep it among your ships.", self._save, first_problem),
            Action("paste", "Paste", "Take the stat block that is on the clipboard.", self._paste),
            Action(
                "read",
                "Fill the fields from it",
                "This replaces what the fields now hold.",
                partial(self._fill, 0),
                no_ship,
            ),
        ]

    def build(self) -> Widget:
        fields = Scroll(
            *ship_fields(self.form, self.app.rules_in_force),
            *battery_fields(self.form),
            gap=12,
            padding=(20, 14, 12, 20),
            grow=1,
        )
        middle = Column(fields, grow=1, padding=(0, 0, 8, 0))
        body = Row(self._source_panel(), Divider(), middle, Divider(), self._summary_panel())
        where = str(self.path) if self.path else "It will be saved as a new ship of your own."
        return self.page(self.form.ship["name"] or "New ship", body, kicker="Shipyard", subtitle=where)

    def _source_panel(self) -> Widget:
        source = self._source
        is_foundry = source.readings and not source.shown_text
        block = TextArea(
            source.shown_text,
            self.take_text,
            placeholder="Read from Foundry's data." if is_foundry else "Paste a stat block here…",
            style=theme.NOTE.tint(theme.TEXT),
            limit=limits.STAT_BLOCK_LENGTH,
            tip="The stat block, as it is printed.",
            focus=self.awaits_paste,
            key="stat block",
            grow=1,
        )
        if source.refusal:
            below: Widget = Column(Label(source.refusal, theme.BODY.tint(theme.WARNING), wrap=True), grow=1)
        elif self._findings.notes:
            below = self._findings.panel()
        else:
            below = Column(Label(_INVITATION, theme.NOTE, wrap=True), grow=1)
        return Column(
            Row(Label("Stat block", theme.CAPS, grow=1), self.button("paste")),
            block,
            self._ship_choice(),
            below,
            width=400,
            padding=(18, 12, 18, 16),
            gap=10,
            fill=theme.PANEL,
        )

    def _ship_choice(self) -> Widget | None:
        """The way to fill the fields from the source: a list if it has several ships, or else a button if need be."""
        readings = self._source.readings
        if len(readings) > 1:
            choice = Dropdown(
                {place: f"{place + 1}. {reading.name}" for place, reading in enumerate(readings)},
                self._chosen,
                self._choose_ship,
                tip="Choose the ship to fill the fields from.",
                elide=True,
                grow=1,
            )
            count = Label(f"{len(readings)} ships", theme.STRONG.tint(theme.AMBER))
            return Row(count, choice, gap=10, align="center")
        return self.button("read", kind="primary") if readings and self._chosen is None else None

    def _summary_panel(self) -> Widget:
        ship = self.form.last_sound
        problems = (
            Row(
                Column(Icon("close", theme.DANGER, 12), padding=(0, 3)),
                Label(problem, theme.NOTE.tint(theme.DANGER), lines=3, elide=True, grow=1),
                gap=6,
            )
            for problem in self.form.problems[:_PROBLEMS_SHOWN]
        )
        tiles = figures(ship, 2, self.app.rules_in_force) if ship else None
        details = Scroll(tiles, *look_fields(self.form), gap=10, grow=1)
        return Column(
            showpiece(ship, height=190),
            Divider(),
            Column(details, *problems, self.button("save", kind="primary", height=52), padding=16, gap=10, grow=1),
            width=360,
            fill=theme.PANEL,
        )
