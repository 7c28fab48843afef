"""The five missions: their ground, their objectives, and where each side may deploy."""

import random
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from game.content.specs import Goal, MapSpec, Objective, ShipSpec, SideSpec, fresh_ship
from game.muster import charges
from game.muster.prices import Purse
from game.rules.geometry import Edge, Point
from game.rules.rule_set import MATCH
from game.rules.scale import Scale
from game.rules.scoring import Ground
from game.rules.terrain import Terrain, TerrainKind

BUDGETS = {"dogfight": 60, "patrol": 300, "squadron": 800, "battle fleet": 3000}
LEAST_BUDGET, MOST_BUDGET = 30, 10_000
# Below this there are too few capital ships for a mission that is about one.
LEAST_FOR_CAPITAL_SHIPS = 200
ROUNDS = 10
# The outpost scores the same at any budget, so out of one purse a flight would be worth far more than its price.
FLIGHT_BUDGET = 80

_PLACES = ("Tarn's Drift", "the Ashen Reach", "Cold Harbour", "the Sable Verge", "Halcyon Deep", "Vesk", "Orrin Gap")
_NORTH, _EAST, _SOUTH, _WEST = 0, 90, 180, 270
_ASTEROID_DIFFICULTY = 12


class Mission(StrEnum):
    HOLD = "hold-the-ground"
    CONVOY = "convoy"
    BLOCKADE = "blockade-run"
    RAID = "raid"
    PRIZE = "take-a-prize"


class Terms(NamedTuple):
    """What a mission asks. Pairs are the attacker's, then the defender's."""

    title: str
    roles: tuple[str, str]
    tasks: tuple[str, str]
    attackers_percent: int  # of the budget
    head_start: int  # the defender's
    least_budget: int = LEAST_FOR_CAPITAL_SHIPS


_HOLD = "Hold the ground, and do more harm than you take."
TERMS = {
    Mission.HOLD: Terms("Hold the ground", ("West", "East"), (_HOLD, _HOLD), 100, 0, LEAST_BUDGET),
    Mission.CONVOY: Terms(
        "Convoy",
        ("Raiders", "Escort"),
        ("Destroy or take all three freighters, or lead on the score.", "Bring all three freighters out, or lead."),
        120,
        250,
    ),
    Mission.BLOCKADE: Terms(
        "Blockade run",
        ("Runners", "Blockade"),
        ("Get the courier past the blockade and off the far edge.", "Destroy or take the courier, or hold it back."),
        80,
        500,
    ),
    Mission.RAID: Terms(
        "Raid",
        ("Raiders", "Garrison"),
        ("Destroy or take all three depots, or lead on the score.", "Keep one depot, and your lead, to the end."),
        120,
        300,
    ),
    Mission.PRIZE: Terms(
        "Take a prize",
        ("Hunters", "Guard"),
        ("Cripple the pay ship and close until it strikes. To destroy it is to lose.", "Keep the pay ship yours."),
        120,
        1500,
    ),
}


class DeploymentZone(NamedTuple):
    """The rectangle in which a side deploys."""

    left: float
    bottom: float
    right: float
    top: float
    facing: int  # the heading toward the enemy's zone

    def nearest_point(self, point: Point) -> Point:
        return max(self.left, min(self.right, point[0])), max(self.bottom, min(self.top, point[1]))


class Battlefield(NamedTuple):
    """A mission laid out, and all that both sides know before they buy. Pairs are by side."""

    mission: Mission
    attacker: int  # the side
    budgets: tuple[int, int]
    zones: tuple[DeploymentZone, DeploymentZone]
    chart: MapSpec  # the map without the fleets: its only ships are the mission's own

    def role(self, side: int) -> str:
        return self.chart.sides[side].name

    def task(self, side: int) -> str:
        return TERMS[self.mission].tasks[side != self.attacker]

    def purses(self, side: int) -> tuple[Purse, ...]:
        """What a side has to spend. Where there is an outpost, starfighters have a budget of their own."""
        if self.outpost:
            return Purse(self.budgets[side], Scale.CAPITAL), Purse(FLIGHT_BUDGET, Scale.STARFIGHTER)
        return (Purse(self.budgets[side]),)

    @property
    def outpost(self) -> Ground | None:
        """The ground for starfighters, far from the big guns."""
        return self.chart.ground[1] if len(self.chart.ground) > 1 else None


class _Layout(NamedTuple):
    """Pairs are the attacker's, then the defender's."""

    size: Point
    zones: tuple[DeploymentZone, DeploymentZone]
    ships: tuple[tuple[ShipSpec, ...], tuple[ShipSpec, ...]] = ((), ())
    objectives: tuple[Objective | None, Objective | None] = (None, None)
    ground: tuple[Ground, ...] = ()
    terrain: tuple[Terrain, ...] = ()


def lay_out(mission: Mission, budget: int, seed: int, attacker: int = 0, outpost: bool = True) -> Battlefield:
    """A mission for a budget. The seed chooses its name and terrain. Only the ground to hold has an `outpost`."""
    terms, rng = TERMS[mission], random.Random(f"{mission}/{seed}")
    layout = _LAYOUTS[mission](budget, rng)
    if not outpost or budget < LEAST_FOR_CAPITAL_SHIPS:
        layout = _without_outpost(layout)
    if mission is Mission.HOLD:
        attacker = 0
    attack, defence = (
        SideSpec(terms.roles[role], layout.ships[role], layout.objectives[role], terms.head_start if role else 0)
        for role in (0, 1)
    )
    tasks = [f"{role}: {task}" for role, task in zip(terms.roles, terms.tasks, strict=True)]
    chart = MapSpec(
        id=f"muster-{mission}",
        name=f"{terms.title} at {rng.choice(_PLACES)}",
        size=layout.size,
        rounds=ROUNDS,
        rules=MATCH,
        sides=(defence, attack) if attacker else (attack, defence),
        terrain=layout.terrain,
        briefing=_HOLD if mission is Mission.HOLD else " ".join(tasks),
        ground=layout.ground,
    )
    attackers_budget = budget * terms.attackers_percent // 100
    if attacker:
        return Battlefield(mission, attacker, (budget, attackers_budget), (layout.zones[1], layout.zones[0]), chart)
    return Battlefield(mission, attacker, (attackers_budget, budget), layout.zones, chart)


def _without_outpost(layout: _Layout) -> _Layout:
    if len(layout.ground) < 2:
        return layout
    width, height = layout.size[0], 2 * layout.ground[0].position[1]
    west, east = (zone._replace(top=height - zone.bottom) for zone in layout.zones)
    return layout._replace(size=(width, height), zones=(west, east), ground=layout.ground[:1])


def _lent(
    charge: charges.Charge, budget: int, heading: int, group: str, places: dict[str, Point]
) -> tuple[ShipSpec, ...]:
    ship_class = charge.built_for(budget)
    ships = (fresh_ship(ship_class, name, place, heading, MATCH, group) for name, place in places.items())
    return tuple(replace(ship, speed=ship_class.space // 2) for ship in ships)


def _names(ships: tuple[ShipSpec, ...]) -> tuple[str, ...]:
    return tuple(ship.name for ship in ships)


def _asteroids(rng: random.Random, *places: Point) -> tuple[Terrain, ...]:
    """Fields of one size at all these places, or as often open space."""
    radius = rng.randint(4, 6)
    fields = tuple(Terrain(TerrainKind.ASTEROIDS, place, radius, _ASTEROID_DIFFICULTY) for place in places)
    return rng.choice((fields, ()))


def _hold(_budget: int, rng: random.Random) -> _Layout:
    ground = Ground((50, 36), 9, 60, "The beacon"), Ground((50, 88), 7, 15, "The outpost")
    moon = (Terrain(TerrainKind.PLANET, (50, rng.choice((20, 52))), rng.randint(3, 4)),)
    terrain = rng.choice((moon, _asteroids(rng, (50, 19), (50, 53)), _asteroids(rng, (50, 19), (50, 53))))
    zones = DeploymentZone(30, 16, 39, 94, _EAST), DeploymentZone(61, 16, 70, 94, _WEST)
    return _Layout((100, 108), zones, ground=ground, terrain=terrain)


def _convoy(budget: int, rng: random.Random) -> _Layout:
    places: dict[str, Point] = {"Fair Measure": (44, 22), "Good Harvest": (40, 22), "Slow Penny": (36, 22)}
    freighters = _lent(charges.FREIGHTER, budget, _EAST, "Convoy", places)
    objectives = Objective(Goal.DESTROY, _names(freighters)), Objective(Goal.ESCAPE, _names(freighters), edge=Edge.EAST)
    zones = DeploymentZone(28, 55, 64, 64, _SOUTH), DeploymentZone(28, 25, 64, 33, _NORTH)
    return _Layout((90, 76), zones, ((), freighters), objectives, terrain=_asteroids(rng, (74, 38)))


def _blockade(budget: int, rng: random.Random) -> _Layout:
    """The courier runs down one flank, so that a blockade which only holds its course never gets near it."""
    (ship,) = _lent(charges.COURIER, budget, _EAST, "", {"Urgent Word": (8, 65)})
    courier = (replace(ship, speed=ship.ship_class.space),)
    objectives = Objective(Goal.ESCAPE, _names(courier), edge=Edge.EAST), Objective(Goal.DESTROY, _names(courier))
    zones = DeploymentZone(24, 18, 33, 54, _EAST), DeploymentZone(55, 18, 64, 54, _WEST)
    return _Layout((90, 72), zones, (courier, ()), objectives, terrain=_asteroids(rng, (44, 16), (44, 56)))


def _raid(budget: int, rng: random.Random) -> _Layout:
    places: dict[str, Point] = {"North Depot": (74, 45), "Main Depot": (76, 36), "South Depot": (74, 27)}
    depots = _lent(charges.DEPOT, budget, _WEST, "Depots", places)
    zones = DeploymentZone(24, 18, 33, 54, _EAST), DeploymentZone(55, 18, 64, 54, _WEST)
    ground = (Ground((64, 36), 9, 60, "The anchorage"),)
    objectives = Objective(Goal.DESTROY, _names(depots)), None
    return _Layout((96, 72), zones, ((), depots), objectives, ground, _asteroids(rng, (44, 16), (44, 56)))


def _prize(budget: int, _rng: random.Random) -> _Layout:
    """It has no terrain, and edges too far off to reach, so that the guard cannot throw the prize away."""
    prize = _lent(charges.PAY_SHIP, budget, _NORTH, "", {"Quarter Day": (73, 45)})
    zones = DeploymentZone(27, 27, 36, 63, _EAST), DeploymentZone(61, 27, 70, 63, _WEST)
    ground = (Ground((62, 45), 9, 40, "The roads"),)
    return _Layout((115, 90), zones, ((), prize), (Objective(Goal.CAPTURE, _names(prize)), None), ground)


_LAYOUTS: dict[Mission, Callable[[int, random.Random], _Layout]] = {
    Mission.HOLD: _hold,
    Mission.CONVOY: _convoy,
    Mission.BLOCKADE: _blockade,
    Mission.RAID: _raid,
    Mission.PRIZE: _prize,
}
