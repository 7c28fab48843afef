"""A finished battle gone over: its chance of winning step by step, what moved it, and each side's mistakes."""

import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple, TypeVar

from game.ai.coach.blows import Casualty, blows_of
from game.ai.coach.chances import estimates, noise_between
from game.ai.coach.comparisons import Comparison, comparison_of
from game.ai.coach.judging import Lapse, lapses_in
from game.ai.coach.position import BattlePosition, flown, in_the_air
from game.battle.events import VolleyFired
from game.battle.history import Entry, standing
from game.battle.orders import Advance, EndTurn, Fire, Move, Plot, Refused
from game.battle.snapshot import BOTH_SIDES, Phase, Snapshot
from game.tactics.stakes import Stakes
from game.tactics.volleys import harm_of

Returned = TypeVar("Returned")

# The chance is found before and after so many volleys, the most surprising first. The rest are taken a run at a time.
_VOLLEYS_APART = 16
# An order that costs less of the chance than this is no mistake, however sure the figure is.
LEAST_COST = 0.02
# The same, for one of several orders that are mistakes only together.
_LEAST_OF_A_SUM = LEAST_COST / 4
# A cost is beyond the noise when it is more than so many of its standard errors.
_ERRORS_OF_NOISE = 2
# A volley of the loser's that fell short decides a battle only if it did this much more than the winner's best.
_A_MISS_MUST_OUTWEIGH = 2
# A volley that moves the chance by less than this cannot be told from the noise of the playouts.
_DECIDES = 0.05
# How much of the work is judging orders; the rest is playouts.
_JUDGING = 0.4


class SwingCause(Enum):
    """What moves the chance of winning."""

    DICE = auto()
    GUESS = auto()  # how the two sides' moves fell together
    FIRSTS_ERRORS = auto()
    SECONDS_ERRORS = auto()
    OTHER = auto()  # a referee, a concession or an agreed draw


ERRORS = (SwingCause.FIRSTS_ERRORS, SwingCause.SECONDS_ERRORS)  # by side


class DebriefStep(NamedTuple):
    """The battle after one thing, or one run of things, has happened."""

    places: range  # in the history
    round: int
    time: float  # in rounds: 1.5 is half way through the first
    chance: float  # the first side's
    swing: dict[SwingCause, float]  # the change since the step before, in parts that add up to it
    blows: tuple[Casualty, ...] = ()


class Mistake(NamedTuple):
    """An order that the playouts show to have cost its side."""

    place: int  # in the history
    side: int
    cost: float  # to its side's chance
    noise: float  # the standard error of that
    comparison: Comparison


class Decider(NamedTuple):
    """The volley whose dice did most for the winner's chance."""

    place: int  # in the history
    before: float  # the first side's chance, once it was ordered
    after: float


class Debrief(NamedTuple):
    """All that the coach makes of a finished battle."""

    steps: list[DebriefStep]  # the first is the opening
    mistakes: list[Mistake]  # the costliest first
    decider: Decider | None

    def total(self, cause: SwingCause) -> float:
        """How far a cause moved the first side's chance, over the whole battle."""
        return sum(step.swing.get(cause, 0.0) for step in self.steps)


class _Mark(NamedTuple):
    """A moment at which the chance is found."""

    place: int  # of the last entry before it
    round: int
    position: BattlePosition
    cause: SwingCause  # of the change since the mark before, but for errors
    lone_volley: bool = False


class _Priced(NamedTuple):
    """A lapse, with what the playouts say that it cost."""

    place: int
    side: int
    lapse: Lapse
    cost: float
    noise: float


def side_of(entry: Entry) -> int | None:
    """The side whose order this is, if it is one that can be judged."""
    if isinstance(entry.order, Plot):
        return entry.order.side
    acting = entry.before.acting
    return acting.side if acting and isinstance(entry.order, Move | Fire | EndTurn) else None


def debrief(start: Snapshot, history: Sequence[Entry], blind: int | None = None) -> Generator[float, None, Debrief]:
    """Go over a finished battle, yielding the share of the work that is done.

    A `blind` side could not see the enemy's figures, so it is not judged.
    """
    places = standing(history)
    lapses: list[tuple[int, int, Lapse]] = []
    for done, place in enumerate(places, 1):
        entry = history[place]
        if (side := side_of(entry)) is not None and side != blind:
            with suppress(Refused):  # it was given under rules that have since been tuned
                lapses += [(place, side, lapse) for lapse in lapses_in(entry.before, side, entry.order)]
            yield _JUDGING * done / len(places)

    doubted = {place for place, _, _ in lapses}
    marks = [_Mark(-1, start.turn.round, BattlePosition((start,)), SwingCause.OTHER), *_marks(history, places, doubted)]
    positions = [mark.position for mark in marks]
    for _, _, lapse in lapses:
        positions += [lapse.given_position, lapse.better_position]
    found = yield from _after_judging(estimates(positions))
    chances = [estimate.chance for estimate in found[: len(marks)]]
    pairs = found[len(marks) :]

    priced = []
    for (place, side, lapse), given, better in zip(lapses, pairs[::2], pairs[1::2], strict=True):
        # No order costs more than the chance that the chart gives its side just before it.
        had = found[sum(mark.place < place for mark in marks) - 1].of(side)
        cost = min(had, better.of(side) - given.of(side))
        priced.append(_Priced(place, side, lapse, cost, noise_between(better, given)))
    mistakes = [_mistake(history[each.place], each) for each in _borne_out(history, priced)]
    # Of two remedies for one order, the one that gains more is kept.
    by_place = {each.place: each for each in sorted(mistakes, key=lambda mistake: mistake.cost)}
    costliest = sorted(by_place.values(), key=lambda mistake: -mistake.cost)
    steps = list(_steps(history, places, marks, chances, costliest))
    return Debrief(steps, costliest, _decider(history, marks, steps))


def _after_judging(work: Generator[float, None, Returned]) -> Generator[float, None, Returned]:
    """The same work, with its progress counted as the part that follows the judging."""
    while True:
        try:
            yield _JUDGING + (1 - _JUDGING) * next(work)
        except StopIteration as stop:
            result: Returned = stop.value
            return result


def _is_beyond_the_noise(lapses: Sequence[_Priced]) -> bool:
    cost = sum(each.cost for each in lapses)
    return cost >= LEAST_COST and cost > _ERRORS_OF_NOISE * math.hypot(*(each.noise for each in lapses))


def _borne_out(history: Sequence[Entry], priced: Sequence[_Priced]) -> list[_Priced]:
    """The lapses that are mistakes. Turns ended with guns unfired may each cost little, so they are also summed."""
    mistakes = [each for each in priced if _is_beyond_the_noise([each])]
    for side in BOTH_SIDES:
        unfired = [each for each in priced if each.side == side and history[each.place].order == EndTurn()]
        if _is_beyond_the_noise(unfired):
            mistakes += [each for each in unfired if each.cost >= _LEAST_OF_A_SUM]
    return mistakes


def _mistake(entry: Entry, priced: _Priced) -> Mistake:
    comparison = comparison_of(entry.before, entry.order, priced.lapse)
    return Mistake(priced.place, priced.side, priced.cost, priced.noise, comparison)


def _surprise(entry: Entry) -> float:
    """How far a volley did more or less than its odds promised, in points. It needs no playouts."""
    volleys = [event.plan for event in entry.events if isinstance(event, VolleyFired)]
    before = Stakes(entry.before)
    after = Stakes(entry.after)
    target = volleys[0].shot.target
    was = before.target(entry.before.ships[target])
    struck = entry.after.ships[target]
    done = after.target(struck).loss - was.loss if struck.present else was.left
    return abs(done * before.points[target] - sum(harm_of(before, plan) for plan in volleys))


def _marks(history: Sequence[Entry], places: Sequence[int], doubted: set[int]) -> Iterator[_Mark]:
    """The moments at which the chance is found. `doubted` are the places of the orders that may be mistakes."""
    volleys = [place for place in places if isinstance(history[place].order, Fire)]
    apart = set(sorted(volleys, key=lambda place: -_surprise(history[place]))[:_VOLLEYS_APART])
    for place, following in zip(places, [*places[1:], None], strict=False):
        entry = history[place]
        number = entry.before.turn.round
        phase = entry.before.turn.phase
        after = BattlePosition((entry.after,))
        if (
            following is not None
            and following in apart - doubted
            and isinstance(volley := history[following].order, Fire)
        ):
            # The chance just before a sound volley is that of its own exact odds, and not of the playouts' choice.
            after = in_the_air(entry.after, volley)
        if isinstance(entry.order, Advance) and phase in (Phase.PLOT, Phase.MOVE):
            yield _Mark(place - 1, number, flown([entry.before]), SwingCause.GUESS)
        if not isinstance(entry.order, Advance | Fire | EndTurn | Move | Plot):
            yield _Mark(place - 1, number, BattlePosition((entry.before,)), SwingCause.DICE)
            yield _Mark(place, number, after, SwingCause.OTHER)
        elif place in apart or following in apart or following is None or _begins_a_round(entry):
            yield _Mark(place, number, after, SwingCause.DICE, lone_volley=place in apart)


def _begins_a_round(entry: Entry) -> bool:
    """Whether an entry ends one round or, where groups move in turn, rolls Command for the next."""
    return isinstance(entry.order, Advance) and entry.after.turn.phase in (Phase.COMMAND, Phase.MOVE)


def _steps(
    history: Sequence[Entry],
    places: Sequence[int],
    marks: Sequence[_Mark],
    chances: Sequence[float],
    mistakes: Sequence[Mistake],
) -> Iterator[DebriefStep]:
    """A step for each mark, with the change of chance since the last shared out among its causes."""
    yield DebriefStep(range(0), marks[0].round, marks[0].round, chances[0], {})
    for number, in_round in groupby(range(1, len(marks)), lambda index: marks[index].round):
        indexes = list(in_round)
        for count, index in enumerate(indexes, 1):
            since = range(marks[index - 1].place + 1, marks[index].place + 1)
            swing = {}
            for side in BOTH_SIDES:
                if cost := sum(each.cost for each in mistakes if each.place in since and each.side == side):
                    swing[ERRORS[side]] = cost if side else -cost
            swing[marks[index].cause] = chances[index] - chances[index - 1] - sum(swing.values())
            blows = tuple(blow for place in places if place in since for blow in blows_of(history[place]))
            yield DebriefStep(since, number, number + count / len(indexes), chances[index], swing, blows)


def _decider(history: Sequence[Entry], marks: Sequence[_Mark], steps: Sequence[DebriefStep]) -> Decider | None:
    """The volley that decided the battle, if one did. In a draw it is the one that moved the chance most."""
    toward = steps[-1].chance - 0.5
    lone = [(mark.place, step) for mark, step in zip(marks, steps, strict=True) if mark.lone_volley]
    volleys = [
        Decider(place, min(1.0, max(0.0, step.chance - step.swing[SwingCause.DICE])), step.chance)
        for place, step in lone
    ]

    def effect(volley: Decider) -> float:
        change = volley.after - volley.before
        fell_short = (change < 0) == (side_of(history[volley.place]) == 0)
        for_the_winner = change * toward if toward else abs(change)
        return for_the_winner / _A_MISS_MUST_OUTWEIGH if fell_short else for_the_winner

    telling = [volley for volley in volleys if effect(volley) > 0 and abs(volley.after - volley.before) >= _DECIDES]
    return max(telling, key=effect, default=None)
