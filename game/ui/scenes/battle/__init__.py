"""The battle screen. It shows a `game.play.sitting.Sitting`, and hands it a person's orders."""

from game.battle.battle import Battle
from game.content.roster import read_roster
from game.content.specs import MapSpec
from game.play.seeds import fresh_seed
from game.play.sitting import Sitting
from game.records.autosave import Autosave
from game.records.seats import Seats
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.battle.table.real_dice import RealDice
from game.ui.shell.app import App

__all__ = ["BattleScene", "resume_battle", "start_battle"]


def start_battle(
    app: App, spec: MapSpec, players: tuple[str, str], seed: int | None = None, real_dice: bool = False
) -> None:
    """Open a new battle. A player is "human" or a computer level. Without a seed, the dice are new."""
    roster = read_roster()
    battle = Battle(roster.seated_on(spec), fresh_seed() if seed is None else seed)
    sitting = Sitting(battle, Seats(players), Autosave(battle))
    app.push(BattleScene(app, sitting))
    if roster.problems and any(ship.crew.stations for ship in battle.start.ships):
        app.refuse(f"A character with a mistake in the roster plays by the map's figures. {roster.problems[0]}")
    if real_dice:
        app.open(RealDice(app, sitting))


def resume_battle(app: App, battle: Battle, seats: Seats, autosave: Autosave | None = None) -> None:
    app.push(BattleScene(app, Sitting(battle, seats, autosave or Autosave(battle))))
