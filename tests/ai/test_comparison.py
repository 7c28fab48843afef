import random

import pytest

from game.ai import comparison
from game.ai.comparison import Fought, Measurement
from game.ai.matches import play
from game.ai.simulation import bout_of, seed_of
from game.explain.laboratory.examples import EXAMPLES
from game.rules.rule_set import BOOK, TABLE

DUEL = EXAMPLES[0].set_up(TABLE)[0].map  # one round long


def battle(rounds=1, volleys=0, idle=0, winner=0):
    return Fought(winner, rounds, volleys, idle, 0, 0)


def test_a_battle_is_fought_under_its_set_from_its_numbers_seed():
    tasks = [(TABLE, 0), (BOOK, 0), (TABLE, 1)]
    fought = list(comparison.fight_each(DUEL, "cadet", tasks, jobs=1))
    assert [rules for rules, _ in fought] == [TABLE, BOOK, TABLE]
    for (rules, number), (_, brief) in zip(tasks, fought, strict=True):
        bout = bout_of(play(DUEL.under(rules), ("cadet", "cadet"), seed_of(1, number)))
        assert (brief.winner, brief.rounds) == (bout.result.winner, bout.rounds)
        assert brief.idle_volleys <= brief.volleys <= bout.volleys
    assert fought[1][1].volleys > fought[0][1].volleys > 0


def test_the_length_has_students_interval():
    # The mean of 1 to 10 has a standard error of 0.9574, and t is 2.262 for 9 degrees of freedom.
    assert comparison.length([battle(rounds) for rounds in range(1, 11)]) == pytest.approx(
        (5.5, 3.334, 7.666), abs=0.005
    )


def test_the_interval_of_idle_volleys_covers_the_truth_though_a_battles_volleys_go_together():
    rng = random.Random(1)

    def streaky():
        volleys = rng.randint(10, 60)
        return battle(volleys=volleys, idle=round(volleys * rng.random()))

    estimates = [comparison.idle_volleys([streaky() for _ in range(20)]) for _ in range(400)]
    assert 0.92 < len([each for each in estimates if each.low <= 0.5 <= each.high]) / 400 < 0.98


def test_no_idle_volley_is_not_taken_for_certainty_and_no_fire_has_no_share():
    assert comparison.idle_volleys([battle(volleys=2)] * 10).high > 0.1
    assert comparison.idle_volleys([battle()] * 10) is None


def test_a_difference_of_wins_has_newcombes_interval():
    def wins(won, of):
        return comparison.wins(0, [battle()] * won + [battle(winner=None)] * (of - won))

    assert wins(56, 70).less(wins(48, 80)) == pytest.approx(Measurement(0.2, 0.0524, 0.3339), abs=0.0002)
