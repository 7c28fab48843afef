"""The builder's screen."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.battle.snapshot import Snapshot
from game.content.errors import BadInput
from game.content.maps.reader import load_map
from game.content.roster import read_roster
from game.content.rule_sets.files import rebased
from game.content.specs import MapSpec, ShipClass
from game.records.seats import HUMAN
from game.rules.rule_set import MATCH, RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Column, Divider, Icon, Row, Stack, Widget
from game.ui.scenes.builder import edits
from game.ui.scenes.builder.builder_map import BuilderMap
from game.ui.scenes.builder.circle_controls import why_circle_stays
from game.ui.scenes.builder.draft import MapDraft
from game.ui.scenes.builder.map_chooser import MapChooser
from game.ui.scenes.builder.map_file import MapFile
from game.ui.scenes.builder.map_panel import PANEL_WIDTH, MapPanel
from game.ui.scenes.builder.notices import notice
from game.ui.scenes.builder.playability import Playability, playability_of
from game.ui.scenes.builder.price_bars import price_bars
from game.ui.scenes.builder.selection_panel import SelectionPanel
from game.ui.scenes.builder.who_would_win import WhoWouldWin
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.mapview import Insets
from game.ui.views.seat_choice import seat_choice

_UNSAVED_ID = "skirmish"
_WIDEST_NOTICE = 720
_MAP_MARGIN = 14


def carry_survivors(app: App, snapshot: Snapshot) -> None:
    """Open the builder with the ships that came through a battle, and their damage."""
    builder = Builder(app)
    builder.draft.change(edits.survivors_map(snapshot))
    builder.map.show_everything()
    app.push(builder)


class Builder(Scene):
    """A map in the making, between the panel for the whole of it and the panel for what is selected."""

    def __init__(self, app: App, spec: MapSpec | None = None) -> None:
        super().__init__(app)
        self.players = [HUMAN, HUMAN]
        self._playability = Playability()
        self._judged: MapSpec | None = None
        self._begin(spec or self._new_map())

    def _new_map(self) -> MapSpec:
        """An empty map under the match rules, with any options that the player's settings change."""
        return edits.empty_map(rebased(self.app.settings.rules, MATCH))

    def _begin(self, spec: MapSpec, opened_from: Path | None = None) -> None:
        self.draft = MapDraft(replace(read_roster().seated_on(spec), steps=()))
        # The builder drops a map's steps, so it never saves over a file that has them.
        self._file = MapFile(self.draft.spec, opened_from, may_replace=not spec.steps)
        self.map = BuilderMap(self.app, self.draft)
        self.map.insets = Insets(bottom=70)
        self.map.show_everything()
        self._map_panel = MapPanel(self.app, self.map)
        self._selection_panel = SelectionPanel(self.app, self.draft)

    def add_ships(self, side: int, wanted: Mapping[ShipClass, int]) -> None:
        self._map_panel.add_ships(side, wanted, grouped=True)

    @property
    def playability(self) -> Playability:
        """What is wrong with the map. It is slow to find, so during a drag it waits for the mouse to let go."""
        if self._judged is not self.draft.spec and not (self.map.dragging or self.draft.in_gesture):
            self._judged = self.draft.spec
            self._playability = playability_of(self.draft.spec)
        return self._playability

    @property
    def rules(self) -> RuleSet:
        return self.draft.spec.rules

    @property
    def animating(self) -> bool:
        return self.map.animating

    def update(self, dt: float) -> None:
        self.map.update(dt)

    def unsaved(self) -> str | None:
        spec = self.draft.spec
        if self._file.holds(spec):
            return None
        return f"{spec.name} has changes that are not saved. The builder's Open will offer them again."

    def rescue(self) -> Path | None:
        self.commit_typing()
        return self._file.keep_unsaved(self.draft.spec)

    def leave(self) -> None:
        self._keep_unsaved()

    def _keep_unsaved(self) -> None:
        try:
            self.rescue()
        except BadInput as error:
            self.app.toast(f"The unsaved map could not be kept. {error}", warning=True)

    def drop_file(self, path: Path) -> None:
        try:
            self._open(load_map(path, self.app.settings.rules), path)
        except BadInput as error:
            self.app.message("That map cannot be opened", str(error))

    def _open(self, spec: MapSpec, path: Path | None = None) -> None:
        def go_on() -> None:
            self._keep_unsaved()
            self._begin(spec, path)

        if path is not None and path == self._file.draft_path:
            return  # it is an earlier state of the map on show
        if warning := self.unsaved():
            self.app.confirm("Put this map aside?", warning, "Go on without saving", go_on)
        else:
            go_on()

    def _save(self, as_copy: bool) -> None:
        try:
            earlier_text = self._file.save(self.draft.spec, as_copy)
        except BadInput as error:
            self.app.message("The map was not saved", str(error))
            return
        kept = f" The earlier text is kept as {earlier_text.name}." if earlier_text else ""
        self.app.toast(f"Saved as {self._file_name}, among your maps.{kept}")

    @property
    def _file_name(self) -> str:
        return self._file.path.name if self._file.path else ""

    def _start(self) -> None:
        # Results are remembered by a map's id, so a changed map must not pass for the one that it came from.
        path = None if self.unsaved() else self._file.path
        spec = replace(self.draft.spec, id=path.stem if path else _UNSAVED_ID)
        self._keep_unsaved()
        self.app.screens.battle(spec, (self.players[0], self.players[1]))

    def actions(self) -> list[Action]:
        self.map.catch_up()
        actions = [*self._map_actions(), *self._selection_actions(), Action("back", "Leave", "Go back.", self.go_back)]
        return [*self.after_typing(actions), *self.map.actions()]

    def _map_actions(self) -> list[Action]:
        app = self.app
        draft = self.draft
        obstacle = self.playability.obstacle
        no_file = None if self._file.path else "It has no file yet."
        no_past = None if draft.past else "Nothing has changed."
        no_future = None if draft.future else "Nothing was undone."

        def forecast() -> None:
            app.open(WhoWouldWin(app, draft.spec, self.players))

        def choose_map() -> None:
            app.open(MapChooser(app, self._open))

        return [
            Action("confirm", "Start the battle", "Fight it, with the players shown.", self._start, obstacle),
            Action("forecast", "Who would win?", "Have the computer fight it many times.", forecast, obstacle),
            Action("new", "New", "Start again with an empty map.", lambda: self._open(self._new_map())),
            Action("open", "Open", "Change a map of yours, or copy a scenario.", choose_map),
            Action(
                "save", "Save", "Keep it as a map file, among your maps.", partial(self._save, as_copy=False), obstacle
            ),
            Action(
                "save_copy",
                "Save a copy",
                "Keep it as another file.",
                partial(self._save, as_copy=True),
                obstacle or no_file,
            ),
            Action("undo", "Undo", "Take back the last change.", draft.undo, no_past),
            Action("redo", "Redo", "Make that change again.", draft.redo, no_future),
        ]

    def _selection_actions(self) -> list[Action]:
        draft = self.draft
        no_ship = None if draft.selected else "Select a ship first."
        stays = why_circle_stays(draft) if draft.circle else no_ship
        too_many = edits.why_no_room(draft.spec, len(draft.selected))
        return [
            Action("duplicate", "Duplicate", "Add the same again.", draft.duplicate_selected, no_ship or too_many),
            Action("change_sides", "Change side", "Hand over to the other fleet.", draft.change_sides, no_ship),
            Action("remove", "Remove", "Take it off the map.", draft.remove_selected, stays),
        ]

    def build(self) -> Widget:
        notice_width = min(_WIDEST_NOTICE, self.size[0] - 2 * (PANEL_WIDTH + _MAP_MARGIN + 4))
        middle = Stack(
            self.map.widget(),
            notice(self.draft, self.playability, self._map_panel.choose_ships, notice_width),
            self.button("fit", anchor="top-right"),
            padding=_MAP_MARGIN,
            grow=1,
        )
        body = Row(self._map_panel.widget(), Divider(), middle, Divider(), self._right_panel())
        tools = Row(
            *(self.button(name, glyph=name, bare=True) for name in ("undo", "redo")),
            *(self.button(name) for name in ("new", "open", "save", "save_copy")),
            gap=4,
            align="center",
        )
        state = "Not saved" if self.unsaved() else self._file_name
        return self.page(self.draft.spec.name, body, tools, kicker="Skirmish builder", subtitle=state)

    def _right_panel(self) -> Widget:
        return Column(
            self._selection_panel.widget(partial(self.button, show_key=False, grow=1)),
            Divider(),
            price_bars(self.draft.spec),
            *(Row(Icon.side(side), seat_choice(self.players, side, grow=1), gap=8, key=side) for side in (0, 1)),
            self.button("forecast", glyph="computer"),
            self.button("confirm", kind="primary", height=52),
            width=PANEL_WIDTH,
            padding=(16, 14, 16, 16),
            gap=8,
            fill=theme.PANEL,
        )
