"""The log's sentences, as the players may read them while the referee hides one side."""

from collections.abc import Container

from game.battle import events as ev
from game.battle.components import Presence
from game.battle.orders import AddShip, EditShip
from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.log_line import LogLine, Name

# What shows on the outside of a ship when an event aboard it is secret.
_OUTWARD_SIGNS: dict[type, str] = {
    ev.ShieldsRolled: " works its shields.",
    ev.ShieldsLost: " loses shield points.",
    ev.RepairRolled: " works on repairs.",
    ev.BackupRolled: " works on its shields.",
    ev.EffectRolled: " is shaken by the hit.",
    ev.GunsDamaged: " has guns harmed.",
    ev.HoldContested: " strains against a tractor beam.",
    ev.RefereeActed: " is changed by the referee.",
}


def seen_line(line: LogLine, seen: ev.Event | None, snapshot: Snapshot, hidden: Container[int]) -> LogLine | None:
    """A line that tells no more than is `seen` of its event, or None if there is nothing to tell."""
    event = line.event
    rolls = tuple(roll for roll in line.rolls if roll.request.ship not in hidden)
    line = line._replace(event=seen, rolls=rolls)
    if isinstance(seen, ev.VolleyFired) and seen is not event:
        parts = (*line.parts[:-1], _volleys_result(seen)) if seen.hits else line.parts
        return line._replace(parts=parts, secret=True)
    if isinstance(seen, ev.HarmScored | ev.GroundScored) and seen is not event:
        return line._replace(parts=_bare_score(seen, snapshot))
    if seen is not None:
        return line
    if line.ship is None or type(event) not in _OUTWARD_SIGNS:
        return None
    ship = snapshot.ships[line.ship]
    if _comes_or_goes(event):
        return line._replace(parts=(f"The referee {'brings in' if ship.present else 'removes'} ", Name(ship.name), "."))
    return line._replace(parts=(Name(ship.name), _OUTWARD_SIGNS[type(event)]), rule="")


def _bare_score(event: ev.HarmScored | ev.GroundScored, snapshot: Snapshot) -> tuple[str, ...]:
    """Who scored what, without the stakes."""
    sides = snapshot.map.sides
    if isinstance(event, ev.HarmScored):
        ship = snapshot.ships[event.ship]
        return f"{event.points} to ", Name(sides[1 - ship.side].name), " for harm to ", Name(ship.name), "."
    ground = Name(event.ground.name or "The ground")
    if event.side is None:
        return ground, " is contested."
    return ground, f" scores {event.ground.points} for ", Name(sides[event.side].name), "."


def _comes_or_goes(event: ev.Event | None) -> bool:
    """Whether an event is a referee's act that brings a ship on or takes it off, which everybody sees."""
    match event:
        case ev.RefereeActed(AddShip()):
            return True
        case ev.RefereeActed(EditShip(_, components)):
            return any(isinstance(component, Presence) for component in components)
    return False


def _volleys_result(volley: ev.VolleyFired) -> str:
    result = words.harm_done(volley.verdict.outcome, volley.plan.shot.aim)
    rolled = f". {words.code(volley.damage.request.code)} rolls {volley.damage.total}" if volley.damage else ""
    return f" with {words.guns_that_hit(volley.hits, volley.plan)}{rolled}: {result}."
