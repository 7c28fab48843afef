"""The replay's scrubber: a stretch for each round, and a mark wherever a ship came to harm."""

import math
from bisect import bisect_right
from itertools import pairwise

from game.ai.coach.blows import blows_of
from game.rules.geometry import Point
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Pointer, Size, Widget
from game.ui.scenes.replay.reel import Reel

_EDGE = 10
_TRACK = 26  # from the top
_MARK = 14
_LABEL_ROOM = 26
_SNAP = 6  # a click this near the start of a round goes to it
_BLOWS_TOLD = 4


class Timeline:
    def __init__(self, reel: Reel) -> None:
        self._reel = reel
        self._blows = [(place, blow) for place, entry in enumerate(reel.history, 1) for blow in blows_of(entry)]
        self._width = 1.0

    def widget(self) -> Widget:
        reel = self._reel
        return Canvas(
            self._paint, on_pointer=self._scrub, tip_at=self._tip, version=reel.place, key="timeline", height=52, grow=1
        )

    def _x(self, place: int) -> float:
        return _EDGE + (self._width - 2 * _EDGE) * place / max(1, len(self._reel.history))

    def _place_at(self, x: float) -> int:
        start = min(self._reel.round_starts, key=lambda place: abs(self._x(place) - x))
        share = max(0.0, min(1.0, (x - _EDGE) / max(1, self._width - 2 * _EDGE)))
        return start if abs(self._x(start) - x) < _SNAP else round(share * len(self._reel.history))

    def _round_at(self, place: int) -> int:
        reel = self._reel
        start = reel.round_starts[bisect_right(reel.round_starts, place) - 1]
        return (reel.history[start - 1].after if start else reel.start).turn.round

    def _scrub(self, event: Pointer) -> None:
        self._reel.go_to(self._place_at(event.pos[0]))

    def _tip(self, pos: Point) -> str:
        near = [blow.text for place, blow in self._blows if abs(self._x(place) - pos[0]) < _MARK / 2]
        round_ = self._round_at(self._place_at(pos[0]))
        return " ".join([f"Round {round_}.", *near[:_BLOWS_TOLD], "Click or drag to go there."])

    def _paint(self, painter: Painter, size: Size) -> None:
        self._width = size[0]
        self._paint_rounds(painter)
        self._paint_blows(painter)
        painter.circle((self._x(self._reel.place), _TRACK), 8, theme.TEXT, theme.PANEL, 2)

    def _paint_rounds(self, painter: Painter) -> None:
        reel = self._reel
        now = self._x(reel.place)
        labelled = -math.inf  # where the last number was written
        for start, end in pairwise([*reel.round_starts, len(reel.history)]):
            left = self._x(start)
            right = max(left + 1, self._x(end) - 3)
            painter.box((left, _TRACK - 3, right - left, 6), theme.HAIRLINE, radius=3)
            if now > left:
                painter.box((left, _TRACK - 3, min(now, right) - left, 6), theme.SECONDARY, radius=3)
            if left - labelled > _LABEL_ROOM:
                style = theme.SMALL.bold.tint(theme.TEXT) if start <= reel.place < end else theme.KEY.tint(theme.MUTED)
                painter.text(str(self._round_at(start)), (left, _TRACK + 17), style)
                labelled = left

    def _paint_blows(self, painter: Painter) -> None:
        """Mark the worst blows first, and none on top of another."""
        taken: list[float] = []
        for place, blow in sorted(self._blows, key=lambda found: -found[1].level):
            x = self._x(place)
            if all(abs(x - other) > _MARK for other in taken):
                painter.outcome(blow.outcome, (x, 9), _MARK)
                painter.box((x - _MARK / 2, 17, _MARK, 2), theme.SIDE_COLOURS[blow.side])
                taken.append(x)
