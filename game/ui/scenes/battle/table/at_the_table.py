"""What a real table adds to the battle screen: actions, questions, characters and the players' screen."""

from collections.abc import Sequence
from functools import partial

from game.battle.orders import EditShip
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.stations import characters_at
from game.play.hidden_ships import is_hidden
from game.play.players_view import DiceCall, dice_call
from game.play.questions import PointOffer, Question, RollQuestion
from game.play.referee import Referee
from game.play.sitting import Sitting
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Widget
from game.ui.scenes.battle.table.call_marks import call_overlays, call_places
from game.ui.scenes.battle.table.crew_strip import crew_strip, force_point_action, wounds_reminder
from game.ui.scenes.battle.table.grave_blow_prompt import GraveBlowPrompt
from game.ui.scenes.battle.table.modifiers import Modifiers
from game.ui.scenes.battle.table.point_prompt import PointPrompt
from game.ui.scenes.battle.table.prompt import RollPrompt
from game.ui.scenes.battle.table.real_dice import RealDice
from game.ui.scenes.battle.table.television import Television
from game.ui.views.mapview import MapView, Overlay
from game.ui.views.seating import Seating


class AtTheTable:
    def __init__(self, view: MapView, sitting: Sitting, referee: Referee) -> None:
        self._app = view.app
        self._view = view
        self._sitting = sitting
        self._referee = referee
        self.television = Television(view.app, sitting)

    @property
    def _snapshot(self) -> Snapshot:
        """The battle as whoever has the mouse may see it."""
        return self._referee.snapshot if self._sitting.seats.referee else self._sitting.chronicle.snapshot

    @property
    def _call(self) -> DiceCall | None:
        return dice_call(self._sitting.question, self._sitting.chronicle.snapshot)

    def ask(self, question: Question) -> None:
        if isinstance(question, RollQuestion):
            self._app.open(RollPrompt(self._view, question, self._sitting.rule))
        elif isinstance(question, PointOffer):
            self._app.open(PointPrompt(self._view, question))
        else:
            self._app.open(GraveBlowPrompt(self._app, question))
        if call := self._call:
            self._view.reveal(call_places(call))
        self._app.refresh()

    def overlays(self) -> Sequence[Overlay]:
        return call_overlays(self._call)

    def notices(self) -> list[Widget | None]:
        snapshot = self._view.snapshot
        reminder = wounds_reminder(self._sitting.chronicle.log, snapshot, self._open_characters)
        return [reminder, crew_strip(snapshot, self._open_characters_menu)]

    def _open_modifiers(self, ship_id: int) -> None:
        ships = [ship for ship in self._snapshot.present if not is_hidden(ship)]
        self._app.open(Modifiers(self._app, ships, self._snapshot.ships[ship_id], self._sitting.rule))

    def _reseat(self, changed: list[Ship]) -> None:
        for ship in changed:
            crew = self._referee.snapshot.ships[ship.id].crew
            self._sitting.rule(EditShip(ship.id, (crew._replace(stations=ship.crew.stations),)))

    def _open_characters(self, ship_id: int) -> None:
        ships = [ship for ship in self._snapshot.known if not is_hidden(ship)]
        self._app.open(Seating(self._app, ships, ship_id, self._reseat, in_battle=True))

    def _open_characters_menu(self, ship: Ship, name: str) -> None:
        ship = self._snapshot.ships[ship.id]
        self._app.menu([force_point_action(ship, name, self._sitting.rule), self._characters_action(ship)])

    def _why_not(self, ship_id: int) -> str | None:
        ship = self._snapshot.ships[ship_id]
        if self._sitting.why_no_meddling:
            return self._sitting.why_no_meddling
        if is_hidden(ship) or ship.unseen:
            return "The referee has hidden this side's ships."
        return "The battle is over." if self._snapshot.turn.result else None

    def _characters_action(self, ship: Ship) -> Action:
        tip = f"Seat characters aboard {ship.name}, or change their stations, sheets and wounds."
        return Action("characters", "Characters…", tip, partial(self._open_characters, ship.id), self._why_not(ship.id))

    def _usual_for_ship(self, ship: Ship) -> list[Action]:
        absent = None if ship.present else f"{ship.name} is not in the battle."
        modifier = Action(
            "modifier",
            "Modifier…",
            f"Add dice or pips to a roll of {ship.name}, or double it.",
            partial(self._open_modifiers, ship.id),
            self._why_not(ship.id) or absent,
        )
        return [modifier, self._characters_action(ship)]

    def for_ship(self, ship: Ship) -> list[Action]:
        ship = self._snapshot.ships[ship.id]
        able = [character.name for character in characters_at(ship.crew.stations) if character.force_points]
        return [*self._usual_for_ship(ship), *(force_point_action(ship, name, self._sitting.rule) for name in able)]

    def for_menu(self, card_ship: Ship) -> list[Action]:
        return [
            Action(
                "real_dice",
                "Real dice…",
                "Choose which rolls are made at the table and typed in.",
                lambda: self._app.open(RealDice(self._app, self._sitting)),
                self._sitting.why_no_meddling,
            ),
            *self._usual_for_ship(card_ship),
            self.television.action(),
            Action(
                "referee",
                "Leave referee mode" if self._sitting.seats.referee else "Referee mode",
                "Stop the battle to move, add, remove and edit ships, or to take back a roll.",
                self._referee.switch_mode,
                self._sitting.why_no_meddling,
            ),
        ]
