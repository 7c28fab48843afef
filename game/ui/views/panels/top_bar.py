"""Whose turn it is, the round, the phase and the initiative order."""

from collections.abc import Callable

from game.battle.snapshot import Group, Phase, Snapshot
from game.ui.kit import theme
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.widgets import Canvas, Column, Divider, Icon, Label, Row, Size, Spacer, Widget
from game.ui.shell.app import App
from game.ui.views.panels.initiative import initiative

_BANNER_WIDTH = 344
# All that the bar holds besides its chips and tools.
_FIXED_WIDTH = 690
_COMMAND_WIDTH = 100  # of the phase that only some rules have
_WAITING = {
    Phase.COMMAND: "A new round",
    Phase.PLOT: "All ships fly",
    Phase.MOVE: "All have moved",
    Phase.END: "End of the round",
}


def _banner(snapshot: Snapshot, note: str) -> Widget:
    group, turn = snapshot.acting, snapshot.turn
    colour = theme.SIDE_COLOURS[group.side] if group else theme.RAISED
    ink = theme.INK if group else theme.TEXT
    action = f" to {turn.phase}" if group else ""
    if turn.result:
        title = "The battle is over"
    elif group:
        title = snapshot.map.sides[group.side].name
    else:
        title = _WAITING.get(turn.phase, "")
    style = theme.TITLE.tint(ink).sized(20)._replace(capitals=True)

    def paint(painter: Painter, size: Size) -> None:
        painter.polygon([(-2, -2), (size[0], -2), (size[0] - 24, size[1] + 2), (-2, size[1] + 2)], colour)
        if group:
            painter.emblem(group.side, (32, size[1] / 2), 28, ink)
        left = 58.0 if group else 24.0
        middle = 20 if note else size[1] / 2
        room = size[0] - left - 26
        left += painter.text(title, (left, middle), style, fit=room - text_width(action, style))
        painter.text(action, (left, middle), style)
        painter.text(note, (58 if group else 24, 42), theme.NOTE.medium.tint(ink), fit=room)

    return Canvas(paint, width=_BANNER_WIDTH, version=(title, action, note, colour), tip=f"{title}{action}. {note}")


def _plots(snapshot: Snapshot) -> bool:
    # A referee can give a turn to move under any rules.
    phase = snapshot.turn.phase
    return phase is Phase.PLOT or (snapshot.rules.orders_together and phase is not Phase.MOVE)


def _phases(snapshot: Snapshot) -> Widget:
    present = snapshot.turn.phase
    if _plots(snapshot):
        phases = [Phase.PLOT, Phase.FIRE, Phase.END]
        tip = "Both sides plot in secret and all ships fly at once. Groups then fire, from the highest Command roll."
    else:
        phases = [Phase.COMMAND, Phase.MOVE, Phase.FIRE, Phase.END]
        tip = "Groups move from the lowest Command roll up, then fire from the highest down."
    parts: list[Widget] = []
    for phase in phases:
        label = phase.capitalize()
        pill = Row(Label(label, theme.STRONG.tint(theme.INK)), fill=theme.TEXT, radius=13, padding=(13, 0), height=26)
        parts += [
            Icon("chevron-right", theme.MUTED, 10),
            pill if phase is present else Label(label, theme.NOTE.sized(14)),
        ]
    return Row(*parts[1:], gap=7, align="center", tip=tip)


def top_bar(
    app: App, snapshot: Snapshot, width: float, note: str, on_pick: Callable[[Group], object], *tools: Widget
) -> Widget:
    """The whole bar. `note` goes under whose turn it is. `width` is what the bar has, less its tools."""
    group, turn = snapshot.acting, snapshot.turn
    room = width - _FIXED_WIDTH - (0 if _plots(snapshot) else _COMMAND_WIDTH)
    bar = Row(
        _banner(snapshot, note),
        Spacer(10),
        Label(f"Round {turn.round}", theme.HEADING, tip=f"The battle ends after round {snapshot.map.rounds}."),
        Spacer(10),
        _phases(snapshot),
        Spacer(),
        Row(*initiative(app, snapshot, room, on_pick), gap=4, align="center"),
        *tools,
        height=theme.TOP_BAR - 2,
        padding=(0, 0, 10, 0),
        gap=6,
        fill=theme.PANEL,
    )
    return Column(bar, Divider(theme.SIDE_COLOURS[group.side] if group else theme.HAIRLINE, 2))
