"""Small widgets that several of the campaign's screens show."""

from collections import Counter
from collections.abc import Sequence

from game.campaign.repairs import Fault, as_ship
from game.campaign.state import Campaign
from game.content.specs import ShipClass, ShipSpec
from game.explain.words import TIMES, class_summary
from game.rules.damage import Level
from game.ui.kit import theme
from game.ui.kit.art import draw_portrait, draw_sky
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Column, Label, Row, Size, Stack, Widget
from game.ui.views.panels.side_panel import portrait

# A ship's picture is this share of the length of the largest beside it, at least.
_SMALLEST_SHARE = 0.62
_BEAM = 0.66  # a picture any wider than this share of its length is drawn slanting
_PLATE_WIDTH = 440


def picture_of(ship: ShipSpec, side: int, width: float, height: float) -> Widget:
    return portrait(as_ship(ship, side), width, height)


def squadron_picture(ships: Sequence[ShipSpec], side: int, height: float, drift: float = 0, grow: float = 0) -> Widget:
    """Ships abreast against the stars, the larger drawn larger."""

    def paint(painter: Painter, size: Size) -> None:
        draw_sky(painter, (0, 0, *size), (900 + 1700 * drift, 2600 + 900 * drift))
        longest = max((ship.ship_class.metres or 1 for ship in ships), default=1)
        berth = min(size[1] * 0.72, (size[0] - 16) / max(1, len(ships)))
        left = (size[0] - berth * len(ships)) / 2
        for place, ship in enumerate(ships):
            share = _SMALLEST_SHARE + (1 - _SMALLEST_SHARE) * (ship.ship_class.metres or longest) / longest
            length = (size[1] - 16) * min(1, share)
            beam = min(berth - 4, length * _BEAM)
            area = left + (place + 0.5) * berth - beam / 2, (size[1] - length) / 2, beam, length
            draw_portrait(painter, area, ship.ship_class, side, str(ship.damage.condition))

    return Canvas(paint, height=height, grow=grow, version=(tuple(ship.ship_class for ship in ships), side, drift))


def order_of_battle(ships: Sequence[ShipSpec]) -> Widget:
    """A line for each class and crew."""
    lots = Counter((ship.ship_class, ship.crew.gunnery) for ship in ships)
    rows = (
        Row(
            Label(f"{number} {TIMES} {ship_class.name}", theme.STRONG, grow=1, elide=True, tip=class_tip(ship_class)),
            Label(f"gunnery {gunnery}", theme.NOTE),
            gap=8,
        )
        for (ship_class, gunnery), number in lots.items()
    )
    return Column(*rows)


def class_tip(ship_class: ShipClass) -> str:
    return f"{ship_class.name}: {class_summary(ship_class)}. {ship_class.tactics}".strip()


def fault_colour(fault: Fault) -> theme.Colour:
    if fault.level is Level.INTACT:
        return theme.OUTCOME_COLOURS["guns"]
    return theme.OUTCOME_COLOURS["light"] if fault.level is Level.LIGHT else theme.DANGER


def figure(name: str, value: str, tip: str, colour: theme.Colour = theme.TEXT) -> Widget:
    return Row(Label(name, theme.CAPS, tip=tip), Label(value, theme.TITLE.tint(colour), tip=tip), gap=8)


def verdict_word(campaign: Campaign, winner: int | None, for_a_win: str) -> str:
    """The word on a banner. Between two people it is never a defeat, since one of them has won."""
    if winner is None:
        return "Draw"
    return for_a_win if winner == 0 or campaign.rivals else "Defeat"


def banner(word: str, side: int | None, kicker: str, title: str, note: str) -> Widget:
    """A large word on a side's colour, and three lines beside it."""
    colour = theme.RAISED if side is None else theme.SIDE_COLOURS[side]

    def paint(painter: Painter, size: Size) -> None:
        draw_sky(painter, (0, 0, *size), (2400, 700))
        painter.polygon([(-2, -2), (_PLATE_WIDTH + 46, -2), (_PLATE_WIDTH, size[1] + 2), (-2, size[1] + 2)], colour)
        ink = theme.ink_on(colour)
        if side is not None:
            painter.emblem(side, (56, size[1] / 2), 48, ink)
        painter.text(word, (32 if side is None else 100, size[1] / 2), theme.RESULT.tint(ink)._replace(capitals=True))

    words = Column(
        Label(kicker, theme.CAPS.tint(theme.SECONDARY), elide=True),
        Label(title, theme.TITLE, elide=True),
        Label(note, elide=True),
        padding=(_PLATE_WIDTH + 76, 0, 24, 0),
        gap=2,
        justify="center",
    )
    return Stack(Canvas(paint, version=(word, side)), words, height=104)
