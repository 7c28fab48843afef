"""Text with a cursor and a selection, and what each editing key does to it."""

import re
from dataclasses import dataclass, field

_UNDO_STEPS = 100


@dataclass
class EditedText:
    """The text of a field while it is being edited, with its earlier states for undo."""

    text: str = ""
    cursor: int = 0
    anchor: int = 0  # the other end of the selection
    _earlier: list[tuple[str, int]] = field(default_factory=list)

    @property
    def span(self) -> tuple[int, int]:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def reset(self, text: str) -> None:
        self.text = text
        self.move(len(text))

    def move(self, index: int, selecting: bool = False) -> None:
        self.cursor = max(0, min(len(self.text), index))
        if not selecting:
            self.anchor = self.cursor

    def select_all(self) -> None:
        self.anchor = 0
        self.cursor = len(self.text)

    def select_word(self) -> None:
        for word in re.finditer(r"\S+", self.text):
            if word.start() <= self.cursor <= word.end():
                self.anchor, self.cursor = word.span()
                return

    def neighbour(self, direction: int, by_word: bool) -> int:
        """The index one character or one word from the cursor."""
        if not by_word:
            return self.cursor + direction
        ahead = self.text[self.cursor :] if direction > 0 else self.text[: self.cursor][::-1]
        word = re.match(r"\s*\S*", ahead)
        return self.cursor + direction * (word.end() if word else 0)

    def step(self, direction: int, by_word: bool, selecting: bool) -> None:
        if self.selected and not selecting and not by_word:
            start, end = self.span
            self.move(end if direction > 0 else start)
        else:
            self.move(self.neighbour(direction, by_word), selecting)

    def insert(self, text: str) -> None:
        """Put `text` in place of the selection."""
        start, end = self.span
        self._earlier = [*self._earlier[-_UNDO_STEPS:], (self.text, self.cursor)]
        self.text = self.text[:start] + text + self.text[end:]
        self.move(start + len(text))

    def erase(self, direction: int, by_word: bool) -> None:
        if not self.selected:
            self.move(self.neighbour(direction, by_word), selecting=True)
        self.insert("")

    def undo(self) -> None:
        if self._earlier:
            self.text, cursor = self._earlier.pop()
            self.move(cursor)
