import webbrowser
from dataclasses import replace

import pytest

from game.battle.battle import Battle
from game.content import library, paths
from game.ui.scenes.rulebook.screen import RulebookScreen
from game.ui.views.printouts import save_report, save_sheets
from tests.battle.builder import chart, ship
from tests.ui.driver import Driver


@pytest.fixture
def driver():
    return Driver(lambda app: app.push(RulebookScreen(app)))


def test_reports_get_safe_names_and_never_replace_each_other(driver, monkeypatch):
    battle = Battle(replace(chart([ship("A")], [ship("B")]), name="../../<b>Бой"), 1)
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    for _ in range(2):
        save_report(driver.app, battle)
        assert driver.problems() == []
        driver.click("Open in a browser")
    saved = sorted(paths.player_exports().iterdir())
    assert [path.name for path in saved] == ["b-бой-battle-report-1.html", "b-бой-battle-report-2.html"]
    assert opened == [path.resolve().as_uri() for path in saved]


def test_a_folder_that_cannot_be_written_gets_a_message(driver):
    paths.player_home().mkdir(parents=True, exist_ok=True)
    paths.player_exports().write_text("a file is in the way")
    save_sheets(driver.app, [library.ship_class("x-wing")], "X-wing")
    driver.send()
    assert "could not be saved" in driver.text()
