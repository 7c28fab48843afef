"""The list of saved battles, beside the chosen one as it stands."""

from functools import partial
from pathlib import Path

from game.content.errors import BadInput
from game.content.paths import player_saves, real_path
from game.explain.rule_words import rules_in_words
from game.explain.victory_words import result_sentence
from game.explain.words import count
from game.play.viewer import onlooker
from game.records import saves
from game.records.save_file import Saved
from game.records.saves import Broken, Summary
from game.records.seats import HUMAN
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Card, Column, Divider, Icon, Label, LazyList, Row, Scroll, Widget
from game.ui.scenes.saves.naming import NameDialog
from game.ui.scenes.saves.opening import carry_on, load_for
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.shell.work import BackgroundJob
from game.ui.views.cycling import next_after
from game.ui.views.dates import when
from game.ui.views.fleet_panel import fleet_panel
from game.ui.views.mapview import Insets, MapView


def _standing(save: Summary) -> str:
    """How far a saved battle has got, and who plays it."""
    result = save.progress.result
    if result is None:
        state = f"Round {save.progress.round}"
    elif result.winner is None:
        state = "Drawn"
    else:
        state = f"Won by {save.cover.sides[result.winner]}"
    seats = " v ".join("person" if player == HUMAN else player for player in save.progress.players)
    return f"{state} · {seats}"


class SavesScene(Scene):
    """The player's saves and any that were dropped on the window. Only the chosen one is loaded."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.listed: list[Summary | Broken] = []
        self.chosen: Summary | Broken | None = None
        self.saved: Saved | None = None
        self._view: MapView | None = None
        self._loading: BackgroundJob | None = None
        self._dropped: list[Path] = []

    def enter(self) -> None:
        self._list(self.chosen.path if self.chosen else None)

    def _list(self, wanted: Path | None) -> None:
        """List the saves afresh, and choose the `wanted` one if it is still there."""
        own = saves.list_saves()
        others = (path for path in self._dropped if path.exists() and all(save.path != path for save in own))
        self.listed = [*(saves.summary_of(path, path.stat().st_mtime) for path in others), *own]
        again = [save for save in self.listed if save.path == wanted]
        self.choose(next(iter(again + self.listed), None))

    def choose(self, save: Summary | Broken | None) -> None:
        if self._loading:
            self._loading.cancel()
        self.chosen = save
        self.saved = None
        self._view = None
        if isinstance(save, Summary):
            self._loading = load_for(self, save.path, partial(self._show, save))

    def _show(self, save: Summary, saved: Saved | str) -> None:
        if isinstance(saved, str):
            self.chosen = self.listed[self.listed.index(save)] = Broken(save.path, save.written, saved)
            return
        self.saved = saved
        latest = saved.history[-1].after if saved.history else saved.start
        self._view = MapView(self.app, onlooker(saved.seats, latest).snapshot(latest))
        self._view.insets = Insets(24, 24, 24, 24)

    @property
    def rules(self) -> RuleSet | None:
        return self._view.snapshot.rules if self._view else None

    def drop_file(self, path: Path) -> None:
        path = real_path(path)
        self._dropped = [path, *(other for other in self._dropped if other != path)]
        self._list(path)

    @property
    def animating(self) -> bool:
        return self._view is not None and self._view.animating

    def update(self, dt: float) -> None:
        if self._view:
            self._view.update(dt)

    def actions(self) -> list[Action]:
        none = None if self.chosen else "There is no saved battle."
        broken = "This file cannot be opened." if isinstance(self.chosen, Broken) else None
        not_open = none or broken or (None if self.saved else "The battle is still being read.")
        foreign = None
        if self.chosen and not self.chosen.path.is_relative_to(player_saves()):
            foreign = "This file was only dropped here. The game deletes nothing outside its own folder."
        finished = isinstance(self.chosen, Summary) and self.chosen.progress.result
        label, tip = ("See the result", "Open the debrief.") if finished else ("Continue", "Play on from here.")
        return [
            Action("confirm", label, tip, self._open, not_open),
            Action("replay", "Watch", "Watch the battle from its start.", self._watch, not_open),
            Action("rename", "Rename", "An autosave that you name is kept for good.", self._ask_name, not_open),
            Action("delete_save", "Delete", "Delete this file.", self._ask_to_delete, none or foreign),
            Action("next_map", "Next save", "Look at the next save.", partial(self._step, 1), none, repeats=True),
            Action(
                "previous_map", "Save before", "Look at the save before.", partial(self._step, -1), none, repeats=True
            ),
        ]

    def _step(self, direction: int) -> None:
        if self.chosen:
            self.choose(next_after(self.listed, self.chosen, direction))

    def _open(self) -> None:
        if self.saved:
            carry_on(self.app, self.saved)

    def _watch(self) -> None:
        if self.saved:
            self.app.screens.replay(self.saved.battle(), self.saved.seats)

    def _ask_name(self) -> None:
        if isinstance(self.chosen, Summary):
            self.app.open(
                NameDialog(self.app, "Rename this save", self.chosen.name, partial(self._rename, self.chosen))
            )

    def _rename(self, save: Summary, name: str) -> None:
        self._list(saves.rename(save, name).path)

    def _ask_to_delete(self) -> None:
        if save := self.chosen:
            name = save.name if isinstance(save, Summary) else save.path.name
            text = f"“{name}”, saved {when(save.written)}, will be gone for good."
            self.app.confirm("Delete this save?", text, "Delete it", partial(self._delete, save))

    def _delete(self, save: Summary | Broken) -> None:
        try:
            saves.delete(save.path)
        except BadInput as error:
            self.app.message("It could not be deleted", str(error))
            return
        self._step(-1 if save is self.listed[-1] else 1)
        self.enter()

    def build(self) -> Widget:
        if self.chosen is None:
            return self.page("Saved battles", _notice("folder", "No saved battles yet", _where()))
        place = self.listed.index(self.chosen)
        cards = LazyList(len(self.listed), self._card, gap=6, show=place, grow=1)
        listing = Column(cards, Label(_where(), theme.NOTE, wrap=True), width=400, padding=14, gap=10, fill=theme.PANEL)
        body = Row(listing, Divider(), self._middle(), Divider(), self._side())
        return self.page("Saved battles", body, subtitle=f"{count(len(self.listed), 'save')}, the latest first.")

    def _card(self, place: int) -> Widget:
        save = self.listed[place]
        if isinstance(save, Broken):
            name = save.path.name
            kind = "Broken"
            mark = Icon("warning", theme.WARNING)
            note = Label(save.problem, theme.NOTE.tint(theme.WARNING), grow=1, elide=True)
        else:
            name = save.name
            kind = "Autosave" if save.automatic else ""
            mark = Icon("flag", theme.MUTED) if save.progress.result else Icon("play", theme.AMBER)
            note = Label(_standing(save), theme.NOTE.tint(theme.SECONDARY), grow=1, elide=True)
        return Card(
            Row(mark, Label(name, theme.NAME.sized(15), grow=1, elide=True), Label(kind, theme.CAPS), gap=8),
            Row(note, Label(when(save.written), theme.NOTE), gap=8, padding=(22, 0, 0, 0)),
            on_click=lambda: None if save is self.chosen else self.choose(save),
            on_double_click=self._open,
            chosen=save is self.chosen,
            tip=str(save.path),
            key=save.path,
            padding=(12, 8),
            gap=2,
        )

    def _middle(self) -> Widget:
        if isinstance(self.chosen, Broken):
            return _notice("warning", "This file cannot be opened", f"{self.chosen.problem}\n{self.chosen.path}")
        return self._view.widget(grow=1) if self._view else _notice("folder", "Reading the battle…", "")

    def _side(self) -> Widget:
        about: list[Widget | None] = []
        if self.saved and self._view:
            snapshot = self._view.snapshot
            first, second = self.saved.seats.players
            turn = snapshot.turn
            state = f"Round {turn.round} of {snapshot.map.rounds}, in the {turn.phase} phase."
            torn = saves.torn_note(self.saved) if self.saved.torn else None
            about = [
                Label(snapshot.map.name, theme.TITLE, elide=True),
                Label(result_sentence(turn.result, snapshot) if turn.result else state, wrap=True),
                Label(f"By {rules_in_words(snapshot.rules)}.", theme.NOTE, lines=3, elide=True),
                Label(torn, theme.NOTE.tint(theme.WARNING), wrap=True) if torn else None,
                Divider(),
                fleet_panel(snapshot, 0, first),
                Divider(),
                fleet_panel(snapshot, 1, second),
            ]
        return Column(
            Scroll(*about, gap=10, grow=1),
            Row(*(self.button(name, grow=1, show_key=False) for name in ("replay", "rename", "delete_save")), gap=4),
            self.button("confirm", kind="primary", height=52),
            width=theme.SIDE_PANEL,
            padding=(18, 14, 18, 16),
            gap=10,
            fill=theme.PANEL,
        )


def _where() -> str:
    return f"Every battle saves itself after each order, in {player_saves()}. Drop a save on this window to open it."


def _notice(glyph: str, title: str, text: str) -> Widget:
    words = Label(text, wrap=True, align="center", width=520)
    mark = Icon(glyph, theme.WARNING if glyph == "warning" else theme.MUTED, 40)
    return Column(mark, Label(title, theme.TITLE), words, gap=12, grow=1, align="center", justify="center")
