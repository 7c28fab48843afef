"""Prizes, ground and harm: all that adds to a running score (16.4 to 16.6)."""

from game.battle.components import Fate, Toll
from game.battle.events import Cause, GroundScored, HarmScored
from game.battle.score import ground_in_play, stakes, stakes_in, strikes_to, toll_percent
from game.battle.snapshot import GroundScore
from game.battle.systems.base import System
from game.battle.systems.harm import remove
from game.battle.systems.intents import FinishRound, Harmed
from game.battle.world import World
from game.rules.scoring import holder


class PrizeSystem(System[FinishRound]):
    """A crippled ship strikes to an enemy nearby."""

    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        if not world.rules.strike_range:
            return
        # One snapshot serves them all, because ships strike at the same moment.
        snapshot = world.snapshot
        for ship in snapshot.present:
            if ship.crippled and strikes_to(snapshot, ship):
                remove(world, ship.id, Fate.CAPTURED, Cause.STRUCK)


class GroundSystem(System[FinishRound]):
    """Each piece of ground scores for the side that holds it."""

    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        for ground in ground_in_play(world.map, world.rules):
            in_it = stakes_in(world.snapshot, ground)
            side = holder(in_it)
            if side is not None:
                points = list(world.ground_score.points)
                points[side] += ground.points
                world.put_ground_score(GroundScore((points[0], points[1])))
            if any(in_it):
                world.emit(GroundScored(ground, in_it, side))


class HarmScoreSystem(System[Harmed]):
    """The enemy scores whenever a ship's harm is worse than it has yet been."""

    intent = Harmed

    def act(self, world: World, harmed: Harmed) -> None:
        if not world.rules.running_score:
            return
        snapshot = world.snapshot
        toll = world.get(harmed.ship, Toll)
        percent = toll_percent(snapshot, snapshot.ships[harmed.ship])
        if percent <= toll.percent:
            return
        stake = stakes(snapshot)[harmed.ship]
        points = stake * percent // 100 - stake * toll.percent // 100
        world.put(harmed.ship, Toll(percent, toll.points + points))
        if points:
            world.emit(HarmScored(harmed.ship, points, stake, toll.percent, percent))
