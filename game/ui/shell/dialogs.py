"""Scenes that open over another: dialogs and menus. `App` has short ways to open the common ones."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.actions import Action, Callback
from game.ui.kit.widgets import Button, Canvas, Flow, Grid, KeyCap, Label, Panel, Row, Scroll, Stack, Widget
from game.ui.shell.app import App
from game.ui.shell.layer import Layer
from game.ui.shell.scene import Scene


class Popup(Scene):
    """A scene over another, which keeps running but gets no input. Open one with `app.open`."""

    is_dialog = True
    dims = True

    def wanted_zoom(self, pixels: tuple[int, int]) -> float:
        """The zoom of the scene below, so that a menu over the presenter view can be read from as far away."""
        below = self.app.scene
        return below.wanted_zoom(pixels) if isinstance(below, Scene) else super().wanted_zoom(pixels)

    def close(self) -> None:
        self.app.close(self)

    def go_back(self) -> None:
        self.close()

    def closing(self, command: Callback) -> Callback:
        """A command that closes this overlay and then runs `command`."""

        def run() -> None:
            self.close()
            command()

        return run


class Dialog(Popup):
    """A titled box. Subclasses give `body` and `actions`; each action is a button, and "confirm" is the main one.

    An action does not close the dialog unless its command is wrapped in `self.closing`.
    """

    def __init__(self, app: App, title: str, width: float = 520, dismiss: str = "Cancel") -> None:
        super().__init__(app)
        self.title = title
        self.width = width
        self.dismiss = dismiss

    def body(self) -> Widget:
        raise NotImplementedError

    def buttons(self) -> list[Widget]:
        own = [action.name for action in self.actions()]
        row: list[Widget] = [
            self.button("back", None if "back" in own else self.dismiss, height=36),
            *(self.button(name, height=36) for name in own if name not in ("back", "confirm")),
        ]
        return [*row, self.button("confirm", kind="primary", height=36)] if "confirm" in own else row

    def build(self) -> Widget:
        box = Panel(
            Label(self.title, theme.TITLE, lines=2, elide=True),
            Scroll(self.body()),
            Flow(*self.buttons(), gap=8, justify="end", padding=(0, 6, 0, 0)),
            width=min(self.width, self.size[0] - 48),
            padding=24,
            gap=14,
            radius=10,
            anchor="center",
        )
        return Stack(box, padding=24)


class QuestionDialog(Dialog):
    """Some words or widgets, and answers that each close it. With no answers it is only a message."""

    def __init__(
        self,
        app: App,
        title: str,
        content: str | Callable[[], Widget],
        answers: Sequence[Action] = (),
        width: float = 520,
    ) -> None:
        super().__init__(app, title, width, "Cancel" if answers else "Close")
        self._content = content
        self._answers = answers

    def actions(self) -> list[Action]:
        return [answer._replace(run=self.closing(answer.run)) for answer in self._answers]

    def press_key(self, key: str, repeated: bool) -> bool:
        if not self._answers and not repeated and key in self.app.settings.keys["confirm"]:
            self.close()
            return True
        return super().press_key(key, repeated)

    def body(self) -> Widget:
        content = self._content
        return Label(content, theme.BODY.sized(15), wrap=True) if isinstance(content, str) else content()


class Menu(Popup):
    """A list of actions beside a control or the mouse. `beside` is in the window's pixels."""

    dims = False

    def __init__(self, app: App, items: Sequence[Action], beside: FRect, chosen: int | None) -> None:
        super().__init__(app)
        self._items = items
        self._beside = beside
        self._chosen = chosen

    def _entry(self, index: int, item: Action) -> Widget:
        return Button(
            item.label,
            self.closing(item.run),
            disabled=item.disabled,
            tip=item.tip,
            kind="quiet",
            colour=theme.TEXT,
            align="left",
            chosen=index == self._chosen,
            focus=index == (self._chosen or 0),
            key_cap=self.app.key_for(item.name),
            elide=True,
        )

    def actions(self) -> list[Action]:
        return [item._replace(run=self.closing(item.run)) for item in self._items if item.name != "back"]

    def press_key(self, key: str, repeated: bool) -> bool:
        """Take a key.

        The arrows walk the list, and a letter bound to nothing goes to the next entry that starts with it.
        """
        if key in ("Up", "Down"):
            return False
        if super().press_key(key, repeated):
            return True
        entries = self.tree.focusable()
        focus = self.tree.focus
        start = entries.index(focus) + 1 if focus in entries else 0
        for entry in entries[start:] + entries[:start]:
            if entry.words[:1].upper() == key:
                self.tree.set_focus(entry, by_keyboard=True)
                self.tree.reveal(entry)
                return True
        return False

    def build(self) -> Widget:
        x, y, width, height = (side / self.scale for side in self._beside)
        entries = [self._entry(index, item) for index, item in enumerate(self._items)]
        whole = len(entries) * (theme.CONTROL + 2) + 10
        below = self.size[1] - y - height - 12
        above = y - 12
        downward = whole <= below or below >= above
        box = Panel(
            Scroll(*entries, gap=2, grow=1),
            fill=theme.RAISED,
            padding=6,
            width=min(520, max([width, *(entry.widths()[1] + 36 for entry in entries)])),
            height=min(whole, below if downward else above),
            anchor="top-left" if downward else "bottom-left",
            at=(x, y + height + 4 if downward else y - 4),
        )
        outside = Canvas(lambda *_: None, on_pointer=lambda _: self.close())
        outside.paints = False
        return Stack(outside, box, padding=6)


_KEYS_FOR_ANOTHER_COLUMN = (12, 30)
_EVERYWHERE = (("Next control", "Tab"), ("Control before", "Shift+Tab"), ("Use the outlined control", "Space"))


class KeyList(Dialog):
    """The keys that work in a scene."""

    def __init__(self, app: App, scene: Layer) -> None:
        bound = app.settings.keys
        self._listed = [(action.label, bound[name]) for name, action in scene.action_table.items() if bound.get(name)]
        self._listed += [(label, (key,)) for label, key in _EVERYWHERE]
        self._columns = 1 + bisect_right(_KEYS_FOR_ANOTHER_COLUMN, len(self._listed))
        super().__init__(app, "Keys on this screen", 80 + 380 * self._columns, "Close")

    def body(self) -> Widget:
        rows = (Row(Label(label, grow=1, elide=True), *map(KeyCap, keys), gap=4) for label, keys in self._listed)
        return Grid(*rows, columns=self._columns, gap=40, row_gap=8)
