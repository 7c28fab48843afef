"""The two fleets of "Who can hurt whom", and the conditions of their shots."""

from collections.abc import Sequence
from functools import partial

from game.battle.snapshot import Snapshot
from game.content import library, limits
from game.content.ships.namesakes import class_label
from game.content.specs import MapSpec, ShipClass
from game.explain import words
from game.explain.laboratory.matchups import Conditions, Squadron, Squadrons, fleet_of, small_to_large
from game.rules.rule_set import TABLE, RuleSet
from game.rules.targeting import AIMING_KINDS
from game.rules.weapons import Band, Kind
from game.ui.kit import theme
from game.ui.kit.widgets import (
    Button,
    Choice,
    Column,
    Dropdown,
    Flow,
    Icon,
    Label,
    Option,
    Row,
    Scroll,
    Stepper,
    Widget,
)

_WEAPONS = (
    Option(AIMING_KINDS, "Beams and missiles", "The chance to drain shields, ionize or damage."),
    Option(frozenset({Kind.ION}), "Ion cannons", "The chance to ionize."),
    Option(frozenset({Kind.TRACTOR}), "Tractor beams", "The chance to take hold."),
)
_RANGES = {band: f"{band.capitalize()} range" for band in Band} | {Band.POINT_BLANK: "Closest range"}
_ARCS = (
    Option(False, "Bare arc", "No shields are in the way."),
    Option(True, "Shielded", "All its shields face the shot."),
)
_FIRE = (
    Option(True, "Together", "All the ships of a class fire as one group."),
    Option(False, "One ship", "One fires alone."),
)


def _fleets_of(spec: MapSpec) -> tuple[Squadrons, ...]:
    return tuple(fleet_of(ship.ship_class for ship in side.ships) for side in spec.sides)


class FleetChoice:
    """The chosen fleets and conditions. With no `fleets` of its own, it follows the ships on the map."""

    def __init__(self, classes: Sequence[ShipClass], fleets: tuple[Squadrons, ...] | None = None) -> None:
        self._classes = classes
        self._chosen = fleets
        self.kinds = AIMING_KINDS
        self.band = Band.POINT_BLANK
        self.shielded = False
        self.combined = True

    def fleets(self, snapshot: Snapshot) -> tuple[Squadrons, ...]:
        return self._chosen or tuple(fleet_of(ship.ship_class for ship in snapshot.fleet(side)) for side in (0, 1))

    def conditions(self, rules: RuleSet) -> Conditions:
        return Conditions(rules, self.kinds, self.band, self.shielded, self.combined)

    def explanation(self) -> str:
        """What the figures are, as a sentence without its full stop."""
        weapons = next(option.label for option in _WEAPONS if option.value == self.kinds).lower()
        arc = "fully shielded" if self.shielded else "bare"
        return (
            f"The chance that a round's fire from the best battery of {weapons} does anything: both ships at rest and"
            f" steady, at {_RANGES[self.band].lower()}, on a {arc} arc"
        )

    def controls(self, compact: bool) -> Widget:
        kinds, band, shielded, combined = (
            partial(setattr, self, name) for name in ("kinds", "band", "shielded", "combined")
        )
        ranges = Dropdown(_RANGES, self.band, band, tip="The range band of each weapon.")
        if compact:
            return Row(
                Dropdown(_WEAPONS, self.kinds, kinds, tip="Which weapons fire."),
                ranges,
                Dropdown(_ARCS, self.shielded, shielded, tip="Whether shields are in the way."),
                Dropdown(_FIRE, self.combined, combined, tip="Whether the ships of a class fire together."),
                gap=4,
            )
        return Flow(
            Choice(_WEAPONS, self.kinds, kinds),
            ranges,
            Choice(_ARCS, self.shielded, shielded),
            Choice(_FIRE, self.combined, combined),
            gap=14,
        )

    def editor(self, snapshot: Snapshot) -> Widget:
        spread, everything = small_to_large(self._classes), fleet_of(self._classes)
        scenarios = [entry.spec for entry in library.maps(TABLE) if entry.spec]
        sources: list[Option[tuple[Squadrons, ...] | None]] = [
            Option(None, "The ships on the map"),
            Option((spread, spread), "From fighter to flagship"),
            Option((everything, everything), "Every class"),
            *(Option(_fleets_of(spec), spec.name) for spec in scenarios),
        ]
        source = Dropdown(
            sources,
            self._chosen,
            partial(setattr, self, "_chosen"),
            placeholder="Your own choice",
            tip="Take both fleets from a scenario.",
            elide=True,
            key="fleets",
        )
        fleets = self.fleets(snapshot)
        return Column(
            Column(source, padding=(16, 10)),
            Scroll(*(self._fleet(fleets, side) for side in (0, 1)), gap=18, padding=(16, 0, 16, 16), grow=1),
            grow=1,
        )

    def _fleet(self, fleets: tuple[Squadrons, ...], side: int) -> Widget:
        fleet = fleets[side]

        def set_count(ship_class: ShipClass, ships: int) -> None:
            counts = dict(fleet) | {ship_class: ships}
            changed = tuple(Squadron(each, number) for each, number in counts.items() if number)
            self._chosen = tuple(changed if place == side else other for place, other in enumerate(fleets))

        rows = [
            Row(
                Label(class_label(ship_class, self._classes), theme.BODY.tint(theme.TEXT), grow=1, elide=True),
                Stepper(ships, partial(set_count, ship_class), 1, limits.SHIPS, tip="How many of them there are."),
                Button(
                    f"Remove {ship_class.name}",
                    partial(set_count, ship_class, 0),
                    disabled="A fleet needs a ship." if len(fleet) == 1 else None,
                    glyph="close",
                    bare=True,
                    kind="quiet",
                    tip="Take this class out of the fleet.",
                ),
                gap=2,
            )
            for ship_class, ships in fleet
        ]
        others = {each: class_label(each, self._classes) for each in self._classes if each not in dict(fleet)}
        add = Dropdown(others, None, lambda new: set_count(new, 1), placeholder="Add a class…", tip="Add one ship.")
        size = words.count(sum(ships for _, ships in fleet), "ship")
        return Column(Row(Icon.side(side), Label(size, theme.HEADING), gap=8), *rows, add, gap=4)
