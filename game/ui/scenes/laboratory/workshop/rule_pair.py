"""The two rule sets that the workshop sets side by side: the one on the bench, and any other."""

from game.content.rule_sets.files import starting_set
from game.rules.rule_set import BOOK, RuleSet
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Dropdown, Label, Option, Row, Size, Widget
from game.ui.scenes.laboratory.bench import Bench
from game.ui.views.rule_options import set_options

# Each is indexed by the place in the pair. A line's dashes tell the sets apart where colour cannot.
SET_COLOURS = (theme.AMBER, theme.BLUE)
_LONGEST_NAME = 20  # characters, so that there is room to say that a set is amended


def paint_line_of(place: int, painter: Painter, points: list[tuple[float, float]]) -> None:
    """A line in the manner of one set: solid for the bench's, and dashed for the other."""
    if place:
        painter.dashes(points, SET_COLOURS[place], 2.5, 7, 5)
    else:
        painter.lines(points, SET_COLOURS[place], 2.5)


class RulePair:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.other = BOOK

    @property
    def sets(self) -> tuple[RuleSet, RuleSet]:
        return self._bench.rules, self.other

    def name(self, place: int) -> str:
        rules = self.sets[place]
        start = starting_set(rules)
        name = start.name if len(start.name) <= _LONGEST_NAME else f"{start.name[:_LONGEST_NAME].rstrip()}…"
        if not rules.changes_from(start):
            return name
        return f"{name}, {'as pinned' if place else 'amended'}"

    def heading(self, place: int, style: theme.Style = theme.NAME) -> Widget:
        """A set's name after a sample of its line."""

        def paint(painter: Painter, size: Size) -> None:
            paint_line_of(place, painter, [(0, size[1] / 2), (size[0], size[1] / 2)])

        return Row(Canvas(paint, width=20, height=12), Label(self.name(place), style, elide=True), gap=7)

    def _choose(self, rules: RuleSet | None) -> None:
        self.other = rules or self.other

    def chooser(self, compact: bool) -> Widget:
        options = set_options()
        offered = [option.value for option in options]
        if self.other not in offered:
            options.append(Option(self.other, self.name(1)))
        if self._bench.rules not in (*offered, self.other):
            tip = "Keep the bench's rules as they are now, to set a further amendment against."
            options.append(Option(self._bench.rules, "Pin the present rules", tip))
        tip = "The set to compare the rules on the bench with."
        width = 130 if compact else 200
        choice = Dropdown(options, self.other, self._choose, tip=tip, elide=True, width=width, key="other set")
        return Row(Label("Against", theme.BODY.tint(theme.TEXT)), choice, gap=8)
