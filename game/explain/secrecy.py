"""The log as the players may read it while a referee hides one side."""

from game.battle import events as ev
from game.battle.components import Presence
from game.battle.orders import AddShip, EditShip
from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.line import Line, Name

# What can be seen from outside of the events whose sentences give a ship's figures.
_SEEN: dict[type, str] = {
    ev.ShieldsRolled: " works its shields.",
    ev.ShieldsLost: " loses shield points.",
    ev.RepairRolled: " works on repairs.",
    ev.BackupRolled: " works on its shields.",
    ev.EffectRolled: " is shaken by the hit.",
    ev.GunsDamaged: " has guns harmed.",
    ev.RefereeActed: " is changed by the referee.",
}


def veiled(line: Line, snapshot: Snapshot, hidden_side: int | None) -> Line:
    """Without that side's dice, defences and inner damage. `snapshot` is the battle after the line's order."""
    if hidden_side is None:
        return line
    ships, event = snapshot.ships, line.event
    line = line._replace(rolls=tuple(roll for roll in line.rolls if ships[roll.request.ship].side != hidden_side))
    if isinstance(event, ev.VolleyFired):
        parts = line.parts if event.damage is None else (*line.parts[:-1], _result(event, line.side == hidden_side))
        return line._replace(parts=parts, secret=True)
    if line.side == hidden_side and line.ship is not None and type(event) in _SEEN and not _in_plain_sight(event):
        return line._replace(parts=(Name(ships[line.ship].name), _SEEN[type(event)]), rule="")
    return line


def _in_plain_sight(event: ev.Event) -> bool:
    """A referee's act that brings a ship on or takes it off."""
    match event:
        case ev.RefereeActed(AddShip()):
            return True
        case ev.RefereeActed(EditShip(_, components)):
            return any(isinstance(component, Presence) for component in components)
    return False


def _result(volley: ev.VolleyFired, hidden_fires: bool) -> str:
    result = words.harm_done(volley.verdict.outcome, volley.plan.shot.aim)
    damage = None if hidden_fires else volley.damage
    rolled = f". {words.code(damage.request.code)} rolls {damage.total}" if damage else ""
    return f" with {words.guns_that_hit(volley.hits, volley.plan)}{rolled}: {result}."
