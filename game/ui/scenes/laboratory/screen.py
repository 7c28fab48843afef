"""The laboratory's screen: the controls, one of its views, and the shot panel. It may be laid out for a television."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.battle.orders import Refused
from game.battle.snapshot import Snapshot
from game.content import library
from game.content.maps.steps import Control
from game.explain.laboratory.examples import EXAMPLES, THE_COMPLAINT, Example
from game.explain.laboratory.experiment import ExerciseGoal, Experiment
from game.rules.plan import Plan, Shot
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Button, Column, Divider, Dropdown, Option, Row, Spacer, Widget
from game.ui.scenes.laboratory import banners
from game.ui.scenes.laboratory.aims_view import AimsView
from game.ui.scenes.laboratory.bench import LOCKED, Bench
from game.ui.scenes.laboratory.bench_map import BenchMap
from game.ui.scenes.laboratory.charts import notice
from game.ui.scenes.laboratory.fleet_choice import FleetChoice
from game.ui.scenes.laboratory.fleets_view import FleetsView
from game.ui.scenes.laboratory.guns_view import GunsView
from game.ui.scenes.laboratory.rolls_view import RollsView
from game.ui.scenes.laboratory.shot_map import ShotMap
from game.ui.scenes.laboratory.side_tabs import SideTabs, Tab
from game.ui.scenes.laboratory.view_names import FLEET_VIEWS, SHOT_VIEWS, VIEW_TIPS, WORKSHOP_VIEWS, View
from game.ui.scenes.laboratory.workshop.key_panel import KeyPanel
from game.ui.scenes.laboratory.workshop.room import Workshop
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.cycling import next_after
from game.ui.views.lesson_pages import add_shot_action
from game.ui.views.panels.side_panel import caution, section, side_panel
from game.ui.views.presenter import presenter_action, presenter_zoom
from game.ui.views.shot import shot_actions, shot_panel
from game.ui.views.shot.choosing import planned

_EXPORT_WIDTH = 1280
_PANEL_WIDTH = 344
_WORKSHOP_PANEL_WIDTH = 400
_NARROW_PANEL_WIDTH = 312  # of the rules, on a television
# A worker loads this while the screen opens, so that the first figures do not wait for it.
_THE_FIGURES = "game.explain.laboratory.solving"


class Laboratory(Scene):
    """An experiment to change at will or, with a lesson's `goal`, only in the ways that the goal allows."""

    def __init__(self, app: App, experiment: Experiment | None = None, goal: ExerciseGoal | None = None) -> None:
        super().__init__(app)
        app.work.warm(_THE_FIGURES)
        self.experiment = experiment or Experiment(*EXAMPLES[0].set_up(app.settings.rules))
        self._is_untouched = experiment is None
        self.bench = Bench(self.experiment, goal)
        if goal and not goal.controls.isdisjoint((Control.SHIELDS, Control.STANCE)):
            self.bench.selected = self.experiment.target.id
        classes = [entry.spec for entry in library.classes() if entry.spec]
        self.tabs = SideTabs(app, self.bench, classes)
        self.keys = KeyPanel(app, self.bench)
        self.map = BenchMap(app, self.bench)
        self.shot_map = ShotMap(self, self.bench, self.map)
        self.rolls = RollsView(self)
        self.aims = AimsView(self, self.choose)
        self.guns = GunsView(self)
        self.fleets = FleetsView(self, FleetChoice(classes), self.load)
        self.workshop = Workshop(self, self.bench, classes, self.load)
        self.view = View.MAP
        self.presenting = False
        self.showing_controls = True  # in the presenter view, which can give their room to the view
        self.goal_met = False

    @property
    def rules(self) -> RuleSet:
        return self.bench.rules

    @property
    def animating(self) -> bool:
        return self.map.animating and self.view is View.MAP

    def update(self, dt: float) -> None:
        self.map.update(dt)

    def unsaved(self) -> str | None:
        return self.workshop.unsaved()

    def drop_file(self, path: Path) -> None:
        if self.bench.goal:
            self.app.refuse(LOCKED)
        else:
            self.workshop.open_file(path)
            self.tabs.tab = Tab.RULES

    def wanted_zoom(self, pixels: tuple[int, int]) -> float:
        return presenter_zoom(pixels) if self.presenting else super().wanted_zoom(pixels)

    @property
    def plan(self) -> Plan | Refused:
        experiment = self.experiment
        if not experiment.armed:
            return Refused(f"{experiment.attacker.name} has no weapons.")
        return planned(experiment.snapshot, experiment.shot)

    @property
    def _in_workshop(self) -> bool:
        return self.view in WORKSHOP_VIEWS

    def show(self, view: View) -> None:
        """Go to a view. The workshop opens on its rules and, unless a shot has been set up, on a telling shot."""
        if view in WORKSHOP_VIEWS and not self._in_workshop:
            self.tabs.tab = Tab.RULES
            if self._is_untouched and not self.experiment.can_undo:
                self.experiment.load(*THE_COMPLAINT.set_up(self.rules))
            self._is_untouched = False
        self.view = view

    def choose(self, shot: Shot) -> None:
        permitted = self.bench.permitted(shot)
        if permitted != self.experiment.shot:
            self.experiment.mark()
            self.experiment.shot = permitted
        elif permitted != shot:
            self.app.refuse(LOCKED)

    def load(self, snapshot: Snapshot, shot: Shot) -> None:
        self.experiment.mark()
        self.experiment.load(snapshot, shot)
        self.bench.selected = shot.attackers[0]
        if self.view in FLEET_VIEWS:
            self.view = View.ONE_SHOT if self._in_workshop else View.MAP

    def roll_once(self) -> None:
        trial = self.shot_map.roll_once()
        self.rolls.tally.add(trial.fired)
        self.app.screens.volley(*trial, self.presenting)

    def roll_thousand(self) -> None:
        if isinstance(plan := self.plan, Plan):
            self.view = View.ROLLS
            self.rolls.roll(self.experiment.snapshot, plan)

    def return_fire(self) -> None:
        self.experiment.mark()
        self.experiment.return_fire()

    def next_view(self) -> None:
        self.show(next_after(self._views(), self.view))

    def _views(self) -> list[View]:
        return [view for view in SHOT_VIEWS if view is not View.FLEETS] if self.bench.goal else list(View)

    def offer_examples(self) -> None:
        def load(example: Example) -> None:
            self.load(*example.set_up(self.rules))

        self.app.menu(
            [Action(example.title, example.title, example.point, partial(load, example)) for example in EXAMPLES]
        )

    def export(self) -> None:
        title = f"Laboratory {self.view}"
        if self.view in FLEET_VIEWS:
            tables = self.workshop.across_the_fleet if self._in_workshop else self.fleets
            self.app.export(title, tables.picture(self.experiment.snapshot, _EXPORT_WIDTH), _EXPORT_WIDTH)
        else:
            self.app.export(title)

    def actions(self) -> list[Action]:
        experiment = self.experiment
        plan = self.plan
        no_shot = plan.reason if isinstance(plan, Refused) else None
        rolling = "A thousand are being rolled." if self.rolls.rolling else None
        locked = LOCKED if self.bench.goal else None
        unchanged = None if experiment.can_undo else "Nothing has been changed."
        actions = [
            Action("examples", "Examples", "Start from a ready-made set-up.", self.offer_examples, locked),
            Action("undo", "Undo", "Take back the last change.", experiment.undo, unchanged),
            Action("export", "Save picture", "Save this view as a PNG in your folder.", self.export),
            Action("next_view", "Next view", "Go on to the laboratory's next view.", self.next_view),
        ]
        if self.bench.goal is None:
            switch = partial(setattr, self, "presenting", not self.presenting)
            actions += [presenter_action(self.presenting, switch), *self.workshop.actions()]
        if self.view in (*FLEET_VIEWS, View.BATTLES):
            return actions
        actions += [
            Action("return_fire", "Return fire", "Let the target fire at the attacker.", self.return_fire, locked),
            *(shot_actions(experiment.snapshot, experiment.shot, self.choose) if experiment.armed else []),
        ]
        actions.append(add_shot_action(self.app, experiment.snapshot, experiment.shot, no_shot))
        if self._in_workshop:
            return actions
        thousand = "Fire a thousand volleys, and set them against the exact curve."
        return [
            Action("confirm", "Roll once", "Fire one volley and see it step by step.", self.roll_once, no_shot),
            Action("roll_thousand", "Roll 1,000", thousand, self.roll_thousand, no_shot or rolling),
            *actions,
            *(self.map.actions() if self.view is View.MAP else []),
        ]

    def judge(self, goal: ExerciseGoal) -> tuple[bool, str]:
        """Whether the goal is met now, and how it stands. The first time that it is, its owner is told."""
        met, progress = goal.check(self.experiment.snapshot, self.experiment.shot)
        if met and not self.goal_met:
            self.goal_met = True
            goal.on_met()
        return met, progress

    def build(self) -> Widget:
        plan = self.plan
        self.rolls.follow(plan if isinstance(plan, Plan) else None)
        self.workshop.battles.follow()
        return self._on_a_television(plan) if self.presenting else self._at_a_desk(plan)

    def _at_a_desk(self, plan: Plan | Refused) -> Widget:
        goal = self.bench.goal
        has_shot_panel = not self._in_workshop and self.view is not View.FLEETS
        pages = self._pages(plan, with_shot=self._in_workshop)
        footer: Widget | None = None
        if self.tabs.shown(pages) is Tab.RULES:
            handout = self.button("handout", height=40, style=theme.STRONG, grow=1)
            footer = Row(self.button("save", height=40, style=theme.STRONG, show_key=False, grow=1), handout, gap=8)
        elif not goal and "return_fire" in self.action_table:
            footer = self.button("return_fire")
        width = _WORKSHOP_PANEL_WIDTH if self._in_workshop else _PANEL_WIDTH
        banner = banners.goal_banner(goal, *self.judge(goal), self.go_back) if goal else None
        body = Row(
            self.tabs.build(pages, footer, width, compact=False),
            Divider(),
            Column(banner, self._view(plan, self.size[0] - width), grow=1),
            *((Divider(), self._shot_panel(plan, self._roll_buttons())) if has_shot_panel else ()),
        )
        to_a_lesson = None
        if "add_to_lesson" in self.action_table:
            to_a_lesson = self.button("add_to_lesson", "To a lesson", kind="quiet", show_key=False)
        tools = [
            None if goal else self.button("examples", kind="quiet"),
            self.button("undo", glyph="undo", kind="quiet", show_key=False),
            None if goal else self.button("presenter", "Present", kind="quiet", show_key=False),
            to_a_lesson,
            self.button("export", kind="quiet", show_key=False),
        ]
        return self.page(
            "Workshop" if self._in_workshop else "Laboratory", body, self._view_bar(), Row(*tools, align="center")
        )

    def _view_bar(self) -> Widget:
        """The views of this room, and the door to the other."""
        here = [view for view in self._views() if (view in WORKSHOP_VIEWS) == self._in_workshop]
        buttons = [
            Button(view, partial(self.show, view), chosen=view is self.view, tip=VIEW_TIPS[view]) for view in here
        ]
        if self.bench.goal:
            return Row(*buttons, gap=4, align="center")
        if self._in_workshop:
            door = Button(
                "Laboratory", partial(self.show, View.MAP), glyph="flask", tip="Back to the map and its shot."
            )
        else:
            tip = "Amend the rules, compare two sets, solve for a number, and print the result."
            door = Button("Workshop", partial(self.show, View.ONE_SHOT), glyph="sliders", colour=theme.AMBER, tip=tip)
        return Row(*buttons, Spacer(12), door, gap=4, align="center")

    def _on_a_television(self, plan: Plan | Refused) -> Widget:
        pages = self._pages(plan, with_shot=True)
        widths = {Tab.RULES: _NARROW_PANEL_WIDTH, Tab.SHOT: theme.SIDE_PANEL}
        width = widths.get(self.tabs.shown(pages), _PANEL_WIDTH) if self.showing_controls else 0
        controls = (self.tabs.build(pages, None, width, compact=True), Divider()) if width else ()
        views = [
            Option(view, f"Workshop: {view.lower()}" if view in WORKSHOP_VIEWS else view, VIEW_TIPS[view])
            for view in View
        ]
        if self._in_workshop or self.view is View.FLEETS:
            lesser = "save"
            main = "handout"
        else:
            lesser = "roll_thousand"
            main = "confirm"
        names = "examples", "return_fire", "add_to_lesson", "export", "rulebook", "back"
        more = [self.action_table[name] for name in names if name in self.action_table]
        bar = Row(
            self.button("presenter", kind="quiet", show_key=False),
            Button(
                "More", partial(self.app.menu, more), glyph="menu", kind="quiet", tip="Examples, pictures and leaving."
            ),
            Button(
                "Hide controls" if self.showing_controls else "Controls",
                partial(setattr, self, "showing_controls", not self.showing_controls),
                kind="quiet",
                tip="Show the controls, or give their room to the view.",
            ),
            Dropdown(views, self.view, self.show, tip="The view on show.", grow=1, key="view"),
            self.button("undo", glyph="undo", kind="quiet", show_key=False),
            self.button(lesser, show_key=False),
            self.button(main, kind="primary", show_key=False),
            gap=4,
            padding=(8, 3),
            align="center",
            fill=theme.PANEL,
        )
        return Column(Row(*controls, self._view(plan, self.size[0] - width), grow=1), Divider(), bar)

    def _pages(self, plan: Plan | Refused, with_shot: bool) -> dict[Tab, Callable[[], Widget]]:
        """The tabs of the left panel that this view has a use for."""
        rules: dict[Tab, Callable[[], Widget]] = {Tab.RULES: partial(self.keys.build, self.presenting)}
        if self.bench.goal:
            return {Tab.SHIPS: self.tabs.ships}
        if self.view is View.BATTLES:
            return rules
        if self.view in FLEET_VIEWS:
            choice = self.workshop.fleets if self._in_workshop else self.fleets.choice
            return {Tab.FLEETS: partial(choice.editor, self.experiment.snapshot), **rules}
        shot = {Tab.SHOT: lambda: Row(self._shot_panel(plan), justify="center", grow=1)} if with_shot else {}
        return {Tab.SHIPS: self.tabs.ships, **shot, **rules}

    def _view(self, plan: Plan | Refused, width: float) -> Widget:
        """The view on show. Tables are fitted to `width`."""
        snapshot = self.experiment.snapshot
        compact = self.presenting
        if self._in_workshop:
            return self.workshop.build(self.view, plan, width, compact)
        if self.view is View.FLEETS:
            return self.fleets.build(snapshot, width, compact)
        if self.view is View.MAP:
            return self.shot_map.build(plan, compact)
        if self.view is View.AIMS and self.experiment.armed:
            return self.aims.build(snapshot, self.experiment.shot, compact)
        if isinstance(plan, Refused):
            return notice("No shot", plan.reason)
        return self.rolls.build(plan, compact) if self.view is View.ROLLS else self.guns.build(snapshot, plan, compact)

    def _roll_buttons(self) -> Widget:
        colour = theme.SIDE_COLOURS[self.experiment.attacker.side]
        return Row(
            self.button("roll_thousand", height=46, style=theme.STRONG, grow=1),
            self.button("confirm", kind="primary", colour=colour, height=46, grow=1),
            gap=8,
        )

    def _shot_panel(self, plan: Plan | Refused, footer: Widget | None = None) -> Widget:
        experiment = self.experiment
        if isinstance(plan, Refused) and not experiment.armed:
            return side_panel(section(caution(plan.reason)), footer=footer)
        return shot_panel(self.app, experiment.snapshot, experiment.shot, self.choose, footer)
