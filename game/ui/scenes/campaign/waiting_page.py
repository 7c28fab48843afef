"""The page that stands under a deployment or a battle, for a player who has yet to go in or has stepped out."""

from game.battle.battle import Battle
from game.campaign.sortie import field_of, fleet_of, title_of
from game.campaign.state import Campaign
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Icon, Label, Panel, Row, Widget
from game.ui.scenes.campaign.parts import order_of_battle, squadron_picture


def waiting_page(campaign: Campaign, battle: Battle | None) -> Widget:
    if battle:
        state = f"The battle is in round {battle.snapshot.turn.round} of {battle.start.map.rounds}."
    elif campaign.rivals:
        state = f"{campaign.command.name} to deploy. {campaign.commands[1 - campaign.acting].name}: look away."
    else:
        state = "The fleet has sailed, and has yet to deploy."
    return Column(
        Label(title_of(campaign.offer), theme.RESULT, align="center", elide=True),
        Label(state, theme.HEADING.tint(theme.SECONDARY), align="center", elide=True),
        Row(*(_side(campaign, side) for side in (0, 1)), gap=24, padding=(0, 16, 0, 0), align="stretch"),
        gap=8,
        padding=(160, 16),
        justify="center",
    )


def _side(campaign: Campaign, side: int) -> Widget:
    fleet = fleet_of(campaign, side)
    return Panel(
        Row(Icon.side(side, 18), Label(fleet.name, theme.TITLE, elide=True, grow=1), gap=10),
        squadron_picture(fleet.ships, side, 170, side),
        Label(field_of(campaign, campaign.offer).task(side), wrap=True),
        order_of_battle(fleet.ships),
        gap=10,
        width=0,
        grow=1,
    )
