"""The battle's characters, with their points, over the map."""

from collections.abc import Callable, Sequence
from functools import partial

from game.battle.characters import check_force_point
from game.battle.events import CharactersEndangered
from game.battle.orders import SpendForcePoint, refusal
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import Character
from game.content.stations import characters_at
from game.explain.character_words import points_and_wounds, stations_in_words
from game.play.viewer import Logged
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Button, Card, Flow, Icon, Label, Panel, Row, Widget
from game.ui.views.panels.side_panel import caution

_MOST_SHOWN = 8


def force_point_action(ship: Ship, name: str, spend: Callable[[SpendForcePoint], object]) -> Action:
    refused = refusal(check_force_point, ship, name)
    return Action(
        f"force point of {name}",
        f"{name} spends a Force Point",
        "Their own skills are doubled for the rest of the round.",
        partial(spend, SpendForcePoint(ship.id, name)),
        None if refused is None else refused.reason,
    )


def characters_on_map(snapshot: Snapshot) -> list[tuple[Ship, Character]]:
    """The characters on the map, each with their ship: as many as a strip has room for."""
    aboard = [(ship, character) for ship in snapshot.present for character in characters_at(ship.crew.stations)]
    return aboard[:_MOST_SHOWN]


def character_badge(ship: Ship, character: Character) -> Widget:
    """A name, with points and wounds. A star marks a Force Point that is in play."""
    return Row(
        Icon("star", theme.ION, 12) if character.name in ship.crew.spent_force else Icon.side(ship.side, 10),
        Label(character.name, theme.STRONG, elide=True),
        Label(points_and_wounds(character), theme.NOTE.tint(theme.WARNING if character.wounds else theme.MUTED)),
        gap=6,
    )


def crew_strip(snapshot: Snapshot, on_pick: Callable[[Ship, str], object]) -> Widget | None:
    def chip(ship: Ship, character: Character) -> Widget:
        name = character.name
        doubled = " Their skills are doubled this round." if name in ship.crew.spent_force else ""
        tip = f"Aboard {ship.name}: {stations_in_words(ship, name)}.{doubled} Click for a Force Point or a change."
        pick = partial(on_pick, ship, name)
        return Card(
            character_badge(ship, character), on_click=pick, padding=(8, 4), fill=theme.PANEL, tip=tip, key=name
        )

    chips = [chip(*each) for each in characters_on_map(snapshot)]
    return Flow(*chips, gap=4) if chips else None


def wounds_reminder(log: Sequence[Logged], snapshot: Snapshot, on_wounds: Callable[[int], object]) -> Widget | None:
    """The latest harm that may have hurt characters, from this round or the last, until their wounds are changed."""
    for entry, line in reversed(log):
        if line.round < snapshot.turn.round - 1:
            break
        # The referee may have taken play back to before the ship was added.
        if isinstance(event := line.event, CharactersEndangered) and event.ship < len(snapshot.ships):
            then, now = (characters_at(each.ships[event.ship].crew.stations) for each in (entry.after, snapshot))
            if [each.wounds for each in then] != [each.wounds for each in now]:
                break
            wounds = Button("Wounds…", partial(on_wounds, event.ship), tip="Roll it at the table, then set any wounds.")
            text = caution(line.text)
            text.grow = 1
            return Panel(Row(text, wounds, gap=8), padding=(12, 6))
    return None
