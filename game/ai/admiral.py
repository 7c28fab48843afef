"""The admiral: it weighs its moves against the enemy's likely ones.

Where orders are together it has both sides answer each other a few times over, and takes the mix of plots that the
enemy tried as its forecast. It adds hunches about the enemy's habits, and trusts each of them by lot. Another lot
decides whether it supposes that it has been read. So its plot varies, but is always the best answer to something.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from game.ai.appraisal import Appraiser, Worths
from game.ai.choices import PathGrid
from game.ai.errands import Urges
from game.ai.exchange import Guesses, PlotMix, evenly
from game.ai.replies import Replies
from game.ai.situation import Situation, Temperament, closing_plot, creeping_plot, plain_plots, settle
from game.battle.snapshot import Phase
from game.tactics.poses import Reals

TEMPERAMENT = Temperament(
    PathGrid(capital=(5, 3), starfighter=(9, 4)),
    PathGrid(capital=(5, 3), starfighter=(9, 4)),
    caution=1.0,
    urges=Urges(0.2, 1.0),
    foresight=True,
)
# How often each side answers the other, and how many plots it draws each time.
_ANSWERS = 4
_DRAWS = 6
# This share of the forecast goes by lot to other ways in which the enemy may think.
_HUNCHES = 0.52
# On average it goes in these proportions: it holds its course or closes; it creeps round toward us; it expects us to
# fly plainly; it sees through us.
_HABITS = (0.35, 1.1, 1.2, 0.7)
# At most so many times, by lot, it supposes that its plot has been read and thinks again.
_SECOND_THOUGHTS = 2
# The share of the forecast that then goes to the enemy's best answer.
_READ = 0.3
# How loosely plots are drawn, as a share of the gap between a ship's best move and a middling one.
_LOOSENESS = 0.15

_ALL = slice(None)


def choose(situation: Situation, rng: np.random.Generator) -> Guesses:
    """The admiral's moves for the ships of a situation."""
    if situation.stakes.snapshot.turn.phase is not Phase.PLOT:
        return settle(*judgement(situation, rng), situation.ours)
    ours, theirs = forecast(situation, rng)
    plot = _best_plot(situation.us, ours, theirs)
    for _ in range(rng.integers(_SECOND_THOUGHTS + 1)):
        theirs = theirs.or_else(_READ, evenly(_answer(situation.them, plot.some(1))))
        plot = _best_plot(situation.us, ours, theirs)
    return plot


def _best_plot(us: Appraiser, likely: Guesses, theirs: PlotMix) -> Guesses:
    """The best answer to a forecast, settled from our likely plots and, if ships could combine, from a charge too.

    A volley that takes a whole group is worth nothing to the first ship to join it, so one start may never find it.
    """
    worths_of = partial(_against, us, theirs)
    guesses = len(theirs.chances)
    plot = settle(likely.some(guesses), worths_of, us.ours)
    if not us.exchange.ours.firepower.mates.any():
        return plot

    def worth(each: Guesses) -> float:
        ships = np.arange(len(each.path))
        return float(worths_of(_ALL, each).points[each.stance[:, 0], ships, each.path[:, 0]].sum())

    charge = closing_plot(us.exchange, us.ours).some(guesses)
    return max(plot, settle(charge, worths_of, us.ours), key=worth)


def judgement(situation: Situation, rng: np.random.Generator) -> tuple[Guesses, Callable[[slice, Guesses], Worths]]:
    """First guesses at our own plot, and a function for what one ship's moves are worth with the others as guessed."""
    us = situation.us
    if situation.stakes.snapshot.turn.phase is Phase.PLOT:
        ours, theirs = forecast(situation, rng)
        return ours, partial(_against, us, theirs)
    return plain_plots(us.exchange, situation.ours, _DRAWS), Replies(situation).worths


def _against(us: Appraiser, theirs: PlotMix, ships: slice, ours: Guesses) -> Worths:
    return us.worths(ships, ours, theirs)


def forecast(situation: Situation, rng: np.random.Generator) -> tuple[Guesses, PlotMix]:
    """Likely plots of our side and of the enemy's, found by having each answer all that the other has tried."""
    us, them = situation.us, situation.them
    ours = [plain_plots(us.exchange, situation.ours, _DRAWS)]
    theirs = [plain_plots(them.exchange, situation.theirs, _DRAWS)]
    our_sum: Reals | float = 0.0
    their_sum: Reals | float = 0.0
    for answer in range(1, _ANSWERS + 1):
        # Later answers weigh more, since the first are to plots that nobody would make.
        their_worths = them.worths(_ALL, theirs[-1], evenly(ours[-1]))
        our_worths = us.worths(_ALL, ours[-1], evenly(theirs[-1]))
        their_sum = their_sum + answer * their_worths.points
        our_sum = our_sum + answer * our_worths.points
        theirs.append(drawn(Worths(their_sum, their_worths.arc), _DRAWS, rng))
        ours.append(drawn(Worths(our_sum, our_worths.arc), _DRAWS, rng))
    our_likely = ours[-1].joined(*reversed(ours[1:-1]))
    habits = [
        theirs[0].some(2),
        creeping_plot(them.exchange, situation.theirs),
        _answer(them, plain_plots(us.exchange, situation.ours)),
    ]
    # What we would plot against all of that is what an enemy who sees through us answers.
    so_far = theirs[-1].joined(*(habit.some(2) for habit in habits))
    habits.append(_answer(them, _answer(us, so_far)))
    shares = [share * evenly(habit).chances for habit, share in zip(habits, rng.dirichlet(_HABITS), strict=True)]
    hunches = PlotMix(habits[0].joined(*habits[1:]), np.concatenate(shares))
    likely = evenly(theirs[1].joined(*theirs[2:])).or_else(_HUNCHES, hunches)
    return our_likely.some(len(likely.chances)), likely


def _answer(side: Appraiser, other_sides: Guesses) -> Guesses:
    """A side's best plot against these guesses at the other's, as one guess."""
    start = plain_plots(side.exchange, side.ours, other_sides.path.shape[1])
    return settle(start, partial(_against, side, evenly(other_sides)), side.ours).some(1)


def drawn(worths: Worths, count: int, rng: np.random.Generator) -> Guesses:
    """So many plots, in which each ship's move is the likelier the more it is worth."""
    stances, ships, paths = worths.points.shape
    points = worths.points.transpose(1, 0, 2).reshape(ships, stances * paths)
    allowed = np.isfinite(points).sum(axis=1)
    ranked = -np.sort(-points, axis=1)
    middling = ranked[np.arange(ships), allowed // 3]
    gap = ranked[:, 0] - middling
    lots = rng.gumbel(size=(ships, count, stances * paths)) * (_LOOSENESS * gap)[:, None, None]
    stance, path = np.divmod((points[:, None] + lots).argmax(axis=2), paths)
    return Guesses(path, stance, worths.arc[stance, np.arange(ships)[:, None], path])
