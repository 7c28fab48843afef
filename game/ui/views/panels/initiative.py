"""The order in which the groups act: as chips in the top bar, and in full on demand."""

from collections.abc import Callable
from functools import partial

from game.battle.snapshot import Group, Phase, Snapshot
from game.explain import words
from game.rules.grouped_fire import ships_combined
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Button, Card, Column, Icon, Label, LazyList, Row, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.panels.side_panel import portrait

OnPick = Callable[[Group], object]

_GAP = 4
_CHIP_WIDTH = 168
_WIDEST_CHIP = 210
_TOKEN_WIDTH = 34
_BUTTON_WIDTH = 104
_ROW = 40


def _in_order(snapshot: Snapshot) -> list[int]:
    """The places of the groups that are still on the map, in the order in which they act in this phase."""
    turn = snapshot.turn
    order = [place for place, group in enumerate(turn.groups) if snapshot.members(group)]
    return order[::-1] if turn.phase is Phase.MOVE else order


def _status(snapshot: Snapshot, place: int) -> str:
    turn = snapshot.turn
    moving = turn.phase is Phase.MOVE
    if place not in turn.queue:
        return "moved" if moving else "done"
    if place == turn.queue[0]:
        return "moving now" if moving else "firing now"
    return "next" if place == turn.queue[1] else "waiting"


def _combining(group: Group) -> str:
    if len(group.ships) == 1:
        return ""
    combine = min(ships_combined(group.roll), len(group.ships))
    return f"{combine if combine > 1 else 'No'} ships may combine their fire."


def _card(
    snapshot: Snapshot, place: int, content: Widget, on_pick: OnPick, width: float | None, inset: float
) -> Widget:
    group = snapshot.turn.groups[place]
    rolled = f"{group.name} ({_status(snapshot, place)}) rolled {group.roll} for Command."
    return Card(
        content,
        on_click=partial(on_pick, group),
        chosen=group is snapshot.acting,
        colour=theme.SIDE_COLOURS[group.side],
        width=width,
        height=_ROW,
        padding=(2, 2, inset, 2),
        fill=theme.PANEL,
        radius=5,
        tip=" ".join(filter(None, (rolled, _combining(group), "Click to find it."))),
    )


def _chip(snapshot: Snapshot, place: int, on_pick: OnPick, width: float) -> Widget:
    """A group's picture, name and Command roll, and whether it has acted."""
    group = snapshot.turn.groups[place]
    acting = group is snapshot.acting
    done = place not in snapshot.turn.queue
    status = Label(_status(snapshot, place), theme.KEY.tint(theme.SIDE_COLOURS[group.side] if acting else theme.MUTED))
    lines = Column(
        Label(group.name, theme.SMALL.bold.tint(theme.MUTED if done else theme.TEXT), elide=True),
        Row(Icon.side(group.side, 10), status, gap=4),
        grow=1,
    )
    roll = Label(str(group.roll), theme.NAME if acting else theme.NAME.tint(theme.MUTED))
    content = Row(portrait(snapshot.members(group)[0], 34, 32, False), lines, roll, gap=4)
    return _card(snapshot, place, content, on_pick, width, inset=8)


def _token(snapshot: Snapshot, place: int, on_pick: OnPick) -> Widget:
    """A chip with only the group's picture and emblem. A tick marks one that has had its turn."""
    group = snapshot.turn.groups[place]
    tick = None if place in snapshot.turn.queue else Icon("tick", theme.MUTED, 11)
    signs = Row(Icon.side(group.side, 11), tick, gap=2, justify="center")
    content = Column(portrait(snapshot.members(group)[0], _TOKEN_WIDTH - 4, 24, False), signs)
    return _card(snapshot, place, content, on_pick, _TOKEN_WIDTH, inset=2)


def _plotters(snapshot: Snapshot) -> list[Widget]:
    """Which sides have committed their plots."""
    marks: list[Widget] = []
    for group in snapshot.turn.groups:
        done = group.side not in snapshot.yet_to_plot
        state = Label("plotted" if done else "plotting", theme.NOTE.tint(theme.TEXT if done else theme.MUTED))
        name = Label(group.name, theme.STRONG, elide=True)
        marks.append(Row(Icon.side(group.side, 12), name, state, gap=6, padding=(10, 0)))
    return marks


def initiative(app: App, snapshot: Snapshot, width: float, on_pick: OnPick) -> list[Widget]:
    """Every group in order: the acting one and those after it as chips while there is room, and the rest as tokens.

    If even the tokens do not fit, they start at the acting group.
    """
    turn = snapshot.turn
    if turn.phase is Phase.PLOT:
        return _plotters(snapshot)
    order = _in_order(snapshot)
    if not order:
        return []
    room = width - _BUTTON_WIDTH
    token = _TOKEN_WIDTH + _GAP
    chip = _CHIP_WIDTH + _GAP
    now = order.index(turn.queue[0]) if turn.queue and turn.queue[0] in order else len(order) - 1
    fitting = max(1, int((room - chip) // token) + 1)
    first = max(0, min(now, len(order) - fitting))
    shown = order[first : first + fitting]
    chips = max(0, int((room - token * len(shown)) // (chip - token)))
    in_full = [*order[now:], *reversed(order[:now])][:chips]
    each = min(_WIDEST_CHIP, room / len(order) - _GAP) if chips >= len(order) else _CHIP_WIDTH
    action = order_action(app, snapshot, on_pick)
    label = action.label if len(shown) == len(order) else f"All {len(order)}"
    opener = Button(label, action.run, kind="quiet", style=theme.CAPS, tip=action.tip, width=_BUTTON_WIDTH - _GAP)
    opener.hotkey = app.key_for(action.name)
    return [
        opener,
        *(_chip(snapshot, at, on_pick, each) if at in in_full else _token(snapshot, at, on_pick) for at in shown),
    ]


class _WholeOrder(Dialog):
    """Every group in the order in which it acts, with its Command roll."""

    def __init__(self, app: App, snapshot: Snapshot, on_pick: OnPick) -> None:
        deed = "moving" if snapshot.turn.phase is Phase.MOVE else "fire"
        super().__init__(app, f"The order of {deed} in round {snapshot.turn.round}", 760, "Close")
        self._snapshot = snapshot
        self._order = _in_order(snapshot)
        self._on_pick = on_pick

    def _pick(self, group: Group) -> None:
        self.close()
        self._on_pick(group)

    def _row(self, index: int) -> Widget:
        snapshot = self._snapshot
        place = self._order[index]
        group = snapshot.turn.groups[place]
        ships = snapshot.members(group)
        content = Row(
            portrait(ships[0], 44, 34, False),
            Icon.side(group.side),
            Label(group.name, theme.STRONG, grow=1, elide=True),
            Label(_combining(group) or words.count(len(ships), "ship"), theme.NOTE, width=220),
            Label(f"Command {group.roll}", width=100),
            Label(_status(snapshot, place), theme.STRONG if place in snapshot.turn.queue else theme.NOTE, width=88),
            gap=8,
        )
        return _card(snapshot, place, content, self._pick, None, inset=2)

    def body(self) -> Widget:
        height = min(len(self._order) * (_ROW + _GAP), self.size[1] - 220)
        return LazyList(len(self._order), self._row, gap=_GAP, height=height)


def order_action(app: App, snapshot: Snapshot, on_pick: OnPick) -> Action:
    rolled = snapshot.turn.phase is not Phase.PLOT and _in_order(snapshot)
    return Action(
        "initiative",
        "Initiative",
        "Every group's Command roll, in the order in which they act.",
        lambda: app.open(_WholeOrder(app, snapshot, on_pick)),
        None if rolled else "Command has not been rolled for this round yet.",
    )
