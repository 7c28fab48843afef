"""Both fleets as lists, from which ships are selected."""

from collections.abc import Callable
from functools import partial

import pygame

from game.content.maps.ship_changes import with_side
from game.content.reading.fields import read_name
from game.content.reading.spelling import word_key
from game.content.ships.namesakes import class_label
from game.content.specs import ShipSpec
from game.muster.prices import prices_in
from game.ui.kit import theme
from game.ui.kit.widgets import (
    Button,
    Card,
    Column,
    Divider,
    Icon,
    Label,
    LazyList,
    Row,
    Widget,
)
from game.ui.scenes.builder import edits
from game.ui.scenes.builder.draft import MapDraft
from game.ui.scenes.builder.starts import start_in_words
from game.ui.shell.app import App
from game.ui.views.form import typed
from game.ui.views.ship_display import thumbnail


def fleet_lists(app: App, draft: MapDraft, add: Callable[[int], object]) -> Widget:
    """Both lists, one above the other. `add` is called with the side for which ships are wanted."""
    first, second = (_fleet(app, draft, side, partial(add, side)) for side in (0, 1))
    return Column(first, Divider(), second, gap=12, grow=1)


def _fleet(app: App, draft: MapDraft, side: int, add: Callable[[], object]) -> Widget:
    fleet = draft.spec.sides[side]

    def read_side_name(text: str) -> str:
        if word_key(text) == word_key(draft.spec.sides[1 - side].name):
            raise ValueError("the other side has that name. Give each its own.")
        return read_name(text)

    def rename(name: str) -> None:
        draft.change(with_side(draft.spec, side, draft.spec.sides[side]._replace(name=name)))

    names = [ship.name for ship in fleet.ships]
    last = names.index(draft.selected[-1]) if draft.selected and draft.selected[-1] in names else None
    prices = prices_in(fleet.ships)

    def row(place: int) -> Widget:
        return _row(draft, side, fleet.ships[place], prices[place])

    listed = LazyList(len(names), row, gap=4, show=last, grow=1)
    empty = Column(Label("No ships yet.", theme.NOTE), align="center", justify="center", grow=1)
    nothing = None if names else "This side has no ships."
    return Column(
        Row(
            Icon.side(side, 16),
            typed(app, fleet.name, read_side_name, rename, style=theme.NAME, tip="The side's name.", grow=1),
            gap=8,
        ),
        listed if names else empty,
        Row(
            Button("Add ships", add, glyph="plus", tip=f"Choose ships for {fleet.name}.", grow=1),
            Button("Select all", partial(draft.select, *names), disabled=nothing, tip="Move or change them together."),
            gap=4,
        ),
        gap=8,
        grow=1,
        key=("fleet", side),
    )


def _row(draft: MapDraft, side: int, ship: ShipSpec, price: int) -> Widget:
    facts = [
        start_in_words(ship),
        "damaged" if ship.harmed else "",
        ship.group or class_label(ship.ship_class, edits.classes_on(draft.spec)),
    ]
    words = Column(
        Label(ship.name, theme.STRONG, elide=True),
        Label(" · ".join(filter(None, facts)), theme.NOTE, elide=True),
        grow=1,
    )
    cost = Label(f"{price:,}", theme.NOTE.medium)
    return Card(
        Row(thumbnail(ship.ship_class, side, 54, 30), words, cost, gap=8, align="center"),
        on_click=lambda: draft.pick(ship.name, adding=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)),
        chosen=ship.name in draft.selected,
        colour=theme.SIDE_COLOURS[side],
        tip="Select this ship. With Shift, add it to those selected.",
        key=ship.name,
        padding=(8, 3),
    )
