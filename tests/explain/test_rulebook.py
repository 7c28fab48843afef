import ast
import random
import re
from pathlib import Path

import pytest

from game.battle.battle import Battle
from game.battle.planning import plan_shot
from game.battle.snapshot import opening
from game.content.maps.reader import parse_map
from game.explain import rulebook
from game.explain.log import lines_of
from game.explain.rulebook import RuleOrigin
from game.rules import effects
from game.rules.damage import MARGIN_BANDS, Outcome
from game.rules.modifiers import RULE_OF, Source
from game.rules.plan import Shot
from game.rules.rule_set import TABLE
from game.rules.scale import Scale, caps
from game.rules.targeting import Aim, chart_row
from game.rules.weapons import RANGE_NUMBER, missile_modifier
from tests.battle import chaos
from tools.write_rules import as_markdown

BOOK_AT_TABLE = rulebook.rulebook(TABLE)
ROOT = Path(__file__).parents[2]


def table(rule_id):
    return next(passage.table for passage in BOOK_AT_TABLE[rule_id].passages if passage.table)


def first_number(cell):
    return int(re.search(r"\d+", cell)[0])


def test_the_page_in_docs_is_the_rulebook():
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert page == as_markdown(), "Run: python -m tools.write_rules"


def test_every_modifier_has_rule_text():
    for source in Source:
        assert BOOK_AT_TABLE[RULE_OF[source]].passages, source


def cited_ids(path):
    """Every string such as "8.1", and every string such as "14" that is handed to a call or stands in a table."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        name = getattr(getattr(node, "func", None), "id", "")
        may_be_section = name in ("Refused", "Sentence", "_about") or (
            isinstance(node, ast.keyword) and node.arg == "rule"
        )
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.Constant) and isinstance(child.value, str):
                dotted = re.fullmatch(r"[1-9]\d?\.[1-9]", child.value)
                if dotted or (may_be_section and child.value.isdecimal()):
                    yield child.value


def test_every_rule_that_the_code_cites_is_in_the_book():
    cited = {(rule_id, path.name) for path in (ROOT / "game").rglob("*.py") for rule_id in cited_ids(path)}
    assert {("9", "planning.py"), ("12.4", "courses.py")} <= cited
    assert [pair for pair in sorted(cited) if pair[0] not in BOOK_AT_TABLE] == []


@pytest.mark.parametrize("seed", range(3))
def test_every_line_of_a_battles_log_has_its_rule(seed):
    rng = random.Random(seed)
    battle = Battle(chaos.random_map(rng), seed)
    while not battle.snapshot.turn.result:
        battle.submit(chaos.legal_order(rng, battle.snapshot))
    cited = {line.rule for entry in battle.history for line in lines_of(entry)} - {""}
    assert cited and cited <= set(BOOK_AT_TABLE)


def test_links_lead_somewhere_and_tables_are_whole():
    passages = [passage for rule in BOOK_AT_TABLE.values() for passage in rule.passages]
    assert {each.text for passage in passages for each in passage.phrases if each.link} <= set(BOOK_AT_TABLE)
    assert all(len({len(row) for row in passage.table}) <= 1 for passage in passages)
    assert all(rule.passages or rule.id == rule.section for rule in BOOK_AT_TABLE.values())


def test_the_tables_are_those_that_the_engine_plays():
    scales = [(Scale.CAPITAL,) * 2, (Scale.CAPITAL, Scale.STARFIGHTER), (Scale.STARFIGHTER, Scale.CAPITAL)]
    assert [tuple(map(int, row[1:])) for row in table("1.4")[1:]] == [caps(*pair, TABLE) for pair in scales]
    assert list(map(int, table("6.2")[2][1:])) == list(RANGE_NUMBER.values())
    assert list(map(int, table("6.3")[1][1:])) == [missile_modifier(speed) for speed in range(2, 7)]
    assert [first_number(row[0]) for row in table("8.1")[3:]] == [top + 1 for top in TABLE.hull_bands]
    assert [first_number(row[0]) for row in table("8.2")[2:]] == list(MARGIN_BANDS)
    assert len(table("10.2")) - 1 == len(effects.EFFECTS[1])
    penalties = {row[0].lower().replace(" ", "-"): row[1] for row in table("9")}
    for aim in (Aim.ENGINES, Aim.MANEUVER, Aim.FIRE_CONTROL, Aim.COMMAND):
        assert penalties[aim] == f"−{chart_row(aim, TABLE).penalty}D"


@pytest.mark.parametrize(
    ("rule_id", "words"),
    [
        ("11.1", "condition (10.1) is never repaired"),
        ("4.4", "Every shot from an evasive ship loses 1D"),
        ("4.4", "a full-evasive ship cannot fire"),
        ("8.3", "We prefer the base game's ion cannons"),
        ("12.2", "A hold also ends when its captor jumps"),
        ("13.3", "has got away"),
    ],
)
def test_our_rulings_are_stated_and_marked_as_ours(rule_id, words):
    passages = [passage for passage in BOOK_AT_TABLE[rule_id].passages if words in passage.text]
    assert [passage.origin for passage in passages] == [RuleOrigin.RULING]


def test_search_ignores_case_and_hyphens_and_puts_titles_first():
    assert rulebook.search(TABLE, "  COUNTER battery ")[0].id == "9.6"
    assert [rule.id for rule in rulebook.search(TABLE, "8.1")] == ["8.1"]
    assert [rule.id for rule in rulebook.search(TABLE, "7")] == ["7.1", "7.2", "7.3", "7.4"]
    assert rulebook.search(TABLE, "wookiee") == []
    assert [rule.id for rule in rulebook.search(TABLE, "", RuleOrigin.TARGETING)] == ["5", "7.4", "9", "9.5", "9.6"]


@pytest.mark.parametrize(
    ("target", "battery", "aim", "outcome", "expected"),
    [
        (1, 0, Aim.HULL, Outcome.HEAVY, "8.1"),
        (2, 0, Aim.HULL, Outcome.HEAVY, "8.2"),
        (1, 0, Aim.ENGINES, Outcome.HEAVY, "9.5"),
        (1, 0, Aim.ENGINES, Outcome.SHIELDS, "8.1"),
        (1, 0, Aim.WEAPONS, Outcome.GUNS, "9.6"),
        (1, 1, Aim.HULL, Outcome.ION_2, "8.3"),
        (1, 2, Aim.HULL, Outcome.HELD, "12.1"),
    ],
)
def test_an_outcome_leads_to_its_rule(target, battery, aim, outcome, expected):
    def ships(y, *classes):
        return [{"name": name, "class": name, "position": [40, y], "heading": 0} for name in classes]

    sides = [
        {"name": "A", "ships": ships(30, "imperial-star-destroyer")},
        {"name": "B", "ships": ships(40, "nebulon-b-frigate", "x-wing")},
    ]
    snapshot = opening(parse_map({"name": "Test", "size": [80, 80], "sides": sides}))
    own, theirs = (snapshot.ships[place].ship_class.batteries for place in (0, 1))
    plan = plan_shot(snapshot, Shot((0,), target, own[battery].name, aim=aim, aim_battery=theirs[0].name))
    assert rulebook.rule_of_outcome(outcome, plan) == expected
