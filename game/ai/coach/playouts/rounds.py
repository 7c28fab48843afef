"""Playing positions out to their ends."""

from collections.abc import Generator, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from game.ai.coach.playouts import ending, flight, winners
from game.ai.coach.playouts.armoury import PARTS, running_odds
from game.ai.coach.playouts.cast import Cast, cast_key
from game.ai.coach.playouts.fire import fire_all
from game.ai.coach.playouts.from_snapshots import state_of
from game.ai.coach.playouts.harm import Hits, suffer
from game.ai.coach.playouts.lots import Draw, Lots
from game.ai.coach.playouts.state import PlayoutState
from game.ai.coach.position import THROWS, BattlePosition
from game.battle.planning import meets_shields
from game.battle.snapshot import Snapshot
from game.rules.geometry import ARCS
from game.rules.plan import Plan
from game.tactics.dice_tables import Floats
from game.tactics.gauges import plan_results
from game.tactics.poses import Whole

# The playouts of a position: so many in a small battle, and fewer as the pairs of enemies grow.
_MOST_SAMPLES = 360
_LEAST_SAMPLES = 48
_PAIRS_IN_ALL = 6_300
# No more ships than this, counting every playout's, are in memory at once.
_SHIPS_AT_ONCE = 150_000
# A playout that has run so many rounds is judged as if they had run out.
_HORIZON = 16
# The model's doubt of itself: in each playout one side shoots better than its dice, by about so many pips.
FORM = 4.0


class Playouts(NamedTuple):
    """How each playout of a position ended."""

    won: Floats  # by the first side: 1, 0 or, for a draw, 0.5
    rounds: Floats  # that it lasted after this one


def samples_for(snapshot: Snapshot) -> int:
    """How many playouts a position of this battle gets. It is a multiple of THROWS."""
    first = sum(ship.side == 0 for ship in snapshot.ships)
    pairs = max(1, first * (len(snapshot.ships) - first))
    return max(_LEAST_SAMPLES, min(_MOST_SAMPLES, _PAIRS_IN_ALL // pairs)) // THROWS * THROWS


def play_out(positions: Sequence[BattlePosition]) -> Generator[float, None, list[Playouts]]:
    """Play each position to many ends, yielding the share of the work that is done.

    A position's playouts do not depend on what is played beside it.
    """
    by_cast: dict[Hashable, list[int]] = {}
    for place, position in enumerate(positions):
        by_cast.setdefault(cast_key(position.snapshots[0]), []).append(place)
    played: dict[int, Playouts] = {}
    for places in by_cast.values():
        places.sort(key=lambda place: _round_of(positions[place]))
        first = positions[places[0]].snapshots[0]
        cast = Cast(first)
        samples = samples_for(first)
        at_once = max(1, _SHIPS_AT_ONCE // (samples * len(first.ships)))
        for start in range(0, len(places), at_once):
            some = places[start : start + at_once]
            played.update(zip(some, _play(cast, [positions[place] for place in some], samples), strict=True))
            yield len(played) / len(positions)
    return [played[place] for place in range(len(positions))]


def _round_of(position: BattlePosition) -> int:
    return position.snapshots[0].turn.round


def _play(cast: Cast, positions: Sequence[BattlePosition], samples: int) -> list[Playouts]:
    """The playouts of positions that are in the order of their rounds. Each joins when its round comes."""
    won, rounds = np.zeros((2, len(positions) * samples), np.float32)
    begun = np.repeat([_round_of(position) for position in positions], samples)
    joining: dict[int, list[tuple[int, BattlePosition]]] = {}
    for place, position in enumerate(positions):
        joining.setdefault(_round_of(position), []).append((place, position))
    state: PlayoutState | None = None
    number = 0
    while joining or state:
        number = number + 1 if state else min(joining)
        if number in joining:
            fresh = _fresh(cast, joining.pop(number), samples)
            state = state.joined(fresh) if state else fresh
        assert state is not None
        _play_round(cast, state, samples, number)
        over, result = winners.results(cast, state, number)
        too_long = ~over & (number - begun[state.place] >= _HORIZON)
        if too_long.any():
            _, at_the_limit = winners.results(cast, state, cast.map.rounds)
            result = np.where(too_long, at_the_limit, result)
            over |= too_long
        won[state.place[over]] = result[over]
        rounds[state.place[over]] = number - begun[state.place[over]]
        state = state.picked(np.flatnonzero(~over))
        ending.begin_round(state)
    return list(map(Playouts, won.reshape(-1, samples), rounds.reshape(-1, samples)))


def _fresh(cast: Cast, positions: Sequence[tuple[int, BattlePosition]], samples: int) -> PlayoutState:
    """The playouts of some positions of one round, each after its place among all the positions."""
    sample = np.arange(samples)
    sizes = [len(position.snapshots) for _, position in positions]
    state = state_of(cast, [snapshot for _, position in positions for snapshot in position.snapshots])
    starts = np.cumsum([0, *sizes[:-1]])
    state = state.picked(np.concatenate([start + sample % size for start, size in zip(starts, sizes, strict=True)]))
    state.sample = np.tile(sample, len(positions))
    state.place = np.concatenate([place * samples + sample for place, _ in positions])
    lots = Lots(samples, _round_of(positions[0][1]), state.sample)
    for row, (_, position) in enumerate(positions):
        for volley, plan in enumerate(position.in_the_air):
            _land(cast, state, lots, plan, row * samples + sample, volley)
    return state


def _land(cast: Cast, state: PlayoutState, lots: Lots, plan: Plan, playouts: Whole, volley: int) -> None:
    """Throw the dice of a planned volley, by its exact odds."""
    shot = plan.shot
    kind = plan.defence.kind
    key = (-1, volley)
    result = (lots.uniform(playouts, Draw.RESULT, *key)[:, None] > running_odds(plan_results(plan))).sum(axis=1)
    battery = cast.ships[shot.target].ship_class.battery_named(shot.aim_battery) or 0
    aim = (np.full(len(playouts), each) for each in (PARTS.index(shot.aim), battery, ARCS.index(plan.struck_arc)))
    hits = Hits(playouts, np.full(len(playouts), shot.target), result, *aim)
    suffer(cast, state, lots, kind, hits, key, meets_shields(kind, cast.rules))


def _play_round(cast: Cast, state: PlayoutState, samples: int, number: int) -> None:
    lots = Lots(samples, number, state.sample)
    ending.bring_on(cast, state, number)
    if all(map(len, cast.sides)) and cast.groups:
        flight.roll_command(cast, state, lots)
        flight.steer(cast, state, lots)
        flight.finish_moves(cast, state, lots)
        # The present round's odds are known, so only later ones are in doubt.
        form = np.float32(FORM) * Lots(samples, 0, state.sample).normals(Draw.FORM, 1)[0] * state.flying
        fire_all(cast, state, lots, form)
    ending.end_round(cast, state, lots)
