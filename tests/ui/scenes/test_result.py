import pytest

from game.ai.matches import play_rounds
from game.battle.battle import Battle
from game.battle.orders import AgreeDraw, Concede
from game.content import library
from game.content.paths import player_exports
from game.explain.lessons.telling import load_lesson
from game.muster.skirmish import SIZES, generate_skirmish
from game.records.seats import Seats
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.builder import Builder
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.result import ResultScene
from game.ui.scenes.result.next_battle import next_battle
from game.ui.scenes.volley.screen import VolleyScene
from tests.ai.coach.fights import baring_the_bow, duel, fought, holding_fire
from tests.battle.builder import battery, chart, design, ship
from tests.records.battles import lively
from tests.ui.driver import Driver, words_in

SOLO = Seats(("human", "cadet"))


@pytest.fixture(scope="module")
def battle():
    """The first side bares its bow, and never fires."""
    return fought(
        duel(seed=2, hulks_strike=True), lambda snapshot, order: holding_fire(snapshot, baring_the_bow(snapshot, order))
    )


def result(battle, seats=SOLO, **more):
    driver = Driver(lambda app: app.push(ResultScene(app, battle, seats)), **{"draws": False} | more)
    driver.settle()
    return driver


def conceded(spec):
    battle = Battle(spec, 1)
    battle.do(Concede(0))
    return battle


def scenarios():
    return [entry.spec for entry in sorted(library.maps(), key=library.place_in_list)]


def test_the_debrief_shows_a_mistake_and_tries_it_again(battle):
    driver = result(battle, size=(1280, 720), draws=True)
    mistakes = driver.scene.review.mistakes
    assert all(words in driver.text() for words in ("Your chance of winning", "The guess", "Your errors"))
    for number, mistake in enumerate(mistakes, 1):
        driver.click(f"mistake {number}")
        assert mistake.comparison.why in driver.text()
        assert driver.problems() == []
    driver.click("Try again from here")
    assert isinstance(driver.scene, BattleScene)
    assert driver.scene.sitting.chronicle.battle.snapshot == battle.history[mistakes[-1].place].before
    assert driver.scene.sitting.chronicle.seats.retried


def test_the_deciding_volley_and_the_dice_are_a_click_away_in_text_that_can_be_read(battle, monkeypatch):
    sizes, paint = set(), Painter.text

    def noting(painter, words, at, style=theme.BODY, *more, **keywords):
        sizes.add(style.size * painter.scale)
        return paint(painter, words, at, style, *more, **keywords)

    monkeypatch.setattr(Painter, "text", noting)
    driver = result(battle, size=(1280, 720), draws=True)
    driver.click("Each side's dice")
    assert "Guns that hit" in driver.text()
    assert driver.problems() == []
    driver.click("The deciding volley")
    assert "Gun from B at" in driver.text()
    assert driver.problems() == []
    assert min(sizes) >= 11
    driver.click("See its dice")
    assert isinstance(driver.scene, VolleyScene)


def test_deciding_guns_that_fired_singly_are_judged_together_too():
    big = design(battery(guns={"turret": 200}, damage="6D"), hull="8D", shields="0D")
    battle = Battle(chart([ship("A", big)], [ship("Z", big, (50, 60), 180)], damage="book", rounds=1), 1)
    play_rounds(battle, ("cadet", "cadet"), 1)
    driver = result(battle, Seats(), size=(1280, 720))
    driver.click("The deciding volley")
    assert "for one gun. The chance of an effect from all 200 was >99%." in driver.text()
    assert driver.problems() == []


def test_two_people_each_see_their_own_battle(battle):
    driver = result(battle, Seats())
    assert driver.scene.review.mistakes
    driver.click("Blue")
    assert "No order of yours" in driver.text()


def test_orders_that_the_computer_gave_are_not_laid_at_a_persons_door(battle):
    driver = result(battle, Seats(("cadet", "cadet")).followed_by(SOLO, len(battle.history)))
    assert driver.scene.review.debrief.mistakes
    assert driver.scene.review.mistakes == []


def begun_by(driver):
    assert isinstance(driver.scene, BattleScene)
    chronicle = driver.scene.sitting.chronicle
    return chronicle.battle.start.map, chronicle.seats.players


def test_a_scenario_leads_to_the_next_by_keyboard():
    first, second, *_ = scenarios()
    driver = result(conceded(first), Seats(("captain", "human")))
    driver.press("Enter")
    assert begun_by(driver) == (second, ("human", "captain"))


def test_the_guided_battle_leads_to_the_first_scenario_by_mouse():
    (guided,) = (path for path in library.lesson_files() if path.stem == "first-battle")
    driver = result(conceded(load_lesson(guided)))
    driver.click(f"Next: {scenarios()[0].name}")
    assert begun_by(driver) == (scenarios()[0], SOLO.players)
    assert f"{scenarios()[0].sides[0].name}: " in words_in(driver.front.tree.widgets[0])


def test_a_skirmish_leads_to_another_of_its_size():
    played = generate_skirmish(list(SIZES)[1], 1)
    driver = result(conceded(played))
    driver.click("Next: a new skirmish")
    spec, _ = begun_by(driver)
    assert (spec.id, spec.rules) == (played.id, played.rules)
    assert spec != played


def test_the_last_scenario_and_a_players_own_map_lead_to_a_skirmish():
    for spec in (scenarios()[-1], duel().start.map):
        assert next_battle(spec, SOLO.players, spec.rules).spec.id.startswith("skirmish")


@pytest.mark.parametrize(
    ("order", "players", "word"),
    [
        (Concede(0), ("human", "cadet"), "Defeat"),
        (Concede(0), ("human", "human"), "Victory"),
        (Concede(1), ("cadet", "cadet"), "Victory"),
        (AgreeDraw(), ("human", "human"), "Draw"),
    ],
)
def test_a_battle_that_ends_at_once_has_a_result(order, players, word):
    battle = duel()
    battle.do(order)
    driver = result(battle, Seats(players), draws=True)
    assert driver.scene.headline[0] == word
    assert "never fired" in driver.text()
    assert driver.problems() == []


@pytest.mark.parametrize(("label", "players"), [("Rematch", ("human", "cadet")), ("Swap sides", ("cadet", "human"))])
def test_a_rematch_begins_afresh(label, players):
    battle = conceded(duel().start.map)
    driver = result(battle)
    driver.click(label)
    chronicle = driver.scene.sitting.chronicle
    assert (chronicle.battle.start, chronicle.seats) == (battle.start, Seats(players))
    assert chronicle.battle.seed != battle.seed


def test_it_leads_to_the_replay_the_report_and_the_builder(battle):
    driver = result(battle, Seats(("cadet", "cadet")))
    driver.click("Watch replay")
    assert isinstance(driver.scene, ReplayScene)
    driver.press("Esc")
    driver.click("Battle report")
    driver.settle()
    assert len(list(player_exports().glob("*.html"))) == 1
    driver.press("Esc")
    driver.click("Carry survivors on")
    assert isinstance(driver.scene, Builder)


@pytest.mark.parametrize("seed", range(2))
def test_a_refereed_battle_is_debriefed(seed):
    driver = result(lively(seed), Seats(), draws=True)
    assert driver.scene.review.debrief is not None
    assert driver.problems() == []
