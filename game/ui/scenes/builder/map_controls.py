"""The controls for the map itself: its name, briefing, size and round limit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.content import limits
from game.content.reading.fields import read_name, read_words
from game.content.reading.spelling import printable
from game.explain.words import TIMES
from game.rules.geometry import Point
from game.ui.kit.widgets import (
    Choice,
    Label,
    Option,
    Row,
    Stepper,
    TextArea,
    Widget,
)
from game.ui.scenes.builder.draft import MapDraft
from game.ui.shell.app import App
from game.ui.views.form import caption, labelled, number_field, typed

_SIZES: dict[Point, str] = {(80, 60): "Small", (120, 90): "Medium", (200, 140): "Large", (320, 220): "Vast"}
_LEAST_SIZE = 10


def map_controls(app: App, draft: MapDraft, resize: Callable[[Point], object]) -> list[Widget]:
    def rename(name: str) -> None:
        draft.change(replace(draft.spec, name=name))

    def brief(text: str) -> None:
        briefing = read_words(printable(text)[: limits.PROSE_LENGTH], limits.PROSE_LENGTH, lines=True)
        draft.change(replace(draft.spec, briefing=briefing))

    def limit_rounds(rounds: int) -> None:
        draft.change(replace(draft.spec, rounds=rounds))

    spec = draft.spec
    width, height = spec.size
    length_field = partial(number_field, app, least=_LEAST_SIZE, most=limits.MAP_SIZE, width=80)
    size = Row(
        length_field(width, then=lambda units: resize((units, draft.spec.size[1])), tip="From west to east."),
        Label(TIMES),
        length_field(height, then=lambda units: resize((draft.spec.size[0], units)), tip="From south to north."),
        gap=8,
    )
    usual_sizes = [Option(units, name, f"{units[0]} {TIMES} {units[1]} units.") for units, name in _SIZES.items()]
    winner = "has the higher score" if spec.rules.running_score else "has lost the smaller share of its value"
    rounds_tip = f"After this round, the side that {winner} wins."
    briefing_tip = "What the players are told before the battle."
    return [
        caption("Name"),
        typed(app, spec.name, read_name, rename, tip="The map's name."),
        caption("Briefing"),
        TextArea(spec.briefing, on_commit=brief, limit=limits.PROSE_LENGTH, height=110, tip=briefing_tip),
        caption("Size"),
        Choice(usual_sizes, spec.size, resize),
        labelled("Units", size),
        labelled("Round limit", Stepper(spec.rounds, limit_rounds, 1, limits.ROUNDS, tip=rounds_tip, width=130)),
    ]
