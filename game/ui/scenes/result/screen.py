"""The result screen: who won and why, the fleets' fates, the debrief, and what to do next."""

from functools import partial

from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.value import class_value
from game.explain.victory_words import result_reason
from game.explain.words import capitalised, count
from game.records.results import Score, scores
from game.records.seats import Seats
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.art import draw_portrait, draw_sky
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Action, Canvas, Column, Divider, Label, Row, Scroll, Size, Spacer, Stack, Widget
from game.ui.scenes.result.debrief_panel import DebriefPanel
from game.ui.scenes.result.next_battle import NextBattle, begin, next_battle
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.fleet_panel import fleet_panel

_BANNER_HEIGHT = 116
_SURVIVED = (Fate.PRESENT, Fate.JUMPED, Fate.LEFT)
_PLATE_WIDTH = 400  # as wide as the list of fleets under it
_OPENING_PAUSE = 1.2  # seconds in which presses do nothing
# The next battle's button is where the battle's own main button was.


class ResultScene(Scene):
    """A finished battle. Its debrief arrives from another process."""

    def __init__(self, app: App, battle: Battle, seats: Seats, in_campaign: bool = False) -> None:
        super().__init__(app)
        result = battle.snapshot.turn.result
        assert result is not None
        self.battle = battle
        self.seats = seats
        self.result = result
        self._score = self._score_so_far()
        self._next = None if in_campaign else next_battle(battle.start.map, seats.players, app.settings.rules)
        self.review = DebriefPanel(self, battle, seats)
        app.block_input(_OPENING_PAUSE)

    @property
    def rules(self) -> RuleSet:
        return self.battle.snapshot.rules

    @property
    def animating(self) -> bool:
        return any(view.animating for view in self.review.views)

    def update(self, dt: float) -> None:
        for view in self.review.views:
            view.update(dt)

    def _score_so_far(self) -> str:
        """The player's results on this map against this level, as the tail of a line."""
        if len(self.seats.human_sides) != 1:
            return ""
        level = self.seats.players[1 - self.seats.human_sides[0]]
        score = scores().get((self.battle.start.map.id, level), Score())
        return f" · Against the {level} here: {score.words}" if score.words else ""

    def actions(self) -> list[Action]:
        replay = partial(self.app.screens.replay, self.battle, self.seats)
        keep = partial(self.app.screens.ask_to_save, self.battle, self.seats)
        onward = Action("confirm", "Back to the campaign", "See what the battle has won and cost.", self.app.pop)
        return [
            *(self._other_battles(self._next) if self._next else [onward]),
            Action("replay", "Watch replay", "See the battle again.", replay),
            Action("report", "Battle report", "Write a page to print or share.", self._report),
            Action("save", "Keep", "Save this battle under a name, to keep it for good.", keep),
        ]

    def _other_battles(self, following: NextBattle) -> list[Action]:
        battle = self.battle
        first, second = self.seats.players
        empty = None if battle.snapshot.present else "No ship is left."
        rematch = partial(self._rematch, (first, second))
        swapped = partial(self._rematch, (second, first))
        carry_on = partial(self.app.screens.carry_survivors, battle.snapshot)
        return [
            Action("confirm", following.label, f"Go on to {following.spec.name}.", partial(begin, self.app, following)),
            Action("rematch", "Rematch", "Fight again, with new dice.", rematch),
            Action("swap", "Swap sides", "Fight again, each with the other fleet.", swapped),
            Action("survivors", "Carry survivors on", "Set up a new battle with them.", carry_on, empty),
        ]

    def _rematch(self, players: tuple[str, str]) -> None:
        self.app.pop()
        self.app.screens.battle(self.battle.start.map, players)

    def _report(self) -> None:
        from game.ui.views.printouts import save_report  # its templates are slow to import

        save_report(self.app, self.battle)

    @property
    def headline(self) -> tuple[str, str]:
        """The large word, and the line under it."""
        winner = self.result.winner
        people = self.seats.human_sides
        if winner is None:
            return "Draw", "Neither side wins"
        name = self.battle.start.map.sides[winner].name
        if people and winner not in people:
            return "Defeat", f"Won by {name}"
        return "Victory", f"for {name}"

    def _paint_banner(self, painter: Painter, size: Size) -> None:
        winner = self.result.winner
        word, line = self.headline
        colour = theme.RAISED if winner is None else theme.SIDE_COLOURS[winner]
        ink = theme.ink_on(colour)
        left = 32 if winner is None else 100
        draw_sky(painter, (0, 0, *size), (900, 2600))
        painter.polygon([(-2, -2), (_PLATE_WIDTH + 46, -2), (_PLATE_WIDTH, size[1] + 2), (-2, size[1] + 2)], colour)
        painter.text(word, (left, size[1] / 2 - 13), theme.RESULT.tint(ink)._replace(capitals=True))
        painter.text(line, (left, size[1] / 2 + 24), theme.NAME.tint(ink), fit=_PLATE_WIDTH - left - 10)
        if winner is not None:
            painter.emblem(winner, (56, size[1] / 2), 48, ink)
            ships = [
                ship for ship in self.battle.snapshot.ships if ship.side == winner and ship.presence.fate in _SURVIVED
            ]
            if flagship := max(ships, key=lambda ship: class_value(ship.ship_class), default=None):
                area = (size[0] - 380, 6, 230, size[1] - 12)
                draw_portrait(painter, area, flagship.ship_class, winner, str(flagship.damage.condition))

    def _banner(self) -> Widget:
        snapshot = self.battle.snapshot
        sentence = result_reason(self.result, snapshot)
        why = Column(
            Label(snapshot.map.name, theme.CAPS.tint(theme.SECONDARY), elide=True),
            Label(capitalised(sentence), theme.TITLE, wrap=True, lines=2, elide=True),
            Label(f"After {count(snapshot.turn.round, 'round')}{self._score}", elide=True),
            grow=1,
            gap=2,
            justify="center",
        )
        leave = Column(self.button("back", kind="quiet"), padding=(0, 13))
        words = Row(Spacer(_PLATE_WIDTH + 76), why, Spacer(270), leave, padding=(0, 0, 14, 0), gap=0)
        return Stack(Canvas(self._paint_banner, version=self.headline), words, height=_BANNER_HEIGHT)

    def build(self) -> Widget:
        snapshot = self.battle.snapshot
        first, second = (fleet_panel(snapshot, side, player) for side, player in enumerate(self.seats.players))
        fleets = Column(
            Scroll(first, Divider(), second, gap=14, grow=1, padding=(20, 16)), width=_PLATE_WIDTH, fill=theme.PANEL
        )
        debrief = self.review.widget()
        return Column(
            self._banner(), Divider(), Row(fleets, Divider(), debrief, grow=1, gap=0), Divider(), self._footer()
        )

    def _footer(self) -> Widget:
        return Row(
            self.button("replay", glyph="play", height=40),
            self.button("report", glyph="book", height=40),
            self.button("save", glyph="folder", height=40),
            self.button("survivors", glyph="flag", height=40) if self._next else None,
            Spacer(),
            self.button("swap", height=40) if self._next else None,
            self.button("rematch", height=40) if self._next else None,
            self.button("confirm", kind="primary", width=330, height=44, elide=True),
            gap=8,
            padding=(20, 10),
            fill=theme.PANEL,
        )
