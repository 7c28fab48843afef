"""`python -m tests.campaign.pinning` writes the fixture of a new version of the campaign's file, or a new edition."""

from pathlib import Path

from game.ai.matches import play_rounds
from game.campaign import port
from game.campaign.campaign_file import VERSION, CampaignFile
from game.campaign.offers import yard
from game.campaign.roll import honours
from game.campaign.runs import come_home
from tests.battle.builder import battery, design
from tests.campaign.runs import CRIPPLED, TAKEN, fought, rich, sailed, solo

FIXTURES = Path(__file__).parent / "fixtures"


def gist(file):
    """What a fixture must still say when it is opened."""
    campaign, snapshot = file.campaign, file.battle.snapshot
    return [
        f"Seed {campaign.seed}; {campaign.command.credits} credits; round {snapshot.turn.round}",
        *(
            f"{ship.name}: {ship.ship_class.name}; gunnery {ship.crew.skills.gunnery}; engines {ship.damage.engines}"
            for ship in (honour.ship for honour in honours(campaign, 0))
        ),
        *(f"{ship.name} at {ship.position.x}, {ship.position.y}" for ship in snapshot.ships),
    ]


if __name__ == "__main__":
    start = solo(own_classes=[design(battery(kind="missile", ammo=9), value=50)])
    campaign = rich(come_home(fought(start, ours=[TAKEN], theirs=[CRIPPLED])), 321)
    campaign, battle = sailed(port.buy(campaign, yard(campaign)[-1]))
    play_rounds(battle, ("cadet", "cadet"), 1)
    path = FIXTURES / f"version-{VERSION}-edition-{campaign.edition}.campaign"
    if not path.exists():
        file = CampaignFile(campaign, path)
        file.change(campaign, battle)
        path.with_suffix(".txt").write_text("\n".join(gist(file)) + "\n", encoding="utf-8")
