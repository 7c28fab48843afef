"""`python -m tests.benchmarks.campaigns [STYLE...]`: the table of docs/campaign.md, in Markdown.

Every style plays the same seeds against the captain, so each can be set against the captain's own, run by run.
"""

import argparse
import math
import os
import statistics
from functools import partial
from typing import NamedTuple

from game.ai.players import decide, whim_of
from game.ai.processes import in_processes
from game.ai.simulation import seed_of
from game.battle.snapshot import Phase
from game.campaign import aftermath, port, quartermaster
from game.campaign.founding import Founder, found
from game.campaign.offers import yard
from game.campaign.quartermaster import PurchaseKind
from game.campaign.repairs import repair_bill
from game.campaign.runs import Runs, come_home, run_of, set_out
from game.campaign.state import Origin, Stage

SEED = 4  # the campaign was tuned on other seeds, 2 and 3 among them
ENEMY = "captain"
BASELINE = "captain"


class Style(NamedTuple):
    level: str
    spending: tuple[PurchaseKind, ...] = tuple(PurchaseKind)
    takes_prizes: bool = True


STYLES = {
    "cadet": Style("cadet"),
    "captain": Style("captain"),
    "admiral": Style("admiral"),
    "kills": Style("captain", takes_prizes=False),
    **{str(kind): Style("captain", (kind,)) for kind in PurchaseKind},
}


def fight(battle, style):
    """A player who only kills aims as if no ship would strike. The battle's own rules are unchanged."""
    whim = whim_of(battle.seed)
    while not (snapshot := battle.snapshot).turn.result:
        ours = snapshot.acting is None or snapshot.acting.side == 0
        if ours and not style.takes_prizes and snapshot.turn.phase is Phase.FIRE:
            snapshot = snapshot.under(snapshot.rules._replace(strike_range=0, prize_score=100))
        battle.do(decide(style.level if ours else ENEMY, snapshot, may_concede=True, whim=whim))


def scuttled(campaign):
    """The campaign without the ships that struck all the same."""
    gifts = tuple(prize for prize in campaign.command.prizes if prize.record.origin is Origin.GIFT)
    return campaign.with_command(campaign.command._replace(prizes=gifts))


def is_short(campaign):
    """Whether the credits fall short of every repair, a drill for the line, and one middling ship."""
    command = campaign.command
    repairs = sum(repair_bill(vessel.spec) for vessel in command.vessels)
    drill = sum(port.drill_cost(vessel.spec) for vessel in command.sailing)
    return command.credits < repairs + drill + statistics.median(listing.cost for listing in yard(campaign))


def play(style, seed):
    """A run, and the number of its ports in which money was short."""
    campaign, short = found(seed, ENEMY, [Founder("")]), 0
    while campaign.stage is not Stage.OVER:
        short += is_short(campaign)
        # Whatever its style, a fleet with no ship must buy one.
        campaign = quartermaster.refit(campaign, style.spending if campaign.command.vessels else tuple(PurchaseKind))
        campaign, battle = set_out(campaign)
        fight(battle, style)
        campaign = aftermath.settle(campaign, battle)
        campaign = come_home(campaign if style.takes_prizes else scuttled(campaign))
    return run_of(campaign), short


def lead(runs, baseline):
    """The mean difference in victories a run, with its 95% interval."""
    differences = [ours.victories - theirs.victories for ours, theirs in zip(runs.each, baseline.each, strict=True)]
    spread = 1.96 * statistics.stdev(differences) / math.sqrt(len(differences))
    return f"{statistics.mean(differences):+.1f} ± {spread:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*", default=list(STYLES), help=", ".join(STYLES))
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seeds = [seed_of(options.seed, number) for number in range(1, options.runs + 1)]
    print("| Style | Won | 95% interval | Battles | Victories | Against the captain's | Prizes | Lost | Short |")
    print("|---" * 9 + "|")
    baseline = None
    for name in sorted(options.styles, key=lambda name: name != BASELINE):
        played = list(in_processes(partial(play, STYLES[name]), seeds, options.jobs))
        runs = Runs(tuple(run for run, _ in played))
        cells = [name, f"{runs.won} of {options.runs}", "{:.0%} to {:.0%}".format(*runs.interval)]
        cells += [
            f"{runs.mean('battles'):.1f}",
            f"{runs.mean('victories'):.1f}",
            lead(runs, baseline) if baseline else "",
        ]
        cells += [f"{runs.mean('prizes'):.1f}", f"{runs.mean('ships_lost'):.1f}"]
        cells.append(f"{sum(short for _, short in played) / sum(run.battles for run in runs.each):.0%}")
        print(f"| {' | '.join(cells)} |", flush=True)
        baseline = runs if name == BASELINE else baseline


if __name__ == "__main__":
    main()
