"""The log: its last lines beside the map, and the whole of it with every roll."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.battle.events import CommandRolled, TieTossed, VolleyFired
from game.battle.history import Entry
from game.explain.line import Line, Name
from game.explain.log import lines_of
from game.ui import theme
from game.ui.app import App
from game.ui.dialogs import Dialog
from game.ui.panels.links import rule_link
from game.ui.scenes.volley import open_volley
from game.ui.widgets import Button, Column, Icon, Label, LazyList, Panel, Rich, Row, Spacer, Span, Widget

_LINES_SHOWN = 4
_ROW = 21
_PLAIN = theme.BODY.tint(theme.TEXT)


class Logged(NamedTuple):
    entry: Entry
    line: Line


def logged(entry: Entry) -> list[Logged]:
    return [Logged(entry, line) for line in lines_of(entry)]


def _explain(app: App, item: Logged) -> Widget | None:
    if not isinstance(item.line.event, VolleyFired):
        return None
    run = partial(open_volley, app, item.entry, item.line.event)
    return Button("Explain", run, height=_ROW, style=theme.KEY, tip="See this volley drawn step by step.")


def sentence(line: Line) -> list[Span]:
    return [Span(part, theme.STRONG if isinstance(part, Name) else _PLAIN) for part in line.parts]


def _row(app: App, item: Logged, words: Widget) -> Widget:
    side = item.line.side
    emblem = Spacer(12) if side is None else Icon.side(side, 12, height=_ROW)
    tag = Label(item.line.tag, theme.CAPS, width=76, height=_ROW)
    return Row(tag, emblem, words, _explain(app, item), gap=8, align="start")


def _lines_taken(item: Logged) -> int:
    """A volley's sentence is long, and ends with what matters most."""
    return 2 if isinstance(item.line.event, VolleyFired) else 1


def short_row(app: App, item: Logged) -> Widget:
    lines = _lines_taken(item)
    return _row(app, item, Label(item.line.text, _PLAIN, lines=lines, grow=1, elide=True))


def full_row(app: App, item: Logged) -> Widget:
    """With its rule and every roll."""
    line = item.line
    details = ["  ·  ".join(detail.lines) for detail in line.details]

    rule = [Span(" "), rule_link(app, f"Rule {line.rule}", line.rule, theme.NOTE)] if line.rule else []
    rolls = (Label(text, theme.NOTE, wrap=True) for text in details)
    return _row(app, item, Column(Rich(*sentence(line), *rule), *rolls, grow=1, padding=(0, 1)))


def _last_lines(items: Sequence[Logged]) -> Sequence[Logged]:
    """The top bar shows the Command rolls, which here would push the last round's volleys out of sight."""
    shown: list[Logged] = []
    for item in reversed(items):
        if isinstance(item.line.event, CommandRolled | TieTossed):
            continue
        if sum(map(_lines_taken, (*shown, item))) > _LINES_SHOWN:
            break
        shown.insert(0, item)
    return shown or items[-_LINES_SHOWN:]


def log_strip(app: App, items: Sequence[Logged], opener: Widget) -> Widget:
    rows = [short_row(app, item) for item in _last_lines(items)]
    lines = Column(*rows, grow=1, height=_ROW * _LINES_SHOWN, justify="end")
    return Panel(Row(lines, opener, gap=4, align="start"), padding=(14, 8, 6, 8), grow=1)


class FullLog(Dialog):
    """`items` is asked afresh at each rebuild, since the battle goes on underneath."""

    def __init__(self, app: App, items: Callable[[], Sequence[Logged]]) -> None:
        super().__init__(app, "The log, with every roll", 1040, "Close")
        self._items = items

    def press_key(self, key: str, repeated: bool) -> bool:
        if key in self.app.settings.keys["log"] and not repeated:
            self.close()
            return True
        return super().press_key(key, repeated)

    def body(self) -> Widget:
        items, height = self._items(), self.size[1] - 220
        return LazyList(len(items), lambda row: full_row(self.app, items[row]), gap=8, follow=True, height=height)
