"""An input mode: what the side panel, the map and the keys do at one moment of a battle."""

from collections.abc import Collection, Sequence

from game.battle.orders import Order
from game.battle.ship import Ship
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Widget
from game.ui.scenes.battle.stage import BattleStage
from game.ui.shell.scene import Scene
from game.ui.views.mapview import InputMode, MapPointer, Overlay

BIG_BUTTON = 52


def main_button(scene: Scene, colour: theme.Colour) -> Widget:
    """The button of the "confirm" action, at the foot of the side panel."""
    style = theme.TITLE.sized(20)._replace(capitals=True)
    return scene.button("confirm", kind="primary", colour=colour, height=BIG_BUTTON, grow=1, style=style)


class Mode(InputMode):
    """One of watching, plotting, moving, firing and refereeing. It holds any draft of an order."""

    tools: Sequence[str] = ()  # the actions that get a button over the map

    def __init__(self, stage: BattleStage) -> None:
        self.stage = stage

    @property
    def ship(self) -> Ship | None:
        """The ship whose card is shown, unless the player has picked another."""
        snapshot = self.stage.snapshot
        return next(iter(snapshot.members(snapshot.acting)), None) if snapshot.acting else None

    @property
    def card_ship(self) -> Ship:
        """The ship whose card is shown, as the onlookers see it."""
        snapshot = self.stage.snapshot
        ship = self.stage.picked or self.ship or (snapshot.present or snapshot.ships)[0]
        return snapshot.ships[ship.id]

    def panel(self, scene: Scene) -> Widget:
        """The side panel. The scene makes the buttons of its actions."""
        raise NotImplementedError

    def cover(self, scene: Scene) -> Widget | None:
        """What takes the place of the map and the side panel."""
        return None

    def undo_action(self) -> Action | None:
        """What Undo does while the draft has something of its own to take back."""
        return None

    @property
    def plotted(self) -> Collection[int]:
        """The ships that have orders in the plot that is being drawn up."""
        return ()

    def go_to(self, ship: Ship) -> None:
        """Turn to a ship that was chosen in the list of the fleets."""
        self.stage.pick(ship)

    def legend(self, scene: Scene) -> Widget | None:
        """What the mode's marks on the map mean."""
        return None

    @property
    def busy(self) -> bool:
        """Whether it still has figures to work out."""
        return False

    def work(self, dt: float) -> bool:
        """Do a frame's share of the figures that it is `busy` with. True if there is something new to show."""
        return False

    def overlays(self) -> Sequence[Overlay]:
        return ()

    def actions(self) -> list[Action]:
        return []

    def adopt(self, order: Order) -> None:
        """Make an advised order the draft."""

    def click(self, pointer: MapPointer) -> None:
        self.stage.pick(pointer.ship)

    def right_click(self, pointer: MapPointer) -> None:
        self.stage.pick(pointer.ship)
        if pointer.ship:
            self.stage.open_ship_menu(pointer.ship)
