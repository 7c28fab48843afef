"""Bake the nebula and the planet into assets/art. Run: python tools/bake_sky.py"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

ART = Path(__file__).resolve().parent.parent / "assets" / "art"
Field = NDArray[np.float64]


def noise(seed: int, height: int, width: int, roughness: float) -> Field:
    """Cloudy noise that tiles, with mean 0 and deviation 1. Lower roughness gives softer clouds."""
    white = np.random.default_rng(seed).normal(size=(height, width))
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], np.fft.fftfreq(width)[None, :]) * width
    cloud = np.fft.ifft2(np.fft.fft2(white) * np.maximum(frequency, 2.5) ** (roughness - 3)).real
    return np.asarray((cloud - cloud.mean()) / cloud.std())


def sample(field: Field, rows: Field, columns: Field) -> Field:
    """Read a tiling field between its cells."""
    top, left = np.floor(rows).astype(int), np.floor(columns).astype(int)
    down, across = rows - top, columns - left
    total = np.zeros_like(rows)
    for row, row_weight in ((top, 1 - down), (top + 1, down)):
        for column, column_weight in ((left, 1 - across), (left + 1, across)):
            total += field[row % field.shape[0], column % field.shape[1]] * row_weight * column_weight
    return total


def cloud(seed: int, height: int, width: int) -> Field:
    """A warped cloud's density, from 0 to 1."""
    rows, columns = np.mgrid[:height, :width]
    warped = sample(
        noise(seed, height, width, 1.15),
        rows + 13 * noise(seed + 1, height, width, 0.8),
        columns + 13 * noise(seed + 2, height, width, 0.8),
    )
    return np.asarray(1 / (1 + np.exp(-1.7 * (warped - 0.75))))


def nebula(height: int = 375, width: int = 600) -> Image.Image:
    blue, violet = cloud(11, height, width)[..., None], cloud(47, height, width)[..., None]
    colour = np.array([6, 9, 19]) + blue * np.array([4, 21, 37]) + violet * np.array([22, 9, 29])
    return Image.fromarray(colour.round().astype(np.uint8))


def planet(size: int = 1024) -> Image.Image:
    """A banded globe in greys, lit from the upper left; the game tints it and cuts it round."""
    down, across = np.mgrid[:size, :size] / (size - 1) * 2 - 1
    reach = np.maximum(np.hypot(across, down), 1)
    across, down = across / reach, down / reach
    toward = np.sqrt(np.clip(1 - across**2 - down**2, 0, 1))
    latitude = np.arcsin(np.clip(0.88 * down + 0.42 * across + 0.2 * toward, -1, 1))
    longitude = np.arctan2(0.9 * across - 0.43 * down, toward + 0.2)
    swirl = sample(noise(5, 512, 512, 1.2), latitude * 170, longitude * 110)
    bands = sample(noise(6, 512, 512, 1.45), latitude * 260 + swirl * 6, longitude * 34)
    light = np.clip(-0.52 * across - 0.62 * down + 0.42 * toward + 0.1, 0, 1)
    grey = (0.52 + 0.1 * bands) * (0.07 + light) + (1 - toward) ** 4 * (0.08 + 0.6 * light)
    return Image.fromarray((np.clip(grey, 0, 1) * 255).astype(np.uint8))


if __name__ == "__main__":
    nebula().save(ART / "nebula.png", optimize=True)
    planet().save(ART / "planet.jpg", quality=88)
