"""Choosing which rolls are made with real dice, by ship and by kind of roll."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from game.battle.components import Fate
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.play.sitting import Sitting
from game.rules.rolls import Purpose
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Column, Icon, Label, LazyList, Row, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog

_KINDS = {
    "Command": (Purpose.COMMAND,),
    "Piloting": (Purpose.DODGE, Purpose.PILOTING, Purpose.ASTROGATION),
    "Shields": (Purpose.SHIELDS, Purpose.BACKUP),
    "To hit": (Purpose.TO_HIT,),
    "Damage": (Purpose.DAMAGE, Purpose.BONUS),
    "Hull": (Purpose.HULL,),
    "Effects": (Purpose.EFFECT, Purpose.COUNTDOWN),
    "Repair": (Purpose.REPAIR,),
}
_COLUMNS = {"All": tuple(purpose for purposes in _KINDS.values() for purpose in purposes), **_KINDS}
_CELL = 76
_GAP = 4
_MOST_ROWS = 13


class _Roller(NamedTuple):
    """A row of the grid: one ship, or all of a side's."""

    name: str
    ships: list[Ship]
    whole_side: bool


def _rollers(snapshot: Snapshot) -> list[_Roller]:
    in_play = [ship for ship in snapshot.known if ship.presence.fate in (Fate.PRESENT, Fate.RESERVE) or ship.awaited]
    rollers = []
    for place, side in enumerate(snapshot.map.sides):
        if fleet := [ship for ship in in_play if ship.side == place]:
            rollers.append(_Roller(side.name, fleet, whole_side=True))
            rollers += [_Roller(ship.name, [ship], whole_side=False) for ship in fleet]
    return rollers


class RealDice(Dialog):
    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app, "Which rolls are made with real dice?", 1040, "Done")
        self._sitting = sitting
        self._rows = _rollers(sitting.chronicle.snapshot)

    def _set(self, typed: Iterable[tuple[int, Purpose]]) -> None:
        self._sitting.change_seats(self._sitting.seats._replace(typed=frozenset(typed)))

    def _cell(self, name: str, ships: list[Ship], column: str) -> Widget:
        typed = self._sitting.seats.typed
        rolls = {(ship.id, purpose) for ship in ships for purpose in _COLUMNS[column]}
        every = rolls <= typed
        if every:
            glyph = "tick"
            state = "typed in"
        elif rolls & typed:
            glyph = "minus"
            state = "partly typed in"
        else:
            glyph = "computer"
            state = "rolled by the computer"
        return Button(
            f"{name}: {column}",
            partial(self._set, typed - rolls if every else typed | rolls),
            glyph=glyph,
            bare=True,
            chosen=every,
            width=_CELL,
            tip=f"{name}, {column.lower()} rolls: {state}.",
        )

    def _row(self, place: int) -> Widget:
        name, ships, whole_side = self._rows[place]
        return Row(
            Icon.side(ships[0].side) if whole_side else None,
            Label(name, theme.NAME if whole_side else theme.BODY, grow=1, elide=True),
            *(self._cell(name, ships, column) for column in _COLUMNS),
            gap=_GAP,
            padding=(0 if whole_side else 18, 0, 0, 0),
        )

    def body(self) -> Widget:
        titles = (Label(column, theme.NOTE.tint(theme.SECONDARY), width=_CELL, align="center") for column in _COLUMNS)
        height = min(len(self._rows), _MOST_ROWS) * (theme.CONTROL + _GAP)
        return Column(
            Label("The game stops at each ticked roll and asks what the dice show. It makes the others itself."),
            Row(*titles, gap=_GAP, justify="end", padding=(0, 8, 12, 0)),
            LazyList(len(self._rows), self._row, gap=_GAP, height=height),
            gap=6,
        )
