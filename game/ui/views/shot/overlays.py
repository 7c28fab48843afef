"""A shot, drawn on the map."""

from game.battle.attack import range_against
from game.battle.orders import Refused
from game.battle.planning import battery_place
from game.battle.snapshot import Snapshot
from game.rules.geometry import ARCS
from game.rules.plan import Shot
from game.ui.views.mapview.overlays import Emphasis, FiringArc, LineOfFire, Overlay, Plate
from game.ui.views.shot.choosing import planned, why_too_long


def shot_overlays(snapshot: Snapshot, shot: Shot) -> list[Overlay]:
    ships = [snapshot.ships[attacker] for attacker in shot.attackers]
    lead = ships[0]
    target = snapshot.ships[shot.target]
    plan = planned(snapshot, shot)
    battery = lead.ship_class.batteries[battery_place(lead, shot.battery)]
    arc = lead.arc_toward(target.position)
    # With no guns toward the target, show where there are some.
    arcs = (arc,) if battery.bearing[arc] else tuple(other for other in ARCS if battery.bearing[other])
    reach = range_against(battery, target.ship_class, lead.rules)
    overlays: list[Overlay] = [FiringArc(lead, arcs, reach), Plate(target, Emphasis.TARGET, "target")]
    overlays += [Plate(ship, Emphasis.ACTING, "firing") for ship in ships]
    if isinstance(plan, Refused):
        return [*overlays, LineOfFire(lead, target, label="no shot", blocked=True)]
    if why_too_long(snapshot, shot):
        return [*overlays, LineOfFire(lead, target, label="long shot", blocked=True)]
    lines = [LineOfFire(lead, target, plan.attacks[0].relative_speed), *(LineOfFire(s, target) for s in ships[1:])]
    return overlays + lines
