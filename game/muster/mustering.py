"""A muster from its terms to its battle: who does what next, and what each side may know meanwhile."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.content.specs import MapSpec
from game.muster.buying import buy_fleet
from game.muster.deploying import battle_map, deployed
from game.muster.estimate import is_stand_off
from game.muster.fleets import Fleet, why_too_many
from game.muster.lots import lots_in
from game.muster.missions import Battlefield
from game.muster.weakness import weaknesses
from game.rules.scale import Scale

_SECOND_THOUGHTS = 8  # the fleets that the computer tries, when its first would make no fight of it
_STAND_OFF = "The capital ships will hardly scratch each other once they scatter. Larger groups would do more."


class MusterStep(NamedTuple):
    side: int
    deploys: bool  # or else buys


class Mustering:
    """Both sides buy unseen, then learn each other's ships, then deploy unseen."""

    def __init__(self, field: Battlefield, by_hand: Sequence[bool], fleets: Sequence[Fleet], seed: int) -> None:
        """The computer musters each side that is not mustered `by_hand`. The others start from their `fleets`."""
        self.field = field
        self.lists_open = False  # each side has been told what ships the other has
        self._by_hand = by_hand
        self._rng = random.Random(seed)
        self.fleets = [fleets[side] if by_hand[side] else self._bought(side, Fleet("")) for side in (0, 1)]
        people = [side for side in (0, 1) if by_hand[side]]
        # The second to buy is the first to deploy, so the mouse is passed only twice, and ends with the first side.
        self.steps = [
            *(MusterStep(side, False) for side in people),
            *(MusterStep(side, True) for side in reversed(people)),
        ]

    def _bought(self, side: int, fleet: Fleet) -> Fleet:
        return buy_fleet(fleet, side, self.field.purses(side), self._rng)

    def filled(self, side: int) -> Fleet:
        """A side's fleet, with what is left of its budget spent by the computer."""
        return self._bought(side, self.fleets[side])

    def name(self, side: int) -> str:
        return self.fleets[side].name or self.field.role(side)

    def obstacle(self, side: int) -> str | None:
        """Why a side's fleet cannot take the field."""
        if not self.fleets[side].ships:
            return "Buy a ship first."
        for purse in self.field.purses(side):
            if (left := purse.left(self.fleets[side].ships)) < 0:
                return f"The fleet is {-left:,} over the budget{purse.purpose}."
        return why_too_many(self.fleets[side])

    def enemy_of(self, side: int) -> Fleet | None:
        """The other side's ships, once they may be known. Nothing in them says where they are."""
        if not self.lists_open:
            return None
        ships = (replace(ship, position=(0, 0), heading=0, speed=0) for ship in self.fleets[1 - side].ships)
        return Fleet(self.name(1 - side), tuple(ships))

    def open_lists(self) -> None:
        """End the buying. The computer buys again rather than come with a fleet that would make no fight of it."""
        for side in (0, 1):
            for _ in range(0 if self._by_hand[side] else _SECOND_THOUGHTS):
                if not self._weaknesses()[side] and not self._stand_off():
                    break
                self.fleets[side] = self._bought(side, Fleet(""))
        self.lists_open = True

    def warning(self) -> str:
        """Why the fleets would make a poor fight. There is none until the lists are open: it would give them away."""
        known = self.lists_open and all(fleet.ships for fleet in self.fleets)
        if not known:
            return ""
        return " ".join(filter(None, self._weaknesses())) or (_STAND_OFF if self._stand_off() else "")

    def _stand_off(self) -> bool:
        return is_stand_off(*(lots_in(fleet, Scale.CAPITAL) for fleet in self.fleets))

    def _weaknesses(self) -> list[str]:
        rng = random.Random(0)
        return weaknesses(
            battle_map(self.field, [deployed(self.field, side, self.fleets[side], rng) for side in (0, 1)])
        )

    def drawn_up(self, side: int) -> Fleet:
        """A side's fleet as the computer would deploy it."""
        return deployed(self.field, side, self.fleets[side], self._rng)

    def battle(self) -> MapSpec:
        """The battle, once every step has been taken."""
        if not self.lists_open:
            self.open_lists()
        fleets = [self.fleets[side] if self._by_hand[side] else self.drawn_up(side) for side in (0, 1)]
        return battle_map(self.field, fleets)
