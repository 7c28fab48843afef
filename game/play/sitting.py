"""Keeping a battle going: whose turn it is, and the orders that need no person."""

from collections import deque
from dataclasses import replace
from functools import partial

from game.ai.surrender import accepts_draw
from game.battle.battle import Battle
from game.battle.orders import (
    Advance,
    AgreeDraw,
    EndTurn,
    Fire,
    Move,
    Order,
    Plot,
    RefereeOrder,
    Refused,
    SpendForcePoint,
)
from game.battle.snapshot import BOTH_SIDES, Group, Phase, Snapshot
from game.explain.harmless_shots import what_would_work
from game.play.chronicle import Chronicle, Saver
from game.play.gunners import a_character_can_fire
from game.play.hidden_ships import is_hidden
from game.play.holding_course import held_courses
from game.play.plots import Plots
from game.play.questions import Question
from game.play.rolling import PUT_OFF, Rolling, may_ask_the_table
from game.play.standing_orders import StandingOrders
from game.play.turns import ComputersTurn, HeldFire, PersonsTurn, Thinking, computers_turn
from game.play.worth_asking import worth_asking
from game.records.seats import HUMAN, Seats
from game.tactics.prospects import Prospects, salvo

_STEERING = (Phase.MOVE, Phase.PLOT)


class Sitting:
    """One battle being played, by people, the computer or both.

    The window calls `step` whenever it has nothing left to show. With no window:

    >>> sitting = Sitting(Battle(spec, seed=1), Seats((HUMAN, "captain")))
    >>> sitting.run()  # as far as a person's turn, a question for the table, or the end
    >>> sitting.persons_turn.give(order)
    """

    def __init__(self, battle: Battle, seats: Seats, autosave: Saver | None = None, in_campaign: bool = False) -> None:
        self.in_campaign = in_campaign
        self.chronicle = Chronicle(battle, seats, autosave)
        self.standing = StandingOrders()
        self.paused = False
        self.asks_about_long_shots = False
        self._battle = battle
        self._plots = Plots(self.chronicle)
        self._queued: deque[Order] = deque()  # the rest of a salvo
        self._rolling: Rolling | None = None  # the order that waits for the table
        self._persons_turn: tuple[Snapshot, PersonsTurn] | None = None  # each turn with the moment that it is for
        self._computers_turn: tuple[Snapshot, ComputersTurn] | None = None
        self._decided: tuple[Thinking, Order] | None = None
        self._last_asked: int | None = None  # the side of the person who was last given a turn
        self._held_fire: dict[Group, HeldFire] = {}
        self._waiting_to_fire: set[int] = set()  # the sides whose last turn to fire was skipped

    @property
    def seats(self) -> Seats:
        return self.chronicle.seats

    @property
    def why_no_meddling(self) -> str | None:
        """Why this battle allows no referee, no typed dice and no second save, if it does not."""
        return "A campaign's battle is fought once, by the game's own dice." if self.in_campaign else None

    def change_seats(self, seats: Seats) -> None:
        """Change who plays what.

        Referee mode ends the standing orders, since it may change what they were given for.
        """
        if seats.referee:
            self._drop_orders()
        if seats.hidden_side != self.seats.hidden_side:
            self._held_fire.clear()
        if seats._replace(typed=self.seats.typed) != self.seats:
            self._persons_turn = self._computers_turn = None
            self._plots.forget()
        self.chronicle.change_seats(seats)

    @property
    def side_at_the_controls(self) -> int | None:
        """The only side that a person plays or, of two, the one that was last given a turn."""
        people = self.seats.human_sides
        return people[0] if len(people) == 1 else self._last_asked

    @property
    def question(self) -> Question | None:
        """What the battle waits for the table to answer."""
        return self._rolling.question if self._rolling else None

    @property
    def persons_turn(self) -> PersonsTurn | None:
        """The turn that waits for a person's order."""
        if self._persons_turn is None or self._rolling or self._queued or self.seats.referee:
            return None
        moment, turn = self._persons_turn
        return turn if moment is self._battle.snapshot else None

    @property
    def computers_turn(self) -> Thinking | None:
        """The turn that waits for the computer. It is the same object until the battle or the seats change."""
        moment = self._battle.snapshot
        if moment.yet_to_plot:
            return self._plots.computers_turn
        group = moment.acting
        if group is None or self._rolling or self.seats.player_of(group) == HUMAN:
            return None
        if self._computers_turn is None or self._computers_turn[0] is not moment:
            self._computers_turn = moment, computers_turn(self.chronicle, group.side, self.seats.player_of(group))
        return self._computers_turn[1]

    def hear(self, turn: Thinking, order: Order) -> None:
        """Take the computer's decision. One for a turn that has passed is never used."""
        if turn.snapshot.turn.phase is Phase.PLOT:
            self._plots.hear(turn, order)
        else:
            self._decided = turn, order

    def give(self, *orders: Order) -> None:
        """Carry out a person's orders. Each waits until the one before has been shown."""
        self._queued.extend(orders[1:])
        self._submit_for_a_person(orders[0])

    def offer_draw(self) -> None:
        """End the battle in a draw, unless the computer is a person's opponent and is ahead."""
        for side in BOTH_SIDES:
            opposes_a_person = self.seats.human_sides == [1 - side]
            if opposes_a_person and not accepts_draw(self.chronicle.seen_by(side), side):
                self.chronicle.audience.refuse(f"The {self.seats.players[side]} is ahead, and refuses a draw.")
                return
        self.give(AgreeDraw())

    def give_to_all(self, side: int) -> None:
        self.standing.give_to_all(self._battle.snapshot, side)
        self._persons_turn = None

    def cruise(self, side: int) -> None:
        """Have a side hold course, round after round, until a shot can do harm."""
        self.standing.cruise(side)
        if self._battle.snapshot.turn.phase in _STEERING:
            self._persons_turn = None

    def switch_pause(self) -> None:
        self.paused = not self.paused
        for side in self.seats.human_sides:
            self.standing.stop_cruising(side)

    def rule(self, order: RefereeOrder | SpendForcePoint) -> bool:
        """Carry out a referee's act or spend a Force Point, and show it at once, or say why not."""
        reply = self._battle.submit(order)
        if isinstance(reply, Refused):
            self.chronicle.audience.refuse(reply.reason)
            return False
        self.chronicle.publish()
        self.chronicle.cut_to_present()
        return True

    @property
    def why_no_undo(self) -> str | None:
        if self.chronicle.is_over and not self.seats.referee:
            return "The battle is over."
        if self.chronicle.undoable:
            return None
        together = self._battle.snapshot.rules.orders_together
        return f"Undo goes back only as far as the last {'flight or ' if together else ''}die roll."

    @property
    def undo_needs_consent(self) -> Group | None:
        """The other player's group, if it is that group's order that an undo would take back."""
        entry = self.chronicle.undoable
        acting = self._person_due or self._battle.snapshot.acting
        owner = entry.before.acting if entry else None
        if entry and isinstance(entry.order, Plot):
            owner = self._plots.persons_ships(entry.order.side)
        if owner is None or len(self.seats.human_sides) < 2 or (acting and acting.side == owner.side):
            return None
        return owner

    def undo(self) -> None:
        self.chronicle.undo()
        self._held_fire.clear()
        self._waiting_to_fire.clear()
        self.offer_turn()

    def offer_turn(self) -> None:
        """End the standing orders, and put a person's turn to them even if there is no good shot in it."""
        self._drop_orders()
        if group := self._person_due:
            self._ask(group, Prospects(self.chronicle.seen_by(group.side)))

    @property
    def _person_due(self) -> Group | None:
        """The ships for which a person owes the next order."""
        snapshot = self._battle.snapshot
        if snapshot.yet_to_plot:
            return self._plots.person_due
        return snapshot.acting if snapshot.acting and self.seats.player_of(snapshot.acting) == HUMAN else None

    def _drop_orders(self) -> None:
        self._plots.forget()
        self._queued.clear()
        self.standing.clear()

    def run(self) -> None:
        """Play on, with the computer deciding in this process, until somebody has to act or the battle ends."""
        while True:
            if turn := self.computers_turn:
                self.hear(turn, turn.decide())
            if not self.step() and self.computers_turn in (None, turn):
                break
        self.chronicle.catch_up()

    def step(self) -> bool:
        """Give the next order that needs no person, or offer a person their turn. False if there is neither to do."""
        snapshot = self._battle.snapshot
        if self._rolling or self.seats.referee or snapshot.turn.result or self.persons_turn:
            return False
        if self._queued:
            # A target may be gone by the time that a later volley of a salvo comes.
            self._submit(self._queued.popleft(), may_lapse=True)
        elif group := self._person_due:
            self._step_for_a_person(group)
        elif self.paused:
            return False
        elif snapshot.acting is None:
            self._submit(Advance(), unasked=True)
        elif plotted := self._plots.take_decided():
            self._submit(*plotted)
        elif self._decided and self._decided[0] is self.computers_turn:
            self._submit_for_the_computer(*self._decided)
        else:
            return False
        return True

    def _submit_for_a_person(self, order: Order, unasked: bool = False) -> None:
        if isinstance(order, Plot) and self._plots.complete(order) is None:
            self._persons_turn = None
        else:
            self._submit(order, unasked)

    def _submit_for_the_computer(self, turn: Thinking, order: Order) -> None:
        # Against a hidden side it may try a shot that the secret figures forbid, and would try it for ever.
        if isinstance(order, Fire) and any(map(is_hidden, turn.snapshot.ships)):
            moment = self._battle.snapshot
            if isinstance(Battle(moment, self._battle.seed).submit(self._sparing_secrets(order)), Refused):
                order = EndTurn()
        self._submit(order, unasked=True)

    def _sparing_secrets(self, order: Order) -> Order:
        """A shot at a hidden side is taken at any odds, since to refuse it would give them away. No other is (16.7)."""
        if not isinstance(order, Fire):
            return order
        hidden = [ship.id for ship in self._battle.snapshot.ships if ship.side == self.seats.hidden_side]
        return replace(order, at_any_odds=order.shot.target in hidden)

    def _submit(self, order: Order, unasked: bool = False, may_lapse: bool = False) -> None:
        order = self._sparing_secrets(order)
        done = partial(self._finish, unasked, may_lapse)
        if may_ask_the_table(self.seats, self._battle.snapshot):
            self._rolling = Rolling(self.chronicle, order, done)
            self._rolling.go_on()
        else:
            reply = self._battle.submit(order)
            done(reply if isinstance(reply, Refused) else None)

    def _finish(self, unasked: bool, may_lapse: bool, refused: Refused | None) -> None:
        self._rolling = None
        if refused is not None and (refused is PUT_OFF or not may_lapse):
            self.chronicle.audience.refuse(refused.reason)
            # Otherwise the same order would be sent again at the next step.
            self.offer_turn()
            self.paused = self.paused or (unasked and self.persons_turn is None)
        self.chronicle.publish(unasked)

    def _step_for_a_person(self, group: Group) -> None:
        seen = self.chronicle.seen_by(group.side)
        prospects = Prospects(seen)
        if seen.turn.phase in _STEERING:
            orders = self._unasked_move(seen, group)
        else:
            orders = self._unasked_fire(seen, group, prospects)
        if orders:
            self._queued.extend(orders[1:])
            self._submit_for_a_person(orders[0], unasked=not self.standing.given_to_all(seen, group.side))
        else:
            self._ask(group, prospects)

    def _ask(self, group: Group, prospects: Prospects) -> None:
        seen = prospects.snapshot
        side = group.side
        moving = seen.turn.phase in _STEERING
        two_plot = seen.turn.phase is Phase.PLOT and len(self._plots.people) == len(BOTH_SIDES)
        plots_second = two_plot and seen.yet_to_plot == [side]
        held_fire = [held for held in self._held_fire.values() if moving and held.group.side == side]
        turn = PersonsTurn(
            snapshot=seen,
            group=group,
            prospects=prospects,
            held_fire=tuple(held for held in held_fire if held.still_matters(seen)),
            unexpected=moving and not plots_second and side in self._waiting_to_fire,
            give=self.give,
            give_to_all=partial(self.give_to_all, side),
            is_watched=two_plot and not plots_second,
            needs_a_curtain=plots_second,
        )
        self._persons_turn = self._battle.snapshot, turn
        self._last_asked = side
        self._waiting_to_fire.discard(side)
        for held in held_fire:
            del self._held_fire[held.group]

    def _unasked_move(self, seen: Snapshot, group: Group) -> list[Order]:
        """The move that is made for a person whose ships are adrift or have a standing order.

        Empty if they must be asked.
        """
        ships = [ship for ship in seen.members(group) if not ship.helm.moved]
        plotting = seen.turn.phase is Phase.PLOT
        if plotting and (why_stop := self.standing.end_lone_cruise(seen, self._plots.people)):
            self.chronicle.audience.tell(why_stop)
        adrift = all(ship.frozen and not ship.held for ship in ships)
        move = Move(tuple(held_courses(seen, ships))) if adrift else self.standing.move(seen, group)
        if isinstance(move, str):
            self.chronicle.audience.tell(move)
        if not isinstance(move, Move):
            return []
        return [Plot(group.side, move.courses) if plotting else move]

    def _unasked_fire(self, seen: Snapshot, group: Group, prospects: Prospects) -> list[Order]:
        """The orders that end a person's turn to fire for them. Empty if they must be asked."""
        if self.standing.given_to_all(seen, group.side):
            # A crowd's whole salvo would take too long to plan within a frame.
            shots = [prospects.opening()] if prospects.crowd else salvo(seen, [group])
            orders: list[Order] = [shot.order for shot in shots if shot and shot.worth_taking]
            return orders if orders or a_character_can_fire(seen, prospects.ships) else [EndTurn()]
        if worth_asking(prospects) or (self.asks_about_long_shots and prospects.opening()):
            if self.standing.stop_cruising(group.side):
                self.chronicle.audience.tell("Holding course has stopped: there is a shot to take.")
            return []
        ships = seen.members(group)
        if seen.enemies(group.side) and not any(guns.fired for ship in ships for guns in ship.arcs.batteries):
            self._note_held_fire(seen, group)
        return [EndTurn()]

    def _note_held_fire(self, seen: Snapshot, group: Group) -> None:
        ships = seen.members(group)
        if any(map(is_hidden, seen.ships)):
            why = f"{group.name} has no shot worth taking."
        else:
            why = what_would_work(seen, ships[0])
        unrolled = group._replace(roll=0)  # so that each round's note replaces the last
        self._held_fire[unrolled] = HeldFire(unrolled, seen.turn.round, ships[0].id, why)
        if any(ship.working_guns for ship in ships):
            self._waiting_to_fire.add(group.side)
