"""The workshop, and the laboratory's presenter view, by mouse."""

import pytest

from game.content import paths
from game.content.rule_sets.files import named_set, saved_sets
from game.explain.laboratory.examples import THE_COMPLAINT
from game.explain.laboratory.rule_keys import KeyTopic
from game.rules.rule_set import BOOK, KEYS, TABLE, ChartRow, SpeedAdds
from game.ui.scenes.laboratory import Laboratory
from game.ui.scenes.laboratory.view_names import WORKSHOP_VIEWS, View
from game.ui.views.presenter import presenter_zoom
from tests.cli.test_rules_in_force import DUEL
from tests.content.test_rule_set_files import TUESDAY, write
from tests.ui.driver import Driver


def opened(size=(1280, 720)):
    game = Driver(lambda app: app.push(Laboratory(app)), size, draws=False)
    game.scene.bench.set_rules(TABLE)
    game.scene.experiment.load(*THE_COMPLAINT.set_up(TABLE))
    click(game, "Workshop")
    return game


def click(game, *targets):
    for target in targets:
        game.click(target)
        game.settle()


def says(game, *phrases):
    text = game.text()
    return all(phrase in text for phrase in phrases)


@pytest.fixture
def game():
    return opened()


def test_the_workshop_opens_on_the_complaint_unless_a_shot_was_set_up():
    for first, target in (("Map", "Turncoat"), ("Return fire", "Relentless")):
        game = Driver(lambda app: app.push(Laboratory(app)), draws=False)
        click(game, first, "Workshop")
        assert game.scene.experiment.target.name == target


def test_every_key_has_a_control_under_some_topic(game):
    shown = []
    for topic in KeyTopic:
        click(game, topic.value)
        cards = [widget for widget in game.widgets if widget.common.get("key") in KEYS]
        shown += [card.common["key"] for card in cards]
        assert game.problems() == []
    assert sorted(shown) == sorted(KEYS)


def test_each_kind_of_control_changes_its_key_and_each_change_is_undone(game):
    click(game, "points_a_die minus", "ion_ignores_shields switch", "Speed", "crossing_adds choice", "Sum")
    click(game, "Aiming")
    game.click(game.find_all("Aim engines: damage bonus")[1])
    click(game, "Other")
    game.fill("jump_rounds field", "250")
    game.press("Enter")
    assert game.scene.rules.changes() == {
        "points_a_die": 9,
        "ion_ignores_shields": False,
        "crossing_adds": SpeedAdds.SUM,
        "aim_engines": ChartRow(2, 1),
        "jump_rounds": 250,
    }
    click(game, "Changed: 5", "Put back")
    assert game.scene.rules.points_a_die == 10 and game.find("points_a_die minus")
    click(game, *["Undo"] * 6)
    assert game.scene.rules == TABLE


def test_a_value_that_makes_no_sense_is_refused_with_the_reason(game):
    click(game, "Speed")
    for typed, reason in (("140", "Make the first the smaller"), ("many", "is not a number")):
        game.fill("same_direction_angle field", typed)
        game.press("Enter")
        assert reason in game.text() and game.scene.rules == TABLE


def test_a_slider_is_one_step_of_undo_and_costs_no_shield_points_on_the_way(game):
    experiment = game.scene.experiment
    target = experiment.target
    experiment.edit(target.id, target.shields._replace(split=target.shields.split._replace(front=24)))
    track = game.find("points_a_die slider").rect
    game.mouse_down(track.midleft)
    assert game.scene.rules.points_a_die == 1
    twenty = track.x + 8 + (track.width - 16) * 19 / 29, track.centery
    game.hover(twenty)
    game.mouse_up(twenty)
    assert (game.scene.rules.points_a_die, experiment.target.shields.split.front) == (20, 48)
    click(game, "Undo")
    assert (game.scene.rules, experiment.target.shields.split.front) == (TABLE, 24)


def test_the_shot_and_the_fleet_follow_an_amendment(game):
    assert says(game, "2.4%", "8.7%", "20 hits roll 24D against hull 70 and shields 30")
    click(game, "Solve")
    assert says(game, "8 or less", "8.7% by Book")
    click(game, "Try 8", "One shot")
    assert says(game, "Table, amended", "66.1%", "2.4% by Table, unamended")
    click(game, "other set", "Pin the present rules", "Across the fleet")

    def cells():
        return [widget.cell for widget in game.widgets if hasattr(widget, "cell")]

    assert cells() and all(cell.figure == cell.under for cell in cells())
    click(game, "points_a_die plus")
    assert any(cell.figure != cell.under for cell in cells()) and "Table, as pinned" in game.text()
    click(game, "TIE Fighter at Imperial Star Destroyer")
    assert game.scene.view is View.ONE_SHOT and game.scene.experiment.attacker.ship_class.name == "TIE Fighter"


def test_battles_are_fought_under_both_sets_and_kept_for_each(game, monkeypatch):
    monkeypatch.setattr("game.ui.scenes.laboratory.workshop.battles_view.BATTLES", 10)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    write("duel.toml", DUEL % "", paths.player_maps())
    click(game, "Battles", "scenario", "Duel", "Fight 10 battles")
    assert says(game, "10 battles under each set", "Won by Red", "Volleys that do nothing", "Too close to call")
    assert game.problems() == []
    click(game, "points_a_die plus")
    assert "No battles yet" in game.text()
    click(game, "Undo", "Present")
    assert "10 battles under each set" in game.text() and game.problems() == []


def test_a_set_is_saved_printed_and_chosen_for_a_battle(game):
    click(game, "points_a_die minus")
    game.press("Esc")
    assert "You have changed 1 key of Table" in game.text()
    click(game, "Cancel", "Save set…")
    game.fill("set name", "Book")
    click(game, "Save")
    assert "Give yours another name" in game.text()
    game.fill("set name", "Zoë's rules")
    click(game, "Save")
    text = (paths.player_rule_sets() / "zoë-s-rules.toml").read_text(encoding="utf-8")
    assert text == 'name = "Zoë\'s rules"\nset = "table"\npoints_a_die = 9\n'
    click(game, "Handout", "Close")
    (page,) = paths.player_exports().glob("*handout*.html")
    assert "9 points a die" in page.read_text(encoding="utf-8")
    game.press("F2")
    assert says(game, "from the set “Zoë's rules”") and "7D is 63" in game.scene.book["1.5"].passages[0].text
    game.press("Esc", "Esc")
    game.app.screens.map_picker(solo=False)
    game.click("Choose one…")
    game.click("Zoë's rules")
    assert (game.scene.spec.rules.points_a_die, game.scene.spec.rules.name) == (9, "Zoë's rules")


def test_a_set_is_replaced_only_after_a_question_and_a_typed_file_is_kept(game):
    path = write("tuesday.toml", "# Mine\n" + TUESDAY)
    write("broken.toml", "set = 'nothing'")
    game.scene.refresh()
    click(game, "rule set", "broken (broken)")
    assert '"nothing" is not a rule set' in game.text()
    click(game, "Tuesday night", "points_a_die plus", "Save set…", "Save")
    assert "Replace “Tuesday night”?" in game.text() and named_set("tuesday").points_a_die == 8
    click(game, "Replace it")
    assert game.scene.rules == named_set("tuesday") and game.scene.rules.points_a_die == 9
    assert path.with_name("tuesday.toml.old-1").read_text().startswith("# Mine") and len(saved_sets()) == 2


def test_a_dropped_file_goes_on_the_bench_and_can_be_kept(game, tmp_path):
    game.drop(write("theirs.toml", TUESDAY, tmp_path))
    click(game, "Save")
    assert game.scene.rules == named_set("tuesday-night") and game.scene.rules.points_a_die == 8
    game.drop(write("bad.toml", "set = 'table'\nwild_dye = true", tmp_path))
    assert 'Did you mean "wild_die"?' in game.text()


def assert_fits_a_television(game):
    assert game.problems() == []
    width, height = game.app.display.surface.size
    assert game.front.scale == pytest.approx(presenter_zoom((width, height)) * height / 900)


@pytest.mark.parametrize(("size", "rules"), [((1280, 720), TABLE), ((1920, 1080), BOOK)])
def test_every_view_fits_a_television(size, rules):
    game = opened(size)
    game.scene.bench.set_rules(rules)
    click(game, "Present")
    for view in View:
        game.click("view")
        assert_fits_a_television(game)
        click(game, f"Workshop: {view.lower()}" if view in WORKSHOP_VIEWS else view.value)
        tabs = [tab for tab in ("Target", "Shot", "Fleets", "Rules") if any(w.words == tab for w in game.widgets)]
        for words in (*tabs, "Hide controls", "Controls"):
            game.click(words)
            assert_fits_a_television(game)


def test_a_roll_and_a_dialog_stay_in_the_presenter_view(game):
    click(game, "Present", "Save set…")
    assert_fits_a_television(game)
    click(game, "Cancel", "view", "Map")
    lab = game.scene
    game.click("Roll once")
    while game.scene is not lab:
        assert_fits_a_television(game)
        game.click("next")
    assert "Last roll" in game.text()
    assert_fits_a_television(game)
