"""The mode in which a person plots all their groups, in any order, and commits them at once (16.1)."""

import math

from game.battle.orders import Order, Plot
from game.battle.ship import Ship
from game.battle.snapshot import Group, groups_on_map
from game.explain import words
from game.play.turns import PersonsTurn
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Label, Row, Widget
from game.ui.scenes.battle.habits import Habits
from game.ui.scenes.battle.mode import BIG_BUTTON, main_button
from game.ui.scenes.battle.moving import Moving
from game.ui.scenes.battle.plot_draft import PlotDraft
from game.ui.scenes.battle.stage import BattleStage
from game.ui.shell.scene import Scene
from game.ui.views.cycling import next_after
from game.ui.views.mapview import MapPointer, Overlay, Projection


class Plotting(Moving):
    _doing = "plotting"
    draft: PlotDraft

    def __init__(self, stage: BattleStage, turn: PersonsTurn, habits: Habits, earlier: PlotDraft | None = None) -> None:
        """`earlier` is the same player's draft, if the turn was interrupted."""
        groups = [group for group in groups_on_map(turn.snapshot.ships) if group.ships[0] in turn.group.ships]
        draft = PlotDraft(turn.snapshot, groups, habits.moved_singly)
        if earlier:
            draft.carry_over(earlier)
        super().__init__(stage, turn, habits, draft)

    @property
    def group(self) -> Group:
        return self.draft.group

    def adopt(self, order: Order) -> None:
        if isinstance(order, Plot):
            self.draft.adopt(order.courses)

    def _order(self) -> Plot:
        return Plot(self.group.side, tuple(self.draft.courses))

    def _hold(self) -> None:
        self.draft.hold()
        self._next_group()

    def _take_up(self, group: Group, lead: Ship | None = None) -> None:
        self.draft.take_up(group, lead)
        self.stage.pick(None)
        self._show_the_reach()

    def _next_group(self) -> None:
        self._take_up(next_after(self.draft.groups, self.group))

    def _next_ship(self) -> None:
        """The next ship of a group that is moved singly, or else the next group."""
        draft = self.draft
        if len(draft.selection) == 1 and draft.lead is not draft.waiting[-1]:
            super()._next_ship()
        else:
            self._next_group()

    def undo_action(self) -> Action | None:
        if not self.draft.changed:
            return None
        tip = f"Forget the orders for {self.draft.changed[-1].name}."
        return Action("undo", "Undo", tip, self.draft.take_back)

    def _order_action(self) -> Action:
        tip = "Give every one of these orders. They stay secret until all ships fly, and cannot be changed after."
        return Action("confirm", "Commit", tip, self._give)

    def _hold_actions(self) -> list[Action]:
        alone = None if len(self.draft.ships) > 1 else "You have no other ship to plot."
        return [
            Action("hold_course", "Hold course", "Plot this group straight on, and go to the next.", self._hold),
            Action("all_hold", "All hold", "Commit now, with every ship holding its course.", self._turn.give_to_all),
            Action("next_ship", "Next", "Plot your next group. Or click any ship of yours.", self._next_ship, alone),
        ]

    def _standing(self) -> str:
        """What committing now would do."""
        draft = self.draft
        watcher = self.snapshot.map.sides[1 - self.group.side].name
        holding = len(draft.groups) - len(draft.changed)
        if self._turn.is_watched and not draft.changed:
            return f"{watcher}, look away while this is plotted."
        if len(draft.groups) == 1 or not holding:
            return "All ships fly at once when both sides have plotted."
        if not draft.changed:
            return "Every group of yours will hold course."
        return f"{holding} of your {words.count(len(draft.groups), 'group')} will hold course."

    def _buttons(self, scene: Scene) -> Widget:
        following = None if len(self.draft.ships) == 1 else scene.button("next_ship", height=BIG_BUTTON)
        commit = main_button(scene, theme.SIDE_COLOURS[self.group.side])
        if self._asks_to_go_on:
            return Row(commit)
        return Column(Label(self._standing(), theme.NOTE, elide=True), Row(following, commit, gap=6), gap=4)

    @property
    def plotted(self) -> list[int]:
        return [ship for group in self.draft.changed for ship in group.ships]

    def go_to(self, ship: Ship) -> None:
        own = self.snapshot.ships[ship.id]
        if own in self.draft.ships and own not in self.draft.waiting:
            self._take_up(self.draft.group_of(own.id), own)
        else:
            super().go_to(ship)

    def overlays(self) -> list[Overlay]:
        return [*super().overlays(), Projection(self.draft.supposed.guessed)]

    def _other_ship_at(self, pointer: MapPointer) -> Ship | None:
        """The player's ship of another group whose hull or ghost is under the mouse."""
        draft = self.draft
        lens = self.stage.view.camera.lens
        others = [ship for ship in draft.ships if ship not in draft.waiting]
        if (ship := self._as_we_see(pointer.ship)) is not None:
            return ship if ship in others else None
        if self._steering.tiller_at(self.draft.flight, pointer.point):
            return None

        def from_ghost(ship: Ship) -> float:
            ghost = draft.supposed.guessed.ships[ship.id]
            return math.dist(lens.point(ghost.position), lens.point(pointer.point))

        ship = min(draft.ships, key=from_ghost)
        return ship if ship in others and from_ghost(ship) <= lens.length(ship) / 2 else None

    def _click_while_steering(self, pointer: MapPointer) -> None:
        if ship := self._other_ship_at(pointer):
            self._take_up(self.draft.group_of(ship.id), ship)
        else:
            super()._click_while_steering(pointer)

    def _grab_our_ships(self, pointer: MapPointer) -> bool:
        if not self._steering.tiller_at(self.draft.flight, pointer.point) and (ship := self._other_ship_at(pointer)):
            # The camera must stay still under the mouse.
            self.draft.take_up(self.draft.group_of(ship.id), ship)
            self.stage.pick(None)
        return super()._grab_our_ships(pointer)

    def box(self, ships: list[Ship]) -> None:
        boxed = {ship.id for ship in ships}
        group = next((group for group in (self.group, *self.draft.groups) if boxed & set(group.ships)), self.group)
        self.draft.take_up(group)
        super().box(ships)
