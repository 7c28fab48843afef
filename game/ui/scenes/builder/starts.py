"""How a map's ships start: on the map, late, in reserve or in a hangar."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from game.content.maps.hangars import put_aboard, why_not_aboard
from game.content.maps.ship_changes import with_side
from game.content.specs import MapSpec, ShipSpec
from game.explain.words import capitalised
from game.ui.scenes.builder import edits
from game.ui.scenes.builder.berths import Berths


def start_in_words(ship: ShipSpec) -> str:
    """How a ship starts, in a word or three. It is empty for one that starts on the map."""
    if ship.aboard:
        return f"aboard {ship.aboard}"
    if ship.arrives:
        return f"{'due' if ship.announced else 'surprise'} in round {ship.arrives}"
    return "reserve" if ship.reserve else ""


def placed(ship: ShipSpec) -> ShipSpec:
    """A ship as if it started on the map, unless it is in a hangar."""
    return replace(ship, reserve=False, arrives=None, announced=False) if ship.reserve or ship.arrives else ship


def flight_of(ships: Iterable[ShipSpec], carriers: Collection[str]) -> list[ShipSpec]:
    return [ship for ship in ships if ship.aboard in carriers]


def why_not_all_aboard(ships: Sequence[ShipSpec], carrier: ShipSpec, fleet: Sequence[ShipSpec]) -> str | None:
    """Why these ships cannot all be in a carrier's hangar, with the others of its fleet that are."""
    names = {ship.name for ship in ships}
    loaded = [ship for ship in fleet if ship.name not in names]
    for ship in ships:
        if why_not := why_not_aboard(ship, carrier, loaded):
            return capitalised(why_not)
        loaded.append(put_aboard(ship, carrier))
    return None


def with_start(
    spec: MapSpec, names: Collection[str], reserve: bool = False, arrives: int | None = None, aboard: str = ""
) -> MapSpec:
    """The map with these ships starting another way. One that leaves a hangar is given a place in the lines."""
    fleets = []
    for side, fleet in enumerate(spec.sides):
        berths = Berths(spec, side)
        ships = []
        for ship in fleet.ships:
            if ship.name in names:
                ship = _ashore(ship, berths) if ship.aboard and not aboard else ship
                announced = ship.announced and arrives is not None
                ship = replace(ship, reserve=reserve, arrives=arrives, announced=announced, aboard=aboard)
            ships.append(ship)
        fleets.append(ships)
    return edits.with_fleets(spec, fleets)


def with_announcement(spec: MapSpec, names: Collection[str], announced: bool) -> MapSpec:
    def changed(ship: ShipSpec) -> ShipSpec:
        return replace(ship, announced=announced) if ship.name in names and ship.arrives else ship

    return edits.with_fleets(spec, [map(changed, side.ships) for side in spec.sides])


def _ashore(ship: ShipSpec, berths: Berths) -> ShipSpec:
    return replace(ship, aboard="", position=berths.take(ship), speed=ship.ship_class.space // 2)


def with_hangars_sound(spec: MapSpec) -> MapSpec:
    """The map with each carried ship at its carrier's place, or in the lines if it has lost its carrier or its room."""
    for side, fleet in enumerate(spec.sides):
        if not any(ship.aboard for ship in fleet.ships):
            continue
        by_name = {ship.name: ship for ship in fleet.ships}
        berths = Berths(spec, side)
        ships: list[ShipSpec] = []
        for ship in fleet.ships:
            carrier = by_name.get(ship.aboard)
            if carrier and not why_not_aboard(ship, carrier, ships):
                ship = put_aboard(ship, carrier)
            elif ship.aboard:
                ship = _ashore(ship, berths)
            ships.append(ship)
        spec = with_side(spec, side, fleet._replace(ships=tuple(ships)))
    return spec
