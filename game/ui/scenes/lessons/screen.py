"""One lesson, a page at a time: at a desk, or in the presenter view."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.battle.steps.walkthrough import Taken
from game.content.maps.steps import MOVING_SHOWS, DrillStep, EndStep, MoveStep, Show, TryStep
from game.explain.laboratory.experiment import ExerciseGoal, Experiment
from game.explain.lessons.exercise import judge_try
from game.explain.lessons.retelling import placed, retold
from game.explain.lessons.telling import LessonPage
from game.explain.volleys.account import volleys_of
from game.explain.volleys.stages import stages_of
from game.explain.volleys.sums import to_hit_sums
from game.play.lessons import Lesson
from game.records.lessons_done import mark_done
from game.rules.geometry import ahead
from game.rules.rule_set import RuleSet
from game.tactics.best_shots import nearest
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Column, Divider, Icon, Label, ProgressBar, Row, Scroll, Spacer, Widget
from game.ui.scenes.lessons.drill import DrillPanel
from game.ui.scenes.lessons.evidence import exhibit_table, happenings
from game.ui.scenes.lessons.gripped_map import GrippedMap
from game.ui.scenes.lessons.moving_pictures import side_by_side, strike, vectors
from game.ui.scenes.lessons.moving_pictures.tableau import Showing
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.films import volley_film_action
from game.ui.views.grip import Grip
from game.ui.views.mapview import Emphasis, Plate, Playback
from game.ui.views.presenter import is_wide, presenter_action, presenter_zoom, uncluttered
from game.ui.views.shot import shot_overlays
from game.ui.views.volley import Diagram, export, one_stage, sheet, side_column, stage_strip
from game.ui.views.volley.links import sums
from game.ui.views.volley.sheet import SIDE_WIDTH

_STORY_WIDTH = 620
_DESK_ZOOM = 1.7  # of a moving picture
_SECONDS = {
    Show.BOOK: side_by_side.SECONDS,
    Show.SIDE_BY_SIDE: side_by_side.SECONDS,
    Show.VECTORS: vectors.SECONDS,
    Show.STRIKE: strike.SECONDS,
}
_PROSE = theme.BODY.tint(theme.TEXT)


class LessonScene(Scene):
    """A lesson or a tour. `following` are the lessons that its last page leads on to."""

    def __init__(self, app: App, lesson: Lesson, following: Sequence[Lesson] = (), presenting: bool = False) -> None:
        super().__init__(app)
        self.lesson = lesson
        self.following = following
        self.presenting = presenting
        self.pages = lesson.pages
        self.place = 0
        self.shown = self.pages[0]  # with the ships where the presenter has put them
        self.solved = False
        self.grip = Grip(self._taken.before, self._follow_grip)
        self.view = GrippedMap(app, self.grip)
        self.playback = Playback(self.view)
        self.diagram: Diagram | None = None
        self.drill_panel: DrillPanel | None = None
        self.clock = 0.0  # the seconds that a moving picture has played
        self._laid_out = self.shown  # the last form of the page in which its shot could be taken
        self.go_to(0)

    @property
    def _page(self) -> LessonPage:
        """The present page, as it is written."""
        return self.pages[self.place]

    @property
    def _taken(self) -> Taken:
        """The present page's step, as it comes out with the ships where the presenter has put them."""
        return self.shown.telling.taken

    @property
    def rules(self) -> RuleSet:
        return self._taken.before.rules

    @property
    def _at_exercise(self) -> bool:
        return isinstance(self._taken.step, TryStep | DrillStep)

    @property
    def _at_last_page(self) -> bool:
        return self.place + 1 == len(self.pages)

    def wanted_zoom(self, pixels: tuple[int, int]) -> float:
        return presenter_zoom(pixels) if self.presenting else super().wanted_zoom(pixels)

    @property
    def _moving_picture(self) -> Show | None:
        taken = self._page.telling.taken
        return taken.step.show if taken.plan and taken.step.show in MOVING_SHOWS else None

    @property
    def animating(self) -> bool:
        if show := self._moving_picture:
            return self.clock < _SECONDS[show]
        return self.diagram.animating if self.diagram else self.playback.animating

    def update(self, dt: float) -> None:
        self.clock += dt
        if self.diagram:
            self.diagram.update(dt)
        elif self.playback.update(dt):
            self.refresh()

    def go_to(self, place: int) -> None:
        """Turn to a page. Only going on to the next one plays its move on the map."""
        went_on = place == self.place + 1
        same_volley = self.diagram is not None and self.pages[place].volley is self._page.volley
        self.place = place
        taken = self.pages[place].telling.taken
        # The pages of one volley share their ships, and its guns fire only once.
        if not same_volley:
            self.grip = self.view.grip = Grip(taken.before, self._follow_grip)
        self.drill_panel = (
            DrillPanel(taken, taken.step.rounds, self._solve) if isinstance(taken.step, DrillStep) else None
        )
        self._follow_grip()
        if not same_volley:
            self.replay()
        if went_on and taken.entry and isinstance(taken.step, MoveStep | EndStep):
            self.playback.show(taken.before)
            self.playback.play([taken.entry])
        # A starfighter's vector is long, and is what a lesson on speed is about.
        ships = [(taken.after if taken.plan else taken.before).ships[ship] for ship in self.view.cast]
        vector_tips = [ahead(ship.position, *ship.velocity) for ship in ships if not ship.capital]
        self.view.fit([*(ship.position for ship in ships), *vector_tips])
        if self._at_last_page and not self._at_exercise:
            mark_done(self.lesson.id)

    def replay(self) -> None:
        if not self.app.settings.reduced_motion:
            self.clock = 0
            if self.diagram:
                self.diagram.replay()

    def _follow_grip(self) -> None:
        """Work the page out again for where its ships now are. Its picture comes to rest."""
        page = self._page
        self.shown = retold(page, self.grip.relocations)
        taken = self._taken
        as_written = page.telling.taken
        shot = as_written.plan and as_written.plan.shot
        self.clock = max(_SECONDS.values())
        if taken.refused is None or self._laid_out.telling.number != page.telling.number:
            self._laid_out = self.shown
        volley = self._laid_out.volley
        if volley and taken.refused is not None:
            volley = replace(volley, snapshot=taken.before)
        self.diagram = Diagram(volley, self.grip, firing=taken.refused is None) if volley else None
        self.playback.show(taken.after)
        if shot:
            overlays = shot_overlays(taken.before, shot)
            self.view.overlays = uncluttered(overlays) if self.presenting else tuple(overlays)
            self.view.cast = [*shot.attackers, shot.target]
        else:
            self.view.overlays = (Plate(taken.after.ships[taken.ship], Emphasis.SELECTED),)
            ship = as_written.before.ships[taken.ship]
            self.view.cast = [ship.id, *(each.id for each in nearest(ship, self.grip.home.enemies(ship.side), 1))]
        if self.grip.relocations and not self.grip.dragging:
            self.view.camera.reveal([taken.after.ships[ship].position for ship in self.view.cast])

    def _solve(self) -> None:
        self.solved = True
        mark_done(self.lesson.id)

    def try_it(self) -> None:
        telling = self._page.telling
        step, plan = telling.taken.step, telling.taken.plan
        if isinstance(step, TryStep) and plan:
            goal = ExerciseGoal(
                telling.narration, telling.hint, partial(judge_try, step), self._solve, frozenset(step.may_change)
            )
            screens = self.app.screens
            open_exercise = screens.presented_exercise if self.presenting else screens.laboratory
            open_exercise(Experiment(telling.taken.before, plan.shot), goal)

    def _switch_view(self) -> None:
        self.presenting = not self.presenting
        self._follow_grip()

    def _export(self) -> None:
        if self.shown.volley:
            export(self.app, self.shown.volley, f"{self.lesson.name}: {self.shown.telling.title}")
        else:
            self.app.export(self.lesson.name)

    def _next_lesson(self) -> None:
        self.app.replace(LessonScene(self.app, self.following[0], self.following[1:], self.presenting))

    def _onward(self) -> Action:
        if not self._at_last_page:
            page = self.pages[self.place + 1]
            name = page.telling.title.partition(": ")[0]
            if page.volley and page.volley is self._page.volley:
                name = stages_of(page.volley)[page.stage].title.lower()
            return Action("next", f"Next: {name}", "Go on a step.", partial(self.go_to, self.place + 1))
        if self.following:
            return Action("next", "Next lesson", f"Go on to: {self.following[0].name}.", self._next_lesson)
        return Action("next", "Finish", "Go back to the lessons.", self.go_back)

    def actions(self) -> list[Action]:
        first = None if self.place else "This is the first step."
        actions = [
            self._onward(),
            Action("previous", "Back", "Go back a step.", partial(self.go_to, self.place - 1), first),
            presenter_action(self.presenting, self._switch_view),
            Action("export", "Save picture", "Save this step as a PNG.", self._export),
            Action("replay", "Again", "Play this page’s picture again.", self.replay),
            *self.grip.actions(),
        ]
        entry = self._taken.entry
        if entry and (volleys := volleys_of(entry)):
            actions.append(volley_film_action(self.app, entry, volleys[-1].fired, self.shown.telling.title))
        if isinstance(self._taken.step, TryStep):
            label = "Try it again" if self.solved else "Try it"
            return [*actions, Action("confirm", label, "Open this shot in the laboratory.", self.try_it)]
        return actions if self.drill_panel else [*actions, actions[0]._replace(name="confirm")]

    def build(self) -> Widget:
        if self.drill_panel:
            self.view.snapshot = placed(self.drill_panel.drill.battle.snapshot, self.grip.relocations)
        return self._on_a_television() if self.presenting else self._at_a_desk()

    def _story(self, title: theme.Style, size: float, width: float | None = None) -> list[Widget]:
        """The title and the narration. Given their `width`, they keep one height however the ships are moved."""
        telling = self.shown.telling
        style = _PROSE.sized(size)
        if telling.taken.refused is not None:
            style = style.tint(theme.WARNING)
        narration = Label(telling.narration, style, wrap=True)
        heading = Label(telling.title, title, wrap=True)
        if width is None:
            return [heading, narration]
        as_written = Label(self._page.telling.narration, style, wrap=True)
        height = max(2 * style.line_height, as_written.heights(width)[1], narration.heights(width)[1])
        return [heading, Column(narration, height=height)]

    def _picture(self, show: Show, zoom: float) -> Widget:
        taken = self._taken
        plan = self._page.telling.taken.plan
        assert plan is not None
        showing = Showing(self.app, self.grip, plan.shot, lambda: self.clock, zoom)
        if show is Show.VECTORS:
            return vectors.vectors(showing, taken.before)
        if show is not Show.STRIKE:
            return side_by_side.side_by_side(showing, taken.before, book_alone=show is Show.BOOK)
        volley = volleys_of(taken.entry)[-1] if taken.entry else None
        return strike.strike(showing, taken.before, volley, taken.after)

    def _ship_buttons(self) -> Widget | None:
        """The button that puts moved ships back or, until one has been moved, the one that plays the picture again."""
        if self.grip.relocations:
            return self.button("undo", glyph="undo", show_key=False)
        if self._moving_picture or self.diagram:
            return self.button("replay", kind="quiet", glyph="play", show_key=False)
        return None

    def _exercise(self) -> Widget:
        if self.drill_panel:
            return self.drill_panel.widget()
        done = Row(Icon("tick", theme.GOOD, 20), Label("Solved", theme.HEADING.tint(theme.GOOD)), gap=8)
        button = self.button("confirm", kind="plain" if self.solved else "primary", height=44, width=190)
        return Row(button, done if self.solved else None, gap=20)

    def _evidence(self, style: theme.Style, row_height: float) -> list[Widget]:
        """What stands beside the narration: the exercise, or the step's table and what happened."""
        if self._at_exercise:
            return [self._exercise()]
        exhibit = self.shown.telling.exhibit
        table = [exhibit_table(self.app, exhibit, style, row_height)] if exhibit else []
        return [*table, *happenings(self.shown.telling.lines, style)]

    def _sums(self, style: theme.Style) -> Widget | None:
        plan = self._taken.plan
        return sums(self.app, to_hit_sums(plan, self.rules), style) if plan else None

    def _chapters(self) -> Widget:
        """A strip with a place for each step, which leads to the step's first page."""
        first_pages: dict[int, int] = {}
        for place, page in enumerate(self.pages):
            first_pages.setdefault(page.telling.number, place)
        places = list(first_pages.values())
        titles = [self.pages[place].telling.title for place in places]
        present = list(first_pages).index(self.shown.telling.number)
        return stage_strip(titles, present, lambda chapter: self.go_to(places[chapter]))

    def _at_a_desk(self) -> Widget:
        page = self._laid_out
        if show := self._moving_picture:
            words = self._story(theme.TITLE.sized(26).tint(theme.AMBER), 20, self.size[0] - 48)
            story = Column(*words, padding=(24, 12), gap=2, fill=theme.PANEL)
            body: Widget = Column(story, Divider(), self._picture(show, _DESK_ZOOM))
        elif page.volley and self.diagram:
            words = self._story(theme.HEADING.tint(theme.AMBER), 15, SIDE_WIDTH - 40)
            story = Column(*words, padding=(20, 14), gap=4, fill=theme.PANEL)
            side = side_column(self.app, self.diagram, page.stage, story, Divider())
            body = Row(side, Divider(), sheet(self.app, page.volley, page.stage) if self.shown.volley else Spacer())
        else:
            style = theme.BODY.sized(17)
            parts = [*self._story(theme.RESULT.sized(30), 21), self._sums(style.sized(15)), *self._evidence(style, 38)]
            story = Column(Scroll(*parts, gap=22, padding=(32, 28), grow=1, key=self.place), width=_STORY_WIDTH)
            body = Row(story, Divider(), self.view.widget(grow=1))
        waiting = self._at_exercise and not self.solved
        onward = self.button("next", kind="plain" if waiting else "primary", height=44, width=340, elide=True)
        footer = Row(self.button("previous", height=44, width=140), self._chapters(), onward, gap=32)
        names = [name for name in ("presenter", "animation", "export") if name in self.action_table]
        tools = self._ship_buttons(), *(self.button(name, kind="quiet", show_key=name == "presenter") for name in names)
        return self.page(self.lesson.name, body, *tools, kicker="Lesson", subtitle=self.lesson.teaches, footer=footer)

    def _on_a_television(self) -> Widget:
        page = self._laid_out
        # A volley's stage needs all the room that a short narration leaves.
        words = self._story(theme.HEADING.tint(theme.AMBER), 15, None if page.volley else self.size[0] - 36)
        story = Column(*words, padding=(18, 6), fill=theme.PANEL)
        if show := self._moving_picture:
            body = self._picture(show, 1)
        elif page.volley and self.diagram:
            figure = one_stage(self.app, page.volley, page.stage) if self.shown.volley else None
            body = Column(Scroll(figure, padding=(18, 8), key=self.place), self.diagram.widget(page.stage), grow=1)
        else:
            evidence = self._evidence(theme.NOTE.tint(theme.SECONDARY), 22)
            beside = Scroll(self._sums(theme.NOTE), *evidence, gap=6, padding=(14, 8), grow=1, key=self.place)
            body = Row(Column(beside, width=400) if evidence else None, self.view.widget(grow=1), grow=1)
        bar = Row(
            *(self.button(name, kind="quiet", show_key=is_wide(self.size)) for name in ("back", "presenter")),
            ProgressBar((self.place + 1) / len(self.pages), grow=1),
            Spacer(4),
            self._ship_buttons(),
            self.button("previous"),
            self.button("next", None if self._at_last_page else "Next", kind="primary", key_cap="Space"),
            gap=6,
            padding=(8, 3),
            align="center",
            fill=theme.PANEL,
        )
        return Column(story, Divider(), body, Divider(), bar)
