"""The missions on offer, and the yard's ships, as cards."""

from functools import partial

from game.campaign import port, terms, wording
from game.campaign.offers import YARD_GRADE, Listing, fair_opponent, heaviest_volley, prize_money, yard
from game.campaign.repairs import fleet_worth
from game.campaign.sortie import field_of, fleet_of
from game.campaign.state import Campaign, Offer, Reward
from game.content.specs import ShipSpec
from game.explain.words import capitalised, signed
from game.muster.fleets import new_ship
from game.muster.missions import TERMS, Mission
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Card, Column, Divider, Grid, Icon, Label, ProgressBar, Row, Widget
from game.ui.scenes.campaign.choices import PortChoices
from game.ui.scenes.campaign.parts import class_tip, order_of_battle, picture_of, squadron_picture

_RISK_COLOURS = dict(
    zip(wording.RISKS, (theme.GOOD, theme.GOOD, theme.WARNING, theme.DANGER, theme.DANGER), strict=True)
)
_VOLLEY_TIP = "The damage that is rolled if the ships of one class fire together, and every gun hits."
_PRICE_TIP = "Against what the yard usually asks. Prices change from port to port."
_REWARD_GLYPHS = {
    Reward.BONUS: "plus",
    Reward.DOCKYARD: "spanner",
    Reward.GUNNERS: "target",
    Reward.SHIP: "ship",
    Reward.WEAKEN: "guns",
    Reward.CAMPAIGN: "star",
}


def missions(choices: PortChoices) -> Widget:
    campaign = choices.campaign
    title = "Choose how to meet them" if campaign.at_last_battle else "Choose a mission"
    offers = list(enumerate(campaign.offers))
    if campaign.acting != campaign.chooser:
        title = f"The mission chosen by {campaign.commands[campaign.chooser].name}"
        offers = [offers[campaign.chosen]]
    cards = [_mission(choices, place, offer) for place, offer in offers]
    return Column(Label(title, theme.CAPS, elide=True), Row(*cards, gap=12, align="stretch", grow=1), gap=8, grow=1)


def _mission(choices: PortChoices, place: int, offer: Offer) -> Widget:
    campaign = choices.campaign
    side = campaign.acting
    chosen = place == campaign.chosen
    field = field_of(campaign, offer)
    enemy = list(fleet_of(campaign, 1 - side).ships if campaign.rivals else offer.enemy)
    role = "" if offer.mission is Mission.HOLD else f"You are the {field.role(side).lower()}{_odds(offer, side)}. "
    start = _head_start(field.chart.sides[side].head_start - field.chart.sides[1 - side].head_start)
    choose = partial(port.choose, place=place)
    return Card(
        Row(
            Column(
                Label(TERMS[offer.mission].title, theme.TITLE, elide=True),
                Label(capitalised(offer.place), theme.CAPS, elide=True),
                grow=1,
            ),
            Icon("tick", theme.TEXT, 20) if chosen else None,
        ),
        squadron_picture([*enemy, *field.chart.sides[1 - side].ships][: terms.MOST_SHIPS], 1 - side, 84, place, grow=1),
        Label(role + field.task(side) + start, wrap=True),
        order_of_battle(enemy),
        _captive(campaign, enemy),
        _risk(campaign, offer, enemy),
        Divider(),
        _prize_money(campaign, enemy),
        _reward(campaign, offer),
        on_click=partial(choices.make, choose),
        chosen=chosen,
        tip=choices.why_not(choose) or "Choose this mission.",
        key=f"mission {place + 1}",
        padding=(14, 10),
        gap=7,
        width=0,
        grow=1,
    )


def _head_start(lead: int) -> str:
    """A sentence to end a mission's task with, if either side starts ahead."""
    if not lead:
        return ""
    return f" {'You start' if lead > 0 else 'They start'} {abs(lead):,} points ahead."


def _odds(offer: Offer, side: int) -> str:
    """How much harder or easier a side's task is than its enemy's, as the tail of a sentence."""
    even = fair_opponent(offer, side, 100)
    if even == 100:
        return ""
    return f", with the {'easier' if even > 100 else 'harder'} task"


def _captive(campaign: Campaign, enemy: list[ShipSpec]) -> Widget | None:
    lost = {gone.vessel.name for gone in campaign.command.departures}
    name = next((ship.name for ship in enemy if ship.name in lost), None)
    if name is None:
        return None
    words = f"Your old {name} sails with them. Take it back."
    return Label(words, theme.SMALL.tint(theme.SIDE_COLOURS[campaign.acting]), wrap=True, lines=2, elide=True)


def _risk(campaign: Campaign, offer: Offer, enemy: list[ShipSpec]) -> Widget:
    sent = [vessel.spec for vessel in campaign.command.sailing]
    ours, theirs = fleet_worth(sent), fleet_worth(enemy)
    fair = fair_opponent(offer, campaign.acting, ours)
    risk = wording.risk_of(fair, theirs)
    tip = f"The worth of each side's ships. In this mission, yours are an even match for an enemy worth {fair:,}."
    words = Row(
        Label(f"{risk} risk", theme.NAME.tint(_RISK_COLOURS[risk]), grow=1, tip=tip),
        Label(f"your {ours:,} to their {theirs:,}", theme.NOTE, tip=tip),
    )
    volleys = Row(
        Label("Heaviest volley", theme.NOTE, grow=1, tip=_VOLLEY_TIP),
        Label(f"your {heaviest_volley(sent)} to their {heaviest_volley(enemy)}", theme.NOTE, tip=_VOLLEY_TIP),
    )
    return Column(words, ProgressBar(fair / max(1, fair + theirs), theme.SIDE_COLOURS[campaign.acting]), volleys, gap=3)


def _prize_money(campaign: Campaign, enemy: list[ShipSpec]) -> Widget | None:
    most = sum(prize_money(campaign, ship.ship_class) for ship in enemy)
    if not most or campaign.at_last_battle:
        return None
    share = campaign.economy.prize_money_percent
    tip = f"Each warship that you take pays {share}% of its value, win or lose. One that you destroy pays nothing."
    return Row(Label("Prize money", theme.CAPS, grow=1, tip=tip), Label(f"up to {most:,}", theme.STRONG, tip=tip))


def _reward(campaign: Campaign, offer: Offer) -> Widget:
    pay = Label(f"{offer.pay:,} credits" if offer.pay else "Everything", theme.HEADING.tint(theme.AMBER))
    mark = Icon(_REWARD_GLYPHS[offer.reward], theme.AMBER, 16, height=20)
    words = Label(wording.reward_in_words(campaign, offer), wrap=True, lines=2, elide=True, grow=1)
    return Column(
        Row(Label("For a victory", theme.CAPS, grow=1), pay), Row(mark, words, gap=8, align="start", height=40), gap=2
    )


def yard_panel(choices: PortChoices) -> Widget:
    cards = [_listing(choices, listing) for listing in yard(choices.campaign)]
    markup = choices.campaign.economy.yard_percent - 100
    dearer = f", and usually cost {markup}% over their worth" if markup else ""
    heading = Row(
        Label("The yard", theme.CAPS),
        Label(f"New ships have {YARD_GRADE} crews{dearer}. Ships of one class combine their fire.", theme.NOTE),
        gap=12,
    )
    return Column(heading, Grid(*cards, columns=2, gap=8), gap=8)


def _listing(choices: PortChoices, listing: Listing) -> Widget:
    ship_class = listing.ship_class
    campaign = choices.campaign
    ship = new_ship(ship_class, "", YARD_GRADE)
    buy = partial(port.buy, listing=listing)
    figures = f"Hull {ship_class.hull} · Speed {ship_class.space} · Volley {heaviest_volley([ship])}"
    change = listing.percent - 100
    bargain = Label(f"{signed(change)}%", theme.STRONG.tint(theme.GOOD if change < 0 else theme.DANGER), tip=_PRICE_TIP)
    return Row(
        picture_of(ship, campaign.acting, 72, 46),
        Column(
            Label(ship_class.name, theme.NAME.sized(15), elide=True, tip=class_tip(ship_class)),
            Label(figures, theme.NOTE, elide=True, tip=class_tip(ship_class)),
            grow=1,
        ),
        bargain if change else None,
        Button(
            "Buy",
            partial(choices.make, buy),
            disabled=choices.why_not(buy),
            detail=f"{listing.cost:,}",
            tip=f"Add a new {ship_class.name} to the fleet.",
            key=f"buy {ship_class.name}",
            width=88,
        ),
        gap=10,
        padding=(8, 6),
        fill=theme.PANEL,
        border=theme.HAIRLINE,
        radius=8,
    )
