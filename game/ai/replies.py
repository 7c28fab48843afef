"""Weighing a move where groups move in turn, so that the enemies who move later see it and answer it."""

import math

import numpy as np

from game.ai.appraisal import Worths
from game.ai.exchange import Guesses, evenly
from game.ai.situation import Situation, plain_plots
from game.battle.ship import Ship
from game.tactics.firepower import FIRING_STANCES, behind_shields
from game.tactics.poses import Flags

# What an enemy is taken to count its own risk for, against the harm that it can do.
_ENEMYS_CAUTION = 0.3
# How far it is counted on to find its best reply.
_TRUST = 0.9
# How much more harm counts when it comes before the other ship has fired.
_FIRING_FIRST = 1.5
# How fast a ship's own fire falls off with the share of it that is lost before its turn.
_SILENCING = 3.5


class Replies:
    """The worth of one side's moves, given that each enemy who moves later makes its best reply."""

    def __init__(self, situation: Situation) -> None:
        self._us = situation.us
        self._snapshot = situation.stakes.snapshot
        theirs = situation.theirs
        self._holding = plain_plots(self._us.their_exchange, theirs, 1)
        self._places = np.array([self._place_in_order(enemy) for enemy in theirs.ships])
        # Guess n has every enemy on its path n: steady, and then evasive. One that may not be there holds its course.
        stance, _, path = np.indices((FIRING_STANCES, 1, theirs.allowed.shape[2])).reshape(3, 1, -1)
        allowed = theirs.allowed[stance, np.arange(len(theirs.ships))[:, None], path]
        self._every = Guesses(np.where(allowed, path, 0), np.where(allowed, stance, self._holding.stance), 0 * allowed)

    def _place_in_order(self, ship: Ship) -> int:
        """A ship's place in the order of fire. Moving goes the other way."""
        groups = self._snapshot.turn.groups
        return next((place for place, group in enumerate(groups) if ship.id in group.ships), len(groups))

    def worths(self, ships: slice, ours: Guesses) -> Worths:
        """The worth of each move of one ship."""
        us = self._us
        ours = Guesses(*(array[:, :1] for array in ours))
        (ship,) = us.ours.ships[ships]
        fire_first = self._places < self._place_in_order(ship)
        answering = fire_first & ~us.theirs.settled
        usual = us.worths(ships, ours, evenly(self._holding))
        if not answering.any():
            return usual
        answered = self._answered(ships, ours, answering, fire_first)
        return Worths(_TRUST * answered.points + (1 - _TRUST) * usual.points, answered.arc)

    def _answered(self, ships: slice, ours: Guesses, answering: Flags, fire_first: Flags) -> Worths:
        """The worth of each move of one ship, if the enemies that are `answering` all find their best replies."""
        us = self._us
        exchange = self._us.exchange
        count = self._every.path.shape[1]
        every = Guesses(*(np.where(answering[:, None], *pair) for pair in zip(self._every, self._holding, strict=True)))
        # An enemy that answers turns its shields to this ship.
        facing = exchange.seen.their_arc[np.arange(len(answering))[:, None], every.path, ships.start, 0]
        every = every._replace(arc=np.where(answering[:, None], facing, every.arc))
        fire = exchange.fire(Guesses(*(np.tile(array, count) for array in ours)), every)
        incoming = exchange.incoming(ships, every)
        outgoing = exchange.outgoing(ships, every, fire)

        # As [arc ordered, stance, e, g, s, p].
        cover = exchange.ours.cover[ships.start][:, incoming.struck][:, None]
        taken = behind_shields(incoming.bare, incoming.shielded, cover)
        given = np.concatenate([outgoing, 0 * outgoing[:1]])[None]
        reply = (taken - _ENEMYS_CAUTION * given).argmax(axis=3)[:, :, :, None]
        taken, given = (np.take_along_axis(each, reply, 3)[:, :, :, 0] for each in (taken, given))

        # Each enemy shares its fire among our ships, but leans toward one that it can hurt.
        weights = np.where(fire_first, _FIRING_FIRST, 1)[:, None, None] / math.sqrt(len(us.ours.ships))
        all_taken = exchange.at_most_all(ships, (taken * weights).sum(axis=2))
        best_given = given.max(axis=2).mean(axis=0)[:FIRING_STANCES]
        # A ship fires only with what the enemies that come before it have left.
        lost_first = taken[:, :FIRING_STANCES, fire_first].sum(axis=2).min(axis=0)
        best_given = best_given * np.exp(-_SILENCING * lost_first / exchange.theirs.firepower.left[ships, None])
        return us.with_all_else(ships, ours, evenly(self._holding), best_given, all_taken, incoming.struck)
