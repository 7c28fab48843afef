"""The damage and the losses that an order caused, as marks for a chart."""

from typing import NamedTuple

from game.battle.components import Fate
from game.battle.events import Damaged, ShipGone
from game.battle.history import Entry
from game.explain.words import FATES, outcome_name
from game.rules.damage import Level, Outcome


class Casualty(NamedTuple):
    """A ship was damaged or lost."""

    side: int
    level: Level
    text: str
    captured: bool = False

    @property
    def outcome(self) -> Outcome:
        """The outcome whose glyph marks it on the chart."""
        return Outcome.HELD if self.captured else Outcome[self.level.name]


def blows_of(entry: Entry) -> list[Casualty]:
    """The ships that an order damaged, destroyed or captured, each with the last thing that befell it."""
    blows = {}
    for event in entry.events:
        if isinstance(event, Damaged) and event.after > event.before:
            ship = entry.after.ships[event.ship]
            name = outcome_name(Outcome[event.after.name], event.aim)
            blows[ship.id] = Casualty(ship.side, min(event.after, Level.SEVERE), f"{ship.name}: {name.lower()}.")
        elif isinstance(event, ShipGone) and event.fate in (Fate.DESTROYED, Fate.CAPTURED):
            ship = entry.after.ships[event.ship]
            text = f"{ship.name}: {FATES[event.fate]}."
            blows[ship.id] = Casualty(ship.side, Level.DESTROYED, text, captured=event.fate is Fate.CAPTURED)
    return list(blows.values())
