"""The campaign's screens, played by mouse and key."""

import pytest

from game.campaign.campaign_file import CampaignFile, campaigns_folder, list_campaigns, open_campaign
from game.campaign.repairs import faults
from game.campaign.runs import come_home
from game.campaign.state import Stage
from game.content.paths import player_exports
from game.rules.damage import Level
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.campaign.deploying import CampaignDeployment
from game.ui.scenes.campaign.screen import CampaignScene
from game.ui.scenes.result import ResultScene
from tests.campaign.runs import CRIPPLED, SUNK, TAKEN, after, fought, rich, rivals, sailed, solo, with_ship
from tests.ui.driver import Driver


def playing(campaign, battle=None, **more):
    file = CampaignFile(campaign)
    file.change(campaign, battle)
    game = Driver(**({"draws": False} | more))
    game.app.screens.campaign(file.path)
    game.send()
    return game


def on_disk():
    (listed,) = list_campaigns()
    return listed.campaign


def go_on(game):
    game.wait(1.5)
    game.act("confirm")


def test_from_the_menu_through_a_battle_to_the_next_port(monkeypatch):
    monkeypatch.setattr("game.ui.shell.scene.Scene.work_in_steps", lambda *_: None)  # the debrief is slow
    game = Driver(draws=False)
    game.click("Campaign")
    game.fill("seed", " 1,234 ")
    game.fill("name 1", "The Strays")
    game.click("squadron 1.2")
    game.click("Cadet")
    game.click("Begin")
    assert (on_disk().seed, on_disk().enemy, on_disk().command.name) == (1234, "cadet", "The Strays")
    game.wait(1)
    game.click("mission 2")
    game.click("Set sail")
    assert isinstance(game.scene, CampaignDeployment) and on_disk().chosen == 1
    go_on(game)
    assert isinstance(game.scene, BattleScene) and game.scene.sitting.seats.players == ("human", "cadet")
    game.wait_until(lambda: game.scene.sitting.persons_turn)
    game.wait(1)
    game.act("back")
    game.click("Concede…")
    game.click("Concede as The Strays")
    game.wait_until(lambda: isinstance(game.scene, ResultScene))
    assert not game.find_all("Rematch")
    game.wait(1.5)
    game.click("Back to the campaign")
    assert "Defeat, by surrender" in game.text() and on_disk().stage is Stage.AFTERMATH
    go_on(game)
    assert "Battle 2 of 8" in game.text() and "1 of 3" in game.text()


def test_leaving_a_battle_and_continuing_come_back_to_it():
    game = playing(*sailed(solo()))
    game.wait_until(lambda: game.scene.sitting.persons_turn)
    game.wait(1)
    history = list(game.scene.sitting.chronicle.battle.history)
    game.act("back")
    game.click("Leave the battle")
    assert isinstance(game.scene, CampaignScene) and "The battle is in round 1" in game.text()
    game.click("Back to the battle")
    assert isinstance(game.scene, BattleScene)
    game = Driver(draws=False)
    game.click("Continue")
    assert history and game.scene.sitting.chronicle.battle.history[: len(history)] == history
    assert isinstance(game.app.scenes[-2], CampaignScene)


def test_a_campaigns_battle_has_no_referee_and_no_second_save():
    game = playing(*sailed(solo()))
    for name in ("referee", "real_dice", "modifier", "characters", "save"):
        assert "fought once" in game.scene.action_table[name].disabled


def test_each_choice_in_port_is_saved_and_can_be_undone():
    start = rich(with_ship(solo(), 0, damage=CRIPPLED), 2000)
    game, name = playing(start), start.command.vessels[0].name
    game.click("Engines severe")
    assert [fault.name for fault in faults(on_disk().command.vessels[0].spec)] == ["Hull"]
    game.click("Drill to")
    game.click("Buy")
    game.click(f"sails {name}")
    game.click(f"more {name}")
    game.click("Rename…")
    game.press("Ctrl+A")
    game.type("Phoenix")
    game.press("Enter")
    first = on_disk().command.vessels[0]
    assert (first.name, first.drilled, first.sails) == ("Phoenix", True, False)
    assert len(on_disk().command.vessels) == len(start.command.vessels) + 1
    game.click("more Phoenix")
    game.click("Sell for")
    assert on_disk().command.departures[0].vessel.name == "Phoenix"
    for _ in range(6):
        game.act("undo")
    assert on_disk() == start


def test_a_deployment_is_saved_as_it_is_made_and_the_port_is_a_step_back():
    game = playing(solo())
    game.act("confirm")
    game.wait(1)
    before = on_disk().command.vessels[0].spec.position
    game.act("move_north")
    game.wait(1)
    assert on_disk().command.vessels[0].spec.position == (before[0], before[1] + 1)
    game.act("back")
    assert on_disk().stage is Stage.PORT and "Choose a mission" in game.text()


def test_prizes_are_kept_or_sold_before_the_fleet_makes_port():
    campaign = fought(solo(), theirs=[CRIPPLED, TAKEN])
    kept, *others = (prize.name for prize in campaign.command.prizes)
    game = playing(campaign)
    game.act("confirm")
    assert on_disk().stage is Stage.AFTERMATH
    game.click(f"keep {kept}")
    for name in others:
        game.click(f"sell {name}")
    game.click("Make port")
    assert on_disk().command.vessels[-1].spec.damage.engines is Level.SEVERE and "Engines severe" in game.text()


def test_two_people_refit_in_turn_and_deploy_unseen():
    game = playing(rivals())
    assert game.find_all("mission 3")
    go_on(game)
    assert (on_disk().stage, on_disk().acting) == (Stage.PORT, 1)
    assert game.find_all("mission 1") and not game.find_all("mission 3")
    assert game.problems() == []
    go_on(game)
    for side, looks_away in ((0, "Blue"), (1, "Amber")):
        assert f"{looks_away}: look away" in game.text()
        go_on(game)
        assert {ship.side for ship in game.scene.map.snapshot.ships} == {side}
        go_on(game)
    assert game.scene.sitting.seats.human_sides == [0, 1] and open_campaign(list_campaigns()[0].path).battle


def test_the_roll_of_honour_is_shown_and_printed():
    campaign = after(come_home(fought(solo(), ours=[SUNK])), 1, 1, 1)
    fallen = campaign.command.departures[0].vessel.name
    game = playing(campaign)
    assert fallen in game.text() and "Recalled after 3 defeats" in game.text()
    game.click("Print the roll of honour")
    (page,) = player_exports().iterdir()
    assert fallen in page.read_text(encoding="utf-8")
    game.click("Close")
    game.click("The same seed again")
    game.click("Begin")
    assert game.scene.campaign == solo()


def test_a_bad_seed_or_a_damaged_file_is_told_plainly(tmp_path):
    campaigns_folder().mkdir()
    (campaigns_folder() / "torn.campaign").write_text('{"format":"capital-combat-campaign","version":9}\n')
    game = Driver(draws=False)
    game.click("Campaign")
    assert "from a newer version" in game.text()
    game.fill("seed", "lucky")
    game.click("Begin")
    assert "A seed is a whole number" in game.text() and len(list_campaigns()) == 1
    game.click("torn.campaign")
    assert "left as it is" in game.text()


def test_a_campaign_dropped_on_the_menu_opens(tmp_path):
    file = CampaignFile(solo(), tmp_path / "From a friend.CAMPAIGN")
    file.save()
    game = Driver(draws=False)
    game.drop(file.path)
    assert game.scene.campaign == solo()


def _long_names(campaign):
    campaign = with_ship(campaign, 0, name="W" * 200, damage=CRIPPLED)
    return campaign.with_command(campaign.command._replace(name="M" * 200))


@pytest.mark.parametrize("start", [solo, rivals])
def test_every_page_fits_the_smallest_window(start):
    port = _long_names(start())
    taken = fought(port, ours=[None, SUNK], theirs=[CRIPPLED])
    over = after(port, *([0] * 8))
    for campaign in (port, sailed(port)[0]._replace(stage=Stage.DEPLOYING), taken, over):
        game = playing(campaign, size=(1280, 720))
        assert game.problems() == []
    game.click("A new campaign")
    assert game.problems() == []
    game.click("Another person")
    assert game.problems() == []
