"""The presenter view of lessons, volleys and the laboratory: text large enough for a television, and a plain map."""

from collections.abc import Iterable
from dataclasses import replace

from game.ui.kit import theme
from game.ui.kit.actions import Action, Callback
from game.ui.views.mapview import FiringArc, LineOfFire, Overlay

# No text is smaller than this share of the screen's height.
_LEAST_TEXT_SHARE = 1 / 36
# Keeps rounding from leaving the smallest text just under that share.
_SAFETY = 1.001


def presenter_zoom(pixels: tuple[int, int]) -> float:
    """The zoom at which the theme's smallest text is large enough, in a window of this size."""
    scale = min(pixels[0] / theme.DESIGN_SIZE[0], pixels[1] / theme.DESIGN_SIZE[1])
    return _SAFETY * pixels[1] * _LEAST_TEXT_SHARE / (theme.KEY.size * scale)


def is_wide(size: tuple[float, float]) -> bool:
    """Whether the screen is a television's, and not an older projector's, which has no room for key caps."""
    return size[0] > 1.5 * size[1]


def presenter_action(presenting: bool, switch: Callback) -> Action:
    """The action that goes into the presenter view, or out of it."""
    label = "Desk view" if presenting else "Presenter view"
    return Action("presenter", label, "The presenter view is large enough for a television.", switch)


def uncluttered(overlays: Iterable[Overlay]) -> tuple[Overlay, ...]:
    """A shot's overlays for a small map: without the range bands, or the badge that the sums beside it repeat."""
    return tuple(
        replace(each, relative_speed=None) if isinstance(each, LineOfFire) else each
        for each in overlays
        if not isinstance(each, FiringArc)
    )
