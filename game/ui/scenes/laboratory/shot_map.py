"""The laboratory's map, with the cards over it and the last volley that was rolled alone."""

from functools import partial

from game.battle.orders import Refused
from game.battle.snapshot import Snapshot
from game.explain.laboratory.trials import Trial, roll_once
from game.play.seeds import fresh_seed
from game.rules.plan import Plan, Shot
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Column, Row, Stack, Widget
from game.ui.scenes.laboratory import banners
from game.ui.scenes.laboratory.bench import LOCKED, Bench
from game.ui.scenes.laboratory.bench_map import BenchMap
from game.ui.scenes.laboratory.dial import DIAL_CARD, dial_card
from game.ui.scenes.laboratory.odds_strip import odds_strip
from game.ui.shell.scene import Scene
from game.ui.views.mapview import Emphasis, Insets, Plate
from game.ui.views.presenter import uncluttered
from game.ui.views.shot import shot_overlays

_MARGIN = 16


class ShotMap:
    def __init__(self, scene: Scene, bench: Bench, view: BenchMap) -> None:
        self._scene = scene
        self._bench = bench
        self._experiment = bench.experiment
        self._map = view
        self._trial: Trial | None = None
        self._trial_of: tuple[Snapshot, Shot] | None = None

    def roll_once(self) -> Trial:
        self._trial_of = self._experiment.snapshot, self._experiment.shot
        self._trial = roll_once(*self._trial_of, fresh_seed())
        return self._trial

    def _keep_damage(self, trial: Trial) -> None:
        self._experiment.mark()
        self._experiment.keep(trial.entry.after.ships[self._experiment.shot.target])
        self._trial = None

    def build(self, plan: Plan | Refused, compact: bool) -> Widget:
        scene = self._scene
        ship = self._bench.ship
        snapshot, shot = self._experiment.snapshot, self._experiment.shot
        overlays = shot_overlays(snapshot, shot) if self._experiment.armed else []
        if ship.id not in (shot.target, *shot.attackers):
            overlays.append(Plate(ship, Emphasis.SELECTED))
        self._map.show(snapshot)
        self._map.overlays = uncluttered(overlays) if compact else tuple(overlays)
        self._map.insets = Insets() if compact else Insets(bottom=DIAL_CARD[1] + _MARGIN)
        last_roll = None
        if self._trial and self._trial_of == (snapshot, shot):
            explain = partial(scene.app.screens.volley, *self._trial, compact)
            last_roll = banners.trial_card(self._trial, explain, self._keep_action(self._trial))
        tools = Row(
            scene.button("zoom_out", glyph="minus", bare=True),
            scene.button("zoom_in", glyph="plus", bare=True),
            scene.button("fit"),
            gap=4,
            anchor="top-right",
        )
        if compact:
            strip = Column(odds_strip(scene.app, plan, snapshot.rules), fill=theme.PANEL)
            return Column(Stack(self._map.widget(key="map"), tools, last_roll, padding=6, grow=1), strip, grow=1)
        cards = dial_card(scene.app, self._bench), last_roll or banners.hints(self._bench)
        return Stack(self._map.widget(key="map"), tools, *cards, padding=_MARGIN, grow=1)

    def _keep_action(self, trial: Trial) -> Action:
        after = trial.entry.after.ships[self._experiment.shot.target]
        target = self._experiment.target
        why_not = None
        if self._bench.goal:
            why_not = LOCKED
        elif not after.present:
            why_not = f"{after.name} was destroyed."
        elif after._replace(holds=target.holds) == target:
            why_not = "It did no damage."
        tip = "Leave the target as this volley left it, for the next shot."
        return Action("keep", "Keep the damage", tip, partial(self._keep_damage, trial), why_not)
