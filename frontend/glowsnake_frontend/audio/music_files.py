"""A music file as an endless stream of 16-bit stereo samples, which honours its loop tags."""

import difflib
import io
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import miniaudio
from tinytag import TinyTag, TinyTagException

from glowsnake import Problem
from glowsnake_frontend.audio.streams import FRAME_BYTES
from glowsnake_frontend.audio.voices import RATE

_BLOCK = RATE // 10
_SHORTEST_LOOP_S = 0.1
_LONGEST_CHECKED_S = 600  # of an intro, which has to be decoded
_TAGS = ("loopstart", "looplength", "loopend")
_FORMS = "Write a number of samples, such as 441000, or a time, such as 0:10.0"


class Loop(NamedTuple):
    """The part that repeats, in frames at `RATE`. With no `end`, it runs to the file's."""

    start: int = 0
    end: int | None = None


class _Header(NamedTuple):
    tags: dict[str, str]
    rate: int
    duration: float | None


def loop_of(file: bytes) -> Loop:
    """What the tags ask for. Raises `ValueError` if they cannot be followed."""
    return _loop_in(_header_of(file))


def _loop_in(header: _Header) -> Loop:
    tags, rate, duration = header
    start, length, end = (_seconds(tag, tags[tag], rate) if tag in tags else None for tag in _TAGS)
    if start is None and not (length or end):
        return Loop()
    start = start or 0
    end = start + length if length else end
    stop = min(filter(None, (end, duration)), default=0)
    if stop - start < _SHORTEST_LOOP_S:
        raise ValueError(
            f"its loop tags give a loop from {round(start, 3):g} s to {round(stop, 3):g} s. "
            f"A loop must last {_SHORTEST_LOOP_S} s or more, inside the file. {_FORMS}"
        )
    return Loop(round(start * RATE), round(end * RATE) if end else None)


def _header_of(file: bytes) -> _Header:
    try:
        read = TinyTag.get(file_obj=io.BytesIO(file))
    except TinyTagException:  # it can be played, but has no tags that can be read
        return _Header({}, RATE, None)
    tags = {
        name.replace("_", "").replace("-", ""): values[0] for name, values in read.other.items()
    }
    return _Header(tags, read.samplerate or RATE, read.duration)


def _seconds(name: str, text: str, rate: int) -> float:
    """A tag is a number of samples, or a time such as 1:02.5."""
    text = text.strip()
    if text.isdecimal():
        return int(text[:20]) / rate
    parts = text.split(":")
    if len(text) > 20 or not all(part.replace(".", "", 1).isdecimal() for part in parts):
        raise ValueError(f'its tag {name.upper()} cannot be "{text[:20]}". {_FORMS}')
    return float(sum(float(part) * 60**place for place, part in enumerate(reversed(parts))))


def looped(file: bytes, loop: Loop) -> Iterator[bytes]:
    """Decodes a little at a time, so a long file takes no more memory than its own bytes."""
    yield from _part(file, 0, loop.end)
    while True:
        frames = 0
        for block in _part(file, *loop):
            frames += len(block) // FRAME_BYTES
            yield block
        _refuse_cut_loop(loop, frames)


def loop_problems(files: Mapping[str, bytes]) -> Iterator[Problem]:
    """Warnings for `mods check`, about files by their paths."""
    for path, file in files.items():
        try:
            check_loop(file)
            _check_likely_mistakes(file)
        except (ValueError, miniaudio.MiniaudioError) as error:
            yield Problem(path, 0, f"{error}.", warning=True)


def check_loop(file: bytes) -> None:
    """Raises `ValueError` for bad tags, and for a file that ends before its header says."""
    loop = loop_of(file)
    if 0 < loop.start < _LONGEST_CHECKED_S * RATE:
        blocks = _part(file, loop.start, loop.start + _BLOCK)
        _refuse_cut_loop(loop, sum(map(len, blocks)) // FRAME_BYTES)


def _check_likely_mistakes(file: bytes) -> None:
    """Such a file plays, but probably not as its maker meant."""
    tags, _, duration = header = _header_of(file)
    end = (_loop_in(header).end or 0) / RATE
    for tag in tags.keys() - _TAGS:
        for meant in difflib.get_close_matches(tag, _TAGS, n=1, cutoff=0.8):
            if meant not in tags:
                raise ValueError(f"its tag {tag.upper()} does nothing. Call it {meant.upper()}")
    if duration and end > duration + 1:
        raise ValueError(
            f"its loop tags end the loop at {end:.1f} s, but the file ends at {duration:.1f} s"
        )


def _refuse_cut_loop(loop: Loop, frames: int) -> None:
    """Each repeat decodes the intro again, so a sliver of a loop would never keep up."""
    if not frames or (loop.start and frames < _SHORTEST_LOOP_S * RATE / 2):
        raise ValueError(
            f"it ends before its loop, which starts at {loop.start / RATE:g} s. "
            "The file may have been cut short: export it again"
        )


def _part(file: bytes, start: int, end: int | None) -> Iterator[bytes]:
    """What comes before `start` is decoded too, since a seek would make the resampler click."""
    at = 0
    for samples in miniaudio.stream_memory(file, sample_rate=RATE, frames_to_read=_BLOCK):
        wanted = samples[2 * max(start - at, 0) : None if end is None else 2 * (end - at)]
        if wanted:
            yield wanted.tobytes()
        at += len(samples) // 2
        if end is not None and at >= end:
            return
