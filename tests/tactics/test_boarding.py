"""The chance of being captured once frozen, and what it adds to ion fire."""

from game.battle.snapshot import Phase
from game.rules.damage import Outcome
from game.rules.targeting import Aim
from game.tactics.boarding import boarding_chance
from game.tactics.stakes import Stakes
from game.tactics.worth import harm_of_outcome
from tests.battle.builder import battery, design, pass_until, ship, start


def about_to_fire(apart, hull="6D", rounds=30):
    """A boarder, with a ship at rest ahead of it that one more ionized result would freeze."""
    boarder = ship("Boarder", design(battery(kind="ion"), hull=hull), speed=0)
    quarry = ship("Quarry", at=(50, 50 + apart), speed=0, damage={"ionized": 2})
    battle = start([boarder], [quarry], rounds=rounds)
    pass_until(battle, Phase.FIRE)
    return battle.snapshot


def chance(*arguments, **more):
    snapshot = about_to_fire(*arguments, **more)
    return boarding_chance(snapshot, snapshot.named("Quarry"))


def test_the_chance_falls_with_the_moves_that_the_boarder_needs():
    assert chance(2) > chance(4) > chance(30) == 0


def test_a_lighter_ship_boards_nobody():
    assert chance(2, hull="3D") == 0


def test_in_the_last_round_the_boarder_must_be_alongside_already():
    assert chance(2, rounds=1) > chance(4, rounds=1) == 0


def test_freezing_a_ship_is_worth_more_beside_a_boarder():
    def harm(apart):
        snapshot = about_to_fire(apart)
        return harm_of_outcome(Stakes(snapshot).target(snapshot.named("Quarry")).plight, Aim.HULL, Outcome.ION_1)

    assert harm(2) > 1 > harm(30)
