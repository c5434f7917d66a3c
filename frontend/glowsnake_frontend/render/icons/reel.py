"""The frames of an icon that moves, and which of them is due."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from glowsnake_frontend.render.accessibility import Accessibility
from glowsnake_frontend.render.icons.raster import SIDE

ICON_BYTES = SIDE * SIDE * 4
_FLASH = 0.1
"""The change in the mean of a colour, from one frame to the next, that counts as a flash."""


class Reel:
    def __init__(self, drawn: bytes) -> None:
        """`drawn` is what `rasterise_frames` gives for an animation."""
        starts = range(ICON_BYTES, len(drawn), ICON_BYTES + 2)
        view = memoryview(drawn)
        self.frames = [view[start + 2 : start + 2 + ICON_BYTES] for start in starts]
        self.shown = 0
        self._ends = list(accumulate(int.from_bytes(view[start : start + 2]) for start in starts))
        means = [_mean_color(frame) for frame in self.frames]
        self._flashes = any(
            abs(before - after) > _FLASH
            for pair in pairwise([*means, means[0]])
            for before, after in zip(*pair, strict=True)
        )

    def due(self, now: float, accessibility: Accessibility) -> int:
        if accessibility.reduced_motion or (accessibility.reduced_flashing and self._flashes):
            return 0
        return bisect_right(self._ends, int(now * 1000) % self._ends[-1])


def levels_of(frame: memoryview, count: int) -> list[bytes]:
    """A frame's pixels, and then its mipmaps."""
    from PIL import Image

    image = Image.frombytes("RGBa", (SIDE, SIDE), bytes(frame))
    return [image.reduce(2**level).tobytes() for level in range(count + 1)]


def _mean_color(frame: memoryview) -> list[float]:
    from PIL import Image

    dot = Image.frombytes("RGBa", (SIDE, SIDE), bytes(frame)).reduce(SIDE)
    return [level / 255 for level in dot.tobytes()[:3]]
