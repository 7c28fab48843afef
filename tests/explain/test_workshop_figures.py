"""The workshop's figures: two sets on one shot, solving for a number, the pruned search of matchups, the handout."""

from functools import partial
from itertools import product

import pytest
from icepool import d6

from game.battle.orders import Refused
from game.battle.planning import at_each_vital, plan_shot
from game.content import library
from game.content.saving import save_rule_set
from game.explain.laboratory.barrage import Barrage, LeastHarm, chance_of_harm, set_curve
from game.explain.laboratory.examples import EXAMPLES, THE_COMPLAINT
from game.explain.laboratory.gun_curves import worst_of
from game.explain.laboratory.handout import handout, worked_example
from game.explain.laboratory.matchups import Conditions, matchup, small_to_large, staged
from game.explain.laboratory.rule_keys import every_number, numbers_of, with_key
from game.explain.laboratory.solving import Problem, answer, sweep
from game.explain.rulebook import RuleOrigin, key_note, rulebook
from game.rules.odds import chance_of_effect, outcome_odds
from game.rules.rule_set import BOOK, KEYS, MATCH, TABLE, ChartRow
from game.rules.targeting import AIMING_KINDS, SYSTEMS, Aim
from game.rules.weapons import Band
from tests.explain.battles import ODD
from tests.explain.test_report import portrait

(DIE,) = numbers_of("points_a_die")


def complaint(all_hit=True):
    return Barrage(*THE_COMPLAINT.set_up(TABLE), all_hit, shielded=True)


def solved(number=DIE, guns=20, harm=LeastHarm.ANY, goal=0.5):
    found = sweep(Problem(complaint(), guns, harm, number), BOOK)
    return found, answer(found, goal)


def test_every_key_has_a_mark_and_a_rule_and_only_rulings_lack_a_source():
    for key in KEYS:
        note = key_note(key)
        assert note.rule in rulebook(TABLE) and not note.meaning.startswith("[")
        assert (note.source_value is None) == (note.origin is RuleOrigin.RULING)
    assert (key_note("freeze_at").source_value, key_note("points_a_die").source_value) == (1, 10)


def test_each_number_is_put_in_its_own_place():
    for number in every_number():
        changed = number.put(TABLE, 77)
        assert [other for other in every_number() if other.of(changed) != other.of(TABLE)] == [number]
        assert type(getattr(changed, number.key)) is type(getattr(TABLE, number.key))


def test_twenty_hits_on_a_shielded_star_destroyer_agree_with_icepool():
    house, book = (chance_of_effect(set_curve(complaint(), rules).odds[19]) for rules in (TABLE, BOOK))
    one_by_the_book = float((5 @ d6 >= 10 @ d6).probability(True))
    assert house == pytest.approx(float((24 @ d6).probability(">", 100)))
    assert book == pytest.approx(1 - (1 - one_by_the_book) ** 20)
    assert (round(100 * house, 1), round(100 * book, 1)) == (2.4, 8.7)


@pytest.mark.parametrize("rules", [TABLE, MATCH, ODD])
def test_a_curve_passes_through_the_odds_of_the_real_shot(rules):
    snapshot, shot = EXAMPLES[0].set_up(rules)
    plan = plan_shot(snapshot, shot)
    curve = set_curve(Barrage(*EXAMPLES[0].set_up(TABLE), all_hit=False, shielded=True), rules)
    assert curve.odds[plan.guns - 1] == pytest.approx(outcome_odds(plan))


def test_a_set_that_refuses_the_aim_fires_at_the_hull_and_says_so():
    barrage = complaint()
    aimed = barrage._replace(shot=barrage.shot._replace(aim=Aim.ENGINES))
    with pytest.raises(Refused):
        aimed.under(BOOK)
    assert set_curve(aimed, BOOK).odds == set_curve(barrage, BOOK).odds
    assert set_curve(aimed, BOOK).why_unaimed and not set_curve(aimed, TABLE).why_unaimed


def test_combined_fire_is_compared_with_the_same_guns_fired_singly():
    curve = set_curve(Barrage(*EXAMPLES[2].set_up(TABLE), all_hit=True, shielded=False), BOOK)
    assert curve.odds[5] == worst_of(curve.odds[0], 6) and not curve.why_unaimed


def test_the_answer_to_the_complaint_is_a_step():
    found, said = solved()
    for value in (8, 9, 10):
        assert found.chances[value] == pytest.approx(float((24 @ d6).probability(">", 10 * value)))
    assert (said.headline, said.values) == ("8 or less", (8, 9))
    assert "No whole number gives just 50%: the chance steps from 22.0% at 9 to 66.1% at 8." in said.reasons
    assert "only 2.4% gets past the shields" in said.reasons
    assert round(100 * found.by_other_set, 1) == 8.7


def test_a_number_that_helps_as_it_rises():
    assert solved(*numbers_of("further_hit_dice"))[1].headline == "2 or more"


def test_it_says_when_no_value_reaches_the_goal():
    found, said = solved(*numbers_of("further_hit_dice"), guns=2, goal=0.5)
    assert (said.headline, said.reached, said.values) == ("No value reaches 50%", False, (20,))
    assert max(found.chances.values()) == pytest.approx(float((25 @ d6).probability(">", 100)))


def test_it_says_when_a_number_makes_no_difference():
    found, said = solved(*numbers_of("cover"))
    assert said.headline == "It makes no difference" and not said.values
    assert {number.key for number in found.bearing} == {"points_a_die", "further_hit_dice"}


def test_values_that_make_no_sense_are_not_tried():
    found, _ = solved(numbers_of("hull_bands")[1], guns=40, harm=LeastHarm.HEAVY)
    assert list(found.chances) == list(range(11, 45))


def test_worse_harm_is_never_likelier():
    odds = set_curve(complaint(), TABLE).odds[39]
    chances = [chance_of_harm(odds, harm) for harm in LeastHarm]
    assert chances == sorted(set(chances), reverse=True) and chances[0] == pytest.approx(chance_of_effect(odds))


@pytest.mark.parametrize("rules", [MATCH, BOOK, MATCH._replace(aim_command=ChartRow(1, 3, 1), aim_engines=ChartRow(4))])
def test_the_search_for_the_best_shot_skips_only_what_cannot_be_best(rules):
    fleet = small_to_large(entry.spec for entry in library.classes())[1::2]
    for squadron, (target, _), shielded in product(fleet, fleet, (False, True)):
        conditions = Conditions(rules, AIMING_KINDS, Band.MEDIUM, shielded, True)
        chances = []
        for battery in (each for each in squadron.ship_class.batteries if each.kind in AIMING_KINDS):
            snapshot, shot = staged(squadron, battery, target, conditions)
            for aim in (Aim.HULL, *SYSTEMS):
                for plan in at_each_vital(partial(plan_shot, snapshot), shot._replace(aim=aim)):
                    volleys = plan.attacks[0].available if plan.singly else 1
                    chances.append(chance_of_effect(worst_of(outcome_odds(plan), volleys)))
        found = matchup(squadron, target, conditions)
        assert min(0.999, found.chance) == pytest.approx(min(0.999, max(chances))) if chances else found is None


def test_a_handout_has_the_sets_own_numbers_and_its_name_stays_text():
    rules = save_rule_set(TABLE._replace(points_a_die=8, hull_bands=(5, 25, 45, 60)), "<b>Ours</b> {{ 1 }}")
    page = handout(rules, portrait)
    assert "<h1>&lt;b&gt;Ours&lt;/b&gt; {{ 1 }}</h1>" in page
    for words in ("Points a die <b>8</b>", "8 points a die", "7D = 56", "6–25%"):
        assert words in page
    volley = worked_example(rules)
    assert f"excess: {volley.damage} − {3 * 8 + 2 * 3 + 2 * 8}" in page
    assert ", amended</h1>" in handout(with_key(rules, "cover", 9), portrait)


def test_a_handout_leaves_out_the_rules_that_are_not_in_force():
    by_book, by_match = (handout(rules, portrait) for rules in (BOOK, MATCH))
    for words in ("points a die", "<b>relative speed</b>", "Each vital level", "<b>Strain.</b>"):
        assert words in by_match and words not in by_book
