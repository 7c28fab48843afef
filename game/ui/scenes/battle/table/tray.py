"""The dice to pick up, drawn so that they can be counted."""

import math

from game.explain import words
from game.rules.rolls import RollRequest
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Size, Widget

_HEIGHT = 84
_SIDES = (36, 29, 17)  # of a die, for ever larger handfuls
_GAP = 3
_BREAK = 8
_A_HANDFUL = 5  # dice, between breaks


def _dice_across(side: int, width: float) -> int:
    """How many dice of this size fit in a row, in whole handfuls."""
    handful = _A_HANDFUL * (side + _GAP) + _BREAK
    return _A_HANDFUL * int((width + _BREAK) // handful)


def dice_tray(request: RollRequest, faces: tuple[int, ...], colour: theme.Colour, width: float) -> Widget | None:
    """The faces given so far, then blanks. None for more dice than could be counted by eye."""
    dice = max(request.code.dice, len(faces))
    rows = [(side, _dice_across(side, width)) for side in _SIDES]
    fitting = [(side, across) for side, across in rows if dice <= across * (_HEIGHT // (side + _GAP))]
    if not fitting:
        return None
    side, across = fitting[0]

    def paint(painter: Painter, _: Size) -> None:
        for place in range(dice):
            row, column = divmod(place, across)
            left = column * (side + _GAP) + column // _A_HANDFUL * _BREAK
            top = row * (side + _GAP)
            centre = (left + side / 2, top + side / 2)
            # The wild die comes first, and its further throws last.
            wild = request.wild and (place == 0 or place >= request.code.dice)
            tint = theme.ION if wild else colour
            if place < len(faces):
                painter.die(faces[place], centre, side, theme.ION if wild else theme.TEXT)
                continue
            painter.box((left, top, side, side), theme.fade(tint, 0.16), tint, side / 5)
            if wild:
                painter.glyph("star", centre, side / 2, tint)
            elif side > 20:
                painter.text("D", centre, theme.STRONG.tint(tint), "center")

    height = math.ceil(dice / across) * (side + _GAP)
    return Canvas(paint, height=height, version=(request, faces), tip=f"Pick up {words.count(dice, 'die', 'dice')}.")
