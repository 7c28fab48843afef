"""Arrivals, carriers, gravity wells and hasty jumps, in words (section 17)."""

from collections.abc import Sequence

from game.battle import events as ev
from game.battle.components import Fate
from game.battle.hangars import Miss
from game.battle.hyperspace import barred_by
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import MapSpec
from game.explain import words
from game.explain.log_line import Name, Sentence
from game.rules.geometry import distance
from game.rules.hyperspace import Haste

EncounterEvent = (
    ev.ShipArrived | ev.FlightLaunched | ev.LandingTried | ev.FlightWentWithCarrier | ev.JumpBarred | ev.HastyJumpRolled
)

MISSES = {
    Miss.UNFIT: "it is held, frozen or breaking up",
    Miss.CLOSED: "the carrier is gone, frozen, flat out or fully evasive",
    Miss.TOO_FAR: "they are too far apart",
    Miss.NO_ROOM: "the carrier can take no more this round",
}
HASTES = {
    Haste.AWAY: "it gets away cleanly",
    Haste.NO_JUMP: "no jump",
    Haste.CUT_OUT: "its hyperdrive cuts out and is damaged",
    Haste.COLLISION: "it strikes something and stays, with a heavy hit",
    Haste.OFF_COURSE: "it gets away, but off course",
}
_WITH_THE_CARRIER = {Fate.DESTROYED: "lost", Fate.CAPTURED: "captured", Fate.JUMPED: "away", Fate.LEFT: "away"}
# More ships than this are counted, not named.
_MOST_NAMED = 3


def flight_name(ships: Sequence[Ship]) -> str:
    """Some starfighters, as in "Black flight (4 ships)", "Ace and Deuce" or "6 × TIE Fighter"."""
    first = ships[0].identity
    if len(ships) > 1 and first.group and all(ship.identity.group == first.group for ship in ships):
        return f"{first.group} ({len(ships)} ships)"
    if len(ships) <= _MOST_NAMED:
        return words.listed(ship.name for ship in ships)
    if all(ship.ship_class == first.ship_class for ship in ships):
        return f"{len(ships)} × {first.ship_class.name}"
    return f"{len(ships)} starfighters"


def whereabouts(ship: Ship, snapshot: Snapshot) -> str:
    """Where a ship that is off the map is, as in "arrives in round 3" or "aboard Relentless"."""
    if ship.arrival.round is not None:
        return f"arrives in round {ship.arrival.round}"
    if ship.berth.carrier is not None and ship.presence.fate in (Fate.ABOARD, Fate.RESERVE):
        return f"aboard {snapshot.ships[ship.berth.carrier].name}"
    return words.FATES[ship.presence.fate]


def jump_state(snapshot: Snapshot, ship: Ship) -> str:
    """How a ship's jump stands, in a few words. It is empty if it has plotted none."""
    plot = ship.hyperdrive.plot
    if plot is None:
        return ""
    if barred_by(snapshot, ship.side, ship.position):
        return f"jump in {plot}, barred" if plot else "jump barred"
    return f"jump in {plot}" if plot else "ready to jump"


def left_out(spec: MapSpec) -> str:
    """A sentence that names the ships which only a referee could bring in. It is empty if there are none."""
    names = [ship.name for ship in spec.reserves]
    return f"Left out, since only a referee can bring in a reserve: {words.listed(names)}." if names else ""


def encounter_sentence(event: EncounterEvent, after: Snapshot) -> Sentence:
    """The log's sentence for an event, from the moment after it."""
    ship = after.ships[event.ship]
    ships = after.ships
    name = Name(ship.name)
    match event:
        case ev.ShipArrived():
            kind = "" if ship.ship_class.name in ship.name else f" ({ship.ship_class.name})"
            return Sentence(ship.id, (name, f"{kind} drops out of hyperspace."), "17.1")
        case ev.FlightLaunched(_, flight):
            return Sentence(ship.id, (name, " launches ", _flight(after, flight), "."), "17.2")
        case ev.LandingTried(_, carrier, None):
            return Sentence(ship.id, (name, " lands aboard ", Name(ships[carrier].name), "."), "17.2")
        case ev.LandingTried(_, carrier, miss):
            assert miss is not None
            return Sentence(
                ship.id, (name, " cannot land on ", Name(ships[carrier].name), f": {MISSES[miss]}."), "17.2"
            )
        case ev.FlightWentWithCarrier(_, flight, fate):
            how = _WITH_THE_CARRIER.get(fate, words.FATES[fate]).capitalize()
            return Sentence(ship.id, (f"{how} with ", name, ", in its hangar: ", _flight(after, flight), "."), "17.2")
        case ev.JumpBarred(_, interdictor):
            apart = words.number(distance(ship.position, ships[interdictor].position))
            well = f", whose gravity well reaches {after.rules.well_radius}."
            parts = (name, f" cannot jump: it is {apart} from ", Name(ships[interdictor].name), well)
            return Sentence(ship.id, parts, "17.3")
        case ev.HastyJumpRolled(_, roll, mishap, outcome):
            rolled = f"{roll.total} against {roll.request.difficulty}"
            mishap_roll = f", and rolls {mishap.total} for a mishap" if mishap else ""
            text = f" risks a hasty jump ({rolled}){mishap_roll}: {HASTES[outcome]}."
            return Sentence(ship.id, (name, text), "17.4", (roll, mishap))


def _flight(snapshot: Snapshot, ship_ids: Sequence[int]) -> Name:
    return Name(flight_name([snapshot.ships[ship_id] for ship_id in ship_ids]))
