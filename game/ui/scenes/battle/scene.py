"""The battle screen: it steps a sitting as fast as the map can show it, and picks the mode that fits the moment."""

from functools import partial
from pathlib import Path

from game.battle.events import VolleyFired
from game.battle.ship import Ship
from game.battle.snapshot import Group, Phase
from game.play.hidden_ships import is_hidden
from game.play.recap import Recaps
from game.play.referee import Referee
from game.play.sitting import Sitting
from game.play.turns import PersonsTurn, Thinking
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Panel, Widget
from game.ui.scenes.battle.advice import Adviser
from game.ui.scenes.battle.curtain import Curtain
from game.ui.scenes.battle.firing import Firing
from game.ui.scenes.battle.fleets import Fleets
from game.ui.scenes.battle.guiding import hint_subject_of
from game.ui.scenes.battle.habits import Habits
from game.ui.scenes.battle.layout import MapPanels, TopBarFacts, battle_layout, turn_note
from game.ui.scenes.battle.menu import BattleMenu
from game.ui.scenes.battle.mode import Mode
from game.ui.scenes.battle.moving import Moving
from game.ui.scenes.battle.plot_draft import PlotDraft
from game.ui.scenes.battle.plotting import Plotting
from game.ui.scenes.battle.stage import BattleStage
from game.ui.scenes.battle.table.at_the_table import AtTheTable
from game.ui.scenes.battle.table.refereeing import Refereeing
from game.ui.scenes.battle.watching import Watching
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.shell.work import BackgroundJob
from game.ui.views.guide import guide_for
from game.ui.views.mapview import Emphasis, MapView, Plate, Playback
from game.ui.views.panels.initiative import order_action
from game.ui.views.panels.log import FullLog
from game.ui.views.panels.scoreboard import scoreboard
from game.ui.views.panels.ship_card import CARD_WIDTH, HIDDEN_CARD, open_card, ship_card
from game.ui.views.panels.side_panel import caution

# Seconds in which presses do nothing, so that a held or doubled one cannot give the next order.
_NEW_SIDE_PAUSE = 0.6
_NEW_TURN_PAUSE = 0.3
_RESULT_PAUSE = 1.2
# Orders that show nothing follow one another within a frame, up to this many.
_STEPS_A_FRAME = 8
_CRUISING_SPEED = 3


class BattleScene(Scene):
    """The screen of one sitting. Its `mode` has the side panel and the mouse, and its stage shows what happens."""

    enter_confirms = True

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self.sitting = sitting
        self._chronicle = sitting.chronicle
        self.view = MapView(app, self._chronicle.snapshot, follows_the_fight=True)
        self.playback = Playback(self.view, sitting.seats.human_sides)
        self.referee = Referee(sitting)
        self._table = AtTheTable(self.view, sitting, self.referee)
        self._stage = BattleStage(self, self.playback, self._table.ask, self._ship_menu, self._show_overlays)
        self._chronicle.audience = self._stage
        self._fleets = Fleets(self._stage)
        self._recaps = Recaps()
        self._menu = BattleMenu(self, sitting)
        self._guide = guide_for(self._chronicle.battle, sitting.seats)
        self.mode: Mode = Watching(self._stage, sitting)
        self._turn: PersonsTurn | None = None  # the one that the mode is for
        self._last_side: int | None = None  # of the last such turn
        self._habits = Habits(), Habits()  # by side
        self._plot: PlotDraft | None = None  # the latest, which a player gets back if their turn is interrupted
        self._adviser: Adviser | None = None
        self._thinking_of: Thinking | None = None
        self._thinking: BackgroundJob | None = None
        self._over_the_map: list[Widget] = []
        self._ended_for = 0.0
        self._playing = False  # an order was being shown as this frame began

    @property
    def rules(self) -> RuleSet:
        return self.view.snapshot.rules

    @property
    def hidden_side(self) -> int | None:
        return None if self._chronicle.is_over else self._table.television.hidden_side

    @property
    def animating(self) -> bool:
        waiting = self.sitting.persons_turn or self.sitting.paused or self._held_up
        return not waiting or self.playback.animating or self.mode.busy

    @property
    def _held_up(self) -> bool:
        """Whether an animation, a dialog or the referee keeps the battle waiting."""
        return self.playback.busy or bool(self.dialogs) or self.sitting.seats.referee

    def update(self, dt: float) -> None:
        self.playback.speed = _CRUISING_SPEED if self.sitting.standing.cruising else 1
        self._playing = self.playback.busy
        if self.playback.update(dt):
            self.refresh()
        for _ in range(_STEPS_A_FRAME):
            if not self._show_news() or self._held_up or not self.sitting.step():
                break
        self._table.television.update()
        self._think_ahead()
        self._choose_mode()
        if self.mode.work(dt):
            self.refresh()
        self._await_result(dt)

    def _show_news(self) -> bool:
        """Bring the log up to date. False if that opened a volley's explanation, which the battle waits for."""
        lines = self._chronicle.catch_up()
        if lines:
            self.refresh()
        if not self.app.settings.explain_every_volley:
            return True
        volleys = [
            (entry, line.event) for entry, line in lines if isinstance(line.event, VolleyFired) and not line.secret
        ]
        # The last one opened is the first seen.
        for entry, volley in reversed(volleys):
            self.app.screens.volley(entry, volley)
        return not volleys

    def _think_ahead(self) -> None:
        """Have the computer work on its next order while the last is still being shown."""
        turn = self.sitting.computers_turn
        if turn is None or turn is self._thinking_of:
            return
        if self._thinking:
            self._thinking.cancel()
        self._thinking_of = turn
        self._thinking = self.work(turn.decide, partial(self.sitting.hear, turn))

    def _await_result(self, dt: float) -> None:
        if not self._chronicle.is_over:
            self._ended_for = 0.0
        elif not self._held_up:
            self._ended_for += dt
            if self._ended_for >= _RESULT_PAUSE * self.app.settings.time_factor and self.app.scene is self:
                if self._guide:
                    self._guide.note_result()
                battle = self._chronicle.battle
                seats = self.sitting.seats
                self.app.screens.result(battle, seats, replace=True, in_campaign=self.sitting.in_campaign)

    def _choose_mode(self) -> None:
        turn = None if self.playback.busy else self.sitting.persons_turn
        refereeing = self.sitting.seats.referee
        if turn is self._turn and refereeing == isinstance(self.mode, Refereeing):
            return
        self._turn = turn
        if self._adviser:
            self._adviser.dismiss()
        if self._plot and self._plot.group.side not in self._chronicle.snapshot.yet_to_plot:
            self._plot = None
        if refereeing:
            self._stage.pick(self.mode.card_ship)
            self.mode = Refereeing(self._stage, self.sitting, self.referee)
        elif turn is None:
            self.mode = Watching(self._stage, self.sitting)
        else:
            self._begin_turn(turn)
        self.refresh()

    def _begin_turn(self, turn: PersonsTurn) -> None:
        self._stage.pick(None)
        self.app.block_input(_NEW_TURN_PAUSE if turn.group.side == self._last_side else _NEW_SIDE_PAUSE)
        self._last_side = turn.group.side
        self._recaps.begin_turn(turn.group.side, turn.snapshot.turn)
        if self._plot and not self._plot.is_for(turn):
            self._plot = None
        if turn.needs_a_curtain and self._plot is None:
            self.mode = Curtain(self._stage, turn, partial(self._lift_the_curtain, turn))
        elif turn.snapshot.turn.phase is Phase.PLOT:
            self._begin_plot(turn)
        elif turn.snapshot.turn.phase is Phase.MOVE:
            self.mode = Moving(self._stage, turn, self._habits[turn.group.side])
        else:
            self.mode = Firing(self._stage, turn)

    def _lift_the_curtain(self, turn: PersonsTurn) -> None:
        self.app.block_input(_NEW_TURN_PAUSE)
        self._begin_plot(turn)

    def _begin_plot(self, turn: PersonsTurn) -> None:
        self.mode = Plotting(self._stage, turn, self._habits[turn.group.side], self._plot)
        self._plot = self.mode.draft

    def _card_action(self, ship: Ship) -> Action:
        show = partial(open_card, self.app, self.view.snapshot, ship)
        tip = "The state of every system of the ship on the card."
        return Action("card", "Ship card", tip, show, HIDDEN_CARD if is_hidden(ship) else None)

    def _ship_menu(self, ship: Ship) -> list[Action]:
        return [self._card_action(ship), *self._table.for_ship(ship)]

    def _next_card(self) -> None:
        present = self.view.snapshot.present
        shown = self.mode.card_ship
        later = [ship for ship in present if ship.id > shown.id]
        self._stage.pick(next(iter(later or present), None))

    def _find(self, group: Group) -> None:
        ships = self.view.snapshot.members(group)
        self._stage.pick(ships[0] if ships else None)
        self.view.go_to(ships)

    def _ask_advice(self) -> None:
        if self._turn and (self._adviser is None or self._adviser.dismissed):
            self._adviser = Adviser(self, self._turn, self.mode.adopt)

    def _undo(self) -> None:
        owner = self.sitting.undo_needs_consent
        if owner is None:
            self.sitting.undo()
            return
        first, second = (side.name for side in self.view.snapshot.map.sides)
        text = f"This takes back the order for {owner.name}. {first} and {second} must both agree."
        self.app.confirm("Undo the other side's order?", text, "We both agree", self.sitting.undo)

    def _open_log(self) -> None:
        self.app.open(FullLog(self.app, lambda: self._chronicle.log))

    def actions(self) -> list[Action]:
        # A button may be used between an order and the next update, so the mode is checked here too.
        self._choose_mode()
        card_ship = self.mode.card_ship
        table = self._table.for_menu(card_ship)
        at_work = self._turn and not isinstance(self.mode, Curtain)
        no_advice = self._menu.why_secret or (None if at_work else "The admiral advises when it is your turn.")
        advice_tip = "See the order that the admiral would give, and why."
        undo_tip = "Take back the last order, if no die has been rolled since."
        menu_tip = "Save, concede, agree a draw, settings and more."
        return [
            *self.mode.actions(),
            self.mode.undo_action() or Action("undo", "Undo", undo_tip, self._undo, self.sitting.why_no_undo),
            Action("advise", "Advise me", advice_tip, self._ask_advice, no_advice),
            Action("log", "Full log", "Every event, with every roll.", self._open_log),
            self._card_action(card_ship),
            self._fleets.action(),
            order_action(self.app, self.view.snapshot, self._find),
            Action("next_card", "Next card", "Show the next ship's card.", self._next_card),
            Action("back", "Menu", menu_tip, partial(self._menu.open, table)),
            *self.view.actions(),
            *self._menu.actions(self.mode.shot if isinstance(self.mode, Firing) else None),
            *table,
        ]

    def _show_overlays(self) -> None:
        picked = self._stage.picked
        plates = [Plate(picked, Emphasis.SELECTED)] if picked else []
        advised = self._adviser.overlays() if self._adviser else ()
        self.view.overlays = (*plates, *self.mode.overlays(), *advised, *self._table.overlays())

    def build(self) -> Widget:
        snapshot = self.view.snapshot
        problem = self._chronicle.save_problem
        self.view.mode = self.mode
        self._show_overlays()
        panels = MapPanels(
            score=scoreboard(snapshot, CARD_WIDTH),
            fleets=self._fleets.panel(self.mode),
            card=ship_card(snapshot, self.mode.card_ship, self.action_table["card"].run),
            notices=[
                *self._table.notices(),
                Panel(caution(problem), padding=(12, 8)) if problem else None,
                self._adviser.widget() if self._adviser else None,
                self._guide.panel(self._turn.snapshot, hint_subject_of(self.mode))
                if self._guide and self._turn
                else None,
            ],
            log=self._chronicle.log,
            recap=self._recaps.latest(self._chronicle.log) if self._turn else None,
            guided=self._guide is not None,
        )
        # Either side may be the one that is plotting.
        moment = snapshot._replace(turn=self._turn.snapshot.turn) if self._turn else snapshot
        note = turn_note(moment, self.sitting.seats)
        screen, self._over_the_map = battle_layout(self, self.mode, panels, TopBarFacts(moment, note, self._find))
        return screen

    def prepare(self) -> None:
        sheets = self.tree.sheets
        size = (self.size, self.scale)
        super().prepare()
        rebuilt = self.tree.sheets is not sheets and size == (self.size, self.scale)
        if rebuilt and self.view.effects and self._playing and sheets.painted:
            # Bolts are in flight, so the new panels are painted a frame later, and the map under them after that.
            self.tree.sheets.stand_in = sheets
            self.view.hold_still(2)
        self.view.covered = [panel.rect.move(0, -theme.TOP_BAR) for panel in self._over_the_map]

    def unsaved(self) -> str | None:
        self._chronicle.save()
        return self._chronicle.save_problem

    def rescue(self) -> Path | None:
        autosave = self._chronicle.autosave
        return None if self.unsaved() or autosave is None else autosave.path
