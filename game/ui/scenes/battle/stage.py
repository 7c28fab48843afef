"""The map of the battle screen, on which a sitting is played out."""

from collections.abc import Callable, Sequence

from game.battle.history import Entry
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.play.audience import Audience
from game.play.questions import Question
from game.ui.kit.actions import Action
from game.ui.shell.scene import Scene
from game.ui.views.mapview import MapView, Playback


class BattleStage(Audience):
    """The map view, its playback, and the ship that has been picked on it. It holds only what onlookers may see."""

    def __init__(
        self,
        scene: Scene,
        playback: Playback,
        ask: Callable[[Question], object],
        ship_menu: Callable[[Ship], list[Action]],
        show_overlays: Callable[[], None],
    ) -> None:
        self.show_overlays = show_overlays  # brings the map up to date, without the panels
        self.app = scene.app
        self.playback = playback
        self.view: MapView = playback.view
        self._refresh = scene.refresh
        self._ask = ask
        self._ship_menu = ship_menu
        self._picked: int | None = None

    @property
    def snapshot(self) -> Snapshot:
        """The moment on show, which may be behind the battle."""
        return self.view.snapshot

    @property
    def picked(self) -> Ship | None:
        """The ship whose card is shown in place of the acting ship's."""
        ships = self.snapshot.ships
        # An undo may have taken away a ship that the referee added, or put a surprise back out of sight.
        if self._picked is None or self._picked >= len(ships) or ships[self._picked].unseen:
            return None
        return ships[self._picked]

    def pick(self, ship: Ship | None) -> None:
        """Show a ship's card, and bring it into view if only a mark at the edge shows where it is."""
        self._picked = ship.id if ship else None
        if ship and self.view.marks_at_the_edge(ship):
            self.view.go_to([ship])

    def open_ship_menu(self, ship: Ship, first: Sequence[Action] = ()) -> None:
        self.pick(ship)
        self.app.menu([*first, *self._ship_menu(ship)])

    @property
    def backlog(self) -> int:
        return self.playback.pending

    def play(self, entries: Sequence[Entry]) -> None:
        self.playback.play(entries)
        self._refresh()

    def cut_to(self, snapshot: Snapshot) -> None:
        self.playback.skip()
        self.playback.show(snapshot)
        self._refresh()

    def ask(self, question: Question) -> None:
        self._ask(question)

    def tell(self, text: str) -> None:
        self.app.toast(text)

    def refuse(self, reason: str) -> None:
        self.app.refuse(reason)
