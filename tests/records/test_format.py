"""What players have saved must open in every later release."""

import json

import pytest

from game.ai.levels import LEVELS
from game.ai.players import decide
from game.explain.log import lines_of
from game.records import version_1
from game.records.changes import Changes
from game.records.journal import FIELDS, VERSION
from game.records.lines import ROOTS
from game.records.save_file import load_save
from game.records.seats import HUMAN, PLAYERS
from game.records.shapes import REQUIRED, fields_of, is_record, types_within
from game.records.verify import first_difference
from tests.records.format import FIXTURES, facts, gist, pinned

SAVES = sorted(FIXTURES.glob("version-*.battle"))


def test_no_stored_tag_field_or_word_is_renamed_retyped_or_dropped():
    assert sorted(pinned() - facts()) == []


def test_all_that_is_stored_is_pinned():
    assert sorted(facts() - pinned()) == [], "Run `python -m tests.records.format`."


def test_no_two_stored_types_share_a_tag():
    assert len([kind for kind in types_within(*ROOTS) if is_record(kind)]) == len(FIELDS)


def test_a_save_can_name_every_level():
    assert set(PLAYERS) == {HUMAN, *LEVELS}


def test_every_version_has_a_fixture():
    assert {int(path.stem.split("-")[1]) for path in SAVES} == set(range(1, VERSION + 1))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_field_added_since_a_release_has_a_default(path):
    header = json.loads(path.read_text().splitlines()[0])
    changes = version_1.CHANGES if header["version"] == 1 else Changes()
    stored = changes.renamed(header["fields"])
    added = [
        f"{kind.__name__}.{field.name}"
        for kind in types_within(*ROOTS)
        if kind.__name__ in stored
        for field in fields_of(kind)
        if field.name not in stored[kind.__name__] and field.default is REQUIRED
    ]
    assert added == []


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_released_save_can_be_read_and_played_on(path):
    assert gist(path) == path.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    saved = load_save(path)
    assert all(line.text for entry in saved.history for line in lines_of(entry))
    battle = saved._replace(history=saved.history[:-1]).battle()
    battle.do(decide("cadet", battle.snapshot))
    assert len(battle.history) == len(saved.history)


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_released_save_still_plays_out_as_recorded(path):
    assert first_difference(load_save(path)) is None


def test_a_version_1_battle_keeps_the_values_that_it_was_played_with():
    saved = load_save(FIXTURES / "version-1-scenario.battle")
    values = {ship.ship_class.id: ship.ship_class.value for ship in saved.battle().snapshot.ships}
    assert values == {"tie-interceptor": 7, "x-wing": 13}


def test_a_match_that_was_begun_before_a_ruling_plays_on_without_it():
    rules = load_save(FIXTURES / "version-2-scenario.battle").battle().snapshot.rules
    assert (rules.set, rules.least_chance, rules.flak_limit, rules.hulks_strike) == ("match", 0, False, True)
