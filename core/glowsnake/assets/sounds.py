"""Turns any sound file into a WAV that every player of sounds can read."""

import io
import re
import struct
import wave
from array import array
from contextlib import suppress

from glowsnake import limits

_RATE = 44_100
_PLAIN_FORMAT = re.compile(rb"fmt .{4}\x01\x00", re.DOTALL)
_EMPTY = "is empty, or in an encoding that cannot be read"
_TOO_LONG = f"lasts over the limit of {limits.SOUND_SECONDS} seconds"


def as_wav(data: bytes) -> tuple[bytes, int]:
    """A WAV of 8 or 16 bits, mono or stereo, and how many bytes were decoded to make it."""
    if _is_plain_wav(data):
        return data, 0
    samples = _decode(data)
    if not samples:
        raise ValueError(_EMPTY)
    left = samples[::2]
    mono = left == samples[1::2]
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1 if mono else 2, 2, _RATE, 0, "NONE", ""))
        sound.writeframes(left if mono else samples)
    return file.getvalue(), len(samples) * samples.itemsize


def as_stream(data: bytes) -> tuple[bytes, int]:
    """The file undecoded, once its start has proved readable, and the memory that it takes."""
    samples = _decode(data, only_the_start=True)
    if not samples:
        raise ValueError(_EMPTY)
    return _with_lengths(data), len(data)


def _is_plain_wav(data: bytes) -> bool:
    """Whether it can be used as it is, which spares start-up the import of the decoder."""
    faults = (wave.Error, EOFError, ZeroDivisionError, RuntimeError, struct.error)
    with suppress(*faults), wave.open(io.BytesIO(data)) as sound:
        channels, width, rate, frames, *_ = sound.getparams()
        whole = len(sound.readframes(min(frames, len(data)))) == frames * channels * width
        # Only some versions of Python read the extensible header, and a guest's may not.
        if frames and whole and max(channels, width) <= 2 and _PLAIN_FORMAT.search(data):
            if frames / rate > limits.SOUND_SECONDS:
                raise ValueError(_TOO_LONG)
            return True
    return False


def _decode(data: bytes, *, only_the_start: bool = False) -> "array[int]":
    """Stereo samples. It decodes piece by piece, as a small file can hold hours of silence."""
    import miniaudio

    if not data:
        return array("h")
    if data.startswith(b"OggS") and b"OpusHead" in data[:64]:
        raise ValueError("is Opus, which cannot be read. Save it as OGG Vorbis")
    samples = array("h")
    try:
        for piece in miniaudio.stream_memory(
            _with_lengths(data), nchannels=2, sample_rate=_RATE, frames_to_read=16_384
        ):
            samples += piece
            if only_the_start:
                break
            # An MP3 is padded, so one that was cut to the limit decodes a little longer.
            if len(samples) > 2 * _RATE * (limits.SOUND_SECONDS + 0.1):
                raise ValueError(_TOO_LONG)
    except miniaudio.MiniaudioError:
        raise ValueError("is not a WAV, OGG, MP3 or FLAC sound, or is damaged") from None
    return samples


def _with_lengths(data: bytes) -> bytes:
    """Fill in a WAV's lengths, which a program that records to a pipe leaves blank."""
    if not data.startswith(b"RIFF"):
        return data
    fixed = bytearray(data)
    fixed[4:8] = max(len(data) - 8, 0).to_bytes(4, "little")
    blank = re.search(rb"data(\0{4}|\xff{4})(?!LIST|id3 )", data[:4096])
    if blank:
        fixed[blank.start(1) : blank.end(1)] = (len(data) - blank.end()).to_bytes(4, "little")
    return bytes(fixed)
