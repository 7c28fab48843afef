"""Ready-made set-ups for the laboratory."""

from dataclasses import replace
from typing import NamedTuple

from game.battle.planning import cannot_group
from game.battle.snapshot import Snapshot
from game.content import library
from game.content.specs import ShipSpec, fresh_ship
from game.explain.laboratory.experiment import bench
from game.rules.geometry import Arc
from game.rules.plan import Shot
from game.rules.rule_set import RuleSet
from game.rules.shields import Split


class Placed(NamedTuple):
    """A ship of an example."""

    class_id: str
    name: str
    x: float
    y: float
    heading: int
    speed: int
    shielded_arc: Arc = Arc.FRONT  # which has all of its shields

    def spec(self, group: str, rules: RuleSet) -> ShipSpec:
        ship = fresh_ship(library.ship_class(self.class_id), self.name, (self.x, self.y), self.heading, rules, group)
        return replace(ship, speed=self.speed, shields=Split().plus(self.shielded_arc, ship.shields.total))


class Example(NamedTuple):
    """A set-up, and the point that it makes."""

    title: str
    point: str
    attackers: tuple[Placed, ...]
    target: Placed

    def set_up(self, rules: RuleSet) -> tuple[Snapshot, Shot]:
        """The example's battle, and a shot of the first battery by every attacker that the rules let combine."""
        attackers = [ship.spec("Amber group", rules) for ship in self.attackers]
        snapshot = bench(attackers, [self.target.spec("", rules)], rules)
        battery = attackers[0].ship_class.batteries[0]
        target = snapshot.ships[-1]
        firing = 1 if cannot_group(snapshot.ships[0], battery, target) else len(attackers)
        return snapshot, Shot(tuple(range(firing)), target.id, battery.name)


_DESTROYER = "imperial-star-destroyer"

# The shot that the capital-combat rule was written to mend.
THE_COMPLAINT = Example(
    "Two Star Destroyers",
    "On a shielded arc the book beats the house rule, until there are enough guns.",
    (Placed(_DESTROYER, "Relentless", 88, 98, 80, 2),),
    Placed(_DESTROYER, "Turncoat", 111, 102, 260, 2),
)

EXAMPLES = (
    Example(
        "A broadside at a frigate",
        "Twenty guns make one damage roll. Turn the frigate and watch the struck arc.",
        (Placed(_DESTROYER, "Relentless", 88, 102, 10, 3),),
        Placed("nebulon-b-frigate", "Lantern", 111, 97, 120, 4, Arc.BACK),
    ),
    THE_COMPLAINT,
    Example(
        "Corvettes combine their fire",
        "One corvette can barely scratch a frigate. Three in one volley can.",
        tuple(Placed("corellian-corvette", f"Dart {n + 1}", 92, 108 - 8 * n, 90, 4) for n in range(3)),
        Placed("nebulon-b-frigate", "Lantern", 110, 100, 90, 3),
    ),
    Example(
        "A dogfight",
        "Head-on, crossing or on the tail: relative speed decides it.",
        (Placed("x-wing", "Red Two", 96, 98, 70, 8),),
        Placed("tie-fighter", "Talon", 105, 102, 200, 10),
    ),
    Example(
        "A Star Destroyer at a fighter",
        "Deadly against a steady pilot; a good dodge is beyond the capped dice.",
        (Placed(_DESTROYER, "Relentless", 88, 100, 60, 2),),
        Placed("x-wing", "Red Two", 114, 103, 300, 8),
    ),
)
