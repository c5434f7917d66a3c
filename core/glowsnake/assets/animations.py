"""Turns a GIF, a WebP, an animated PNG or a strip of frames into one form.

That is a PNG of the first frame, which any program can show. Its chunk `glFr` holds an animated
PNG of all the frames, at the size of an icon.
"""

import io
import re
import zlib
from typing import TYPE_CHECKING, NamedTuple

from glowsnake import limits
from glowsnake.assets.pictures import DAMAGED, as_png, open_picture

if TYPE_CHECKING:
    from PIL.Image import Image

_SIDE = 96
LEAST_COUNTED_SIDE = 2 * _SIDE
"""A smaller frame counts as this large against its mod's limit of pixels."""
_USUAL_FPS = 8
_SHORTEST_MS, _UNSET_MS = 20, 100
"""As in browsers, a frame that claims less than the first is shown for the second."""
_STRIP = re.compile(r"(.*\.\w+)#([0-9]{1,9})(?:@([0-9]{1,9}))?", re.DOTALL)
_END_BYTES = 12  # of the chunk that closes a PNG
_Frame = tuple["Image", int]


class Strip(NamedTuple):
    frames: int
    fps: int


class Converted(NamedTuple):
    png: bytes
    work: int
    """The pixels that were decoded, or the bytes that a window will keep if those are more."""
    remark: str = ""
    """Why it does not move, though it was meant to. It follows the file's name."""
    moves: bool = False


def split_strip(name: str) -> tuple[str, Strip | None]:
    """`walk.png#4@12` is a strip of four frames, at twelve a second."""
    if not (found := _STRIP.fullmatch(name)):
        return name, None
    return found[1], Strip(int(found[2]), int(found[3] or _USUAL_FPS))


def frames_by_shape(png: bytes) -> int:
    """How many squares a picture is long, if it is a whole number of them. Else 1."""
    short, long = sorted(open_picture(png).size)
    return long // short if long % short == 0 else 1


def from_strip(data: bytes, strip: Strip) -> Converted:
    """The frames lie along the longer side."""
    count, picture = strip.frames, open_picture(data)
    if not 1 <= count <= limits.FRAMES:
        raise ValueError(f"cannot have {count:,} frames: the limit is from 1 to {limits.FRAMES}")
    if not 1 <= strip.fps <= 1000 // _SHORTEST_MS:
        raise ValueError(f"needs from 1 to {1000 // _SHORTEST_MS} frames a second")
    if count == 1:
        return Converted(*as_png(data))
    width, height = picture.size
    step, rest = divmod(max(width, height), count)
    if rest:
        raise ValueError(f"is {width}×{height}, which does not divide into {count} equal frames")
    starts = range(0, step * count, step)
    boxes = [
        (n, 0, n + step, height) if width >= height else (0, n, width, n + step) for n in starts
    ]
    try:
        whole = picture.convert("RGBA")
    except Exception:  # each of Pillow's readers fails in ways of its own
        raise ValueError(DAMAGED) from None
    whole.crop(boxes[0]).save(first := io.BytesIO(), "PNG", compress_level=1, icc_profile=None)
    frames = [(_small(whole.crop(box)), round(1000 / strip.fps)) for box in boxes]
    return _joined(first.getvalue(), frames, width * height)


def from_file(data: bytes, pixels: int) -> Converted:
    """It may decode this many pixels for the frames. Past a limit, the first frame is kept."""
    from PIL import ImageSequence

    png, work = as_png(data)
    picture = open_picture(data, limits.PHOTO_SIDE)
    frames: list[_Frame] = []
    decoded = 0
    try:
        if not getattr(picture, "is_animated", False):
            return Converted(png, work)
        for frame in ImageSequence.Iterator(picture):
            decoded += frame.width * frame.height
            if too_much := _over_a_limit(len(frames) + 1, decoded, pixels):
                return Converted(png, decoded, f"{too_much}, so only its first frame is shown")
            small, ms = _small(frame.convert("RGBA")), round(frame.info.get("duration", 0))
            frames.append((small, min(ms, 60_000) if ms >= _SHORTEST_MS else _UNSET_MS))
        return _joined(png, frames, work + decoded)
    except Exception:
        return Converted(png, work + decoded, f"{DAMAGED}, so only its first frame is shown")


def _over_a_limit(frames: int, decoded: int, allowed: int) -> str | None:
    if frames > limits.FRAMES:
        return f"has over the limit of {limits.FRAMES} frames"
    if decoded > limits.ANIMATION_PIXELS:
        return f"has over the limit of {limits.ANIMATION_PIXELS:,} pixels in all its frames"
    if decoded > allowed:
        return (
            f"takes the mod's animations over the limit of {limits.MOD_ANIMATION_PIXELS:,} pixels"
        )
    return None


def _small(frame: "Image") -> "Image":
    frame.thumbnail((_SIDE, _SIDE), reducing_gap=1.5)
    frame.info.clear()
    return frame


def _joined(png: bytes, frames: list[_Frame], work: int) -> Converted:
    (first, *others), times = zip(*frames, strict=True)
    file = io.BytesIO()
    first.save(file, "PNG", save_all=True, append_images=others, duration=times, compress_level=1)
    body = b"glFr" + file.getvalue()
    chunk = (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)
    end = png.rindex(b"IEND") - 4
    joined = png[:end] + chunk + png[end : end + _END_BYTES]
    return Converted(joined, max(work, len(frames) * LEAST_COUNTED_SIDE**2), moves=True)
