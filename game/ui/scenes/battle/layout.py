"""Where the battle screen's parts go."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.battle.snapshot import Group, Phase, Snapshot
from game.play.recap import Recap
from game.play.viewer import Logged
from game.records.seats import HUMAN, Seats
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Divider, Flow, Row, Stack, Widget
from game.ui.scenes.battle.mode import Mode
from game.ui.shell.scene import Scene
from game.ui.views.mapview import Insets
from game.ui.views.panels.camera import camera_buttons
from game.ui.views.panels.log import log_strip, recap_strip
from game.ui.views.panels.ship_card import CARD_WIDTH
from game.ui.views.panels.top_bar import top_bar

_MARGIN = 14
_GAP = 12
_WIDEST_LOG = 760
_MENU_WIDTH = 50
_COLUMN_GAP = 6
_HINT_HEIGHT = 130
_TOOLS_HEIGHT = 48
_LEGEND_HEIGHT = 34
_LOG_HEIGHT = 134


class MapPanels(NamedTuple):
    """What lies over the map."""

    score: Widget
    fleets: Callable[[float], Widget] | None  # given the height that it may take
    card: Widget
    notices: Sequence[Widget | None]  # above the log
    log: Sequence[Logged]
    recap: Recap | None  # shown in place of the log
    guided: bool = False  # hints come and go above the log, and the camera keeps clear of their place


class TopBarFacts(NamedTuple):
    """What the top bar is made from."""

    snapshot: Snapshot
    note: str
    find: Callable[[Group], object]


def turn_note(snapshot: Snapshot, seats: Seats) -> str:
    """Who gives the acting group's orders, and which group follows it."""
    group, turn = snapshot.acting, snapshot.turn
    if group is None:
        return ""
    player = seats.players[group.side] if turn.phase is Phase.PLOT else seats.player_of(group)
    if player != HUMAN:
        who = f"Computer: {player}"
    else:
        who = f"Player {group.side + 1}" if len(seats.human_sides) == 2 else "You"
    if turn.phase is Phase.PLOT:
        return f"{who} · in secret"
    if len(turn.queue) == 1:
        return f"{who} · last to {turn.phase}"
    return f"{who} · {turn.groups[turn.queue[1]].name} is next"


def battle_layout(scene: Scene, mode: Mode, panels: MapPanels, heading: TopBarFacts) -> tuple[Widget, list[Widget]]:
    """The whole screen, and those of its widgets that cover the map."""
    menu = scene.button("back", glyph="menu", bare=True, kind="quiet", height=40)
    bar = top_bar(scene.app, heading.snapshot, scene.size[0] - _MENU_WIDTH, heading.note, heading.find, menu)
    if cover := mode.cover(scene):
        return Column(bar, cover), []
    view = mode.stage.view
    room = scene.size[0] - theme.SIDE_PANEL - 2 * _MARGIN
    height = scene.size[1] - theme.TOP_BAR - 2 * _MARGIN
    spare = height - _height_of(panels.score) - _height_of(panels.card) - 2 * _COLUMN_GAP
    fleets = panels.fleets(spare) if panels.fleets else None
    legend = mode.legend(scene)
    top = _TOOLS_HEIGHT + (_LEGEND_HEIGHT if legend else 0)
    bottom = _LOG_HEIGHT + (_HINT_HEIGHT if panels.guided else 0)
    if fleets:
        view.insets = Insets(left=_MARGIN + CARD_WIDTH, top=top, bottom=bottom)
    else:
        view.insets = Insets(top=_MARGIN + _height_of(panels.score), bottom=bottom)
    tools = [scene.button(name, style=theme.SMALL) for name in (*mode.tools, "advise", "undo")]
    opener = scene.button("log", kind="quiet", height=24, style=theme.SMALL)
    log = recap_strip(scene.app, panels.recap, opener) if panels.recap else log_strip(scene.app, panels.log, opener)
    log_width = min(_WIDEST_LOG, room - CARD_WIDTH - theme.CONTROL - 2 * _GAP)
    news = Column(*panels.notices, log, width=log_width, gap=6)
    switch = scene.button("fleets", glyph="ship", bare=True)
    corners = [
        Column(Flow(*tools, gap=4, justify="end"), legend, anchor="top-right", width=room - CARD_WIDTH - _GAP, gap=4),
        Column(panels.score, fleets, anchor="top-left", gap=_COLUMN_GAP),
        Row(panels.card, news, gap=_GAP, align="end", anchor="bottom-left"),
        Column(switch, *camera_buttons(scene), gap=4, anchor="bottom-right"),
    ]
    screen = Column(
        bar,
        Row(Stack(view.widget(), *corners, padding=_MARGIN, grow=1), Divider(), mode.panel(scene), grow=1),
    )
    covering: list[Widget] = [*tools, legend] if legend else [*tools]
    for corner in corners[1:]:
        covering += corner.children
    return screen, covering


def _height_of(panel: Widget) -> float:
    _, natural = panel.heights(CARD_WIDTH)
    return natural
