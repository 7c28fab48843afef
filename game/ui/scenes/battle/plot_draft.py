"""A plot that is being drawn up: a course for every ship, of which the selected ones are being steered."""

from collections.abc import Sequence

from game.battle.course import Course
from game.battle.courses import check_course
from game.battle.orders import refusal
from game.battle.ship import Ship
from game.battle.snapshot import Group, Snapshot
from game.play.turns import PersonsTurn
from game.ui.scenes.battle.move_draft import MoveDraft, UpkeepChoices, steerable_first


class PlotDraft(MoveDraft):
    """A draft of every group's move. `waiting` is the group in hand, and the rest keep the courses last given them."""

    def __init__(self, snapshot: Snapshot, groups: list[Group], moved_singly: set[tuple[int, ...]]) -> None:
        self.groups = groups
        self.group = groups[0]
        self.changed: list[Group] = []  # those that the player has given orders to, the latest last
        self.ships = [ship for group in groups for ship in snapshot.members(group)]
        self._moved_singly = moved_singly
        super().__init__(snapshot, steerable_first(snapshot.members(self.group)), self.group.ships not in moved_singly)

    def is_for(self, turn: PersonsTurn) -> bool:
        """Whether a turn is the same side's to plot the same round."""
        ours, theirs = self.snapshot.turn, turn.snapshot.turn
        return (ours.round, ours.phase, self.group.side) == (theirs.round, theirs.phase, turn.group.side)

    def group_of(self, ship_id: int) -> Group:
        return next(group for group in self.groups if ship_id in group.ships)

    def take_up(self, group: Group, lead: Ship | None = None) -> None:
        """Turn to another group, in formation unless the player moves it singly."""
        ships = steerable_first(self.snapshot.members(group))
        lead = lead or ships[0]
        self.select([lead] if group.ships in self._moved_singly else ships, lead)
        self.group = group
        self.waiting = ships

    def select(self, ships: list[Ship], lead: Ship) -> None:
        self._own.update({flight.ship: flight for flight in self.flights})
        self._steered = False
        super().select(ships, lead)

    def _note_change(self, group: Group) -> None:
        self.changed = [*(other for other in self.changed if other != group), group]

    def fly(self, flight: Course) -> None:
        super().fly(flight)
        self._note_change(self.group)

    def choose(self, choices: UpkeepChoices) -> None:
        super().choose(choices)
        self._note_change(self.group)

    def hold(self) -> None:
        """Put the selected ships on their held courses."""
        for ship in self.selection:
            self._own.pop(ship.id, None)
        self.flight = self._own_course(self.lead)
        self._steered = False
        self.touched = True

    def take_back(self) -> None:
        """Forget the orders of the group that was changed last."""
        self.take_up(self.changed.pop())
        for ship in self.waiting:
            self._own.pop(ship.id, None)
            self._choices.pop(ship.id, None)
        self.flight = self._own_course(self.lead)

    def adopt(self, courses: Sequence[Course]) -> None:
        """Take up those of a plot's courses that are for this player's ships."""
        self.select(self.selection, self.lead)
        own = {ship.id for ship in self.ships}
        for course in courses:
            if course.ship in own:
                self._remember(course)
                self._note_change(self.group_of(course.ship))
        self.flight = self._own_course(self.lead)

    def carry_over(self, earlier: "PlotDraft") -> None:
        """Keep what was drawn up before the referee or the seats changed something, as far as it is still allowed."""
        changed = {ship for group in earlier.changed for ship in group.ships} & {ship.id for ship in self.ships}
        for flight in earlier.ordered_flights:
            if flight.ship in changed and not refusal(check_course, self.snapshot, earlier._with_choices(flight)):
                self._own[flight.ship] = flight
                self._choices[flight.ship] = earlier._choices.get(flight.ship, UpkeepChoices())
                self._note_change(self.group_of(flight.ship))
        self.flight = self._own_course(self.lead)
        self.touched = earlier.touched

    @property
    def ordered(self) -> list[Ship]:
        return self.ships
