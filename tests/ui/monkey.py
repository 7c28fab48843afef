"""A seeded monkey: random clicks, drags, keys, text and resizes across every screen, looking for crashes and dead ends.

python -m tests.ui.monkey --inputs 100000 --seed 1

It plays in sessions that each start at the menu with an empty player's folder, so a fault is found again by giving
that session's seed.
"""

import argparse
import gc
import os
import re
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random
from unittest.mock import patch

import pygame

from game.content import paths
from game.content.config import Pace
from game.ui.kit.widgets import Canvas, Rich
from game.ui.scenes.menu.screen import MainMenu
from game.ui.scenes.rulebook.screen import RulebookScreen
from tests.ui.driver import Driver, describe, words_in

SESSION = 1000
_SIZES = ((1280, 720), (1600, 900), (960, 540), (1920, 1080), (1280, 1024), (2560, 1080), (1001, 997), (3840, 2160))
_KEYS = (
    "Tab",
    "Tab",
    "Shift+Tab",
    "Enter",
    "Space",
    "Up",
    "Down",
    "Left",
    "Right",
    "Home",
    "End",
    "Backspace",
    "Delete",
)
_TEXTS = (
    *("", " ", "0", "1", "7", "23", "60", "-3", "2.5", "99999999999", "nan", "²", "3D+2", "4d", "0D", "3-15/35/75"),
    *(
        "Звезда",
        "Αστέρι",
        "<b>[red]",
        "../up",
        '"quoted\\',
        "CON",
        "W" * 70,
        "Hull: 4D\nSpace: 4\nShields: 2D",
        "shield",
    ),
)
_ACTION_WEIGHTS = {"confirm": 5, "back": 0.3} | dict.fromkeys(
    ("help", "mute", "fullscreen", "rulebook", "export"), 0.03
)
_WAY_OUT = re.compile(r"\b(leave|main menu|menu|discard|close|cancel|back|done)\b", re.IGNORECASE)
_LOOKING_FOR_THE_MENU = 200
# Inputs in a battle before it looks for the menu again; on other screens it stays a fifth as long.
_STAY = 600


class DeadEnd(AssertionError):
    """No input that the monkey tried leads back to the menu."""


@dataclass
class Findings:
    inputs: Counter = field(default_factory=Counter)  # by screen
    layout: dict = field(default_factory=dict)  # each kind of fault, with one example


class Monkey:
    def __init__(self, seed, findings, start=None):
        self.chance, self.findings = Random(seed), findings
        self.game = Driver(start, size=_SIZES[0], draws=False)
        app = self.game.app
        # Half of the sessions skip the animations, so as to get further into their battles.
        app.settings = replace(app.settings, animation_speed=self.chance.choice((Pace.NORMAL, Pace.INSTANT)))
        self.trail = []
        self._used = Counter()

    def play(self, inputs):
        moves = {
            self.click_control: 40,
            self.press_action: 18,
            self.press_key: 10,
            self.press_on: 3,
            self.click_anywhere: 9,
            self.drag: 8,
            self.type_text: 4,
            self.hover: 4,
            self.wheel: 3,
            self.wait: 3,
            self.hold: 0.8,
            self.drop_file: 0.2,
            self.resize: 0.5,
        }
        patience = _STAY
        for count in range(1, inputs + 1):
            screen = type(self.game.front).__name__
            self.findings.inputs[screen] += 1
            self.game.draws = self.chance.random() < 0.1
            self.chance.choices(list(moves), list(moves.values()))[0]()
            self.game.app.running = True
            # Nearly every screen has many links to the rulebook, which would otherwise get half of all the inputs.
            if isinstance(self.game.front, RulebookScreen) and self.chance.random() < 0.3:
                self.do("click", "back")
            if count % 10 == 0:
                self.inspect()
            patience -= 1 if screen.startswith("Battle") else 5
            if patience <= 0 or count == inputs:
                self.find_the_menu()
                patience = _STAY

    def do(self, verb, *arguments, about=None, **keywords):
        self.trail = [*self.trail[-11:], f"{type(self.game.front).__name__}: {verb} {about or arguments}"]
        getattr(self.game, verb)(*arguments, **keywords)

    def point(self):
        """Anywhere, but mostly on a map or a chart."""
        canvases = [w.seen for w in self.game.widgets if isinstance(w, Canvas) and w.interactive and w.seen]
        area = pygame.FRect((0, 0), self.game.front.size)
        if canvases and self.chance.random() < 0.7:
            area = self.chance.choice(canvases)
        return self.chance.uniform(area.left, area.right), self.chance.uniform(area.top, area.bottom)

    def controls(self):
        return [widget for widget in self.game.widgets if widget.interactive and widget.rect.width * widget.rect.height]

    def pick_control(self):
        """One that has been used least is likeliest, and a link or a way out is not, so that the monkey gets deep."""
        controls, screen = [widget for widget in self.controls() if widget.seen], type(self.game.front)
        if not controls:
            return None
        weights = [
            (0.1 if widget.disabled or isinstance(widget.parent, Rich) or _WAY_OUT.match(words_in(widget)) else 1)
            / (1 + self._used[screen, widget.id])
            for widget in controls
        ]
        (control,) = self.chance.choices(controls, weights)
        self._used[screen, control.id] += 1
        return control

    def click_control(self):
        if control := self.pick_control():
            self.do("click", control.seen.center, about=describe(control), times=self.chance.choice((1,) * 9 + (2,)))
            if control.types:
                self.type_text()

    def click_anywhere(self):
        holding = self.chance.choice((None, None, None, None, "Shift", "Ctrl"))
        self.do("click", self.point(), button=self.chance.choice((1, 1, 1, 2, 3)), holding=holding)

    def drag(self):
        control = self.pick_control() if self.chance.random() < 0.3 else None
        start = control.seen.center if control else self.point()
        self.do("drag", start, self.point(), button=self.chance.choice((1, 1, 1, 3)), steps=2)

    def action_key(self):
        bound = self.game.app.settings.keys
        names = [name for name in self.game.front.action_table if bound.get(name)]
        weights = [_ACTION_WEIGHTS.get(name, 1) for name in names]
        (keys,) = self.chance.choices([*(bound[name] for name in names), _KEYS], [*weights, 6])
        return self.chance.choice(keys)

    def press_action(self):
        self.do("press", self.action_key())

    def press_on(self):
        """Take whatever a battle offers several times over, so that some battles reach their end."""
        for _ in range(8):
            if type(self.game.front).__name__.startswith("Battle"):
                self.do("wait", 0.8)
                self.do("press", "Ctrl+Enter")

    def press_key(self):
        self.do("press", self.chance.choice(_KEYS))

    def hold(self):
        """A key or the mouse is still down while something else happens."""
        key, point = self.action_key(), self.point()
        self.do("mouse_down", point)
        self.do("hover", self.point())
        for _ in range(3):
            self.do("key_down", key)
        self.do("hover", self.point())
        self.do("mouse_up", self.point())
        self.do("key_up", key)

    def type_text(self):
        if self.chance.random() < 0.6:
            self.do("press", "Ctrl+A")
        self.do(self.chance.choice(("type", "paste")), self.chance.choice(_TEXTS))
        if self.chance.random() < 0.4:
            self.do("press", "Enter")

    def hover(self):
        self.do("hover", self.point())
        self.do("wait", 0.6)

    def wheel(self):
        self.do("wheel", self.point(), self.chance.choice((-8, -1, 1, 8)))

    def wait(self):
        self.do("wait", self.chance.choice((0.2, 1, 3)))

    def drop_file(self):
        """Only ever a copy, in the session's own folder: the game may be told to change or delete it."""
        folder = paths.player_home() / "dropped"
        folder.mkdir(exist_ok=True)
        originals = min(paths.MAPS.iterdir()), min(paths.SHIPS.iterdir()), paths.ASSETS / "fonts" / "OFL.txt"
        copies = [shutil.copy(original, folder) for original in originals]
        path = self.chance.choice([*copies, folder, folder / "missing"])
        self.do("drop", path)

    def resize(self):
        self.do("resize", self.chance.choices(_SIZES, (9, 3, 2, 1, 1, 1, 1, 0.3))[0])

    def inspect(self):
        screen = type(self.game.front).__name__
        for problem in self.game.problems():
            self.findings.layout.setdefault((screen, re.sub(r"'.*?'|\".*?\"|\(.*?\)", "", problem)), problem)

    def find_the_menu(self):
        """With the mouse alone, as a lost player would."""
        game = self.game
        for _ in range(_LOOKING_FOR_THE_MENU):
            if isinstance(game.front, MainMenu):
                return
            usable = [widget for widget in self.controls() if widget.seen and not widget.disabled]
            exits = [widget for widget in usable if _WAY_OUT.search(words_in(widget)) or widget.name == "back"]
            if game.app.inputs.blocked_for or not usable:
                self.do("wait", 1)
            else:
                control = self.chance.choice(exits if exits and self.chance.random() < 0.8 else usable)
                self.do("click", control.seen.center, about=describe(control))
        raise DeadEnd(f"No way back to the menu from {type(game.front).__name__}, which says: {game.text()[:400]}")


def session(seed, inputs, findings, start=None):
    """Raises whatever goes wrong, with the seed and the last inputs as a note. `start` opens its first screen."""
    fresh_numbers = Random(seed)
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, {paths.HOME_VARIABLE: home}),
        patch("webbrowser.open", return_value=True),
        # Here the work is done in this process, where a hundred battles would take minutes.
        patch("game.ui.scenes.builder.who_would_win.BATTLES", 1),
        patch("game.ui.scenes.laboratory.workshop.battles_view.BATTLES", 1),
        patch("game.ui.scenes.laboratory.workshop.battles_view._MOST_JOBS", 1),
        patch("secrets.randbelow", fresh_numbers.randrange),
        patch("secrets.randbits", fresh_numbers.getrandbits),
    ):
        monkey = Monkey(seed, findings, start)
        try:
            monkey.play(inputs)
        except Exception as error:
            error.add_note("\n".join([f"The monkey's seed was {seed}, and its last inputs:", *monkey.trail]))
            raise
        finally:
            monkey.game.app.shut_down()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1, help="the first session's; each next session has one more")
    arguments = parser.parse_args()
    findings, faults, seed = Findings(), Counter(), arguments.seed
    while (left := arguments.inputs - findings.inputs.total()) > 0:
        try:
            session(seed, min(SESSION, left), findings)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            faults[where.filename, where.lineno] += 1
            if faults[where.filename, where.lineno] == 1:
                print("".join(traceback.format_exception(error, limit=-7)), flush=True)
        seed += 1
        gc.collect()
    for (screen, _), problem in sorted(findings.layout.items()):
        print(f"{screen}: {problem}")
    print(", ".join(f"{screen} {count:,}" for screen, count in findings.inputs.most_common()))
    print(f"{arguments.inputs:,} inputs: {faults.total()} crashes or dead ends, {len(findings.layout)} layout faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
