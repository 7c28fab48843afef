"""One screen's widgets, laid out, with what must outlast a rebuild: the focus and each widget's memory."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from pygame import FRect

from game.ui.kit.actions import Callback
from game.ui.kit.draw import XY
from game.ui.kit.widgets.base import Host, Widget
from game.ui.kit.widgets.sheets import Sheets


def lineage(widget: Widget | None) -> Iterator[Widget]:
    """A widget and then its ancestors."""
    while widget is not None:
        yield widget
        widget = widget.parent


class Tree:
    """The widgets of one scene or dialog."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.root = Widget()
        self.size: XY = (0, 0)
        self.widgets: list[Widget] = []  # in the order in which they are painted
        self.by_id: dict[Hashable, Widget] = {}
        self.memory: dict[Hashable, object] = {}
        self.focus_id: Hashable = None
        self.focus_shows = False  # the keyboard, not a click, put the focus where it is
        self.sheets = Sheets(self.root)
        self._requests: set[Hashable] = set()
        self._arranged = False

    @property
    def focus(self) -> Widget | None:
        return self.by_id.get(self.focus_id)

    def run(self, command: Callback) -> None:
        """Run a widget's callback, and have the scene rebuilt."""
        command()
        self.host.refresh()

    def rearrange(self) -> None:
        """Lay out and paint the same widgets again before they are next used."""
        self._arranged = False
        self.host.redraw()

    def adopt(self, widgets: Sequence[Widget], parent: Widget | None, scope: Hashable) -> None:
        """Give widgets and their descendants the ids by which the next rebuild knows them."""
        counts: Counter[Hashable] = Counter()

        def visit(widget: Widget, above: Widget | None, within: Hashable) -> None:
            key = widget.common.get("key")
            kind = within, type(widget).__name__, widget.name if key is None else key
            counts[kind] += 1
            widget.tree = self
            widget.parent = above
            widget.id = kind, counts[kind]
            for child in widget.children:
                visit(child, widget, within if key is None else widget.id)

        for widget in widgets:
            visit(widget, parent, scope)

    def show(self, root: Widget, size: XY) -> None:
        """Take the result of a rebuild."""
        before = [widget.id for widget in self.focusable()]
        lost = self.focus
        self.root = root
        self.size = size
        self._arranged = False
        self.adopt([root], None, None)
        self.arrange()
        if lost and self.focus is None:
            self._refocus(lost, before)
        self._grant_requests()
        self.memory = {key: state for key, state in self.memory.items() if key in self.by_id}

    def _refocus(self, lost: Widget, before: list[Hashable]) -> None:
        """Give the focus to the control that took the place of `lost`, as happens when a label changes."""
        self.focus_id = None
        now = self.focusable()
        if len(now) == len(before) and lost.id in before:
            heir = now[before.index(lost.id)]
            if type(heir) is type(lost) and heir.id not in before:
                self.focus_id = heir.id

    def _grant_requests(self) -> None:
        """Focus or reveal each widget that asks for it and did not at the last rebuild."""
        asking = [widget for widget in self.widgets if widget.common.get("focus") or widget.common.get("reveal")]
        granted = self._requests
        self._requests = {widget.id for widget in asking}
        for widget in asking:
            if widget.id not in granted:
                if widget.common.get("focus"):
                    self.set_focus(widget, by_keyboard=self.focus_shows, select=True)
                self.reveal(widget)

    def arrange(self) -> None:
        if self._arranged:
            return
        self._arranged = True
        self.root.place(0, 0, *self.size)
        self.widgets = []
        self._list(self.root, FRect((0, 0), self.size))
        self.by_id = {widget.id: widget for widget in self.widgets}
        self.sheets = Sheets(self.root)

    def _list(self, widget: Widget, window: FRect) -> None:
        widget.seen = widget.rect.clip(window)
        self.widgets.append(widget)
        for child in widget.children:
            self._list(child, widget.seen if widget.clips else window)

    def overflows(self) -> bool:
        """Whether the widgets need more room than the window has."""
        return any(spills(widget) or _crowded(widget) or (widget.cut and not widget.elide) for widget in self.widgets)

    def at(self, pos: XY) -> Widget | None:
        """The uppermost widget at `pos` that the mouse can notice."""
        for widget in reversed(self.widgets):
            if (widget.interactive or widget.solid or widget.tip or widget.cut) and widget.seen.collidepoint(pos):
                return widget
        return None

    def focusable(self) -> list[Widget]:
        return [widget for widget in self.widgets if widget.focusable]

    def set_focus(self, widget: Widget | None, by_keyboard: bool, select: bool = False) -> None:
        """Move the focus. With `select`, typing replaces what a text field holds."""
        old = self.focus
        self.focus_id = widget.id if widget else None
        self.focus_shows = by_keyboard
        if old is not widget:
            if old:
                old.blur()
            if widget and widget.types and select:
                widget.select_all()
            if (old and old.types) or (widget and widget.types):
                self.rearrange()
        self.host.redraw()

    def reveal(self, widget: Widget) -> None:
        """Scroll so that a widget shows."""
        for ancestor in lineage(widget.parent):
            ancestor.bring_into_view(widget.rect)
            self.arrange()


def _crowded(widget: Widget) -> bool:
    """Whether the children that are anchored to a widget's edges have met."""
    anchored = [_inked(child) for child in widget.children if "anchor" in child.common and "at" not in child.common]
    return any(area.collidelist(second) >= 0 for first, second in combinations(anchored, 2) for area in first)


def _inked(widget: Widget) -> list[FRect]:
    return [widget.rect] if widget.paints else [area for child in widget.children for area in _inked(child)]


def spills(widget: Widget) -> bool:
    """Whether a widget sticks out of its parent, other than by being scrolled."""
    parent = widget.parent
    if parent is None or not widget.rect:
        return False
    room = parent.rect.inflate(2, 2)
    rect = widget.rect
    return rect.left < room.left or rect.right > room.right or not (parent.clips or room.contains(rect))
