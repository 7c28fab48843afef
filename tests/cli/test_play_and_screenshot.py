import os
import subprocess
import sys

import pygame
import pytest

from game.cli import main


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
