"""Referee mode: the battle stands still while the map and the side panel change it."""

from functools import partial

from game.battle.components import Position, Velocity
from game.battle.orders import GiveTurn, SetRules
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Turn
from game.explain import words
from game.play.referee import Referee, most_speed, on_the_map
from game.play.sitting import Sitting
from game.rules.geometry import Point, bearing
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Widget
from game.ui.scenes.battle.mode import Mode
from game.ui.scenes.battle.stage import BattleStage
from game.ui.scenes.battle.table import referee_panel
from game.ui.scenes.battle.table.adding_ships import AddingShip
from game.ui.scenes.battle.table.ship_dialog import EditingShip
from game.ui.scenes.battle.table.taking_back import TakingBack
from game.ui.scenes.battle.table.waiting_ships import WaitingShips
from game.ui.shell.scene import Scene
from game.ui.views.mapview import Emphasis, MapPointer, Overlay, Plate
from game.ui.views.rule_options import hasty_jumps

_TURN_STEP = 15


class Refereeing(Mode):
    """The referee's mode, in which the ship in hand is the one whose card is shown.

    The map and the panel show no more than the players may see.
    """

    def __init__(self, stage: BattleStage, sitting: Sitting, referee: Referee) -> None:
        super().__init__(stage)
        self._app = stage.app
        self._sitting = sitting
        self._chronicle = sitting.chronicle
        self._referee = referee
        self._draft: Position | Velocity | None = None
        self._grip: Point | None = None  # from the pointer to the ship; None while it is being turned

    def _preview(self, change: Position | Velocity) -> None:
        """Show a change to the ship in hand, until `_commit` makes it."""
        snapshot = self._chronicle.snapshot
        self._draft = change
        self.stage.cut_to(snapshot.with_ship(snapshot.ships[self.card_ship.id].with_component(change)))

    def _commit(self) -> None:
        draft = self._draft
        self._draft = None
        self._chronicle.cut_to_present()
        if draft is not None:
            self._referee.nudge(self.card_ship.id, draft)

    def _steer(self, heading: int, speed: int) -> None:
        self._preview(Velocity(heading % 360, max(0, min(speed, most_speed(self.card_ship)))))

    def _nudge(self, turn: int, faster: int) -> None:
        heading, speed = self.card_ship.velocity
        self._steer(heading + turn, speed + faster)
        self._commit()

    def click(self, pointer: MapPointer) -> None:
        if pointer.ship:
            self.stage.pick(pointer.ship)

    def right_click(self, pointer: MapPointer) -> None:
        if pointer.ship:
            self.stage.open_ship_menu(pointer.ship, self._ship_actions(pointer.ship))

    def grab(self, pointer: MapPointer) -> bool:
        ship = pointer.ship
        if ship is None or self._over:
            return False
        self.stage.pick(ship)
        x, y = pointer.point
        self._grip = None if pointer.shift else (ship.position.x - x, ship.position.y - y)
        return True

    def drag(self, pointer: MapPointer) -> None:
        if self._grip:
            x, y = pointer.point
            self._preview(on_the_map(self.stage.snapshot, (x + self._grip[0], y + self._grip[1])))
        else:
            ship = self.card_ship
            self._steer(round(bearing(ship.position, pointer.point)), ship.velocity.speed)

    def drop(self, pointer: MapPointer) -> None:
        self.drag(pointer)
        self._commit()

    def _bring_in(self, ships: list[Ship]) -> None:
        self._referee.bring_in([ship.id for ship in ships])
        self.stage.pick(ships[0])
        self.stage.view.camera.reveal([self.stage.snapshot.ships[ship.id].position for ship in ships])

    def _give_turn(self, ship: Ship) -> None:
        if self._referee.rule(GiveTurn(ship.id, self._turn.phase)):
            self._referee.switch_mode()

    def _edit(self, ship: Ship) -> None:
        self._app.open(EditingShip(self._app, self._referee.snapshot, ship.id, self._referee.rule))

    def _add_ship(self) -> None:
        camera = self.stage.view.camera
        middle = camera.lens.on_map(camera.free.center)
        self._app.open(AddingShip(self._app, self._referee, self.card_ship.id, middle, self.stage.pick))

    def _next_ship(self) -> None:
        ships = self.stage.snapshot.known
        self.stage.pick(min(ships, key=lambda ship: (ship.id <= self.card_ship.id, ship.id), default=None))

    @property
    def _over(self) -> str | None:
        return "The battle is over. Take back a roll to go on with it." if self._turn.result else None

    @property
    def _turn(self) -> Turn:
        return self.stage.snapshot.turn

    def _why_not_handled(self, ship: Ship) -> str | None:
        return self._over or (None if ship.present else f"{ship.name}: {words.FATES[ship.presence.fate]}.")

    def _ship_actions(self, ship: Ship) -> list[Action]:
        in_a_turn = self._turn.phase in (Phase.MOVE, Phase.FIRE)
        no_turn = None if in_a_turn else "Turns are taken in the Move and Fire phases."
        if ship.present:
            remove = partial(self._referee.remove, ship.id)
            on_or_off = Action("remove", "Remove", "Take it off the map, into the reserves.", remove, self._over)
        else:
            bring_in = partial(self._bring_in, [ship])
            on_or_off = Action("remove", "Bring in", "Put it on the map, where it last was.", bring_in, self._over)
        edit = partial(self._edit, ship)
        return [
            Action("edit_ship", "Edit…", "Change its place, shields, damage and guns.", edit, self._over),
            Action(
                "give_turn",
                "Give it the turn",
                "Its group acts now, as if it had not yet in this phase.",
                partial(self._give_turn, ship),
                self._why_not_handled(ship) or no_turn,
            ),
            on_or_off,
        ]

    def actions(self) -> list[Action]:
        why_not = self._why_not_handled(self.card_ship)

        def nudging(name: str, label: str, turn: int = 0, faster: int = 0) -> Action:
            nudge = partial(self._nudge, turn, faster)
            return Action(name, label, "For the chosen ship.", nudge, why_not, repeats=True)

        return [
            Action("confirm", "Back to the battle", "Leave referee mode.", self._referee.switch_mode),
            *self._ship_actions(self.card_ship),
            nudging("turn_left", "Turn left", turn=-_TURN_STEP),
            nudging("turn_right", "Turn right", turn=_TURN_STEP),
            nudging("faster", "Faster", faster=1),
            nudging("slower", "Slower", faster=-1),
            Action("next_ship", "Next ship", "Choose the next ship.", self._next_ship),
            Action("add_ship", "Add ships…", "Of any class, on either side.", self._add_ship, self._over),
            Action(
                "waiting",
                "Off the map…",
                "Bring in reserves, surprises and carried ships, or change when they arrive. It shows every secret.",
                lambda: self._app.open(WaitingShips(self._app, self._referee, self._bring_in)),
                self._over,
            ),
            Action(
                "take_back",
                "Take back a roll…",
                "Go back to just before it.",
                lambda: self._app.open(TakingBack(self._app, self._referee)),
                None if self._referee.rolled_entries() else "No die has been rolled yet.",
            ),
        ]

    def overlays(self) -> list[Overlay]:
        return [Plate(self.card_ship, Emphasis.SELECTED, "drag to move")] if self.card_ship.present else []

    def panel(self, scene: Scene) -> Widget:
        snapshot = self.stage.snapshot
        ship = self.card_ship
        helm = referee_panel.helm_sliders(ship, self._steer, self._commit, self._why_not_handled(ship))
        jump = referee_panel.jump_count(
            self._referee.snapshot.ships[ship.id], partial(self._referee.set_jump_count, ship.id)
        )
        return referee_panel.referee_panel(
            scene,
            referee_panel.ship_section(scene, snapshot, ship, self.stage.pick, [*helm, jump]),
            hasty_jumps(snapshot.rules, lambda rules: self._referee.rule(SetRules(rules))),
            referee_panel.players_section(scene, snapshot, self._sitting.seats, self._sitting.change_seats),
        )
