"""The battle that the result screen offers next: the next scenario, or else a new skirmish."""

from typing import NamedTuple

from game.content import library
from game.content.specs import MapSpec
from game.explain.victory_words import briefing_with_goals
from game.muster.skirmish import SIZES, generate_skirmish
from game.play.seeds import fresh_seed
from game.records.seats import HUMAN
from game.rules.rule_set import RuleSet
from game.ui.shell.app import App

_SKIRMISH = "skirmish-"  # what a generated map's id has before its size


class NextBattle(NamedTuple):
    label: str
    spec: MapSpec
    players: tuple[str, str]


def next_battle(played: MapSpec, players: tuple[str, str], defaults: RuleSet) -> NextBattle:
    """The battle after this one. The scenarios follow the guided battle in order, and a skirmish follows any other."""
    entries = sorted(library.maps(defaults), key=library.place_in_list)
    scenarios = [entry.spec for entry in entries if entry.bundled and entry.spec]
    ids = [spec.id for spec in scenarios]
    following: list[MapSpec] = []
    if played.id in ids:
        following = scenarios[ids.index(played.id) + 1 :]
    elif any(path.stem == played.id for path in library.lesson_files()):
        following = scenarios
    if following:
        # A scenario is written for a lone player to take its first side.
        seated = players if players[1] != HUMAN else (players[1], players[0])
        return NextBattle(f"Next: {following[0].name}", following[0], seated)
    size = played.id.removeprefix(_SKIRMISH)
    seed = fresh_seed()
    if size in SIZES:
        return NextBattle("Next: a new skirmish", generate_skirmish(size, seed).under(played.rules), players)
    return NextBattle("Next: a new skirmish", generate_skirmish(next(iter(SIZES)), seed), players)


def begin(app: App, battle: NextBattle) -> None:
    """Leave the present screen for the battle, which waits behind its briefing."""
    app.pop()
    app.screens.battle(battle.spec, battle.players)
    if battle.spec.briefing:
        app.message(battle.spec.name, briefing_with_goals(battle.spec, battle.spec.rules))
