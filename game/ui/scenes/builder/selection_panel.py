"""The controls for whatever is selected in the builder. With several ships, they show the last and change them all."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.battle.ship import ship_from
from game.content.maps.ship_changes import all_ships, with_each
from game.content.reading.fields import read_name
from game.content.reading.spelling import word_key
from game.content.ships.namesakes import class_label
from game.explain.words import count
from game.ui.kit import theme
from game.ui.kit.widgets import Choice, Column, Label, Option, Row, Scroll, Widget
from game.ui.scenes.builder import edits
from game.ui.scenes.builder.circle_controls import circle_controls
from game.ui.scenes.builder.draft import MapDraft
from game.ui.scenes.builder.start_controls import start_controls
from game.ui.shell.app import App
from game.ui.views import ship_editor
from game.ui.views.form import labelled, read_label, typed
from game.ui.views.ship_display import figures, thumbnail

_TABS = (
    Option("start", "Start", "Its group, when and where it starts, its hangar and its shields."),
    Option("crew", "Crew", "Its crew's quality, and named characters."),
    Option("damage", "Damage", "The damage that it begins with."),
)
_HELP = (
    "Click a ship, terrain or ground to change it, and drag it to move it.",
    "Drag the white knob to turn a ship, or to size a circle.",
    "Shift and a click or a drag select several ships. A double click selects a group.",
    "Drag empty space to look around. The wheel zooms.",
)


class SelectionPanel:
    """The ship editor for a draft's selected ships, or the controls for its selected circle."""

    def __init__(self, app: App, draft: MapDraft) -> None:
        self._app = app
        self._draft = draft
        self._tab = "start"

    def widget(self, button: Callable[[str], Widget]) -> Widget:
        """The panel. `button` makes the button for one of the builder's actions."""
        draft = self._draft
        if circle := draft.circle:
            controls = Scroll(*circle_controls(self._app, draft, circle), gap=6, grow=1)
            return Column(controls, Row(button("remove")), gap=8, grow=1, key=draft.selected_circle)
        if not draft.selected:
            lines = (Label(line, wrap=True) for line in _HELP)
            return Scroll(Label("Nothing is selected", theme.HEADING), *lines, gap=10, grow=1)
        return Column(
            self._title(),
            Choice(_TABS, self._tab, partial(setattr, self, "_tab")),
            Scroll(*self._ship_controls(), gap=8, grow=1, key=self._tab),
            Row(button("duplicate"), button("change_sides"), button("remove"), gap=4),
            gap=8,
            grow=1,
        )

    def _title(self) -> Widget:
        draft = self._draft
        ships = draft.ships
        shown = ships[-1]
        if len(ships) > 1:
            name: Widget = Label(count(len(ships), "ship"), theme.HEADING, height=30)
        else:
            rename = partial(self._rename, shown.name)
            read = partial(self._read_name, shown.name)
            name = typed(self._app, shown.name, read, rename, style=theme.NAME, tip="The ship's name.")
        classes = dict.fromkeys(ship.ship_class for ship in ships)
        labels = ", ".join(class_label(ship_class, edits.classes_on(draft.spec)) for ship_class in classes)
        picture = thumbnail(shown.ship_class, draft.side_of(shown.name), 72, 50)
        return Row(picture, Column(name, Label(labels, theme.NOTE, elide=True), gap=2, grow=1), gap=10)

    def _read_name(self, old: str, text: str) -> str:
        others = (ship.name for ship in all_ships(self._draft.spec) if ship.name != old)
        if word_key(text) in map(word_key, others):
            raise ValueError("another ship has that name. Give each its own.")
        return read_name(text)

    def _rename(self, old: str, new: str) -> None:
        draft = self._draft
        selected = [new if name == old else name for name in draft.selected]
        draft.change(edits.renamed(draft.spec, old, new))
        draft.selected = selected

    def _ship_controls(self) -> list[Widget | None]:
        draft = self._draft
        # A field that commits as the selection changes must still change the ships that it was typed for.
        names = set(draft.selected)

        def apply(change: ship_editor.Change) -> None:
            edit = partial(edits.edited, change=change, rules=draft.spec.rules)
            draft.change(with_each(draft.spec, names, edit), gesture="editor")

        shown = draft.ships[-1]
        ship = ship_from(shown, 0, draft.side_of(shown.name), draft.spec.rules)
        editing = ship_editor.Editing(ship, apply, draft.end_gesture)
        if self._tab == "crew":
            others = (ship for side in draft.spec.sides for ship in side.ships if ship.name not in names)
            elsewhere = [station for ship in others for station in ship.stations]
            stations = ship_editor.station_controls(self._app, editing, elsewhere) if len(names) == 1 else None
            return [ship_editor.crew_controls(editing), stations]
        if self._tab == "damage":
            return [
                ship_editor.damage_controls(editing),
                ship_editor.repair_button(editing),
                ship_editor.gun_controls(editing),
            ]
        course = Column(
            ship_editor.position_controls(self._app, editing, draft.spec),
            ship_editor.heading_control(editing),
            ship_editor.speed_control(editing, ship.ship_class.space),
            gap=2,
        )
        shields = ship_editor.shield_controls(editing, limit=ship.rules.points(ship.ship_class.shields))
        start = Column(self._group(names), start_controls(self._app, draft), gap=4)
        return [start, None if shown.aboard else course, shields, figures(ship.ship_class, 3, ship.rules)]

    def _group(self, names: set[str]) -> Widget:
        draft = self._draft

        def regroup(typed_name: str) -> None:
            # A group that is already on the map keeps its spelling.
            others = (ship.group for ship in all_ships(draft.spec) if ship.name not in names)
            group = next((name for name in others if word_key(name) == word_key(typed_name)), typed_name)
            draft.change(with_each(draft.spec, names, partial(replace, group=group)))

        ships = draft.ships
        mixed = len({ship.group for ship in ships}) > 1
        group = typed(
            self._app,
            "" if mixed else ships[-1].group,
            read_label,
            regroup,
            placeholder="several" if mixed else "none",
            tip="Ships of one group act together, and may combine fire.",
            width=190,
        )
        return labelled("Group", group)
