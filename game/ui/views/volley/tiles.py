"""Rows of a table in the rules, with the one that came up lit."""

from typing import NamedTuple

from pygame import FRect

from game.battle import events as ev
from game.explain import words
from game.explain.bands import brief_outcome, scale_bands
from game.explain.volleys.account import VolleyAccount
from game.rules.damage import LEVEL_OF, Level, Outcome
from game.rules.effects import EFFECTS, results_to_freeze
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.draw import Painter, text_width, wrap
from game.ui.views.volley.figure import (
    DIM,
    LABEL,
    Block,
    VolleyFigure,
    draw_brackets,
    draw_fitted,
    height_of,
    lay_out,
)


class Tile(NamedTuple):
    """One outcome in a row of them."""

    outcome: Outcome
    name: str
    note: str  # under it
    lit: bool


class Arrow(NamedTuple):
    """An arrow over the lit tile."""

    text: str
    share: float  # how far along the tile it points


def _draw_tile(painter: Painter, area: FRect, tile: Tile) -> None:
    colour = theme.OUTCOME_COLOURS[tile.outcome]
    painter.box(area, colour if tile.lit else theme.mix(theme.PANEL, colour, 0.27), radius=3)
    painter.box((area.x, area.bottom - 3, area.width, 3), colour)
    name_style = LABEL.bold.tint(theme.ink_on(colour)) if tile.lit else LABEL.tint(theme.TEXT)
    draw_fitted(painter, [tile.name, ""], area, name_style, tile.outcome)
    note_style = LABEL.bold.tint(theme.TEXT) if tile.lit else LABEL
    shorter = tile.note.replace(" and more", "+").replace("fire control ", "").replace("maneuver ", "")
    draw_fitted(painter, [tile.note, shorter], FRect(area.x - 3, area.bottom + 4, area.width + 6, 18), note_style)


def _draw_arrow(painter: Painter, tile: FRect, arrow: Arrow, width: float) -> None:
    x = tile.left + 8 + (tile.width - 16) * arrow.share
    painter.polygon([(x - 7, tile.top - 12), (x + 7, tile.top - 12), (x, tile.top)], theme.TEXT)
    style = LABEL.bold.tint(theme.TEXT)
    if x + 12 + text_width(arrow.text, style) < width:
        painter.text(arrow.text, (x + 12, tile.top - 11), style, "left")
    else:
        painter.text(arrow.text, (x - 12, tile.top - 11), style, "right")


class TilesFigure(VolleyFigure):
    """A row of outcomes. `signs` are drawn between them, one character in each gap."""

    def __init__(self, tiles: list[Tile], arrow: Arrow | None = None, signs: str = "") -> None:
        super().__init__()
        self.tiles = tiles
        self.arrow = arrow
        self.signs = signs

    def height_at(self, width: float) -> float:
        return 66 if self.arrow else 48

    def draw(self, painter: Painter, width: float) -> None:
        gap = 36 if self.signs else 2
        top = 18 if self.arrow else 0
        step = (width + gap) / len(self.tiles)
        for place, tile in enumerate(self.tiles):
            area = FRect(place * step, top, step - gap, 28)
            _draw_tile(painter, area, tile)
            if place < len(self.signs):
                painter.text(self.signs[place], (area.right + gap / 2, area.centery), theme.HEADING, "center")
            if tile.lit and self.arrow:
                _draw_arrow(painter, area, self.arrow, width)


def scale_figure(volley: VolleyAccount) -> VolleyFigure:
    """The bands of the scale, with an arrow at the percentage or the margin that came up."""
    verdict = volley.verdict
    bands = scale_bands(volley.plan.defence)
    tiles = [
        Tile(band.outcome, brief_outcome(band.outcome), band.span, band.outcome is verdict.outcome) for band in bands
    ]
    if volley.dice_are_private:
        return TilesFigure([tile._replace(note="") for tile in tiles])
    if volley.by_points:
        value = verdict.hull_percent
        text = f"{verdict.hull_damage} ÷ {volley.plan.defence.hull_value} = {value}%"
    else:
        value = verdict.excess
        text = f"margin {value}"
    least = max(band.least for band in bands if band.least <= value)
    # The last band has no end, so it is drawn as if it ended at twice its start.
    next_least = min((band.least for band in bands if band.least > value), default=2 * least)
    return TilesFigure(tiles, Arrow(text, min(1, (value - least) / max(1, next_least - 1 - least))))


def _level_tile(level: Level, note: str, lit: bool = False) -> Tile:
    return Tile(Outcome[level.name], words.LEVELS[level], note, lit)


def compound_figure(damaged: ev.Damaged) -> VolleyFigure:
    """The ship's old level and the hit, added up to its new level."""
    was, hit = _level_tile(damaged.before, "it was"), _level_tile(damaged.hit, "this hit")
    return TilesFigure([was, hit, _level_tile(damaged.after, "it is now", lit=True)], signs="+=")


def system_figure(damaged: ev.Damaged, rules: RuleSet) -> VolleyFigure:
    """What each level of a system costs, with its new level lit."""
    tiles = [
        _level_tile(level, words.system_consequence(damaged.aim, level, rules), lit=level is damaged.after)
        for level in LEVEL_OF.values()
    ]
    return TilesFigure(tiles)


class EffectFigure(VolleyFigure):
    """The six results in the column of the ship's condition."""

    def __init__(self, rolled: ev.EffectRolled, rules: RuleSet) -> None:
        super().__init__()
        self.rolled = rolled
        self.rules = rules

    def height_at(self, width: float) -> float:
        return 66 if width > 600 else 80

    def draw(self, painter: Painter, width: float) -> None:
        effects = EFFECTS[self.rolled.condition]
        step = (width + 4) / len(effects)
        colour = theme.OUTCOME_COLOURS[str(self.rolled.condition)]
        for face, effect in enumerate(effects, 1):
            area = FRect((face - 1) * step, 0, step - 4, self.height_at(width))
            lit = face == self.rolled.roll.total
            if lit:
                painter.box(area, theme.mix(theme.PANEL, colour, 0.25), colour, 6, 2)
            else:
                painter.box(area, theme.PANEL, theme.HAIRLINE, 6)
            painter.die(face, (area.centerx, 16), 20, theme.TEXT if lit else DIM)
            style = LABEL.tint(theme.TEXT if lit else theme.MUTED)
            name = words.effect_name(self.rolled.effect if lit else effect, self.rules)
            name = name.replace("maneuverability", "maneuver")
            for place, line in enumerate(wrap(name, style, area.width - 4)):
                painter.text(line, (area.centerx, 39 + 15 * place), style, "center")


class IonizedFigure(VolleyFigure):
    """The results that the ship now has, counted toward those that freeze it."""

    def __init__(self, volley: VolleyAccount, ionized: ev.Ionized) -> None:
        super().__init__()
        self.ionized = ionized
        self.lacking = 0
        if not (ionized.frozen_for or volley.found_it_frozen):
            freezing = results_to_freeze(volley.target.ship_class.maneuverability, volley.rules.freeze_at)
            self.lacking = max(0, freezing - ionized.in_all)

    def _blocks(self, width: float) -> list[Block]:
        new = self.ionized.results
        lacking = self.lacking
        old = self.ionized.in_all - new
        groups = (old, f"{old} already"), (new, f"{new} from this hit"), (lacking, f"{lacking} more would freeze it")
        return lay_out(groups, width, 14)

    def height_at(self, width: float) -> float:
        return height_of(self._blocks(width))

    def draw(self, painter: Painter, width: float) -> None:
        blocks = self._blocks(width)
        faded = theme.mix(theme.PANEL, theme.ION, 0.4)
        looks = (
            (faded, theme.ION, theme.ink_on(faded)),
            (theme.ION, theme.ION, theme.ink_on(theme.ION)),
            (theme.PANEL, DIM, DIM),
        )
        for block, (fill, border, ink) in zip(blocks, looks, strict=True):
            for cell in block.cells:
                painter.box(cell, fill, border, 6)
                painter.glyph("ionized", cell.center, cell.width * 0.6, ink)
        draw_brackets(painter, blocks)
