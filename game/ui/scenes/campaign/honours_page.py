"""The roll of honour on the screen."""

from game.campaign import wording
from game.campaign.roll import Honour, honours
from game.campaign.state import Campaign, Engagement, Parting
from game.explain.words import count
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Divider, Grid, Icon, Label, Panel, Row, Scroll, Widget
from game.ui.scenes.campaign.parts import banner, verdict_word
from game.ui.views.panels.side_panel import portrait

_FATE_COLOURS = {None: theme.GOOD, Parting.SOLD: theme.MUTED}


def honours_page(campaign: Campaign) -> Widget:
    victor = campaign.victor
    word = verdict_word(campaign, victor, "Triumph")
    prizes = sum(len(account.taken) for battle in campaign.fought for account in battle.accounts)
    victories = " to ".join(str(campaign.victories(side)) for side in (0, 1))
    note = f"{count(len(campaign.fought), 'battle')}, {victories} in victories, and {count(prizes, 'prize')} taken."
    kicker = f"{wording.opponents(campaign)} · seed {campaign.seed}"
    rolls = [_roll(campaign, side) for side in range(len(campaign.commands))]
    battles = [_battle(campaign, number, battle) for number, battle in enumerate(campaign.fought, 1)]
    body = Row(
        Scroll(*rolls, gap=16, padding=(24, 16), grow=1, width=0),
        Divider(),
        Column(
            Scroll(Label("The battles", theme.CAPS), *battles, gap=10, padding=(20, 16)), width=440, fill=theme.PANEL
        ),
        grow=1,
    )
    return Column(banner(word, victor, kicker, wording.verdict(campaign), note), Divider(), body)


def _roll(campaign: Campaign, side: int) -> Widget:
    title = Label(f"Roll of honour: {campaign.commands[side].name}", theme.HEADING, elide=True, grow=1)
    cards = [_honour(honour, first=not place) for place, honour in enumerate(honours(campaign, side))]
    return Column(Row(Icon.side(side, 16), title, gap=10), Grid(*cards, columns=2, gap=10), gap=10)


def _honour(honour: Honour, first: bool) -> Widget:
    ship = honour.ship
    star = Icon("star", theme.AMBER, 16, tip="The most distinguished ship of the fleet.") if first else None
    words = Column(
        Row(
            star,
            Label(ship.name, theme.HEADING, elide=True),
            Label(f"{ship.ship_class.name}, gunnery {ship.crew.skills.gunnery}", theme.NOTE, elide=True, grow=1),
            gap=8,
        ),
        Label(f"{honour.origin}. {honour.deeds}", theme.SMALL, wrap=True),
        Label(honour.fate, theme.SMALL.bold.tint(_FATE_COLOURS.get(honour.parting, theme.DANGER)), elide=True),
        grow=1,
    )
    return Panel(
        Row(portrait(ship, 110, 74), words, gap=12), padding=10, border=theme.AMBER if first else theme.HAIRLINE
    )


def _battle(campaign: Campaign, number: int, battle: Engagement) -> Widget:
    colour = theme.MUTED if battle.winner is None else theme.SIDE_COLOURS[battle.winner]
    result = wording.result_in_words(campaign, battle)
    words = Column(
        Label(battle.title, theme.NAME.sized(15), elide=True),
        Label(result, theme.SMALL.tint(colour), elide=True),
        Label(wording.toll_in_words(campaign, battle), theme.NOTE, wrap=True),
        grow=1,
    )
    return Row(Label(str(number), theme.HEADING.tint(colour), width=16), words, gap=10, align="start")
