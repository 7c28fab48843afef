"""The dialog that changes one ship. All its changes are made together, as one act of the referee."""

from game.battle.orders import EditShip
from game.battle.snapshot import Snapshot
from game.play.referee import most_speed, why_not_there
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Label, Row, Spacer, Widget
from game.ui.scenes.battle.table.parts import CarryOut
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views import ship_editor
from game.ui.views.panels.side_panel import class_name, ship_heading
from game.ui.views.ship_editor import Change, Editing, changed_components


class EditingShip(Dialog):
    def __init__(self, app: App, snapshot: Snapshot, ship_id: int, rule: CarryOut) -> None:
        super().__init__(app, "Edit the ship", 1240)
        self._snapshot = snapshot
        self._before = self._ship = snapshot.ships[ship_id]
        self._rule = rule

    @property
    def _editing(self) -> Editing:
        return Editing(self._ship, self._change)

    def _change(self, change: Change) -> None:
        self._ship = change(self._ship)

    def _apply(self) -> None:
        if changed := changed_components(self._before, self._ship):
            self._rule(EditShip(self._ship.id, changed))

    def actions(self) -> list[Action]:
        moved = self._ship.position != self._before.position
        why_not = why_not_there(self._snapshot, self._ship.position) if moved else None
        return [Action("confirm", "Apply", "The log says what was changed.", self.closing(self._apply), why_not)]

    def body(self) -> Widget:
        editing = self._editing
        course = Column(
            Label("Course", theme.CAPS),
            ship_editor.position_controls(self.app, editing, self._snapshot.map),
            ship_editor.heading_control(editing),
            ship_editor.speed_control(editing, most_speed(self._before)),
            Spacer(6),
            ship_editor.shield_controls(editing, self._before.shields.limit),
            gap=2,
            width=340,
        )
        damage = Column(ship_editor.damage_controls(editing), ship_editor.passing_controls(editing), gap=4, width=300)
        guns = ship_editor.gun_controls(editing, wide=True, ammunition=True)
        return Column(
            ship_heading(self._ship, class_name(self._ship, self._snapshot)),
            Row(course, damage, Column(guns, ship_editor.repair_button(editing), gap=12, grow=1), gap=28),
            gap=10,
        )
