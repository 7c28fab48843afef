"""The game's own typeface, and the installed fonts that stand in for it where a name has letters that it lacks."""

import base64
import unicodedata
import warnings
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import pygame
import pygame.freetype

from game.content.paths import ASSETS
from game.ui.kit.theme import Weight

# Plain sans-serif fonts of Linux, Windows and macOS, which sit well beside ours. Any other is tried after these.
_PREFERRED = (
    *("notosanscjksc", "notosansarabic", "notosanshebrew", "notosans", "dejavusans"),
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui", "segoeuisymbol"),
    *("pingfang", "hiraginosansgb", "applesdgothicneo", "geezapro", "arialunicode", "applesymbols"),
)
# macOS has a font that claims every letter and draws a box for each.
_BOXES_ONLY = "lastresort"
_NO_FONT = ""  # the file of a run whose letters no font has
_MARKS_AND_JOINERS = ("Mn", "Me", "Cf")


class TextRun(NamedTuple):
    """A stretch of a line that is set in one font and one direction."""

    text: str
    file: str | None = None  # of an installed font; None for the game's own
    script: str = ""  # the four-letter code by which its letters are joined
    right_to_left: bool = False


def font_for(run: TextRun, weight: Weight, pixels: int) -> pygame.font.Font:
    """The font that sets a run, ready for its script and direction."""
    if run.file is None:
        return _own_font(weight, pixels)
    font = _installed_font(run.file, pixels)
    font.set_script(run.script)
    font.set_direction(pygame.DIRECTION_RTL if run.right_to_left else pygame.DIRECTION_LTR)
    return font


@lru_cache(maxsize=48)
def _own_font(weight: Weight, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(_own_file(weight), pixels)


@lru_cache(maxsize=24)
def _installed_font(file: str, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(file, pixels)


def _own_file(weight: Weight) -> str:
    return str(ASSETS / "fonts" / f"IBMPlexSans-{weight}.ttf")


def runs_of(text: str) -> list[TextRun]:
    """A line in runs, from left to right. Letters that no font has become a short code that tells names apart."""
    if text.isascii():
        return [TextRun(text)]
    runs: list[TextRun] = []
    for letter in text:
        _append(runs, letter)
    return [TextRun(_code_for(run.text)) if run.file == _NO_FONT else run for run in runs]


def _append(runs: list[TextRun], letter: str) -> None:
    if unicodedata.category(letter) in _MARKS_AND_JOINERS:
        # A mark belongs to the letter before it, and is left out if that letter's font cannot draw it.
        if runs and (runs[-1].file == _NO_FONT or _has(runs[-1].file or _own_file("Regular"), letter)):
            runs[-1] = runs[-1]._replace(text=runs[-1].text + letter)
        return
    run = _run_of_one(letter)
    if run.right_to_left and len(runs) > 1 and runs[-1].text.isspace() and _alike(runs[-2], run):
        # Words that read from the right must be set together, or they would come in the wrong order.
        run = run._replace(text=runs.pop().text + letter)
    if runs and _alike(runs[-1], run):
        runs[-1] = run._replace(text=runs[-1].text + run.text)
    else:
        runs.append(run)


def _alike(first: TextRun, second: TextRun) -> bool:
    return first._replace(text="") == second._replace(text="")


@lru_cache(maxsize=8192)
def _run_of_one(letter: str) -> TextRun:
    if letter.isascii() or _has(_own_file("Regular"), letter):
        return TextRun(letter)
    file = _installed_fonts().having(letter)
    if file is None:
        return TextRun(letter, _NO_FONT)
    # The code of each script whose letters join is the start of its name: Arab, Hebr, Deva, Thai.
    script = f"{_script_name(letter):x<4}"[:4].title()
    return TextRun(letter, file, script, unicodedata.bidirectional(letter) in ("R", "AL"))


def _script_name(letter: str) -> str:
    """The first word of a letter's Unicode name, such as ARABIC or CJK. All signs count as one script."""
    return unicodedata.name(letter, "UNNAMED").split()[0] if letter.isalpha() else "SIGN"


def _code_for(letters: str) -> str:
    """Four characters that stand for letters which cannot be drawn, the same every time."""
    checksum = zlib.crc32(letters.encode()).to_bytes(4, "little")
    return f"‹{base64.b32encode(checksum)[:4].decode()}›"


@lru_cache(maxsize=24)
def _face(file: str) -> pygame.freetype.Font | None:
    """A font opened for asking what it has, which `pygame.font` cannot say. None if it cannot be drawn at any size."""
    pygame.freetype.init()
    try:
        face = pygame.freetype.Font(file, 12)
    except (OSError, pygame.error):
        return None
    return face if face.scalable else None


def _has(file: str, letter: str) -> bool:
    face = _face(file)
    return face is not None and None not in face.get_metrics(letter)


def _files_of(families: Iterable[str]) -> list[str]:
    found = (pygame.font.match_font(family) for family in families if _BOXES_ONLY not in family)
    return list(dict.fromkeys(filter(None, found)))


class InstalledFonts:
    """The search for a font that has a letter. Opening every font is slow, so it is done once for each script."""

    def __init__(self, families: Iterable[str]) -> None:
        self._families = sorted(families, key=lambda family: ("sans" not in family, family))
        self._useful = _files_of(family for family in _PREFERRED if family in self._families)
        self._searched: set[str] = set()

    def having(self, letter: str) -> str | None:
        """The file of a font that has the letter."""
        file = next((file for file in self._useful if _has(file, letter)), None)
        if file is None and _script_name(letter) not in self._searched:
            self._searched.add(_script_name(letter))
            file = next((file for file in _files_of(self._families) if _has(file, letter)), None)
            if file:
                self._useful.append(file)
        return file


@cache
def _installed_fonts() -> InstalledFonts:
    with warnings.catch_warnings(action="ignore"):  # pygame warns on a system that cannot list its fonts
        return InstalledFonts(pygame.font.get_fonts())
