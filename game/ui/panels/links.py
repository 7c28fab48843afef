"""Words that open their rule."""

from functools import partial

from game.ui import theme
from game.ui.app import App
from game.ui.scenes.rulebook import open_rule
from game.ui.widgets import Span


def rule_link(app: App, text: str, rule: str, style: theme.Style = theme.BODY) -> Span:
    return Span(text, style, partial(open_rule, app, rule), f"Open rule {rule}.")
