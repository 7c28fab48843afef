"""The state of the battle on its screen: the scoreboard, the list of the fleets, the order of fire and the recap."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from game.battle.battle import Battle
from game.battle.components import Hold, Holds, Hyperdrive, Ionization, Strain
from game.battle.snapshot import opening
from game.content.specs import Goal, Ground, Objective
from game.records.seats import Seats
from game.rules.damage import Level
from game.rules.movement import Stance
from game.rules.ship_damage import Drive
from game.ui.kit.draw import SurfaceCache, text_width
from game.ui.scenes.battle import resume_battle
from game.ui.views.mapview import plates
from game.ui.views.mapview.plates import PlateKey
from game.ui.views.panels import fleet_rows
from game.ui.views.ship_signs import signs_of
from tests.battle.builder import battery, chart, design, ship
from tests.ui.driver import Driver, words_in
from tests.ui.scenes.battle.seated import EAGER, SLOW, of_class, seated
from tests.ui.views.mapview.staging import show

CRUISER = design(battery(damage="14D", control="7D"), shields="2D", space=6)


def squadrons(rules="match", **more):
    amber = [
        ship("Anvil", CRUISER, (35, 30), speed=3, crew=SLOW),
        ship("Bell", CRUISER, (55, 30), speed=3, group="Pair", crew=EAGER),
        ship("Book", CRUISER, (68, 30), speed=3, group="Pair", damage={"condition": Level.HEAVY}),
    ]
    blue = [ship("Xenon", CRUISER, (45, 55), 180, speed=3), ship("Yarrow", CRUISER, (60, 55), 180, speed=3)]
    return chart(amber, blue, rounds=8, set=rules, **more)


def host(groups, size, rules="match", class_id="nebulon-b-frigate"):
    def fleet(side, y, heading):
        return [
            of_class(
                f"{side} {n}", class_id, at=(8 + n % 20 * 4, y + n // 20 * 4), heading=heading, speed=2, group=group
            )
            for n in range(groups * size)
            for group in [f"{side} wing {n // size}"]
        ]

    return chart(fleet("Red", 25, 0), fleet("Gold", 55, 180), set=rules)


def row(game, name):
    return next(widget for widget in game.find_all(name) if hasattr(widget, "cell"))


def test_the_list_gives_condition_shields_and_who_has_yet_to_plot():
    game, _ = seated(squadrons(), ("human", "cadet"))
    assert row(game, "Book").cell.state[:3] == (Level.HEAVY, (20, 20), 0)
    assert "heavily damaged; shields 20 of 20. It has yet to be plotted." in row(game, "Book").tooltip(None)
    game.click("Book")
    assert game.scene.mode.draft.lead.name == "Book"
    game.press("Right")
    assert [row(game, name).cell.title.turn for name in ("Anvil", "Pair")] == [fleet_rows.TO_PLOT, fleet_rows.DONE]


def test_the_list_numbers_the_groups_that_have_yet_to_move():
    game, battle = seated(squadrons("table"))
    assert battle.snapshot.acting.name == "Anvil"
    assert [row(game, name).cell.title.turn for name in ("Anvil", "Pair")] == ["1", "4"]
    assert row(game, "Anvil").cell.state.strain is None
    game.press("Enter")
    game.settle()
    assert [row(game, name).cell.title.turn for name in ("Anvil", "Pair")] == [fleet_rows.DONE, "3"]


def test_a_click_in_the_list_takes_aim_and_brings_the_ship_into_view():
    game, _ = seated(squadrons(), firing="Anvil")
    view = game.scene.view
    view.pan(2000, 0)
    for name in ("Yarrow", "Xenon"):
        game.click(row(game, name))
        game.settle()
        target = view.snapshot.ships[game.scene.mode.shot.target]
        assert target.name == name and view.camera.free.collidepoint(view.camera.lens.centre(target))
    game.hover(row(game, "Bell"))
    assert view.snapshot.ships[view.hovered].name == "Bell"


def test_the_keyboard_goes_down_the_list_and_puts_it_away():
    game, _ = seated(squadrons(), ("human", "cadet"))
    game.tab_to("fleet list")
    shown = []
    for _ in range(5):
        game.press("Down")
        shown.append(game.scene.mode.card_ship.name)
    assert shown == ["Anvil", "Bell", "Book", "Xenon", "Yarrow"]
    assert not game.scene.mode.draft.changed
    game.act("fleets")
    assert not game.find_all("fleet list")


def test_a_hidden_sides_figures_are_not_in_the_list_or_the_score():
    battle = Battle(squadrons("table"), seed=1)
    game = Driver(lambda app: resume_battle(app, battle, Seats(hidden_side=1)))
    game.settle()
    assert row(game, "Xenon").cell.state.shields is None and "shields" not in row(game, "Xenon").tooltip(None)
    assert row(game, "Anvil").cell.state.shields == (20, 20)
    assert game.find("score 1").tip == "Blue: 2 ships on the map."


@pytest.mark.parametrize(("groups", "size"), [(6, 4), (2, 24), (30, 1)])
def test_every_ship_of_a_large_battle_is_listed_clear_of_the_card(groups, size):
    game, battle = seated(host(groups, size, "table"), firing="Red 0", size=(1280, 720))
    listed = {widget.ship.id for widget in game.widgets if getattr(widget, "cell", None) and widget.cell.state}
    assert listed == {each.id for each in battle.snapshot.ships}
    assert game.find("fleet list").rect.bottom <= game.find("ship card").rect.top
    assert game.problems() == []


def test_the_whole_order_is_in_the_top_bar_or_one_click_away():
    game, battle = seated(host(6, 2, "table"))
    in_order = [group.name for group in reversed(battle.snapshot.turn.groups)]
    chips = [widget.tip for widget in game.widgets if "for Command" in (widget.tip or "")]
    assert [tip.split(" (")[0] for tip in chips] == in_order
    game, battle = seated(host(20, 1, "table"))
    game.click("All 40")
    game.press("End")
    last = battle.snapshot.turn.groups[0]
    assert game.problems() == []
    game.click(last.name)
    assert game.front is game.scene and game.scene.mode.card_ship.id in last.ships


def test_a_recap_takes_the_logs_place_once_the_other_side_has_played():
    gun = design(battery(damage="30D", control="12D"), space=6)
    amber = [ship("Anvil", CRUISER, (35, 30), speed=3, crew=SLOW), ship("Wisp", design(hull="1D"), (45, 40), speed=3)]
    game, battle = seated(chart(amber, [ship("Xenon", gun, (45, 55), 180, speed=3, crew=EAGER)]), ("human", "cadet"))
    while all(each.present for each in battle.snapshot.ships):
        game.press("Enter")
        game.settle()
    lost = next(each for each in battle.snapshot.ships if not each.present)
    assert f"{lost.name} destroyed (fire from Xenon)" in words_in(game.find("recap"))
    game.click("Explain")
    assert type(game.scene).__name__ == "VolleyScene"


@pytest.mark.parametrize("crowd", [0, 20])
def test_a_plate_has_every_vital_state_at_once(crowd, monkeypatch):
    others = [of_class(f"Far {n}", "x-wing", at=(10 + 4 * n, 80)) for n in range(crowd)]
    hurt = {"condition": Level.SEVERE, "engines": Level.SEVERE}
    snapshot = opening(
        chart([ship("Hulk", CRUISER, (50, 30), damage=hurt)], [ship("B", at=(70, 30)), *others], set="match")
    )
    hulk = snapshot.ships[0]
    hulk = hulk._replace(
        damage=hulk.damage._replace(countdown=2),
        ionization=Ionization((1,), 1),
        hyperdrive=Hyperdrive(Drive.WORKING, 3),
        holds=Holds((Hold(1, 0, 0, 1),)),
        strain=Strain(4),
    )
    snapshot = snapshot.with_ship(hulk)
    monkeypatch.setattr(plates, "_pictures", SurfaceCache(1))
    with patch.object(plates, "_bake", wraps=plates._bake) as bake:
        _, view = show(snapshot)
    wording = next(call.args[0] for call in bake.call_args_list if call.args[0].name == "Hulk")
    assert [sign.glyph for sign in wording.signs] == ["severe", "2", "warning", "ion-dead", "held", "jump"]
    assert wording.detail == ("" if crowd else "breaks up in 2 · crippled hulk · frozen · held · jump in 3 · strain 4")
    assert PlateKey((0,)) in view.labels.placed
    assert "crippled, but a hulk that will not strike, engines severe" in signs_of(snapshot, hulk).values()


def test_the_scoreboard_says_who_cannot_win_on_the_score():
    game, _ = seated(squadrons(objectives=(Objective(Goal.CAPTURE, ("Xenon",)), None)), size=(1280, 720))
    assert "Amber cannot win on the score" in game.text()
    assert game.problems() == []


def test_a_leaders_name_is_whole_beside_the_switch_for_its_formation():
    amber = [ship(name, CRUISER, (x, 30), group="Pair") for name, x in (("Steadfast Guardian", 30), ("Bell", 40))]
    game, _ = seated(chart(amber, [ship("Xenon", CRUISER, (45, 55))], set="match"), size=(1280, 720))
    beside = game.find("In formation").rect
    (name,) = (each for each in game.widgets if each.words == "Steadfast Guardian" and each.rect.right > beside.left)
    assert not name.cut


def test_the_plates_of_a_scattered_flight_leave_out_its_class(monkeypatch):
    names = {"Wingman": "Red", "Leader": "Red", "Loner": ""}
    fighters = [of_class(name, "x-wing", at=(20 + 25 * n, 40), group=names[name]) for n, name in enumerate(names)]
    monkeypatch.setattr(plates, "_pictures", SurfaceCache(1))
    with patch.object(plates, "_bake", wraps=plates._bake) as bake:
        show(opening(chart(fighters, [ship("Xenon", CRUISER, (45, 70))])))
    details = {call.args[0].name: call.args[0].detail for call in bake.call_args_list}
    assert (details["Wingman"], details["Loner"]) == ("", "X-wing")


def test_the_plate_of_the_ship_in_hand_does_not_give_last_rounds_stance(monkeypatch):
    fleets = [[ship(name, CRUISER, (50, y), speed=3, stance=Stance.EVASIVE)] for name, y in (("Ours", 30), ("Foe", 60))]
    monkeypatch.setattr(plates, "_pictures", SurfaceCache(1))
    with patch.object(plates, "_bake", wraps=plates._bake) as bake:
        seated(chart(*fleets, set="match"), ("human", "human"))
    details = {call.args[0].name: call.args[0].detail for call in bake.call_args_list}
    assert details["Ours"].endswith("plotting") and details["Foe"].endswith("evasive")


def test_a_ground_with_a_long_name_has_its_state_in_full_on_a_line_of_its_own():
    ground = Ground((50, 42), 30, 40, "The Meridian approaches")
    game, _ = seated(replace(squadrons(), ground=(ground,)))
    labels = [each for each in game.widgets if each.words.startswith(("The Meridian approaches", "contested, "))]
    name, state = sorted(labels, key=lambda label: label.rect.y)
    assert name.rect.bottom <= state.rect.top
    assert all(text_width(label.words, label.style) <= label.rect.width for label in labels)
