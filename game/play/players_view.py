"""What the players' screen is given: plain values that have been through the players' `Viewer`, and nothing else."""

from typing import NamedTuple

from game.battle.components import Fate
from game.battle.history import Entry
from game.battle.orders import RefereeOrder
from game.battle.ship import Ship
from game.battle.snapshot import BOTH_SIDES, Snapshot
from game.content.stations import characters_at
from game.explain.log_line import LogLine
from game.play.questions import PointOffer, Question, RollQuestion
from game.play.sitting import Sitting
from game.play.viewer import Viewer
from game.records.seats import Seats
from game.rules.characters import total_so_far
from game.rules.rolls import RollRequest


class DiceCall(NamedTuple):
    """Dice that are asked of the players, as their screen shows them. Unlike a question, it holds no way to answer."""

    request: RollRequest
    ship: Ship
    other: Ship | None  # the one that it fires at, or that fires at it
    reason: str
    news: str = ""
    breakages: tuple[str, ...] = ()
    rolled: int | None = None  # the total so far, while a Character Point is on offer


class Happening(NamedTuple):
    """One entry of the history with its lines of the log, both as the players may see them."""

    entry: Entry
    lines: tuple[LogLine, ...]


class PlayersView(NamedTuple):
    """The present moment, and what has led to it since the last view."""

    snapshot: Snapshot
    happened: tuple[Happening, ...]
    afresh: bool  # it does not follow from the last view, as after an undo
    call: DiceCall | None


class PlayersViewer(Viewer):
    """An onlooker who, unlike one at the referee's own screen, knows of no reserve and no act of the referee's."""

    def snapshot(self, snapshot: Snapshot) -> Snapshot:
        seen = super().snapshot(snapshot)
        reserves = [ship for ship in seen.known if ship.presence.fate is Fate.RESERVE]
        seen = seen.not_knowing(reserves)
        if any(ship.reserve for side in seen.map.sides for ship in side.ships):
            return seen._replace(map=seen.map.without(lambda ship: ship.reserve, BOTH_SIDES))
        return seen

    def _has_secrets(self, entry: Entry) -> bool:
        return True

    def _is_behind_the_scenes(self, entry: Entry) -> bool:
        return isinstance(entry.order, RefereeOrder)


def referees_side(seats: Seats, seen: Snapshot) -> int | None:
    """The side that is not the players', if the table's settings, the characters or the seats tell it."""
    if seats.hidden_side is not None:
        return seats.hidden_side
    if seats.pause_side is not None:
        return 1 - seats.pause_side
    crewed = {ship.side for ship in seen.ships if characters_at(ship.crew.stations)}
    for players in (crewed, set(seats.human_sides)):
        if len(players) == 1:
            return 1 - players.pop()
    return None


def dice_call(question: Question | None, seen: Snapshot) -> DiceCall | None:
    """A question about a roll, with its ships as they are `seen`. None for any other."""
    if not isinstance(question, RollQuestion | PointOffer) or seen.ships[question.ship.id].unseen:
        return None
    other = None if question.other is None else seen.ships[question.other]
    call = DiceCall(question.request, seen.ships[question.ship.id], other, question.reason)
    if isinstance(question, PointOffer):
        return call._replace(rolled=total_so_far(question.request, question.roll.answer))
    return call._replace(news=question.news, breakages=question.breakages)


def _goes_on_from(told: list[Entry], history: list[Entry]) -> bool:
    """Whether the history still has all that was told. After an undo it does not."""
    if not told:
        return True
    return len(history) >= len(told) and history[len(told) - 1] is told[-1]


class PlayersFeed:
    """Makes the players' views of one sitting. It holds the secrets, so the screen is never given the feed itself."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        # Hidden from the players' screen alone, so that the referee's own can show all. The battle's own comes first.
        self.hidden_side = referees_side(sitting.seats, sitting.chronicle.snapshot)
        self._viewer: PlayersViewer | None = None
        self._told: list[Entry] = []
        self._last: PlayersView | None = None
        self._question: Question | None = None

    def first_view(self) -> PlayersView:
        """The view for a screen that has been shown nothing yet."""
        self._viewer = self._last = None
        view = self.next_view()
        assert view is not None
        return view

    def next_view(self) -> PlayersView | None:
        """A new view, or None if there is nothing new for the players to see."""
        sitting = self._sitting
        told = self._told
        battle = sitting.chronicle.battle
        seats = sitting.seats
        history = battle.history
        afresh = not _goes_on_from(told, history)
        hidden = self.hidden_side if seats.hidden_side is None else seats.hidden_side
        if self._viewer is None or self._viewer.hidden_side != hidden:
            self._viewer = PlayersViewer(hidden)
            afresh = True
        if not afresh and len(history) == len(told) and sitting.question is self._question:
            return None
        viewer = self._viewer
        fresh = [] if afresh else history[len(told) :]
        self._told = history.copy()
        self._question = sitting.question

        seen = viewer.snapshot(battle.snapshot)
        call = dice_call(sitting.question, seen)
        if call and call.ship.side == (referees_side(seats, seen) if hidden is None else hidden):
            call = None
        shown = (Happening(viewer.entry(each), tuple(item.line for item in viewer.lines(each))) for each in fresh)
        happened = tuple(each for each in shown if each.entry.events or each.entry.before != each.entry.after)
        # That the referee has done something unseen, or has been asked something, is itself a secret.
        if self._last and not happened and (seen, call) == (self._last.snapshot, self._last.call):
            return None
        self._last = PlayersView(seen, happened, afresh, call)
        return self._last
