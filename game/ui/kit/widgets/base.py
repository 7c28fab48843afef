"""What every widget has: a size that it asks for, a place that it is given, and ways to be painted and used."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple, Protocol, TypedDict, TypeVar, Unpack

from pygame import FRect

from game.ui.kit.actions import Action, Callback
from game.ui.kit.draw import XY, Painter

Align = Literal["start", "center", "end", "stretch"]
Anchor = Literal["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"]
State = TypeVar("State")


class Common(TypedDict, total=False):
    """The keywords that every widget takes."""

    width: float | None
    height: float | None
    grow: float  # its share of the spare room in a Row or Column
    tip: str | None
    key: Hashable  # names it across rebuilds; a new key forgets its scroll position or draft
    anchor: Anchor  # in a Stack: sit there at its own size instead of filling the Stack
    at: XY  # in a Stack: put its `anchor` (by default its top left) at this point
    elide: bool  # its text, such as a player's own name, may be cut short; any other cut is a fault in the layout
    focus: bool  # take the keyboard when it first appears
    reveal: bool  # scroll into view when it first appears, or first has this set


class Pointer(NamedTuple):
    """A mouse event, in design units from the top left of the widget that gets it."""

    kind: Literal["press", "drag", "release", "wheel"]
    pos: XY
    delta: XY = (0, 0)  # since the last drag event
    button: int = 1  # 1 left, 2 middle, 3 right
    wheel: float = 0  # notches; positive is away from the player
    double: bool = False  # the second click of a double click
    dragged: bool = False  # the mouse has travelled since the press, so this is no click
    shift: bool = False


class Host(Protocol):
    """What widgets need from whatever shows them."""

    def refresh(self) -> None: ...
    def redraw(self) -> None: ...
    def refuse(self, reason: str) -> None: ...
    def menu(self, items: Sequence[Action], beside: FRect, chosen: int | None) -> None: ...


class Holder(Protocol):
    """What a widget needs from the `Tree` that holds it."""

    host: Host
    memory: dict[Hashable, object]
    focus_id: Hashable

    @property
    def focus(self) -> "Widget | None": ...
    def run(self, command: Callback) -> None: ...
    def rearrange(self) -> None: ...
    def adopt(self, widgets: "Sequence[Widget]", parent: "Widget | None", scope: Hashable) -> None: ...


class Widget:
    """A part of a screen. Widgets are made afresh at each rebuild, so what must last goes through `remember`."""

    interactive = False  # takes the mouse
    focusable = False  # takes the keyboard
    keeps_focus = False  # a click gives it the keyboard too
    solid = False  # hides what is under it from the mouse
    paints = True
    opaque = False  # paints every pixel of its place
    live = False  # painted at every frame
    clips = False  # cuts off its children at its edges
    stretches = False  # fills the height of a Row unless told otherwise
    highlights = False  # lights up under the mouse
    types = False  # takes text
    radius: float = 5
    words = ""  # the text that it shows
    name = ""  # tells it from others of its kind when it has no key
    disabled: str | None = None
    hotkey = ""  # the key that does the same, for its tooltip
    cut = False  # its text did not fit

    tree: Holder
    id: Hashable = None
    parent: "Widget | None" = None

    def __init__(self, **common: Unpack[Common]) -> None:
        self.common = common
        self.width = common.get("width")
        self.height = common.get("height")
        self.grow = common.get("grow", 0)
        self.tip = common.get("tip")
        self.elide = common.get("elide", False)
        self.children: list[Widget] = []
        self.rect = FRect()
        self.seen = FRect()  # the part of `rect` that is not scrolled out of view
        self._widths: tuple[float, float] | None = None
        self._heights: dict[float, tuple[float, float]] = {}

    def widths(self) -> tuple[float, float]:
        """The least width that shows it properly, and the width that it would like."""
        if self._widths is None:
            self._widths = self.measure_width() if self.width is None else (self.width, self.width)
        return self._widths

    def heights(self, width: float) -> tuple[float, float]:
        """The least height that shows it properly at this width, and the height that it would like."""
        if self.height is not None:
            return self.height, self.height
        if width not in self._heights:
            self._heights[width] = self.measure_height(width)
        return self._heights[width]

    def measure_width(self) -> tuple[float, float]:
        """`widths`, for a widget that was given no width. Subclasses override this."""
        return 0, 0

    def measure_height(self, width: float) -> tuple[float, float]:
        """`heights`, for a widget that was given no height. Subclasses override this."""
        return 0, 0

    def place(self, x: float, y: float, width: float, height: float) -> None:
        self.rect = FRect(x, y, width, height)
        self.arrange(x, y, width, height)

    def arrange(self, x: float, y: float, width: float, height: float) -> None:
        """Place the children."""

    def paint(self, painter: Painter) -> None:
        """Draw itself, but not its children, in `self.rect`."""

    def remember(self, kind: type[State]) -> State:
        """The state that this widget kept from earlier rebuilds, or else a new one."""
        state = self.tree.memory.get(self.id)
        if not isinstance(state, kind):
            state = self.tree.memory[self.id] = kind()
        return state

    def tooltip(self, pos: XY | None) -> str | None:
        """Its tip for the mouse at `pos`, or for the keyboard."""
        return self.tip or (self.words if self.cut else None)

    def pointer(self, event: Pointer) -> None:
        """A press on it, and the drags and the release that follow."""

    def hover(self, pos: XY | None) -> None:
        """The mouse moved over it, or left."""

    def wheel(self, event: Pointer) -> bool:
        """The wheel turned over it. True if it used that."""
        return False

    def press_key(self, key: str, repeated: bool) -> bool:
        """A key, named as in config.toml, while it or a child has the focus. True if it used the key."""
        return False

    def type_text(self, text: str) -> None:
        """Text from the keyboard."""

    def compose(self, text: str) -> None:
        """Show what an input method has put together so far, which is not yet typed."""

    def composing(self) -> bool:
        """Whether an input method is at work in it."""
        return False

    def caret(self) -> FRect:
        """Where text would be typed, which is where an input method shows its choices."""
        return self.rect

    def select_all(self) -> None:
        """Select the text in it."""

    def blur(self) -> None:
        """The focus is leaving it."""

    def bring_into_view(self, area: FRect) -> None:
        """Scroll, if it can, so that `area` shows."""
