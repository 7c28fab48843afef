"""A lesson's exercise, laid out for the presenter view."""

from functools import partial

from game.battle.orders import Refused
from game.content.maps.steps import Control
from game.explain.laboratory.experiment import ExerciseGoal, Experiment
from game.rules.plan import Plan
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Choice, Column, Divider, Icon, Label, Option, Row, Scroll, Widget
from game.ui.scenes.laboratory.odds_strip import odds_strip
from game.ui.scenes.laboratory.screen import Laboratory
from game.ui.shell.app import App
from game.ui.views.presenter import uncluttered
from game.ui.views.shot import controls, shot_overlays
from game.ui.views.shot.aim_picture import aim_picture


class PresentedExercise(Laboratory):
    """The laboratory with only its map, the controls that the exercise allows, and the odds."""

    def __init__(self, app: App, experiment: Experiment, goal: ExerciseGoal) -> None:
        super().__init__(app, experiment, goal)
        self.goal = goal
        self.hinting = False
        self.presenting = True
        self.aiming = self.bench.allows(Control.AIM)  # the target's picture has the room of the ships' controls

    def actions(self) -> list[Action]:
        label = "The task" if self.hinting else "Hint"
        turn_over = partial(setattr, self, "hinting", not self.hinting)
        no_hint = None if self.goal.hint else "This exercise has no hint."
        return [
            Action("advise", label, "Show the hint, or the task again.", turn_over, no_hint),
            Action("back", "Back to the lesson", "Leave the exercise.", self.go_back),
            *(each for each in super().actions() if each.name not in ("confirm", "roll_thousand", "next_view")),
        ]

    def _shot_controls(self, plan: Plan | Refused) -> list[Widget | None]:
        allows = self.bench.allows
        snapshot, shot = self.experiment.snapshot, self.experiment.shot
        colour = theme.SIDE_COLOURS[self.experiment.attacker.side]
        guns = None
        if allows(Control.GUNS) and isinstance(plan, Plan):
            guns = controls.gun_count(plan, shot, colour, self.choose)
        return [
            controls.battery_choice(snapshot, shot, self.choose) if allows(Control.BATTERY) else None,
            guns,
            aim_picture(snapshot, shot, self.choose) if self.aiming else None,
            controls.vital_choice(snapshot, shot, self.choose) if allows(Control.VITAL) else None,
        ]

    def _turn_to(self, ship: int | None) -> None:
        self.aiming = ship is None
        if ship is not None:
            self.bench.select(ship)

    def _chooser(self) -> Widget | None:
        bench = self.bench
        ships = self.experiment.attacker, self.experiment.target
        options: list[Option[int | None]] = [
            Option(ship.id, ship.name, "Change this ship.", glyph=theme.SIDE_EMBLEMS[ship.side]) for ship in ships
        ]
        if bench.allows(Control.AIM):
            options.insert(0, Option(None, "Aim", "Choose the part to aim at.", glyph="target"))
        if not bench.allows_steering:
            return None
        return Choice(options, None if self.aiming else bench.ship.id, self._turn_to, elide=True)

    def build(self) -> Widget:
        plan = self.plan
        experiment = self.experiment
        met, progress = self.judge(self.goal)
        colour = theme.GOOD if met else theme.AMBER
        self.map.show(experiment.snapshot)
        self.map.overlays = uncluttered(shot_overlays(experiment.snapshot, experiment.shot))
        task = Label(self.goal.hint if self.hinting else self.goal.text, theme.BODY.tint(theme.TEXT), wrap=True)
        steering = [] if self.aiming else self.tabs.ship_controls.sections()
        choices = Scroll(self._chooser(), *self._shot_controls(plan), *steering, gap=4, padding=(16, 6, 16, 0), grow=1)
        bar = Row(
            Icon("tick" if met else "target", colour, 18),
            Label(f"Done. {progress}" if met else progress, theme.STRONG.tint(colour), lines=2, elide=True, grow=1),
            self.button("advise", kind="quiet", show_key=False),
            self.button("undo", kind="quiet", show_key=False),
            self.button("back", kind="primary" if met else "plain", colour=colour if met else theme.TEXT),
            gap=6,
            padding=(16, 3, 8, 3),
            align="center",
            fill=theme.PANEL,
        )
        left = Column(choices, odds_strip(self.app, plan, self.rules), width=theme.SIDE_PANEL)
        body = Row(left, Divider(), self.map.widget(key="map", grow=1), grow=1)
        return Column(Column(task, padding=(16, 6), fill=theme.PANEL), Divider(), body, Divider(), bar)
