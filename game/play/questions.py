"""What an order may have to ask the table. Each question holds all that is shown with it, and its answers."""

from collections.abc import Callable
from typing import NamedTuple

from game.battle.ship import Ship
from game.rules.damage import Outcome
from game.rules.rolls import Answer, Roll, RollRequest
from game.rules.targeting import Aim

Reply = Callable[[], None]


class RollQuestion(NamedTuple):
    """The question of what the real dice show. It is for the eyes of whoever rolls them."""

    request: RollRequest
    ship: Ship  # the one that rolls
    reason: str  # as in "Damage: Turbolaser at Lantern"
    other: int | None  # the ship that it fires at, or that fires at it
    news: str  # what has happened that calls for the roll, as in "Lantern is heavily damaged."
    breakages: tuple[str, ...]  # of a roll for effect, by the face
    earlier: tuple[Roll, ...]  # of the same volley
    results: tuple[tuple[int, Outcome], ...]  # the least total of each outcome, where this roll alone decides it
    aim: Aim
    wants_capped_total: bool  # a dodge that also counts at a lower cap, against some enemy's guns

    answer: Callable[[Answer], None]
    roll_for_me: Reply
    roll_the_rest: Reply
    ask_again: Reply  # after a modifier has changed the roll
    roll_before: Reply | None  # ask again for the last roll that was typed
    put_off: Reply


class PointOffer(NamedTuple):
    """The question of whether a character spends a Character Point on the roll that they have just made (15.5)."""

    roll: Roll  # with the points spent on it so far
    ship: Ship
    reason: str
    other: int | None
    results: tuple[tuple[int, Outcome], ...]
    aim: Aim
    points_left: int
    real_dice: bool  # the point's die is rolled at the table

    spend: Callable[[tuple[int, ...] | None], None]  # with the faces of its die, or None to have it rolled
    keep: Reply
    roll_again: Reply | None  # ask again for the roll, if it was typed

    @property
    def request(self) -> RollRequest:
        return self.roll.request


class AllowedResult(NamedTuple):
    """A result that the referee may let a hit have."""

    outcome: Outcome
    leaves: str  # the state that it leaves the ship in
    choose: Reply


class GraveResult(NamedTuple):
    """The question of whether a grave result stands. It is for the referee's eyes alone."""

    ship: Ship
    cause: str
    aim: Aim
    rolls: tuple[Roll, ...]  # that decided it; the first is the one that can be rerolled
    rulings: tuple[AllowedResult, ...]  # the result as rolled, then each that it can be lowered to
    reroll: Reply


Question = RollQuestion | PointOffer | GraveResult
