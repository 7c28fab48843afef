"""`python -m tests.benchmarks.values SUBJECT`: the tables of docs/muster.md, in Markdown."""

import argparse
import os
import random
import statistics
import time
from collections import Counter

from game.ai.processes import in_processes
from game.battle.value import class_value, formula_value
from game.muster.estimate import is_stand_off
from game.muster.fleets import Grade
from game.muster.lots import ShipLot
from game.muster.missions import TERMS, Mission
from game.muster.prices import GUNNERY_DIE_PERCENT, SUPPORT_PERCENT
from game.rules.scale import Scale
from tests.benchmarks.fitting import KINDS, Prices, bundled_classes, draw_pairing, fit, map_of, margin_of
from tests.benchmarks.fleets import CAPITAL_BUDGETS, mission_map
from tests.benchmarks.matches import head, rate, row
from tests.benchmarks.sparring import spar

CAPTAINS = ("captain", "captain")
ADMIRALS = ("admiral", "admiral")
_FITTING_GAP, _EQUAL = 1.45, 1.03  # ratios of prices
_BATTLES_A_PAIRING = 4
_SCALED = (
    ((2, "nebulon-b-frigate"), (1, "carrack-cruiser")),
    ((2, "corellian-corvette"), (1, "corellian-gunship")),
    ((2, "corellian-gunship"), (1, "dreadnaught")),
    ((2, "carrack-cruiser"), (1, "victory-ii-star-destroyer")),
    ((2, "dreadnaught"), (1, "victory-star-destroyer")),
    ((2, "victory-star-destroyer"), (1, "mc80-cruiser")),
)


def todays_prices():
    values = {key: class_value(each) for key, each in bundled_classes().items()}
    return Prices(values, GUNNERY_DIE_PERCENT / 100, SUPPORT_PERCENT / 100)


def _fight(task):
    """The margin of the first fleet, and what it won: 1, 0 or, for a draw, a half. Odd seeds swap the seats."""
    kind, fleets, players, seed = task
    seat = seed % 2
    snapshot = spar(map_of(kind, fleets[::-1] if seat else fleets, seed), players, seed).snapshot
    won = {seat: 1.0, 1 - seat: 0.0, None: 0.5}[snapshot.turn.result.winner]
    return margin_of(snapshot) * (1 - 2 * seat), won


def _draw_a_fight(kind, rng):
    while True:
        fleets = draw_pairing(kind, rng, _FITTING_GAP)
        lines = [[lot for lot in fleet if lot.ship_class.scale is Scale.CAPITAL] for fleet in fleets]
        if not is_stand_off(*lines):
            return fleets


def refit(arguments):
    """Fleets that are near even by today's prices and can hurt each other, since those battles tell the most."""
    start, rng = todays_prices(), random.Random(arguments.seed)
    kinds = arguments.kinds * (arguments.battles or 900)
    tasks = [(kind, _draw_a_fight(kind, rng), ADMIRALS, rng.getrandbits(31)) for kind in kinds]
    results = in_processes(_fight, tasks, arguments.jobs)
    prices, errors = fit([(*task[:2], margin) for task, (margin, _) in zip(tasks, results, strict=True)], start)
    head("Class", "Value now", "Fitted", "Standard error", "By the formula")
    for key, ship_class in bundled_classes().items():
        row(key, start.values[key], f"{prices.values[key]:.1f}", f"{errors[key]:.0%}", formula_value(ship_class))
    print(f"\nA die of gunnery adds {prices.gunnery:.0%}, and a ship in support is worth {prices.support:.0%}.")


def _with_more(size, pairings, rates):
    """What the fleet with the greater size won, over the pairings in which there is one."""
    sizes = [tuple(map(size, fleets)) for fleets in pairings]
    won = [
        rate if ours > theirs else 1 - rate for (ours, theirs), rate in zip(sizes, rates, strict=True) if ours != theirs
    ]
    return f"{statistics.mean(won):.0%} ± {100 * statistics.stdev(won) / len(won) ** 0.5:.0f}"


def equal(arguments):
    """Fresh pairings of equal price, each fought several times from alternate seats."""
    rng, count = random.Random(arguments.seed), (arguments.battles or 240) // _BATTLES_A_PAIRING
    head("Fleets", "Pairings", "More groups wins", "More ships wins", "Spread", "One fleet won every battle")
    for kind in arguments.kinds:
        pairings = [draw_pairing(kind, rng, _EQUAL) for _ in range(count)]
        tasks = [
            (kind, fleets, ADMIRALS, arguments.seed + _BATTLES_A_PAIRING * place + battle)
            for place, fleets in enumerate(pairings)
            for battle in range(_BATTLES_A_PAIRING)
        ]
        results = in_processes(_fight, tasks, arguments.jobs)
        wins = [[next(results)[1] for _ in range(_BATTLES_A_PAIRING)] for _ in pairings]
        rates = [statistics.mean(each) for each in wins]
        # What is left of the pairings' distance from even, once that of the dice is taken out.
        luck = statistics.mean(map(statistics.variance, wins)) / _BATTLES_A_PAIRING
        spread = max(0, statistics.mean((each - 0.5) ** 2 for each in rates) - luck) ** 0.5
        sizes = [_with_more(size, pairings, rates) for size in (len, lambda fleet: sum(lot.ships for lot in fleet))]
        row(kind, count, *sizes, f"{100 * spread:.0f} points", sum(each in (0, 1) for each in rates))


def scaling(arguments):
    """Fleets of about equal price at two sizes. Any list of values gives both sizes the same ratio of prices."""
    battles = arguments.battles or 20
    head("Crack crews", "The first wins", "With three times the ships")
    for lots in _SCALED:
        rates = []
        for times in (1, 3):
            fleets = [[ShipLot(bundled_classes()[class_id], Grade.CRACK, ships * times)] for ships, class_id in lots]
            tasks = [("capital ships", fleets, CAPTAINS, arguments.seed + battle) for battle in range(battles)]
            rates.append(rate(sum(won == 1 for _, won in in_processes(_fight, tasks, arguments.jobs)), battles))
        row(" against ".join(f"{ships} {class_id}" for ships, class_id in lots), *rates)


def _mission_counts(task):
    mission, budget, players, seed = task
    turn = spar(mission_map(mission, budget, seed), players, seed).snapshot.turn
    return Counter(
        {"battles": 1, "rounds": turn.round, turn.result.winner: 1, (budget, turn.result.winner): 1, budget: 1}
    )


def _mission_totals(mission, players, battles, arguments):
    seeds = range(arguments.seed, arguments.seed + battles)
    tasks = [(mission, CAPITAL_BUDGETS[seed % len(CAPITAL_BUDGETS)], players, seed) for seed in seeds]
    return sum(in_processes(_mission_counts, tasks, arguments.jobs), Counter())


def missions(arguments):
    """Between equals, at each of the usual budgets in turn."""
    head("Mission", "Attacker wins", "Defender", *(f"Attacker at {budget:,}" for budget in CAPITAL_BUDGETS), "Rounds")
    for mission in arguments.missions:
        counts = _mission_totals(mission, (arguments.level,) * 2, arguments.battles or 60, arguments)
        by_budget = (f"{counts[budget, 0]} of {counts[budget]}" for budget in CAPITAL_BUDGETS)
        wins = (rate(counts[side], counts["battles"]) for side in (0, 1))
        row(TERMS[mission].title, *wins, *by_budget, f"{counts['rounds'] / counts['battles']:.1f}")


def _passive(player, title, arguments):
    battles = arguments.battles or 15
    head("Mission", f"{title} wins as the attacker", "As the defender")
    for mission in arguments.missions:
        seats = [(player, arguments.level), (arguments.level, player)]
        wins = [_mission_totals(mission, players, battles, arguments)[side] for side, players in enumerate(seats)]
        row(TERMS[mission].title, *(f"{won} of {battles}" for won in wins))


def enter(arguments):
    """How often a mission is won by pressing Enter, which holds every course and takes the shots on offer."""
    _passive("defaults", "Enter", arguments)


def evading(arguments):
    """How often a mission is won by flying the captain's courses in full evasion, and never firing."""
    _passive("never firing", "Evading", arguments)


def main():
    subjects = {each.__name__: each for each in (refit, equal, scaling, missions, enter, evading)}
    parser = argparse.ArgumentParser(description="Measure ship values and missions, and print a table.")
    parser.add_argument("subjects", nargs="+", choices=subjects)
    parser.add_argument("--battles", type=int, help="for each row, or for each kind of fleet")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS), help="only fleets of these")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tuning used other seeds")
    parser.add_argument("--missions", nargs="+", type=Mission, default=list(Mission), help="only these")
    parser.add_argument("--level", default="captain", help="who plays the missions")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments, started = parser.parse_args(), time.perf_counter()
    for subject in arguments.subjects:
        subjects[subject](arguments)
    print(f"\n{time.perf_counter() - started:.0f} s with {arguments.jobs} jobs")


if __name__ == "__main__":
    main()
