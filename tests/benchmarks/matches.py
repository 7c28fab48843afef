"""`python -m tests.benchmarks.matches SUBJECT`: the tables of docs/computer.md and docs/scenarios.md, in Markdown."""

import argparse
import os
import statistics
import time
from collections import Counter

from game.ai.processes import in_processes
from game.ai.simulation import interval
from game.content import library
from game.content.maps.rules_table import shipped_rules
from game.muster.missions import Mission
from game.muster.skirmish import SIZES, generate_skirmish
from tests.benchmarks.fleets import CAPITAL_BUDGETS, MIRRORS, fresh_mirrors, mirror, mission_map
from tests.benchmarks.lessons import ADMIRAL, LESSONS
from tests.benchmarks.liveliness import CHART_ROWS, counts_of
from tests.benchmarks.sparring import PARTNERS, PASSIVE, play_between, spar

ADMIRALS = ("admiral", "admiral")
# A map with more ships than this is slow, and gets a quarter of the battles.
_MANY_SHIPS = 20
_TRICKS = [name for name in PARTNERS if name not in (*PASSIVE, "reader")]


def _fight(task):
    """One battle's counts. Wins are counted for the first of the players, whichever seat it has."""
    spec, players, seat, seed = task
    counts = counts_of(spar(spec, players[::-1] if seat else players, seed))
    return counts + Counter(won=counts["won by", seat], lost=counts["won by", 1 - seat])


def _played(lots, arguments):
    """For each name, the sum of the counts of its list of (map, players, seat, seed)."""
    counts = in_processes(_fight, [task for tasks in lots.values() for task in tasks], arguments.jobs)
    return {name: sum((next(counts) for _ in tasks), Counter()) for name, tasks in lots.items()}


def _seeds(arguments, usual):
    return range(arguments.seed, arguments.seed + (arguments.battles or usual))


def _from_both_seats(spec, players, seeds):
    return [(spec, players, seed % 2, seed) for seed in seeds]


def _bundled(arguments):
    maps = {entry.id: entry.spec for entry in library.maps(shipped_rules()) if entry.bundled}
    return {map_id: spec for map_id, spec in maps.items() if map_id in (arguments.maps or maps)}


def _for_its_size(spec, seeds):
    return seeds[::4] if sum(len(side.ships) for side in spec.sides) > _MANY_SHIPS else seeds


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def head(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def rate(wins, battles):
    low, high = interval(wins, battles)
    return f"{wins / max(1, battles):.0%} ({100 * low:.0f}–{100 * high:.0f})"


def _share(counts, part, whole):
    return f"{counts[part] / counts[whole]:.0%}" if counts[whole] else "–"


def _record(counts):
    return f"{counts['won']}–{counts['lost']}–{counts['battles'] - counts['won'] - counts['lost']}"


def _in_mirrors(title, players, arguments, seats=2, **more):
    """A row of results in each of MIRRORS. The fleets start 22 to 40 apart, since one opening may favour one player."""
    lots = {
        name: [
            (mirror(fleet, apart=22 + seed % 19, **more), players, seed % seats, seed) for seed in _seeds(arguments, 38)
        ]
        for name, fleet in MIRRORS.items()
    }
    played = _played(lots, arguments)
    total = sum(played.values(), Counter())
    row(title, *map(_record, played.values()), rate(total["won"], total["battles"]))


def ladder(arguments):
    matches = [("captain", "cadet"), ("admiral", "captain")]
    maps, seeds = fresh_mirrors(), _seeds(arguments, 30)
    columns = [
        _played({name: _from_both_seats(spec, players, seeds) for name, spec in maps.items()}, arguments)
        for players in matches
    ]
    head("Each side has", "Captain–cadet–drawn", "Admiral–captain–drawn")
    for name in maps:
        row(name, *(_record(column[name]) for column in columns))
    totals = [sum(column.values(), Counter()) for column in columns]
    row("**Share won**", *(f"**{rate(total['won'], total['battles'])}**" for total in totals))


def sparring(arguments):
    head("Won–lost–drawn", *MIRRORS, "Share won")
    for name in PARTNERS:
        _in_mirrors(f"Admiral against {name}", ("admiral", name), arguments)
    _in_mirrors("Admiral against dodger, under `table`", ("admiral", "dodger"), arguments, set="table")
    # Both rolls let the same number of ships combine.
    crews = {"command": "0D+13"}, {"command": "0D+12"}
    _in_mirrors("An admiral given every Command roll, against another", ADMIRALS, arguments, seats=1, crews=crews)


_FIGURES = {
    "Full evasion": ("full evasion", "moves"),
    "Idle volleys": ("idle", "volleys"),
    "At rest": ("at rest", "volleys"),
    "Aimed": ("aimed", "volleys"),
    "Killed intact": ("destroyed intact", "destroyed"),
    "Harm by round 3": ("early harm", "battles"),
}


_WITH_STAND_OFFS = _FIGURES | {"Stand-offs": ("stand-offs", "battles")}


def _liveliness(lots, arguments, columns):
    played = _played(lots, arguments)
    head("", "First side", "Second", "Rounds", *columns)
    for name, counts in played.items():
        wins = (rate(counts[result], counts["battles"]) for result in ("won", "lost"))
        figures = (_share(counts, *figure) for figure in columns.values())
        row(name, *wins, f"{counts['rounds'] / counts['battles']:.1f}", *figures)

    # Each map weighs as if it had been played as often as the others.
    pooled = Counter()
    for counts in played.values():
        pooled.update({key: count / counts["battles"] for key, count in counts.items()})
    rounds = [counts["rounds"] / counts["battles"] for counts in played.values()]
    row("**All**", "", "", f"{statistics.median(rounds):.1f}", *(_share(pooled, *each) for each in columns.values()))
    maps_with = [f"{aim} {sum(bool(counts[aim]) for counts in played.values())}" for aim in CHART_ROWS]
    print(f"\nMaps on which each row of the chart is used: {', '.join(maps_with)}.")
    print(f"Capital ships a battle: {pooled['prizes'] / len(played):.2f} taken, ", end="")
    print(f"{pooled['destroyed'] / len(played):.2f} destroyed.")


def scenarios(arguments):
    seeds = _seeds(arguments, 60)
    lots = {
        f"`{map_id}`": [(spec, ADMIRALS, 0, seed) for seed in _for_its_size(spec, seeds)]
        for map_id, spec in _bundled(arguments).items()
    }
    _liveliness(lots, arguments, _FIGURES)


def skirmishes(arguments):
    seeds = _seeds(arguments, 60)
    lots = {size: [(generate_skirmish(size, seed), ADMIRALS, 0, seed) for seed in seeds] for size in SIZES}
    _liveliness(lots, arguments, _WITH_STAND_OFFS)


def musters(arguments):
    """The ground to hold, with the fleets that the computer buys."""
    lots = {
        f"{budget:,}": [(mission_map(Mission.HOLD, budget, seed), ADMIRALS, 0, seed) for seed in _seeds(arguments, 24)]
        for budget in CAPITAL_BUDGETS
    }
    _liveliness(lots, arguments, _WITH_STAND_OFFS)


def sparring_skirmishes(arguments):
    """Each small skirmish is fought from both seats, so that a better fleet helps neither player."""
    specs = {seed: generate_skirmish("small", seed) for seed in _seeds(arguments, 20)}
    lots = {
        name: [(spec, ("admiral", name), seat, seed) for seed, spec in specs.items() for seat in (0, 1)]
        for name in _TRICKS
    }
    head("Admiral against", "Won–lost–drawn", "Share won")
    for name, counts in _played(lots, arguments).items():
        row(name, _record(counts), rate(counts["won"], counts["battles"]))


def _partners_in_scenarios(partners, opponent, arguments, usual):
    """The wins of each partner in each scenario, from the first seat and the second."""
    head("", *partners)
    for map_id, spec in _bundled(arguments).items():
        seeds = _for_its_size(spec, _seeds(arguments, usual))
        lots = {
            (name, seat): [(spec, (name, opponent), seat, seed) for seed in seeds]
            for name in partners
            for seat in (0, 1)
        }
        played = _played(lots, arguments)
        wins = (f"{played[name, 0]['won']}, {played[name, 1]['won']} of {len(seeds)}" for name in partners)
        row(f"`{map_id}`", *wins)


def passive(arguments):
    """How often each scenario is won against the captain by not playing."""
    _partners_in_scenarios(PASSIVE, "captain", arguments, 10)


def tricks(arguments):
    """How often each scenario is won against the admiral by one trick."""
    _partners_in_scenarios(_TRICKS, "admiral", arguments, 5)


def _won_without_the_lesson(task):
    map_id, spec, seed = task
    lesson = LESSONS[map_id]
    players = [lesson.player if side == lesson.side else ADMIRAL for side in (0, 1)]
    return play_between(lesson.map_for(spec), players, seed).snapshot.turn.result.winner == lesson.side


def lessons(arguments):
    """How often each scenario is won against the admiral by one that does without the rule which it teaches."""
    head("", "Side", "Without", "Wins")
    for map_id, spec in _bundled(arguments).items():
        tasks = [(map_id, spec, seed) for seed in _for_its_size(spec, _seeds(arguments, 20))]
        won = sum(in_processes(_won_without_the_lesson, tasks, arguments.jobs))
        lesson = LESSONS[map_id]
        row(f"`{map_id}`", spec.sides[lesson.side].name, lesson.without, f"{won} of {len(tasks)}")


def main():
    tables = scenarios, skirmishes, musters, passive, tricks, lessons, ladder, sparring, sparring_skirmishes
    subjects = {each.__name__.replace("_", "-"): each for each in tables}
    parser = argparse.ArgumentParser(description="Play matches between computer players, and print a table.")
    parser.add_argument("subjects", nargs="+", choices=subjects)
    parser.add_argument("--battles", type=int, help="for each cell or row")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tuning used other seeds")
    parser.add_argument("--maps", nargs="+", metavar="ID", help="only these scenarios")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments, started = parser.parse_args(), time.perf_counter()
    for subject in arguments.subjects:
        subjects[subject](arguments)
    print(f"\n{time.perf_counter() - started:.0f} s with {arguments.jobs} jobs")


if __name__ == "__main__":
    main()
