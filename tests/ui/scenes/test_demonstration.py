"""A game-master's demonstration in the window: grabbing ships, adding pages, and saving animations."""

import pytest
from PIL import Image, ImageChops, ImageSequence

from game.ai.players import decide
from game.battle.battle import Battle
from game.battle.orders import Advance
from game.content import library, paths
from game.content.lesson_files import read_lesson, start_lesson
from game.content.maps.steps import Show
from game.play.lessons import Lesson
from game.records.lessons_done import lessons_done
from game.records.seats import Seats
from game.ui.kit.widgets import Canvas
from game.ui.scenes.lessons.screen import LessonScene
from game.ui.views.films import filming, saving
from tests.explain.battles import KINDS, entry_of
from tests.play.test_own_lessons import page
from tests.ui import small_maps
from tests.ui.driver import Driver
from tests.ui.scenes.battle.seated import duel, seated
from tests.ui.scenes.test_lessons import lesson
from tests.ui.scenes.test_volley import opened


def on_screen(game, point):
    """A point of the page's picture, in the window."""
    pictures = [widget for widget in game.widgets if isinstance(widget, Canvas) and widget.interactive]
    corner = max(pictures, key=lambda widget: widget.rect.w * widget.rect.h).rect
    return corner.x + point[0], corner.y + point[1]


def turn_to(game, words):
    game.scene.go_to(next(at for at, each in enumerate(game.scene.pages) if words in each.telling.title))
    game.app.refresh()
    game.settle()
    game.app.draw()


def test_the_target_can_be_dragged_on_every_page_of_the_tour_and_put_back():
    game = lesson("tour", presenting=True)
    for place, as_written in enumerate(game.scene.pages):
        game.scene.go_to(place)
        game.scene.clock = 60
        game.app.refresh()
        game.app.draw()
        x, y = on_screen(game, game.scene.grip.handles[-1].centre)
        game.drag((x, y), (x + 40, y - 10), steps=1)
        before, after = (each.telling.taken.plan.attacks[0].distance for each in (as_written, game.scene.shown))
        assert after > before, as_written.telling.title
        game.click("Put back")
        assert game.scene.shown is as_written


def test_a_ship_is_turned_by_its_knob_and_the_sum_follows():
    game = lesson("tour", presenting=True)
    turn_to(game, "head-on")
    assert "+18 difficulty" in game.text()
    handle = game.scene.grip.handles[-1]
    astern = [2 * centre - knob for centre, knob in zip(handle.centre, handle.knob, strict=True)]
    game.drag(on_screen(game, handle.knob), on_screen(game, astern))
    assert "+2 difficulty" in game.text()


def test_the_keys_move_a_ship_too_even_to_where_there_is_no_shot():
    game = lesson("tour", presenting=True)
    for title in "head-on", "One volley", "Engines:", "too few guns", "That is both":
        turn_to(game, title)
        game.press("N", "N", "Shift+Left", "Down")
        for _ in range(24):
            if not game.scene.shown.telling.taken.refused:
                game.press("E")
        assert "No shot: " in game.text()
        assert game.problems() == []
        game.press("U")
        assert "No shot: " not in game.text()


def test_the_vectors_are_counted_up_as_the_audience_watches():
    game = lesson("tour", presenting=True)
    turn_to(game, "head-on")
    game.press("R")
    totals = []
    while game.scene.animating:
        game.wait(0.5)
        totals += [int(line.split()[0]) for line in game.text().splitlines() if line.endswith(" difficulty")]
    assert totals == sorted(totals)
    assert totals[0] < 9 < totals[-1] == 18


def test_a_laboratory_shot_and_its_volley_become_a_lesson_that_is_then_rearranged():
    game = Driver(size=(1280, 720), draws=False)
    game.click("Laboratory")
    game.click("To a lesson")
    game.click("The map and the odds")
    game.click("Side by side")
    game.type("The odds")
    game.fill("name", "Tuesday")
    assert game.problems() == []
    game.click("Add the page")
    game.click("Roll once")
    fired = game.scene.volley.fired
    game.click("Add to a lesson")
    game.type("The dice")
    game.press("Enter")
    game.app.home()
    game.click("Lessons")
    game.click("Pages")
    assert game.problems() == []
    assert [(each.caption, each.show) for each in game.scene.lesson.pages] == [
        ("The odds", Show.SIDE_BY_SIDE),
        ("The dice", None),
    ]
    game.click("Later")
    game.click("Reword")
    game.fill("caption", "{dice}")
    game.press("Enter")
    game.click("Remove", 1)
    game.click("Remove it")
    assert [each.caption for each in read_lesson(paths.player_lessons() / "tuesday.toml").pages] == ["{dice}"]
    game.click("Leave")
    game.click("Tuesday")
    assert game.scene.shown.volley.fired == fired
    game.press(*["Space"] * len(game.scene.pages))
    assert lessons_done() == {"tuesday"}


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "lowered"])
def test_any_volley_can_be_shown_as_a_strike(kind):
    own = Lesson.read(start_lesson("Mine", page("A caption. " * 30, kind, show=Show.STRIKE)))
    game = Driver(lambda app: app.push(LessonScene(app, own, presenting=True)), (1280, 720), draws=False)
    for game.scene.clock in (1.2, 3.2):
        assert game.problems() == []


def test_a_broken_lesson_is_listed_with_its_error_and_its_page_can_be_removed():
    path = start_lesson("Mine", page()._replace(shot="abcd"))
    game = Driver(lambda app: app.screens.lessons(), draws=False)
    assert "pages[1].shot" in game.text()
    for target in "Pages", "Remove", "Remove it", "Leave", "Mine":
        game.click(target)
    assert "It has no pages yet" in game.text()
    assert path.read_text() == 'name = "Mine"\n'


def test_a_guided_battle_of_the_player_s_own_has_its_hints():
    paths.player_lessons().mkdir(parents=True)
    text = (library.LESSONS / "first-battle.toml").read_text(encoding="utf-8")
    (paths.player_lessons() / "mine.toml").write_text(text.replace("Your first battle", "My battle"), encoding="utf-8")
    game = Driver(lambda app: app.screens.lessons(), draws=False)
    game.click("My battle")
    game.click("Begin")
    game.wait_until(lambda: game.find_all("Hide"), seconds=10)


def exported():
    return sorted(paths.player_exports().iterdir())


def test_a_volley_is_saved_as_a_gif_that_moves_and_replaces_no_file():
    game = opened(entry_of("miss"))
    game.click("Save animation")
    game.click("Leave")
    game.wait_until(lambda: not game.app.work.busy)
    (first,) = exported()
    first.write_bytes(b"mine")
    game = opened(entry_of("miss"))
    game.click("Save animation")
    game.settle()
    assert first.read_bytes() == b"mine"
    with Image.open(exported()[1]) as gif:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
        assert (gif.format, gif.size, gif.info["loop"]) == ("GIF", filming.SIZE, 0)
    assert len(frames) > 20
    assert ImageChops.difference(frames[0], frames[10]).getbbox()


def test_quitting_asks_first_while_an_animation_is_being_made(monkeypatch):
    monkeypatch.setattr(saving, "partial", lambda *_: bytes)
    game = opened(entry_of("miss"))
    game.scene.action_table["animation"].run()
    game.app.ask_to_quit()
    assert game.app.running
    game.settle()
    assert "An animation is still being made" in game.text()
    assert len(exported()) == 1
    game.click("Cancel")
    game.app.ask_to_quit()
    assert not game.app.running


@pytest.fixture
def filmed(monkeypatch):
    """The arguments of each film that is asked for, which is not made."""
    asked = []
    monkeypatch.setattr(saving, "_make", lambda _app, _title, shoot: asked.append(shoot))
    return asked


def test_a_round_of_a_replay_is_filmed_as_the_players_saw_it(filmed):
    battle = Battle(small_maps.skirmish("table"), 1)
    while battle.snapshot.turn.round < 2:
        battle.do(decide("cadet", battle.snapshot) if battle.snapshot.acting else Advance())
    game = Driver(lambda app: app.screens.replay(battle, Seats(hidden_side=1)), draws=False)
    game.click("Save round")
    _, title, takes = filmed[0].args
    assert title == "Test map, round 1"
    assert any(" hits " in take.words for take in takes)
    assert {take.entry.after.named("Lantern").hull_value for take in takes} == {3}
    assert 10_000 < len(filmed[0]()) <= filming.MOST_BYTES


def test_a_side_that_is_hidden_from_the_players_screen_goes_into_no_lesson_or_animation(filmed):
    game, _ = seated(duel(), firing="Relentless")
    game.press("Enter")
    game.settle()
    for target in "Menu", "At a real table…", "Players' screen…", "Blue", "Back", "Explain", "Add to a lesson":
        game.click(target)
    assert "One side is hidden" in game.text()
    assert not game.scene.dialogs
    game.click("Save animation")
    (take,) = filmed[0].args[2]
    assert take.entry.events[0].plan.defence.hull == 1


def test_a_result_that_the_referee_lowered_goes_into_no_lesson():
    game = opened(entry_of("lowered"))
    game.click("Add to a lesson")
    assert "would give that away" in game.text()
    assert not game.scene.dialogs
