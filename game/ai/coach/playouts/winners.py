"""Which playouts are over, and who has won them (13.3, 13.4, 16.4)."""

import numpy as np

from game.ai.coach.playouts.armoury import PARTS
from game.ai.coach.playouts.cast import Cast
from game.ai.coach.playouts.state import (
    AWAITED,
    CAPTURED,
    DESTROYED,
    ESCAPED,
    FLED,
    HULL,
    PRESENT,
    RESERVE,
    PlayoutState,
)
from game.battle.components import Fate
from game.battle.value import SHARE_LOST_BY_FATE
from game.battle.victory import TAKING_WHOLE
from game.content.specs import Goal, Objective
from game.tactics.dice_tables import Floats
from game.tactics.poses import Flags, Whole


def margins(cast: Cast, state: PlayoutState) -> Floats:
    """The first side's lead on points: by the running score, or else by the value that each side has lost (13.4)."""
    if cast.rules.running_score:
        return state.lead
    afloat = cast.reckoning.share_lost.take(state.levels[:, HULL])
    by_fate = np.zeros(RESERVE + 1)
    fates = {DESTROYED: Fate.DESTROYED, CAPTURED: Fate.CAPTURED, FLED: Fate.LEFT, ESCAPED: Fate.JUMPED}
    by_fate[list(fates)] = [SHARE_LOST_BY_FATE[fate] for fate in fates.values()]
    lost = np.where(state.present, afloat, by_fate.take(state.fate))
    return np.asarray(-(cast.sign * cast.stake * lost).sum(axis=0))


def _fulfilled(cast: Cast, state: PlayoutState, objective: Objective, ships: Whole) -> Flags:
    """`fulfils` for each of an objective's ships in every playout."""
    fate = state.fate[ships]
    if objective.goal is not Goal.DISABLE:
        wanted = {Goal.DESTROY: (DESTROYED, CAPTURED), Goal.CAPTURE: (CAPTURED,), Goal.ESCAPE: (ESCAPED,)}
        return np.isin(fate, wanted.get(objective.goal, (PRESENT, AWAITED)))
    if objective.system:
        disabled = state.levels[ships, PARTS.index(objective.system)] >= objective.level
    else:
        places = [cast.ships[ship].ship_class.battery_named(objective.battery) or 0 for ship in ships]
        disabled = state.guns_out[ships, places] >= objective.guns
    return np.asarray(disabled & np.isin(fate, (PRESENT, CAPTURED)))


def _objectives(cast: Cast, state: PlayoutState, in_play: Flags, at_limit: bool) -> tuple[Flags, Flags, Flags]:
    """Whether each side's objective is met, is spoiled, and could still be met, each as [side, playout]."""
    met, spoiled, live = np.zeros((3, 2, len(state)), bool)
    for side, (objective, ships) in enumerate(zip(cast.objectives, cast.named, strict=True)):
        if objective is None:
            continue
        done = _fulfilled(cast, state, objective, ships)
        if objective.goal is Goal.SURVIVE:
            live[side] = done.any(axis=0)
            met[side] = live[side] & at_limit
        else:
            live[side] = (done | in_play[ships]).all(axis=0)
            met[side] = done.all(axis=0)
        if objective.goal in TAKING_WHOLE:
            spoiled[side] = (state.fate[ships] == DESTROYED).any(axis=0)
    return met, spoiled, live


def results(cast: Cast, state: PlayoutState, round_number: int) -> tuple[Flags, Floats]:
    """Which playouts are over, and how: 1 where the first side has won, 0 where the second has, and 0.5 for a draw."""
    rounds_left = max(0, cast.map.rounds - round_number)
    in_play = state.present | (state.fate == AWAITED)
    met, spoiled, live = _objectives(cast, state, in_play, at_limit=not rounds_left)
    left = np.array([in_play[ships].any(axis=0) for ships in cast.sides])
    margin = np.round(margins(cast, state))
    goals = [objective.goal if objective else None for objective in cast.objectives]
    # A side that alone was sent to take a ship whole, and still could, cannot win on the score (16.4).
    sent = live & np.array([[cast.rules.running_score and goal in TAKING_WHOLE] for goal in goals])
    margin[np.where(margin > 0, sent[0] & ~sent[1], sent[1] & ~sent[0])] = 0
    out_of_reach = rounds_left * sum(ground.points for ground in cast.grounds) + cast.rules.comeback
    on_points = (not rounds_left) | (cast.rules.running_score & ~live.any(axis=0) & (np.abs(margin) > out_of_reach))
    # The ways to end, in the order of the rules, and for each 1 if the first side wins by it and -1 if the second does.
    endings = [met.any(axis=0), spoiled[0] != spoiled[1], ~left.all(axis=0), on_points]
    ahead = [met[0] * 1.0 - met[1], spoiled[1] * 1.0 - spoiled[0], left[0] * 1.0 - left[1], np.sign(margin)]
    return np.logical_or.reduce(endings), (1 + np.select(endings, ahead)).astype(np.float32) / 2
