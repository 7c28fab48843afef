"""The controls for one ship or group: its class, course, stance, shields and damage."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial

from game.battle.components import Dodge, Helm
from game.battle.ship import Ship
from game.battle.skills import dodge_cap, dodge_scale_dice, dodge_terms
from game.content.maps.steps import Control
from game.content.ships.namesakes import class_label
from game.content.specs import ShipClass
from game.explain import words
from game.explain.laboratory.experiment import MOST_SHIPS, dodges
from game.rules import geometry
from game.rules.dice import SIDES
from game.rules.modifiers import code_of
from game.rules.movement import EVADING, Stance
from game.tactics.best_shots import group_mates
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Choice, Column, Dropdown, Label, Option, Row, Toggle, Widget
from game.ui.scenes.laboratory.bench import Bench, fastest
from game.ui.shell.app import App
from game.ui.views import ship_editor
from game.ui.views.panels.side_panel import heading, portrait, section, strong


class Page(StrEnum):
    """The tabs among which the controls are shared out."""

    FLIGHT = "Flight"
    DAMAGE = "Damage"
    CREW = "Crew"


_USUAL_REACH = 50  # of the range slider, for a ship with no guns


class ShipControls:
    """The controls for the ship that the bench has on show: the ship editor, and what only the laboratory sets."""

    def __init__(self, app: App, bench: Bench, classes: Sequence[ShipClass]) -> None:
        self._app = app
        self._bench = bench
        self._experiment = bench.experiment
        self._classes = classes
        self._page = Page.FLIGHT

    def sections(self) -> list[Widget]:
        sections = self._for_exercise() if self._bench.goal else [self._identity(), *self._page_sections()]
        return [shown for shown in sections if shown]

    def _for_exercise(self) -> list[Widget | None]:
        bench = self._bench
        of_target = bench.ship.id == self._experiment.target.id
        return [
            self._course(),
            self._stance() if of_target and bench.allows(Control.STANCE) else None,
            self._shields() if of_target and bench.allows(Control.SHIELDS) else None,
        ]

    def _page_sections(self) -> list[Widget | None]:
        editing = self._bench.editing
        if self._page is Page.DAMAGE:
            damage = section(ship_editor.damage_controls(editing), ship_editor.repair_button(editing))
            guns = ship_editor.gun_controls(editing)
            return [damage, section(guns) if guns else None]
        if self._page is Page.CREW:
            alone = replace(editing, apply=partial(self._bench.apply, alone=True))
            return [
                section(ship_editor.crew_controls(editing)),
                section(ship_editor.station_controls(self._app, alone)),
            ]
        return [self._course(), self._stance(), self._shields()]

    def _set_class(self, ship_class: ShipClass) -> None:
        self._experiment.mark()
        self._experiment.set_class([ship.id for ship in self._bench.ships], ship_class)

    def _add_ship(self) -> None:
        self._experiment.mark()
        self._experiment.add_beside(self._bench.ship.id)

    def _remove_ship(self) -> None:
        """Take away the last ship of the group, so that the one on show stays for as long as it can."""
        shown = self._bench.ship
        last = self._bench.ships[-1]
        self._experiment.mark()
        self._experiment.remove(last.id)
        self._bench.selected = self._experiment.snapshot.fleet(shown.side)[0].id if last is shown else shown.id

    def _identity(self) -> Widget:
        """The ship's class, its fellows, and the tabs."""
        bench = self._bench
        ship = bench.ship
        offered = list(dict.fromkeys([*self._classes, ship.ship_class]))
        classes = [Option(each, class_label(each, offered), each.tactics) for each in offered]
        class_choice = Column(
            Dropdown(
                classes,
                ship.ship_class,
                self._set_class,
                tip="Any class, bundled or your own.",
                elide=True,
                key="class",
            ),
            Label(words.class_summary(ship.ship_class), theme.NOTE, elide=True),
            gap=4,
            grow=1,
        )
        tip = "Move, turn and change every ship of the group at once, or only this one."
        together = Toggle("Change the whole group", bench.together, partial(setattr, bench, "together"), tip=tip)
        grouped = len(group_mates(self._experiment.snapshot, ship)) > 1
        pages = {page: page.value for page in Page}
        return section(
            Row(portrait(ship, 64, 52), class_choice, gap=10),
            self._fleet_row(),
            together if grouped else None,
            Choice(
                pages, self._page, partial(setattr, self, "_page"), style=theme.SMALL, tip="What to change about it."
            ),
        )

    def _fleet_row(self) -> Widget:
        ship = self._bench.ship
        fleet = self._experiment.snapshot.fleet(ship.side)
        full = f"The laboratory holds {MOST_SHIPS} ships a side." if len(fleet) >= MOST_SHIPS else None
        last = "Each side needs a ship." if len(fleet) == 1 else None
        names = {each.id: each.name for each in fleet}
        members = Dropdown(names, ship.id, self._bench.select, tip="The ship to change.", grow=1)
        return Row(
            members if len(fleet) > 1 else Label("Add ships to make a group", grow=1),
            Button(
                "Remove a ship", self._remove_ship, disabled=last, glyph="minus", bare=True, tip="Take a ship away."
            ),
            Button(
                "Add a ship",
                self._add_ship,
                disabled=full,
                glyph="plus",
                bare=True,
                tip="Add a like ship to its group.",
            ),
            gap=4,
        )

    def _course(self) -> Widget | None:
        bench = self._bench
        controls = {
            Control.HEADING: ship_editor.heading_control(bench.editing),
            Control.SPEED: ship_editor.speed_control(bench.editing, fastest(bench.ship)),
            Control.POSITION: self._range(),
        }
        allowed = [widget for control, widget in controls.items() if bench.allows(control)]
        return section(heading("Course"), *allowed, gap=2) if allowed else None

    def _range(self) -> Widget:
        """The distance from the ship at the other end of the shot."""
        attacker = self._experiment.attacker
        ship = self._bench.ship
        other = self._experiment.target if ship.side == attacker.side else attacker
        away = geometry.bearing(other.position, ship.position)

        def stand_off(each: Ship, units: int) -> Ship:
            x, y = geometry.rounded(geometry.ahead(other.position, away, units))
            if geometry.distance((x, y), other.position) > units:
                # Rounding must not carry it just past the end of a range band.
                x, y = geometry.rounded(geometry.ahead(other.position, away, units - 0.01))
            return self._bench.shifted(each, (x - ship.position.x, y - ship.position.y))

        apart = round(geometry.distance(ship.position, other.position))
        reach = max((battery.range.long for battery in attacker.ship_class.batteries), default=_USUAL_REACH)
        return self._bench.editing.measure("Range", apart, range(1, reach + 6), stand_off, f"From {other.name}.")

    def _stance(self) -> Widget:
        editing = self._bench.editing
        ship = editing.ship
        dodge = ship.helm.dodge
        tip = "Evading rolls a dodge. Only a steady or evasive ship can fire."
        choice = Choice(
            words.STANCES, ship.helm.stance, editing.setting(_take_stance), columns=2, style=theme.SMALL, tip=tip
        )
        if not (dodge and ship.evading):
            return section(heading("Stance", "no dodge at rest" if ship.helm.stance in EVADING else ""), choice)
        rolled_tip = "What it rolled. It starts at the average."
        return section(
            heading("Stance", "dodges with ", strong(words.code(code_of(dodge_terms(ship))))),
            choice,
            editing.measure("Dodge", dodge.total, dodges(ship, SIDES), _roll_dodge, rolled_tip),
            _other_scale_dodge(editing, dodge),
        )

    def _shields(self) -> Widget:
        ship = self._bench.ship
        listed = ship.rules.points(ship.ship_class.shields)
        return section(
            ship_editor.shield_controls(self._bench.editing, listed, fixed_total=self._bench.goal is not None)
        )


def _take_stance(ship: Ship, stance: Stance) -> Ship:
    least_speed = 1 if stance in EVADING else 0
    velocity = ship.velocity._replace(speed=max(ship.velocity.speed, least_speed))
    return ship._replace(helm=Helm(stance), velocity=velocity)


def _roll_dodge(ship: Ship, total: int) -> Ship:
    other_scale = ship.helm.dodge.other_scale if ship.helm.dodge else total
    return ship._replace(helm=ship.helm._replace(dodge=Dodge(total, other_scale)))


def _other_scale_dodge(editing: ship_editor.Editing, dodge: Dodge) -> Widget | None:
    """The control for the dodge against weapons of the other scale, where the rules make that a different total."""
    cap = dodge_cap(editing.ship)
    more_dice = dodge_scale_dice(editing.ship)

    def roll(ship: Ship, other_scale: int) -> Ship:
        total = ship.helm.dodge.total if ship.helm.dodge else other_scale
        if not more_dice:
            total = max(total, other_scale)  # a cap can only lower it
        return ship._replace(helm=ship.helm._replace(dodge=Dodge(total, other_scale)))

    if more_dice:
        totals = range(dodge.total + more_dice, dodge.total + more_dice * SIDES + 1)
        tip = f"The same roll with {more_dice}D more, against weapons of the other scale."
        return editing.measure("Scaled", dodge.other_scale, totals, roll, tip)
    if cap < SIDES:
        tip = f"The same dice, capped at {cap} against weapons of the other scale."
        return editing.measure("Capped", dodge.other_scale, dodges(editing.ship, cap), roll, tip)
    return None
