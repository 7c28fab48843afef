"""`python -m tests.benchmarks.values SUBJECT`: the tables of docs/muster.md, in Markdown."""

import argparse
import operator
import os
import random
import statistics
import time
from collections import Counter

from game.ai.processes import in_processes
from game.battle.value import class_value, formula_value
from game.muster.fleets import Fleet, Grade
from game.muster.missions import BUDGETS, LEAST_FOR_CAPITAL_SHIPS, TERMS, Mission, lay_out
from game.muster.mustering import Mustering
from game.muster.prices import GUNNERY_DIE_PERCENT
from tests.benchmarks.fitting import KINDS, Prices, bundled_classes, draw_pairing, fit, map_of, margin_of
from tests.benchmarks.matches import head, rate, row
from tests.benchmarks.sparring import spar

CAPTAINS = ("captain", "captain")
_MIX = (0, 0, 0, 1, 0, 1, 0, 2, 0, 1)  # places in KINDS
_BATTLES_A_PASS = 300
_FITTING_GAP, _EQUAL = 1.45, 1.03  # ratios of prices
_BATTLES_A_PAIRING = 8
_SCALED = (
    ((2, "nebulon-b-frigate"), (1, "carrack-cruiser")),
    ((2, "corellian-corvette"), (1, "corellian-gunship")),
    ((2, "corellian-gunship"), (1, "dreadnaught")),
    ((2, "carrack-cruiser"), (1, "victory-ii-star-destroyer")),
    ((2, "dreadnaught"), (1, "victory-star-destroyer")),
    ((2, "victory-star-destroyer"), (1, "mc80-cruiser")),
)
_CAPITAL_BUDGETS = [budget for budget in BUDGETS.values() if budget >= LEAST_FOR_CAPITAL_SHIPS]


def todays_prices():
    return Prices({key: class_value(each) for key, each in bundled_classes().items()}, GUNNERY_DIE_PERCENT / 100)


def _margin_and_winner(task):
    kind, fleets, prices, seed = task
    snapshot = spar(map_of(kind, fleets, prices, seed), CAPTAINS, seed).snapshot
    return margin_of(snapshot), snapshot.turn.result.winner


def refit(arguments):
    """Each pass draws fleets that are near even by the fit so far, since those battles tell the most."""
    start = prices = todays_prices()
    rng, battles = random.Random(arguments.seed), []
    while len(battles) < (wanted := arguments.battles or 1200):
        kinds = [KINDS[_MIX[n % len(_MIX)]] for n in range(min(_BATTLES_A_PASS, wanted - len(battles)))]
        tasks = [(kind, draw_pairing(kind, prices, rng, _FITTING_GAP), prices, rng.getrandbits(31)) for kind in kinds]
        results = in_processes(_margin_and_winner, tasks, arguments.jobs)
        battles += [(kind, fleets, margin) for (kind, fleets, _, _), (margin, _) in zip(tasks, results, strict=True)]
        prices, _, errors = fit(battles, start)
    head("Class", "Value now", "Fitted", "Standard error", "By the formula")
    for key, ship_class in bundled_classes().items():
        row(key, start.values[key], f"{prices.values[key]:.1f}", f"{errors[key]:.0%}", formula_value(ship_class))
    print(f"\nA die of gunnery adds {prices.gunnery:.0%}.")


def equal(arguments):
    """Fresh pairings of equal price, each fought several times from alternate seats."""
    prices, rng = todays_prices(), random.Random(arguments.seed)
    head("Fleets", "Pairings", "The one with more ships wins", "Spread of the true rates", "Won 0, 1 … 8 of 8")
    for kind in KINDS:
        pairings = [
            draw_pairing(kind, prices, rng, _EQUAL) for _ in range((arguments.battles or 160) // _BATTLES_A_PAIRING)
        ]
        seats = [n % 2 for n in range(_BATTLES_A_PAIRING)]
        pairings = [sorted(fleets, key=len, reverse=True) for fleets in pairings]
        tasks = [(kind, fleets[:: 1 - 2 * seat], prices, rng.getrandbits(31)) for fleets in pairings for seat in seats]
        results = in_processes(_margin_and_winner, tasks, arguments.jobs)
        wins = [sum(next(results)[1] == seat for seat in seats) for _ in pairings]
        rates = [won / len(seats) for won in wins]
        # What is left of the variance between pairings, once that of the dice is taken out.
        luck = statistics.mean(each * (1 - each) for each in rates) / (len(seats) - 1)
        spread = max(0, statistics.variance(rates) - luck) ** 0.5
        counts = ", ".join(str(wins.count(won)) for won in range(len(seats) + 1))
        row(kind, len(pairings), f"{statistics.mean(rates):.0%}", f"± {spread:.0%}", counts)


def scaling(arguments):
    """Fleets of about equal price at two sizes. Any list of values gives both sizes the same ratio of prices."""
    prices, battles = todays_prices(), arguments.battles or 20
    head("Crack crews", "The first wins", "With three times the ships")
    for lots in _SCALED:
        rates = []
        for times in (1, 3):
            fleets = [[(class_id, Grade.CRACK)] * ships * times for ships, class_id in lots]
            seats = [n % 2 for n in range(battles)]
            tasks = [(KINDS[0], fleets[:: 1 - 2 * seat], prices, arguments.seed + n) for n, seat in enumerate(seats)]
            winners = [winner for _, winner in in_processes(_margin_and_winner, tasks, arguments.jobs)]
            rates.append(rate(sum(map(operator.eq, winners, seats)), battles))
        row(" against ".join(f"{ships} {class_id}" for ships, class_id in lots), *rates)


def mission_map(mission, budget, seed):
    """A mission that the computer has mustered for both sides, with the first as the attacker."""
    return Mustering(lay_out(mission, budget, seed), (False, False), (Fleet(""), Fleet("")), seed).battle()


def _mission_counts(task):
    mission, budget, players, seed = task
    turn = spar(mission_map(mission, budget, seed), players, seed).snapshot.turn
    return Counter(
        {"battles": 1, "rounds": turn.round, turn.result.winner: 1, (budget, turn.result.winner): 1, budget: 1}
    )


def _mission_totals(mission, players, battles, arguments):
    seeds = range(arguments.seed, arguments.seed + battles)
    tasks = [(mission, _CAPITAL_BUDGETS[seed % len(_CAPITAL_BUDGETS)], players, seed) for seed in seeds]
    return sum(in_processes(_mission_counts, tasks, arguments.jobs), Counter())


def missions(arguments):
    """Between equals, at each of the usual budgets in turn."""
    head("Mission", "Attacker wins", "Defender", *(f"Attacker at {budget:,}" for budget in _CAPITAL_BUDGETS), "Rounds")
    for mission in arguments.missions:
        counts = _mission_totals(mission, (arguments.level,) * 2, arguments.battles or 60, arguments)
        by_budget = (f"{counts[budget, 0]} of {counts[budget]}" for budget in _CAPITAL_BUDGETS)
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
    parser.add_argument("--battles", type=int, help="for each row, or for the whole of a fit")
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
