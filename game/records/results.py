"""How the player has fared in each scenario against each computer level."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from game.battle.battle import Battle
from game.battle.events import RefereeActed
from game.content.paths import player_home
from game.records.decoding import DamagedSave, json_of
from game.records.encoding import json_line
from game.records.seats import Seats


class Score(NamedTuple):
    """A player's results on one map against one level."""

    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def words(self) -> str:
        """The score in words, such as "2 won, 1 lost". It is empty before the first battle."""
        return ", ".join(f"{times} {how}" for how, times in self._asdict().items() if times)


Scores = dict[tuple[str, str], Score]  # by the map's id and the level


def _results_file() -> Path:
    return player_home() / "results.jsonl"


def remember(battle: Battle, seats: Seats) -> None:
    """Count a finished battle, if one person fought a level from the start with no referee. It may raise OSError."""
    result = battle.snapshot.turn.result
    refereed = any(isinstance(event, RefereeActed) for entry in battle.history for event in entry.events)
    if result is None or len(seats.human_sides) != 1 or seats.retried or refereed:
        return
    (side,) = seats.human_sides
    if result.winner is None:
        fared = "drawn"
    else:
        fared = "won" if result.winner == side else "lost"
    line = json_line({"map": battle.start.map.id, "level": seats.players[1 - side], "side": side, "result": fared})
    _results_file().parent.mkdir(parents=True, exist_ok=True)
    with _results_file().open("ab") as file:
        # The line end comes first, so a line that was torn cannot spoil this one.
        file.write(b"\n" + line.rstrip())


def scores() -> Scores:
    """Every score so far. A line of the file that cannot be read is passed over."""
    try:
        lines = _results_file().read_bytes().splitlines()
    except OSError:
        return {}
    counts: dict[tuple[str, str], Counter[str]] = {}
    for line in lines:
        try:
            data = json_of(line)
        except DamagedSave:
            continue
        match data:
            case {"map": str(map_id), "level": str(level), "result": str(fared)} if fared in Score._fields:
                counts.setdefault((map_id, level), Counter())[fared] += 1
    return {key: Score(**count) for key, count in counts.items()}
