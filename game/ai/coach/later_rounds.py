"""What the admiral expects of a move after this round, in parts, so that advice can name the one that counts."""

from operator import itemgetter
from typing import NamedTuple

from game.ai import admiral
from game.ai.arrivals import danger_of_arrivals
from game.ai.errands import Errands
from game.ai.foresight import with_foresight
from game.ai.situation import Situation
from game.tactics.poses import Reals


class LaterRounds(NamedTuple):
    """Points for each path of one ship. They add up to the worth of its errand."""

    ground: Reals
    fire: Reals
    arrivals: Reals
    errand: Reals


def later_rounds(situation: Situation) -> list[LaterRounds]:
    """The parts for each of our ships, found by weighing its errand again with less and less in it."""
    stakes = situation.stakes
    ours = situation.ours
    theirs = situation.theirs
    exchange = situation.us.exchange
    urges = admiral.TEMPERAMENT.urges._replace(ground=0)
    errands = Errands(stakes, ours, theirs, exchange.ours.firepower, exchange.theirs.firepower, urges).each

    def foreseen(worths: list[Reals]) -> list[Reals]:
        groundless = [each._replace(worth=worth, ground_points=0) for each, worth in zip(errands, worths, strict=True)]
        return [each.worth for each in with_foresight(stakes, ours, theirs, exchange, groundless)]

    arrivals = [
        -danger_of_arrivals(stakes, ship, ours.poses.each(itemgetter(row))) for row, ship in enumerate(ours.ships)
    ]
    fire = foreseen([0 * each.worth for each in errands])
    with_arrivals = foreseen(arrivals)
    with_errand = foreseen([each.worth for each in errands])
    return [
        LaterRounds(
            ground=whole.worth - with_errand[row],
            fire=fire[row],
            arrivals=with_arrivals[row] - fire[row],
            errand=with_errand[row] - with_arrivals[row],
        )
        for row, whole in enumerate(situation.us.errands.each)
    ]
