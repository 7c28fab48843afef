"""What the builder says over its map: what the map still needs, or what would spoil it."""

from collections.abc import Callable
from functools import partial

from game.ui.kit import theme
from game.ui.kit.widgets import Button, Widget
from game.ui.scenes.builder.draft import MapDraft
from game.ui.scenes.builder.playability import Playability, by_the_book
from game.ui.views.form import notice_panel


def notice(
    draft: MapDraft, playability: Playability, choose_ships: Callable[[int], object], width: float
) -> Widget | None:
    offers: list[Widget] = [
        Button(
            f"Ships for {fleet.name}",
            partial(choose_ships, side),
            kind="primary",
            colour=theme.SIDE_COLOURS[side],
            tip="Choose from the fleet and your own ships.",
            width=170,
            elide=True,
        )
        for side, fleet in enumerate(draft.spec.sides)
        if not fleet.ships
    ]
    if offers:
        return notice_panel("info", theme.SECONDARY, "Each side needs at least one ship.", offers, width)
    if playability.obstacle:
        return notice_panel("warning", theme.DANGER, playability.obstacle, [], width)
    if playability.book_helps:
        tip = "Each gun rolls its own damage against the hull, so that small batteries can do harm."
        offers.append(Button("Use the book's damage rule", lambda: draft.change(by_the_book(draft.spec)), tip=tip))
    return notice_panel("warning", theme.WARNING, playability.warning, offers, width) if playability.warning else None
