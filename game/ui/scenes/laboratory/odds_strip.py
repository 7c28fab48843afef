"""A shot's sums and odds in two lines, for the presenter view."""

from game.battle.orders import Refused
from game.explain import words
from game.explain.volleys.sums import to_hit_sums
from game.rules.odds import chance_of_effect, outcome_odds
from game.rules.plan import Plan
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Label, Row, Widget
from game.ui.shell.app import App
from game.ui.views.panels.side_panel import caution
from game.ui.views.shot import outcome_bar
from game.ui.views.volley.links import sums


def odds_strip(app: App, plan: Plan | Refused, rules: RuleSet) -> Widget:
    if isinstance(plan, Refused):
        return Column(caution(plan.reason), padding=(16, 4))
    odds = outcome_odds(plan)
    chance = Label(words.percent(chance_of_effect(odds)), theme.STRONG, align="right", width=54)
    title = Label("Any harm, a gun" if plan.singly else "Any harm", theme.NOTE)
    bar = Row(title, Column(outcome_bar(odds, 18), grow=1), chance, gap=8, align="center")
    return Column(sums(app, to_hit_sums(plan, rules), theme.NOTE), bar, gap=2, padding=(16, 4))
