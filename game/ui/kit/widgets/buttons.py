"""Things to click."""

import math
from typing import Literal, Unpack

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.actions import Callback
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.theme import Colour, Style
from game.ui.kit.widgets.base import Common, Pointer, Widget
from game.ui.kit.widgets.layout import Boxed, Column
from game.ui.kit.widgets.text import key_cap_width, paint_key_cap

ButtonKind = Literal["plain", "primary", "quiet"]

_GAP = 7
_LARGE_HEIGHT = 40  # from which a button has larger text and more padding
# A longer label is probably a player's own name, and may be cut short to make room.
_LEAST_LABEL_WIDTH = 160


class Clickable(Widget):
    """Runs `on_click` for a click, or for Enter or Space while it has the focus."""

    on_click: Callback | None = None
    on_double_click: Callback | None = None

    def respond(self, on_click: Callback | None, disabled: str | None) -> None:
        """Set what a click does. With no `on_click` it takes neither the mouse nor the keyboard."""
        self.on_click = on_click
        self.disabled = disabled
        self.interactive = self.focusable = on_click is not None
        self.highlights = self.interactive and not disabled

    def activate(self, command: Callback | None) -> None:
        """Run a callback or, if it is disabled, say why."""
        if self.disabled:
            self.tree.host.refuse(self.disabled)
        elif command:
            self.tree.run(command)

    def pointer(self, event: Pointer) -> None:
        inside = 0 <= event.pos[0] <= self.rect.width and 0 <= event.pos[1] <= self.rect.height
        if event.kind == "release" and event.button == 1 and inside:
            self.activate(self.on_double_click if event.double and self.on_double_click else self.on_click)

    def press_key(self, key: str, repeated: bool) -> bool:
        if key not in ("Enter", "Space") or self.tree.focus is not self:
            return False
        if not repeated:
            self.activate(self.on_click)
        return True


class Looks(Common, total=False):
    """How a button looks."""

    kind: ButtonKind  # "primary" is the one main button, filled with `colour`; "quiet" has no backing
    colour: Colour
    chosen: bool  # solid white
    glyph: str  # before the label; with `bare`, instead of it
    bare: bool  # show only the glyph, though the label still names it
    detail: str  # dimmer words after the label
    key_cap: str
    style: Style
    align: Literal["left", "center"]


class Button(Clickable):
    """A label to click. `disabled` says why it cannot be used: it is then hatched, and its tooltip says so."""

    def __init__(self, label: str, on_click: Callback, *, disabled: str | None = None, **looks: Unpack[Looks]) -> None:
        common: Common = looks
        super().__init__(**common)
        self.respond(on_click, disabled)
        self.words = self.name = label
        self.label = "" if looks.get("bare") else label
        self.kind = looks.get("kind", "plain")
        self.colour = looks.get("colour")
        self.chosen = looks.get("chosen", False)
        self.glyph = looks.get("glyph")
        self.detail = looks.get("detail", "")
        self.key_cap = looks.get("key_cap", "")
        self.centred = looks.get("align", "center") == "center"
        large = (self.height or 0) >= _LARGE_HEIGHT
        if self.kind == "primary":
            usual_style = theme.HEADING if large else theme.STRONG
        else:
            usual_style = theme.NAME if large else theme.BODY
        self.style = looks.get("style", usual_style)
        self.padding = 16 if large else 10
        self.radius = 7 if large else 5
        self.hotkey = self.key_cap

    def _parts(self) -> tuple[float, float, float]:
        """The widths of the glyph, of the words, and of the key cap, each with its gap."""
        glyph = self.style.size if self.glyph else 0
        if self.glyph and self.label:
            glyph += _GAP
        detail = text_width(f" {self.detail}", self.style) if self.detail else 0
        cap = key_cap_width(self.key_cap) + _GAP + 2 if self.key_cap else 0
        return glyph, text_width(self.label, self.style.bold if self.chosen else self.style) + detail, cap

    def measure_width(self) -> tuple[float, float]:
        glyph, words, cap = self._parts()
        # Measured in bold, so that choosing a button never moves its neighbours.
        if not self.chosen:
            words += text_width(self.label, self.style.bold) - text_width(self.label, self.style)
        natural = self.height or theme.CONTROL  # a glyph alone is square
        if words or cap:
            natural = math.ceil(glyph + words + cap + 2 * self.padding)
        return min(natural, math.ceil(glyph + min(words, _LEAST_LABEL_WIDTH) + cap + 8)), natural

    def measure_height(self, width: float) -> tuple[float, float]:
        height = max(theme.CONTROL, self.style.line_height + 8)
        return height, height

    def arrange(self, x: float, y: float, width: float, height: float) -> None:
        self.cut = sum(self._parts()) + 4 > width

    def tooltip(self, pos: tuple[float, float] | None) -> str | None:
        return f"{self.words}. {self.tip}" if self.cut and self.tip else super().tooltip(pos)

    def _colours(self) -> tuple[Colour | None, Colour | None, Colour]:
        """The button's fill, border and ink."""
        if self.disabled and self.kind == "quiet":
            return None, None, theme.OUTCOME_COLOURS["none"]
        if self.disabled:
            return theme.PANEL, theme.HAIRLINE, theme.MUTED
        if self.chosen:
            return theme.TEXT, None, theme.INK
        if self.kind == "primary":
            fill = self.colour or theme.AMBER
            return fill, None, theme.ink_on(fill)
        if self.kind == "quiet":
            return None, None, self.colour or self.style.colour
        return theme.RAISED, theme.HAIRLINE, self.colour or theme.TEXT

    def paint(self, painter: Painter) -> None:
        fill, border, ink = self._colours()
        painter.box(self.rect, fill, border, self.radius)
        if self.disabled and fill:
            painter.hatch(self.rect, radius=self.radius)
        glyph, words, cap = self._parts()
        padding = max(2, min(self.padding, (self.rect.width - glyph - words - cap) / 2))
        room = FRect(self.rect.x + padding, self.rect.y, self.rect.width - 2 * padding - cap, self.rect.height)
        x = room.x
        if self.centred:
            x = max(x, min(self.rect.centerx - (glyph + words) / 2, room.right - glyph - words))
        if self.glyph:
            painter.glyph(self.glyph, (x + self.style.size / 2, room.centery), self.style.size, ink)
        style = (self.style.bold if self.chosen else self.style).tint(ink)
        dim = theme.mix(ink, fill or theme.PANEL, 0.3)
        detail = text_width(f" {self.detail}", self.style) if self.detail else 0
        x += glyph
        x += painter.text(self.label, (x, room.centery), style, fit=room.right - x - detail if self.cut else None)
        if self.detail:
            painter.text(f" {self.detail}", (x, room.centery), self.style.tint(dim))
        if self.key_cap:
            paint_key_cap(painter, self.key_cap, self.rect.right - padding, room.centery, ink)


_CARD: Boxed = {"fill": theme.RAISED, "border": theme.HAIRLINE, "radius": 7, "padding": (12, 8), "gap": 2}


class Card(Column, Clickable):
    """A Column that is clicked as a whole. A chosen one is outlined in `colour`."""

    def __init__(
        self,
        *children: Widget | None,
        on_click: Callback,
        on_double_click: Callback | None = None,
        chosen: bool = False,
        colour: Colour = theme.TEXT,
        disabled: str | None = None,
        **boxed: Unpack[Boxed],
    ) -> None:
        super().__init__(*children, **(_CARD | boxed))
        self.respond(on_click, disabled)
        self.on_double_click = on_double_click
        self.chosen = chosen
        self.colour = colour
        self.paints = True

    def paint(self, painter: Painter) -> None:
        if self.chosen:
            painter.box(self.rect, theme.mix(self.fill or theme.PANEL, self.colour, 0.06), self.colour, self.radius, 2)
        else:
            super().paint(painter)
        if self.disabled:
            painter.hatch(self.rect, radius=self.radius)
