"""A battle's running score: stakes, ground and prizes (16.4 to 16.6)."""

from collections.abc import Sequence

from game.battle.components import Fate
from game.battle.objectives import fulfils
from game.battle.ship import Ship
from game.battle.snapshot import BOTH_SIDES, Snapshot
from game.battle.value import class_value
from game.content.maps.reader import DEFAULT_GROUND_POINTS
from game.content.specs import Goal, MapSpec
from game.rules.geometry import Point, distance, rounded
from game.rules.movement import FIRING
from game.rules.rule_set import RuleSet
from game.rules.scoring import DESTROYED_SCORE, FLED_SCORE, FLEET_STAKE, Ground
from game.rules.terrain import TerrainKind

# The ground of a map that has neither ground nor objectives.
MIDDLE_RADIUS = 8


def stakes(snapshot: Snapshot) -> list[int]:
    """Each ship's stake, by id: its share of its fleet's value, in points. Reserves and surprises count once in."""
    kinds = [(ship.identity.side, class_value(ship.identity.ship_class)) for ship in snapshot.ships]
    fleets = [0, 0]
    reserve = Fate.RESERVE  # looking up a member of an enum is slow
    for ship, (side, value) in zip(snapshot.ships, kinds, strict=True):
        if ship.presence.fate is not reserve:
            fleets[side] += value
    stake = {(side, value): max(1, round(FLEET_STAKE * value / max(1, fleets[side]))) for side, value in set(kinds)}
    return [stake[kind] for kind in kinds]


def toll_percent(snapshot: Snapshot, ship: Ship) -> int:
    """The share of its stake that a ship's fate, or else its damage, is now worth to the enemy."""
    fate = ship.presence.fate
    if fate is Fate.DESTROYED:
        return DESTROYED_SCORE
    if fate is Fate.CAPTURED:
        return snapshot.rules.prize_score
    if fate in (Fate.JUMPED, Fate.LEFT) and not _escaped(snapshot, ship):
        return max(FLED_SCORE, ship.harm_percent)
    return ship.harm_percent


def _escaped(snapshot: Snapshot, ship: Ship) -> bool:
    if ship.berth.carrier is not None and _escaped(snapshot, snapshot.ships[ship.berth.carrier]):
        return True
    objective = snapshot.map.sides[ship.side].objective
    if objective is None or objective.goal is not Goal.ESCAPE:
        return False
    return ship.name in objective.ships and fulfils(ship, objective)


def harm_score(snapshot: Snapshot, side: int) -> int:
    """What a side has scored for harm to the enemy's ships."""
    return sum([ship.toll.points for ship in snapshot.ships if ship.identity.side != side])


def score(snapshot: Snapshot, side: int) -> int:
    """A side's whole score: any head start, its ground, and the harm that it has done."""
    return snapshot.map.sides[side].head_start + snapshot.ground_score.points[side] + harm_score(snapshot, side)


def ground_in_play(spec: MapSpec, rules: RuleSet) -> tuple[Ground, ...]:
    """The ground that scores. A map with neither ground nor objectives has some, midway between its fleets."""
    if not rules.running_score:
        return ()
    if spec.ground or any(side.objective for side in spec.sides):
        return spec.ground
    starts = [[ship.position for ship in side.ships if ship.starts_on_map] for side in spec.sides]
    if not all(starts):
        return ()
    first, second = map(_middle, starts)
    middle = rounded(_middle([first, second]))
    # A planet in the way is circled, with room to fly round it.
    planets = [each for each in spec.terrain if each.kind is TerrainKind.PLANET]
    filled = [each.radius for each in planets if distance(each.position, middle) < each.radius]
    return (Ground(middle, MIDDLE_RADIUS + max(filled, default=0), DEFAULT_GROUND_POINTS, "The middle"),)


def _middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def can_hold_ground(ship: Ship) -> bool:
    """Whether a ship is under way and able to fire, as it must be to count toward holding ground."""
    return bool(ship.velocity.speed and ship.helm.stance in FIRING and not ship.frozen and ship.working_guns)


def stakes_in(snapshot: Snapshot, ground: Ground) -> tuple[int, int]:
    """Each side's stake in a piece of ground, as the ships now stand."""
    inside = [ship for ship in snapshot.present if ground.contains(ship.position) and can_hold_ground(ship)]
    if not inside:
        return 0, 0
    stake = stakes(snapshot)
    first, second = (sum([stake[ship.id] for ship in inside if ship.side == side]) for side in BOTH_SIDES)
    return first, second


def ground_left(snapshot: Snapshot) -> int:
    """The most that ground can still score for one side, in the rounds after this one."""
    rounds_left = max(0, snapshot.map.rounds - snapshot.turn.round)
    return rounds_left * sum(ground.points for ground in ground_in_play(snapshot.map, snapshot.rules))


def can_take_prizes(ship: Ship) -> bool:
    """Whether crippled enemies strike to this ship: a capital ship that is armed and still in fighting order."""
    return ship.capital and not ship.helpless and not ship.crippled and bool(ship.working_guns)


def may_strike(snapshot: Snapshot, ship: Ship) -> bool:
    """Whether a ship strikes when it is crippled. A hulk fights on, as does one that has only to be disabled."""
    objective = snapshot.map.sides[1 - ship.side].objective
    to_be_disabled = objective is not None and objective.goal is Goal.DISABLE and ship.name in objective.ships
    return bool(snapshot.rules.strike_range) and ship.capital and not ship.hulk and not to_be_disabled


def strikes_to(snapshot: Snapshot, ship: Ship) -> Ship | None:
    """The nearest enemy that a ship would strike to, if it were crippled and the round ended now."""
    if not may_strike(snapshot, ship):
        return None
    near = [
        (apart, enemy.id)
        for enemy in snapshot.enemies(ship.side)
        if (apart := distance(enemy.position, ship.position)) <= snapshot.rules.strike_range and can_take_prizes(enemy)
    ]
    return snapshot.ships[min(near)[1]] if near else None
