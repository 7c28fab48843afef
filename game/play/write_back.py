"""Writing the points that a battle's characters have spent, and their wounds, back to the roster."""

import secrets
from collections import Counter

from game.battle.battle import Battle
from game.battle.events import CharacterPointsSpent, ForcePointSpent
from game.battle.history import standing
from game.content.errors import BadInput
from game.content.file_names import file_stem
from game.content.roster import Spending, charge
from game.content.specs import Character
from game.content.stations import characters_at
from game.records.seats import WrittenBack


class WriteBack:
    """Keeps the roster up with one battle. Opening an old save changes no sheet: spending in it, or ending it, does."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._was_over = battle.snapshot.turn.result is not None
        self.problem: str | None = None

    def catch_up(self, written: WrittenBack | None) -> WrittenBack | None:
        """Write whatever is new, and return all that has been written. After a failure the next call tries again."""
        snapshot = self._battle.snapshot
        aboard = [character for ship in snapshot.ships for character in characters_at(ship.crew.stations)]
        if written is None and not aboard:
            return None
        written = written or WrittenBack(f"{file_stem(snapshot.map.name)}-{secrets.token_hex(4)}")
        newcomers = {each.name: Spending(each.name, 0, 0, each.wounds) for each in aboard}
        last = tuple((newcomers | {each.name: each for each in written.spendings}).values())
        now = self._spendings(last, aboard)
        is_over = snapshot.turn.result is not None
        if now != last or (is_over and not self._was_over):
            try:
                charge(written.battle, now, last)
            except BadInput as error:
                self.problem = (
                    f"Points and wounds are not in the roster yet, and will be tried again. {error.problems[0]}"
                )
                return written._replace(spendings=last)
        self.problem = None
        self._was_over = is_over
        return written._replace(spendings=now)

    def _spendings(self, last: tuple[Spending, ...], aboard: list[Character]) -> tuple[Spending, ...]:
        points: Counter[str] = Counter()
        force: Counter[str] = Counter()
        history = self._battle.history
        for place in standing(history):
            for event in history[place].events:
                if isinstance(event, CharacterPointsSpent):
                    points[event.character] += event.points
                elif isinstance(event, ForcePointSpent):
                    force[event.character] += 1
        wounds = {character.name: character.wounds for character in aboard}
        return tuple(Spending(name, points[name], force[name], wounds.get(name, was)) for name, _, _, was in last)
