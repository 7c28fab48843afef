import pytest

from game.battle.components import Dodge, Helm
from game.battle.planning import plan_shot
from game.battle.snapshot import opening
from game.explain.harmless_shots import what_would_work, why_harmless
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
        (ship("B", design(hull="2D"), (50, 150)), "close to under 75"),
        (ship("B", design(hull="3D", shields="4D"), (50, 60), 180), "strike the unshielded left arc"),
        (ship("B", design(hull="6D"), (50, 60)), "combine the fire of 2 such ships"),
        (ship("B", design(hull="30D"), (50, 60)), "would not give it a fair chance"),
    ],
)
def test_the_least_change_that_gives_a_shot(target, advice):
    snapshot = scene(ship("A", BOW_GUNS), target)
    assert advice in what_would_work(snapshot, snapshot.ships[0])


def advice(attacker, target, *components, **rules):
    snapshot = opening(chart([attacker], [target], size=(300, 300), **rules))
    for place, component in components:
        snapshot = snapshot.with_ship(snapshot.ships[place].with_component(component))
    return what_would_work(snapshot, snapshot.ships[0])


def test_matching_speed_is_advised_only_where_rule_5_rewards_it():
    gunship = design(battery(guns={"front": 6}, control="0D"), space=20)
    charging = ship("B", design(hull="1D", space=20), (50, 52), 180, speed=20)
    assert "To hurt B, match its course and speed" in advice(ship("A", gunship, speed=4), charging)
    fighter = ship("B", design(scale="starfighter", space=20), (50, 52), 180, speed=20, stance=Stance.EVASIVE)
    dodge = 1, Helm(Stance.EVASIVE, True, Dodge(30, 30))
    assert advice(ship("A", gunship, speed=4), fighter, dodge).endswith("To hurt B, fire when it is not evading.")


def test_a_ship_is_not_told_to_match_a_speed_that_it_cannot_reach():
    charging = ship("B", design(hull="1D", space=16), (50, 52), 180, speed=16)
    assert advice(ship("A", BOW_GUNS, speed=4), charging).endswith("follow its course at top speed.")


def test_matching_speed_is_no_cure_for_a_missile_at_a_fast_target():
    launcher = design(battery(kind="missile", guns={"front": 6}, control="0D"), space=20)
    assert "To hurt" not in advice(ship("A", launcher), ship("B", design(hull="1D", space=20), (50, 60), speed=20))


def test_a_target_with_shields_all_round_has_no_unshielded_arc():
    shields = {"front": 40, "left": 10, "right": 10, "back": 5}
    target = ship("B", design(hull="2D", shields="6D+2"), (50, 60), 180, shields)
    assert advice(ship("A", BOW_GUNS), target).endswith("strike the weaker back arc.")


def test_every_change_that_is_needed_is_named():
    told = advice(ship("A", BOW_GUNS, heading=180), ship("B", design(hull="2D"), (50, 150)))
    assert "To hurt B, bring its front guns to bear and close to under 75" in told


def test_a_ship_that_cannot_move_is_not_told_to_close():
    told = advice(ship("A", BOW_GUNS, damage={"moves_lost": 4}), ship("B", design(hull="2D"), (50, 150)))
    assert told.endswith("It cannot move to find a better one.")


def test_ships_are_not_told_to_combine_where_guns_fire_singly():
    assert "combine" not in advice(ship("A", BOW_GUNS), ship("B", design(hull="12D"), (50, 60)), damage="book")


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


def test_flak_is_blamed_only_where_it_is_the_cause():
    def said(at, **rules):
        return advice(ship("A", BOW_GUNS), ship("B", design(scale="starfighter", hull="1D"), at), **rules)

    assert said((50, 70), flak_limit=True).startswith("The flak of A reaches a starfighter only within 15. To hurt B")
    assert "flak" not in said((50, 30), flak_limit=True)  # it is astern
    assert "flak" not in said((50, 150), flak_limit=True)  # it is beyond long range
    assert "flak" not in said((50, 70))
