"""Orders and events, without a plot, a hidden side's figures or a result that the referee has lowered."""

from collections.abc import Container
from dataclasses import fields, replace

from game.battle import events as ev
from game.battle.components import Plotted
from game.battle.course import Course
from game.battle.orders import AddShip, EditShip, Fire, Move, Order, Plot, RepairNow, SetBoosts, SpendForcePoint
from game.play.hidden_ships import STAND_IN_HULL, hidden_spec
from game.rules.damage import Verdict
from game.rules.dice import NO_DICE
from game.rules.plan import Plan
from game.rules.rolls import Answer, Roll, RollRequest

# What can be seen from outside a hidden ship. Any other event of such a ship is secret, a new kind included.
_IN_PLAIN_SIGHT = (
    ev.CommandRolled,
    ev.ShipMoved,
    ev.JumpPlotted,
    ev.DodgeRolled,
    ev.AsteroidsRolled,
    ev.Ionized,
    ev.Damaged,
    ev.ShipGone,
    ev.Pulled,
    ev.HoldEnded,
    ev.ControlsRecovered,
    ev.StrainChanged,
    ev.ShipArrived,
    ev.FlightLaunched,
    ev.LandingTried,
    ev.FlightWentWithCarrier,
    ev.JumpBarred,
    ev.HastyJumpRolled,
)


def seen_order(order: Order, hidden: Container[int], hidden_side: int | None, own_side: int | None = None) -> Order:
    """An order without what it says of another side's plot, or of the inside of the `hidden` ships."""
    match order:
        case Plot(side) if side != own_side:
            return Plot(side, ())
        case Fire(shot) if shot.attackers[0] in hidden:
            return Fire(shot._replace(gunner=""), order.volleys)
        case Fire():
            return replace(order, at_worst=None)
        case Move(courses) if courses[0].ship in hidden:
            return Move(tuple(Course(each.ship, each.turn, each.speed, each.stance) for each in courses))
        case EditShip(ship) | SetBoosts(ship) | RepairNow(ship) | SpendForcePoint(ship) if ship in hidden:
            return EditShip(ship, ())
        case EditShip(ship, components) if any(isinstance(component, Plotted) for component in components):
            return EditShip(ship, tuple(component for component in components if not isinstance(component, Plotted)))
        case AddShip(side, spec) if side == hidden_side:
            return AddShip(side, hidden_spec(spec))
    return order


def seen_event(event: ev.Event, hidden: Container[int], hidden_side: int | None) -> ev.Event | None:
    """An event without the figures of the `hidden` ships, or None if nothing of it can be seen."""
    match event:
        case ev.VolleyFired():
            return _seen_volley(event, hidden)
        case ev.RefereeActed(order):
            return None if seen_order(order, hidden, hidden_side) is not order else event
        # The score is public, but a stake follows from a ship's figures.
        case ev.HarmScored() if event.ship in hidden:
            return ev.HarmScored(event.ship, event.points, stake=0, percent_before=0, percent_after=0)
        case ev.GroundScored() if hidden_side is not None:
            return replace(event, stakes=(0, 0))
        case ev.HoldContested() if event.ship in hidden or event.hold.captor in hidden:
            return None
    if getattr(event, "ship", None) not in hidden:
        return event
    if not isinstance(event, _IN_PLAIN_SIGHT):
        return None
    values = [getattr(event, field.name) for field in fields(event)]
    return type(event)(*(_bare_total(value) if isinstance(value, Roll) else value for value in values))  # type: ignore[arg-type]


def _bare_total(roll: Roll) -> Roll:
    """What a roll came to, without the dice that were thrown."""
    request = roll.request
    bare = RollRequest(request.number, request.purpose, request.ship, terms=(), guns=request.guns)
    return Roll(bare, Answer(roll.total))


def _seen_volley(volley: ev.VolleyFired, hidden: Container[int]) -> ev.VolleyFired:
    plan = volley.plan
    outcome = volley.verdict.outcome
    if volley.lowered_from:
        # The rolls, set against the defence, would tell that the result was lowered.
        verdict = Verdict(outcome, shields_lost=volley.verdict.shields_lost)
        volley = ev.VolleyFired(plan, volley.hit_rolls, None, None, None, verdict)
    if plan.shot.target in hidden:
        return replace(volley, plan=_without_defence(plan), hull=None, verdict=Verdict(outcome))
    if plan.shot.attackers[0] in hidden:
        hit_rolls = tuple(map(_bare_total, volley.hit_rolls))
        verdict = Verdict(outcome, shields_lost=volley.verdict.shields_lost)
        return ev.VolleyFired(_without_attack(plan), hit_rolls, None, volley.hull, None, verdict)
    return volley


def _without_defence(plan: Plan) -> Plan:
    defence = plan.defence._replace(
        shields=min(1, plan.defence.shields),
        hull=1,
        hull_value=1,
        hull_roll=None if plan.defence.hull_roll is None else STAND_IN_HULL,
    )
    return plan._replace(defence=defence, defence_terms=())


def _without_attack(plan: Plan) -> Plan:
    attacks = tuple(
        attack._replace(lots=tuple(lot._replace(terms=(), pool=NO_DICE) for lot in attack.lots))
        for attack in plan.attacks
    )
    return plan._replace(shot=plan.shot._replace(gunner=""), attacks=attacks, damage_terms=(), damage=NO_DICE)
