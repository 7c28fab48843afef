"""What the laboratory's controls share: the experiment, which ship is being changed, and what may be changed."""

from game.battle.components import Position, Velocity
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.maps.steps import Control
from game.explain.laboratory.experiment import ExerciseGoal, Experiment
from game.rules import movement
from game.rules.geometry import Point
from game.rules.plan import Shot
from game.rules.rule_set import RuleSet
from game.tactics.best_shots import group_mates
from game.ui.views.ship_editor import Change, Editing, changed_components

LOCKED = "This exercise keeps that as it is."


class Bench:
    """An experiment, with the ship that is selected in it and any lesson's goal that limits the changes."""

    def __init__(self, experiment: Experiment, goal: ExerciseGoal | None) -> None:
        self.experiment = experiment
        self.goal = goal
        self.selected = experiment.shot.attackers[0]
        self.together = True  # a change to one ship is made to its whole group
        self._mid_step = False
        self._slid_to: Snapshot | None = None  # where a slider of the rules that is still held has left the battle

    @property
    def rules(self) -> RuleSet:
        return self.experiment.snapshot.rules

    @property
    def ship(self) -> Ship:
        """The ship that the controls show."""
        ships = self.experiment.snapshot.ships
        exists = self.selected < len(ships) and ships[self.selected].present
        return ships[self.selected] if exists else self.experiment.attacker

    @property
    def ships(self) -> list[Ship]:
        """The ships that the controls change, with the one on show first."""
        mates = group_mates(self.experiment.snapshot, self.ship) if self.together else []
        return [self.ship, *(mate for mate in mates if mate.id != self.ship.id)]

    def allows(self, control: Control) -> bool:
        return self.goal is None or control in self.goal.controls

    @property
    def allows_steering(self) -> bool:
        return self.allows(Control.HEADING) or self.allows(Control.SPEED)

    def select(self, ship_id: int) -> None:
        self.selected = ship_id
        if self.goal is None:
            self.experiment.involve(ship_id)

    @property
    def editing(self) -> Editing:
        """What the ship editor needs, to change each of `ships`. An exercise must fit the presenter view."""
        return Editing(self.ship, self.apply, self.finish, compact=self.goal is not None)

    def apply(self, change: Change, alone: bool = False) -> None:
        """Change each of `ships`, or the one on show `alone`. All changes up to `finish` are one step of undo."""
        if not self._mid_step:
            self.experiment.mark()
            self._mid_step = True
        for ship in [self.ship] if alone else self.ships:
            if changed := changed_components(ship, change(ship)):
                self.experiment.edit(ship.id, *changed)

    def set_rules(self, rules: RuleSet, sliding: bool = False) -> None:
        """Change the rules. All the changes of a slider, up to `finish`, are one step of undo."""
        experiment = self.experiment
        if sliding and experiment.snapshot is self._slid_to:
            # Each starts afresh, since shields would lose points to rounding on the way through small values.
            experiment.undo()
        if rules != self.rules:
            experiment.mark()
            experiment.set_rules(rules)
            self._slid_to = experiment.snapshot if sliding else None

    def finish(self) -> None:
        self._mid_step = False
        self._slid_to = None

    def shifted(self, ship: Ship, by: Point) -> Ship:
        """The ship moved by so much, as far as the map's edges allow."""
        point = ship.position.x + by[0], ship.position.y + by[1]
        return ship._replace(position=Position(*self.experiment.snapshot.map.nearest_point(point)))

    def steer(self, velocity: Velocity) -> None:
        """Give each of `ships` this heading and speed, as far as an exercise lets them change."""

        def steered(ship: Ship) -> Ship:
            heading = velocity.heading % 360 if self.allows(Control.HEADING) else ship.velocity.heading
            speed = max(0, velocity.speed) if self.allows(Control.SPEED) else ship.velocity.speed
            return ship._replace(velocity=Velocity(heading, speed))

        self.apply(steered)

    def permitted(self, shot: Shot) -> Shot:
        """The shot, with whatever a goal keeps fixed put back as it was."""
        old = self.experiment.shot
        if self.goal and shot.target != old.target:
            return old
        if shot.battery != old.battery and not self.allows(Control.BATTERY):
            return old
        if not self.allows(Control.GUNS):
            shot = shot._replace(attackers=old.attackers, guns=old.guns if shot.battery == old.battery else None)
        if not self.allows(Control.AIM):
            shot = shot._replace(aim=old.aim, aim_battery=old.aim_battery, aim_guns=old.aim_guns)
        return shot if self.allows(Control.VITAL) else shot._replace(vital=old.vital)


def fastest(ship: Ship) -> int:
    return movement.speed_limit(ship.top_speed, ship.helm.stance)
