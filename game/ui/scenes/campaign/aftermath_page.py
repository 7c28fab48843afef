"""What a battle brought each command: its ships' news, its pay, and its prizes to keep or sell."""

from functools import partial

from game.campaign import aftermath, terms, wording
from game.campaign.repairs import faults, repair_bill, sale_price
from game.campaign.state import Account, Campaign, News, Origin, Vessel
from game.explain.words import capitalised, count, listed, signed
from game.muster.prices import price
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Column, Divider, Icon, Label, Panel, Row, Scroll, Widget
from game.ui.scenes.campaign.choices import PortChoices
from game.ui.scenes.campaign.parts import banner, class_tip, picture_of, verdict_word
from game.ui.scenes.campaign.track import track


def aftermath_page(choices: PortChoices) -> Widget:
    campaign = choices.campaign
    battle = campaign.fought[-1]
    word = verdict_word(campaign, battle.winner, "Victory")
    title = wording.result_in_words(campaign, battle)
    heading = banner(word, battle.winner, battle.title, title, _outlook(campaign))
    if campaign.rivals:
        parts = [
            [_name(campaign, side), _prizes(choices, side), _pay(campaign, side), _news(campaign, side)]
            for side in (0, 1)
        ]
    else:
        parts = [[_news(campaign, 0)], [_prizes(choices, 0), _pay(campaign, 0)]]
    columns = [Scroll(*each, gap=12, width=0, grow=1) for each in parts]
    return Column(
        heading, Divider(), track(campaign), Divider(), Row(*columns, gap=20, padding=(24, 16), align="stretch", grow=1)
    )


def _outlook(campaign: Campaign) -> str:
    if aftermath.is_decided(campaign):
        return f"{wording.verdict(campaign)}."
    if campaign.rivals:
        return f"The next mission is for {campaign.commands[campaign.chooser].name} to choose."
    spare = terms.DEFEATS - campaign.victories(1)
    recall = "One more defeat" if spare == 1 else f"{spare} defeats from now"
    return f"{count(terms.BATTLES - len(campaign.fought), 'battle')} to go. {recall} would end the campaign."


def _name(campaign: Campaign, side: int) -> Widget:
    return Row(Icon.side(side, 18), Label(campaign.commands[side].name, theme.TITLE, elide=True, grow=1), gap=10)


def _news(campaign: Campaign, side: int) -> Widget:
    rows = [_ship_news(campaign, side, news) for news in campaign.fought[-1].accounts[side].news]
    return Panel(Label("The ships that fought", theme.CAPS), *rows, gap=10)


def _ship_news(campaign: Campaign, side: int, news: News) -> Widget | None:
    command = campaign.commands[side]
    known = (*command.vessels, *(gone.vessel for gone in command.departures))
    vessel = next((vessel for vessel in known if vessel.name == news.ship), None)
    if vessel is None:
        return None
    lost = vessel not in command.vessels
    words = Column(
        Row(
            Label(vessel.name, theme.HEADING.tint(theme.DANGER if lost else theme.TEXT), elide=True),
            Label(vessel.spec.ship_class.name, theme.NOTE, elide=True, grow=1),
            Label("Lost", theme.CAPS.tint(theme.DANGER)) if lost else None,
            gap=10,
        ),
        Label(news.text, theme.BODY.tint(theme.TEXT), wrap=True),
        None if lost else _damage(vessel),
        grow=1,
    )
    return Row(picture_of(vessel.spec, side, 128, 80), words, gap=14)


def _damage(vessel: Vessel) -> Widget:
    found = faults(vessel.spec)
    if not found:
        return Label("Ready to sail.", theme.NOTE)
    states = capitalised(listed(f"{fault.name.lower()} {fault.state}" for fault in found))
    return Label(f"{states}: {repair_bill(vessel.spec):,} to put right.", theme.SMALL.tint(theme.WARNING), wrap=True)


def _pay(campaign: Campaign, side: int) -> Widget | None:
    account = campaign.fought[-1].accounts[side]
    if aftermath.is_decided(campaign):
        return Panel(Label("The enemy", theme.CAPS), _toll(account), gap=6)
    rows = [
        Row(Label(payment.reason, grow=1, elide=True), Label(signed(payment.credits), theme.STRONG))
        for payment in account.payments
    ]
    purse = Label(f"{campaign.commands[side].credits:,}", theme.TITLE.tint(theme.AMBER))
    reward = Label(account.reward, theme.BODY.tint(theme.GOOD), wrap=True) if account.reward else None
    total = Row(Label("Credits in hand", theme.STRONG, grow=1), purse)
    return Panel(Label("The account", theme.CAPS), _toll(account), reward, *rows, Divider(), total, gap=6)


def _toll(account: Account) -> Widget:
    told = [
        f"{listed(ships)} {fate}."
        for ships, fate in ((account.taken, "taken"), (account.destroyed, "destroyed"))
        if ships
    ]
    return Label(" ".join(told) or "The enemy lost no ship.", wrap=True)


def _prizes(choices: PortChoices, side: int) -> Widget | None:
    campaign = choices.campaign
    prizes = campaign.commands[side].prizes
    if not prizes or aftermath.is_decided(campaign):
        return None
    cards = [_prize(choices, side, place, prize) for place, prize in enumerate(prizes)]
    return Column(*cards, gap=10)


def _how_it_came(prize: Vessel) -> str:
    if prize.record.battles:
        return "Won back"
    return "A reward" if prize.record.origin is Origin.GIFT else "A prize"


def _prize(choices: PortChoices, side: int, place: int, prize: Vessel) -> Widget:
    ship = prize.spec
    command = choices.campaign.commands[side]
    sisters = sum(vessel.spec.ship_class == ship.ship_class for vessel in (*command.vessels, *command.prizes)) - 1
    company = f"You have {sisters} more of its class." if sisters else "You have no other of its class."
    wages = price(ship) * terms.WAGES_PERCENT // 100
    keep, sell = (partial(choice, side=side, place=place) for choice in (aftermath.keep_prize, aftermath.sell_prize))
    words = Column(
        Label(_how_it_came(prize), theme.CAPS.tint(theme.SIDE_COLOURS[side])),
        Label(ship.name, theme.TITLE, elide=True),
        Label(f"{ship.ship_class.name}, gunnery {ship.crew.gunnery}", elide=True, tip=class_tip(ship.ship_class)),
        _damage(prize),
        Label(f"Worth {price(ship):,} when sound, with wages of {wages:,} a battle. {company}", theme.NOTE, wrap=True),
        grow=1,
    )
    buttons = Column(
        Button(
            "Keep",
            partial(choices.make, keep),
            glyph="flag",
            tip="It joins the fleet, as damaged as it is.",
            key=f"keep {ship.name}",
            height=38,
        ),
        Button(
            "Sell",
            partial(choices.make, sell),
            detail=f"+{sale_price(ship):,}",
            tip=f"For {terms.SALE_PERCENT}% of its price less its repairs.",
            key=f"sell {ship.name}",
            height=38,
        ),
        gap=6,
        width=120,
    )
    row = Row(picture_of(ship, side, 170, 112), words, buttons, gap=16)
    return Panel(row, border=theme.SIDE_COLOURS[side], padding=12)
