"""A question about a roll, in place of the side panel, so that the map stays in sight."""

from game.explain import words
from game.explain.character_words import who_rolls
from game.play.questions import PointOffer, RollQuestion
from game.rules.damage import Outcome
from game.rules.rolls import Purpose
from game.ui.kit import theme
from game.ui.kit.widgets import Canvas, Column, Divider, Icon, Label, Pointer, Row, Scroll, Widget
from game.ui.shell.dialogs import Popup
from game.ui.views.mapview import MapView

_ZOOM_A_NOTCH = 1.15


def results_row(results: tuple[tuple[int, Outcome], ...]) -> Widget | None:
    cells = [
        Row(Icon.outcome(outcome), Label(f"{least}+", theme.STRONG), gap=3, tip=words.outcome_name(outcome))
        for least, outcome in results
    ]
    return Column(Label("What each total does", theme.CAPS), Row(*cells, gap=8), gap=4) if cells else None


def meaning(question: RollQuestion | PointOffer, total: int) -> str:
    """A total, with what comes of it as far as whoever rolled it may know."""
    request = question.request
    if question.results:
        reached = [outcome for least, outcome in question.results if total >= least]
        return f"{total}: {words.outcome_name(reached[-1] if reached else Outcome.NONE, question.aim)}"
    if request.difficulty is None:
        return str(total)
    passed, failed = ("a hit", "a miss") if request.purpose is Purpose.TO_HIT else ("a success", "a failure")
    return f"{total} against {request.difficulty}: {passed if total >= request.difficulty else failed}"


class SidePrompt(Popup):
    """A prompt beside the map. Subclasses give the `explanation`, which scrolls if it must, and the `controls`."""

    dims = False

    def __init__(self, view: MapView, question: RollQuestion | PointOffer, title: str) -> None:
        super().__init__(view.app)
        self.view = view
        self.title = title
        self.request = question.request
        self.ship = question.ship
        self.colour = theme.SIDE_COLOURS[question.ship.side]
        self._reason = question.reason

    def explanation(self) -> list[Widget | None]:
        raise NotImplementedError

    def controls(self) -> list[Widget | None]:
        raise NotImplementedError

    def who(self) -> str:
        return who_rolls(self.request, self.ship)

    def _over_the_map(self) -> Widget:
        """A clear sheet through which the map can still be dragged and zoomed."""

        def drag(pointer: Pointer) -> None:
            if pointer.kind == "drag":
                self.view.pan(*pointer.delta)

        def wheel(pointer: Pointer) -> None:
            self.view.zoom(_ZOOM_A_NOTCH**pointer.wheel, pointer.pos)

        sheet = Canvas(lambda *_: None, on_pointer=drag, on_wheel=wheel, grow=1)
        sheet.paints = False
        return sheet

    def build(self) -> Widget:
        about = Scroll(
            Row(Icon.side(self.ship.side), Label(self.who(), theme.NAME.tint(self.colour), grow=1, elide=True), gap=8),
            Label(self.title, theme.TITLE, wrap=True),
            Label(self._reason, lines=2, elide=True),
            *self.explanation(),
            gap=6,
            grow=1,
            padding=(16, 10),
        )
        panel = Column(about, Column(*self.controls(), gap=4, padding=(16, 4, 16, 12)), grow=1, fill=theme.PANEL)
        framed = Row(Divider(self.colour, 2), panel, width=theme.SIDE_PANEL + 2)
        return Row(self._over_the_map(), framed, padding=(0, theme.TOP_BAR, 0, 0))
