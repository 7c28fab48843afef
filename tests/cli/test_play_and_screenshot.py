import os
import subprocess
import sys
from unittest.mock import patch

import pygame
import pytest

from game.cli import main
from game.ui.scenes.battle.still import staged
from game.ui.screens import new_app
from game.ui.shell.window import Offscreen
from tests.battle.builder import chart, ship
from tests.ui.driver import Driver


def status(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return stop.value.code


def test_a_screenshot_has_its_size_and_depends_on_the_round(tmp_path):
    first, again, later = (tmp_path / f"{name}.png" for name in "abc")
    for out, rounds in ((first, 0), (again, 0), (later, 1)):
        assert status("screenshot", "knife-fight", out, "--size", "1280X720", "--round", rounds) == 0
    assert pygame.image.load(first).size == (1280, 720)
    assert first.read_bytes() == again.read_bytes() != later.read_bytes()


def test_a_screenshot_of_a_large_battle_waits_for_the_odds():
    amber = [ship(f"A{place}", at=(10 + 4 * place, 40), speed=2) for place in range(13)]
    blue = [ship(f"X{place}", at=(10 + 4 * place, 55), speed=2) for place in range(13)]
    app = new_app(Offscreen((1280, 720)))
    scene = staged(app, chart(amber, blue, set="match"), rounds=0, seed=1, to_fire=False)
    app.screenshot()
    words = [widget.words for widget in scene.tree.widgets]
    assert "Your best shot" in words and "…" not in words


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("screenshot", "knife-fight", "out.png", "--size", "big"), "as in 1600x900"),
        (("screenshot", "knife-fight", "no/such/folder.png"), "cannot be written"),
        (("play", "knife-fight", "--players", "human,general"), "give two of human, cadet"),
        (("play", "knife-fite"), "knife-fight"),
    ],
)
def test_bad_input_gets_a_plain_message(arguments, message, capsys):
    assert status(*arguments) == 2
    assert message in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_says_so():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "game", "play", "knife-fight"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60, check=False)
    assert run.returncode == 2
    assert "There is no display" in run.stderr


def test_a_screenshot_replaces_only_its_own_unedited_picture(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shot = tmp_path / "shot.png"
    shot.touch()
    for size in ("320x180", "640x360"):
        assert status("screenshot", "knife-fight", "shot.png", "--size", size) == 0
    assert pygame.image.load(shot).size == (640, 360)
    assert f"Wrote {shot.resolve()}" in capsys.readouterr().out

    pygame.image.save(pygame.Surface((4, 4)), tmp_path / "holiday.png")
    (tmp_path / "my-map.toml").write_text("name = 'Mine'")
    (tmp_path / "notes.png").write_text("Not a picture at all.")
    edited = bytearray(shot.read_bytes())
    edited[100] ^= 1
    (tmp_path / "edited.png").write_bytes(edited)
    for name in ("holiday.png", "my-map.toml", "notes.png", "edited.png"):
        before = (tmp_path / name).read_bytes()
        assert status("screenshot", "knife-fight", name) == 2
        assert (tmp_path / name).read_bytes() == before
        assert "Choose another name" in capsys.readouterr().err


def test_play_and_screenshot_take_a_rule_set(tmp_path):
    with patch("game.ui.launch.launch") as launch:
        assert status("play", "border-incident", "--rules", " Book") == 0
    game = Driver(launch.call_args.args[0], draws=False)
    assert game.app.rules_in_force.set == "book"
    for name in ("table", "book"):
        options = ["--size", "640x360", "--fire", "--rules", name]
        assert status("screenshot", "border-incident", tmp_path / f"{name}.png", *options) == 0
    assert (tmp_path / "table.png").read_bytes() != (tmp_path / "book.png").read_bytes()
