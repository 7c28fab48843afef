"""Places to type. Text comes from the system's text events, so every keyboard layout works."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Unpack

import pygame

from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.draw.text import break_line, fitting
from game.ui.kit.theme import Style
from game.ui.kit.widgets.base import Common, Pointer, Widget
from game.ui.kit.widgets.editing import EditedText

Listener = Callable[[str], object]

_PADDING = 9


@dataclass
class _Editing(EditedText):
    """What a field remembers from one rebuild to the next."""

    given: str | None = None  # the value that the scene last passed in
    edited: bool = False
    scrolled: float = 0
    composition: str = ""  # what an input method has put together at the cursor


def _by_word(key: str) -> bool:
    """Whether a key moves or erases a word at a time: with Ctrl, or with Option as on a Mac."""
    return "Ctrl+" in key or "Alt+" in key


class Typing(Common, total=False):
    """The keywords of a text field."""

    on_submit: Listener  # Enter was pressed
    on_commit: Listener  # the text was edited, and then Enter was pressed or the focus left
    placeholder: str
    error: str | None  # outlines it, and shows in its tooltip
    style: Style
    limit: int  # the most characters that it takes


class TextField(Widget):
    """One line of text. It shows what is being typed while it has the focus, and `value` otherwise."""

    interactive = focusable = keeps_focus = types = True
    default_limit = 500

    def __init__(self, value: str, on_change: Listener | None = None, **typing: Unpack[Typing]) -> None:
        common: Common = typing
        super().__init__(**common)
        self.words = value
        self._on_change = on_change
        self._typing = typing
        self.style = typing.get("style", theme.BODY.tint(theme.TEXT))
        self.placeholder = typing.get("placeholder", "")
        self.error = typing.get("error")

    @property
    def draft(self) -> _Editing:
        return self.remember(_Editing)

    def measure_width(self) -> tuple[float, float]:
        return 48, 200

    def measure_height(self, width: float) -> tuple[float, float]:
        return self.style.line_height + 10, self.style.line_height + 10

    def arrange(self, x: float, y: float, width: float, height: float) -> None:
        draft = self.draft
        if draft.text != self.words and (draft.given != self.words or self.tree.focus_id != self.id):
            draft.reset(self.words)
        draft.given = self.words

    def tooltip(self, pos: tuple[float, float] | None) -> str | None:
        return self.error or (self.tip if pos else None)

    def rows(self) -> tuple[tuple[int, str], ...]:
        """Each line on show, with the index at which it starts."""
        return ((0, self.draft.text),)

    def corner(self) -> tuple[float, float]:
        """Where the text starts, from the field's own corner, scrolled so that the cursor shows."""
        draft = self.draft
        room = self.rect.width - 2 * _PADDING
        cursor = text_width(draft.text[: draft.cursor], self.style) if self.tree.focus is self else 0
        draft.scrolled = max(cursor - room, min(draft.scrolled, cursor, text_width(draft.text, self.style) - room), 0)
        return _PADDING - draft.scrolled, (self.rect.height - self.style.line_height) / 2

    def cursor_row(self) -> int:
        return bisect_right(self.rows(), self.draft.cursor, key=lambda row: row[0]) - 1

    def index_at(self, row: int, x: float) -> int:
        rows = self.rows()
        start, line = rows[max(0, min(len(rows) - 1, row))]
        return start + fitting(line, self.style, x + self.style.size / 4)

    def pointer(self, event: Pointer) -> None:
        if event.button == pygame.BUTTON_RIGHT and event.kind == "release":
            self._offer_menu(event)
        if event.button != pygame.BUTTON_LEFT or event.kind == "release":
            return
        left, top = self.corner()
        index = self.index_at(int((event.pos[1] - top) // self.style.line_height), event.pos[0] - left)
        self.draft.move(index, selecting=event.kind == "drag" or event.shift)
        if event.double and event.kind == "press":
            self.draft.select_word()
        self.tree.rearrange()

    def _offer_menu(self, event: Pointer) -> None:
        def item(label: str, key: str, tip: str) -> Action:
            return Action(label, label, tip, lambda: self.press_key(key, repeated=False))

        items = [
            item("Cut", "Ctrl+X", "Move the selected text to the clipboard."),
            item("Copy", "Ctrl+C", "Copy the selected text."),
            item("Paste", "Ctrl+V", "Put in the text on the clipboard."),
            item("Select all", "Ctrl+A", "Select all the text."),
        ]
        self.tree.host.menu(items, pygame.FRect(self.rect.x + event.pos[0], self.rect.y + event.pos[1], 0, 0), None)

    def clean(self, text: str) -> str:
        """Typed or pasted text, without what this field cannot hold."""
        return re.sub(r"[\x00-\x1f\x7f]+", " ", text.strip("\r\n"))

    def type_text(self, text: str) -> None:
        before = self.draft.text
        text = self.clean(text)
        limit = self._typing.get("limit", self.default_limit)
        if len(before) - len(self.draft.selected) + len(text) > limit:
            self.tree.host.refuse(f"That is too long: this takes at most {limit:,} characters.")
            return
        self.draft.insert(text)
        self._report(before)

    def compose(self, text: str) -> None:
        if text != self.draft.composition:
            self.draft.composition = text
            self.tree.rearrange()

    def composing(self) -> bool:
        return bool(self.draft.composition)

    def caret(self) -> pygame.FRect:
        left, top = self.corner()
        row = self.cursor_row()
        start, line = self.rows()[row]
        x = self.rect.x + left + text_width(line[: self.draft.cursor - start], self.style)
        return pygame.FRect(x, self.rect.y + top + row * self.style.line_height, 1.5, self.style.line_height)

    def _report(self, before: str) -> None:
        """Tell the scene of an edit, if the text is no longer `before`."""
        text = self.draft.text
        on_change = self._on_change
        self.tree.rearrange()
        if text != before:
            self.draft.edited = True
            if on_change:
                self.tree.run(lambda: on_change(text))

    def select_all(self) -> None:
        self.draft.select_all()

    def blur(self) -> None:
        draft = self.draft
        if draft.edited and "on_commit" in self._typing:
            self.tree.run(lambda: self._typing["on_commit"](draft.text))
        draft.edited = False
        draft.composition = ""

    def enter(self, repeated: bool) -> bool:
        """Act on the Enter key. True if the field had a use for it."""
        if repeated:
            return True
        self.blur()
        if "on_submit" in self._typing:
            self.tree.run(lambda: self._typing["on_submit"](self.draft.text))
        return "on_submit" in self._typing or "on_commit" in self._typing

    def press_key(self, key: str, repeated: bool) -> bool:
        if key == "Enter":
            return self.enter(repeated)
        if key in ("Ctrl+V", "Shift+Insert"):
            self.type_text(pygame.scrap.get_text())
            return True
        before = self.draft.text
        used = self._edit(key) or self.move_cursor(key.rpartition("+")[2], _by_word(key), "Shift+" in key)
        if used:
            self._report(before)
        # A key that types a character must not also run an action.
        return used or bool(re.fullmatch(r"(Ctrl\+Alt\+|Alt\+)?(Shift\+)?(.|Space)", key))

    def _edit(self, key: str) -> bool:
        draft = self.draft
        if key in ("Ctrl+C", "Ctrl+X"):
            if draft.selected:
                pygame.scrap.put_text(draft.selected.replace("\0", " "))
                if key == "Ctrl+X":
                    draft.insert("")
        elif key == "Ctrl+A":
            draft.select_all()
        elif key == "Ctrl+Z":
            draft.undo()
        elif key.endswith(("Backspace", "Delete")):
            draft.erase(1 if key.endswith("Delete") else -1, _by_word(key))
        else:
            return False
        return True

    def move_cursor(self, key: str, far: bool, shift: bool) -> bool:
        """Act on a key that moves the cursor: `far` is by a word, or to the very end. False for any other key."""
        draft = self.draft
        start, line = (0, draft.text) if far else self.rows()[self.cursor_row()]
        if key in ("Left", "Right"):
            draft.step(1 if key == "Right" else -1, far, shift)
        elif key == "Home":
            draft.move(start, shift)
        elif key == "End":
            draft.move(start + len(line), shift)
        return key in ("Left", "Right", "Home", "End")

    def paint(self, painter: Painter) -> None:
        rect = self.rect
        focused = self.tree.focus is self
        step = self.style.line_height
        border = theme.SECONDARY if focused else theme.HAIRLINE
        if self.error:
            border = theme.DANGER
        painter.box(rect, theme.SPACE, border, self.radius, 2 if self.error else 1)
        left, top = self.corner()
        left, top = left + rect.x, top + rect.y
        with painter.clipped(rect.inflate(-8, -4)):
            if not (self.draft.text or self.composing()):
                hint = self.style.tint(theme.mix(theme.MUTED, theme.SPACE, 0.2))
                painter.text(self.placeholder, (left, top + step / 2), hint, fit=rect.width - 2 * _PADDING)
            first = max(0, int((rect.y - top) // step))
            for row, (start, line) in enumerate(self.rows()[first : first + int(rect.height // step) + 2], first):
                if focused:
                    self._paint_selection(painter, start, line, (left, top + row * step))
                painter.text(line, (left, top + (row + 0.5) * step), self.style)
            if focused and self.composing():
                self._paint_composition(painter)
            elif focused:
                painter.box(self.caret().inflate(0, -2), theme.AMBER)

    def _paint_composition(self, painter: Painter) -> None:
        """Draw the input method's text underlined at the cursor, moved left if it would leave the field."""
        area = self.caret()
        area.width = text_width(self.draft.composition, self.style)
        area.right = min(area.right, self.rect.right - _PADDING)
        painter.box(area, theme.RAISED)
        painter.text(self.draft.composition, area.midleft, self.style)
        painter.line(area.bottomleft, area.bottomright, theme.AMBER)

    def _paint_selection(self, painter: Painter, start: int, line: str, at: tuple[float, float]) -> None:
        def x_of(index: int) -> float:
            return at[0] + text_width(line[: max(0, index - start)], self.style)

        begin, end = map(x_of, self.draft.span)
        painter.box((begin, at[1], end - begin, self.style.line_height), theme.fade(theme.BLUE, 0.35))


@lru_cache(maxsize=8192)
def _paragraph_rows(paragraph: str, style: Style, width: float) -> list[str]:
    return break_line(paragraph, style, width)


@lru_cache(maxsize=4)
def _wrapped_rows(text: str, style: Style, width: float) -> tuple[tuple[int, str], ...]:
    rows = []
    start = 0
    for paragraph in text.split("\n"):
        for line in _paragraph_rows(paragraph, style, width):
            rows.append((start, line))
            start += len(line)
        start += 1
    return tuple(rows)


class TextArea(TextField):
    """Many lines of text, wrapped. Give it a height or `grow`."""

    stretches = True
    default_limit = 200_000

    def measure_height(self, width: float) -> tuple[float, float]:
        return 2 * self.style.line_height + 2 * _PADDING, 5 * self.style.line_height + 2 * _PADDING

    def rows(self) -> tuple[tuple[int, str], ...]:
        return _wrapped_rows(self.draft.text, self.style, max(20, self.rect.width - 2 * _PADDING))

    def _hidden(self) -> float:
        """The height of the text that does not fit."""
        return max(0, len(self.rows()) * self.style.line_height + 2 * _PADDING - self.rect.height)

    def corner(self) -> tuple[float, float]:
        self.draft.scrolled = max(0, min(self.draft.scrolled, self._hidden()))
        return _PADDING, _PADDING - self.draft.scrolled

    def _report(self, before: str) -> None:
        top = self.cursor_row() * self.style.line_height
        draft = self.draft
        draft.scrolled = max(min(draft.scrolled, top), top + self.style.line_height + 2 * _PADDING - self.rect.height)
        super()._report(before)

    def select_all(self) -> None:
        """Select nothing: a stray key after tabbing in must not wipe out a page of text."""

    def wheel(self, event: Pointer) -> bool:
        self.draft.scrolled -= event.wheel * 3 * self.style.line_height
        self.tree.rearrange()
        return self._hidden() > 0

    def clean(self, text: str) -> str:
        one_kind_of_line_end = re.sub(r"\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]", "\n", text)
        return re.sub(r"[\x00-\x08\x0e-\x1f\x7f]", "", one_kind_of_line_end)

    def enter(self, repeated: bool) -> bool:
        self.type_text("\n")
        return True

    def move_cursor(self, key: str, far: bool, shift: bool) -> bool:
        page = max(1, int(self.rect.height // self.style.line_height) - 1)
        leap = {"Up": -1, "Down": 1, "PageUp": -page, "PageDown": page}.get(key)
        if leap is None:
            return super().move_cursor(key, far, shift)
        row = self.cursor_row()
        start, line = self.rows()[row]
        self.draft.move(self.index_at(row + leap, text_width(line[: self.draft.cursor - start], self.style)), shift)
        return True

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        if hidden := self._hidden():
            track = self.rect.height - 8
            length = max(20, track * self.rect.height / (self.rect.height + hidden))
            top = self.rect.y + 4 + (track - length) * self.draft.scrolled / hidden
            painter.pill((self.rect.right - 7, top, 4, length), theme.OUTCOME_COLOURS["none"])
