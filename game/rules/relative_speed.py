"""The three cases of relative speed (section 5)."""

from enum import StrEnum
from typing import NamedTuple

from game.rules.geometry import turn_between

SAME_DIRECTION_LIMIT = 45
APPROACHING_LIMIT = 135


class Motion(StrEnum):
    SAME_DIRECTION = "same-direction"
    CROSSING = "crossing"
    APPROACHING = "approaching"


class RelativeSpeed(NamedTuple):
    motion: Motion
    modifier: int
    angle: int  # between the two headings
    parting: bool  # on opposite headings, and already past each other


def relative_speed(heading: int, speed: int, target_heading: int, target_speed: int, closing: bool) -> RelativeSpeed:
    angle = int(abs(turn_between(heading, target_heading)))
    if angle <= SAME_DIRECTION_LIMIT or not speed or not target_speed:
        return RelativeSpeed(Motion.SAME_DIRECTION, abs(speed - target_speed), angle, False)
    if angle < APPROACHING_LIMIT:
        return RelativeSpeed(Motion.CROSSING, target_speed, angle, False)
    return RelativeSpeed(Motion.APPROACHING, speed + target_speed, angle, not closing)
