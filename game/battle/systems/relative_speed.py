"""Deriving each attacker's case of relative speed for a pending volley (section 5)."""

from game.battle.attack import speed_case
from game.battle.systems.base import System
from game.battle.systems.intents import AimedVolley, Volley
from game.battle.world import World


class RelativeSpeedSystem(System[Volley]):
    intent = Volley

    def act(self, world: World, volley: Volley) -> None:
        shot = volley.order.shot
        target = world.ships[shot.target]
        speeds = tuple(speed_case(world.ships[attacker], target, world.options) for attacker in shot.attackers)
        world.attach(shot.target, AimedVolley(volley.order, speeds))
