from game.ai.matches import play_rounds
from game.battle.battle import Battle
from game.battle.score import score
from game.battle.snapshot import Phase
from game.play.recap import Recaps, recap
from game.play.viewer import Viewer
from game.rules.movement import Stance
from tests.battle.builder import battery, chart, design, pass_until, plot, ship


def fought(rounds=2, hidden_side=None):
    """Six guns that cannot miss, against six targets that cannot shoot."""
    gun, target = design(battery(damage="9D", control="12D"), space=6), design(hull="2D", shields="1D", space=6)
    amber = [ship(f"Gun {n}", gun, (25 + 10 * n, 35), speed=3) for n in range(6)]
    blue = [ship(f"Mark {n}", target, (25 + 10 * n, 60), 180, speed=3) for n in range(6)]
    battle = Battle(chart(amber, blue, set="match"), seed=1)
    play_rounds(battle, ("cadet", "cadet"), rounds)
    viewer = Viewer(hidden_side)
    return battle, [item for entry in battle.history for item in viewer.lines(entry)]


def test_a_recap_keeps_to_its_lines_and_accounts_for_the_rest_and_for_the_score():
    battle, log = fought()
    whole, short = recap(log, 1, most=40), recap(log, 1, most=3)
    told = {news.subject: news.text for news in whole.lines}
    gone = [each for each in battle.snapshot.ships if not each.present]
    assert len(gone) > 2 and all(told[each.name].startswith(each.presence.fate) for each in gone)
    assert len(short.lines) == 3 and short.lines[-1].text.startswith("The log also tells of")
    assert short.scored == (score(battle.snapshot, 0), score(battle.snapshot, 1))


def test_a_recap_gives_no_figure_of_a_hidden_side():
    _, log = fought(hidden_side=1)
    lines = recap(log, 1, most=40).lines
    assert any(news.side == 1 for news in lines)
    assert not any("shields" in news.text for news in lines)
    assert all(news.volley.line.secret for news in lines if news.volley)


def test_a_side_is_told_only_what_is_new_to_it():
    battle, log = fought()
    recaps = Recaps()
    recaps.begin_turn(1, battle.start.turn)
    assert len(recaps.latest(log).lines) == 4
    recaps.begin_turn(1, battle.snapshot.turn)
    assert recaps.latest(log) is None


def test_a_group_that_arrives_together_takes_one_line():
    hull = design(space=6)
    late = [ship(f"Raider {n}", hull, (20 + 10 * n, 20), group="Raiders", arrives=2) for n in range(3)]
    alone = ship("Straggler", hull, (70, 20), arrives=2)
    amber, blue = [ship("Scout", hull, (10, 10), speed=3), *late, alone], [ship("Mark", hull, (50, 80), speed=3)]
    battle = Battle(chart(amber, blue, set="match"), seed=1)
    play_rounds(battle, ("cadet", "cadet"), 2)
    lines = recap([item for entry in battle.history for item in Viewer(side=1).lines(entry)], 1, most=4).lines
    arrivals = [(news.subject, news.text) for news in lines if "arrived" in news.text]
    assert arrivals == [("Raiders", "arrived, 3 ships"), ("Straggler", "arrived")]


def test_a_few_enemy_courses_are_spelled_out():
    battle = Battle(chart([ship("A", speed=2)], [ship("B", at=(50, 90), speed=2)], set="match"), seed=1)
    pass_until(battle, Phase.PLOT)
    plot(battle, 0)
    plot(battle, 1, B={"turn": -15, "speed": 3})
    pass_until(battle, Phase.FIRE)
    log = [item for entry in battle.history for item in Viewer(None).lines(entry)]
    assert recap(log, 0, most=4).lines[0].text == "flew B 15° left at speed 3"


def test_a_station_is_not_said_to_have_flown():
    battle = Battle(chart([ship("A", speed=2)], [ship("B", design(space=0), (50, 90))], set="match"), seed=1)
    pass_until(battle, Phase.PLOT)
    plot(battle, 0)
    plot(battle, 1)
    pass_until(battle, Phase.FIRE)
    log = [item for entry in battle.history for item in Viewer(None).lines(entry)]
    assert recap(log, 0, most=4).lines[0].text == "lay still"


def flight_of_three(**courses):
    """What the other side is told of a flight's plot."""
    flight = [ship(name, at=(40 + 10 * n, 90), speed=2, group="Flight") for n, name in enumerate("BCD")]
    battle = Battle(chart([ship("A", speed=2)], flight, set="match"), seed=1)
    pass_until(battle, Phase.PLOT)
    plot(battle, 0)
    plot(battle, 1, **courses)
    pass_until(battle, Phase.FIRE)
    return recap([item for entry in battle.history for item in Viewer(None).lines(entry)], 0, most=4).lines[0].text


def test_a_group_is_said_to_evade_only_if_all_of_it_does():
    assert flight_of_three(C={"turn": 10, "stance": Stance.FULL_EVASIVE}) == "moved Flight; full evasive: C"
    apart = {name: {"turn": 5 * n, "stance": Stance.EVASIVE} for n, name in enumerate("BCD")}
    assert flight_of_three(**apart) == "moved Flight; evasive: Flight"


def test_a_course_that_is_spelled_out_has_its_stance():
    together = {name: {"speed": 4, "stance": Stance.FLAT_OUT} for name in "BCD"}
    assert flight_of_three(**together) == "flew Flight straight at speed 4, flat out"
