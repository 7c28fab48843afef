"""The controls for how the selected ships start, and for a carrier's hangar."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from game.content.specs import ShipClass, ShipSpec
from game.rules.scale import Scale
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Column, Dropdown, Label, Option, Row, Stepper, Toggle, Widget
from game.ui.scenes.builder import edits, starts
from game.ui.scenes.builder.draft import MapDraft
from game.ui.shell.app import App
from game.ui.views.catalogue import Catalogue
from game.ui.views.form import labelled

_WIDTH = 190
_USUAL_ARRIVAL = 3

# The ways to start. A hangar's is its carrier's name after this prefix.
_ON_MAP = "map"
_LATE = "late"
_RESERVE = "reserve"
_ABOARD = "aboard:"


def _way_of(ship: ShipSpec) -> str:
    if ship.aboard:
        return _ABOARD + ship.aboard
    if ship.arrives:
        return _LATE
    return _RESERVE if ship.reserve else _ON_MAP


def start_controls(app: App, draft: MapDraft) -> Widget:
    ships = draft.ships
    names = set(draft.selected)
    shown = ships[-1]
    rounds = draft.spec.rounds

    def choose(way: str | None) -> None:
        arrives = None
        if way == _LATE:
            arrives = shown.arrives or min(_USUAL_ARRIVAL, rounds)
        aboard = way.removeprefix(_ABOARD) if way and way.startswith(_ABOARD) else ""
        draft.change(starts.with_start(draft.spec, names, way == _RESERVE, arrives, aboard))

    one_round = "The map has only one round." if rounds == 1 else None
    ways: list[Option[str | None]] = [
        Option(_ON_MAP, "On the map", "It is there from the first round."),
        Option(_LATE, "Arrives later", "It drops out of hyperspace here, as a later round begins.", one_round),
        Option(_RESERVE, "In reserve", "It stays off the map until the referee brings it in."),
        *_hangars(draft),
    ]
    way = _way_of(shown) if len(set(map(_way_of, ships))) == 1 else None
    choice = Dropdown(ways, way, choose, placeholder="Several ways", tip="How it comes on.", width=_WIDTH, elide=True)
    return Column(
        labelled("Starts", choice),
        *(_arrival(draft, shown) if way == _LATE else ()),
        _hangar(app, draft, shown) if len(ships) == 1 and shown.ship_class.hangar and not shown.aboard else None,
        gap=4,
    )


def _hangars(draft: MapDraft) -> list[Option[str | None]]:
    """A choice for each carrier of the selected ships' side. Capital ships are offered none."""
    ships = draft.ships
    sides = {draft.side_of(ship.name) for ship in ships}
    if len(sides) > 1 or any(ship.ship_class.scale is Scale.CAPITAL for ship in ships):
        return []
    fleet = draft.spec.sides[sides.pop()].ships
    return [
        Option(
            _ABOARD + carrier.name,
            f"Aboard {carrier.name}",
            "It waits in that hangar until it is launched, and is lost with it.",
            starts.why_not_all_aboard(ships, carrier, fleet),
        )
        for carrier in fleet
        if carrier.ship_class.hangar
    ]


def _arrival(draft: MapDraft, shown: ShipSpec) -> list[Widget | None]:
    names = set(draft.selected)

    def put_round(arrives: int) -> None:
        draft.change(starts.with_start(draft.spec, names, arrives=arrives))

    def keep_secret(secret: bool) -> None:
        draft.change(starts.with_announcement(draft.spec, names, not secret))

    arrives = shown.arrives or _USUAL_ARRIVAL
    last = max(arrives, draft.spec.rounds)
    stepper = Stepper(arrives, put_round, 2, last, tip="It takes a full part in this round.", width=_WIDTH)
    tip = "Nothing of it is shown until it comes. Otherwise both sides see where and when from the start."
    given_away = shown.surprise and names & draft.spec.named_by_objectives
    return [
        labelled("In round", stepper),
        Toggle("A surprise", shown.surprise, keep_secret, tip=tip),
        Label("An objective names it, so both sides will know of it.", theme.NOTE, wrap=True) if given_away else None,
    ]


def _hangar(app: App, draft: MapDraft, carrier: ShipSpec) -> Widget:
    side = draft.side_of(carrier.name)
    flight = [ship.name for ship in starts.flight_of(draft.spec.sides[side].ships, [carrier.name])]
    room = min(carrier.ship_class.hangar - len(flight), edits.room_for_ships(draft.spec))

    def load(wanted: Mapping[ShipClass, int], grouped: bool) -> None:
        ships = edits.new_ships(wanted, draft.spec.rules, grouped)
        draft.change(edits.deployed(draft.spec, side, [replace(ship, aboard=carrier.name) for ship in ships]))

    def open_catalogue() -> None:
        title = f"Put starfighters aboard {carrier.name}"
        prices = partial(edits.fleet_prices_with, draft.spec, side)
        app.open(Catalogue(app, title, side, load, prices, room=room, starfighters_only=True))

    full = None if room else "There is room for no more."
    count = Button(
        f"{len(flight)} of {carrier.ship_class.hangar}",
        partial(draft.select, *flight),
        disabled=None if flight else "The hangar is empty.",
        tip="Select the ships in its hangar.",
        kind="quiet",
    )
    add = Button("Load", open_catalogue, glyph="plus", disabled=full, tip="Put starfighters in its hangar.", grow=1)
    return labelled("Hangar", Row(count, add, gap=4, width=_WIDTH))
