"""The lessons on offer, bundled and the player's own: the steps of a map, and then the pages added in the game."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from game.battle.orders import Refused
from game.battle.steps.rolls import BadStep
from game.content import library, paths
from game.content.errors import BadInput
from game.content.folders import FolderEntry, entries
from game.content.lesson_files import WrittenPage, read_lesson
from game.content.maps.steps import DrillStep, HintStep, Show, Step, TryStep
from game.content.specs import MapSpec
from game.explain.lessons.excerpts import as_step
from game.explain.lessons.telling import LessonPage, ToldStep, load_lesson, pages_of, pages_of_step
from game.records.kept_shots import unpack


@dataclass(frozen=True)
class Lesson:
    path: Path
    name: str
    teaches: str
    map: MapSpec | None
    written: tuple[WrittenPage, ...]

    @classmethod
    def read(cls, path: Path) -> "Lesson":
        """Raises BadInput. Mistakes that only show once its steps are taken come from `pages`."""
        written = read_lesson(path)
        spec = load_lesson(path) if written.has_map else None
        return cls(path, written.name, written.teaches, spec, written.pages)

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def _steps(self) -> tuple[Step, ...]:
        return self.map.steps if self.map else ()

    @property
    def guided(self) -> bool:
        """Whether it is a battle with hints, and so has no pages to turn."""
        return any(isinstance(step, HintStep) for step in self._steps)

    @property
    def has_exercise(self) -> bool:
        return any(isinstance(step, TryStep | DrillStep) for step in self._steps)

    @cached_property
    def added(self) -> list[ToldStep]:
        """The pages that were added in the game, as steps that follow the map's. Raises BadInput."""
        return list(self._tell_added())

    @cached_property
    def pages(self) -> list[LessonPage]:
        """Raises BadInput."""
        of_steps = pages_of(self.map, str(self.path)) if self.map else []
        return of_steps + [page for telling in self.added for page in pages_of_step(telling)]

    def _tell_added(self) -> Iterator[ToldStep]:
        for number, page in enumerate(self.written, 1):
            where = f"{self.path}: pages[{number}]"
            try:
                taken = as_step(unpack(page.shot), page.show, page.stops)
                telling = ToldStep(len(self._steps) + number, taken, page.title, page.caption, verbatim=True)
                if page.show is Show.STRIKE and taken.entry is None:
                    raise BadStep("show", "a strike is of a volley that was rolled, and this shot was not")
                pages_of_step(telling)  # a stop that the volley lacks is a mistake in the file
            except BadInput as error:
                raise BadInput(f"{where}.shot: {error}") from error
            except Refused as refused:
                raise BadInput(f"{where}.shot: this shot cannot be taken. {refused.reason}") from refused
            except BadStep as bad:
                raise BadInput(f"{where}.{bad.key}: {bad.problem}.") from None
            yield telling


def checked_lesson(path: Path) -> Lesson:
    """A lesson whose every page can be shown, or BadInput."""
    lesson = Lesson.read(path)
    _ = lesson.pages
    return lesson


def all_lessons() -> list[FolderEntry[Lesson]]:
    """The game's lessons and then the player's. The game's own are trusted, and told only when they are opened."""

    def load(path: Path) -> Lesson:
        return Lesson.read(path) if path.parent == library.LESSONS else checked_lesson(path)

    return list(entries(library.LESSONS, paths.player_lessons(), load))
