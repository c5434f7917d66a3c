"""A piece of written music as an endless stream of 16-bit stereo samples."""

import math
from array import array
from collections.abc import Iterator
from typing import Any, NamedTuple

from glowsnake_frontend.audio import packed_samples, voices
from glowsnake_frontend.audio.voices import RATE

FRAME_BYTES = 4
_BLOCK = RATE // 10
_FULL = 2**27  # a sample at full volume; sixteen times that still fits in 32 bits
_LOUDEST_NOTE = 0.3
_MOST_SOUNDING = 52  # this many notes at full volume still fit in 32 bits
_ECHO_BEATS = 0.75
_JOINING = 0.1  # the rise in tension over which a track fades in


class _Sounding(NamedTuple):
    start: int
    samples: bytes
    left: int
    right: int


class Sequencer:
    """Plays the tracks of a `music` entry. `tension` decides which of them start new notes."""

    def __init__(self, piece: Any) -> None:
        self.tension = 0.0
        self._beat = 60 / piece.bpm * RATE
        self._notes = piece.played()
        self._next = next(self._notes)
        self._now = 0
        self._sounding: list[_Sounding] = []

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._block, b"")

    def _block(self) -> bytes:
        end = self._now + _BLOCK
        while self._next.start * self._beat < end:
            self._strike(self._next)
            self._next = next(self._notes)
        left = right = 0
        for start, samples, to_left, to_right in self._sounding:
            if start < end:
                first = max(self._now - start, 0) * packed_samples.BYTES
                piece = samples[first : (end - start) * packed_samples.BYTES]
                late = bytes(max(start - self._now, 0) * packed_samples.BYTES)
                wave = packed_samples.pack(
                    (late + piece).ljust(_BLOCK * packed_samples.BYTES, b"\0")
                )
                left, right = left + wave * to_left, right + wave * to_right
        self._now = end
        self._sounding = [
            s for s in self._sounding if s.start + len(s.samples) / packed_samples.BYTES > end
        ]
        stereo = array("h", bytes(_BLOCK * FRAME_BYTES))
        stereo[::2], stereo[1::2] = _sixteen_bits(left), _sixteen_bits(right)
        return stereo.tobytes()

    def _strike(self, note: Any) -> None:
        track = note.track
        joined = min((self.tension - track.from_tension) / _JOINING + 1, 1)
        loudness = joined * note.strength * track.volume * _LOUDEST_NOTE * _FULL / voices.PEAK
        start, seconds = round(note.start * self._beat), note.length * self._beat / RATE * 0.92
        wide = track.voice in voices.TONES and voices.TONES[track.voice].wide
        plays = [(0, 0.6, track.pan - 0.7, False), (0, 0.6, track.pan + 0.7, True)]
        if not wide:
            plays = [(0, 1, track.pan, False)]
        plays += [(1, track.echo, -0.7, False), (2, track.echo**2, 0.7, False)]
        for pitch in note.pitches:
            for repeat, share, pan, detuned in plays:
                gain = loudness * share
                if gain >= 0.5 and len(self._sounding) < _MOST_SOUNDING:
                    samples = voices.note(track.voice, pitch, seconds, detuned=detuned)
                    left, right = (round(gain * max(min(1 + s * pan, 1), 0)) for s in (-1, 1))
                    at = start + round(repeat * _ECHO_BEATS * self._beat)
                    self._sounding.append(_Sounding(at, samples, left, right))


def _sixteen_bits(mix: int) -> "array[int]":
    samples = array("i", packed_samples.unpack(mix, _BLOCK))
    if max(samples) < _FULL * 0.8 and min(samples) > -_FULL * 0.8:
        return array("h", packed_samples.unpack(mix * 16, _BLOCK))[1::2]
    return array("h", [int(32_767 * _softened(sample / _FULL)) for sample in samples])


def _softened(sample: float) -> float:
    """Compress peaks smoothly, because hard clipping would crackle."""
    over = abs(sample) - 0.8
    return sample if over <= 0 else math.copysign(0.8 + 0.19 * math.tanh(over / 0.19), sample)
