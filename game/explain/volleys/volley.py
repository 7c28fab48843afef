"""One volley of a history, with its target as it was and what became of it."""

from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple, TypeVar

from game.battle import events as ev
from game.battle.history import Entry
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.damage import Level, Outcome, Verdict
from game.rules.plan import Plan
from game.rules.targeting import SYSTEMS, Aim, deal_points
from game.rules.weapons import GUN_INOPERABLE, Kind

Wanted = TypeVar("Wanted", bound=ev.Event)

_HARMS = (ev.ShieldsLost, ev.Ionized, ev.Damaged, ev.EffectRolled, ev.GunsDamaged, ev.ShipGone)


class Change(NamedTuple):
    what: str
    before: str
    after: str
    rule: str
    outcome: Outcome | None = None  # whose colour it takes
    note: str = ""


@dataclass(frozen=True, eq=False)
class Volley:
    fired: ev.VolleyFired
    snapshot: Snapshot  # before its order
    earlier: tuple[ev.Event, ...]  # of the same order, where guns fired singly
    aftermath: tuple[ev.Event, ...]

    @property
    def plan(self) -> Plan:
        return self.fired.plan

    @property
    def verdict(self) -> Verdict:
        return self.fired.verdict

    @property
    def attackers(self) -> list[Ship]:
        return [self.snapshot.ships[ship] for ship in self.plan.shot.attackers]

    @property
    def attacker_name(self) -> str:
        lead, *others = self.attackers
        return lead.identity.group if others else lead.name

    @property
    def target(self) -> Ship:
        """With the shields and the condition that this volley met."""
        ship = self.snapshot.ships[self.plan.shot.target]
        for event in self.earlier:
            if isinstance(event, ev.ShieldsLost):
                ship = ship._replace(shields=ship.shields._replace(split=event.after))
            elif isinstance(event, ev.Damaged):
                ship = ship._replace(damage=ship.damage.with_level(event.aim, event.after))
        return ship

    @property
    def by_points(self) -> bool:
        return self.plan.defence.hull_roll is None

    @property
    def damage(self) -> int:
        """With any bonus."""
        return sum(roll.total for roll in (self.fired.damage, self.fired.bonus) if roll)

    @property
    def resistance(self) -> int:
        defence = self.plan.defence
        return self.fired.hull.total if self.fired.hull else defence.shields + defence.hull

    @property
    def rolled_outcome(self) -> Outcome:
        """What the dice said, before any referee's mercy."""
        return self.fired.lowered_from or self.verdict.outcome

    def caused(self, kind: type[Wanted]) -> Wanted | None:
        return next((event for event in self.aftermath if isinstance(event, kind)), None)

    def named_guns(self) -> list[tuple[int, int]]:
        """The damage points of each gun that counter-battery fire named, before and after."""
        place = self.target.ship_class.battery_named(self.plan.shot.aim_battery) or 0
        before = self.target.arcs.batteries[place].damage
        for event in self.earlier:
            if isinstance(event, ev.VolleyFired):
                before = deal_points(before, event.plan.guns_named, event.verdict.gun_points)
        after = deal_points(before, self.plan.guns_named, self.verdict.gun_points)
        return [(before[gun], after[gun]) for gun in self.plan.guns_named]

    def changes(self) -> list[Change]:
        """The target's figures that this kind of shot can touch, before and after."""
        plan, target = self.plan, self.target
        rows = []
        if plan.defence.kind is Kind.TRACTOR:
            held = self.verdict.outcome is Outcome.HELD
            speed = target.velocity.speed
            return [Change("Speed", str(speed), str(0 if held else speed), "12.1", Outcome.HELD, "held" * held)]
        if plan.defence.kind is not Kind.ION:
            lost = [event.after for event in self.aftermath if isinstance(event, ev.ShieldsLost)]
            was, now = (
                split.at(plan.struck_arc) for split in (target.shields.split, [target.shields.split, *lost][-1])
            )
            rows.append(Change(f"Shields, {plan.struck_arc}", str(was), str(now), "8.1", Outcome.SHIELDS))
        if self.by_points:
            value = str(plan.defence.hull_value)
            rows.append(Change("Hull value", value, value, "8.1", note="never falls"))
        if ionized := self.caused(ev.Ionized):
            was, frozen = ionized.in_all - ionized.results, "frozen" * bool(ionized.frozen_for)
            rows.append(Change("Ionized", str(was), str(ionized.in_all), "10.4", Outcome.IONIZED, frozen))
        return [*rows, self._aimed_at()]

    def _aimed_at(self) -> Change:
        aim = self.plan.shot.aim
        if aim is Aim.WEAPONS:
            was, now = (
                sum(points < GUN_INOPERABLE for points in side) for side in zip(*self.named_guns(), strict=True)
            )
            return Change("Named guns", str(was), str(now), "9.6", Outcome.GUNS, "working")
        damaged, before = self.caused(ev.Damaged), self.plan.level
        after = Level.DESTROYED if self.caused(ev.ShipGone) else damaged.after if damaged else before
        what, rule = (words.AIMS[aim], "9.5") if aim in SYSTEMS else ("Condition", "10.1")
        return Change(what, str(before), str(after), rule, Outcome[after.name] if after else None)


def volley_of(entry: Entry, fired: ev.VolleyFired) -> Volley:
    place = entry.events.index(fired)
    aftermath = takewhile(lambda event: isinstance(event, _HARMS), entry.events[place + 1 :])
    return Volley(fired, entry.before, entry.events[:place], tuple(aftermath))


def volleys_of(entry: Entry) -> list[Volley]:
    return [volley_of(entry, event) for event in entry.events if isinstance(event, ev.VolleyFired)]
