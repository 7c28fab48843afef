import pytest

from game.battle.components import Fate, Presence
from game.battle.planning import plan_shot
from game.battle.snapshot import Ending, Result, opening
from game.content.specs import Goal, Objective, Role, Station
from game.explain import words
from game.explain.laboratory.gun_curves import gun_curves
from game.explain.rulebook import rulebook
from game.explain.victory_words import how_to_win, objective_sentence, result_reason, result_sentence
from game.rules.damage import Outcome
from game.rules.dice import Dice
from game.rules.geometry import Edge
from game.rules.modifiers import Modifier, Source
from game.rules.relative_speed import relative_speed
from game.rules.rule_set import MATCH, TABLE
from game.rules.targeting import Aim
from tests.battle.builder import chart, ship, shot, start
from tests.explain.battles import entry_of


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1e-300, "<0.1%"),
        (0.00096, "<0.1%"),
        (0.282, "28.2%"),
        (0.9996, ">99.9%"),
        (1 - 1e-16, ">99.9%"),
        (1, "100%"),
    ],
)
def test_only_certainty_is_shown_as_certain(chance, shown):
    assert words.percent(chance) == shown


def test_whole_percentages_keep_the_same_promise():
    assert [words.percent(chance, 0) for chance in (0.004, 0.86, 0.996)] == ["<1%", "86%", ">99%"]


def test_a_sum_is_itemised_with_real_minus_signs():
    terms = Modifier(Source.GUNNERY, 4, 2), Modifier(Source.FIRE_CONTROL), Modifier(Source.AIM, -2, 0, "engines")
    assert words.itemised(terms) == [
        ("Gunnery", "4D+2", "6.1"),
        ("Fire control", "+0D", "6.1"),
        ("Aim: engines", "−2D", "9"),
    ]


@pytest.mark.parametrize(
    ("heading", "speed", "closing", "label"),
    [
        (45, 3, True, "Same direction"),
        (90, 3, True, "Crossing"),
        (180, 3, True, "Approaching"),
        (180, 3, False, "Parting"),
        (180, 0, True, "One at rest"),
    ],
)
def test_each_speed_case_has_its_word(heading, speed, closing, label):
    case = relative_speed(0, 4, heading, speed, closing, TABLE)
    term = Modifier(Source.RELATIVE_SPEED, 0, case.modifier, case.motion)
    assert words.modifier_label(term, words.speed_case_name(case, TABLE)) == label


@pytest.mark.parametrize("source", Source)
def test_every_modifier_has_a_label_and_rule_text(source):
    detail = {Source.AIM: "command", Source.RELATIVE_SPEED: "crossing", Source.RANGE: "long"}.get(source, "")
    ((label, _, rule),) = words.itemised((Modifier(source, 1, 0, detail),))
    assert label[0].isupper()
    assert rulebook(TABLE)[rule].title


def test_an_aimed_outcome_names_its_system_and_its_cost():
    assert (words.outcome_name(Outcome.LIGHT, Aim.ENGINES), words.consequence(Outcome.LIGHT, Aim.ENGINES, TABLE)) == (
        "Engines light",
        "speed −¼",
    )
    assert words.consequence(Outcome.HEAVY, Aim.FIRE_CONTROL, TABLE) == "fire control −2D"
    assert len({words.outcome_name(outcome) for outcome in Outcome}) == len(Outcome)


@pytest.mark.parametrize("goal", Goal)
def test_an_objective_names_its_ships(goal):
    sentence = objective_sentence(Objective(goal, ("Lantern", "Beacon"), Aim.ENGINES), 12)
    assert "Lantern" in sentence and "Beacon" in sentence


def test_a_side_with_no_objective_is_told_to_stop_the_enemys_and_how_the_rest_is_decided():
    fleets = [ship("A")], [ship("B", at=(50, 70))]
    even, raid = chart(*fleets), chart(*fleets, objectives=(Objective(Goal.CAPTURE, ("B",)), None))
    assert how_to_win(even, TABLE, 1).startswith("Be the last side")
    assert how_to_win(even, MATCH, 1).endswith("hold ground.")
    assert how_to_win(raid, MATCH, 1).startswith("Deny Amber the objective, and have the higher score")


def test_a_side_with_an_objective_is_told_what_the_round_limit_holds_if_it_fails():
    def told(rules, *goals):
        objectives = [goal and Objective(goal, (name,)) for goal, name in zip(goals, "BA", strict=True)]
        return how_to_win(chart([ship("A")], [ship("B", at=(50, 70))], objectives=objectives), rules, 0)

    assert told(MATCH, Goal.CAPTURE, None) == "Capture B. A higher score only draws."
    assert told(MATCH, Goal.CAPTURE, Goal.CAPTURE).endswith("the higher score wins after 30 rounds.")
    assert told(TABLE, Goal.CAPTURE, None).endswith("the smaller share lost wins after 30 rounds.")
    assert told(MATCH, Goal.DESTROY, Goal.SURVIVE) == "Destroy or capture B."


@pytest.mark.parametrize(("rounds", "way"), [(6, "east edge or by a jump."), (5, "east edge.")])
def test_a_jump_is_named_as_a_way_out_only_if_there_is_time_for_it(rounds, way):
    escape = Objective(Goal.ESCAPE, ("A",), edge=Edge.EAST)
    spec = chart([ship("A")], [ship("B", at=(50, 70))], rounds=rounds, objectives=(escape, None), jump_rounds=6)
    assert way in how_to_win(spec, spec.rules, 0)


def test_why_a_side_lost_is_true_for_the_loser_to_read():
    def reason(*fates):
        blue = [ship(f"B{n}", at=(20 * n + 10, 70)) for n in range(len(fates))]
        snapshot = opening(chart([ship("A")], blue))
        for each, fate in zip(snapshot.fleet(1), fates, strict=True):
            snapshot = snapshot.with_ship(each._replace(presence=Presence(fate)))
        return result_reason(Result(0, Ending.LAST_SIDE), snapshot)

    assert reason(Fate.CAPTURED) == "no ship of Blue is left: B0 was captured."
    assert reason(Fate.LEFT, Fate.DESTROYED, Fate.DESTROYED).endswith("left: 2 destroyed and 1 left the map.")


def test_figures_for_one_gun_cover_every_gunner():
    ace = Station(Role.GUN, "Kira", Dice(9), "Gun")
    battle = start([ship("A", stations=(ace,))], [ship("B", at=(50, 90))])
    plan = plan_shot(battle.snapshot, shot(battle, "A", "B"))
    assert (words.pools(plan), words.hit_chance_in_words(plan, 0)) == ("6D to 11D", "64% to >99%")
    curves = gun_curves(battle.snapshot, plan, all_hit=False)
    assert curves.guns_in_words == "each hitting 63.7% of the time, like 9 of this volley’s 10"


def test_every_ending_has_its_own_sentence():
    snapshot = entry_of("heavy").after
    sentences = {ending: result_sentence(Result(0, ending), snapshot) for ending in Ending}
    assert len(set(sentences.values())) == len(Ending)
    assert sentences[Ending.CONCEDED] == "Victory for Amber: Blue conceded."
    assert sentences[Ending.ROUND_LIMIT].endswith("Amber lost 0% and Blue lost 25%.")
