"""The parts of the panel beside the map."""

from collections.abc import Iterable

from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.ships.namesakes import class_label
from game.play.hidden_ships import is_hidden
from game.ui.kit import theme
from game.ui.kit.art import draw_portrait
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.widgets import Canvas, Column, Divider, Icon, Label, Rich, Row, Scroll, Size, Span, Widget
from game.ui.views.ship_parts import harm_of

# The room for a name in a heading. A longer one is set smaller.
_NAME_ROOM = 230


def portrait(ship: Ship, width: float, height: float, backing: bool = True) -> Widget:
    condition = str(ship.damage.condition)
    harm = harm_of(ship)

    def paint(painter: Painter, size: Size) -> None:
        if backing:
            painter.box((0, 0, *size), theme.SPACE, radius=theme.RADIUS)
        draw_portrait(painter, (3, 3, size[0] - 6, size[1] - 6), ship.ship_class, ship.side, condition, harm)

    return Canvas(paint, width=width, height=height, version=(ship.ship_class, ship.side, condition, harm))


def class_name(ship: Ship, snapshot: Snapshot) -> str:
    """The name of a ship's class, set apart from any other of that name in the battle."""
    if is_hidden(ship):
        return ship.ship_class.name
    return class_label(ship.ship_class, (other.ship_class for other in snapshot.ships if not is_hidden(other)))


def ship_heading(ship: Ship, detail: str, tool: Widget | None = None) -> Widget:
    style = theme.TITLE if text_width(ship.name, theme.TITLE) < _NAME_ROOM else theme.NAME
    name = Row(Icon.side(ship.side), Label(ship.name, style, grow=1, elide=True), gap=8)
    beneath = Row(Label(detail, grow=1, elide=True), tool, gap=8)
    return Row(portrait(ship, 72, 48), Column(name, beneath, grow=1), gap=12, padding=(0, 0, 0, 4))


def section(*children: Widget | None, gap: float = 5) -> Widget:
    return Column(*children, gap=gap, padding=(0, 9))


def field(label: str, *controls: Widget | None, width: float = 96) -> Widget:
    """A row of controls after a label of this width."""
    return Row(Label(label, width=width), *controls, gap=8)


def heading(title: str, *summary: str | Span) -> Widget:
    return Row(Label(title, theme.CAPS), Rich(*summary, align="right", grow=1), gap=8)


def strong(text: str) -> Span:
    return Span(text, theme.STRONG)


def caution(*parts: str | Span) -> Widget:
    mark = Icon("warning", theme.WARNING, height=20)
    return Row(mark, Rich(*parts, style=theme.BODY.tint(theme.WARNING), grow=1), gap=8, align="start")


def between_hairlines(sections: Iterable[Widget]) -> list[Widget]:
    """The sections, with a hairline between each and the next."""
    divided: list[Widget] = []
    for each in sections:
        divided += [Divider(), each] if divided else [each]
    return divided


def side_panel(*sections: Widget | None, footer: Widget | None = None) -> Widget:
    """Sections between hairlines. They scroll if they must, above a footer that does not."""
    return Column(
        Scroll(*between_hairlines(filter(None, sections)), grow=1, padding=(theme.MARGIN - 4, 2)),
        Column(footer, padding=(theme.MARGIN - 4, 4, theme.MARGIN - 4, 12)) if footer else None,
        width=theme.SIDE_PANEL,
        fill=theme.PANEL,
    )
