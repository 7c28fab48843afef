"""Whole campaigns played by the computer, and how they came out."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from game.ai.matches import play_rounds
from game.ai.processes import in_processes
from game.ai.simulation import interval, seed_of
from game.battle.battle import Battle
from game.campaign import aftermath, quartermaster, sortie
from game.campaign.founding import Founder, found
from game.campaign.state import Campaign, Stage


class CampaignRun(NamedTuple):
    """One campaign in brief."""

    won: bool
    battles: int
    victories: int
    prizes: int
    ships_lost: int


class Runs(NamedTuple):
    """Many campaigns, and the figures that sum them up."""

    each: tuple[CampaignRun, ...]

    @property
    def won(self) -> int:
        return sum(run.won for run in self.each)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for the share that is won."""
        return interval(self.won, len(self.each))

    def mean(self, figure: str) -> float:
        """The mean of a field of `CampaignRun`."""
        return sum(int(getattr(run, figure)) for run in self.each) / len(self.each)


def run_of(campaign: Campaign) -> CampaignRun:
    accounts = [battle.accounts[0] for battle in campaign.fought]
    prizes, lost = sum(len(each.taken) for each in accounts), sum(len(each.lost) for each in accounts)
    return CampaignRun(campaign.victor == 0, len(campaign.fought), campaign.victories(0), prizes, lost)


def set_out(campaign: Campaign) -> tuple[Campaign, Battle]:
    """From a refitted fleet to its battle, with the computer's choice of mission and of places."""
    campaign = sortie.finish_deploying(sortie.leave_port(quartermaster.choose_mission(campaign)))
    return campaign, sortie.battle_of(campaign)


def come_home(campaign: Campaign) -> Campaign:
    """From a settled battle to the next port, or to the end."""
    return aftermath.make_port(quartermaster.deal_with_prizes(campaign, 0))


def play_campaign(player: str, enemy: str, seed: int) -> Campaign:
    """A whole campaign, with one level fighting the player's battles against another."""
    campaign = found(seed, enemy, [Founder("")])
    while campaign.stage is not Stage.OVER:
        campaign, battle = set_out(quartermaster.refit(campaign))
        play_rounds(battle, (player, enemy), battle.start.map.rounds)
        campaign = come_home(aftermath.settle(campaign, battle))
    return campaign


def _run(player: str, enemy: str, seed: int, number: int) -> CampaignRun:
    return run_of(play_campaign(player, enemy, seed_of(seed, number)))


def play_campaigns(
    player: str, enemy: str, runs: int, seed: int, jobs: int = 1, progress: Callable[[int], None] | None = None
) -> Runs:
    """Many campaigns. They are the same for any number of jobs. Raises WorkerDied."""
    done = []
    with closing(in_processes(partial(_run, player, enemy, seed), range(1, runs + 1), min(jobs, runs))) as played:
        for run in played:
            done.append(run)
            if progress:
                progress(len(done))
    return Runs(tuple(done))
