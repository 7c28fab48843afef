"""Dice, countably: the pool that the hits make, and the faces of a roll."""

from collections import Counter

from pygame import FRect

from game.explain import words
from game.explain.roll_words import ThrownDie, faces_of
from game.rules.dice import SIDES, Dice
from game.rules.plan import Plan
from game.rules.rolls import RollRequest, Throw
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.theme import Colour
from game.ui.views.volley.figure import (
    BRACKET,
    DIM,
    LABEL,
    Block,
    VolleyFigure,
    draw_bracket,
    draw_brackets,
    draw_fitted,
    height_of,
    lay_out,
)

# Past this many, faces are tallied and a pool's dice are drawn too small to letter.
_MOST_DRAWN = 120
_MOST_LETTERED = 44
_SPENT = theme.rgb(0x8793AB)


def _least_side(dice: int) -> int:
    """The least size at which each of so many blank dice is drawn."""
    if dice <= _MOST_LETTERED:
        return 22
    return 12 if dice <= _MOST_DRAWN else 6


def _pips(pips: int) -> tuple[int, str]:
    """The group for a code's pips, which share one cell."""
    cells = 1 if pips else 0
    return cells, "pips" if abs(pips) > 1 else "pip"


def _draw_pips(painter: Painter, block: Block, pips: int) -> None:
    for cell in block.cells:
        painter.text(words.signed(pips), cell.center, theme.STRONG, "center")


class PoolFigure(VolleyFigure):
    """The dice that the first hit brings, and those that the further hits add."""

    def __init__(self, plan: Plan, hits: int, colour: Colour) -> None:
        super().__init__()
        self.first = plan.damage
        self.colour = colour
        self.further_hits = hits - 1
        self.further = plan.damage_of(hits).dice - plan.damage.dice

    def _blocks(self, width: float) -> list[Block]:
        more = f"{words.count(self.further_hits, 'more hit')}: {self.further}D"
        groups = (self.first.dice, f"first hit: {self.first.dice}D"), (self.further, more), _pips(self.first.pips)
        dice = self.first.dice + self.further
        return lay_out(groups, width, _least_side(dice))

    def height_at(self, width: float) -> float:
        return height_of(self._blocks(width))

    def draw(self, painter: Painter, width: float) -> None:
        blocks = self._blocks(width)
        first, further, pips = blocks
        for block, letter, share, ink in ((first, "D", 0.35, theme.TEXT), (further, "+D", 0.1, self.colour)):
            for cell in block.cells:
                painter.box(cell, theme.mix(theme.SPACE, self.colour, share), self.colour, cell.width / 5)
                if cell.width >= 22:
                    painter.text(letter, cell.center, LABEL.bold.tint(ink), "center")
        _draw_pips(painter, pips, self.first.pips)
        draw_brackets(painter, blocks)


def _draw_face(painter: Painter, face: ThrownDie, cell: FRect) -> None:
    """One die. If it counts for less than it shows, it is dimmed and wears what it counts."""
    fill = theme.TEXT if face.counts == face.shown else _SPENT
    painter.die(face.shown, cell.center, cell.width, theme.WARNING if face.wild else fill)
    if face.counts != face.shown:
        badge = cell.centerx, cell.top - 5
        painter.pill((badge[0] - 10, badge[1] - 7.5, 20, 15), theme.TEXT if face.counts else theme.DANGER, theme.SPACE)
        painter.text(str(face.counts), badge, LABEL.bold.tint(theme.INK), "center")


def _face_tip(face: ThrownDie) -> str:
    wild = "The wild die. " if face.wild else ""
    if face.bought:
        wild = "The die of a Character Point. "
    if face.counts == face.shown:
        return f"{wild}It shows {face.shown}."
    why = "the cap" if face.counts else "because the wild die came up 1"
    return f"{wild}It shows {face.shown} and counts {face.counts}, {why}."


class DiceFigure(VolleyFigure):
    """The dice of one throw. The `first` few stand apart from the rest, and `name` heads the label."""

    def __init__(self, request: RollRequest, throw: Throw, first: int = 0, name: str = "") -> None:
        super().__init__()
        self.request = request
        self.throw = throw
        self.name = name
        self.faces = faces_of(request, throw)
        self.changed = [face for face in self.faces if face.counts != face.shown]
        self.first = 0 if self.changed or name or request.wild else first

    def _label(self, faces: list[ThrownDie]) -> str:
        total = sum(face.counts for face in faces)
        capped = sum(face.counts > 0 for face in self.changed)
        notes = [f"{capped} capped to {self.request.cap}"] if capped else []
        if len(self.changed) > capped:
            notes.append("a wild 1 takes the highest")
        elif len(self.throw.faces) > self.request.code.dice:
            notes.append("a wild 6 rolls again")
        if bought := sum(face.counts for face in faces if face.bought):
            notes.append(f"{bought} from Character Points")
        return f"{self.name}{total} ({words.listed(notes)})" if notes else f"{self.name}{total}"

    def _blocks(self, width: float) -> list[Block]:
        code = self.request.code
        if not self.faces:
            label = f"{self.name}{words.code(code)} came to {self.throw.total}"
            if self.throw.points:
                label += " with Character Points"
            return lay_out([(max(1, code.dice), label)], width, _least_side(code.dice))
        parts = self.faces[: self.first], self.faces[self.first :]
        groups = [*((len(part), self._label(part)) for part in parts), _pips(code.pips)]
        return lay_out(groups, width, 21, headroom=12 if self.changed else 0)

    def height_at(self, width: float) -> float:
        return 44 + BRACKET if len(self.faces) > _MOST_DRAWN else height_of(self._blocks(width))

    def draw(self, painter: Painter, width: float) -> None:
        if len(self.faces) > _MOST_DRAWN:
            self._draw_tally(painter, width)
            return
        blocks = self._blocks(width)
        draw_brackets(painter, blocks)
        if not self.faces:
            for cell in blocks[0].cells:
                painter.box(cell, theme.RAISED, DIM, cell.width / 5)
                if cell.width >= 22 and self.request.code.dice:
                    painter.text("?", cell.center, LABEL.tint(theme.MUTED), "center")
            return
        for face, cell in zip(self.faces, blocks[0].cells + blocks[1].cells, strict=True):
            _draw_face(painter, face, cell)
            self.explain(cell, _face_tip(face))
        _draw_pips(painter, blocks[2], self.request.code.pips)

    def _draw_tally(self, painter: Painter, width: float) -> None:
        """How many dice show each face, for a throw too large to draw."""
        counted = Counter(face.shown for face in self.faces if face.counts)
        for shown in range(1, SIDES + 1):
            left = width * (shown - 1) / SIDES
            counts = min(shown, self.request.cap)
            _draw_face(painter, ThrownDie(shown, counts, False), FRect(left, 12, 30, 30))
            painter.text(f"{words.TIMES} {counted[shown]}", (left + 38, 19), theme.STRONG)
            painter.text(f"= {counted[shown] * counts}", (left + 38, 36), LABEL)
        pips = f", and {words.signed(self.request.code.pips)}" if self.request.code.pips else ""
        draw_bracket(painter, 0, width, 44, f"{len(self.faces)} dice: {self._label(self.faces)}{pips}")


class PointsFigure(VolleyFigure):
    """A die code counted out as points."""

    def __init__(self, code: Dice, a_die: int, a_pip: int) -> None:
        super().__init__()
        self.code = code
        self.a_die = a_die
        self.a_pip = a_pip

    def height_at(self, width: float) -> float:
        return 24

    def draw(self, painter: Painter, width: float) -> None:
        worths = [self.a_die] * self.code.dice + [self.a_pip] * self.code.pips
        step = min(34, width / max(1, len(worths)))
        for place, worth in enumerate(worths):
            cell = FRect(place * step, -2, step - 4, 28)
            die = place < self.code.dice
            if die:
                painter.box(cell, theme.TEXT, radius=6)
            else:
                painter.circle(cell.center, min(11, cell.width / 2), theme.AMBER)
            draw_fitted(painter, [str(worth)], cell, LABEL.bold.tint(theme.INK))
            self.explain(cell, f"A {'die' if die else 'pip'} is worth {words.count(worth, 'point')}.")
