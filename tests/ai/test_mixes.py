"""Weighing moves against a mix of the enemy's plots."""

import numpy as np
import pytest

from game.ai import admiral
from game.ai.exchange import evenly
from game.ai.moving import situation_of
from game.ai.situation import closing_plot, creeping_plot
from game.battle.battle import Battle
from game.tactics.stakes import Stakes
from tests.benchmarks.fleets import mirror

ALL = slice(None)


@pytest.fixture
def situation():
    snapshot = Battle(mirror(["victory-ii-star-destroyer"] * 2, apart=12), 1).snapshot
    return situation_of(Stakes(snapshot), snapshot.fleet(0), {}, admiral.TEMPERAMENT)


def test_a_plot_with_three_times_the_chance_counts_as_three_copies_of_it(situation):
    ours = closing_plot(situation.us.exchange, situation.ours)
    closing, creeping = (plot(situation.them.exchange, situation.theirs) for plot in (closing_plot, creeping_plot))

    def worths(mix):
        return situation.us.worths(ALL, ours.some(len(mix.chances)), mix).points

    by_chance = worths(evenly(closing).or_else(0.75, evenly(creeping)))
    assert np.allclose(by_chance, worths(evenly(closing.joined(creeping.some(3)))), atol=0.01)
    assert not np.allclose(by_chance, worths(evenly(closing.joined(creeping))), atol=0.01)


def test_the_chances_of_a_forecast_come_to_one_and_differ_by_lot(situation):
    mixes = [admiral.forecast(situation, np.random.default_rng(seed))[1] for seed in (1, 2)]
    assert [mix.chances.sum() for mix in mixes] == pytest.approx([1, 1])
    assert not np.allclose(*(mix.chances for mix in mixes))
