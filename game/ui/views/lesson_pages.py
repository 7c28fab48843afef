"""The dialog that adds a shot or a volley to one of the player's own lessons."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path

from game.battle.events import VolleyFired
from game.battle.history import Entry
from game.battle.orders import Fire
from game.battle.snapshot import Snapshot
from game.content import library, limits, paths
from game.content.errors import BadInput
from game.content.folders import entries, stamp
from game.content.lesson_files import WrittenPage, add_page, read_lesson, start_lesson
from game.content.maps.steps import Show, Topic
from game.content.reading.fields import read_words
from game.explain import words
from game.explain.lessons.excerpts import shot_alone, volley_alone
from game.explain.volleys.account import volleys_of
from game.explain.volleys.stages import stages_of
from game.play.hidden_ships import is_hidden
from game.play.lessons import Lesson
from game.records.kept_shots import pack
from game.rules.plan import Shot
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Column, Dropdown, Label, Option, Row, TextArea, TextField, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog

_TITLE_LENGTH = 70
_CAPTION_LENGTH = 330  # three lines on a television
_ADD_TIP = "Keep this as a page of a lesson of your own, with a caption."

PageKind = tuple[Show | None, tuple[Topic, ...]]  # what a page shows, and the stages of its volley that it stops at

_LOOKS_OF_A_SHOT = {
    Show.ODDS: "The map and the odds",
    Show.SIDE_BY_SIDE: "Side by side with the book",
    Show.VECTORS: "The vectors adding up",
    Show.GUNS: "The odds by number of guns",
    Show.CHART: "The odds at each aim",
    Show.ARCS: "The shields of each arc",
}


def why_secret(app: App, snapshot: Snapshot, shot: Shot) -> str | None:
    """Why a shot's figures may not leave the referee's screen, if they may not. Every shot involves both sides."""
    if app.hidden_side is None and not any(is_hidden(snapshot.ships[ship]) for ship in (shot.target, *shot.attackers)):
        return None
    return "One side is hidden from the players, and this would give its figures away. Show it, or finish the battle."


def add_shot_action(app: App, snapshot: Snapshot, shot: Shot, why_not: str | None = None) -> Action:
    def ask() -> None:
        app.open(_Adding(app, shot_alone(snapshot, shot)))

    return Action("add_to_lesson", "Add to a lesson", _ADD_TIP, ask, why_not or why_secret(app, snapshot, shot))


def add_volley_action(app: App, entry: Entry, fired: VolleyFired) -> Action:
    def ask() -> None:
        app.open(_Adding(app, volley_alone(entry, fired)))

    why_not = why_secret(app, entry.before, fired.plan.shot)
    if any(isinstance(event, VolleyFired) and event.lowered_from for event in entry.events):
        why_not = "The referee lowered this result, and its dice would give that away."
    return Action("add_to_lesson", "Add to a lesson", _ADD_TIP, ask, why_not)


def page_field(name: str, control: Widget) -> Widget:
    control.grow = 1
    return Row(Label(name, theme.CAPS, width=84, height=theme.CONTROL), control, align="start")


class _Paragraph(TextArea):
    """Wrapped text with no line breaks, so that Enter is left to the dialog."""

    def enter(self, repeated: bool) -> bool:
        return repeated


class PageWords(Dialog):
    """A dialog in which a page's title and caption are typed."""

    def __init__(self, app: App, heading: str, title: str, caption: str) -> None:
        super().__init__(app, heading, 680)
        self.page_title = title
        self.caption = caption
        self.problem = ""

    def typed(self) -> tuple[str, str]:
        """The title and the caption as a file will hold them. Raises BadInput."""
        return as_filed(self.page_title), as_filed(self.caption, limits.PROSE_LENGTH)

    def word_fields(self, choices: Hashable = None) -> list[Widget]:
        """The fields for the title and the caption. The caption takes the keyboard again whenever `choices` change."""
        title = TextField(
            self.page_title,
            partial(setattr, self, "page_title"),
            limit=max(_TITLE_LENGTH, len(self.page_title)),
            tip="The page’s heading.",
            key="title",
        )
        caption = _Paragraph(
            self.caption,
            partial(setattr, self, "caption"),
            limit=max(_CAPTION_LENGTH, len(self.caption)),
            placeholder="What the audience should notice",
            tip="It is shown exactly as you type it.",
            height=80,
            focus=True,
            key=("caption", choices) if choices else "caption",
        )
        problem = [Label(self.problem, theme.BODY.tint(theme.DANGER), wrap=True)] if self.problem else []
        return [page_field("Title", title), page_field("Caption", caption), *problem]


def as_filed(text: str, most: int = limits.NAME_LENGTH) -> str:
    """Typed words on one line, as they will be read back from a file. Raises BadInput."""
    try:
        return read_words(" ".join(text.split()), most)
    except ValueError as error:
        raise BadInput(words.capitalised(str(error))) from error


class _Adding(PageWords):
    """The dialog that makes a page of an excerpt, and adds it to a lesson."""

    def __init__(self, app: App, excerpt: Entry) -> None:
        assert isinstance(excerpt.order, Fire)
        shot = excerpt.order.shot
        ships = excerpt.before.ships
        lead = ships[shot.attackers[0]]
        attacker = lead.identity.group if len(shot.attackers) > 1 else lead.name
        super().__init__(app, "Add to a lesson", f"{attacker} fires on {ships[shot.target].name}"[:_TITLE_LENGTH], "")
        self._excerpt = excerpt
        self._looks = _looks_of(excerpt)
        self._look = next(iter(self._looks))
        listed = entries(library.LESSONS, paths.player_lessons(), Lesson.read)
        self._lessons = [entry.spec for entry in listed if entry.spec and not entry.bundled and not entry.spec.guided]
        # The one that was last changed is most likely the one being put together.
        self._path: Path | None = max((lesson.path for lesson in self._lessons), key=stamp, default=None)
        self._name = "My lesson"

    def _add(self) -> None:
        try:
            page = WrittenPage(*self.typed(), pack(self._excerpt), *self._look)
            if self._path is None:
                path = start_lesson(as_filed(self._name), page)
            else:
                path = self._path
                add_page(path, page)
            lesson = read_lesson(path)
        except BadInput as error:
            self.problem = str(error)
            return
        self.close()
        self.app.toast(f"Added to {lesson.name}, which you will find under Lessons.")

    def actions(self) -> list[Action]:
        nameless = "Give the lesson a name." if self._path is None and not self._name.strip() else None
        return [Action("confirm", "Add the page", "Put it at the end of the lesson.", self._add, nameless)]

    def body(self) -> Widget:
        options: list[Option[Path | None]] = [Option(each.path, each.name, each.path.name) for each in self._lessons]
        options.append(Option(None, "A new lesson", "Start a lesson with this page."))
        lessons = Dropdown(options, self._path, partial(setattr, self, "_path"), tip="The lesson to add it to.", grow=1)
        name = TextField(
            self._name,
            partial(setattr, self, "_name"),
            limit=_TITLE_LENGTH,
            tip="The new lesson’s name.",
            grow=2,
            key="name",
        )
        looks = Dropdown(self._looks, self._look, partial(setattr, self, "_look"), tip="What the page shows.")
        return Column(
            page_field("Lesson", Row(lessons, None if self._path else name, gap=8)),
            page_field("Shows", looks),
            *self.word_fields((self._path, self._look)),
            gap=8,
        )


def _looks_of(excerpt: Entry) -> dict[PageKind, str]:
    volleys = volleys_of(excerpt)
    if not volleys:
        return {(show, ()): label for show, label in _LOOKS_OF_A_SHOT.items()}
    looks: dict[PageKind, str] = {(None, ()): "Every step, with its dice"}
    looks[Show.STRIKE, ()] = "The hit, and the ship before and after"
    return looks | {(None, (stage.topic,)): f"One step: {stage.title.lower()}" for stage in stages_of(volleys[-1])}
