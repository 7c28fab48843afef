"""The list of both fleets: how each ship stands, and who has yet to act. A click goes to the ship."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.battle.components import Fate
from game.battle.ship import Ship
from game.battle.snapshot import BOTH_SIDES, Group, Phase, Snapshot, groups_on_map
from game.explain import words
from game.explain.encounter_words import whereabouts
from game.play.hidden_ships import is_hidden
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import Column, Flow, Icon, Label, Row, Scroll, Spacer, Widget
from game.ui.kit.widgets.buttons import Clickable
from game.ui.kit.widgets.scroll import BAR_WIDTH
from game.ui.kit.widgets.tree import lineage
from game.ui.views.cycling import next_after
from game.ui.views.mapview import Emphasis
from game.ui.views.panels import fleet_rows as rows
from game.ui.views.panels.fleet_rows import ROW, TOKEN, FleetCell, ShieldGauge, ShipStatus, Title
from game.ui.views.ship_signs import signs_of

_PADDING = 6
_HEADING = 22
_SIDES_APART = 4
_KEY_STEPS = {"Up": -1, "Down": 1}


class Attention(NamedTuple):
    """What the screen has in hand, and what it does when a ship of the list is clicked or pointed at."""

    emphasis: Mapping[int, Emphasis]  # by ship id
    plotted: Collection[int]  # the ships that have orders in the plot that is being drawn up
    go_to: Callable[[Ship], object]
    point_at: Callable[[int | None], object]


class _Entry(Clickable):
    """A ship's row or token, or a group's name."""

    def __init__(
        self, cell: FleetCell, ship: Ship, attention: Attention, width: float, about: Callable[[], str]
    ) -> None:
        super().__init__(width=width, height=ROW)
        self.respond(partial(attention.go_to, ship), None)
        self.focusable = False  # the list is one stop for Tab
        self.words = self.name = cell.title.name if cell.title else ship.name
        self.cell = cell
        self.ship = ship
        self._point_at = attention.point_at
        self._about = about

    def tooltip(self, pos: XY | None) -> str:
        return self._about()

    def hover(self, pos: XY | None) -> None:
        self._point_at(self.ship.id if pos else None)

    def paint(self, painter: Painter) -> None:
        rows.paint_cell(painter, self.cell, self.rect)


def _ships_within(widget: Widget) -> Iterator[_Entry]:
    if isinstance(widget, _Entry) and widget.cell.state:
        yield widget
    for child in widget.children:
        yield from _ships_within(child)


@dataclass
class _Cursor:
    ship: int | None = None


class _List(Column):
    """The panel, in which Up and Down go from ship to ship."""

    focusable = True

    def press_key(self, key: str, repeated: bool) -> bool:
        entries = list(_ships_within(self))
        if key not in _KEY_STEPS or self.tree.focus is not self or not entries:
            return False
        cursor = self.remember(_Cursor)
        ids = [entry.ship.id for entry in entries]
        cursor.ship = next_after(ids, cursor.ship, _KEY_STEPS[key])
        place = ids.index(cursor.ship)
        for holder in lineage(entries[place]):
            holder.bring_into_view(entries[place].rect)
        entries[place].activate(entries[place].on_click)
        return True


class _TurnMark(NamedTuple):
    """When a ship acts."""

    mark: str  # for a `Title`
    sentence: str


class _Lister:
    """Makes the rows of one moment."""

    def __init__(self, snapshot: Snapshot, attention: Attention, width: float) -> None:
        self._snapshot = snapshot
        self._attention = attention
        self._width = width
        turn = snapshot.turn
        waiting = [turn.groups[place] for place in turn.queue if snapshot.members(turn.groups[place])]
        self._places = {ship: place for place, group in enumerate(waiting, 1) for ship in group.ships}

    def _turn(self, ship: Ship) -> _TurnMark:
        turn = self._snapshot.turn
        if turn.result or turn.phase in (Phase.COMMAND, Phase.END):
            return _TurnMark("", "")
        if turn.phase is Phase.PLOT:
            if ship.side not in self._snapshot.yet_to_plot or ship.id in self._attention.plotted:
                return _TurnMark(rows.DONE, "It is plotted.")
            return _TurnMark(rows.TO_PLOT, "It has yet to be plotted.")
        place = self._places.get(ship.id)
        if place is None or (turn.phase is Phase.MOVE and ship.helm.moved):
            return _TurnMark(rows.DONE, f"It has had its turn to {turn.phase}.")
        if place == 1:
            return _TurnMark("1", f"It is its turn to {turn.phase}.")
        return _TurnMark(str(place), f"It is to {turn.phase} after {words.count(place - 1, 'more group')}.")

    def _state(self, ship: Ship) -> ShipStatus:
        shields = None if is_hidden(ship) else ShieldGauge(ship.shields.split.total, ship.shields.limit)
        strain = ship.strain.points if self._snapshot.rules.strain_limit else None
        return ShipStatus(ship.damage.condition, shields, strain, tuple(signs_of(self._snapshot, ship)))

    def _about(self, ship: Ship) -> str:
        """How a ship stands, in words."""
        _, shields, strain, _ = self._state(ship)
        facts = [words.CONDITIONS[ship.damage.condition], *signs_of(self._snapshot, ship).values()]
        if shields and shields.limit:
            facts.append(f"shields {shields.points} of {shields.limit}")
        if strain:
            facts.append(f"strain {strain}")
        of_group = f" of {ship.identity.group}" if ship.identity.group else ""
        when = self._turn(ship).sentence
        return f"{ship.name}, {ship.ship_class.name}{of_group}: {'; '.join(facts)}. {when}".strip()

    def _emphasis(self, ship: Ship) -> Emphasis:
        return self._attention.emphasis.get(ship.id, Emphasis.PLAIN)

    def ship_row(self, ship: Ship, shows_turn: bool = True) -> Widget:
        mark = self._turn(ship).mark if shows_turn else rows.MEMBER
        title = Title(ship.name, ship.side, mark, self._emphasis(ship))
        return self._ship_entry(FleetCell(title, self._state(ship)), ship, self._width)

    def _ship_entry(self, cell: FleetCell, ship: Ship, width: float) -> Widget:
        return _Entry(cell, ship, self._attention, width, partial(self._about, ship))

    def title_row(self, group: Group, width: float | None = None) -> Widget:
        """A group's name, and when it acts."""
        ships = self._snapshot.members(group)
        acting = any(self._emphasis(ship) is Emphasis.ACTING for ship in ships)
        turn, when = next((told for told in map(self._turn, ships) if told.mark != rows.DONE), self._turn(ships[0]))
        title = Title(group.name, group.side, turn, Emphasis.ACTING if acting else Emphasis.PLAIN)
        tip = f"{group.name}, {words.count(len(ships), 'ship')}. {when}".strip()
        return _Entry(FleetCell(title, None), ships[0], self._attention, width or self._width, lambda: tip)

    def folded_row(self, group: Group) -> Widget:
        """A group's name, with a token for each of its ships."""
        ships = self._snapshot.members(group)
        acting = [ship for ship in ships if self._emphasis(ship) is Emphasis.ACTING]
        tokens = []
        for ship in ships:
            marked = self._emphasis(ship) is not Emphasis.PLAIN and len(acting) < len(ships)
            tokens.append(self._ship_entry(FleetCell(None, self._state(ship), marked), ship, TOKEN))
        room = _token_room(self._snapshot, self._width)
        height = ROW * math.ceil(len(ships) / (room // TOKEN))
        return Row(
            self.title_row(group, rows.GROUP_NAME_WIDTH),
            Flow(*tokens, width=room, height=height),
            _worst_strain(ships) if self._snapshot.rules.strain_limit else None,
            align="start",
            width=self._width,
            height=height,
        )


def _token_room(snapshot: Snapshot, width: float) -> float:
    return width - rows.GROUP_NAME_WIDTH - (rows.STRAIN_WIDTH if snapshot.rules.strain_limit else 0)


def _worst_strain(ships: Sequence[Ship]) -> Widget:
    worst = max(ship.strain.points for ship in ships)
    style = theme.SMALL.bold.tint(theme.WARNING) if worst else theme.NOTE
    tip = "The greatest strain in the group."
    return Label(str(worst or "·"), style, align="center", width=rows.STRAIN_WIDTH, height=ROW, tip=tip)


def _heading(snapshot: Snapshot, side: int) -> Widget:
    def column(name: str, width: float, tip: str) -> Widget:
        return Label(name, theme.NOTE, align="center", width=width, tip=tip)

    strain = column("Strain", rows.STRAIN_WIDTH, "Each point takes 1D from a ship's dodge (rule 16.2).")
    name = snapshot.map.sides[side].name
    return Row(
        Icon.side(side, 13, width=rows.ROW + 3),
        Label(name, theme.STRONG.tint(theme.SIDE_COLOURS[side]), grow=1, elide=True),
        column("Hull", rows.HULL_WIDTH, "A ship's condition: intact, light, heavy or severe."),
        column("Shields", rows.SHIELDS_WIDTH, "The points in all four arcs, against the most that it can have."),
        strain if snapshot.rules.strain_limit else None,
        height=_HEADING,
    )


def _absent_rows(snapshot: Snapshot, side: int) -> list[Widget]:
    """A row for a side's ships that are yet to come, and one for those that are gone, if it has any."""
    absent = [ship for ship in snapshot.known if ship.side == side and not ship.present]
    absent.sort(key=lambda ship: not ship.capital)
    to_come = [ship for ship in absent if ship.awaited]
    gone = [ship for ship in absent if not ship.awaited and ship.presence.fate is not Fate.RESERVE]
    lines = []
    if to_come:
        lines.append(_absent_row(snapshot, to_come, "to come", "plus", theme.MUTED))
    if gone:
        lines.append(_absent_row(snapshot, gone, "gone", "destroyed", theme.DANGER))
    return lines


def _absent_row(snapshot: Snapshot, ships: Sequence[Ship], what: str, glyph: str, colour: theme.Colour) -> Widget:
    names: dict[str, list[str]] = {}
    for ship in ships:
        names.setdefault(whereabouts(ship, snapshot), []).append(ship.name)
    tip = " ".join(f"{words.capitalised(where)}: {words.listed(those)}." for where, those in names.items())
    text = f"{len(ships)} {what}: {', '.join(ship.name for ship in ships)}"
    if len(ships) == 1:
        text = f"{ships[0].name}: {whereabouts(ships[0], snapshot)}"
    mark = Icon(glyph, colour, 11, width=ROW + 3)
    return Row(mark, Label(text, theme.NOTE, grow=1, elide=True, tip=tip), height=ROW)


def _folded(snapshot: Snapshot, groups: Sequence[Group], lines: int, width: float) -> tuple[set[Group], int]:
    """The groups that take one row each so that the list has at most these lines, and how many are then spare.

    Starfighters are folded first, and then the capital ships that the battle turns on least.
    """
    across = _token_room(snapshot, width) // TOKEN
    needed = sum(len(group.ships) for group in groups)
    folded = set()

    def weight(group: Group) -> tuple[bool, bool, float]:
        ships = snapshot.members(group)
        named = any(ship.name in snapshot.map.named_by_objectives for ship in ships)
        return ships[0].capital, named, ships[0].ship_class.metres or 0

    for group in sorted(groups, key=weight):
        many_fighters = len(group.ships) > 2 and not snapshot.ships[group.ships[0]].capital
        if len(group.ships) > 1 and (needed > lines or many_fighters):
            folded.add(group)
            needed -= len(group.ships) - math.ceil(len(group.ships) / across)
    return folded, lines - needed


def fleet_list(snapshot: Snapshot, attention: Attention, width: float, tallest: float) -> Widget:
    """The list, no taller than `tallest`. Groups are folded to fit, and at last it scrolls."""
    groups = groups_on_map(snapshot.ships)
    absent = [_absent_rows(snapshot, side) for side in BOTH_SIDES]
    inner = width - 2 * _PADDING
    lines = int((tallest - 2 * _PADDING - 2 * _HEADING - _SIDES_APART) // ROW) - sum(map(len, absent))
    folded, spare = _folded(snapshot, groups, lines, inner - BAR_WIDTH)
    fits = spare >= 0
    open_groups = [group for group in groups if len(group.ships) > 1 and group not in folded]
    titled = open_groups if len(open_groups) <= spare else []
    lister = _Lister(snapshot, attention, inner if fits else inner - BAR_WIDTH)
    parts: list[Widget] = []
    for side in BOTH_SIDES:
        parts += [Spacer(_SIDES_APART if side else 0), _heading(snapshot, side)]
        for group in (group for group in groups if group.side == side):
            if group in folded:
                parts.append(lister.folded_row(group))
            elif group in titled:
                parts.append(lister.title_row(group))
                parts += [lister.ship_row(ship, shows_turn=False) for ship in snapshot.members(group)]
            else:
                parts += map(lister.ship_row, snapshot.members(group))
        parts += absent[side]
    return _List(
        *(parts if fits else [Scroll(*parts, height=tallest - 2 * _PADDING)]),
        width=width,
        padding=_PADDING,
        fill=theme.PANEL,
        border=theme.HAIRLINE,
        radius=theme.RADIUS,
        key="fleet list",
        tip="Both fleets. Click a ship to go to it, or use Up and Down.",
    )
