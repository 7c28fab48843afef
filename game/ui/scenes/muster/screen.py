"""The muster's first screen, on which a mission and a budget are agreed."""

from functools import partial

from game.battle.snapshot import opening
from game.content.reading.fields import read_whole
from game.explain.words import capitalised, listed
from game.muster.fleets import Fleet
from game.muster.missions import BUDGETS, LEAST_BUDGET, MOST_BUDGET, TERMS, Mission, lay_out
from game.muster.mustering import Mustering
from game.play.seeds import fresh_seed
from game.records.seats import HUMAN
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Card, Choice, Column, Divider, Icon, Label, Option, Row, Scroll, Toggle, Widget
from game.ui.scenes.muster.steps import MusterGuide
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.cycling import next_after
from game.ui.views.deployment import fleet_summary
from game.ui.views.field_map import field_points, zone_area
from game.ui.views.form import caption, labelled, typed
from game.ui.views.mapview import MapView
from game.ui.views.seat_choice import SEATS

_CARDS = {
    Mission.HOLD: ("flag", "An even fight for a beacon, with an outpost and a budget apart for starfighters."),
    Mission.CONVOY: ("shields", "Three freighters run for the edge, and raiders fall on their flank."),
    Mission.BLOCKADE: ("jump", "A courier must get through a line of warships."),
    Mission.RAID: ("target", "Three depots stand behind their garrison."),
    Mission.PRIZE: ("held", "A slow pay ship is wanted whole: cripple it, and close."),
}
_BUDGET_TIPS = {
    "dogfight": "Enough for a flight of starfighters.",
    "patrol": "Corvettes and frigates.",
    "squadron": "Cruisers.",
    "battle fleet": "Star Destroyers.",
}


class MusterScene(Scene):
    """The missions, the chosen one's field, and its seats. It keeps the fleets for another battle."""

    enter_confirms = True

    def __init__(self, app: App, players: tuple[str, str]) -> None:
        super().__init__(app)
        self.players = list(players)
        self.by_hand = [player == HUMAN for player in players]
        self.mission = Mission.HOLD
        self.budget = BUDGETS["squadron"]
        self.attacker = 0
        self.steps: MusterGuide | None = None  # of the latest muster
        self._fleets = [Fleet(""), Fleet("")]
        self._lay_out()

    def enter(self) -> None:
        if self.steps:
            self._fleets = self.steps.fleets_by_hand(self._fleets)

    def unsaved(self) -> str | None:
        return self.steps.unsaved() if self.steps else None

    @property
    def rules(self) -> RuleSet:
        return self.field.chart.rules

    @property
    def animating(self) -> bool:
        return self.view.animating

    def update(self, dt: float) -> None:
        self.view.update(dt)

    def _lay_out(self) -> None:
        self.field = field = lay_out(self.mission, self.budget, fresh_seed(), self.attacker)
        self.view = MapView(self.app, opening(field.chart))
        self.view.overlays = tuple(zone_area(field, side, field.role(side), "deploys here") for side in (0, 1))
        self.view.fit(field_points(field))

    def _set_mission(self, mission: Mission) -> None:
        self.mission = mission
        if self.budget < TERMS[mission].least_budget:
            self.budget = TERMS[mission].least_budget
            self.app.toast(f"This mission is for capital ships, so the budget is now {self.budget:,}.")
        self._lay_out()

    def _step_mission(self, direction: int) -> None:
        self._set_mission(next_after(list(Mission), self.mission, direction))

    def _set_budget(self, budget: int) -> None:
        if why_not := self._why_too_small(budget):
            self.app.refuse(why_not)
        elif budget != self.budget:
            self.budget = budget
            self._lay_out()

    def _why_too_small(self, budget: int) -> str | None:
        least = TERMS[self.mission].least_budget
        return f"This mission is for capital ships, and needs at least {least:,}." if budget < least else None

    def _next_budget(self) -> None:
        budgets = [each for each in BUDGETS.values() if not self._why_too_small(each)]
        self._set_budget(next((each for each in budgets if each > self.budget), budgets[0]))

    def _swap(self) -> None:
        self.attacker = 1 - self.attacker
        self._lay_out()

    def _seat(self, side: int, player: str) -> None:
        self.players[side] = player
        self.by_hand[side] = player == HUMAN

    def _begin(self) -> None:
        mustering = Mustering(self.field, tuple(self.by_hand), self._fleets, fresh_seed())
        self.steps = MusterGuide(self.app, mustering, (self.players[0], self.players[1]))
        self.steps.begin()

    def actions(self) -> list[Action]:
        same = "Both sides have the same task." if self.mission is Mission.HOLD else None
        label = "Muster the fleets" if any(self.by_hand) else "Start the battle"
        return [
            Action("confirm", label, "Go on, with the terms shown.", self._begin),
            Action("swap", "Swap roles", "Give each side the other's task.", self._swap, same),
            Action("redraw", "Other terrain", "Lay the field out again.", self._lay_out),
            Action("next_mission", "Next mission", "Look at the next.", partial(self._step_mission, 1)),
            Action("previous_mission", "Mission before", "Look at the one before.", partial(self._step_mission, -1)),
            Action("next_budget", "Next budget", "Take the next of the usual budgets.", self._next_budget),
            *(action for action in self.view.actions() if action.name != "fit"),
        ]

    def build(self) -> Widget:
        budgets = [
            Option(budget, capitalised(name), _BUDGET_TIPS[name], self._why_too_small(budget), f"{budget:,}")
            for name, budget in BUDGETS.items()
        ]
        read = partial(read_whole, least=LEAST_BUDGET, most=MOST_BUDGET)
        tip = f"Any budget from {LEAST_BUDGET} to {MOST_BUDGET:,}."
        terms = Scroll(
            caption("Mission"),
            *map(self._mission_card, Mission),
            caption("Budget"),
            Choice(budgets, self.budget, self._set_budget, columns=2),
            labelled("Or agree another", typed(self.app, str(self.budget), read, self._set_budget, tip=tip, width=90)),
            gap=8,
            padding=(18, 12),
            grow=1,
        )
        seats = Column(
            Scroll(self._side(0), Divider(), self._side(1), gap=16, grow=1),
            Label("Both sides buy unseen, learn each other's ships, and deploy unseen.", theme.NOTE, wrap=True),
            Row(self.button("swap", grow=1), self.button("redraw", glyph="redo", grow=1), gap=4),
            self.button("confirm", kind="primary", height=52),
            width=400,
            padding=(18, 16),
            gap=10,
            fill=theme.PANEL,
        )
        body = Row(Column(terms, width=380, fill=theme.PANEL), Divider(), self.view.widget(grow=1), Divider(), seats)
        chart = self.field.chart
        return self.page(chart.name, body, kicker="Muster", subtitle=f"{chart.rounds} rounds, under the match rules.")

    def _mission_card(self, mission: Mission) -> Widget:
        glyph, summary = _CARDS[mission]
        chosen = mission is self.mission
        words = Column(Label(TERMS[mission].title, theme.HEADING), Label(summary, wrap=True), gap=2, grow=1)
        return Card(
            Row(Icon(glyph, theme.AMBER if chosen else theme.MUTED, 26), words, gap=16),
            on_click=partial(self._set_mission, mission),
            chosen=chosen,
            colour=theme.AMBER,
            tip="Choose this mission.",
            key=mission,
            padding=(16, 10),
        )

    def _side(self, side: int) -> Widget:
        field = self.field
        colour = theme.SIDE_COLOURS[side]
        head_start = field.chart.sides[side].head_start
        purses = field.purses(side)
        to_spend = listed(f"{purse.budget:,}{purse.purpose}" for purse in purses) + "."
        return Column(
            Row(
                Icon.side(side, 18),
                Label(field.role(side), theme.TITLE.tint(colour), grow=1),
                Label("to spend", theme.NOTE),
                Label(" + ".join(f"{purse.budget:,}" for purse in purses), theme.TITLE, tip=to_spend),
                gap=8,
            ),
            Label(field.task(side), theme.BODY.tint(theme.TEXT), wrap=True),
            Label(f"A head start of {head_start:,} on the score.", theme.NOTE) if head_start else None,
            *fleet_summary(Fleet("", field.chart.sides[side].ships), side),
            Choice(SEATS, self.players[side], partial(self._seat, side)),
            Toggle(
                "The computer buys and deploys for it",
                not self.by_hand[side],
                lambda automatic: self.by_hand.__setitem__(side, not automatic),
                tip="Otherwise somebody here does, whoever is to command it.",
            ),
            gap=10,
            key=side,
        )
