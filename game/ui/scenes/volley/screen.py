"""Any volley of a battle, explained stage by stage."""

from functools import partial

from game.battle.events import VolleyFired
from game.battle.history import Entry
from game.explain import words
from game.explain.volleys.account import volley_of
from game.explain.volleys.stages import stages_of
from game.rules.rule_set import RuleSet
from game.rules.targeting import Aim
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Button, Column, Divider, Label, ProgressBar, Row, Scroll, Spacer, Widget
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.films import volley_film_action
from game.ui.views.lesson_pages import add_volley_action
from game.ui.views.presenter import is_wide, presenter_action, presenter_zoom
from game.ui.views.volley import Diagram, export, one_stage, sheet, side_column, stage_strip

_WAYS_TO_KEEP = ("add_to_lesson", "animation", "export")


class VolleyScene(Scene):
    """A volley's explanation. It opens with every stage on show or, in the presenter view, with the first."""

    def __init__(self, app: App, entry: Entry, fired: VolleyFired, presenting: bool = False) -> None:
        super().__init__(app)
        self.entry = entry
        self.volley = volley = volley_of(entry, fired)
        self.stages = stages_of(volley)
        self.diagram = Diagram(volley)
        self.presenting = presenting
        self.stage = 0 if presenting else len(self.stages) - 1
        self.title = f"{volley.attacker_name} fires on {volley.target.name}"

    @property
    def rules(self) -> RuleSet:
        return self.volley.rules

    @property
    def animating(self) -> bool:
        return self.diagram.animating

    def update(self, dt: float) -> None:
        self.diagram.update(dt)

    def wanted_zoom(self, pixels: tuple[int, int]) -> float:
        return presenter_zoom(pixels) if self.presenting else super().wanted_zoom(pixels)

    def go_to(self, stage: int) -> None:
        self.stage = stage

    def replay(self) -> None:
        self.stage = 0
        if not self.app.settings.reduced_motion:
            self.diagram.replay()

    def _switch_view(self) -> None:
        """A volley that has been told to its end is presented from its start."""
        self.presenting = not self.presenting
        if self.presenting and self.stage + 1 == len(self.stages):
            self.replay()

    def actions(self) -> list[Action]:
        later = self.stages[self.stage + 1 :]
        onward = Action("next", "Done", "Go back to where you were.", self.go_back)
        if later:
            label = f"Next: {later[0].title.lower()}"
            onward = Action("next", label, "Show the next step.", partial(self.go_to, self.stage + 1))
        first = None if self.stage else "This is the first step."
        return [
            onward,
            onward._replace(name="confirm"),
            presenter_action(self.presenting, self._switch_view),
            Action("previous", "Back", "Go back a step.", partial(self.go_to, self.stage - 1), first),
            Action("replay", "Replay volley", "Go through it from the first step.", self.replay),
            Action(
                "export",
                "Save picture",
                "Save every step as a PNG.",
                partial(export, self.app, self.volley, self.title),
            ),
            volley_film_action(self.app, self.entry, self.volley.fired, self.title),
            add_volley_action(self.app, self.entry, self.volley.fired),
        ]

    def _subtitle(self) -> str:
        plan = self.volley.plan
        shot = self.volley.plan.shot
        at = shot.aim_battery if shot.aim is Aim.WEAPONS else words.AIMS[shot.aim].lower()
        vital = f", vital level {shot.vital}" if shot.vital else ""
        guns = f"{plan.guns} {words.TIMES} {shot.battery}"
        return (
            f"Round {self.volley.snapshot.turn.round}. {guns} at its {at}{vital}, striking the {plan.struck_arc} arc."
        )

    def _keeping(self) -> Widget:
        ways = [self.action_table[name] for name in _WAYS_TO_KEEP]
        tip = "Add it to a lesson, or save it as an animation or a picture."
        return Button("Keep…", partial(self.app.menu, ways), kind="quiet", tip=tip)

    def _on_a_television(self) -> Widget:
        story = Column(
            Label(self.title, theme.HEADING.tint(theme.AMBER), elide=True), padding=(18, 6), fill=theme.PANEL
        )
        figure = Scroll(one_stage(self.app, self.volley, self.stage), padding=(18, 8), key=self.stage)
        bar = Row(
            *(self.button(name, kind="quiet", show_key=is_wide(self.size)) for name in ("back", "presenter")),
            self._keeping(),
            ProgressBar((self.stage + 1) / len(self.stages), grow=1),
            self.button("previous"),
            self.button("next", kind="primary", width=250),
            gap=6,
            padding=(8, 3),
            align="center",
            fill=theme.PANEL,
        )
        return Column(story, Divider(), Column(figure, self.diagram.widget(self.stage), grow=1), Divider(), bar)

    def build(self) -> Widget:
        if self.presenting:
            return self._on_a_television()
        body = Row(side_column(self.app, self.diagram, self.stage), Divider(), sheet(self.app, self.volley, self.stage))
        footer = Row(
            Row(self.button("previous", height=44, width=140), self.button("replay", kind="quiet"), gap=12, width=420),
            stage_strip([stage.topic.capitalize() for stage in self.stages], self.stage, self.go_to),
            Spacer(24),
            self.button("next", kind="primary", height=44, width=320),
        )
        tools = Row(*(self.button(name, kind="quiet", show_key=False) for name in ("presenter", *_WAYS_TO_KEEP)))
        return self.page(self.title, body, tools, kicker="Volley", subtitle=self._subtitle(), footer=footer)
