"""Every gun's roll to hit, and the guns that counter-battery fire falls on."""

from collections import Counter
from typing import NamedTuple

from pygame import FRect

from game.explain import words
from game.explain.roll_words import is_hit, sample_of, throw_in_words
from game.explain.volleys.account import VolleyAccount
from game.rules.rolls import Roll, Throw
from game.rules.weapons import GUN_DESTROYED, GUN_INOPERABLE
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.theme import Colour
from game.ui.views.volley.dice import DiceFigure
from game.ui.views.volley.figure import (
    BRACKET,
    DIM,
    LABEL,
    Block,
    VolleyFigure,
    draw_bracket,
    draw_brackets,
    height_of,
    lay_out,
)

# Past this many, the guns' totals are counted in columns.
_MOST_NUMBERED = 72
_BARRELS = 10


class GunToken(NamedTuple):
    """One gun's roll to hit. Its total is empty where that is not known."""

    hit: bool
    total: str = ""
    tip: str = ""


def _draw_gun(painter: Painter, cell: FRect, colour: Colour, filled: bool, barrels: bool) -> None:
    for side in (-3.5, 3.5) if barrels else ():
        painter.pill((cell.centerx + side - 1.6, cell.top - _BARRELS, 3.2, _BARRELS + 1), colour)
    painter.box(cell, colour if filled else theme.PANEL, colour, cell.width / 4)


def _lay_out_guns(groups: list[tuple[int, str]], width: float, least: float) -> tuple[list[Block], bool]:
    """The blocks of some guns, and whether they fit in one row, which leaves room to draw their barrels."""
    blocks = lay_out(groups, width, least)
    size = next(block.cells[0].height for block in blocks if block.cells)
    one_row = blocks[0].area.height < 2 * size and size >= 22
    return (lay_out(groups, width, least, _BARRELS) if one_row else blocks), one_row


class GunsFigure(VolleyFigure):
    """A token for each gun, the hits first. `labels` are for the hits and the misses."""

    def __init__(self, guns: list[GunToken], labels: tuple[str, str], colour: Colour) -> None:
        super().__init__()
        self.guns = sorted(guns, key=lambda gun: not gun.hit)
        self.labels = labels
        self.colour = colour

    def _blocks(self, width: float) -> tuple[list[Block], bool]:
        hits = sum(gun.hit for gun in self.guns)
        guns = len(self.guns)
        least = 14 if guns <= _MOST_NUMBERED else 6
        if any(gun.total for gun in self.guns):
            least = 23
        return _lay_out_guns([(hits, self.labels[0]), (guns - hits, self.labels[1])], width, least)

    def height_at(self, width: float) -> float:
        return height_of(self._blocks(width)[0])

    def draw(self, painter: Painter, width: float) -> None:
        blocks, barrels = self._blocks(width)
        for gun, cell in zip(self.guns, blocks[0].cells + blocks[1].cells, strict=True):
            ink = theme.INK if gun.hit else theme.SECONDARY
            _draw_gun(painter, cell, self.colour if gun.hit else DIM, gun.hit, barrels)
            if gun.total:
                painter.text(gun.total, cell.center, LABEL.bold.tint(ink), "center")
                self.explain(cell, gun.tip)
            elif cell.width >= 14:
                painter.glyph("tick" if gun.hit else "close", cell.center, cell.width * 0.5, ink)
        draw_brackets(painter, blocks)


class TotalsFigure(VolleyFigure):
    """How many guns rolled each total, for a battery too large to draw."""

    def __init__(self, guns: list[GunToken], labels: tuple[str, str], colour: Colour) -> None:
        super().__init__()
        self.labels = labels
        self.colour = colour
        self.counts = Counter((int(gun.total), gun.hit) for gun in guns)

    def height_at(self, width: float) -> float:
        return 62 + BRACKET

    def draw(self, painter: Painter, width: float) -> None:
        totals = range(min(self.counts)[0], max(self.counts)[0] + 1)
        step = width / len(totals)
        unit = 46 / max(self.counts[total, False] + self.counts[total, True] for total in totals)
        for place, total in enumerate(totals):
            left = place * step
            misses = self.counts[total, False]
            hits = self.counts[total, True]
            painter.box((left, 46 - misses * unit, step - 2, misses * unit), DIM)
            painter.box((left, 46 - (misses + hits) * unit, step - 2, hits * unit), self.colour)
            if place % (1 + int(20 / step)) == 0:
                painter.text(str(total), (left + step / 2 - 1, 56), LABEL, "center")
            self.explain(FRect(left, 0, step, 62), f"{words.count(misses + hits, 'gun')} rolled {total}.")
        first_hit = min((total for total, hit in self.counts if hit), default=totals.stop)
        edge = (first_hit - totals.start) * step
        if 0 < edge < width:
            edge = min(max(edge, 80), width - 160)  # each bracket needs room for its label
        for left, right, label in ((0, edge - 4, self.labels[1]), (edge, width, self.labels[0])):
            if right - left > 1:
                draw_bracket(painter, left, right, 62, label)


def _rolled_token(volley: VolleyAccount, roll: Roll, throw: Throw) -> GunToken:
    request = roll.request
    name = volley.snapshot.ships[request.ship].name
    tip = f"{name}, {words.code(request.code)} against {request.difficulty}: {throw_in_words(request, throw)}"
    return GunToken(is_hit(request, throw), str(throw.total), tip)


def _blank_tokens(hits: int, guns: int) -> list[GunToken]:
    """Guns of which it is known only how many hit."""
    return [GunToken(place < hits) for place in range(guns)]


def _rolled_guns_figure(volley: VolleyAccount, tokens: list[GunToken], colour: Colour) -> VolleyFigure:
    hits = sum(token.hit for token in tokens)
    label = f"{hits} rolled hit" if len(tokens) < volley.plan.guns else f"{hits} hit"
    needs = {attack.difficulty for attack in volley.plan.attacks}
    if len(needs) == 1:
        label += f": {min(needs)} or more"
    figure = TotalsFigure if len(tokens) > _MOST_NUMBERED and tokens[0].total else GunsFigure
    return figure(tokens, (label, f"{len(tokens) - hits} miss"), colour)


def hit_figures(volley: VolleyAccount, colour: Colour) -> list[VolleyFigure]:
    """The guns that were rolled, the whole battery if they were a sample, and one gun's capped or wild dice."""
    plan = volley.plan
    rolls = volley.fired.hit_rolls
    hits = volley.fired.hits
    thrown = [(roll, throw) for roll in rolls for throw in roll.answer.throws]
    best_roll, best_throw = max(thrown, key=lambda pair: pair[1].total, default=(rolls[0], Throw(0)))
    if plan.guns == 1 and best_throw.faces:
        return [DiceFigure(best_roll.request, best_throw)]
    tokens = [_rolled_token(volley, roll, throw) for roll, throw in thrown]
    if not tokens:
        for sample in filter(None, map(sample_of, rolls)):
            tokens += _blank_tokens(sample.hits, sample.rolled)
    figures = [_rolled_guns_figure(volley, tokens, colour)] if tokens else []
    if len(tokens) < plan.guns:
        label = f"so {hits} of all {plan.guns} hit" if tokens else f"{hits} hit, as typed in"
        figures.append(GunsFigure(_blank_tokens(hits, plan.guns), (label, f"{plan.guns - hits} miss"), colour))
    if best_throw.faces and (plan.wild_die or max(best_throw.faces) > plan.caps.to_hit):
        figures.append(DiceFigure(best_roll.request, best_throw, name="the best gun’s dice: "))
    return figures


def _colour_of_gun(points: int) -> Colour:
    if not points:
        return DIM
    return theme.OUTCOME_COLOURS["severe" if points == GUN_DESTROYED else "guns"]


class NamedGunsFigure(VolleyFigure):
    """Each named gun with the damage points that it now has."""

    def __init__(self, volley: VolleyAccount) -> None:
        super().__init__()
        self.counts = Counter(gun.after for gun in volley.named_guns())
        self.states = sorted(self.counts, reverse=True)

    def _blocks(self, width: float) -> tuple[list[Block], bool]:
        groups = [(self.counts[points], f"{self.counts[points]} {words.GUN_STATES[points]}") for points in self.states]
        return _lay_out_guns(groups, width, 22 if self.counts.total() <= _MOST_NUMBERED else 6)

    def height_at(self, width: float) -> float:
        return height_of(self._blocks(width)[0])

    def draw(self, painter: Painter, width: float) -> None:
        blocks, barrels = self._blocks(width)
        for points, block in zip(self.states, blocks, strict=True):
            colour = _colour_of_gun(points)
            ink = theme.ink_on(colour) if points >= GUN_INOPERABLE else colour
            for cell in block.cells:
                _draw_gun(painter, cell, colour, points >= GUN_INOPERABLE, barrels)
                if cell.width >= 22:
                    painter.text(str(points), cell.center, LABEL.bold.tint(ink), "center")
            self.explain(block.area, f"A gun with {words.count(points, 'point')} is {words.GUN_STATES[points]}.")
        draw_brackets(painter, blocks)
