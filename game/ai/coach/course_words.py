"""A course in words, and what sets it apart from another."""

from game.battle.course import Course, Jump
from game.battle.snapshot import Snapshot
from game.explain.words import count, listed
from game.rules.geometry import ARCS
from game.rules.movement import Stance

_STANCES = {
    Stance.STEADY: "steady",
    Stance.EVASIVE: "evasive",
    Stance.FULL_EVASIVE: "full evasive",
    Stance.FLAT_OUT: "flat out",
}
_JUMPS = {Jump.PLOT: "plotting a jump", Jump.LEAVE: "jumping when it can", Jump.HASTY: "risking a hasty jump"}


def _way(course: Course) -> str:
    if not course.turn:
        return "straight on"
    return f"{abs(course.turn)}° {'left' if course.turn < 0 else 'right'}"


def _clauses(snapshot: Snapshot, course: Course) -> tuple[str, str, str]:
    """A course's flight, its stance and its shields. The last is empty for a ship that has none."""
    if course.speed:
        flight = f"{_way(course)} at speed {course.speed}"
    else:
        flight = f"at rest, turning {_way(course)}" if course.turn else "at rest"
    split = course.split or snapshot.ships[course.ship].shields.split
    shields = f"shields {listed(arc for arc in ARCS if split.at(arc))}" if split.total else ""
    return flight, _STANCES[course.stance], shields


def course_words(snapshot: Snapshot, course: Course) -> str:
    """A course in words, as in "30° left at speed 4, evasive, shields front"."""
    jump = _JUMPS[course.jump] if course.jump else ""
    launch = f"launching {count(len(course.launch), 'starfighter')}" if course.launch else ""
    landing = "" if course.land is None else f"landing on {snapshot.ships[course.land].name}"
    return ", ".join(filter(None, [*_clauses(snapshot, course), jump, launch, landing]))


def difference_words(snapshot: Snapshot, better: Course, other: Course) -> str:
    """What differs between two courses, as in "evasive, not steady; shields front, not shields back"."""
    pairs = list(zip(_clauses(snapshot, better), _clauses(snapshot, other), strict=True))
    if better.turn == other.turn:
        pairs[0] = f"speed {better.speed}", f"speed {other.speed}"
    elif better.speed and better.speed == other.speed:
        pairs[0] = _way(better), _way(other)
    return "; ".join(f"{ours}, not {theirs}" for ours, theirs in pairs if ours != theirs)
