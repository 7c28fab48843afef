"""Each scenario played by an admiral that does without the rule which it teaches, and is otherwise at its best."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.battle.orders import Plot
from game.battle.snapshot import Phase
from game.rules.rule_set import ChartRow, SpeedAdds
from game.rules.weapons import Kind
from tests.benchmarks.sparring import by_level

ADMIRAL = by_level("admiral")
_MORE_DICE_THAN_ANY_GUNNER = 20


class Lesson(NamedTuple):
    """A side that goes without something.

    Its `player` does not use it, or its ships are refitted. What works whether or not a player thinks of it is taken
    out of the battle: the `terrain`, the `arrivals`, or some `keys` of the rules.
    """

    side: int
    without: str
    player: Callable = ADMIRAL
    refit: Callable | None = None
    terrain: bool = True
    arrivals: bool = True
    keys: dict | None = None

    def map_for(self, spec):
        sides = list(spec.sides)
        if self.refit:
            sides[self.side] = sides[self.side]._replace(ships=tuple(map(self.refit, sides[self.side].ships)))
        if not self.arrivals:
            sides = [side._replace(ships=tuple(ship for ship in side.ships if not ship.arrives)) for side in sides]
        if self.keys:
            spec = spec.under(spec.rules._replace(**self.keys))
        return replace(spec, sides=tuple(sides), terrain=spec.terrain if self.terrain else ())


def _believing(keys, snapshot, whim):
    """It plays as if the rules had these keys, under which it would gain nothing by the lesson."""
    return ADMIRAL(snapshot.under(snapshot.rules._replace(**keys)), whim)


def _never_aiming(row):
    return partial(_believing, {row: ChartRow(_MORE_DICE_THAN_ANY_GUNNER)})


def _leaving_out(parts, snapshot, whim):
    order = ADMIRAL(snapshot, whim)
    if not isinstance(order, Plot):
        return order
    return Plot(order.side, tuple(course._replace(**parts) for course in order.courses))


def _never_firing_at(name, snapshot, whim):
    firing = snapshot.turn.phase is Phase.FIRE
    return ADMIRAL(snapshot.not_knowing([snapshot.named(name)]) if firing else snapshot, whim)


def _ungrouped(ship):
    return replace(ship, group="")


def _lacking(kinds, ship):
    batteries = tuple(replace(each, ammo=0) if each.kind in kinds else each for each in ship.ship_class.batteries)
    return replace(ship, ship_class=replace(ship.ship_class, batteries=batteries))


_COMBINING = "combined fire", ADMIRAL, _ungrouped
_VITALS = "vital shots", partial(_believing, {"vital_penalty": _MORE_DICE_THAN_ANY_GUNNER})

LESSONS = {
    "two-crowns": Lesson(0, "grouped fire", partial(_believing, {"further_hit_dice": 0})),
    "knife-fight": Lesson(0, "speed added head-on", keys={"approaching_adds": SpeedAdds.NOTHING}),
    "cut-the-net": Lesson(0, "fire at the Snare", partial(_never_firing_at, "Snare")),
    "hammer-and-anvil": Lesson(1, *_COMBINING),
    "blind-the-giant": Lesson(0, "shots at fire control", _never_aiming("aim_fire_control")),
    "crossing-the-line": Lesson(1, "speed added to crossing shots", keys={"crossing_adds": SpeedAdds.NOTHING}),
    "empty-the-racks": Lesson(0, "shots at launchers", _never_aiming("aim_missiles")),
    "the-long-run": Lesson(0, "matched speeds in a chase", keys={"same_direction_adds": SpeedAdds.SUM}),
    "deep-reserves": Lesson(1, "backups or repairs", partial(_leaving_out, {"backup": None, "repair": None})),
    "eye-of-the-needle": Lesson(0, *_VITALS),
    "prize-crew": Lesson(0, "ion cannons or tractor beams", ADMIRAL, partial(_lacking, {Kind.ION, Kind.TRACTOR})),
    "pulling-teeth": Lesson(0, "shots at beams", _never_aiming("aim_beams")),
    "hamstring": Lesson(0, "shots at engines", _never_aiming("aim_engines")),
    "rudderless": Lesson(0, "shots at maneuver", _never_aiming("aim_maneuver")),
    "the-admirals-bridge": Lesson(0, "shots at command", _never_aiming("aim_command")),
    "through-the-shoals": Lesson(1, "terrain", terrain=False),
    "until-relieved": Lesson(0, "arrivals on either side", arrivals=False),
    "last-one-aboard": Lesson(0, "launching or landing", partial(_leaving_out, {"launch": (), "land": None})),
    "a-cloud-of-gnats": Lesson(1, *_VITALS),
    "border-incident": Lesson(0, *_COMBINING),
    "grand-fleet": Lesson(1, *_COMBINING),
}
