"""A campaign's file: what it keeps, and what becomes of one that is damaged."""

import json
import random
import shutil
from unittest.mock import patch

import pytest

from game.ai.matches import play_rounds
from game.campaign import aftermath, port, quartermaster, wording
from game.campaign.campaign_file import (
    CampaignFile,
    campaigns_folder,
    latest_unfinished_campaign,
    list_campaigns,
    open_campaign,
)
from game.campaign.offers import yard
from game.campaign.roll import honours
from game.campaign.runs import come_home
from game.campaign.state import Stage
from game.content.errors import BadInput
from game.play.sitting import Sitting
from game.records.saves import list_saves
from game.records.seats import Seats
from tests.battle.builder import battery, design
from tests.campaign.pinning import FIXTURES, gist
from tests.campaign.runs import CRIPPLED, SUNK, TAKEN, after, end, fought, rich, rivals, sailed, solo

FIXTURE = FIXTURES / "version-1.campaign"
CADETS = ("cadet", "cadet")


def saved(campaign, battle=None):
    file = CampaignFile(campaign)
    file.change(campaign, battle)
    return file


def test_every_stage_comes_back_as_it_was():
    taken = fought(solo(), ours=[SUNK], theirs=[CRIPPLED])
    for campaign in (solo(), rivals(), taken, come_home(taken), after(solo(), 1, 1, 1)):
        assert open_campaign(saved(campaign).path).campaign == campaign


def test_a_players_own_class_needs_no_other_file():
    own = design(battery(), value=50)
    campaign = rich(solo(own_classes=[own]))
    loaded = open_campaign(saved(port.buy(campaign, yard(campaign)[-1])).path).campaign
    assert loaded.command.vessels[-1].spec.ship_class == yard(loaded)[-1].ship_class == own


def test_quitting_in_a_battle_changes_nothing_that_follows():
    campaign, straight = sailed(solo())
    play_rounds(straight, CADETS, 3)
    file = saved(*sailed(solo()))
    for _ in range(3):
        play_rounds(file.battle, CADETS, 1)
        file.record(file.seats)
        file = open_campaign(file.path)
    assert file.campaign == campaign and file.battle.history == straight.history
    assert len(list_campaigns()) == 1


def test_a_sitting_saves_into_the_campaign_alone_and_a_lost_battle_stays_lost():
    file = saved(*sailed(solo()))
    sitting = Sitting(file.battle, Seats(("human", "cadet")), file, in_campaign=True)
    end(file.battle, winner=1)
    sitting.chronicle.publish()
    reopened = open_campaign(file.path)
    assert reopened.battle.snapshot.turn.result.winner == 1 and reopened.seats.players[1] == "cadet"
    assert list_saves() == []


def test_the_pinned_file_of_version_1_opens_and_plays_on():
    file = open_campaign(FIXTURE)
    campaign, rules = file.campaign, file.battle.snapshot.rules
    assert (rules.least_chance, rules.flak_limit, rules.hulks_strike) == (0, False, True)  # as its battle began
    assert gist(file) == FIXTURE.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    file.change(come_home(aftermath.settle(campaign, end(file.battle))))
    assert file.path.parent == campaigns_folder() and open_campaign(file.path).campaign.stage is Stage.PORT


def test_the_pinned_file_of_edition_2_opens_and_plays_on():
    pinned = FIXTURES / "version-1-edition-2.campaign"
    file = open_campaign(pinned)
    assert gist(file) == pinned.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    file.change(come_home(aftermath.settle(file.campaign, end(file.battle))))
    campaign = open_campaign(file.path).campaign
    assert (campaign.edition, campaign.stage) == (2, Stage.PORT)


def test_a_campaign_keeps_the_economy_that_it_began_with():
    file = open_campaign(FIXTURE)
    file.change(come_home(aftermath.settle(file.campaign, end(file.battle, theirs=[TAKEN]))))
    campaign = open_campaign(file.path).campaign
    assert campaign.edition == 1 < solo().edition
    assert (campaign.command.credits, campaign.budget) == (419, 1020)
    assert [listing.cost for listing in yard(campaign)] == [116, 193, 177, 295, 60]


def test_a_file_that_an_editor_or_a_mail_has_touched_opens():
    file = saved(*sailed(solo()))
    file.path.write_bytes(b"\xef\xbb\xbf" + file.path.read_bytes().replace(b"\n", b"\r\n"))
    assert open_campaign(file.path).battle.start == file.battle.start


def _other_battle(whole):
    other = saved(*sailed(solo(2)._replace(commands=rivals().commands[1:]))).path.read_bytes()
    return b"".join(whole.splitlines(keepends=True)[:2] + other.splitlines(keepends=True)[2:])


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda whole: b"", "not a Capital Combat campaign"),
        (lambda whole: bytes(range(256)), "not a Capital Combat campaign"),
        (lambda whole: whole[:3000], "damaged"),
        (lambda whole: b"".join(whole.splitlines(keepends=True)[:2]), "cut off"),
        (lambda whole: whole[:-40], "cut off"),
        (lambda whole: whole.replace(b'"version":1', b'"version":2', 1), "newer version"),
        (lambda whole: whole.replace(b'"drilled"', b'"decorated"', 1), "newer version"),
        (lambda whole: whole.replace(b'"captain"', b'"commodore"', 1), "its enemy does not fit"),
        (_other_battle, "the battle in progress does not fit"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_plain_message_and_is_left_alone(harm, message):
    file = saved(*sailed(solo()))
    path, harmed = file.path, harm(file.path.read_bytes())
    path.write_bytes(harmed)
    with pytest.raises(BadInput, match=message):
        open_campaign(path)
    file.change(solo())
    assert path.read_bytes() == harmed and open_campaign(file.path).campaign == solo()


def _alter(data, rng):
    """Change one value, somewhere in a nest of lists."""
    while True:
        place = rng.randrange(len(data))
        if not (isinstance(data[place], list) and data[place] and rng.random() < 0.85):
            data[place] = rng.choice([0, 1, 2, 7, -1, 10**6, None, "", "port", "over", [], True])
            return
        data = data[place]


def test_an_altered_file_is_refused_or_can_be_played():
    path = saved(come_home(fought(solo(), ours=[TAKEN], theirs=[CRIPPLED]))).path
    head, line = path.read_text().splitlines()
    refused = 0
    for seed in range(150):
        data = json.loads(line)
        _alter(data, random.Random(seed))
        path.write_text(f"{head}\n{json.dumps(data)}\n")
        try:
            campaign = open_campaign(path).campaign
        except BadInput:
            refused += 1
            continue
        assert wording.standing(campaign) and honours(campaign, 0)
        if campaign.stage is Stage.PORT and campaign.command.vessels:
            assert fought(quartermaster.refit(campaign)).stage is Stage.AFTERMATH
    assert 50 < refused < 150


def test_two_copies_of_the_game_never_overwrite_each_other():
    first = saved(solo())
    second = open_campaign(first.path)
    first.change(port.rename(solo(), 0, "First to write"))
    second.change(port.rename(solo(), 0, "Second"))
    assert {each.campaign.command.vessels[0].name for each in list_campaigns()} == {"First to write", "Second"}


def test_a_failed_write_keeps_the_last_good_file_and_is_made_up_later():
    file = saved(solo())
    with patch("os.fsync", side_effect=OSError(28, "No space left on device")):
        file.change(port.choose(solo(), 2))
    assert "no space left on device" in file.problem
    assert open_campaign(file.path).campaign.chosen == 0
    assert file.save() is None and open_campaign(file.path).campaign.chosen == 2
    assert [path.name for path in campaigns_folder().iterdir()] == [file.path.name]


def test_the_latest_unfinished_campaign_is_neither_over_nor_broken():
    going = saved(solo())
    saved(after(solo(), 1, 1, 1))
    shutil.copy(__file__, campaigns_folder() / "broken.campaign")
    assert latest_unfinished_campaign().path == going.path
    assert [each.problem for each in list_campaigns() if each.problem] == ["This is not a Capital Combat campaign."]
