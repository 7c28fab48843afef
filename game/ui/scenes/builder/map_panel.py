"""The builder's left panel: the fleets, the map itself, the objectives and the rules."""

from collections.abc import Mapping
from functools import partial

from game.content.maps.other_rules import played_under
from game.content.specs import MapSpec, ShipClass
from game.rules.geometry import Point
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Choice, Column, Divider, Option, Scroll, Spacer, Widget
from game.ui.scenes.builder import edits
from game.ui.scenes.builder.builder_map import BuilderMap
from game.ui.scenes.builder.circle_controls import ground_list, terrain_list
from game.ui.scenes.builder.fleet_lists import fleet_lists
from game.ui.scenes.builder.map_controls import map_controls
from game.ui.scenes.builder.objectives import objective_controls
from game.ui.shell.app import App
from game.ui.views.catalogue import Catalogue
from game.ui.views.rule_options import rule_options

PANEL_WIDTH = 372

_TABS = (
    Option("fleets", "Fleets", "Both sides' ships."),
    Option("map", "Map", "The name, the size, the round limit, terrain and ground."),
    Option("objectives", "Goals", "What each side must do to win, and any head start."),
    Option("rules", "Rules", "The rule set, and changes to it."),
)


class MapPanel:
    """The tabs that change a draft as a whole. Whatever they add is framed in the draft's view."""

    def __init__(self, app: App, view: BuilderMap) -> None:
        self._app = app
        self._view = view
        self._draft = view.draft
        self._opening_rules = view.draft.spec.rules
        self._tab = "fleets"

    def choose_ships(self, side: int) -> None:
        spec = self._draft.spec
        add = partial(self.add_ships, side)
        title = f"Add ships to {spec.sides[side].name}"
        prices = partial(edits.fleet_prices_with, spec, side)
        self._app.open(Catalogue(self._app, title, side, add, prices, edits.room_for_ships(spec)))

    def add_ships(self, side: int, wanted: Mapping[ShipClass, int], grouped: bool) -> None:
        self._draft.deploy(side, edits.new_ships(wanted, self._draft.spec.rules, grouped))
        if len(wanted) > 1:
            self._draft.select()
        self._view.show_everything()

    def _add_circle(self, spec: MapSpec, place: int) -> None:
        self._draft.change(spec)
        self._draft.select(circle=place)
        self._view.show_everything()

    def _resize(self, size: Point) -> None:
        self._draft.change(edits.resized(self._draft.spec, size))
        self._view.show_whole_map()

    def _set_rules(self, rules: RuleSet) -> None:
        self._draft.change(played_under(self._draft.spec, rules))

    def widget(self) -> Widget:
        tabs = Choice(_TABS, self._tab, partial(setattr, self, "_tab"))
        return Column(tabs, self._page(), width=PANEL_WIDTH, padding=(16, 14), gap=12, fill=theme.PANEL)

    def _page(self) -> Widget:
        draft = self._draft
        match self._tab:
            case "map":
                controls = map_controls(self._app, draft, self._resize)
                controls += terrain_list(draft, self._add_circle) + ground_list(draft, self._add_circle)
            case "objectives":
                controls = [objective_controls(draft, 0), Spacer(4), Divider(), objective_controls(draft, 1)]
            case "rules":
                controls = [rule_options(draft.spec.rules, self._set_rules, self._opening_rules)]
            case _:
                return fleet_lists(self._app, draft, self.choose_ships)
        return Scroll(*controls, gap=6, grow=1, key=self._tab)
