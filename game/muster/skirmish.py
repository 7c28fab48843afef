"""Quick skirmishes: fleets of equal price, drawn until an estimate finds the fight lively."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from game.content.specs import MapSpec, ShipClass
from game.muster.deploying import battle_map, deployed
from game.muster.estimate import faults_of
from game.muster.fleets import Grade
from game.muster.lots import NAVIES, ShipLot, in_groups, price_as_groups, warships
from game.muster.missions import LEAST_FOR_CAPITAL_SHIPS, Mission, lay_out
from game.muster.prices import class_price
from game.rules.scale import Scale

SIZES = {
    "small": "Two to four ships a side: capital ships, or a dogfight.",
    "medium": "Three to five capital ships a side, and a flight of starfighters.",
    "large": "Five to eight capital ships a side, and four to eight starfighters.",
}
# The fewest and the most ships a side.
_CAPITAL_SHIPS = {"small": (2, 4), "medium": (3, 5), "large": (5, 8)}
_STARFIGHTERS = {"small": (3, 4), "medium": (2, 4), "large": (4, 8)}
_DOGFIGHTS_PERCENT = 25  # of small skirmishes
_GROUP_SIZES = {Scale.CAPITAL: (2, 2, 3, 3, 4, 5), Scale.STARFIGHTER: (3, 4)}
_GRADES = (Grade.REGULAR, Grade.VETERAN, Grade.CRACK, Grade.CRACK, Grade.ELITE)
_PEERS = 3  # the greatest ratio between the prices of a fleet's first class and any other
_GOOD_ENOUGH = 0.15  # of faults
_MOST_CLASSES = 7
_DRAWS_A_CLASS = 30
_TRIES_AT_A_PRICE = 80
_PRICE_GAP_PERCENT = 5
_BRIEFING = "Two forces of equal worth have met by chance. Hold the ground, and do more harm than you take."

Pairing = tuple[list[ShipLot], list[ShipLot]]


def generate_skirmish(size: str, seed: int) -> MapSpec:
    """`size` is one of SIZES. The same size and seed give the same battle."""
    rng = random.Random(f"{size}/{seed}")
    scales = [Scale.CAPITAL, Scale.STARFIGHTER]
    if size == "small":
        scales = [Scale.STARFIGHTER if rng.randrange(100) < _DOGFIGHTS_PERCENT else Scale.CAPITAL]
    counts = {Scale.CAPITAL: _CAPITAL_SHIPS[size], Scale.STARFIGHTER: _STARFIGHTERS[size]}
    pairings = [_pairing(scale, counts[scale], rng) for scale in scales]
    field = lay_out(Mission.HOLD, LEAST_FOR_CAPITAL_SHIPS, seed, outpost=len(scales) > 1)
    fleets = []
    for side in (0, 1):
        fleet = in_groups(side, [lot for pairing in pairings for lot in pairing[side]], rng)
        fleets.append(deployed(field, side, fleet, rng))
    name = field.chart.name.replace("Hold the ground", "Skirmish")
    return replace(battle_map(field, fleets), id=f"skirmish-{size}", name=name, briefing=_BRIEFING)


def _pairing(scale: Scale, ships: tuple[int, int], rng: random.Random) -> Pairing:
    """Both navies' groups of one scale. A class is chosen, and given up only if no draw with it is good enough.

    Otherwise the few classes that are easiest to match would crowd out the rest.
    """
    navies = [warships(navy, scale) for navy in NAVIES]
    best: Pairing | None = None
    least_faults = math.inf
    classes_tried = 0
    while best is None or (least_faults > _GOOD_ENOUGH and classes_tried < _MOST_CLASSES):
        classes_tried += 1
        side = rng.randrange(2)
        leader = rng.choice(navies[side])
        # The navies share some classes, and each fleet should have a look of its own.
        others = [each for each in navies[1 - side] if each != leader]
        for _ in range(_DRAWS_A_CLASS):
            ours = _groups(leader, navies[side], ships, rng)
            theirs = _of_equal_price(ours, others, ships, rng)
            if theirs and (faults := faults_of(ours, theirs)) < least_faults:
                best, least_faults = (theirs, ours) if side else (ours, theirs), faults
            if not least_faults:
                break
    return best


def _groups(
    leader: ShipClass, classes: Sequence[ShipClass], ships: tuple[int, int], rng: random.Random
) -> list[ShipLot]:
    """Groups that come to so many ships. The first is of the leader's class, and the others of a like price."""
    price = class_price(leader)
    peers = [each for each in classes if price <= _PEERS * class_price(each) <= _PEERS**2 * price]
    lots: list[ShipLot] = []
    left = rng.randint(*ships)
    while left:
        size = min(left, rng.choice(_GROUP_SIZES[leader.scale]))
        lots.append(ShipLot(rng.choice(peers) if lots else leader, rng.choice(_GRADES), size))
        left -= size
    return lots


def _of_equal_price(
    ours: Sequence[ShipLot], classes: Sequence[ShipClass], ships: tuple[int, int], rng: random.Random
) -> list[ShipLot] | None:
    price = price_as_groups(ours)
    for _ in range(_TRIES_AT_A_PRICE):
        theirs = _groups(rng.choice(classes), classes, ships, rng)
        if 100 * abs(price_as_groups(theirs) - price) <= _PRICE_GAP_PERCENT * price:
            return theirs
    return None
