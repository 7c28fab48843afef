"""The hints of a guided battle, as a panel for the battle's screen."""

from functools import partial

from game.battle.battle import Battle
from game.battle.snapshot import Phase, Snapshot
from game.content import library, paths
from game.content.errors import BadInput
from game.content.folders import files_by_id
from game.content.maps.steps import HintStep
from game.content.reading.spelling import word_key
from game.content.specs import MapSpec
from game.explain.lessons.hints import HintSubject, next_hint, told_hint
from game.explain.lessons.telling import load_lesson
from game.records.lessons_done import mark_done
from game.records.seats import Seats
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Icon, Label, Panel, Row, Widget

_LEARNERS_SIDE = 0
_TEXT = theme.BODY.tint(theme.TEXT).sized(15)

_TurnKey = tuple[int, Phase, tuple[int, ...]]


def is_guided(spec: MapSpec) -> bool:
    """Whether a lesson's file is a guided battle."""
    return any(isinstance(step, HintStep) for step in spec.steps)


def _start_of_turn(snapshot: Snapshot) -> HintSubject | None:
    """The learner's turn, if this moment is in one."""
    group = snapshot.acting
    if _LEARNERS_SIDE in snapshot.yet_to_plot:
        return HintSubject(snapshot, tuple(ship.id for ship in snapshot.fleet(_LEARNERS_SIDE)))
    if group and group.side == _LEARNERS_SIDE:
        return HintSubject(snapshot, group.ships)
    return None


def _key(turn: HintSubject) -> _TurnKey:
    return turn.snapshot.turn.round, turn.snapshot.turn.phase, turn.ships


class Guide:
    """Gives a hint at each of the learner's turns. Which one follows from the history, so undo and saves keep it."""

    def __init__(self, spec: MapSpec, battle: Battle) -> None:
        self._lesson_id = spec.id
        self._hints = [step for step in spec.steps if isinstance(step, HintStep)]
        self._battle = battle
        self._hidden: set[_TurnKey] = set()

    def _told_before(self, turn: HintSubject) -> set[str]:
        """The titles of the hints of earlier turns. A turn to fire in which nothing was fired had none to count."""
        earlier: dict[_TurnKey, HintSubject] = {}
        for entry in self._battle.history:
            then = _start_of_turn(entry.before)
            if then and (entry.before.turn.phase is not Phase.FIRE or entry.rolls):
                earlier.setdefault(_key(then), then)
        earlier.pop(_key(turn), None)
        told: set[str] = set()
        for then in earlier.values():
            if hint := next_hint(self._hints, told, then):
                told.add(hint.title)
        return told

    def panel(self, snapshot: Snapshot, draft: HintSubject | None) -> Widget | None:
        """The hint for the turn that the battle waits for, as it reads with the order that is being drawn up."""
        turn = _start_of_turn(snapshot)
        if turn is None or draft is None or _key(turn) in self._hidden:
            return None
        hint = next_hint(self._hints, self._told_before(turn), turn)
        if hint is None:
            return None
        title, text, task, done = told_hint(hint, turn, draft, self._battle.history)
        hide = partial(self._hidden.add, _key(turn))
        heading = Row(
            Label(title, theme.HEADING.tint(theme.AMBER), grow=1),
            Button("Hide", hide, kind="quiet", height=24, tip="Hide this hint. The next turn has another."),
        )
        colour = theme.GOOD if done else theme.WARNING
        doing = Row(
            Icon("tick" if done else "target", colour, height=_TEXT.line_height),
            Label(task, _TEXT.tint(colour), wrap=True, grow=1),
            gap=8,
            align="start",
        )
        rows = heading, Label(text, _TEXT, wrap=True), doing if task else None
        return Panel(*rows, border=theme.AMBER, gap=3, padding=(14, 8, 10, 10), key="guidance")

    def note_result(self) -> None:
        """Tick the lesson if the learner has won."""
        result = self._battle.snapshot.turn.result
        if result and result.winner == _LEARNERS_SIDE:
            mark_done(self._lesson_id)


def guide_for(battle: Battle, seats: Seats) -> Guide | None:
    """The guide of a guided battle, new or resumed. A save holds no steps, so the lesson is read again."""
    if list(seats.human_sides) != [_LEARNERS_SIDE]:
        return None
    played = battle.start.map
    path = files_by_id(library.LESSONS, paths.player_lessons()).get(word_key(played.id))
    try:
        spec = load_lesson(path) if path else None
    except BadInput:
        return None
    return Guide(spec, battle) if spec and is_guided(spec) and _cast(spec) == _cast(played) else None


def _cast(spec: MapSpec) -> list[str]:
    """The names of a map and its ships. Hints cannot serve a save of a lesson that has since been rewritten."""
    return [spec.name, *(ship.name for side in spec.sides for ship in side.ships)]
