"""What a finished battle says of each ship: what became of it, and whose doing that was."""

from collections import Counter
from dataclasses import replace

from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.events import VolleyFired
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.survivors import ammo_left, carried_over
from game.content.specs import ShipSpec
from game.rules.damage import Outcome


def final_fate(end: Snapshot, ship: Ship) -> Fate:
    """A ship's fate once the field is cleared: one breaking up is lost, and so is one left crippled in a defeat.

    The victor takes that one, unless it is a hulk, which its crew scuttles.
    """
    if ship.damage.countdown is not None:
        return Fate.DESTROYED
    result = end.turn.result
    beaten = result is not None and result.winner == 1 - ship.side
    if ship.present and ship.crippled and beaten and end.enemies(ship.side):
        return Fate.DESTROYED if ship.hulk else Fate.CAPTURED
    return ship.presence.fate


def scarred(spec: ShipSpec, ship: Ship) -> ShipSpec:
    """A ship with the damage and the ammunition that a battle left it. Shields come back, and ionization wears off."""
    damage = ship.damage._replace(countdown=None)
    return replace(carried_over(ship), name=spec.name, shields=spec.shields, damage=damage, ammo=ammo_left(ship))


class Deeds:
    """Who fought in a battle, and who last harmed whom. Ships are known by their ids."""

    def __init__(self, battle: Battle) -> None:
        self.fought: set[int] = set()  # they fired, or were fired on
        self._last_harmed_by: dict[int, int] = {}
        for entry in battle.history:
            for event in entry.events:
                if isinstance(event, VolleyFired):
                    self._note(event)

    def _note(self, volley: VolleyFired) -> None:
        firers = [attack.ship for attack in volley.plan.attacks for _ in attack.lots]
        self.fought.update(firers, [volley.plan.shot.target])
        if volley.verdict.outcome not in (Outcome.NONE, Outcome.SHIELDS):
            hits: Counter[int] = Counter()
            for ship, roll in zip(firers, volley.hit_rolls, strict=True):
                hits[ship] += roll.total
            self._last_harmed_by[volley.plan.shot.target] = hits.most_common(1)[0][0]

    def victims(self, ship: int) -> list[int]:
        """The ships that this one gets the credit for: it made the most hits in the last volley that harmed each."""
        return [target for target, attacker in self._last_harmed_by.items() if attacker == ship]
