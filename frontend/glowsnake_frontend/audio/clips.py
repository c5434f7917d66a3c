"""Sounds as plain data, and their synthesis to WAV."""

import io
import math
import random
import wave
from array import array
from collections.abc import Callable
from dataclasses import dataclass

RATE = 44_100
_ATTACK = 0.004
_RELEASE = 0.012
_DECAY = 1.6  # a note's amplitude falls to exp(-_DECAY) of its start

_SHAPES: dict[str, Callable[[float], float]] = {
    "sine": lambda phase: math.sin(math.tau * phase),
    "triangle": lambda phase: 4 * abs((phase + 0.75) % 1 - 0.5) - 1,
    "square": lambda phase: 1.0 if phase % 1 < 0.5 else -1.0,
    "saw": lambda phase: 2 * ((phase + 0.5) % 1) - 1,
}


@dataclass(frozen=True, slots=True)
class Clip:
    """The fields of a `sound`, with the bytes of its file. It needs no catalog."""

    wav: bytes | None = None
    notes: tuple[tuple[float, float], ...] = ()
    wave: str = "triangle"
    slide: float = 1.0
    volume: float = 0.5


def wav_of(clip: Clip) -> bytes:
    """The clip as a WAV at full volume. Whoever plays it applies `clip.volume`."""
    if clip.wav is not None:
        return clip.wav
    samples = array("h")
    for hertz, seconds in clip.notes:
        samples += _note(clip, hertz, round(seconds * RATE))
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setnchannels(1)
        sound.setsampwidth(2)
        sound.setframerate(RATE)
        sound.writeframes(samples.tobytes())
    return file.getvalue()


def _note(clip: Clip, hertz: float, count: int) -> "array[int]":
    """One note's samples. It fades in and out, because a sudden step would click."""
    samples = array("h", bytes(2 * count))
    if not hertz or not count:
        return samples
    shape = _noise() if clip.wave == "noise" else _SHAPES[clip.wave]
    phase, step, bend = 0.0, hertz / RATE, clip.slide ** (1 / count)
    strength, fade = 32_767.0, math.exp(-_DECAY / count)
    for index in range(count):
        samples[index] = int(shape(phase) * strength)
        phase += step
        step *= bend
        strength *= fade
    attack, release = (min(round(part * RATE), count // 2) or 1 for part in (_ATTACK, _RELEASE))
    for index in range(attack):
        samples[index] = samples[index] * index // attack
    for index in range(release):
        samples[-1 - index] = samples[-1 - index] * index // release
    return samples


def _noise() -> Callable[[float], float]:
    """A random level, held for each cycle."""
    chance, cycle, level = random.Random(0), -1, 0.0

    def shape(phase: float) -> float:
        nonlocal cycle, level
        if int(phase) != cycle:
            cycle, level = int(phase), chance.uniform(-1, 1)
        return level

    return shape
