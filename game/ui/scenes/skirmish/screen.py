"""Quick skirmish: a generated battle of a chosen size against a level of the computer or another person."""

import secrets
from collections import Counter
from functools import partial

from game.ai.levels import LEVELS
from game.battle.snapshot import Snapshot, opening
from game.content.maps.other_rules import played_under
from game.content.ships.namesakes import class_label
from game.explain.rule_words import rules_in_brief
from game.explain.victory_words import how_to_win
from game.explain.words import capitalised, listed
from game.muster.skirmish import SIZES, generate_skirmish
from game.play.seeds import fresh_seed
from game.records.results import Score, Scores, scores
from game.records.seats import HUMAN
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Card, Column, Divider, Icon, Label, Row, Scroll, Spacer, Widget
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.mapview import Insets, MapView
from game.ui.views.prices import FLEET_PRICE, price_by_scale
from game.ui.views.rule_options import ask_rules, rule_set_choice


class SkirmishScene(Scene):
    """The generated battle beside its choices. A click on an opponent starts it, which makes three from the menu."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.battle_size = next(iter(SIZES))
        self.side = secrets.randbelow(2)
        self._scores: Scores = {}
        self._chosen_rules: RuleSet | None = None  # None leaves them as they are generated
        self._draw_fleets()

    def enter(self) -> None:
        self._scores = scores()
        if self._fought:
            self._draw_fleets()

    @property
    def rules(self) -> RuleSet:
        return self._chosen_rules or self._generated.rules

    def _draw_fleets(self) -> None:
        self._generated = generate_skirmish(self.battle_size, fresh_seed())
        self._fought = False
        self._show()

    def _set_rules(self, rules: RuleSet) -> None:
        self._chosen_rules = rules
        self._show()

    def _show(self) -> None:
        self.view = MapView(self.app, opening(played_under(self._generated, self.rules)))
        self.view.insets = Insets(24, 24, 24, 24)

    def _set_size(self, size: str) -> None:
        self.battle_size = size
        self._draw_fleets()

    def _swap(self) -> None:
        self.side = 1 - self.side

    def _start(self, opponent: str) -> None:
        self._fought = True
        self.app.screens.battle(self.view.snapshot.map, (opponent, HUMAN) if self.side else (HUMAN, opponent))

    @property
    def animating(self) -> bool:
        return self.view.animating

    def update(self, dt: float) -> None:
        self.view.update(dt)

    def actions(self) -> list[Action]:
        change_rules = partial(ask_rules, self.app, lambda: self.rules, self._set_rules)
        return [
            Action("options", "Rule options", "Change the rules for these battles only.", change_rules),
            Action("redraw", "Other fleets", "Draw another battle of this size.", self._draw_fleets),
            Action("swap", "Swap sides", "Command the other fleet.", self._swap),
            *self.view.actions(),
        ]

    def build(self) -> Widget:
        snapshot = self.view.snapshot
        choices = Scroll(
            _step(1, "Choose a size"),
            *map(self._size_card, SIZES),
            _step(2, "Choose your opponent, and begin"),
            *map(self._level_card, LEVELS),
            self._person_card(),
            gap=6,
            padding=(20, 12),
            grow=1,
        )
        tools = Column(self.button("redraw", glyph="redo"), self.button("swap"), gap=4, width=150)
        fleets = (_fleet(snapshot, side, side == self.side) for side in (0, 1))
        below = Row(*fleets, tools, gap=24, padding=(24, 16), height=132, align="start", fill=theme.PANEL)
        middle = Column(self.view.widget(grow=1), Divider(), below, grow=1)
        rules = Column(
            rule_set_choice(self.rules, self._set_rules),
            Row(
                Label(rules_in_brief(self.rules), theme.NOTE, wrap=True, grow=1),
                self.button("options", glyph="sliders"),
                gap=12,
                align="center",
            ),
            gap=8,
            padding=(20, 10),
            height=132,
        )
        body = Row(Column(choices, Divider(), rules, width=440, fill=theme.PANEL), Divider(), middle)
        goal = how_to_win(snapshot.map, snapshot.rules, self.side)
        return self.page("Quick skirmish", body, subtitle=f"{snapshot.map.name}. {goal}")

    def _size_card(self, size: str) -> Widget:
        chosen = size == self.battle_size
        return Card(
            Row(Label(capitalised(size), theme.HEADING, grow=1), Icon("tick") if chosen else None),
            Label(SIZES[size], wrap=True),
            on_click=partial(self._set_size, size),
            chosen=chosen,
            tip=f"Draw a {size} battle.",
            key=size,
            padding=(16, 8),
            gap=2,
        )

    def _level_card(self, level: str) -> Widget:
        score = self._scores.get((self.view.snapshot.map.id, level), Score())
        rank = [Icon("star", theme.AMBER, 13) for _ in range(list(LEVELS).index(level) + 1)]
        words = Column(
            Row(
                Label(capitalised(level), theme.HEADING),
                Spacer(4),
                *rank,
                Spacer(),
                Label(score.words, theme.NOTE),
                gap=3,
            ),
            Label(LEVELS[level], wrap=True),
            gap=2,
            grow=1,
        )
        return Card(
            Row(words, Icon("play", theme.SIDE_COLOURS[self.side], 20), gap=16),
            on_click=partial(self._start, level),
            tip=f"Begin this battle against the {level}.",
            key=level,
            padding=(16, 8),
        )

    def _person_card(self) -> Widget:
        words = Column(
            Row(Label("Another person", theme.HEADING), Icon("person", theme.AMBER), gap=8),
            Label("The two of you share this screen, and pass the mouse.", wrap=True),
            gap=2,
            grow=1,
        )
        return Card(
            Row(words, Icon("play", theme.SIDE_COLOURS[self.side], 20), gap=16),
            on_click=partial(self._start, HUMAN),
            tip="Begin this battle for two people.",
            key=HUMAN,
            padding=(16, 8),
        )


def _step(number: int, text: str) -> Widget:
    return Row(Label(str(number), theme.NAME.tint(theme.AMBER)), Label(text, theme.CAPS), gap=10, height=28)


def _fleet(snapshot: Snapshot, side: int, yours: bool) -> Widget:
    on_map = [ship.ship_class for ship in snapshot.ships]
    classes = Counter(class_label(ship.ship_class, on_map) for ship in snapshot.fleet(side))
    who = Label("You", theme.CAPS.tint(theme.SIDE_COLOURS[side])) if yours else Label("Your opponent", theme.CAPS)
    price = price_by_scale(snapshot.map.sides[side].ships)
    worth = Label(f"price {price}", theme.NOTE, tip=FLEET_PRICE)
    return Column(
        Row(Icon.side(side, 16), Label(snapshot.map.sides[side].name, theme.HEADING, elide=True), who, worth, gap=10),
        Label(listed(f"{ships} × {name}" for name, ships in classes.items()), wrap=True),
        gap=4,
        width=0,
        grow=1,
    )
