"""What each ship of a battle matters to its result, in the points of a running score."""

import math

from game.battle.components import Fate
from game.battle.objectives import live_objective
from game.battle.score import can_take_prizes, may_strike, score, stakes
from game.battle.ship import Ship
from game.battle.snapshot import BOTH_SIDES, Phase, Snapshot
from game.battle.value import share_lost
from game.battle.victory import needs_its_objective
from game.content.specs import Goal, Objective
from game.rules.damage import Level
from game.rules.scoring import FLEET_STAKE
from game.rules.ship_damage import Damage
from game.tactics.boarding import boarding_chance
from game.tactics.charges import Charges, charges_of
from game.tactics.targets import Target, target_in
from game.tactics.worth import HORIZON, Plight, loss

# An objective counts for as much as this many whole fleets.
_OBJECTIVE = 4
# Where a side cannot win without it, it counts this many times more.
_THE_ONLY_WAY = 2
# The chance that a ship would be taken if it were crippled: with an enemy near, before the moves, and otherwise.
_STRIKES_NOW = 0.97
_STRIKES_AFTER_MOVING = 0.85
_STRIKES_LATER = 0.72
# An enemy that could not come near within so many rounds is half as likely to take it.
_ROUNDS_TO_CLOSE = 3


class Stakes:
    """What each ship is worth at one moment, and what harm to it would be.

    Worked out once for a snapshot. A `plain` judge cares for neither prizes nor objectives.
    """

    def __init__(self, snapshot: Snapshot, plain: bool = False) -> None:
        self.snapshot = snapshot
        self.plain = plain
        self.points = stakes(snapshot)  # by ship id
        self.objectives = [None if plain else live_objective(snapshot, side) for side in BOTH_SIDES]
        self.rounds_left = max(0, snapshot.map.rounds - snapshot.turn.round)
        self._targets: dict[int, Target] = {}
        self._captors: dict[int, list[Ship]] = {}

    def naming(self, side: int, ship: Ship) -> Objective | None:
        """A side's objective, if it names this ship."""
        objective = self.objectives[side]
        return objective if objective and ship.identity.name in objective.ships else None

    def objective_on(self, ship: Ship) -> Objective | None:
        """The objective that names a ship: the enemy's, or else its own side's."""
        return self.naming(1 - ship.side, ship) or self.naming(ship.side, ship)

    def target(self, ship: Ship) -> Target:
        """What each result of a shot at this ship is worth."""
        if ship.id not in self._targets:
            self._targets[ship.id] = target_in(self._plight(ship))
        return self._targets[ship.id]

    def _plight(self, ship: Ship) -> Plight:
        objective = self.objective_on(ship)
        objective_worth = 0.0
        if objective:
            # To lose any one of the ships that must escape is to lose them all.
            sharing = 1 if objective.goal is Goal.ESCAPE else len(objective.ships)
            fleets = _OBJECTIVE * (_THE_ONLY_WAY if needs_its_objective(self.snapshot, 1 - ship.side) else 1)
            objective_worth = round(fleets * FLEET_STAKE / sharing / self.points[ship.id], 1)
        return Plight(
            ship_class=ship.identity.ship_class,
            rules=ship.rules,
            damage=ship.damage,
            guns_out=tuple([guns.out for guns in ship.arcs.batteries]),
            ionized=ship.ionized,
            frozen=ship.ionization.frozen,
            held=ship.held,
            toll=ship.toll.percent,
            horizon=min(HORIZON, self.rounds_left),
            strike_chance=self._strike_chance(ship),
            boarding_chance=self._boarding_chance(ship),
            objective=objective,
            objective_worth=objective_worth,
            charges=Charges() if self.plain else charges_of(self.snapshot, ship, self.points),
        )

    def _boarding_chance(self, ship: Ship) -> float:
        objective = self.naming(1 - ship.side, ship)
        if self.plain or (objective and objective.goal is Goal.DISABLE):
            return 0.0
        return boarding_chance(self.snapshot, ship)

    def _strike_chance(self, ship: Ship) -> float:
        snapshot = self.snapshot
        if self.plain or not may_strike(snapshot, ship):
            return 0.0
        if ship.side not in self._captors:
            self._captors[ship.side] = [enemy for enemy in snapshot.enemies(ship.side) if can_take_prizes(enemy)]
        captors = self._captors[ship.side]
        if not captors:
            return 0.0
        if snapshot.turn.phase is not Phase.FIRE:
            return _STRIKES_AFTER_MOVING
        gap = min(math.dist(captor.position, ship.position) for captor in captors) - snapshot.rules.strike_range
        if gap <= 0:
            return _STRIKES_NOW
        closing = min(_ROUNDS_TO_CLOSE, self.rounds_left) * max(captor.top_speed for captor in captors)
        if gap < closing:
            return _STRIKES_LATER
        return _STRIKES_LATER / 2 if self.rounds_left else 0.0

    def lead(self, side: int) -> float:
        """By how many points a side can expect to be ahead once the harm that has been done takes its course."""
        snapshot = self.snapshot
        lead = 0.0
        if snapshot.rules.running_score:
            lead = score(snapshot, side) - score(snapshot, 1 - side)
        for ship in snapshot.ships:
            if ship.presence.fate is not Fate.RESERVE:
                unscored = self._lost(ship) * self.points[ship.id]
                if ship.side == side:
                    lead -= unscored
                else:
                    lead += unscored
        return lead

    def _lost(self, ship: Ship) -> float:
        """The share of a ship's stake that its side has lost, beyond what is in the score."""
        scored = ship.toll.percent / 100
        if ship.present or ship.awaited:
            return self.target(ship).loss - scored
        gone = Damage(Level.DESTROYED)
        guns = loss(self._plight(ship)._replace(damage=gone, objective=None, charges=Charges())) - 1
        return guns if self.snapshot.rules.running_score else guns + share_lost(ship)
