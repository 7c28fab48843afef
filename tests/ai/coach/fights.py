"""Small fights for the coach's tests."""

from game.ai.coach.chances import estimates, finished
from game.ai.coach.debrief import debrief
from game.ai.coach.position import BattlePosition
from game.ai.players import decide
from game.battle.course import Course
from game.battle.orders import Advance, EndTurn, Fire, Move, Plot
from game.rules.movement import Stance
from game.rules.shields import Split
from tests.battle.builder import battery, design, ship, start

# Its shields keep out most of what would wreck it on a bare arc.
WARSHIP = design(battery("Gun", damage="6D"), hull="3D", shields="1D")
# Its shields always obey, and it cannot dodge its way out of a fight.
CREW = {"shields": "9D", "piloting": "1D"}
BARE_BOW = Course(0, 0, 2, Stance.STEADY, Split(back=10))


def duel(rule_set="match", rounds=6, **more):
    """Two like ships, bow to bow at short range."""
    first = ship("A", WARSHIP, (50, 45), 0, speed=2, crew=CREW)
    second = ship("B", WARSHIP, (50, 57), 180, speed=2, crew=CREW)
    return start([first], [second], set=rule_set, rounds=rounds, **more)


def begun(battle):
    battle.do(Advance())
    return battle


def fought(battle, tamper=lambda snapshot, order: order):
    """The battle played out by admirals, with the first side's orders passed through `tamper`."""
    while not (snapshot := battle.snapshot).turn.result:
        order = decide("admiral", snapshot, whim=battle.seed)
        battle.do(tamper(snapshot, order) if snapshot.acting and snapshot.acting.side == 0 else order)
    return battle


def holding_fire(snapshot, order):
    return EndTurn() if isinstance(order, Fire) else order


def baring_the_bow(snapshot, order):
    if snapshot.turn.round > 1 or not isinstance(order, Plot | Move):
        return order
    return Plot(0, (BARE_BOW,)) if isinstance(order, Plot) else Move((BARE_BOW._replace(speed=0),))


def debrief_of(battle, blind=None):
    return finished(debrief(battle.start, battle.history, blind))


def chance_of_winning(snapshot, side):
    (estimate,) = finished(estimates([BattlePosition((snapshot,))]))
    return estimate.of(side)
