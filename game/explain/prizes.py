"""What a shot can score under a running score, and when it would cripple its target (16.4, 16.6)."""

from bisect import bisect_left
from operator import itemgetter
from typing import NamedTuple

from game.battle.components import Fate, Presence
from game.battle.score import may_strike, stakes, toll_percent
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.damage import ION_OUTCOMES, LEVEL_OF, Level, Outcome, compound
from game.rules.geometry import distance
from game.rules.odds import Odds, chance_of_damage
from game.rules.plan import Shot
from game.rules.targeting import Aim
from game.rules.weapons import GUN_INOPERABLE
from game.tactics.best_shots import WORTH_TAKING

# A smaller chance of making a hulk is left to the list of outcomes.
_WORTH_A_WARNING = 0.05


class Gain(NamedTuple):
    """What an outcome does at once. A hit on the hull then rolls for effect, which may add to it."""

    points: int
    cripples: bool
    spoils: bool = False  # it makes a hulk of a ship that could have been a prize


class Prospect(NamedTuple):
    """What a volley stands to gain."""

    points: int  # for its likeliest level of damage, or for silencing the guns that it names
    may_cripple: bool  # with a chance worth taking
    may_spoil: bool = False  # with a chance worth a warning


def _gain(snapshot: Snapshot, before: Ship, after: Ship) -> Gain:
    stake = stakes(snapshot)[before.id]
    percent = max(before.toll.percent, toll_percent(snapshot, after))
    cripples = after.present and after.crippled and not before.crippled and may_strike(snapshot, after)
    spoils = after.present and after.hulk and may_strike(snapshot, before)
    return Gain(stake * percent // 100 - stake * before.toll.percent // 100, cripples, spoils)


def gain_of(snapshot: Snapshot, target: Ship, aim: Aim, outcome: Outcome) -> Gain | None:
    """What an outcome of a shot at this aim would gain. None for one that is no level of damage."""
    if outcome not in LEVEL_OF or aim is Aim.WEAPONS:
        return None
    damage = target.damage.with_level(aim, compound(target.damage.level(aim), LEVEL_OF[outcome]))
    presence = Presence(Fate.DESTROYED) if damage.condition is Level.DESTROYED else target.presence
    return _gain(snapshot, target, target._replace(damage=damage, presence=presence))


def _with_guns_out(target: Ship, more: int, battery: str | None = None) -> Ship:
    """The ship with so many more of its working guns out of action: of one battery, or of any."""
    for place, (each, guns) in enumerate(target.batteries):
        if battery in (None, each.name):
            working = [gun for gun, points in enumerate(guns.damage) if points < GUN_INOPERABLE]
            lost = set(working[:more])
            damage = tuple(GUN_INOPERABLE if gun in lost else points for gun, points in enumerate(guns.damage))
            target = target._replace(arcs=target.with_guns(place, guns._replace(damage=damage)))
            more -= len(lost)
    return target


def _guns_to_cripple(snapshot: Snapshot, target: Ship) -> int | None:
    if target.crippled or not may_strike(snapshot, target):
        return None
    counts = range(1, target.working_guns + 1)
    fewest = bisect_left(counts, True, key=lambda more: _with_guns_out(target, more).crippled)
    return counts[fewest] if fewest < len(counts) else None


def _silencing(snapshot: Snapshot, shot: Shot) -> Gain:
    """What it gains to put out every gun that a shot names."""
    target = snapshot.ships[shot.target]
    return _gain(snapshot, target, _with_guns_out(target, shot.aim_guns, shot.aim_battery))


def _gains(snapshot: Snapshot, shot: Shot, odds: Odds) -> list[tuple[float, Gain]]:
    """The chance and the gain of each level of damage that a volley can do."""
    target = snapshot.ships[shot.target]
    return [(odds[each], gain) for each in odds if (gain := gain_of(snapshot, target, shot.aim, each))]


def chance_of_crippling(snapshot: Snapshot, shot: Shot, odds: Odds) -> float:
    """The chance that the hit on a system or the hull cripples the ship, before any roll for effect."""
    return sum(chance for chance, gain in _gains(snapshot, shot, odds) if gain.cripples)


def chance_of_spoiling(snapshot: Snapshot, shot: Shot, odds: Odds) -> float:
    """The chance that the hit makes a hulk of a ship that could have been a prize."""
    return sum(chance for chance, gain in _gains(snapshot, shot, odds) if gain.spoils)


def prospect_of(snapshot: Snapshot, shot: Shot, odds: Odds) -> Prospect:
    if shot.aim is Aim.WEAPONS:
        gain = _silencing(snapshot, shot)
        return Prospect(gain.points, gain.cripples and chance_of_damage(odds) >= WORTH_TAKING)
    _, likeliest = max(_gains(snapshot, shot, odds), key=itemgetter(0), default=(0, Gain(0, False)))
    cripples, spoils = chance_of_crippling(snapshot, shot, odds), chance_of_spoiling(snapshot, shot, odds)
    return Prospect(likeliest.points, cripples >= WORTH_TAKING, spoils >= _WORTH_A_WARNING)


def aim_sentence(snapshot: Snapshot, target: Ship, shot: Shot) -> str:
    """What an aim can score at each level, and the least level that cripples."""
    aim = shot.aim
    if aim is Aim.WEAPONS:
        more = _guns_to_cripple(snapshot, target)
        crippling = f" {words.count(more, 'more gun')} out would cripple it." if more else ""
        return f"Silencing {words.count(shot.aim_guns, 'gun')} scores {_silencing(snapshot, shot).points}.{crippling}"
    levels = [Outcome(str(level)) for level in Level if level]
    gains = {outcome: gain for outcome in levels if (gain := gain_of(snapshot, target, aim, outcome))}
    scores = ", ".join(f"{outcome} {gain.points}" for outcome, gain in gains.items())
    least = next((outcome for outcome, gain in gains.items() if gain.cripples), None)
    sentences = [f"It scores: {scores}."]
    if least:
        sentences.append(f"A {least} hit cripples the ship.")
    if spoiling := next((outcome for outcome, gain in gains.items() if gain.spoils), None):
        sentences.append(f"A {spoiling} hit makes it a hulk, which never strikes.")
    return " ".join(sentences)


def _captor_if_frozen(snapshot: Snapshot, target: Ship) -> Ship | None:
    """An enemy that is near enough, and strong enough, to capture a ship once that is frozen (12.3)."""
    frozen = target._replace(ionization=target.ionization._replace(frozen=1))
    reach = snapshot.rules.capture_range
    near = (enemy for enemy in snapshot.enemies(target.side) if distance(enemy.position, target.position) <= reach)
    return next((enemy for enemy in near if enemy.can_capture(frozen)), None)


def prize_sentence(snapshot: Snapshot, shot: Shot, odds: Odds) -> str | None:
    """How this volley bears on taking the target as a prize, if it does."""
    target = snapshot.ships[shot.target]
    prize = _gain(snapshot, target, target._replace(presence=Presence(Fate.CAPTURED))).points
    if any(odds.get(each) for each in ION_OUTCOMES) and (captor := _captor_if_frozen(snapshot, target)):
        return f"Once frozen, it is a prize for {captor.name}: +{prize}."
    if target.hulk:
        return "It is a hulk, and will not strike however crippled."
    if not may_strike(snapshot, target):
        return None
    taking = f"A prize within {snapshot.rules.strike_range}: +{prize}."
    if (spoiling := chance_of_spoiling(snapshot, shot, odds)) >= _WORTH_A_WARNING:
        crippled = "It is crippled. " if target.crippled else ""
        return f"{crippled}Makes it a hulk, and spoils a prize of +{prize}: {words.percent(spoiling)}."
    if target.crippled:
        return f"It is crippled. {taking}"
    if shot.aim is Aim.WEAPONS:
        more = _guns_to_cripple(snapshot, target)
        return f"To cripple: {words.count(more, 'more gun')} out. {taking}" if more else None
    chance = chance_of_crippling(snapshot, shot, odds)
    return f"Cripples it: {words.percent(chance)}. {taking}" if chance else None
