"""What covers the screen while two people pass the mouse."""

from game.ui.kit import theme
from game.ui.kit.widgets import Column, Icon, Label, Row, Stack, Widget


def curtain(side: int, name: str, sentence: str, ready: Widget, way_back: Widget) -> Widget:
    """The curtain that passes the mouse to a side, which lifts it with the `ready` button."""
    heading = theme.RESULT.tint(theme.SIDE_COLOURS[side])
    words = Column(
        Icon.side(side, 56),
        Label(f"Pass the mouse to {name}", heading, lines=2, align="center", elide=True),
        Label(sentence, theme.BODY.sized(16), wrap=True, align="center"),
        Row(ready, width=340, padding=(0, 14, 0, 0)),
        way_back,
        gap=12,
        width=720,
        align="center",
        anchor="center",
    )
    return Stack(words, fill=theme.SPACE, grow=1)
