"""Which ships the computer expects to combine their fire."""

from game.battle.snapshot import opening
from game.tactics.mates import are_mates, guns_of_a_mate
from tests.battle.builder import battery, chart, design, ship

LEADER, SMALLER, OTHERWISE_ARMED, LONER, _ = opening(
    chart(
        [
            ship("Leader", design(battery(guns={"front": 20})), group="Line"),
            ship("Smaller", design(battery(guns={"front": 5, "left": 10}), hull="2D"), group="Line"),
            ship("Otherwise armed", design(battery(damage="7D")), group="Line"),
            ship("Loner", design(battery(guns={"front": 20}))),
        ],
        [ship("Enemy", at=(50, 90))],
    )
).ships


def test_mates_share_a_group_and_a_battery_but_need_not_share_a_class():
    mates = [other.name for other in (LEADER, SMALLER, OTHERWISE_ARMED, LONER) if are_mates(LEADER, other)]
    assert mates == ["Smaller"]


def test_a_mate_brings_its_best_broadside():
    assert guns_of_a_mate(LEADER, LEADER.ship_class.batteries[0], [SMALLER]) == 0.5
    assert guns_of_a_mate(SMALLER, SMALLER.ship_class.batteries[0], [LEADER]) == 2
    assert guns_of_a_mate(LEADER, LEADER.ship_class.batteries[0], []) == 0
