"""Orders that a player leaves standing, so as not to be asked at every turn."""

from collections.abc import Sequence
from typing import NamedTuple

from game.battle.orders import Move
from game.battle.snapshot import Group, Phase, Snapshot
from game.play.holding_course import gap_between_fleets, ground_given_up, harm_is_in_reach, hazard, held_courses
from game.play.plot_preview import after_plot, with_plotted_upkeep


class _Cruise(NamedTuple):
    """A side's holding of course until a shot can do harm."""

    round: int  # the last in which it was found safe
    gap: float  # between the fleets then


class StandingOrders:
    """Each side's standing orders: one for all its groups in this phase, or a cruise that lasts for rounds."""

    def __init__(self) -> None:
        self._for_all: set[tuple[int, int, Phase]] = set()  # side, round and phase
        self._cruises: dict[int, _Cruise | None] = {}  # by side; None until its first move

    def clear(self) -> None:
        self._for_all.clear()
        self._cruises.clear()

    def give_to_all(self, snapshot: Snapshot, side: int) -> None:
        """Have each of a side's groups hold course, or fire at its best targets, for the rest of this phase."""
        self._for_all.add((side, snapshot.turn.round, snapshot.turn.phase))

    def given_to_all(self, snapshot: Snapshot, side: int) -> bool:
        return (side, snapshot.turn.round, snapshot.turn.phase) in self._for_all

    @property
    def cruising(self) -> bool:
        return bool(self._cruises)

    def cruise(self, side: int) -> None:
        """Have a side hold course, round after round, until a shot can do harm."""
        self._cruises[side] = None

    def stop_cruising(self, side: int) -> bool:
        """End a side's cruise. False if it had none."""
        cruised = side in self._cruises
        self._cruises.pop(side, None)
        return cruised

    def move(self, snapshot: Snapshot, group: Group) -> Move | str | None:
        """A group's move, if it has a standing order; or why that order has just ended."""
        for_all = self.given_to_all(snapshot, group.side)
        if not for_all and group.side not in self._cruises:
            return None
        courses = held_courses(snapshot, snapshot.members(group))
        why_stop = next(filter(None, (hazard(snapshot, course) for course in courses)), None)
        if not why_stop and not for_all:
            why_stop = next(filter(None, (ground_given_up(snapshot, course) for course in courses)), None)
            why_stop = why_stop or self._why_stop_cruising(snapshot, group.side)
        if why_stop:
            self.stop_cruising(group.side)
            return f"Holding course has stopped. {why_stop}"
        after = after_plot(snapshot, courses)
        return Move(tuple(with_plotted_upkeep(snapshot, after, course) for course in courses))

    def end_lone_cruise(self, snapshot: Snapshot, people: Sequence[Group]) -> str | None:
        """End every cruise at a new round, unless all who plot at this screen can cruise on.

        A player who was not asked for a plot would be seen to hold course. Returns why it has ended, if that is news.
        """
        if not any(cruise and cruise.round < snapshot.turn.round for cruise in self._cruises.values()):
            return None
        if len(self._cruises) < len(people):
            self._cruises.clear()
            return "Holding course has stopped. At one screen it goes on only if both players ask for it."
        for group in people:
            if isinstance(why_stop := self.move(snapshot, group), str):
                self._cruises.clear()
                return why_stop
        return None

    def _why_stop_cruising(self, snapshot: Snapshot, side: int) -> str | None:
        """Why a side's cruise must end, if it must.

        The test allows for every move of a round, so it is made once in each.
        """
        last = self._cruises[side]
        now = _Cruise(snapshot.turn.round, gap_between_fleets(snapshot))
        if last and last.round == now.round:
            return None
        if harm_is_in_reach(snapshot, side):
            return "A shot can do harm now."
        if last and now.gap >= last.gap:
            return "The fleets are not closing."
        self._cruises[side] = now
        return None
