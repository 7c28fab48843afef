"""A child process for the kill test: it plays and autosaves for ever, and reports each order once it is saved."""

import itertools
import random
import sys

from game.battle.battle import Battle
from game.records.autosave import Autosave
from game.records.seats import Seats
from tests.battle import chaos


def battle_of(seed):
    """The battle, and what plays it an order at a time."""
    rng = random.Random(seed)
    battle = Battle(chaos.random_map(rng), seed)
    return battle, chaos.fight(battle, rng)


if __name__ == "__main__":
    for seed in itertools.count(int(sys.argv[1])):
        battle, orders = battle_of(seed)
        autosave = Autosave(battle)
        for _ in orders:
            assert autosave.record(Seats()) is None
            print(seed, len(battle.history), autosave.path.name, flush=True)
