"""What stands beside a lesson's narration: a table, and what happened."""

from collections.abc import Sequence

from game.explain.lessons.exhibits import CodeInPoints, Exhibit, ExhibitRow
from game.explain.log_line import LogLine
from game.explain.roll_words import first_throw
from game.ui.kit import theme
from game.ui.kit.draw import text_width
from game.ui.kit.widgets import Column, Icon, Label, Panel, Rich, Row, Spacer, Span, Widget
from game.ui.shell.app import App
from game.ui.views.panels.links import rule_link
from game.ui.views.panels.log import sentence
from game.ui.views.shot import outcome_bar
from game.ui.views.volley.dice import DiceFigure, PointsFigure


def _picture(row: ExhibitRow) -> Widget:
    if isinstance(row.picture, CodeInPoints):
        return PointsFigure(*row.picture)
    return Column(outcome_bar(row.picture, 16), justify="center", grow=1) if row.picture else Spacer()


def _column_widths(exhibit: Exhibit, head_style: theme.Style, style: theme.Style) -> list[float]:
    columns = zip(exhibit.headings, *(row.cells for row in exhibit.rows), strict=True)
    return [
        2 + max([text_width(heading, head_style), *(text_width(cell, style.bold) for cell in cells)])
        for heading, *cells in columns
    ]


def exhibit_table(app: App, exhibit: Exhibit, style: theme.Style, row_height: float) -> Widget:
    """A lesson's table, over a line that says which shot it is of and links to its rule."""
    head_style = theme.NOTE.sized(style.size - 1)
    widths = _column_widths(exhibit, head_style, style)
    has_pictures = any(row.picture for row in exhibit.rows)
    has_glyphs = any(row.outcome for row in exhibit.rows)
    gap = style.size if has_pictures else 2

    def cells(texts: Sequence[str], look: theme.Style) -> list[Widget]:
        widgets: list[Widget] = [Label(texts[0], look, width=widths[0], elide=True)]
        for text, width in zip(texts[1:], widths[1:], strict=True):
            if not has_pictures:
                widgets.append(Spacer())  # the columns share the room that pictures would take
            widgets.append(Label(text, look, width=width, align="right"))
        return widgets

    def table_row(row: ExhibitRow) -> Widget:
        glyph_width = 20 if has_pictures else 26
        return Row(
            Row(Icon.outcome(row.outcome), width=glyph_width) if row.outcome else None,
            *cells(row.cells, style.bold.tint(theme.TEXT) if row.chosen else style),
            _picture(row) if has_pictures else None,
            gap=gap,
            padding=(8, 0),
            height=48 if isinstance(row.picture, CodeInPoints) else row_height,
            radius=5,
            fill=theme.RAISED if row.chosen else None,
            border=theme.AMBER if row.chosen else None,
        )

    indent = Spacer(20) if has_glyphs else None
    heading = Row(indent, *cells(exhibit.headings, head_style), gap=gap, padding=(8, 0), height=row_height)
    footer = Row(
        Label(exhibit.shot, head_style.tint(theme.TEXT), grow=1, elide=True),
        Rich(rule_link(app, f"Rule {exhibit.rule}", exhibit.rule, head_style), align="right", width=5 * style.size),
        padding=(8, 0),
    )
    return Panel(heading, *map(table_row, exhibit.rows), footer, gap=0, padding=4)


def happenings(lines: Sequence[LogLine], style: theme.Style) -> list[Widget]:
    """Each line of the log, over the dice that it rolled."""
    widgets: list[Widget] = []
    for line in lines:
        spans = [Span(span.text, (span.style or style).sized(style.size)) for span in sentence(line)]
        widgets.append(Rich(*spans, style=style))
        for roll in line.rolls:
            widgets.append(Column(DiceFigure(roll.request, first_throw(roll))))
    return widgets
