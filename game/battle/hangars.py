"""Which launches and landings may be ordered, and which landings succeed (17.2)."""

from enum import StrEnum

from game.battle.components import Fate
from game.battle.course import Course
from game.battle.orders import Refused
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import distance
from game.rules.movement import FIRING, Stance

# A flight comes out round a point this far ahead of its carrier, with this gap between ships.
LAUNCH_AHEAD = 5
LAUNCH_GAP = 2

_RULE = "17.2"


class Miss(StrEnum):
    """Why a landing that was ordered did not happen."""

    UNFIT = "unfit"  # the starfighter is held, frozen or breaking up
    CLOSED = "closed"  # the carrier is gone, frozen, flat out or fully evasive
    TOO_FAR = "too-far"
    NO_ROOM = "no-room"


def hangar_room(snapshot: Snapshot, carrier: Ship) -> int:
    """How many more starfighters a ship's hangar can take."""
    return carrier.ship_class.hangar - sum(ship.berth.carrier == carrier.id for ship in snapshot.ships)


def check_hangar_open(carrier: Ship, stance: Stance) -> None:
    """Raises `Refused` unless a carrier could launch or recover in this stance."""
    if carrier.frozen:
        raise Refused(f"{carrier.name} is frozen and cannot launch.", _RULE)
    if stance not in FIRING:
        raise Refused(f"{carrier.name} must be steady or evasive to launch.", _RULE)


def check_launch(snapshot: Snapshot, course: Course) -> None:
    carrier = snapshot.ships[course.ship]
    rate = snapshot.rules.launch_rate
    aboard = {ship.id for ship in snapshot.aboard(carrier.id)}
    if not aboard.issuperset(course.launch) or len(set(course.launch)) < len(course.launch):
        raise Refused(f"{carrier.name} can launch only the ships in its hangar, each once.", _RULE)
    if len(course.launch) > rate:
        raise Refused(f"{carrier.name} can launch {rate} in a round, not {len(course.launch)}.", _RULE)
    check_hangar_open(carrier, course.stance)


def check_fits(snapshot: Snapshot, ship: Ship, carrier: Ship) -> None:
    """Raises `Refused` unless a carrier's hangar could hold this ship."""
    if ship.capital:
        raise Refused(f"{ship.name} is a capital ship, and a hangar holds only starfighters.", _RULE)
    if carrier.side != ship.side or carrier.id == ship.id or not carrier.ship_class.hangar:
        raise Refused(f"{ship.name} can go aboard only a carrier of its own side.", _RULE)
    if carrier.berth.carrier is not None or any(other.berth.carrier == ship.id for other in snapshot.ships):
        raise Refused("A ship cannot both carry others and be carried.", _RULE)
    if hangar_room(snapshot, carrier) <= 0:
        raise Refused(f"The hangar of {carrier.name} is full: it holds {carrier.ship_class.hangar}.", _RULE)


def check_landing(snapshot: Snapshot, ship: Ship, carrier_id: int) -> None:
    """Raises `Refused` unless a landing may be ordered. How near the two are is tested only at the round's end."""
    if not 0 <= carrier_id < len(snapshot.ships) or snapshot.ships[carrier_id].presence.fate is not Fate.PRESENT:
        raise Refused(f"{ship.name} can land only on a carrier that is on the map.", _RULE)
    check_fits(snapshot, ship, snapshot.ships[carrier_id])
    if _is_unfit(ship):
        raise Refused(f"{ship.name} cannot land while it is held, frozen or breaking up.", _RULE)


def _is_unfit(ship: Ship) -> bool:
    return ship.held or ship.frozen or bool(ship.damage.countdown)


def why_it_misses(snapshot: Snapshot, ship: Ship, carrier: Ship) -> Miss | None:
    """Why a ship would not be recovered, if the round ended now."""
    if _is_unfit(ship):
        return Miss.UNFIT
    if not carrier.present or carrier.frozen or carrier.helm.stance not in FIRING:
        return Miss.CLOSED
    if distance(ship.position, carrier.position) > snapshot.rules.recovery_range:
        return Miss.TOO_FAR
    return Miss.NO_ROOM if hangar_room(snapshot, carrier) <= 0 else None


def flights_aboard(snapshot: Snapshot, carrier: int) -> list[list[Ship]]:
    """The ships in a hangar by group, or by class where they have none, as many at a time as can be launched."""
    alike: dict[object, list[Ship]] = {}
    for ship in snapshot.aboard(carrier):
        alike.setdefault(ship.identity.group or ship.ship_class, []).append(ship)
    rate = snapshot.rules.launch_rate
    return [ships[first : first + rate] for ships in alike.values() for first in range(0, len(ships), rate)]
