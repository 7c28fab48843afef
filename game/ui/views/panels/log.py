"""The log: its last lines beside the map, and the whole of it with every roll."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import dropwhile

from game.battle.events import CommandRolled, DodgeRolled, SidePlotted, StrainChanged, TieTossed, VolleyFired
from game.battle.orders import Fire
from game.explain.log_line import LogLine, Name
from game.explain.roll_words import RollDetail
from game.play.recap import Recap, RecapLine
from game.play.viewer import Logged
from game.ui.kit import theme
from game.ui.kit.draw import text_width
from game.ui.kit.widgets import Button, Column, Grid, Icon, Label, LazyList, Panel, Rich, Row, Spacer, Span, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.panels.links import rule_link

_LINES_SHOWN = 4
_ROW = 21
_MOST_THROWS_ACROSS = 3
_THROWS_WIDTH = 780  # the room for them in the full log
_THROWS_GAP = 16
_SHOWN_ELSEWHERE = (CommandRolled, TieTossed, SidePlotted, StrainChanged, DodgeRolled)
_PLAIN = theme.BODY.tint(theme.TEXT)


def _explain(app: App, item: Logged) -> Widget | None:
    if item.line.secret or not isinstance(item.line.event, VolleyFired):
        return None
    run = partial(app.screens.volley, item.entry, item.line.event)
    return Button("Explain", run, height=_ROW, style=theme.KEY, tip="See this volley drawn step by step.")


def sentence(line: LogLine) -> list[Span]:
    return [Span(part, theme.STRONG if isinstance(part, Name) else _PLAIN) for part in line.parts]


def _row(app: App, item: Logged, words: Widget) -> Widget:
    side = item.line.side
    emblem = Spacer(12) if side is None else Icon.side(side, 12, height=_ROW)
    tag = Label(item.line.tag, theme.CAPS, width=76, height=_ROW)
    return Row(tag, emblem, words, _explain(app, item), gap=8, align="start")


def _is_volley(item: Logged) -> bool:
    return isinstance(item.line.event, VolleyFired)


def _lines_taken(item: Logged) -> int:
    """The rows that a line has in the strip. A volley's is long, and ends with what matters most."""
    return 2 if _is_volley(item) else 1


def short_row(app: App, item: Logged) -> Widget:
    lines = _lines_taken(item)
    return _row(app, item, Label(item.line.text, _PLAIN, lines=lines, grow=1, elide=True))


def _roll_in_full(detail: RollDetail) -> Widget:
    heading = Span(detail.heading, theme.NOTE.tint(theme.SECONDARY))
    throws = [Label(throw, theme.NOTE, wrap=True) for throw in detail.throws]
    widest = max((text_width(throw, theme.NOTE) for throw in detail.throws), default=0)
    columns = min(len(throws), _MOST_THROWS_ACROSS, max(1, int(_THROWS_WIDTH // (widest + _THROWS_GAP))))
    return Column(
        Rich(heading, f" ({detail.terms})" if detail.terms else "", style=theme.NOTE),
        Grid(*throws, columns=columns, gap=_THROWS_GAP, row_gap=0, padding=(16, 0, 0, 0)) if throws else None,
        *(Label(note, theme.NOTE, wrap=True) for note in detail.notes),
    )


def full_row(app: App, item: Logged) -> Widget:
    """A line with its rule and every roll."""
    line = item.line
    rule = [Span(" "), rule_link(app, f"Rule {line.rule}", line.rule, theme.NOTE)] if line.rule else []
    rolls = map(_roll_in_full, line.details)
    return _row(app, item, Column(Rich(*sentence(line), *rule), *rolls, grow=1, padding=(0, 1)))


def _last_lines(items: Sequence[Logged]) -> Sequence[Logged]:
    """The latest lines that fit the strip, but never what a volley did without the volley.

    Command rolls, plots, dodges and strain are shown elsewhere, and would push the last round's volleys out of sight.
    """
    telling = (item for item in reversed(items) if not isinstance(item.line.event, _SHOWN_ELSEWHERE))
    shown: list[Logged] = []
    for item in telling:
        if sum(map(_lines_taken, (*shown, item))) <= _LINES_SHOWN:
            shown.insert(0, item)
        elif item.entry is not shown[0].entry or not isinstance(item.entry.order, Fire) or _is_volley(shown[0]):
            break
        elif any(map(_is_volley, shown)):
            # Making room for this volley would cost a later one its place.
            return list(dropwhile(lambda each: not _is_volley(each), shown))
        elif _is_volley(item):
            while sum(map(_lines_taken, (*shown, item))) > _LINES_SHOWN:
                shown.pop(0)
            return [item, *shown]
    return shown or items[-_LINES_SHOWN:]


def log_strip(app: App, items: Sequence[Logged], opener: Widget) -> Widget:
    rows = [short_row(app, item) for item in _last_lines(items)]
    if not rows:
        return Panel(Row(Label("Nothing has happened yet.", theme.NOTE, grow=1), opener), padding=(14, 4, 6, 4))
    lines = Column(*rows, grow=1, height=_ROW * _LINES_SHOWN, justify="end")
    return Panel(Row(lines, opener, gap=4, align="start"), padding=(14, 8, 6, 8), grow=1)


def _news_row(app: App, news: RecapLine) -> Widget:
    emblem = Spacer(12) if news.side is None else Icon.side(news.side, 12)
    return Row(
        emblem,
        Label(news.subject, theme.STRONG, elide=True) if news.subject else None,
        Label(news.text, _PLAIN if news.subject else theme.BODY, grow=1, elide=True),
        _explain(app, news.volley) if news.volley else None,
        gap=6,
        height=_ROW,
    )


def recap_strip(app: App, recap: Recap, opener: Widget) -> Widget:
    """What has happened since the player's last turn, in the log's place."""
    scored = [
        Row(Icon.side(side, 12), Label(f"+{points}", theme.STRONG.tint(theme.SIDE_COLOURS[side])), gap=4)
        for side, points in enumerate(recap.scored)
        if points
    ]
    title = Row(Label("Since your last turn", theme.CAPS), *scored, Spacer(), opener, gap=12)
    return Panel(title, *(_news_row(app, news) for news in recap.lines), gap=0, padding=(14, 4, 6, 6), key="recap")


class FullLog(Dialog):
    """The whole log. `items` is asked afresh at each rebuild, since the battle goes on underneath."""

    def __init__(self, app: App, items: Callable[[], Sequence[Logged]]) -> None:
        super().__init__(app, "The log, with every roll", 1040, "Close")
        self._items = items

    def press_key(self, key: str, repeated: bool) -> bool:
        if key in self.app.settings.keys["log"] and not repeated:
            self.close()
            return True
        return super().press_key(key, repeated)

    def body(self) -> Widget:
        items = self._items()
        height = self.size[1] - 220
        return LazyList(len(items), lambda row: full_row(self.app, items[row]), gap=8, follow=True, height=height)
