"""A shot or a volley cut out of its battle, without the ships, plots and objectives that are no part of it."""

from collections.abc import Sequence

from game.battle.components import Plotted, Tasks
from game.battle.events import VolleyFired
from game.battle.history import Entry
from game.battle.orders import Fire
from game.battle.planning import plan_shot
from game.battle.ship import Ship
from game.battle.snapshot import Group, Phase, Snapshot, Turn
from game.battle.steps.same_dice import fired_again
from game.battle.steps.walkthrough import Taken
from game.battle.surprises import unseen_ship
from game.content.maps.steps import FireStep, Show, Topic
from game.content.specs import MapSpec, SideSpec
from game.explain.volleys.account import volleys_of
from game.rules.grouped_fire import COMBINE_LIMITS
from game.rules.plan import Shot


def shot_alone(snapshot: Snapshot, shot: Shot) -> Entry:
    """A shot that has not been rolled, as an order of which nothing has come."""
    alone = _alone(snapshot, shot)
    return Entry(Fire(shot), (), (), alone, alone)


def volley_alone(entry: Entry, fired: VolleyFired) -> Entry:
    """An order as far as one of its volleys, which is then its last."""
    shot = fired.plan.shot
    volleys = volleys_of(entry)
    place = next(place for place, volley in enumerate(volleys) if volley.fired == fired)
    events = tuple(event for volley in volleys[: place + 1] for event in (volley.fired, *volley.aftermath))
    order = Fire(shot, place + 1)
    before = _alone(entry.before, shot)
    rolls = entry.rolls
    after = entry.after
    if later := volleys[place + 1 :]:
        # History holds no moment between the volleys of one order.
        rolls = tuple(roll for roll in rolls if roll.request.number < later[0].fired.hit_rolls[0].request.number)
        after = fired_again(before, order, rolls).after
    return Entry(order, events, rolls, before, before._replace(ships=_cast(after, shot)))


def _alone(snapshot: Snapshot, shot: Shot) -> Snapshot:
    """The moment of a shot, at which it is the attackers' turn, with a Command roll that lets them combine."""
    spec = snapshot.map
    lead = snapshot.ships[shot.attackers[0]]
    sides = SideSpec(spec.sides[0].name, ()), SideSpec(spec.sides[1].name, ())
    bare_map = MapSpec("excerpt", spec.name, spec.size, spec.rounds, snapshot.rules, sides, spec.terrain)
    best_command_roll, _ = COMBINE_LIMITS[0]
    group = Group(lead.side, lead.identity.group or lead.name, shot.attackers, best_command_roll)
    turn = Turn(snapshot.turn.round, Phase.FIRE, (group,), (0,))
    return Snapshot(bare_map, snapshot.rules, turn, _cast(snapshot, shot))


def _cast(snapshot: Snapshot, shot: Shot) -> tuple[Ship, ...]:
    """The ships of a shot. A ship's id is its place, so blanks stand in for any before them."""
    cast = {shot.target, *shot.attackers}

    def kept(ship: Ship) -> Ship:
        beams = tuple(hold for hold in ship.holds.beams if hold.captor in cast)
        return ship._replace(plotted=Plotted(), tasks=Tasks(), holds=ship.holds._replace(beams=beams))

    ships = snapshot.ships[: max(cast) + 1]
    return tuple(kept(ship) if ship.id in cast else unseen_ship(ship.id, 0, snapshot.rules) for ship in ships)


def as_step(entry: Entry, show: Show | None, stops: Sequence[Topic]) -> Taken:
    """An excerpt, as if a lesson's step had taken it. Raises `Refused` for a shot that cannot be taken."""
    assert isinstance(entry.order, Fire)
    shot = entry.order.shot
    ships = entry.before.ships
    attackers = tuple(ships[ship].name for ship in shot.attackers)
    step = FireStep(attackers, ships[shot.target].name, shot.battery, show=show, stops=tuple(stops))
    if volleys := volleys_of(entry):
        return Taken(step, entry.before, entry.after, shot.target, entry=entry, plan=volleys[-1].plan)
    return Taken(step, entry.before, entry.after, shot.target, plan=plan_shot(entry.before, shot))
