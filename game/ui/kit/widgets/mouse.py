"""The mouse's dealings with one tree: what it is over, what it pressed, and where its events go."""

import math
from collections.abc import Hashable

from game.ui.kit.draw import XY
from game.ui.kit.widgets.base import Pointer, Widget
from game.ui.kit.widgets.tree import Tree, lineage

_DRAG_DISTANCE = 4


def local(widget: Widget, pos: XY) -> XY:
    """A point of the window, measured from a widget's top left."""
    return pos[0] - widget.rect.x, pos[1] - widget.rect.y


class Mouse:
    """The mouse over one tree. Positions given to it are in design units from the window's top left."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.pos: XY | None = None
        self._hovered: Hashable = None
        self._held: Hashable = None
        self._press: Pointer | None = None
        self._dragged_to: XY = (0, 0)

    @property
    def held(self) -> Widget | None:
        return self._tree.by_id.get(self._held)

    @property
    def under(self) -> Widget | None:
        return self._tree.at(self.pos) if self.pos else None

    @property
    def control(self) -> Widget | None:
        """The widget that a click would go to."""
        return next((widget for widget in lineage(self.under) if widget.interactive), None)

    def move(self, pos: XY | None) -> None:
        self.pos = pos
        if self._press:
            if pos:
                self._drag(self._press, pos)
            return
        control = self.control
        left = self._tree.by_id.get(self._hovered)
        if control is not left:
            self._hovered = control.id if control else None
            self._tree.host.redraw()
            if left:
                left.hover(None)
        if control and pos:
            control.hover(local(control, pos))

    def _drag(self, press: Pointer, pos: XY) -> None:
        if not press.dragged and math.dist(press.pos, pos) < _DRAG_DISTANCE:
            return
        self._press = press = press._replace(dragged=True)
        delta = pos[0] - self._dragged_to[0], pos[1] - self._dragged_to[1]
        self._dragged_to = pos
        if held := self.held:
            held.pointer(press._replace(kind="drag", pos=local(held, pos), delta=delta))

    def press(self, event: Pointer) -> None:
        if self._press and self._press.button != event.button:
            return
        self.pos = self._dragged_to = event.pos
        control = self.control
        self._press = event
        self._held = control.id if control else None
        self._tree.set_focus(control if control and control.keeps_focus else None, by_keyboard=False)
        if control:
            control.pointer(event._replace(pos=local(control, event.pos)))

    def release(self, pos: XY, button: int) -> None:
        press = self._press
        held = self.held
        if press is None or press.button != button:
            return
        self.pos = pos
        self.let_go()
        if held:
            held.pointer(press._replace(kind="release", pos=local(held, pos)))

    def let_go(self) -> None:
        """Forget a press, so that its release does nothing."""
        self._press = self._held = None
        self._tree.host.redraw()

    def wheel(self, event: Pointer) -> None:
        for widget in lineage(self._tree.at(event.pos)):
            if widget.wheel(event._replace(pos=local(widget, event.pos))):
                return
