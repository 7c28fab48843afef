"""The battle screen at a chosen moment, for a picture of it."""

from game.ai.matches import play_rounds
from game.ai.players import decide
from game.battle.battle import Battle
from game.battle.orders import Advance, Fire
from game.content.specs import MapSpec
from game.play.sitting import Sitting
from game.records.seats import Seats
from game.ui.scenes.battle.scene import BattleScene
from game.ui.shell.app import App

_LEVEL = "captain"
_LONG_PAUSE = 1.0  # seconds: the odds wait for the mouse to rest


def staged(app: App, spec: MapSpec, rounds: int, seed: int, to_fire: bool) -> BattleScene:
    """The screen at the first turn to move after so many rounds, or the first shot after that, with all its odds in."""
    battle = Battle(spec, seed)
    play_rounds(battle, (_LEVEL, _LEVEL), rounds)
    while not battle.snapshot.turn.result:
        order = decide(_LEVEL, battle.snapshot)
        if isinstance(order, Fire) or not (to_fire or isinstance(order, Advance)):
            break
        battle.do(order)
    sitting = Sitting(battle, Seats())
    sitting.offer_turn()
    scene = BattleScene(app, sitting)
    app.push(scene)
    scene.prepare()
    while scene.mode.busy:
        scene.mode.work(_LONG_PAUSE)
    scene.refresh()
    return scene
