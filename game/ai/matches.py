"""Battles played by the computer on both sides."""

from collections.abc import Sequence

from game.ai.players import decide, whim_of
from game.ai.surrender import accepts_draw
from game.battle.battle import Battle
from game.battle.orders import AgreeDraw, Fire
from game.battle.score import ground_in_play
from game.battle.snapshot import BOTH_SIDES, Snapshot
from game.content.specs import MapSpec
from game.rules.geometry import distance

# After so many rounds with no volley, a fight whose ships have met is taken to have died out.
_QUIET_ROUNDS = 6


def play_rounds(battle: Battle, players: Sequence[str], rounds: int) -> None:
    """Play on until so many more rounds have ended, or the battle has. `players` is a level for each side."""
    whim = whim_of(battle.seed)
    stop = battle.snapshot.turn.round + rounds
    while not (snapshot := battle.snapshot).turn.result and snapshot.turn.round < stop:
        group = snapshot.acting
        if group is None and _has_died_out(battle):
            battle.do(AgreeDraw())
        else:
            level = players[group.side if group else 0]
            battle.do(decide(level, snapshot, may_concede=True, whim=whim))


def _has_died_out(battle: Battle) -> bool:
    """Whether the firing stopped long ago or never began, with nothing else to play for and neither side ahead."""
    snapshot = battle.snapshot
    if ground_in_play(snapshot.map, snapshot.rules) or any(side.objective for side in snapshot.map.sides):
        return False
    last_volley = next((entry for entry in reversed(battle.history) if isinstance(entry.order, Fire)), None)
    quiet_since = last_volley or next((entry for entry in battle.history if _in_contact(entry.before)), None)
    if quiet_since is None or snapshot.turn.round - quiet_since.before.turn.round <= _QUIET_ROUNDS:
        return False
    return not any(ship.awaited for ship in snapshot.ships) and all(accepts_draw(snapshot, side) for side in BOTH_SIDES)


def _in_contact(snapshot: Snapshot) -> bool:
    """Whether any ship has an enemy within the short range of one of its batteries."""
    return any(
        distance(ship.position, enemy.position) <= battery.range.short
        for ship in snapshot.present
        for battery in ship.ship_class.batteries
        for enemy in snapshot.enemies(ship.side)
    )


def play(spec: MapSpec, players: Sequence[str], seed: int) -> Battle:
    """A whole battle. Its result is `battle.snapshot.turn.result`."""
    battle = Battle(spec, seed)
    play_rounds(battle, players, spec.rounds)
    return battle
