"""Leading people through a muster's steps, with a curtain wherever the mouse changes hands."""

from collections.abc import Sequence
from functools import partial

from game.content.errors import BadInput
from game.content.maps.reader import parse_map
from game.content.spec_tables import map_tables
from game.muster.fleet_file import is_saved
from game.muster.fleets import Fleet
from game.muster.mustering import Mustering, MusterStep
from game.records.seats import HUMAN
from game.ui.kit import theme
from game.ui.kit.actions import Callback
from game.ui.kit.widgets import Action, Row, Widget
from game.ui.scenes.muster.buying import Buying
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.curtain import curtain
from game.ui.views.deployment import Deployment

# A key or a click that ends one person's step must not also lift the curtain.
_GUARD_SECONDS = 0.4


class MusterGuide:
    """Shows a muster's steps in turn. Each one's screen replaces the one before, over the screen of the terms."""

    def __init__(self, app: App, mustering: Mustering, players: tuple[str, str]) -> None:
        self._app = app
        self.mustering = mustering
        self._players = players
        # The side that has the mouse. A fleet that is kept from before must not be shown to whoever has it now.
        opens_on_a_kept_fleet = mustering.fleets[0].ships and mustering.steps[:1] == [MusterStep(0, deploys=False)]
        self._holder: int | None = 1 if opens_on_a_kept_fleet else None
        self._fought = False

    def fleets_by_hand(self, others: Sequence[Fleet]) -> list[Fleet]:
        """The fleets that people have mustered, with `others` for the rest."""
        sides = {step.side for step in self.mustering.steps}
        return [self.mustering.fleets[side] if side in sides else others[side] for side in (0, 1)]

    def unsaved(self) -> str | None:
        fleets = () if self._fought else self.fleets_by_hand([Fleet(""), Fleet("")])
        lost = any(fleet.ships and not is_saved(fleet) for fleet in fleets)
        return "A fleet that you have bought is not saved." if lost else None

    def begin(self) -> None:
        self._go_to(0)

    def _show(self, scene: Scene) -> None:
        self._close_step()
        self._app.push(scene)

    def _close_step(self) -> None:
        if isinstance(self._app.scene, Buying | Deployment | _Curtain):
            self._app.pop()

    def _go_to(self, place: int) -> None:
        steps = self.mustering.steps
        side = steps[place].side if place < len(steps) else 0  # the first side plots first
        if self._holder not in (None, side) and self._players == (HUMAN, HUMAN):
            self._holder = side
            self._app.toasts.clear()
            self._show(_Curtain(self._app, side, self.mustering.name(side), partial(self._go_to, place)))
            self._app.block_input(_GUARD_SECONDS)
            return
        self._holder = side
        if place == len(steps):
            self._fight()
        elif steps[place].deploys:
            self._deploy(place, side)
        else:
            onward = "Deploy" if steps[place + 1].deploys else "Done"
            self._show(Buying(self._app, self.mustering, side, onward, partial(self._go_to, place + 1)))

    def _deploy(self, place: int, side: int) -> None:
        mustering = self.mustering
        if not mustering.steps[place - 1].deploys:
            mustering.open_lists()

        def done(fleet: Fleet) -> None:
            mustering.fleets[side] = fleet
            self._go_to(place + 1)

        self._show(
            Deployment(
                self._app,
                mustering.field,
                side,
                mustering.drawn_up(side),
                done,
                enemy=mustering.enemy_of(side),
                warning=mustering.warning(),
                onward="Start the battle" if place + 1 == len(mustering.steps) else "Done",
                # Having seen the other's ships, neither may buy again unless both do.
                refit=self.begin,
            )
        )

    def _fight(self) -> None:
        spec = self.mustering.battle()
        try:
            parse_map(map_tables(spec))
        except BadInput as error:
            self._app.message("This battle cannot be fought", error.first_problem_alone)
            return
        self._fought = True
        self._close_step()
        self._app.screens.battle(spec, self._players)


class _Curtain(Scene):
    def __init__(self, app: App, side: int, name: str, lift: Callback) -> None:
        super().__init__(app)
        self._side = side
        self._name = name
        self._lift = lift

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Ready", f"Go on as {self._name}.", self._lift),
            Action("back", "Back to the terms", "The fleets are kept, but must deploy again.", self.app.pop),
        ]

    def build(self) -> Widget:
        ready = self.button("confirm", kind="primary", colour=theme.SIDE_COLOURS[self._side], height=56, grow=1)
        back = Row(self.button("back", kind="quiet"), justify="center")
        return curtain(self._side, self._name, "The other side must look away until the mouse comes back.", ready, back)
