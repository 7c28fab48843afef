"""Controls that the table's dialogs share."""

from collections.abc import Callable, Sequence

from game.battle.orders import RefereeOrder, SpendForcePoint
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain import words
from game.ui.kit import theme
from game.ui.kit.widgets import Choice, Dropdown, Option, Widget

_NEITHER = -1

# Carries out a referee's act or spends a Force Point, and says whether it could be.
CarryOut = Callable[[RefereeOrder | SpendForcePoint], bool]


def side_options(snapshot: Snapshot) -> list[Option[int]]:
    return [Option(side, spec.name, glyph=theme.SIDE_EMBLEMS[side]) for side, spec in enumerate(snapshot.map.sides)]


def side_or_neither(
    snapshot: Snapshot, key: str, side: int | None, choose: Callable[[int | None], object], tip: str
) -> Widget:
    return Choice(
        [Option(_NEITHER, "Neither"), *side_options(snapshot)],
        _NEITHER if side is None else side,
        lambda chosen: choose(None if chosen == _NEITHER else chosen),
        tip=tip,
        elide=True,
        key=key,
    )


def ship_picker(ships: Sequence[Ship], chosen: Ship, on_pick: Callable[[Ship], object]) -> Widget:
    by_id = {ship.id: ship for ship in ships}
    names = {
        ship.id: ship.name if ship.present else f"{ship.name} ({words.FATES[ship.presence.fate]})" for ship in ships
    }
    tip = "Choose another ship."
    return Dropdown(names, chosen.id, lambda ship_id: on_pick(by_id[ship_id]), tip=tip, grow=1, elide=True, key="ship")
