"""`python -m tests.benchmarks.calibration SUBJECT`: the tables of docs/coach.md, in Markdown. Also `debrief_ms`."""

import argparse
import math
import os
import statistics
import time
from collections import defaultdict
from dataclasses import replace

from game.ai.coach.chances import calibrated, doubt_under, finished
from game.ai.coach.course_reasons import chance_of_harm, outlook_of
from game.ai.coach.debrief import debrief, side_of
from game.ai.coach.playouts.rounds import play_out
from game.ai.coach.position import BattlePosition
from game.ai.matches import play
from game.ai.players import decide, whim_of
from game.ai.processes import in_processes
from game.battle.battle import Battle
from game.battle.orders import Advance, EndTurn, Fire
from game.battle.snapshot import Phase
from game.battle.steering import nearest_course
from game.content import library
from game.content.maps.rules_table import shipped_rules
from game.content.rule_sets.files import rebased
from game.muster.skirmish import generate_skirmish
from game.rules.geometry import Arc
from game.rules.movement import Stance
from game.rules.rule_set import MATCH, NAMED_SETS
from game.rules.shields import Split
from tests.benchmarks.computer import two_lines

ADMIRALS = ("admiral", "admiral")
# The doubt is fitted on seeds from 0, and the figures that are published are from seeds that it has never met.
FRESH_SEEDS = 200_000
MOMENTS = 6  # of one battle, at most
MOST_SHIPS = 20
DEBRIEF_METHOD = "both sides of a 12-round battle, cadet against admiral, 6 a side under match; the median of 3"


def debrief_ms():
    spec, times = replace(two_lines(12, 3).under(MATCH), rounds=12), []
    for seed in range(1, 4):
        battle, started = play(spec, ("cadet", "admiral"), seed), time.process_time()
        finished(debrief(battle.start, battle.history))
        times.append(time.process_time() - started)
    return 1000 * statistics.median(times)


def lots_of_battles(rule_set, seeds):
    """Each map with its seeds. Half of the battles are the bundled scenarios, and half are skirmishes."""
    bundled = [entry.spec for entry in library.maps(shipped_rules()) if entry.bundled]
    scenarios = [spec for spec in bundled if sum(len(side.ships) for side in spec.sides) <= MOST_SHIPS]
    lots = [(spec, seeds[1::2][place :: len(scenarios)]) for place, spec in enumerate(scenarios)]
    lots += [(generate_skirmish("small" if seed % 8 else "medium", seed), [seed]) for seed in seeds[::2]]
    return [(spec.under(rebased(spec.rules, NAMED_SETS[rule_set])), some) for spec, some in lots if some]


def moments_of(battle):
    """A few moments spread over a battle: by turns the start of a round, and the start of its fire."""
    advances = [entry for entry in battle.history if isinstance(entry.order, Advance)]
    starts = [entry.before for entry in advances if entry.before.turn.phase is Phase.COMMAND]
    fires = [entry.after for entry in advances if entry.before.turn.phase in (Phase.PLOT, Phase.MOVE)]
    rounds, step = list(zip(starts, fires, strict=False)), max(1, math.ceil(len(fires) / MOMENTS))
    return [pair[(count + battle.seed // 2) % 2] for count, pair in enumerate(rounds[battle.seed // 2 % step :: step])]


def forecasts_of(battles):
    """For each moment: its battle's seed, its playouts, and what the first side then won."""
    moments = [(battle, moment) for battle in battles for moment in moments_of(battle)]
    played = finished(play_out([BattlePosition((moment,)) for _, moment in moments]))
    won = {None: 0.5, 0: 1.0, 1: 0.0}
    return [
        (battle.seed, playouts, won[battle.snapshot.turn.result.winner])
        for (battle, _), playouts in zip(moments, played, strict=True)
    ]


def _forecast_lot(lot):
    spec, seeds = lot
    return forecasts_of([play(spec, ADMIRALS, seed) for seed in seeds])


def _forecasts(rule_set, seeds, jobs):
    return [each for some in in_processes(_forecast_lot, lots_of_battles(rule_set, seeds), jobs) for each in some]


def _for_the_favoured(chance, won):
    return (chance, won) if chance >= 0.5 else (1 - chance, 1 - won)


def print_tenths(forecasts, doubt):
    """Each moment counts for the side that is favoured, so the five lower tenths mirror these."""
    tenths, squares = defaultdict(lambda: defaultdict(list)), []
    for seed, playouts, won in forecasts:
        chance = calibrated(playouts, doubt)
        squares.append((chance - won) ** 2)
        chance, won = _for_the_favoured(chance, won)
        tenths[int(10 * chance)][seed].append((chance, won))
    print("| Tenth | Moments | Battles | Said | Won | Gap | Its standard error |\n|---|---|---|---|---|---|---|")
    for tenth, by_battle in sorted(tenths.items()):
        moments = [each for some in by_battle.values() for each in some]
        said, won = (statistics.mean(column) for column in zip(*moments, strict=True))
        # The moments of one battle share its result, so the error is taken over battles.
        misses = [sum(w - c - (won - said) for c, w in some) for some in by_battle.values()]
        error = math.hypot(*misses) / len(moments)
        figures = f"{said:.0%} | {won:.0%} | {100 * (won - said):+.1f} | {100 * error:.1f}"
        print(f"| {10 * tenth}–{10 * tenth + 10}% | {len(moments)} | {len(by_battle)} | {figures} |")
    print(f"\nBrier score {statistics.mean(squares):.3f}; always saying 50% scores 0.25.")


def best_doubt(forecasts):
    """The doubt under which the worst tenth is nearest to what happened."""

    def worst_gap(doubt):
        gaps = defaultdict(list)
        for _, playouts, won in forecasts:
            chance, won = _for_the_favoured(calibrated(playouts, doubt), won)
            gaps[int(10 * chance)].append(won - chance)
        return max(abs(statistics.mean(each)) for each in gaps.values())

    return min((0, 0.0025, 0.005, 0.01, 0.02, 0.03, 0.04), key=worst_gap)


def tenths(rule_set, battles, jobs):
    print_tenths(
        _forecasts(rule_set, range(FRESH_SEEDS, FRESH_SEEDS + battles), jobs), doubt_under(NAMED_SETS[rule_set])
    )


def fit(rule_set, battles, jobs):
    print(best_doubt(_forecasts(rule_set, range(battles), jobs)))


def _never_firing(snapshot, order, blundered):
    return EndTurn() if isinstance(order, Fire) else order


def _baring_a_ship(snapshot, order, blundered):
    """Once in a battle, a ship slows, steady, with its shields turned away from a volley that is then all but sure."""
    if blundered or isinstance(order, Fire | EndTurn):
        return order
    for course in order.courses:
        ship = snapshot.ships[course.ship]
        bare = nearest_course(snapshot, ship, 0, 0, Stance.STEADY)._replace(split=Split(back=ship.shields.split.total))
        if not ship.capital or ship.helpless or not ship.shields.split.total:
            continue
        threat = outlook_of(snapshot, bare, order.courses).threat
        if chance_of_harm(threat) >= 0.95 and threat.plan.struck_arc is not Arc.BACK:
            return replace(order, courses=tuple(bare if each is course else each for each in order.courses))
    return order


SCRIPTS = {"the admiral": lambda _, order, __: order, "never firing": _never_firing, "a bare arc": _baring_a_ship}


def _judge(task):
    """Of the first side's orders: how many there were, the places of the blunders, and those of the accused."""
    script, spec, seed = task
    battle, blunders = Battle(spec, seed), []
    while not (snapshot := battle.snapshot).turn.result:
        order = decide("admiral", snapshot, whim=whim_of(seed))
        given = SCRIPTS[script](snapshot, order, blunders) if snapshot.acting and not snapshot.acting.side else order
        if given != order:
            blunders.append(len(battle.history))
        battle.do(given)
    mistakes = finished(debrief(battle.start, battle.history, blind=1)).mistakes
    orders = sum(side_of(entry) == 0 for entry in battle.history)
    return orders, set(blunders), {mistake.place for mistake in mistakes}


def mistakes(rule_set, battles, jobs):
    lots = lots_of_battles(rule_set, range(FRESH_SEEDS, FRESH_SEEDS + battles))
    print("| The first side | Battles with a blunder | …in which one is found | Sound orders | …accused |")
    print("|---" * 5 + "|")
    for script in SCRIPTS:
        judged = list(in_processes(_judge, [(script, spec, seed) for spec, seeds in lots for seed in seeds], jobs))
        found = [bool(blunders & accused) for _, blunders, accused in judged if blunders]
        sound = sum(orders - len(blunders) for orders, blunders, _ in judged)
        wrongly = sum(len(accused - blunders) for _, blunders, accused in judged)
        print(f"| {script} | {len(found)} | {sum(found)} | {sound} | {wrongly} |", flush=True)


def main():
    subjects = {subject.__name__: subject for subject in (tenths, fit, mistakes)}
    parser = argparse.ArgumentParser(description="Measure the coach on battles between admirals.")
    parser.add_argument("subject", choices=subjects)
    parser.add_argument("--rules", choices=("match", "table"), default="match")
    parser.add_argument("--battles", type=int, default=300)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    subjects[arguments.subject](arguments.rules, arguments.battles, arguments.jobs)


if __name__ == "__main__":
    main()
