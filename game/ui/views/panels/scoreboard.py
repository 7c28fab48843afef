"""How the battle stands: who is ahead, the rounds left, each objective's progress, and who holds the ground."""

from typing import NamedTuple

from game.battle.score import ground_in_play, score
from game.battle.snapshot import BOTH_SIDES, Snapshot
from game.battle.value import fleet_losses
from game.battle.victory import lead_to_win, needs_its_objective
from game.content.specs import Goal
from game.explain import words
from game.explain.progress import progress, rounds_left, score_caveat, who_is_ahead
from game.explain.score_words import score_sum
from game.explain.victory_words import how_to_win
from game.rules.scoring import FLEET_STAKE, HOLDING_ODDS, Ground
from game.ui.kit import theme
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.widgets import Canvas, Column, Divider, Icon, Label, Row, Size, Widget
from game.ui.views.standing_words import HIDDEN_STATE, ground_state, hides_a_side

_MOST_GROUNDS = 4
_PLAIN = theme.SMALL.tint(theme.TEXT)
_PADDING = 10
_INDENT = 18  # of words that follow an emblem


class _Standing(NamedTuple):
    """The figure that a side is judged by."""

    value: float
    shown: str
    tip: str  # where it came from


def _standing(snapshot: Snapshot, side: int) -> _Standing:
    name = snapshot.map.sides[side].name
    if snapshot.rules.running_score:
        points = score(snapshot, side)
        return _Standing(points, str(points), f"{name}: {points}, from {score_sum(snapshot, side)}.")
    if hides_a_side(snapshot):
        ships = len(snapshot.fleet(side))
        return _Standing(ships, str(ships), f"{name}: {words.count(ships, 'ship')} on the map.")
    kept = 1 - fleet_losses(snapshot, side)
    tip = f"{name}: {words.percent(kept)} of the fleet's value is left (rule 13.4)."
    return _Standing(kept, words.percent(kept, 0), tip)


def _total(side: int, standing: _Standing) -> Widget:
    parts = [Icon.side(side), Label(standing.shown, theme.TITLE.tint(theme.SIDE_COLOURS[side]))]
    return Row(*(reversed(parts) if side else parts), gap=6, tip=standing.tip, key=f"score {side}")


def _tug(share: float, tip: str) -> Widget:
    """A bar that grows from the middle toward the side that leads. A `share` of 1 or -1 reaches its end."""
    share = max(-1.0, min(1.0, share))

    def paint(painter: Painter, size: Size) -> None:
        middle = size[0] / 2
        top = size[1] / 2 - 4
        painter.box((0, top, size[0], 8), theme.RAISED, theme.HAIRLINE, radius=3)
        if share:
            end = middle * (1 - share)
            painter.box((min(middle, end), top, abs(end - middle), 8), theme.SIDE_COLOURS[0 if share > 0 else 1])
        painter.line((middle, top - 3), (middle, top + 11), theme.TEXT)

    return Canvas(paint, height=20, grow=1, version=share, tip=tip)


def _score(snapshot: Snapshot) -> list[Widget]:
    standings = [_standing(snapshot, side) for side in BOTH_SIDES]
    first, second = (standing.value for standing in standings)
    running = snapshot.rules.running_score
    needed = lead_to_win(snapshot, 0 if first >= second else 1)
    better = "higher score" if running else "smaller share of value lost"
    tip = f"The {better} wins after round {snapshot.map.rounds}, unless the battle is decided first."
    if any(needs_its_objective(snapshot, side) for side in BOTH_SIDES):
        tip += " But a side that is sent to capture or disable only draws by it (rule 16.4)."
    clock = rounds_left(snapshot)
    caveat = score_caveat(snapshot)
    ending = None
    if needed and snapshot.turn.round < snapshot.map.rounds:
        tip += f" A lead of {words.count(needed, 'point')} at this round's end could not be caught, and wins at once."
        if 2 * abs(first - second) >= needed:
            ending = Label(f"A lead of {needed} ends it this round", theme.NOTE, tip=tip)
    ahead = who_is_ahead(snapshot) if running or not hides_a_side(snapshot) else "Ships on the map"
    whole = needed or max(first, second, FLEET_STAKE if running else 1)
    tug = _tug((first - second) / whole, tip)
    return [
        Row(_total(0, standings[0]), tug, _total(1, standings[1]), gap=10),
        Row(Label(ahead, theme.STRONG, grow=1, elide=True), Label(clock, _PLAIN), gap=8, tip=tip, key="clock"),
        *([Label(caveat, theme.NOTE, tip=tip, elide=True)] if caveat else []),
        *([ending] if ending else []),
    ]


def _objective(snapshot: Snapshot, side: int) -> Widget | None:
    stands = progress(snapshot, side)
    objective = snapshot.map.sides[side].objective
    if stands is None or objective is None:
        return None
    lacking = stands.lacking
    needs_figures = objective.goal is Goal.CAPTURE or (objective.goal is Goal.DISABLE and objective.system)
    if lacking and needs_figures and hides_a_side(snapshot):
        lacking = words.capitalised(HIDDEN_STATE)
    tip = f"{snapshot.map.sides[side].name}: {how_to_win(snapshot.map, snapshot.rules, side)}"
    return Column(
        Row(
            Icon.side(side, 12),
            Label(stands.task, _PLAIN, grow=1, elide=True, tip=tip),
            Label(stands.tally, theme.SMALL.bold),
            gap=6,
        ),
        Row(Label(lacking, theme.NOTE, lines=2, grow=1, elide=True), padding=(_INDENT, 0, 0, 0)) if lacking else None,
        tip=tip,
        key=f"objective {side}",
    )


def _ground(snapshot: Snapshot, ground: Ground, width: float) -> Widget:
    """A piece of ground and who holds it: on one line if both fit in this width, and otherwise on two."""
    side, state = ground_state(snapshot, ground)
    name = ground.name or "Ground"
    tip = f"{name} scores {ground.points} at each round's end for the side that holds it: {state}."
    tip += f" Holding it takes {HOLDING_ODDS} times the enemy's stakes in it, moving and able to fire (rule 16.5)."
    colour = theme.MUTED if side is None else theme.SIDE_COLOURS[side]
    emblem = Icon("target", theme.MUTED, 12) if side is None else Icon.side(side, 12)
    worth = f"{name} +{ground.points}"
    title = Label(worth, _PLAIN, elide=True, tip=tip)
    fits = _INDENT + text_width(worth, _PLAIN) + _PADDING + text_width(state, theme.NOTE) <= width
    holder = Label(state, theme.NOTE.tint(colour), grow=1, align="right" if fits else "left", elide=True, tip=tip)
    if fits:
        return Row(emblem, title, holder, gap=6, tip=tip)
    return Column(Row(emblem, title, gap=6), Row(holder, padding=(_INDENT, 0, 0, 0)), tip=tip)


def scoreboard(snapshot: Snapshot, width: float) -> Widget:
    grounds = ground_in_play(snapshot.map, snapshot.rules)
    goals = [
        *filter(None, (_objective(snapshot, side) for side in BOTH_SIDES)),
        *(_ground(snapshot, ground, width - 2 * _PADDING) for ground in grounds[:_MOST_GROUNDS]),
    ]
    if len(grounds) > _MOST_GROUNDS:
        goals.append(Label(f"{len(grounds) - _MOST_GROUNDS} more grounds are on the map", theme.NOTE))
    return Column(
        *_score(snapshot),
        Column(Divider(), padding=(0, 3)) if goals else None,
        *goals,
        gap=1,
        width=width,
        padding=(_PADDING, 4, _PADDING, 7),
        fill=theme.PANEL,
        border=theme.HAIRLINE,
        radius=theme.RADIUS,
        key="scoreboard",
    )
