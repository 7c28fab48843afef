"""The cards that the laboratory shows over its map: a goal, the last roll, and how to move the ships."""

from game.content.maps.steps import Control
from game.explain import words
from game.explain.laboratory.experiment import ExerciseGoal
from game.explain.laboratory.trials import Trial
from game.ui.kit import theme
from game.ui.kit.actions import Action, Callback
from game.ui.kit.widgets import Button, Column, Icon, Label, Panel, Row, Widget
from game.ui.scenes.laboratory.bench import Bench

_GLASS = theme.fade(theme.PANEL, 0.94)
_WIDTH = 300


def goal_banner(goal: ExerciseGoal, met: bool, progress: str, leave: Callback) -> Widget:
    colour = theme.GOOD if met else theme.AMBER
    lines = Column(
        Label("Done" if met else "Try it", theme.CAPS.tint(colour)),
        Label(goal.text, theme.HEADING, wrap=True),
        Label(progress, theme.STRONG.tint(colour), wrap=True) if progress else None,
        Label(goal.hint, wrap=True) if goal.hint and not met else None,
        gap=2,
        grow=1,
    )
    back = Button(
        "Back to the lesson",
        leave,
        kind="primary" if met else "plain",
        colour=theme.GOOD if met else theme.TEXT,
        tip="Leave the laboratory.",
    )
    row = Row(Icon("tick" if met else "target", colour, 30), lines, back, gap=16)
    return Column(Panel(row, border=colour, fill=theme.RAISED, padding=(16, 10)), padding=(16, 12))


def trial_card(trial: Trial, explain: Callback, keep: Action) -> Widget:
    fired = trial.fired
    outcome = fired.verdict.outcome
    damage = f"; {words.code(fired.damage.request.code)} rolls {fired.damage.total}" if fired.damage else ""
    return Panel(
        Label("Last roll", theme.CAPS),
        Row(Icon.outcome(outcome, 22), Label(words.outcome_name(outcome, fired.plan.shot.aim), theme.HEADING), gap=8),
        Label(f"{fired.hits} of {words.count(fired.plan.guns, 'gun')} hit{damage}", wrap=True),
        Row(
            Button("Explain", explain, tip="See this volley step by step.", grow=1),
            Button(keep.label, keep.run, disabled=keep.disabled, tip=keep.tip, grow=1),
            gap=4,
        ),
        fill=_GLASS,
        width=_WIDTH,
        anchor="bottom-right",
    )


def hints(bench: Bench) -> Widget | None:
    helm = [verb for control, verb in ((Control.HEADING, "turn"), (Control.SPEED, "throttle")) if bench.allows(control)]
    lines = [
        "Drag a ship to move it." if bench.allows(Control.POSITION) else "",
        f"Drag the handle ahead of it to {words.listed(helm)} it." if helm else "",
    ]
    if not any(lines):
        return None
    labels = (Label(line, theme.NOTE) for line in lines if line)
    return Panel(*labels, fill=_GLASS, gap=2, padding=(12, 8), anchor="bottom-right")
