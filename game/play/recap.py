"""A few lines on what has happened since a player last had the turn, made from the log as they may see it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.battle import events
from game.battle.components import Fate
from game.battle.history import Entry
from game.battle.orders import Fire
from game.battle.score import score
from game.battle.ship import Ship
from game.battle.snapshot import BOTH_SIDES, Phase, Snapshot, Turn
from game.battle.value import class_value
from game.explain import words
from game.explain.progress import prize_state
from game.explain.score_words import ground_name
from game.play.hidden_ships import is_hidden
from game.play.viewer import Logged
from game.rules.movement import Stance
from game.rules.targeting import SYSTEMS

_MOST_LINES = 4
_MOST_COURSES = 2  # that are spelled out in a line
# How much each kind of change weighs, as a share of the ship, in choosing which lines to show.
_GONE = 1.0
_CRIPPLED = 0.8
_A_LEVEL = 0.2
_SLIGHT = 0.03
_MOST_GROUPS = 2  # that are named in a line, where more are counted
_MOST_OTHERS = 3  # ships that are named as left untold


class RecapLine(NamedTuple):
    """One line of a recap. It is about `subject`, which is of `side`."""

    side: int | None
    subject: str
    text: str
    volley: Logged | None = None  # the last that bears on it


class Recap(NamedTuple):
    lines: list[RecapLine]
    scored: tuple[int, int]  # by each side meanwhile


def _changes(before: Ship, after: Ship) -> list[tuple[float, str]]:
    """What has befallen a ship, each with its weight."""
    if before.present and not after.present:
        return [(_GONE, words.FATES[after.presence.fate])]
    if not (before.present and after.present):
        return []
    found = []
    if after.damage.countdown and not before.damage.countdown:
        found.append((_GONE, f"breaks up in {after.damage.countdown}"))
    if after.crippled and prize_state(after) != prize_state(before):
        found.append((_CRIPPLED, prize_state(after)))
    if (level := after.damage.condition) > before.damage.condition:
        found.append((_A_LEVEL * level, words.CONDITIONS[level]))
    for aim in SYSTEMS:
        if (level := after.damage.level(aim)) > before.damage.level(aim):
            found.append((_A_LEVEL * level / 2, f"{words.AIMS[aim].lower()} {level}"))
    if after.guns_out > before.guns_out:
        found.append((_SLIGHT, f"{words.count(after.guns_out - before.guns_out, 'gun')} out"))
    if after.frozen and not before.frozen:
        found.append((2 * _A_LEVEL, "frozen"))
    elif after.ionized > before.ionized:
        found.append((_SLIGHT, "ionized"))
    if after.held and not before.held:
        found.append((_A_LEVEL, "held"))
    lost = before.shields.split.total - after.shields.split.total
    if lost > 0 and not is_hidden(after):
        found.append((_SLIGHT, f"shields {words.number(-lost)}"))
    return found


def _firer(entry: Entry, attackers: Sequence[int]) -> str:
    first = entry.before.ships[attackers[0]]
    return first.name if len(attackers) == 1 else first.identity.group or first.name


def _newcomers(before: Snapshot, after: Snapshot) -> list[tuple[float, RecapLine]]:
    """One line for the ships of each group that have launched or arrived, with its weight."""
    together: dict[tuple[int, str, str], list[Ship]] = {}
    for was, now in zip(before.ships, after.ships, strict=False):
        if now.present and not was.present:
            how = "launched" if was.presence.fate is Fate.ABOARD else "arrived"
            together.setdefault((now.side, now.identity.group or now.name, how), []).append(now)
    weighed = []
    for (side, group, how), ships in together.items():
        weight = _CRIPPLED * math.sqrt(sum(class_value(ship.ship_class) for ship in ships))
        if len(ships) > 1:
            weighed.append((weight, RecapLine(side, group, f"{how}, {len(ships)} ships")))
        else:
            weighed.append((weight, RecapLine(side, ships[0].name, how)))
    return weighed


def _fates(items: Sequence[Logged], before: Snapshot, after: Snapshot) -> tuple[list[RecapLine], int]:
    """A line for each ship that has changed, the gravest first, and how many orders to fire changed nothing."""
    telling: dict[int, list[tuple[Logged, str]]] = {}
    idle = 0
    last_of_each_order = {id(item.entry): item for item in items if isinstance(item.line.event, events.VolleyFired)}
    for item in last_of_each_order.values():
        if isinstance(order := item.entry.order, Fire):
            target = order.shot.target
            if _changes(item.entry.before.ships[target], item.entry.after.ships[target]):
                telling.setdefault(target, []).append((item, _firer(item.entry, order.shot.attackers)))
            else:
                idle += 1
    weighed = _newcomers(before, after)
    for was, now in zip(before.ships, after.ships, strict=False):
        if changes := _changes(was, now):
            volleys = telling.get(now.id, [])
            firers = words.listed(dict.fromkeys(name for _, name in volleys))
            text = ", ".join(change for _, change in changes) + (f" (fire from {firers})" if firers else "")
            weight = sum(share for share, _ in changes) * math.sqrt(class_value(now.ship_class))
            weighed.append((weight, RecapLine(now.side, now.name, text, volleys[-1][0] if volleys else None)))
    return [news for _, news in sorted(weighed, key=lambda pair: -pair[0])], idle


def _ground(items: Sequence[Logged], after: Snapshot) -> list[RecapLine]:
    """One line on the ground that has scored, if any has."""
    held: dict[int, Counter[str]] = {}
    for _, line in items:
        if isinstance(line.event, events.GroundScored) and line.event.side is not None:
            held.setdefault(line.event.side, Counter())[ground_name(line.event.ground)] += line.event.ground.points
    names = [side.name for side in after.map.sides]
    if len(held) == len(BOTH_SIDES):
        scored = words.listed(f"{held[side].total()} for {names[side]}" for side in BOTH_SIDES)
        return [RecapLine(None, "Ground", f"scored {scored}")]
    return [RecapLine(side, names[side], f"held {words.listed(won)}, for {won.total()}") for side, won in held.items()]


def _course(move: events.ShipMoved) -> str:
    stance = "" if move.stance is Stance.STEADY else f", {words.STANCES[move.stance].lower()}"
    return f"{words.turn_name(move.turn)} at speed {move.speed}{stance}"


def _some_of(ships: Sequence[int], groups: Mapping[int, str], after: Snapshot) -> str:
    """Some of the ships in `groups`, by name or else by number. A group is named only if all of it is meant."""
    divided = {group for ship, group in groups.items() if ship not in ships}
    names = dict.fromkeys(after.ships[ship].name if groups[ship] in divided else groups[ship] for ship in ships)
    return words.listed(names) if len(names) <= _MOST_GROUPS else words.count(len(ships), "ship")


def _flight(items: Sequence[Logged], after: Snapshot, side: int) -> list[RecapLine]:
    """How one side's ships have flown."""
    own_events = (line.event for _, line in items if line.side == side)
    moves = {event.ship: event for event in own_events if isinstance(event, events.ShipMoved)}
    if not moves:
        return []
    name = after.map.sides[side].name
    moves = {ship: move for ship, move in moves.items() if move.speed or move.turn}
    if not moves:
        return [RecapLine(side, name, "lay still")]
    groups = {ship: after.ships[ship].identity.group or after.ships[ship].name for ship in moves}
    names = list(dict.fromkeys(groups.values()))
    courses = list(dict.fromkeys(f"{groups[ship]} {_course(move)}" for ship, move in moves.items()))
    if len(courses) > len(names):
        courses = [f"{after.ships[ship].name} {_course(move)}" for ship, move in moves.items()]
    if len(courses) <= _MOST_COURSES:
        return [RecapLine(side, name, f"flew {'; '.join(courses)}")]
    parts = [f"moved {_some_of(list(moves), groups, after)}"]
    for stance in (Stance.FULL_EVASIVE, Stance.EVASIVE):
        if evaders := [ship for ship, move in moves.items() if move.stance is stance]:
            parts.append(f"{words.STANCES[stance].lower()}: {_some_of(evaders, groups, after)}")
    return [RecapLine(side, name, "; ".join(parts))]


def recap(items: Sequence[Logged], side: int, most: int) -> Recap | None:
    """At `most` lines for one side on a stretch of the log. None if the other side did nothing in it."""
    deeds = (events.VolleyFired, events.ShipMoved)
    if not any(line.side == 1 - side and isinstance(line.event, deeds) for _, line in items):
        return None
    before, after = items[0].entry.before, items[-1].entry.after
    fates, idle = _fates(items, before, after)
    ground = _ground(items, after)
    room = most - len(ground)
    untold = []
    needed = len(fates) + 1 if idle else len(fates)
    if needed > room:
        rest = fates[room - 1 :]
        fates = fates[: room - 1]
        others = words.listed(news.subject for news in rest) if len(rest) <= _MOST_OTHERS else f"{len(rest)} more ships"
        untold.append(f"The log also tells of {others}.")
    if idle:
        untold.append(f"{words.count(idle, 'volley')} left no mark.")
    last = [RecapLine(None, "", " ".join(untold))] if untold else []
    lines = [*fates, *ground, *last]
    flight = _flight(items, after, 1 - side) if len(lines) < most else []
    first, second = (score(after, each) - score(before, each) for each in BOTH_SIDES)
    return Recap([*flight, *lines], (first, second))


class Recaps:
    """Keeps each side's place in the log, and tells the side whose turn it is what has been added since."""

    def __init__(self) -> None:
        self._read: dict[int, int] = {}  # by side: how long the log was when it last had the turn
        self._side = 0
        self._round = 1
        self._since: int | None = None
        self._recap: Recap | None = None
        self._recap_is_of: Sequence[Logged] | None = None  # this log, at the length that is in `_read`

    def begin_turn(self, side: int, turn: Turn) -> None:
        self._side = side
        self._round = turn.round if turn.phase is Phase.FIRE else turn.round - 1
        self._since = self._read.get(side)
        self._recap_is_of = None

    def latest(self, log: Sequence[Logged]) -> Recap | None:
        """The recap for the side whose turn it is.

        At a side's first turn of a sitting it covers this round and, if the firing has not begun, the last one too.
        """
        # Hiding a side replaces the log.
        if self._recap_is_of is not log or self._read[self._side] != len(log):
            if self._since is None:
                items = [item for item in log if item.line.round >= self._round]
            else:
                items = list(log[self._since :])
            self._recap = recap(items, self._side, _MOST_LINES)
            self._recap_is_of = log
            self._read[self._side] = len(log)
        return self._recap
