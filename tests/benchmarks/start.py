"""How long the game takes to show its menu, and then to carry on with a long battle."""

import os
import statistics
import subprocess
import sys
import tempfile

from game.ai.matches import play_rounds
from game.battle.orders import Advance
from game.records.autosave import Autosave
from game.records.seats import Seats
from tests.benchmarks.frames import ROUNDS, SEED, SHIPS, long_battle
from tests.benchmarks.home import empty_home

START_METHOD = "a new process's processor time up to the menu's first frame at 1600×900, offscreen; median of 3"
RESUME_METHOD = (
    f"a new process's processor time from Continue to the first frame of an autosave of {ROUNDS} rounds "
    f"of {SHIPS} ships under cadets, seed {SEED}; median of 3"
)

_TO_THE_MENU = """
import gc, time
from game.cli import build_app
build_app()
import game.ui.launch
from game.ui.screens import new_app
from game.ui.shell.window import Offscreen
app = new_app(Offscreen((1600, 900)))
app.home()
app.frame([], 0)
seconds = time.process_time()
"""
_ON_TO_THE_BATTLE = """
gc.freeze()
app.screens.continue_latest()
app.frame([], 0)
seconds = time.process_time() - seconds
assert app.scene.sitting and not app.scene.dialogs
"""


def _median_ms(program):
    command = [sys.executable, "-c", f"{program}\nprint(seconds)\napp.shut_down()"]
    with tempfile.TemporaryDirectory() as bytecode:
        # The first run caches the bytecode, as a player's first launch does, and is not counted.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        _, *seconds = (float(subprocess.check_output(command, env=environment)) for _ in range(4))
    return 1000 * statistics.median(seconds)


def start_ms():
    return _median_ms(_TO_THE_MENU)


def resume_ms():
    battle = long_battle()
    play_rounds(battle, ("cadet", "cadet"), ROUNDS)
    battle.do(Advance())
    with empty_home():
        assert Autosave(battle).record(Seats()) is None
        return _median_ms(_TO_THE_MENU + _ON_TO_THE_BATTLE)
