"""Measuring, fitting and setting text. Widths are in design units, so a layout is the same at every scale."""

import math
import re
import unicodedata
from functools import lru_cache

import pygame

from game.ui.kit.draw.cache import SurfaceCache
from game.ui.kit.draw.fonts import TextRun, font_for, runs_of
from game.ui.kit.theme import Style, Weight

# More than fits across any window; a longer line would ask SDL for an enormous surface.
LONGEST_LINE = 600
_MEASURING_SIZE = 200
_TRACKING = 0.035
_ASCENT = 1.05
_DESCENT = 0.45  # Arabic hangs lower than Latin
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_lines = SurfaceCache(megabytes=10)


def _printable(text: str, capitals: bool) -> str:
    text = unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text[:LONGEST_LINE]))
    return text.upper() if capitals else text


def _pieces(text: str, capitals: bool) -> list[tuple[TextRun, float]]:
    """The pieces that are set one by one, each with the ems of space after it. Capitals are spaced letter by letter."""
    pieces = []
    for run in runs_of(_printable(text, capitals)):
        if capitals and run.file is None:
            pieces += [(TextRun(letter), _TRACKING) for letter in run.text]
        else:
            pieces.append((run, 0.0))
    return pieces


@lru_cache(maxsize=16384)
def _ems(text: str, weight: Weight, capitals: bool) -> float:
    return sum(
        font_for(run, weight, _MEASURING_SIZE).size(run.text)[0] / _MEASURING_SIZE + spacing
        for run, spacing in _pieces(text, capitals)
    )


def text_width(text: str, style: Style) -> float:
    """The width of one line."""
    return _ems(text[:LONGEST_LINE], style.weight, style.capitals) * style.size


def fitting(text: str, style: Style, width: float) -> int:
    """How many of the first characters of `text` fit in `width`."""
    low, high = 0, min(len(text), LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        if text_width(text[:middle], style) <= width:
            low = middle
        else:
            high = middle - 1
    return low


def ellipsis(text: str, style: Style, width: float) -> str:
    """`text`, cut short with "…" if it is wider than `width`."""
    if text_width(text, style) <= width + 0.01:
        return text
    return text[: fitting(text, style, width - text_width("…", style))].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrap(text: str, style: Style, width: float) -> tuple[str, ...]:
    """Lines no wider than `width`, broken at new lines, at spaces, and inside a word only if it must be."""
    return tuple(line.rstrip() for part in text.splitlines() or [""] for line in break_line(part, style, width))


def break_line(text: str, style: Style, width: float) -> list[str]:
    """Pieces of one paragraph that each fit in `width` and together are exactly `text`."""
    width += 0.01
    if len(text) <= LONGEST_LINE and text_width(text, style) <= width:
        return [text]
    lines = []
    line = ""
    used = 0.0
    for word in re.findall(r"[^ ]{1,200} *| +", text):
        bare = text_width(word.rstrip(), style)
        if line and used + bare > width:
            lines.append(line)
            line = ""
            used = 0.0
        while bare > width and len(word) > 1:
            count = max(1, fitting(word, style, width))
            lines.append(word[:count])
            word = word[count:]
            bare = text_width(word.rstrip(), style)
        line += word
        used += text_width(word, style)
    return [*lines, line]


def baseline(style: Style, scale: float) -> int:
    """How many pixels below the top of a rendered line its baseline is."""
    return math.ceil(style.size * scale * _ASCENT)


def render(text: str, style: Style, scale: float) -> pygame.Surface:
    """One line of text, cached. Never draw on the result."""
    text = text[:LONGEST_LINE]
    return _lines.get((text, style, scale), lambda: _set_line(text, style, scale))


def _oversampling(pixels: float) -> int:
    if pixels <= 18:
        return 4
    return 2 if pixels <= 64 else 1


def _set_line(text: str, style: Style, scale: float) -> pygame.Surface:
    """Set a line large and then reduce it, because hinting at the real size spaces letters unevenly."""
    pixels = style.size * scale
    top = baseline(style, scale)
    size = round(text_width(text, style) * scale), top + math.ceil(pixels * _DESCENT)
    if size[0] < 1:
        return pygame.Surface((0, size[1]), pygame.SRCALPHA)
    factor = _oversampling(pixels)
    images = []
    x = 0.0
    for run, spacing in _pieces(text, style.capitals):
        font = font_for(run, style.weight, max(1, round(pixels * factor)))
        width = font.size(run.text)[0]
        if width:
            corner = round(x), top * factor - font.get_ascent()
            images.append((font.render(run.text, True, style.colour[:3]), corner))
        x += width + spacing * pixels * factor
    large = pygame.Surface((max(1, round(x)), size[1] * factor), pygame.SRCALPHA)
    large.fill((*style.colour[:3], 0))
    for image, corner in images:
        large.blit(image, corner, special_flags=pygame.BLEND_RGBA_MAX)
    line = pygame.transform.smoothscale(large, size)
    if len(style.colour) == 4:
        line.fill((255, 255, 255, style.colour[3]), special_flags=pygame.BLEND_RGBA_MULT)
    return line
