"""Choosing a lesson."""

from functools import partial
from pathlib import Path

from game.content.errors import BadInput
from game.content.folders import FolderEntry
from game.content.specs import MapSpec, ShipClass
from game.play.lessons import Lesson, all_lessons
from game.records.lessons_done import lessons_done
from game.records.seats import HUMAN
from game.ui.kit import theme
from game.ui.kit.art import draw_portrait
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import (
    Action,
    Button,
    Canvas,
    Card,
    Column,
    Grid,
    Icon,
    Label,
    Row,
    Scroll,
    Size,
    Toggle,
    Widget,
)
from game.ui.scenes.lessons.editor import HOW_TO_ADD, PagesEditor
from game.ui.scenes.lessons.screen import LessonScene
from game.ui.shell.app import App
from game.ui.shell.dialogs import QuestionDialog
from game.ui.shell.scene import Scene


def start_guided_battle(app: App, spec: MapSpec) -> None:
    """Start a battle against the cadet, behind its briefing."""
    app.screens.battle(spec, (HUMAN, "cadet"))
    # The battle waits for a dialog, so nothing happens before a new player has seen the map.
    begin = Action("confirm", "Begin", "Go to the map, and the first hint.", lambda: None)
    welcome = QuestionDialog(app, spec.name, spec.briefing, [begin], 600)
    welcome.dismiss = "Close"
    app.open(welcome)


class LessonsScene(Scene):
    """The list of lessons. One with hints is a guided battle, and one with no exercise is a tour."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.presenting = False
        self.done: set[str] = set()
        self.lessons: list[Lesson] = []
        self.openers: list[Lesson] = []
        self.own: list[FolderEntry[Lesson]] = []

    def enter(self) -> None:
        entries = all_lessons()
        bundled = [entry.spec for entry in entries if entry.bundled and entry.spec]
        self.lessons = [lesson for lesson in bundled if lesson.has_exercise]
        self.openers = [lesson for lesson in bundled if not lesson.has_exercise]
        self.own = [entry for entry in entries if not entry.bundled]
        self.done = lessons_done()

    def _set_presenting(self, presenting: bool) -> None:
        self.presenting = presenting

    def open(self, lesson: Lesson) -> None:
        if lesson.guided and lesson.map:
            start_guided_battle(self.app, lesson.map)
        elif not lesson.pages:
            self.app.message(lesson.name, f"It has no pages yet. {HOW_TO_ADD}")
        elif lesson in self.lessons:
            following = self.lessons[self.lessons.index(lesson) + 1 :]
            self.app.push(LessonScene(self.app, lesson, following, self.presenting))
        else:
            self.app.push(LessonScene(self.app, lesson, presenting=self.presenting or lesson in self.openers))

    def _edit(self, path: Path) -> None:
        try:
            self.app.push(PagesEditor(self.app, path))
        except BadInput as error:
            self.app.message("Its pages cannot be listed", str(error))

    def _card(self, lesson: Lesson, kicker: str, side: int, large: bool = False) -> Widget:
        ship = _figurehead(lesson, side)

        def paint(painter: Painter, size: Size) -> None:
            if ship:
                draw_portrait(painter, (0, 8, size[0], size[1] - 16), ship, side)

        portrait = Canvas(paint, width=170 if large else 96)
        done = lesson.id in self.done
        words = Column(
            Row(
                Label(kicker, theme.CAPS.tint(theme.AMBER) if large else theme.CAPS, grow=1),
                Icon("tick", theme.GOOD) if done else None,
                Label("Done", theme.CAPS.tint(theme.GOOD)) if done else None,
                gap=4,
            ),
            Label(lesson.name, theme.TITLE if large else theme.HEADING, elide=True),
            Label(_summary(lesson), theme.BODY.sized(15 if large else 14), lines=2, elide=True),
            gap=3,
            width=0,
            grow=1,
            justify="center",
        )
        return Card(
            Row(portrait, words, gap=18, grow=1),
            on_click=partial(self.open, lesson),
            tip="Begin it.",
            height=140 if large else 108,
            padding=(18, 8),
        )

    def _opener_card(self, lesson: Lesson) -> Widget:
        if lesson.guided:
            return self._card(lesson, "Learn to play", side=0, large=True)
        return self._card(lesson, "For a television", side=1, large=True)

    def _broken_card(self, entry: FolderEntry[Lesson]) -> Widget:
        return Card(
            Row(Icon("warning", theme.DANGER), Label(entry.name, theme.HEADING, elide=True), gap=8),
            Label(entry.mistakes, theme.BODY.tint(theme.DANGER), lines=3, elide=True),
            on_click=partial(self.app.message, f"{entry.name} cannot be opened", entry.error),
            tip="Read what is wrong with it.",
            height=108,
            padding=(18, 8),
            gap=3,
        )

    def _own_card(self, entry: FolderEntry[Lesson]) -> Widget:
        card = self._card(entry.spec, "Yours", side=0) if entry.spec else self._broken_card(entry)
        card.grow = 1
        card.width = 0
        tip = "Reorder, reword or remove the pages that you have added."
        return Row(card, Button("Pages", partial(self._edit, entry.path), height=108, tip=tip), gap=4)

    def build(self) -> Widget:
        openers = map(self._opener_card, self.openers)
        lessons = (self._card(each, f"Lesson {number}", number % 2) for number, each in enumerate(self.lessons, 1))
        body = Scroll(
            Grid(*openers, columns=2, gap=16),
            Grid(*map(self._own_card, self.own), columns=3, gap=16) if self.own else None,
            Grid(*lessons, columns=3, gap=16),
            Label(f"Lessons of your own appear here too. {HOW_TO_ADD}", theme.NOTE, wrap=True),
            gap=28,
            padding=(48, 28),
        )
        tip = "Open lessons one step at a time, in text large enough for a television."
        presenter = Toggle("Presenter view", self.presenting, self._set_presenting, tip=tip)
        subtitle = "Every figure in them is worked out by the game’s own rules."
        return self.page("Lessons", body, presenter, subtitle=subtitle)


def _figurehead(lesson: Lesson, side: int) -> ShipClass | None:
    """The class on a lesson's card."""
    if lesson.map:
        return lesson.map.sides[side].ships[0].ship_class
    for taken in (told.taken for told in lesson.added):
        if taken.plan:
            return taken.before.ships[taken.plan.attacks[0].ship].ship_class
    return None


def _summary(lesson: Lesson) -> str:
    return lesson.teaches or " · ".join(page.title for page in lesson.written)
