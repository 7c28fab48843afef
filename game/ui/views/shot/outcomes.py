"""The exact odds of each outcome, as a bar and as a list."""

from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.prizes import gain_of
from game.explain.rulebook import rule_of_outcome
from game.rules.damage import Outcome
from game.rules.odds import Odds
from game.rules.plan import Plan
from game.rules.rule_set import RuleSet
from game.rules.targeting import Aim
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Column, Icon, Label, Rich, Row, Size, Spacer, Widget
from game.ui.shell.app import App
from game.ui.views.panels.links import rule_link

_POINTS_WIDTH = 44
_REMOTE = 0.001  # a chance that would be shown as <0.1%


def outcome_bar(odds: Odds, height: float = 26) -> Widget:
    def paint(painter: Painter, size: Size) -> None:
        left = 0.0
        for outcome, chance in odds.items():
            width = size[0] * chance
            colour = theme.OUTCOME_COLOURS[outcome]
            if width >= 1:
                painter.box((left, 0, max(1, width - 1), size[1]), colour, radius=2)
            if width >= 16:
                painter.glyph(outcome, (left + width / 2, size[1] / 2), min(14, size[1] - 2), theme.ink_on(colour))
            left += width

    tip = ", ".join(f"{words.outcome_name(outcome)} {words.percent(chance)}" for outcome, chance in odds.items())
    return Canvas(paint, height=height, version=tuple(odds.items()), tip=tip)


def _points(snapshot: Snapshot, plan: Plan, outcome: Outcome) -> Widget:
    """What an outcome would score for the side that fires."""
    target = snapshot.ships[plan.shot.target]
    gain = gain_of(snapshot, target, plan.shot.aim, outcome)
    if gain is None:
        return Spacer(_POINTS_WIDTH)
    tip = f"It scores {gain.points}" + (", and cripples the ship." if gain.cripples else ".")
    if gain.spoils:
        tip += " The ship is then a hulk, which never strikes."
    if plan.shot.aim is Aim.HULL and outcome is not Outcome.DESTROYED:
        tip += " What then breaks may score more."
    style = theme.SMALL.bold.tint(theme.SIDE_COLOURS[1 - target.side])
    return Label(f"+{gain.points}", style, align="right", width=_POINTS_WIDTH, tip=tip, elide=True)


def _cost(outcome: Outcome, aim: Aim, rules: RuleSet) -> str:
    """What an outcome costs the target, without the system's name where the row has just given it."""
    return words.consequence(outcome, aim, rules).removeprefix(f"{words.AIMS[aim].lower()} ")


def _row(*parts: Widget | None, chance: float, tip: str | None = None) -> Widget:
    figure = Label(words.percent(chance), theme.STRONG, align="right", width=52)
    return Row(*parts, figure, gap=5, height=19, tip=tip)


def outcome_rows(app: App, snapshot: Snapshot, plan: Plan, odds: Odds) -> Widget:
    """A row for each outcome. Those that are all but impossible share one, which leaves room for the sums."""
    aim = plan.shot.aim
    rules = snapshot.rules
    remote = [outcome for outcome, chance in odds.items() if chance < _REMOTE]
    if len(remote) == 1:
        remote = []
    rows = [
        _row(
            Icon.outcome(outcome),
            Rich(rule_link(app, words.outcome_name(outcome, aim), rule_of_outcome(outcome, plan))),
            Label(_cost(outcome, aim, rules), theme.NOTE, grow=1, align="right", elide=True),
            _points(snapshot, plan, outcome) if rules.running_score else None,
            chance=chance,
        )
        for outcome, chance in odds.items()
        if outcome not in remote
    ]
    if remote:
        tip = ", ".join(f"{words.outcome_name(outcome, aim)} {words.percent(odds[outcome], 3)}" for outcome in remote)
        rest = sum(odds[outcome] for outcome in remote)
        rows.append(_row(*map(Icon.outcome, remote), Label("Anything else", grow=1), chance=rest, tip=tip))
    return Column(*rows)
