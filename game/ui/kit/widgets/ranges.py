"""Controls that set or show a number."""

from collections.abc import Callable
from typing import TypeVar, Unpack

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.theme import Colour
from game.ui.kit.widgets.base import Common, Pointer, Widget
from game.ui.kit.widgets.buttons import Button
from game.ui.kit.widgets.layout import Boxed, Row
from game.ui.kit.widgets.text import Label

Number = TypeVar("Number", int, float)


class Stepper(Row):
    """A number between a minus and a plus button. `show` turns it into words."""

    stretches = False

    def __init__(
        self,
        value: Number,
        on_change: Callable[[Number], object],
        low: Number,
        high: Number,
        step: Number | int = 1,
        *,
        show: Callable[[Number], str] = str,
        **boxed: Unpack[Boxed],
    ) -> None:
        def button(label: str, glyph: str, result: Number, limit: str) -> Button:
            at_limit = f"{show(value)} is the {limit}." if result == value else None
            tip = boxed.get("tip")
            return Button(label, lambda: on_change(result), glyph=glyph, bare=True, disabled=at_limit, tip=tip)

        widest = max(text_width(show(number), theme.STRONG) for number in (low, high, value))
        number = Label(show(value), theme.STRONG, align="center", width=round(widest) + 14, grow=1)
        less = button("Less", "minus", max(low, round(value - step, 6)), "least")
        more = button("More", "plus", min(high, round(value + step, 6)), "most")
        super().__init__(less, number, more, **boxed)


class Slider(Widget):
    """A knob to drag or move with the arrows. `on_release` follows the end of a drag, and every change by key."""

    interactive = focusable = True
    _KNOB = 8

    def __init__(
        self,
        value: Number,
        on_change: Callable[[Number], object],
        low: Number,
        high: Number,
        step: Number | int = 1,
        *,
        on_release: Callable[[], object] | None = None,
        colour: Colour = theme.AMBER,
        disabled: str | None = None,
        **common: Unpack[Common],
    ) -> None:
        super().__init__(**common)
        self._notches = max(0, round((high - low) / step))
        self._notch = round((value - low) / step)
        self._change: Callable[[int], object] = lambda notch: on_change(min(high, round(low + notch * step, 6)))
        self._on_release = on_release
        self.colour = colour
        self.disabled = disabled

    def measure_width(self) -> tuple[float, float]:
        return 48, 160

    def measure_height(self, width: float) -> tuple[float, float]:
        return theme.CONTROL, theme.CONTROL

    def _set(self, notch: int, finished: bool) -> None:
        notch = max(0, min(self._notches, notch))
        if self.disabled:
            self.tree.host.refuse(self.disabled)
            return
        if notch != self._notch:
            self.tree.run(lambda: self._change(notch))
        if finished and self._on_release:
            self.tree.run(self._on_release)

    def pointer(self, event: Pointer) -> None:
        if event.button == 1:
            along = (event.pos[0] - self._KNOB) / max(1, self.rect.width - 2 * self._KNOB)
            self._set(round(along * self._notches), event.kind == "release")

    def press_key(self, key: str, repeated: bool) -> bool:
        leap = max(1, self._notches // 10)
        all_the_way = self._notches
        moves = {"Left": -1, "Right": 1, "PageDown": -leap, "PageUp": leap, "Home": -all_the_way, "End": all_the_way}
        if key in moves:
            self._set(self._notch + moves[key], finished=True)
        return key in moves

    def paint(self, painter: Painter) -> None:
        track = FRect(self.rect.x + self._KNOB, self.rect.centery - 2, self.rect.width - 2 * self._KNOB, 4)
        done = track.width * max(0, min(1, self._notch / max(1, self._notches)))
        painter.pill(track, theme.HAIRLINE)
        painter.pill((track.x, track.y, done, 4), theme.MUTED if self.disabled else self.colour)
        painter.circle((track.x + done, track.centery), self._KNOB, theme.MUTED if self.disabled else theme.TEXT)


class ProgressBar(Widget):
    """A bar that is `share` full, from 0 to 1."""

    def __init__(self, share: float, colour: Colour = theme.AMBER, **common: Unpack[Common]) -> None:
        super().__init__(**common)
        self.share = max(0.0, min(1.0, share))
        self.colour = colour

    def measure_width(self) -> tuple[float, float]:
        return 24, 160

    def measure_height(self, width: float) -> tuple[float, float]:
        return 6, 6

    def paint(self, painter: Painter) -> None:
        painter.pill(self.rect, theme.HAIRLINE)
        painter.pill((self.rect.x, self.rect.y, self.rect.width * self.share, self.rect.height), self.colour)
