"""The bundled scenarios."""

from dataclasses import replace

import pytest

from game.ai.levels import LEVELS
from game.ai.matches import play
from game.battle.events import Cause, ShipGone, VolleyFired
from game.content import library
from game.content.maps.rules_table import shipped_rules
from game.content.paths import BUNDLED
from game.content.specs import Goal
from game.rules.targeting import SYSTEMS
from game.rules.terrain import TerrainKind

MAPS = {entry.id: entry.spec for entry in library.maps(shipped_rules()) if entry.bundled}


def ships_of(spec):
    return [ship for side in spec.sides for ship in side.ships]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("map_id", MAPS)
def test_every_level_finishes_every_scenario(map_id, level):
    """The thinking levels play a short version, and the fleet action a shorter one."""
    spec = MAPS[map_id]
    if level != "cadet":
        spec = replace(spec, rounds=2 if len(ships_of(spec)) > 20 else 4)
    battle = play(spec, (level, level), 1)
    events = [event for entry in battle.history for event in entry.events]
    assert battle.snapshot.turn.result
    assert not [event for event in events if isinstance(event, ShipGone) and event.cause in (Cause.EDGE, Cause.PLANET)]
    assert level != "cadet" or any(isinstance(event, VolleyFired) for event in events)


def test_the_scenarios_cover_the_rules():
    objectives = [side.objective for spec in MAPS.values() for side in spec.sides if side.objective]
    assert {objective.goal for objective in objectives} >= set(Goal) - {Goal.SURVIVE}
    assert {spec.rules.set for spec in MAPS.values()} == {"match"}
    assert {objective.system for objective in objectives} >= set(SYSTEMS)
    assert {circle.kind for spec in MAPS.values() for circle in spec.terrain} == set(TerrainKind)
    assert max(len(ships_of(spec)) for spec in MAPS.values()) >= 40
    assert all(spec.briefing and spec.teaches for spec in MAPS.values())


def test_the_manual_lists_every_scenario_with_its_balance_and_its_lesson():
    manual = (BUNDLED / "docs" / "scenarios.md").read_text(encoding="utf-8")
    assert [map_id for map_id in MAPS if manual.count(f"| `{map_id}` |") != 3] == []
