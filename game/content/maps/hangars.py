"""The ships that a map starts in hangars (17.2)."""

from collections.abc import Sequence
from dataclasses import replace

from game.content.maps.ship_names import ShipNames
from game.content.reading.spelling import quoted
from game.content.reading.table_reader import FilePlace
from game.content.specs import ShipSpec
from game.rules.scale import Scale


def why_not_aboard(ship: ShipSpec, carrier: ShipSpec, fleet: Sequence[ShipSpec]) -> str | None:
    """Why a ship cannot start in a carrier's hangar, beside those of `fleet` that do."""
    name = quoted(carrier.name)
    hangar = carrier.ship_class.hangar
    if ship.ship_class.scale is not Scale.STARFIGHTER:
        return f"{quoted(ship.name)} is a capital ship, and a hangar holds only starfighters."
    if not hangar:
        return f"{name} has no hangar: its class, {quoted(carrier.ship_class.name)}, states none."
    if carrier.aboard or carrier.name == ship.name or any(other.aboard == ship.name for other in fleet):
        return "a ship cannot both carry others and be carried."
    if sum(other.aboard == carrier.name and other.name != ship.name for other in fleet) >= hangar:
        return f"the hangar of {name} is full: it holds {hangar:,}."
    return None


def put_aboard(ship: ShipSpec, carrier: ShipSpec) -> ShipSpec:
    """A ship in a carrier's hangar, which gives it its place."""
    place = replace(ship, position=carrier.position, heading=carrier.heading, speed=0)
    return replace(place, aboard=carrier.name, reserve=False, arrives=None, announced=False)


def read_hangars(ships: Sequence[tuple[FilePlace, ShipSpec]], names: ShipNames) -> tuple[ShipSpec, ...]:
    """One side's ships, each `aboard` checked and spelled as its carrier's name is."""
    own = {ship.name for _, ship in ships}
    fleet: list[ShipSpec] = []
    for place, ship in ships:
        carrier = names.ship(place["aboard"], ship.aboard) if ship.aboard else None
        if carrier and carrier.name not in own:
            place["aboard"].mistake(f"{quoted(carrier.name)} is on the other side. Name a carrier of this one.")
        elif carrier and (why_not := why_not_aboard(ship, carrier, fleet)):
            place["aboard"].mistake(f"{why_not} Name another carrier, or give the ship a position.")
        elif carrier:
            fleet.append(put_aboard(ship, carrier))
            continue
        fleet.append(replace(ship, aboard=""))
    return tuple(fleet)
