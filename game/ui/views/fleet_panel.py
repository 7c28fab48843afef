"""A side's ships, each with what has become of it."""

from game.battle.components import Fate
from game.battle.score import score
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.value import fleet_losses
from game.content.ships.namesakes import class_label
from game.explain.score_words import score_sum
from game.explain.words import CONDITIONS, FATES, capitalised, count, percent
from game.play.hidden_ships import is_hidden
from game.records.seats import HUMAN
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Icon, Label, Row, Widget
from game.ui.views.panels.side_panel import portrait
from game.ui.views.ship_signs import harm_within

# A larger fleet is listed by class and fate.
_MOST_BY_NAME = 8
_FATE_GLYPHS = {Fate.JUMPED: "star", Fate.LEFT: "redo", Fate.RESERVE: "dot", Fate.DUE: "dot", Fate.ABOARD: "dot"}


def _fate(ship: Ship) -> str:
    if not ship.present:
        return FATES[ship.presence.fate]
    return harm_within(ship) or CONDITIONS[ship.damage.condition]


def _mark(ship: Ship) -> Widget:
    fate = ship.presence.fate
    condition = ship.damage.condition
    if fate in (Fate.DESTROYED, Fate.CAPTURED):
        return Icon.outcome("destroyed" if fate is Fate.DESTROYED else "held")
    if ship.present and condition:
        return Icon.outcome(str(condition))
    if ship.present and harm_within(ship):
        return Icon("spanner", theme.OUTCOME_COLOURS["guns"], width=18)
    return Icon(_FATE_GLYPHS.get(fate, "tick"), theme.SECONDARY, width=18)


def _row(ships: list[Ship], snapshot: Snapshot) -> Widget:
    """One ship, or several of one class and fate."""
    ship = ships[0]
    kind = class_label(ship.ship_class, (other.ship_class for other in snapshot.ships))
    if len(ships) == 1:
        name = ship.name
        detail = kind
    else:
        name = f"{len(ships)} × {kind}"
        detail = ", ".join(each.name for each in ships)
    style = theme.STRONG if ship.present else theme.STRONG.tint(theme.MUTED)
    words = Column(Label(name, style, elide=True, height=18), Label(detail, theme.NOTE, elide=True, height=17), grow=1)
    fate = Label(capitalised(_fate(ship)), theme.NOTE.tint(theme.SECONDARY))
    return Row(portrait(ship, 54, 36), words, fate, _mark(ship), gap=8, align="center")


def _standing(snapshot: Snapshot, side: int, hidden: bool) -> Widget | None:
    if snapshot.rules.running_score:
        return Label(count(score(snapshot, side), "point"), theme.STRONG, tip=f"{score_sum(snapshot, side)}.")
    tip = "Of the fleet's value, counting heavy and severe damage and ships that have left (rule 13.4)."
    return None if hidden else Label(f"{percent(fleet_losses(snapshot, side), 0)} lost", theme.STRONG, tip=tip)


def fleet_panel(snapshot: Snapshot, side: int, player: str) -> Widget:
    """A side of a viewer's snapshot. Of a hidden side it does not show the share that is lost."""
    fleet = [ship for ship in snapshot.known if ship.side == side]
    hidden = any(map(is_hidden, fleet))
    rows: dict[object, list[Ship]] = {}
    for ship in fleet:
        row = ship.id if len(fleet) <= _MOST_BY_NAME else (ship.ship_class, _fate(ship))
        rows.setdefault(row, []).append(ship)
    heading = Row(
        Icon.side(side, 16),
        Label(snapshot.map.sides[side].name, theme.HEADING, elide=True),
        Label("" if player == HUMAN else capitalised(player), theme.NOTE, grow=1, elide=True),
        _standing(snapshot, side, hidden),
        gap=8,
    )
    return Column(heading, *(_row(ships, snapshot) for ships in rows.values()), gap=6)
