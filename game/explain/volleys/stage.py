"""One stage of a volley's explanation."""

from typing import NamedTuple

from game.content.maps.steps import Topic
from game.explain.volleys.sums import Sum
from game.rules.damage import Outcome
from game.rules.rolls import Roll


class VolleyStage(NamedTuple):
    """One step of a volley's explanation."""

    topic: Topic
    title: str
    caption: str
    result: str
    note: str  # under the result
    rule: str
    conclusion: str = ""  # what it means for the target
    outcome: Outcome | None = None  # whose colour the result takes
    sums: tuple[Sum, ...] = ()
    rolls: tuple[Roll, ...] = ()
