"""A save that is changed at random is refused with a message, or is safe to read and to play on."""

import json
import os
import random

from game.ai.players import decide
from game.content.errors import BadInput
from game.explain.log import lines_of
from game.records.save_file import load_save, read_summary, write_save
from game.records.verify import first_difference
from tests.records.battles import TABLE, lively

TRIES = int(os.environ.get("FUZZ", "250"))
ODD = (
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    999,
    10**30,
    0.5,
    float("nan"),
    "",
    "front",
    "hull",
    "\x1b[2J\ud800",
    [],
    [0],
    [[]],
    {},
)


def places(data):
    """Every (list, index) within some JSON data."""
    for index, item in enumerate(data):
        yield data, index
        if isinstance(item, list):
            yield from places(item)


def mutated(rng, lines):
    number = rng.choice((2, rng.randrange(1, len(lines)), rng.randrange(1, len(lines))))
    data = json.loads(lines[number])
    every = list(places(data))
    holder, index = rng.choice(every)
    alike = [other[at] for other, at in every if type(other[at]) is type(holder[index])]
    match rng.randrange(6):
        case 0:
            del holder[index]
        case 1:
            holder.insert(index, holder[index])
        case 2 | 3:
            holder[index] = rng.choice(ODD)
        case _:
            holder[index] = json.loads(json.dumps(rng.choice(alike)))
    return [*lines[:number], json.dumps(data), *lines[number + 1 :]]


def use(saved):
    for entry in saved.history:
        for line in lines_of(entry):
            assert line.text
            assert all(detail.lines for detail in line.details)
    first_difference(saved)
    battle = saved.battle()
    for _ in range(8):
        if not battle.snapshot.turn.result:
            battle.submit(decide("cadet", battle.snapshot))


def opens(path):
    try:
        read_summary(path)
        saved = load_save(path)
    except BadInput as error:
        assert str(error).startswith(f"{path}: This ")
        return False
    use(saved)
    return True


def test_changed_values(tmp_path):
    rng, path, opened = random.Random(1), tmp_path / "a.battle", []
    for seed in range(TRIES // 50):
        write_save(path, lively(seed, 24), TABLE, "A")
        lines = path.read_text().splitlines()
        for _ in range(50):
            path.write_text("\n".join(mutated(rng, lines)) + "\n")
            opened.append(opens(path))
    assert 0.1 < sum(opened) / len(opened) < 0.6


def test_changed_bytes(tmp_path):
    rng, path, opened = random.Random(2), tmp_path / "a.battle", []
    write_save(path, lively(1, 24), TABLE, "A")
    whole = path.read_bytes()
    for _ in range(TRIES // 2):
        at = rng.randrange(len(whole))
        path.write_bytes(whole[:at] + rng.randbytes(rng.randint(0, 2)) + whole[at + rng.choice((0, 1, 1, 900)) :])
        opened.append(opens(path))
    assert opened.count(False) > len(opened) / 2
