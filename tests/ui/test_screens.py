"""Every screen that the menu leads to holds at the smallest and the largest window."""

from dataclasses import replace

import pytest

from game.ui.scenes.battle import start_battle
from game.ui.scenes.menu import entries as menu_entries
from game.ui.scenes.menu.screen import MainMenu
from game.ui.scenes.result import ResultScene
from tests.ui.driver import Driver
from tests.ui.small_maps import skirmish

SIZES = ((1280, 720), (3840, 2160))
SCREENS = ["Settings", *(entry.label for entry in (*menu_entries.PLAY, *menu_entries.LEARN, *menu_entries.MAKE))]


def assert_holds(game):
    for size in SIZES:
        game.resize(size)
        game.app.draw()
        assert game.problems() == [], f"{type(game.front).__name__} at {size}"


@pytest.mark.parametrize("label", SCREENS)
def test_a_screen_holds_also_when_enlarged_and_has_a_way_back(label):
    game = Driver(draws=False)
    game.click(label)
    assert not isinstance(game.scene, MainMenu)
    assert_holds(game)
    game.app.change_settings(replace(game.app.settings, interface_scale=150))
    assert game.problems() == []
    game.press("F1")
    assert game.problems() == []
    game.press("Esc")
    game.click("back")
    assert isinstance(game.front, MainMenu)


@pytest.mark.parametrize("rule_set", ["match", "table"])
def test_a_battle_holds_from_the_first_move_to_the_result_and_so_does_the_menu(rule_set):
    game = Driver(lambda app: start_battle(app, skirmish(rule_set), ("human", "human"), seed=1), draws=False)
    for _ in range(200):
        game.settle()
        if "to fire" in game.text().lower():
            break
        assert game.problems() == []
        game.press("Enter")
    assert_holds(game)
    game.app.home()
    assert_holds(game)
    game.click("Continue")
    game.settle()
    game.press("Esc")
    assert_holds(game)
    game.click("Concede")
    game.click("Concede as Amber")
    game.wait_until(lambda: isinstance(game.scene, ResultScene))
    assert_holds(game)
