"""The referee's list of the ships that wait off the map, surprises and all."""

from collections.abc import Callable
from functools import partial

from game.battle.components import Fate
from game.battle.ship import Ship
from game.battle.snapshot import Phase
from game.battle.surprises import is_surprise
from game.explain import words
from game.explain.encounter_words import flight_name, whereabouts
from game.play.referee import Referee
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Icon, Label, Row, Spacer, Stepper, Toggle, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog

_STEPPER_WIDTH = 190


class WaitingShips(Dialog):
    """The dialog of ships off the map. `bring_in` is given those that are ticked."""

    def __init__(self, app: App, referee: Referee, bring_in: Callable[[list[Ship]], object]) -> None:
        super().__init__(app, "Ships off the map", 820, "Close")
        self._referee = referee
        self._bring_in = bring_in
        self._ticked: set[int] = set()
        if len(self._flights) == 1:
            (only,) = self._flights
            self._ticked = {ship.id for ship in only if not ship.awaited}

    @property
    def _flights(self) -> list[list[Ship]]:
        """The ships of one group that wait in the same way, together."""
        alike: dict[object, list[Ship]] = {}
        for ship in self._referee.snapshot.ships:
            if ship.awaited or ship.presence.fate is Fate.RESERVE:
                way = ship.presence, ship.arrival, ship.berth
                alike.setdefault((ship.side, ship.identity.group or ship.id, way), []).append(ship)
        return list(alike.values())

    def actions(self) -> list[Action]:
        everyone = [ship for flight in self._flights for ship in flight]
        ticked = [ship for ship in everyone if ship.id in self._ticked]
        outside = [ship.id for ship in everyone if ship.berth.carrier is None]
        tick_all = partial(self._ticked.update, outside)
        label = f"Bring in {words.count(len(ticked), 'ship')}" if ticked else "Bring in"
        bring_in = self.closing(partial(self._bring_in, ticked))
        return [
            Action("all", "Tick all", "All but those in hangars.", tick_all, None if outside else "None is waiting."),
            Action("confirm", label, "Put them on the map now.", bring_in, None if ticked else "Tick some first."),
        ]

    def body(self) -> Widget:
        rows = [self._row(flight) for flight in self._flights]
        return Column(*rows, gap=6) if rows else Label("No ship is in reserve, yet to arrive or in a hangar.")

    def _row(self, flight: list[Ship]) -> Widget:
        first = flight[0]
        snapshot = self._referee.snapshot
        ids = [ship.id for ship in flight]

        def tick(on: bool) -> None:
            if on:
                self._ticked.update(ids)
            else:
                self._ticked.difference_update(ids)

        tip = "Bring this in with the others that are ticked."
        key = f"waiting-{first.id}"
        where = "a surprise" if is_surprise(first, snapshot.ships) else words.FATES[first.presence.fate]
        in_a_hangar = first.berth.carrier is not None
        return Row(
            Icon.side(first.side),
            Toggle(flight_name(flight), first.id in self._ticked, tick, tip=tip, key=key, grow=1, elide=True),
            Label(whereabouts(first, snapshot) if in_a_hangar else where, theme.NOTE, elide=True, width=200),
            Spacer(_STEPPER_WIDTH) if in_a_hangar else self._arrival(first, ids),
            gap=8,
            align="center",
        )

    def _arrival(self, first: Ship, ids: list[int]) -> Widget:
        """Its round of arrival. The step below the soonest is to wait for the referee."""
        snapshot = self._referee.snapshot
        unset = snapshot.turn.round - 1 if snapshot.turn.phase is Phase.COMMAND else snapshot.turn.round
        return Stepper(
            max(unset + 1, first.arrival.round) if first.arrival.round else unset,
            lambda round_: self._referee.set_arrival(ids, None if round_ == unset else round_),
            unset,
            max(unset, snapshot.map.rounds),
            show=lambda round_: "when I say" if round_ == unset else f"in round {round_}",
            tip="When it drops out of hyperspace by itself.",
            width=_STEPPER_WIDTH,
            key=f"arrival-{first.id}",
        )
