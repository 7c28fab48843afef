import errno
import itertools
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.ai.matches import play_rounds
from game.ai.players import decide
from game.battle.battle import Battle
from game.battle.orders import Advance, Concede, SetRules
from game.content.errors import BadInput
from game.records import saves
from game.records.autosave import Autosave
from game.records.results import Score, scores
from game.records.save_file import load_save
from game.records.seats import Seats
from tests.records.battles import TABLE, act, begin, lively, same
from tests.records.format import FIXTURES
from tests.records.writer import battle_of
from tests.ui.small_maps import duel

KILLS = int(os.environ.get("KILLS", "6"))
SOLO = Seats(("human", "cadet"))


def under_way(seed=1, acts=20):
    battle, rng = begin(seed)
    autosave = Autosave(battle)
    for _ in range(acts):
        act(rng, battle)
        assert autosave.record(TABLE) is None
    return battle, rng, autosave


def test_it_follows_orders_undos_and_seats_by_appending():
    battle, rng, autosave = under_way(acts=1)
    for step in range(40):
        before, seats = autosave.path.read_bytes(), TABLE._replace(referee=step % 7 == 0)
        if step % 5 and not battle.snapshot.turn.result:
            act(rng, battle)
        elif battle.undoable:
            battle.undo()
        autosave.record(seats)
        saved = load_save(autosave.path)
        assert same(saved, battle)
        assert saved.seats == seats
        assert not saved.torn
        assert autosave.path.read_bytes().split(b"\n", 2)[2].startswith(before.split(b"\n", 2)[2])


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_playing_on_keeps_the_loaded_lines_and_can_undo_into_them(line_end):
    battle, rng, first = under_way()
    battle.do(SetRules(battle.snapshot.rules))
    first.record(TABLE)
    first.path.write_bytes(first.path.read_bytes().replace(b"\n", line_end))
    last_line = first.path.read_bytes().splitlines()[-1]
    saved = load_save(first.path)
    battle = saved.battle()
    second = Autosave(battle, saved)
    battle.undo()
    for _ in range(5):
        second.record(TABLE)
        assert same(load_save(second.path), battle)
        act(rng, battle)
    assert last_line in second.path.read_bytes()


def test_playing_on_from_an_older_format_writes_it_afresh(tmp_path):
    old = tmp_path / "old.battle"
    old.write_bytes((FIXTURES / "version-1-scenario.battle").read_bytes())
    saved = load_save(old)
    battle = saved.battle()
    autosave = Autosave(battle, saved)
    battle.undo()
    autosave.record(saved.seats)
    assert autosave.path != old and same(load_save(autosave.path), battle)


def test_a_torn_last_line_loses_only_that_order():
    battle, _, autosave = under_way()
    battle.do(SetRules(battle.snapshot.rules))
    autosave.record(TABLE)
    autosave.path.write_bytes(autosave.path.read_bytes()[:-9])
    saved = load_save(autosave.path)
    assert saved.torn
    assert saved.history == battle.history[:-1]
    assert saves.latest_unfinished().path == autosave.path


def test_kills_lose_at_most_the_last_order():
    rng = random.Random(1)
    for kill in range(KILLS):
        command = [sys.executable, "-m", "tests.records.writer", str(100 * kill)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as child:
            reports = [child.stdout.readline()]
            time.sleep(rng.uniform(0, 0.08))
            child.kill()
            reports += child.stdout.readlines()
        seed, count, name = [report for report in reports if report.endswith("\n")][-1].split()
        saved = load_save(saves.autosave_folder() / name)
        battle, orders = battle_of(int(seed))
        assert len(saved.history) >= int(count)
        assert saved.history == list(itertools.islice(orders, len(saved.history)))
        assert saved.start == battle.start
    assert not [save for save in saves.list_saves() if isinstance(save, saves.Broken)]


def test_a_full_disk_keeps_the_last_good_save_and_is_caught_up_with():
    resource = pytest.importorskip("resource")
    battle, rng, autosave = under_way()
    good = list(battle.history)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (autosave.path.stat().st_size + 11, usual[1]))
    try:
        problems = [act(rng, battle) or autosave.record(TABLE) for _ in range(3)]
        with pytest.raises(BadInput, match="could not be saved"):
            saves.save_as(lively(3), TABLE, "Too large")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert all("could not be written" in problem and "last good save is kept" in problem for problem in problems)
    assert load_save(autosave.path).history == good
    assert autosave.record(TABLE) is None
    assert same(load_save(autosave.path), battle)
    assert [save.path for save in saves.list_saves()] == [autosave.path]


def test_a_read_only_folder_keeps_the_save_that_was_continued(monkeypatch):
    _, rng, first = under_way()
    saved = load_save(first.path)
    battle = saved.battle()
    second = Autosave(battle, saved)
    act(rng, battle)

    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        assert "read-only file system" in second.record(TABLE)
    assert same(load_save(first.path), saved)
    assert second.record(TABLE) is None
    assert [save.path for save in saves.list_saves()] == [second.path]


def test_one_save_opened_by_three_games_loses_none_of_them():
    first, _, live = under_way()
    saved = load_save(live.path)
    games = [(first, live), *((battle, Autosave(battle, saved)) for battle in (saved.battle(), saved.battle()))]
    for step in range(5):
        for number, (battle, autosave) in reversed(list(enumerate(games))):
            act(random.Random(f"{step} {number}"), battle)
            assert autosave.record(TABLE) is None
    assert all(same(load_save(autosave.path), battle) for battle, autosave in games)


def test_a_save_that_grew_since_it_was_opened_is_not_replaced():
    first, _, live = under_way()
    saved = load_save(live.path)
    live.record(Seats())
    Autosave(saved.battle(), saved).record(TABLE)
    assert same(load_save(live.path), first)


def test_a_named_save_is_never_overwritten_or_replaced():
    battle = lively(1, 20)
    one, two = saves.save_as(battle, TABLE, "../Tuesday"), saves.save_as(lively(2, 5), TABLE, " ../tuesday ")
    assert (one.name, two.name) == ("../Tuesday", "../tuesday 2")
    assert one.path.parent == two.path.parent == saves.autosave_folder().parent
    saved = load_save(one.path)
    Autosave(saved.battle(), saved).record(Seats())
    assert same(load_save(one.path), battle)
    assert len(saves.list_saves()) == 3


def test_opening_and_taking_over_with_no_order_given_piles_nothing_up():
    saved = load_save(saves.save_as(lively(1, 30), TABLE, "One").path)
    for _ in range(saves.UNTOUCHED_KEPT + 2):
        opened = Autosave(saved.battle(), saved)
        assert (opened.record(TABLE), opened.path) == (None, saved.path)
        Autosave(saved.battle(), copied=True).record(TABLE)
    assert len(saves.list_saves()) == 1 + saves.UNTOUCHED_KEPT
    played = Autosave(battle := saved.battle(), copied=True)
    battle.do(SetRules(battle.snapshot.rules))
    played.record(TABLE)
    assert saves.summary_of(played.path, 0).progress.touched


def test_playing_on_from_a_named_save_leaves_no_stale_autosave():
    battle, _, stale = under_way()
    other = under_way(2)[2]
    named = load_save(saves.save_as(battle, TABLE, "Week one").path)
    fresh = Autosave(resumed := named.battle(), named)
    resumed.do(SetRules(resumed.snapshot.rules))
    fresh.record(TABLE)
    assert {save.path for save in saves.list_saves()} == {named.path, fresh.path, other.path}
    assert not stale.path.exists()


def test_renaming_makes_an_autosave_a_named_save():
    battle, _, _ = under_way()
    saves.rename(saves.latest_unfinished(), "Keep this")
    (save,) = saves.list_saves()
    assert (save.name, save.automatic) == ("Keep this", False)
    assert same(load_save(save.path), battle)


def test_finished_and_untouched_autosaves_do_not_pile_up_and_the_rest_stay():
    _, _, unfinished = under_way()
    named = saves.save_as(lively(3), TABLE, "Finished")
    broken = saves.autosave_folder() / "odd.battle"
    broken.write_text("?")
    spec = duel("table")
    for seed in range(saves.FINISHED_KEPT + 4):
        for order in (Advance(), Concede(0)):
            battle = Battle(spec, seed)
            battle.do(order)
            Autosave(battle).record(Seats())
    paths = {save.path for save in saves.list_saves()}
    assert {unfinished.path, named.path, broken} <= paths
    assert len(paths) == 3 + saves.FINISHED_KEPT + saves.UNTOUCHED_KEPT


def test_continue_is_the_latest_unfinished_battle():
    assert saves.latest_unfinished() is None
    older, newer, finished = under_way(1)[2], under_way(2)[2], Autosave(lively(3))
    finished.record(TABLE)
    for age, autosave in enumerate((finished, newer, older)):
        os.utime(autosave.path, (1000 - age, 1000 - age))
    assert saves.latest_unfinished().path == newer.path


def test_results_are_remembered_once_and_only_for_a_fair_solo_battle():
    spec = duel("table")
    for seats, loser in [(SOLO, 0), (SOLO, 1), (SOLO, 1), (Seats(), 1), (SOLO._replace(retried=True), 1)]:
        battle = Battle(spec, 1)
        autosave = Autosave(battle)
        play_rounds(battle, ("cadet", "cadet"), 1)
        battle.do(Concede(loser))
        autosave.record(seats)
        autosave.record(seats)
        Autosave(battle).record(seats)
    assert scores() == {("test", "cadet"): Score(won=2, lost=1)}


@pytest.mark.parametrize("stump", [0, 20])
@pytest.mark.parametrize("at_one_stroke", [False, True])
def test_a_cut_autosave_says_how_much_it_holds_and_not_how_much_is_missing(stump, at_one_stroke):
    battle = Battle(duel("table"), 1)
    autosave = Autosave(battle)
    for _ in range(7):
        battle.do(decide("cadet", battle.snapshot))
        if not at_one_stroke:
            autosave.record(SOLO)
    autosave.record(SOLO)
    lines = autosave.path.read_bytes().splitlines(keepends=True)
    autosave.path.write_bytes(b"".join(lines[:-5]) + lines[-5][:stump])
    saved = load_save(saves.latest_unfinished().path)
    note = saves.torn_note(saved)
    assert (saved.torn, "after 2 orders" in note, "last" in note) == (True, True, False)


def test_an_autosave_with_more_lines_than_its_cover_counts_is_whole():
    battle, rng, autosave = under_way(acts=1)
    early = autosave.path.read_bytes()
    for _ in range(12):
        act(rng, battle)
        autosave.record(TABLE)
    autosave.path.write_bytes(early + autosave.path.read_bytes()[len(early) :])
    saved = load_save(autosave.path)
    assert same(saved, battle) and not saved.torn


def test_the_disk_catches_up_once_a_round_and_at_the_end(monkeypatch):
    battle = Battle(duel("table"), 1)
    autosave = Autosave(battle)
    autosave.record(SOLO)
    flushed = []

    def note_flush(descriptor):
        assert same(load_save(autosave.path), battle)
        flushed.append(battle.snapshot.turn.round)

    monkeypatch.setattr(os, "fsync", note_flush)
    while battle.snapshot.turn.round < 4:
        battle.do(decide("cadet", battle.snapshot))
        autosave.record(SOLO)
    battle.do(Concede(0))
    autosave.record(SOLO)
    assert flushed == [2, 3, 4, 4]


def test_it_stops_before_it_is_too_large_to_open(monkeypatch):
    battle, _, autosave = under_way()
    fitted = list(battle.history)
    monkeypatch.setattr("game.records.bounds.FILE_BYTES", autosave.path.stat().st_size + 10)
    battle.do(SetRules(battle.snapshot.rules))
    assert "too large" in autosave.record(TABLE)
    assert load_save(autosave.path).history == fitted
    assert "too large" in Autosave(battle).record(TABLE)
    assert len(saves.list_saves()) == 1
