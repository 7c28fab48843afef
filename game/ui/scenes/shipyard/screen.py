"""The shipyard's first screen: every class, any that were left unsaved, and the ways to make another."""

import webbrowser
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.content import library, paths
from game.content.errors import BadInput
from game.content.folders import FolderEntry, class_files
from game.content.reading.spelling import unused_name, word_key
from game.content.saving import discard_draft
from game.content.ships.broken_files import salvage_class
from game.content.ships.reader import load_class
from game.content.spec_tables import class_tables
from game.content.specs import ShipClass
from game.explain.words import listed
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Button, Card, Column, Divider, Label, Row, Scroll, Spacer, Widget
from game.ui.scenes.shipyard.class_sheet import card_face, class_sheet, mistakes_sheet
from game.ui.scenes.shipyard.drafts import UnsavedShip, ship_drafts
from game.ui.scenes.shipyard.editor import ShipEditor
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.cycling import next_after
from game.ui.views.printouts import save_sheets


class Shipyard(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entries: list[FolderEntry[ShipClass]] = []
        self._drafts: dict[Path, UnsavedShip] = {}
        self._chosen: Path | None = None

    def enter(self) -> None:
        self.entries = sorted(library.classes(), key=_place_in_list)
        self._drafts = ship_drafts()

    @property
    def chosen(self) -> FolderEntry[ShipClass]:
        return next((entry for entry in self.entries if entry.path == self._chosen), self.entries[0])

    def choose(self, path: Path) -> None:
        self._chosen = path

    def drop_file(self, path: Path) -> None:
        """Open a ship file as a copy, sound or not, and any other file as a stat block."""
        if path.suffix.lower() != ".toml":
            self._open_editor().drop_file(path)
            return
        try:
            self.app.push(ShipEditor(self.app, self.choose, class_tables(load_class(path))))
        except BadInput:
            self._mend(path, over=None)

    def _mend(self, path: Path, over: Path | None) -> None:
        try:
            salvaged = salvage_class(path)
        except BadInput as error:
            self.app.message("That is not a sound ship file", str(error))
            return
        editor = ShipEditor(self.app, self.choose, path=over)
        editor.mend(salvaged)
        self.app.push(editor)

    def _mend_chosen(self) -> None:
        """Mend a broken file. One that only shares its id with another is saved anew: its name is the mistake."""
        path = self.chosen.path
        owns_its_id = class_files().get(word_key(path.stem)) == path
        self._mend(path, over=path if owns_its_id else None)

    def _show_folder(self) -> None:
        if not webbrowser.open(self.chosen.path.parent.resolve().as_uri()):
            self.app.refuse("Nothing was found to open a folder with.")

    def actions(self) -> list[Action]:
        broken = None if self.chosen.spec else "This file has a mistake."
        bundled = "The game's own ships stay as they are. Make a copy." if self.chosen.bundled else None
        return [
            Action("paste", "Paste a stat block", "Make a ship from a book or a wiki page.", self._paste),
            Action("blank", "Start from a blank", "Type in a ship of your own.", self._open_editor),
            Action("copy", "Make a copy", "Start a ship of your own from this one.", self._copy, broken),
            Action("edit", "Edit", "Change this ship.", self._edit, bundled or broken),
            Action("remove", "Delete", "Delete this ship's file.", self._ask_to_delete, bundled),
            Action("fight", "Set up a battle", "Open the builder with this ship in a fleet.", self._fight, broken),
            Action("sheet", "Record sheet", "Make a page to print for the table.", self._print, broken),
            Action("mend", "Mend it here", "Open what can be read of it in the editor.", self._mend_chosen, bundled),
            Action("folder", "Show its folder", "Open the folder that the file is in.", self._show_folder),
            Action("reread", "Read it again", "Look again, once the file is mended.", self.enter),
            Action("next_class", "Next class", "Look at the next class.", partial(self._step, 1), repeats=True),
            Action(
                "previous_class", "Class before", "Look at the class before.", partial(self._step, -1), repeats=True
            ),
        ]

    def _step(self, direction: int) -> None:
        self.choose(next_after(self.entries, self.chosen, direction).path)

    def _open_editor(self) -> ShipEditor:
        editor = ShipEditor(self.app, self.choose)
        self.app.push(editor)
        return editor

    def _paste(self) -> None:
        editor = self._open_editor()
        editor.awaits_paste = True
        text = pygame.scrap.get_text()
        # Whatever else is on the clipboard stays off the screen.
        if any(word in text.lower() for word in ("hul", "toughness", "body strength")):
            editor.take_text(text)

    def _copy(self) -> None:
        if ship := self.chosen.spec:
            name = unused_name(ship.name, (entry.name for entry in self.entries))
            # A bundled value was measured for the ship as it is, so a copy's must follow its changes.
            copy = replace(ship, name=name, value=None if self.chosen.bundled else ship.value)
            self.app.push(ShipEditor(self.app, self.choose, class_tables(copy)))

    def _edit(self) -> None:
        if self.chosen.spec:
            self.app.push(ShipEditor(self.app, self.choose, class_tables(self.chosen.spec), self.chosen.path))

    def _fight(self) -> None:
        if ship := self.chosen.spec:
            self.app.screens.builder(ship)

    def _print(self) -> None:
        if ship := self.chosen.spec:
            save_sheets(self.app, [ship], ship.name)

    def _ask_to_delete(self) -> None:
        entry = self.chosen
        maps = [
            each.name
            for each in library.maps(self.app.settings.rules)
            if each.spec and any(ship.ship_class == entry.spec for side in each.spec.sides for ship in side.ships)
        ]
        cost = f" Without it, {listed(maps)} will not open." if maps else ""
        warning = f"Its file will be deleted for good.{cost} Saved battles keep their own copy."
        self.app.confirm(f"Delete {entry.name}?", warning, "Delete the ship", partial(self._delete, entry.path))

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.app.message("The ship was not deleted", f"{path}: {error.strerror}.")
        self.enter()

    def _resume(self, path: Path) -> None:
        editor = ShipEditor(self.app, self.choose)
        editor.resume(self._drafts[path], path)
        self.app.push(editor)

    def _ask_to_discard(self, path: Path) -> None:
        def discard() -> None:
            discard_draft(path)
            self.enter()

        title = f"Discard {self._drafts[path].name}?"
        self.app.confirm(title, "The work that was not saved will be gone for good.", "Discard the work", discard)

    def build(self) -> Widget:
        entry = self.chosen
        shown = class_sheet(entry.spec, self.app.rules_in_force) if entry.spec else mistakes_sheet(entry)
        middle = Column(shown, Divider(), self._buttons(entry), grow=1)
        return self.page("Shipyard", Row(self._list(), Divider(), middle), subtitle="The fleet, and ships of your own.")

    def _list(self) -> Widget:
        def cards(bundled: bool) -> list[Widget]:
            return [self._card(entry) for entry in self.entries if entry.bundled == bundled]

        hint = f"None yet. Ship files in {paths.player_ships()} appear here too."
        return Column(
            Column(
                self.button("paste", kind="primary", height=44),
                self.button("blank", glyph="plus"),
                Label("Or drop a file on the window.", theme.NOTE, align="center"),
                gap=6,
                padding=(16, 14, 16, 8),
            ),
            Divider(),
            Scroll(
                Label("Left unsaved", theme.CAPS.tint(theme.AMBER)) if self._drafts else None,
                *map(self._draft_row, self._drafts),
                Label("Your ships", theme.CAPS),
                *(cards(bundled=False) or [Label(hint, theme.NOTE, wrap=True)]),
                Label("The fleet", theme.CAPS, height=30),
                *cards(bundled=True),
                gap=6,
                padding=(16, 14, 10, 14),
                grow=1,
            ),
            width=380,
            fill=theme.PANEL,
        )

    def _draft_row(self, path: Path) -> Widget:
        card = Card(
            Label(self._drafts[path].name, theme.NAME.sized(15), elide=True),
            Label("Go on with it", theme.NOTE),
            on_click=partial(self._resume, path),
            tip="Open it as it was when the game ended.",
            padding=(10, 5),
            grow=1,
        )
        discard = Button("Discard", partial(self._ask_to_discard, path), kind="quiet", tip="Give this work up.")
        return Row(card, discard, gap=6, align="center", key=path)

    def _card(self, entry: FolderEntry[ShipClass]) -> Widget:
        if entry.bundled:
            open_it = self._copy
        elif entry.spec:
            open_it = self._edit
        else:
            open_it = self._mend_chosen
        is_chosen = entry is self.chosen
        return Card(
            card_face(entry),
            on_click=partial(self.choose, entry.path),
            on_double_click=open_it,
            chosen=is_chosen,
            reveal=is_chosen,
            tip="Look at this class." if entry.spec else "See what to mend.",
            key=entry.path,
            padding=(10, 5),
        )

    def _buttons(self, entry: FolderEntry[ShipClass]) -> Widget:
        names = ("edit", "copy", "fight", "sheet") if entry.spec else ("mend", "folder", "reread")
        return Row(
            *(self.button(name, height=36) for name in names),
            Spacer(),
            self.button("remove", show_key=False, height=36),
            gap=8,
            padding=(28, 12),
            fill=theme.PANEL,
        )


def _place_in_list(entry: FolderEntry[ShipClass]) -> tuple[bool, float, str]:
    """The key that sorts the list: the player's own by name, and then the fleet from the largest down."""
    metres = entry.spec.metres if entry.bundled and entry.spec else 0
    return entry.bundled, -(metres or 0), entry.name.casefold()
