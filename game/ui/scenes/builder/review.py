"""Whether a map can be played, and whether each side could hurt the other."""

from dataclasses import replace
from typing import NamedTuple

from game.battle.reach import can_ever_harm, could_harm
from game.battle.snapshot import Snapshot, opening
from game.content.errors import BadInput
from game.content.file_tables import map_tables
from game.content.maps import parse_map
from game.content.specs import MapSpec
from game.explain.words import listed
from game.rules.options import DamageRule
from game.rules.weapons import Kind


class Review(NamedTuple):
    obstacle: str | None = None  # why it can be neither played nor saved
    warning: str = ""
    book_helps: bool = False  # the book's damage rule would do away with the warning, or with part of it


def by_the_book(spec: MapSpec) -> MapSpec:
    return replace(spec, options=spec.options._replace(damage=DamageRule.BOOK))


def review(spec: MapSpec) -> Review:
    for name, ships, _ in spec.sides:
        if all(ship.reserve for ship in ships):
            return Review(f"{name} needs a ship on the map.")
    try:
        parse_map(map_tables(spec))
    except BadInput as error:
        return Review(error.problems[0].partition(": ")[2])
    proof = _out_of_reach(opening(spec))
    if not any(proof):
        return Review()
    sentences = []
    for side, classes in enumerate(proof):
        own, enemy = spec.sides[side].name, spec.sides[1 - side]
        if set(classes) == {ship.ship_class.name for ship in enemy.ships if not ship.reserve}:
            sentences.append(f"{own} cannot hurt {enemy.name}, however it rolls.")
        elif classes:
            sentences.append(f"{own} cannot hurt the {listed(classes[:3], 'or')}, however it rolls.")
    by_book = _out_of_reach(opening(by_the_book(spec)))
    return Review(None, " ".join(sentences), sum(map(len, by_book)) < sum(map(len, proof)))


def _out_of_reach(snapshot: Snapshot) -> list[list[str]]:
    """For each side, the enemy classes that none of its beams and missiles could ever harm."""
    proof = []
    for side in (0, 1):
        alike = {(ship.ship_class, ship.identity.group, ship.crew): ship for ship in snapshot.fleet(side)}
        guns = [
            (ship, place)
            for ship in (alike.values() if can_ever_harm(snapshot, side) else ())
            for place, battery in enumerate(ship.ship_class.batteries)
            if battery.kind in (Kind.BEAM, Kind.MISSILE)
        ]
        enemies = {enemy.ship_class: enemy for enemy in snapshot.enemies(side)}
        safe = (each for each, enemy in enemies.items() if not any(could_harm(snapshot, *gun, enemy) for gun in guns))
        proof.append([ship_class.name for ship_class in safe])
    return proof
