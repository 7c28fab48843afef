"""A second model of a volley, in icepool's exact fractions. It is written from the rulebook and uses no game code."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from icepool import Die, d6

# (weapon, target): to hit, dodge, damage, hull
CAPS = {("capital", "starfighter"): (3, 6, 6, 3), ("starfighter", "capital"): (6, 2, 3, 6)}
# aim: dice off the attack, bonus dice
CHART = {"hull": (0, 0), "engines": (2, 0), "maneuver": (3, 1), "fire-control": (4, 2), "weapons": (3, 0)}
CHART["command"] = (4, 0)
LEVELS = ("ionized", "light", "heavy", "severe", "destroyed")
ION = ("ion-1", "ion-2", "ion-3", "ion-4", "ion-dead")
SIXES = 17  # 6 ** -17 is far below the tolerance


@dataclass(frozen=True)
class Volley:
    kind: str
    weapon_scale: str
    target_scale: str
    gunnery: tuple[int, int]
    fire_control: tuple[int, int]
    damage: tuple[int, int]
    sound_guns: int
    impaired_guns: int
    attacker_ionized: int
    distance: int  # for a range of 3-15/35/75
    speeds: tuple[int, int]  # head-on
    hull: tuple[int, int]
    shields: int
    target_ionized: int
    stance: str
    dodge: tuple[int, int]  # piloting + maneuverability, after ionization
    aim: str
    at_missiles: bool
    vital: int
    book: bool
    relative_speed: bool
    sample_rolls: bool
    wild: bool


def less(code, dice):
    return (code[0] - dice, code[1]) if dice <= code[0] else (0, 0)


@cache
def roll(dice, pips, cap, wild):
    die = d6.clip(max_outcome=cap)
    if not wild or not dice:
        return dice @ die + pips
    again = die
    for _ in range(SIXES):
        again = Die([*(min(face, cap) for face in range(1, 6)), cap + again])
    others = (dice - 1) @ die
    mishap = die.pool(dice - 1).lowest(dice - 2).sum() if dice > 2 else Die([0])
    return Die([mishap, *(others + min(face, cap) for face in (2, 3, 4, 5)), others + cap + again]) + pips


def difficulty(v, dodge):
    number = 5 if v.distance < 3 else 10 if v.distance <= 15 else 15 if v.distance <= 35 else 20
    number = max(number, dodge) if v.stance == "evasive" else number + dodge
    if v.relative_speed and v.target_scale == "capital":
        number += sum(v.speeds)
    return number + ({3: 5, 4: 10, 5: 15}.get(v.speeds[1], 20) if v.kind == "missile" and v.speeds[1] > 2 else 0)


def lots(v):
    """Guns by pool, of those that can take the shot."""
    penalty = (2 if v.aim == "weapons" and v.at_missiles else CHART[v.aim][0]) + 2 * v.vital
    found = {}
    for guns, lost in ((v.sound_guns, 0), (v.impaired_guns, 1)):
        control = less(v.fire_control, lost + v.attacker_ionized)
        pool = less((v.gunnery[0] + control[0], v.gunnery[1] + control[1]), penalty)
        if guns and pool[0] >= 1:
            found[pool] = found.get(pool, 0) + guns
    return {next(iter(found)): 1} if found and (v.book or v.kind == "tractor") else found


def hits(v, cap, needed):
    total = Die([0])
    for pool, guns in lots(v).items():
        each = (roll(*pool, cap, v.wild) >= needed).map({False: 0, True: 1}).simplify()
        if v.sample_rolls and guns > 5:
            total += (5 @ each).map(lambda hit, guns=guns: int(Fraction(hit * guns, 5) + Fraction(1, 2)))
        else:
            total += guns @ each
    return total


def by_points(v, shields, total):
    """The outcome, and whether it did hull damage."""
    value = 10 * v.hull[0] + 3 * v.hull[1]
    excess = max(0, total - shields - max(0, value - 10 * v.vital))
    lost = min(excess, 20, shields)
    harm = excess - lost
    percent = int(Fraction(100 * harm, value) + Fraction(1, 2))
    if v.aim == "weapons" and harm:
        return "guns", True
    if not percent:
        return "shields" if lost else "none", harm > 0
    return (ION if v.kind == "ion" else LEVELS)[sum(percent > top for top in (10, 30, 45, 60))], True


def opposed(v, shields, margin):
    """The outcome, and whether it reached a margin of 4."""
    band = sum(margin > top for top in (3, 8, 12, 15))
    if v.aim == "weapons":
        outcome = "guns" if margin > 0 else "none"
    elif margin < 0:
        outcome = "none"
    elif v.kind in ("ion", "tractor"):
        outcome = ION[band] if v.kind == "ion" else "held"
    else:
        outcome = "shields" if shields and not band else LEVELS[band]
    return outcome, margin >= 4


def outcomes(v):
    """The chance of each outcome, over every dodge. The attacker is a capital ship."""
    to_hit, dodge_cap, damage_cap, hull_cap = CAPS.get((v.weapon_scale, v.target_scale), (6, 6, 6, 6))
    shields = 0 if v.kind in ("ion", "tractor") else max(0, v.shields - 10 * v.target_ionized)
    base = less(v.damage, v.attacker_ionized + (v.aim == "weapons" and v.at_missiles))
    verdict, resistance = by_points, Die([0])
    if v.book or v.kind == "tractor" or v.target_scale == "starfighter":
        hull = less(v.hull, v.vital)
        verdict = opposed
        resistance = roll(hull[0] + shields // 10, hull[1] + min(2, shields % 10 // 3), hull_cap, v.wild)

    @cache
    def judged(score):
        outcome, through = verdict(v, shields, score)
        if through or not shields:
            return roll(CHART[v.aim][1], 0, damage_cap, False).map(lambda more: verdict(v, shields, score + more)[0])
        return outcome

    @cache
    def given(count):
        if not count:
            return "none"
        return (roll(base[0] + count - 1, base[1], damage_cap, v.wild) - resistance).map(judged, star=False)

    dodge = Die([0]) if v.stance == "steady" else roll(*less(v.dodge, v.stance == "evasive"), dodge_cap, v.wild)
    result = (
        dodge.map(lambda total: difficulty(v, total)).map(lambda needed: hits(v, to_hit, needed)).map(given, star=False)
    )
    return {outcome: result.probability(outcome) for outcome in result.outcomes() if result.quantity(outcome)}
