"""The muster, from the menu to the first plot."""

from dataclasses import replace

from game.content import library
from game.content.saving import save_class
from game.muster.deploying import ELBOW_ROOM
from game.muster.fleet_file import saved_fleets
from game.muster.fleets import Grade, grade_of
from game.muster.missions import Mission
from game.muster.prices import fleet_price
from game.records.seats import HUMAN
from game.rules.geometry import distance
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.muster.buying import Buying
from game.ui.views.deployment import Deployment
from tests.ui.driver import Driver


def muster(players=(HUMAN, "cadet"), **options):
    return Driver(lambda app: app.screens.muster(players), **{"draws": False, **options})


def lift_curtain(game):
    assert "Pass the mouse" in game.text()
    game.wait(0.5)
    game.act("confirm")


def on_screen(game, point):
    canvas = next(widget for widget in game.widgets if getattr(widget, "live", False))
    x, y = game.scene.map.camera.lens.point(point)
    return canvas.rect.x + x, canvas.rect.y + y


def test_one_player_goes_from_the_menu_to_the_first_plot_by_mouse():
    game = Driver(lambda app: app.screens.menu(), size=(1280, 720))
    for label in ("Solo practice", "muster", "Convoy", "confirm", "advise", "confirm"):
        game.click(label)
        assert game.problems() == []
    fleet = game.scene.draft.fleet
    game.click("confirm")
    assert isinstance(game.scene, BattleScene)
    start = game.scene.sitting.chronicle.battle.start
    assert start.map.id == f"muster-{Mission.CONVOY}" and start.map.sides[0].ships == fleet.ships


def test_two_people_see_neither_the_others_buying_nor_the_others_places():
    game = muster((HUMAN, HUMAN))
    game.act("confirm")
    game.click("Buy Lancer Frigate")
    game.act("confirm")
    game.act("confirm")  # a second press must not lift the curtain
    lift_curtain(game)
    assert "Against" not in game.text() and "Edict" not in game.text()
    game.click("Buy Dreadnaught Heavy Cruiser")
    game.act("confirm")
    assert "1 × Lancer Frigate" in game.text() and "West cannot hurt East" in game.text()
    assert {ship.side for ship in game.scene.map.snapshot.ships} == {1}
    game.act("move_east")
    (placed,) = game.scene.draft.fleet.ships
    game.act("confirm")
    lift_curtain(game)
    assert {ship.side for ship in game.scene.map.snapshot.ships} == {0}
    game.act("confirm")
    assert game.scene.sitting.chronicle.battle.start.map.sides[1].ships == (placed,)


def test_to_change_a_fleet_after_seeing_the_other_lets_both_buy_again():
    game = muster((HUMAN, HUMAN))
    game.press("Enter", "A", "Enter")
    lift_curtain(game)
    game.press("A", "Enter", "Esc")
    lift_curtain(game)
    assert isinstance(game.scene, Buying) and game.scene.side == 0 and "Against East" in game.text()


def test_going_back_to_the_terms_does_not_show_the_second_person_the_first_fleet():
    game = muster((HUMAN, HUMAN))
    game.press("Enter", "A", "Enter")
    lift_curtain(game)
    game.press("Esc", "Enter")
    assert "Pass the mouse to West" in game.text()


def test_a_fleet_is_bought_crewed_named_and_grouped_within_its_budget():
    save_class(replace(library.ship_class("corellian-corvette"), name="Heron", value=350))
    game = muster()
    game.act("confirm")
    game.click("Regular")
    for _ in range(3):
        game.click("Buy Heron")
    assert fleet_price(game.scene.fleet.ships) == 700
    game.click("Its crew, with")
    game.click("Elite")
    assert grade_of(game.scene.fleet.ships[0]) is Grade.ELITE
    game.act("confirm")
    assert isinstance(game.scene, Buying) and "over the budget" in game.text()
    game.act("undo")
    game.fill("The name of this Heron", "Patience")
    game.click("Move it to another group", 1)
    game.click("A new group")
    assert [[ship.name for ship in group] for group in game.scene.fleet.groups] == [["Patience"], ["Verdict"]]
    game.click("Sell Verdict")
    assert [ship.name for ship in game.scene.fleet.ships] == ["Patience"]


def test_a_ship_in_support_is_offered_and_listed_at_half_price():
    corvette = library.ship_class("corellian-corvette")
    save_class(replace(corvette, name="Heron", value=700))
    save_class(replace(corvette, id="egret", name="Egret", value=190))
    game = muster()
    game.act("confirm")
    game.click("Regular")
    game.click("Buy Heron")
    game.click("Egret")
    assert "Buy for 95, not 190" in game.text()
    game.click("Buy Egret")
    assert "795 of 800 spent" in game.text() and "Main body" in game.text() and "Support, at 50%" in game.text()


def test_starfighters_are_bought_from_their_own_budget_and_priced_apart():
    game = muster()
    assert "800 + 80" in game.text()
    game.act("confirm")
    game.click("Regular")
    for name in ["Victory Star Destroyer"] * 2 + ["X-wing"] * 5:
        game.click(f"Buy {name}")
    assert "790 of 800 spent for capital ships" in game.text() and "72 of 80 spent for starfighters" in game.text()
    game.act("save")
    game.type("Home Guard")
    game.press("Enter")
    game.act("open")
    assert "790 + 72" in game.text()


def test_a_saved_fleet_is_used_again_and_an_unsaved_one_is_not_lost_unasked():
    game = muster()
    game.press("Enter", "A", "Esc", "Esc")
    assert "not saved" in game.text()
    game.press("Esc", "Enter")
    ships = game.scene.fleet.ships
    game.act("save")
    game.type("Home Guard")
    game.press("Enter")
    assert [each.fleet.ships for each in saved_fleets()] == [ships]
    game = muster()
    game.act("confirm")
    game.act("open")
    game.click("Home Guard")
    game.act("confirm")
    assert game.scene.draft.spec.sides[0].name == "Home Guard"


def test_ships_are_dragged_and_stepped_only_within_their_zone_and_never_onto_each_other():
    game = muster(draws=True)
    game.act("confirm")
    game.click("Dreadnaught Heavy Cruiser")
    game.press("B", "B", "Enter")
    assert isinstance(game.scene, Deployment)
    draft = game.scene.draft
    zone, (first, second) = draft.field.zones[0], draft.own
    game.act("next_ship")
    game.drag(on_screen(game, first.position), on_screen(game, (60, 70)))
    assert draft.own[0].position[0] == zone.right and draft.own[0].position[1] > 60
    game.drag(on_screen(game, draft.own[0].position), on_screen(game, second.position))
    assert draft.own[1] == second and distance(draft.own[0].position, second.position) >= ELBOW_ROOM
    game.act("undo")
    assert draft.own[0].position[1] > 60
    game.press(*["Down"] * 60, "Q")
    assert (draft.own[0].position[1], draft.own[0].heading) == (zone.bottom, 75)
