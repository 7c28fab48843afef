"""The captain: each ship takes the move that gives the most harm for the least taken, if the enemy flies plainly."""

import numpy as np

from game.ai.choices import PathGrid
from game.ai.errands import Urges
from game.ai.exchange import Guesses, evenly
from game.ai.situation import Situation, Temperament, plain_plots, settle

TEMPERAMENT = Temperament(PathGrid(capital=(5, 3), starfighter=(9, 4)), None, caution=0.8, urges=Urges(0.2, 0.6))


def choose(situation: Situation, _: np.random.Generator) -> Guesses:
    """The captain's moves for the ships of a situation. It draws no lots."""
    us = situation.us
    theirs = evenly(plain_plots(us.their_exchange, situation.theirs))
    ours = plain_plots(us.exchange, situation.ours)
    return settle(ours, lambda ships, others: us.worths(ships, others, theirs), situation.ours)
