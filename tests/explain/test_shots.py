import pytest

from game.battle.planning import plan_shot
from game.battle.snapshot import opening
from game.explain.shots import what_would_work, why_harmless
from game.rules.movement import Stance
from game.rules.plan import Shot
from tests.battle.builder import battery, chart, design, ship

BOW_GUNS = design(battery(guns={"front": 6}, control="0D"))


def scene(attacker, target):
    return opening(chart([attacker], [target], size=(300, 300)))


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        (ship("B", design(hull="2D"), (50, 40)), "bring its front guns to bear"),
        (ship("B", design(hull="2D"), (50, 150)), "close to 75"),
        (ship("B", design(hull="3D", shields="4D"), (50, 60), 180), "strike an unshielded arc"),
        (ship("B", design(hull="6D"), (50, 60)), "combine the fire of 2 such ships"),
        (ship("B", design(hull="30D"), (50, 60)), "too light"),
    ],
)
def test_the_least_change_that_gives_a_shot(target, advice):
    snapshot = scene(ship("A", BOW_GUNS), target)
    assert advice in what_would_work(snapshot, snapshot.ships[0])


def test_a_stance_that_forbids_firing_is_the_reason():
    snapshot = scene(ship("A", speed=2, stance=Stance.FLAT_OUT), ship("B", at=(50, 60)))
    assert "cannot fire" in what_would_work(snapshot, snapshot.ships[0])


def test_capped_dice_that_cannot_reach_the_difficulty():
    snapshot = scene(ship("A", BOW_GUNS), ship("B", design(scale="starfighter"), (50, 70)))
    plan = plan_shot(snapshot, Shot((0,), 1, "Gun"))
    assert why_harmless(plan) == "It cannot hit: 4D, capped at 3 a die, rolls 12 at most, and needs 15."


def test_a_shot_with_any_chance_is_not_called_harmless():
    snapshot = scene(ship("A", BOW_GUNS), ship("B", design(hull="5D+1"), (50, 60)))
    assert why_harmless(plan_shot(snapshot, Shot((0,), 1, "Gun"))) is None
