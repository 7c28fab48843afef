"""A line of the log."""

from typing import NamedTuple

from game.battle.events import Event
from game.explain.roll_words import RollDetail, detail_of
from game.rules.rolls import Roll


class Name(str):
    """A part of a sentence that is the name of a ship or a group, for the window and reports to embolden."""

    __slots__ = ()


class LogLine(NamedTuple):
    """One event in the log: its sentence, its rule and its rolls."""

    tag: str  # "Command", "Plot", "Move", "Fire", "End", "Referee" or "Result"
    round: int
    side: int | None
    ship: int | None
    parts: tuple[str, ...]  # of the sentence; some are `Name`s
    rule: str  # empty where no rule is at work
    event: Event | None  # None where the viewer may not see it
    rolls: tuple[Roll, ...] = ()
    secret: bool = False  # its volley would give a hidden side away, and is not to be explained

    @property
    def text(self) -> str:
        return "".join(self.parts)

    @property
    def typed(self) -> bool:
        """Whether a person gave any of its rolls."""
        return any(roll.given for roll in self.rolls)

    @property
    def details(self) -> list[RollDetail]:
        return [detail_of(roll) for roll in self.rolls]


class Sentence(NamedTuple):
    """What a line says of its event."""

    ship: int | None  # the one that it is about
    parts: tuple[str, ...]
    rule: str = ""
    rolls: tuple[Roll | None, ...] = ()  # None for a roll that was not made
    side: int | None = None  # the one that it is about, where that is not its ship's
