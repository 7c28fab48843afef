"""The tour's case: each claim that its words make is held to the figures."""

from functools import cache

import icepool
import pytest

from game.battle.components import Position
from game.content import library
from game.content.maps.steps import Show
from game.explain.lessons.before_and_after import aftermath_of
from game.explain.lessons.contrast import contrast
from game.explain.lessons.exhibits import whole_chart
from game.explain.lessons.retelling import Relocation, retold
from game.explain.lessons.telling import load_lesson, pages_of
from game.explain.volleys.stages import stages_of
from game.rules.damage import Outcome
from game.rules.odds import outcome_odds
from game.rules.rule_set import BOOK


@cache
def pages():
    return pages_of(load_lesson(library.LESSONS / "tour.toml"))


def page(words):
    return next(page for page in pages() if words in page.telling.title)


def both(words):
    taken = page(words).telling.taken
    return contrast(taken.before, taken.plan.shot)


def moved(page, name, position=None, **velocity):
    ship = page.telling.taken.before.named(name)
    return retold(page, {ship.id: Relocation(Position(*position or ship.position), ship.velocity._replace(**velocity))})


def test_forty_guns_by_the_book_are_forty_opposed_rolls():
    book, house = both("big guns bounce off")
    d6 = icepool.d6
    one = float((8 @ d6 + 2 >= 15).probability(True) * (5 @ d6 >= 10 @ d6).probability(True))
    assert (book.snapshot.rules, book.shots, house.shots, house.guns) == (BOOK, 40, 1, 40)
    assert book.chances.harm == pytest.approx(1 - (1 - one) ** 40)
    assert sum(book.odds.values()) == pytest.approx(1)
    assert house.chances.harm > 0.999


def test_each_rule_has_a_page_on_which_it_does_not_help():
    book, house = both("too few guns")
    assert (book.harm_chance, house.harm_chance) == ("8.7%", "2.4%")
    book, house = both("big against small")
    assert book.chances == pytest.approx(house.chances)
    book, house = both("aiming from afar")
    assert house.chances.harm < 0.1 < 0.9 < book.chances.harm


def test_the_same_two_ships_fly_head_on_across_and_alongside():
    cases = [both(words) for words in ("head-on", "Across", "Alongside")]
    assert [case.house.plan.attacks[0].relative_speed.modifier for case in cases] == [8 + 10, 10, 10 - 8]
    assert len({case.book.hit_chance for case in cases}) == 1


def test_an_aimed_volley_spares_the_ship_that_the_book_may_destroy():
    book, house = both("stopped, not wrecked")
    assert book.chances.kill > 0.05
    assert house.chances.kill == 0


def test_every_row_of_the_chart_strikes_with_a_likely_result_and_changes_the_ship():
    strikes = [page.telling.taken for page in pages() if page.telling.taken.step.show is Show.STRIKE]
    rows = [whole_chart(taken.before, taken.plan.shot).rows for taken in strikes]
    assert [[row.cells[0] for row in chart if row.chosen][-1] for chart in rows] == [row.cells[0] for row in rows[0]]
    for taken in strikes:
        _, before, after = aftermath_of(taken.before, taken.after, taken.plan.shot)
        assert before.headline != after.headline
        assert outcome_odds(taken.plan)[taken.entry.events[0].verdict.outcome] > 0.15


def test_a_moved_ship_changes_the_narration_s_figures():
    head_on = page("head-on")
    assert "adds 18" in head_on.telling.narration
    assert "adds 11" in moved(head_on, "Shrike", speed=3).telling.narration
    assert moved(head_on, "Shrike", (399, 300)).telling.narration.startswith("No shot: Shrike is 99 from Talon")


def test_a_shot_that_only_the_house_rules_refuse_says_so():
    split_arcs = moved(page("big guns bounce off"), "Turncoat", heading=135)
    assert split_arcs.telling.narration.startswith("The book allows this shot, but the house rules do not: Resolute")


def test_a_rolled_volley_keeps_its_dice_when_a_ship_is_moved():
    far = page("One volley")
    near = moved(far, "Lantern", (120, 203))
    before, after = far.volley.fired, near.volley.fired
    assert after.hit_rolls[0].answer.throws == before.hit_rolls[0].answer.throws
    assert after.hits == sum(throw.total >= 22 for throw in before.hit_rolls[0].answer.throws) > before.hits
    assert after.damage.answer.throws[0].faces[:19] == before.damage.answer.throws[0].faces
    assert moved(far, "Lantern").volley.fired.verdict == before.verdict


def test_a_volley_that_now_does_less_shows_the_last_stage_that_it_reaches():
    split = next(each for each in pages() if each.volley and stages_of(each.volley)[each.stage].topic == "split")
    before = split.telling.taken.before
    relentless, lantern = before.named("Relentless"), before.named("Lantern")
    fast = {ship.id: Relocation(ship.position, ship.velocity._replace(speed=6)) for ship in (relentless, lantern)}
    weaker = retold(split, fast)
    assert weaker.volley.verdict.outcome is Outcome.NONE
    assert stages_of(weaker.volley)[weaker.stage].topic == "compare"
