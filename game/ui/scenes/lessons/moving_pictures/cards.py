"""What a shot comes to under one rule set, as a card of a few large figures."""

from game.explain import words
from game.explain.lessons.contrast import Case, Contrast
from game.explain.volleys.sums import difficulty_sum
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Divider, Label, Row, Spacer, Widget
from game.ui.scenes.lessons.moving_pictures.tableau import Showing
from game.ui.views.shot import outcome_bar
from game.ui.views.volley.links import sums

_LEAST_HEIGHT = 144
_FIGURE = theme.RESULT.sized(27)
_WORST = "The worst of the separate shots, each against the ship as it stands."


def _figure(showing: Showing, figure: str, what: str, colour: theme.Colour) -> Widget:
    # A span, such as "31% to 49%", needs the room of two figures.
    style = showing.type(theme.HEADING if " " in figure else _FIGURE).tint(colour)
    return Column(
        Label(figure, style, height=showing.type(_FIGURE).line_height - 3, elide=True),
        Label(what, showing.type(theme.SMALL), elide=True),
        width=0,
        grow=1,
    )


def _how(case: Case) -> str:
    plan = case.plan
    if case.shots > 1:
        return f"{case.shots} separate shots of {words.code(plan.damage)}"
    if plan.guns > 1:
        return f"{plan.guns} {words.TIMES} {plan.shot.battery}, as one"
    return f"1 {words.TIMES} {plan.shot.battery}"


def _case_card(showing: Showing, case: Case, lit: int | None) -> Widget:
    """The card of one rule set. `lit` is the place of the figure to draw the eye to."""
    title = Label(case.title, showing.type(theme.NAME), elide=True)
    if not case.volleys:
        return _card(title, Label(case.refusal, showing.type(theme.BODY), lines=4, elide=True))
    how = Label(_how(case), showing.type(theme.SMALL), grow=1, align="right", elide=True)
    named = [
        (case.hit_chance, "a gun hits"),
        (case.harm_chance, "does anything"),
        (case.kill_chance, "one hit destroys it" if case.shots > 1 else "destroys the ship"),
    ]
    figures = Row(*(_figure(showing, *each, theme.AMBER if at == lit else theme.TEXT) for at, each in enumerate(named)))
    bar = outcome_bar(case.odds, 16 * showing.zoom)
    if case.shots > 1:
        bar.tip = f"{_WORST} {bar.tip}"
    needs = sums(showing.app, [difficulty_sum(case.plan.attacks[0], case.snapshot.rules)], showing.type(theme.NOTE))
    return _card(Row(title, how, gap=8), figures, Spacer(2), bar, needs)


def cards(showing: Showing, both: Contrast, book_alone: bool = False) -> Widget:
    """The two cards, side by side. With `book_alone`, the second waits for the next page to fill it."""
    book = _case_card(showing, both.book, both.telling_figure)
    if book_alone:
        house = _card(Label(both.house.title, showing.type(theme.NAME).tint(theme.MUTED), elide=True))
    else:
        house = _case_card(showing, both.house, both.telling_figure)
    # They keep their height while a drag goes through places from which there is no shot.
    prop = Column(width=0, height=_LEAST_HEIGHT * showing.type_zoom)
    return Row(prop, book, Divider(), house, fill=theme.PANEL)


def _card(*parts: Widget) -> Widget:
    return Column(*parts, gap=3, padding=(14, 6), width=0, grow=1)
