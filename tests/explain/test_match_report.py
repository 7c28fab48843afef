"""The battle report and the record sheets under the `match` rules."""

from dataclasses import replace

import pytest

from game.battle.battle import Battle
from game.battle.score import score, stakes
from game.battle.snapshot import Phase
from game.explain.reports.battle_report import battle_report
from game.explain.reports.record_sheets import record_sheets
from game.rules.damage import Level
from game.rules.movement import Stance
from game.rules.rule_set import MATCH, TABLE
from game.rules.scoring import Ground
from game.rules.ship_damage import Damage
from tests.battle.builder import chart, edit, end_round, pass_until, plot, ship
from tests.explain.test_report import Page, portrait


@pytest.fixture
def battle():
    """Amber holds the beacon twice, takes a prize in round 2, and has evaded. Blue had a head start."""
    blue = [ship("Lame", at=(62, 50), speed=2), ship("Far", at=(90, 10), speed=2)]
    spec = chart([ship("Anvil", speed=2)], blue, set="match")
    sides = spec.sides[0], spec.sides[1]._replace(head_start=75)
    battle = Battle(replace(spec, sides=sides, ground=(Ground((50, 53), 5, 40, "The beacon"),)), 1)
    end_round(battle)
    pass_until(battle, Phase.PLOT)
    edit(battle, "Lame", Damage(engines=Level.SEVERE))
    plot(battle, 0, Anvil={"stance": Stance.EVASIVE})
    end_round(battle)
    return battle


def test_a_report_has_the_score_by_round_with_ground_prizes_and_strain(battle):
    page = Page(battle_report(battle, portrait))
    assert [score(battle.snapshot, side) for side in (0, 1)] == [1080, 75]
    assert "Head start 0 75 1 +40 40 75 2 +1000 +40 1080 75 Lame" in page.text
    assert page.text.count("40 to Amber for holding the beacon.") == 2
    assert "500 1000 Captured" in page.text and "Strain 1" in page.text
    assert page.count("ground") == 1 and "The score after each round" in page.text


def test_a_report_under_table_rules_has_no_score():
    battle = Battle(chart([ship("A")], [ship("B", at=(50, 60))]), 1)
    text = Page(battle_report(battle, portrait)).text
    assert "Fleet value left" in text and "Stake" not in text and "score" not in text


def test_a_report_keeps_a_surprise_until_it_arrives():
    ambush = ship("Lurker", at=(10, 10), arrives=2, announced=False)
    battle = Battle(chart([ship("A", speed=2)], [ship("B", at=(80, 60), speed=2), ambush], set="match"), 1)
    assert "Lurker" not in battle_report(battle, portrait)
    end_round(battle)
    end_round(battle)
    assert "Lurker" in battle_report(battle, portrait)


def test_a_record_sheet_has_strain_the_stake_and_what_cripples_the_ship(battle):
    snapshot = battle.snapshot
    page = Page(record_sheets(snapshot.fleet(0), "Fleet", MATCH, portrait, stakes(snapshot)))
    assert page.count("ticked") == 1
    for words in ("evasive +1", "Least speed 2", "Stake 1000", "captured 200%", "6 guns out", "within 15"):
        assert words in page.text
    assert "Strain" not in Page(record_sheets([snapshot.ships[0].ship_class], "", TABLE, portrait)).text
