"""Moving the keyboard's focus from control to control."""

from game.ui.kit.widgets.base import Widget
from game.ui.kit.widgets.tree import Tree

_DIRECTIONS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


# A unit to one side counts as far as so many straight ahead.
_OUT_OF_LINE = 20


def navigate(tree: Tree, key: str) -> bool:
    """Move the focus, by Tab to the next control or by an arrow to the nearest that way. False for another key."""
    controls = tree.focusable()
    focus = tree.focus
    if not controls or key not in ("Tab", "Shift+Tab", *_DIRECTIONS):
        return False
    backward = key in ("Shift+Tab", "Up", "Left")
    target: Widget | None
    if focus is None or focus not in controls:
        target = controls[-1 if backward else 0]
    elif key in _DIRECTIONS:
        target = _nearest(focus, controls, *_DIRECTIONS[key])
    else:
        target = controls[(controls.index(focus) + (-1 if backward else 1)) % len(controls)]
    if target:
        tree.set_focus(target, by_keyboard=True, select=True)
        tree.reveal(target)
    return True


def _nearest(start: Widget, controls: list[Widget], across: int, down: int) -> Widget | None:
    """The nearest control in a direction, much preferring one that is in line."""

    def distance(other: Widget) -> float | None:
        here = start.rect
        there = other.rect
        gap_x = max(there.left - here.right, here.left - there.right)
        gap_y = max(there.top - here.bottom, here.top - there.bottom)
        ahead = (there.centerx - here.centerx) * across + (there.centery - here.centery) * down
        along, aside = (gap_x, gap_y) if across else (gap_y, gap_x)
        skew = abs(there.top - here.top if across else there.left - here.left)
        if ahead <= 0 or along <= -1:
            return None
        return along + _OUT_OF_LINE * max(0, aside + 1) + skew / 100

    reachable = [(far, index) for index, other in enumerate(controls) if (far := distance(other)) is not None]
    return controls[min(reachable)[1]] if reachable else None
