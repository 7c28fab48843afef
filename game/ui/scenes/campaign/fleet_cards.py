"""The fleet in port: a card for each ship, with what can be done for it."""

from functools import partial

from game.campaign import port, terms, wording
from game.campaign.crews import GUNNERY, lesson_of, with_pip
from game.campaign.guide import FIRST_HINTS
from game.campaign.repairs import faults, fleet_worth, repair_bill, sale_price, worth
from game.campaign.state import Vessel
from game.content import limits
from game.explain.words import count
from game.muster.prices import price
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Button, Column, Flow, Label, Rich, Row, Scroll, Span, TextField, Toggle, Widget
from game.ui.scenes.campaign.choices import PortChoice, PortChoices
from game.ui.scenes.campaign.parts import class_tip, fault_colour, picture_of
from game.ui.shell.dialogs import Dialog

WIDTH = 560


def fleet_panel(choices: PortChoices) -> Widget:
    campaign = choices.campaign
    command = campaign.command
    sailing = f"{len(command.sailing)} of up to {campaign.line_of_battle} sail"
    line_worth = fleet_worth(vessel.spec for vessel in command.sailing)
    heading = Row(
        Label(f"Your fleet: {count(len(command.vessels), 'ship')}", theme.CAPS, grow=1),
        Label(f"{sailing}, worth {line_worth:,}", theme.STRONG),
        padding=(4, 0),
    )
    cards = [_card(choices, place, vessel) for place, vessel in enumerate(command.vessels)]
    empty = Label("You have no ship. Buy one from the yard.", theme.BODY.tint(theme.WARNING))
    listing = Scroll(*(cards or [empty]), None if campaign.fought else _hints(), gap=8, grow=1)
    return Column(heading, listing, width=WIDTH, padding=(16, 12), gap=8, fill=theme.PANEL)


def _hints() -> Widget:
    lines = (Rich(Span(f"{title}. ", theme.STRONG), sentence) for title, sentence in FIRST_HINTS)
    return Column(*lines, gap=6, padding=(4, 8))


def _card(choices: PortChoices, place: int, vessel: Vessel) -> Widget:
    campaign = choices.campaign
    ship = vessel.spec
    crew = ship.crew
    record = vessel.record
    sails = Toggle(
        "Sails",
        vessel.sails,
        lambda wanted: choices.make(partial(port.send, place=place, sails=wanted)),
        tip=f"Whether {ship.name} fights the next battle, or stays safe in port.",
        key=f"sails {ship.name}",
    )
    more = Button(
        "More",
        partial(_open_menu, choices, place),
        glyph="menu",
        bare=True,
        kind="quiet",
        tip=f"Rename or sell {ship.name}.",
        key=f"more {ship.name}",
    )
    name_style = theme.HEADING if vessel.sails else theme.HEADING.tint(theme.MUTED)
    service = f"{wording.origin_in_words(campaign, record)}. {wording.record_in_words(record)}"
    skills = f"Gunnery {crew.gunnery} · Piloting {crew.piloting} · Command {crew.command}"
    sums = f"Its price with this crew is {price(ship):,}, less {repair_bill(ship):,} of repairs."
    words = Column(
        Row(Label(ship.name, name_style, grow=1, elide=True), sails, more, gap=6),
        Row(
            Label(ship.ship_class.name, grow=1, elide=True, tip=class_tip(ship.ship_class)),
            Label(wording.record_in_brief(record), theme.NOTE.tint(theme.SIDE_COLOURS[campaign.acting]), tip=service),
            gap=8,
        ),
        Row(
            Label(skills, theme.NOTE, grow=1, elide=True, tip=f"Its next battle teaches {lesson_of(record.battles)}."),
            Label(f"worth {worth(ship):,}", theme.NOTE, tip=sums),
            gap=8,
        ),
        grow=1,
    )
    return Column(
        Row(picture_of(ship, campaign.acting, 104, 68), words, gap=12),
        Flow(*_purchases(choices, place, vessel), gap=4),
        gap=6,
        padding=(10, 8),
        border=theme.HAIRLINE,
        fill=theme.mix(theme.PANEL, theme.RAISED, 0.45) if vessel.sails else None,
        radius=8,
    )


def _purchases(choices: PortChoices, place: int, vessel: Vessel) -> list[Widget]:
    ship = vessel.spec

    def button(label: str, cost: int, tip: str, choice: PortChoice, glyph: str, colour: theme.Colour) -> Widget:
        return Button(
            label,
            partial(choices.make, choice),
            disabled=choices.why_not(choice),
            detail=f"for {cost:,}",
            glyph=glyph,
            colour=colour,
            style=theme.SMALL,
            tip=f"{tip}, for {count(cost, 'credit')}.",
            key=f"{label} {ship.name}",
            height=28,
        )

    found = faults(ship)
    buttons = [
        button(
            f"{fault.name} {fault.state}",
            fault.cost,
            "Put this right",
            partial(port.repair, place=place, fault=fault),
            "spanner",
            fault_colour(fault),
        )
        for fault in found
    ]
    if len(found) > 1:
        all_of_it = partial(port.repair_all, place=place)
        buttons.append(button("All", repair_bill(ship), "Put every fault right", all_of_it, "spanner", theme.TEXT))
    drilled = with_pip(ship, GUNNERY, choices.campaign.economy)
    if not vessel.drilled and drilled != ship:
        label = f"Drill to {drilled.crew.gunnery}"
        drill = partial(port.drill, place=place)
        cost = port.drill_cost(choices.campaign, ship)
        buttons.append(button(label, cost, "Add a pip of gunnery", drill, "target", theme.GOOD))
    return buttons


def _open_menu(choices: PortChoices, place: int) -> None:
    app = choices.app
    ship = choices.campaign.command.vessels[place].spec
    rename = Action("rename", "Rename…", "Give it a name of your own.", lambda: app.open(_Renaming(choices, place)))
    tip = f"It leaves the fleet, with its crew, for {terms.SALE_PERCENT}% of its worth."
    app.menu([rename, choices.action("sell", f"Sell for {sale_price(ship):,}", tip, partial(port.sell, place=place))])


class _Renaming(Dialog):
    def __init__(self, choices: PortChoices, place: int) -> None:
        super().__init__(choices.app, "Rename this ship")
        self._choices = choices
        self._place = place
        self._name = choices.campaign.command.vessels[place].name

    def _type(self, name: str) -> None:
        self._name = name

    def actions(self) -> list[Action]:
        renaming = partial(port.rename, place=self._place, name=self._name)
        action = self._choices.action("confirm", "Rename", "Give the ship this name.", renaming)
        return [action._replace(run=self.closing(action.run))]

    def body(self) -> Widget:
        return TextField(
            self._name,
            self._type,
            on_submit=lambda _: self.press_key(self.app.key_for("confirm"), repeated=False),
            limit=limits.NAME_LENGTH,
            focus=True,
            tip="The ship's name.",
        )
