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
from game.campaign.offers import prize_money, yard
from game.campaign.quartermaster import PurchaseKind
from game.campaign.repairs import fleet_worth, repair_bill
from game.campaign.runs import CampaignRun, Runs, come_home, run_of, set_out
from game.campaign.state import Origin, Stage
from tests.benchmarks.matches import head, row

SEED = 21  # the campaign was tuned on lower seeds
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
    """The campaign without the ships that struck all the same, or their prize money."""
    command = campaign.command
    gifts = tuple(prize for prize in command.prizes if prize.record.origin is Origin.GIFT)
    money = sum(prize_money(campaign, prize.spec.ship_class) for prize in command.prizes if prize not in gifts)
    return campaign.with_command(command._replace(prizes=gifts, credits=max(0, command.credits - money)))


def is_short(campaign):
    """Whether the credits fall short of every repair, a drill for the line, and one middling ship."""
    command = campaign.command
    repairs = sum(repair_bill(vessel.spec) for vessel in command.vessels)
    drill = sum(port.drill_cost(campaign, vessel.spec) for vessel in command.sailing)
    return command.credits < repairs + drill + statistics.median(listing.cost for listing in yard(campaign))


class Played(NamedTuple):
    run: CampaignRun
    short: int  # the ports in which money was short
    means: int  # the fleet's worth and credits at the end


def play(style, seed):
    campaign, short = found(seed, ENEMY, [Founder("")]), 0
    while campaign.stage is not Stage.OVER:
        short += is_short(campaign)
        # Whatever its style, a fleet with no ship must buy one.
        campaign = quartermaster.refit(campaign, style.spending if campaign.command.vessels else tuple(PurchaseKind))
        campaign, battle = set_out(campaign)
        fight(battle, style)
        campaign = aftermath.settle(campaign, battle)
        campaign = come_home(campaign if style.takes_prizes else scuttled(campaign))
    command = campaign.command
    return Played(run_of(campaign), short, command.credits + fleet_worth(vessel.spec for vessel in command.vessels))


def against(figure, played, baseline, form):
    """A figure's mean, and its difference from the baseline's on the same seeds, with a 95% interval."""
    mean = f"{statistics.mean(map(figure, played)):{form}}"
    if not baseline:
        return mean
    differences = [figure(ours) - figure(theirs) for ours, theirs in zip(played, baseline, strict=True)]
    spread = 1.96 * statistics.stdev(differences) / math.sqrt(len(differences))
    return f"{mean} ({statistics.mean(differences):+{form}} ± {spread:{form}})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*", default=list(STYLES), help=", ".join(STYLES))
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seeds = [seed_of(options.seed, number) for number in range(1, options.runs + 1)]
    head("Style", "Won", "95% interval", "Share won", "Victories", "Final worth", "Battles", "Prizes", "Lost", "Short")
    baseline = None
    for name in sorted(options.styles, key=lambda name: name != BASELINE):
        played = list(in_processes(partial(play, STYLES[name]), seeds, options.jobs))
        runs = Runs(tuple(each.run for each in played))
        row(
            name,
            f"{runs.won} of {options.runs}",
            "{:.0%} to {:.0%}".format(*runs.interval),
            against(lambda each: int(each.run.won), played, baseline, ".0%"),
            against(lambda each: each.run.victories, played, baseline, ".1f"),
            against(lambda each: each.means, played, baseline, ",.0f"),
            *(f"{runs.mean(figure):.1f}" for figure in ("battles", "prizes", "ships_lost")),
            f"{sum(each.short for each in played) / sum(run.battles for run in runs.each):.0%}",
        )
        baseline = played if name == BASELINE else baseline


if __name__ == "__main__":
    main()
