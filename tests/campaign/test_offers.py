"""What a seed gives, and the roll of honour."""

import pytest

from game.campaign import port, terms
from game.campaign.offers import draw, yard
from game.campaign.roll import honours
from game.campaign.roll_page import roll_page
from game.campaign.runs import come_home
from game.muster.missions import Mission
from game.muster.prices import price
from tests.campaign.runs import CRIPPLED, SUNK, after, fought, rich, rivals, sailed, solo


def test_the_draws_of_a_seed_are_the_same_on_every_platform():
    rng = draw(7, "missions", 3)
    assert (rng.sample(range(50), 4), rng.choice(range(1000)), rng.randint(3, 6), rng.getrandbits(31)) == (
        [39, 6, 23, 5],
        761,
        6,
        1991273544,
    )


def test_a_seed_gives_the_same_campaign_and_another_seed_does_not():
    assert solo(3) == solo(3) and sailed(solo(3))[1].seed == sailed(solo(3))[1].seed
    assert solo(3).offers != solo(4).offers and sailed(solo(3))[1].seed != sailed(solo(4))[1].seed


def test_choices_do_not_change_the_missions_and_enemies_that_come_next():
    def gist(campaign):
        enemies = [[(ship.ship_class, ship.crew) for ship in offer.enemy] for offer in campaign.offers]
        return [(offer.mission, offer.place, offer.attacker, offer.pay) for offer in campaign.offers], enemies

    thrifty = solo(5)
    lavish = port.choose(port.buy(rich(thrifty), yard(thrifty)[0]), 2)
    assert gist(after(thrifty, 0)) == gist(after(lavish, 1))


@pytest.mark.parametrize("seed", range(4))
def test_each_port_offers_three_kinds_of_mission_whose_pay_rises_with_the_risk(seed):
    campaign, safest = solo(seed), []
    for _ in range(terms.BATTLES - 1):
        offers = campaign.offers
        assert len({offer.mission for offer in offers}) == len({offer.place for offer in offers}) == 3
        assert offers[0].pay < offers[1].pay < offers[2].pay
        assert sum(map(price, offers[0].enemy)) < sum(map(price, offers[2].enemy))
        for offer in offers:
            assert 2 <= len(offer.enemy) <= campaign.line_of_battle
            assert not {ship.name for ship in offer.enemy} & set(campaign.names)
        safest.append(offers[0].mission)
        campaign = after(campaign, 0)
    assert safest[0] is Mission.HOLD and set(safest) == set(Mission)


def test_the_roll_has_the_fallen_and_the_prizes():
    start = solo()
    campaign = after(come_home(fought(start, ours=[SUNK], theirs=[CRIPPLED])), 1, 1, 1)
    roll = {honour.ship.name: honour for honour in honours(campaign, 0)}
    assert roll[start.command.vessels[0].name].fate == f"Destroyed at {start.offer.place}"
    assert roll[start.offer.enemy[0].name].origin == f"Taken at {start.offer.place}"


def test_a_players_text_stays_text_on_the_printed_roll():
    campaign = port.rename(rivals(), 0, "<script>x</script> {{ 7 * 7 }}")
    campaign = after(campaign.with_command(campaign.command._replace(name="<b>Mine</b>")), 0)
    page = roll_page(campaign, lambda *_: b"")
    assert "&lt;script&gt;x&lt;/script&gt; {{ 7 * 7 }}" in page and "Won by &lt;b&gt;Mine&lt;/b&gt;" in page
    assert "<script>" not in page and "<b>Mine" not in page
