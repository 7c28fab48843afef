"""Frames of the screen, as an animated picture."""

import io
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame
from PIL import Image

# The commonest colours keep the sky smooth, and the most varied keep bolts and labels true.
# One of the 256 is left for the pixels that a frame does not change.
_COLOURS = {Image.Quantize.MEDIANCUT: 95, Image.Quantize.MAXCOVERAGE: 160}
_SAMPLES = 12  # frames from which the colours are chosen


class _Frame(NamedTuple):
    pixels: bytes  # compressed, since a few hundred whole frames would take a few hundred megabytes
    milliseconds: int


class Film:
    """Frames of one size, each shown for a time of its own, in a loop."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._frames: list[_Frame] = []

    def add(self, picture: pygame.Surface, seconds: float) -> None:
        self._frames.append(_Frame(zlib.compress(pygame.image.tobytes(picture, "RGB"), 1), round(1000 * seconds)))

    def end_a_frame_earlier(self, hold: float) -> None:
        """Drop the last frame, and show the one before it for so many seconds."""
        self._frames[-2:] = [self._frames[-2]._replace(milliseconds=round(1000 * hold))]

    def webp(self, quality: int) -> bytes:
        return _encoded(self._images(self._frames), self._frames, format="WEBP", quality=quality)

    def gif(self, most_bytes: int) -> bytes:
        """The film as a GIF. While that is too large, every other frame is left out."""
        frames = self._frames
        palette = self._palette()
        while True:
            # With one palette and no dithering, what stands still is the same in every frame and is stored once.
            images = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in self._images(frames))
            encoded = _encoded(images, frames, format="GIF", optimize=True)
            if len(encoded) <= most_bytes or len(frames) == 1:
                return encoded
            pairs = (frames[place : place + 2] for place in range(0, len(frames), 2))
            frames = [_Frame(_longest(pair).pixels, sum(each.milliseconds for each in pair)) for pair in pairs]

    def _images(self, frames: Sequence[_Frame]) -> Iterator[Image.Image]:
        return (Image.frombytes("RGB", self._size, zlib.decompress(frame.pixels)) for frame in frames)

    def _palette(self) -> Image.Image:
        """Colours for the whole film, chosen from the frames that are shown longest and from others all through it."""
        longest = sorted(self._frames, key=lambda frame: -frame.milliseconds)[:_SAMPLES]
        samples = [*longest, *self._frames[:: max(1, len(self._frames) // _SAMPLES)]]
        width, height = self._size[0] // 2, self._size[1] // 2
        sheet = Image.new("RGB", (width, height * len(samples)))
        for place, image in enumerate(self._images(samples)):
            sheet.paste(image.resize((width, height), Image.Resampling.NEAREST), (0, place * height))
        chosen = (sheet.quantize(count, method).getpalette() or [] for method, count in _COLOURS.items())
        palette = Image.new("P", (1, 1))
        palette.putpalette([channel for colours in chosen for channel in colours])
        return palette


def _longest(frames: Sequence[_Frame]) -> _Frame:
    return max(frames, key=lambda frame: frame.milliseconds)


def _encoded(images: Iterator[Image.Image], frames: Sequence[_Frame], format: str, **options: object) -> bytes:
    file = io.BytesIO()
    durations = [frame.milliseconds for frame in frames]
    next(images).save(file, format, save_all=True, append_images=images, duration=durations, loop=0, **options)
    return file.getvalue()
