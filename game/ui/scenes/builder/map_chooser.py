"""Choosing a map to open in the builder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content import library
from game.content.errors import BadInput
from game.content.folders import FolderEntry, stamp
from game.content.maps.reader import load_unfinished_map
from game.content.saving import DraftKind, discard_draft, drafts
from game.content.specs import MapSpec
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Card, Column, Label, Row, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.dates import when
from game.ui.views.form import caption


class MapChooser(Dialog):
    """The maps that were left unsaved, the player's own, and the scenarios. `take` gets the chosen one and its file."""

    def __init__(self, app: App, take: Callable[[MapSpec, Path], object]) -> None:
        super().__init__(app, "Open a map", width=620)
        self._take = take
        self._left_at = {path: _last_written(path) for path in drafts(DraftKind.MAP)}
        self._drafts = [_draft_entry(path, app.settings.rules) for path in self._left_at]
        self._maps = library.maps(app.settings.rules)

    def body(self) -> Widget:
        rows = {
            "Left unsaved": [self._draft_row(entry) for entry in self._drafts],
            "Your maps": [self._card(entry) for entry in self._maps if not entry.bundled],
            "Scenarios, to copy": [self._card(entry) for entry in self._maps if entry.bundled],
        }
        sections = (Column(caption(title), *listed, gap=4) for title, listed in rows.items() if listed)
        return Column(*sections, Label("Or drop a map file on the builder.", theme.NOTE), gap=10)

    def _draft_row(self, entry: FolderEntry[MapSpec]) -> Widget:
        def discard() -> None:
            discard_draft(entry.path)
            self._drafts.remove(entry)
            self.refresh()

        ask = partial(
            self.app.confirm, "Discard this map?", f"“{entry.name}” will be gone for good.", "Discard it", discard
        )
        button = Button("Discard", ask, glyph="close", bare=True, tip="Delete this unsaved map.")
        left = Label(self._left_at[entry.path], theme.NOTE, align="right", width=120)
        return Row(Column(self._card(entry), grow=1), left, button, gap=4, align="center")

    def _card(self, entry: FolderEntry[MapSpec]) -> Widget:
        spec = entry.spec
        fleets = " v ".join(str(len(side.ships)) for side in spec.sides) if spec else "has a mistake"
        chosen = self.closing(partial(self._take, spec, entry.path)) if spec else None
        return Card(
            Row(Label(entry.name, theme.STRONG, grow=1, elide=True), Label(fleets, theme.NOTE), gap=12),
            on_click=chosen or partial(self.app.message, f"{entry.name} cannot be opened", entry.error),
            tip=str(entry.path),
            key=entry.path,
            padding=(12, 7),
        )


def _last_written(path: Path) -> str:
    nanoseconds, _, _ = stamp(path)
    return when(nanoseconds / 1e9)


def _draft_entry(path: Path, defaults: RuleSet) -> FolderEntry[MapSpec]:
    try:
        return FolderEntry(path, False, load_unfinished_map(path, defaults))
    except BadInput as error:
        return FolderEntry(path, False, None, str(error))
