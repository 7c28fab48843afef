"""The side panel of referee mode."""

from collections.abc import Callable, Sequence
from functools import partial

from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content import limits
from game.play.referee import most_speed
from game.records.seats import Seats
from game.rules.ship_damage import Drive
from game.ui.kit import theme
from game.ui.kit.actions import Callback
from game.ui.kit.widgets import Column, Grid, Icon, Label, Row, Slider, Stepper, Widget
from game.ui.scenes.battle.mode import BIG_BUTTON
from game.ui.scenes.battle.table.parts import ship_picker, side_or_neither
from game.ui.shell.scene import Scene
from game.ui.views.panels.side_panel import class_name, field, heading, portrait, section, side_panel

_HOW = "The battle waits. Drag a ship to move it, or hold Shift and drag to turn it. The log marks each act."


def _buttons(scene: Scene, *names: str) -> Widget:
    return Grid(*(scene.button(name, show_key=False) for name in names), columns=len(names), gap=4)


def helm_sliders(
    ship: Ship, steer: Callable[[int, int], object], commit: Callback, why_not: str | None
) -> list[Widget]:
    """A ship's heading and speed. `steer` follows a drag, and `commit` ends it."""

    def slider(label: str, value: int, most: int, change: Callable[[int], object], shown: str) -> Widget:
        control = Slider(
            value,
            change,
            0,
            most,
            on_release=commit,
            colour=theme.SIDE_COLOURS[ship.side],
            disabled=why_not,
            grow=1,
            height=24,
            key=label,
            tip=f"Set its {label.lower()}.",
        )
        return field(label, control, Label(shown, theme.STRONG, align="right", width=38), width=58)

    course, speed = ship.velocity
    return [
        slider("Heading", course, 359, lambda degrees: steer(degrees, speed), f"{course}°"),
        slider("Speed", speed, most_speed(ship), partial(steer, course), str(speed)),
    ]


def ship_section(
    scene: Scene, snapshot: Snapshot, ship: Ship, pick: Callable[[Ship], object], helm: Sequence[Widget | None]
) -> Widget:
    name = Row(Icon.side(ship.side), ship_picker(snapshot.known, ship, pick), gap=8)
    return section(
        Row(portrait(ship, 72, 54), Column(name, Label(class_name(ship, snapshot), elide=True), gap=4, grow=1), gap=12),
        *helm,
        _buttons(scene, "edit_ship", "characters", "modifier"),
        _buttons(scene, "give_turn", "remove"),
    )


def jump_count(ship: Ship, put: Callable[[int], object]) -> Widget | None:
    """The rounds until a ship's jump, counting this one. It is for a ship on the map with a drive that can jump."""
    if not ship.present or ship.hyperdrive.state >= Drive.OUT:
        return None
    plot = ship.hyperdrive.plot
    rounds = 0 if plot is None else max(1, plot)

    def show(rounds: int) -> str:
        return {0: "not plotted", 1: "this round"}.get(rounds, f"in {rounds} rounds")

    tip = "When its jump is ready, counting this round. A gravity well still bars it."
    stepper = Stepper(rounds, put, 0, max(rounds, limits.ROUNDS), show=show, tip=tip, grow=1, key="jump count")
    return field("Jump", stepper, width=58)


def players_section(scene: Scene, snapshot: Snapshot, seats: Seats, change: Callable[[Seats], object]) -> Widget:
    hide_tip = "The players see neither its cards, its hull and shield points, nor the odds."
    tip = "Accept, lower or reroll it before it is shown."
    return section(
        heading("The players"),
        Label("Hide the cards and figures of"),
        side_or_neither(
            snapshot, "hide", seats.hidden_side, lambda side: change(seats._replace(hidden_side=side)), hide_tip
        ),
        Label("Ask me before heavy damage or a freeze on"),
        side_or_neither(snapshot, "pause", seats.pause_side, lambda side: change(seats._replace(pause_side=side)), tip),
        _buttons(scene, "real_dice", "players_screen"),
    )


def referee_panel(scene: Scene, ship: Widget, hasty_jumps: Widget, players: Widget) -> Widget:
    """The whole panel, round the sections above."""
    title = Row(Icon("star", theme.ION, 18), Label("Referee", theme.TITLE), gap=8)
    style = theme.HEADING._replace(capitals=True)
    return side_panel(
        section(title, Label(_HOW, theme.NOTE, wrap=True)),
        ship,
        section(
            heading("The battle"), _buttons(scene, "add_ship", "waiting"), _buttons(scene, "take_back"), hasty_jumps
        ),
        players,
        footer=scene.button("confirm", kind="primary", colour=theme.ION, height=BIG_BUTTON, style=style),
    )
