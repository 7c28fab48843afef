"""Film the README's animation from the real game: python -m tools.film"""

import os
import tempfile
from pathlib import Path

from game.ai.players import decide
from game.battle.battle import Battle
from game.battle.events import Damaged
from game.battle.history import Entry
from game.battle.orders import Advance, Fire, Plot
from game.content.maps.reader import load_map
from game.content.paths import HOME_VARIABLE
from game.play.sitting import Sitting
from game.records.seats import HUMAN, Seats
from game.rules.damage import Level
from game.rules.plan import Shot
from game.rules.targeting import SYSTEMS
from game.ui.kit.film import Film
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.battle.firing import Firing
from game.ui.scenes.battle.plotting import Plotting
from game.ui.screens import new_app
from game.ui.shell.window import Offscreen

OUT = Path(__file__).parents[1] / "docs" / "battle.webp"
MAP = "hammer-and-anvil"
SEEDS = range(1, 200)
ROUNDS = range(2, 4)
LEVEL = "captain"
SIZE = (1280, 720)
FRAMES_A_SECOND = 20
QUALITY = 72
STEERING_STEPS = 10


def _tells(entry: Entry) -> bool:
    """Whether an entry is the first side's aimed volley that wrecks a capital ship's system, in a fight still open."""
    if not isinstance(entry.order, Fire):
        return False
    target = entry.after.ships[entry.order.shot.target]
    hits = [event.hit for event in entry.events if isinstance(event, Damaged) and event.aim in SYSTEMS]
    all_fighting = all(ship.present and not ship.helpless for ship in entry.before.ships if ship.capital)
    return all_fighting and target.side == 1 and target.capital and max(hits, default=0) >= Level.HEAVY


def lively_round() -> tuple[Battle, Plot, Fire]:
    """A battle that awaits the first side's plot, with that plot and the telling volley that opens the firing."""
    spec = load_map(MAP)
    for seed in SEEDS:
        battle, orders = Battle(spec, seed), []
        while not battle.snapshot.turn.result and battle.snapshot.turn.round <= ROUNDS[-1]:
            orders.append(decide(LEVEL, battle.snapshot))
            battle.do(orders[-1])
            match orders:
                case [*earlier, Plot() as ours, Plot() as theirs, Advance(), Fire() as volley] if (
                    battle.snapshot.turn.round in ROUNDS and _tells(battle.history[-1])
                ):
                    staged = Battle(spec, seed)
                    for order in (*earlier, theirs):
                        staged.do(order)
                    return staged, ours, volley
    raise SystemExit("No battle from these seeds has such a round.")


class Shoot:
    """The battle screen, and the frames that have been filmed of it."""

    def __init__(self, battle: Battle) -> None:
        self.app = new_app(Offscreen(SIZE))
        self.scene = BattleScene(self.app, Sitting(battle, Seats((HUMAN, LEVEL))))
        self.app.push(self.scene)
        self.film = Film(SIZE)

    def roll(self, seconds: float = 1 / FRAMES_A_SECOND) -> None:
        self.scene.refresh()
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            self.app.frame([], 1 / FRAMES_A_SECOND)
            self.film.add(self.app.display.surface, 1 / FRAMES_A_SECOND)

    def settle(self) -> None:
        """Wait, unfilmed, for a person's turn with all its odds worked out."""
        while not self.scene.sitting.persons_turn or self.scene.animating:
            self.app.frame([], 1 / FRAMES_A_SECOND)

    def _give(self, order: Plot | Fire) -> None:
        turn = self.scene.sitting.persons_turn
        assert turn is not None
        turn.give(order)

    def plot(self, plot: Plot) -> None:
        self.settle()
        mode = self.scene.mode
        assert isinstance(mode, Plotting)
        self.roll(0.8)
        start = mode.draft.flight
        course = next(course for course in plot.courses if course.ship == start.ship)
        for step in range(1, STEERING_STEPS + 1):
            share = step / STEERING_STEPS
            speed = round(start.speed + (course.speed - start.speed) * share)
            mode.draft.steer(round(course.turn * share), speed, course.stance)
            self.roll(0.1)
        mode.adopt(plot)
        self.roll()
        self.settle()
        self.roll(1.4)
        self._give(plot)

    def fire(self, order: Fire) -> None:
        while not isinstance(mode := self.scene.mode, Firing):
            self.roll()
        mode.choose(Shot(order.shot.attackers, order.shot.target, order.shot.battery))
        self.roll(1.1)
        mode.choose(order.shot)
        self.roll(1.6)
        self._give(order)
        self.roll(1.2)
        while self.scene.playback.busy:
            self.roll()
        # The last frame is already of the next order, so the film rests on the one before.
        self.film.end_a_frame_earlier(hold=1)


def film() -> Film:
    battle, plot, order = lively_round()
    shoot = Shoot(battle)
    shoot.plot(plot)
    shoot.fire(order)
    shoot.app.shut_down()
    return shoot.film


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        OUT.write_bytes(film().webp(QUALITY))
