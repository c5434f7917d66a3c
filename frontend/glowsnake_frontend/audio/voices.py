"""The instruments. A note comes as 32-bit samples whose peak is at most `PEAK`."""

import math
import random
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

from glowsnake_frontend.audio import packed_samples

RATE = 32_000
PEAK = 2**19
LONGEST_S = 5
_LOOP_PEAK, _LEVELS = 2**10, 2**9
_SHORTEST_LOOP = 320  # samples; a shorter one could be out of tune by over 3 cents
_HIGHEST_HZ = 9000
_MOST_PARTIALS = 28


@dataclass(frozen=True, slots=True)
class Voice:
    """A tone that starts bright and mellows. Times are in seconds."""

    partial: Callable[[int], float]
    """The strength of each harmonic, from 1, in the bright tone."""
    mellow: float
    """The harmonic above which the mellow tone dies away."""
    mellowing: float
    attack: float = 0.0
    decay: float = math.inf
    sustain: float = 0.0
    release: float = 0.05
    wide: bool = False
    """Whether each ear hears a slightly different pitch."""


def _saw(number: int) -> float:
    return 1 / number


def _square(number: int) -> float:
    return number % 2 / number


TONES = {
    "sine": Voice(lambda n: n == 1, 1, 1),
    "triangle": Voice(lambda n: (0, 1, 0, -1)[n % 4] / n**2, 30, 1),
    "square": Voice(_square, 12, 0.3, decay=0.3, sustain=0.7),
    "saw": Voice(_saw, 12, 0.3, decay=0.3, sustain=0.7),
    "bass": Voice(lambda n: (n == 1) + 1 / n, 3.5, 0.09, decay=0.25, sustain=0.6, release=0.06),
    "pad": Voice(lambda n: n**-1.4, 4, 1.2, attack=0.35, release=0.55, wide=True),
    "pluck": Voice(lambda n: math.sin(n * 1.1) / n, 2, 0.07, decay=0.2, release=0.16),
    "bell": Voice(
        lambda n: {1: 1, 2: 0.3, 4: 0.35, 7: 0.12}.get(n, 0), 2, 0.25, decay=0.7, release=0.6
    ),
    "lead": Voice(
        lambda n: (0.55, 1)[n % 2] / n, 5, 0.2, 0.02, 0.4, sustain=0.65, release=0.12, wide=True
    ),
}


def note(voice: str, pitch: int, seconds: float, *, detuned: bool = False) -> bytes:
    if voice in TONES:
        return _tone(voice, pitch, round(min(seconds, LONGEST_S), 2), detuned)
    return _drum(voice)


@lru_cache(maxsize=32)  # 23 MB if every note is the longest; our pieces come to a quarter of that
def _tone(name: str, pitch: int, seconds: float, detuned: bool) -> bytes:
    """The volume changes only between loops, where the wave is at zero, so nothing clicks."""
    voice = TONES[name]
    count, bright, mellow = _loops(name, pitch, detuned)
    pieces = []
    for start in range(0, round((seconds + voice.release) * RATE), count):
        age = (start + count / 2) / RATE
        level = _LEVELS * min(age / voice.attack, 1) if voice.attack else _LEVELS
        level *= voice.sustain + (1 - voice.sustain) * math.exp(-age / voice.decay)
        level *= min(max(1 - (age - seconds) / voice.release, 0), 1) ** 2
        shine = round(level * math.exp(-age / voice.mellowing))
        pieces.append(
            packed_samples.unpack(bright * shine + mellow * (round(level) - shine), count)
        )
    return b"".join(pieces)


@lru_cache(maxsize=256)
def _loops(name: str, pitch: int, detuned: bool) -> tuple[int, int, int]:
    """A few whole cycles: their length in samples, and the bright and the mellow wave."""
    voice, hertz = TONES[name], 440 * 2 ** ((pitch - 69) / 12)
    cycles = math.ceil(_SHORTEST_LOOP * hertz / RATE)
    count = round(cycles * RATE / hertz) + detuned
    sine = array("i", [round(4096 * math.sin(math.tau * i / count)) for i in range(count)])
    bright = mellow = 0
    for number in range(1, min(int(_HIGHEST_HZ / hertz), _MOST_PARTIALS) + 1):
        if strength := 4096 * voice.partial(number):
            wave = packed_samples.pack((sine * (cycles * number))[:: cycles * number])
            bright += wave * round(strength)
            mellow += wave * round(strength / (1 + ((number - 1) / voice.mellow) ** 3))
    waves = [array("i", packed_samples.unpack(wave, count)) for wave in (bright, mellow)]
    scale = _LOOP_PEAK / max(max(wave) for wave in waves)
    bright, mellow = (
        packed_samples.pack(array("i", [int(v * scale) for v in wave])) for wave in waves
    )
    return count, bright, mellow


@cache
def _drum(name: str) -> bytes:
    noise, exp, sin = random.Random(0).random, math.exp, math.sin

    def kick(t: float) -> float:
        return sin(math.tau * (50 * t + 3.2 * (1 - exp(-t * 38)))) * exp(-t * 11)

    def snare(t: float) -> float:
        return 0.4 * sin(math.tau * 190 * t) * exp(-t * 30) + (noise() - 0.5) * 1.2 * exp(-t * 20)

    def hat(t: float) -> float:
        return noise() * sin(math.tau * 7900 * t + 3 * sin(math.tau * 2730 * t)) * exp(-t * 70)

    shape, seconds = {"kick": (kick, 0.22), "snare": (snare, 0.17), "hat": (hat, 0.06)}[name]
    count = round(seconds * RATE)
    edges = (min(i / 24, (count - 1 - i) / 640, 1) for i in range(count))
    return bytes(array("i", [int(PEAK * shape(i / RATE) * edge) for i, edge in enumerate(edges)]))
