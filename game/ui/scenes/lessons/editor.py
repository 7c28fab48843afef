"""The pages that the player has added to a lesson, to reorder, reword and remove."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.errors import BadInput
from game.content.lesson_files import WrittenPage, arrange_pages, read_lesson, reword_page
from game.play.lessons import checked_lesson
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Button, Column, Label, Panel, Row, Scroll, Widget
from game.ui.scenes.lessons.screen import LessonScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.lesson_pages import PageWords

HOW_TO_ADD = "To make a page, press “Add to a lesson” on any explained volley, or “To a lesson” in the laboratory."


class PagesEditor(Scene):
    """The list of a lesson's added pages. Every change is written at once.

    It reads only the pages' words, so a page that is broken can be removed.
    """

    def __init__(self, app: App, path: Path) -> None:
        """Raises BadInput."""
        super().__init__(app)
        self.path = path
        self.lesson = read_lesson(path)

    def _change(self, write: Callable[[], None]) -> None:
        try:
            try:
                write()
            finally:
                self.lesson = read_lesson(self.path)
        except BadInput as error:
            self.app.message("The lesson was not changed", str(error))

    def _move(self, place: int, to: int) -> None:
        order = list(range(len(self.lesson.pages)))
        order.insert(to, order.pop(place))
        self._change(partial(arrange_pages, self.path, self.lesson.pages, order))

    def _remove(self, place: int) -> None:
        pages = self.lesson.pages
        others = [other for other in range(len(pages)) if other != place]
        remove = partial(self._change, partial(arrange_pages, self.path, pages, others))
        self.app.confirm("Remove this page?", f"{pages[place].title}\nIt cannot be brought back.", "Remove it", remove)

    def _reword(self, place: int) -> None:
        def keep(title: str, caption: str) -> None:
            reword_page(self.path, self.lesson.pages, place, title, caption)
            self.lesson = read_lesson(self.path)

        self.app.open(_Rewording(self.app, self.lesson.pages[place], keep))

    def _show(self, place: int) -> None:
        try:
            lesson = checked_lesson(self.path)
        except BadInput as error:
            self.app.message("The lesson cannot be shown", str(error))
            return
        if lesson.written != self.lesson.pages:
            self._change(lambda: None)
            self.app.refuse("The file has been changed. These are its pages now.")
            return
        scene = LessonScene(self.app, lesson)
        scene.go_to(next(at for at, page in enumerate(lesson.pages) if page.telling is lesson.added[place]))
        self.app.push(scene)

    def _row(self, place: int, page: WrittenPage) -> Widget:
        def button(label: str, tip: str, run: Callable[[], object], why_not: str | None = None) -> Widget:
            # Keyed by its page, so that the keyboard's focus follows a page that moves.
            return Button(label, run, disabled=why_not, tip=tip, height=36, key=(label, page, twins))

        twins = self.lesson.pages[:place].count(page)
        first = None if place else "It is the first."
        last = "It is the last." if place + 1 == len(self.lesson.pages) else None
        words = Column(
            Label(page.title, theme.HEADING, elide=True),
            Label(page.caption or "No caption.", theme.BODY if page.caption else theme.NOTE, lines=2, elide=True),
            width=0,
            grow=1,
        )
        row = Row(
            Label(str(place + 1), theme.TITLE.tint(theme.AMBER), width=44),
            words,
            button("Show", "See this page.", partial(self._show, place)),
            button("Reword", "Change its title or its caption.", partial(self._reword, place)),
            button("Earlier", "Move it up.", partial(self._move, place, place - 1), first),
            button("Later", "Move it down.", partial(self._move, place, place + 1), last),
            button("Remove", "Take it out of the lesson.", partial(self._remove, place)),
            gap=8,
            align="center",
        )
        return Panel(row, padding=(20, 12))

    def build(self) -> Widget:
        notes = [HOW_TO_ADD, f"Every change is written at once to {self.path}"]
        if self.lesson.has_map:
            notes.insert(0, "These pages follow the steps that are written in the file, which build on each other.")
        rows = (self._row(place, page) for place, page in enumerate(self.lesson.pages))
        body = Scroll(*rows, Label("\n".join(notes), wrap=True), gap=12, padding=(120, 36))
        return self.page(self.lesson.name, body, kicker="Pages")


class _Rewording(PageWords):
    def __init__(self, app: App, page: WrittenPage, keep: Callable[[str, str], None]) -> None:
        super().__init__(app, "Reword the page", page.title, page.caption)
        self._keep = keep

    def _confirm(self) -> None:
        try:
            self._keep(*self.typed())
        except BadInput as error:
            self.problem = str(error)
        else:
            self.close()

    def actions(self) -> list[Action]:
        return [Action("confirm", "Keep", "Write it to the lesson.", self._confirm)]

    def body(self) -> Widget:
        return Column(*self.word_fields(), gap=8)
