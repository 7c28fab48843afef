"""The one place that knows every screen. Each is imported when it is opened, so that the menu opens quickly."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.ui.kit.actions import Action
from game.ui.shell.app import App
from game.ui.shell.dialogs import KeyList, Menu, QuestionDialog
from game.ui.shell.screens import Screens
from game.ui.shell.window import Display

if TYPE_CHECKING:
    from game.battle.battle import Battle
    from game.battle.events import VolleyFired
    from game.battle.history import Entry
    from game.battle.snapshot import Snapshot
    from game.campaign.campaign_file import CampaignFile
    from game.campaign.state import Campaign
    from game.content.specs import MapSpec, ShipClass
    from game.explain.laboratory.experiment import ExerciseGoal, Experiment
    from game.records.autosave import Autosave
    from game.records.seats import Seats

# A worker loads this while a battle is being chosen, so that the first round does not wait for it.
_THE_COMPUTER = "game.play.turns"


def new_app(display: Display) -> App:
    """An app that can open every screen. With `Offscreen(size)` it needs no window."""
    return App(display, AllScreens)


class AllScreens(Screens):
    def __init__(self, app: App) -> None:
        self._app = app

    def question(self, title: str, text: str, answers: Sequence[Action] = ()) -> None:
        self._app.open(QuestionDialog(self._app, title, text, answers, width=520 if len(text) < 400 else 760))

    def action_list(self, items: Sequence[Action], beside: FRect, chosen: int | None) -> None:
        self._app.open(Menu(self._app, items, beside, chosen))

    def key_list(self) -> None:
        if not any(isinstance(dialog, KeyList) for dialog in self._app.scene.dialogs):
            self._app.open(KeyList(self._app, self._app.visible[-1]))

    def menu(self) -> None:
        from game.ui.scenes.menu.screen import MainMenu

        self._app.push(MainMenu(self._app))

    def settings(self) -> None:
        from game.ui.scenes.settings.screen import SettingsScreen

        self._app.push(SettingsScreen(self._app))

    def map_picker(self, solo: bool) -> None:
        from game.ui.scenes.picker.screen import MapPicker

        self._app.work.warm(_THE_COMPUTER)
        self._app.push(MapPicker(self._app, solo))

    def muster(self, players: tuple[str, str]) -> None:
        from game.ui.scenes.muster.screen import MusterScene

        self._app.push(MusterScene(self._app, players))

    def skirmish(self) -> None:
        from game.ui.scenes.skirmish.screen import SkirmishScene

        self._app.work.warm(_THE_COMPUTER)
        self._app.push(SkirmishScene(self._app))

    def battle(self, spec: MapSpec, players: tuple[str, str], seed: int | None = None, real_dice: bool = False) -> None:
        from game.ui.scenes.battle import start_battle

        start_battle(self._app, spec, players, seed, real_dice)

    def resume_battle(self, battle: Battle, seats: Seats, autosave: Autosave | None = None) -> None:
        from game.ui.scenes.battle import resume_battle

        resume_battle(self._app, battle, seats, autosave)

    def campaigns(self, like: Campaign | None = None) -> None:
        from game.ui.scenes.campaign.start import StartScene

        self._app.work.warm(_THE_COMPUTER)
        self._app.push(StartScene(self._app, like))

    def campaign(self, path: Path) -> None:
        from game.ui.scenes.campaign.screen import open_saved

        self._app.work.warm(_THE_COMPUTER)
        open_saved(self._app, path)

    def campaign_battle(self, file: CampaignFile) -> None:
        from game.play.sitting import Sitting
        from game.ui.scenes.battle import BattleScene

        assert file.battle is not None
        self._app.push(BattleScene(self._app, Sitting(file.battle, file.seats, file, in_campaign=True)))

    def continue_latest(self) -> None:
        from game.ui.scenes.saves import continue_battle

        continue_battle(self._app)

    def result(self, battle: Battle, seats: Seats, replace: bool = False, in_campaign: bool = False) -> None:
        from game.ui.scenes.result import ResultScene

        show = self._app.replace if replace else self._app.push
        show(ResultScene(self._app, battle, seats, in_campaign))

    def replay(self, battle: Battle, seats: Seats) -> None:
        from game.ui.scenes.replay import watch

        watch(self._app, battle, seats)

    def take_over(self, battle: Battle, seats: Seats, place: int, players: tuple[str, str] | None = None) -> None:
        from game.ui.scenes.replay.screen import take_over

        take_over(self._app, battle, seats, place, players)

    def saves(self) -> None:
        from game.ui.scenes.saves import SavesScene

        self._app.push(SavesScene(self._app))

    def ask_to_save(self, battle: Battle, seats: Seats) -> None:
        from game.ui.scenes.saves import ask_to_save

        ask_to_save(self._app, battle, seats)

    def lessons(self) -> None:
        from game.ui.scenes.lessons.picker import LessonsScene

        self._app.push(LessonsScene(self._app))

    def laboratory(self, experiment: Experiment | None = None, goal: ExerciseGoal | None = None) -> None:
        from game.ui.scenes.laboratory import Laboratory

        self._app.push(Laboratory(self._app, experiment, goal))

    def presented_exercise(self, experiment: Experiment, goal: ExerciseGoal) -> None:
        from game.ui.scenes.laboratory.presented import PresentedExercise

        self._app.push(PresentedExercise(self._app, experiment, goal))

    def rulebook(self, rule_id: str = "1") -> None:
        from game.ui.scenes.rulebook.screen import RulebookScreen

        if not (self._app.scenes and isinstance(self._app.scene, RulebookScreen)):
            self._app.push(RulebookScreen(self._app, rule_id))

    def volley(self, entry: Entry, event: VolleyFired, presenting: bool = False) -> None:
        from game.ui.scenes.volley.screen import VolleyScene

        self._app.push(VolleyScene(self._app, entry, event, presenting))

    def shipyard(self) -> None:
        from game.ui.scenes.shipyard import Shipyard

        self._app.push(Shipyard(self._app))

    def roster(self) -> None:
        from game.ui.scenes.roster.screen import RosterScreen

        self._app.push(RosterScreen(self._app))

    def builder(self, ship: ShipClass | None = None) -> None:
        from game.ui.scenes.builder import Builder

        builder = Builder(self._app)
        if ship:
            builder.add_ships(0, {ship: 1})
        self._app.push(builder)

    def carry_survivors(self, snapshot: Snapshot) -> None:
        from game.ui.scenes.builder import carry_survivors

        carry_survivors(self._app, snapshot)
