"""Initiative, whose turn it is, and the end of the battle (section 3, 13.4)."""

from itertools import groupby

import esper

from game.battle.components import Fate, Helm, Presence
from game.battle.events import BattleEnded, CommandRolled, PhaseBegan, TieTossed
from game.battle.orders import AgreeDraw, Concede, EndTurn
from game.battle.skills import command_terms
from game.battle.snapshot import Ending, Group, Phase, Result, Turn, groups_on_map, whole_sides
from game.battle.systems.base import System
from game.battle.systems.intents import BeginRound, FinishMoves, FinishRound
from game.battle.victory import result_at_rounds_end, stalemate
from game.battle.world import World
from game.rules.modifiers import code_of
from game.rules.rolls import Purpose


def _begin(world: World, turn: Turn) -> None:
    world.put_turn(turn)
    world.emit(PhaseBegan(turn.round, turn.phase))


def _finish(world: World, result: Result) -> None:
    world.put_turn(world.turn._replace(queue=(), result=result))
    world.emit(BattleEnded(result))


class RoundSystem(System[BeginRound]):
    """Begins a round: with plotting where orders are together, or else with the Command rolls."""

    intent = BeginRound

    def act(self, world: World, _: BeginRound) -> None:
        if world.turn.round == 1 and (result := stalemate(world.snapshot)):
            _finish(world, result)
        elif world.rules.orders_together:
            sides = whole_sides(world.snapshot)
            _begin(world, Turn(world.turn.round, Phase.PLOT, sides, tuple(range(len(sides)))))
        else:
            groups = _by_initiative(world)
            _begin(world, Turn(world.turn.round, Phase.MOVE, groups, tuple(reversed(range(len(groups))))))


class FireOrderSystem(System[FinishMoves]):
    """Begins the Fire phase. Where orders were together, Command is rolled only now."""

    intent = FinishMoves

    def act(self, world: World, _: FinishMoves) -> None:
        groups = _by_initiative(world) if world.turn.phase is Phase.PLOT else world.turn.groups
        _begin(world, Turn(world.turn.round, Phase.FIRE, groups, tuple(range(len(groups)))))


def _by_initiative(world: World) -> tuple[Group, ...]:
    """Every group with its Command roll, the highest first (3.1)."""
    rolled = [_roll_command(world, group) for group in groups_on_map(world.snapshot.ships)]
    rolled.sort(key=lambda group: -group.roll)
    ties = [list(tied) for _, tied in groupby(rolled, lambda group: group.roll)]
    return tuple(group for tied in ties for group in _toss(world, tied))


def _roll_command(world: World, group: Group) -> Group:
    able = {ship_id: command_terms(world.ship(ship_id)) for ship_id in group.ships if not world.ship(ship_id).frozen}
    if not able:
        world.emit(CommandRolled(group.name, group.ships[0], None))
        return group
    best = max(able, key=lambda ship_id: code_of(able[ship_id]).mean)
    roll = world.roll(Purpose.COMMAND, best, able[best])
    world.emit(CommandRolled(group.name, best, roll))
    return group._replace(roll=roll.total)


def _toss(world: World, tied: list[Group]) -> list[Group]:
    """Groups with equal Command rolls, in an order that is drawn by lot."""
    order = []
    while len(tied) > 1:
        roll = world.pick(tied[0].ships[0], len(tied))
        order.append(tied.pop(roll.total - 1))
        world.emit(TieTossed(order[-1].name, roll))
    return order + tied


class VictorySystem(System[FinishRound]):
    """Ends the battle if it is decided, or else passes to the next round."""

    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        if result := result_at_rounds_end(world.snapshot):
            _finish(world, result)
        else:
            _begin(world, Turn(world.turn.round + 1))


class TurnSystem(esper.Processor):
    """Passes the turn on from any group that has nothing left to do. It runs last."""

    def process(self, world: World) -> None:
        turn = world.turn
        queue = turn.queue[1:] if EndTurn in world.kinds_pending else turn.queue
        if turn.phase is Phase.PLOT:
            queue = tuple(place for place in queue if _owes_an_order(world, turn.groups[place], turn.phase))
        while queue and not _owes_an_order(world, turn.groups[queue[0]], turn.phase):
            queue = queue[1:]
        if turn.phase is Phase.FIRE and not queue and not turn.result:
            _begin(world, turn._replace(phase=Phase.END, queue=()))
        elif queue != turn.queue:
            world.put_turn(turn._replace(queue=queue))


def _owes_an_order(world: World, group: Group, phase: Phase) -> bool:
    present = (ship_id for ship_id in group.ships if world.get(ship_id, Presence).fate is Fate.PRESENT)
    return any(phase is not Phase.MOVE or not world.get(ship_id, Helm).moved for ship_id in present)


class ConcessionSystem(System[Concede]):
    intent = Concede

    def act(self, world: World, order: Concede) -> None:
        _finish(world, Result(1 - order.side, Ending.CONCEDED))


class DrawSystem(System[AgreeDraw]):
    intent = AgreeDraw

    def act(self, world: World, _: AgreeDraw) -> None:
        _finish(world, Result(None, Ending.AGREED))
