"""The workshop's four views, and what can be done with the rules on the bench."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.battle.orders import Refused
from game.content.errors import BadInput
from game.content.rule_sets.files import load_rule_set, starting_set, usable_sets
from game.content.specs import ShipClass
from game.explain import words
from game.explain.laboratory.matchups import small_to_large
from game.rules.plan import Plan
from game.ui.kit.widgets import Action, Widget
from game.ui.scenes.laboratory.bench import Bench
from game.ui.scenes.laboratory.charts import notice
from game.ui.scenes.laboratory.fleet_choice import FleetChoice
from game.ui.scenes.laboratory.matchup_grid import TryOut
from game.ui.scenes.laboratory.view_names import View
from game.ui.scenes.laboratory.workshop.across_the_fleet import AcrossTheFleetView
from game.ui.scenes.laboratory.workshop.barrage_choice import BarrageChoice
from game.ui.scenes.laboratory.workshop.battles_view import BattlesView
from game.ui.scenes.laboratory.workshop.rule_pair import RulePair
from game.ui.scenes.laboratory.workshop.saving import SaveSet
from game.ui.scenes.laboratory.workshop.shot_view import ShotView
from game.ui.scenes.laboratory.workshop.solve_view import SolveView
from game.ui.shell.scene import Scene
from game.ui.views.printouts import save_handout


class Workshop:
    def __init__(self, scene: Scene, bench: Bench, classes: Sequence[ShipClass], try_out: TryOut) -> None:
        self._app = scene.app
        self._bench = bench
        self._opening_rules = bench.rules
        self.pair = RulePair(bench)
        self.barrage = BarrageChoice()
        spread = small_to_large(classes)
        self.fleets = FleetChoice(classes, (spread, spread))
        self.one_shot = ShotView(scene, self.pair, self.barrage)
        self.across_the_fleet = AcrossTheFleetView(scene, self.pair, self.fleets, try_out)
        self.battles = BattlesView(scene, self.pair)
        self.solve = SolveView(scene, bench, self.pair, self.barrage)

    def unsaved(self) -> str | None:
        """The amendments that were made here and are in no file, as a sentence."""
        rules = self._bench.rules
        start = starting_set(rules)
        changes = rules.changes_from(start)
        if changes and rules != self._opening_rules:
            return f"You have changed {words.count(len(changes), 'key')} of {start.name}, and not saved the set."
        return None

    def open_file(self, path: Path) -> None:
        """Put the set in a file on the bench. If it is not among the player's own, offer to save it there."""
        try:
            self._bench.set_rules(load_rule_set(path))
        except BadInput as error:
            self._app.message("That rule set cannot be used", str(error))
            return
        if self._bench.rules not in usable_sets():
            self._save()

    def _save(self) -> None:
        self._app.open(SaveSet(self._app, self._bench.rules, self._bench.set_rules))

    def actions(self) -> list[Action]:
        hand_out = partial(save_handout, self._app, self._bench.rules)
        return [
            Action("save", "Save set…", "Keep these rules under a name, to choose for any battle.", self._save),
            Action("handout", "Handout", "Put these rules on one page, to print.", hand_out),
        ]

    def build(self, view: View, plan: Plan | Refused, width: float, compact: bool) -> Widget:
        snapshot = self._bench.experiment.snapshot
        if view is View.BATTLES:
            return self.battles.build(compact)
        if view is View.ACROSS_THE_FLEET:
            return self.across_the_fleet.build(snapshot, width, compact)
        if isinstance(plan, Refused):
            return notice("No shot", plan.reason)
        if view is View.SOLVE:
            return self.solve.build(snapshot, plan, compact)
        return self.one_shot.build(snapshot, plan, compact)
