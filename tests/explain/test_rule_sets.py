"""Everything that is told follows the rule set in force, and keeps no number of the table's."""

import re

import pytest
import tomli

from game.battle.orders import SetRules
from game.battle.planning import plan_shot
from game.content import library
from game.content.maps.reader import parse_map
from game.content.maps.rules_table import read_rules, rules_table
from game.content.reading.table_reader import FilePlace
from game.explain import words
from game.explain.laboratory.aim_table import aim_table
from game.explain.laboratory.examples import EXAMPLES
from game.explain.laboratory.experiment import Experiment
from game.explain.laboratory.gun_curves import gun_curves
from game.explain.laboratory.matchups import Conditions, Squadron, matchup
from game.explain.lessons.telling import tellings_of
from game.explain.log import lines_of
from game.explain.reports.battle_report import battle_report
from game.explain.reports.record_sheets import record_sheets
from game.explain.rule_words import value_in_words
from game.explain.rulebook import RuleOrigin, rulebook, search
from game.explain.volleys.account import volleys_of
from game.explain.volleys.stages import stages_of
from game.rules.odds import outcome_odds
from game.rules.repairs import Job, JobKind
from game.rules.rule_set import BOOK, KEYS, MATCH, NAMED_SETS, TABLE, ChartRow, DamageRule, ScaleRule
from game.rules.targeting import AIMING_KINDS, Aim
from game.rules.weapons import Band
from tests.battle.builder import battery, design, end_round, fire, ship, start
from tests.explain.battles import ODD
from tests.explain.test_report import Page, portrait

# What the table's numbers look like in a sentence.
TABLE_FIGURES = re.compile(
    r"\b[123]0 shield points|worth 10|× 10|× 3\b|\b11\D{1,4}30%|61% (and|or) more|than 20|20 at most|first 20"
    r"|45° or less|135° or more|within 3 units|6 rounds|has 5 added|of 5 is|plus 1D for|adds 1D\.|at least 3 results"
    r"|counts 3 at most|\b10 (points|for each|from the)|−½|−¾"
)


def text_of(rules, leaving_out=()):
    passages = [p for rule in rulebook(rules).values() if rule.id not in leaving_out for p in rule.passages]
    return "\n".join(" ".join([passage.text, *sum(passage.table, ())]) for passage in passages)


def another_value(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if isinstance(value, ChartRow):
        return value._replace(penalty=value.penalty + 1)
    if isinstance(value, tuple):
        return (*value[:-1], value[-1] + 1)
    return next(other for other in type(value) if other is not value)


@pytest.mark.parametrize("key", KEYS)
def test_every_key_changes_the_text_of_some_rule(key):
    before = MATCH._replace(scale=ScaleRule.DICE) if key == "scale_dice" else MATCH
    after = before._replace(**{key: another_value(getattr(before, key))})
    lists = ("14", "14.8")
    assert text_of(after, lists) != text_of(before, lists)


@pytest.mark.parametrize("rules", [ODD, *NAMED_SETS.values()], ids=["odd", *NAMED_SETS])
def test_the_book_is_whole_and_lists_every_key_as_a_file_would_spell_it(rules):
    book = rulebook(rules)
    assert all(rule.passages for rule in book.values() if rule.id != rule.section)
    assert not re.search(r"[{\[][a-zA-Z]", text_of(rules))
    _, *rows = book["14.8"].passages[0].table
    assert [row[:2] for row in rows] == [
        (key, value_in_words(value)) for key, value in ({"set": rules.set} | rules.by_key()).items()
    ]
    written = tomli.loads("\n".join(f"{key} = {value}" for key, value, _ in rows))
    assert read_rules(FilePlace(written, "test"), BOOK) == rules


def test_the_rulebook_keeps_no_figure_of_the_table():
    assert len(TABLE_FIGURES.findall(text_of(TABLE))) > 15
    assert TABLE_FIGURES.search(text_of(ODD)) is None
    for figure in ("7D is 91 and 3D+2 is 47", "Three hits at 4D roll 8D", "8% to 23%", "4 hits of 7 is 16 of 28"):
        assert figure in text_of(ODD)


@pytest.mark.parametrize(
    ("by_table", "by_odd"),
    [
        ("some dice have a cap", "4D apart in scale"),
        ("Volleys group against starfighters too", "Guns do not group against a starfighter"),
        ("They ignore shields", "the shields of the struck arc resist them"),
        ("such a loss stays", "gets them back at the round's end"),
        ("may be a vital shot too", "One at the plain hull is refused"),
    ],
)
def test_a_passage_says_only_what_is_in_force(by_table, by_odd):
    assert by_table in text_of(TABLE) and by_table not in text_of(ODD)
    assert by_odd in text_of(ODD) and by_odd not in text_of(TABLE)


def test_a_source_is_not_credited_with_figures_that_the_rule_set_changed():
    (by_table, _), (by_odd, _) = rulebook(TABLE)["1.5"].passages, rulebook(ODD)["1.5"].passages
    assert (by_table.origin, by_table.changed) == (RuleOrigin.CAPITAL_COMBAT, False)
    assert (by_odd.origin, by_odd.changed) == (RuleOrigin.CAPITAL_COMBAT, True)


def test_searching_finds_the_figures_in_force():
    assert [[rule.id for rule in search(rules, "7D is 91")] for rules in (TABLE, ODD, TABLE)] == [[], ["1.5"], []]


def odd_battle(**target):
    gunship = design(battery(), battery("Ion", kind="ion"))
    shielded = design(battery(), hull="4D", shields="2D")
    hulk = ship("B", shielded, (50, 60), 180, {"front": 26}, **target)
    return start([ship("A", gunship)], [hulk], **rules_table(ODD))


def test_a_volley_is_told_in_the_figures_of_its_own_battle():
    battle = odd_battle()
    entry = fire(battle, "A", "B", to_hit=10, damage=100, effect=5)
    # Rules that change later leave the telling of an earlier volley as it was.
    battle.do(SetRules(TABLE))
    stages = {stage.topic: stage for stage in stages_of(volleys_of(entry)[0])}
    assert stages["pool"].caption.endswith("Every further hit adds 2D.")
    assert (stages["pool"].result, stages["compare"].note) == ("22D", "excess: 100 − 78")
    assert "(17 at most)" in stages["split"].caption
    assert (stages["scale"].caption, stages["scale"].note) == ("5 is 10% of the hull value, 52.", "light damage")
    assert stages["effect"].conclusion == "13 shield points lost."
    assert "rolls 5 for effect: 13 shield points lost." in Page(battle_report(battle, portrait)).text


def test_ion_fire_that_meets_shields_is_not_said_to_ignore_them():
    (volley,) = volleys_of(fire(odd_battle(), "A", "B", "Ion", to_hit=10, damage=100))
    assert not any("ignores" in stage.caption for stage in stages_of(volley))
    assert volley.changes()[0][:3] == ("Shields, front", "26", "9")


def test_the_log_tells_shields_that_come_back_and_what_a_system_costs():
    battle = odd_battle()
    fire(battle, "A", "B", to_hit=10, damage=82)
    assert "B regains 4 shield points on its front arc, with no repair." in [
        line.text for line in lines_of(end_round(battle))
    ]
    entry = fire(battle, "A", "B", aim=Aim.FIRE_CONTROL, to_hit=10, damage=100)
    assert lines_of(entry)[-1].text == "B has its fire control lightly damaged: fire control −5D."
    assert words.job_name(Job(JobKind.SHIELDS, 2), ODD) == "26 front shield points"


def test_a_record_sheet_is_worked_out_by_the_rule_set():
    frigate = library.ship_class("nebulon-b-frigate")
    assert TABLE_FIGURES.search(Page(record_sheets([frigate], "Fleet", TABLE, portrait)).text)
    text = Page(record_sheets([frigate], "Fleet", ODD, portrait)).text
    assert TABLE_FIGURES.search(text) is None
    assert "473D+2 = 3 × 13 + 2 × 4" in text
    # Against 26 shields and a hull of 47, of which the shields take 17: 3 is 6%, 11 is 23%, 19 is 40%, 36 is 77%.
    assert "26 73 74–90 91–93 94–101 102–109 110–126 127 and more" in text
    assert "the table rules, with points_a_die = 13" in text


def told(show, say=""):
    hunter = {"name": "Hunter", "class": "imperial-star-destroyer", "position": [10, 10], "heading": 90, "speed": 4}
    prey = {"name": "Prey", "class": "nebulon-b-frigate", "position": [20, 10], "heading": 270, "speed": 3}
    step = {"do": "fire", "from": "Hunter", "at": "Prey", "battery": "Turbolaser", "aim": "engines"}
    tables = {
        "name": "Test",
        "size": [40, 40],
        "rules": rules_table(ODD),
        "sides": [{"name": "Amber", "ships": [hunter]}, {"name": "Blue", "ships": [prey]}],
        "steps": [step | {"show": show, "say": say}],
    }
    return next(tellings_of(parse_map(tables)))


@pytest.mark.parametrize(
    ("show", "place", "cells"),
    [
        ("points", 0, ("Hull", "3D+2", "47")),
        ("scale", 2, ("Engines light", "94–101", "8–23%")),
        ("arcs", 0, ("Front", "26", "74", "91")),
        ("guns", 1, ("5", "13D")),
        ("speeds", 0, ("Same direction", "33° or less", "nothing", "+0")),
        ("speeds", 1, ("Crossing", "between", "attacker’s 4", "+4")),
        ("caps", 1, ("Capital at fighter", "–", "+4D", "+4D", "–")),
        ("chart", 2, ("Maneuver", "−2D", "−2D +4D")),
        ("vitals", 1, ("1 (−1D)", "6D+2", "21")),
    ],
)
def test_a_lesson_s_tables_follow_its_rules(show, place, cells):
    assert told(show).exhibit.rows[place].cells[: len(cells)] == cells


def test_a_lesson_s_placeholders_follow_its_rules():
    say = "{rule.points_a_die} {rule.vital_points} {rule.further_hit_dice} {rule.approaching} {Prey.hull}"
    assert told("odds", say).narration == "13 26 2D 121° 47"


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
@pytest.mark.parametrize("rules", [ODD, BOOK], ids=["odd", "book"])
def test_the_laboratory_s_curves_pass_through_the_shot_under_any_rules(example, rules):
    experiment = Experiment(*example.set_up(rules))
    assert experiment.target.shields.limit == rules.points(experiment.target.ship_class.shields)
    plan = plan_shot(experiment.snapshot, experiment.shot._replace(attackers=experiment.shot.attackers[:1]))
    curves = gun_curves(experiment.snapshot, plan, all_hit=False)
    arc = curves.shielded if plan.defence.shields else curves.bare
    series = arc.house if rules.damage is DamageRule.POINTS else arc.book
    assert series[plan.guns - 1] == pytest.approx(outcome_odds(plan))
    assert plan_shot(experiment.snapshot, experiment.shot)


def test_a_matchup_finds_the_vital_shot_that_must_go_with_a_system():
    corvette = library.ship_class("corellian-corvette")
    rules = TABLE._replace(vital_needs_system=True)
    found = matchup(Squadron(corvette, 1), corvette, Conditions(rules, AIMING_KINDS, Band.POINT_BLANK, False, False))
    assert found.chance > 0 and found.vital and found.aim is not Aim.HULL


def test_the_laboratory_keeps_a_possible_shot_when_the_rules_change():
    experiment = Experiment(*EXAMPLES[0].set_up(TABLE))
    experiment.shot = experiment.shot._replace(vital=1)
    experiment.set_rules(ODD)
    assert plan_shot(experiment.snapshot, experiment.shot).defence.points_a_die == 13
    hull, engines, *_ = aim_table(experiment.snapshot, experiment.shot).rows
    assert (len(hull.possible), len(engines.possible)) == (1, 7)
