"""The laboratory's left panel, whose tabs hold the controls for the ships, the shot, the fleets and the rules."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto

from game.content.specs import ShipClass
from game.ui.kit import theme
from game.ui.kit.widgets import Choice, Column, Label, Option, Scroll, Widget
from game.ui.scenes.laboratory.bench import LOCKED, Bench
from game.ui.scenes.laboratory.ship_controls import ShipControls
from game.ui.shell.app import App
from game.ui.views.panels.side_panel import between_hairlines, section


class Tab(Enum):
    SHIPS = auto()  # a button for the attacker, and one for the target
    SHOT = auto()
    FLEETS = auto()
    RULES = auto()


_TIPS = {
    Tab.SHOT: "The battery, the guns and the aim.",
    Tab.FLEETS: "The classes of each fleet.",
    Tab.RULES: "The rule set, and every key of it.",
}


class SideTabs:
    def __init__(self, app: App, bench: Bench, classes: Sequence[ShipClass]) -> None:
        self._bench = bench
        self.ship_controls = ShipControls(app, bench, classes)
        self.tab = Tab.SHIPS

    def ships(self) -> Widget:
        """What the tab of the attacker or the target holds."""
        sections = self.ship_controls.sections() or [section(Label(LOCKED, wrap=True))]
        return Scroll(*between_hairlines(sections), padding=(16, 0), grow=1, key="ship")

    def shown(self, offered: Mapping[Tab, object]) -> Tab:
        """The chosen tab or, in a view that lacks it, the first."""
        return self.tab if self.tab in offered else next(iter(offered))

    def build(
        self, pages: Mapping[Tab, Callable[[], Widget]], footer: Widget | None, width: float, compact: bool
    ) -> Widget:
        bench = self._bench
        attacker, target = bench.experiment.attacker, bench.experiment.target
        shown = self.shown(pages)
        options: list[Option[Tab | int]] = []
        for tab in pages:
            if tab is Tab.SHIPS:
                for role, ship in (("Attacker", attacker), ("Target", target)):
                    emblem = "" if compact else theme.SIDE_EMBLEMS[ship.side]
                    options.append(Option(ship.side, role, f"Change {ship.name}.", glyph=emblem))
            else:
                options.append(Option(tab, tab.name.capitalize(), _TIPS[tab]))

        def show(chosen: Tab | int) -> None:
            self.tab = chosen if isinstance(chosen, Tab) else Tab.SHIPS
            if self.tab is Tab.SHIPS and chosen != bench.ship.side:
                bench.selected = attacker.id if chosen == attacker.side else target.id

        tabs = Choice(options, bench.ship.side if shown is Tab.SHIPS else shown, show)
        padding = (12, 6, 12, 0) if compact else (16, 12, 16, 2)
        return Column(
            Column(tabs, padding=padding) if len(options) > 1 else None,
            pages[shown](),
            Column(footer, padding=(16, 6, 16, 12)) if footer else None,
            width=width,
            fill=theme.PANEL,
        )
