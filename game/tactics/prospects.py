"""A group's best shots, found quickly enough for a player to be shown them however large the battle."""

from collections import Counter
from collections.abc import Iterator, Sequence

from game.battle.ship import Ship
from game.battle.snapshot import Group, Snapshot
from game.rules.geometry import distance
from game.tactics.best_shots import WeighedShot, after_firing, best, best_shot, nearest

# Up to so many pairs of a ship and an enemy, every shot is weighed. More are a crowd.
_MOST_PAIRS = 100
_NEAREST_OF_A_CLASS = 3
_LEADERS = 2


def is_crowd(snapshot: Snapshot, groups: Sequence[Group]) -> bool:
    """Whether these groups have too many pairs of a ship and an enemy for every shot to be weighed."""
    return sum(len(snapshot.members(group)) * len(snapshot.enemies(group.side)) for group in groups) > _MOST_PAIRS


def _likely_targets(snapshot: Snapshot, ship: Ship) -> list[Ship]:
    """The nearest few enemies of each class, and any that an objective names."""
    enemies = snapshot.enemies(ship.side)
    found = []
    named = {name for side in snapshot.map.sides if side.objective for name in side.objective.ships}
    seen: Counter[str] = Counter()
    for enemy in nearest(ship, enemies, len(enemies)):
        seen[enemy.ship_class.id] += 1
        if seen[enemy.ship_class.id] <= _NEAREST_OF_A_CLASS or enemy.name in named:
            found.append(enemy)
    return found


def _good_shot(snapshot: Snapshot, ship: Ship, crowd: bool) -> WeighedShot | None:
    """A ship's best shot. In a crowd, the unlikely targets are weighed only if the likely ones offer nothing."""
    if crowd and (option := best_shot(snapshot, ship, _likely_targets(snapshot, ship))) and option.worth_taking:
        return option
    return best_shot(snapshot, ship)


class Prospects:
    """The acting group's best shots. Each ship's is worked out once, when it is first wanted."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.groups = [snapshot.acting] if snapshot.acting else []
        self.ships = [ship for group in self.groups for ship in snapshot.members(group)]
        self.crowd = is_crowd(snapshot, self.groups)
        self._found: dict[int, WeighedShot | None] = {}

    def of(self, ship: Ship) -> WeighedShot | None:
        if ship.id not in self._found:
            self._found[ship.id] = _good_shot(self.snapshot, ship, self.crowd)
        return self._found[ship.id]

    def _each(self) -> Iterator[WeighedShot]:
        """Each ship's best shot; in a crowd, from the front line back."""
        ships = self.ships
        if self.crowd:
            enemies = self.snapshot.enemies(ships[0].side)
            ships = sorted(ships, key=lambda ship: min(distance(ship.position, enemy.position) for enemy in enemies))
        return filter(None, map(self.of, ships))

    def opening(self) -> WeighedShot | None:
        """The group's best shot; in a crowd, the best of the first few that are worth taking."""
        options = []
        for option in self._each():
            options.append(option)
            if self.crowd and sum(option.worth_taking for option in options) == _LEADERS:
                break
        return best(options)

    def any_worth_taking(self) -> bool:
        return any(option.worth_taking for option in self._each())


def salvo(snapshot: Snapshot, groups: Sequence[Group]) -> list[WeighedShot]:
    """Every shot worth taking that these groups have, each gun at its best target."""
    chosen = []
    for group in groups:
        crowd = is_crowd(snapshot, [group])
        for ship in snapshot.members(group):
            while (option := _good_shot(snapshot, snapshot.ships[ship.id], crowd)) and option.worth_taking:
                chosen.append(option)
                snapshot = after_firing(snapshot, option)
    return chosen
