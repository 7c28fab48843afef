"""The replay screen, and taking a battle over from the moment on show."""

from functools import partial

from game.battle.battle import Battle
from game.battle.ship import Ship
from game.battle.snapshot import Group, Phase
from game.play.hidden_ships import is_hidden
from game.play.viewer import before_the_plots, onlooker
from game.records.autosave import Autosave
from game.records.seats import HUMAN, Seats
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Choice, Column, Divider, Icon, Label, Row, Stack, Widget
from game.ui.scenes.replay.reel import Reel
from game.ui.scenes.replay.timeline import Timeline
from game.ui.shell.app import App
from game.ui.shell.dialogs import QuestionDialog
from game.ui.shell.scene import Scene
from game.ui.views.films import round_film_action
from game.ui.views.mapview import Emphasis, InputMode, Insets, MapPointer, MapView, Plate, Playback
from game.ui.views.panels.camera import camera_buttons
from game.ui.views.panels.log import FullLog, log_strip
from game.ui.views.panels.scoreboard import scoreboard
from game.ui.views.panels.ship_card import CARD_WIDTH, open_card, ship_card
from game.ui.views.panels.top_bar import top_bar
from game.ui.views.seat_choice import seat_choice

_SPEEDS = {0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×"}
_CARDS_HEIGHT = 130
_LOG_WIDTH = 900


def watch(app: App, battle: Battle, seats: Seats) -> None:
    """Open a battle's replay over the present screen."""
    app.push(ReplayScene(app, battle, seats))


def take_over(app: App, battle: Battle, seats: Seats, place: int, players: tuple[str, str] | None = None) -> None:
    """Play on from after so many entries, as a new battle. The old one and its save stay as they are."""
    place = before_the_plots(battle.history, place)
    branch = Battle(battle.start, battle.seed, battle.history[:place])
    from_now = seats.at(place)._replace(players=players or seats.at(place).players, retried=True)
    app.screens.resume_battle(branch, seats.followed_by(from_now, place), Autosave(branch, copied=True))


class _Picking(InputMode):
    """Remembers the ship that was last clicked."""

    def __init__(self) -> None:
        self.ship: int | None = None

    def click(self, pointer: MapPointer) -> None:
        self.ship = pointer.ship.id if pointer.ship else None


class ReplayScene(Scene):
    """A battle played back on the map, above its transport controls and timeline."""

    def __init__(self, app: App, battle: Battle, seats: Seats) -> None:
        super().__init__(app)
        self.battle = battle
        self.seats = seats
        viewer = onlooker(seats, battle.snapshot)
        self.view = MapView(app, viewer.snapshot(battle.start), follows_the_fight=True)
        self.view.mode = self._picking = _Picking()
        self.view.insets = Insets(bottom=_CARDS_HEIGHT)
        self.reel = Reel(battle.start, tuple(battle.history), viewer, Playback(self.view, seats.human_sides))
        self.reel.playing = bool(battle.history)
        self._timeline = Timeline(self.reel)
        self._over_the_map: list[Widget] = []

    @property
    def animating(self) -> bool:
        return self.reel.playing or self.reel.playback.animating

    @property
    def rules(self) -> RuleSet:
        return self.view.snapshot.rules

    def enter(self) -> None:
        if self.reel.place:
            self.reel.playing = False

    def update(self, dt: float) -> None:
        self.view.covered = [panel.rect.move(0, -theme.TOP_BAR) for panel in self._over_the_map]
        if self.dialogs:
            self.reel.playing = False
        if self.reel.update(dt):
            self.refresh()

    def actions(self) -> list[Action]:
        reel = self.reel
        at_start = None if reel.place else "This is the start of the battle."
        at_end = "This is the last order." if reel.at_end else None
        empty = None if reel.history else "No order has been given yet."
        over = "The battle is over here. Step back first." if self.view.snapshot.turn.result else None
        return [
            Action("play_pause", "Pause" if reel.playing else "Play", "Play or pause.", reel.toggle, empty),
            Action("next", "Next order", "Play one order.", reel.step, at_end, repeats=True),
            Action("previous", "Order before", "Go back one order.", reel.step_back, at_start, repeats=True),
            Action("next_round", "Next round", "Go to the next round.", reel.next_round, at_end, repeats=True),
            Action("previous_round", "Round before", "Go back a round.", reel.previous_round, at_start, repeats=True),
            Action("take_over", "Take over", "Play on from this moment, as a new battle.", self._ask_seats, over),
            Action("log", "Full log", "Read every roll so far.", lambda: self.app.open(FullLog(self.app, reel.log))),
            Action("next_ship", "Next ship", "Show the next ship's card.", self._next_ship, repeats=True),
            Action("card", "Ship card", "See every system of the ship on show.", self._open_card, self._no_card()),
            round_film_action(self.app, self.battle, self.seats, self.view.snapshot.turn.round),
            *self.view.actions(),
        ]

    @property
    def _ship_id(self) -> int | None:
        """The ship that was picked, or else one whose turn it is."""
        snapshot = self.view.snapshot
        picked = self._picking.ship
        if picked is not None and picked < len(snapshot.ships):
            return picked
        ships = self._acting_ships or snapshot.present
        return ships[0].id if ships else None

    @property
    def _acting_ships(self) -> list[Ship]:
        snapshot = self.view.snapshot
        if snapshot.acting is None or snapshot.turn.phase is Phase.PLOT:
            return []
        return snapshot.members(snapshot.acting)

    def _no_card(self) -> str | None:
        if self._ship_id is None:
            return "No ship is on the map."
        hidden = is_hidden(self.view.snapshot.ships[self._ship_id])
        return "The referee has hidden this side's cards." if hidden else None

    def _open_card(self) -> None:
        if why_not := self._no_card():
            self.app.refuse(why_not)
        elif self._ship_id is not None:
            open_card(self.app, self.view.snapshot, self.view.snapshot.ships[self._ship_id])

    def _pick(self, ship_id: int) -> None:
        self._picking.ship = ship_id
        self.view.reveal([self.view.snapshot.ships[ship_id].position])

    def _next_ship(self) -> None:
        if ids := [ship.id for ship in self.view.snapshot.present]:
            self._pick(next((other for other in ids if other > (self._ship_id or 0)), ids[0]))

    def _pick_group(self, group: Group) -> None:
        self._pick(group.ships[0])

    def _ask_seats(self) -> None:
        place = before_the_plots(self.battle.history, self.reel.place)
        self.reel.go_to(place)  # so that no order is left half shown
        snapshot = self.view.snapshot
        players = list(self.seats.players)
        if HUMAN not in players:
            players[snapshot.acting.side if snapshot.acting else 0] = HUMAN

        def seat(side: int) -> Widget:
            name = Row(Icon.side(side), Label(snapshot.map.sides[side].name, theme.NAME, elide=True), gap=8)
            return Column(name, seat_choice(players, side), gap=6)

        def body() -> Widget:
            return Column(Label("It becomes a new battle, and this one stays as it is."), seat(0), seat(1), gap=14)

        def begin() -> None:
            take_over(self.app, self.battle, self.seats, place, (players[0], players[1]))

        answer = Action("confirm", "Play from here", "Begin, with these players.", begin)
        self.app.open(QuestionDialog(self.app, f"Take over in round {snapshot.turn.round}", body, [answer]))

    def build(self) -> Widget:
        snapshot = self.view.snapshot
        ship_id = self._ship_id
        plates = [Plate(ship, Emphasis.ACTING) for ship in self._acting_ships]
        card = None
        if ship_id is not None:
            card = ship_card(snapshot, snapshot.ships[ship_id], self._open_card)
            if ship_id == self._picking.ship:
                plates.append(Plate(snapshot.ships[ship_id], Emphasis.SELECTED))
        self.view.overlays = tuple(plates)
        log = log_strip(self.app, self.reel.log(3), self.button("log", kind="quiet"))
        cards = Row(
            card,
            Column(log, width=min(_LOG_WIDTH, self.size[0] - CARD_WIDTH - 44)),
            gap=12,
            align="end",
            anchor="bottom-left",
        )
        camera = Column(*camera_buttons(self), gap=4, anchor="top-right")
        score = Column(scoreboard(snapshot, CARD_WIDTH), anchor="top-left")
        self._over_the_map = [*cards.children, camera, score]
        leave = self.button("back", kind="quiet")
        return Column(
            top_bar(self.app, snapshot, self.size[0] - 70, f"Replay · {snapshot.map.name}", self._pick_group, leave),
            Stack(self.view.widget(), cards, camera, score, padding=16, grow=1),
            Divider(),
            self._transport(),
        )

    def _transport(self) -> Widget:
        playback = self.reel.playback

        def small(name: str, glyph: str) -> Widget:
            return self.button(name, glyph=glyph, bare=True, width=40, height=40)

        return Row(
            small("previous_round", "undo"),
            small("previous", "step-back"),
            self.button(
                "play_pause", glyph="pause" if self.reel.playing else "play", kind="primary", width=160, height=40
            ),
            small("next", "step"),
            small("next_round", "redo"),
            Row(self._timeline.widget(), padding=(12, 0), grow=1),
            Choice(_SPEEDS, playback.speed, partial(setattr, playback, "speed"), width=184, tip="The replay's speed."),
            Row(self.button("animation", "Save round", show_key=False, height=40), padding=(10, 0, 0, 0)),
            Row(self.button("take_over", glyph="person", height=40), padding=(10, 0, 0, 0)),
            gap=4,
            padding=(16, 8),
            align="center",
            fill=theme.PANEL,
        )
