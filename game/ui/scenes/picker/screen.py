"""Choosing a map, who plays each side, and the rules."""

from functools import partial
from pathlib import Path

from game.ai.levels import LEVELS
from game.battle.snapshot import opening
from game.content import library, paths
from game.content.errors import BadInput
from game.content.folders import FolderEntry
from game.content.maps.other_rules import played_under
from game.content.maps.reader import load_map
from game.content.specs import MapSpec
from game.content.stations import Stations, with_stations
from game.explain.rule_words import rules_in_brief
from game.explain.words import count
from game.records.results import Scores, scores
from game.records.seats import HUMAN
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Column, Divider, Label, Row, Scroll, Toggle, Widget
from game.ui.scenes.picker.panels import briefing, broken_map, map_card, past_results, side_setup
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.cycling import next_after
from game.ui.views.field_map import points_of_interest
from game.ui.views.mapview import Insets, MapView
from game.ui.views.rule_options import ask_rules, rule_set_choice
from game.ui.views.seating import ask_seats

_MUSTER = "Agree a budget and a mission, then buy and deploy."


class MapPicker(Scene):
    """The list of maps, the chosen one, and its seats. `solo` starts with the computer in the second seat."""

    enter_confirms = True

    def __init__(self, app: App, solo: bool) -> None:
        super().__init__(app)
        self.title = "Solo practice" if solo else "Two players"
        self.players = [HUMAN, next(iter(LEVELS)) if solo else HUMAN]
        self.real_dice = False
        self.entries: list[FolderEntry[MapSpec]] = []
        self.chosen: FolderEntry[MapSpec] | None = None
        self.preview: MapView | None = None
        self._scores: Scores = {}
        self._changed_rules: dict[Path, RuleSet] = {}  # by the map's file
        self._stations: dict[Path, dict[str, Stations]] = {}  # by the map's file, then by ship

    def enter(self) -> None:
        self._scores = scores()
        self.entries = sorted(library.maps(self.app.settings.rules), key=library.place_in_list)
        again = [entry for entry in self.entries if self.chosen and entry.path == self.chosen.path]
        self.choose(next(iter(again + self.entries), None))

    def choose(self, entry: FolderEntry[MapSpec] | None) -> None:
        self.chosen = entry
        self.preview = None
        if spec := self.spec:
            self.preview = MapView(self.app, opening(spec).as_known_to(None))
            self.preview.insets = Insets(24, 24, 24, 12)
            self.preview.fit(points_of_interest(spec.as_known_to(None)))

    def drop_file(self, path: Path) -> None:
        try:
            entry = FolderEntry(path, False, load_map(path, self.app.settings.rules))
        except BadInput as error:
            self.app.message("That map cannot be played", str(error))
            return
        self.entries = [*(other for other in self.entries if other.path != path), entry]
        self.choose(entry)

    @property
    def spec(self) -> MapSpec | None:
        """The chosen map, with the rules as the player has set them."""
        if self.chosen is None or self.chosen.spec is None:
            return None
        changed = self._changed_rules.get(self.chosen.path)
        spec = played_under(self.chosen.spec, changed) if changed else self.chosen.spec
        seats = self._stations.get(self.chosen.path)
        return with_stations(spec, lambda ship: seats.get(ship.name, ship.stations)) if seats else spec

    @property
    def rules(self) -> RuleSet:
        spec = self.spec
        return spec.rules if spec else self.app.settings.rules

    @property
    def _maps_own_rules(self) -> RuleSet | None:
        return self.chosen.spec.rules if self.chosen and self.chosen.spec else None

    @property
    def animating(self) -> bool:
        return self.preview is not None and self.preview.animating

    def update(self, dt: float) -> None:
        if self.preview:
            self.preview.update(dt)

    def actions(self) -> list[Action]:
        why_not = None if self.spec else "Choose a map that has no mistakes."
        return [
            Action("confirm", "Start the battle", "Begin, with the players and rules shown.", self._start, why_not),
            Action("options", "Rule options", "Change the rules for this battle only.", self._ask_rules, why_not),
            Action("characters", "Characters…", "Seat your own characters on its ships.", self._ask_seats, why_not),
            Action("muster", "Muster your own fleets", _MUSTER, self._muster),
            Action("swap", "Swap seats", "Give each player the other fleet.", self.players.reverse),
            Action("next_map", "Next map", "Look at the next map.", partial(self._step, 1), repeats=True),
            Action("previous_map", "Map before", "Look at the map before.", partial(self._step, -1), repeats=True),
            *(self.preview.actions() if self.preview else ()),
        ]

    def _step(self, direction: int) -> None:
        if self.chosen:
            self.choose(next_after(self.entries, self.chosen, direction))

    def _start(self) -> None:
        if spec := self.spec:
            self.app.screens.battle(spec, (self.players[0], self.players[1]), real_dice=self.real_dice)

    def _muster(self) -> None:
        self.app.screens.muster((self.players[0], self.players[1]))

    def _set_rules(self, rules: RuleSet) -> None:
        if self.chosen:
            self._changed_rules[self.chosen.path] = rules
            self.choose(self.chosen)

    def _ask_seats(self) -> None:
        if self.chosen and (spec := self.spec):
            side = self.players.index(HUMAN) if HUMAN in self.players else 0
            ask_seats(self.app, spec.as_known_to(None), side, self._stations.setdefault(self.chosen.path, {}))

    def _ask_rules(self) -> None:
        ask_rules(self.app, lambda: self.rules, self._set_rules, self._maps_own_rules)

    def build(self) -> Widget:
        spec = self.spec
        if spec and self.preview:
            middle = Column(self.preview.widget(grow=1), Divider(), briefing(spec), grow=1)
            body = Row(self._list(), Divider(), middle, Divider(), self._seats(spec))
        else:
            body = Row(self._list(), Divider(), broken_map(self.chosen))
        subtitle = f"Choose one of {count(len(self.entries), 'battle')}."
        return self.page(self.title, body, subtitle=subtitle)

    def _list(self) -> Widget:
        def cards(bundled: bool) -> list[Widget]:
            return [
                map_card(entry, entry is self.chosen, self._scores, partial(self.choose, entry), self._start)
                for entry in self.entries
                if entry.bundled == bundled
            ]

        hint = f"Make one in the skirmish builder, drop a map file on this window, or put it in {paths.player_maps()}"
        own = cards(bundled=False) or [Label(hint, theme.NOTE, wrap=True)]
        listed = Scroll(
            Label("Scenarios", theme.CAPS),
            *cards(bundled=True),
            Label("Your maps", theme.CAPS, height=30),
            *own,
            gap=6,
            padding=(16, 14, 8, 14),
            grow=1,
        )
        muster = Row(self.button("muster", glyph="flag", height=44, grow=1, style=theme.NAME), padding=(16, 14, 10, 0))
        return Column(muster, listed, width=350, padding=(0, 0, 6, 0), fill=theme.PANEL)

    def _seats(self, spec: MapSpec) -> Widget:
        names = {station.name for side in spec.sides for ship in side.ships for station in ship.stations}
        seated = f"{count(len(names), 'character')}…" if names else ""
        first, second = (side_setup(spec.as_known_to(None), side, self.players) for side in (0, 1))
        return Column(
            Scroll(first, Divider(), second, gap=12, grow=1, key=spec.id),
            Divider(),
            past_results(spec, self.players, self._scores),
            rule_set_choice(spec.rules, self._set_rules, self._maps_own_rules),
            Label(rules_in_brief(spec.rules), theme.NOTE, wrap=True),
            Row(self.button("options", glyph="sliders", grow=1), self.button("swap", grow=1), gap=4),
            Row(
                Toggle(
                    "At a real table",
                    self.real_dice,
                    partial(setattr, self, "real_dice"),
                    tip="Roll your own dice and type them in. You choose which rolls before the first is made.",
                    grow=1,
                ),
                self.button("characters", seated or None, glyph="person", elide=True),
                gap=4,
            ),
            self.button("confirm", kind="primary", height=52),
            width=400,
            padding=(18, 14, 18, 16),
            gap=10,
            fill=theme.PANEL,
        )
