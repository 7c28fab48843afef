"""Real dice, modifiers and characters, through the battle screen."""

import random

import pytest

from game.battle.battle import Battle
from game.battle.components import Dodge
from game.battle.dice_cup import seeded_answer
from game.battle.events import VolleyFired
from game.battle.orders import Fire
from game.battle.snapshot import Phase
from game.content.specs import Role, Station
from game.explain.log import lines_of
from game.records.seats import Seats
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.movement import Stance
from game.rules.rolls import Purpose
from game.rules.terrain import Terrain, TerrainKind
from game.ui.scenes.battle.table.prompt import RollPrompt
from tests.battle.builder import move, shot
from tests.battle.chaos import fight, random_map
from tests.ui.driver import words_in
from tests.ui.scenes.battle.table.seating import duel, log, seated, typed

ACE = Station(Role.GUN, "Ace", Dice(7), "Turbolaser")


def firing(battle=None, purposes=("to-hit", "damage"), volleys=1, **seats):
    battle = battle or duel()
    driver = seated(battle, typed=typed(0, *purposes), **seats)
    driver.scene.sitting.give(Fire(shot(battle, "Relentless", "Lantern", "Turbolaser"), volleys))
    return driver, battle


def volleys(battle):
    return [event for entry in battle.history for event in entry.events if isinstance(event, VolleyFired)]


def say(driver, *texts):
    for text in texts:
        driver.wait(0.1)
        driver.type(text)
        driver.press("Enter")


def test_choosing_the_rolls_by_side_ship_and_kind():
    driver = seated(duel())
    driver.act("real_dice")
    for cell in "Amber: All", "Relentless: Piloting", "Lantern: Damage":
        driver.click(cell)
    assert driver.problems() == []
    left_out = {Purpose.DODGE, Purpose.PILOTING, Purpose.ASTROGATION, Purpose.PICK}
    assert driver.scene.sitting.seats.typed == typed(0, *set(Purpose) - left_out) | typed(1, "damage", "bonus")


def test_a_volley_by_keyboard_alone():
    driver, battle = firing()
    assert "Roll 8D for each of 20 guns" in driver.text()
    say(driver, "15")
    assert "Roll 19D" in driver.text()
    assert not volleys(battle)
    say(driver, "88")
    assert volleys(battle)[0].verdict[:5] == ("heavy", 32, 20, 12, 33)


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_a_volley_by_mouse_alone(size):
    driver, battle = firing(size=size)
    for target in "Of 5", "1 of 5", "Done", "Faces", *(f"face-{face}" for face in "654321665"), "Erase":
        driver.click(target)
        assert driver.problems() == []
    driver.click("Done")
    assert (volleys(battle)[0].hits, volleys(battle)[0].damage.total) == (4, 33)
    driver.wait(1)
    driver.act("log")
    assert "Sampled: 1 of 5 scales to 4 of 20." in driver.text()
    driver.click("Explain")
    assert "A sample stands for them all." in driver.text()


def test_a_total_out_of_range_asks_first():
    driver, battle = firing()
    say(driver, "1")
    for target in "3", "1", "Done":
        driver.click(target)
    assert "5D gives 5 to 30, not 31" in driver.text()
    driver.press("Enter")
    assert not volleys(battle)
    for target in "3", "1", "Done":
        driver.click(target)
    driver.click("Use it")
    assert volleys(battle)[0].damage.total == 31


@pytest.mark.parametrize("keys", [("roll_for_me", "roll_for_me"), ("roll_the_rest",)])
def test_rolls_left_to_the_computer_are_the_seeds(keys):
    driver, battle = firing()
    for key in keys:
        driver.act(key)
    assert volleys(battle) == volleys(firing(purposes=())[1]) != []


def test_a_slip_can_be_typed_again_and_a_roll_put_off():
    driver, battle = firing()
    before = battle.snapshot
    say(driver, "2")
    driver.click("Roll before")
    say(driver, "12")
    assert "Roll 16D" in driver.text()
    driver.press("Esc")
    driver.wait(1)
    assert (battle.snapshot, driver.front) == (before, driver.scene)
    assert driver.scene.sitting.persons_turn


def test_putting_off_a_phases_rolls_pauses_the_battle_until_told_to_go_on():
    driver = seated(duel(phase=Phase.COMMAND), typed=typed(0, "command"))
    driver.press("Esc")
    driver.wait(1)
    assert driver.front is driver.scene
    driver.click("Go on")
    driver.wait(0.2)
    assert "Command for initiative" in driver.text()


def test_guns_that_fire_singly_are_asked_for_one_by_one_until_the_target_is_gone():
    driver, battle = firing(duel(damage="book"), volleys=20)
    driver.click("It missed")
    assert len(volleys(battle)) == 1
    say(driver, "9", "20", "99")
    driver.click("Use it")
    assert [volley.verdict.outcome for volley in volleys(battle)] == ["none", "none", "destroyed"]
    assert driver.front is driver.scene


@pytest.mark.parametrize(("texts", "dodge"), [(("17", "18", "7"), Dodge(17, 7)), (("6 5 4 1",), Dodge(16, 7))])
def test_a_capital_ships_dodge_at_its_second_cap(texts, dodge):
    battle = duel(phase=Phase.COMMAND, attacker={"speed": 1})
    move(battle, "Relentless", stance=Stance.EVASIVE)
    driver = seated(battle, typed=typed(0, "dodge"))
    for text in texts:
        driver.press("Ctrl+A")
        say(driver, text)
    assert battle.history[2].after.ships[0].helm.dodge == dodge


def test_a_modifier_from_the_prompt_changes_that_roll_and_keeps_what_was_typed():
    driver, battle = firing(duel(attacker={"stations": (ACE,)}))
    assert "Ace rolls" in driver.text()
    driver.act("modifier")
    driver.click("Double the skill")
    assert "11D → 19D" in driver.text()
    driver.click("Add it")
    say(driver, "60", "4")
    driver.click("Modifier…")
    driver.click("Add it")
    assert "Roll 10D" in driver.text()
    say(driver, "30")
    (volley,) = volleys(battle)
    assert [str(roll.request.code) for roll in (*volley.hit_rolls, volley.damage)] == ["19D", "8D", "10D"]
    assert sum("a modifier: Bonus" in line for line in log(driver)) == 2


def test_a_modifier_from_the_ships_menu_is_in_the_odds_until_it_is_taken_away():
    driver = seated(duel())
    driver.act("modifier")
    driver.fill("name", "<b>Luck")
    assert driver.problems() == []
    driver.click("Add it")
    driver.wait(1)
    assert "<b>Luck" in driver.text()
    assert driver.scene.referee.snapshot.ships[0].crew.boosts[0][:3] == ("<b>Luck", Purpose.TO_HIT, 1)
    driver.act("modifier")
    driver.click("Take away")
    assert driver.scene.referee.snapshot.ships[0].crew.boosts == ()


def test_the_pause_comes_before_the_effect_roll_and_before_anything_is_shown():
    driver, battle = firing(pause_side=1)
    driver.scene.sitting.change_seats(Seats(typed=typed(0, "to-hit", "damage") | typed(1, "effect"), pause_side=1))
    say(driver, "20", "120")
    driver.press("Esc")
    assert "Destroyed" not in driver.text()
    driver.click("Show me")
    assert (driver.problems(), volleys(battle)) == ([], [])
    driver.click("light")
    driver.click("Lower it")
    say(driver, "6")
    lantern = battle.snapshot.ships[1]
    assert (volleys(battle)[0].lowered_from, lantern.damage.condition, lantern.top_speed) == (
        "destroyed",
        Level.LIGHT,
        3,
    )
    driver.wait(5)
    driver.act("log")
    shown = words_in(driver.front.tree.root)
    assert "light damage" in shown
    assert not any(word in shown for word in ("referee", "120", "destroyed"))


@pytest.mark.parametrize(("side", "damage", "pauses"), [(1, "88", True), (1, "86", False), (0, "120", False)])
def test_only_heavy_or_worse_on_the_players_side_pauses(side, damage, pauses):
    driver, battle = firing(pause_side=side)
    say(driver, "20", damage)
    assert bool(volleys(battle)) != pauses
    if pauses:
        driver.press("Enter", "Enter")
    assert volleys(battle)[0].lowered_from is None


def test_a_reroll_keeps_the_hits_is_logged_and_replays():
    driver, battle = firing(duel(target={"shields": {}}), purposes=("to-hit",), pause_side=1)
    say(driver, "20")
    driver.click("Show me")
    first = driver.text()
    driver.act("reroll")
    driver.click("Show me")
    assert driver.text() != first
    driver.click("Accept")
    assert volleys(battle)[0].hits == 20
    assert any("referee" in line.text for entry in battle.history for line in lines_of(entry))
    again = Battle(battle.start, battle.seed)
    for entry in battle.history:
        assert again.submit(entry.order, {r.request.number: r.answer for r in entry.rolls if r.given}) == entry


def test_a_heavy_hit_from_asteroids_pauses_too():
    battle = duel(phase=Phase.COMMAND, attacker={"speed": 1}, terrain=[Terrain(TerrainKind.ASTEROIDS, (50, 50), 5, 25)])
    move(battle, "Relentless")
    driver = seated(battle, typed=typed(0, "piloting"), pause_side=0)
    say(driver, "6")
    driver.click("Show me")
    driver.click("Reroll the piloting")
    say(driver, "15")
    assert battle.snapshot.ships[0].damage.condition is Level.LIGHT


@pytest.mark.parametrize("seed", range(4))
def test_a_battle_with_every_face_typed_and_every_blow_accepted_ends_as_the_seeded_one(seed):
    rng = random.Random(seed)
    seeded = Battle(random_map(rng, least_chance=0), seed)
    orders = [entry.order for entry in fight(seeded, rng)][:25]
    battle = Battle(seeded.start, seed)
    everything = frozenset((ship.id, purpose) for ship in battle.snapshot.ships for purpose in Purpose)
    driver = seated(battle, typed=everything, pause_side=0, referee=True)
    for order in orders:
        driver.scene.sitting.give(order)
        while (dialog := driver.front) is not driver.scene:
            assert driver.problems() == []
            if isinstance(dialog, RollPrompt):
                dialog.give(seeded_answer(seed, dialog.request))
            else:
                driver.act("confirm")
    assert battle.snapshot == seeded.history[len(orders) - 1].after
