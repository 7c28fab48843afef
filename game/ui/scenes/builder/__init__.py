"""The skirmish builder: a map put together by hand, and saved as an ordinary map file."""

from game.ui.scenes.builder.screen import Builder, carry_survivors

__all__ = ["Builder", "carry_survivors"]
