"""The guns of a volley, counted by who crews them and how damaged they are."""

from game.battle.attack import GunCrew, guns_by_crew, ready_guns
from game.battle.ship import Ship
from game.rules.geometry import Arc

# The guns that fire, as (who and what they are, how many).
Crews = tuple[tuple[GunCrew, int], ...]

_PLAIN_GUN = GunCrew()


def crews_of(ship: Ship, place: int, arc: Arc) -> Crews:
    """The guns of a battery that are ready to fire into an arc, as far as its ammunition goes."""
    ready = ready_guns(ship, place, arc)
    if not ready:
        return ()
    by_crew = guns_by_crew(ship, place, ready, ship.identity.ship_class.batteries[place].name)
    crews = tuple([(crew, len(guns)) for crew, guns in by_crew.items()])
    ammo = ship.arcs.batteries[place].ammo
    return crews if ammo is None else first_of(crews, ammo)


def first_of(crews: Crews, wanted: int) -> Crews:
    """So many of these guns, in the order that a volley takes them."""
    taken = []
    for crew, guns in crews:
        if wanted > 0:
            taken.append((crew, min(guns, wanted)))
        wanted -= guns
    return tuple(taken)


def with_more_guns(crews: Crews, more: int) -> Crews:
    """These guns, and so many more that are sound and have no character at them."""
    counts = dict(crews)
    counts[_PLAIN_GUN] = counts.get(_PLAIN_GUN, 0) + more
    return tuple(counts.items())


def guns_in(crews: Crews) -> int:
    return sum([guns for _, guns in crews])
