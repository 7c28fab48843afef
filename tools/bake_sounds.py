"""Synthesise the game's sounds into assets/sounds. Run: python tools/bake_sounds.py"""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SOUNDS = Path(__file__).resolve().parent.parent / "assets" / "sounds"
RATE = 22050
Wave = NDArray[np.float64]


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def envelope(seconds: float, attack: float, decay: float) -> Wave:
    """A rise, a fall by 1/e every `decay` seconds, and silence at the very end, so that nothing clicks."""
    time = clock(seconds)
    fall = np.exp(-np.maximum(time - attack, 0) / decay)
    return np.asarray(np.minimum(time / attack, 1) * fall * (1 - (time / seconds) ** 6))


def sweep(seconds: float, start: float, end: float, grit: float = 0, ratio: float = 2) -> Wave:
    """A tone that glides between two pitches; `grit` modulates it at `ratio` times its frequency."""
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, len(clock(seconds)))) / RATE
    return np.sin(phase + grit * np.sin(phase * ratio))


def rumble(seconds: float, cutoff: float, seed: int) -> Wave:
    """Noise with little above `cutoff` hertz."""
    white = np.random.default_rng(seed).normal(size=len(clock(seconds)))
    dull = np.fft.irfft(np.fft.rfft(white) / (1 + (np.fft.rfftfreq(len(white), 1 / RATE) / cutoff) ** 2), len(white))
    return np.asarray(dull / np.abs(dull).max())


def mixed(*entries: tuple[float, Wave]) -> Wave:
    """Sounds laid together, each from its own start in seconds."""
    total = np.zeros(max(round(start * RATE) + len(sound) for start, sound in entries))
    for start, sound in entries:
        total[round(start * RATE) :][: len(sound)] += sound
    return total


def echoed(sound: Wave) -> Wave:
    return mixed((0, sound), (0.071, sound * 0.24), (0.163, sound * 0.13))


def blast(seconds: float, seed: int) -> Wave:
    crack = rumble(seconds, 1800, seed) * envelope(seconds, 0.003, seconds / 12)
    body = rumble(seconds, 220, seed + 1) + 0.5 * sweep(seconds, 95, 34)
    return 0.6 * crack + body * envelope(seconds, 0.008, seconds / 3.6)


def chime(notes: list[int], gap: float, ring: float) -> Wave:
    """Notes, in semitones from the A above middle C, struck one after another."""
    pitches = (440 * 2 ** (note / 12) for note in notes)
    bells = (sweep(ring, pitch, pitch, 0.5) * envelope(ring, 0.012, ring / 3.5) for pitch in pitches)
    return echoed(mixed(*((index * gap, bell) for index, bell in enumerate(bells))))


def sounds() -> dict[str, tuple[Wave, float]]:
    """Each sound and how loud its peak is."""
    heavy = (sweep(0.3, 820, 75, 1.3, 1.5) + 0.5 * rumble(0.3, 500, 1)) * envelope(0.3, 0.003, 0.09)
    light = sweep(0.15, 2100, 380, 0.7) * envelope(0.15, 0.002, 0.05)
    crackle = sweep(0.55, 260, 980, 2.6, 0.51) * (0.6 + 0.4 * sweep(0.55, 46, 30))
    hum = (sweep(0.9, 98, 124, 1.1) + sweep(0.9, 150, 183, 0.4)) * (0.7 + 0.3 * sweep(0.9, 7, 11))
    ring = sweep(0.5, 620, 540, 1.1, 1.41) + 0.6 * sweep(0.5, 935, 800) + 0.5 * rumble(0.5, 2400, 2)
    spool = (sweep(0.55, 70, 1500, 0.8) * 0.6 + rumble(0.55, 1400, 3)) * envelope(0.55, 0.5, 0.1)
    return {
        "turbolaser": (echoed(mixed((0, heavy), (0.09, heavy * 0.8), (0.2, heavy * 0.9))), 0.6),
        "laser": (echoed(mixed((0, light), (0.1, light * 0.85))), 0.36),
        "ion": (echoed(crackle * envelope(0.55, 0.02, 0.2)), 0.4),
        "missile": ((rumble(0.8, 1100, 4) + 0.25 * sweep(0.8, 180, 520, 1)) * envelope(0.8, 0.07, 0.3), 0.55),
        "tractor": (hum * envelope(0.9, 0.18, 0.5), 0.45),
        "shields": (echoed(ring * envelope(0.5, 0.004, 0.12)), 0.4),
        "hit": (blast(0.7, 5), 0.7),
        "explosion": (mixed((0, blast(0.6, 7) * 0.5), (0.2, blast(0.6, 9) * 0.6), (0.45, blast(1.7, 11))), 0.9),
        "engines": ((rumble(0.9, 190, 13) + 0.2 * sweep(0.9, 62, 84, 1)) * envelope(0.9, 0.3, 0.3), 0.3),
        "jump": (mixed((0, spool), (0.5, blast(0.7, 15) * 0.7)), 0.55),
        "repair": (chime([7, 14], 0.07, 0.3), 0.22),
        "turn": (chime([-5, 2], 0.1, 0.45), 0.26),
        "victory": (chime([-9, -2, 3, 7, 10, 15], 0.14, 1.3), 0.5),
        "defeat": (chime([-5, -9, -12, -17], 0.27, 1.3), 0.45),
    }


if __name__ == "__main__":
    SOUNDS.mkdir(exist_ok=True)
    for name, (sound, peak) in sounds().items():
        with wave.open(str(SOUNDS / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes((sound / np.abs(sound).max() * peak * 32767).astype("<i2").tobytes())
