"""The laboratory's bench: some ships and a shot, changed only by a referee's orders."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.battle.battle import Battle
from game.battle.components import Arcs, Component, Dodge, Fate, Guns, Holds, Ionization, Position, Presence
from game.battle.orders import AddShip, EditShip, Refused, SetRules, TakeBack, refusal
from game.battle.planning import plan_shot
from game.battle.ship import Ship, ionized_further, ship_from
from game.battle.skills import dodge_cap, dodge_scale_dice, dodge_terms
from game.battle.snapshot import Snapshot, Turn, opening
from game.content.maps.steps import Control
from game.content.reading.spelling import unused_name
from game.content.specs import MapSpec, ShipClass, ShipSpec, SideSpec, fresh_ship
from game.rules import geometry, movement
from game.rules.damage import Level
from game.rules.dice import SIDES, greatest_total, least_total
from game.rules.geometry import Point
from game.rules.modifiers import code_of
from game.rules.plan import Shot
from game.rules.rule_set import RuleSet
from game.tactics.best_shots import best_shot
from game.tactics.forecast import with_likely_rolls

BENCH_MARGIN = 100  # of empty space beyond the furthest ship
SIDE_NAMES = ("Amber", "Blue")
MOST_SHIPS = 24  # on a side
# Ships that are added to a group stand this far apart.
_CAPITAL_GAP = 10
_FIGHTER_GAP = 2.5


class ExerciseGoal(NamedTuple):
    """What a lesson asks the player to achieve in the laboratory."""

    text: str
    hint: str
    check: Callable[[Snapshot, Shot], tuple[bool, str]]  # whether it is met, and a few words on how near it is
    on_met: Callable[[], object]  # called the first time
    controls: frozenset[Control]  # all that may be changed


def bench(first: Sequence[ShipSpec], second: Sequence[ShipSpec], rules: RuleSet) -> Snapshot:
    """A battle of two sides in empty space."""
    sides = SideSpec(SIDE_NAMES[0], tuple(first)), SideSpec(SIDE_NAMES[1], tuple(second))
    width = BENCH_MARGIN + max(along for ship in (*first, *second) for along in ship.position)
    return opening(MapSpec("laboratory", "Laboratory", (width, width), 1, rules, sides))


def dodges(ship: Ship, cap: int) -> range:
    """The totals that a ship's dodge can have, leaving aside the wild die."""
    code = code_of(dodge_terms(ship))
    return range(least_total(code, False), int(greatest_total(code, cap, False)) + 1)


def _within(value: int, allowed: range) -> int:
    return max(allowed[0], min(allowed[-1], value))


def _possible_dodge(ship: Ship, dodge: Dodge) -> Dodge:
    """The nearest dodge to this one that the ship's dice could give, against each scale of weapon (1.4)."""
    total = _within(dodge.total, dodges(ship, SIDES))
    if more_dice := dodge_scale_dice(ship):
        return Dodge(total, total + _within(dodge.other_scale - total, range(more_dice, more_dice * SIDES + 1)))
    cap = dodge_cap(ship)
    if cap == SIDES:
        return Dodge(total, total)
    return Dodge(total, min(total, _within(dodge.other_scale, dodges(ship, cap))))


class _UndoMark(NamedTuple):
    """A state of the bench that undo can return to."""

    battle: Battle
    entries: int  # of its history
    shot: Shot


class Experiment:
    """A battle that is set up by hand to try one shot, with undo.

    The guns are always ready, and a group's Command roll is taken to be enough to combine its fire.
    """

    def __init__(self, snapshot: Snapshot, shot: Shot) -> None:
        self._marks: list[_UndoMark] = []
        self.load(snapshot, shot)

    def load(self, snapshot: Snapshot, shot: Shot) -> None:
        """Start afresh from any moment of any battle, even one in which the shot's ships are gone."""
        # Objectives are dropped, because they would sway which shot is called the best.
        first, second = (side._replace(objective=None) for side in snapshot.map.sides)
        start = snapshot._replace(turn=Turn(), map=replace(snapshot.map, sides=(first, second), steps=()))
        self.battle = Battle(start, seed=0)
        self.shot = shot
        for ship in start.ships:
            if ship.id in (shot.target, *shot.attackers) and not ship.present:
                afloat = ship.damage._replace(condition=min(ship.damage.condition, Level.SEVERE))
                self.battle.do(EditShip(ship.id, (Presence(), afloat)))
            guns = Arcs(tuple(Guns(battery.damage, battery.ammo) for battery in ship.arcs.batteries))
            self.battle.do(EditShip(ship.id, (guns, Holds())))
            self._give_dodge(ship.id)

    @property
    def snapshot(self) -> Snapshot:
        return self.battle.snapshot

    @property
    def attacker(self) -> Ship:
        return self.snapshot.ships[self.shot.attackers[0]]

    @property
    def target(self) -> Ship:
        return self.snapshot.ships[self.shot.target]

    @property
    def armed(self) -> bool:
        return bool(self.attacker.ship_class.batteries)

    def mark(self) -> None:
        """Begin a change that `undo` will take back whole."""
        here = _UndoMark(self.battle, len(self.battle.history), self.shot)
        if self._marks[-1:] != [here]:
            self._marks.append(here)

    @property
    def can_undo(self) -> bool:
        return bool(self._marks)

    def undo(self) -> None:
        """Take back everything since the last `mark`."""
        self.battle, entry, self.shot = self._marks.pop()
        if entry < len(self.battle.history):
            self.battle.do(TakeBack(entry))

    def edit(self, ship_id: int, *components: Component) -> None:
        """Replace components, and keep the speed, the dodge and the guns that fire within what is then possible."""
        ship = self.battle.do(EditShip(ship_id, components)).after.ships[ship_id]
        limit = movement.speed_limit(ship.top_speed, ship.helm.stance)
        if ship.velocity.speed > limit:
            self.battle.do(EditShip(ship_id, (ship.velocity._replace(speed=limit),)))
        if dodge := ship.helm.dodge:
            possible = _possible_dodge(ship, dodge)
            if possible != dodge:
                self.battle.do(EditShip(ship_id, (ship.helm._replace(dodge=possible),)))
        self._give_dodge(ship_id)
        if self.shot.guns and not self._possible(self.shot) and self._possible(self.shot._replace(guns=None)):
            self.shot = self.shot._replace(guns=None)

    def _give_dodge(self, ship_id: int) -> None:
        """Give an average dodge to a ship that evades and has none."""
        ship = self.snapshot.ships[ship_id]
        helm = with_likely_rolls(self.snapshot, [ship]).ships[ship_id].helm
        if helm != ship.helm:
            self.battle.do(EditShip(ship_id, (helm,)))

    def place(self, ship_id: int, point: Point) -> None:
        """Move a ship to a point, or as near to it as the map allows."""
        self.edit(ship_id, Position(*self.snapshot.map.nearest_point(point)))

    def _set_ionized(self, ship_id: int, results: int) -> None:
        """Give a ship so many ionized results, and freeze it if they are enough."""
        ship = self.snapshot.ships[ship_id]
        clear = ship._replace(ionization=Ionization())
        self.edit(ship_id, ionized_further(clear, results))

    def set_rules(self, rules: RuleSet) -> None:
        """Change the rules, and keep the ships and the shot within what the new ones allow."""
        before = self.snapshot.rules
        self.battle.do(SetRules(rules))
        for ship in self.snapshot.present:
            was = ship.under(before)
            if dodge_cap(ship) != dodge_cap(was) or dodge_scale_dice(ship) != dodge_scale_dice(was):
                self.edit(ship.id, ship.helm._replace(dodge=None))
            if rules.freeze_at != before.freeze_at:
                self._set_ionized(ship.id, ship.ionized)
            elif ship.top_speed < was.top_speed:
                self.edit(ship.id)
        if rules.damage is not before.damage or not self._possible(self.shot):
            self._choose_guns(self.shot._replace(guns=None))

    def set_class(self, ship_ids: Sequence[int], ship_class: ShipClass) -> None:
        """Put unharmed ships of another class in these ones' places. A group that changes scale forms up afresh."""
        for ship_id in ship_ids:
            old = self.snapshot.ships[ship_id]
            others = (other.name for other in self.snapshot.ships if other is not old)
            # A ship that is named after its class takes the new one's name.
            name = unused_name(ship_class.name, others) if old.name.startswith(old.ship_class.name) else old.name
            spec = fresh_ship(ship_class, name, old.position, old.velocity.heading, old.rules, old.identity.group)
            new = ship_from(replace(spec, speed=old.velocity.speed), ship_id, old.side, self.snapshot.rules)
            self.edit(ship_id, *new.components)
            if ship_id != ship_ids[0] and old.capital is not new.capital:
                self.place(ship_id, self._berth(self.snapshot.ships[ship_ids[0]], ship_id))
        self._choose_guns(self.shot._replace(guns=None), afresh=self.attacker.id in ship_ids)

    def add_beside(self, ship_id: int) -> int:
        """Add another ship like this one to its group, on the same course, and return its id."""
        lead = self.snapshot.ships[ship_id]
        if len(self.snapshot.fleet(lead.side)) >= MOST_SHIPS:
            raise Refused(f"The laboratory holds {MOST_SHIPS} ships a side.")
        group = lead.identity.group or unused_name("Group", (ship.identity.group for ship in self.snapshot.ships))
        self.edit(ship_id, lead.identity._replace(group=group))
        stem = lead.name.rstrip("0123456789 ") or lead.name
        name = unused_name(stem, [stem, *(ship.name for ship in self.snapshot.ships)])
        spec = fresh_ship(lead.ship_class, name, lead.position, lead.velocity.heading, lead.rules, group)
        self.battle.do(AddShip(lead.side, spec))
        added = self.snapshot.ships[-1].id
        self.edit(added, lead.velocity, lead.helm, lead.shields)
        self.place(added, self._berth(lead, added))
        if ship_id in self.shot.attackers:
            joined = self.shot._replace(attackers=(*self.shot.attackers, added))
            self.shot = joined if self._possible(joined) else self.shot
        return added

    def _berth(self, lead: Ship, newcomer: int) -> Point:
        """The nearest free place in line abreast, as the other end of the shot sees it."""
        other = self.target if lead.side == self.attacker.side else self.attacker
        toward = geometry.bearing(lead.position, other.position)
        gap = _CAPITAL_GAP if lead.capital else _FIGHTER_GAP
        places = (
            geometry.ahead(geometry.ahead(lead.position, toward, -gap * rank), toward + 90, gap * file)
            for rank in range(2 * MOST_SHIPS)
            for file in (0, 1, -1, 2, -2)
        )
        taken = [ship.position for ship in self.snapshot.present if ship.id != newcomer]
        free = (place for place in places if all(geometry.distance(place, spot) > gap / 2 for spot in taken))
        return next(free, lead.position)

    def remove(self, ship_id: int) -> None:
        """Take a ship off the bench. Raises `Refused` for the last of a side."""
        ship = self.snapshot.ships[ship_id]
        others = [other.id for other in self.snapshot.fleet(ship.side) if other.id != ship_id]
        if not others:
            raise Refused("Each side needs a ship.")
        self.edit(ship_id, Presence(Fate.RESERVE))
        attackers = tuple(other for other in self.shot.attackers if other != ship_id) or (others[0],)
        target = others[0] if ship_id == self.shot.target else self.shot.target
        self._choose_guns(self.shot._replace(attackers=attackers, target=target))

    def involve(self, ship_id: int) -> None:
        """Make a ship the target, or one that fires, according to its side."""
        if self.snapshot.ships[ship_id].side == self.target.side:
            if ship_id != self.shot.target:
                self._choose_guns(self.shot._replace(target=ship_id))
        elif ship_id not in self.shot.attackers:
            self._choose_guns(self.shot._replace(attackers=(ship_id,), guns=None))

    def return_fire(self) -> None:
        """Have the target fire at the attacker instead."""
        self._choose_guns(Shot((self.shot.target,), self.attacker.id, ""), afresh=True)

    def keep(self, after: Ship) -> None:
        """Leave a ship with the harm that a volley did to it."""
        self.edit(after.id, after.shields, after.damage, after.ionization, after.arcs, after.hyperdrive)

    def _possible(self, shot: Shot) -> bool:
        return refusal(plan_shot, self.snapshot, shot) is None

    def _choose_guns(self, shot: Shot, afresh: bool = False) -> None:
        """Choose this shot if it is possible, or the same from its first ship alone, or else the best there is."""
        ship = self.snapshot.ships[shot.attackers[0]]
        target = self.snapshot.ships[shot.target]
        kept = [] if afresh else [shot, shot._replace(attackers=(ship.id,), guns=None)]
        if possible := next(filter(self._possible, kept), None):
            self.shot = possible
        elif option := best_shot(self.snapshot, ship, [target]):
            self.shot = option.plan.shot
        else:
            batteries = ship.ship_class.batteries
            self.shot = Shot((ship.id,), target.id, batteries[0].name if batteries else "")
