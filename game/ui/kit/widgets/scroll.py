"""Views onto more than fits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Unpack

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets.base import Common, Pointer, Widget
from game.ui.kit.widgets.layout import Column
from game.ui.kit.widgets.sizing import Padding

BAR_WIDTH = 12
# How far a notch of the wheel scrolls, and how far an arrow key does.
_NOTCH = 60
_ARROW_STEP = 40
_LEAST_HEIGHT = 40


@dataclass
class _Position:
    place: float = 0
    at_end: bool = True
    grabbed: float = 0  # how far down the bar's thumb the mouse took hold
    shown: int | None = None  # the row that a LazyList was last asked to show


class Scroller(Widget):
    """What `Scroll` and `LazyList` share: the wheel, the keys and the bar. `place` runs from 0 to `last_place`."""

    clips = stretches = solid = True

    def __init__(self, follow: bool, **common: Unpack[Common]) -> None:
        super().__init__(**common)
        self.follow = follow
        self.last_place = 0.0
        self.seen_share = 1.0

    @property
    def position(self) -> _Position:
        return self.remember(_Position)

    def scroll_by(self, distance: float) -> None:
        self.scroll_to(self.position.place + distance)

    def scroll_to(self, place: float) -> None:
        self.position.place = max(0, min(self.last_place, place))
        self.position.at_end = place >= self.last_place
        self.tree.rearrange()

    def settle(self, last_place: float, seen_share: float) -> float:
        """Take the present extent, and return the place to show."""
        self.last_place = last_place
        self.seen_share = seen_share
        position = self.position
        self.focusable = last_place > 0
        position.place = last_place if self.follow and position.at_end else min(position.place, last_place)
        return position.place

    def add_bar(self) -> None:
        if self.last_place > 0:
            bar = _Bar(self)
            self.tree.adopt([bar], self, self.id)
            bar.place(self.rect.right - BAR_WIDTH, self.rect.y, BAR_WIDTH, self.rect.height)
            self.children.append(bar)

    def wheel(self, event: Pointer) -> bool:
        if self.last_place > 0:
            self.scroll_by(-event.wheel * _NOTCH)
        return self.last_place > 0

    def press_key(self, key: str, repeated: bool) -> bool:
        page = self.rect.height * 0.9
        moves = {"PageUp": -page, "PageDown": page}
        if self.tree.focus is self:
            moves |= {"Up": -_ARROW_STEP, "Down": _ARROW_STEP}
        if self.last_place <= 0 or key not in (*moves, "Home", "End"):
            return False
        if key in moves:
            self.scroll_by(moves[key])
        else:
            self.scroll_to(0 if key == "Home" else self.last_place)
        return True

    def bring_into_view(self, area: FRect) -> None:
        if area.top < self.rect.top:
            self.scroll_by(area.top - self.rect.top - 4)
        elif area.bottom > self.rect.bottom:
            self.scroll_by(min(area.bottom - self.rect.bottom + 4, area.top - self.rect.top))


class _Bar(Widget):
    interactive = True

    def __init__(self, scroller: Scroller) -> None:
        super().__init__()
        self.scroller = scroller

    def _thumb(self) -> tuple[float, float]:
        """How far down the thumb starts, and its length."""
        length = min(self.rect.height, max(24, self.rect.height * self.scroller.seen_share))
        return (self.rect.height - length) * self.scroller.position.place / self.scroller.last_place, length

    def pointer(self, event: Pointer) -> None:
        top, length = self._thumb()
        position = self.scroller.position
        if event.kind == "press":
            position.grabbed = event.pos[1] - top if 0 <= event.pos[1] - top <= length else length / 2
        share = (event.pos[1] - position.grabbed) / max(1, self.rect.height - length)
        self.scroller.scroll_to(share * self.scroller.last_place)

    def paint(self, painter: Painter) -> None:
        top, length = self._thumb()
        painter.pill((self.rect.right - 7, self.rect.y, 5, self.rect.height), theme.fade(theme.HAIRLINE, 0.4))
        painter.pill((self.rect.right - 7, self.rect.y + top, 5, length), theme.OUTCOME_COLOURS["none"])


class Scroll(Scroller):
    """A Column that scrolls when it must. With `follow` it stays at its end as that grows."""

    def __init__(
        self,
        *children: Widget | None,
        gap: float = 0,
        padding: Padding = 0,
        follow: bool = False,
        **common: Unpack[Common],
    ) -> None:
        super().__init__(follow, **common)
        self.content = Column(*children, gap=gap, padding=padding)
        self.children = [self.content]

    def measure_width(self) -> tuple[float, float]:
        least, natural = self.content.widths()
        return least, natural + BAR_WIDTH

    def measure_height(self, width: float) -> tuple[float, float]:
        natural = self.content.heights(width)[1]
        return min(natural, _LEAST_HEIGHT), natural

    def arrange(self, x: float, y: float, width: float, height: float) -> None:
        whole = height
        if self.content.heights(width)[1] > height + 0.5:
            width -= BAR_WIDTH
            whole = self.content.heights(width)[1]
        place = self.settle(whole - height, height / max(1, whole))
        self.content.place(x, y - place, width, whole)
        self.children = [self.content]
        self.add_bar()


class LazyList(Scroller):
    """`count` rows of any height, of which `row(index)` builds only those in view. Give it a height or `grow`.

    With `follow` it stays at its end as that grows. It scrolls to the row `show` whenever that changes.
    """

    def __init__(
        self,
        count: int,
        row: Callable[[int], Widget],
        *,
        gap: float = 0,
        follow: bool = False,
        show: int | None = None,
        **common: Unpack[Common],
    ) -> None:
        super().__init__(follow, **common)
        self.count = count
        self._build_row = row
        self.gap = gap
        self._show = show
        self._rows: dict[int, Widget] = {}
        self._row_width = 0.0

    def measure_height(self, width: float) -> tuple[float, float]:
        return _LEAST_HEIGHT, max(_LEAST_HEIGHT, self.count * 24)

    def _row(self, index: int) -> Widget:
        if index not in self._rows:
            self._rows[index] = self._build_row(index)
            self.tree.adopt([self._rows[index]], self, (self.id, index))
        return self._rows[index]

    def _pitch(self, index: int) -> float:
        return max(1, self._row(index).heights(self._row_width)[1] + self.gap)

    def _walk(self, place: float, distance: float) -> float:
        """The place, counted in rows, that lies `distance` below `place`."""
        index = min(int(place), self.count - 1)
        into = (place - index) * self._pitch(index) + distance
        while into < 0 < index:
            index -= 1
            into += self._pitch(index)
        while into >= self._pitch(index) and index < self.count - 1:
            into -= self._pitch(index)
            index += 1
        return max(0, index + into / self._pitch(index))

    def scroll_by(self, distance: float) -> None:
        self.scroll_to(self._walk(self.position.place, distance) if self.count else 0)

    def arrange(self, x: float, y: float, width: float, height: float) -> None:
        self._row_width = width - BAR_WIDTH
        self.children = []
        position = self.position
        last_place = self._walk(self.count, -height - self.gap) if self.count else 0
        if self._show != position.shown:
            position.shown = self._show
            if self._show is not None and 0 <= self._show < self.count:
                lowest = self._walk(self._show + 1, -height)
                position.place = max(lowest, min(position.place, self._show))
                position.at_end = False
        place = self.settle(last_place, 1 - last_place / max(1, self.count))
        if not self.count:
            return
        # One row beyond each edge is built too, so that the keyboard can step on to it.
        index = min(int(place), self.count - 1)
        top = y - (place - index) * self._pitch(index)
        if index:
            index -= 1
            top -= self._pitch(index)
        beyond = False
        while index < self.count and not beyond:
            beyond = top >= y + height
            self._row(index).place(x, top, self._row_width, self._pitch(index) - self.gap)
            self.children.append(self._row(index))
            top += self._pitch(index)
            index += 1
        self.add_bar()
