"""Running text made of styled spans, glyphs and links."""

import math
import re
from typing import NamedTuple, Unpack

from game.ui.kit import theme
from game.ui.kit.actions import Callback
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.draw.painter import TextAlign
from game.ui.kit.draw.text import break_line
from game.ui.kit.theme import Style
from game.ui.kit.widgets.base import Common, Widget
from game.ui.kit.widgets.buttons import Clickable
from game.ui.kit.widgets.text import LEAST_TEXT_WIDTH


class Span(NamedTuple):
    """Part of a `Rich`. With `on_click` it is a link, and then it needs a `tip`."""

    text: str
    style: Style | None = None
    on_click: Callback | None = None
    tip: str | None = None


class _Run(Clickable):
    """As much of one span as lies on one line."""

    def __init__(self, span: Span, text: str, style: Style) -> None:
        super().__init__(tip=span.tip)
        self.respond(span.on_click, None)
        self.text = text
        self.style = style
        self.drop = 0.0  # how far it is lowered to share a baseline with larger text
        if span.on_click:
            self.words = self.name = span.text

    def measure_width(self) -> tuple[float, float]:
        # Runs start on whole pixels, which could otherwise take a third of the space between two.
        return 0, text_width(self.text, self.style) + (0.6 if self.text.endswith(" ") else 0)

    def paint(self, painter: Painter) -> None:
        left = self.rect.x
        middle = self.rect.centery + self.drop
        width = painter.text(self.text.rstrip(), (left, middle), self.style)
        if self.interactive:
            under = middle + self.style.size * 0.58
            painter.line((left, under), (left + width, under), theme.fade(self.style.colour, 0.35))


class Rich(Widget):
    """Wrapping text from plain strings, `Span`s and small widgets such as an `Icon` or a `KeyCap`."""

    paints = False

    def __init__(
        self,
        *parts: str | Span | Widget | None,
        style: Style = theme.BODY,
        align: TextAlign = "left",
        **common: Unpack[Common],
    ) -> None:
        super().__init__(**common)
        self.parts = [Span(part) if isinstance(part, str) else part for part in parts if part is not None]
        self.style = style
        self.align = align
        spans = [part for part in self.parts if isinstance(part, Span)]
        self.words = "".join(span.text for span in spans)
        self._largest = max((span.style or style for span in spans), key=lambda own: own.size, default=style)
        self._laid: dict[float, list[list[Widget]]] = {}

    def measure_width(self) -> tuple[float, float]:
        natural = math.ceil(max(sum(piece.widths()[1] for piece in line) for line in self._lines(math.inf)) + 0.5)
        return min(natural, LEAST_TEXT_WIDTH), natural

    def measure_height(self, width: float) -> tuple[float, float]:
        height = len(self._lines(width)) * self._largest.line_height
        return height, height

    def _lines(self, width: float) -> list[list[Widget]]:
        if width not in self._laid:
            setter = _Typesetter(max(width, self._largest.size))
            for part in self.parts:
                if isinstance(part, Span):
                    setter.add_span(part, part.style or self.style)
                else:
                    setter.add(part)
            self._laid[width] = setter.lines
        return self._laid[width]

    def arrange(self, x: float, y: float, width: float, height: float) -> None:
        lines = self._lines(width)
        step = self._largest.line_height
        self.children = [piece for line in lines for piece in line]
        self.tree.adopt(self.children, self, self.id)
        y += (height - len(lines) * step) / 2
        for line in lines:
            spare = max(0, width - sum(piece.widths()[1] for piece in line))
            left = x + spare * {"left": 0, "center": 0.5, "right": 1}[self.align]
            for piece in line:
                if isinstance(piece, _Run):
                    piece.drop = (self._largest.size - piece.style.size) * 0.35
                piece.place(left, y, min(piece.widths()[1], max(0, x + width - left)), step)
                left = piece.rect.right
            y += step


class _Typesetter:
    """Fills lines of one width, a piece at a time."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.used = 0.0
        self.lines: list[list[Widget]] = [[]]

    def new_line(self) -> None:
        self.lines.append([])
        self.used = 0

    def add(self, piece: Widget, needs: float | None = None) -> None:
        """Add a piece, on a new line if this one has less room than it `needs`: by default its own width."""
        if self.used and self.used + (piece.widths()[1] if needs is None else needs) > self.width:
            self.new_line()
        self.lines[-1].append(piece)
        self.used += piece.widths()[1]

    def add_span(self, span: Span, style: Style) -> None:
        for index, paragraph in enumerate(span.text.split("\n")):
            if index:
                self.new_line()
            head = self._head(paragraph, style)
            if head:
                self.add(_Run(span, head, style), needs=0)
            if head == paragraph:
                continue
            for line in break_line(paragraph[len(head) :], style, self.width):
                self.add(_Run(span, line, style), needs=math.inf)

    def _head(self, text: str, style: Style) -> str:
        """The whole words at the start of `text` that still fit on this line."""
        room = self.width - self.used
        if len(text) < 300 and text_width(text.rstrip(), style) <= room:
            return text
        head = ""
        for word in re.findall(r"[^ ]+ *| +", text[:400]):
            if text_width((head + word).rstrip(), style) > room:
                break
            head += word
        return head
