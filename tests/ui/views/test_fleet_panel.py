import pytest

from game.battle.snapshot import opening
from game.rules.damage import Level
from game.ui.views.fleet_panel import fleet_panel
from game.ui.views.panels.ship_card import ship_card
from tests.battle.builder import battery, chart, design, ship
from tests.ui.stage import stage


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        ({}, "Intact"),
        ({"damage": {"guns": (("Gun", (2, 0, 0, 0)),)}}, "1 gun out"),
        ({"damage": {"engines": Level.LIGHT}}, "Systems hit"),
        ({"damage": {"engines": Level.SEVERE}}, "Crippled"),
        ({"damage": {"condition": Level.LIGHT, "engines": Level.LIGHT}}, "Lightly damaged"),
    ],
)
def test_only_an_unharmed_ship_is_called_intact(harm, said):
    armed = design(battery(guns={"front": 4}))
    snapshot = opening(chart([ship("A", armed, **harm)], [ship("B", at=(50, 90))], set="match"))
    assert said in stage(lambda: fleet_panel(snapshot, 0, "human")).text().splitlines()


@pytest.mark.parametrize(("damage", "said"), [({}, "Intact"), ({"engines": Level.HEAVY}, "Hull intact")])
def test_a_card_says_that_only_the_hull_is_intact_when_a_system_is_harmed(damage, said):
    snapshot = opening(chart([ship("A", damage=damage)], [ship("B", at=(50, 90))], set="match"))
    assert said in stage(lambda: ship_card(snapshot, snapshot.ships[0], lambda: None)).text().splitlines()
