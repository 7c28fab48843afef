"""The volleys that ships could fire as they stand, each at its best aim. The panel and the computer share them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from game.battle.attack import check_can_fire, difficulty_terms, range_against
from game.battle.long_shots import before_firing, is_long_shot
from game.battle.orders import Refused, refusal
from game.battle.planning import meets_shields, plan_shot
from game.battle.ship import Ship
from game.battle.sighting import Sighting, sight, speed_case
from game.battle.snapshot import Snapshot
from game.content.specs import Battery
from game.rules.geometry import Arc
from game.rules.modifiers import number_of
from game.rules.plan import Plan, Shot
from game.rules.targeting import Aim
from game.tactics.dice_tables import DIFFICULTIES
from game.tactics.gauges import Gunnery, gauge, gunnery_of, guns_to_name, plan_results, shooter_of
from game.tactics.gun_crews import Crews, crews_of, guns_in, with_more_guns
from game.tactics.stakes import Stakes


class Share(NamedTuple):
    """One ship's guns, ready for a target."""

    ship: Ship
    place: int  # of the battery
    crews: Crews
    difficulty: int
    sighting: Sighting

    @property
    def guns(self) -> int:
        return guns_in(self.crews)


class Gauged(NamedTuple):
    """A volley as the gauges weigh it. The first share is the lead ship's."""

    shares: tuple[Share, ...]
    target: Ship
    gunnery: Gunnery
    aim: int  # its place among the gunnery's shots
    harm: float  # expected, in points

    @property
    def battery(self) -> Battery:
        return self.gunnery.battery


class Shares:
    """The shares that ships could have in volleys at one moment, each part worked out once. Ships are known by id."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._terrain = snapshot.map.terrain
        self._shares: dict[tuple[int, int, int], Share | None] = {}
        self._sightings: dict[tuple[int, int], Sighting] = {}
        self._crews: dict[tuple[int, int, Arc], Crews] = {}

    def of(self, ship: Ship, place: int, target: Ship) -> Share | None:
        """The guns of a battery that could fire at a target, if any could."""
        key = (ship.identity.id, place, target.identity.id)
        if key not in self._shares:
            self._shares[key] = self._new_share(ship, place, target)
        return self._shares[key]

    def _new_share(self, ship: Ship, place: int, target: Ship) -> Share | None:
        battery = ship.identity.ship_class.batteries[place]
        sighting = self._sighting(ship, target)
        band = range_against(battery, target.ship_class, ship.rules).band(sighting.distance)
        if band is None or sighting.blocked or not (crews := self._ready(ship, place, sighting.arc)):
            return None
        return Share(ship, place, crews, number_of(difficulty_terms(battery, target, band, sighting)), sighting)

    def _sighting(self, ship: Ship, target: Ship) -> Sighting:
        key = (ship.identity.id, target.identity.id)
        if key not in self._sightings:
            self._sightings[key] = sight(ship, target, self._terrain, speed_case(ship, target))
        return self._sightings[key]

    def _ready(self, ship: Ship, place: int, arc: Arc) -> Crews:
        """The guns of a battery that could fire into an arc."""
        key = (ship.identity.id, place, arc)
        if key not in self._crews:
            self._crews[key] = () if refusal(check_can_fire, ship, place) else crews_of(ship, place, arc)
        return self._crews[key]


def share_of(snapshot: Snapshot, ship: Ship, place: int, target: Ship) -> Share | None:
    """One share by itself. Either ship may be a "what if"."""
    return Shares(snapshot).of(ship, place, target)


def gauged(stakes: Stakes, shares: Sequence[Share], target: Ship) -> Gauged:
    """A volley of these guns. Those of other ships are taken to roll as the lead's do, at the mean difficulty."""
    lead = shares[0]
    gunnery = gunnery_of(shooter_of(lead.ship, lead.ship.helm.stance), lead.place, target.ship_class, stakes.plain)
    return _gauged(stakes, shares, target, gunnery)


def regauged(stakes: Stakes, volley: Gauged, shares: Sequence[Share]) -> Gauged:
    """A volley with other guns, but the same lead battery and target. It is quicker than `gauged`."""
    return _gauged(stakes, shares, volley.target, volley.gunnery)


def _gauged(stakes: Stakes, shares: Sequence[Share], target: Ship, gunnery: Gunnery) -> Gauged:
    lead = shares[0]
    crews, difficulty = lead.crews, lead.difficulty
    if len(shares) > 1:
        guns = all_difficulties = 0
        for share in shares:
            for _, count in share.crews:
                guns += count
                all_difficulties += count * share.difficulty
        crews = with_more_guns(crews, guns - lead.guns)
        difficulty = round(all_difficulties / guns)
    shields = target.shields_facing(lead.sighting.struck) if meets_shields(gunnery.battery.kind, target.rules) else 0
    if gunnery.singly and gunnery.least_chance and lead.ship.arcs.batteries[lead.place].fired:
        every_gun = crews_of(before_firing(lead.ship, lead.place), lead.place, lead.sighting.arc)
        harms, aims = gauge(gunnery, crews, stakes.target(target), shields, every_gun)
    else:
        harms, aims = gauge(gunnery, crews, stakes.target(target), shields)
    at = min(difficulty, DIFFICULTIES - 1)
    return Gauged(tuple(shares), target, gunnery, aims.item(at), harms.item(at) * stakes.points[target.id])


def plan_of(stakes: Stakes, volley: Gauged) -> Plan | None:
    """The volley planned by the rules, with a plainer aim if one of its ships cannot take the best."""
    if not volley.gunnery.shots:
        return None
    best = volley.gunnery.shots[volley.aim]
    plainer = [best._replace(vital=vital) for vital in reversed(range(best.vital))]
    plan = next(_plans(stakes, volley, [best, *plainer, Shot((), 0, best.battery)]), None)
    if plan is None or not volley.harm or not is_long_shot(stakes.snapshot, plan):
        return plan
    # The gauge of ships that combine is an estimate, so its aim can prove to be just too long a shot.
    allowed = [each for each in _plans(stakes, volley, volley.gunnery.shots) if not is_long_shot(stakes.snapshot, each)]
    return max([each for each in allowed if harm_of(stakes, each) > 0], key=partial(harm_of, stakes), default=plan)


def _plans(stakes: Stakes, volley: Gauged, aims: Sequence[Shot]) -> Iterator[Plan]:
    """The volley at each of these aims that the rules can plan."""
    ships = tuple(share.ship.id for share in volley.shares)
    for shot in (aim._replace(attackers=ships, target=volley.target.id) for aim in aims):
        with suppress(Refused):
            plan = plan_shot(stakes.snapshot, shot)
            if shot.aim is Aim.WEAPONS:
                named = guns_to_name(plan, stakes.target(volley.target))
                plan = plan_shot(stakes.snapshot, shot._replace(aim_guns=named))
            yield plan


def harm_of(stakes: Stakes, plan: Plan) -> float:
    """The points that one volley can expect to cost its target. It is below 0 where it throws away a prize."""
    shot = plan.shot
    target = stakes.snapshot.ships[plan.shot.target]
    worths = stakes.target(target).row(plan.defence.kind, shot.aim, shot.aim_battery)
    return stakes.points[target.id] * float(plan_results(plan) @ worths)
