"""Generated skirmishes, and the estimate that throws a draw back."""

import pytest

from game.content import library
from game.content.maps.reader import parse_map
from game.content.spec_tables import map_tables
from game.muster.estimate import faults_of, harm_a_round, harm_when_scattered, overkill
from game.muster.fleets import Grade
from game.muster.lots import ShipLot
from game.muster.prices import fleet_price
from game.muster.skirmish import SIZES, generate_skirmish
from game.rules.rule_set import MATCH


def lot(ships, class_id, grade=Grade.VETERAN):
    return [ShipLot(library.ship_class(class_id), grade, ships)]


@pytest.mark.parametrize("size", SIZES)
def test_skirmishes_repeat_vary_and_are_of_equal_price(size):
    specs = [generate_skirmish(size, seed) for seed in range(5)]
    assert generate_skirmish(size, 3) == specs[3]
    assert len({tuple(ship.ship_class.id for side in spec.sides for ship in side.ships) for spec in specs}) >= 4
    for spec in specs:
        first, second = (fleet_price(side.ships) for side in spec.sides)
        assert first == pytest.approx(second, rel=0.055)
        assert spec.rules == MATCH and spec.ground
        assert parse_map(map_tables(spec), spec.id) == spec


def test_the_estimate_follows_guns_crews_and_hulls():
    frigates, corvettes = lot(2, "nebulon-b-frigate"), lot(3, "corellian-corvette")
    usual = harm_a_round(frigates, corvettes)
    assert harm_a_round(lot(3, "nebulon-b-frigate"), corvettes) > usual
    assert harm_a_round(lot(2, "nebulon-b-frigate", Grade.ELITE), corvettes) > usual
    assert harm_a_round(frigates, lot(3, "strike-cruiser")) < usual / 5


def test_dull_lopsided_and_murderous_draws_have_faults():
    assert faults_of(lot(2, "nebulon-b-frigate", Grade.ELITE), lot(2, "nebulon-b-frigate", Grade.ELITE)) == 0
    assert faults_of(lot(2, "escort-carrier"), lot(2, "escort-carrier")) > 0.15
    assert faults_of(lot(2, "nebulon-b-frigate"), lot(2, "strike-cruiser")) > 0.15
    assert faults_of(lot(4, "victory-star-destroyer"), lot(4, "victory-star-destroyer")) > 0.15


def test_fleets_that_can_do_harm_only_all_together_have_faults():
    destroyers, carracks = lot(2, "victory-ii-star-destroyer"), lot(4, "carrack-cruiser")
    assert harm_when_scattered(carracks, destroyers) < harm_a_round(carracks, destroyers) / 3
    assert faults_of(destroyers, carracks) > 0.15


def test_overkill_is_judged_by_the_weakest_hull():
    destroyer, frigates = lot(1, "victory-star-destroyer"), lot(1, "nebulon-b-frigate")
    assert overkill(destroyer, [*frigates, *lot(3, "strike-cruiser")]) == overkill(destroyer, frigates) > 2.5
