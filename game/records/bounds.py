"""The range of each number in a save. All are wider than any battle needs."""

import math

from game.content import limits
from game.rules.dice import SIDES
from game.rules.weapons import GUN_DESTROYED

Bounds = tuple[float, float]

FILE_BYTES = 250_000_000
ORDERS = 500_000
SHIPS = 2 * limits.SHIPS  # a referee may add to the map's

# The fields whose numbers are the ids of ships.
SHIP_FIELDS = frozenset({"ship", "target", "captor", "attackers", "release", "Group.ships"})

_ANY = (-(10**9), 10**9)
_SIDE = (0, 1)
_FACE = (1, SIDES)
_ROUNDS = (0, 10 * limits.ROUNDS)
_PLACE = (-10 * limits.MAP_SIZE, 10 * limits.MAP_SIZE)
_POINTS = (0, 100 * limits.SHIELD_POINTS)
_DICE = 10 * limits.DICE
_GUN = (0, limits.GUNS)

# By "Tag.field", else by the field's name, else by the tag.
_BOUNDS: dict[str, Bounds] = {
    "seed": (-math.inf, math.inf),
    "side": _SIDE,
    "winner": _SIDE,
    "hidden_side": _SIDE,
    "pause_side": _SIDE,
    "round": (1, limits.ROUNDS),
    "rounds": (1, _ROUNDS[1]),
    "jump_rounds": (1, limits.ROUNDS),
    "freeze_at": (1, limits.IONIZED),
    "size": (1, limits.MAP_SIZE),
    "position": _PLACE,
    "Position": _PLACE,
    "radius": (0, _PLACE[1]),
    "distance": (0, 10 * _PLACE[1]),
    "heading": (-720, 720),
    "turn": (-360, 360),
    "speed": (0, 10 * limits.SPACE),
    "space": (0, limits.SPACE),
    "metres": (0, limits.METRES),
    "value": (0, limits.VALUE),
    "Range": (0, limits.RANGE),
    "Dice.dice": (0, _DICE),
    "Boost.dice": (-_DICE, _DICE),
    "Modifier.dice": (-_DICE, limits.GUNS_ON_MAP),
    "pips": (-limits.ROLL, limits.ROLL),
    "Dice.pips": (-10 * _DICE, 10 * _DICE),
    "Plan.bonus": (0, _DICE),
    "Split": _POINTS,
    "Shields": _POINTS,
    "Defence": _POINTS,
    "hull_value": (1, _POINTS[1]),
    "Caps": _FACE,
    "cap": _FACE,
    "second_cap": _FACE,
    "faces": _FACE,
    "guns": _GUN,
    "gun": _GUN,
    "throws": _GUN,
    "available": _GUN,
    "aim_guns": _GUN,
    "guns_named": _GUN,
    "Guns": _GUN,
    "Guns.damage": (0, GUN_DESTROYED),
    "GunsDamaged.points": (0, GUN_DESTROYED),
    "StartingDamage.guns": (0, GUN_DESTROYED),
    "StartingDamage.hyperdrive": (0, 2),
    "ammo": (0, 10 * limits.AMMO),
    "gunners": (0, limits.GUNNERS),
    "battery": (0, limits.BATTERIES),
    "vital": (0, limits.VITAL),
    "Damage": _ROUNDS,
    "StartingDamage": _ROUNDS,
    "Ionization": _ROUNDS,
    "Ionized": _ROUNDS,
    "Hyperdrive": _ROUNDS,
    "Job": _ROUNDS,
    "Effect": _ROUNDS,
    "queue": (0, SHIPS),
    "choices": (0, limits.GUNS_ON_MAP),
    "entry": (0, ORDERS),
    "kept": (0, ORDERS),
}


def bounds_of(tag: str, field: str) -> Bounds:
    if names_ships(tag, field):
        return 0, SHIPS
    return _BOUNDS.get(f"{tag}.{field}") or _BOUNDS.get(field) or _BOUNDS.get(tag) or _ANY


def names_ships(tag: str, field: str) -> bool:
    return field in SHIP_FIELDS or f"{tag}.{field}" in SHIP_FIELDS
