"""The actions that have an animation made in another process, and then write it among the player's exports."""

from collections.abc import Callable, Sequence
from functools import partial

from game.battle.battle import Battle
from game.battle.events import VolleyFired
from game.battle.history import Entry, standing
from game.battle.snapshot import Phase
from game.content import paths
from game.explain.lessons.excerpts import volley_alone
from game.play.players_view import PlayersViewer
from game.play.viewer import onlooker
from game.records.seats import Seats
from game.ui.kit.actions import Action
from game.ui.kit.pictures import save_export
from game.ui.shell.app import App
from game.ui.views.films.filming import Take, film_of_takes, film_of_volley


def volley_film_action(app: App, entry: Entry, fired: VolleyFired, title: str) -> Action:
    def save() -> None:
        screens = type(app.screens)
        lowered = any(isinstance(event, VolleyFired) and event.lowered_from for event in entry.events)
        if app.hidden_side is None and not lowered:
            _make(app, title, partial(film_of_volley, screens, title, volley_alone(entry, fired)))
        else:
            # Its dice are a secret, so it is filmed as the players saw it.
            _make(app, title, partial(film_of_takes, screens, title, _takes([entry], app.hidden_side)))

    return Action("animation", "Save animation", "Save this volley as a short GIF, to post.", save)


def last_round_fought(battle: Battle) -> int:
    """The latest round in which there has been anything to see."""
    turn = battle.snapshot.turn
    return turn.round if turn.result or turn.phase in (Phase.FIRE, Phase.END) else max(1, turn.round - 1)


def round_film_action(app: App, battle: Battle, seats: Seats, number: int) -> Action:
    def save() -> None:
        kept = (battle.history[place] for place in standing(battle.history))
        entries = [entry for entry in kept if entry.before.turn.round == number]
        hidden = onlooker(seats, battle.snapshot).hidden_side
        takes = _takes(entries, app.hidden_side if hidden is None else hidden)
        if not takes:
            app.refuse(f"Nothing has moved or fired in round {number} yet.")
            return
        title = f"{battle.snapshot.map.name}, round {number}"
        _make(app, title, partial(film_of_takes, type(app.screens), title, takes))

    tip = f"Save round {number} as a short GIF, to post."
    return Action("animation", f"Animation of round {number}", tip, save)


def _takes(entries: Sequence[Entry], hidden_side: int | None) -> list[Take]:
    """The entries that there is something to see of, as the players may see them."""
    viewer = PlayersViewer(hidden_side)
    takes = (Take.of(viewer.entry(entry), [logged.line for logged in viewer.lines(entry)]) for entry in entries)
    return [take for take in takes if take]


def _make(app: App, title: str, shoot: Callable[[], bytes]) -> None:
    """Have a film shot in another process, and then write it."""

    def write(gif: bytes) -> None:
        try:
            app.toast(f"Saved as {save_export(gif, title, '.gif')}")
        except OSError as error:
            app.message("The animation was not saved", f"{paths.player_exports()}: {error.strerror}.")

    app.run_errand(shoot, write, loss="An animation is still being made, and would be lost.")
    app.toast("Making the animation. You can go on meanwhile.")
