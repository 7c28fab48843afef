import pytest

from game.battle.components import Arcs, Guns
from game.battle.events import VolleyFired
from game.battle.orders import EditShip, EndTurn, Fire
from game.battle.planning import plan_shot
from game.content.specs import Role, Station
from game.explain.harmless_shots import what_would_work
from game.explain.words import percent
from game.play.viewer import Viewer
from game.rules.damage import Outcome
from game.rules.dice import Dice
from game.rules.distributions import chance
from game.rules.odds import outcome_odds
from game.rules.targeting import Aim
from game.rules.weapons import GUN_DESTROYED
from game.tactics.best_shots import best_shot
from game.ui.kit import theme
from game.ui.kit.widgets import Label
from game.ui.views.panels.log import FullLog, log_strip
from game.ui.views.ship_parts import ShipPart
from tests.battle.builder import battery, chart, design, fire, ship, start
from tests.ui.driver import Driver, words_in
from tests.ui.scenes.battle.seated import duel, of_class, on_screen, orders, seated


def volleys(battle):
    return [event for entry in battle.history for event in entry.events if isinstance(event, VolleyFired)]


def test_the_panel_opens_on_the_best_shot_with_its_exact_odds():
    game, battle = seated(duel(), firing="Relentless")
    plan = best_shot(battle.snapshot, battle.snapshot.named("Relentless")).plan
    assert game.scene.mode.shot == plan.shot
    assert all(percent(chance) in game.text() for chance in outcome_odds(plan).values())
    game.click("confirm")
    assert volleys(battle)[0].plan == plan


def test_what_is_chosen_in_the_panel_is_what_is_fired():
    game, battle = seated(duel(), firing="Relentless")
    for control in ("Turbolaser", "Off", ShipPart(Aim.WEAPONS, "Turbolaser"), "Fewer guns", "Fewer guns"):
        game.click(game.find(control))
    before, shot = battle.snapshot, game.scene.mode.shot
    game.click("Fire 18 guns")
    assert (shot.aim, shot.aim_battery, shot.guns) == (Aim.WEAPONS, "Turbolaser", 18)
    assert volleys(battle)[0].plan == plan_shot(before, shot)


def test_a_star_destroyer_fires_all_that_bears_in_two_inputs():
    game, battle = seated(duel(), firing="Relentless")
    game.act("fire_all")
    assert not volleys(battle)
    game.act("confirm")
    game.settle()
    fired = {volley.plan.shot.battery: volley.plan.guns for volley in volleys(battle)}
    assert fired == {"Turbolaser": 20, "Ion Cannon": 15, "Tractor Beam": 1}


def test_guns_that_fire_singly_are_fired_with_one_order():
    tough = design(battery(), hull="12D")
    game, battle = seated(
        chart([ship("A", design(battery(damage="12D")))], [ship("B", tough, (50, 60))], damage="book"), firing="A"
    )
    game.click("Fire 10 singly")
    assert len(orders(battle, Fire)) == 1
    assert len(volleys(battle)) > 1


def test_a_group_combines_or_fires_alone():
    line = [of_class(f"M{n}", "mc80-cruiser", at=(70, 48 + 2 * n), group="Line") for n in range(3)]
    game, _ = seated(chart([of_class("Relentless", "imperial-star-destroyer")], line), firing="M0")
    assert "Fire 36 guns" in game.text()
    game.click("Alone")
    assert "Fire 12 guns" in game.text()
    game.click("Pick…")
    game.click("Add M2")
    assert "Fire 24 guns" in game.text()


def test_an_impossible_shot_and_a_harmless_one_say_why():
    guns = design(battery(guns={"front": 3}))
    enemies = [
        ship("Soft", design(battery(), hull="1D"), (50, 60)),
        ship("Hard", design(hull="9D"), (54, 70)),
        ship("Astern", at=(50, 40)),
    ]
    game, battle = seated(chart([ship("A", guns)], enemies), firing="A")
    game.click(on_screen(game, (54, 70)))
    assert "It cannot do harm: with 3 hits, 6D rolls 36 at most, and needs 91." in game.text()
    game.click(on_screen(game, (50, 40)))
    game.click("confirm")
    assert "Astern is in the back arc of A, which has no Gun there." in game.text()
    assert not volleys(battle)


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_nothing_clips_with_a_long_name_and_ten_batteries(size):
    arsenal = design(*(battery(f"Very Heavy Turbolaser Battery {n}") for n in range(10)), shields="2D", hyperdrive=True)
    name = "The Most Serene and Unconquerable Flagship of the Outer Rim"
    spec = chart(
        [ship(name, arsenal, group=name), ship("Mate", arsenal, (40, 50), group=name)],
        [ship(f"{name} II", arsenal, (50, 60))],
    )
    for firing in (None, name):
        game, _ = seated(spec, firing=firing, size=size)
        assert game.problems() == []
        game.act("card")
        assert game.problems() == []


def test_a_volley_stays_in_the_log_strip_above_all_that_it_did():
    battle = start([ship("A")], [ship("B", design(battery(), shields="1D"), (50, 60), 180)])
    lines = Viewer().lines(fire(battle, "A", "B", to_hit=10, damage=75, effect=2))
    game = Driver()
    strip = log_strip(game.app, lines, Label("Full log"))
    assert len(lines) > 4
    assert lines[0].line.text in words_in(strip)
    assert lines[-1].line.text in words_in(strip)


def test_the_log_strip_never_puts_what_one_volley_did_under_another():
    shielded = design(battery(), shields="3D")
    targets = [ship("B", shielded, (50, 60), 180), ship("D", shielded, (40, 60), 180)]
    battle = start([ship("A"), ship("C", at=(40, 50))], targets)
    first = Viewer().lines(fire(battle, "A", "B", to_hit=10, damage=75))
    second = Viewer().lines(fire(battle, "C", "D", to_hit=10, damage=75))
    assert len(first) == len(second) == 2
    shown = words_in(log_strip(Driver().app, [*first, *second], Label("Full log")))
    assert [item.line.text in shown for item in (*first, *second)] == [False, False, True, True]


def test_the_full_log_keeps_each_guns_throw_on_one_line():
    marksman = design(battery(guns={"front": 4}, control="6D"))
    battle = start([ship("A", marksman)], [ship("B", at=(50, 60))])
    lines = Viewer().lines(fire(battle, "A", "B"))
    game = Driver()
    game.app.open(FullLog(game.app, lambda: lines))
    game.send()
    throws = [widget for widget in game.widgets if widget.words.endswith((", hit", ", miss"))]
    assert [widget.rect.height for widget in throws] == [theme.NOTE.line_height] * 4


def test_a_hidden_target_is_not_given_away_by_the_vital_level_that_is_suggested():
    game, battle = seated(chart([ship("A")], [ship("Home", design(hull="5D"), (50, 60))]), firing="A")
    assert game.scene.mode.shot.vital
    game.scene.sitting.change_seats(game.scene.sitting.seats._replace(hidden_side=1))
    game.click(on_screen(game, battle.snapshot.named("Home").position))
    assert game.scene.mode.shot.vital == 0


def test_with_no_enemy_on_the_map_that_is_the_reason_for_no_shot():
    battle = start([ship("A")], [ship("B", reserve=True)])
    assert what_would_work(battle.snapshot, battle.snapshot.ships[0]) == "No enemy is on the map."


def test_looking_at_other_shots_and_asking_for_advice_do_not_change_the_dice():
    def rolled(*actions):
        game, battle = seated(duel(), firing="Relentless")
        shot = game.scene.mode.shot
        for action in actions:
            game.act(action)
            game.settle()
            game.hover(on_screen(game, battle.snapshot.named("Home").position))
        game.scene.sitting.give(Fire(shot))
        return battle.history[-1].rolls

    assert rolled("next_battery", "next_aim", "next_vital", "next_card", "advise") == rolled() != ()


@pytest.mark.parametrize(("guns", "apart", "hull"), [(250, 20, "10D"), (60, 10, "9D")])
def test_guns_that_fire_singly_are_judged_together(guns, apart, hull):
    big = design(battery(guns={"turret": guns}, damage="9D"), hull=hull, shields="8D")
    game, battle = seated(chart([ship("A", big)], [ship("Z", big, (50, 50 + apart), 180)], damage="book", rounds=1))
    for _ in range(2):
        game.act("all_hold")
        game.settle()
    one = 1 - outcome_odds(plan_shot(battle.snapshot, game.scene.mode.shot))[Outcome.NONE]
    together = 1 - (1 - one) ** guns
    assert one < 0.01 < together
    assert f"All {guns} guns".upper() in game.text().upper()
    assert percent(together, 0) in game.text()
    assert "Price · one gun's chance" in game.text()
    assert game.problems() == []


@pytest.mark.parametrize("damage", ["points", "book"])
def test_with_a_named_gunner_the_chance_per_gun_runs_from_the_worst_guns_to_the_best(damage):
    ace = Station(Role.GUN, "Ace", Dice(6), "Gun")
    spec = chart([ship("A", stations=(ace,))], [ship("B", design(hull="1D"), (50, 95))], damage=damage)
    game, battle = seated(spec, firing="A")
    game.click("Off")
    difficulty = plan_shot(battle.snapshot, game.scene.mode.shot).attacks[0].difficulty
    crew, named = (percent(chance(Dice(dice), difficulty), 0) for dice in (6, 8))
    assert f"{crew} to {named}" in game.text()
    assert f"9 guns: 6D against {difficulty}, {crew}" in game.text()
    assert game.problems() == []


def test_the_controls_follow_the_rule_set():
    rules = {"vital_penalty": 3, "points_a_die": 12, "further_hit_dice": 2}
    game, _ = seated(chart([ship("A")], [ship("B", at=(50, 60))], **rules), firing="A")
    tips = " ".join(filter(None, (widget.common.get("tip") for widget in game.widgets)))
    assert "costs 3D to hit, and the hull resists with 1D, or 12 points, less" in tips
    assert "Each hit after the first adds 2D" in tips
    game, _ = seated(chart([ship("A")], [ship("B", at=(50, 60))], targeting_chart=False), firing="A")
    assert "Vital" not in game.text()


def against_the_odds(guns):
    """Each gun hits 1 time in 6, and any hit does something."""
    armed = design(battery(guns={"turret": guns}, control="0D", damage="30D"))
    return chart([ship("A", armed, crew={"gunnery": "2D"})], [ship("B", design(hull="1D"), (50, 60))], least_chance=20)


def test_a_long_shot_shows_its_odds_and_cannot_be_fired():
    game, battle = seated(against_the_odds(2), firing="A")
    game.click("Fewer guns")
    assert "its chance of any effect is 17%" in game.find("confirm").disabled
    assert "effect only 17%" in game.text() and game.problems() == []
    game.act("confirm")
    assert not volleys(battle)
    game.click("More guns")
    game.act("confirm")
    assert len(volleys(battle)) == 1


def test_one_click_leads_from_a_long_shot_back_to_the_best():
    game, battle = seated(against_the_odds(2), firing="A")
    assert not game.find_all("best_shot")
    game.click("Fewer guns")
    game.click("Best shot")
    game.act("confirm")
    assert volleys(battle)[0].plan.guns == 2


def test_enter_ends_a_turn_that_has_only_long_shots():
    game, battle = seated(against_the_odds(2), firing="A")
    game.scene.sitting.asks_about_long_shots = True
    battle.do(EditShip(0, (Arcs((Guns((0, GUN_DESTROYED), None),)),)))
    game.scene.sitting.chronicle.publish()
    game.settle()
    assert "a volley needs 20%" in game.text()
    game.act("confirm")
    assert orders(battle, EndTurn) and not volleys(battle)


def test_a_starfighter_beyond_flak_range_is_refused_by_the_guns_that_face_it():
    armed = design(battery("Stern", guns={"back": 1}), battery(guns={"front": 9}, damage="9D"))
    enemies = [ship("B", at=(50, 60)), ship("C", design(scale="starfighter"), (50, 70))]
    game, _ = seated(chart([ship("A", armed)], enemies, flak_limit=True), firing="A")
    game.act("next_target")
    assert "reaches a starfighter only within short range, 15" in game.find("confirm").disabled
