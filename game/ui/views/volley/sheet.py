"""A volley's stages laid out in rows: a caption, a picture and one large result each."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from game.content.maps.steps import Topic
from game.explain.volleys.account import ChangedFigure, VolleyAccount
from game.explain.volleys.luck import luck_of
from game.explain.volleys.stage import VolleyStage
from game.explain.volleys.stages import stages_of
from game.rules.damage import Outcome
from game.ui.kit import theme
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.theme import Colour
from game.ui.kit.widgets import (
    Canvas,
    Card,
    Column,
    Divider,
    Label,
    Panel,
    Rich,
    Row,
    Scroll,
    Size,
    Spacer,
    Span,
    Widget,
)
from game.ui.shell.app import App
from game.ui.views.volley.curve import CurveFigure
from game.ui.views.volley.diagram import Diagram
from game.ui.views.volley.figure import DIM
from game.ui.views.volley.links import rule_card, sums
from game.ui.views.volley.pictures import pictures_of

SIDE_WIDTH = 400
_CAPTION = 280
_RESULT = 142
_INDENT = 42
# So many stages fill the sheet. Fewer are spaced out, and leave the curve more room.
_FULL_SHEET = 6
_MOST_NAMED = 10  # stages in a strip. More have room for only their numbers
_MOST_NUMBERED = 25
_AFTERMATH = (Topic.COMPOUND, Topic.SYSTEM, Topic.EFFECT, Topic.IONIZED)


def _ink(outcome: str | None) -> Colour:
    """An outcome's colour, lightened until it reads as text."""
    colour = theme.OUTCOME_COLOURS[outcome] if outcome else theme.TEXT
    if theme.ink_on(colour) is theme.INK:
        return colour
    return theme.mix(colour, theme.OUTCOME_COLOURS[Outcome.LIGHT], 0.55)


def _badge(number: int, present: bool, told: bool, air: float = 0) -> Widget:
    """A stage's number, in a circle that is lit for the present stage and hollow for one yet to be told."""
    if present:
        fill, ink = theme.AMBER, theme.INK
    else:
        fill, ink = theme.HAIRLINE, theme.TEXT

    def paint(painter: Painter, _: Size) -> None:
        centre = 14, 19 + air
        if told:
            painter.circle(centre, 14, fill)
        else:
            painter.circle(centre, 14, None, DIM)
        painter.text(str(number), centre, theme.STRONG.tint(ink if told else theme.MUTED), "center")

    return Canvas(paint, width=_INDENT)


def _caption(stage: VolleyStage, apart: str = "\n") -> Widget:
    """A stage's caption and conclusion, with `apart` between its sentences if each fits on a line."""
    sentences = stage.caption.replace(". ", ".\n").split("\n")
    fits = all(text_width(sentence, theme.BODY) <= _CAPTION for sentence in sentences)
    ending = Span(apart + stage.conclusion, theme.STRONG) if stage.conclusion else None
    return Rich((apart if fits else " ").join(sentences), ending)


def _result(app: App, stage: VolleyStage, width: float) -> Widget:
    colour = _ink(stage.outcome)
    worded = stage.result[-1].islower()
    note = theme.NOTE.tint(colour if stage.outcome else theme.SECONDARY)
    figure = Label(stage.result, theme.RESULT.tint(colour).sized(26 if worded else 36), align="right", height=40)
    return rule_card(
        app, stage.rule, figure, Label(stage.note, note, align="right", wrap=True), width=width, justify="center"
    )


def _row(
    app: App, volley: VolleyAccount, stages: Sequence[VolleyStage], place: int, upto: int, outlined: bool
) -> Widget:
    """The stage in one place. Those after `upto` show only their titles, and that one may be `outlined`."""
    stage = stages[place]
    present = outlined and place == upto
    if place > upto:
        title = Label(stage.title, theme.HEADING.tint(DIM))
        return Row(_badge(place + 1, present=False, told=False), title, padding=(12, 0), height=38)
    # A line of sums under the comparison would cut through the flow.
    joined = any(below.topic is Topic.SPLIT and not above.sums for above, below in pairwise(stages[: upto + 1]))
    air = min(12, max(0, 6 * (_FULL_SHEET - len(stages))))
    words = Column(Label(stage.title, theme.HEADING), _caption(stage), width=_CAPTION, padding=(0, 7 + air, 0, 5 + air))
    body = Row(words, Column(*pictures_of(volley, stage, joined), grow=1), _result(app, stage, _RESULT), gap=14)
    terms = Column(sums(app, stage.sums), padding=(0, 0, 0, 6)) if stage.sums else None
    return Row(
        _badge(place + 1, present, told=True, air=air),
        Column(body, terms, grow=1),
        padding=(12, 0),
        radius=8,
        fill=theme.RAISED if present else None,
        border=theme.AMBER if present else None,
        reveal=present,
        key=("stage", place),
    )


def _rows(app: App, volley: VolleyAccount, upto: int, outlined: bool) -> list[Widget]:
    stages = stages_of(volley)
    last_ruled = upto - 1 if outlined else upto  # an outline does the work of a rule
    rows: list[Widget] = []
    for place, stage in enumerate(stages):
        if 0 < place <= last_ruled and stage.topic is not Topic.SPLIT:
            rows.append(Column(Divider(theme.mix(theme.SPACE, theme.HAIRLINE, 0.6)), padding=(12 + _INDENT, 0, 12, 0)))
        rows.append(_row(app, volley, stages, place, upto, outlined))
    return rows


def _luck(volley: VolleyAccount) -> Widget:
    """The curve of the roll, and how rare what came up is."""
    luck = luck_of(volley)
    chance, tail = luck.rarity
    words = Column(
        Label(luck.question, theme.HEADING),
        Label(f"{luck.answer} Each bar is the exact chance of one {luck.each_bar}.", wrap=True),
        Spacer(8),
        Row(Label(chance, theme.RESULT), Label(f"of rolls give\n{tail}", wrap=True), gap=12),
        width=_CAPTION,
        padding=(0, 8),
    )
    curve = CurveFigure(luck, height=max(176, 560 - 100 * len(stages_of(volley))))
    return Row(words, curve, gap=14, padding=(12 + _INDENT, 2, 12, 0))


def _decided(volley: VolleyAccount, upto: int) -> bool:
    """Whether the stages told so far have given the outcome."""
    return all(stage.topic in _AFTERMATH for stage in stages_of(volley)[upto + 1 :])


def sheet(app: App, volley: VolleyAccount, upto: int) -> Widget:
    """The stages as far as the one in place `upto`, and the curve once the outcome is known."""
    rows = Scroll(*_rows(app, volley, upto, outlined=True), grow=1, key=("stages", id(volley)))
    return Column(rows, _luck(volley) if _decided(volley, upto) else None, padding=(12, 6, 12, 2), grow=1)


def one_stage(app: App, volley: VolleyAccount, place: int) -> Widget:
    """A single stage, for a television."""
    stage = stages_of(volley)[place]
    words = Column(Label(stage.title, theme.HEADING), _caption(stage, apart=" "), grow=1)
    pictures = pictures_of(volley, stage, joined=False)
    return Column(Row(words, _result(app, stage, _RESULT), gap=12), *pictures, sums(app, stage.sums), gap=2)


def _change(app: App, change: ChangedFigure, decided: bool) -> Widget:
    style = theme.STRONG.tint(_ink(change.outcome if change.after != change.before else None))
    after = Rich(Span(change.after, style), Span(f"  {change.note}", theme.NOTE)) if decided else Label("?")
    row = Row(
        Label(change.what, grow=1),
        Label(change.before, theme.STRONG.tint(theme.SECONDARY)),
        Label("→", theme.BODY.tint(DIM), width=40, align="center"),
        Row(after, width=116),
        height=30,
    )
    return rule_card(app, change.rule, Divider(), row)


def side_column(app: App, diagram: Diagram, upto: int, *above: Widget) -> Widget:
    """The two ships, and the target's figures before and after."""
    volley = diagram.volley
    to_compound = any(stage.topic is Topic.COMPOUND for stage in stages_of(volley)[upto + 1 :])
    heading = Row(
        Label(volley.target.name, theme.CAPS, grow=1, elide=True),
        Label("Before", theme.CAPS),
        Spacer(40),
        Label("After", theme.CAPS, width=116),
        height=28,
    )
    rows = [_change(app, change, _decided(volley, upto) and not to_compound) for change in volley.changes()]
    table = Column(Panel(heading, *rows, gap=0, padding=(16, 6)), padding=(14, 6, 14, 12))
    return Column(*above, diagram.widget(upto), table, width=SIDE_WIDTH)


def stage_strip(names: Sequence[str], present: int, go_to: Callable[[int], object]) -> Widget:
    """Progress through numbered stages, each of which can be clicked. Of very many, those round the present one."""
    first = max(0, min(present - _MOST_NUMBERED // 2, len(names) - _MOST_NUMBERED))
    cards = []
    for place, name in enumerate(names[first : first + _MOST_NUMBERED], first):
        if place == present:
            colour = theme.AMBER
            style = theme.STRONG.tint(theme.AMBER)
        else:
            colour = theme.SECONDARY if place < present else theme.HAIRLINE
            style = theme.BODY
        card = Card(
            Row(height=5, fill=colour, radius=3),
            Label(f"{place + 1}  {name}" if len(names) <= _MOST_NAMED else str(place + 1), style, elide=True),
            on_click=partial(go_to, place),
            tip=f"Go to step {place + 1}: {name}.",
            fill=None,
            border=None,
            padding=(3, 6),
            gap=8,
            grow=1,
        )
        cards.append(card)
    return Row(*cards, grow=1)


def export(app: App, volley: VolleyAccount, title: str) -> None:
    """Save every stage as one picture, however tall that is."""
    last = len(stages_of(volley)) - 1
    stages = Column(*_rows(app, volley, last, outlined=False), Spacer(), _luck(volley), padding=12, grow=1)
    side = side_column(app, Diagram(volley), last)
    heading = Row(Label(title, theme.TITLE, elide=True), height=theme.TOP_BAR, padding=(24, 0), fill=theme.PANEL)
    body = Row(side, Divider(), stages, Column(width=0, height=620))
    app.export(title, Column(heading, Divider(), body))
