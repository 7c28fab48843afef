"""A map's steps with their narration filled in, and the pages that a lesson makes of them."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.battle.events import PhaseBegan, RefereeActed
from game.battle.steps.rolls import BadStep
from game.battle.steps.walkthrough import Taken, mistakes_of, walk_through
from game.content.maps.reader import load_map
from game.content.maps.rules_table import shipped_rules
from game.content.maps.steps import MOVING_SHOWS, FireStep, HintStep, Show, TryStep
from game.content.specs import MapSpec
from game.explain.lessons.exhibits import Exhibit, exhibit_of
from game.explain.lessons.hints import figure_names
from game.explain.lessons.narration import battle_figures, figures_of, fill, refill
from game.explain.log import lines_of
from game.explain.log_line import LogLine
from game.explain.volleys.account import VolleyAccount, volleys_of
from game.explain.volleys.stages import stages_of


class ToldStep(NamedTuple):
    """A step that has been taken, with its narration filled in."""

    number: int
    taken: Taken
    title: str
    narration: str
    hint: str = ""  # for an exercise
    verbatim: bool = False  # its words are a player's caption, in which braces are only braces

    @property
    def exhibit(self) -> Exhibit | None:
        return exhibit_of(self.taken, self.taken.step.show or Show.ODDS)

    @property
    def lines(self) -> list[LogLine]:
        lines = lines_of(self.taken.entry) if self.taken.entry else []
        return [line for line in lines if not isinstance(line.event, PhaseBegan | RefereeActed)]


class LessonPage(NamedTuple):
    """What one press of Next brings: a step, or one stage of its volley."""

    telling: ToldStep
    volley: VolleyAccount | None = None
    stage: int = 0


def load_lesson(path: Path) -> MapSpec:
    """A lesson's map. The player's own rules never change it, though its file may."""
    return load_map(path, shipped_rules())


def tellings_of(spec: MapSpec, file: str = "") -> Iterator[ToldStep]:
    """Each of a map's steps, told. Raises `BadInput` at one whose figures or narration cannot be used."""
    for number, taken in enumerate(walk_through(spec, file), 1):
        step = taken.step
        texts = {"title": step.title, "say": step.say, "hint": step.hint if isinstance(step, TryStep) else ""}
        figures = figures_of(taken) if any(texts.values()) and taken.refused is None else None
        with mistakes_of(file or spec.id, number):
            if figures is not None and isinstance(step, HintStep):
                # Only the battle itself can fill these.
                figures = {**figures, **dict.fromkeys(figure_names(step), "…")}
                fill(step.ask, figures, "ask")
                fill(step.then, figures, "then")
            title, narration, hint = (
                text if figures is None else fill(text, figures, key) for key, text in texts.items()
            )
            _stops(taken)  # a stop that the volley lacks is a mistake in the file
        yield ToldStep(number, taken, title, narration, hint)


def _stops(taken: Taken) -> list[int]:
    """The places, among its volley's stages, of those that a step stops at."""
    if not (isinstance(taken.step, FireStep) and taken.entry) or taken.step.show in MOVING_SHOWS:
        return []
    topics = [stage.topic for stage in stages_of(volleys_of(taken.entry)[-1])]
    if missing := [stop for stop in taken.step.stops if stop not in topics]:
        raise BadStep("stops", f"this volley has no stage {missing[0]}; choose among {', '.join(topics)}")
    return [place for place, topic in enumerate(topics) if topic in (taken.step.stops or topics)]


def pages_of_step(telling: ToldStep) -> list[LessonPage]:
    """One page, or one for each stage of its volley that a step stops at."""
    if (refused := telling.taken.refused) is not None:
        figures = battle_figures(telling.taken.before)
        narration = f"{refill(telling.narration, figures)} Refused: {refused.reason}"
        return [LessonPage(telling._replace(title=refill(telling.title, figures), narration=narration))]
    if telling.taken.entry and (stops := _stops(telling.taken)):
        volley = volleys_of(telling.taken.entry)[-1]
        return [LessonPage(telling, volley, stop) for stop in stops]
    return [LessonPage(telling)]


def pages_of(spec: MapSpec, file: str = "") -> list[LessonPage]:
    """A lesson's pages. A step with no narration only sets the scene, and has none."""
    told = (each for each in tellings_of(spec, file) if each.narration and not isinstance(each.taken.step, HintStep))
    return [page for telling in told for page in pages_of_step(telling)]
