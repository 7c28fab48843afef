"""The exercise in repairs: choose what to attempt, and roll for it."""

from collections.abc import Callable

from game.battle import jobs
from game.battle.steps.walkthrough import Taken
from game.explain import words
from game.explain.lessons.exercise import Drill
from game.play.seeds import fresh_seed
from game.rules.geometry import Arc
from game.rules.repairs import Job, JobKind
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Choice, Column, Label, Option, Rich, Row, Toggle, Widget
from game.ui.views.panels.log import sentence


class DrillPanel:
    """The drill's controls, and the rolls that have been made so far."""

    def __init__(self, taken: Taken, rounds: int, on_met: Callable[[], object]) -> None:
        self._taken = taken
        self._rounds = rounds
        self._on_met = on_met
        self._start()

    def _start(self) -> None:
        self.drill = Drill(self._taken.after, self._taken.ship, self._rounds, fresh_seed())
        self.dice = 1  # of shields to repair
        self.backup = False

    def _jobs(self) -> list[Job]:
        return [job for job in jobs.possible_jobs(self.drill.ship, Arc.FRONT) if job.kind is JobKind.SHIELDS]

    def _choose(self, dice: int) -> None:
        self.dice = dice

    def _back_up(self, wanted: bool) -> None:
        self.backup = wanted

    def _roll(self) -> None:
        job = next((job for job in self._jobs() if job.amount == self.dice), None)
        self.drill.end_round(job, self.backup and jobs.can_back_up(self.drill.ship))
        self.dice = min(self.dice, len(self._jobs()))
        if self.drill.met:
            self._on_met()

    def _controls(self) -> list[Widget]:
        ship = self.drill.ship
        choices = [
            Option(
                job.amount,
                f"Repair {job.amount}D",
                f"Repair {words.job_name(job, ship.rules)}, at difficulty {jobs.job_difficulty(ship, job)}.",
                detail=words.percent(jobs.job_chance(ship, job), 0),
            )
            for job in self._jobs()
        ]
        backup = Toggle(
            f"Backup shield too ({words.percent(jobs.backup_chance(ship), 0)})",
            self.backup,
            self._back_up,
            disabled=None if jobs.can_back_up(ship) else "No backup shield can be raised.",
            tip="Bring up a backup die, beside any repair.",
            grow=1,
        )
        roll = Button("End the round", self._roll, kind="primary", tip="Roll for what you have chosen.")
        return [Choice(choices, self.dice, self._choose), Row(backup, roll)]

    def widget(self) -> Widget:
        drill = self.drill
        shields = drill.ship.shields
        state = "Done." if drill.met else f"{words.count(drill.rounds_left, 'round')} left."
        heading = Label(f"Shields {shields.split.total} of {shields.limit}. {state}", theme.HEADING.tint(theme.SHIELDS))
        again = Button("Start again", self._start, tip="Try it again, with new dice.")
        controls = [Row(again)] if drill.met or not drill.rounds_left else self._controls()
        return Column(heading, *controls, *(Rich(*sentence(line)) for line in drill.lines), gap=8)
