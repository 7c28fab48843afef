"""A system is a processor that acts on one kind of intent."""

from typing import Generic

import esper

from game.battle.world import Intent, World


class System(esper.Processor, Generic[Intent]):
    """A processor that calls `act` for each pending intent of its kind."""

    intent: type[Intent]

    def process(self, world: World) -> None:
        if self.intent in world.kinds_pending:
            for intent in world.pending(self.intent):
                self.act(world, intent)

    def act(self, world: World, intent: Intent) -> None:
        raise NotImplementedError
