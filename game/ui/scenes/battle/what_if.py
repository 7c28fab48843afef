"""What if: a player's guesses at the enemy's courses, which change the preview and never an order."""

import math
from collections.abc import Sequence
from dataclasses import replace

from game.battle.course import Course
from game.battle.ship import Ship
from game.battle.sighting import sight, speed_case
from game.battle.snapshot import Snapshot
from game.battle.steering import held_course, in_formation
from game.play.hidden_ships import is_hidden
from game.rules.geometry import Point
from game.rules.movement import Stance
from game.rules.shields import Split
from game.tactics.best_shots import group_mates, nearest
from game.ui.kit.actions import Action
from game.ui.scenes.battle.steering import Steering, arrow_actions, ghost_of, next_split, next_stance, steered
from game.ui.views.cycling import next_after
from game.ui.views.mapview import Emphasis, HeldCourse, LineOfFire, Overlay, Plate


class WhatIf:
    """The guesses of one turn, and the enemy whose ghost is in hand."""

    def __init__(self, snapshot: Snapshot, side: int, steering: Steering) -> None:
        self.snapshot = snapshot
        self.enemy: Ship | None = None
        self.unmoved = [enemy for enemy in snapshot.enemies(side) if not enemy.helm.moved]
        self._steering = steering
        self._held = {enemy.id: held_course(snapshot, enemy) for enemy in self.unmoved}
        self._guesses: dict[int, Course] = {}

    @property
    def guesses(self) -> tuple[Course, ...]:
        return tuple(self._guesses.values())

    @property
    def why_not(self) -> str | None:
        if not self.unmoved:
            return "Every enemy has moved."
        return "The referee has hidden how the enemy can fly." if is_hidden(self.unmoved[0]) else None

    def can_guess(self, ship: Ship | None) -> bool:
        return not self.why_not and ship in self.unmoved

    @property
    def flight(self) -> Course:
        """The course that is supposed for the enemy in hand."""
        assert self.enemy
        return self._guesses.get(self.enemy.id) or self._held[self.enemy.id]

    def put_down(self) -> None:
        self.enemy = None

    def take_up_next(self, ours: Ship) -> None:
        """Go on to the next of the enemy's groups, by the ship of each that is nearest."""
        groups: dict[object, Ship] = {}
        for enemy in nearest(ours, self.unmoved, len(self.unmoved)):
            groups.setdefault(enemy.identity.group or enemy.id, enemy)
        in_hand = self.enemy and (self.enemy.identity.group or self.enemy.id)
        self.enemy = groups[next_after(list(groups), in_hand)]

    def ghost_at(self, after: Snapshot, point: Point) -> Ship | None:
        """The enemy whose move is supposed to end at a point."""
        enemy = min(self.unmoved, key=lambda enemy: math.dist(after.ships[enemy.id].position, point), default=None)
        if enemy and self.can_guess(enemy) and self._steering.is_on(after.ships[enemy.id], point):
            return enemy
        return None

    def fly(self, flight: Course) -> None:
        """Guess a course for the enemy in hand. Its group keeps formation with it."""
        assert self.enemy
        mates = [ship for ship in group_mates(self.snapshot, self.enemy) if not ship.helm.moved]
        for course in in_formation(self.snapshot, mates, flight):
            earlier = self._guesses.get(course.ship)
            self._guesses[course.ship] = course._replace(split=earlier.split if earlier else None)

    def steer(self, turn: int | None = None, speed: int | None = None, stance: Stance | None = None) -> None:
        self.fly(steered(self.snapshot, self.flight, turn, speed, stance))

    def turn_shields(self, split: Split | None) -> None:
        self._guesses[self.flight.ship] = self.flight._replace(split=split)

    def suppose(self, courses: Sequence[Course]) -> None:
        """Put these guesses in the place of all others."""
        self._guesses = {course.ship: course for course in courses}
        if self.enemy is None or self.enemy.id not in self._guesses:
            self.enemy = self.snapshot.ships[courses[0].ship]

    def forget(self) -> None:
        """Have the group in hand hold its course again or, with none in hand, every enemy."""
        for ship in group_mates(self.snapshot, self.enemy) if self.enemy else self.unmoved:
            self._guesses.pop(ship.id, None)

    def actions(self) -> list[Action]:
        """What the steering keys do while an enemy is in hand."""
        enemy, flight = self.enemy, self.flight
        assert enemy
        fixed = None if enemy.shields.split.total and not enemy.frozen else "It has no shields to turn."
        return [
            Action("confirm", "Back to my ships", "Your guesses stay on the map, and give no order.", self.put_down),
            Action("hold_course", "Hold course", f"Suppose that {enemy.name} holds its course.", self.forget),
            Action(
                "next_stance",
                "Next stance",
                "Guess at another stance.",
                lambda: self.steer(stance=next_stance(enemy, flight.stance)),
            ),
            Action(
                "next_shields",
                "Turn shields",
                "Guess that it puts all its shields on the next arc.",
                lambda: self.turn_shields(next_split(enemy, flight.split)),
                fixed,
            ),
            *arrow_actions(flight, self.steer),
        ]

    def overlays(self, after: Snapshot, ours: Ship) -> list[Overlay]:
        """Where each enemy is supposed to end, and how the one in hand would lie to a ship of ours."""
        overlays: list[Overlay] = []
        labelled: set[object] = set()
        for enemy in sorted(self.unmoved, key=lambda enemy: enemy is not self.enemy):
            if enemy is not self.enemy and enemy.id not in self._guesses:
                overlays.append(HeldCourse(enemy, self._held[enemy.id].turn, after.ships[enemy.id]))
                continue
            flight = self._guesses.get(enemy.id) or self.flight
            split = (flight.split or enemy.shields.split) if enemy.capital or enemy is self.enemy else None
            ghost = ghost_of(self.snapshot, after, flight, split)
            group = enemy.identity.group or enemy.id
            if enemy is not self.enemy and group not in labelled and not ghost.label:
                ghost = replace(ghost, label="your guess")
            labelled.add(group)
            overlays.append(ghost)
        if self.enemy:
            here = after.ships[ours.id]
            there = after.ships[self.enemy.id]
            blocked = sight(here, there, after.map.terrain, None).blocked
            overlays += [
                self._steering.reach(self.flight),
                Plate(self.enemy, Emphasis.TARGET, "what if"),
                LineOfFire(here, there, speed_case(here, there), blocked=blocked),
                LineOfFire(there, here, blocked=blocked),
            ]
        return overlays
