"""The screen on which one side places its fleet in its zone. It is never given the other side's places."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.battle.snapshot import opening
from game.content.maps.ship_changes import all_ships
from game.content.specs import MapSpec, ShipClass, ShipSpec, Skills
from game.explain.words import TIMES, count
from game.muster.deploying import battle_map, deployed, free_spot
from game.muster.fleets import Fleet
from game.muster.missions import Battlefield
from game.rules.geometry import Point, rounded
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.actions import Callback
from game.ui.kit.widgets import Action, Card, Column, Divider, Icon, Label, Row, Scroll, Stack, Stepper, Widget
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.field_map import field_points, zone_area
from game.ui.views.form import caption, labelled, notice_panel
from game.ui.views.mapview import Emphasis, MapPointer, Plate
from game.ui.views.placing.draft import PlacingDraft
from game.ui.views.placing.view import Placing, PlacingMap, wheel
from game.ui.views.ship_display import thumbnail

_WHEEL_STEP = 15
_FARTHEST_STEP = 24
_STEPS = {"west": (-1, 0), "east": (1, 0), "north": (0, 1), "south": (0, -1)}


class ZoneDraft(PlacingDraft):
    """A mission's map with one fleet on it, whose ships alone can be selected, and only within their zone."""

    def __init__(self, field: Battlefield, side: int, fleet: Fleet) -> None:
        self.field = field
        self.side = side
        self._fleet = fleet
        super().__init__(self.map_with(fleet))

    def map_with(self, fleet: Fleet) -> MapSpec:
        return battle_map(self.field, (Fleet(""), fleet) if self.side else (fleet, Fleet("")))

    @property
    def own(self) -> tuple[ShipSpec, ...]:
        return self.spec.sides[self.side].ships[: len(self._fleet.ships)]

    @property
    def groups(self) -> list[list[ShipSpec]]:
        return Fleet("", tuple(ship for ship in self.own if not ship.aboard)).groups

    @property
    def fleet(self) -> Fleet:
        """The fleet as it now stands, with the names that it came with."""
        pairs = zip(self._fleet.ships, self.own, strict=True)
        return self._fleet._replace(ships=tuple(replace(now, name=was.name, aboard=was.aboard) for was, now in pairs))

    def nearest_point(self, point: Point) -> Point:
        return rounded(self.field.zones[self.side].nearest_point(point))

    def select(self, *names: str) -> None:
        movable = {ship.name for ship in self.own if not ship.aboard}
        super().select(*(name for name in names if name in movable))

    def make_room(self, gesture: str) -> None:
        """Move the selected ships off any others, as the last part of a gesture."""
        others = (ship for ship in all_ships(self.spec) if ship.name not in self.selected and not ship.aboard)
        taken = [ship.position for ship in others]

        def placed(ship: ShipSpec) -> ShipSpec:
            taken.append(free_spot(self.field.zones[self.side], ship.position, taken))
            return replace(ship, position=taken[-1])

        self.change_ships(placed, gesture)


class _ZoneMap(PlacingMap):
    draft: ZoneDraft

    def __init__(self, app: App, draft: ZoneDraft) -> None:
        super().__init__(app, draft, opening(draft.spec))
        self.mode = _PlacingInZone(self, draft)
        self.fit(field_points(draft.field))

    def catch_up(self) -> None:
        draft = self.draft
        if draft.spec is not self.snapshot.map:
            self.snapshot = opening(draft.spec)
        own = zone_area(draft.field, draft.side, "Your zone", "")
        other = zone_area(draft.field, 1 - draft.side, "Enemy zone", "deployed unseen")
        self.overlays = (own, other, *(Plate(self.snapshot.named(name), Emphasis.SELECTED) for name in draft.selected))


class _PlacingInZone(Placing):
    def __init__(self, view: PlacingMap, draft: ZoneDraft) -> None:
        super().__init__(view)
        self._draft = draft

    def drop(self, pointer: MapPointer) -> None:
        self._draft.make_room("drag")
        super().drop(pointer)


class Deployment(Scene):
    """The deployment screen. It opens on a fleet that is already in its zone.

    `done` is given the fleet, and should leave this screen.
    """

    enter_confirms = True

    def __init__(
        self,
        app: App,
        field: Battlefield,
        side: int,
        fleet: Fleet,
        done: Callable[[Fleet], object],
        *,
        enemy: Fleet | None = None,
        warning: str = "",
        onward: str = "Start the battle",
        refit: Callback | None = None,
    ) -> None:
        """The `enemy` is only listed. `refit` goes back to the buying, in place of leaving."""
        super().__init__(app)
        self.draft = ZoneDraft(field, side, fleet)
        self.map = _ZoneMap(app, self.draft)
        self._done = done
        self._enemy = enemy
        self._warning = warning
        self._onward = onward
        self._refit = refit
        self._select(self.draft.groups[0])

    @property
    def rules(self) -> RuleSet:
        return self.draft.spec.rules

    @property
    def animating(self) -> bool:
        return self.map.animating

    def update(self, dt: float) -> None:
        self.map.update(dt)

    def _select(self, ships: Sequence[ShipSpec]) -> None:
        self.draft.select(*(ship.name for ship in ships))

    def _select_next(self, choices: Sequence[Sequence[ShipSpec]]) -> None:
        last = self.draft.selected[-1:]
        present = next((place for place, ships in enumerate(choices) if any(ship.name in last for ship in ships)), -1)
        self._select(choices[(present + 1) % len(choices)])

    def _move(self, east: int, north: int) -> None:
        """Move the selected ships one unit, or as many more as it takes to get past another ship."""
        draft = self.draft
        start = draft.ships

        def moved(units: int, ship: ShipSpec) -> ShipSpec:
            x, y = next(each.position for each in start if each.name == ship.name)
            return replace(ship, position=draft.nearest_point((x + east * units, y + north * units)))

        draft.end_gesture()
        for units in range(1, _FARTHEST_STEP + 1):
            draft.change_ships(partial(moved, units), "step")
            wanted = draft.spec
            draft.make_room("step")
            if draft.spec == wanted:
                return
        draft.undo()
        draft.future.clear()

    def _wheel(self, turn: int) -> None:
        self.draft.end_gesture()
        wheel(self.draft, self.draft.ships, turn, "wheel")
        self.draft.make_room("wheel")

    def _set_speed(self, speed: int) -> None:
        self.draft.change_ships(lambda ship: replace(ship, speed=min(speed, _top_speed(self.map, ship))))

    def _let_the_computer(self) -> None:
        draft = self.draft
        draft.change(draft.map_with(deployed(draft.field, draft.side, draft.fleet, random.Random())))

    def actions(self) -> list[Action]:
        draft = self.draft
        self.map.catch_up()
        nothing = None if draft.selected else "Select a ship first."
        ships = [[ship] for group in draft.groups for ship in group]
        refit = [Action("back", "Change the fleet", "Go back to the buying.", self._refit)] if self._refit else []
        return [
            Action("confirm", self._onward, "Keep this deployment.", lambda: self._done(draft.fleet)),
            Action("advise", "Let the computer deploy", "It knows no more than you do.", self._let_the_computer),
            Action(
                "undo", "Undo", "Take back the last change.", draft.undo, None if draft.past else "Nothing has moved."
            ),
            Action("next_group", "Next group", "Select the next group.", partial(self._select_next, draft.groups)),
            Action("next_ship", "Next ship", "Select the next ship alone.", partial(self._select_next, ships)),
            *(
                Action(f"move_{way}", f"Move {way}", "Or drag the ships.", partial(self._move, *step), nothing, True)
                for way, step in _STEPS.items()
            ),
            Action("wheel_left", "Turn left", "Or drag the knob.", partial(self._wheel, -_WHEEL_STEP), nothing, True),
            Action("wheel_right", "Turn right", "Or drag the knob.", partial(self._wheel, _WHEEL_STEP), nothing, True),
            *refit,
            Action("fit", "Fit", "Show the whole field.", lambda: self.map.fit(field_points(draft.field))),
            *(action for action in self.map.actions() if action.name != "fit"),
        ]

    def build(self) -> Widget:
        field, side = self.draft.field, self.draft.side
        offers: list[Widget] = [self.button("back", show_key=False)] if self._refit else []
        warning = notice_panel("warning", theme.WARNING, self._warning, offers, 760) if self._warning else None
        middle = Stack(self.map.widget(), warning, self.button("fit", anchor="top-right"), padding=14, grow=1)
        lists = Scroll(
            Row(Label("Your groups", theme.CAPS, grow=1), self.button("next_group", "Next", kind="quiet")),
            *map(self._group_card, self.draft.groups),
            *(self._enemy_list(self._enemy) if self._enemy else ()),
            gap=6,
            grow=1,
        )
        panel = Column(
            lists,
            Divider(),
            *self._controls(),
            Row(self.button("advise", glyph="computer", grow=1), self.button("undo", glyph="undo", bare=True), gap=4),
            self.button("confirm", kind="primary", colour=theme.SIDE_COLOURS[side], height=52, elide=True),
            width=400,
            padding=(18, 10, 18, 16),
            gap=8,
            fill=theme.PANEL,
        )
        name = self.draft.spec.sides[side].name
        return self.page(name, Row(middle, Divider(), panel), kicker="Deploy", subtitle=field.task(side))

    def _group_card(self, group: list[ShipSpec]) -> Widget:
        first = group[0]
        side = self.draft.side
        words = Column(
            Label(first.group or first.name, theme.STRONG, elide=True),
            Label(f"{count(len(group), 'ship')} · heading {first.heading}° · speed {first.speed}", theme.NOTE),
            grow=1,
        )
        return Card(
            Row(thumbnail(first.ship_class, side), words, gap=10, align="center"),
            on_click=partial(self._select, group),
            chosen=any(ship.name in self.draft.selected for ship in group),
            colour=theme.SIDE_COLOURS[side],
            tip="Select the group, to drag or turn it as one.",
            key=first.name,
            padding=(8, 4),
        )

    def _enemy_list(self, enemy: Fleet) -> list[Widget]:
        side = 1 - self.draft.side
        heading = Row(Icon.side(side), Label(f"Against {enemy.name}", theme.CAPS, elide=True), gap=8, height=34)
        lent = self.draft.field.chart.sides[side].ships
        return [heading, *fleet_summary(enemy._replace(ships=(*enemy.ships, *lent)), side)]

    def _controls(self) -> list[Widget]:
        ships = self.draft.ships
        if not ships:
            return [Label("Click a group or a ship, and drag it. Shift and a drag selects several.", wrap=True)]
        fastest = max(_top_speed(self.map, ship) for ship in ships)
        tip = "The speed at which they enter the first round."
        speed = Stepper(max(ship.speed for ship in ships), self._set_speed, 0, fastest, tip=tip)
        return [
            caption(ships[0].name if len(ships) == 1 else f"{len(ships)} ships"),
            Label(
                "Drag them within your zone, or use the arrow keys. The white knob turns them.", theme.NOTE, wrap=True
            ),
            Row(self.button("wheel_left", grow=1), self.button("wheel_right", grow=1), gap=4),
            labelled("Speed", speed),
        ]


def _top_speed(view: PlacingMap, ship: ShipSpec) -> int:
    return view.snapshot.named(ship.name).top_speed


def fleet_summary(fleet: Fleet, side: int) -> list[Widget]:
    """A row for each kind of ship that a fleet has."""
    kinds: Counter[tuple[ShipClass, Skills]] = Counter((ship.ship_class, ship.crew) for ship in fleet.ships)
    return [
        Row(
            thumbnail(ship_class, side),
            Column(
                Label(f"{ships} {TIMES} {ship_class.name}", theme.STRONG, elide=True),
                Label(
                    f"hull {ship_class.hull} · speed {ship_class.space} · gunnery {crew.gunnery}",
                    theme.NOTE,
                    elide=True,
                ),
                grow=1,
            ),
            gap=10,
            padding=(8, 0),
            align="center",
        )
        for (ship_class, crew), ships in kinds.items()
    ]
