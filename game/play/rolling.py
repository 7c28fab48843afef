"""One order on its way past the table: real dice, Character Points, and the pause before a grave result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.battle.battle import Battle
from game.battle.dice_cup import seeded_points_die
from game.battle.history import Entry
from game.battle.orders import Fire, Order, Refused, Reroll
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.stations import characters_at
from game.explain import words
from game.play import roll_occasion
from game.play.chronicle import Chronicle
from game.play.grave_blows import GraveBlow, grave_blows, state_left
from game.play.questions import AllowedResult, GraveResult, PointOffer, Question, RollQuestion
from game.records.seats import Seats
from game.rules.characters import total_so_far, with_point
from game.rules.damage import Outcome
from game.rules.rolls import Answer, Roll, RollRequest
from game.rules.targeting import Aim

PUT_OFF = Refused("The roll is put off, and nothing has come of it.")


def _has_points(ship: Ship, seats: Seats) -> bool:
    """Whether a person's character aboard has Character Points."""
    if not ship.crew.stations or ship.side not in seats.human_sides:
        return False
    return any(character.character_points for character in characters_at(ship.crew.stations))


def may_ask_the_table(seats: Seats, snapshot: Snapshot) -> bool:
    return bool(seats.typed) or seats.pause_side is not None or any(_has_points(ship, seats) for ship in snapshot.ships)


class Rolling:
    """Tries an order on a copy of the battle until nothing is left to ask, so that nobody sees it half done.

    `go_on` starts it. `done` is called once, with None if the order was carried out.
    """

    def __init__(self, chronicle: Chronicle, order: Order, done: Callable[[Refused | None], None]) -> None:
        self._chronicle = chronicle
        self._done = done
        self._order = order
        self._volleys_fired = 0
        self._volleys = 1
        # The table takes guns that fire singly one at a time, since a modifier or a mercy is for one volley.
        if isinstance(order, Fire) and self._concerns_the_table(order):
            self._order = replace(order, volleys=1)
            self._volleys = order.volleys
        self._typed: dict[RollRequest, Answer] = {}
        self._raised: dict[RollRequest, Answer] = {}  # with Character Points; each takes the place of a typed answer
        self._kept: set[RollRequest] = set()  # the rolls on which no more points are to go
        self._given: dict[int, Answer] = {}  # those of the answers that the order has asked for, by number
        self._left_to_the_seed: set[int] = set()
        self._asking = True
        self._accepted: set[int] = set()  # the numbers of the blows that the referee has ruled on
        self.question: Question | None = None

    def _concerns_the_table(self, order: Fire) -> bool:
        seats = self._chronicle.seats
        shot = order.shot
        ships = self._chronicle.battle.snapshot.ships
        typing = any(ship in (*shot.attackers, shot.target) for ship, _ in seats.typed)
        return typing or ships[shot.target].side == seats.pause_side or _has_points(ships[shot.attackers[0]], seats)

    def _is_for_the_table(self, request: RollRequest) -> bool:
        asks = self._asking and self._chronicle.seats.asks(request) and request.number not in self._left_to_the_seed
        return request in self._typed or request in self._raised or (asks and request.code.dice > 0)

    def _on_a_copy(self, order: Order) -> Entry | Refused:
        battle = self._chronicle.battle
        trial = Battle(battle.start, battle.seed, battle.history).submit(order, self._given)
        assert not isinstance(trial, RollRequest)
        return trial

    def _try(self) -> tuple[Entry | Refused, RollRequest | None]:
        """How the order would go, and its first roll that is still to be typed.

        From that roll on the trial has the seed's dice, and is only a guess.
        """
        while True:
            trial = self._on_a_copy(self._order)
            rolls = () if isinstance(trial, Refused) else trial.rolls
            open_rolls = [roll.request for roll in rolls if roll.request.number not in self._given]
            wanted = next(filter(self._is_for_the_table, open_rolls), None)
            answers = self._typed | self._raised
            if wanted is None or wanted not in answers:
                return trial, wanted
            self._given[wanted.number] = answers[wanted]

    def go_on(self) -> None:
        """Carry the order as far as its next question, or to its end."""
        while True:
            trial, wanted = self._try()
            if isinstance(trial, Refused):
                # Guns that fire singly stop when the shot can no longer be taken.
                self._done(None if self._volleys_fired else trial)
                return
            self.question = self._next_question(trial, wanted)
            if self.question:
                self._chronicle.audience.ask(self.question)
                return
            self._chronicle.battle.submit(self._order, self._given)
            self._volleys_fired += 1
            if self._volleys_fired >= self._volleys:
                self._done(None)
                return
            self._chronicle.publish()
            self._given = {}
            self._set_at_worst(None)

    def _set_at_worst(self, outcome: Outcome | None) -> None:
        if isinstance(self._order, Fire):
            self._order = replace(self._order, at_worst=outcome)

    def _next_question(self, trial: Entry, wanted: RollRequest | None) -> Question | None:
        made = (roll for roll in trial.rolls if wanted is None or roll.request.number < wanted.number)
        improvable = next((roll for roll in made if self._could_take_a_point(roll, trial)), None)
        if improvable:
            wanted = improvable.request
        for blow in grave_blows(trial, self._chronicle.seats.pause_side):
            settled = wanted is None or blow.rolls[-1].request.number < wanted.number
            if settled and blow.number not in self._accepted:
                return self._grave_result(trial, blow)
        if improvable:
            return self._point_offer(trial, improvable)
        return self._roll_question(trial, wanted) if wanted else None

    def _could_take_a_point(self, roll: Roll, trial: Entry) -> bool:
        request, answer = roll.request, roll.answer
        if answer.points_spent >= request.points_allowed or request in self._kept:
            return False
        total = total_so_far(request, answer)
        if total is None or (request.difficulty is not None and total >= request.difficulty):
            return False
        return trial.before.ships[request.ship].side in self._chronicle.seats.human_sides

    def _point_offer(self, trial: Entry, roll: Roll) -> PointOffer:
        request = roll.request
        plan = roll_occasion.plan_of(trial)
        return PointOffer(
            roll=roll,
            ship=trial.before.ships[request.ship],
            reason=roll_occasion.reason(request, trial),
            other=roll_occasion.other_ship(request, trial),
            results=roll_occasion.results(request, trial, self._chronicle.seats),
            aim=plan.shot.aim if plan else Aim.HULL,
            points_left=roll_occasion.points_left(request, trial),
            real_dice=request in self._typed,
            spend=partial(self._spend_a_point, roll),
            keep=partial(self._keep, request),
            roll_again=partial(self._forget, request) if request in self._typed else None,
        )

    def _roll_question(self, trial: Entry, request: RollRequest) -> RollQuestion:
        ship = trial.before.ships[request.ship]
        plan = roll_occasion.plan_of(trial)
        seats = self._chronicle.seats
        typed = [earlier for earlier in self._typed if earlier.number in self._given]
        return RollQuestion(
            request=request,
            ship=ship,
            reason=roll_occasion.reason(request, trial),
            other=roll_occasion.other_ship(request, trial),
            news=roll_occasion.news(request, trial),
            breakages=roll_occasion.breakages(request, trial),
            earlier=roll_occasion.earlier_rolls(request, trial, seats),
            results=roll_occasion.results(request, trial, seats),
            aim=plan.shot.aim if plan else Aim.HULL,
            wants_capped_total=roll_occasion.wants_capped_total(request, trial),
            answer=partial(self._answer, request),
            roll_for_me=partial(self._leave_to_the_seed, request),
            roll_the_rest=self._stop_asking,
            ask_again=self._start_again,
            roll_before=partial(self._forget, max(typed)) if typed else None,
            put_off=partial(self._done, PUT_OFF),
        )

    def _grave_result(self, trial: Entry, blow: GraveBlow) -> GraveResult:
        ships = trial.before.ships
        rulings = [AllowedResult(blow.outcome, state_left(trial, blow), partial(self._accept, blow))]
        cause = "Struck by asteroids"
        aim = Aim.HULL
        if isinstance(self._order, Fire):
            shot = self._order.shot
            cause = f"Hit by the {shot.battery} of {words.listed(ships[ship].name for ship in shot.attackers)}"
            aim = shot.aim
            for outcome in blow.milder_outcomes:
                lowered = self._on_a_copy(replace(self._order, at_worst=outcome))
                assert isinstance(lowered, Entry)
                rulings.append(AllowedResult(outcome, state_left(lowered, blow), partial(self._lower, blow, outcome)))
        return GraveResult(ships[blow.ship], cause, aim, blow.rolls, tuple(rulings), partial(self._reroll, blow))

    def _answer(self, request: RollRequest, answer: Answer) -> None:
        self._typed[request] = answer
        self.go_on()

    def _spend_a_point(self, roll: Roll, die: tuple[int, ...] | None) -> None:
        request, answer = roll.request, roll.answer
        die = die or seeded_points_die(self._chronicle.battle.seed, request, answer.points_spent)
        self._raised[request] = with_point(request, answer, die)
        self._start_again()

    def _keep(self, request: RollRequest) -> None:
        self._kept.add(request)
        self.go_on()

    def _drop_answer(self, request: RollRequest) -> None:
        """Forget a roll that is to be made afresh. The points that went on it are not spent."""
        self._typed.pop(request, None)
        self._raised.pop(request, None)
        self._kept.discard(request)

    def _leave_to_the_seed(self, request: RollRequest) -> None:
        self._left_to_the_seed.add(request.number)
        self.go_on()

    def _stop_asking(self) -> None:
        self._asking = False
        self.go_on()

    def _start_again(self) -> None:
        """Try the order from its first roll. What was typed stands wherever the same roll is asked for again."""
        self._given = {}
        self.go_on()

    def _forget(self, request: RollRequest) -> None:
        self._drop_answer(request)
        # The referee rules afresh on whatever comes of the new roll.
        self._accepted = {number for number in self._accepted if number < request.number}
        if isinstance(self._order, Fire):
            self._accepted.clear()
            self._set_at_worst(None)
        self._start_again()

    def _accept(self, blow: GraveBlow) -> None:
        self._accepted.add(blow.number)
        self.go_on()

    def _lower(self, blow: GraveBlow, outcome: Outcome) -> None:
        self._set_at_worst(outcome)
        self._accept(blow)

    def _reroll(self, blow: GraveBlow) -> None:
        self._drop_answer(blow.rolls[0].request)
        self._chronicle.battle.do(Reroll(blow.ship, blow.number))
        self._chronicle.publish()
        self._start_again()
